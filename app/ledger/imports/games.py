"""Importing files of games: all of them, or nothing."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from app.domain.date_sources import DATE_FROM_OPTION
from app.domain.errors import Refusal
from app.domain.lists import LISTS
from app.domain.memberships import GUEST, MEMBER
from app.domain.messages import Message
from app.domain.months import month_in_words
from app.domain.names import tidy
from app.domain.remedies import Action, Do, Field, Fill, Supply
from app.domain.results import BYES, FORFEITS, PLAYED
from app.domain.words import counted, itemised, listed
from app.ledger.events.steps import delete_event, warn_of_games_outside
from app.ledger.games.periods import place_new, too_old
from app.ledger.games.queries import game_in_words
from app.ledger.imports import amendments, reading, tournaments
from app.ledger.imports import effects as receipts
from app.ledger.imports.conflicts import Conflicts, find_conflicts
from app.ledger.imports.matching import Matcher, Matches, Pair
from app.ledger.imports.people import People
from app.ledger.imports.rows import default_lists, events_of, rows_of
from app.ledger.log.deed import Typed
from app.ledger.log.deeds.imports import GamesImported, GamesTally
from app.ledger.log.names import CurrentNames
from app.ledger.ratings.starting_ratings import warn_of_ratings_under_old_games
from app.ledger.transaction.change import Change
from app.rating.placement import LATE_MONTHS_ALLOWED, Placement, is_outside
from app.readers.records import GameFile
from app.storage import games, imports
from app.storage.events import StoredEvent
from app.storage.games import StoredGame
from app.storage.imports import Effects, ImportKind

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
        rows, problems = rows_of(change, file, people, events, imports.next_import_id(change.store))
        reading.settle_problems(change, file.name, [*file.problems, *problems], choices.skip_bad)
        starts = tournaments.brought_ratings(change, file, people.ids, default_lists(events), choices.restate)

        matches, new, replacements = self._compare(rows)
        fills = amendments.fills_for(change, matches.present, restate=choices.restate)
        held = matches.held_ids() + [old.id for old, _ in replacements]
        first_id = games.next_game_id(change.store)
        effects.held = receipts.as_ranges(held) + ([[first_id, first_id + len(new) - 1]] if new else [])
        tally = self._tally(new, len(replacements), len(file.rows) - len(problems), len(problems))
        change.say(f"{file.name}: {tally.words(CurrentNames(change))}.")
        self._describe(rows, len(fills))

        imported = None
        if new or fills or replacements or starts or self._is_news():
            date_option = next((row.date for row in rows if row.date_source == DATE_FROM_OPTION), None)
            import_id = imports.add_import(change.store, change.log_id, ImportKind.GAMES, tidy(file.name), date_option)
            imported = GamesImported(import_id, Typed(tidy(file.name)), tally)
            tournaments.add_brought_ratings(change, starts, import_id)
            placed = self._placed(new)
            with games.bulk_load(change.store, len(placed)):
                games.insert_games(change.store, self._numbered(placed, first_id))
            effects.versions = amendments.amend(change, fills, was_wrong=False)
            effects.versions += amendments.amend(change, replacements, was_wrong=True)
            imports.finish_import(change.store, import_id, len(new), effects)
        self._tidy_events(events, new)
        people.report()
        if replacements:
            amendments.report_replacements(change, replacements)
        if imported:
            change.log(imported, filter(None, people.ids) if new else effects.players)
        reading.pass_on_warnings(change, file)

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
                "{name} has {rows} that may be stored already, and edited since. Nothing was imported.{pairs}\n"
                "{replace:cap} to correct the stored games, or {keep} if these are different games.",
                name=name,
                rows=counted(len(conflicts.pairs), "row"),
                pairs=self._side_by_side(conflicts.pairs),
                replace=Supply(Field.REPLACE),
                keep=Fill(Field.KEEP),
            )
        if matches.former:
            sentence = (
                "{name} still has games as they were before a correction. The corrections stand, unless you "
                "{replace}:{pairs}"
            )
            pairs = self._side_by_side(matches.former)
            change.warn(Message(sentence, name=name, replace=Supply(Field.REPLACE), pairs=pairs))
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
                Message(
                    "{name} lacks {games} that an earlier file held. A game stays until you use {void}:{lines}",
                    name=self.file.name,
                    games=counted(len(missing), "game"),
                    void=Do(Action.VOID_GAME),
                    lines=itemised(lines, total=len(missing)),
                )
            )

    def _is_news(self) -> bool:
        """A file that changes nothing and is known already leaves no trace."""
        effects = self.effects
        if effects.players or effects.born or effects.fide_id or effects.entrants or effects.event_before:
            return True
        return bool(effects.held) and not any(
            receipts.held_count(other) == receipts.held_count(effects)
            and receipts.as_ranges(receipts.held_ids(other)) == effects.held
            for _, other in self.earlier
        )

    def _placed(self, new: list[StoredGame]) -> list[StoredGame]:
        change, restate = self.change, self.choices.restate
        closed = [row for row in new if row.period < change.closed.stop] if change.closed else []
        if not closed:
            return new
        if not restate and (old := [row for row in closed if too_old(change, row.period)]):
            raise Refusal(
                "{name} has {games} from before the last {allowed} closed months, the first on line {line} ({date}). "
                "Nothing was imported. Check the dates, or {restate} to rate them in their own months and restate "
                "the lists since.",
                name=self.file.name,
                games=counted(len(old), "new game"),
                allowed=LATE_MONTHS_ALLOWED,
                line=old[0].id,
                date=old[0].date,
                restate=Supply(Field.RESTATE),
            )
        if not restate:
            change.warn(
                Message(
                    "{name}: {games} from closed months will be rated in {month}. "
                    "With {restate} they would count in their own months.",
                    name=self.file.name,
                    games=counted(len(closed), "late game"),
                    month=month_in_words(change.closed.stop),
                    restate=Fill(Field.RESTATE),
                )
            )
        periods = {row.period for row in closed}
        moved = {period: place_new(change, Placement(period, period), restate=restate).period for period in periods}
        return new if restate else [row._replace(period=moved.get(row.period, row.period)) for row in new]

    def _numbered(self, rows: Sequence[StoredGame], first_id: int) -> Iterator[tuple[Any, ...]]:
        for done in range(0, len(rows), _ROWS_BETWEEN_REPORTS):
            self.change.progress("Storing", done, len(rows))
            batch = rows[done : done + _ROWS_BETWEEN_REPORTS]
            yield from [(game_id, *row[1:]) for game_id, row in enumerate(batch, first_id + done)]

    def _tally(self, new: Sequence[StoredGame], replaced: int, usable: int, unusable: int) -> GamesTally:
        results = Counter(row.result for row in new)
        added = (sum(results[each] for each in kind) for kind in (PLAYED, FORFEITS, BYES))
        games_added, forfeits, byes = added
        left_out = len(self.file.problems) + unusable
        already_there = usable - len(new) - replaced
        return GamesTally(games_added, forfeits, byes, already_there, replaced, self.file.not_yet_played, left_out)

    def _describe(self, rows: Sequence[StoredGame], filled: int) -> None:
        say = self.change.say
        if rows:
            dates, lists = {row.date for row in rows}, {row.list_name for row in rows}
            span = min(dates) if len(dates) == 1 else f"{min(dates)} to {max(dates)}"
            say(f"  {listed([each for each in LISTS if each in lists])}, {span}")
        reading.say_how_it_was_read(self.change, self.file)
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
            if self.file.tournament or games.count_in_event(change.store, event.id):
                created.append(event.name)
            else:
                delete_event(change, event)
        if created:
            change.say(f"  {counted(len(created), 'new event')}: {listed(created)}")
