"""The tables and the text of a saved web page. Nothing in it is run or fetched."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from app.domain.errors import Refusal
from app.domain.limits import MAX_PAGE_CELLS, MAX_PAGE_DEPTH
from app.domain.names import STRAY_BYTE
from app.readers.faults import file_fault
from app.readers.source.aligned import split_text
from app.readers.source.file import Source
from app.readers.source.sheets import PLAIN_TEXT, Document, Form, Line, Row, Sheet, sheet_of
from app.readers.words import group

LINE_ATTRIBUTE = "data-source-line"
"""Where a page was made from other text, this holds the line there.

Otherwise lines are counted as the page shows them.
"""

_UNSEEN = {*group("head script style template noscript nav select button svg iframe textarea sup -comment")}
_STRUCK_OUT = group("del s strike")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = {
    *_HEADINGS,
    *group("p div br hr li ul ol dl dt dd tr table caption section article header footer main blockquote center"),
}
_SELF_CLOSING = {*group("br hr img input link meta col area base wbr p li dt dd option tr td th tbody thead")}
_TAG = re.compile(r"<(/?)([a-z][a-z0-9-]*)[^<>]*(?<!/)>", re.IGNORECASE)
# Vega gives the colour, or a forfeit, only as the class of the opponent's number.
_MARK_OF_CLASS = {"cw": "w", "cb": "b", "cf": "f"}
_STRAY_BYTE_IN_TRANSIT = "\ufdd0"
_CELLS_OF_A_DATA_ROW = 5


def as_declared(source: Source) -> str:
    """The parser decodes the page as a browser would. It is given only the text, since nesting is not checked yet."""
    with source.open() as stream:
        return LexborHTMLParser(b"<plaintext>" + stream.read(), encoding=True).text()


def read_html(name: str, html: str) -> Document:
    _check_nesting(name, html)
    tree = LexborHTMLParser(STRAY_BYTE.sub(_STRAY_BYTE_IN_TRANSIT, html))
    page = _Page(name)
    if tree.body:
        page.walk(tree.body, 0)
    page.end_line()
    title = tree.css_first("title")
    return Document(name, Form.PAGE, page.sheets, page.lines, _spaced(title.text()) if title else "")


def _check_nesting(name: str, html: str) -> None:
    """Nesting is checked before parsing, whose time grows with the square of the depth."""
    opened: list[str] = []
    for match in _TAG.finditer(html):
        tag = match[2].lower()
        if tag in ("td", "th", "tr") and "table" in opened:
            del opened[len(opened) - opened[::-1].index("table") :]
        elif match[1] and tag in opened:
            del opened[len(opened) - 1 - opened[::-1].index(tag) :]
        elif not match[1] and tag not in _SELF_CLOSING:
            opened.append(tag)
            if len(opened) > MAX_PAGE_DEPTH:
                raise _too_deep(name)


def _too_deep(name: str) -> Refusal:
    message = "The page is nested more than {max_page_depth} deep. Copy its table into a spreadsheet, and import that."
    return file_fault(name, None, message, code="page-too-deep", max_page_depth=MAX_PAGE_DEPTH)


class _Page:
    def __init__(self, name: str) -> None:
        self.sheets: list[Sheet] = []
        self.lines: list[Line] = []
        self._name, self._next_line, self._cells = name, 1, 0
        self._pieces: list[str] = []
        self._listed_link = ""

    def walk(self, parent: LexborNode, depth: int) -> None:
        for node in self._children(parent, depth):
            if node.is_text_node:
                self._pieces.append(node.text_content or "")
            elif node.tag == "pre":
                self._start_block(node)
                self._add_text(node.text().split("\n"))
            elif node.tag == "table" and _holds_data(node):
                self._start_block(node)
                self._add_table(node, depth)
            elif node.tag in _BLOCKS:
                self._start_block(node)
                self.walk(node, depth + 1)
                self.end_line(_HEADINGS.get(node.tag or "", PLAIN_TEXT))
            else:
                self.walk(node, depth + 1)
                self._pieces.append(" " if node.tag in ("td", "th") else "")
                if node.tag == "a" and parent.tag == "li":
                    self._listed_link = _spaced(node.text())

    def end_line(self, level: int = PLAIN_TEXT) -> None:
        if text := _spaced("".join(self._pieces)):
            self.lines.append(Line(self._take_line(), text, level, is_link=text == self._listed_link))
        self._listed_link = ""
        self._pieces.clear()

    def _children(self, parent: LexborNode, depth: int) -> Iterator[LexborNode]:
        if depth > MAX_PAGE_DEPTH:
            raise _too_deep(self._name)
        return (node for node in parent.iter(include_text=True) if node.tag not in _UNSEEN)

    def _start_block(self, node: LexborNode) -> None:
        self.end_line()
        self._next_line = max(self._next_line, _number(node, LINE_ATTRIBUTE))

    def _take_line(self) -> int:
        self._next_line += 1
        return self._next_line - 1

    def _add_text(self, texts: list[str]) -> None:
        sheets, lines = split_text([Line(self._take_line(), _restored(text)) for text in texts])
        self.sheets += sheets
        self.lines += lines

    def _add_table(self, table: LexborNode, depth: int) -> None:
        for caption in (node for node in table.iter() if node.tag == "caption"):
            self.walk(caption, depth + 1)
        rows: list[Row] = []
        spans: dict[int, list[range]] = {}
        hanging: dict[int, tuple[int, str]] = {}
        for position, row in enumerate(_rows(table)):
            self._start_block(row)
            line, own = self._take_line(), _cells(row)
            placed = {column: text for column, (last, text) in hanging.items() if last >= position}
            column = 0
            for cell in own:
                while column in placed:
                    column += 1
                text = self._cell_text(cell, depth)
                across = range(column, column + min(_number(cell, "colspan"), 100))
                placed |= dict.fromkeys(across, "") | {column: text}
                if (down := _number(cell, "rowspan")) > 1:
                    hanging |= {each: (position + down - 1, placed[each]) for each in across}
                if len(across) > 1:
                    spans.setdefault(line, []).append(across)
            cells = [placed.get(each, "") for each in range(max(placed, default=-1) + 1)]
            self._count(len(cells))
            rows.append((line, cells[:1] if len(own) == 1 and not any(cells[1:]) else cells))
        sheet = sheet_of(rows, spans)
        if len(sheet.head) == 1:
            self.lines.append(sheet.line_of(sheet.head[0]))
        if sheet.head:
            self.sheets.append(sheet)

    def _count(self, cells: int) -> None:
        self._cells += cells
        if self._cells > MAX_PAGE_CELLS:
            message = "The page has more than the limit of {max_page_cells:,} cells. Save its table as CSV."
            raise file_fault(self._name, None, message, code="table-too-large", max_page_cells=MAX_PAGE_CELLS)

    def _cell_text(self, cell: LexborNode, depth: int) -> str:
        return "\n".join(filter(None, map(_spaced, self._inner_text(cell, depth).split("\0"))))

    def _inner_text(self, parent: LexborNode, depth: int) -> str:
        """The text has a null character where a line ends. A table within a cell is a pop-up, unless it is one row."""
        pieces, struck = [], []
        for node in self._children(parent, depth):
            if node.is_text_node:
                pieces.append(node.text_content or "")
            elif node.tag in _STRUCK_OUT:
                struck.append(self._inner_text(node, depth + 1))
            elif not _is_hidden(node) and (node.tag != "table" or len(_rows(node)) < 2):
                text = self._inner_text(node, depth + 1)
                if text.strip().isdigit():
                    text = text.rstrip() + _MARK_OF_CLASS.get(node.attributes.get("class") or "", "") + " "
                pieces.append(f"\0{text}\0" if node.tag in _BLOCKS or node.tag == "td" else text)
        # What is struck out was corrected, or else is the name of a player who withdrew.
        return "".join(pieces if any(map(str.isalnum, "".join(pieces))) else pieces + struck)


def _is_hidden(node: LexborNode) -> bool:
    """Within a cell, that is a key to sort by. A whole table may only be on another tab."""
    return "hidden" in node.attributes or "display:none" in (node.attributes.get("style") or "").replace(" ", "")


def _rows(table: LexborNode) -> list[LexborNode]:
    return [row for part in table.iter() for row in part.iter() if row.tag == "tr"]


def _cells(row: LexborNode) -> list[LexborNode]:
    return [cell for cell in row.iter() if cell.tag in ("td", "th")]


def _holds_data(table: LexborNode) -> bool:
    """Older pages are laid out in tables, whose few cells hold the real ones."""
    widths = [len(_cells(row)) for row in _rows(table)]
    if sum(width >= _CELLS_OF_A_DATA_ROW for width in widths) > 2:
        return True
    if table.css_first("pre") or any(len(_rows(inner)) > 1 for inner in table.css("table") if inner != table):
        return False
    return max(widths, default=0) > 1 or table.css_first("th") is not None


def _number(node: LexborNode, attribute: str) -> int:
    found = re.match("[0-9]{1,7}", (node.attributes.get(attribute) or "").strip())
    return max(int(found[0]), 1) if found else 1


def _spaced(text: str) -> str:
    return _restored(" ".join(text.split()))


def _restored(text: str) -> str:
    return text.replace(_STRAY_BYTE_IN_TRANSIT, "\udcff")
