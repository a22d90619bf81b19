"""What the pages about rounds share."""

import zlib
from typing import Any

from flask import url_for

from app.domain.boards import RoundKey
from app.ledger.transaction.ledger import Ledger
from app.web.shared import forms


def asked_round(ledger: Ledger, event_id: int | None) -> RoundKey:
    """Without an event, this is a night's casual games. Without a number, it is the event's current round."""
    if event_id is None:
        return RoundKey(night=forms.day("night") or ledger.today)
    return RoundKey(event_id, forms.number("round"))


def address_of(endpoint: str, key: RoundKey, **more: str | int | None) -> str:
    values: dict[str, Any] = {"id": key.event_id, "round": key.number, "night": key.night, **more}
    return url_for(endpoint, **values)


def stamp(ledger: Ledger, unlogged: object = None) -> str:
    """The stamp differs whenever a page that refreshes itself has something new to show."""
    return f"{ledger.today}-{ledger.version()}-{zlib.crc32(repr(unlogged).encode())}"
