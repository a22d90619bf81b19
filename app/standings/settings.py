"""How an event is ranked: its system, its tie-breaks and the edition of FIDE's Handbook C.07."""

import re
from collections.abc import Iterable

from app.domain.errors import Refusal
from app.domain.months import Day
from app.domain.remedies import Field
from app.domain.systems import System

SYSTEMS = tuple(System)
SWISS, ROUND_ROBIN, FREE = System.SWISS, System.ROUND_ROBIN, System.FREE
EDITIONS = (2024, 2026)
FIRST_DAY_OF_2026_EDITION = "2026-03-01"

TIEBREAK_NAMES = {
    "BH": "Buchholz",
    "BH-C1": "Buchholz without the lowest",
    "BH-M1": "Buchholz without the lowest and the highest",
    "SB": "Sonneborn-Berger",
    "DE": "direct encounter",
    "WIN": "wins, played or not",
    "WON": "games won at the board",
    "BWG": "games won with Black",
    "PS": "progressive score",
    "ARO": "average rating of opponents",
}
BUCHHOLZ_CODES = ("BH", "BH-C1", "BH-M1")

_DEFAULTS = {SWISS: ("BH-C1", "BH", "SB", "DE", "WIN"), ROUND_ROBIN: ("DE", "SB", "WIN"), FREE: ("DE", "WIN")}


def default_tiebreaks(system: System) -> tuple[str, ...]:
    """The other systems leave nobody level, or mean them to be."""
    return _DEFAULTS.get(system, ())


def default_edition(start: Day | None) -> int:
    return 2026 if start is not None and start >= FIRST_DAY_OF_2026_EDITION else 2024


def parse_tiebreaks(text: str, system: System) -> tuple[str, ...]:
    """Codes in any case, set apart by commas or spaces. Pairing programs also write BH-C1 as BH/C1."""
    if system not in _DEFAULTS:
        raise Refusal(
            "A Keizer, a knockout and a ladder have an order of their own, and no tie-breaks.", Field.TIEBREAKS
        )
    codes = tuple(re.findall(r"[^\s,;]+", text.upper().replace("/", "-")))
    allowed = [code for code in TIEBREAK_NAMES if not _objection(code, system)]
    way_out = f"Choose from {', '.join(allowed)}; for example {','.join(default_tiebreaks(system))}."
    if not codes:
        raise Refusal(f"No tie-break is named. {way_out}", Field.TIEBREAKS)
    for code in codes:
        if objection := _objection(code, system):
            raise Refusal(f"{objection} {way_out}", Field.TIEBREAKS)
        if codes.count(code) > 1:
            raise Refusal(f"The tie-break {code} is named more than once. Name each one once.", Field.TIEBREAKS)
    return codes


def usable_tiebreaks(stored: str | None, system: System) -> tuple[str, ...]:
    """An event that names no system is a Swiss only once it has rounds, so not all of its tie-breaks may apply yet."""
    named = parse_tiebreaks(stored, SWISS) if stored else ()
    return fitting_tiebreaks(named, system) or default_tiebreaks(system)


def fitting_tiebreaks(codes: Iterable[str], system: System) -> tuple[str, ...]:
    return tuple(code for code in dict.fromkeys(codes) if system in _DEFAULTS and not _objection(code, system))


def _objection(code: str, system: System) -> str | None:
    if code not in TIEBREAK_NAMES:
        return f"There is no tie-break called {code!r}."
    if code in BUCHHOLZ_CODES and system == ROUND_ROBIN:
        return f"{code} is not allowed in a round robin, where everyone meets the same opponents."
    if code == "PS" and system == FREE:
        return "PS adds up the scores after each round, so it needs a Swiss or a round robin."
    return None
