"""One game to a line, as results arrive in an email: `Ann Lee - Bo Ek 1-0`, or `Ann Lee 1-0 Bo Ek`."""

import re
from dataclasses import replace
from typing import NamedTuple

from app.readers import words
from app.readers.source.sheets import Document, Row, sheet_of
from app.readers.tables.table import Reading, Table
from app.readers.values.cells import is_bye, is_default
from app.readers.values.likeness import like_name, like_time_control, two_players
from app.readers.values.player_cells import split_player
from app.readers.values.results import RESULT_IN_TEXT
from app.readers.values.titles import leading_date, round_in

_LONGEST_LINE = 300
_BULLET = re.compile(
    rf"[>\s]*(?:[-*•·]\s+)?(?:(?:(?:{'|'.join(words.BOARD)})\.? ?)?[0-9]{{1,3}}"
    r"(?:\.[0-9]{1,2})?[.:)]?\s+(?=\D|[0-9]{5}))?",
    re.IGNORECASE,
)
_WORD_FOR_RESULT = re.compile(rf"[\s:,(]+({'|'.join((*words.DRAW, *words.POSTPONED, 'tbc'))}|\*)\)?\.?$", re.IGNORECASE)
_DRAW_SIGNS = ("1/2", "½", "=")
"""They have other uses, and count only in a text with plainer results."""
_LONE_DRAW = re.compile(rf"(?<=\s)(?:{'|'.join(_DRAW_SIGNS)})(?!\S)")
_SCORES_APART = re.compile(r"(?<=\s)([10½]) ?(?:vs?|x) ?([10½])(?!\S)")
_ROUND = re.compile(rf"(?:{'|'.join(words.ROUND)}|r)\.? ?([0-9]{{1,3}}) ?[:.)-] *", re.IGNORECASE)
_REMARK = re.compile(r"\s*\(([^()]+)\)\.?$")
_TWO_SURNAMES = re.compile(r"([^\W\d]+)[-–]([^\W\d]+)")
_BARE_TOTAL = re.compile(
    rf"\W*(?:(?:{'|'.join(words.TOTAL)})\W*)?[0-9]+(?:½|[.,]5)? ?[-–:] ?[0-9½][0-9½.,]*\W*", re.IGNORECASE
)
_TOTAL = re.compile(r"(?<!\S)[0-9]{0,2}(?:[0-9]|½|[0-9][.,]5) ?[-–:] ?[0-9]{0,2}(?:[0-9]|½|[0-9][.,]5)(?!\S)")
_SCORE_AFTER_EACH = re.compile(r"(\D+) ([10½]|0\.5),? +(?:- )?([^\W\d]\D+) ([10½]|0\.5)[.,;]?")
_BYE = re.compile(r"(?:(\w+): *(.+)|(.+?)[\s:-]+\(?(\w+)\)?)\.?")
_MAIL_HEADER = re.compile(
    r"(?:from|to|cc|sent|date|subject|van|aan|von|an|de|objet|betreff|onderwerp) ?:", re.IGNORECASE
)
_PARTICLES = {
    *words.group("van de der den het 't ter ten te v/d vd v.d. von zu du la le di da del della dos das do y el al bin")
}
_PROSE = {
    *words.group("the and for was with against his her won lost beat we our in on at to of a is it by score result")
}
_MOST_WORDS = 6


class _Game(NamedTuple):
    players: str
    result: str
    date: str = ""
    round: str = ""
    time_control: str = ""
    rated: str = ""
    colours_known: str = ""


def table_of_lines(document: Document) -> Table | None:
    """A line that is no game stays whole, as a title or a note."""
    lines = sorted([*document.lines, *(line for sheet in document.sheets for line in sheet.text)])
    games = {line.number: game for line in lines if (game := _game(line.text))}
    # A reply quotes results that were sent before.
    quoted = {line.number for line in lines if line.text.lstrip().startswith(">")}
    if games.keys() - quoted:
        lines = [line for line in lines if line.number not in quoted]
    if not any(game.result not in ("", *_DRAW_SIGNS) for game in games.values()):
        return None
    is_mail = sum(bool(_MAIL_HEADER.match(line.text)) for line in lines) > 1
    lines = [line for line in lines if not (is_mail and _MAIL_HEADER.match(line.text))]
    # The boards of a match give the home player first.
    if any(_BARE_TOTAL.fullmatch(line.text) for line in lines):
        games = {number: game._replace(colours_known="no") for number, game in games.items()}
    used = [name for name in _Game._fields if any(getattr(game, name) for game in games.values())]
    cells = {number: [getattr(game, name) for name in used] for number, game in games.items()}
    rows: list[Row] = [(line.number, cells.get(line.number, [line.text])) for line in lines]
    columns = {name: index for index, name in enumerate(used)}
    notes = [line for line in lines if line.number not in games]
    return Table(replace(document, lines=notes), sheet_of(rows), Reading(columns), 0, len(columns))


