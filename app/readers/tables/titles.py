"""The round, the date and the list that the titles above and between a file's games give to them."""

from app.domain.messages import Message
from app.readers.faults import DATE, quoted
from app.readers.hints import telling_titles
from app.readers.records import ReadOptions
from app.readers.source.sheets import PLAIN_TEXT, Form, Line
from app.readers.tables.table import Table
from app.readers.values.titles import dates_in, has_day_without_year, list_in, round_in

LIST_OF_TITLE, ROUND_OF_TITLE, DATE_OF_TITLE, ABSENT = -4, -3, -2, -1
"""In `Titles.cells`, which are added to every row. The last is empty, and stands for any column that is lacking."""


def _is_heading(title: Line) -> bool:
    return title.level < PLAIN_TEXT or title.text.rstrip().endswith(":")


class Titles:
    def __init__(self, options: ReadOptions, *, has_several_tables: bool) -> None:
        self._has_several_tables = has_several_tables
        self.cells = ["", "", "", ""]
        self.headings: list[str] = []
        """These titles gave no list, and may hint at one."""
        self._is_on_page = True
        self.warnings: list[Message] = []
        self._top_date: Line | None = None
        """The text that gave the date, if that may be the file's own."""
        self._has_stand_in = options.date is not None
        self._last_line = 0
        self._level = 0
        """Of the heading that gave the round or the date. Another of its rank ends them."""
        self._list_level = 0
        self._list_has_games = False
        self._is_top = True
        self._is_fresh = False
        """No game has come since they were given."""

    def begin(self, table: Table) -> None:
        self._is_on_page, self._list_has_games = table.is_on_page, False
        above = table.document.above(table.sheet, table.first_line - bool(table.header), self._last_line)
        if table.document.form is Form.WORKBOOK:
            # One tab's titles say nothing of the next one's games, and only among several does its name date them.
            self.cells[:], self._is_top, self._top_date = ["", "", "", ""], True, None
            self._read_heading(tab := Line(0, table.sheet.title, 1), goes_on=False)
            above = [tab, *above] if self._has_several_tables else above
        for title in above:
            self._read(title)
        if table.is_on_page:
            self.headings += telling_titles(table.document, [line for line in above if not _is_heading(line)])
        top = self._top_date if self.cells[DATE_OF_TITLE] and self._is_top and "date" not in table.columns else None
        if top and any(title.level < PLAIN_TEXT and title.number > top.number for title in above):
            sentence = "The date was taken from {text}, above the games' heading. If that is wrong, give {date}."
            self.warnings.append(Message(sentence, text=quoted(top.text), date=DATE))
        self._last_line = table.first_line - 1

    def read_between_games(self, title: Line) -> None:
        if title.number > self._last_line + 1:
            self._is_top, self._is_fresh, self._list_has_games = False, False, True
        self._last_line = title.number
        if self._is_on_page and not _is_heading(title):
            self.headings.append(title.text)
        self._read(title)

    def end(self, line: int) -> None:
        self._last_line, self._is_top, self._is_fresh = line, False, False

    def _read(self, title: Line) -> None:
        if title.is_link:
            return
        number, dates, cells = round_in(title.text), dates_in(title.text), self.cells
        if _is_heading(title):
            self._read_heading(title, goes_on=bool(number or dates))
        elif title.text and not self._is_on_page:
            self._read_row(title, goes_on=bool(number or dates))
        if not self._is_fresh and title.level <= self._level and title.level < PLAIN_TEXT:
            cells[ROUND_OF_TITLE] = cells[DATE_OF_TITLE] = ""
        if number:
            if not self._is_fresh or cells[ROUND_OF_TITLE] not in ("", str(number)):
                cells[DATE_OF_TITLE] = ""
            cells[ROUND_OF_TITLE] = str(number)
        if not self._is_fresh and (len(dates) > 1 or has_day_without_year(title.text)):
            cells[DATE_OF_TITLE] = ""
        # A date at the very top may be the file's own, so the organiser's comes first.
        is_at_top = self._is_top and not cells[ROUND_OF_TITLE] and title.level == PLAIN_TEXT
        if len(dates) == 1 and not (is_at_top and self._has_stand_in):
            cells[DATE_OF_TITLE], self._top_date = dates[0], title if is_at_top else None
        if number or len(dates) == 1:
            self._level = min(title.level, self._level) if self._is_fresh else title.level
            self._is_fresh = True

    def _read_heading(self, title: Line, goes_on: bool) -> None:
        """`Blitz` holds until a heading that outranks it, or one of its rank that is not just the next round."""
        if named := list_in(title.text):
            self.cells[LIST_OF_TITLE], self._list_level, self._list_has_games = named, title.level, False
            return
        self.headings.append(title.text)
        if title.level < self._list_level + (not goes_on):
            self.cells[LIST_OF_TITLE] = ""

    def _read_row(self, title: Line, goes_on: bool) -> None:
        """A sheet's row may be a heading or a note. So one that follows the games of `Blitz` leaves their list open."""
        if list_in(title.text) or not self.cells[LIST_OF_TITLE]:
            self._read_heading(title, goes_on)
        elif self._list_has_games and not goes_on and self._list_level == PLAIN_TEXT:
            self.headings.append(f"{self.cells[LIST_OF_TITLE]}, then {title.text}")
            self.cells[LIST_OF_TITLE] = ""
        else:
            self.headings.append(title.text)
