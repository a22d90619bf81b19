"""Finding games, and naming what they refer to."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.limits import MAX_ID
from app.domain.lists import ListName
from app.domain.months import Day, Month
from app.domain.references import PlayerRef
from app.domain.remedies import Action, Do
from app.domain.results import HALF_POINTS, Result
from app.ledger.events.queries import find_event, get_event
from app.ledger.log.deeds.games import GameSummary
from app.ledger.log.names import CurrentNames
from app.ledger.transaction.ledger import Ledger
from app.storage import events, games
from app.storage.games import StoredGame as StoredGame


class GameNames(NamedTuple):
    """What the ids in games stand for."""

    players: Mapping[int, str]
    events: Mapping[int, str]

    def player(self, player: int | None) -> str | None:
        return None if player is None else self.players[player]

    def event(self, event: int | None) -> str | None:
        return None if event is None else self.events[event]


def game_names(ledger: Ledger) -> GameNames:
    players = {player.id: player.name for player in ledger.roster.records.values()}
    return GameNames(players, events.event_names(ledger.store))


def find_game(ledger: Ledger, game_id: int) -> StoredGame:
    if 0 < game_id < MAX_ID and (found := games.games_with_ids(ledger.store, [game_id])):
        return found[0]
    raise Refusal("There is no game {id}. {games} shows the ids.", id=game_id, games=Do(Action.LIST_GAMES))


def search_games(
    ledger: Ledger,
    *,
    player: int | None = None,
    period: Month | None = None,
    event_id: int | None = None,
    list_name: ListName | None = None,
    byes: bool = False,
    voided: bool = False,
) -> list[StoredGame]:
    """By date."""
    return games.find_games(
        ledger.store, player=player, period=period, event_id=event_id, list_name=list_name, byes=byes, voided=voided
    )


def latest_games(ledger: Ledger, most: int) -> list[StoredGame]:
    """Those entered last, newest first, byes and voided games among them."""
    return games.latest_games(ledger.store, most)


def summary_of(ledger: Ledger, game: StoredGame) -> GameSummary:
    """For the log."""
    black = None if game.black_id is None else PlayerRef(game.black_id)
    event = None if game.event_id is None else get_event(ledger, game.event_id).ref
    return GameSummary(
        game.id, PlayerRef(game.white_id), black, game.result, game.date, game.list_name, event, game.round,
        bool(game.rated),
    )  # fmt: skip


def game_in_words(ledger: Ledger, game: StoredGame) -> str:
    return summary_of(ledger, game).words(CurrentNames(ledger))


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
