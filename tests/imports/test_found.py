"""Crosstables, league matches and named columns, in the ledger."""

import pytest

from tests.club import Club
from tests.readers.test_crosstables import US_CHESS, chart

MATCH = ("date", "white", "white rating", "result", "black", "black rating")


def write(club, name, text):
    (club.folder / name).write_text(text, "utf-8")
    return name


def events(club):
    return sorted(event["name"] for event in club.json("event", "list"))


def test_a_later_crosstable_adds_its_round_and_another_is_another_event(club):
    first_round = "\n".join(line.rpartition(",")[0] for line in chart().splitlines())
    club.run("import", "games", write(club, "table.csv", first_round), "--date", "2026-03-05")
    assert "1 game, 1 forfeit, 1 bye added" in club.run(
        "import", "games", write(club, "table.csv", chart()), "--date", "2026-03-12", "--version-of", 1
    )
    other = "No,Name,R1\n1,Ann Lee,2w0\n2,Bo Ek,1b1\n"
    club.run("import", "games", write(club, "table.csv", other), "--date", "2026-04-02", "--separate")
    assert events(club) == ["table", "table (2026-04-02)"]


def test_each_section_becomes_an_event(club):
    text = f"Masters\n{US_CHESS}\nReserves\n" + US_CHESS.replace("LEE", "FOX").replace("EK", "GO").replace(
        "DUNN", "HILL"
    )
    club.run("import", "games", write(club, "open.txt", text), "--date", "2026-03-05")
    assert (events(club), len(club.games())) == (["Masters", "Reserves"], 4)


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
@pytest.mark.parametrize("ending", ["csv", "xlsx", "html", "md"])
def test_our_own_crosstables_import_again(club, tmp_path, system, ending):
    def results(ledger):
        games = ledger.json("game", "list")
        if system == "swiss":
            return sorted((game["round"], game["white"], game["black"], game["result"]) for game in games)
        return sorted(
            sorted(zip((game["white"], game["black"]), game["result"].split("-"), strict=True)) for game in games
        )

    club.run("event", "add", "Cup", "--system", system)
    cup = write(club, "cup.csv", chart().replace("Ann Lee", "=Ann"))
    club.run("import", "games", cup, "--date", "2026-03-05", "--event", "Cup")
    whole = ("--means", "NAME (#)=person")
    club.add_games(("2026-03-05", "Al Roy (1985)", "FM Al Roy", "1-0", "", "Cup", 1), options=whole)
    club.run("standings", "--event", "Cup", "--crosstable", "-o", f"out.{ending}")
    other = Club(tmp_path / "other")
    assert "Warning" not in other.run("import", "games", club.folder / f"out.{ending}", "--date", "2026-03-05", *whole)
    assert results(other) == results(club)


def league(club, name, *rows):
    return club.run("import", "games", club.table(name, MATCH, rows), "--guests", "--ratings", "--separate")


def test_a_guests_newer_rating_replaces_theirs_but_a_members_stays(club):
    club.add_players(Ada=1600)
    league(club, "a.csv", ["2026-03-05", "Ada", 1700, "1-0", "Vic", 1500])
    league(club, "b.csv", ["2026-03-19", "Ada", 1700, "1-0", "Vic", 1600])
    assert "starting rating" not in league(club, "a.csv", ["2026-03-05", "Ada", 1700, "1-0", "Vic", 1500])
    news = club.run("period", "close", "2026-03")
    # Two wins against an equal, at K 20.
    assert club.numbers()["Ada"] == 1620 and "Ada +20" in news and "Vic" not in news
    league(club, "c.csv", ["2026-04-02", "Vic", 1620, "1-0", "Ada", 1700])
    assert "Vic" not in club.run("period", "close", "2026-04")
    assert club.numbers()["Ada"] == 1610


def test_named_columns_are_remembered_until_the_import_is_undone(club):
    header = ("Päivä", "Valkea", "Musta", "Tulos")
    club.run(
        "import",
        "games",
        club.table("a.csv", header, [["2026-03-05", "Ann", "Bo", "1-0"]]),
        "--columns=date,white,black,result",
    )
    later = club.table("b.csv", header, [["2026-03-12", "Cy", "Di", "0-1"]])
    assert "1 game added" in club.run("import", "games", later, "--dry-run")
    club.run("import", "undo", 1, "--yes")
    assert "--columns date,player1,player2,result" in club.refused("import", "games", later)


def test_a_name_without_its_space_is_stored_with_one(club):
    club.add_players(**{"Goh,Daphne": 1500})
    club.add_games(["2026-03-05", "Goh,Daphne", "Ek,Bo", "1-0"])
    club.run("player", "edit", "Ek,Bo", "--name", "Eklund,Bo")
    assert sorted(player["name"] for player in club.json("player", "list")) == ["Eklund, Bo", "Goh, Daphne"]


def test_a_row_with_a_bye_does_not_start_another_crosstable(club):
    header = ["No.", "Name", "1.Rd", "2.Rd"]
    rows = [[1, "Ann Lee", "2w1", "3b1"], [2, "Bo Ek", "1b0", "-1"], [3, "Cy Dunn", "-½", "1w0"]]
    club.run("import", "games", club.table("chart.csv", header, rows), "--date", "2026-03-05")
    assert [game[1:] for game in club.games()] == [("Ann Lee", "Bo Ek", "1-0"), ("Cy Dunn", "Ann Lee", "0-1")]
