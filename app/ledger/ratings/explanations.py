"""The working behind a player's rating, as the engine noted it, beside the games that it is about."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL, LISTS, ListName
from app.domain.months import Month, month_in_words, month_of, month_text
from app.domain.remedies import Field, Fill
from app.ledger.games.queries import GameNames, StoredGame, game_names
from app.ledger.ratings.replay import conditions_of, rated_for, replay_months
from app.ledger.transaction.ledger import Ledger
from app.rating.month import RatedMonth
from app.rating.records import Start
from app.rating.rules import Rules
from app.rating.working import GameLine, Working
from app.storage import entries, games

GamesToExplain: TypeAlias = Mapping[Month, Mapping[tuple[ListName, int], Sequence[StoredGame]]]
"""The games are by closed month, and then by list and player, for all who have a working."""


class ExplainedGame(NamedTuple):
    game: StoredGame
    line: GameLine | None
    """`line` is None for what never reached the engine in this month, such as a forfeit."""


@dataclass(frozen=True)
class Explanation:
    player: int
    name: str
    list_name: ListName
    month: Month
    published: bool
    rules: Rules
    working: Working
    games: list[ExplainedGame]
    earlier_pool: list[ExplainedGame]
    """`earlier_pool` are an unrated player's games from earlier months that are still in their pool."""
    starting_rating: int | None
    """`starting_rating` is set where one applies from this month."""
    names: GameNames
    unchanged_until: Month | None = None
    waiting: Sequence[Month] = ()
    """`waiting` holds the period of each of their later games that is not published yet."""
    coming_start: Start | None = None
    """`coming_start` is the next starting rating, where one applies from a later month that is still open."""

    @property
    def next_month(self) -> Month:
        """`next_month` gives the first month in which another game could count."""
        return (self.unchanged_until or self.month) + 1 if self.published else self.month


def explain(
    ledger: Ledger, player: int, list_name: ListName | None = None, month: Month | None = None
) -> list[Explanation]:
    """Each list that the player is on is explained.

    Without a month, it is the last one that did anything to their published rating.
    """
    first, last = ledger.beginning(), max(ledger.newest_open(), games.last_period_of(ledger.store, player) or 0)
    if month is not None and not first <= month <= last:
        raise Refusal(
            "The ledger has no month {month}. Give {first} to {last}.",
            code="no-such-month",
            month=month_in_words(month),
            first=Fill(Field.PERIOD, month_text(first)),
            last=month_text(last),
        )
    found = []
    for each in [list_name] if list_name else LISTS:
        chosen = _telling_month(ledger, player, each) if month is None else month
        if chosen is not None:
            explanation = _explain_month(ledger, player, each, chosen)
            if explanation.working.after or explanation.games:
                still = month is None and explanation.published and chosen < ledger.closed[-1]
                found.append(replace(explanation, unchanged_until=ledger.closed[-1] if still else None))
    newest = ledger.closed[-1] if ledger.closed else first
    return found or [_explain_month(ledger, player, list_name or CLASSICAL, newest if month is None else month)]


