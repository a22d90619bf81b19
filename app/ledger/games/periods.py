"""Giving games their period and basis, in view of what is closed."""

from collections.abc import Iterable, Sequence

from app.domain.errors import Refusal
from app.domain.months import Month, month_in_words
from app.domain.remedies import Field, Supply
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.rating.placement import LATE_MONTHS_ALLOWED, Placement, own_placement
from app.storage import game_versions, games
from app.storage.games import StoredGame
from app.storage.models import EventDates, StoredEvent


def dates_of(ledger: Ledger, event_id: int | None) -> EventDates:
    event = ledger.store.get(StoredEvent, event_id)
    return event.dates if event else EventDates()


def too_old(ledger: Ledger, period: Month) -> bool:
    """FIDE 9.1 limits how late a game may be reported, which also keeps an archive from landing in one month."""
    return bool(ledger.closed) and period < ledger.closed[-LATE_MONTHS_ALLOWED:].start


def place_new(change: Change, own: Placement, *, restate: bool) -> Placement:
    if not change.is_closed(own.period):
        return own
    if restate:
        change.affects(own.period)
        return own
    if too_old(change, own.period):
        raise Refusal(
            "{month} is too long ago for a late game, which must be from the last {allowed} closed months. "
            "Check the date, or {restate} to rate it in its own month and restate the lists since.",
            code="too-late-for-a-late-game",
            month=month_in_words(own.period),
            allowed=LATE_MONTHS_ALLOWED,
            restate=Supply(Field.RESTATE),
        )
    return Placement(change.closed.stop, own.basis)


def place_anew(
    change: Change, game: StoredGame, before: Placement, now: Placement, *, restate: bool = True
) -> StoredGame:
    """`place_anew` is for a game whose date or event has changed. `before` and `now` are its own placements."""
    if now == before or (change.is_closed(game.period) and not restate):
        return game
    was_late = game.period > before.period
    if was_late and 0 < game.period - now.period <= LATE_MONTHS_ALLOWED:
        return game._replace(basis=now.basis)
    period = now.period if restate else max(now.period, change.default_from() or 0)
    return game._replace(period=period, basis=now.basis)


def corrected(
    change: Change,
    old: StoredGame,
    new: StoredGame,
    *,
    restate: bool = True,
    formers: Sequence[StoredGame] | None = None,
) -> StoredGame:
    """`corrected` gives `new` with its placement.

    A correction that is taken back returns the game to the month it was rated in.

    A caller with many games passes each one's `formers`, its earlier versions, so that they are read only once.
    """
    if (new.date, new.event_id) == (old.date, old.event_id):
        return new
    before = own_placement(old.date, *dates_of(change, old.event_id))
    now = own_placement(new.date, *dates_of(change, new.event_id))
    if restate and now != before:
        for former in game_versions.versions_of_game(change.store, old.id) if formers is None else formers:
            if (former.date, former.event_id, former.basis) == (new.date, new.event_id, now.basis):
                return new._replace(period=max(former.period, now.period), basis=now.basis)
    return place_anew(change, new, before, now, restate=restate)


def rewrite(change: Change, pairs: Iterable[tuple[StoredGame, StoredGame]]) -> None:
    """Each game's new state is stored in place of its old one, and the months that they touch are restated."""
    changed: Sequence[tuple[StoredGame, StoredGame]] = [(old, new) for old, new in pairs if old != new]
    games.update_games(change.store, (new for _, new in changed))
    if changed:
        change.affects(min(min(old.period, new.period) for old, new in changed))
