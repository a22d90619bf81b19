"""The right to be forgotten, with every rating left as it was."""

import pytest

from tests.storage.helpers import backups_of, sql

NAME, FIDE_ID = "Zoë Quillfeather", 987654321
MEMBERS = ("name", "rating", "games", "born", "fide id"), [[NAME, 1600, 40, 2012, FIDE_ID], ["Bruno Ek", 1800]]
GAMES = ["2026-03-05", "Quillfeather, Zoë", "Bruno Ek", "1-0"], ["2026-04-02", NAME, "Bruno Ek", "1/2-1/2"]


@pytest.fixture
def junior(club):
    """She has over 30 games, so only her age gives her K 40: 1600 + 40 × 0.76 = 1630. April's game still waits."""
    club.run("import", "players", club.table("members.csv", *MEMBERS))
    club.add_games(*GAMES)
    club.run("period", "close", "2026-03")
    return club


def erase(club, name=NAME):
    return club.run("player", "erase", name, "--yes")


def rows_by_id(club, *options):
    return {row["id"]: {**row, "name": None} for row in club.ratings(*options).values()}


def traces(club, *words):
    content = club.db.read_bytes().lower()
    return [word for word in words or ("quillfeather", "zoë") if word.encode() in content]


def test_no_number_moves_even_when_the_month_is_replayed(junior):
    before = rows_by_id(junior)
    assert (before[1]["rating"], before[1]["k"], before[1]["total_games"]) == (1630, 40, 41)
    erase(junior)
    assert (rows_by_id(junior), junior.json("ratings")["revision"]) == (before, 1)
    junior.run("verify")
    junior.run("game", "void", 1, "--reason", "in doubt", "--yes")
    junior.run("game", "unvoid", 1, "--reason", "settled", "--yes")
    assert rows_by_id(junior) == before


def test_a_game_that_waits_is_still_rated_with_the_junior_k(junior):
    erase(junior)
    junior.run("period", "close", "2026-04")
    # The gap is 155, so 0.29 is expected: 40 × 0.21 = 8 for her, and 20 × −0.21 = −4 for him.
    assert junior.numbers() == {"Erased player 1": 1638, "Bruno Ek": 1781}


def test_the_name_is_gone_from_the_bytes_of_the_file(junior):
    junior.run("game", "edit", 1, "--result", "0-1", "--reason", "Zoe says she lost; ask QUILLFEATHER senior", "--yes")
    junior.run("player", "edit", NAME, "--name", "Zoë Marchbanks", "--born", 2011, "--reason", "born in 2011", "--yes")
    junior.run("game", "add", "Zoey Qillfeather", "Bruno", "1-0", "--date", "2026-04-09", "--new")
    junior.run("player", "merge", "Zoey", "Marchbanks", "--yes")
    junior.run("event", "add", "Simul by Zoë Quillfeather")
    sheet = junior.table("zoe_quillfeather.csv", ("date", "white", "black", "result"), [[*GAMES[0][:3], "0-1"]])
    junior.run("import", "games", sheet)
    junior.run("event", "add", "Quillfeather Cup")
    junior.run("event", "edit", "Quillfeather Cup", "--name", "Junior Cup")
    words = ["quillfeather", "qillfeather", "marchbanks", "zoë", "zoe"]
    assert traces(junior, *words) == words and FIDE_ID.to_bytes(4) in junior.db.read_bytes()

    erase(junior, "Marchbanks")
    assert traces(junior, *words) == [] and FIDE_ID.to_bytes(4) not in junior.db.read_bytes()
    assert "201" not in junior.run("log")
    assert sql(junior.db, "SELECT count(born), count(fide_id) FROM players") == [(0, 0)]
    assert sql(junior.db, "PRAGMA freelist_count") == [(0,)]
    assert "Bruno Ek" in junior.run("log")
    junior.run("verify")


def test_it_survives_the_next_import_of_the_old_sheets(junior):
    erase(junior)
    before = rows_by_id(junior, "--live")
    junior.run("import", "players", "members.csv")
    junior.add_games(*GAMES)
    assert (len(junior.games()), len(junior.json("player", "list"))) == (2, 2)
    assert rows_by_id(junior, "--live") == before
    assert traces(junior) == []
    assert sql(junior.db, "SELECT count(born), count(fide_id) FROM players") == [(0, 0)]


def test_it_asks_and_says_where_the_name_remains(junior):
    assert "cannot be taken back" in junior.refused("player", "erase", NAME)
    assert "copies-hold-erased-name" in junior.codes("player", "erase", NAME, "--yes")
    assert backups_of(junior) == backups_of(junior, "-after-erase.db") != []


