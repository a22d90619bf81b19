"""New rows that follow each other as stored games do: other files were pasted together, or a whole night was edited.

One such row proves nothing, since the same two meet again. Its neighbours do.
"""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from functools import cache
from itertools import count, groupby
from typing import NamedTuple

from app.domain.months import days_between
from app.ledger.sheets.resemblance import ENOUGH_ROWS
from app.ledger.sheets.rows import SEASON_DAYS, Cell, Row, differences, opponents, outcome, row_of
from app.storage import doubles, games
from app.storage.games import StoredGame
from app.storage.store import Store

_MOST_PROBES = 200
_GAMES_READ_AT_ONCE = 64
_BEYOND_CHANCE = 8
"""So many different pairs with the same results in the same order need not be a whole night."""


class _Fit(Enum):
    TIED = auto()
    """The row is known to be this game."""
    SAME_OUTCOME = auto()
    EDITED = auto()
    """In a name or the result."""


class _Step(NamedTuple):
    position: int
    game: StoredGame
    fit: _Fit


def games_in_stretches(
    store: Store, rows: Sequence[Row], game_ids: Sequence[int | None], borrowed: Collection[int], barred: set[int]
) -> list[tuple[int, StoredGame]]:
    """New rows, and the game that each may be. The `borrowed` rows are known to be games from elsewhere."""
    return list(_Search(store, rows, game_ids, borrowed, barred).run())


class _Search:
    def __init__(
        self,
        store: Store,
        rows: Sequence[Row],
        game_ids: Sequence[int | None],
        borrowed: Collection[int],
        barred: set[int],
    ) -> None:
        self._store, self._rows, self._game_ids, self._borrowed = store, rows, game_ids, borrowed
        self._barred = barred
        self._games_of_block = cache(self._read_block)

    def run(self) -> Iterator[tuple[int, StoredGame]]:
        walked: set[tuple[int, int]] = set()
        for position, game_id in self._starts():
            if (position, game_id) in walked or not self._step(position, game_id):
                continue
            stretch = sorted([*self._walk(position - 1, game_id - 1, -1), *self._walk(position, game_id, 1)])
            walked.update((step.position, step.game.id) for step in stretch)
            for step in self._likely(stretch):
                yield step.position, step.game

    def _starts(self) -> Iterator[tuple[int, int]]:
        """New rows beside a borrowed one, and then those that begin two in a row."""
        rows, game_ids = self._rows, self._game_ids
        for position in sorted(self._borrowed):
            for step in (-1, 1):
                if 0 <= position + step < len(rows) and game_ids[position + step] is None:
                    yield position + step, (game_ids[position] or 0) + step
        firsts = [each for each in range(len(rows) - 1) if game_ids[each] is None and game_ids[each + 1] is None]
        probes = firsts[:: len(firsts) // _MOST_PROBES + 1]
        pairs = [[(row.white_id, row.black_id, row.result) for row in rows[each : each + 2]] for each in probes]
        for probe, game_id in doubles.two_in_a_row(self._store, pairs):
            yield probes[probe], game_id

    def _walk(self, position: int, game_id: int, direction: int) -> Iterator[_Step]:
        """It ends at two edited rows running, and where enough are tied to show what it is."""
        fits: list[_Fit] = []
        for moved in count(0, direction):
            if not (step := self._step(position + moved, game_id + moved)):
                return
            fits.append(step.fit)
            if fits[-2:] == [_Fit.EDITED] * 2 or fits[-ENOUGH_ROWS - 1 :] == [_Fit.TIED] * (ENOUGH_ROWS + 1):
                return
            yield step

    def _step(self, position: int, game_id: int) -> _Step | None:
        if not 0 <= position < len(self._rows):
            return None
        if self._game_ids[position] is not None:
            game = self._game(game_id) if self._game_ids[position] == game_id and position in self._borrowed else None
            return game and _Step(position, game, _Fit.TIED)
        row, game = self._rows[position], self._free_game(game_id)
        if not game or (row.event_id and game.event_id and abs(days_between(row.date, game.date)) > SEASON_DAYS):
            return None
        if outcome(row) == outcome(game):
            return _Step(position, game, _Fit.SAME_OUTCOME)
        edits = differences(row_of(game), row) & {Cell.WHITE, Cell.BLACK, Cell.RESULT}
        return _Step(position, game, _Fit.EDITED) if len(edits) == 1 else None

    def _likely(self, stretch: Sequence[_Step]) -> Iterator[_Step]:
        """Night by night. Two players' match repeats itself, so only different pairs count."""
        pairs = len({opponents(step.game) for step in stretch if step.fit is not _Fit.EDITED})
        for _, steps in groupby(stretch, lambda step: _night_of(step.game)):
            night = list(steps)
            edited = sum(step.fit is _Fit.EDITED for step in night)
            is_inside = night[0] is not stretch[0] and night[-1] is not stretch[-1]
            if tied := {self._rows[step.position].date for step in night if step.fit is _Fit.TIED}:
                # An edited row of another day is more likely that day's game, unless it stands among the others.
                yield from (
                    step
                    for step in night
                    if step.fit is _Fit.SAME_OUTCOME
                    or (step.fit is _Fit.EDITED and (self._rows[step.position].date in tied or step in stretch[1:-1]))
                )
            elif (2 * edited < len(night) or is_inside) and pairs >= (
                ENOUGH_ROWS if self._is_whole(night) else _BEYOND_CHANCE
            ):
                yield from night

    def _is_whole(self, night: Sequence[_Step]) -> bool:
        beside = (self._free_game(night[0].game.id - 1), self._free_game(night[-1].game.id + 1))
        return not any(game and _night_of(game) == _night_of(night[0].game) for game in beside)

    def _free_game(self, game_id: int) -> StoredGame | None:
        return None if game_id in self._barred else self._game(game_id)

    def _game(self, game_id: int) -> StoredGame | None:
        return self._games_of_block(game_id // _GAMES_READ_AT_ONCE).get(game_id)

    def _read_block(self, block: int) -> dict[int, StoredGame]:
        first = block * _GAMES_READ_AT_ONCE
        return {game.id: game for game in games.games_in_runs(self._store, [[first, first + _GAMES_READ_AT_ONCE - 1]])}


def _night_of(game: StoredGame) -> tuple[str, int | None]:
    return game.date, game.import_id
