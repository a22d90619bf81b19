"""A Swiss through the commands. Boards are worked by hand from the Dutch rules."""

from datetime import date

from tests.rounds.event import DAY, TEST, Event, swiss


def test_the_top_half_meets_the_bottom_half_and_then_winners_meet(club):
    event = swiss(club)
    assert "Both on a score of 0" in event.pair()
    assert event.boards() == "AE FB CG HD"
    assert club.games() == []
    event.results("1-0", "0-1", "1-0", "0-1")
    event.pair()
    assert event.boards() == "DA BC EH GF"
    assert event.shown()["boards"][0]["why"] == "Both on a score of 1; each has the colour due"


def test_byes_and_an_events_own_points_reach_the_table_but_no_rating(club):
    event = swiss(club, 7, "--points", "3,1,0", "--bye-points", "0.5")
    event.pair("--half-bye", "Bruno", "--absent", "Greta")
    assert (event.boards(), event.byes()) == ("AD EC", {"Farid": "pairing", "Bruno": "half"})
    event.results("1-0", "1/2-1/2")
    assert event.table("points") == {"Ada": 3, "Bruno": 1, "Clara": 1, "Esme": 1, "Farid": 0.5, "Dmitri": 0, "Greta": 0}
    assert [game["score"] for game in club.json("explain", "Ada", "--period", "2026-03")["games"]] == [1]


def test_an_outstanding_game_counts_for_nothing_and_pairs_as_a_draw(club):
    event = swiss(club, 6)
    event.pair()
    event.results("1-0", "postponed", "1-0")
    assert event.table("tiebreaks")["Bruno"]["BH"] == 0
    assert event.table("crosstable", "--crosstable")["Bruno"] == {"round_1": "6b*"}
    assert "1 outstanding game counted as a draw" in event.pair(date="2026-03-12")
    assert "Both on a score of 0" not in event.shown()["boards"][1]["why"]
    club.run("game", "add", "Bruno", "Esme", "1-0", *TEST, "--date", "2026-03-20")
    assert event.boards("--round", 1) == "AD BE CF"
    assert all(number == 2 for number, _ in event.outstanding())
    club.run("game", "void", 3)
    assert (1, "EB") in event.outstanding()


def test_a_result_is_changed_and_taken_back_on_its_board(club):
    event = swiss(club, 4)
    event.pair()
    event.do("result", 1, "1-0")
    event.do("result", 1, "0F-1F")
    assert club.games() == [(DAY, "Ada", "Clara", "0F-1F")]
    assert "1 result" in event.refused("unpair")
    event.do("result", 1, "none")
    assert club.games() == []
    event.do("result", 1, "postponed")
    event.do("result", 1, "1-0")
    assert club.games()[0][0] == date.today().isoformat()
    assert "no board 3" in event.refused("result", 3, "1-0")


def test_unpairing_takes_back_its_byes_but_not_a_booked_one(club):
    event = swiss(club, 7)
    club.run("game", "bye", "Ada", *TEST, "--round", 1, "--kind", "half", "--date", DAY)
    assert "bye booked for this round: Ada" in event.pair("--half-bye", "Bruno")
    event.do("unpair")
    assert [(game["white"], game["result"]) for game in club.json("game", "list", "--all")] == [("Ada", "bye-half")]
    assert "Bruno was marked half-bye" in event.pair()
    assert event.boards() == "BE FC DG"
    club.run("verify")


def test_a_latecomer_takes_the_place_of_their_rating_and_plays_the_odd_one(club):
    event = swiss(club, 5)
    club.run("player", "add", "Zoe", "--classical", 1850)
    event.pair()
    assert "round robin" not in event.do("pair", "--late", "Zoe")
    assert [each["name"][0] for each in club.json("event", "entrants", "Test")] == list("ABZCDE")
    assert (set(event.boards().split()[2]), event.byes()) == ({"Z", "E"}, {})
    assert event.refusal_code("pair", "--late", "Ada") == "already-paired"
    assert "no opponent for Hugo" in event.refused("pair", "--late", "Hugo")


def test_a_late_entrant_goes_by_name_among_equals(club):
    event = swiss(club, 4)
    club.run("player", "add", "Bea", "--classical", 1900)
    event.pair()
    club.run("event", "enter", "Test", "Bea")
    assert [each["name"] for each in club.json("event", "entrants", "Test")][:3] == ["Ada", "Bea", "Bruno"]


def test_seats_and_the_bye_are_swapped_and_a_repeat_is_warned_of(club):
    event = swiss(club, 5)
    event.pair()
    event.do("swap", "Ada", "Clara")
    event.do("swap", "Esme", "Dmitri")
    assert (event.boards(), event.byes()) == ("CA EB", {"Dmitri": "pairing"})
    event.results("1-0")
    assert event.refusal_code("swap", "Ada", "Bruno") == "seat-has-result"
    event.results("1-0", first=2)
    event.pair("--present", "Ada", "--present", "Bruno", "--present", "Clara", "--present", "Esme")
    assert "also meet in round 1" in event.do("swap", "Clara", "Bruno")


def test_one_who_withdraws_is_paired_no_more(club):
    event = swiss(club)
    event.pair()
    event.results("1-0", "1-0", "1-0")
    assert "1 paired game of theirs" in club.run("event", "withdraw", "Test", "Hugo")
    club.run("event", "withdraw", "Test", "Hugo", "--forfeit")
    assert event.shown()["boards"][3]["result"] == "0F-1F"
    event.pair()
    assert "H" not in event.boards() and "Hugo" not in event.byes()


def test_where_no_pairing_is_legal_the_casual_one_is_offered(club):
    event = swiss(club, 2)
    assert "A round robin suits" in event.pair()
    event.results("1-0")
    assert "add --casual" in event.refused("pair")
    event.pair("--casual")
    assert event.boards() == "BA"


def test_a_swiss_must_know_its_rounds_and_stops_after_them(club):
    event = Event(club, 4, "swiss")
    assert "event edit Test --rounds N" in event.refused("pair")
    club.run("event", "edit", "Test", "--rounds", 1)
    preview = event.pair("--lots", "--dry-run")
    assert event.pair("--lots").splitlines()[-2:] == preview.splitlines()[-2:]
    assert "all of its 1 round" in event.refused("pair")


def test_a_second_game_in_a_round_and_a_round_too_many_are_warned_of(club):
    event = swiss(club, 4)
    event.pair()
    event.results("1-0")
    warned = club.run("game", "add", "Ada", "Greta", "1-0", *TEST, "--round", 1, "--date", DAY)
    assert "Ada has already met Clara in round 1" in warned
    assert "round 33, but Test has only 3 rounds" in club.run("game", "bye", "Bruno", *TEST, "--round", 33)


def test_bad_settings_and_contradictions_are_refused(club):
    event = swiss(club, 4)
    for option, value in [("--points", "1,2,0"), ("--points", "3,1"), ("--bye-share", "3/2")]:
        assert value in club.refused("event", "edit", "Test", option, value)
    assert "more than a win" in club.refused("event", "edit", "Test", "--bye-points", 2)
    assert "Choose one" in event.refused("pair", "--absent", "Ada", "--present", "Ada")
    assert "Only a Keizer" in event.refused("pair", "--duty", "Ada")
    assert "Only Ada is here" in event.refused("pair", "--present", "Ada")
