"""The choice above each column of an uploaded table, and what its first rows would then give."""

from collections.abc import Sequence
from itertools import count, takewhile
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.messages import Words
from app.domain.results import BYES
from app.ledger.transaction.ledger import today
from app.readers.records import SKIPPED, TableColumns
from app.readers.tables.layouts import layout_of
from app.readers.tables.preview import first_games, first_players
from app.readers.tables.search import column_title
from app.web.shared import forms

_INCOMPLETE = "Choose White, Black and Result; or First player, Second player and Result; or Winner and Loser."


class Outcome(NamedTuple):
    """The outcome is that of the first rows."""

    header: Sequence[str] = ()
    rows: Sequence[Sequence[object]] = ()
    faults: Sequence[Words] = ()


class Chooser(NamedTuple):
    top: TableColumns
    names: tuple[str, ...]
    is_binding: bool
    """Sending it unchanged names the columns. Otherwise that leaves them to the reader."""
    outcome: Outcome

    @property
    def options(self) -> list[tuple[str, str]]:
        names = (SKIPPED, *self.top.choices)
        return [(name, column_title(name)) for name in names]


def table_in_question() -> str:
    """Choices that were made for one table say nothing of another."""
    return "|".join(forms.text(name) or "" for name in ("sheet", "encoding")) + "|" + (forms.text("kind") or "games")


def columns_sent() -> tuple[str, ...] | None:
    sent = (forms.text(f"column-{number}") for number in count(1))
    chosen = tuple(map(str, takewhile(bool, sent))) if forms.text("columns-of") == table_in_question() else ()
    if chosen and (forms.ticked("columns-binding") or ",".join(chosen) != forms.text("columns-drawn")):
        return chosen
    return forms.parsed("columns", lambda typed: tuple(typed.split(",")))


def chooser_for(top: TableColumns, of_players: bool) -> Chooser:
    sent = columns_sent()
    names = top.names if sent is None or not set(sent) <= {SKIPPED, *top.choices} else sent
    names = (names + (SKIPPED,) * len(top.names))[: len(top.names)]
    try:
        outcome = _players(top, names) if of_players else _games(top, names)
    except Refusal as refusal:
        outcome = Outcome(faults=[refusal.message])
    return Chooser(top, names, sent is not None or bool(top.doubt), outcome)


def _games(top: TableColumns, names: Sequence[str]) -> Outcome:
    chosen = [name for name in names if name != SKIPPED]
    if not layout_of(chosen) and len(set(chosen)) == len(chosen):
        return Outcome(faults=[_INCOMPLETE])
    file = first_games(top, names, today())
    rows = [
        (
            top.rows[row.line][names.index("date")] if "date" in names else "",
            file.people[row.white].name,
            "bye" if row.result in BYES else row.result.replace("1/2", "½"),
            "" if row.black is None else file.people[row.black].name,
            row.list_name or "",
        )
        for row in file.rows
    ]
    sides = ("White", "Black") if all(row.colours_known for row in file.rows) else ("Player", "Opponent")
    header = ("Date", sides[0], "Result", sides[1], "List")
    filled = [index for index in range(len(header)) if any(row[index] for row in rows)]
    return Outcome(
        [header[index] for index in filled],
        [[row[index] for index in filled] for row in rows],
        [each.message for each in file.problems],
    )


def _players(top: TableColumns, names: Sequence[str]) -> Outcome:
    file = first_players(top, names, today())
    rows = [
        (row.person.name, ", ".join(map(str, row.ratings.values())), row.person.born or "", row.person.fide_id or "")
        for row in file.rows
    ]
    return Outcome(("Name", "Rating", "Born", "FIDE id"), rows, [each.message for each in file.problems])
