"""The ways in which people write a result."""

import re

from app.domain import results
from app.domain.errors import Refusal
from app.domain.names import alphabetical, name_key, text_key
from app.domain.results import Result
from app.readers import words
from app.readers.faults import quoted
from app.readers.values.cells import is_error

UNKNOWN_RESULT = "not-a-result"
"""A refusal with this code is about a word to which the club may give a meaning."""

_MARKS = str.maketrans({"⁄": "/", "−": "-", "‒": "-", "―": "-", ":": "-", "_": None, " ": None})
_HALF = re.compile(r"1/2|(?<![0-9])0?[.,]50?(?![0-9])")
_TRAILING_ZEROS = re.compile(r"(?<=[01])[.,]0*(?![0-9])")
_DATE_OR_TIME = re.compile(
    r"\d{1,4}[./-]\d\d?[./-]\d{1,4}\b.*|\d\d?[-. ]+[^\W\d]{3}\.?|[^\W\d]{3}[-. ]+\d\d?"
    r"|\d\d?:\d\d(:\d\d)?( [ap]m)?|\d{5}"
)

_UNPLAYED = (
    r"(?:by)?(?:forfeit|default|walkover|unplayed|no-?show|w[/.]?o|"
    r"def|dflt|ff?|forfait|r|regl|reglementair|kl?|kampflos)\.?"
)
_SAID_TO_BE_UNPLAYED = re.compile(rf"(.+?)\(?{_UNPLAYED}\)?")
_ONE_SIDE = rf"(?:([01])(?:\(?{_UNPLAYED}\)?)?|\(?(?:def|ff?)\)?)"
_EACH_SIDE = re.compile(rf"{_ONE_SIDE}-{_ONE_SIDE}")
_FORFEIT_BY_SCORES = {"10": results.WHITE_BY_FORFEIT, "01": results.BLACK_BY_FORFEIT, "00": results.DOUBLE_FORFEIT}
_SCORES = re.compile(r"([0-9]{0,2})(½|[.,]5)?(?:[.,]0)?-([0-9]{0,2})(½|[.,]5)?(?:[.,]0)?")
_BY_FORFEIT = {results.WHITE_WINS: results.WHITE_BY_FORFEIT, results.BLACK_WINS: results.BLACK_BY_FORFEIT}

_WON_BY_FORFEIT = ("1f-0f", "1f-0", "1x-0f", "x-f", "1-f", "+-", "+/-", "+--", "w/o-def", "wo-def", "1-def", "1--")
_LOST_BY_FORFEIT = ("0f-1f", "0f-1", "0f-1x", "f-x", "f-1", "-+", "-/+", "--+", "def-w/o", "def-wo", "def-1")
_WINS = words.group(
    """win wins won wint gewinnt sieg gagne gagnent victoiredes gana ganan vince wygrana vandt vant vinder vinner"""
)
"""Victoria and Vittoria are left out, because beside a colour they are a name."""
_BY_COLOUR = {
    **dict.fromkeys((*words.WHITE, *words.compounds(words.WHITE, _WINS)), results.WHITE_WINS),
    **dict.fromkeys((*words.BLACK, *words.compounds(words.BLACK, _WINS)), results.BLACK_WINS),
}
_OF_FIRST_PLAYER = {
    **dict.fromkeys(words.WON, results.WHITE_WINS),
    **dict.fromkeys(words.LOST, results.BLACK_WINS),
}
_SPELLINGS = {
    **dict.fromkeys(("1-0", "1"), results.WHITE_WINS),
    **dict.fromkeys(("0-1", "0"), results.BLACK_WINS),
    **dict.fromkeys(("½-½", "½", "=", "=-=", "x-x", "tie", "stalemate", *words.DRAW), results.DRAW),
    **dict.fromkeys(_WON_BY_FORFEIT, results.WHITE_BY_FORFEIT),
    **dict.fromkeys(_LOST_BY_FORFEIT, results.BLACK_BY_FORFEIT),
    **dict.fromkeys(("0f-0f", "--", "---", "-/-", "0-0", "0--", "def-def"), results.DOUBLE_FORFEIT),
    **dict.fromkeys((*words.BYE, "1-bye", "bye-1", "1bye"), results.PAIRING_BYE),
    **dict.fromkeys(("fullbye", "full-pointbye", "fullpointbye"), results.FULL_BYE),
    **dict.fromkeys(("½-bye", "bye-½", "½bye", "halfbye", "half-pointbye", "halfpointbye"), results.HALF_BYE),
    **dict.fromkeys(
        ("afwezig", "0-bye", "bye-0", "0bye", "zerobye", "zero-pointbye", "zeropointbye"), results.ZERO_BYE
    ),
}
_NOT_YET_PLAYED = {"", "*", "...", "tbc", "tbd", "-", "?", "v", "vs", "a-a", *words.POSTPONED}

