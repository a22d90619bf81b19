"""Standings as a report, with or without their crosstable."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from app.domain.months import Day, month_in_words, month_of
from app.domain.points import POINT, score_text
from app.ledger.events.standings import Standings
from app.reports.events.crosstable import crosstable_columns
from app.reports.players.career import RECORD_COLUMNS
from app.reports.report import Column, Report
from app.standings.settings import ROUND_ROBIN, SWISS, TIEBREAK_NAMES

_SYSTEM_NAMES = {SWISS: "Swiss", ROUND_ROBIN: "Round robin"}


def standings_report(table: Standings, *, crosstable: bool = False) -> Report:
    rows: list[dict[str, Any]] = [
        {
            **row._asdict(),
            **row.tiebreaks,
            "id": row.player,
            "name": table.names[row.player],
            "start": table.start_numbers.get(row.player),
            "rating": table.ratings.get(row.player),
            "points": row.points / POINT,
            "hundredths": row.points,
        }
        for row in table.rows
    ]
    numbering: list[Column] = []
    chart: list[Column] = []
    notes = list(_notes(table))
    if crosstable:
        columns, cells, chart_notes = crosstable_columns(table.meetings, table.rows, table.system)
        numbering, chart, notes = columns[:1], columns[1:], [*chart_notes, *notes]
        for row in rows:
            row.update(cells[row["id"]])
    numbered_by_rank = crosstable and all(row["rank"] == row["no"] for row in rows)
    counts = (Column("games", "Games", "number"), *RECORD_COLUMNS)
    return Report(
        title=table.event or "Season standings",
        club=table.club,
        subtitle=_subtitle(table),
        columns=[
            Column("rank", "Rank", "number", audience="programs" if numbered_by_rank else "all"),
            *numbering,
            Column("id", "Id", "number", audience="programs"),
            Column("name", "Name"),
            Column("start", "Start", "number", audience="programs"),
            Column("rating", "Rating", "number"),
            *chart,
            Column("points", "Points", "number", display=lambda row: score_text(row["hundredths"]), strong=True),
            *(replace(column, audience="programs" if crosstable else "all") for column in counts),
            Column("performance", "Perf.", "number"),
            *(Column(code, code, "number", group="tiebreaks") for code in table.tiebreaks),
        ],
        rows=rows,
        notes=notes if rows else (),
        empty="There are no games here.",
        envelope={
            "event": table.event,
            "from": table.first_day,
            "to": table.last_day,
            "list": table.list_name,
            "system": table.system,
            "tiebreaks": list(table.tiebreaks),
            "edition": table.edition,
        },
    )


def crosstable_report(table: Standings) -> Report:
    """The results and the points alone, to stand under the standings."""
    report, left_out = standings_report(table, crosstable=True), {"rank", "rating", "performance", *table.tiebreaks}
    columns = [column for column in report.columns if column.key not in left_out]
    told_above = set(_notes(table))
    return replace(report, title="Crosstable", columns=columns, notes=[n for n in report.notes if n not in told_above])


def _subtitle(table: Standings) -> str:
    days = _days_in_words(table.first_day, table.last_day)
    games = table.list_name and f"{table.list_name} games"
    words = ", ".join(filter(None, (_SYSTEM_NAMES.get(table.system), days, games)))
    return words[:1].upper() + words[1:]


def _days_in_words(first: Day | None, last: Day | None) -> str:
    """2 to 4 May 2026: what the two days share is said once."""
    start, end = ([str(int(day[8:])), *month_in_words(month_of(day)).split()] if day else [] for day in (first, last))
    if bool(start) != bool(end):
        return " ".join(["from", *start] if start else ["until", *end])
    while start and start[-1] == end[len(start) - 1]:
        start.pop()
    return " to ".join(" ".join(words) for words in (start, end) if words)


def _notes(table: Standings) -> Iterator[str]:
    named = "; ".join(f"{code}, {TIEBREAK_NAMES[code]}" for code in table.tiebreaks)
    yield f"Tie-breaks, in order, by FIDE's rules of {table.edition}: {named}."
    yield "Rating is as at the player's first game here. Perf. is the performance against rated opponents."
