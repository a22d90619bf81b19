"""Importing files of games: all of them, or nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from app.domain.errors import Refusal
from app.domain.lists import LISTS
from app.domain.memberships import GUEST, MEMBER
from app.domain.months import month_in_words
from app.domain.results import BYES, FORFEITS, PLAYED
from app.domain.words import counted, itemised, listed
from app.ledger.events.steps import delete_event, warn_of_games_outside
from app.ledger.games.periods import place_new, too_old
from app.ledger.games.queries import game_in_words
from app.ledger.imports import amendments, tournaments
from app.ledger.imports import effects as receipts
from app.ledger.imports.conflicts import Conflicts, find_conflicts
from app.ledger.imports.effects import Effects
from app.ledger.imports.matching import Matcher, Matches, Pair
from app.ledger.imports.people import People
from app.ledger.imports.rows import default_lists, events_of, rows_of
from app.ledger.ratings.starting_ratings import warn_of_ratings_under_old_games
from app.ledger.transaction.change import Change
from app.rating.placement import LATE_MONTHS_ALLOWED, Placement, is_outside
from app.readers.records import DATE_FROM_OPTION, GameFile
from app.storage import games
from app.storage.events import StoredEvent
from app.storage.games import StoredGame

_ROWS_BETWEEN_REPORTS = 20_000


@dataclass(frozen=True)
class ImportChoices:
    skip_bad: bool = False
    conflicts: Literal["replace", "keep", "append"] | None = None
    guests: bool = False
    restate: bool = False


def import_games(change: Change, files: Sequence[GameFile], choices: ImportChoices) -> None:
    first_id = games.next_game_id(change.store)
    # In order of play, so that the earliest event's rating becomes the starting rating.
    for file in sorted(files, key=lambda file: min((row.date for row in file.rows), default="9999")):
        _FileImport(change, file, choices).run()
    if games.next_game_id(change.store) > first_id:
        warn_of_ratings_under_old_games(change)


class _FileImport:
    def __init__(self, change: Change, file: GameFile, choices: ImportChoices) -> None:
        self.change, self.file, self.choices = change, file, choices
        self.effects = Effects()
        self.earlier = receipts.earlier_imports(change)

    def run(self) -> None:
        change, file, choices, effects = self.change, self.file, self.choices, self.effects
        change.progress("Comparing", 0, 0)
        events, people = self._events_and_people()
        rows, problems = rows_of(change, file, people, events, receipts.next_import_id(change))
        receipts.settle_problems(change, file.name, [*file.problems, *problems], choices.skip_bad)
        starts = tournaments.brought_ratings(change, file, people.ids, default_lists(events), choices.restate)

        matches, new, replacements = self._compare(rows)
        fills = amendments.fills_for(change, matches.present, restate=choices.restate)
        held = matches.held_ids() + [old.id for old, _ in replacements]
        first_id = games.next_game_id(change.store)
        effects.held = receipts.as_ranges(held) + ([[first_id, first_id + len(new) - 1]] if new else [])
        tally = self._tally(new, len(replacements), len(file.rows) - len(problems), len(problems))
        change.say(f"{file.name}: {tally}.")
        self._describe(rows, len(fills))

        if new or fills or replacements or starts or self._is_news():
            date_option = next((row.date for row in rows if row.date_source == DATE_FROM_OPTION), None)
            record = receipts.begin_import(change, "games", file.name, date_option)
            players = {player for player in people.ids if player} if new else effects.players
            change.record("import games", f"Import {record.id}, {file.name}: {tally}.", players)
            tournaments.add_brought_ratings(change, starts, record.id)
            placed = self._placed(new)
            with games.bulk_load(change.store, len(placed)):
                games.insert_games(change.store, self._numbered(placed, first_id))
            effects.versions = amendments.amend(change, fills, was_wrong=False)
            effects.versions += amendments.amend(change, replacements, was_wrong=True)
            receipts.finish_import(record, len(new), effects)
        self._tidy_events(events, new)
        people.report()
        if replacements:
            amendments.report_replacements(change, replacements)
        for warning in file.warnings:
            change.warn(f"{file.name}: {warning}")

    def _events_and_people(self) -> tuple[dict[str, StoredEvent], People]:
        change, file, effects, tournament = self.change, self.file, self.effects, self.file.tournament
        if tournament:
            event = tournaments.event_of(change, file, tournament, effects, self.choices.restate)
            events = {tournament.name: event}
            numbers = tournaments.numbers_of_namesakes(change, event)
            people = People(change, file.people, effects, each_once=True, start_numbers=numbers)
        else:
            events = events_of(change, file, effects)
            meetings = ((row.white, row.black) for row in file.rows)
            people = People(change, file.people, effects, each_once=False, meetings=meetings)
        people.identify([GUEST if self.choices.guests else MEMBER] * len(file.people))
        if tournament:
            tournaments.enter(change, events[tournament.name], file, people.ids, effects)
        return events, people

    def _compare(self, rows: list[StoredGame]) -> tuple[Matches, list[StoredGame], list[Pair]]:
        """What is already there, the rows to add, and the games to replace with their new states."""
        change, name, settlement = self.change, self.file.name, self.choices.conflicts
        if settlement == "append":
            return Matches(rows), rows, []
        matcher = Matcher(change, rows, self.earlier)
        matches = matcher.match()
        if self.file.tournament:
            matches.new = tournaments.without_known_absences(rows, matches)
        conflicts = find_conflicts(change, matcher, matches, self.earlier)
        self._warn_of_missing(conflicts)
        if settlement == "replace":
            return (
                matches,
                conflicts.new,
                amendments.replacements_for(change, matcher, conflicts.pairs + matches.former),
            )
        if conflicts.pairs and settlement is None:
            raise Refusal(
                f"{name} has {counted(len(conflicts.pairs), 'row')} that may be stored already, and edited since. "
                f"Nothing was imported.{self._side_by_side(conflicts.pairs)}\n"
                "Add --replace to correct the stored games, or --keep if these are different games.",
                ["--replace", "--keep"],
            )
        if matches.former:
            change.warn(
                f"{name} still has games as they were before a correction. The corrections stand, unless you add "
                f"--replace:{self._side_by_side(matches.former)}"
            )
        return matches, matches.new, []

    def _side_by_side(self, pairs: Sequence[Pair]) -> str:
        return itemised(
            [
                f"line {row.id}: {game_in_words(self.change, row)}\n    game {game.id}: "
                + game_in_words(self.change, game)
                for row, game in pairs[:20]
            ],
            total=len(pairs),
        )

    def _warn_of_missing(self, conflicts: Conflicts) -> None:
        if missing := conflicts.missing:
            lines = [f"game {game.id}: {game_in_words(self.change, game)}" for game in missing[:20]]
            self.change.warn(
                f"{self.file.name} lacks {counted(len(missing), 'game')} that an earlier file held. A game stays "
                f"until you use `clubledger game void`:{itemised(lines, total=len(missing))}"
            )

    def _is_news(self) -> bool:
        """A file that changes nothing and is known already leaves no trace."""
        effects = self.effects
        if effects.players or effects.born or effects.fide_id or effects.entrants or effects.event_before:
            return True
        return bool(effects.held) and not any(
            other.held_count() == effects.held_count() and receipts.as_ranges(other.held_ids()) == effects.held
            for _, other in self.earlier
        )

    def _placed(self, new: list[StoredGame]) -> list[StoredGame]:
        change, restate = self.change, self.choices.restate
        closed = [row for row in new if row.period < change.closed.stop] if change.closed else []
        if not closed:
            return new
        if not restate and (old := [row for row in closed if too_old(change, row.period)]):
            raise Refusal(
                f"{self.file.name} has {counted(len(old), 'new game')} from before the last {LATE_MONTHS_ALLOWED} "
                f"closed months, the first on line {old[0].id} ({old[0].date}). Nothing was imported. Check the "
                "dates, or add --restate to rate them in their own months and restate the lists since.",
                ["--restate"],
            )
        if not restate:
            change.warn(
                f"{self.file.name}: {counted(len(closed), 'late game')} from closed months will be rated in "
                f"{month_in_words(change.closed.stop)}. With --restate they would count in their own months."
            )
        periods = {row.period for row in closed}
        moved = {period: place_new(change, Placement(period, period), restate=restate).period for period in periods}
        return new if restate else [row._replace(period=moved.get(row.period, row.period)) for row in new]

    def _numbered(self, rows: Sequence[StoredGame], first_id: int) -> Iterator[tuple[Any, ...]]:
        for done in range(0, len(rows), _ROWS_BETWEEN_REPORTS):
            self.change.progress("Storing", done, len(rows))
            batch = rows[done : done + _ROWS_BETWEEN_REPORTS]
            yield from [(game_id, *row[1:]) for game_id, row in enumerate(batch, first_id + done)]

    def _tally(self, new: Sequence[StoredGame], replaced: int, usable: int, unusable: int) -> str:
        results = Counter(row.result for row in new)
        added = [counted(sum(results[each] for each in PLAYED), "game")]
        for kind, noun in ((FORFEITS, "forfeit"), (BYES, "bye")):
            if count := sum(results[each] for each in kind):
                added.append(counted(count, noun))
        others = {
            "already there": usable - len(new) - replaced,
            "replaced": replaced,
            "not yet played": self.file.not_yet_played,
            "left out": len(self.file.problems) + unusable,
        }
        return "; ".join(
            [f"{', '.join(added)} added", *(f"{count:,} {what}" for what, count in others.items() if count)]
        )

    def _describe(self, rows: Sequence[StoredGame], filled: int) -> None:
        say = self.change.say
        if rows:
            dates, lists = {row.date for row in rows}, {row.list_name for row in rows}
            span = min(dates) if len(dates) == 1 else f"{min(dates)} to {max(dates)}"
            say(f"  {listed([each for each in LISTS if each in lists])}, {span}")
        receipts.say_how_it_was_read(self.change, self.file)
        if filled:
            say(f"  {counted(filled, 'stored game')} gained an event, a round, colours or a date")

    def _tidy_events(self, events: Mapping[str, StoredEvent], new: Sequence[StoredGame]) -> None:
        change, created = self.change, []
        dated = {event.id: event for event in events.values() if event.start_date or event.end_date}
        outside = Counter(
            row.event_id
            for row in (new if dated else ())
            if (event := dated.get(row.event_id or 0)) and is_outside(row.date, event.start_date, event.end_date)
        )
        for event in dict.fromkeys(events.values()):
            warn_of_games_outside(change, event, outside[event.id])
            if event.id not in self.effects.events:
                continue
            if self.file.tournament or change.store.value("SELECT 1 FROM games WHERE event_id = ?", [event.id]):
                created.append(event.name)
            else:
                delete_event(change, event)
        if created:
            change.say(f"  {counted(len(created), 'new event')}: {listed(created)}")