def test_a_dump_made_afterwards_holds_no_trace(junior):
    erase(junior)
    junior.run("dump", "all.json")
    assert "quillfeather" not in (junior.folder / "all.json").read_text(encoding="utf-8").lower()


def test_a_relative_keeps_their_name_in_the_log(junior):
    junior.run("game", "add", "Zoë Quillfeather", "Max Quillfeather", "1-0", "--date", "2026-04-09", "--new")
    erase(junior)
    assert "Erased player 1 1-0 Max Quillfeather" in junior.json("log")[-2]["summary"]


def test_erasing_april_leaves_the_log_its_months(junior):
    junior.run("player", "add", "April Showers", "--classical", 1500)
    junior.run("period", "close", "2026-04")
    erase(junior, "Showers")
    assert [entry["summary"] for entry in junior.json("log")[-3:-1]] == [
        "New member: Erased player 3, classical 1500 from April 2026.",
        "Close of April 2026: 1 game.",
    ]


def test_somebody_whose_import_was_undone_can_be_erased(club):
    club.add_games(*GAMES)
    club.run("import", "undo", 1, "--yes")
    erase(club)
    assert traces(club) == []


def test_a_merge_stays_once_the_player_is_erased(junior):
    junior.run("player", "add", "Zoey")
    junior.run("player", "merge", "Zoey", NAME, "--yes")
    erase(junior)
    assert "The merge has to stay" in junior.refused("player", "unmerge", "id:3", "--yes")
    assert junior.refusal_code("player", "erase", NAME, "--yes") == "erased-already"


def test_a_record_that_an_undone_import_left_under_the_name_goes_too(march):
    march.add_games(["2026-04-02", "Quillfeather Zoë", "Bruno", "1-0"])
    march.run("import", "undo", 3, "--yes")
    march.run("player", "edit", "Clara", "--name", NAME)
    erase(march)
    assert traces(march) == []
    assert [row["name"] for row in march.json("player", "list")] == ["Ada", "Bruno", "Erased player 3"]


def test_misspelt_entries_are_pointed_out_even_if_their_import_was_undone(junior):
    junior.add_games(["2026-04-09", "Zoë Quilfeather", "Bruno Ek", "1-0"], options=["--keep"])
    junior.run("import", "undo", 3, "--yes")
    junior.run("player", "add", "Z Quillfeather")
    assert "Zoë Quilfeather (id:3), Z Quillfeather (id:4)" in erase(junior)
    erase(junior, "id:3")
    erase(junior, "id:4")
    assert traces(junior, "feather", "zoë") == []


def test_a_namesake_keeps_their_own_entries_in_the_log(junior):
    junior.run("player", "add", NAME, "--namesake")
    junior.run("game", "add", "id:3", "Bruno", "1-0", "--date", "2026-04-09")
    junior.run("game", "void", 2)
    erase(junior, "id:1")
    added, voided = (entry["summary"] for entry in junior.json("log")[-3:-1])
    assert f"{NAME} 1-0 Bruno Ek" in added and "Erased player 1 1/2-1/2 Bruno Ek" in voided


def test_a_birth_year_goes_from_the_reasons(junior):
    junior.run("game", "void", 2, "--reason", "born in 2012, so not in the 2026 adults' league")
    erase(junior)
    assert junior.json("log")[-2]["reason"] == "born in [erased], so not in the 2026 adults' league"


def test_a_surname_that_the_log_uses_as_a_word_leaves_no_telling_gap(junior):
    junior.run("player", "add", "Glenn Close-Guest")
    junior.run("player", "add", "Visitor", "--guest")
    erase(junior, "Glenn")
    assert "Close of March 2026" in junior.run("log") and "New guest: Visitor" in junior.run("log")


def test_erasing_somebody_who_came_back_spares_the_word_player(junior):
    erase(junior)
    junior.run("player", "edit", "id:1", "--name", NAME)
    junior.run("game", "void", 2, "--reason", "the player was absent")
    erase(junior)
    assert junior.json("log")[-2]["reason"] == "the player was absent" and traces(junior) == []


def test_a_merge_of_two_erased_players_promises_no_way_back(march):
    erase(march, "Ada")
    erase(march, "Clara")
    told = march.run("player", "merge", "id:3", "id:1", "--dry-run")
    assert "cannot be taken back" in told and "unmerge" not in told
