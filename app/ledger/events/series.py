"""Which events make up a series."""

from app.domain.errors import Refusal
from app.domain.remedies import Action, Do, Field
from app.ledger.events.queries import get_event, system_of
from app.ledger.log.deeds.events import SeriesJoined, SeriesLeft
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage.models import SeriesNight, StoredEvent
from app.systems.catalogue import system_in_effect


def series_holding(ledger: Ledger, event_id: int) -> StoredEvent | None:
    night = ledger.store.get(SeriesNight, event_id)
    return get_event(ledger, night.series_id) if night else None


def series_names(ledger: Ledger) -> list[str]:
    """The newest come first."""
    return [each.name for each in ledger.store.find(StoredEvent)[::-1] if system_in_effect(each.system).has_nights]


def series_by_night(ledger: Ledger) -> dict[int, int]:
    return {each.event_id: each.series_id for each in ledger.store.find(SeriesNight)}


def nights_of(ledger: Ledger, series_id: int) -> list[StoredEvent]:
    return [get_event(ledger, each.event_id) for each in ledger.store.find(SeriesNight, series_id=series_id)]


def all_within(ledger: Ledger, series_id: int) -> list[StoredEvent]:
    """These are its nights, and the nights of any series among them."""
    return [each for night in nights_of(ledger, series_id) for each in (night, *all_within(ledger, night.id))]


def set_series(change: Change, event_id: int, series_id: int | None) -> bool:
    """Tells whether that changed anything."""
    event, former = get_event(change, event_id), series_holding(change, event_id)
    if series_id == (former and former.id):
        return False
    if former:
        change.store.delete(change.store.get(SeriesNight, event_id))
        change.tell(SeriesLeft(event.ref, former.ref))
    if series_id is not None:
        series = get_event(change, series_id)
        if _would_hold_itself(change, event_id, series):
            raise Refusal(
                "{name} would then be a part of itself. Choose another series.",
                Field.SERIES,
                code="series-inside-itself",
                name=event.name,
            )
        _require_a_series(change, series)
        change.store.add(SeriesNight(event_id=event_id, series_id=series_id))
        change.tell(SeriesJoined(event.ref, series.ref))
    return True


def can_join(ledger: Ledger, event_id: int, series: StoredEvent) -> bool:
    return system_of(ledger, series).has_nights and not _would_hold_itself(ledger, event_id, series)


def _would_hold_itself(ledger: Ledger, event_id: int, series: StoredEvent) -> bool:
    return event_id == series.id or series in all_within(ledger, event_id)


def _require_a_series(ledger: Ledger, event: StoredEvent) -> None:
    if not system_of(ledger, event).has_nights:
        raise Refusal(
            "{name} is not a series, so it can have no nights. Choose its system with {edit}.",
            Field.SERIES,
            code="not-a-series",
            name=event.name,
            edit=Do(Action.EDIT_EVENT, event.ref),
        )


def require_room_for_nights(ledger: Ledger, event_id: int, holder: StoredEvent) -> None:
    """After an edit or a merge, `holder` is to have the nights that this event has now."""
    if (nights := nights_of(ledger, event_id)) and not system_of(ledger, holder).has_nights:
        raise Refusal(
            "Only a series has nights, and {name} would not be one. First take out {night} and any others with {edit}.",
            Field.SYSTEM,
            code="series-has-nights",
            name=holder.name,
            night=nights[0].name,
            edit=Do(Action.EDIT_EVENT, nights[0].ref),
        )


def require_mergeable(ledger: Ledger, duplicate: StoredEvent, kept: StoredEvent) -> None:
    for outer, inner in ((duplicate, kept), (kept, duplicate)):
        if inner in all_within(ledger, outer.id):
            raise Refusal(
                "{night} is a part of {series}, which would then be a part of itself. First take it out with {edit}.",
                code="series-inside-itself",
                night=inner.name,
                series=outer.name,
                edit=Do(Action.EDIT_EVENT, inner.ref),
            )
    require_room_for_nights(ledger, duplicate.id, kept)
