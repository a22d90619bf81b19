"""An import's questions in words. They show everything that replacing would do."""

from collections.abc import Iterator, Sequence

from app.domain.errors import Refusal
from app.domain.messages import Message, Words, joined
from app.domain.remedies import Blank, Field, Fill, Supply
from app.domain.words import counted, itemised, listed
from app.ledger.sheets.questions import Answer, Doubt, RenameQuestion, Review, RowQuestion


class OpenQuestions(Refusal):
    """Of the last of these files. Those before it have their answers."""

    def __init__(self, reviews: Sequence[Review]) -> None:
        super().__init__(joined(_asked(reviews[-1]), "\n"))
        self.reviews = reviews


def changes_in_words(review: Review) -> str:
    """Every one, however many."""
    lines = [
        *(_rename_in_words(each) for each in review.renames if not each.answer),
        *(_row_in_words(review, each) for each in review.rows if not each.answer),
    ]
    return itemised(lines, len(lines))


def _asked(review: Review) -> Iterator[Words]:
    changes, sheet = changes_in_words(review), review.sheet_question
    replace, keep = Supply(Field.REPLACE), Fill(Field.KEEP)
    if sheet and not sheet.answer and review.version:
        doubt = "but on other dates" if review.is_redated else "and there are no dates to tell by"
        yield (
            f"{review.file_name} may be a new version of {review.version.file_name} (import "
            f"{review.version.import_id}): they share {counted(sheet.shared, 'row')}, {doubt}. "
            f"Nothing was imported.{' As a new version, it would change:' if changes else ''}{changes}"
        )
        yield Message(
            "{replace:cap} if it is that sheet, so that the shared rows are not added again, or {keep} if all its "
            "rows are different games.",
            replace=replace,
            keep=keep,
        )
        return
    names, rows = sum(not each.answer for each in review.renames), sum(each.is_open for each in review.rows)
    doubts = [f"{counted(names, 'name')} in place of {'another' if names == 1 else 'others'}"] if names else []
    doubts += [f"{counted(rows, 'row')} that may be stored already, and edited since"] if rows else []
    yield f"{review.file_name} has {', and '.join(doubts)}. Nothing was imported.{changes}"
    yield Message(
        "{replace:cap} to correct the stored games, or {keep} if these are different games. For one line, there are "
        "{replace_line}, {keep_line}, and {leave_line} for the same game as it is stored.",
        replace=replace,
        keep=keep,
        replace_line=Fill(Field.REPLACE_LINE, Blank.N),
        keep_line=Fill(Field.KEEP_LINE, Blank.N),
        leave_line=Fill(Field.LEAVE_LINE, Blank.N),
    )
    if review.is_undated and review.version:
        sentence = "If it is not {file} (import {id}) again, but all new games, {separate}."
        version = review.version
        yield Message(sentence, file=version.file_name, id=version.import_id, separate=Supply(Field.SEPARATE))


def _rename_in_words(rename: RenameQuestion) -> str:
    lines = f"line{'s' if len(rename.lines) > 1 else ''} {listed([str(line) for line in rename.lines], 5)}"
    if rename.proposed is Answer.RENAME:
        effect = f"renames the {rename.subject}, and moves no rating"
    else:
        effect = f"moves {counted(len(rename.lines), 'game')} to another {rename.subject}, a new one"
    return f"{lines}: {rename.new_name} in place of {rename.old_name}\n    replacing {effect}"


def _row_in_words(review: Review, question: RowQuestion) -> str:
    game, after = review.in_words(question.game), review.in_words(question.after)
    row = review.in_words(question.row)
    lines = [f"line {question.line}: {row}", f"game {question.game.id}: {game}"]
    if question.doubt is Doubt.DOUBLED:
        lines.append("replacing voids it, since the ledger has the corrected game already")
    elif after == game:
        lines.append("replacing takes the row for this game, which stays as it is")
    elif after != row:
        lines.append(f"replacing makes it: {after}")
    return "\n    ".join(lines)
