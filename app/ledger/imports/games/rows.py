"""A file's rows in the ledger's terms, with ids for its names."""

from collections import defaultdict
from collections.abc import Mapping

from app.domain.lists import CLASSICAL, ListName
from app.domain.messages import Message, joined
from app.domain.names import tidy
from app.domain.results import DateSource
from app.ledger.events.queries import event_called
from app.ledger.events.steps import new_event
from app.ledger.games.rows import Row
from app.ledger.imports.people import People
from app.ledger.sheets.versions import SheetFile
from app.ledger.transaction.change import Change
from app.readers.records import GameFile, GameRow, Problem
from app.storage.games import has_voided_game_among
from app.storage.imports import Effects
from app.storage.models import StoredEvent


def events_of(change: Change, file: GameFile, effects: Effects) -> dict[str, StoredEvent]:
    lists: dict[str, set[ListName | None]] = {}
    for name, list_name in dict.fromkeys((row.event, row.list_name) for row in file.rows):
        if name is not None:
            lists.setdefault(name, set()).add(list_name)
    events = {}
    for name, used in lists.items():
        event = event_called(change, name)
        if event is None:
            event = new_event(change, name)
            event.list_name = used.pop() if len(used) == 1 else None
            effects.events.append(event.id)
        events[name] = event
    return events


def default_lists(file: SheetFile, events: Mapping[str, StoredEvent]) -> dict[str | None, ListName]:
    return {None: file.casual_list, **{name: event.list_name or CLASSICAL for name, event in events.items()}}


def rows_of(
    change: Change, file: GameFile, people: People, events: Mapping[str, StoredEvent], effects: Effects
) -> tuple[SheetFile, list[Problem]]:
    event_ids: dict[str | None, int] = {name: event.id for name, event in events.items()}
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
        rows.append(Row._make((
            date, sources[source], white_id, black_id, result, list_name, event_ids.get(event), round_number,
            rated and if_rated, colours_known,
        )))  # fmt: skip
    is_tournament, new_players, new_events = bool(file.tournament), set(effects.players), set(effects.events)
    name, first_day = tidy(file.name), file.tournament.start if file.tournament else None
    spellings = _spellings(file, people)
    return SheetFile(name, rows, lines, is_tournament, new_players, new_events, first_day, spellings), problems


def _spellings(file: GameFile, people: People) -> dict[int, str]:
    names: defaultdict[int | None, set[str]] = defaultdict(set)
    for player, person in zip(people.ids, file.people, strict=True):
        names[player].add(person.name)
    return {player: min(spelt) for player, spelt in names.items() if player and len(spelt) == 1}


def _problems(change: Change, file: GameFile, people: People, row: GameRow) -> list[Problem]:
    if refusals := [people.refusals[side] for side in (row.white, row.black) if side in people.refusals]:
        return [Problem(row.line, joined(dict.fromkeys(refusals)))]
    player = people.ids[row.white]
    assert player is not None and row.black is not None
    if has_voided_game_among(change.store, [each.id for each in change.roster.identities(player)], row.date):
        return []
    names = {"white": file.people[row.white].name, "black": file.people[row.black].name}
    sentence = "{white} and {black} are one player, {player}."
    return [Problem(row.line, Message(sentence, code="own-opponent", player=change.roster[player].label, **names))]
