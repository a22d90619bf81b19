"""Rating one month after another."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from app.domain.months import Month
from app.rating.in_force import lists_in_force
from app.rating.month import RatedMonth, rate_month
from app.rating.records import NOBODY, Games, Juniors, Lists, Start
from app.rating.rules import Rules, RuleVersion


class Birth(NamedTuple):
    year: int
    known_from: Month | None = None


@dataclass(frozen=True)
class Conditions:
    """The conditions are everything but the games that the lists depend on."""

    beginning: Month
    rule_versions: Sequence[RuleVersion]
    """The oldest comes first. The first applies from the beginning."""
    starts: Sequence[Start] = ()
    births: Mapping[int, Birth] = field(default_factory=dict)
    erased_juniors: Mapping[Month, Juniors] = field(default_factory=dict)
    """`erased_juniors` stands in for the birth years of erased players."""
    estimates: Mapping[int, int] = field(default_factory=dict)

    def rules_in(self, month: Month) -> Rules:
        return next(rules for since, rules in reversed(self.rule_versions) if since is None or since <= month)

    def starts_in(self, month: Month) -> Sequence[Start]:
        return self._starts_by_month.get(month, ())

    def juniors_in(self, month: Month) -> Juniors:
        rules = self.rules_in(month)
        born_from, born_from_next_month = rules.juniors_born_from(month), rules.juniors_born_from(month + 1)
        erased = self.erased_juniors.get(month, Juniors())
        young = {
            player: year
            for player, (year, known_from) in self.births.items()
            if year >= born_from and (known_from is None or known_from <= month)
        }
        next_month = {player for player, year in young.items() if year >= born_from_next_month}
        return Juniors({*young, *erased.now}, {*next_month, *erased.next_month})

    def in_force(self, month: Month, carried: Lists) -> Lists:
        """An event can begin before the ledger does; what was brought along by then is in force for it."""
        starts = self.starts_in(month)
        if month < self.beginning:
            starts = [start for start in self.starts_in(self.beginning) if (start.from_month or 0) <= month]
        return lists_in_force(month, self.rules_in(month), carried, starts)

    @cached_property
    def _starts_by_month(self) -> Mapping[Month, Sequence[Start]]:
        by_month = defaultdict(list)
        for start in sorted(self.starts, key=lambda start: start.from_month or 0):
            by_month[max(start.from_month or 0, self.beginning)].append(start)
        return by_month


def replay(
    conditions: Conditions,
    months: range,
    games_in: Callable[[Month], Games],
    last_use_of_basis: Mapping[Month, Month],
    lists_after: Callable[[Month], Lists] = lambda month: NOBODY,
    asked: Collection[int] = (),
) -> Iterator[RatedMonth]:
    """`last_use_of_basis` names each basis that a later period uses. `lists_after` gives months before `months`."""
    carried = lists_after(months.start - 1)
    earlier = {
        basis: conditions.in_force(basis, lists_after(basis - 1) if basis > conditions.beginning else NOBODY)
        for basis in last_use_of_basis
        if basis < max(months.start, conditions.beginning)
    }
    for month in months:
        rules, starts, juniors = conditions.rules_in(month), conditions.starts_in(month), conditions.juniors_in(month)
        rated = rate_month(
            month, rules, carried, starts, games_in(month), earlier, juniors, conditions.estimates, asked
        )
        yield rated
        carried = rated.after
        earlier = {
            basis: lists
            for basis, lists in {month: rated.in_force, **earlier}.items()
            if last_use_of_basis.get(basis, month) > month
        }
