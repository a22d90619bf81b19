"""A report as aligned text. On a narrow terminal it closes up, wraps its words, then goes on in parts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import repeat, zip_longest
from typing import IO, Any

import click

from app.domain.messages import Words
from app.reports.formats.cells import ShownColumn, batches_of, for_people, naming_count, one_line, tables_for_people
from app.reports.formats.measure import narrowest, padded, text_width, wrapped
from app.reports.report import Report, Section

NARROWEST_TEXT = 18
"""Most names fit in this. Any less would double the table's height."""

_COLOUR_OF_SIGN = {"+": "green", "-": "red"}


def write(report: Report, file: IO[bytes]) -> None:
    for line in lines_of(sections_of(report), styled=False, width=None):
        file.write(f"{line}\n".encode())


def sections_of(report: Report) -> list[Section]:
    return [Section(" - ".join(filter(None, (report.club, str(report.title)))), [report], report.subtitle)]


def lines_of(
    sections: Sequence[Section], *, styled: bool, width: int | None, say: Callable[[Words], str] = str
) -> Iterator[str]:
    """`width` is None where there is no edge, as in a file or a pipe."""
    begun = False
    for block in _blocks(sections, styled, width, say):
        for index, line in enumerate(block):
            if begun and not index:
                yield ""
            yield line
            begun = True


def _blocks(
    sections: Sequence[Section], styled: bool, width: int | None, say: Callable[[Words], str]
) -> Iterator[Iterable[str]]:
    """The blocks that are not empty stand a blank line apart."""

    def paragraph(text: str, **style: Any) -> list[str]:
        lines = wrapped(one_line(text), width) if text else []
        return [click.style(line, **style) for line in lines] if styled and style else lines

    for section in sections:
        yield paragraph(section.heading, bold=True) + paragraph(section.subtitle)
        text: list[str] = []
        for block in section.blocks:
            if not isinstance(block, Report):
                text += paragraph(say(block))
                continue
            yield text
            text = []
            for heading, table in tables_for_people(block):
                yield paragraph(heading, bold=True)
                for part in _parts(_widest(table), width):
                    yield _table(table, part, styled, width)
            if not block.rows:
                yield paragraph(say(block.empty))
            yield [line for note in block.notes for line in paragraph(say(note), dim=True)]
        yield text


def _widest(report: Report) -> list[ShownColumn]:
    """The columns keep only the texts that decide their widths: the longest, and the one with the longest word."""
    columns = for_people(replace(report, rows=()))
    for rows in batches_of(report):
        for kept, shown in zip(columns, for_people(replace(report, rows=rows)), strict=True):
            texts = {*kept.texts, *shown.texts}
            measures = (text_width, narrowest) if shown.column.kind == "text" else (text_width,)
            kept.texts[:] = [max(texts, key=measure) for measure in measures]
    return columns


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
    """`_fitted` gives the columns' widths and the gap between them."""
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


def _table(report: Report, columns: Sequence[ShownColumn], styled: bool, width: int | None) -> Iterator[str]:
    """The rows are joined here because rich's Table takes a quarter of a minute over 30,000 games."""
    widths, gap = _fitted(columns, width)

    def line(cells: Iterable[str]) -> str:
        return (" " * gap).join(cells).rstrip()

    header = line(padded(shown.title, size, shown.align) for shown, size in zip(columns, widths, strict=True))
    rule = line("-" * size for size in widths)
    yield click.style(header, bold=True) if styled else header
    yield click.style(rule, dim=True) if styled else rule
    for rows in batches_of(report):
        batch = for_people(replace(report, columns=[shown.column for shown in columns], rows=rows))
        for row in zip(*map(_cells, batch, widths, repeat(styled)), strict=True):
            for cells in zip_longest(*row):
                yield line(cell or " " * size for cell, size in zip(cells, widths, strict=True))


def _cells(shown: ShownColumn, width: int, styled: bool) -> Iterator[list[str]]:
    """Each cell comes as its lines. A text that comes again is laid out once."""
    laid_out = {text: [_cell(shown, width, line, styled) for line in wrapped(text, width)] for text in set(shown.texts)}
    return map(laid_out.__getitem__, shown.texts)


def _cell(shown: ShownColumn, width: int, text: str, styled: bool) -> str:
    cell = padded(text, width, shown.align)
    if styled and shown.column.kind == "change" and text[:1] in _COLOUR_OF_SIGN:
        return click.style(cell, fg=_COLOUR_OF_SIGN[text[0]])
    return click.style(cell, bold=True) if styled and shown.column.strong and text else cell
