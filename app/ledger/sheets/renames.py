"""A name that has vanished from a sheet, beside one that the ledger does not know, is one question for all its rows."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from app.domain.messages import Message
from app.domain.questions import Answer, Answers, Choice, Question
from app.domain.remedies import Field, Fill
from app.ledger.events.queries import get_event
from app.ledger.games.rows import Row, facing
from app.ledger.names.similar import are_alike
from app.ledger.sheets.matching import same_rows
from app.ledger.sheets.versions import Sheet, SheetFile, capitals_of
from app.ledger.transaction.ledger import Ledger
from app.storage import games
from app.storage.ratings import has_start

RENAME = "rename"
_SOMEBODY = -1
_MOST_NAMES_COMPARED = 40_000
_WAY_OUT = Message(
    "Give {replace} to do what is proposed, or {keep} if the names have nothing to do with each other.",
    replace=Fill(Field.REPLACE),
    keep=Fill(Field.KEEP),
)


class Subject(StrEnum):
    PLAYER = "player"
    EVENT = "event"


class Rename(NamedTuple):
    subject: Subject
    old: int
    new: int
    """This record was made for the unknown name. Where only capitals have changed, it is the old one."""
    new_name: str
    lines: Sequence[int]
    question: Question


_SENTENCES = {
    (Subject.PLAYER, True): "Line {line} has {new} in place of {old}. Is that the same person? A rename is proposed.",
    (Subject.PLAYER, False): (
        "Line {line} has {new} in place of {old}. Is that the same person? It is proposed that the games were "
        "another player's."
    ),
    (Subject.EVENT, True): "Line {line} has {new} in place of {old}. Is that the same event? A rename is proposed.",
    (Subject.EVENT, False): (
        "Line {line} has {new} in place of {old}. Is that the same event? It is proposed that the games belong to "
        "another."
    ),
}


def renames_in(ledger: Ledger, sheet: Sheet, file: SheetFile, answers: Answers, number: int) -> list[Rename]:
    """An answer of `Answer.KEEP` leaves the rows to the review, which may still give their games to the new name."""
    found = []
    for subject, old, new, new_name, rows in (*_substitutions(ledger, sheet, file), *_capitals(ledger, sheet, file)):
        old_name, lines, key = _name(ledger, subject, old), [file.lines[at] for at in rows], f"{number}-{subject}-{old}"
        is_proposed = are_alike(old_name, new_name) or not _has_more(ledger, subject, old, len(rows))
        choices = [
            Choice(RENAME, Message("The same: rename {old} to {new}", old=old_name, new=new_name)),
            Choice(Answer.LEAVE, Message("The same: keep the name {old}", old=old_name)),
            *([Choice(Answer.KEEP, "Not the same")] if old != new else []),
        ]
        by_line = next((answers.by_line[line] for line in lines if line in answers.by_line), None)
        answer = answers.by_key.get(key) or by_line or answers.for_all
        if answer == Answer.REPLACE:
            answer = RENAME if is_proposed else Answer.KEEP
        facts = {"line": lines[0], "old": old_name, "new": new_name}
        text = Message(_SENTENCES[subject, is_proposed], code="rename", line=lines[0], old=old_name, new=new_name)
        data = {**facts, "of": subject, "proposed": is_proposed}
        found.append(
            Rename(subject, old, new, new_name, lines, Question(key, text, choices, data, _WAY_OUT, (), answer))
        )
    return sorted(found, key=lambda rename: rename.lines[0])


class _Found(NamedTuple):
    subject: Subject
    old: int
    new: int
    new_name: str
    rows: list[int]


def _substitutions(ledger: Ledger, sheet: Sheet, file: SheetFile) -> Iterator[_Found]:
    if not (file.new_players or file.new_events):
        return
    before, now = ({row.event_id for row in rows if row.event_id} for rows in (sheet.held, file.rows))
    vanished = {Subject.PLAYER: sheet.players - file.players, Subject.EVENT: before - now}
    unknown = {
        Subject.PLAYER: file.players.intersection(file.new_players),
        Subject.EVENT: now.intersection(file.new_events),
    }
    if not any(vanished[subject] and unknown[subject] for subject in Subject):
        return
    # With those names blanked out, the rows that are the same show which name has taken which one's place.
    old, new = _blanked(sheet.held, *vanished.values()), _blanked(file.rows, *unknown.values())
    rows: defaultdict[tuple[Subject, int, int], list[int]] = defaultdict(list)
    same = max(same_rows(old, new), same_rows(old, new, in_order=False), key=len)
    for at, place in sorted(same.items()):
        was, row = sheet.held[place], file.rows[at]
        sides = zip(was.players, facing(row, was).players, strict=False)
        for subject, one, other in (
            *((Subject.PLAYER, *each) for each in sides),
            (Subject.EVENT, was.event_id, row.event_id),
        ):
            if one in vanished[subject] and other in unknown[subject]:
                rows[subject, one or 0, other or 0].append(at)
    for subject in Subject:
        names = {each: _name(ledger, subject, each) for each in vanished[subject] | unknown[subject]}
        shown = Counter({(one, other): len(at) for (kind, one, other), at in rows.items() if kind is subject})
        is_few = len(vanished[subject]) * len(unknown[subject]) <= _MOST_NAMES_COMPARED
        compared = product(vanished[subject], unknown[subject]) if is_few else shown
        alike = {(one, other) for one, other in compared if are_alike(names[one], names[other])}
        taken: set[int] = set()
        for one, other in sorted(alike | shown.keys(), key=lambda pair: (pair not in alike, -shown[pair], pair)):
            if taken.isdisjoint((one, other)):
                taken.update((one, other))
                yield _Found(
                    subject, one, other, names[other], rows[subject, one, other] or _naming(file, subject, other)
                )


def _capitals(ledger: Ledger, sheet: Sheet, file: SheetFile) -> Iterator[_Found]:
    """Only a change counts: a sheet may always have spelt a name otherwise than the ledger does."""
    before = sheet.content.capitals
    for player, spelling in file.spellings.items() if before is not None else ():
        name = ledger.roster.name(player)
        differs = spelling != name and spelling.casefold() == name.casefold()
        if (
            differs
            and player in sheet.players & file.players
            and capitals_of(spelling) != (before or {}).get(player, 0)
        ):
            yield _Found(Subject.PLAYER, player, player, spelling, _naming(file, Subject.PLAYER, player))


def _blanked(rows: Sequence[Row], players: Collection[int], events: Collection[int]) -> list[Row]:
    return [
        row._replace(
            white_id=_SOMEBODY if row.white_id in players else row.white_id,
            black_id=_SOMEBODY if row.black_id in players else row.black_id,
            event_id=None if row.event_id in events else row.event_id,
        )
        if row.white_id in players or row.black_id in players or row.event_id in events
        else row
        for row in rows
    ]


def _naming(file: SheetFile, subject: Subject, record: int) -> list[int]:
    is_player = subject is Subject.PLAYER
    return [at for at, row in enumerate(file.rows) if (record in row.players if is_player else record == row.event_id)]


def _name(ledger: Ledger, subject: Subject, record: int) -> str:
    return ledger.roster.name(record) if subject is Subject.PLAYER else get_event(ledger, record).name


def _has_more(ledger: Ledger, subject: Subject, record: int, rows: int) -> bool:
    """The ledger knows more of the player or the event than the games of these rows."""
    store = ledger.store
    if subject is Subject.EVENT:
        return games.count_in_event(store, record) > rows
    player = ledger.roster[record]
    personal = player.born or player.fide_id or player.erased
    return bool(personal) or has_start(store, player_id=record) or len(games.games_of_player(store, record)) > rows
