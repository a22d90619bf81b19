"""The owner of the table games. Every row keeps its seal, and the count stays true."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, NamedTuple, TypedDict, Unpack

from app.domain.date_sources import DateSource
from app.domain.lists import LISTS, ListName
from app.domain.months import Day, Month, month_text
from app.domain.results import HALF_POINTS, PLAYED
from app.rating.records import Game, Games
from app.storage.game_record import StoredGame as StoredGame
from app.storage.game_record import games_from_rows
from app.storage.game_versions import delete_versions_of
from app.storage.spool import spooled
from app.storage.store import AMONG, Store, as_array


class GameFilters(TypedDict, total=False):
    """One that is None lets everything through."""

    player: int | None
    event_id: int | None
    round_number: int | None
    list_name: ListName | None
    period: Month | None
    first_day: Day | None
    last_day: Day | None
    byes: bool
    """Default: with them."""
    voided: bool
    """Default: without them."""


class EventTotals(NamedTuple):
    """Without voided games."""

    games: int = 0
    """Without byes."""
    has_rounds: bool = False
    first_day: Day | None = None
    last_day: Day | None = None


COLUMNS = ", ".join(StoredGame._fields)
_IN_RUNS = (
    "FROM json_each(?) run CROSS JOIN games "
    "ON games.id BETWEEN json_extract(run.value, '$[0]') AND json_extract(run.value, '$[1]')"
)
"""SQLite keeps the order of a CROSS JOIN's loops."""
TO_BE_RATED = f"rated AND NOT voided AND result IN {tuple(map(str, PLAYED))}"
_WHITE_HALF_POINTS = (
    f"CASE result {' '.join(f'WHEN {each.value!r} THEN {HALF_POINTS[each][0]}' for each in PLAYED)} END"
)
_FILTERS = {
    "player": "(white_id = :player OR black_id = :player)",
    "event_id": "event_id = :event_id",
    "round_number": "round = :round_number",
    "list_name": "list_name = :list_name",
    "period": "period = :period",
    "first_day": "date >= :first_day",
    "last_day": "date <= :last_day",
}
_BULK = 20_000
_SEALED_TEXT = "%d|%s|%s|%d|%s|%s|%s|%s|%d|%d|%d|%d|%d|%d|%s"


def seal(game: tuple[Any, ...]) -> int:
    return zlib.crc32((_SEALED_TEXT % game).encode())


def next_game_id(store: Store) -> int:
    return int(store.value("SELECT seq FROM sqlite_sequence WHERE name = 'games'") or 0) + 1


def game_count(store: Store) -> int:
    """Voided games and byes too."""
    return store.club.game_count


def insert_games(store: Store, games: Iterable[tuple[Any, ...]]) -> None:
    """Each has the fields of a `StoredGame`."""
    count = store.insert("games", f"{COLUMNS}, seal", ((*game, seal(game)) for game in games))
    store.club.game_count += count


@contextmanager
def bulk_load(store: Store, count: int) -> Iterator[None]:
    """For this many new games. Where they outnumber the old, building the indexes afresh beats keeping them up."""
    indexes = []
    if count > max(_BULK, game_count(store)):
        indexes = store.sql(
            "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = 'games'"
        ).fetchall()
    for name, _ in indexes:
        store.sql(f'DROP INDEX "{name}"')
    yield
    for _, definition in indexes:
        store.spare_memory()
        store.sql(definition)


def update_games(store: Store, games: Iterable[StoredGame]) -> None:
    columns = [field for field in StoredGame._fields if field != "id"]
    settings, values = ", ".join(f"{column} = ?" for column in columns), attrgetter(*columns)
    store.for_each(
        f"UPDATE games SET {settings}, seal = ? WHERE id = ?", ((*values(game), seal(game), game.id) for game in games)
    )


def delete_games(store: Store, ids: Collection[int]) -> None:
    delete_versions_of(store, ids)
    store.for_each("DELETE FROM games WHERE id = ?", ((each,) for each in ids))
    store.club.game_count -= len(ids)


def _select(store: Store, condition: str = "1", parameters: Sequence[object] = ()) -> Iterator[StoredGame]:
    return games_from_rows(store.sql(f"SELECT {COLUMNS} FROM games WHERE {condition}", parameters))


def games_with_ids(store: Store, ids: Iterable[int]) -> list[StoredGame]:
    return list(_select(store, f"id {AMONG} ORDER BY id", [as_array(ids)]))


def games_of_player(store: Store, player: int, first: Month = 0, last: Month = 10**6) -> list[StoredGame]:
    """Voided ones too, by date."""
    games = [
        game
        for side in ("white_id", "black_id")
        for game in _select(store, f"{side} = ? AND period BETWEEN ? AND ?", [player, first, last])
    ]
    return sorted(games, key=lambda game: (game.date, game.round or 0, game.id))


def find_games(store: Store, **filters: Unpack[GameFilters]) -> list[StoredGame]:
    """By date and round."""
    return list(_found(store, filters))


