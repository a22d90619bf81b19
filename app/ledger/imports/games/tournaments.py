"""What a tournament's file says beside its games: the event, its entrants and the ratings they brought."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count

from app.domain.errors import Refusal
from app.domain.limits import MAX_NAME_LENGTH
from app.domain.lists import ListName
from app.domain.messages import Message
from app.domain.months import Day, days_between, month_of
from app.domain.points import POINT, USUAL_POINTS, plain_points
from app.domain.remedies import Field, Fill
from app.domain.systems import Ending
from app.domain.words import counted, listed
from app.ledger.events.queries import event_called, find_event, get_event
from app.ledger.events.series import series_holding, set_series
from app.ledger.events.steps import move_games, new_event
from app.ledger.exports import exported_start_numbers
from app.ledger.games.rows import SEASON_DAYS
from app.ledger.imports.games.pairing_rules import take_rules
from app.ledger.ratings.starting_ratings import add_starts
from app.ledger.sheets.versions import Sheet
from app.ledger.standings import standings_of
from app.ledger.transaction.change import Change
from app.rating.records import Start
from app.readers.records import GameFile, Tournament
from app.standings.settings import fitting_tiebreaks
from app.storage import games, sheets
from app.storage.imports import Effects
from app.storage.models import StoredEvent
from app.storage.ratings import has_start, starts_of
from app.systems.catalogue import system_in_effect
from app.systems.settings import SETTINGS

SETTINGS_FROM_A_FILE = [key for key, setting in SETTINGS.items() if setting.from_a_file]


def stored_edition(change: Change, file: GameFile, tournament: Tournament) -> StoredEvent | None:
    """`stored_edition` finds the event of that name which the file's days fall in, if there is one."""
    named = (event_called(change, name) for name in (next(_dated_names(file, tournament)), tournament.name))
    return next((event for event in named if event and not is_on_other_days(change, event, file, tournament)), None)


def name_of_its_event(change: Change, file: GameFile, tournament: Tournament, sheet: Sheet | None, is_new: bool) -> str:
    """A newer version stays in its sheet's event. New games join only an event that no such file has brought."""
    named = event_called(change, tournament.name)
    if sheet and (held := Counter(row.event_id for row in sheet.rows if row.event_id)):
        is_retitled = not named and not tournament.name_is_guessed
        return tournament.name if is_retitled else get_event(change, held.most_common(1)[0][0]).name
    if not named:
        return tournament.name
    is_taken = sheets.has_a_tournaments_games(change.store, named.id)
    is_taken = is_taken or (is_new and tournament.name_is_guessed and games.count_in_event(change.store, named.id) > 0)
    if not is_taken and not is_on_other_days(change, named, file, tournament):
        return named.name
    return next(name for name in _dated_names(file, tournament) if not event_called(change, name))


def _dated_names(file: GameFile, tournament: Tournament) -> Iterator[str]:
    day = tournament.start or tournament.end or min((row.date for row in file.rows), default="")
    for number in count(1):
        ending = f" ({day})" if number == 1 else f" ({day}, {number})"
        yield tournament.name[: MAX_NAME_LENGTH - len(ending)] + ending


def is_on_other_days(change: Change, event: StoredEvent, file: GameFile, tournament: Tournament) -> bool:
    """A file that states no span may be dated anywhere in the event's season."""
    played = [game.date for game in games.games_of_event(change.store, event.id)]
    stored = [day for day in (event.start_date, event.end_date, *played) if day]
    own = [day for day in (tournament.start, tournament.end, *(row.date for row in file.rows)) if day]
    if not (stored and own):
        return False
    apart = max(days_between(max(stored), min(own)), days_between(max(own), min(stored)))
    return apart > (0 if tournament.start or tournament.end else SEASON_DAYS)


