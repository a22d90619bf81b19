"""What results are worth in an event's table. Ratings never use these."""

import re
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from app.domain.errors import Refusal
from app.domain.results import HALF_POINTS, PAIRING_BYE, PLAYED, Result
from app.domain.words import decimal_text

Hundredths: TypeAlias = int
"""Points are counted in hundredths, so that sums stay whole."""

POINT = 100
MOST_POINTS = 10


class Points(NamedTuple):
    win: Hundredths = POINT
    draw: Hundredths = POINT // 2
    loss: Hundredths = 0
    bye: Hundredths = POINT
    """The bye is for the odd player."""

    def awarded(self, result: Result) -> tuple[Hundredths, Hundredths]:
        """The points go to White and to Black. Only a loss at the board earns what a loss is worth."""
        if result == PAIRING_BYE:
            return self.bye, 0
        by_half_points = (self.loss if result in PLAYED else 0, self.draw, self.win)
        for_white, for_black = HALF_POINTS[result]
        return by_half_points[for_white], by_half_points[for_black]


USUAL_POINTS = Points()


def parse_number(text: str) -> Fraction | None:
    """A number may be written as 2, 0.5, 0,5, 1/2 or 1½."""
    plain = text.strip().replace(",", ".").replace("½", ".5")
    return Fraction(plain) if re.fullmatch(r"[0-9]{1,4}(/[1-9][0-9]{0,2})?|[0-9]{0,4}\.[0-9]{1,4}", plain) else None


def parse_points(text: str) -> Hundredths:
    number = parse_number(text)
    if number is None or number > MOST_POINTS or (number * POINT).denominator != 1:
        raise Refusal(
            "{text!r} is not a number of points. Give one from 0 to {most_points}, such as 1 or 0.5.",
            code="not-points",
            text=text,
            most_points=MOST_POINTS,
        )
    return int(number * POINT)


def parse_game_points(text: str) -> tuple[Hundredths, Hundredths, Hundredths]:
    """The three numbers are for a win, a draw and a loss."""
    parts = re.findall(r"[^\s,;-]+", text)
    if len(parts) != 3 or re.search(r"(^|[\s,;])-[0-9]", text):
        raise Refusal(
            "{text!r} is not the points for a win, a draw and a loss. Write them as 3,1,0 or 1,0.5,0.",
            code="not-a-scoring",
            text=text,
        )
    win, draw, loss = map(parse_points, parts)
    if not win > draw >= loss:
        raise Refusal(
            "In {text!r}, a win must be worth the most and a loss the least. Write them as 3,1,0.",
            code="points-out-of-order",
            text=text,
        )
    return win, draw, loss


def plain_points(*points: Hundredths) -> str:
    """The points are written as they are typed: 1,0.5,0."""
    return ",".join(decimal_text(Fraction(each, POINT), 2) for each in points)


def score_text(points: Hundredths) -> str:
    """The points are written as they are shown: 2½."""
    whole, part = divmod(points, POINT)
    return f"{whole or ''}½" if 2 * part == POINT else plain_points(points)


def match_score_text(score: tuple[Hundredths, Hundredths]) -> str:
    return "–".join(map(score_text, score))


def parse_team_points(text: str) -> Hundredths:
    """A half may also follow a space, as in 3 ½ or 3 1/2."""
    number = parse_number(re.sub(r"\s*(1/2|½)$", "½", text.strip()))
    if number is None or (number * POINT).denominator != 1:
        raise Refusal("{text!r} is not a number of points. Write it as 2, 2.5 or 2½.", code="not-points", text=text)
    return int(number * POINT)


_AWARDED = re.compile(
    r"(?<=[0-9½])(?: ?\(?(?:d|def|default|ff?|forfeit|w/o|kl|kampflos|regl)\b\.?\)?| ?\*|\+|-(?=$|[-:][0-9]))",
    re.IGNORECASE,
)


def parse_match_score(text: str) -> tuple[Hundredths, Hundredths]:
    """The home team's points come first. A league's mark for a match that it awarded changes nothing."""
    try:
        home, away = map(parse_team_points, re.split("[-–—−:]", _AWARDED.sub("", text)))
    except (Refusal, ValueError) as error:
        sentence = "{text!r} is not a match's score. Write the home team's points first, as in 3.5-2.5."
        raise Refusal(sentence, code="not-a-score", text=text) from error
    return home, away
