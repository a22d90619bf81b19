"""A series' table, with a column for each night."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from app.domain.language import phrase, tr, trn
from app.domain.months import day_in_words, days_in_words
from app.domain.words import decimal_text, labelled, listed, with_semicolons
from app.ledger.standings import Standings
from app.reports.report import Column, OnPhone, Report, Row
from app.standings.series import ScoreBy, SeriesRules
from app.systems.series import Night, SeriesRanking

_HOW_A_NIGHT_SCORES = {
    ScoreBy.POINTS: phrase("Each night gives a player their points."),
    ScoreBy.PERCENTAGE: phrase(
        "Each night gives a player their percentage of the points that they played for, as a whole number."
    ),
}


def figure_text(score: Fraction) -> str:
    return f"{int(score) or ''}½" if score.denominator == 2 else decimal_text(score, 2)


def series_columns(ranking: SeriesRanking) -> list[Column]:
    """The total comes first, so that a phone shows it however many nights there are."""
    nights = [
        Column(f"night_{number}", str(number), "number", display=partial(_night_text, number), group="nights")
        for number in range(1, len(ranking.nights) + 1)
    ]
    return [
        Column("score", phrase("Total"), "number", display=lambda row: row["score_text"], strong=True),
        *nights,
        Column("dropped", "Dropped nights", audience="programs"),
    ]


def series_cells(ranking: SeriesRanking, player: int) -> dict[str, object]:
    own = ranking.scores[player]
    texts = {at + 1: figure_text(score) for at, score in own.scores.items()}
    return {
        **{
            f"night_{at + 1}": _number(own.scores[at]) if at in own.scores else None
            for at in range(len(ranking.nights))
        },
        "night_texts": {number: f"({text})" if number - 1 in own.dropped else text for number, text in texts.items()},
        "dropped": " ".join(str(at + 1) for at in own.dropped),
        "score": _number(own.total),
        "score_text": figure_text(own.total),
    }


def series_notes(ranking: SeriesRanking) -> Iterator[str]:
    yield _how_a_night_scores(ranking.rules)
    if best := ranking.rules.best:
        yield trn(
            "The total is a player's best score. Those in brackets are dropped.",
            "The total is the sum of a player's best {count} scores. Those in brackets are dropped.",
            best,
        )
    days = [labelled(number, day_in_words(night.first_day)) for number, night in enumerate(ranking.nights, 1)]
    yield tr("The nights are {nights}.", nights=with_semicolons(days))


def nights_report(table: Standings, ranking: SeriesRanking) -> Report:
    columns = (
        Column("night", phrase("No."), "number"),
        Column("event", phrase("Night", context="event in a series")),
        Column("top", phrase("At the top")),
        Column("days", phrase("Date"), on_phone=OnPhone.BELOW),
        Column("players", phrase("Players"), "number", on_phone=OnPhone.BELOW_WITH_TITLE),
    )
    rows = [
        {
            "night": number,
            "event": night.name,
            "event_id": night.event_id,
            "top": listed([table.names[player] for player in _at_the_top(night)], 3),
            "days": days_in_words(night.first_day, night.last_day),
            "players": len(night.showings),
        }
        for number, night in enumerate(ranking.nights, 1)
    ]
    return Report(tr("The nights"), columns, rows, table.club)


def _at_the_top(night: Night) -> list[int]:
    first = min(each.rank for each in night.showings.values())
    return [player for player, each in night.showings.items() if each.rank == first]


def _how_a_night_scores(rules: SeriesRules) -> str:
    return _HOW_A_NIGHT_SCORES.get(rules.score_by) or tr(
        "The places of each night give {points}. Those who share places get the mean.",
        points=listed([figure_text(each) for each in rules.place_points], len(rules.place_points)),
    )


def _night_text(number: int, row: Row) -> str:
    return str(row["night_texts"].get(number, ""))


def _number(score: Fraction) -> float:
    return int(score) if score.denominator == 1 else round(float(score), 4)
