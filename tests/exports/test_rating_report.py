"""`export trf --for-rating`, the settings that it needs, and seeding by official ratings."""

import pytest

from tests.imports.reports import entrant, report

EXPORT = ("export", "trf", "--event", "Cup", "-o", "cup.trf")
SETTINGS = ("--city", "Nordvik", "--federation", "nor", "--arbiter", "Vera Holt", "--time-control", "90+30")
FIDE_IDS = {"Ann Lee": 401, "Jan de Wit": 402, "Ek, Bo": 403, "Cy Dahl": 404}


def lines(club, *options):
    club.run(*EXPORT, *options)
    return (club.folder / "cup.trf").read_text("utf-8").splitlines()


def store_fide_list(club, day, ratings):
    file = club.table(f"fide-{day}.csv", ["name", "rating"], ratings.items())
    club.run("import", "players", file, "--official", "FIDE", "--date", day)


@pytest.fixture
def cup(club):
    for place, (name, fide_id) in enumerate(FIDE_IDS.items()):
        club.run("player", "add", name, "--classical", 1900 - 100 * place, "--fide-id", fide_id)
    club.run("event", "add", "Cup", "--system", "swiss", "--rounds", 1, "--first-colour", "white", "--seed-by", "fide")
    club.run("event", "enter", "Cup", "--members")
    return club


def play(club):
    store_fide_list(club, "2026-02-01", {"Ann Lee": 2300})
    store_fide_list(club, "2026-03-01", {"Ann Lee": 1650, "Ek, Bo": 2010})
    store_fide_list(club, "2026-04-01", {"Ann Lee": 2400})
    club.run("round", "pair", "--event", "Cup", "--date", "2026-03-05")
    for board in (1, 2):
        club.run("round", "result", "--event", "Cup", board, "1-0")


def test_the_report(cup):
    assert cup.refusal_code("round", "pair", "--event", "Cup") == "no-seeds"
    play(cup)
    cup.run("event", "edit", "Cup", *SETTINGS)
    written = lines(cup, "--for-rating")
    assert {"022 Nordvik", "032 NOR", "072 2", "102 Vera Holt", "122 90+30", "222 5400+30"} <= set(written)
    assert [(line[14:47].strip(), line[48:52].strip(), int(line[57:68])) for line in written if line[:3] == "001"] == [
        *(("Ek, Bo", "2010", 403), ("Lee, Ann", "1650", 401), ("de Wit, Jan", "", 402), ("Dahl, Cy", "", 404)),
    ]
    assert {"written-unrated", "surnames-guessed"} <= set(cup.codes(*EXPORT, "--for-rating"))
    assert "0 games added" in cup.run("import", "games", "cup.trf")
    assert "start-numbers-stay" in cup.codes("event", "edit", "Cup", "--seed-by", "none")


def test_all_that_is_missing_is_named_at_once(cup):
    play(cup)
    cup.run("player", "edit", "Cy Dahl", "--fide-id", "none")
    cup.run("event", "edit", "Cup", "--federation", "Norway")
    said = cup.refused(*EXPORT, "--for-rating")
    assert all(each in said for each in ("--city", "--arbiter", "--time-control", "Norway", "Cy Dahl"))
    assert not (cup.folder / "cup.trf").exists()


def test_line_162_is_written_only_for_other_points(cup):
    play(cup)
    assert not any(line.startswith("162") for line in lines(cup))
    cup.run("event", "edit", "Cup", "--points", "3,1,0")
    assert "162  W 3.0    D 1.0    L 0.0    A 0.0    P 3.0" in lines(cup)


def imported(club, **head):
    players = entrant(1, "Holt, Vera", "2 w 1"), entrant(2, "Ek, Bo", "1 b 0")
    club.run("import", "games", report(club, *players, _012="Cup", **head))


def test_a_files_head_is_kept_until_the_import_is_undone(club):
    club.run("event", "add", "Cup", "--city", "Nordvik")
    imported(club, _022="Elsewhere", _032="NOR", _102="Holt, Vera", _122="", _222="40/6000+30:900+30")
    clock = "122 100 min for 40 moves + 30 sec, then 15 min + 30 sec"
    assert {"022 Nordvik", "032 NOR", "102 Holt, Vera", clock} <= set(lines(club))
    club.run("import", "undo", 1, "--yes")
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0", "", "Cup", 1])
    assert [line for line in lines(club) if line[:3] in ("022", "032", "102")] == ["022 Nordvik"]


@pytest.mark.parametrize("typed", [(), ("--arbiter", "IA Vera Holt")])
def test_erasing_finds_the_arbiters_name(club, typed):
    club.run("event", "add", "Cup", *typed)
    imported(club, _022="Nordvik", _102="Holt, Vera")
    club.run("player", "erase", "Vera Holt", "--yes")
    assert b"Holt" not in club.db.read_bytes() and "022 Nordvik" in lines(club)
    assert "event-edited-since" not in club.codes("import", "undo", 1, "--yes")