def event_of(
    change: Change, file: GameFile, tournament: Tournament, name: str, effects: Effects, *, restate: bool, redated: bool
) -> StoredEvent:
    """If it is `redated`, the file's dates take the place of the stored event's."""
    event = event_called(change, name)
    if event is None:
        event = new_event(change, name)
        effects.events.append(event.id)
    before = {setting: getattr(event, setting) for setting in SETTINGS_FROM_A_FILE}
    old_dates = event.dates
    without_dates = event.copy(start_date=None, end_date=None)
    kept = without_dates.dates if redated else old_dates
    # An older export, imported again, must not cut the event short.
    event.start_date = min(filter(None, (tournament.start, kept.start)), default=None)
    event.end_date = max(filter(None, (tournament.end, kept.end)), default=None)
    event.list_name = event.list_name or tournament.list_name
    event.system = event.system or (None if event.tiebreaks else tournament.system)
    _take_its_scoring(change, event, file, tournament)
    _take_its_details(event, tournament)
    if event.id not in effects.events and any(getattr(event, each) != value for each, value in before.items()):
        effects.event_before = {"id": event.id, **before}
        effects.event_after = {setting: getattr(event, setting) for setting in SETTINGS_FROM_A_FILE}
        # Until their own dates are corrected, the games of a redated event are rated like any others.
        move_games(change, event.id, old_dates, without_dates if redated else event, restate=restate or redated)
    return event


def _take_its_scoring(change: Change, event: StoredEvent, file: GameFile, tournament: Tournament) -> None:
    """What the organiser has set stays. A default is not stored, so an event's own export changes nothing in it."""
    system, points = system_in_effect(event.system), tournament.points
    named = [code.replace("/", "-") for code in tournament.tiebreaks]
    codes = fitting_tiebreaks(named, system.tiebreaks)
    if not event.tiebreaks and (unknown := [code for code in named if code not in codes]):
        change.warn(
            Message(
                "{file} names tie-breaks that are not used here, and were left out: {unknown}.",
                code="tiebreaks-not-used",
                file=file.name,
                unknown=listed(unknown),
            )
        )
    if codes and codes != system.tiebreaks.usual:
        event.tiebreaks = event.tiebreaks or ",".join(codes)
    if points != USUAL_POINTS and event.points is None and event.bye_points is None:
        is_usual = points._replace(bye=POINT) == USUAL_POINTS
        event.points = None if is_usual else plain_points(points.win, points.draw, points.loss)
        event.bye_points = None if points.bye == points.win else plain_points(points.bye)
    elif points not in (USUAL_POINTS, event.scoring):
        change.warn(
            Message(
                "{file} has other points than those set for {event}, which stay.",
                code="points-differ",
                file=file.name,
                event=event.name,
            )
        )
    is_new = not games.count_in_event(change.store, event.id)
    last_round = max((row.round or 0 for rows in (file.rows, file.unplayed) for row in rows), default=0)
    # Some programs count only the rounds so far.
    if tournament.rounds and system.needs_round_count and (is_new or event.rounds or tournament.rounds > last_round):
        event.rounds = max(tournament.rounds, event.rounds or 0)
    first_colour = tournament.first_colour if is_new and SETTINGS["first_colour"].applies_to(system.key) else None
    event.cycles, event.first_colour = event.cycles or tournament.cycles, event.first_colour or first_colour


def note_its_end(event: StoredEvent, tournament: Tournament, effects: Effects) -> None:
    """What the organiser has said stays."""
    if tournament.is_complete and not (event.ending or event.goes_on_since):
        event.ending = Ending.BY_A_CROSSTABLE
        effects.finished.append(event.id)
    elif not tournament.is_complete and event.ending == Ending.BY_A_CROSSTABLE:
        event.ending = None
        effects.reopened.append(event.id)


