"""Matches and their cards, from the command line."""

import pytest

CARD = [("Ada", "1-0", "Vic Away"), ("Bruno", "1/2-1/2", "Wen Away")]


def test_a_card_counts_once_it_is_complete_and_follows_its_games(league):
    club, match = league.club, league.add("Harbour", "Nordvik", "--date", "2026-03-05")
    club.run("match", "board", match, 1, "Ada", "Vic Away", "1-0", "--new", "--rating", 1800)
    assert league.table() == [(1, "Harbour", 0, 0), (1, "Nordvik", 0, 0)]
    club.run("match", "board", match, 2, "Bruno", "Wen Away", "1-0", "--new")
    assert [game[1:] for game in club.games()] == [("Ada", "Vic Away", "1-0"), ("Wen Away", "Bruno", "0-1")]
    assert league.table() == [(1, "Harbour", 2, 2), (2, "Nordvik", 0, 0)]
    club.run("game", "edit", 2, "--result", "1-0", "--black", "Clara")
    assert league.card(match) == [("Ada", "1-0", "Vic Away"), ("Clara", "0-1", "Wen Away")]
    club.run("game", "void", 2)
    assert league.matches() == [(None, "Harbour", "Nordvik", None, None)]


def test_a_board_is_corrected_by_typing_it_again_and_cleared_with_no_names(league):
    club, match = league.club, league.with_a_card()
    club.run("match", "board", match, 2, "Clara", "Wen Away", "1-0", "--colour", "white")
    assert [game[1:] for game in club.games()] == [("Ada", "Vic Away", "1-0"), ("Clara", "Wen Away", "1-0")]
    club.run("match", "board", match, 2, "-", "-")
    assert (league.card(match), len(club.games())) == (CARD[:1], 1)


def test_a_default_needs_no_name_and_is_no_game(league):
    club, match = league.club, league.add("Harbour", "Nordvik")
    club.run("match", "board", match, 1, "Ada", "-", "1-0")
    club.run("match", "board", match, 2, "-", "-", "0F-0F")
    assert (league.matches(), club.games()) == ([(None, "Harbour", "Nordvik", 1, 0)], [])
    [record] = club.json("team", "show", "Harbour", "--event", "League")["players"]
    assert (record["played"], record["won_by_default"], record["points"]) == (0, 1, 0)


def test_a_waiting_board_is_an_ordinary_board(league):
    club, match = league.club, league.add("Harbour", "Nordvik", "--date", "2026-03-05")
    club.run("match", "board", match, 2, "Bruno", "Wen Away", "--new")
    club.run("round", "result", "--event", "League", 2, "1-0")
    assert (league.card(match), club.games()) == (
        [("Bruno", "0-1", "Wen Away")],
        [("2026-03-05", "Wen Away", "Bruno", "1-0")],
    )


def test_the_same_two_meet_again_in_a_return_match_without_rounds(league):
    club = league.club
    first = league.add("Harbour", "Nordvik", "--date", "2026-03-05")
    second = league.add("Nordvik", "Harbour", "--date", "2026-04-02")
    club.run("match", "board", second, 1, "Clara", "Ada", "1-0")
    club.run("match", "board", first, 1, "Ada", "Clara", "1/2-1/2")
    assert (league.card(first), league.card(second)) == ([("Ada", "1/2-1/2", "Clara")], [("Clara", "1-0", "Ada")])


def test_a_typed_score_that_disagrees_with_the_card_is_asked_about(league):
    club, match = league.club, league.add("Harbour", "Nordvik", "--date", "2026-03-05", "--score", "1-1")
    club.run("match", "board", match, 1, "Ada", "Vic Away", "1-0", "--new")
    last = "match", "board", match, 2, "Bruno", "-", "1-0"
    assert "card-against-score" in club.codes(*last)
    assert league.matches()[0][3:] == (1, 1)
    club.run(*last, "--yes")
    assert league.matches()[0][3:] == (2, 0)
    assert "score-against-card" in club.codes("match", "edit", match, "--score", "0-2")
    club.run("match", "edit", match, "--score", "0-2", "--yes")
    assert league.matches()[0][3:] == (0, 2)
    club.run("match", "edit", match, "--score", "none")
    assert league.matches()[0][3:] == (2, 0)


