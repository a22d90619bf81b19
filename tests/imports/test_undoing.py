"""`import list` and `import undo`."""

from tests.imports.reports import entrant, report

FIRST = ["2026-03-05", "Ann Lee", "Bo Ek", "1-0", "classical", "Cup", 1]
SECOND = ["2026-03-12", "Bo Ek", "Cy Dow", "0-1", "classical", "Cup", 2]


def contents(club):
    return [club.json(*words) for words in (["export", "games"], ["export", "players"], ["event", "list"])]


def undo(club, number):
    return club.run("import", "undo", number, "--yes")


def test_undoing_asks_and_takes_back_only_its_own(club):
    club.add_games(FIRST)
    before = contents(club)
    club.add_games(FIRST, SECOND)
    assert "--yes" in club.refused("import", "undo", 2)
    assert "removes 1 game, 1 player" in undo(club, 2)
    assert contents(club) == before
    listing = sorted((each["id"], each["file"], each["added"], each["undone"]) for each in club.json("import", "list"))
    assert listing == [(1, "games.csv", 1, False), (2, "games.csv", 1, True)]


def test_an_unknown_or_undone_import_is_refused(club):
    club.add_games(FIRST)
    undo(club, 1)
    assert club.refusal_code("import", "undo", 1, "--yes") == "import-undone-already"
    assert "import list" in club.refused("import", "undo", 10**20, "--yes")


def test_the_file_imports_again_and_its_players_keep_their_ids(club):
    club.add_games(FIRST, SECOND)
    before = club.json("player", "list")
    undo(club, 1)
    assert "2 games added" in club.add_games(FIRST, SECOND)
    assert club.json("player", "list") == before


def test_undoing_everything_in_any_order_leaves_nothing(club):
    club.add_games(FIRST)
    club.add_games(FIRST, SECOND)
    assert "Import 2 held some of these games too" in undo(club, 1)
    undo(club, 2)
    assert contents(club) == [[], [], []]


def test_replaced_and_filled_games_are_put_back(club):
    club.add_games(FIRST, SECOND[:4])
    before = contents(club)
    club.add_games([*FIRST[:3], "0-1", *FIRST[4:]], SECOND, options=["--replace"])
    assert "puts back 2 games" in undo(club, 2)
    assert contents(club) == before


def test_a_report_goes_with_its_ratings_and_what_it_filled_in(club):
    club.run("player", "add", "Ann Lee")
    club.run("event", "add", "Open")
    before = contents(club)
    lines = entrant(1, "Lee, Ann", "2 w 1", 1600, 111, "1990/01/01"), entrant(2, "Ek, Bo", "1 b 0", 1800)
    club.run("import", "games", report(club, *lines))
    undo(club, 1)
    assert contents(club) == before


def test_undoing_in_a_closed_month_publishes_a_revision(march):
    undo(march, 2)
    assert (march.numbers()["Ada"], march.numbers("--revision", 1)["Ada"]) == (1600, 1615)
    march.run("verify")


def test_undoing_a_members_list_keeps_those_who_have_played(march):
    undo(march, 1)
    assert march.numbers() == {"Ada": None, "Bruno": None}
    assert march.numbers("--revision", 1)["Clara"] == 1700
    march.run("verify")


PAIR = entrant(1, "Lee, Ann", "2 w 1"), entrant(2, "Ek, Bo", "1 b 0")


def test_a_report_that_was_merged_into_another_event_leaves_no_entrant_there(club):
    club.add_games(["2026-03-05", "Cy Dow", "Di Fox", "1-0", "classical", "Cup", 1])
    before = contents(club), club.json("standings", "--event", "Cup")
    club.run("import", "games", report(club, *PAIR))
    club.run("event", "merge", "Open", "Cup", "--yes")
    undo(club, 2)
    assert (contents(club), club.json("standings", "--event", "Cup")) == before


def test_an_events_later_edits_outlive_the_undoing(club):
    club.run("event", "add", "Open")
    club.run("import", "games", report(club, *PAIR))
    club.run("event", "edit", "Open", "--end", "2026-03-20", "--list", "rapid")
    assert "keeps those settings" in undo(club, 1)
    [event] = club.json("event", "list")
    assert (event["start"], event["end"], event["list"]) == ("2026-03-05", "2026-03-20", "rapid")
