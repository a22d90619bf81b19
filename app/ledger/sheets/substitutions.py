"""A name that vanishes from a sheet, while another takes its place in its rows."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz.distance import OSA

from app.domain.names import name_key
from app.ledger.sheets.comparison import Comparison
from app.ledger.sheets.rows import Cell, Row, differences, facing

_MOST_NAMES_COMPARED = 40_000
_ALIKE_BEYOND_CHANCE = 8
"""If so many rows differ in nothing but names, and no others differ, they are no other section of a tournament."""


class Subject(StrEnum):
    PLAYER = "player"
    EVENT = "event"


class Substitution(NamedTuple):
    subject: Subject
    old: int
    new: int


def are_alike(name: str, other: str) -> bool:
    """Each word of the shorter is in the longer, whole, begun or with a slip: not two who only share a surname."""
    (numbers, words), (other_numbers, other_words) = _numbers_and_words(name), _numbers_and_words(other)
    if numbers != other_numbers:
        return False
    short, full = sorted((list(words), list(other_words)), key=len)
    if "".join(short) == "".join(full):
        return True
    for word in sorted(short, key=len, reverse=True):
        if not (fitting := [each for each in full if _is_a_form_of(word, each)]):
            return False
        full.remove(min(fitting, key=lambda each: OSA.distance(word, each)))
    return bool(short)


def substituted(rows: Sequence[Row], substitutions: Collection[Substitution]) -> Sequence[Row]:
    if not substitutions:
        return rows
    players, events = ({each.old: each.new for each in substitutions if each.subject is subject} for subject in Subject)
    return [
        row._replace(
            white_id=players.get(row.white_id, row.white_id),
            black_id=row.black_id and players.get(row.black_id, row.black_id),
            event_id=row.event_id and events.get(row.event_id, row.event_id),
        )
        if row.white_id in players or row.black_id in players or row.event_id in events
        else row
        for row in rows
    ]


def substitutions_in(old: Row, new: Row) -> Iterator[Substitution]:
    """What would have to stand for what, for these to be one row. They face the same way."""
    if old.white_id != new.white_id:
        yield Substitution(Subject.PLAYER, old.white_id, new.white_id)
    if old.black_id and new.black_id and old.black_id != new.black_id:
        yield Substitution(Subject.PLAYER, old.black_id, new.black_id)
    if old.event_id and new.event_id and old.event_id != new.event_id:
        yield Substitution(Subject.EVENT, old.event_id, new.event_id)


def respellings(
    old: Sequence[Row], new: Sequence[Row], unknown: Collection[int], name: Callable[[int], str]
) -> set[Substitution]:
    """The names that have gone and are like just one unknown name. Whether it has their rows is still to be seen."""
    if not unknown:
        return set()
    before, now = _ids(old, Subject.PLAYER), _ids(new, Subject.PLAYER)
    vanished, arrived = before - now, (now - before).intersection(unknown)
    if len(vanished) * len(arrived) > _MOST_NAMES_COMPARED:
        return set()
    alike = [(one, other) for one in vanished for other in arrived if are_alike(name(one), name(other))]
    uses = Counter(player for pair in alike for player in pair)
    return {Substitution(Subject.PLAYER, one, other) for one, other in alike if uses[one] == uses[other] == 1}


def shown_by_the_rows(
    old: Sequence[Row], new: Sequence[Row], found: Comparison, assumed: Collection[Substitution], same_file: bool
) -> set[Substitution]:
    """`found` compared the rows with the `assumed` substitutions made."""
    if not assumed and not found.changed:
        return set()
    before, now = ({subject: _ids(rows, subject) for subject in Subject} for rows in (old, new))
    as_compared = substituted(old, assumed)
    linked: Counter[tuple[Subject, int | None]] = Counter()
    evidence: defaultdict[Substitution, list[set[Cell]]] = defaultdict(list)
    for link in found.links():
        row = old[link.old]
        linked.update([*((Subject.PLAYER, player) for player in row.players), (Subject.EVENT, row.event_id)])
        if link.new in found.changed or row is not as_compared[link.old]:
            for each in substitutions_in(row, facing(new[link.new], as_compared[link.old])):
                if each.old not in now[each.subject] and each.new not in before[each.subject]:
                    evidence[each].append(differences(as_compared[link.old], new[link.new]))
    if len(found.changed) >= _ALIKE_BEYOND_CHANCE and not same_file:
        changes = (differences(as_compared[each.old], new[each.new]) for each in found.links())
        same_file = all(cells <= {Cell.WHITE, Cell.BLACK} for cells in changes)
    accepted: dict[tuple[Subject, int], Substitution] = {}
    for each, rows in sorted(evidence.items(), key=lambda item: (-len(item[1]), item[0])):
        lead = 2 * len(rows) - linked[each.subject, each.old]
        if lead >= 0 if each in assumed else lead > 0 and _is_shown(each, rows, same_file):
            accepted.setdefault((each.subject, each.new), each)
    return set(accepted.values())


def rows_by_substitution(
    old: Sequence[Row], new: Sequence[Row], found: Comparison, made: Collection[Substitution]
) -> Mapping[Substitution, list[int]]:
    """The rows of the file in which each was made."""
    rows: dict[Substitution, list[int]] = {each: [] for each in sorted(made)}
    as_compared = substituted(old, made)
    for link in found.links() if made else ():
        if old[link.old] is not as_compared[link.old]:
            for each in substitutions_in(old[link.old], facing(new[link.new], as_compared[link.old])):
                if each in rows:
                    rows[each].append(link.new)
    return {each: positions for each, positions in rows.items() if positions}


def _is_shown(substitution: Substitution, rows: Sequence[set[Cell]], same_file: bool) -> bool:
    """By rows that are otherwise the same. Two sections of a tournament also have the same days and rounds."""
    names = {Cell.WHITE, Cell.BLACK}
    if substitution.subject is Subject.EVENT:
        return any(cells <= names | {Cell.EVENT, Cell.LIST} and not names <= cells for cells in rows)
    with_the_same_opponent = [cells - names - {Cell.EVENT} for cells in rows if not names <= cells]
    if not all(with_the_same_opponent) or with_the_same_opponent.count({Cell.DATE}) > 2:
        return True
    return same_file and len(rows) > 1 and all(cells == names for cells in rows)


def _ids(rows: Sequence[Row], subject: Subject) -> set[int]:
    if subject is Subject.EVENT:
        return {row.event_id for row in rows if row.event_id}
    return {row.white_id for row in rows} | {row.black_id for row in rows if row.black_id}


@lru_cache(maxsize=4096)
def _numbers_and_words(name: str) -> tuple[Sequence[str], Sequence[str]]:
    return re.findall(r"\d+", name), re.findall(r"\w+", anyascii(name_key(name)).lower())


def _is_a_form_of(word: str, other: str) -> bool:
    longest = max(len(word), len(other))
    return word.startswith(other) or other.startswith(word) or OSA.distance(word, other) <= longest // 3
