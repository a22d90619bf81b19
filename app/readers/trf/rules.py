"""A TRF's pairing rules: who is kept apart (260, XXP), accelerated (250, XXA) or booked absent (XXZ, byes to come)."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

from app.domain.errors import Refusal
from app.domain.limits import MAX_ROUND, MAX_RULED_PLAYERS
from app.domain.messages import Message
from app.domain.points import POINT, parse_points
from app.pairing.rules import PairingRule, RuleKind
from app.readers.faults import file_fault
from app.readers.trf.games import last_paired_round
from app.readers.trf.lines import TrfLines

_EXTRA_WIDTH, _FIRST_EXTRA = 5, 8
_BOOKED = {"Z": 0, "-": 0, "H": POINT // 2, "=": POINT // 2, "F": POINT, "+": POINT}


def read_rules(
    name: str, lines: TrfLines, people: Mapping[int, int], warnings: list[Message]
) -> tuple[PairingRule, ...]:
    """`people` has the index of each start number's person, and the rules name their players by it."""
    coming, rules, size = last_paired_round(lines.players) + 1, [], 0
    for number, line in [*lines.rules, (0, "")]:
        try:
            found = list(_rules_on(line, coming, people) if line else _absences(lines, coming, people))
        except (ValueError, KeyError, Refusal):
            sentence = (
                "Line {line} ({tag}) is a pairing rule with numbers that fit no player or round, and was left out."
            )
            warnings.append(Message(sentence, code="pairing-rule-left-out", line=number, tag=line[:3]))
            continue
        rules += found
        if (size := size + sum(len(rule.players) for rule in found)) > MAX_RULED_PLAYERS:
            sentence = "The pairing rules name players more than {most:,} times. Export the file without them."
            raise file_fault(name, number or None, sentence, code="too-many-pairing-rules", most=MAX_RULED_PLAYERS)
    return _gathered(rules)


def _rules_on(line: str, coming: int, people: Mapping[int, int]) -> Iterator[PairingRule]:
    code, words = line[:3], re.findall(r"[^\s,/]+", line[3:])

    def named(numbers: list[str]) -> frozenset[int]:
        return frozenset(people[int(each)] for each in numbers if int(each))

    if code == "XXZ":
        yield from (PairingRule(RuleKind.ABSENT, frozenset([each]), coming, coming) for each in sorted(named(words)))
    elif code == "XXP":
        yield PairingRule(RuleKind.APART, named(words))
    elif code == "260":
        first, last, *numbers = words if line[8:11].strip() else [*words[:1], "0", *words[1:]]
        yield PairingRule(RuleKind.APART, named(numbers), *_span(first, last, MAX_ROUND))
    elif code == "250":
        points, first, last, lowest, highest = _fields_of_250(line)
        lowest_number, highest_number = _span(lowest, highest, max(people, default=0))
        players = frozenset(each for number, each in people.items() if lowest_number <= number <= highest_number)
        yield PairingRule(RuleKind.ACCELERATED, players, *_span(first, last, MAX_ROUND), parse_points(points))
    else:
        cells = [line[at : at + _EXTRA_WIDTH] for at in range(_FIRST_EXTRA, len(line), _EXTRA_WIDTH)]
        # Only a line that keeps to its columns can leave a round blank.
        number, *extras = (
            (line[3:_FIRST_EXTRA], *cells)
            if re.fullmatch(r"XXA[ 0-9]{4}[0-9]( [ 0-9.]{3}[ 0-9])*", line)
            else line[3:].split()
        )
        by_round = enumerate((parse_points(each.strip() or "0") for each in extras[:MAX_ROUND]), 1)
        for extra, run in groupby(by_round, lambda each: each[1]):
            rounds = [each for each, _ in run]
            yield PairingRule(RuleKind.ACCELERATED, named([number]), rounds[0], rounds[-1], extra)


def _fields_of_250(line: str) -> list[str]:
    """A team's match points may stand before the game points, and the end of either range may be blank."""
    words = line[3:].split()
    if len(words) in (5, 6) and not any("." in each for each in words[-4:]):
        return words[-5:]
    return [line[9:13], line[14:17], line[18:21], line[22:26], line[27:31]]


def _span(first: str, last: str, most: int) -> tuple[int, int]:
    start, end = int(first), int(last.strip() or 0) or int(first)
    if not 1 <= start <= min(end, most):
        raise ValueError
    return start, min(end, most)


def _absences(lines: TrfLines, coming: int, people: Mapping[int, int]) -> Iterator[PairingRule]:
    """A round in which nobody is left to pair was only padded."""
    players = [lines.players[number] for number in people]
    for number in range(coming, min(max((len(each.rounds) for each in players), default=0), MAX_ROUND) + 1):
        marks = {people[each.start_number]: each.cell(number).result for each in players}
        for person, mark in marks.items() if not all(marks.values()) else ():
            if mark in _BOOKED:
                yield PairingRule(RuleKind.ABSENT, frozenset([person]), number, number, _BOOKED[mark])


def _gathered(rules: list[PairingRule]) -> tuple[PairingRule, ...]:
    """Those who have the same extra points in the same rounds share one rule, however the file spells it."""
    accelerated = defaultdict[PairingRule, set[int]](set)
    for rule in (each for each in rules if each.kind == RuleKind.ACCELERATED and each.points and each.players):
        accelerated[rule._replace(players=frozenset())] |= rule.players
    others = (
        each
        for each in rules
        if each.kind == RuleKind.ABSENT or (each.kind == RuleKind.APART and len(each.players) > 1)
    )
    return (*dict.fromkeys(others), *(rule._replace(players=frozenset(each)) for rule, each in accelerated.items()))
