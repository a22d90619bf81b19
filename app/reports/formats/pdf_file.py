"""A report or a newsletter on A4, set by typst from the templates."""

import json
import re
from importlib.resources import files
from typing import IO, Any

from rich.cells import chop_cells

from app.domain.errors import Refusal
from app.domain.language import in_force, tr
from app.reports.formats.cells import ShownColumn, for_people, naming_count, one_line, tables_for_people
from app.reports.formats.measure import LONGEST_WHOLE_WORD, text_width
from app.reports.newsletter import Item, Newsletter, Part
from app.reports.report import Report

MEASURED_PER_COLUMN = 40
LETTERS_BETWEEN_BREAKS = 8

# typst carries Latin, Greek and Cyrillic within it. Only other scripts are worth a search of the system's fonts.
_OTHER_SCRIPTS = re.compile("[^\x00-\u052f\u1e00-\u2212]")


def write(report: Report, file: IO[bytes]) -> None:
    file.write(_typeset("sheet.typ", _sheet(report)))


def write_newsletter(letter: Newsletter) -> bytes:
    heading = {key: _breakable(getattr(letter, key)) for key in ("club", "title", "subtitle")}
    parts = list(map(_part, letter.parts))
    return _typeset("newsletter.typ", {**heading, "parts": parts, "notes": list(map(_breakable, letter.notes))})


def _typeset(layout: str, content: dict[str, Any]) -> bytes:
    try:
        import typst
    except ImportError as error:
        raise Refusal(
            "Writing a PDF needs the package typst, which is not installed. Run `pip install typst` in the "
            'environment that holds clubledger, or install clubledger again with its extra: `pip install ".[pdf]"` '
            "in its source folder. An .html file needs nothing more, and prints well from a browser.",
            code="pdf-needs-typst",
        ) from error
    # The template gets users' text as data, so none of it is ever read as markup.
    frame = {"language": in_force().code.partition("_")[0], "page": tr("Page {page} of {pages}")}
    data = json.dumps(content | frame, ensure_ascii=False)
    template = b"\n".join((files("app.reports") / "templates" / name).read_bytes() for name in ("frame.typ", layout))
    return typst.compile(template, sys_inputs={"report": data}, ignore_system_fonts=not _OTHER_SCRIPTS.search(data))


def _sheet(report: Report) -> dict[str, Any]:
    tables = [(heading, for_people(table)) for heading, table in tables_for_people(report)]
    return {
        "club": _breakable(report.club),
        "title": _breakable(report.title),
        "subtitle": _breakable(report.subtitle),
        "notes": [_breakable(str(note)) for note in report.notes],
        "empty": _breakable(str(report.empty)),
        "count": len(report.rows),
        "picture": report.picture and report.picture._asdict(),
        "tables": [
            {"heading": str(heading), "naming": naming_count(columns), "columns": list(map(_column, columns))}
            for heading, columns in tables
        ],
    }


def _part(part: Part) -> dict[str, Any]:
    return {
        "heading": str(part.heading),
        "listings": [
            {"title": _breakable(each.title), "note": _breakable(each.note), "items": list(map(_item, each.items))}
            for each in part.listings
        ],
        "columns": list(map(_column, for_people(part.table))) if part.table else [],
        "notes": [_breakable(str(note)) for note in part.table.notes] if part.table else [],
    }


def _item(item: Item) -> dict[str, str]:
    return {
        "place": str(item.place or ""),
        "text": _breakable(item.text),
        "detail": _breakable(item.detail),
        "figure": _with_true_minus(item.figure),
    }


def _with_true_minus(figure: str) -> str:
    return re.sub("^-", "−", str(figure))


def _column(shown: ShownColumn) -> dict[str, Any]:
    texts = [_breakable(text) for text in shown.texts]
    if shown.column.kind == "change":
        texts = list(map(_with_true_minus, texts))
    return {
        "title": shown.title,
        "kind": shown.column.kind,
        "strong": shown.column.strong,
        "texts": texts,
        "longest": sorted(dict.fromkeys(texts), key=text_width, reverse=True)[:MEASURED_PER_COLUMN],
    }


def _breakable(text: str) -> str:
    """Zero-width spaces go into any word so long that it would run into the next column."""
    return " ".join(
        "\u200b".join(chop_cells(word, LETTERS_BETWEEN_BREAKS)) if text_width(word) > LONGEST_WHOLE_WORD else word
        for word in one_line(text).split(" ")
    )
