"""How an event is ranked: its tie-breaks and the edition of FIDE's Handbook C.07."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from app.domain.errors import Refusal
from app.domain.language import phrase
from app.domain.months import Day
from app.domain.remedies import Field

EDITIONS = (2024, 2026)
FIRST_DAY_OF_2026_EDITION = "2026-03-01"

TIEBREAK_NAMES = {
    "BH": phrase("Buchholz"),
    "BH-C1": phrase("Buchholz without the lowest"),
    "BH-M1": phrase("Buchholz without the lowest and the highest"),
    "SB": phrase("Sonneborn-Berger"),
    "DE": phrase("direct encounter"),
    "WIN": phrase("wins, played or not"),
    "WON": phrase("games won at the board"),
    "BWG": phrase("games won with Black"),
    "PS": phrase("progressive score"),
    "ARO": phrase("average rating of opponents"),
}
BUCHHOLZ_CODES = ("BH", "BH-C1", "BH-M1")


@dataclass(frozen=True)
class TiebreakRules:
    """These rules say how one system breaks ties."""

    usual: tuple[str, ...] = ()
    """A system with none has an order of its own, and takes no tie-break."""
    objections: Mapping[str, str] = field(default_factory=dict)
    """Each code that the system does not take has its reason."""
    names: Mapping[str, str] = field(default_factory=lambda: TIEBREAK_NAMES)
    """These are the codes that the system knows."""
    counts_unplayed_rounds: bool = False
    """Article 16 applies."""
    forfeits_are_games: bool = False
    """Article 15.2 applies, as the pairings are fixed beforehand."""


def default_edition(start: Day | None) -> int:
    return 2026 if start is not None and start >= FIRST_DAY_OF_2026_EDITION else 2024


def parse_tiebreaks(text: str, rules: TiebreakRules) -> tuple[str, ...]:
    """Codes may be in any case, and are set apart by commas or spaces. Pairing programs also write BH-C1 as BH/C1."""
    if not rules.usual:
        raise Refusal(
            "A Keizer, a knockout and a ladder have an order of their own, and no tie-breaks.",
            Field.TIEBREAKS,
            code="system-has-no-tiebreaks",
        )
    codes = _codes_in(text)
    allowed = [code for code in rules.names if not _objection(code, rules)]
    way_out = f"Choose from {', '.join(allowed)}; for example {','.join(rules.usual)}."
    if not codes:
        raise Refusal("No tie-break is named. {way_out}", Field.TIEBREAKS, code="no-tiebreak-named", way_out=way_out)
    for code in codes:
        if objection := _objection(code, rules):
            raise Refusal(
                "{objection} {way_out}",
                Field.TIEBREAKS,
                code="tiebreak-not-usable",
                objection=objection,
                way_out=way_out,
            )
        if codes.count(code) > 1:
            raise Refusal(
                "The tie-break {tag} is named more than once. Name each one once.",
                Field.TIEBREAKS,
                code="tiebreak-named-twice",
                tag=code,
            )
    return codes


def usable_tiebreaks(stored: str | None, rules: TiebreakRules) -> tuple[str, ...]:
    """An event that names no system is a Swiss only once it has rounds, so not all of its tie-breaks may apply yet."""
    return fitting_tiebreaks(_codes_in(stored or ""), rules) or rules.usual


def fitting_tiebreaks(codes: Iterable[str], rules: TiebreakRules) -> tuple[str, ...]:
    return tuple(code for code in dict.fromkeys(codes) if rules.usual and not _objection(code, rules))


def _objection(code: str, rules: TiebreakRules) -> str | None:
    if code not in rules.names:
        return f"There is no tie-break called {code!r}."
    return rules.objections.get(code)


def _codes_in(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s,;]+", text.upper().replace("/", "-")))
