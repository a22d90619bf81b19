"""A game as it is stored, now or in an earlier version."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from app.domain.lists import ListName
from app.domain.months import Day, Month
from app.domain.results import HALF_POINTS, PLAYED, Result

_LISTS = {each.value: each for each in ListName}
_RESULTS = {each.value: each for each in Result}


class StoredGame(NamedTuple):
    """A game, a forfeit or a bye. The player with a bye stands as White. The seal covers the fields in this order."""

    id: int
    date: Day
    list_name: ListName
    white_id: int
    black_id: int | None
    result: Result
    event_id: int | None
    round: int | None
    rated: bool
    colours_known: bool
    date_source: int
    period: Month
    basis: Month
    voided: bool
    import_id: int | None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.white_id,) if self.black_id is None else (self.white_id, self.black_id)

    @property
    def is_to_be_rated(self) -> bool:
        return bool(self.rated) and not self.voided and self.result in PLAYED

    def opponent_of(self, player: int) -> int | None:
        return self.black_id if player == self.white_id else self.white_id

    def half_points_of(self, player: int) -> int:
        return HALF_POINTS[self.result][player != self.white_id]


def games_from_rows(rows: Iterable[tuple[Any, ...]]) -> Iterator[StoredGame]:
    for (
        game_id, date, list_name, white, black, result, event, round_number, rated, colours_known, date_source,
        period, basis, voided, import_id,
    ) in rows:  # fmt: skip
        yield StoredGame(
            game_id, date, _LISTS[list_name], white, black, _RESULTS[result], event, round_number, rated != 0,
            colours_known != 0, date_source, period, basis, voided != 0, import_id,
        )  # fmt: skip
