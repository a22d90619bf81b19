"""FIDE's Dutch system (Handbook C.04.3), which gacrux pairs. This is the only module that knows gacrux."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from app.domain.boards import BLACK, WHITE, Colour
from app.domain.points import POINT, Points
from app.domain.results import DRAW, FORFEITS, HALF_POINTS, PAIRING_BYE, PLAYED, ZERO_BYE
from app.pairing.records import ColourRule, Ground, Pair, Pairing, Reason
from app.pairing.rules import PairingRule, RuleKind, extra_points
from app.standings.records import Meeting

RULES_IN_FORCE_FROM = "2026-02-01"

_COLOUR_RULES = {
    "E.1": ColourRule.BOTH_DUE,
    "E.2": ColourRule.STRONGER_CLAIM,
    "E.3": ColourRule.ALTERNATION,
    "E.4": ColourRule.HIGHER_PLAYER,
    "E.5": ColourRule.FIRST_COLOUR,
}


def pair_swiss(
    players: Sequence[int],
    present: Collection[int],
    earlier: Sequence[Meeting],
    number: int,
    total_rounds: int,
    first_colour: Colour,
    points: Points,
    rules: Sequence[PairingRule] = (),
) -> Pairing | None:
    """`pair_swiss` gives None if no pairing is legal. `players` are all of the event's, in the order of start numbers.

    An outstanding game counts as a draw.
    """
    from gacrux.gacruxexeptions import GacruxNoLegalPairing
    from gacrux.pairingdutch import pairing_dutch

    # Past the last round gacrux lets opponents meet again, with no word.
    assert number <= total_rounds
    numbers = {player: place for place, player in enumerate(players, 1)}
    counted = list(_one_game_a_round(earlier, number))
    worth = {"W": points.win, "D": points.draw, "L": points.loss, "Z": 0, "P": points.bye}
    event = {
        "tournamentType": "Swiss",
        "teamTournament": False,
        "numRounds": total_rounds,
        "currentRound": number - 1,
        "topColor": "w" if first_colour == WHITE else "b",
        "scoreSystem": {"game": {code: Decimal(hundredths) / POINT for code, hundredths in worth.items()}},
        "competitors": [{"cid": place, "present": each in present, "random": place} for each, place in numbers.items()],
        "gameList": [_game(meeting, numbers) for meeting in counted],
        **_rules(rules, numbers),
    }
    engine = pairing_dutch(event, number, {"experimental": [], "verbose": 0})
    assert engine.rules == RULES_IN_FORCE_FROM
    try:
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    scores = _scores(counted, points)
    pairing_scores = scores + Counter(extra_points(rules, number))
    pairs, bye = [], None
    for pair in (pair for bracket in brackets for pair in bracket["pairs"]):
        if pair["w"] and pair["b"]:
            white, black = players[pair["w"] - 1], players[pair["b"] - 1]
            reason = Reason(Ground.SCORES, scores[white], scores[black], _COLOUR_RULES.get(pair["colorrule"]))
            pairs.append(Pair(white, black, reason))
        else:
            bye = players[(pair["w"] or pair["b"]) - 1]

    def board_order(pair: Pair) -> tuple[int, int, int]:
        higher, lower = sorted((pair.white, pair.black), key=lambda player: (-pairing_scores[player], numbers[player]))
        return -pairing_scores[higher], -pairing_scores[lower], numbers[higher]

    return Pairing(sorted(pairs, key=board_order), bye)


def first_colour_in(meetings: Sequence[Meeting], players: Sequence[int]) -> Colour | None:
    """An event that was begun elsewhere has drawn its lot, and the top board's higher player shows it."""
    boards = [each for each in meetings if each.round == 1 and each.black is not None and each.colours_known]
    colours = {player: colour for each in boards for player, colour in zip(each.players, (WHITE, BLACK), strict=True)}
    return next((colours[player] for player in players if player in colours), None)


def _rules(rules: Sequence[PairingRule], numbers: Mapping[int, int]) -> dict[str, Any]:
    """The extra points of earlier rounds are given too, because they decide who has floated."""
    prohibited, accelerated = [], []
    for rule in rules:
        rounds = {"firstRound": rule.first_round, "lastRound": rule.last_round}
        named, extra = [numbers[each] for each in rule.players if each in numbers], Decimal(rule.points) / POINT
        if rule.kind == RuleKind.APART:
            prohibited.append({**rounds, "competitors": named})
        elif rule.kind == RuleKind.ACCELERATED:
            worth = {"gamePoints": extra, "matchPoints": extra}
            accelerated += [{**rounds, **worth, "firstCompetitor": each, "lastCompetitor": each} for each in named]
    return {"prohibited": prohibited, "accelerated": {"name": "Acc", "values": accelerated}}


def _one_game_a_round(meetings: Sequence[Meeting], before: int) -> Iterator[Meeting]:
    """Of two in one round, a game goes before a bye, and otherwise the first counts. An absence is no game."""
    taken: set[tuple[int, int]] = set()
    for meeting in sorted(meetings, key=lambda each: (each.round or 0, each.black is None)):
        if meeting.round and meeting.round < before and meeting.result != ZERO_BYE:
            seats = {(meeting.round, player) for player in meeting.players}
            if taken.isdisjoint(seats):
                taken |= seats
                yield meeting


def _scores(meetings: Sequence[Meeting], points: Points) -> Counter[int]:
    scores = Counter[int]()
    for meeting in meetings:
        scores.update(dict(zip(meeting.players, points.awarded(meeting.result or DRAW), strict=False)))
    return scores


def _game(meeting: Meeting, numbers: Mapping[int, int]) -> dict[str, Any]:
    """Unless a pairing bye is marked as played, its player may be given a second."""
    result = meeting.result or DRAW
    codes = ["Z" if result in FORFEITS else "L", "D", "W"]
    for_white, for_black = (codes[half_points] for half_points in HALF_POINTS[result])
    return {
        "round": meeting.round,
        "played": result in PLAYED or result == PAIRING_BYE,
        "white": {"cid": numbers[meeting.white], "result": "P" if result == PAIRING_BYE else for_white},
        "black": None if meeting.black is None else {"cid": numbers[meeting.black], "result": for_black},
    }
