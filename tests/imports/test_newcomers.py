"""What may be no person is asked about before it becomes one, whatever the reader."""

import pytest

from app.ledger.transaction.ledger import today

DAY = ("--date", "2026-03-05")
PHRASE = "bye given by arbiter"
TRF_LINES = [(1, "Ann Lee", "   2 w 1"), (2, "Bo Ek", "   1 b 0"), (3, "Cy Dunn", "   4 w 1"), (4, PHRASE, "   3 b 0")]
WITH_A_BYE = {
    "table.csv": f"white,result,black\nAnn Lee,1-0,Bo Ek\nCy Dunn,1-0,{PHRASE}\n",
    "games.pgn": "".join(
        f'[White "{white}"]\n[Black "{black}"]\n[Result "1-0"]\n\n1-0\n\n'
        for white, black in (("Ann Lee", "Bo Ek"), ("Cy Dunn", PHRASE))
    ),
    "report.trf": "012 Open\n"
    + "".join(f"001 {n:>4}      {name}".ljust(91) + f"{cell}\n" for n, name, cell in TRF_LINES),
    "chart.csv": f"No,Name,R1\n1,Ann Lee,W2\n2,Bo Ek,L1\n3,Cy Dunn,W4\n4,{PHRASE},L3\n",
}


def importing(club, kind, text, *options, name="file.csv"):
    (club.folder / name).write_text(text, encoding="utf-8")
    return "import", kind, name, *options


def names(club):
    return [player["name"] for player in club.json("player", "list")]


@pytest.mark.parametrize("name", WITH_A_BYE)
def test_a_phrase_with_bye_is_asked_about_once(club, name):
    words = importing(club, "games", WITH_A_BYE[name], *DAY, "--list", "rapid", name=name)
    assert "bye-or-person" in club.codes(*words)
    club.run(*words, "--means", f"{PHRASE}=pairing-bye")
    club.run(*words)
    assert names(club) == ["Ann Lee", "Bo Ek", "Cy Dunn"]
    assert [row["bye"] for row in club.json("export", "games") if row["white"] == "Cy Dunn"] in (["pairing"], ["full"])


@pytest.mark.parametrize("remark", ["(sat out)", "[odd one]"])
def test_a_remark_in_brackets_becomes_no_player_unasked(club, remark):
    words = importing(club, "games", f"white,black,result\nAnn Lee,Bo Ek,1-0\nCy Dunn,{remark},1-0\n", *DAY)
    assert "bye-or-person" in club.codes(*words)
    club.run(*words, "--means", f"{remark}=full-bye")
    assert names(club) == ["Ann Lee", "Bo Ek", "Cy Dunn"]


@pytest.mark.parametrize("mark", ["''", "〃", "^"])
def test_a_ditto_mark_is_no_name(club, mark):
    assert "not-a-name" in club.codes(
        *importing(club, "games", f"white,black,result\nAnn,Bo,1-0\n{mark},Cy,1-0\n", *DAY)
    )
    assert not names(club)


def test_somebody_called_bye_is_asked_about_once_and_leaves_no_trace_when_erased(club):
    words = importing(club, "games", "white,black,result\nAnn Lee,Liv Bye,1-0\n", *DAY)
    club.refused(*words)
    club.run(*words, "--means", "Liv Bye=person")
    club.run(*words)
    assert names(club) == ["Ann Lee", "Liv Bye"]
    club.run("player", "erase", "Liv Bye", "--yes")
    assert b"Liv Bye" not in club.db.read_bytes()


@pytest.mark.parametrize(
    ("kind", "text", "options"),
    [
        ("games", "white,black,result\nAnn White,Liv Bye,0-1\nBo Winner,Ann White,1-0\n", DAY),
        ("players", "name,rating\nAnn White,1500\nBo Winner,\nLiv Bye,1400\n", ()),
        ("players", "Ann White,\nBo Winner,1500\nLiv Bye,1400\n", ("--columns", "name,rating")),
    ],
)
def test_people_are_called_white_winner_and_bye(club, kind, text, options):
    club.run(*importing(club, kind, text, *options))
    assert names(club) == ["Ann White", "Bo Winner", "Liv Bye"]


@pytest.mark.parametrize(
    ("kind", "text", "options", "word"),
    [
        ("players", "seq,Jäsenen nimi\n1,Ann Lee\n2,Bo Ek\n", ("--columns", "-,name"), "Jäsenen nimi"),
        ("players", "jasenet_2026\nAnn Lee\nBo Ek\n", ("--columns", "name"), "jasenet_2026"),
        ("games", "Voittaja,Häviäjä\nAnn Lee,Bo Ek\n", ("--columns", "winner,loser", *DAY), "Voittaja"),
        ("players", "name\nAnn Lee\nBo Ek\nRequested bye\n", (), "Requested bye"),
    ],
)
def test_a_row_that_is_no_person_is_left_out_on_request_and_from_then_on(club, kind, text, options, word):
    words = importing(club, kind, text, *options)
    assert {"first-row", "bye-or-person"} & set(club.codes(*words))
    club.run(*words, "--means", f"{word}=skip")
    club.run(*words)
    assert names(club) == ["Ann Lee", "Bo Ek"]


