"""A ledger as one transaction sees it."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from functools import cached_property
from pathlib import Path

from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Day, Month, day_in_words, month_of
from app.domain.progress import Progress, no_progress
from app.domain.references import EventRef, PlayerRef
from app.domain.results import result_text
from app.ledger.names.roster import Roster
from app.rating.listing import Shown, shown
from app.rating.records import RatingRow
from app.storage import log
from app.storage.events import event_names
from app.storage.files.transactions import transaction
from app.storage.games import earliest_date
from app.storage.models import ClubEvening
from app.storage.publications import closed_months
from app.storage.store import Store

MORNING_HOUR = 6


def now() -> datetime:
    return datetime.now()


def today() -> Day:
    """The calendar's day tells what lies in the future. The day of what is played is `Ledger.today`."""
    return now().date().isoformat()


class Ledger:
    is_public = False
    hides_figures = False
    """`hides_figures` says whether this view of the ledger leaves unrated players' figures off its lists."""

    def __init__(self, store: Store, progress: Progress = no_progress) -> None:
        self.store = store
        self.progress = progress
        self.this_month = month_of(today())

    @cached_property
    def evening(self) -> ClubEvening:
        """An evening begins with the day's first step, and lasts until it is ended or morning comes."""
        day, hour, stored = today(), now().hour, self.store.get(ClubEvening, 1)
        if stored and stored.day <= day and (day, hour) < (stored.ends_on, MORNING_HOUR):
            return stored
        ends_on = (date.fromisoformat(day) + timedelta(days=hour >= MORNING_HOUR)).isoformat()
        return ClubEvening(
            id=1, day=day, ends_on=ends_on, list_name=CLASSICAL, typed_games=[], with_event=False, with_round=False
        )

    @property
    def today(self) -> Day:
        """The evening's day stays the same past midnight."""
        return self.evening.day

    def casual_list(self, day: Day) -> ListName:
        """A game of this day is on this list, unless it names one or has a board or an event."""
        return self.evening.list_name if day == self.today else CLASSICAL

    def seconds_until_morning(self) -> float:
        return (datetime.fromisoformat(self.evening.ends_on).replace(hour=MORNING_HOUR) - now()).total_seconds()

    @cached_property
    def name(self) -> str:
        return self.store.club.name

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.store)

    @cached_property
    def closed(self) -> range:
        return closed_months(self.store)

    def shown(self, row: RatingRow, month: Month) -> Shown:
        return shown(row, month).without_figure() if self.hides_figures else shown(row, month)

    def possible_children(self, month: Month) -> Collection[int]:
        """`possible_children` gives the players whom this view of the ledger shields as juniors.

        The organiser's own view shields nobody.
        """
        return ()

    def title(self, text: str) -> str:
        """`title` gives an event's name as this view of the ledger shows it."""
        return text

    def outsider(self, name: str) -> str:
        """`outsider` gives the typed name of somebody who is not a player, as this view shows it."""
        return self.title(name)

    def months_to_show(self) -> range:
        """`months_to_show` gives the closed months from the first game on.

        A mistyped year, since corrected, leaves empty months before it.
        """
        if not self.closed or (earliest := earliest_date(self.store)) is None:
            return self.closed
        return range(min(max(month_of(earliest), self.closed.start), self.closed[-1]), self.closed.stop)

    def is_closed(self, month: Month | None) -> bool:
        """Months before the first closed one count as closed. None is the ledger's beginning."""
        return bool(self.closed) and (month is None or month < self.closed.stop)

    def beginning(self) -> Month:
        if self.closed and (stored := self.store.club.beginning) is not None:
            return stored
        earliest = earliest_date(self.store)
        return self.this_month if earliest is None else month_of(earliest)

    def oldest_open(self) -> Month:
        return self.closed.stop if self.closed else self.beginning()

    def newest_open(self) -> Month:
        """The newest open month is this one, or the next after an early close."""
        return max(self.oldest_open(), self.this_month)

    def default_from(self) -> Month | None:
        """Something new applies from the oldest open month, or the beginning while nothing is closed."""
        return self.closed.stop if self.closed else None

    def version(self) -> int:
        """The version grows with every change."""
        return log.newest_id(self.store)


@contextmanager
def reading(path: Path, progress: Progress = no_progress) -> Iterator[Ledger]:
    with transaction(path, write=False) as store:
        yield Ledger(store, progress)


class CurrentNames:
    def __init__(self, ledger: Ledger, *, in_words: bool = False) -> None:
        """Without `in_words`, the organiser gets days and results as they are stored, to search a log or a file for."""
        self._ledger, self._in_words = ledger, in_words or ledger.is_public

    def player(self, player: PlayerRef) -> str:
        return self._ledger.roster.name(player.id)

    def label(self, player: PlayerRef) -> str:
        return self._ledger.roster.told_apart(player.id)

    def event(self, event: EventRef) -> str:
        return self._ledger.title(self._events.get(event.id, event.name))

    def day(self, day: Day) -> str:
        return day_in_words(day) if self._in_words else day

    def result(self, result: str) -> str:
        return result_text(result) if self._in_words else result

    @cached_property
    def _events(self) -> dict[int, str]:
        return event_names(self._ledger.store)
