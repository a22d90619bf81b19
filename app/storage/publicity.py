"""The owner of the table `publicity`, which holds a row for each choice that the club has made."""

import json

from app.domain.publicity import Publicity
from app.storage.store import Store


def read_publicity(store: Store) -> Publicity:
    return Publicity(**{name: json.loads(value) for name, value in store.sql("SELECT name, value FROM publicity")})


def save_choice(store: Store, name: str, value: int | str) -> None:
    store.sql("INSERT OR REPLACE INTO publicity (name, value) VALUES (?, ?)", [name, json.dumps(value)])
