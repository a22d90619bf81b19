"""Games, with names beside their ids."""

from collections.abc import Iterable
from typing import NamedTuple

from app.domain.lists import ListName
from app.domain.months import Day, Month
from app.domain.results import HALF_POINTS, Result
from app.ledger.events.steps import find_event
from app.ledger.transaction.ledger import Ledger
from app.storage import games
from app.storage.games import StoredGame


class GameRecord(NamedTuple):
    """A game, a forfeit or a bye. The player with a bye stands as White."""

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
    period: Month
    basis: Month
    voided: bool
    white: str
    black: str | None
    event: str | None

    def opponent_of(self, player: int) -> tuple[int | None, str | None]:
        return (self.black_id, self.black) if player == self.white_id else (self.white_id, self.white)

    def half_points_of(self, player: int) -> int:
        return HALF_POINTS[self.result][player != self.white_id]


def list_games(
    ledger: Ledger,
    *,
    player: str | None = None,
    period: Month | None = None,
    event: str | None = None,
    list_name: ListName | None = None,
    byes_and_voided: bool = False,
) -> list[GameRecord]:
    """By date."""
    conditions: list[str] = ["1" if byes_and_voided else "NOT voided AND black_id IS NOT NULL"]
    parameters: list[object] = []
    if player is not None:
        conditions.append("(white_id = ? OR black_id = ?)")
        parameters += [ledger.roster.find(player).id] * 2
    event_id = None if event is None else find_event(ledger, event).id
    for column, value in (("period", period), ("event_id", event_id), ("list_name", list_name)):
        if value is not None:
            conditions.append(f"{column} = ?")
            parameters.append(value)
    found = games.select_games(ledger.store, f"{' AND '.join(conditions)} ORDER BY date, round, id", parameters)
    return with_names(ledger, found)


def latest_games(ledger: Ledger, most: int) -> list[GameRecord]:
    """Those entered last, newest first, byes and voided games among them."""
    return with_names(ledger, games.select_games(ledger.store, "1 ORDER BY id DESC LIMIT ?", [most]))


def with_names(ledger: Ledger, stored: Iterable[StoredGame]) -> list[GameRecord]:
    name, events = ledger.roster.name, dict(ledger.store.sql("SELECT id, name FROM events"))
    return [
        GameRecord(
            game_id, date, list_name, white, black, result, event, round_number, bool(rated), bool(colours_known),
            period, basis, bool(voided), name(white), None if black is None else name(black), events.get(event),
        )
        for (
            game_id, date, list_name, white, black, result, event, round_number, rated, colours_known, _,
            period, basis, voided, _,
        ) in stored
    ]  # fmt: skip
