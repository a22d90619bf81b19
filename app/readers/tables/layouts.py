"""The layouts that a table of games may have, and the headings of its columns."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from app.domain.results import Result
from app.readers import words
from app.readers.values import results
from app.readers.words import compounds, group


class Layout(NamedTuple):
    first: str
    second: str
    outcome: str | None
    read_result: Callable[[str], Result | None]

    @property
    def columns(self) -> set[str]:
        return {self.first, self.second, self.outcome or self.first}

    @property
    def colours_known(self) -> bool:
        return self.first in ("white", "players")


_LAYOUTS = (
    Layout("white", "black", "result", results.read_result),
    Layout("player1", "player2", "result", results.read_score),
    Layout("player1", "player2", "result_for_white", results.read_score),
    Layout("white", "black", "score1", results.read_result),
    Layout("player1", "player2", "score1", results.read_score),
    Layout("white", "black", "winner", results.read_result),
    Layout("player1", "player2", "winner", results.read_score),
    Layout("winner", "loser", "draw", results.read_draw_mark),
    Layout("winner", "loser", "result", results.read_winners_score),
    Layout("winner", "loser", None, results.read_draw_mark),
    Layout("players", "players", "result", results.read_result),
    Layout("players", "players", "score1", results.read_result),
)

_PERSON = (*words.PLAYER, *words.NAME, "playername", "username", "lastname", "surname")
_FIRST = (*words.WHITE, *words.HOME, "player1", "playera", "p1")
_SECOND = (*words.BLACK, *words.AWAY, "player2", "playerb", "p2")
_FIRST_NAME = group("firstname forename voornaam vorname prenom")
_SIDE_RATING = group("rating elo rtg dwz twz grade")
_SIDE_SCORE = group("score result res uitslag ergebnis resultat resultado")


def _numbered(*numbers: str) -> tuple[str, ...]:
    return tuple(person + number for person in _PERSON for number in numbers)


HEADINGS = {
    "date": words.DATE,
    "white": ("white", *compounds(words.WHITE, _PERSON), *words.WHITE, "whiteid"),
    "black": ("black", *compounds(words.BLACK, _PERSON), *words.BLACK, "blackid"),
    "result": words.RESULT,
    "player1": (
        *_numbered("1", "a", "one"),
        "player1name",
        "p1",
        *compounds(words.HOME, _PERSON),
        "challenger",
        *words.HOME,
    ),
    "player2": (
        *_numbered("2", "b", "two"),
        *("player2name", "p2"),
        *compounds(words.AWAY, _PERSON),
        *words.OPPONENT,
        *("opponentname", "defender", "challenged"),
        *words.AWAY,
    ),
    "players": (*words.PAIRING, "players"),
    "first_name1": compounds(_FIRST, _FIRST_NAME),
    "first_name2": compounds(_SECOND, _FIRST_NAME),
    "result_for_white": (),
    "score1": ("score1", *compounds(_FIRST, _SIDE_SCORE), "result1", "wres"),
    "score2": ("score2", *compounds(_SECOND, _SIDE_SCORE), "result2", "zres", "bres"),
    "winner": words.WINNER,
    "loser": words.LOSER,
    "draw": (*group("draw drawn isdraw wasdraw wasitadraw tie tied stalemate"), *words.DRAW),
    "colour": (*compounds(("player1", "player", *words.HOME), words.COLOUR[:2]), *words.COLOUR),
    "rating1": ("rating1", "elo1", *compounds((*_FIRST, "winner", "player"), _SIDE_RATING)),
    "rating2": ("rating2", "elo2", *compounds((*_SECOND, "loser", "opp", *words.OPPONENT), _SIDE_RATING)),
    "list": ("list", "ratinglist"),
    "time_control": words.TIME_CONTROL,
    "event": words.EVENT,
    "round": ("round", "rd", "rnd", "roundno", "roundnumber", *words.ROUND),
    "rated": (),
    "colours_known": ("coloursknown", "colorsknown"),
    "bye": (),
    "variant": (),
    "white_fide_id": (),
    "black_fide_id": (),
    "white_namesake_id": (),
    "black_namesake_id": (),
    # These say whose they are only by where they stand.
    "player": (*words.PLAYER, *words.FULL_NAME, *words.NAME, *words.LAST_NAME),
    "first_name": words.FIRST_NAME,
    "rating": (*words.RATING, "grade"),
}
UNSIDED = ("player", "first_name", "rating")


def layout_of(columns: Collection[str]) -> Layout | None:
    return next((layout for layout in _LAYOUTS if all(column in columns for column in layout.columns)), None)


def players_of(columns: Collection[str]) -> Layout | None:
    return next((layout for layout in _LAYOUTS if layout.first in columns and layout.second in columns), None)
