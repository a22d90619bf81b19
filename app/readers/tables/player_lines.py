"""One player to a line, as a page lists its members: `Ann Lee (1850)`, or `Ann Lee - 1850`."""

import re
from dataclasses import replace
from itertools import groupby

from app.readers.source.sheets import Document, Row, sheet_of
from app.readers.tables.table import Reading, Table, passed_over_warning
from app.readers.values.likeness import like_name

_LONGEST_LINE = 120
_PLAYER = re.compile(
    r"\s*(?P<bullet>[-*•·]|[0-9]{1,3}[.)])? *(?P<name>[^\W\d_][^\d:(]*?)"
    r"(?P<between> ?\(| [-–—] |: | )(?P<rating>[0-9]{3,4}|unrated|ungraded)\)?\s*",
    re.IGNORECASE,
)
_FEWEST_LINES = 3
"""One such line may be `Founded: 1921`."""


def table_of_players(document: Document) -> Table | None:
    """The table is made of the runs of lines that are written alike."""
    lines = [line for line in document.lines if line.text.strip()]
    matches = [(line.number, _PLAYER.fullmatch(line.text[:_LONGEST_LINE])) for line in lines]
    # A member without a rating does not end the list.
    matches = [each for each, line in zip(matches, lines, strict=True) if each[1] or re.search("[0-9]", line.text)]
    rows: list[Row] = []
    for between, alike in groupby(matches, key=lambda each: _between(each[1])):
        if between and len(run := list(alike)) >= _FEWEST_LINES:
            rows += [(number, [found["name"], found["rating"]]) for number, found in run if found]
    if not rows:
        return None
    notes = passed_over_warning({line.number for line in lines} - {number for number, _ in rows}, "players")
    return Table(replace(document, lines=[]), sheet_of(rows), Reading({"name": 0, "rating": 1}), 0, 2, warnings=notes)


def _between(found: re.Match[str] | None) -> str:
    """Without a bullet, `Members 2026` would pass for a player."""
    is_player = found and like_name(found["name"]) and (found["bullet"] or found["between"].strip())
    return found["between"] if found and is_player else ""
