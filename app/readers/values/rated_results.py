"""Results as `calc` takes them: the opponent's rating, a colon and one's own score."""

from collections.abc import Sequence

from app.domain.errors import Refusal
from app.domain.limits import MAX_RATING
from app.domain.names import text_key
from app.rating.calculator import RatedResult
from app.readers.faults import quoted

_HALF_POINTS = {
    **dict.fromkeys(("1", "1.0", "1,0", "w", "win"), 2),
    **dict.fromkeys(("0.5", "0,5", ".5", "1/2", text_key("½"), "=", "d", "draw"), 1),
    **dict.fromkeys(("0", "0.0", "0,0", "l", "loss"), 0),
}


def parse_rated_results(words: Sequence[str]) -> list[RatedResult]:
    """A word may hold several, as when a list is pasted in quotes."""
    texts = [text for word in words for each in word.split() if (text := each.strip(",;"))]
    return [_result(text) for text in texts or [""]]


def _result(text: str) -> RatedResult:
    rating, _, score = text_key(text).partition(":")
    if not (rating.isdecimal() and score in _HALF_POINTS):
        raise Refusal(
            "{text} is not a result. Write the opponent's rating, a colon and your own score, with no spaces: "
            "1800:1, 1800:0.5 or 1800:0.",
            code="not-a-rated-result",
            text=quoted(text),
        )
    if len(rating) > len(str(MAX_RATING)) or int(rating) > MAX_RATING:
        raise Refusal(
            "The rating in {text} is too high. Ratings go up to {max_rating}.",
            code="rating-too-high",
            text=quoted(text),
            max_rating=MAX_RATING,
        )
    return RatedResult(int(rating), _HALF_POINTS[score])
