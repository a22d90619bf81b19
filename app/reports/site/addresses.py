"""Where each file of the site stands. Members keep links to these, so they never change, and hold no name."""

import re
from functools import cache

from app.domain.lists import LISTS, ListName
from app.domain.months import Day, Month, month_of, month_text, year_of

HOME, ERRATA, RULES = "index.html", "errata.html", "rules.html"
ARCHIVE, PLAYERS, EVENTS = "lists/index.html", "players/index.html", "events/index.html"
NEWS, HONOURS = "news/index.html", "events/honours.html"
STYLESHEET, SCRIPT, ICON = ASSETS = ("assets/style.css", "assets/tables.js", "assets/icon.svg")

_NUMBERED = re.compile(
    rf"(lists/({'|'.join(LISTS)})(/[0-9]{{4}}-[0-9]{{2}}(-r[0-9]+)?)?|players/[0-9]+(/[0-9]{{4}})?|events/[0-9]+"
    rf"|news/[0-9]{{4}}-[0-9]{{2}}|seasons/[0-9]{{4}}-({'|'.join(LISTS)}))"
    r"\.(html|csv)"
)


_BARE = re.compile(
    rf"embed/(index|lists/({'|'.join(LISTS)})|events/honours|events/[0-9]+(-crosstable|-matches)?)\.html"
)


def is_address(text: str) -> bool:
    return text in (HOME, ERRATA, RULES, ARCHIVE, PLAYERS, EVENTS, NEWS, HONOURS, *ASSETS) or bool(
        _NUMBERED.fullmatch(text) or _BARE.fullmatch(text)
    )


def current_list(list_name: ListName) -> str:
    return f"lists/{list_name}.html"


def monthly_list(list_name: ListName, month: Month, replaced_revision: int | None = None) -> str:
    return f"lists/{list_name}/{month_text(month)}{f'-r{replaced_revision}' if replaced_revision else ''}.html"


def player(player_id: int) -> str:
    return f"players/{player_id}.html"


def player_year(player_id: int, year: int) -> str:
    return f"players/{player_id}/{year}.html"


@cache
def working_anchor(list_name: ListName, month: Month) -> str:
    return f"{list_name}-{month_text(month)}"


def working(player_id: int, list_name: ListName, month: Month) -> str:
    return f"{player_year(player_id, year_of(month))}#{working_anchor(list_name, month)}"


def event(event_id: int) -> str:
    return f"events/{event_id}.html"


def bulletin(month: Month) -> str:
    return f"news/{month_text(month)}.html"


def season(first_day: Day, list_name: ListName) -> str:
    return f"seasons/{year_of(month_of(first_day))}-{list_name}.html"


def correction(log_id: int) -> str:
    return f"{ERRATA}#correction-{log_id}"


def bare(page: str, part: str = "") -> str:
    """A page's table stands alone here, for another site to frame. `part` names any but its chief one."""
    return f"embed/{page.removesuffix('.html')}{part and '-'}{part}.html"


def download(page: str) -> str:
    return page.removesuffix(".html") + ".csv"


def root_from(page: str) -> str:
    return "../" * page.count("/")
