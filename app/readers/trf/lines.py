"""The lines of a TRF file, cut into their fields."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from app.domain.limits import MAX_ROUND
from app.readers.faults import file_fault, quoted

_NAME_START, _NAME_END, _POINTS_END, _ROUNDS_START = 14, 47, 84, 89
_ROUND_WIDTH = 10
_BLANKS = str.maketrans("\xa0\0\x1a", "   ")
_COLOURS = {"W": "W", "B": "B", "S": "B"}
"""S is Schwarz."""
_HEADER_CODES = {
    *("012", "042", "052", "062", "092", "122", "132", "142", "152", "162", "192", "202", "212", "222", "299"),
    *("022", "032", "102", "XXC", "XXR", "BBW", "BBD", "BBL", "BBZ", "BBF", "BBU"),
}
_RULE_CODES = {"250", "260", "XXA", "XXP", "XXZ"}

_OF_NO_BEARING = {"072", "082", "112", "182", "DDD"}
"""These give counts, the deputy arbiters, the program and a ruler."""

_START_NUMBER = re.compile(r"001 ([ 0-9]{4})(?![0-9])")
_AFTER_NAME = re.compile(
    r" (?P<rating>[ 0-9-]{4}) .{3} (?P<id>.{11}) (?P<birth>.{10}) (?P<points>[ 0-9.,]{4})[ 0-9.=-]{5}"
)
_POINTS = re.compile(r"(?<= )[0-9]{1,3}[.,][0-9](?= |$)")
_BYES = re.compile(r"240 ([FHZ]) +([0-9]{1,3})((?: +[0-9]{1,4})+)", re.IGNORECASE)
_ROUND = re.compile(r"  ( *[0-9]* *| *-+ *) ([WBS -]) ([10=½+WDLUFHZ*? -])")


class RoundCell(NamedTuple):
    opponent: int
    """`opponent` is 0 for none."""
    colour: str
    """`colour` is `W`, `B` or empty."""
    result: str
    """The result is in capitals, and empty for a game that is not played yet."""


UNPAIRED = RoundCell(0, "", "")


class PlayerLine(NamedTuple):
    line: int
    start_number: int
    name: str
    fills_field: bool
    rating: str
    fide_id: str
    birth: str
    points: str
    rounds: list[RoundCell]

    def cell(self, round_number: int) -> RoundCell:
        return self.rounds[round_number - 1] if round_number <= len(self.rounds) else UNPAIRED


class HeaderLine(NamedTuple):
    line: int | None = None
    text: str = ""
    """The text runs from column 5, with its leading spaces."""


@dataclass
class TrfLines:
    headers: dict[str, HeaderLine] = field(default_factory=dict)
    players: dict[int, PlayerLine] = field(default_factory=dict)
    rules: list[tuple[int, str]] = field(default_factory=list)
    """Each pairing rule has its line's number and whole text."""
    unused: dict[str, None] = field(default_factory=dict)
    """Lines with these codes were not read."""

    def header(self, code: str) -> HeaderLine:
        return self.headers.get(code, HeaderLine())


def looks_like_trf(head: str) -> bool:
    return re.search(r"^ {0,4}(?:001 [ 0-9]{3}[0-9] .{40}|012 \w.*\n+0[2-9]2\b)", head, re.MULTILINE) is not None


def split_trf(name: str, lines: Iterable[str]) -> TrfLines:
    found, byes = TrfLines(), []
    for number, line in enumerate(lines, 1):
        line = line.translate(_BLANKS).lstrip("\ufeff ").rstrip().expandtabs()
        code = line[:3]
        if code == "001":
            player = _player_line(name, number, line)
            if earlier := found.players.get(player.start_number):
                message = (
                    "Start number {start_number} is also on line {line}. A TRF file holds one event; export each "
                    "by itself."
                )
                raise file_fault(
                    name,
                    number,
                    message,
                    code="start-number-twice",
                    start_number=player.start_number,
                    line=earlier.line,
                )
            found.players[player.start_number] = player
        elif bye_line := _BYES.fullmatch(line):
            kind, in_round, holders = bye_line.groups()
            byes += [(int(holder), int(in_round), kind.upper()) for holder in holders.split()]
        elif code in _RULE_CODES and line[3:4] == " ":
            found.rules.append((number, line))
        elif code in _HEADER_CODES and line[3:4] == " ":
            found.headers.setdefault(code, HeaderLine(number, line[4:]))
        elif re.match(r"[0-9A-Z]{3} +\S", line) and code not in _OF_NO_BEARING:
            found.unused[code] = None
    if not found.players:
        raise file_fault(
            name,
            None,
            "No line begins 001, so the file has no players. Export it as TRF again.",
            code="trf-without-players",
        )
    for holder, round_number, kind in byes:
        if holder in found.players and 1 <= round_number <= MAX_ROUND:
            _enter_bye(found.players[holder], round_number, kind)
    return found