def test_a_first_row_may_be_a_person_after_all(club):
    club.run(*importing(club, "players", "Winner\nAnn Lee\nBo Ek\n", "--columns", "name", "--means", "Winner=person"))
    assert names(club) == ["Ann Lee", "Bo Ek", "Winner"]


@pytest.mark.parametrize("meaning", ["skip", "born"])
def test_a_whole_club_of_infants(club, meaning):
    year = int(today()[:4]) - 1
    text = f"name,added\nAnn Lee,{year}-02-11\nBo Ek,{year}-09-02\n"
    words = importing(club, "players", text, "--columns", "name,born")
    assert "all-infants" in club.codes(*words)
    club.run(*words, "--means", f"added={meaning}")
    club.run(*words)
    assert {player["born"] for player in club.json("player", "list")} == {year if meaning == "born" else None}


@pytest.mark.parametrize(
    ("cell", "form"),
    [
        ("Ann Lee (1850)", "NAME (#)"),
        ("**Ann Lee**", "**NAME**"),
        ("Ann Lee s1850A", "NAME #"),
        ("Ann Lee –", "NAME –"),
        ("<b>Ann Lee</b>&nbsp;", "<b>NAME</b>&nbsp;"),
        ("1. Ann Lee", "#. NAME"),
        ("Ann Lee (Harbour)", "NAME (Harbour)"),
    ],
)
def test_what_stands_beside_a_name_is_asked_about(club, cell, form):
    club.run("player", "add", "Ann Lee")
    words = importing(club, "games", f"white,black,result\n{cell},Bo Ek,1-0\nBo Ek,Ann Lee,0-1\n", *DAY)
    assert "beside-a-name" in club.codes(*words)
    club.run(*words, "--means", f"{form}=name")
    assert (names(club), len(club.games())) == (["Ann Lee", "Bo Ek"], 2)


def test_namesakes_may_keep_their_years_and_are_asked_about_once(club):
    words = importing(
        club, "games", "white,black,result\nAnn Lee (1980),Ann Lee (2010),1-0\n" + "Bo Ek,Cy Dunn,1-0\n" * 2, *DAY
    )
    club.run(*words, "--means", "NAME (#)=person")
    club.run(*words)
    assert names(club) == ["Ann Lee (1980)", "Ann Lee (2010)", "Bo Ek", "Cy Dunn"]


@pytest.mark.parametrize(
    "name", ["Ann Lee Jr.", "Bo D'", "राम शर्मा", "ann_lee", "Player 101", "<b>Bo</b> Ek", "Bo Ek (Harbour)"]
)
def test_a_name_with_nothing_beside_it_is_not_asked_about(club, name):
    club.run(*importing(club, "games", f"white,black,result\n{name},Cy Dunn,1-0\n", *DAY))
    assert name in names(club)


@pytest.mark.parametrize("row", ["ditto,Cy Dunn,1-0,Cup", "Ann Lee,Cy Dunn,1-0,Ditto"])
def test_ditto_is_no_name(club, row):
    text = f"white,black,result,event\nAnn Lee,Bo Ek,1-0,Cup\n{row}\n"
    assert "not-a-name" in club.codes(*importing(club, "games", text, *DAY))
    assert not club.games()


def test_the_title_of_a_draw_is_asked_about(club):
    words = importing(club, "games", "Club Cup - Round One Draw\nAnn Lee - Bo Ek 1-0\n", *DAY, name="mail.txt")
    assert "first-row" in club.codes(*words)
    club.run(*words, "--means", "Round One=skip")
    assert names(club) == ["Ann Lee", "Bo Ek"]


@pytest.mark.parametrize("stored", ["FM Ann Lee", "Lee, Ann FM", "Ann Lee (WFM)"])
def test_a_stored_name_with_a_title_is_not_doubled(club, stored):
    club.run("player", "add", stored)
    club.run(*importing(club, "players", f'name,rating\n"{stored}",2300\n', name="members.csv"))
    club.run(*importing(club, "games", f'white,black,result\n"{stored}",Bo Ek,1-0\nBo Ek,Ann Lee,1-0\n', *DAY))
    assert sorted(names(club)) == sorted([stored, "Bo Ek"])


@pytest.mark.parametrize(
    ("heading", "cell", "answer", "result", "rated"),
    [
        ("Notes", "Bo no show", "NAME no show=forfeit", "1F-0F", ""),
        ("Forfeit", "yes", "Forfeit: yes=forfeit", "1F-0F", ""),
        ("Notes", "just a friendly", "just a friendly=unrated", "1-0", "false"),
        ("Notes", "nearly a forfeit", "nearly a forfeit=rated", "1-0", "true"),
    ],
)
def test_a_note_of_a_forfeit_or_a_friendly_is_asked_about_however_far_down(club, heading, cell, answer, result, rated):
    above = "2026-03-05,Cy Dunn,Di Fox,0-1,no\n" * 300
    words = importing(club, "games", f"date,white,black,result,{heading}\n{above}2026-03-06,Ann Lee,Bo Ek,1-0,{cell}\n")
    assert "note-on-a-game" in club.codes(*words)
    club.run(*words, "--means", answer)
    club.run(*words)
    assert f"2026-03-06,Ann Lee,Bo Ek,{result},classical,,,{rated}," in club.run("export", "games")
    assert len(club.games()) == 301
