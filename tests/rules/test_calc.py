"""`calc`, against sums done by hand."""

import pytest

from tests.club import Club


@pytest.fixture
def anyone(tmp_path):
    """Has no ledger."""
    return Club(tmp_path, rules=None)


@pytest.mark.parametrize(
    ("words", "expected", "k", "change", "rating"),
    [
        ("--rating 1600 1800:1 1650:0.5 1720:0", 0.24 + 0.43 + 0.34, 20, 9.8, 1610),
        ("--rating 1400 2000:1", 0.08, 20, 18.4, 1418),  # 600 counts as 400
        ("--rating 2700 2100:1", 0.98, 10, 0.2, 2700),  # but not from 2650
        ("--rating 1600 --games 29 1600:1", 0.5, 40, 20, 1620),
        ("--rating 1600 --junior 1600:0", 0.5, 40, -20, 1580),
        ("--rating 1600 --k 25 1600:0", 0.5, 25, -12.5, 1587),  # a half goes away from zero
        ("--rating 1600 --k 40 " + "1600:1 " * 20, 10, 35, 350, 1950),  # 700 / 20
        ("--rating 1405 1405:0", 0.5, 20, -10, None),
        ("--rating 2700 --rules fide --list blitz 2100:1 2700:1", 0.5, 10, 5, 2705),  # a gap of 600 does not count
        ("--rating 1400 --rules open 1800:1", 1 / 11, 20, 200 / 11, 1418),
        ("--rules open 1400:0.5", 1 / 11, 40, 180 / 11, 1016),  # a newcomer is 1000
        ("--rating 1500 --games 6 --rules uscf-style 1500:1 1900:0", 1 / 2 + 1 / 11, 100, 450 / 11, 1541),
    ],
)
def test_a_rated_players_change(anyone, words, expected, k, change, rating):
    found = anyone.json("calc", "--rules", "club", *words.split())
    assert [found[key] for key in ("expected", "k", "change")] == pytest.approx([expected, k, change])
    assert (found["rating"], found["below_floor"], found["first_rating"]) == (rating, rating is None, None)
    assert not anyone.db.exists()


@pytest.mark.parametrize(
    ("words", "first_rating", "rating"),
    [
        ("1600:1 1600:1 1600:1 1600:0 1600:0", 1707, 1707),  # 11600 / 7 = 1657, and 4 / 7 gives 50
        ("1600:1 1600:1 1600:1 1600:0", None, None),
        ("1600:0 " * 5, None, None),
        ("2300:1 " * 5, 2200, 2200),
        ("1400:0.5 " + "1400:0 " * 4, 1284, None),  # 10600 / 7 = 1514, and 1.5 / 7 gives -230
        ("--rules uscf-style 1600:1 1600:1 1600:1 1600:0 1600:0", 1680, 1680),
    ],
)
def test_a_first_rating(anyone, words, first_rating, rating):
    found = anyone.json("calc", "--rules", "club", *words.split())
    assert (found["first_rating"], found["rating"]) == (first_rating, rating)
    assert (found["expected"], found["k"], found["change"]) == (None, None, None)


def test_both_performances(anyone):
    found = anyone.json("calc", "1500:1", "1600:1", "1700:0.5", "1800:0.5")
    assert (found["score"], found["performance"], found["performance_400"]) == (3, 1650 + 193, 1650 + 800 / 4)


def test_the_working_is_shown(anyone):
    text = anyone.run("calc", "--rating", 1600, "--k", 32, "1800:1", "2100:0.5")
    for step in ("-400 (-500)", "1.5 - 0.32 = +1.18", "K is 32, as given", "+37.76", "1600 + 38 = 1638", "+193"):
        assert step in text
    assert "Still missing: 3" in anyone.run("calc", "1800:1", "1700:0")


def test_it_agrees_with_a_close(march):
    assert march.json("calc", "--rating", 1600, "1800:1")["rating"] == march.numbers()["Ada"] == 1615


@pytest.mark.parametrize("words", ["1800:½", "1800:1/2", "1800:0,5", "1800:.5", "1800:=", "1800:D", "1800:0.5,"])
def test_spellings_of_a_draw(anyone, words):
    assert anyone.json("calc", words)["score"] == 0.5


def test_a_pasted_list(anyone):
    assert anyone.json("calc", "1800:1, 1700:0; 1600:1")["score"] == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["1800"], "'1800' is not a result"),
        (["1800:2"], "'1800:2' is not a result"),
        (["1800:1-0"], "your own score"),
        (["Ada:1"], "opponent's rating"),
        ([""], "is not a result"),
        (["18000:1"], "up to 3500"),
        (["9" * 5000 + ":1"], "up to 3500"),
        (["--k", 20, "1800:1"], "Add --rating"),
        (["--rating", 1600, "--k", 20, "--games", 5, "1800:1"], "one or the other"),
        (["--rules", "fied", "1800:1"], "Nearest: fide"),
    ],
)
def test_refusals(anyone, words, cause):
    assert cause in anyone.refused("calc", *words)


def test_it_says_where_a_newcomers_rating_comes_from(anyone):
    assert "1 game for a newcomer, who starts at 1000" in anyone.run("calc", "--rules", "open", "1200:1")
