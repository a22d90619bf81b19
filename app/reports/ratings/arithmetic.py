"""The engine's sums in words, one step to a line."""

from collections.abc import Iterator
from enum import Enum, auto
from fractions import Fraction

from app.domain.results import points_text
from app.domain.words import counted, decimal_text
from app.rating.first_rating import IMAGINARY_DRAWS, FirstRating
from app.rating.rules import Rules
from app.rating.tables import divide_half_away
from app.rating.working import RatingChange
from app.reports.report import Column

_MOST_PLACES = 12
SCORE = Column("score", "Score", "number", display=lambda row: points_text(int(2 * row["score"])))


class KNote(Enum):
    """A `KNote` is what a working says about K beside its value."""

    WHY = auto()
    AS_GIVEN = auto()
    NOTHING = auto()


def noun_for(rules: Rules) -> str:
    """The noun names what the arithmetic works on."""
    return "figure" if rules.keep_figures else "rating"


def places_for(rules: Rules) -> int:
    return 2 if rules.curve == "table" else 4


def gap_text(counted_gap: int, real_gap: int) -> str:
    return f"{counted_gap:+}" + ("" if real_gap == counted_gap else f" ({real_gap:+})")


def source_of_expected(rules: Rules) -> str:
    if rules.curve == "table":
        return "Expected is from FIDE's table 8.1.2 for that gap."
    return "Expected is 1 / (1 + 10^(-Gap/400)), carried at more places than are shown."


def _product_as_shown(rules: Rules, change: RatingChange) -> tuple[int, Fraction]:
    """The product has enough places for the factors as they are shown to give the change, also where it is very near a
    half.
    """
    if rules.curve == "table" and change.cut_k.denominator == 1:
        return places_for(rules), change.cut_k * change.surplus
    for places in range(places_for(rules), _MOST_PLACES + 1):
        k, surplus = (Fraction(decimal_text(each, places)) for each in (change.cut_k, change.surplus))
        if divide_half_away(*Fraction(decimal_text(k * surplus, places)).as_integer_ratio()) == change.rounded:
            break
    return places, k * surplus


def change_steps(rules: Rules, rating: int, score: Fraction, change: RatingChange, k_note: KNote) -> Iterator[str]:
    places, product = _product_as_shown(rules, change)
    expected = decimal_text(score - change.surplus, places, padded=True)
    surplus = decimal_text(change.surplus, places, signed=True, padded=True)
    yield f"Score less expected: {decimal_text(score, 1)} - {expected} = {surplus}."
    if k_note is KNote.WHY or change.k.reason == "formula":
        yield _why_k(rules, change)
    else:
        yield f"K is {change.k.k}{', as given' if k_note is KNote.AS_GIVEN else ''}."
    k = decimal_text(change.cut_k, places)
    if change.cut_k != change.k.k:
        limit = rules.k_times_games_limit
        yield f"K × games may not pass {limit}, so K is cut to {limit} / {change.counted}, rounded down: {k}."
    exact = decimal_text(product, places, signed=True)
    rounded = f"{change.rounded:+}" if change.rounded else "0"
    rounding = "" if exact == rounded else f", rounded to {rounded}"
    if (change.cut_k * change.surplus).denominator == 2:
        rounding += ", as a half goes away from zero"
    yield f"Change: {k} × {surplus.removeprefix('+')} = {exact}{rounding}."
    added = rating + change.rounded
    yield f"New {noun_for(rules)}: {rating} {'-' if change.rounded < 0 else '+'} {abs(change.rounded)} = {added}."
    if change.rating != added:
        yield f"No {noun_for(rules)} goes lower than {rules.lowest_rating}, so it is {change.rating}."
    if rules.keep_figures:
        yield _whether_published(rules, change.rating, change.games_before + change.counted)
    elif rules.is_under_floor(change.rating):
        yield f"That is under the floor of {rules.floor}: they become unrated, and start again as a newcomer."


