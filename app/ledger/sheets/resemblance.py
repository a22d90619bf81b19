"""Which sheet a file is the next version of. These thresholds choose only between asking and not asking."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from app.domain.date_sources import DateSource
from app.domain.months import days_between
from app.domain.results import PLAYED
from app.ledger.sheets.alignment import Alignment, align
from app.ledger.sheets.comparison import Link
from app.ledger.sheets.ends import is_a_slip_of_the_year
from app.ledger.sheets.rows import SEASON_DAYS, WITHIN_A_WEEK_DAYS, Cell, Row, differences, distance, opponents, outcome
from app.ledger.sheets.substitutions import Subject
from app.ledger.sheets.versions import Sheet, SheetFile, load_sheet
from app.ledger.transaction.ledger import Ledger
from app.storage import sheets
from app.storage.sheets import SheetVersion

ENOUGH_ROWS = 3
"""Fewer rows without a date may be the same by chance."""

_SHEETS_BY_OUTCOMES, _SHEETS_BY_DAYS = 3, 2
_LONG_SHEET = 1000


class Verdict(IntEnum):
    UNRELATED = 0
    DOUBTFUL = 1
    """Whether it is the same sheet is a question."""
    EDITED = 2
    """Few rows are the same, but the others are questions in any case."""
    SAME = 3


@dataclass
class Evidence:
    """Rows of the file."""

    same: set[int] = field(default_factory=set)
    by_chance: set[int] = field(default_factory=set)
    """Those of the same that have no date to show it."""
    close: set[int] = field(default_factory=set)
    """One cell differs."""
    related: set[int] = field(default_factory=set)
    """More differ, which only counts in a file of the same name."""
    in_runs: set[int] = field(default_factory=set)
    """Those of the same and the close that still have one of their neighbours."""
    same_players: list[int] = field(default_factory=list)
    """Whatever else differs. These are positions in the sheet, in the file's order."""


class Resemblance(NamedTuple):
    alignment: Alignment
    verdict: Verdict
    evidence: Evidence


def resembling_sheets(ledger: Ledger, file: SheetFile) -> list[Resemblance]:
    """The likeliest first. Those that are unrelated are left out."""
    found = []
    for version, same_name in _candidates(ledger, file):
        sheet = load_sheet(ledger, version)
        if not same_name and _are_strangers(sheet, file):
            continue
        alignment = align(sheet, file, ledger.roster.name, same_name)
        evidence = _evidence(alignment, file)
        if verdict := _verdict(alignment, file, evidence):
            found.append(Resemblance(alignment, verdict, evidence))
            if verdict is Verdict.SAME and None not in alignment.found.partners:
                break

    def likelihood(each: Resemblance) -> tuple[int, ...]:
        shared = 2 * len(each.evidence.same) + len(each.evidence.close)
        is_its_name = each.alignment.same_name and 2 * shared >= min(len(each.alignment.rows), len(file.rows))
        return each.verdict, is_its_name, shared, each.alignment.sheet.version.import_id

    return sorted(found, key=likelihood, reverse=True)


def earlier_version_like(ledger: Ledger, file: SheetFile) -> SheetVersion | None:
    """A version with just these rows, of a sheet that has gone on since."""
    version = sheets.version_with_fingerprint(ledger.store, file.fingerprint)
    if not version or version == sheets.last_version(ledger.store, version.sheet_id):
        return None
    if len(file.rows) < ENOUGH_ROWS and not any(row.is_dated for row in file.rows):
        named = sheets.last_version_called(ledger.store, file.name)
        if not named or named.sheet_id != version.sheet_id:
            return None
    alignment = align(load_sheet(ledger, version), file, ledger.roster.name, version.file_name == file.name)
    found = alignment.found
    return None if found.changed or alignment.substitutions or None in found.partners else version


def redated_games(alignment: Alignment, file: SheetFile) -> int:
    """How many games a tournament's file repeats as another edition's, if they are nearly all that the sheet has.

    No two editions have the same pairings and results round for round, so its dates may have been corrected.
    """
    repeated = sum(
        file.rows[link.new].result in PLAYED
        and alignment.rows[link.old].date != file.rows[link.new].date
        and _are_of_other_occasions(alignment, link, file)
        and differences(alignment.as_compared[link.old], file.rows[link.new]) <= {Cell.DATE, Cell.EVENT}
        for link in (alignment.found.links() if file.is_tournament else ())
    )
    is_enough = repeated >= ENOUGH_ROWS and _is_nearly_all(
        repeated, sum(row.result in PLAYED for row in alignment.rows)
    )
    return repeated if is_enough else 0


