"""A season's awards and its table of players."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from app.domain.months import Day, days_in_words, month_of, months_in_words, year_of
from app.domain.results import points_text
from app.domain.words import counted, decimal_text
from app.ledger.news.awards import Award, AwardedSeason, AwardKind, Place
from app.ledger.news.season import Season, SeasonPlayer
from app.reports.newsletter import Item, Listing, Newsletter, Part
from app.reports.report import Column, OnPhone, Report, Row

_WORDING = {
    AwardKind.MOST_IMPROVED: (
        "Most improved",
        "The most rating points gained in games. A rating set by hand, or a first rating, is no gain.",
    ),
    AwardKind.ABOVE_EXPECTATION: (
        "Best performance against expectation",
        "The most points scored above the expected score.",
    ),
    AwardKind.JUNIOR: ("Best junior", "The highest share of the points, among the juniors at the season's start."),
    AwardKind.BAND: ("Best from {band}", "The highest share of the points, among those who began in this band."),
    AwardKind.MOST_GAMES: ("Most games", "The most games played at the board."),
    AwardKind.UPSET: ("Biggest upset", "The rated win across the widest gap in ratings."),
    AwardKind.UNBEATEN: ("Longest unbeaten run", "The most games in a row without a loss."),
}


def _remarks(row: Row) -> str:
    marks = {"set": row["set_by_hand"], "first rating": row["first_rating"], "not a member": not row["member"]}
    return ", ".join(mark for mark, holds in marks.items() if holds)


_COLUMNS = (
    Column("id", "Id", "number", audience="programs"),
    Column("name", "Name"),
    Column("before", "Before", "number"),
    Column("after", "After", "number"),
    Column("gain", "Gain", "change", strong=True),
    Column("games", "Games", "number"),
    Column(
        "points",
        "Points",
        "number",
        display=lambda row: points_text(row["half_points"]),
        on_phone=OnPhone.BELOW_WITH_TITLE,
    ),
    *(Column(key, key, audience="programs") for key in ("member", "set_by_hand", "first_rating")),
)
_REMARKS = Column("remarks", "Note", audience="people", display=_remarks, on_phone=OnPhone.BELOW)


def season_name(first_day: Day, last_day: Day) -> str:
    first, last = (year_of(month_of(day)) for day in (first_day, last_day))
    return f"Season {first}" + ("" if first == last else f"–{last % 100:02}" if last == first + 1 else f"–{last}")


def season_newsletter(awarded: AwardedSeason) -> Newsletter:
    season, awards = awarded.season, awarded.awards
    rows = list(map(_row, season.players))
    columns = (*_COLUMNS, _REMARKS) if any(map(_remarks, rows)) else _COLUMNS
    table = Report("Players", columns, rows, notes=list(_key(season)), empty="Nobody played in this season.")
    envelope = {
        "from": season.first_day,
        "to": season.last_day,
        "list": season.list_name,
        "awards": [_award_data(season, award) for award in awards],
    }
    heading = "Awards" if season.is_over else "Leading for the awards"
    listings = [_listing(season, award) for award in awards]
    return Newsletter(
        title=f"{season_name(season.first_day, season.last_day)}, {season.list_name}",
        club=season.club,
        subtitle=_subtitle(season),
        parts=[Part(heading, listings), Part("Players", table=table)] if rows else [],
        data=replace(table, envelope=envelope),
        notes=["Awards go to members. Those who are level share a place."]
        if rows
        else [f"No {season.list_name} game was played between these days."],
    )


def _subtitle(season: Season) -> str:
    words = f"{days_in_words(season.first_day, season.last_day)}."
    if season.open_months:
        return f"{words} Unpublished: as if {months_in_words(season.open_months)} were closed now."
    return words if season.is_over else f"{words} So far, up to the newest lists."


def _key(season: Season) -> Iterator[str]:
    if season.players:
        yield "Gain is what games did to the figure. Figures move by whole months; Games and Points go by the day."
    if any(player.was_set for player in season.players):
        yield "Set: a rating was set by hand during the season. That step is no part of the gain."
    if any(player.was_rated_afresh for player in season.players):
        yield "First rating: given during the season. It is no part of the gain."


def _row(player: SeasonPlayer) -> dict[str, Any]:
    return {
        **{key: getattr(player, key) for key in ("id", "name", "before", "after", "gain", "games", "half_points")},
        "points": player.half_points / 2,
        "member": player.is_member,
        "set_by_hand": player.was_set,
        "first_rating": player.was_rated_afresh,
    }


def _title_and_rule(award: Award) -> tuple[str, str]:
    title, rule = _WORDING[award.kind]
    return title.format(band=award.band and f"{award.band[0]} to {award.band[-1]}"), rule


def _listing(season: Season, award: Award) -> Listing:
    title, rule = _title_and_rule(award)
    items = [
        Item(place.player.name, *_achievement(season, award.kind, place), place.number, place.player.id)
        for place in award.places
    ]
    minimum = f"For those with at least {counted(award.min_games, 'game')}."
    note = f"{rule} {minimum if award.min_games else 'There is no minimum of games.'}"
    return Listing(title, items, note if items else f"{note} Nobody qualifies.")


def _achievement(season: Season, kind: AwardKind, place: Place) -> tuple[str, str]:
    """`_achievement` gives the figure, and its detail."""
    player, value = place.player, place.value
    score = f"{points_text(player.half_points)} out of {player.games}"
    match kind:
        case AwardKind.MOST_IMPROVED:
            is_whole = player.before and player.after and player.after - player.before == value
            return f"+{value}", f"{player.before} to {player.after}" if is_whole else counted(player.games, "game")
        case AwardKind.ABOVE_EXPECTATION:
            return decimal_text(value, 2, signed=True, padded=True), counted(player.expected_games, "rated game")
        case AwardKind.JUNIOR | AwardKind.BAND:
            return f"{decimal_text(100 * value, 1, padded=True)}%", score
        case AwardKind.UPSET if upset := player.upset:
            return str(value), f"beat {season.names[upset.loser]}, {upset.figures_in_words}"
    return str(value), ""


def _award_data(season: Season, award: Award) -> dict[str, Any]:
    title, rule = _title_and_rule(award)
    places = [
        {
            "place": place.number,
            "id": place.player.id,
            "name": place.player.name,
            "value": float(place.value) if isinstance(place.value, Fraction) else place.value,
            "detail": _achievement(season, award.kind, place)[1],
        }
        for place in award.places
    ]
    band = award.band and {"from": award.band[0], "to": award.band[-1]}
    about = {"award": award.kind, "title": title, "rule": rule, "min_games": award.min_games, "band": band}
    return {**about, "places": places}
