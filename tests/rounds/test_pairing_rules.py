"""Players who are kept apart, and the pairing rules that a TRF brings."""

from itertools import combinations, permutations
from random import Random

import pytest

from app.domain.boards import WHITE
from app.domain.points import USUAL_POINTS
from app.pairing.casual import pair_casually
from app.pairing.keizer import pair_keizer
from app.pairing.rules import PairingRule, RuleKind
from app.pairing.swiss import pair_swiss
from tests.club import Club
from tests.readers.helpers import trf_player
from tests.rounds.event import DAY, NAMES, TEST, Event

SYSTEMS = [("swiss", "--rounds", 2), ("keizer",), ("free",)]
PAIR = ("round", "pair", *TEST, "--date", DAY)


def pairs(club, *words):
    boards = club.json("round", "show", *TEST, *words)["boards"]
    return " ".join(sorted("".join(sorted(board["white"][0] + board["black"][0])) for board in boards))


def rules(club):
    return [(each["kind"], each["players"], each["rounds"]) for each in club.json("event", "rules", "Test")]


def trf(club, *lines, players=8, cells=None):
    """Without `cells`, which are by start number, nothing has been played."""
    head = ["012 Test", "042 2026/03/01", "052 2026/03/05", "122 90+30", "XXC white1", *lines]
    entrants = [
        trf_player(number, name, 0, *(cells or {}).get(number, ()), rating=2100 - 100 * number)
        for number, name in enumerate(NAMES[:players], 1)
    ]
    (club.folder / "test.trf").write_text("\n".join([*head, "".join(entrants)]), "utf-8")
    return "import", "games", "test.trf"


def exported(club):
    club.run("export", "trf", *TEST, "-o", "out.trf")
    return (club.folder / "out.trf").read_text("utf-8").splitlines()


def through_an_export(club):
    exported(club)
    imports = len(club.json("import", "list"))
    before = rules(club)
    club.run("import", "games", "out.trf")
    assert rules(club) == before and len(club.json("import", "list")) <= imports + 1
    other = Club(club.folder / "other")
    other.run("import", "games", club.folder / "out.trf")
    return other


@pytest.mark.parametrize("system", SYSTEMS)
def test_those_kept_apart_do_not_meet(club, system):
    event = Event(club, 4, *system)
    club.run("event", "apart", "Test", "Ada", "Bruno", "Clara")
    assert club.refusal_code(*PAIR) == club.refusal_code(*PAIR, "--casual") == "no-pairing-keeps-apart"
    club.run("event", "apart", "Test", "Bruno", "Clara", "--remove")
    assert rules(club) == [("apart", "Ada; Bruno", "all"), ("apart", "Ada; Clara", "all")]
    event.pair()
    assert pairs(club) == "AD BC"


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_bye_goes_to_one_who_leaves_a_pairing(club, system):
    event = Event(club, 3, *system)
    club.run("event", "apart", "Test", "Ada", "Bruno")
    event.pair()
    assert (pairs(club), list(event.byes())) == ("AC", ["Bruno"])


@pytest.mark.parametrize("seed", range(40))
def test_a_first_round_is_found_exactly_when_one_exists(seed):
    chance = Random(seed)
    players = list(range(1, chance.randint(2, 7) + 1))
    groups = [frozenset(chance.sample(players, chance.randint(2, min(4, len(players))))) for _ in range(seed % 4)]
    laid_down = [PairingRule(RuleKind.APART, group) for group in groups]
    barred = {frozenset(pair) for group in groups for pair in combinations(group, 2)}
    exists = any(barred.isdisjoint(map(frozenset, zip(each[::2], each[1::2]))) for each in permutations(players))  # noqa: B905
    for pairing in (
        pair_swiss(players, players, [], 1, 3, WHITE, USUAL_POINTS, laid_down),
        pair_keizer(players, players, [], 1, 5, laid_down),
        pair_casually({each: 2000 - 50 * each for each in players}, [], laid_down),
    ):
        assert bool(pairing) == exists
        if pairing:
            assert len(pairing.pairs) == len(players) // 2
            assert barred.isdisjoint(frozenset(pair[:2]) for pair in pairing.pairs)


def test_a_keizer_repeats_a_game_before_it_pairs_siblings(club):
    event = Event(club, 4, "keizer")
    club.run("event", "apart", "Test", "Ada", "Bruno")
    club.run("event", "apart", "Test", "Ada", "Clara")
    event.pair()
    event.results("1-0", "1-0")
    event.pair(date="2026-03-12")
    assert pairs(club) == "AD BC"


def test_a_swap_asks_before_it_seats_them_together(club):
    event = Event(club, 4, "keizer")
    club.run("event", "apart", "Test", "Ada", "Clara")
    event.pair()
    assert "seated-though-apart" in club.codes("round", "swap", *TEST, "Bruno", "Clara")
    assert pairs(club) == "AB CD"
    event.do("swap", "Bruno", "Clara", "--yes")
    assert pairs(club) == "AC BD"


