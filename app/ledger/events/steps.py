"""Events: their dates decide when their games are rated, and their system how they are ranked."""

import re
from collections.abc import Mapping
from difflib import SequenceMatcher
from typing import Any

from sqlalchemy import select

from app.domain.errors import Refusal
from app.domain.lists import ListName
from app.domain.names import checked_name, text_key, tidy
from app.domain.words import counted, listed
from app.ledger.games.periods import EventDates, place_anew, rewrite
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.rating.placement import is_outside, own_placement
from app.standings.settings import EDITIONS, FREE, SWISS, SYSTEMS, parse_tiebreaks
from app.storage import games
from app.storage.models import Event

ALIKE_ENOUGH = 0.85

_TITLES = {"start_date": "start", "end_date": "end", "list_name": "list", "tiebreaks": "tie-breaks"}


def event_called(ledger: Ledger, name: str) -> Event | None:
    """By its whole name, or one that it had. A name that held an erased player's is kept as a hash."""
    key = text_key(name)
    event = ledger.store.value("SELECT id FROM events WHERE key = ?", [key]) or ledger.store.value(
        "SELECT event_id FROM event_aliases WHERE key IN (?, ?)", [key, ledger.roster.hashed(key)]
    )
    return ledger.session.get(Event, event) if event else None


def find_event(ledger: Ledger, name: str) -> Event:
    if event := event_called(ledger, name):
        return event
    everything = ledger.session.scalars(select(Event).order_by(Event.id.desc())).all()
    fitting = [event for event in everything if text_key(name) and text_key(name) in event.key]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise Refusal(f"{tidy(name)!r} fits several events: {listed([each.name for each in fitting])}. Name one.")
    newest = f" The newest are: {listed([each.name for each in everything], 5)}." if everything else ""
    raise Refusal(f"There is no event called {tidy(name)!r}.{newest} `clubledger event list` shows them all.")


def event_or_new(change: Change, name: str, list_name: ListName | None) -> Event:
    if event := event_called(change, name):
        return event
    older = dict(change.store.sql("SELECT key, name FROM events"))
    event = add_event(change, name, {"list_name": list_name})
    if alike := [other for key, other in older.items() if _may_be_meant_by(key, event.key)]:
        change.warn(
            f"{event.name} is a new event, apart from {listed(alike)}. Only a whole name finds an event here. "
            "If that was a slip, `clubledger event merge` joins them."
        )
    return event


def _may_be_meant_by(known: str, typed: str) -> bool:
    """Other digits mean another event, such as next year's."""
    same_digits = re.findall(r"\d+", known) == re.findall(r"\d+", typed)
    return typed in known or (same_digits and SequenceMatcher(None, known, typed).ratio() >= ALIKE_ENOUGH)


def new_event(change: Change, name: str) -> Event:
    name = checked_name(name, "event's name")
    event = Event(name=name, key=text_key(name))
    change.session.add(event)
    change.session.flush()
    return event


def start_numbers_of(ledger: Ledger, event: Event) -> dict[int, int]:
    return dict(ledger.store.sql("SELECT player_id, start_number FROM entrants WHERE event_id = ?", [event.id]))


def system_of(ledger: Ledger, event: Event) -> str:
    if event.system:
        return event.system
    has_rounds = ledger.store.value("SELECT 1 FROM games WHERE event_id = ? AND round AND NOT voided", [event.id])
    return SWISS if has_rounds else FREE


def add_event(change: Change, name: str, settings: Mapping[str, Any] | None = None) -> Event:
    """`settings` may hold start_date, end_date, list_name, system, tiebreaks and edition."""
    if other := event_called(change, name):
        raise Refusal(f"There is already an event called {other.name!r}. Change it with `clubledger event edit`.")
    event = new_event(change, name)
    described = _apply(event, settings or {})
    details = f" ({', '.join(f'{title} {new}' for title, _, new in described)})" if described else ""
    change.report("event add", f"New event: {event.name}{details}.")
    return event


def edit_event(change: Change, name: str, edits: Mapping[str, Any]) -> int:
    """`edits` may hold a name and the settings of `add_event`. None clears a setting."""
    event = find_event(change, name)
    old_name, old_dates, edits = event.name, EventDates(event.start_date, event.end_date), dict(edits)
    if "name" in edits:
        edits["name"] = checked_name(edits["name"], "event's name")
        if (other := event_called(change, edits["name"])) and other is not event:
            raise Refusal(f"There is already an event called {other.name!r}. Join them with `clubledger event merge`.")
        _keep_alias(change, event.key, event)
        event.key = text_key(edits["name"])
    described = [f"{title} {old or 'none'} -> {new or 'none'}" for title, old, new in _apply(event, edits)]
    if not described:
        change.say(f"{event.name} is like that already.")
        return event.id
    change.report("event edit", f"Event {old_name}: {', '.join(described)}.")
    if old_dates != (event.start_date, event.end_date):
        move_games(change, event.id, old_dates, event)
    statement = "SELECT count(*) FROM games WHERE event_id = ? AND list_name != ? AND NOT voided"
    if edits.get("list_name") and (others := change.store.value(statement, [event.id, event.list_name])):
        change.warn(f"The list applies to new games. {counted(others, 'game')} on another stay there.")
    return event.id


