"""A file's rows in the ledger's terms, with ids for its names."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from app.domain.date_sources import DateSource
from app.domain.lists import CLASSICAL, ListName
from app.domain.messages import joined
from app.domain.names import tidy
from app.ledger.events.queries import event_called
from app.ledger.events.steps import new_event
from app.ledger.imports.people import People
from app.ledger.sheets.rows import row_from_fields
from app.ledger.sheets.versions import SheetFile
from app.ledger.transaction.change import Change
from app.readers.records import GameFile, GameRow, Problem
from app.storage.events import StoredEvent, update_event
from app.storage.games import has_voided_game_among
from app.storage.imports import Effects

_FEWEST_THAT_SHOW_A_SORTING = 5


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
    change: Change, file: GameFile, people: People, events: Mapping[str, StoredEvent], effects: Effects
) -> tuple[SheetFile, list[Problem]]:
    event_ids: dict[str | None, int | None] = {None: None, **{name: event.id for name, event in events.items()}}
    ids, sources = people.ids, list(DateSource)
    if file.tournament:
        sources = [DateSource.ROUND if each is DateSource.GIVEN else DateSource.INFERRED for each in sources]
    if_rated = True if getattr(file, "states_rated", False) or file.tournament else None
    rows, lines, problems = [], [], []
    for row in file.rows:
        line, date, source, white, black, result, list_name, event, round_number, rated, colours_known = row
        white_id, black_id = ids[white], None if black is None else ids[black]
        if white_id is None or white_id == black_id or (black_id is None and black is not None):
            problems += _problems(change, file, people, row)
            continue
        lines.append(line)
        rows.append(row_from_fields((
            date, sources[source], white_id, black_id, result, list_name, event_ids[event], round_number,
            rated and if_rated, colours_known,
        )))  # fmt: skip
    is_tournament, new_players, new_events = bool(file.tournament), set(effects.players), set(effects.events)
    sorted_by_name = not is_tournament and _is_sorted_by_name(file)
    name, first_day = tidy(file.name), file.tournament.start if file.tournament else None
    return SheetFile(name, rows, lines, is_tournament, sorted_by_name, new_players, new_events, first_day), problems


def _is_sorted_by_name(file: GameFile) -> bool:
    """Then a row's place says nothing of when it was written."""
    if len(file.rows) < _FEWEST_THAT_SHOW_A_SORTING:
        return False
    names = [person.name.casefold() for person in file.people]

    def rises(people: Sequence[int | None]) -> bool:
        column = (names[each] for each in people if each is not None)
        return all(one <= other for one, other in pairwise(column)) and len(set(people)) > 2

    sample = file.rows[:: len(file.rows) // 1000 + 1]
    columns = [row.white for row in sample], [row.black for row in sample]
    return any(rises(column) or rises(column[::-1]) for column in columns)


def _problems(change: Change, file: GameFile, people: People, row: GameRow) -> list[Problem]:
    if refusals := [people.refusals[side] for side in (row.white, row.black) if side in people.refusals]:
        return [Problem(row.line, joined(dict.fromkeys(refusals)))]
    player = people.ids[row.white]
    assert player is not None and row.black is not None
    if has_voided_game_among(change.store, [each.id for each in change.roster.identities(player)], row.date):
        return []
    names = f"{file.people[row.white].name} and {file.people[row.black].name}"
    return [Problem(row.line, f"{names} are one player, {change.roster[player].label}.")]