def stream_games(store: Store, **filters: Unpack[GameFilters]) -> Collection[StoredGame]:
    """As `find_games`, where that may be the whole history. They can still be read after the transaction."""
    store.spare_memory()
    return spooled(StoredGame, _found(store, filters))


def _found(store: Store, filters: GameFilters) -> Iterator[StoredGame]:
    tests = [test for name, test in _FILTERS.items() if filters.get(name) is not None]
    tests.append("1" if filters.get("byes", True) else "black_id IS NOT NULL")
    tests.append("1" if filters.get("voided") else "NOT voided")
    statement = f"SELECT {COLUMNS} FROM games WHERE {' AND '.join(tests)} ORDER BY date, round, id"
    return games_from_rows(store.sql(statement, filters))


def games_of_event(store: Store, event_id: int) -> list[StoredGame]:
    """Voided ones too."""
    return list(_select(store, "event_id = ?", [event_id]))


def games_of_import(store: Store, import_id: int) -> Iterator[StoredGame]:
    """Voided ones too, by id."""
    return _select(store, "import_id = ? ORDER BY id", [import_id])


def latest_games(store: Store, most: int, *, voided: bool = True) -> list[StoredGame]:
    """Those entered last, newest first, byes among them."""
    return list(_select(store, "? OR NOT voided ORDER BY id DESC LIMIT ?", [voided, most]))


def games_in_runs(store: Store, runs: Sequence[Sequence[int]]) -> Iterator[StoredGame]:
    """Voided ones too, in the order of the runs, each of which is a first and a last id."""
    return games_from_rows(
        store.sql(f"SELECT {', '.join(f'games.{each}' for each in StoredGame._fields)} {_IN_RUNS}", [as_array(runs)])
    )


def count_in_runs(store: Store, runs: Sequence[Sequence[int]]) -> int:
    """Without voided ones."""
    return int(store.value(f"SELECT count(*) {_IN_RUNS} WHERE NOT voided", [as_array(runs)]))


def games_near(
    store: Store,
    players: Collection[int],
    months: range,
    events: Collection[int],
    rows: int,
) -> Iterator[StoredGame]:
    """What so many rows, dated in these months, may repeat. Voided games too, by id.

    These are the players' games near those months, in the events, or with a date that was only inferred.
    """
    # The + keeps SQLite off an index. Reading a long file's games by player would jump all over the table.
    scan = "+" * (rows > _BULK)
    among = "IN (SELECT value FROM json_each(:{}))".format
    inferred = f"date_source = {DateSource.INFERRED:d}"
    # A game is rated up to two months after its date in a short event, and three more if it is late.
    near = "period BETWEEN :first - 2 AND :last + 5"
    in_their_events = f"+white_id {among('players')} AND +period BETWEEN :first - 12 AND :last + 12"
    searches = (
        f"{scan}white_id {among('players')} AND {near}",
        f"{scan}black_id {among('players')} AND {near}",
        f"event_id {among('events')} AND {in_their_events}",
        "event_id IN (SELECT id FROM events WHERE start_date < :after AND end_date >= :since) "
        f"AND {inferred} AND +white_id {among('players')}",
    )
    ids = " UNION ALL ".join(f"SELECT id FROM games WHERE {search}" for search in searches)
    values = {"players": as_array(players), "events": as_array(events)}
    span = {"first": months[0], "last": months[-1], "since": month_text(months[0]), "after": month_text(months.stop)}
    return games_from_rows(
        store.sql(f"SELECT {COLUMNS} FROM games WHERE id IN ({ids}) ORDER BY id", {**values, **span})
    )


def games_to_rate(store: Store, period: Month) -> Games:
    statement = (
        f"SELECT white_id, black_id, {_WHITE_HALF_POINTS}, basis, event_id, date, id FROM games "
        f"WHERE period = ? AND list_name = ? AND {TO_BE_RATED}"
    )
    return {list_name: list(map(Game._make, store.sql(statement, [period, list_name]))) for list_name in LISTS}


def as_rating_game(game: StoredGame) -> Game:
    assert game.black_id is not None
    white_half_points, _ = HALF_POINTS[game.result]
    return Game(game.white_id, game.black_id, white_half_points, game.basis, game.event_id, game.date, game.id)


def last_use_of_basis(store: Store, months: range) -> dict[Month, Month]:
    statement = "SELECT basis, max(period) FROM games WHERE basis < period AND period BETWEEN ? AND ? GROUP BY basis"
    return dict(store.sql(statement, [months.start, months.stop - 1]))


def earliest_date(store: Store, before_period: Month = 10**6) -> Day | None:
    """A short event's games wait at most two periods, so only those need reading."""
    date: Day | None = store.value(
        "SELECT min(date) FROM games WHERE NOT voided AND period < min(:before, "
        "(SELECT period + 3 FROM games WHERE NOT voided AND period < :before ORDER BY period LIMIT 1))",
        {"before": before_period},
    )
    return date


