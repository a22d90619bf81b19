"""A word that is not understood is asked about once, and the answer is remembered. The people are invented."""

import json

from tests.readers.helpers import xlsx

HEAD = ("date", "white", "black", "result")
MARCH = [("2026-03-05", "Ann Lee", "Bo Ek", "split"), ("2026-03-05", "Cy Dunn", "Di Fox", "split")]
APRIL = [("2026-04-02", "Ed Gray", "Flo Hart", "Split")]


def questions(club, *words):
    return json.loads(club.attempt("import", *words, "--format", "json").stdout)["questions"]


def test_one_question_and_the_club_remembers(club):
    march, april = club.table("march.csv", HEAD, MARCH), club.table("april.csv", HEAD, APRIL)
    [question] = questions(club, "games", march)
    assert (question["code"], question["word"], question["count"]) == ("unknown-word", "split", 2)
    club.run("import", "games", march, "--means", "split=draw")
    assert "meanings-used" in club.codes("import", "games", april)
    assert [game[3] for game in club.games()] == ["1/2-1/2"] * 3


def test_an_answer_can_be_seen_changed_and_forgotten(club):
    club.run("import", "games", club.table("march.csv", HEAD, MARCH), "--means", "split=draw")
    club.run("import", "games", club.table("april.csv", HEAD, APRIL), "--means", "split=double-forfeit")
    assert "double-forfeit" in club.run("import", "meanings")
    club.run("import", "games", club.table("may.csv", HEAD, [("2026-05-07", "Gus Ide", "Bo Ek", "split")]))
    assert [game[3] for game in club.games()] == ["1/2-1/2", "1/2-1/2", "0F-0F", "0F-0F"]
    club.run("import", "meanings", "--forget", "SPLIT")
    assert questions(club, "games", club.folder / "may.csv")[0]["code"] == "unknown-word"
    assert club.refusal_code("import", "meanings", "--forget", "split") == "no-such-word"


def test_undoing_the_import_takes_its_answer_back(club):
    march = club.table("march.csv", HEAD, MARCH)
    club.run("import", "games", march, "--means", "split=win")
    club.run("import", "undo", 1, "--yes", "--reason", "wrong answer")
    assert questions(club, "games", march)[0]["code"] == "unknown-word"


def test_a_meaning_that_answers_nothing_is_not_kept(club):
    file = club.table("march.csv", HEAD, [(*MARCH[0][:3], "1-0")])
    assert "needless-meaning" in club.codes("import", "games", file, "--means", "pab=absent")
    assert "pab" not in club.run("import", "meanings")


def test_erasing_forgets_a_word_that_is_the_players_name(club):
    (club.folder / "members.xlsx").write_bytes(xlsx(A=[["Name"], ["Zora Quill"]], Quill=[["Name"], ["Bo Ek"]]))
    club.run("import", "players", "members.xlsx", "--means", "Quill=skip")
    club.run("player", "erase", "Zora Quill", "--yes")
    assert b"Quill" not in club.db.read_bytes()


def test_the_only_single_word_among_whole_names_may_be_a_bye(club):
    file = club.table(
        "march.csv", HEAD, [*((*row[:3], "1-0") for row in MARCH), ("2026-03-05", "Ed Gray", "free", "1-0")]
    )
    assert [each["word"] for each in questions(club, "games", file)] == ["free"]
    club.run("import", "games", file, "--means", "free=full-bye")
    assert len(club.json("player", "list")) == 5


def test_one_cause_is_one_message(club):
    file = club.table("march.csv", HEAD, [(*MARCH[0][:3], "2-0")] * 30)
    assert club.refused("import", "games", file).count("do not add up") == 1


def test_a_warning_that_files_share_is_said_once(club):
    rows = [[(*row[:3], "1-0", 1500, 1600)] for row in (MARCH[0], APRIL[0])]
    files = [club.table(f"{number}.csv", (*HEAD, "white elo", "black elo"), each) for number, each in enumerate(rows)]
    assert club.codes("import", "games", *files).count("ratings-not-taken") == 1


def test_many_guests_are_counted(club):
    rows = [("2026-03-05", f"Ann {name}", f"Bo {name}", "1-0") for name in ("Alm", "Berg", "Cole", "Dunn", "Ek", "Fox")]
    said = club.run("import", "games", club.table("open.csv", HEAD, rows), "--guests")
    assert "12 new guests" in said and "Ann Cole" not in said


def test_an_events_own_list_settles_a_hint(club):
    file = club.table("march.csv", (*HEAD, "event"), [(*MARCH[0][:3], "1-0", "Rapid City Open")])
    assert questions(club, "games", file)[0]["code"] == "which-list"
    club.run("event", "add", "Rapid City Open", "--list", "classical")
    club.run("import", "games", file)
    assert club.json("game", "list")[0]["list"] == "classical"


def test_an_answer_about_a_tab_is_for_that_workbook_only(club):
    for name in ("members.xlsx", "members (2).xlsx", "guests.xlsx"):
        (club.folder / name).write_bytes(xlsx(A=[["Name"], ["Ann Lee"]], B=[["Name"], ["Bo Ek"]]))
    assert "tabs-not-read" in club.codes("import", "players", "members.xlsx", "--means", "B=skip")
    club.run("import", "players", "members (2).xlsx")
    assert questions(club, "players", "guests.xlsx")[0]["code"] == "unread-tab"


def test_a_sheet_keeps_its_code_page(club):
    file, rows = club.folder / "games.csv", "date,white,black,result\n2026-03-05,Jan Wroński,Bo Ek,1-0\n"
    file.write_bytes(rows.encode("cp1250"))
    club.run("import", "games", file, "--encoding", "cp1250")
    file.write_bytes(f"{rows}2026-03-12,José Fernández,Bo Ek,0-1\n".encode("cp1250"))
    club.run("import", "games", file)
    assert [game[1] for game in club.games()] == ["Jan Wroński", "José Fernández"]
