from sqlalchemy import select

from app.storage.models import EventAlias, StoredEvent
from app.storage.store import Store


def event_names(store: Store) -> dict[int, str]:
    return dict(store.run(select(StoredEvent.id, StoredEvent.name)).all())


def event_with_key(store: Store, key: str) -> StoredEvent | None:
    return store.first(select(StoredEvent).filter_by(key=key))


def event_with_alias(store: Store, key: str, hashed_key: str) -> StoredEvent | None:
    return store.get(StoredEvent, store.first(select(EventAlias.event_id).where(EventAlias.key.in_((key, hashed_key)))))