def _whether_published(rules: Rules, figure: int, games: int) -> str:
    if rules.is_under_floor(figure):
        return f"That is under {rules.floor}, so they are shown as unrated. The figure is kept, and goes on moving."
    if games < rules.first_games:
        return f"It becomes a rating with {counted(rules.first_games, 'game')} on this list behind it, and has {games}."
    return "That is their rating."


def _why_k(rules: Rules, change: RatingChange) -> str:
    choice, games_before, games_counted = change.k, change.games_before, change.counted
    if choice.reason == "formula":
        effective = decimal_text(choice.bound, 4)
        sums = (
            f"K is 800 / ({effective} + {games_counted}) = {decimal_text(choice.k, 4)}: {effective} effective games "
            f"behind the rating, and {games_counted} now."
        )
        if choice.bound == games_before:
            return sums
        return (
            f"{sums} Of the {games_before} games behind it, no more are effective than "
            "50 / √(0.662 + 0.00000739 × (2569 - rating)²), or 50 above 2355."
        )
    never = f" who has never reached {rules.junior_until_rating}" if rules.junior_until_rating else ""
    because = {
        "peak": f"for a player who has had a rating of {choice.bound} or more",
        "junior": f"for a junior{never}",
        "games": f"for a player with fewer than {choice.bound} games",
        "standard": f"the usual value for a player with {counted(games_before, 'game')}",
    }
    return f"K is {choice.k}, {because[choice.reason]}."


def first_rating_steps(rules: Rules, first: FirstRating) -> Iterator[str]:
    yield from _pool_sums(rules, first)
    if rules.keep_figures:
        yield f"First figure: {first.rating}. {_whether_published(rules, first.rating, first.games)}"
    elif rules.is_under_floor(first.rating):
        yield (
            f"{first.rating} is under the floor of {rules.floor}, so they stay unrated. The games stay in the pool, "
            "and each month with a counted game brings a new try."
        )
    else:
        yield f"First rating: {first.rating}."


def running_figure_steps(rules: Rules, running: FirstRating) -> Iterator[str]:
    yield from _pool_sums(rules, running)
    yield f"Running figure: {running.rating}. It is on no list, and counts only for other newcomers in later months."


def _pool_sums(rules: Rules, first: FirstRating) -> Iterator[str]:
    games, total, points = first.games, first.opponents_sum, Fraction(first.half_points, 2)
    yield f"Score: {points_text(first.half_points)} from {counted(games, 'game')}. The opponents add up to {total}."
    if first.score_hundredths is None or first.difference is None:
        lead = first.half_points - games
        exact = decimal_text(Fraction(total + 400 * lead, games), 2)
        yield f"Wins less losses: {lead}. ({total} + 400 × {lead}) / {games} = {exact}, rounded to {first.uncapped}."
    else:
        padded = games + IMAGINARY_DRAWS
        if (imaginary := first.imaginary_opponent) is None:
            average = Fraction(total, games)
            yield f"Average: {total} / {games} = {decimal_text(average, 2)}."
            yield f"{IMAGINARY_DRAWS} imaginary draws against that average are added, to steady the result."
        else:
            average = Fraction(total + IMAGINARY_DRAWS * imaginary, padded)
            whom = imaginary if rules.first_formula == "fide" else f"their estimate of {imaginary}"
            yield f"{IMAGINARY_DRAWS} imaginary draws against {whom} are added, to steady the result."
            yield f"Average: ({total} + {IMAGINARY_DRAWS} × {imaginary}) / {padded} = {decimal_text(average, 2)}."
        yield (
            f"Share of the points: ({decimal_text(points, 1)} + {IMAGINARY_DRAWS // 2}) / {padded} = "
            f"{first.score_hundredths / 100:.2f} when rounded, for which FIDE's table 8.1.1 gives {first.difference:+}."
        )
        rounding = "" if average.denominator == 1 else f", rounded to {first.uncapped}"
        yield (
            f"{decimal_text(average, 2)} {'-' if first.difference < 0 else '+'} {abs(first.difference)} = "
            f"{decimal_text(average + first.difference, 2)}{rounding}."
        )
    if first.rating != first.uncapped:
        yield f"A first {noun_for(rules)} is at {'most' if first.rating < first.uncapped else 'least'} {first.rating}."