def test_slips(club):
    event = Event(club, 4, "keizer")
    club.run("event", "add", "All", "--system", "round-robin")
    assert club.refusal_code("event", "apart", "All", "Ada", "Bruno") == "cannot-keep-apart"
    assert club.refusal_code("event", "apart", "Test", "Ada", "ada") == "apart-needs-two"
    assert club.refusal_code("event", "apart", "Test", "Ada", "--remove") == "not-kept-apart"
    assert club.refusal_code("event", "lift", 10**30) == "no-such-rule"
    event.pair()
    assert "apart-but-paired" in club.codes("event", "apart", "Test", "Ada", "Bruno")
    assert "apart-already" in club.codes("event", "apart", "Test", "Bruno", "Ada")
    club.run("event", "lift", 1)
    assert rules(club) == [] and "kept Ada, Bruno apart" in club.run("log")


@pytest.mark.parametrize(
    ("line", "rounds"), [("260   1   3    1    5", "1 to 3"), ("XXP 1 5", "all"), ("260   1        1    5", "1")]
)
def test_a_reports_forbidden_pair(club, line, rounds):
    club.run(*trf(club, "XXR 3", line))
    other = through_an_export(club)
    assert rules(club) == rules(other) == [("apart", "Ada; Esme", rounds)]
    club.run(*PAIR)
    assert pairs(club) == "AF BE CG DH"


@pytest.mark.parametrize(
    "lines",
    [["250       1.0   1   2    1    4"], ["250 1.0 1 2 1 4"], [f"XXA {each:4}  1.0  1.0  0.0" for each in range(1, 5)],
     [f"XXA {each} 1 1" for each in range(1, 5)]],
)  # fmt: skip
def test_a_reports_acceleration(club, lines):
    club.run(*trf(club, "XXR 3", *lines))
    assert exported(club)[-1] == "250       1.0   1   2    1    4"
    for each in (club, through_an_export(club)):
        each.run(*PAIR)
        assert pairs(each) == "AC BD EG FH"


@pytest.mark.parametrize("how", ["XXZ", "240", "cells"])
def test_a_reports_booked_absences(club, how):
    cells = {1: ["3 w 1"], 2: ["4 b 1"], 3: ["1 b 0"], 4: ["2 w 0"]}
    cells |= {2: ["4 b 1", "0 - Z"], 3: ["1 b 0", "0 - Z"]} if how == "cells" else {}
    lines = {"XXZ": ["XXZ 2 3"], "240": ["240 Z   2    2    3"], "cells": []}[how]
    club.run(*trf(club, "XXR 3", *lines, players=4, cells=cells))
    other = through_an_export(club)
    assert "booked-absent" in club.codes(*PAIR)
    assert (pairs(club), rules(club)) == ("AD", [])
    assert "paired-despite-booking" in other.codes(*PAIR, "--present", "Ada", "--present", "Bruno")


def test_a_round_padded_with_absences_books_nobody(club):
    club.run(*trf(club, "XXR 3", players=2, cells={1: ["2 w 1", "0 - Z"], 2: ["1 b 0", "0 - Z"]}))
    assert rules(club) == []


@pytest.mark.parametrize("line", ["XXP 1 9", "260   3   1    1    2", "260 x", "250 1.0", "XXA    1  one", "XXZ 12"])
def test_a_rule_that_makes_no_sense_is_named(club, line):
    assert "pairing-rule-left-out" in club.codes(*trf(club, line))
    assert rules(club) == []


def test_a_newer_report_replaces_its_rules_and_spares_the_organisers_word(club):
    played = {"players": 4, "cells": {1: ["3 w 1"], 2: ["4 b 1"], 3: ["1 b 0"], 4: ["2 w 0"]}}
    club.run(*trf(club, "XXP 1 2", "XXP 3 4", **played))
    club.run("event", "apart", "Test", "Ada", "Dmitri")
    club.run("event", "apart", "Test", "Clara", "--remove")
    before = rules(club)
    assert "pairing-rules-superseded" in club.codes(*trf(club, "XXP 3 4", "XXP 2 3", **played))
    assert [each[1] for each in rules(club)] == ["Ada; Dmitri", "Bruno; Clara"]
    club.run("import", "undo", 2, "--yes")
    assert rules(club) == before and len(before) == 2


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("192 FIDE_DUBOV", "FIDE_DUBOV"),
        ("192 FIDE_DUTCH_BAKU", "FIDE_DUTCH_BAKU"),
        ("092 Swiss, Burstein", "FIDE_BURSTEIN"),
    ],
)
def test_another_system_is_asked_about_once(club, line, code):
    club.run(*trf(club, "XXR 3", line, players=4))
    assert f"192 {code}" in exported(club)
    assert "system-not-followed" in club.codes(*PAIR)
    assert club.json("round", "outstanding") == []
    club.run(*PAIR, "--yes")
    club.run(*PAIR)
    assert "192 FIDE_DUTCH" in exported(club)


@pytest.mark.parametrize(
    ("lines", "cycles", "second_round"),
    [(["192 BERGER_ROUNDROBIN_G3"], 3, "AB CD"), (["192 FIDE_DOUBLEROUNDROBIN"], 2, "AC BD"),
     (["092 Round robin", "142 9"], 3, "AC BD"), (["092 Double round robin"], 2, "AC BD")],
)  # fmt: skip
def test_a_round_robins_cycles(club, lines, cycles, second_round):
    club.run(*trf(club, *lines, players=4))
    for each in (club, through_an_export(club)):
        each.run(*PAIR)
        assert (len(each.json("round", "outstanding")), pairs(each, "--round", 2)) == (6 * cycles, second_round)
