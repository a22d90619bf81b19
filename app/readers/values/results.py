"""The ways in which people write a result."""

import re

from app.domain import results
from app.domain.errors import Refusal
from app.domain.names import name_key, text_key
from app.domain.results import Result
from app.readers.faults import quoted

_MARKS = str.maketrans({"⁄": "/", "−": "-", "‒": "-", "―": "-", ":": "-", "_": None, " ": None})
_HALF = re.compile(r"1/2|(?<![0-9])0?[.,]50?(?![0-9])")
_TRAILING_ZEROS = re.compile(r"(?<=[01])[.,]0*(?![0-9])")
_DATE_OR_TIME = re.compile(
    r"\d{1,4}[./-]\d\d?[./-]\d{1,4}\b.*|\d\d?[-. ]+[^\W\d]{3}\.?|[^\W\d]{3}[-. ]+\d\d?"
    r"|\d\d?:\d\d(:\d\d)?( [ap]m)?|\d{5}"
)

_UNPLAYED = r"(?:by)?(?:forfeit|default|walkover|unplayed|no-?show|w/?o|def|ff?)"
_SAID_TO_BE_UNPLAYED = re.compile(rf"(.+?)\(?{_UNPLAYED}\)?")
_BY_FORFEIT = {results.WHITE_WINS: results.WHITE_BY_FORFEIT, results.BLACK_WINS: results.BLACK_BY_FORFEIT}

_WON_BY_FORFEIT = ("1f-0f", "1f-0", "1x-0f", "x-f", "1-f", "+-", "+/-", "+--", "w/o-def", "wo-def", "1-def")
_LOST_BY_FORFEIT = ("0f-1f", "0f-1", "0f-1x", "f-x", "f-1", "-+", "-/+", "--+", "def-w/o", "def-wo", "def-1")
_BY_COLOUR = {
    **dict.fromkeys(("white", "whitewin", "whitewins", "whitewon"), results.WHITE_WINS),
    **dict.fromkeys(("black", "blackwin", "blackwins", "blackwon"), results.BLACK_WINS),
}
_OF_FIRST_PLAYER = {
    **dict.fromkeys(("win", "won"), results.WHITE_WINS),
    **dict.fromkeys(("loss", "lost"), results.BLACK_WINS),
}
_SPELLINGS = {
    **dict.fromkeys(("1-0", "1"), results.WHITE_WINS),
    **dict.fromkeys(("0-1", "0"), results.BLACK_WINS),
    **dict.fromkeys(("½-½", "½", "=", "=-=", "draw", "drawn", "tie", "stalemate", "remis"), results.DRAW),
    **dict.fromkeys(_WON_BY_FORFEIT, results.WHITE_BY_FORFEIT),
    **dict.fromkeys(_LOST_BY_FORFEIT, results.BLACK_BY_FORFEIT),
    **dict.fromkeys(("0f-0f", "--", "---", "-/-", "0-0", "def-def"), results.DOUBLE_FORFEIT),
    **dict.fromkeys(("bye", "1-bye", "bye-1", "1bye"), results.PAIRING_BYE),
    **dict.fromkeys(("fullbye", "full-pointbye", "fullpointbye"), results.FULL_BYE),
    **dict.fromkeys(("½-bye", "bye-½", "½bye", "halfbye", "half-pointbye", "halfpointbye"), results.HALF_BYE),
    **dict.fromkeys(("0-bye", "bye-0", "0bye", "zerobye", "zero-pointbye", "zeropointbye"), results.ZERO_BYE),
}
_NOT_YET_PLAYED = {"", "*", "tbc", "tbd", "postponed", "adjourned"}

_DRAWN = {"yes", "y", "true", "1", "x", "repetition", "threefold", "threefoldrepetition", "agreed",
          "agreement", "insufficientmaterial"}  # fmt: skip
_NOT_DRAWN = {"", "no", "n", "false", "0", "-"}


