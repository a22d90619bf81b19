"""A file laid beside a sheet, in view of its renames and of the rows that it once had."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from app.ledger.sheets.comparison import Comparison, Link, agree, compare
from app.ledger.sheets.order import runs_in_order
from app.ledger.sheets.rows import Row, opponents, outcome
from app.ledger.sheets.substitutions import (
    Substitution,
    respellings,
    rows_by_substitution,
    shown_by_the_rows,
    substituted,
    substitutions_in,
)
from app.ledger.sheets.versions import Sheet, SheetFile
from app.storage.sheets import ids_in

_SURELY_BACK = 3
"""So many undated rows that turn up again in their old place are the old ones. Fewer may be new games."""


@dataclass
class Alignment:
    sheet: Sheet
    rows: Sequence[Row]
    game_ids: Sequence[int]
    """The rows of the sheet that were compared, and their games."""
    as_compared: Sequence[Row]
    """With the substitutions made."""
    found: Comparison
    substitutions: Mapping[Substitution, list[int]]
    """With the rows of the file that show each."""
    respellings: Collection[Substitution]
    """Those of them whose names are alike."""
    same_name: bool


class Declined(NamedTuple):
    """What the organiser has said to be different games."""

    row: Callable[[int, int], bool] = lambda row, game: False
    substitutions: Collection[Substitution] = ()


NOTHING_DECLINED = Declined()


def align(
    sheet: Sheet, file: SheetFile, name: Callable[[int], str], same_name: bool, declined: Declined = NOTHING_DECLINED
) -> Alignment:
    sheet = _in_its_likely_order(sheet, file)

    def laid_beside(absent: Collection[int]) -> Alignment:
        rows, game_ids = sheet.rows, sheet.game_ids
        if absent:
            rows = [row for row, game in zip(rows, game_ids, strict=True) if game not in absent]
            game_ids = [game for game in game_ids if game not in absent]

        def are_different(link: Link) -> bool:
            implied = substitutions_in(rows[link.old], file.rows[link.new])
            return any(each in declined.substitutions for each in implied) or declined.row(link.new, game_ids[link.old])

        def compared(made: Collection[Substitution]) -> Comparison:
            old = substituted(rows, made)
            return compare(old, file.rows, sorted_by_name=file.sorted_by_name, are_different=are_different)

        assumed = respellings(rows, file.rows, file.new_players, name).difference(declined.substitutions)
        found = compared(assumed)
        made = shown_by_the_rows(rows, file.rows, found, assumed, same_name).difference(declined.substitutions)
        if made != assumed:
            found = compared(made)
        shown = rows_by_substitution(rows, file.rows, found, made)
        return Alignment(sheet, rows, game_ids, substituted(rows, shown), found, shown, assumed, same_name)

    alignment = laid_beside(sheet.absent)
    if not sheet.absent or not (back := set(_rows_that_are_back(alignment, file))):
        return alignment
    alignment = laid_beside(sheet.absent - back)
    found = alignment.found
    returned = [link for link in found.links() if alignment.game_ids[link.old] in back]
    for link in returned if len(returned) < _SURELY_BACK else ():
        if link.new not in found.changed and not (file.rows[link.new].is_dated and alignment.rows[link.old].is_dated):
            found.doubtful.add(link.new)
    return alignment


def _in_its_likely_order(sheet: Sheet, file: SheetFile) -> Sheet:
    """The first format did not keep whether a sheet grew at the bottom or at the top."""
    batches = [list(places) for _, places in groupby(range(len(sheet.added_by)), sheet.added_by.__getitem__)]
    if len(batches) < 2 or not file.rows:
        return sheet
    places = [place for batch in reversed(batches) for place in batch]
    rows, game_ids = [sheet.rows[each] for each in places], [sheet.game_ids[each] for each in places]
    now = list(map(outcome, file.rows))

    def fit(old: Sequence[Row], first_end: int) -> tuple[int, bool]:
        in_order = sum(run.length for run in runs_in_order(list(map(outcome, old)), now))
        return in_order, outcome(old[first_end]) == now[first_end]

    return replace(sheet, rows=rows, game_ids=game_ids, added_by=[]) if fit(rows, -1) > fit(sheet.rows, 0) else sheet


def _rows_that_are_back(alignment: Alignment, file: SheetFile) -> Iterator[int]:
    """The games of absent rows that the file may have again: with a date anywhere, and without one in their place."""
    sheet, partners = alignment.sheet, _firm_partners(alignment.found)
    unlinked = [position for position, partner in enumerate(partners) if partner is None]
    by_outcome = defaultdict(list)
    for position in unlinked:
        by_outcome[outcome(file.rows[position]), file.rows[position].date].append(file.rows[position])
    just_gone = set(ids_in(sheet.content.missing))
    for window, absent in _absent_rows_by_window(alignment, partners).items() if unlinked else ():
        new = [file.rows[position] for position in window if partners[position] is None]
        inside = window.start > 0 and window.stop < len(partners)
        dated = {
            game
            for game, row in absent
            if row.is_dated
            and any(each.is_dated and agree(row, each) for each in by_outcome.get((outcome(row), row.date), ()))
        }
        undated = {
            game
            for run in runs_in_order([outcome(row) for _, row in absent], [outcome(row) for row in new])
            if run.length >= (_SURELY_BACK if len(window) == len(partners) else 1)
            for step, (game, row) in enumerate(absent[run.old : run.old + run.length])
            if not (row.is_dated and new[run.new + step].is_dated) and (inside or game not in sheet.voided)
        }
        back = dated | undated
        if len(back) > 1 and 2 * len(back) >= min(len(absent), len(new)):
            places = [place for place, (game, _) in enumerate(absent) if game in back]
            edited = max(len(new) - len(back), 1)
            back.update(game for game, _ in absent[max(places[0] - edited, 0) : places[-1] + edited + 1])
        yield from back
        grows_elsewhere = len(new) < len(unlinked)
        if (inside or grows_elsewhere) and not file.sorted_by_name:
            pairs = set(map(opponents, new))
            yield from (game for game, row in absent if game in just_gone and opponents(row) in pairs)


def _firm_partners(found: Comparison) -> list[int | None]:
    """Where most of the rows that were paired differ, they may be other rows of the sheet, paired by chance."""
    linked = len(found.partners) - found.partners.count(None)
    return [None] * len(found.partners) if 2 * len(found.changed) > linked else found.partners


def _absent_rows_by_window(alignment: Alignment, partners: Sequence[int | None]) -> dict[range, list[tuple[int, Row]]]:
    """A window is the part of the file between the rows that were their neighbours."""
    sheet, found = alignment.sheet, alignment.found
    links = () if found.resorted else enumerate(partners)
    places = {alignment.game_ids[old]: new for new, old in links if old is not None}
    windows: defaultdict[range, list[tuple[int, Row]]] = defaultdict(list)
    waiting: list[tuple[int, Row]] = []
    start = 0
    for game, row in zip(sheet.game_ids, sheet.rows, strict=True):
        if game in sheet.absent:
            waiting.append((game, row))
        elif game in places:
            if waiting:
                windows[range(start, places[game])] += waiting
            waiting, start = [], places[game] + 1
    if waiting:
        windows[range(start, len(found.partners))] += waiting
    return windows
