"""The games. One is written as an object, and many as rows. Every row keeps its seal, and the count stays true."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypedDict, Unpack

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Executable,
    Select,
    bindparam,
    case,
    delete,
    func,
    literal_column,
    select,
    text,
    update,
)

from app.domain.lists import LISTS, ListName
from app.domain.months import Day, Month, month_text
from app.domain.results import HALF_POINTS, PLAYED, DateSource
from app.domain.streams import in_batches
from app.rating import records
from app.storage.models import Game, GameVersion
from app.storage.models import StoredGame as StoredGame
from app.storage.models.games import seal
from app.storage.spool import spooled
from app.storage.store import AMONG, Store, among, as_array


class GameFilters(TypedDict, total=False):
    """A filter that is None lets everything through."""

    player: int | None
    event_id: int | None
    round_number: int | None
    list_name: ListName | None
    period: Month | None
    first_day: Day | None
    last_day: Day | None
    byes: bool
    """By default byes are let through."""
    voided: bool
    """By default voided games are left out."""


class EventTotals(NamedTuple):
    """Voided games do not count."""

    games: int = 0
    """Byes do not count."""
    has_rounds: bool = False
    first_day: Day | None = None
    last_day: Day | None = None


_COLUMNS = [Game.__table__.c[name] for name in StoredGame._fields]
_SIDES = (Game.white_id, Game.black_id)
_STANDS = Game.voided.is_(False)
_TO_BE_RATED = f"rated AND NOT voided AND result IN {tuple(map(str, PLAYED))}"
_IN_RUNS = (
    "FROM json_each(:runs) run CROSS JOIN games "
    "ON games.id BETWEEN json_extract(run.value, '$[0]') AND json_extract(run.value, '$[1]')"
)
"""SQLite keeps the order of a CROSS JOIN's loops."""
_IS_TO_BE_RATED = literal_column(f"({_TO_BE_RATED})", Boolean)
_WHITE_HALF_POINTS = case({each.value: HALF_POINTS[each][0] for each in PLAYED}, value=Game.result)
_TO_RATE = select(
    Game.white_id, Game.black_id, _WHITE_HALF_POINTS, Game.basis, Game.event_id, Game.date, Game.id
).where(Game.period == bindparam("period"), Game.list_name == bindparam("list_name"), _IS_TO_BE_RATED)
_FILTERS: dict[str, Callable[[Any], ColumnElement[bool]]] = {
    "player": lambda player: _plays(player),
    "event_id": lambda event: Game.event_id == event,
    "round_number": lambda number: Game.round == number,
    "list_name": lambda name: Game.list_name == name,
    "period": lambda month: Game.period == month,
    "first_day": lambda day: Game.date >= day,
    "last_day": lambda day: Game.date <= day,
}
_BULK = 20_000


def next_game_id(store: Store) -> int:
    return store.last_id(Game) + 1


def game_count(store: Store) -> int:
    """Voided games and byes count too."""
    return store.club.game_count


def insert_game(store: Store, game: StoredGame) -> None:
    store.add(Game(**game._asdict()))
    store.club.game_count += 1


def set_round(store: Store, game_id: int, number: int | None) -> None:
    store.session.get_one(Game, game_id).round = number


def insert_games(store: Store, games: Iterable[tuple[Any, ...]]) -> None:
    """Each has the fields of a `StoredGame`."""
    count = store.insert(Game, (*StoredGame._fields, "seal"), ((*game, seal(game)) for game in games))
    store.club.game_count += count


@contextmanager
def bulk_load(store: Store, count: int) -> Iterator[None]:
    """The load is for this many new games.

    Where they outnumber the old, building the indexes afresh beats keeping them up.
    """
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
    statement = update(Game).where(Game.id == bindparam("game_id"))
    for batch in in_batches(games, _BULK):
        rows = [
            dict(zip(("game_id", *StoredGame._fields[1:], "seal"), (*game, seal(game)), strict=True)) for game in batch
        ]
        store.rows(statement, rows)
    store.expire(Game.__tablename__)


def delete_games(store: Store, ids: Collection[int]) -> None:
    store.delete_where(GameVersion, among(GameVersion.game_id, ids))
    store.rows(delete(Game).where(among(Game.id, ids)))
    store.expire(Game.__tablename__)
    store.club.game_count -= len(ids)


