"""What holds for any history, on real ledger files."""

from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import given, settings
from hypothesis import strategies as st

from app.domain.lists import LISTS
from app.rating.rules import PRESETS
from tests.club import Club

RATINGS = {"Ada": 1410, "Bruno": 1650, "Clara": 2390, "Dmitri": 0, "Elsa": 0}
MONTHS = ["2026-01", "2026-02", "2026-03", "2026-04"]
SHORT_EVENT = "Turn of the month"


@st.composite
def game(draw):
    white, black = draw(st.permutations(list(RATINGS)))[:2]
    result = draw(st.sampled_from(["1-0", "0-1", "1/2-1/2", "1F-0F"]))
    list_name = draw(st.sampled_from(["classical", "classical", "rapid"]))
    day, event = draw(
        st.sampled_from([(f"{month}-{day}", "") for month in MONTHS for day in (10, 20)])
        | st.sampled_from([("2026-02-27", SHORT_EVENT), ("2026-03-01", SHORT_EVENT), ("2026-01-10", "Ladder")])
    )
    return [day, white, black, result, list_name, event]


histories = st.lists(game(), min_size=15, max_size=40).map(
    lambda games: [["2026-01-05", "Ada", "Bruno", "1-0"], *games]
)
presets = st.sampled_from(list(PRESETS))


def club_with(folder, rules, games):
    club = Club(Path(folder), rules)
    club.add_players(**RATINGS)
    club.run("event", "add", SHORT_EVENT, "--start", "2026-02-27", "--end", "2026-03-01")
    club.add_games(*games)
    return club


def rows(club, month, *options):
    return {each: club.json("ratings", each, "--period", month, *options)["players"] for each in LISTS[:2]}


def every_list(club):
    return [rows(club, month) for month in MONTHS]


@settings(max_examples=12)
@given(presets, histories, st.data())
def test_the_order_of_entry_never_matters(rules, games, data):
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        clubs = club_with(one, rules, games), club_with(other, rules, data.draw(st.permutations(games)))
        for club in clubs:
            club.run("period", "close", MONTHS[-1])
        assert every_list(clubs[0]) == every_list(clubs[1])


@settings(max_examples=12)
@given(presets, histories)
def test_the_live_list_is_the_one_that_the_close_publishes(rules, games):
    with TemporaryDirectory() as folder:
        club = club_with(folder, rules, games)
        for month in MONTHS[1::2]:
            live = rows(club, month, "--live")
            club.run("period", "close", month)
            assert rows(club, month) == live


@settings(max_examples=12)
@given(presets, histories, st.sampled_from([1, 12, 1000]))
def test_closing_months_singly_equals_closing_them_together(rules, games, rows_written_at_once):
    with TemporaryDirectory() as one, TemporaryDirectory() as other:
        singly, together = club_with(one, rules, games), club_with(other, rules, games)
        for month in MONTHS:
            singly.run("period", "close", month)
        with patch("app.storage.publications._MOST_ROWS_WAITING", rows_written_at_once):
            together.run("period", "close", MONTHS[-1])
        assert every_list(singly) == every_list(together)
        together.run("verify")


@settings(max_examples=8)
@given(presets, histories, st.sampled_from(MONTHS))
def test_explain_arrives_at_the_published_rating(rules, games, month):
    with TemporaryDirectory() as folder:
        club = club_with(folder, rules, games)
        club.run("period", "close", MONTHS[-1])
        for list_name, published in rows(club, month).items():
            for row in published:
                [working] = club.json("explain", row["name"], "--list", list_name, "--period", month)["lists"]
                assert working["rating"] == row["rating"]
