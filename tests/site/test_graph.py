from app.domain.months import parse_month
from app.rating.listing import Shown
from app.reports.players.graph import rating_graph

OCTOBER = parse_month("2025-10")


def graph(ratings, intervals, months):
    history = {
        OCTOBER + n: Shown(rating, 0, 1, 1, 20, "established", False, True, rating, 0) for n, rating in ratings.items()
    }
    return rating_graph(history, {OCTOBER + n: ends for n, ends in intervals.items()}, range(OCTOBER + months + 1))


def test_an_idle_month_keeps_the_rating_and_the_band_sets_the_scale():
    drawn = graph({0: 1500, 2: 1600}, {0: (1400, 1600), 1: (1400, 1600), 2: (1520, 1680)}, 2)
    assert [mark.label for mark in drawn.rating_marks] == ["1400", "1450", "1500", "1550", "1600", "1650", "1700"]
    assert drawn.lines == ["0.0,66.7 0.0,66.7 50.0,66.7 100.0,33.3"]
    assert drawn.bands == ["0.0,33.3 50.0,33.3 100.0,6.7 100.0,60.0 50.0,100.0 0.0,100.0"]
    assert drawn.time_marks == [("0.0", "Nov"), ("50.0", "Dec"), ("100.0", "2026")]


def test_the_line_breaks_while_a_player_is_unrated():
    assert len(graph({0: 1410, 2: None, 4: 1450}, {}, 5).lines) == 2


def test_ten_years_are_marked_by_year():
    assert [mark.label for mark in graph({0: 1500}, {}, 119).time_marks] == ["2026", "2028", "2030", "2032", "2034"]


def test_one_rating_makes_no_graph():
    assert graph({0: None, 3: 1500}, {}, 3) is None


def test_a_level_stretch_is_drawn_by_its_ends():
    # The scale is 1500 to 1550.
    assert graph({0: 1500, 4: 1525}, {}, 4).lines == ["0.0,100.0 0.0,100.0 75.0,100.0 100.0,50.0"]