def _games(*conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    return select(*_COLUMNS).where(*conditions)


def _read(store: Store, query: Executable, parameters: object = None) -> Iterator[StoredGame]:
    return map(StoredGame._make, store.rows(query, parameters))


def _plays(player: int) -> ColumnElement[bool]:
    return (Game.white_id == player) | (Game.black_id == player)


def games_with_ids(store: Store, ids: Iterable[int]) -> list[StoredGame]:
    return list(_read(store, _games(among(Game.id, ids)).order_by(Game.id)))


def games_of_player(store: Store, player: int, first: Month = 0, last: Month = 10**6) -> list[StoredGame]:
    """They come by date, with the voided ones."""
    games = [game for side in _SIDES for game in _read(store, _games(side == player, Game.period.between(first, last)))]
    return sorted(games, key=lambda game: (game.date, game.round or 0, game.id))


def find_games(store: Store, **filters: Unpack[GameFilters]) -> list[StoredGame]:
    """The games come by date and round."""
    return list(_found(store, filters))


def stream_games(store: Store, **filters: Unpack[GameFilters]) -> Collection[StoredGame]:
    """`stream_games` is like `find_games`, where that may be the whole history.

    The games can still be read after the transaction.
    """
    store.spare_memory()
    return spooled(StoredGame, _found(store, filters))


def _found(store: Store, filters: GameFilters) -> Iterator[StoredGame]:
    query = _games(*(test(value) for name, test in _FILTERS.items() if (value := filters.get(name)) is not None))
    if not filters.get("byes", True):
        query = query.where(Game.black_id.is_not(None))
    if not filters.get("voided"):
        query = query.where(_STANDS)
    return _read(store, query.order_by(Game.date, Game.round, Game.id))


def games_of_event(store: Store, event_id: int) -> list[StoredGame]:
    """The voided ones are among them."""
    return list(_read(store, _games(Game.event_id == event_id)))


def games_of_import(store: Store, import_id: int) -> Iterator[StoredGame]:
    """They come by id, with the voided ones."""
    return _read(store, _games(Game.import_id == import_id).order_by(Game.id))


def latest_games(store: Store, most: int, *, voided: bool = True) -> list[StoredGame]:
    """The one that was entered last comes first, and byes are among them."""
    return list(_read(store, (_games() if voided else _games(_STANDS)).order_by(Game.id.desc()).limit(most)))


def games_in_runs(store: Store, runs: Sequence[Sequence[int]]) -> Iterator[StoredGame]:
    """They come in the order of the runs, each of which is a first and a last id, with the voided ones."""
    query = text(f"SELECT {', '.join(map(str, _COLUMNS))} {_IN_RUNS}").columns(*_COLUMNS)
    return _read(store, query, {"runs": as_array(runs)})


def count_in_runs(store: Store, runs: Sequence[Sequence[int]]) -> int:
    """Voided games do not count."""
    return int(store.value(f"SELECT count(*) {_IN_RUNS} WHERE NOT voided", {"runs": as_array(runs)}))


def games_near(
    store: Store,
    players: Collection[int],
    months: range,
    events: Collection[int],
    rows: int,
) -> Iterator[StoredGame]:
    """`games_near` gives what so many rows, dated in these months, may repeat.

    The games come by id, with the voided ones.

    These are the players' games near those months, in the events, or with a date that was only inferred.
    """
    # The + keeps SQLite off an index. Reading a long file's games by player would jump all over the table.
    scan = "+" * (rows > _BULK)
    one_of = "IN (SELECT value FROM json_each(:{}))".format
    inferred = f"date_source = {DateSource.INFERRED:d}"
    # A game is rated up to two months after its date in a short event, and three more if it is late.
    near = "period BETWEEN :first - 2 AND :last + 5"
    in_their_events = f"+white_id {one_of('players')} AND +period BETWEEN :first - 12 AND :last + 12"
    searches = (
        f"{scan}white_id {one_of('players')} AND {near}",
        f"{scan}black_id {one_of('players')} AND {near}",
        f"event_id {one_of('events')} AND {in_their_events}",
        "event_id IN (SELECT id FROM events WHERE start_date < :after AND end_date >= :since) "
        f"AND {inferred} AND +white_id {one_of('players')}",
    )
    ids = " UNION ALL ".join(f"SELECT id FROM games WHERE {search}" for search in searches)
    values = {"players": as_array(players), "events": as_array(events)}
    span = {"first": months[0], "last": months[-1], "since": month_text(months[0]), "after": month_text(months.stop)}
    return _read(store, _games().where(text(f"id IN ({ids})")).order_by(Game.id), {**values, **span})


def games_to_rate(store: Store, period: Month) -> records.Games:
    return {
        list_name: list(map(records.Game._make, store.rows(_TO_RATE, {"period": period, "list_name": list_name})))
        for list_name in LISTS
    }


def as_rating_game(game: StoredGame) -> records.Game:
    assert game.black_id is not None
    white_half_points, _ = HALF_POINTS[game.result]
    return records.Game(game.white_id, game.black_id, white_half_points, game.basis, game.event_id, game.date, game.id)


def last_use_of_basis(store: Store, months: range) -> dict[Month, Month]:
    waiting = (Game.basis < Game.period, Game.period.between(months.start, months.stop - 1))
    return dict(store.rows(select(Game.basis, func.max(Game.period)).where(*waiting).group_by(Game.basis)).all())


def earliest_date(store: Store, before_period: Month = 10**6) -> Day | None:
    """A short event's games wait at most two periods, so only those need reading."""
    date: Day | None = store.value(
        "SELECT min(date) FROM games WHERE NOT voided AND period < min(:before, "
        "(SELECT period + 3 FROM games WHERE NOT voided AND period < :before ORDER BY period LIMIT 1))",
        {"before": before_period},
    )
    return date


def has_games(store: Store, period: Month | None = None) -> bool:
    """Voided games do not count."""
    return store.exists(_STANDS) if period is None else store.exists(_STANDS, Game.period == period)


def next_period_with_games(store: Store, after: Month) -> Month | None:
    return store.first(select(Game.period).where(Game.period > after, _STANDS).order_by(Game.period))


def counts_by_period(store: Store, first: Month) -> defaultdict[Month, Counter[ListName]]:
    """Played games and forfeits count. A period with only byes counts 0."""
    counts: defaultdict[Month, Counter[ListName]] = defaultdict(Counter)
    query = select(Game.period, Game.list_name, func.count(Game.black_id)).where(Game.period >= first, _STANDS)
    for month, list_name, count in store.rows(query.group_by(Game.period, Game.list_name)):
        counts[month][list_name] = count
    return counts


def busiest_list(store: Store, only: ListName | None = None) -> tuple[ListName, Month] | None:
    """`busiest_list` gives the list with most games to be rated, and its last period with one."""
    query = select(Game.list_name, func.max(Game.period)).where(_IS_TO_BE_RATED).group_by(Game.list_name)
    query = query.where(Game.list_name == only) if only else query
    row = store.rows(query.order_by(func.count().desc(), Game.list_name)).first()
    return (row[0], row[1]) if row else None


def rated_meetings(
    store: Store, list_name: ListName, before: Month, players: Iterable[int] | None = None
) -> Iterator[tuple[Month, int, int]]:
    """`rated_meetings` gives period, White and Black of the games to be rated, of these players or of all."""
    chosen = [] if players is None else [as_array(players)] * 2
    these = f"AND (white_id {AMONG} OR black_id {AMONG})" if chosen else ""
    # The + keeps SQLite off the index of periods, which would lead it through every game.
    return store.sql(
        f"SELECT period, white_id, black_id FROM games WHERE +period < ? AND list_name = ? AND {_TO_BE_RATED} {these}",
        [before, list_name, *chosen],
    )


def player_has_games(store: Store, player: int, event_id: int | None = None) -> bool:
    """Voided games and byes count too."""
    return store.exists(_plays(player), *([] if event_id is None else [Game.event_id == event_id]))


def player_has_rated_games(store: Store, player: int, list_name: ListName) -> bool:
    return store.exists(_plays(player), Game.list_name == list_name, _IS_TO_BE_RATED)


def have_met(store: Store, one: int, other: int) -> bool:
    statement = "SELECT 1 FROM games WHERE white_id = ? AND +black_id = ? AND NOT voided"
    return bool(store.value(statement, [one, other]) or store.value(statement, [other, one]))


def has_voided_game_among(store: Store, players: Collection[int], date: Day) -> bool:
    return store.exists(~_STANDS, Game.date == date, *(among(side, players) for side in _SIDES))


def last_period_of(
    store: Store, player: int, list_name: ListName | None = None, *, up_to: Month | None = None
) -> Month | None:
    """Without a list, any game at all counts. With one, only a game on it that is not voided does.

    `up_to` is the last period looked at. Before it, only games to be rated count.
    """
    query = select(Game.period).order_by(Game.period.desc())
    if list_name is not None:
        query = query.where(Game.list_name == list_name, _STANDS)
    if up_to is not None:
        query = query.where(Game.period <= up_to, (Game.period == up_to) | _IS_TO_BE_RATED)
    return max(filter(None, (store.first(query.where(side == player)) for side in _SIDES)), default=None)


def count_in_event(store: Store, event_id: int) -> int:
    """Voided games and byes count too."""
    return store.first(select(func.count()).where(Game.event_id == event_id)) or 0


def event_has_rounds(store: Store, event_id: int) -> bool:
    return store.exists(Game.event_id == event_id, Game.round != 0, _STANDS)


def totals_by_event(store: Store) -> dict[int, EventTotals]:
    totals = func.count(Game.black_id), func.count(Game.round), func.min(Game.date), func.max(Game.date)
    rows = store.rows(select(Game.event_id, *totals).where(Game.event_id.is_not(None), _STANDS).group_by(Game.event_id))
    return {event: EventTotals(count, rounds > 0, first, last) for event, count, rounds, first, last in rows}
