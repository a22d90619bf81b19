"""Players, games and events, typed one at a time. Expected scores are from table 8.1.2."""

from datetime import date, timedelta

import pytest

TOMORROW = (date.today() + timedelta(1)).isoformat()


@pytest.fixture
def members(club):
    club.add_players(**{"Ada Marsh": 1600, "Bruno Ek": 1800, "Brunella Okoro": 1700})
    return club


def test_a_game_says_what_it_is_worth(members):
    told = members.run("game", "add", "marsh", "ek", "1-0", "--date", "2026-03-05")
    # A gap of 200 expects 0.24 of the lower player: 20 × 0.76.
    assert "Game 1: Ada Marsh 1-0 Bruno Ek" in told
    assert "Ada Marsh: +15.2" in told
    assert "Bruno Ek: -15.2" in told


def test_a_game_is_listed_with_its_details(members):
    members.run("game", "add", "marsh", "ek", "½-½", "--date", "5 Mar 2026", "--event", "Ladder", "--round", 2)
    [game] = members.json("game", "list")
    assert {
        "id": 1, "date": "2026-03-05", "list": "classical", "white": "Ada Marsh", "black": "Bruno Ek",
        "result": "1/2-1/2", "event": "Ladder", "round": 2, "period": "2026-03", "rated": True,
    }.items() <= game.items()  # fmt: skip


@pytest.mark.parametrize("typed", ["Ada Marsh", "ada  MARSH", "Marsh, Ada", "marsh", "id:1"])
def test_a_name_may_be_typed_in_any_usual_way(members, typed):
    assert "Ada Marsh 1-0 Bruno Ek" in members.run("game", "add", typed, "ek", "1-0")


@pytest.mark.parametrize(
    ("words", "cause", "way_out"),
    [
        (["Ada Mrash", "ek", "1-0"], "Nearest: Ada Marsh", "--new"),
        (["brun", "marsh", "1-0"], "Nearest: Bruno Ek", "--new"),
        (["ada", "marsh", "1-0"], "against themselves", "two players"),
        (["marsh", "id:99", "1-0"], "no player with id:99", "player list"),
        (["marsh", "", "1-0"], "name is empty", "id:12"),
        (["marsh", "ek", "2-0"], "do not add up", "1/2-1/2"),
        (["marsh", "ek", "1-0", "--date", TOMORROW], "in the future", "Check"),
        (["marsh", "ek", "1-0", "--date", "2026-02-30"], "2026-02-30", "date"),
        (["marsh", "ek", "1-0", "--list", "bullet"], "bullet", "classical"),
        (["marsh", "ek", "1-0", "--time-control", "2+1"], "2+1", "--list"),
        (["Newcomer", "Newcomer", "1-0", "--new", "--event", "Open"], "against themselves", "two players"),
    ],
)
def test_a_bad_game_is_refused_with_its_cause_and_the_way_out(members, words, cause, way_out):
    message = members.refused("game", "add", *words)
    assert cause in message
    assert way_out in message


@pytest.mark.parametrize(
    ("control", "list_name"),
    [("3+1", "blitz"), ("5+5", "blitz"), ("10+1", "rapid"), ("45+14", "rapid"), ("30+30", "classical")],
)
def test_a_time_control_picks_the_list(members, control, list_name):
    members.run("game", "add", "marsh", "ek", "1-0", "--time-control", control)
    assert members.json("game", "list")[0]["list"] == list_name


def test_the_same_game_twice_needs_again(members):
    game = ["game", "add", "marsh", "ek", "1-0"]
    members.run(*game)
    assert "already game 1" in members.refused(*game)
    members.run(*game, "--again")
    assert len(members.games()) == 2


def test_a_new_player_is_never_taken_for_one_whose_name_begins_alike(members):
    members.run("game", "add", "Brun", "marsh", "1-0", "--new", "--date", "2026-03-05")
    assert members.games() == [("2026-03-05", "Brun", "Ada Marsh", "1-0")]


def test_a_game_takes_its_events_list(members):
    members.run("event", "add", "Summer Blitz", "--list", "blitz")
    members.run("game", "add", "marsh", "ek", "1-0", "--event", "summer blitz")
    assert members.json("game", "list")[0]["list"] == "blitz"