def join_series(change: Change, file: GameFile, events: Collection[StoredEvent], name: str, effects: Effects) -> None:
    series = find_event(change, name)
    if loose := sum(row.event is None for row in file.rows):
        raise Refusal(
            "A series is made of events, and {count} of the games in {file} name none. Name the night with {event}.",
            code="night-needs-a-name",
            count=loose,
            file=file.name,
            event=Fill(Field.EVENT),
        )
    for event in events:
        former = series_holding(change, event.id)
        if set_series(change, event.id, series.id):
            effects.series_before.append((event.id, series.id, former.id if former else None))


def _take_its_details(event: StoredEvent, tournament: Tournament) -> None:
    """What the organiser has set stays, and so does a system that she chose in place of the file's."""
    for key, text in tournament.details.items():
        if getattr(event, key) is None and (key != "paired_by" or event.system in (None, tournament.system)):
            setattr(event, key, SETTINGS[key].checked(text))


def numbers_of_namesakes(change: Change, event: StoredEvent) -> Mapping[int, int | None]:
    """Start numbers to tell namesakes apart by: the stored ones, or else those that `export trf` gives them."""
    stored, roster = event.start_numbers, change.roster
    playing = {player for game in games.games_of_event(change.store, event.id) for player in game.players}
    if all(len(roster.called(roster[player].key)) == 1 for player in playing - stored.keys()):
        return stored
    return exported_start_numbers(standings_of(change, event.id))


def enter(change: Change, event: StoredEvent, file: GameFile, players: Sequence[int | None], effects: Effects) -> None:
    known = event.start_numbers
    numbers = {player: person.start_number for player, person in zip(players, file.people, strict=True) if player}
    if known and known.keys().isdisjoint(numbers):
        change.warn(
            Message(
                "{file} was added to {name}, but has none of its players. If it is another section, "
                "undo the import and give it a name of its own with {event}.",
                code="no-player-in-common",
                file=file.name,
                name=event.name,
                event=Fill(Field.EVENT),
            )
        )
    effects.entrants = [[event.id, player] for player in numbers if player not in known]
    for player, number in numbers.items():
        event.enter(player, start_number=number)
    take_rules(change, event, file, players, effects)


def brought_ratings(
    change: Change, file: GameFile, players: Sequence[int | None], lists: Mapping[str | None, ListName], restate: bool
) -> list[Start]:
    """Ratings are brought only for players with no rating and no game on the list so far.

    `lists` gives each event's own.
    """
    starts: dict[tuple[int, ListName], Start] = {}
    for brought in sorted(file.ratings, key=lambda brought: brought.date):
        player, list_name = players[brought.person], brought.list_name or lists.get(brought.event, lists[None])
        if player is None or (player, list_name) in starts or _has_a_history(change, player, list_name):
            continue
        month = min(month_of(brought.date), change.this_month)
        if change.is_closed(month) and not restate:
            month = change.closed.stop
        starts[player, list_name] = Start(list_name, player, month, brought.rating, None)
    return list(starts.values())


def ratings_brought_forward(
    change: Change, sheet: Sheet, players: Iterable[int], day: Day, effects: Effects
) -> list[Start]:
    """The ratings that a redated sheet brought would else begin after its games.

    They are removed, to be added again.
    """
    store, month, starts = change.store, month_of(day), []
    for start in (each for player in players for each in starts_of(store, player)):
        version = sheets.version_of_import(store, start.import_id) if start.import_id else None
        if version and version.sheet_id == sheet.version.sheet_id and start.begins(month) > month:
            store.delete(start)
            effects.starts_replaced.append(start.as_row())
            starts.append(start.as_start()._replace(from_month=month))
    return starts


def add_brought_ratings(change: Change, starts: Sequence[Start], import_id: int) -> None:
    if starts:
        add_starts(change, starts, import_id)
        change.say(f"  {counted(len(starts), 'starting rating')} taken from the file")


def _has_a_history(change: Change, player: int, list_name: ListName) -> bool:
    store = change.store
    return has_start(store, player_id=player, list_name=list_name) or games.player_has_rated_games(
        store, player, list_name
    )
