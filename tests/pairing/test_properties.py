"""Whole events with random results and absences: everyone present has one seat, and no rule is broken."""

from collections import Counter, defaultdict
from itertools import combinations, pairwise
from random import Random

import pytest

from app.domain.boards import COLOURS
from app.domain.points import USUAL_POINTS, Points
from app.domain.results import DRAW, FORFEITS, HALF_BYE, PAIRING_BYE, PLAYED, WHITE_BY_FORFEIT
from app.domain.systems import KeizerRules
from app.pairing.casual import pair_casually
from app.pairing.keizer import pair_keizer
from app.pairing.knockout import pair_knockout
from app.pairing.round_robin import round_robin
from app.pairing.swiss import pair_swiss
from app.standings.keizer import keizer_table
from app.standings.knockout import bracket_of, knockout_order
from app.standings.ladder import ladder_places
from app.standings.records import Meeting

OUTCOMES = [*PLAYED * 5, *FORFEITS, None]


def played(pairing, number, chance):
    games = [Meeting(number, pair.white, pair.black, chance.choice(OUTCOMES)) for pair in pairing.pairs]
    return games + ([Meeting(number, pairing.bye, None, PAIRING_BYE)] if pairing.bye else [])


def assert_one_seat_each(pairing, present):
    seats = [player for pair in pairing.pairs for player in pair[:2]]
    assert sorted(seats + [pairing.bye] * (len(present) % 2)) == sorted(present)


def at_the_board(meetings):
    return [each for each in meetings if each.black and each.result not in FORFEITS]


def colours_of(meetings):
    colours = defaultdict(str)
    for each in at_the_board(meetings):
        colours[each.white] += "w"
        colours[each.black] += "b"
    return colours


def every_matching(players):
    """The first is the one that gives each player the nearest below."""
    if not players:
        yield []
    for other in players[1:]:
        for rest in every_matching([each for each in players[1:] if each != other]):
            yield [(players[0], other), *rest]


def assert_keizer_colours_and_bye(pairing, ranking, meetings):
    colours = colours_of(meetings)
    for white, black, _ in pairing.pairs:
        claims = [
            (colours[each].count("b") - colours[each].count("w"), colours[each][-1:] == "b", ranking.index(each))
            for each in (white, black)
        ]
        assert claims[0] > claims[1]
    if pairing.bye:
        byes = Counter(each.white for each in meetings if each.result == PAIRING_BYE)
        assert pairing.bye == [each for each in ranking if byes[each] == min(byes[one] for one in ranking)][-1]


@pytest.mark.parametrize("seed", range(12))
def test_a_swiss_keeps_the_absolute_criteria(seed):
    chance = Random(seed)
    players, meetings = chance.sample(range(1, 99), chance.randint(14, 24)), []
    points, first = chance.choice([USUAL_POINTS, Points(300, 100, 0, 300)]), chance.choice(COLOURS)
    for number in range(1, 6):
        present = [player for player in players if chance.random() > 0.1]
        pairing = pair_swiss(players, present, meetings, number, 6, first, points)
        assert_one_seat_each(pairing, present)
        met = {frozenset(each.players) for each in at_the_board(meetings)}
        assert met.isdisjoint(frozenset(pair[:2]) for pair in pairing.pairs)
        unplayed_wins = [each.white for each in meetings if each.result in (PAIRING_BYE, WHITE_BY_FORFEIT)]
        assert pairing.bye not in unplayed_wins
        highest = [max(pair.reason.white, pair.reason.black) for pair in pairing.pairs]
        assert highest == sorted(highest, reverse=True)
        meetings += played(pairing, number, chance)
        meetings += [Meeting(number, each, None, HALF_BYE) for each in players if each not in present and each % 2]
        for colours in colours_of(meetings).values():
            assert "www" not in colours and "bbb" not in colours
            assert abs(colours.count("w") - colours.count("b")) <= 2


@pytest.mark.parametrize("size", range(2, 15))
@pytest.mark.parametrize("cycles", [1, 2, 3])
def test_in_a_round_robin_all_meet_once_a_cycle(size, cycles):
    players = list(range(11, 11 + size))
    table = round_robin(players, cycles)
    for pairing in table:
        assert_one_seat_each(pairing, players)
    games = [Meeting(1, pair.white, pair.black, DRAW) for pairing in table for pair in pairing.pairs]
    assert Counter(frozenset(each.players) for each in games) == dict.fromkeys(
        map(frozenset, combinations(players, 2)), cycles
    )
    assert max(Counter(each.players for each in games).values()) == (cycles + 1) // 2
    for colours in colours_of(games).values():
        assert abs(colours.count("w") - colours.count("b")) <= 1
        # With four players, no order of the table avoids it.
        assert size == 4 or ("www" not in colours and "bbb" not in colours)


def goes_round_in_a_circle(table):
    """Ranking the players by score again and again leads back to the table's order, and never to rest."""
    worth, order = [row.value for row in table], table
    for _ in range(100):
        values = {row.player: value for row, value in zip(order, worth, strict=True)}
        scores = {row.player: values[row.player] + sum(t.share * values[t.of] for t in row.terms) for row in order}
        order = sorted(order, key=lambda row, scores=scores: -scores[row.player])
        if order == table:
            return True
    return False


