"""The club's own history under other rules."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.lists import ListName
from app.domain.months import Month
from app.domain.players import MEMBER
from app.domain.remedies import Action, Do
from app.ledger.ratings.replay import conditions_of, replay_months
from app.ledger.transaction.ledger import Ledger
from app.rating.jumps import Jump
from app.rating.rules import PRESETS, Rules, RuleVersion
from app.rating.trial import Score, Trial, compare
from app.storage.games import busiest_list

K_VALUES_TRIED = (10, 20, 30, 40)
MOVERS_NAMED = 3


class Mover(NamedTuple):
    name: str
    before: int
    after: int


class Outcome(NamedTuple):
    label: str
    score: Score
    members_rated: float | None
    without_figure: int
    mean: float | None
    swing: float | None
    drift: float
    movers: list[Mover]
    """`movers` are measured against the ledger as it is."""
    losing_their_rating: list[str]
    jumps: int
    largest_jumps: list[tuple[str, Jump]]
    """Each comes with the player's name."""
    varies_only_k: bool = False
    rules: Rules | None = None
    """`rules` are what could be adopted, so the ledger's own outcome has none."""


class Trials(NamedTuple):
    list_name: ListName
    months: range
    games: int
    active_members: int
    coin_toss: float
    outcomes: list[Outcome]
    """The first is that of the ledger's own rules."""


def try_rules(
    ledger: Ledger, candidates: Sequence[tuple[str, Rules]] = (), list_name: ListName | None = None
) -> Trials:
    """Each candidate has a label.

    Without any, the presets and a few values of K are tried. Without a list, the busiest is used.
    """
    list_name, last_month = _list_with_games(ledger, list_name)
    # Months after the last game would only make everybody in an old archive inactive.
    conditions, months = conditions_of(ledger), range(ledger.beginning(), last_month + 1)
    own = list(dict.fromkeys(conditions.rules_in(month) for month in months))
    by_k = {f"K {k} for all": replace(own[-1].with_one_k(k), name=f"K {k}") for k in K_VALUES_TRIED}
    others = candidates or [(label, rules) for label, rules in (PRESETS | by_k).items() if [rules] != own]
    histories: list[tuple[str, Sequence[RuleVersion]]] = [
        (f"{own[0].name} (yours)" if len(own) == 1 else "yours, as they changed", conditions.rule_versions),
        *((label, [RuleVersion(None, rules)]) for label, rules in others),
    ]
    members = {player.id for player in ledger.roster if player.membership == MEMBER}
    trials = []
    for label, versions in histories:
        trial, half_points = Trial(list_name, members), []
        tried = replace(conditions, rule_versions=versions)
        for rated in replay_months(ledger, months, conditions=tried, from_nothing=True, step=f"Trying {label}"):
            trial.add(rated)
            half_points += [game.white_half_points for game in rated.games[list_name]]
        trials.append(trial)
    comparison = compare(half_points, [trial.predictions for trial in trials])
    outcomes = [
        _outcome(ledger, label, score, trial, trials[0])._replace(
            varies_only_k=not candidates and label in by_k, rules=None if trial is trials[0] else versions[0].rules
        )
        for (label, versions), score, trial in zip(histories, comparison.scores, trials, strict=True)
    ]
    return Trials(list_name, months, len(half_points), len(trials[0].members), comparison.coin_toss, outcomes)


def _list_with_games(ledger: Ledger, list_name: ListName | None) -> tuple[ListName, Month]:
    if busiest := busiest_list(ledger.store, list_name):
        return busiest
    raise Refusal(
        "There are no rated {games} to try rules on. Add some with {add} or {upload}.",
        code="no-games-to-try",
        games=f"{list_name} games" if list_name else "games",
        add=Do(Action.ADD_GAME),
        upload=Do(Action.IMPORT_GAMES),
    )


def _outcome(ledger: Ledger, label: str, score: Score, trial: Trial, actual: Trial) -> Outcome:
    name = ledger.roster.name
    rated = {player: row.rating for player, row in trial.members.items() if row.rating is not None}
    rated_now = {player: row.rating for player, row in actual.members.items() if row.rating is not None}
    movers = [
        Mover(name(player), rated_now[player], after)
        for player, after in rated.items()
        if rated_now.get(player, after) != after
    ]
    movers.sort(key=lambda mover: (-abs(mover.after - mover.before), mover.name))
    jumps = sorted(trial.jumps.found, key=lambda jump: (-jump.unexplained, jump.month, jump.player))
    return Outcome(
        label=label,
        score=score,
        members_rated=len(rated) / len(trial.members) if trial.members else None,
        without_figure=sum(row.figure is None for row in trial.members.values()),
        mean=fmean(rated.values()) if rated else None,
        swing=trial.swing,
        drift=trial.drift,
        movers=movers[:MOVERS_NAMED],
        losing_their_rating=sorted(map(name, rated_now.keys() - rated.keys())),
        jumps=len(jumps),
        largest_jumps=[(name(jump.player), jump) for jump in jumps[:MOVERS_NAMED]],
    )
