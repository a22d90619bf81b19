"""A file's rows in the ledger's terms: ids for names, and each with its list and its own months."""

from collections.abc import Mapping, Sequence
from functools import cache

from app.domain.date_sources import DATE_GIVEN, DATE_INFERRED, DATE_OF_ROUND
from app.domain.lists import CLASSICAL, ListName
from app.domain.messages import joined
from app.domain.months import Day
from app.ledger.events.queries import event_called
from app.ledger.events.steps import new_event
from app.ledger.games.periods import dates_of
from app.ledger.imports.people import People
from app.ledger.transaction.change import Change
from app.rating.placement import Placement, own_placement
from app.readers.records import GameFile, GameRow, Problem
from app.storage.events import StoredEvent, update_event
from app.storage.games import StoredGame, game_from_fields, has_voided_game_among
from app.storage.imports import Effects


def events_of(change: Change, file: GameFile, effects: Effects) -> dict[str, StoredEvent]:
    lists: dict[str, set[ListName | None]] = {}
    for name, list_name in dict.fromkeys((row.event, row.list_name) for row in file.rows):
        if name is not None:
            lists.setdefault(name, set()).add(list_name)
    events = {}
    for name, used in lists.items():
        event = event_called(change, name)
        if event is None:
            event = new_event(change, name)._replace(list_name=used.pop() if len(used) == 1 else None)
            update_event(change.store, event)
            effects.events.append(event.id)
        events[name] = event
    return events


def default_lists(events: Mapping[str, StoredEvent]) -> dict[str | None, ListName]:
    return {None: CLASSICAL, **{name: event.list_name or CLASSICAL for name, event in events.items()}}


def rows_of(
    change: Change, file: GameFile, people: People, events: Mapping[str, StoredEvent], import_id: int
) -> tuple[list[StoredGame], list[Problem]]:
    """A row's `id` is its line."""
    event_ids: dict[str | None, int | None] = {None: None, **{name: event.id for name, event in events.items()}}
    dates = {name: dates_of(change, event) for name, event in event_ids.items()}
    lists, ids = default_lists(events), people.ids
    # A TRF's game is known by event, round and players, whatever its date.
    sources: Sequence[int] = range(3)
    if file.tournament:
        sources = [DATE_OF_ROUND if source == DATE_GIVEN else DATE_INFERRED for source in sources]

    @cache
    def placement(date: Day, event: str | None) -> Placement:
        return own_placement(date, *dates[event])

    rows, problems = [], []
    for row in file.rows:
        line, date, source, white, black, result, list_name, event, round_number, rated, colours_known = row
        white_id, black_id = ids[white], None if black is None else ids[black]
        if white_id is None or white_id == black_id or (black_id is None and black is not None):
            problems += _problems(change, file, people, row)
            continue
        period, basis = placement(date, event)
        # The flags become integers, which SQLite's driver takes faster than booleans.
        rows.append(game_from_fields((
            line, date, list_name or lists[event], white_id, black_id, result, event_ids[event], round_number,
            +rated, +colours_known, sources[source], period, basis, 0, import_id,
        )))  # fmt: skip
    return rows, problems


def _problems(change: Change, file: GameFile, people: People, row: GameRow) -> list[Problem]:
    if refusals := [people.refusals[side] for side in (row.white, row.black) if side in people.refusals]:
        return [Problem(row.line, joined(dict.fromkeys(refusals)))]
    player = people.ids[row.white]
    assert player is not None and row.black is not None
    if has_voided_game_among(change.store, [each.id for each in change.roster.identities(player)], row.date):
        return []
    names = f"{file.people[row.white].name} and {file.people[row.black].name}"
    return [Problem(row.line, f"{names} are one player, {change.roster[player].label}.")]