def _is_nearly_all(part: int, whole: int) -> bool:
    return 5 * part >= 4 * whole


def _candidates(ledger: Ledger, file: SheetFile) -> Iterator[tuple[SheetVersion, bool]]:
    """Found by index, so that an import does not slow down with the number of sheets. With whether it has the name."""
    store = ledger.store
    if not file.rows or not (newest := sheets.newest_version(store)):
        return
    named = sheets.last_version_called(store, file.name)
    if named and named.is_tournament == file.is_tournament:
        yield named, True
    ids = [
        *sheets.sheets_with_marks(store, file.outcome_marks(), _SHEETS_BY_OUTCOMES),
        *sheets.sheets_with_marks(store, file.day_marks, _SHEETS_BY_DAYS),
        newest.sheet_id,
    ]
    if twin := sheets.version_with_fingerprint(store, file.fingerprint):
        ids.insert(0, twin.sheet_id)
    for sheet_id in dict.fromkeys(ids):
        version = sheets.last_version(store, sheet_id)
        if not version or version == named or version.is_tournament != file.is_tournament:
            continue
        # A few dated rows of a long sheet are found among its games, without reading all of it.
        if not file.rows[0].is_dated or version.row_count < _LONG_SHEET + 4 * len(file.rows):
            yield version, False


def _are_strangers(sheet: Sheet, file: SheetFile) -> bool:
    """Mostly other people, and mostly on other days, as two careers in an archive are.

    That is far quicker to see than laying them side by side. What few games they share are found among the ledger's.
    """
    old, new = sheet.rows, file.rows
    if file.is_tournament or not all(row.is_dated for rows in (old, new) for row in rows):
        return False
    days = Counter(row.date for row in old) & Counter(row.date for row in new)
    return 2 * max(days.total(), (_seats(old) & _seats(new)).total()) < min(len(old) - len(sheet.absent), len(new))


def _seats(rows: Sequence[Row]) -> Counter[int]:
    return Counter(player for row in rows for player in row.players)


def _evidence(alignment: Alignment, file: SheetFile) -> Evidence:
    evidence, found = Evidence(), alignment.found
    # One row with another name in it does not show a rename.
    unproven = {
        rows[0]: each.subject is Subject.EVENT or each.new in file.new_players
        for each, rows in alignment.substitutions.items()
        if len(rows) == 1 and each not in alignment.respellings
    }
    for link in found.links():
        old, new = alignment.as_compared[link.old], file.rows[link.new]
        pinned = file.is_tournament or old.date == new.date or (old.is_dated and new.is_dated)
        if old.date != new.date and _are_of_other_occasions(alignment, link, file):
            continue
        edits = distance(old, new) if link.new in found.changed else 0
        same_players = opponents(old) == opponents(new)
        evidence.same_players += [link.old] if same_players else []
        if link.new in unproven and not (pinned and alignment.same_name):
            if not edits and (pinned or (alignment.same_name and unproven[link.new])):
                evidence.close.add(link.new)
        elif not edits:
            evidence.same.add(link.new)
            evidence.by_chance.update([] if pinned else [link.new])
        elif edits == 1 and (same_players or pinned):
            evidence.close.add(link.new)
        elif _is_related(alignment, old, new):
            evidence.related.add(link.new)
    counted = evidence.same | evidence.close
    for position in counted:
        partner = found.partners[position]
        if position + 1 in counted and partner is not None and found.partners[position + 1] == partner + 1:
            evidence.in_runs.update((position, position + 1))
    return evidence


def _is_related(alignment: Alignment, old: Row, new: Row) -> bool:
    """Not so, if it is just what a file that is overwritten for each evening would have."""
    same_players = opponents(old) == opponents(new)
    if old.is_dated and new.is_dated:
        is_no_later_night = days_between(old.date, new.date) <= WITHIN_A_WEEK_DAYS
        return same_players and (
            outcome(old) == outcome(new) or is_no_later_night or is_a_slip_of_the_year(old.date, new.date)
        )
    is_alone = len(alignment.rows) == len(alignment.found.partners) == 1 and distance(old, new) == 1
    same_round = bool(old.event_id and old.round and old.round == new.round)
    return same_players or ((is_alone or same_round) and not set(old.players).isdisjoint(new.players))


