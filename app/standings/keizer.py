"""A Keizer's ranking: each place has a value, and a win is worth the opponent's."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from math import ceil, lcm
from typing import NamedTuple

from app.domain.results import FULL_BYE, HALF_BYE, HALF_POINTS, PAIRING_BYE, ZERO_BYE
from app.domain.systems import KeizerRules
from app.standings.records import Meeting

MOST_PASSES = 100


class Source(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    BYE = "bye"
    DUTY = "duty"
    HALF_BYE = "half-bye"
    ABSENT = "absent"
    OUTSTANDING = "outstanding"


class Term(NamedTuple):
    """A term is what one round adds: a share of somebody's value."""

    round: int | None
    source: Source
    share: Fraction
    of: int
    """`of` is the opponent, or else the player."""


class KeizerRow(NamedTuple):
    player: int
    value: int
    score: Fraction
    terms: Sequence[Term]


def keizer_table(
    meetings: Sequence[Meeting], entrants: Sequence[int], rules: KeizerRules, out: Mapping[int, Collection[int]]
) -> list[KeizerRow]:
    """The best comes first.

    `entrants` are in the order of start numbers, and `out` has the rounds that each was not entered for.

    A game with no round counts with the newest round.
    """
    rounds = sorted({each.round for each in meetings if each.round and each.black is not None})
    stages = rounds or [0]
    terms = _terms(meetings, entrants, rounds, rules, out)
    top_value = rules.top_value or ceil(Fraction(3, 2) * len(entrants))
    # Scores are kept whole, in a unit that holds every share.
    unit = lcm(2, rules.bye_share.denominator, rules.absent_share.denominator)
    due = defaultdict(list)
    for player in entrants:
        for term in terms[player]:
            due[term.round or stages[-1]].append((player, term))
    shares = {player: Counter({player: unit}) for player in entrants}
    order = list(entrants)

    def scored(places: Sequence[int]) -> tuple[dict[int, int], dict[int, int]]:
        values = {player: max(1, top_value - place) for place, player in enumerate(places)}
        return values, {player: sum(values[of] * share for of, share in shares[player].items()) for player in places}

    for stage in stages:
        for player, term in due[stage]:
            shares[player][term.of] += int(term.share * unit)
        for _ in range(MOST_PASSES):
            _, scores = scored(order)
            before, order = order, sorted(order, key=scores.__getitem__, reverse=True)
            if order == before:
                break
    values, scores = scored(order)
    return [KeizerRow(player, values[player], Fraction(scores[player], unit), terms[player]) for player in order]


def is_settled(table: Iterable[KeizerRow]) -> bool:
    """Some places go round in a circle: whoever moves up raises the score of the player whom they passed."""
    return all(above.score >= below.score for above, below in pairwise(table))


def _terms(
    meetings: Sequence[Meeting],
    entrants: Sequence[int],
    rounds: Sequence[int],
    rules: KeizerRules,
    out: Mapping[int, Collection[int]],
) -> dict[int, list[Term]]:
    terms: dict[int, list[Term]] = {player: [] for player in entrants}
    for meeting in meetings:
        # A bye that is booked ahead waits for its round.
        if meeting.black is not None or (meeting.round in rounds and meeting.result != ZERO_BYE):
            for player, term in _earned(meeting, rules):
                terms[player].append(term)
    for player, own in terms.items():
        excused = {*(term.round for term in own), *out.get(player, ())}
        for earlier, number in enumerate(number for number in rounds if number not in excused):
            paid = rules.paid_absences is None or earlier < rules.paid_absences
            own.append(Term(number, Source.ABSENT, rules.absent_share if paid else Fraction(0), player))
        own.sort(key=lambda term: (term.round is None, term.round))
    return terms


def _earned(meeting: Meeting, rules: KeizerRules) -> Iterator[tuple[int, Term]]:
    if meeting.black is None:
        assert meeting.result is not None
        source, share = {
            PAIRING_BYE: (Source.BYE, rules.bye_share),
            FULL_BYE: (Source.DUTY, rules.bye_share),
            HALF_BYE: (Source.HALF_BYE, Fraction(1, 2)),
        }[meeting.result]
        yield meeting.white, Term(meeting.round, source, share, meeting.white)
        return
    for side, (player, opponent) in enumerate([(meeting.white, meeting.black), (meeting.black, meeting.white)]):
        half_points = HALF_POINTS[meeting.result][side] if meeting.result else 0
        source = (Source.LOSS, Source.DRAW, Source.WIN)[half_points] if meeting.result else Source.OUTSTANDING
        yield player, Term(meeting.round, source, Fraction(half_points, 2), opponent)
