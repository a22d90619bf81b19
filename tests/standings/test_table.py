from app.standings.table import standings
from app.systems.catalogue import SYSTEMS
from tests.standings.events import event, ranks, table_of, values

# A 2½, B 2, C 1, D ½. Everyone meets everyone.
ALL_PLAYED = event(
    "A D 1-0, C B 0-1",
    "C A 0-1, B D =",
    "A B =, D C 0-1",
    ratings={"A": 1800, "B": 1701, "C": 1600},
)


def test_points_and_results():
    table = table_of(ALL_PLAYED)
    assert list(table) == ["A", "B", "C", "D"]
    assert [each[2:7] for each in table.values()] == [
        (250, 3, 2, 1, 0),
        (200, 3, 1, 2, 0),
        (100, 3, 1, 0, 2),
        (50, 3, 0, 1, 2),
    ]


def test_buchholz_and_its_cuts():
    assert values(ALL_PLAYED, "BH") == {"A": 3.5, "B": 4, "C": 5, "D": 5.5}
    assert values(ALL_PLAYED, "BH-C1") == {"A": 3, "B": 3.5, "C": 4.5, "D": 4.5}
    assert values(ALL_PLAYED, "BH-M1") == {"A": 1, "B": 1, "C": 2, "D": 2}


def test_sonneborn_berger():
    assert values(ALL_PLAYED, "SB") == {"A": 0.5 + 1 + 1, "B": 1 + 0.25 + 1.25, "C": 0.5, "D": 1}


def test_progressive_score():
    assert values(ALL_PLAYED, "PS") == {"A": 1 + 2 + 2.5, "B": 1 + 1.5 + 2, "C": 1, "D": 0.5 + 0.5}


def test_wins_with_black_need_known_colours():
    assert values(ALL_PLAYED, "BWG") == {"A": 1, "B": 1, "C": 1, "D": 0}
    assert set(values([each._replace(colours_known=False) for each in ALL_PLAYED], "BWG").values()) == {0}


def test_average_rating_leaves_out_the_unrated_and_rounds_halves_up():
    assert values(ALL_PLAYED, "ARO") == {"A": 1651, "B": 1700, "C": 1751, "D": 1700}


def test_performance_counts_only_games_against_the_rated():
    # A took 1½ of 2 from an average of 1650.5, and 75% is worth 193.
    assert table_of(ALL_PLAYED)["A"].performance == 1651 + 193


def test_forfeits_and_byes_score_but_are_no_games():
    meetings = event("B A 0F-1F", "A bye-pairing, B C =", "A C 1-0", ratings={"B": 2000})
    winner = table_of(meetings, "WIN WON BWG ARO")["A"]
    assert (winner.points, winner.games, winner.wins, winner.performance) == (300, 1, 1, None)
    assert winner.tiebreaks == {"WIN": 3, "WON": 1, "BWG": 0, "ARO": None}


def test_no_average_rating_ranks_below_any():
    assert ranks(event("A B 1-0, C D 1-0", ratings={"D": 1400}), "ARO") == {"C": 1, "A": 2, "B": 3, "D": 3}


def test_level_players_share_a_rank_in_the_entrants_order():
    table = ranks(event("A B 1-0, C D ="), "WIN", entrants="EDCBA")
    assert list(table.items()) == [("A", 1), ("D", 2), ("C", 2), ("E", 4), ("B", 4)]


def test_tiebreaks_apply_in_the_order_given():
    meetings = event(loose="A C 1-0, B A =, B C =, B D =", ratings={"C": 1500, "D": 2000})
    assert list(ranks(meetings, "WIN ARO", system="free"))[:2] == ["A", "B"]
    assert list(ranks(meetings, "ARO WIN", system="free"))[:2] == ["B", "A"]


def test_an_opponent_who_is_no_entrant_counts_but_is_not_listed():
    assert values(ALL_PLAYED, "BH", entrants="BD") == {"B": 4, "D": 5.5}


def test_an_event_that_has_not_begun():
    assert standings([], [], SYSTEMS["swiss"].tiebreaks, ["BH", "DE"], 2026) == []
    assert ranks([], "BH-M1 SB DE PS ARO", entrants="AB") == {"A": 1, "B": 1}
