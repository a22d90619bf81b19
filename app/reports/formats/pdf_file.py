"""A report as an A4 sheet for the noticeboard, set by typst from `templates/sheet.typ`."""

import json
import re
from importlib.resources import files
from typing import Any

from app.domain.errors import Refusal
from app.reports.formats.cells import ShownColumn, for_people, naming_count, one_line
from app.reports.formats.measure import LONGEST_WHOLE_WORD, pieces, text_width
from app.reports.report import Report

MEASURED_PER_COLUMN = 40
LETTERS_BETWEEN_BREAKS = 8

# typst carries Latin, Greek and Cyrillic within it. Only other scripts are worth a search of the system's fonts.
_OTHER_SCRIPTS = re.compile("[^\x00-\u052f\u1e00-\u2212]")


def write(report: Report) -> bytes:
    try:
        import typst
    except ImportError as error:
        raise Refusal(
            "Writing a PDF needs the package typst, which is not installed. Run `pip install typst` in the "
            'environment that holds clubledger, or install clubledger again with its extra: `pip install ".[pdf]"` '
            "in its source folder. An .html file needs nothing more, and prints well from a browser."
        ) from error
    # The template gets users' text as data, so none of it is ever read as markup.
    data = json.dumps(_sheet(report), ensure_ascii=False)
    template = (files("app.reports") / "templates" / "sheet.typ").read_bytes()
    return typst.compile(template, sys_inputs={"report": data}, ignore_system_fonts=not _OTHER_SCRIPTS.search(data))


def _sheet(report: Report) -> dict[str, Any]:
    columns = for_people(report)
    return {
        "club": _breakable(report.club),
        "title": _breakable(report.title),
        "subtitle": _breakable(report.subtitle),
        "notes": [_breakable(str(note)) for note in report.notes],
        "empty": _breakable(str(report.empty)),
        "count": len(report.rows),
        "naming": naming_count(columns),
        "columns": [_column(shown) for shown in columns],
    }


def _column(shown: ShownColumn) -> dict[str, Any]:
    texts = [_breakable(text) for text in shown.texts]
    if shown.column.kind == "change":
        texts = [re.sub("^-", "−", text) for text in texts]
    return {
        "title": shown.title,
        "kind": shown.column.kind,
        "strong": shown.column.strong,
        "texts": texts,
        "longest": sorted(dict.fromkeys(texts), key=text_width, reverse=True)[:MEASURED_PER_COLUMN],
    }


def _breakable(text: str) -> str:
    """With zero-width spaces in any word so long that it would run into the next column."""
    return " ".join(
        "\u200b".join(pieces(word, LETTERS_BETWEEN_BREAKS)) if text_width(word) > LONGEST_WHOLE_WORD else word
        for word in one_line(text).split(" ")
    )