_DASH = " ?[-–—−:] ?"
_HALF_IN_TEXT = r"(?:½|1/2|0?[.,]5)"
_FORFEIT_IN_TEXT = r"(?: ?\((?:def|ff?)\)|ff?|r|k)?"
RESULT_IN_TEXT = re.compile(
    rf"(?<![^\s(:=])(?:[01]{_FORFEIT_IN_TEXT}{_DASH}[01]{_FORFEIT_IN_TEXT}|{_HALF_IN_TEXT}{_DASH}{_HALF_IN_TEXT}"
    rf"|\+(?:{_DASH}|/)-|-(?:{_DASH}|/)\+|1-def|def-1)(?![^\s),;.]|\.\d)",
    re.IGNORECASE,
)

SPEAKS_OF_FORFEIT = re.compile(
    r"(?<!time )\b(?:forfeit|default|walkover|no[ -]show|forfait|kampflos|reglementair|incomparecencia)", re.IGNORECASE
)

_HOW_IT_ENDED = re.compile(
    rf"(.+?)(?:[,(]?(?:by)?(?:{'|'.join((*words.MANNER_OF_WIN, *words.MANNER_OF_DRAW))})\)?(?:\([0-9].*\))?"
    r"|\((?:adj\.?|adjudicat\w+|[1-9][0-9]+(?:moves)?|game|pgn|link)\))"
)
"""`_HOW_IT_ENDED` also takes a game's last move, its length, or the text of a link to it."""
_SCORE_IN_WORDS = {
    **dict.fromkeys(("w", *words.WON), "1"),
    **dict.fromkeys(("l", *words.LOST, *words.MANNER_OF_WIN), "0"),
    **dict.fromkeys(("d", *words.DRAW, *words.MANNER_OF_DRAW), "½"),
}
"""The score is one side's, beside the other's. Chess.com gives the loser's as the way in which they lost."""
_DRAWN = {"yes", "y", "true", "1", "x", *words.MANNER_OF_DRAW}
_NOT_DRAWN = {"", "no", "n", "false", "0", "-"}


def parse_result(text: str) -> Result:
    """A typed result is that of a played game or a forfeit."""
    result = _meaning(_spelling(text), _BY_COLOUR)
    if result is None or result not in results.PLAYED + results.FORFEITS:
        raise _not_a_result(text)
    return result


def read_result(text: str) -> Result | None:
    """The result stands beside White and Black. It may also be a bye, or None for a game not yet played."""
    return _read(text, _BY_COLOUR)


def read_score(text: str) -> Result | None:
    """`read_score` is like `read_result`, for the first of two players whose colours are unknown."""
    if names_a_colour(text):
        raise Refusal(
            "The result {text} names a colour, but the table does not say who had it. Write 1 or 0.",
            code="result-names-a-colour",
            text=quoted(text),
        )
    return _read(text, _OF_FIRST_PLAYER)


def read_draw_mark(text: str) -> Result:
    """`read_draw_mark` reads the `draw` cell beside a winner and a loser."""
    spelling = _spelling(text)
    if spelling in _NOT_DRAWN:
        return results.WHITE_WINS
    if spelling in _DRAWN or _SPELLINGS.get(spelling) == results.DRAW:
        return results.DRAW
    raise Refusal(
        "{text} does not say whether the game was drawn. Write yes, or leave the cell empty.",
        code=UNKNOWN_RESULT,
        text=quoted(text),
    )


def read_winners_score(text: str) -> Result | None:
    """A result beside a winner and a loser may turn the win into a draw or a forfeit, but not round."""
    if says_draw(text):
        return results.DRAW
    result = results.WHITE_WINS if _spelling(text) in ("", *words.MANNER_OF_WIN) else read_score(text)
    if result in (results.BLACK_WINS, results.BLACK_BY_FORFEIT):
        raise Refusal(
            "The result {text} says that the winner lost. Write the winner's score first.",
            code="winner-lost",
            text=quoted(text),
        )
    return result


def score_of_winner(winner: str, first: str, second: str) -> str | None:
    """`score_of_winner` gives the first player's result, where a cell names one of the two."""
    key = re.sub(" (?:wins|won)$", "", name_key(winner))
    sides = (name_key(first), "white", "1-0"), (name_key(second), "black", "0-1")
    scores = {
        spelling: score
        for name, colour, score in sides
        for spelling in (name, f"{name} ({colour})", f"{colour} ({name})")
    }
    return scores.get(key) if key else None