def _enter_bye(player: PlayerLine, round_number: int, kind: str) -> None:
    """The bye comes from line 240, where the player's own line says nothing."""
    if player.cell(round_number) == UNPAIRED:
        player.rounds.extend([UNPAIRED] * (round_number - len(player.rounds)))
        player.rounds[round_number - 1] = RoundCell(0, "", kind)


def _player_line(name: str, number: int, line: str) -> PlayerLine:
    start = _START_NUMBER.match(line)
    if not start or not start[1].strip().isdigit() or not int(start[1]):
        raise file_fault(
            name,
            number,
            "Columns 5 to 8 hold no start number. Export the file as TRF again.",
            code="trf-without-start-number",
        )
    if len(line) > _ROUNDS_START + (MAX_ROUND + 1) * _ROUND_WIDTH:
        raise file_fault(
            name,
            number,
            "The line has more than {max_round} rounds. Export the file as TRF again.",
            code="too-many-rounds",
            max_round=MAX_ROUND,
        )
    # A name that overflows, or is padded by bytes and not by letters, moves all that follows. The points show how far.
    shifts = [points.end() - _POINTS_END for points in _POINTS.finditer(line, _POINTS_END - 40)]
    for shift in [*shifts[:1], 0]:
        fields = _AFTER_NAME.match(line.ljust(_ROUNDS_START + shift), _NAME_END + shift)
        rounds = _rounds(line[_ROUNDS_START + shift :])
        if fields and rounds is not None:
            player = line[_NAME_START : _NAME_END + shift]
            texts = (fields[key].strip() for key in ("rating", "id", "birth", "points"))
            fills_field = shift <= 0 and len(player.rstrip()) == _NAME_END + shift - _NAME_START
            rating, fide_id, birth, points = texts
            return PlayerLine(number, int(start[1]), player, fills_field, rating, fide_id, birth, points, rounds)
    raise file_fault(
        name,
        number,
        "{line} Mend the line, or export the file as TRF again.",
        code="trf-line-damaged",
        line=_what_is_amiss(line),
    )


def _rounds(text: str) -> list[RoundCell] | None:
    text = text.replace("–", "-")
    # Some programs leave one space, or three, between the rank and the first round.
    for block in (text, " " + text, text.removeprefix(" ")):
        cells = [_ROUND.fullmatch(cell) for cell in _round_texts(block)]
        if all(cells):
            return [
                RoundCell(int(cell[1].strip(" -") or 0), _COLOURS.get(cell[2], ""), _result(cell[3]))
                for cell in cells
                if cell
            ]
    return None


def _round_texts(block: str) -> list[str]:
    return [block[at : at + _ROUND_WIDTH].upper().ljust(_ROUND_WIDTH) for at in range(0, len(block), _ROUND_WIDTH)]


def _result(mark: str) -> str:
    return "=" if mark == "½" else mark.strip(" *?")


def _what_is_amiss(line: str) -> str:
    if _AFTER_NAME.match(line.ljust(_ROUNDS_START), _NAME_END):
        for round_number, cell in enumerate(_round_texts(line[_ROUNDS_START:]), 1):
            if not _ROUND.fullmatch(cell):
                return f"Round {round_number} holds {quoted(cell)}, not opponent, colour and result."
    return "The rating, id, birth date and points are not in their columns (49 to 84)."