def parse_result(text: str) -> Result:
    """A typed result: that of a played game or a forfeit."""
    result = _meaning(_spelling(text), _BY_COLOUR)
    if result is None or result not in results.PLAYED + results.FORFEITS:
        raise _not_a_result(text)
    return result


def read_result(text: str) -> Result | None:
    """A result beside White and Black. It may also be a bye, or None for a game not yet played."""
    return _read(text, _BY_COLOUR)


def read_score(text: str) -> Result | None:
    """As `read_result`, for the first of two players whose colours are unknown."""
    if _spelling(text) in _BY_COLOUR:
        raise Refusal(f"The result {quoted(text)} names a colour, but the table does not say who had it. Write 1 or 0.")
    return _read(text, _OF_FIRST_PLAYER)


def read_draw_mark(text: str) -> Result:
    """The `draw` cell beside a winner and a loser."""
    spelling = _spelling(text)
    if spelling in _NOT_DRAWN:
        return results.WHITE_WINS
    if spelling in _DRAWN or _SPELLINGS.get(spelling) == results.DRAW:
        return results.DRAW
    raise Refusal(f"{quoted(text)} does not say whether the game was drawn. Write yes, or leave the cell empty.")


def read_winners_score(text: str) -> Result | None:
    """A result beside a winner and a loser: it may turn the win into a draw or a forfeit, but not round."""
    result = read_score(text) if text.strip() else results.WHITE_WINS
    if result in (results.BLACK_WINS, results.BLACK_BY_FORFEIT):
        raise Refusal(f"The result {quoted(text)} says that the winner lost. Write the winner's score first.")
    return result


def score_of_winner(winner: str, first: str, second: str) -> str | None:
    """The first player's result, where a cell names one of the two."""
    key = re.sub(" (?:wins|won)$", "", name_key(winner))
    return {name_key(first): "1-0", name_key(second): "0-1"}.get(key) if key else None


def says_unplayed(termination: str) -> bool:
    return re.fullmatch(_UNPLAYED, _spelling(termination)) is not None


def _read(text: str, words: dict[str, Result]) -> Result | None:
    spelling = _spelling(text)
    if result := _meaning(spelling, words):
        return result
    unplayed = _SAID_TO_BE_UNPLAYED.fullmatch(spelling[:100])
    if (unplayed[1] if unplayed else spelling) in _NOT_YET_PLAYED:
        return None
    if spelling == "-1":
        raise Refusal("The result -1 suggests that 0 is a draw in this file. Rewrite every result as 1, 0.5 or 0.")
    if _DATE_OR_TIME.fullmatch(text_key(text)):
        raise Refusal(
            f"The result {quoted(text)} is a date or a time: spreadsheets turn a typed 1-0, 1:0 or 1/2 into one. "
            "Format the column as text and type it again."
        )
    raise _not_a_result(text)


def _meaning(spelling: str, words: dict[str, Result]) -> Result | None:
    if result := _SPELLINGS.get(spelling) or words.get(spelling):
        return result
    if not (unplayed := _SAID_TO_BE_UNPLAYED.fullmatch(spelling[:100])):
        return None
    # `White forfeit` may be White's win or White's loss.
    result = _SPELLINGS.get(unplayed[1]) or (None if unplayed[1] in ("white", "black") else words.get(unplayed[1]))
    return _BY_FORFEIT.get(result) if result in results.PLAYED else result


def _spelling(text: str) -> str:
    return _TRAILING_ZEROS.sub("", _HALF.sub("½", text_key(text).translate(_MARKS).lstrip("'")))


def _not_a_result(text: str) -> Refusal:
    if _spelling(text) in ("w", "l", *_OF_FIRST_PLAYER):
        return Refusal(f"The result {quoted(text)} does not say for certain who won. Write 1-0 or 0-1.")
    return Refusal(f"{quoted(text)} is not a result. Write 1-0, 0-1 or 1/2-1/2, or 1F-0F or 0F-1F for a forfeit.")