def _are_of_other_occasions(alignment: Alignment, link: Link, file: SheetFile) -> bool:
    """For rows whose dates differ. The same two meet again in the next event, and in next year's."""
    old, new = alignment.rows[link.old], file.rows[link.new]
    other_event = Cell.EVENT in differences(old, new)
    if file.is_tournament:
        return other_event and not (file.first_day and file.first_day <= old.date <= file.days[-1])
    if DateSource.INFERRED in (old.date_source, new.date_source):
        return True
    if not (old.is_dated and new.is_dated) or is_a_slip_of_the_year(old.date, new.date):
        return False
    another_season = bool(old.event_id and new.event_id) and abs(days_between(old.date, new.date)) > SEASON_DAYS
    return (other_event and new.date > old.date) or (another_season and not alignment.same_name)


def _verdict(alignment: Alignment, file: SheetFile, evidence: Evidence) -> Verdict:
    old, new = alignment.rows, file.rows
    dated = [file.is_tournament or 2 * sum(row.is_dated for row in rows) >= len(rows) for rows in (old, new)]
    if not old:
        return Verdict.UNRELATED
    if redated_games(alignment, file):
        return Verdict.DOUBTFUL
    if all(dated):
        return _verdict_with_dates(alignment, evidence, len(new))
    return _verdict_without_dates(alignment, evidence, len(new), one_has_dates=any(dated))


def _verdict_with_dates(alignment: Alignment, evidence: Evidence, count: int) -> Verdict:
    half = min(len(alignment.rows), count) / 2
    same, close = len(evidence.same), len(evidence.close)
    if same >= half or (same and alignment.same_name):
        return Verdict.SAME
    if _repeats_every_pairing(alignment.rows, evidence):
        return Verdict.EDITED
    if alignment.same_name:
        return Verdict.EDITED if same + close + len(evidence.related) >= half else Verdict.UNRELATED
    # A night's few games are each like some row of a long sheet.
    comparable = len(alignment.rows) <= 2 * count or len(evidence.in_runs) >= half
    edited_among_the_same = len(evidence.same & evidence.in_runs) > 1 and 0 < len(alignment.found.changed) <= same
    return (
        Verdict.EDITED
        if (same + close >= half and (same or comparable)) or edited_among_the_same
        else Verdict.UNRELATED
    )


def _repeats_every_pairing(old: Sequence[Row], evidence: Evidence) -> bool:
    """Of several nights, in their order. One night's may be played again as a return match."""
    return (
        evidence.same_players == list(range(len(old)))
        and len(set(map(opponents, old))) >= ENOUGH_ROWS
        and len({row.date for row in old}) > 1
    )


def _verdict_without_dates(alignment: Alignment, evidence: Evidence, count: int, *, one_has_dates: bool) -> Verdict:
    earlier, same_name = len(alignment.rows), alignment.same_name
    half = min(earlier, count) / 2
    same, close = len(evidence.same), len(evidence.close)
    if same >= half and (not evidence.by_chance or _is_beyond_chance(alignment, evidence, count)):
        return Verdict.SAME
    if same_name and same + close + len(evidence.related) >= earlier:
        return Verdict.DOUBTFUL
    if same + close >= half and (same_name or earlier <= 2 * count or len(evidence.in_runs) >= half):
        return Verdict.DOUBTFUL
    if evidence.by_chance and (same_name or same >= half or not one_has_dates):
        return Verdict.DOUBTFUL
    return Verdict.UNRELATED


def _is_beyond_chance(alignment: Alignment, evidence: Evidence, count: int) -> bool:
    """In a small club, two evenings have many results in common, and a round robin has its pairings too."""
    earlier, same_name, same = len(alignment.rows), alignment.same_name, len(evidence.same)
    if same_name and same == earlier:
        return True
    if (same < ENOUGH_ROWS and not same_name) or (len(evidence.close) > 1 and 3 * len(evidence.close) >= same):
        return False
    in_runs = len(evidence.same & evidence.in_runs)
    if 2 * in_runs >= min(earlier, count) and (same_name or in_runs >= ENOUGH_ROWS):
        return True
    partners = alignment.found.partners
    if same_name and same > 1 and partners[0] == 0 and not alignment.found.resorted:
        return True
    return same >= ENOUGH_ROWS and _is_nearly_all(same, earlier) and (same_name or 2 * same >= count)