def test_in_an_open_month_a_game_is_edited_voided_and_brought_back_without_a_reason(members):
    members.run("game", "add", "marsh", "ek", "1-0", "--date", "2026-03-05")
    members.run("game", "edit", 1, "--result", "0-1", "--black", "okoro", "--date", "2026-03-06")
    members.run("game", "void", 1)
    assert members.games() == []
    members.run("game", "unvoid", 1)
    assert members.games() == [("2026-03-06", "Ada Marsh", "Brunella Okoro", "0-1")]


@pytest.mark.parametrize("game_id", [2, 0, 10**30])
def test_an_unknown_game_is_refused(march, game_id):
    assert "game list" in march.refused("game", "void", game_id)


def test_a_bye_counts_in_the_standings_alone(members):
    members.run("game", "add", "marsh", "ek", "1-0", "--date", "2026-03-05", "--event", "Open", "--round", 1)
    members.run("game", "bye", "okoro", "--event", "Open", "--round", 1, "--kind", "half")
    assert "already in round 1" in members.refused("game", "bye", "ek", "--event", "Open", "--round", 1)
    points = {row["name"]: row["points"] for row in members.json("standings", "--event", "Open")["players"]}
    assert points == {"Ada Marsh": 1, "Brunella Okoro": 0.5, "Bruno Ek": 0}
    assert len(members.games()) == 1
    assert members.ratings()["Brunella Okoro"]["total_games"] == 30


def test_a_season_counts_the_games_between_its_dates(members):
    members.add_games(
        ["2025-08-31", "Bruno Ek", "Ada Marsh", "1-0"],
        ["2025-09-01", "Ada Marsh", "Bruno Ek", "1-0"],
        ["2026-05-31", "Ada Marsh", "Brunella Okoro", "1/2-1/2"],
        ["2026-06-01", "Bruno Ek", "Brunella Okoro", "1-0"],
    )
    table = members.json("standings", "--from", "2025-09-01", "--to", "2026-05-31")["players"]
    assert [(row["name"], row["points"]) for row in table] == [
        ("Ada Marsh", 1.5),
        ("Brunella Okoro", 0.5),
        ("Bruno Ek", 0),
    ]


def test_a_renamed_player_is_still_found_by_the_old_name(march):
    march.run("player", "edit", "Ada", "--name", "Adelaide Lee")
    assert "Adelaide Lee 1-0 Clara" in march.run("game", "add", "ada", "clara", "1-0")
    assert march.numbers()["Adelaide Lee"] == 1615


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["Marsh, Ada"], "already stands for Ada Marsh"),
        (["Cy", "--born", "84"], "four digits"),
        (["Cy", "--classical", "3501"], "3500"),
        (["Cy", "--games", "12"], "starting rating"),
        (["id:7"], "how an id is written"),
        (["x" * 201], "200"),
        (["  "], "empty"),
    ],
)
def test_a_bad_player_is_refused(members, words, cause):
    assert cause in members.refused("player", "add", *words)


def test_a_starting_rating_under_the_floor_names_the_open_rules(club):
    assert "open" in club.run("player", "add", "Cy", "--classical", 1399)
    cy = club.ratings()["Cy"]
    assert (cy["rating"], cy["status"], cy["below_floor"]) == (None, "unrated", True)


def test_a_rating_set_by_hand_applies_from_the_open_month(march):
    assert "--reason" in march.refused("player", "rate", "Clara", 1900)
    march.run("player", "rate", "Clara", 1900, "--reason", "national rating")
    march.run("period", "close", "2026-04")
    assert march.numbers("--period", "2026-03")["Clara"] == 1700
    assert march.numbers()["Clara"] == 1900


def test_only_an_event_without_games_is_removed(members):
    members.run("event", "add", "Empty")
    members.run("game", "add", "marsh", "ek", "1-0", "--event", "Busy")
    assert "has 1 game" in members.refused("event", "remove", "Busy", "--yes")
    assert "--yes" in members.refused("event", "remove", "Empty")
    members.run("event", "remove", "Empty", "--yes")
    assert [event["name"] for event in members.json("event", "list")] == ["Busy"]


