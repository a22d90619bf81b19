"""An import's open questions: printed as JSON, asked in turn at a terminal, or else refused with their options."""

import json
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from typing import Any

import click

from app.cli.base import remembered
from app.cli.options import FORMAT_KEY, YES_KEY, Parsed, one_of, remembered_option, together
from app.cli.output import deliver, note
from app.cli.remedies import for_the_terminal
from app.domain.errors import Refusal
from app.domain.messages import Message, items, joined
from app.domain.questions import Answer, Answers, Choice, OpenQuestions, Question

_ONE_BY_ONE = Choice("", "Ask me about each")

summary_format = remembered_option(
    FORMAT_KEY,
    "--format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    help="json prints the summary, or the open questions.",
)


def _line_and_id(text: str) -> tuple[int, int | None]:
    if not (found := re.fullmatch(r"([1-9][0-9]{0,8})(?::(?:id:)?([0-9]{1,15}))?", text)):
        raise Refusal("{text!r} is not a line. Write 9, or 9:12 to pair it with id 12.", code="not-a-line", text=text)
    return int(found[1]), int(found[2]) if found[2] else None


_LINE: dict[str, Any] = {"type": click.IntRange(1), "multiple": True, "metavar": "N"}
row_answers = together(
    click.option("--replace", is_flag=True, help="Take the proposed corrections and renames."),
    click.option("--keep", is_flag=True, help="Take none: what looks edited is new."),
    click.option(
        "--replace-line",
        type=Parsed("line", _line_and_id),
        multiple=True,
        metavar="N[:ID]",
        help="Line N corrects what is proposed, or the record with this id. Repeatable.",
    ),
    click.option("--keep-line", **_LINE, help="As --keep, for this line only. Repeatable."),
    click.option("--leave-line", **_LINE, help="This line is what is proposed, which stays as stored. Repeatable."),
)


def take_row_answers(options: dict[str, Any]) -> Answers:
    """`take_row_answers` removes the options of `row_answers` from those of a command."""
    replace, keep, replacing = options.pop("replace"), options.pop("keep"), options.pop("replace_line")
    one_of(replace=replace, keep=keep)
    lines = {
        Answer.REPLACE: [line for line, _ in set(replacing)],
        Answer.KEEP: set(options.pop("keep_line")),
        Answer.LEAVE: set(options.pop("leave_line")),
    }
    by_line = {line: answer for answer, numbers in lines.items() for line in numbers}
    if len(by_line) < sum(map(len, lines.values())):
        raise click.UsageError("A line has two different answers. Give one for each.")
    for_all = Answer.REPLACE if replace else Answer.KEEP if keep else None
    return Answers(for_all, by_line, pairs={line: record for line, record in replacing if record is not None})


def asking(attempt: Callable[[Answers], Mapping[str, object]], answers: Answers) -> None:
    """`attempt` reads the files, carries out the step, and gives the summary that JSON shows."""
    if remembered(FORMAT_KEY) == "json":
        _in_json(attempt, answers)
        return
    while True:
        try:
            attempt(answers)
        except OpenQuestions as raised:
            if remembered(YES_KEY) or not sys.stdin.isatty():
                raise
            # One answer may settle the other questions or change them, so the import runs again after each.
            answers = answers.adding(_answers_to(raised.questions[0]))
        else:
            return


def _in_json(attempt: Callable[[Answers], Mapping[str, object]], answers: Answers) -> None:
    try:
        with redirect_stdout(sys.stderr):
            summary = attempt(answers)
    except OpenQuestions as raised:
        questions = [
            {"code": each.text.code, **each.data, "text": for_the_terminal(each.text)} for each in raised.questions
        ]
        _print({"questions": questions})
        raise
    _print(summary)


def refusal_in_json(refusal: Refusal) -> None:
    """A program that asked for JSON gets the code. Open questions have been printed already, with theirs."""
    if remembered(FORMAT_KEY) == "json" and not isinstance(refusal, OpenQuestions):
        click.echo(json.dumps({"refusal": {"code": refusal.code, "text": for_the_terminal(refusal.message)}}, indent=2))


def _print(document: Mapping[str, object]) -> None:
    deliver(f"{json.dumps(document, indent=2)}\n".encode())


def _answers_to(question: Question) -> dict[str, str]:
    parts = [part for part in question.parts if part.is_open]
    if not parts:
        note(question.text)
        return {question.key: _chosen(question.choices)}
    if len(parts) == 1:
        note(question.text)
        return _answers_to(parts[0])
    note(joined([question.text, items([part.text for part in parts], len(parts))], ""))
    # A second answer for all would overrule the first, also in the rows that it has settled.
    if not question.answer and (for_all := _chosen([_ONE_BY_ONE, *question.choices])):
        return {question.key: for_all}
    return {key: value for part in parts for key, value in _answers_to(part).items()}


def _chosen(choices: Sequence[Choice]) -> str:
    """There is no default: Enter alone asks again."""
    for number, choice in enumerate(choices, 1):
        note(Message("  {number}. {label}", number=number, label=choice.label))
    note("  0. Stop, and import nothing")
    typed: int = click.prompt("Type a number", type=click.IntRange(0, len(choices)), err=True)
    if not typed:
        raise Refusal("Stopped. Nothing was imported.", code="stopped")
    return choices[typed - 1].value
