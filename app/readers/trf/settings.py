"""What a TRF's head says about the system, the points and the tie-breaks."""

import re
from contextlib import suppress

from app.domain.boards import BLACK, WHITE, Colour
from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.points import USUAL_POINTS, Hundredths, Points, parse_points
from app.domain.systems import System
from app.readers.trf.lines import TrfLines

_SYSTEMS = {
    System.KEIZER: "keizer|keiser",
    System.KNOCKOUT: "knock.?out",
    System.ROUND_ROBIN: "robin|berger|all.play.all|rundenturnier",
    System.SWISS: "swiss|dutch|dubov|burstein|schweizer|suizo|suisse|svizzero",
}
_OLDER_POINTS_LINES = {"BBW": "W", "BBD": "D", "BBL": "L", "BBZ": "A", "BBF": "A", "BBU": "P"}
"""`_OLDER_POINTS_LINES` are the lines of bbpPairings, with the letters of line 162."""


def read_system(lines: TrfLines) -> System | None:
    text = f"{lines.header('092').text} {lines.header('192').text}".casefold()
    return next((system for system, words in _SYSTEMS.items() if re.search(words, text)), None)


def read_cycles(lines: TrfLines) -> int | None:
    return 2 if "DOUBLEROUNDROBIN" in lines.header("192").text.upper() else None


def read_first_colour(lines: TrfLines) -> Colour | None:
    older = re.search("(white|black)1", lines.header("XXC").text.casefold())
    return {"W": WHITE, "B": BLACK}.get(lines.header("152").text.strip()[:1].upper(), older and Colour(older[1]))


def read_tiebreaks(lines: TrfLines) -> tuple[str, ...]:
    """The tie-breaks are spelt as in the file. Line 212 has the points as well, which always come first here."""
    codes = re.findall(r"[^\s,;]+", (lines.header("202").text or lines.header("212").text).upper())
    return tuple(codes[1:] if codes[:1] == ["PTS"] else codes)


def read_points(lines: TrfLines, warnings: list[Message]) -> Points:
    texts = [(letter, lines.header(code).text) for code, letter in _OLDER_POINTS_LINES.items() if code in lines.headers]
    texts += re.findall(r"([A-Z])\s*([^A-Z\s]*)", lines.header("162").text.upper())
    given: dict[str, Hundredths] = {}
    with suppress(Refusal):
        for letter, text in texts:
            given[letter] = max(parse_points(text), given.get(letter, 0) if letter == "A" else 0)
        win = given.get("W", USUAL_POINTS.win)
        points = Points(win, given.get("D", USUAL_POINTS.draw), given.get("L", USUAL_POINTS.loss), given.get("P", win))
        if points.win > points.draw >= points.loss and points.bye <= points.win:
            if given.get("A"):
                warnings.append(
                    Message(
                        "The file gives points for an absence or a forfeit. Here they score nothing.",
                        code="absence-points-not-kept",
                    )
                )
            return points
    warnings.append(
        Message(
            "The file's points for a win, a draw, a loss and a bye make no sense, and were left out.",
            code="points-left-out",
        )
    )
    return USUAL_POINTS
