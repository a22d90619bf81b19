"""Rows that differ from a stored game in one thing."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from app.domain.date_sources import DATE_FROM_OPTION, DATE_GIVEN
from app.domain.months import Day, days_between
from app.ledger.imports.matching import Matcher, Pair, opponents, outcome
from app.storage.games import StoredGame

DATE_SLIP_DAYS = 14


class Twins:
    def __init__(self, matcher: Matcher, new: list[StoredGame]) -> None:
        self._matcher, self._new = matcher, new

    def pair_off(self, lacking: Iterable[StoredGame], pairs: list[Pair]) -> list[StoredGame]:
        """Give each game the twin that is nearest in date. Returns the rows left over."""
        new, used = self._new, set[int]()
        for game in lacking:
            twins = [
                index
                for index in self._resembling(game) - used
                if _is_one_edit(self._matcher.differences(new[index], game), new[index], game)
            ]
            if twins:
                nearest = min(twins, key=lambda index: (abs(days_between(new[index].date, game.date)), index))
                used.add(nearest)
                self._matcher.take(new[nearest], game, pairs)
        return [row for index, row in enumerate(new) if index not in used] if used else new

    def show_a_sweeping_edit(self, lacking: Iterable[StoredGame]) -> bool:
        """Whether all are here but for a change that hits many rows at once: a name replaced, or dates read anew."""
        outcomes = set()
        for game in lacking:
            if not any(self._is_swept(self._new[index], game) for index in self._resembling(game)):
                return False
            outcomes.add(outcome(game))
        return len(outcomes) > 1

    def _is_swept(self, row: StoredGame, game: StoredGame) -> bool:
        found = self._matcher.differences(row, game)
        if found == {"date"}:
            return _is_read_anew(row, game)
        return found in ({"white"}, {"black"}) and not self._players.issuperset(game.players)

    def _resembling(self, game: StoredGame) -> set[int]:
        keys = [opponents(game), *((player, day) for player in game.players for day in (game.date, None))]
        return {index for key in keys for index in self._index.get(key, ())}

    @cached_property
    def _index(self) -> dict[object, list[int]]:
        index: defaultdict[object, list[int]] = defaultdict(list)
        for position, row in enumerate(self._new):
            index[opponents(row)].append(position)
            for player in row.players:
                index[player, row.date if row.date_source == DATE_GIVEN else None].append(position)
        return index

    @cached_property
    def _players(self) -> set[int]:
        return {player for row in self._matcher.rows for player in row.players}


def _is_one_edit(found: set[str], row: StoredGame, game: StoredGame) -> bool:
    if (row.black_id is None) != (game.black_id is None) and row.round:
        # A bye has found an opponent after all, or a game has lost one.
        return not found & {"list", "event"} and game.round == row.round
    if found == {"date"}:
        return _is_a_slip(row.date, game.date) or _is_read_anew(row, game)
    return len(found) == 1 or found == {"result", "colours"}


def _is_a_slip(one: Day, other: Day) -> bool:
    parts_that_differ = sum(mine != theirs for mine, theirs in zip(one.split("-"), other.split("-"), strict=True))
    month_or_year_alone = parts_that_differ == 1 and one[8:] == other[8:]
    return month_or_year_alone or abs(days_between(one, other)) <= DATE_SLIP_DAYS


def _is_read_anew(row: StoredGame, game: StoredGame) -> bool:
    """Day and month have changed places, or the row now has a date from before the one that --date stood in with."""
    year, month, day = row.date.split("-")
    was_undated = (game.date_source, row.date_source) == (DATE_FROM_OPTION, DATE_GIVEN)
    return game.date == f"{year}-{day}-{month}" or (was_undated and row.date < game.date)
