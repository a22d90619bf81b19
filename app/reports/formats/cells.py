"""Which columns each audience gets, and how a value reads to a person."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from types import NoneType
from typing import Any, Literal, NamedTuple

from app.domain.language import Worded, decimal_mark, tr
from app.domain.lists import ListName, list_in_words
from app.domain.streams import Stream, in_batches
from app.reports.report import Column, Report, Row

MOST_DECIMALS = 2
CELLS_IN_A_BATCH = 20_000

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


class ShownColumn(NamedTuple):
    column: Column
    title: str
    texts: list[str]
    """There is one for each row of the report."""

    @property
    def align(self) -> Literal["left", "center", "right"]:
        if self.column.kind == "text":
            return "left"
        return "center" if self.column.kind == "mark" else "right"


def batches_of(report: Report) -> Iterable[Collection[Row]]:
    """Rows that are in memory already make one batch. People see a column's decimals lined up within a batch."""
    if isinstance(report.rows, Stream):
        return in_batches(report.rows, 1 + CELLS_IN_A_BATCH // len(report.columns))
    return [report.rows] if report.rows else []


def for_programs(report: Report) -> list[Column]:
    return [column for column in report.columns if column.audience != "people"]


def for_people(report: Report) -> list[ShownColumn]:
    return [
        ShownColumn(column, one_line(column.title), _texts(column, report.rows))
        for column in report.columns
        if column.audience != "programs"
    ]


def tables_for_people(report: Report) -> list[tuple[str, Report]]:
    """`tables_for_people` gives the tables that have rows, each with its heading. The main one has no heading."""
    if report.apart is None:
        return [("", report)] if report.rows else []
    title, columns, holds = report.apart
    main = replace(report, rows=[row for row in report.rows if not holds(row)], apart=None)
    rest = Report(title, columns, list(filter(holds, report.rows)))
    return [(heading, table) for heading, table in (("", main), (title, rest)) if table.rows]


def naming_count(columns: Sequence[ShownColumn]) -> int:
    """`naming_count` gives how many leading columns say whose row it is.

    A table that is too wide repeats them in each of its parts.
    """
    return next((index + 1 for index, shown in enumerate(columns[:3]) if shown.column.kind == "text"), 1)


def one_line(text: str) -> str:
    """A control character would break a row or steer a terminal."""
    text = str(text)
    return text if text.isprintable() else _CONTROLS.sub(" ", text)


def _texts(column: Column, rows: Collection[Row]) -> list[str]:
    key = column.key
    values: list[Any] = list(map(column.display, rows)) if column.display else [row.get(key) for row in rows]
    kinds = set(map(type, values)) - {NoneType}
    if kinds <= {str, Worded}:
        texts = [str(value) if value else "" for value in values]
        return texts if "".join(texts).isprintable() else list(map(one_line, texts))
    if kinds == {int} and column.kind != "change":
        return ["" if value is None else f"{value}" for value in values]
    # The whole column gets the same decimals, so that its points stand in line.
    decimals = max((_decimals_needed(value) for value in values if isinstance(value, float)), default=0)
    signed, mark = column.kind == "change", decimal_mark()
    return [
        _number(value, decimals, mark, signed=signed) if type(value) in (int, float) else _text(value)
        for value in values
    ]


def _decimals_needed(value: float) -> int:
    return len(f"{value:.{MOST_DECIMALS}f}".partition(".")[2].rstrip("0"))


@lru_cache(maxsize=4096, typed=True)
def _number(value: float, decimals: int, mark: str, *, signed: bool) -> str:
    sign = "+" if signed and round(value, decimals) else ""
    return f"{value:{sign}z.{decimals}f}".replace(".", mark)


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, ListName):
        return list_in_words(value)
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    return one_line(str(value))