def has_games(store: Store, period: Month | None = None) -> bool:
    """Without voided ones."""
    if period is None:
        return bool(store.value("SELECT 1 FROM games WHERE NOT voided"))
    return bool(store.value("SELECT 1 FROM games WHERE period = ? AND NOT voided", [period]))


def next_period_with_games(store: Store, after: Month) -> Month | None:
    period: Month | None = store.value(
        "SELECT period FROM games WHERE period > ? AND NOT voided ORDER BY period LIMIT 1", [after]
    )
    return period


def counts_by_period(store: Store, first: Month) -> defaultdict[Month, Counter[ListName]]:
    """Played games and forfeits. A period with only byes counts 0."""
    counts: defaultdict[Month, Counter[ListName]] = defaultdict(Counter)
    for month, list_name, count in store.sql(
        "SELECT period, list_name, count(black_id) FROM games WHERE period >= ? AND NOT voided "
        "GROUP BY period, list_name",
        [first],
    ):
        counts[month][ListName(list_name)] = count
    return counts


def busiest_list(store: Store, only: ListName | None = None) -> tuple[ListName, Month] | None:
    """The list with most games to be rated, and its last period with one."""
    row = store.sql(
        f"SELECT list_name, max(period) FROM games WHERE {TO_BE_RATED} AND list_name = coalesce(?, list_name) "
        "GROUP BY list_name ORDER BY count(*) DESC, list_name LIMIT 1",
        [only],
    ).fetchone()
    return row and (ListName(row[0]), row[1])


def rated_meetings(
    store: Store, list_name: ListName, before: Month, players: Iterable[int] | None = None
) -> Iterator[tuple[Month, int, int]]:
    """Period, White and Black of the games to be rated, of these players or of all."""
    chosen = [] if players is None else [as_array(players)] * 2
    these = f"AND (white_id {AMONG} OR black_id {AMONG})" if chosen else ""
    # The + keeps SQLite off the index of periods, which would lead it through every game.
    return store.sql(
        f"SELECT period, white_id, black_id FROM games WHERE +period < ? AND list_name = ? AND {TO_BE_RATED} {these}",
        [before, list_name, *chosen],
    )


def player_has_games(store: Store, player: int, event_id: int | None = None) -> bool:
    """Voided ones and byes too."""
    in_event = "" if event_id is None else "AND event_id = :event"
    statement = f"SELECT 1 FROM games WHERE (white_id = :player OR black_id = :player) {in_event}"
    return bool(store.value(statement, {"player": player, "event": event_id}))


def player_has_rated_games(store: Store, player: int, list_name: ListName) -> bool:
    statement = f"SELECT 1 FROM games WHERE (white_id = ? OR black_id = ?) AND list_name = ? AND {TO_BE_RATED}"
    return bool(store.value(statement, [player, player, list_name]))


def have_met(store: Store, one: int, other: int) -> bool:
    statement = "SELECT 1 FROM games WHERE white_id = ? AND +black_id = ? AND NOT voided"
    return bool(store.value(statement, [one, other]) or store.value(statement, [other, one]))


def has_voided_game_among(store: Store, players: Collection[int], date: Day) -> bool:
    statement = f"SELECT 1 FROM games WHERE voided AND date = ? AND white_id {AMONG} AND black_id {AMONG}"
    return bool(store.value(statement, [date, as_array(players), as_array(players)]))


def last_period_of(
    store: Store, player: int, list_name: ListName | None = None, *, up_to: Month | None = None
) -> Month | None:
    """Without a list, of any game at all. With one, of a game on it that is not voided.

    `up_to` is the last period looked at. Before it, only games to be rated count.
    """
    tests = ["1" if list_name is None else "list_name = :list AND NOT voided"]
    if up_to is not None:
        tests.append(f"period <= :last AND (period = :last OR {TO_BE_RATED})")
    periods = [
        store.value(
            f"SELECT period FROM games WHERE {side} = :player AND {' AND '.join(tests)} ORDER BY period DESC LIMIT 1",
            {"player": player, "list": list_name, "last": up_to},
        )
        for side in ("white_id", "black_id")
    ]
    return max(filter(None, periods), default=None)


def count_in_event(store: Store, event_id: int) -> int:
    """Voided games and byes too."""
    return int(store.value("SELECT count(*) FROM games WHERE event_id = ?", [event_id]))


def event_has_rounds(store: Store, event_id: int) -> bool:
    return bool(store.value("SELECT 1 FROM games WHERE event_id = ? AND round AND NOT voided", [event_id]))


def totals_by_event(store: Store) -> dict[int, EventTotals]:
    rows = store.sql(
        "SELECT event_id, count(black_id), count(round), min(date), max(date) FROM games "
        "WHERE event_id IS NOT NULL AND NOT voided GROUP BY event_id"
    )
    return {event: EventTotals(count, rounds > 0, first, last) for event, count, rounds, first, last in rows}
