"""Searches among the events."""

from sqlalchemy import select

from app.storage.models import EventAlias, StoredEvent
from app.storage.models import EventDates as EventDates
from app.storage.models import StoredEntrant as StoredEntrant
from app.storage.store import Store


def event_names(store: Store) -> dict[int, str]:
    return dict(store.run(select(StoredEvent.id, StoredEvent.name)).all())


def event_with_key(store: Store, key: str) -> StoredEvent | None:
    return store.first(select(StoredEvent).filter_by(key=key))


def event_with_alias(store: Store, key: str, hashed_key: str) -> StoredEvent | None:
    return store.get(StoredEvent, store.first(select(EventAlias.event_id).where(EventAlias.key.in_((key, hashed_key)))))


def all_events(store: Store) -> list[StoredEvent]:
    return store.find(StoredEvent)


def event_with_id(store: Store, event_id: int | None) -> StoredEvent | None:
    return store.get(StoredEvent, event_id)


def update_event(store: Store, event: StoredEvent) -> None:
    store.put(event).name = event.name


def start_numbers(store: Store, event_id: int) -> dict[int, int | None]:
    return store.session.get_one(StoredEvent, event_id).start_numbers


def set_start_numbers(store: Store, event_id: int, numbers: dict[int, int | None]) -> None:
    for player, number in numbers.items():
        store.session.get_one(StoredEvent, event_id).enter(player, start_number=number)


def all_aliases(store: Store) -> list[EventAlias]:
    return store.find(EventAlias)


def add_alias(store: Store, key: str, event_id: int) -> None:
    store.put(EventAlias(key=key, event_id=event_id))


def replace_alias(store: Store, alias: EventAlias, key: str) -> None:
    store.delete(alias)
    add_alias(store, key, alias.event_id)