def is_bye_line(text: str) -> bool:
    """Such a line is `Bye: Lee, Ann`, which may also be two players."""
    found = _BYE.fullmatch(text[:_LONGEST_LINE].strip())
    return found is not None and is_bye(found[1] or found[4]) and like_name(found[2] or found[3])


def _game(text: str) -> _Game | None:
    if len(text) > _LONGEST_LINE:
        return None
    text = text.replace("\0", " ").lstrip("> \t-*•·|").rstrip(" \t|")
    date = leading_date(text)
    text = text[len(date) :].lstrip(":,; \t")
    in_round = _ROUND.match(text)
    text = _BULLET.sub("", text[in_round.end() :] if in_round else text, count=1).strip()
    remark = found[1] if (found := _REMARK.search(text)) else ""
    clock, is_friendly = like_time_control(remark), remark.casefold() in words.FRIENDLY
    if clock or is_friendly or is_default(remark):
        text = _REMARK.sub("", text)
    if not (game := _players_and_result(text)):
        return None
    return game._replace(
        result=f"{game.result} {remark}" if game.result and is_default(remark) else game.result,
        date=date,
        round=in_round[1] if in_round else "",
        time_control=remark if clock else "",
        rated="no" if is_friendly else "",
    )


def _players_and_result(text: str) -> _Game | None:
    text = _SCORES_APART.sub(r"\1-\2", text)
    if each := _SCORE_AFTER_EACH.fullmatch(text):
        text = f"{each[1]} {each[2]}-{each[4]} {each[3]}"
    patterns = (RESULT_IN_TEXT, _TOTAL, _WORD_FOR_RESULT, _LONE_DRAW)
    found = next(filter(None, ([*pattern.finditer(text)] for pattern in patterns)), [])
    if len(found) > 1:
        return None
    if not found:
        return _without_result(text)
    before, after = text[: found[0].start()].rstrip(" \t:,;=(|"), text[found[0].end() :].lstrip(" \t:,;)").rstrip(" .")
    result = found[0][found[0].lastindex or 0].strip()
    if not before:
        players = two_players(after)
    elif not after and found[0].re is RESULT_IN_TEXT and (surnames := _TWO_SURNAMES.fullmatch(before)):
        players = surnames[1], surnames[2]
    elif not (_is_name(before) and _is_name(after)) and (players := two_players(before.rstrip(" -–"))):
        # A remark may say that the game was not played.
        result += f" {after}" if after and (is_default(after) or len(after) <= 3) else ""
        players = players if not after or re.fullmatch(r"\(.*\)", after) or result.endswith(after) else None
    else:
        players = before.rstrip(" -–"), after.lstrip(" -–")
    return _Game(" - ".join(players), result) if players and _are_names(players) else None


def _are_names(players: tuple[str, str]) -> bool:
    """Beside another name, White or Bianchi is a surname."""
    others = [text for text in players if not (text.istitle() and words.word_key(text) in words.WHITE + words.BLACK)]
    return all(map(_is_name, others)) and (len(others) == 2 or any(not text.islower() for text in others))


def _without_result(text: str) -> _Game | None:
    if (players := two_players(text.rstrip(": "))) and all(map(_is_name, players)) and not round_in(text):
        if any(map(is_bye, players)) or all(" " in split_player(player).name for player in players):
            return _Game(" - ".join(players), "")
    elif found := _BYE.fullmatch(text):
        word, name = found[1] or found[4], found[2] or found[3]
        if is_bye(word) and _is_name(name) and "," not in name:
            return _Game(f"{name} - bye", "")
    return None


def _is_name(text: str) -> bool:
    """A name is not the words of a sentence, nor two columns."""
    name = split_player(text).name
    parts = name.replace(",", " ").split()
    columns = [
        part for part in re.split(r"\s{2,}|\t", text) if re.search(r"[^\W\d]{2}", part) and part not in words.TITLES
    ]
    if is_bye(name) or is_default(name):
        return True
    if (
        not like_name(name)
        or len(parts) > _MOST_WORDS
        or len(columns) > 1
        or re.search(r"[:;!?|]| [-–] |[0-9½]-[0-9½]|(?<!\w)[0-9]{3}", name)
    ):
        return False
    if name.islower():
        return len(parts) <= 3 and _PROSE.isdisjoint(parts)
    return len(parts) == 1 or all(not part.islower() or part in _PARTICLES for part in parts)
