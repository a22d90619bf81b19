"""What the titles above a crosstable say of its event: the name, the dates and the list."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from app.domain.errors import Refusal
from app.domain.limits import MAX_NAME_LENGTH
from app.domain.lists import CLASSICAL, LISTS, ListName
from app.domain.months import Day
from app.domain.names import STRAY_BYTE, alphabetical, text_key, tidy
from app.readers.crosstables.charts import Chart, is_detail
from app.readers.hints import labels_a_clock, telling_titles
from app.readers.records import ReadOptions
from app.readers.source.sheets import Line
from app.readers.values.date_order import DateCell, FileDates
from app.readers.values.likeness import like_date
from app.readers.values.time_controls import list_for_time_control
from app.readers.values.titles import dates_in, list_in

_NO_EVENT = re.compile(
    r"chess-results|https?:|^sep=|update|^(?:(?:final|starting|start|end|eind) ?)?"
    r"(?:cross ?table|rank|standings?|table|results?|wall ?chart|stand|kruistabel|ranglijst|kreuztabelle|fortschritt"
    r"|rangliste|tabelle|grille|classement|cuadro|clasificacion|classifica|tabellone|tabela)"
    r"(?:\b|ing|stabelle)(?: crosstable)?\W*(?:$|(?:after|at|by|na|nach|americaine|apres|cruzado|final|dopo|stand)\b)"
)
_LEAD_IN = re.compile(
    r"(?:swisssys [\w ]+\.|(?:event|tournament):|cross ?table for|.*chess-results\.com -) *", re.IGNORECASE
)
_ABOUT_THE_FILE = re.compile(r"\s*(?:```|~~~|(?:#+|//)? *(?:(?:exported|generated|printed)\b|source:))", re.IGNORECASE)
_OUR_SUBTITLE = re.compile(r"\b(classical|rapid|blitz) games\b")
_LONGEST_TITLE = 120
_LOWEST_HEADING = 3


def event_name(chart: Chart, options: ReadOptions) -> str:
    headings = [title.text for title in reversed(chart.titles) if title.level <= _LOWEST_HEADING]
    others = [title.text for title in chart.titles]
    names = _names([*headings, chart.document.title, *others])
    return options.event or next(iter(names), tidy(PurePosixPath(chart.document.name).stem) or "Crosstable")


def section_names(charts: Sequence[Chart], options: ReadOptions) -> list[str]:
    """Each crosstable of a file is an event of its own."""
    if len(charts) == 1:
        return [event_name(charts[0], options)]
    sections = [next(iter(_names([title.text for title in _nearest_first(chart.titles)])), "") for chart in charts]
    above = _names([charts[0].document.title, *(title.text for title in charts[0].titles)])
    whole = options.event or next((name for name in above if name != sections[0]), "")
    if len({chart.sheet.title for chart in charts}) == len(charts) and len(set(sections) - {""}) < len(charts):
        whole, sections = options.event or event_name(charts[0], options), [tidy(each.sheet.title) for each in charts]
    elif len({chart.sheet.title for chart in charts}) == len(charts):
        whole = options.event or ""
    elif len(set(sections) - {""}) < len(charts):
        whole, sections = (
            whole or event_name(charts[0], options),
            [f"section {number + 1}" for number in range(len(charts))],
        )
    return [
        f"{whole[: MAX_NAME_LENGTH - len(each) - 2]}: {each}" if whole and whole not in each else each
        for each in sections
    ]


def _nearest_first(titles: Sequence[Line]) -> list[Line]:
    return sorted(titles, key=lambda title: (title.level > 6, -title.number))


def _names(texts: Sequence[str]) -> list[str]:
    names = [
        tidy(_LEAD_IN.sub("", text.partition("\n")[0], count=1))
        for text in texts
        if len(text) <= _LONGEST_TITLE
        and not (STRAY_BYTE.search(text) or _ABOUT_THE_FILE.match(text))
        and (_LEAD_IN.match(text) or not is_detail(text))
    ]
    return [
        name
        for name in names
        if re.search(r"[^\W\d]{3}", name) and not _NO_EVENT.search(alphabetical(text_key(name))) and not like_date(name)
    ]


def event_days(name: str, titles: Sequence[Line], options: ReadOptions) -> list[Day]:
    """`event_days` gives the one date that the titles give, or the start and the end."""
    own = (title for title in titles if not _ABOUT_THE_FILE.match(title.text))
    dated = {tuple(dates): title for title in own if (dates := dates_in(title.text))}
    # A section's dates come after the whole event's.
    labelled = [each for each in dated.items() if is_detail(each[1].text)][-1:]
    if len(labelled or dated) != 1:
        return []
    [(texts, title)] = labelled or dated.items()
    reader = FileDates(name, options, lambda: [DateCell(title.number, text, played=True) for text in texts])
    days = [day for text in texts if isinstance(day := reader.read(text), str)]
    return days if len(days) == len(texts) <= 2 and days == sorted(days) else []


def round_days(chart: Chart, options: ReadOptions) -> dict[int | None, Day]:
    """The rounds have days only where the heading of every round has its date."""
    texts = {column.number: dates_in(chart.header[column.cells.start]) for column in chart.columns}
    if any(len(dates) != 1 for dates in texts.values()):
        return {}
    cells = [DateCell(chart.line, text, played=False) for [text] in texts.values()]
    reader = FileDates(chart.document.name, options, lambda: cells)
    return {number: day for number, [text] in texts.items() if isinstance(day := reader.read(text), str)}


def _own_titles(chart: Chart) -> list[str]:
    return [*telling_titles(chart.document, chart.titles), chart.sheet.title, chart.document.title]


def hints(chart: Chart) -> list[str]:
    """Beside the titles, a column of rapid or blitz ratings is a hint, unless there is one of classical ratings too."""
    columns = (
        [] if CLASSICAL in chart.places else [chart.places[name] for name in (*LISTS, "rating") if name in chart.places]
    )
    return [*_own_titles(chart), *(chart.header[index] for index in columns)]


def named_list(chart: Chart) -> ListName | None:
    """A title may be the list's name, or the only column of ratings may be headed by it."""
    headed = [name for name in LISTS if name in chart.places]
    by_title = {name for text in [*_own_titles(chart)[:2], chart.sheet.title] if (name := list_in(text))}
    named = by_title or (set() if "rating" in chart.places else {*headed})
    return named.pop() if len(named) == 1 else None


def event_list(titles: Sequence[Line]) -> ListName | None:
    for title in titles:
        if found := _OUR_SUBTITLE.search(title.text):
            return ListName(found[1])
        if labels_a_clock(title.text):
            for text in (title.text.partition(":")[2], title.text):
                with suppress(Refusal):
                    return list_for_time_control(text)
            return None
    return None