def test_an_event_cannot_end_before_it_starts(club):
    assert "before its start" in club.refused("event", "add", "Open", "--start", "2026-03-05", "--end", "2026-03-04")


ROUND_ONE = ["--event", "Club Championship", "--round", 1]


@pytest.mark.parametrize(
    ("words", "suspect"),
    [
        (["marsh", "ek", "0-1", "--date", "2026-03-05"], True),
        (["ek", "marsh", "0-1", "--date", "2026-03-05"], True),
        (["marsh", "ek", "1-0", "--date", "2026-07-09", *ROUND_ONE], True),
        (["marsh", "ek", "0-1", "--date", "2026-03-05", "--again"], False),
        (["marsh", "ek", "0-1", "--date", "2026-03-05", "--list", "blitz"], False),
        (["ek", "marsh", "1-0", "--date", "2026-03-12", *ROUND_ONE], False),
        (["marsh", "ek", "1-0", "--date", "2026-03-12"], False),
    ],
)
def test_a_game_that_may_be_a_correction_is_recorded_with_a_warning(members, words, suspect):
    members.run("game", "add", "marsh", "ek", "1-0", "--date", "2026-03-05", *ROUND_ONE)
    assert ("game void 1" in members.run("game", "add", *words)) == suspect
    assert len(members.games()) == 2


def test_a_game_in_a_round_with_the_players_bye_is_warned_of(members):
    members.run("game", "bye", "ek", *ROUND_ONE)
    assert "game void 1" in members.run("game", "add", "marsh", "ek", "1-0", *ROUND_ONE)


@pytest.mark.parametrize(
    ("typed", "alike"),
    [("championship", True), ("Club Championshp 2025", True), ("Club Championship 2026", False), ("Ladder", False)],
)
def test_a_new_event_with_nearly_a_known_name_is_asked_about(members, typed, alike):
    members.run("event", "add", "Club Championship 2025")
    assert ("similar-event" in members.codes("game", "add", "marsh", "ek", "1-0", "--event", typed)) == alike
    assert len(members.json("event", "list")) == (1 if alike else 2)


def test_a_name_is_taken_on_whole_words_alone(members):
    members.add_players(**{"Ann Leeson": 1500, "Brian Cole": 1500, "Ann-Marie Cole": 1500})
    for typed in ("Ann Lee", "Ian", "Leeso", "Leeson Leeson"):
        assert "no player called" in members.refused("game", "add", typed, "ek", "1-0")
    assert "Brian" not in members.refused("game", "add", "Ian", "ek", "1-0")
    assert "fits 2 players" in members.refused("game", "add", "cole", "ek", "1-0")
    assert "Ann-Marie Cole 1-0 Ann Leeson" in members.run("game", "add", "marie", "leeson", "1-0")


def test_editing_away_a_newcomers_only_game_hides_them(members):
    members.run("game", "add", "Ada Mrash", "ek", "1-0", "--new")
    members.run("game", "edit", 1, "--white", "marsh", "--black", "okoro")
    assert [player["name"] for player in members.json("player", "list")] == ["Ada Marsh", "Brunella Okoro", "Bruno Ek"]


def test_a_new_player_does_not_get_in_the_way_of_their_opponents_name(members):
    assert "Cy Marsh 1-0 Ada Marsh" in members.run("game", "add", "Cy Marsh", "marsh", "1-0", "--new")


def test_a_bye_is_not_taken_for_a_part_of_a_name(members):
    members.run("player", "add", "Tom Byers")
    assert "game bye" in members.refused("game", "add", "marsh", "bye", "1-0")
    members.run("player", "add", "Liv Bye")
    assert "Ada Marsh 1-0 Liv Bye" in members.run("game", "add", "marsh", "bye", "1-0")


def test_players_are_listed_by_the_alphabet_whatever_their_accents(club):
    names = ["Đuro", "Émile", "Eva", "Łukasz", "Mia", "Øystein", "Zoë"]
    club.add_players(**dict.fromkeys(reversed(names), 0))
    assert [player["name"] for player in club.json("player", "list")] == names
