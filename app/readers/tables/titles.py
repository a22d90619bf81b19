"""The round, the date and the list that the titles above and between a file's games give to them."""

from app.domain.messages import Message
from app.readers.faults import DATE, quoted
from app.readers.hints import is_a_hint, telling_titles
from app.readers.records import ReadOptions
from app.readers.source.sheets import PLAIN_TEXT, Form, Line
from app.readers.tables.game_lines import is_bye_line
from app.readers.tables.table import Table
from app.readers.values.titles import dates_in, has_day_without_year, list_in, round_in

LIST_OF_TITLE, ROUND_OF_TITLE, DATE_OF_TITLE, ABSENT = -4, -3, -2, -1
"""These are places in `Titles.cells`, which are added to every row.

The last is empty, and stands for any column that is lacking.
"""
_THEN, _SHOWN = ", then ", 55


def _is_heading(title: Line) -> bool:
    return title.level < PLAIN_TEXT or title.text.rstrip().endswith(":")


def _followed(hint: str, note: Line) -> Line:
    return note._replace(text=f"{hint.partition(_THEN)[0][:_SHOWN]}{_THEN}{note.text[:_SHOWN]}")


class Titles:
    def __init__(self, options: ReadOptions, *, has_several_tables: bool) -> None:
        self._has_several_tables = has_several_tables
        self.cells = ["", "", "", ""]
        self.hints_from: dict[int, list[str]] = {}
        """From each of these lines on, these titles hint at a list or a variant. The nearest comes first."""
        self._hints: list[Line] = []
        self._is_on_page = True
        self.warnings: list[Message] = []
        self._top_date: Line | None = None
        """`_top_date` is the text that gave the date, if that may be the file's own."""
        self._has_stand_in = options.date is not None
        self._last_line = 0
        self._level = 0
        """`_level` is the level of the heading that gave the round or the date. Another of its rank ends them."""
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
            self._hints, self._list_level = [], 0
            self._note_hint(Line(0, table.sheet.title, 0))
            self._read_heading(tab := Line(0, table.sheet.title, 1), goes_on=False)
            above = [tab, *above] if self._has_several_tables else above
        telling = telling_titles(table.document, above)
        follows_games = bool(self.hints_from) and table.is_on_page
        for title in above:
            self._read(title)
            if title.text in telling:
                self._note_hint(title, follows_games=follows_games)
        self.hints_from[table.first_line] = [hint.text for hint in reversed(self._hints)]
        top = self._top_date if self.cells[DATE_OF_TITLE] and self._is_top and "date" not in table.columns else None
        if top and any(title.level < PLAIN_TEXT and title.number > top.number for title in above):
            sentence = "The date was taken from {text}, above the games' heading. If that is wrong, give {date}."
            self.warnings.append(Message(sentence, code="date-from-title", text=quoted(top.text), date=DATE))
        self._last_line = table.first_line - 1

    def read_between_games(self, title: Line) -> None:
        if title.number > self._last_line + 1:
            self._is_top, self._is_fresh, self._list_has_games = False, False, True
        self._last_line = title.number
        self._read(title)
        self._note_hint(title, follows_games=not self._is_top)
        self.hints_from[title.number] = [hint.text for hint in reversed(self._hints)]

    def end(self, line: int) -> None:
        self._last_line, self._is_top, self._is_fresh = line, False, False

    def _note_hint(self, title: Line, *, follows_games: bool = False) -> None:
        """A heading ends the hints of its rank. Plain text may or may not, so its games get their own question."""
        is_hint = is_a_hint(title.text) and not (list_in(title.text) and self.cells[LIST_OF_TITLE])
        goes_on = round_in(title.text) or dates_in(title.text) or is_bye_line(title.text) or not title.text
        if title.level < PLAIN_TEXT:
            self._hints = [hint for hint in self._hints if hint.level < title.level + bool(goes_on and not is_hint)]
        elif follows_games and not (is_hint or goes_on) and self._hints and self._hints[-1].level == PLAIN_TEXT:
            title, is_hint = _followed(self._hints.pop().text, title), True
        self._hints += [title] if is_hint else []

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
        if title.level < self._list_level + (not goes_on):
            self.cells[LIST_OF_TITLE] = ""

    def _read_row(self, title: Line, goes_on: bool) -> None:
        """A sheet's row may be a heading or a note. So one that follows the games of `Blitz` leaves their list open."""
        if list_in(title.text) or not self.cells[LIST_OF_TITLE]:
            self._read_heading(title, goes_on)
        elif self._list_has_games and not goes_on and self._list_level == PLAIN_TEXT:
            self._hints.append(title._replace(text=self.cells[LIST_OF_TITLE]))
            self.cells[LIST_OF_TITLE] = ""