def test_a_card_moves_and_turns_with_its_match_and_goes_with_it(league):
    club, match = league.club, league.with_a_card()
    club.run("match", "edit", match, "--home", "Nordvik", "--away", "Harbour", "--round", 3, "--date", "2026-03-12")
    assert league.matches() == [(3, "Nordvik", "Harbour", 0.5, 1.5)]
    assert {(game["date"], game["round"]) for game in club.json("game", "list")} == {("2026-03-12", 3)}
    club.run("match", "remove", match, "--yes")
    assert (league.matches(), league.table(), club.games()) == ([], [], [])


def test_typing_a_fixture_again_gives_it_its_score(league):
    league.add("Elm", "Ash", "--round", 1)
    league.add("Elm", "Ash", "--score", "2-0")
    assert league.matches() == [(1, "Elm", "Ash", 2, 0)]


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("match add --event League Elm elm", "team-against-itself"),
        ("match add --event League Elm Ash --score 2-0.5", "score-past-the-boards"),
        ("match add --event League Elm Ash --score 2", "not-a-score"),
        ("match add --event League Harbour Nordvik --round 1 --score 2-0", "match-exists"),
        ("match board 1 2 Ada Clara 1-0", "player-on-two-boards"),
        ("match board 1 2 Clara Clara 1-0", "player-on-two-boards"),
        ("match board 1 3 Clara - 1-0", "no-such-board"),
        ("match board 1 2 Clara - 0-1", "name-needed"),
        ("match board 1 2 Bruno Clara 1-0 --rating 1500", "whose-rating"),
        ("match show 9", "no-such-match"),
        ("team merge Harbour Nordvik --event League --yes", "teams-have-met"),
        ("event edit League --system swiss", "event-has-matches"),
        ("event remove League --yes", "event-has-matches"),
    ],
)
def test_bad_input_is_refused(league, words, code):
    league.with_a_card()
    assert league.club.refusal_code(*words.split()) == code


def test_two_spellings_are_merged_and_their_double_counts_once(league):
    league.with_a_card()
    league.add("Harbour 1", "Nordvik", "--round", 1, "--score", "1.5-0.5")
    league.add("Elm", "Harbour 1", "--round", 2, "--score", "0-2")
    league.club.run("team", "merge", "Harbour 1", "Harbour", "--event", "League", "--yes")
    league.add("Harbour 1", "Oak", "--round", 3, "--score", "1-1")
    assert league.table()[0] == (1, "Harbour", 5, 4.5)


def test_merging_erasing_and_the_dump_keep_a_card(league):
    club, match = league.club, league.with_a_card()
    club.run("team", "edit", "Nordvik", "--event", "League", "--name", "Vic Away's Vikings")
    club.run("player", "merge", "Bruno", "Clara", "--yes")
    assert league.card(match)[1] == ("Clara", "1/2-1/2", "Wen Away")
    club.run("player", "erase", "Vic Away", "--yes")
    club.run("dump", "dump.json")
    assert "vic away" not in (club.folder / "dump.json").read_text("utf-8").lower()
    before = league.table()
    club.run("match", "remove", match, "--yes")
    club.run("restore", "dump.json", "--yes")
    assert league.table() == before
    assert before[0] == (1, "Harbour", 2, 1.5)


def test_merged_leagues_share_their_teams(league):
    league.add("Elm", "Ash", "--round", 1, "--score", "2-0")
    league.club.run("event", "add", "Leage", "--system", "league")
    league.club.run("match", "add", "--event", "Leage", "Ash", "Elm", "--round", 2, "--score", "1-1")
    league.club.run("event", "merge", "Leage", "League", "--yes")
    assert league.table() == [(1, "Elm", 3, 3), (2, "Ash", 1, 1)]


def test_members_read_of_teams_and_visitors_stay_out_of_the_news(league):
    club = league.club
    league.with_a_card()
    club.run("period", "close", "2026-03")
    assert {each["name"] for each in club.json("season", "--from", "2026-03-01")["players"]} == {"Ada", "Bruno"}
    items = club.json("bulletin")["items"]
    assert [each["text"] for each in items if each["part"] == "Team matches"] == [
        *("Harbour", "Nordvik", "Ada v Vic Away", "Bruno v Wen Away")
    ]
    assert [each for each in items if each["part"] == "Results"] == []
    # One win against 1800 is a performance of 800 more.
    records = club.json("team", "show", "Harbour", "--event", "League")["players"]
    assert [(each["name"], each["points"], each["performance"]) for each in records] == [
        ("Ada", 1, 2600),
        ("Bruno", 0.5, 1600),
    ]
    club.run("site", "site")
    page = "".join(each.read_text("utf-8") for each in (club.folder / "site" / "events").glob("*.html"))
    assert "Harbour 1½–½ Nordvik" in page
    assert "Buchholz" not in page
