"""An import's open questions: printed as JSON, asked in turn at a terminal, or else refused with their options."""

import json
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout

import click

from app.cli.base import remembered
from app.cli.options import FORMAT_KEY, YES_KEY, remembered_option
from app.cli.output import deliver, note
from app.cli.remedies import for_the_terminal
from app.domain.errors import Refusal
from app.domain.messages import Message, items, joined
from app.domain.questions import Answers, Choice, OpenQuestions, Question

_ONE_BY_ONE = Choice("", "Ask me about each")

summary_format = remembered_option(
    FORMAT_KEY,
    "--format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    help="json prints the summary, or the open questions.",
)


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
    if for_all := _chosen([_ONE_BY_ONE, *question.choices]):
        return {question.key: for_all}
    return {key: value for part in parts for key, value in _answers_to(part).items()}


def _chosen(choices: Sequence[Choice]) -> str:
    """There is no default: Enter alone asks again."""
    for number, choice in enumerate(choices, 1):
        note(Message("  {number}. {label}", number=number, label=choice.label))
    note("  0. Stop, and import nothing")
    number: int = click.prompt("Type a number", type=click.IntRange(0, len(choices)), err=True)
    if not number:
        raise Refusal("Stopped. Nothing was imported.", code="stopped")
    return choices[number - 1].value