def games_to_explain(ledger: Ledger, every_game: Iterable[StoredGame]) -> GamesToExplain:
    """A late game is told in the month of its day too. A month with only a starting rating has no games."""
    own: defaultdict[Month, defaultdict[tuple[ListName, int], list[StoredGame]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for game in every_game:
        for month in {game.period, month_of(game.date)}:
            for player in game.players:
                own[month][game.list_name, player].append(game)
    conditions = conditions_of(ledger)
    for month in ledger.closed:
        for start in conditions.starts_in(month):
            own[month].setdefault((start.list_name, start.player), [])
    return {month: dict(own[month]) for month in ledger.closed}


def every_explanation(ledger: Ledger, own: GamesToExplain, first: Month) -> Iterator[Explanation]:
    """Each closed month from this one on is explained. One replay serves all."""
    conditions, names = conditions_of(ledger), game_names(ledger)
    carried = entries.lists_after(ledger.store, first - 1)
    pooled = [part.period for rows in carried.values() for row in rows.values() for part in row.pool]
    months = range(max(min([first, *pooled]), ledger.closed.start), ledger.closed.stop)
    joined: defaultdict[tuple[ListName, int], dict[Month, list[ExplainedGame]]] = defaultdict(dict)
    asked = [player.id for player in ledger.roster]
    for rated in replay_months(ledger, months, asked, conditions=conditions, step="Explaining"):
        starts = {(start.list_name, start.player): start.rating for start in conditions.starts_in(rated.month)}
        for key in sorted(own[rated.month].keys() & rated.workings.keys()):
            if (working := rated.workings[key]).own.rating is None:
                joined[key][rated.month] = _counted(_beside_lines(own[rated.month][key], working))
            if rated.month >= first:
                yield _assembled(ledger, rated, *key, own[rated.month][key], joined[key], starts.get(key), names)


def _explain_month(ledger: Ledger, player: int, list_name: ListName, month: Month) -> Explanation:
    rated = rated_for(ledger, month, [player])
    later = [game for game in games.games_of_player(ledger.store, player, month) if game.list_name == list_name]
    own = [game for game in later if month in (game.period, month_of(game.date))]
    joined = {}
    for pool_month in [part.period for part in rated.workings[list_name, player].pool_shown]:
        if pool_month < month:
            working = rated_for(ledger, pool_month, [player]).workings[list_name, player]
            then = games.games_of_player(ledger.store, player, pool_month, pool_month)
            joined[pool_month] = _counted(_beside_lines(then, working))
    conditions = conditions_of(ledger, [player])
    starts = [start for start in conditions.starts_in(month) if start.list_name == list_name]
    explanation = _assembled(
        ledger, rated, list_name, player, own, joined, starts[-1].rating if starts else None, game_names(ledger)
    )
    first_waiting = max(month + 1, ledger.oldest_open())
    waiting = sorted(game.period for game in later if game.is_to_be_rated and game.period >= first_waiting)
    coming = [
        start
        for start in conditions.starts
        if start.list_name == list_name and (start.from_month or 0) >= first_waiting
    ]
    return replace(
        explanation, waiting=waiting, coming_start=min(coming, key=lambda start: start.from_month or 0, default=None)
    )


def _assembled(
    ledger: Ledger,
    rated: RatedMonth,
    list_name: ListName,
    player: int,
    own: Sequence[StoredGame],
    joined: Mapping[Month, list[ExplainedGame]],
    starting_rating: int | None,
    names: GameNames,
) -> Explanation:
    working, month = rated.workings[list_name, player], rated.month
    earlier_pool = [game for part in working.pool_shown if part.period < month for game in joined[part.period]]
    return Explanation(
        player, ledger.roster.name(player), list_name, month, ledger.is_closed(month), rated.rules, working,
        _beside_lines(own, working), earlier_pool, starting_rating, names,
    )  # fmt: skip


def _beside_lines(own: Iterable[StoredGame], working: Working) -> list[ExplainedGame]:
    lines = {line.game: line for line in working.lines}
    return [ExplainedGame(game, lines.get(game.id)) for game in own]


def _counted(explained: Iterable[ExplainedGame]) -> list[ExplainedGame]:
    return [each for each in explained if each.line and not each.line.left_out]


def _telling_month(ledger: Ledger, player: int, list_name: ListName) -> Month | None:
    starts = [each for each in conditions_of(ledger, [player]).starts if each.list_name == list_name]
    start_months = [max(start.from_month or 0, ledger.beginning()) for start in starts]
    newest = ledger.closed.stop - 1
    row = entries.list_after(ledger.store, list_name, newest, only=[player]).get(player)
    if row is None:
        return max(filter(None, [games.last_period_of(ledger.store, player, list_name), *start_months]), default=None)
    if row.figure is None and row.was_rated:
        return row.month
    last_game = games.last_period_of(ledger.store, player, list_name, up_to=newest)
    return max(filter(None, [last_game, *(month for month in start_months if month <= newest)]), default=newest)