def half_points_of(text: str) -> tuple[int, int] | None:
    """`half_points_of` reads any two scores, such as a match's `3½-2½`."""
    found = _SCORES.fullmatch(text_key(text).translate(_MARKS).replace("1/2", "½"))
    if not found or not (found[1] or found[2]) or not (found[3] or found[4]):
        return None
    return 2 * int(found[1] or 0) + bool(found[2]), 2 * int(found[3] or 0) + bool(found[4])


def names_a_colour(text: str) -> bool:
    return _spelling(text[:40]) in _BY_COLOUR


def says_draw(text: str) -> bool:
    return _spelling(text[:40]) in ("½-½", "tie", *words.DRAW, *words.MANNER_OF_DRAW)


def says_unplayed(termination: str) -> bool:
    return re.fullmatch(_UNPLAYED, _spelling(termination)) is not None


def _read(text: str, meanings: dict[str, Result]) -> Result | None:
    spelling = _spelling(text)
    if result := _meaning(spelling, meanings):
        return result
    unplayed = _SAID_TO_BE_UNPLAYED.fullmatch(spelling[:100])
    if (unplayed[1] if unplayed else spelling) in _NOT_YET_PLAYED:
        return None
    if spelling == "-1":
        raise Refusal(
            "The result -1 suggests that 0 is a draw in this file. Rewrite every result as 1, 0.5 or 0.",
            code="results-from-minus-one",
        )
    if spelling == "2":
        raise Refusal(
            "The result 2 suggests that 0 or 1 is a draw in this file. Rewrite every result as 1, 0.5 or 0.",
            code="results-up-to-two",
        )
    if is_error(text):
        raise Refusal(
            "The result {text} is a spreadsheet's error. Mend the formula.", code="spreadsheet-error", text=quoted(text)
        )
    if _DATE_OR_TIME.fullmatch(text_key(text)) and not (half_points_of(text) and re.search("½|[.,]5", spelling)):
        raise Refusal(
            "The result {text} is a date or a time: spreadsheets turn a typed 1-0, 1:0 or 1/2 into one. Format the "
            "column as text and type it again.",
            code="result-is-a-date",
            text=quoted(text),
        )
    raise _not_a_result(text)


def _meaning(spelling: str, meanings: dict[str, Result]) -> Result | None:
    if result := _SPELLINGS.get(spelling) or meanings.get(spelling):
        return result
    own, _, other = spelling.partition("-")
    if own in _SCORE_IN_WORDS and other in _SCORE_IN_WORDS:
        played = _SPELLINGS.get(f"{_SCORE_IN_WORDS[own]}-{_SCORE_IN_WORDS[other]}")
        return played if played in results.PLAYED else None
    if remarked := _HOW_IT_ENDED.fullmatch(spelling[:100]):
        # `White resigned` is no win for White.
        if "(" not in spelling and "-" not in remarked[1]:
            return None
        result = _SPELLINGS.get(remarked[1]) or meanings.get(remarked[1])
        return None if result != results.DRAW and says_draw(spelling[remarked.end(1) :].strip(",()")) else result
    if sides := _EACH_SIDE.fullmatch(spelling[:100]):
        return _FORFEIT_BY_SCORES.get((sides[1] or "0") + (sides[2] or "0"))
    if not (unplayed := _SAID_TO_BE_UNPLAYED.fullmatch(spelling[:100])):
        return None
    # `White forfeit` may be White's win or White's loss.
    result = _SPELLINGS.get(unplayed[1]) or (
        None if unplayed[1] in words.WHITE + words.BLACK else meanings.get(unplayed[1])
    )
    return _BY_FORFEIT.get(result) if result in results.PLAYED else result


def _spelling(text: str) -> str:
    return _TRAILING_ZEROS.sub("", _HALF.sub("½", alphabetical(text_key(text)).translate(_MARKS).lstrip("'")))


def _not_a_result(text: str) -> Refusal:
    if _spelling(text) in ("w", "l", *_OF_FIRST_PLAYER):
        return Refusal(
            "The result {text} does not say for certain who won. Write 1-0 or 0-1.",
            code=UNKNOWN_RESULT,
            text=quoted(text),
        )
    if half_points_of(text):
        return Refusal(
            "The scores in {text} do not add up to one game, and the ledger keeps no such result. Write 1-0, 0-1 "
            "or 1/2-1/2, or leave the game out.",
            code="scores-do-not-add-up",
            text=quoted(text),
        )
    return Refusal(
        "{text} is not a result. Write 1-0, 0-1 or 1/2-1/2, or 1F-0F or 0F-1F for a forfeit.",
        code=UNKNOWN_RESULT,
        text=quoted(text),
    )
