"""Standings and report files while games are still to be played, and a Keizer that does not settle."""

from tests.rounds.event import DAY, TEST, Event, swiss


def reported(club):
    """Each player has the points and the rank of their line in the TRF."""
    club.run("export", "trf", *TEST, "-o", "test.trf")
    lines = [line for line in (club.folder / "test.trf").read_text().splitlines() if line.startswith("001")]
    return {line[14:47].strip(): (float(line[80:84]), int(line[85:89])) for line in lines}


def test_a_postponed_opponent_counts_in_buchholz_once_the_round_has_a_result(club):
    event = swiss(club, 4, "--tiebreaks", "BH")
    event.pair()
    event.results("1-0", "0-1")
    event.pair()
    assert event.boards() == "BA CD"
    assert event.table("tiebreaks")["Ada"] == {"BH": 0}
    event.results("postponed", "1-0")
    # Ada has met Clara, who has 1, and is to meet Bruno, who has 1.
    assert event.table("tiebreaks")["Ada"] == {"BH": 2}


def test_a_trf_ranks_by_the_draws_that_its_points_count(club):
    event = swiss(club, 4, "--tiebreaks", "WIN")
    event.pair()
    event.results("postponed", "0-1")
    event.pair()
    assert reported(club) == {"Bruno": (1.5, 1), "Ada": (1, 2), "Clara": (1, 2), "Dmitri": (0.5, 4)}


def test_a_trf_ranks_a_player_whom_the_table_leaves_out(club):
    event = Event(club, 3, "round-robin")
    event.pair()
    club.run("game", "add", "Clara", "Ada", "1-0", *TEST)
    club.run("event", "withdraw", "Test", "Clara", "--leave-out")
    assert reported(club)["Clara"] == (1, 1)


def test_a_keizer_that_goes_round_in_a_circle_says_so_and_fits_its_values_to_its_places(club):
    event = Event(club, 4, "keizer")
    wins = [("Bruno", "Ada", 1), ("Clara", "Dmitri", 1), ("Ada", "Clara", 2), ("Dmitri", "Bruno", 2)]
    for winner, loser, number in wins:
        assert "does not stand still" not in club.run("standings", *TEST)
        club.run("game", "add", winner, loser, "1-0", *TEST, "--round", number, "--date", DAY)
    values = event.table("value")
    assert list(values.values()) == [6, 5, 4, 3]
    assert event.table("score") == {winner: values[winner] + values[loser] for winner, loser, _ in wins}
    assert "does not stand still" in club.run("standings", *TEST)
