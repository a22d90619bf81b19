"""A report as aligned text. On a narrow terminal it closes up, wraps its words, then goes on in parts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import Any

import click

from app.domain.messages import Words
from app.reports.document import Section
from app.reports.formats.cells import ShownColumn, for_people, naming_count, one_line, tables_for_people
from app.reports.formats.measure import narrowest, padded, text_width, wrapped
from app.reports.report import Report

NARROWEST_TEXT = 18
"""Most names fit in this. Any less would double the table's height."""

_COLOUR_OF_SIGN = {"+": "green", "-": "red"}


def write(report: Report) -> bytes:
    return (draw(report, styled=False, width=None) + "\n").encode()


def draw(report: Report, *, styled: bool, width: int | None, say: Callable[[Words], str] = str) -> str:
    """The lines, with no newline after the last. `width` is None where there is no edge, as in a file or a pipe."""
    heading = " - ".join(filter(None, (report.club, report.title)))
    return draw_sections([Section(heading, [report], report.subtitle)], styled=styled, width=width, say=say)


def draw_sections(
    sections: Sequence[Section], *, styled: bool, width: int | None, say: Callable[[Words], str] = str
) -> str:
    def paragraph(text: str, **style: Any) -> list[str]:
        lines = wrapped(one_line(text), width) if text else []
        return [click.style(line, **style) for line in lines] if styled and style else lines

    blocks = []
    for section in sections:
        blocks += [paragraph(section.heading, bold=True) + paragraph(section.subtitle), []]
        for block in section.blocks:
            if not isinstance(block, Report):
                blocks[-1] += paragraph(say(block))
                continue
            for heading, table in tables_for_people(block):
                blocks.append(paragraph(heading, bold=True))
                blocks += [list(_table(part, styled, width)) for part in _parts(for_people(table), width)]
            if not block.rows:
                blocks.append(paragraph(say(block.empty)))
            blocks += [[line for note in block.notes for line in paragraph(say(note), dim=True)], []]
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _full_width(shown: ShownColumn) -> int:
    return max(map(text_width, (shown.title, *shown.texts)))


def _least_width(shown: ShownColumn, of_text: int = NARROWEST_TEXT) -> int:
    if shown.column.kind != "text":
        return _full_width(shown)
    return min(_full_width(shown), max(of_text, text_width(shown.title), *map(narrowest, shown.texts)))


def _span(widths: Sequence[int], gap: int) -> int:
    return sum(widths) + gap * (len(widths) - 1)


def _parts(columns: list[ShownColumn], width: int | None) -> list[list[ShownColumn]]:
    if width is None or _span([_full_width(shown) for shown in columns], 1) <= width:
        return [columns]
    naming = columns[: naming_count(columns)]
    naming_width = _span([_least_width(shown) for shown in naming], 1)
    parts, used = [list(naming)], naming_width
    for shown in columns[len(naming) :]:
        needed = 1 + _least_width(shown)
        if used + needed > width and len(parts[-1]) > len(naming):
            parts.append(list(naming))
            used = naming_width
        parts[-1].append(shown)
        used += needed
    return parts


def _fitted(columns: Sequence[ShownColumn], width: int | None) -> tuple[list[int], int]:
    """The columns' widths and the gap between them."""
    widths = [_full_width(shown) for shown in columns]
    if width is None or _span(widths, 2) <= width:
        return widths, 2
    # As a last resort a word to a line, which still reads better than rows that the terminal folds.
    for of_text in (NARROWEST_TEXT, 0):
        least = [_least_width(shown, of_text) for shown in columns]
        for _ in range(min(_span(widths, 1) - width, sum(widths) - sum(least))):
            wrappable = (index for index in range(len(widths)) if widths[index] > least[index])
            widths[max(wrappable, key=widths.__getitem__)] -= 1
    return widths, 1


def _table(columns: Sequence[ShownColumn], styled: bool, width: int | None) -> Iterator[str]:
    widths, gap = _fitted(columns, width)

    def line(texts: Sequence[str], *, styled: bool) -> str:
        cells = zip(columns, widths, texts, strict=True)
        return (" " * gap).join(_cell(shown, size, text, styled) for shown, size, text in cells).rstrip()

    header = line([shown.title for shown in columns], styled=False)
    rule = line(["-" * size for size in widths], styled=False)
    yield click.style(header, bold=True) if styled else header
    yield click.style(rule, dim=True) if styled else rule
    for row in zip(*(shown.texts for shown in columns), strict=True):
        for texts in zip_longest(*map(wrapped, row, widths), fillvalue=""):
            yield line(texts, styled=styled)


def _cell(shown: ShownColumn, width: int, text: str, styled: bool) -> str:
    cell = padded(text, width, shown.align)
    if styled and shown.column.kind == "change" and text[:1] in _COLOUR_OF_SIGN:
        return click.style(cell, fg=_COLOUR_OF_SIGN[text[0]])
    return click.style(cell, bold=True) if styled and shown.column.strong and text else cell