@pytest.mark.parametrize("seed", range(25))
def test_a_keizer_takes_the_first_pairing_down_the_ranking(seed):
    chance = Random(seed)
    players, meetings, gap = list(range(1, chance.randint(4, 10))), [], chance.randint(0, 6)
    for number in range(1, 10):
        table = keizer_table(meetings, players, KeizerRules(), {})
        values = {row.player: row.value for row in table}
        assert all(row.score == row.value + sum(term.share * values[term.of] for term in row.terms) for row in table)
        assert all(higher.score >= lower.score for higher, lower in pairwise(table)) or goes_round_in_a_circle(table)
        present = chance.sample(players, chance.randint(2, len(players)))
        ranking = [row.player for row in table if row.player in present]
        pairing = pair_keizer([row.player for row in table], present, meetings, number, gap)
        assert_one_seat_each(pairing, present)
        assert_keizer_colours_and_bye(pairing, ranking, meetings)
        expected = next(
            matching
            for back in range(gap, -1, -1)
            for met in [[set(each.players) for each in at_the_board(meetings) if each.round >= number - back]]
            for matching in every_matching([each for each in ranking if each != pairing.bye])
            if not any(set(pair) in met for pair in matching)
        )
        assert [set(pair[:2]) for pair in pairing.pairs] == list(map(set, expected))
        meetings += played(pairing, number, chance)


def casual_cost(pairs, figures, meetings):
    def lateness(one, other):
        opponents = [sum(each.players) - one for each in at_the_board(meetings) if one in each.players][-5:]
        return max((5 - age for age, each in enumerate(reversed(opponents)) if each == other), default=0)

    repeats = [max(lateness(one, other), lateness(other, one)) for one, other in pairs]
    return sum(map(bool, repeats)), sum(repeats), sum((figures[one] - figures[other]) ** 2 for one, other in pairs)


@pytest.mark.parametrize("seed", range(15))
def test_no_casual_pairing_costs_less(seed):
    chance = Random(seed)
    everybody, meetings = {player: chance.randrange(900, 2200) for player in range(1, chance.randint(6, 11))}, []
    for number in range(1, 8):
        present = chance.sample(sorted(everybody), chance.randint(2, min(9, len(everybody))))
        pairing = pair_casually({player: everybody[player] for player in present}, meetings)
        assert_one_seat_each(pairing, present)
        assert_keizer_colours_and_bye(pairing, sorted(present, key=everybody.get, reverse=True), meetings)
        others = every_matching([each for each in present if each != pairing.bye])
        least = min(casual_cost(matching, everybody, meetings) for matching in others)
        assert casual_cost([pair[:2] for pair in pairing.pairs], everybody, meetings) == least
        meetings += played(pairing, number, chance)


@pytest.mark.parametrize("size", range(2, 20))
def test_a_knockout_halves_its_field_and_seeds_meet_late(size):
    players, meetings = list(range(1, size + 1)), []
    for number in range(1, (size - 1).bit_length() + 1):
        ties = bracket_of(meetings, players, ())[number - 1]
        pairs = pair_knockout(ties, players, meetings).pairs
        byes = [tie.winner for tie in ties if len(tie.players) == 1]
        assert sorted([*byes, *(each for pair in pairs for each in pair[:2])]) == players[: 2 * len(ties)]
        assert sorted(byes) == players[: len(byes)]
        assert {white + black for white, black, _ in pairs} == {2 * len(ties) + 1}
        meetings += [Meeting(number, white, black, "1-0" if white < black else "0-1") for white, black, _ in pairs]
    assert len(meetings) == size - 1
    assert knockout_order(bracket_of(meetings, players, ()), players)[:2] == [[1], [2]]


@pytest.mark.parametrize("seed", range(20))
def test_a_knockout_that_was_paired_anyhow_is_ranked_by_the_round_lost(seed):
    chance = Random(seed)
    players = list(range(1, chance.randint(3, 18)))
    left, meetings, losers = chance.sample(players, len(players)), [], []
    for number in range(1, (len(players) - 1).bit_length() + 1):
        games = len(left) - 2 ** ((len(left) - 1).bit_length() - 1)
        losers.append(sorted(left[:games]))
        meetings += [Meeting(number, left[each], left[games + each], "0-1") for each in range(games)]
        left = chance.sample(left[games:], len(left) - games)
    assert knockout_order(bracket_of(meetings, players, ()), players) == [left, *reversed(losers)]


@pytest.mark.parametrize("seed", range(10))
def test_on_a_ladder_only_the_winner_passes_anybody(seed):
    chance, places = Random(seed), list(range(1, 9))
    for _ in range(30):
        winner, loser = chance.sample(places, 2)
        after = ladder_places([Meeting(None, winner, loser, "1-0")], places)
        assert after.index(winner) == min(places.index(winner), places.index(loser))
        assert [each for each in after if each != winner] == [each for each in places if each != winner]
        assert ladder_places([Meeting(None, winner, loser, DRAW)], places) == places
        places = after
