from app.reports.events.crosstable import crosstable_columns
from app.systems.catalogue import SYSTEMS
from tests.standings.events import event, table_of


def drawn(meetings, system):
    ranked = list(table_of(meetings, system=system).values())
    columns, cells, notes = crosstable_columns(meetings, ranked, SYSTEMS[system])
    rows = {chr(row.player): [cells(row.player)[column.key] for column in columns] for row in ranked}
    return [column.title for column in columns], rows, " ".join(notes)


def test_a_wall_chart_names_opponents_by_their_line():
    titles, rows, notes = drawn(event("A C 0-1, B bye-half, D E 0F-0F", "C B 1F-0F, A D ="), "swiss")
    assert titles == ["No.", "R1", "R2"]
    assert rows == {
        "C": [1, "2b1", "3w1F"],
        "A": [2, "1w0", "4w½"],
        "B": [3, "bye ½", "1b0F"],
        "D": [4, "5w0F", "2b½"],
        "E": [5, "4b0F", "–"],
    }
    assert all(word in notes for word in ("forfeit", "bye", "dash"))


def test_a_wall_chart_shows_double_rounds_unknown_colours_and_games_with_no_round():
    meetings = [each._replace(colours_known=False) for each in event("A B 1-0, B A =", loose="A C 1-0")]
    titles, rows, notes = drawn(meetings, "swiss")
    assert titles == ["No.", "R1", "Other"]
    assert rows == {"A": [1, "2·1 2·½", "3·1"], "B": [2, "1·0 1·½", None], "C": [3, "–", "1·0"]}
    assert "colours are not known" in notes
    assert "forfeit" not in notes


def test_a_grid_gives_repeat_meetings_in_the_order_of_the_rounds():
    titles, rows, _ = drawn(event("A B 1-0, C bye-zero", "B C 1F-0F", "B A =", "A bye-zero")[::-1], "round-robin")
    assert titles == ["No.", "1", "2", "3"]
    assert rows == {"A": [1, "×", "1 ½", None], "B": [2, "0 ½", "×", "1F"], "C": [3, None, "0F", "×"]}


def test_a_grid_adds_up_many_meetings_and_shows_byes_that_score():
    titles, rows, _ = drawn(event(loose="A B 1-0, A B 1-0, A B 1-0, A B =, A B 0-1, B bye-full"), "free")
    assert titles == ["No.", "1", "2", "Byes"]
    assert rows == {"A": [1, "×", "3½ of 5", None], "B": [2, "1½ of 5", "×", "1"]}
