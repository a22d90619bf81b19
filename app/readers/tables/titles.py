"""The round and the date that the titles above and between a file's games give to them."""

from app.readers.records import ReadOptions
from app.readers.source.sheets import PLAIN_TEXT, Line
from app.readers.tables.table import Table
from app.readers.values.titles import dates_in, has_day_without_year, round_in

ROUND_OF_TITLE, DATE_OF_TITLE, ABSENT = -3, -2, -1
"""In `Titles.cells`, which are added to every row. The last is empty, and stands for any column that is lacking."""


class Titles:
    def __init__(self, options: ReadOptions) -> None:
        self.cells = ["", "", ""]
        self._has_stand_in = options.date is not None
        self._last_line = 0
        self._level = 0
        """Of the heading that gave the round or the date. Another of its rank ends them."""
        self._is_top = True
        self._is_fresh = False
        """No game has come since they were given."""

    def begin(self, table: Table) -> None:
        for title in table.document.above(table.sheet, table.first_line - bool(table.header), self._last_line):
            self._read(title)
        self._last_line = table.first_line - 1

    def read_between_games(self, title: Line) -> None:
        if title.number > self._last_line + 1:
            self._is_top = self._is_fresh = False
        self._last_line = title.number
        self._read(title)

    def end(self, line: int) -> None:
        self._last_line, self._is_top, self._is_fresh = line, False, False

    def _read(self, title: Line) -> None:
        number, dates, cells = round_in(title.text), dates_in(title.text), self.cells
        if not self._is_fresh and title.level <= self._level and title.level < PLAIN_TEXT:
            cells[ROUND_OF_TITLE] = cells[DATE_OF_TITLE] = ""
        if number:
            if not self._is_fresh or cells[ROUND_OF_TITLE] not in ("", str(number)):
                cells[DATE_OF_TITLE] = ""
            cells[ROUND_OF_TITLE] = str(number)
        if not self._is_fresh and (len(dates) > 1 or has_day_without_year(title.text)):
            cells[DATE_OF_TITLE] = ""
        # A date at the very top may be the file's own, so the organiser's comes first.
        is_overruled = self._is_top and self._has_stand_in and not cells[ROUND_OF_TITLE] and title.level == PLAIN_TEXT
        if len(dates) == 1 and not is_overruled:
            cells[DATE_OF_TITLE] = dates[0]
        if number or len(dates) == 1:
            self._level = min(title.level, self._level) if self._is_fresh else title.level
            self._is_fresh = True
