"""An unknown name in the place of a known one is one question, however many rows have it."""

from collections.abc import Sequence

from app.ledger.sheets.alignment import Alignment
from app.ledger.sheets.questions import Answer, Answers, RenameQuestion
from app.ledger.sheets.substitutions import Subject, Substitution, are_alike
from app.ledger.sheets.versions import SheetFile
from app.ledger.transaction.ledger import Ledger
from app.storage import events, games
from app.storage.starting_ratings import has_start


def rename_questions(
    ledger: Ledger, file: SheetFile, alignment: Alignment, number: int, answers: Answers, is_redated: bool
) -> list[RenameQuestion]:
    """The event of a redated file is no new name for the stored one: it only tells the two editions apart."""
    questions, new_events = [], () if is_redated else file.new_events
    for substitution, rows in alignment.substitutions.items():
        subject, old, new = substitution
        if new not in (file.new_players if subject is Subject.PLAYER else new_events):
            continue
        old_name, new_name = (_name(ledger, subject, each) for each in (old, new))
        is_a_rename = are_alike(old_name, new_name) or not _has_more(ledger, substitution, len(rows))
        proposed = Answer.RENAME if is_a_rename else Answer.REASSIGN
        key = f"{number}-{subject}-{old}"
        # A line that has a question of its own answers that one.
        lines = [file.lines[row] for row in rows if row not in alignment.found.changed] or [file.lines[rows[0]]]
        answer = answers.by_key.get(key) or _answer_by_line(answers, lines) or answers.for_all
        all_lines = [file.lines[row] for row in rows]
        answer = proposed if answer is Answer.REPLACE else answer
        questions.append(RenameQuestion(key, substitution, old_name, new_name, all_lines, proposed, answer))
    return sorted(questions, key=lambda question: question.lines[0])


def _answer_by_line(answers: Answers, lines: Sequence[int]) -> Answer | None:
    return next((answers.by_line[line] for line in lines if line in answers.by_line), None)


def _name(ledger: Ledger, subject: Subject, record: int) -> str:
    if subject is Subject.PLAYER:
        return ledger.roster.name(record)
    event = events.event_with_id(ledger.store, record)
    return event.name if event else ""


def _has_more(ledger: Ledger, substitution: Substitution, rows: int) -> bool:
    """Than the games of these rows."""
    store, old = ledger.store, substitution.old
    if substitution.subject is Subject.EVENT:
        return games.count_in_event(store, old) > rows
    player = ledger.roster[old]
    personal = player.born or player.fide_id or player.erased
    return bool(personal) or has_start(store, old) or len(games.games_of_player(store, old)) > rows
