"""What a TRF's head says about the system, the points and the tie-breaks."""

import re
from contextlib import suppress

from app.domain.boards import BLACK, WHITE, Colour
from app.domain.errors import Refusal
from app.domain.limits import MAX_NAME_LENGTH
from app.domain.lists import LISTS
from app.domain.messages import Message
from app.domain.names import tidy
from app.domain.points import USUAL_POINTS, Hundredths, Points, parse_points
from app.domain.systems import System
from app.readers.trf.lines import TrfLines
from app.systems.catalogue import system_in_effect
from app.systems.settings import SETTINGS

_SYSTEMS = {
    System.KEIZER: "keizer|keiser",
    System.KNOCKOUT: "knock.?out",
    System.ROUND_ROBIN: "robin|berger|all.play.all|rundenturnier",
    System.SWISS: "swiss|dutch|dubov|burstein|schweizer|suizo|suisse|svizzero",
}
_OTHER_SYSTEMS = {
    "dubov": "FIDE_DUBOV",
    "burstein": "FIDE_BURSTEIN",
    "baku": "FIDE_DUTCH_BAKU",
    "double.?swiss": "FIDE_DOUBLESWISS",
    "scheveningen": "FIDE_SCHEVENINGEN",
    "schiller": "FIDE_SCHILLER",
    r"\blim\b|monrad|amalfi": "CUSTOM_SWISS",
}
"""Each word of line 092 has the code that line 192 would give it."""
_OLDER_POINTS_LINES = {"BBW": "W", "BBD": "D", "BBL": "L", "BBZ": "A", "BBF": "A", "BBU": "P"}
"""`_OLDER_POINTS_LINES` are the lines of bbpPairings, with the letters of line 162."""


def read_system(lines: TrfLines) -> System | None:
    text = f"{lines.header('092').text} {lines.header('192').text}".casefold()
    return next((system for system, words in _SYSTEMS.items() if re.search(words, text)), None)


def read_cycles(lines: TrfLines, players: int, rounds: int) -> int | None:
    """Where the code does not say, the rounds do, if they make whole cycles."""
    system, code = system_in_effect(read_system(lines)), lines.header("192").text.strip().upper()
    if not (in_one := system.rounds_in_schedule(max(players, 2), 1)):
        return None
    if stated := re.search("_G([0-9]{1,2})$", code):
        cycles = int(stated[1])
    elif re.search("DOUBLE|DOPPEL", f"{code} {lines.header('092').text.upper()}"):
        cycles = 2
    else:
        cycles = 1 if rounds % in_one else rounds // in_one
    return cycles if cycles > 1 and cycles in (SETTINGS["cycles"].allowed or ()) else None


def read_paired_by(lines: TrfLines, cycles: int | None, *, is_accelerated: bool) -> str | None:
    """The code of the file's system, unless that is just what an export from here would say."""
    system, words = system_in_effect(read_system(lines)), lines.header("092").text.casefold()
    code = read_text(lines, "192") or next(
        (code for word, code in _OTHER_SYSTEMS.items() if re.search(word, words)), ""
    )
    if not code and "accel" in words and not is_accelerated:
        code = "CUSTOM_SWISS"
    return None if code.upper() in ("", system.trf_code(cycles or 1)) else code.upper()


def read_text(lines: TrfLines, code: str) -> str | None:
    text = tidy(lines.header(code).text)[:MAX_NAME_LENGTH].strip()
    return text if any(map(str.isalnum, text)) else None


def read_time_control(lines: TrfLines) -> str | None:
    """An export that knew no clock has only the list's name. Line 222 counts in seconds, and is put into words."""
    if (words := read_text(lines, "122")) and words.casefold() not in LISTS:
        return words
    coded = read_text(lines, "222") or ""
    periods = [re.fullmatch(r"(?:([0-9]{1,3})/)?([0-9]{1,6})(?:\+([0-9]{1,4}))?", each) for each in coded.split(":")]
    worded = [
        f"{int(each[2]) / 60:g} min"
        + (f" for {each[1]} moves" if each[1] else "")
        + (f" + {each[3]} sec" if each[3] else "")
        for each in periods
        if each
    ]
    return ", then ".join(worded)[:MAX_NAME_LENGTH] if all(periods) else coded or None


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