def move_games(change: Change, source: int, old_dates: EventDates, target: Event, *, restate: bool = True) -> None:
    """Place an event's games by new dates, which may be another event's."""
    dates = EventDates(target.start_date, target.end_date)
    pairs = []
    for game in list(games.select_games(change.store, "event_id = ?", [source])):
        before, now = own_placement(game.date, *old_dates), own_placement(game.date, *dates)
        pairs.append((game, place_anew(change, game._replace(event_id=target.id), before, now, restate=restate)))
    rewrite(change, pairs)
    if moved := sum((old.period, old.basis) != (new.period, new.basis) for old, new in pairs):
        change.say(f"With these dates, {counted(moved, 'game')} will be rated in another month, or from its ratings.")
    warn_of_games_outside(change, target, sum(is_outside(game.date, *dates) for game, _ in pairs if not game.voided))


def warn_of_games_outside(change: Change, event: Event, count: int) -> None:
    if count:
        change.warn(
            f"Dated outside {event.name} ({event.start_date or 'no start'} to {event.end_date or 'no end'}), and so "
            f"rated like any other: {counted(count, 'game')}. `clubledger event edit` changes the event's dates."
        )


def merge_events(change: Change, duplicate_name: str, kept_name: str) -> None:
    duplicate, kept = find_event(change, duplicate_name), find_event(change, kept_name)
    if duplicate is kept:
        raise Refusal(f"Both names stand for {kept.name}. Name two different events.")
    store = change.store
    count = store.value("SELECT count(*) FROM games WHERE event_id = ?", [duplicate.id])
    change.report("event merge", f"Event {duplicate.name} merged into {kept.name}, with {counted(count, 'game')}.")
    move_games(change, duplicate.id, EventDates(duplicate.start_date, duplicate.end_date), kept)
    for table in ("game_versions", "entrants", "event_aliases"):
        store.sql(f"UPDATE OR IGNORE {table} SET event_id = ? WHERE event_id = ?", [kept.id, duplicate.id])
    _keep_alias(change, duplicate.key, kept)
    delete_event(change, duplicate)
    change.backup_occasion = "merge"
    change.ask("Merge the events? This cannot be taken back.")


def remove_event(change: Change, name: str) -> None:
    event = find_event(change, name)
    if count := change.store.value("SELECT count(*) FROM games WHERE event_id = ?", [event.id]):
        raise Refusal(
            f"{event.name} has {counted(count, 'game')}, voided ones included. Move them with `clubledger event merge` "
            "or `game edit --event`, or take back their import with `import undo`."
        )
    change.report("event remove", f"Removal of the event {event.name}.")
    delete_event(change, event)
    change.ask("Remove it?")


def delete_event(change: Change, event: Event) -> None:
    change.store.sql("UPDATE game_versions SET event_id = NULL WHERE event_id = ?", [event.id])
    for table in ("entrants", "event_aliases"):
        change.store.sql(f"DELETE FROM {table} WHERE event_id = ?", [event.id])
    change.session.delete(event)


def _keep_alias(change: Change, key: str, event: Event) -> None:
    change.store.sql("INSERT OR IGNORE INTO event_aliases (key, event_id) VALUES (?, ?)", [key, event.id])


def _apply(event: Event, settings: Mapping[str, Any]) -> list[tuple[str, object, object]]:
    """Gives each setting that changes, with its old and its new value."""
    old = {field: getattr(event, field) for field in settings}
    for field, value in settings.items():
        setattr(event, field, value)
    if event.start_date and event.end_date and event.end_date < event.start_date:
        raise Refusal(f"The event would end on {event.end_date}, before its start on {event.start_date}. Check both.")
    if event.system not in (None, *SYSTEMS):
        raise Refusal(f"{event.system!r} is not a system. Use {listed(SYSTEMS)}.")
    if event.edition not in (None, *EDITIONS):
        raise Refusal(f"There is no {event.edition} edition of the tie-breaks. Use 2024 or 2026.")
    if event.tiebreaks is not None:
        event.tiebreaks = ",".join(parse_tiebreaks(event.tiebreaks, event.system or SWISS))
    return [
        (_TITLES.get(field, field), value, getattr(event, field))
        for field, value in old.items()
        if value != getattr(event, field)
    ]
