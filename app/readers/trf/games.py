"""The games of a TRF file, each of which stands on both players' lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.domain import results
from app.domain.messages import Message
from app.domain.points import POINT, Points, parse_number
from app.domain.results import Result
from app.readers.records import Problem
from app.readers.trf.lines import PlayerLine, RoundCell
from app.readers.values.cells import is_bye

_HALF_POINTS = dict.fromkeys("1W+UF", 2) | dict.fromkeys("=DH", 1)
_BYE_FOR_HALF_POINTS = {2: results.FULL_BYE, 1: results.HALF_BYE, 0: results.ZERO_BYE}
_UNRATED = ("W", "D", "L")
_RESULTS: dict[tuple[str, str], Result | None] = {
    **dict.fromkeys((("1", "0"), ("W", "L")), results.WHITE_WINS),
    **dict.fromkeys((("0", "1"), ("L", "W")), results.BLACK_WINS),
    **dict.fromkeys((("=", "="), ("D", "D")), results.DRAW),
    **dict.fromkeys((("-", "-"), ("0", "0")), results.DOUBLE_FORFEIT),
    ("+", "-"): results.WHITE_BY_FORFEIT,
    ("-", "+"): results.BLACK_BY_FORFEIT,
    ("", ""): None,
}


class Pairing(NamedTuple):
    round: int
    white: PlayerLine
    black: PlayerLine | None
    result: Result | None
    """None means that the game is not yet played."""
    rated: bool = True
    colours_known: bool = True


def last_paired_round(players: dict[int, PlayerLine]) -> int:
    cells = (numbered for player in players.values() for numbered in enumerate(player.rounds, 1))
    return max((number for number, cell in cells if cell.opponent), default=0)


def pairings(players: dict[int, PlayerLine]) -> Iterator[Pairing | Problem]:
    """The pairings come round by round.

    A round robin's filler, a player called `bye`, has no games, and their opponents have byes.
    """
    fillers = {number for number, player in players.items() if is_bye(player.name)}
    for round_number in range(1, last_paired_round(players) + 1):
        for player in players.values():
            cell = player.cell(round_number)
            if player.start_number in fillers:
                continue
            if not cell.opponent or cell.opponent in fillers:
                yield Pairing(round_number, player, None, _bye(cell))
            elif game := _game(round_number, player, players.get(cell.opponent)):
                yield game


def knockout_rounds(games: Sequence[Pairing]) -> dict[int, int]:
    """Each round of the file gets the knockout's own. One with nothing but replays belongs to the round before."""
    ties = defaultdict[int, set[frozenset[int]]](set)
    for game in games:
        ties[game.round] |= {frozenset((game.white.start_number, game.black.start_number))} if game.black else set()
    own, replays = {}, 0
    for number in sorted(ties):
        replays += bool(ties[number]) and ties[number] <= ties.get(number - 1, set())
        own[number] = number - replays
    return own


def byes_in(player: PlayerLine) -> Iterator[tuple[int, Result]]:
    """`byes_in` gives the byes that are worth something, by round."""
    for number, cell in enumerate(player.rounds, 1):
        if not cell.opponent and _bye(cell) != results.ZERO_BYE:
            yield number, _bye(cell)


def points_disagree(player: PlayerLine, last_round: int, points: Points) -> bool:
    """Programs differ on whether byes count before their round is played, and an unplayed game as a draw."""
    if (stated := parse_number(player.points)) is None:
        return False
    worth = dict.fromkeys("1W+F", points.win) | dict.fromkeys("=DH", points.draw) | {"U": points.bye}
    scores = [
        worth.get(cell.result, points.loss if cell.opponent and cell.result in ("0", "L") else 0)
        for cell in player.rounds
    ]
    totals = {sum(scores), sum(scores[:last_round])}
    if not player.cell(last_round or 1).opponent:
        totals.add(sum(scores[: last_round - 1]))
    as_draws = points.draw * sum(bool(cell.opponent and not cell.result) for cell in player.rounds)
    return stated * POINT not in totals and stated * POINT - as_draws not in totals


def _bye(cell: RoundCell) -> Result:
    return results.PAIRING_BYE if cell.result == "U" else _BYE_FOR_HALF_POINTS[_HALF_POINTS.get(cell.result, 0)]


def _game(round_number: int, player: PlayerLine, opponent: PlayerLine | None) -> Pairing | Problem | None:
    """`_game` gives None on the second of the two lines that hold it."""
    own = player.cell(round_number)

    def fault(sentence: str, *, code: str, **facts: object) -> Problem:
        message = Message(sentence, code=code, round=round_number, own=player.start_number, other=own.opponent, **facts)
        return Problem(player.line, message)

    if opponent is None:
        return fault(
            "In round {round}, number {own} meets number {other}, who has no line. Is the file complete?",
            code="opponent-missing",
        )
    if opponent is player:
        return fault("In round {round}, number {own} is their own opponent. Correct the line.", code="own-opponent")
    other = opponent.cell(round_number)
    if other.opponent != player.start_number:
        sentence = (
            "In round {round}, number {own} meets number {other} (line {line}), who meets number {third}. "
            "Correct one of the lines."
            if other.opponent
            else "In round {round}, number {own} meets number {other} (line {line}), who meets nobody. "
            "Correct one of the lines."
        )
        return fault(sentence, code="game-on-one-side", line=opponent.line, third=other.opponent)
    if opponent.start_number < player.start_number:
        return None
    if (own.result, other.result) not in _RESULTS:
        return fault(
            "In round {round}, number {own} meets number {other} (line {line}), and their results disagree: "
            "{mark} and {their_mark}. Correct one of the lines.",
            code="results-disagree",
            line=opponent.line,
            mark=own.result or "blank",
            their_mark=other.result or "blank",
        )
    result = _RESULTS[own.result, other.result]
    same_colour = own.colour == other.colour
    if own.colour and same_colour and result in results.PLAYED:
        return fault(
            "In round {round}, number {own} meets number {other} (line {line}), and both have the same colour. "
            "Correct one of the lines.",
            code="same-colour",
            line=opponent.line,
        )
    rated = own.result not in _UNRATED
    if not same_colour and (own.colour == "B" or other.colour == "W"):
        return Pairing(round_number, opponent, player, result and results.MIRRORED[result], rated)
    return Pairing(round_number, player, opponent, result, rated, colours_known=not same_colour)
