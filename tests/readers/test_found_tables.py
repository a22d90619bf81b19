"""Tables of games and of players as clubs keep them. The people are invented."""

import re

import pytest

from app.domain.limits import MAX_PAGE_BYTES
from tests.readers.helpers import games, markdown, page, pgn_game, plain, players, refusal, table

DAY = "2026-03-05"
TWO = [("Ann Lee", "Bo Ek", "1-0"), ("Cy Dunn", "Di Fox", "1/2-1/2")]


def read(content, name="games.csv", **options):
    return games(content, name, **{"date": DAY, **options})


def results(file):
    return [game[1:] for game in plain(file)]


@pytest.mark.parametrize(
    ("header", "date"),
    [("Datum;Witspeler;Zwartspeler;Uitslag", "donderdag 5 maart 2026"), ("Datum;Weiß;Schwarz;Erg.", "5. März 2026"),
     ("Date;Blancs;Noirs;Résultat", "jeudi 5 mars 2026"), ("Fecha;Blancas;Negras;Resultado", "5 de marzo de 2026"),
     ("Data;Bianco;Nero;Risultato", "5 marzo 2026"), ("Data;Brancas;Pretas;Resultado", "5 de março de 2026"),
     ("Data;Białe;Czarne;Wynik", "5 marca 2026 r."), ("Dato;Hvid;Sort;Resultat", "5. marts 2026"),
     ("Datum;Vit;Svart;Resultat", "5 mars 2026"), ("**When**;whitePlayer;BlackName;**Res.**", "5 Mar 2026")],
)  # fmt: skip
def test_languages(header, date):
    file = games(f"{header}\n{date};Ann Lee;Bo Ek;1-0\n")
    assert (plain(file), file.rows[0].colours_known) == ([(DAY, *TWO[0])], True)


LAYOUTS = {
    "home and away": "Home,Result,Away\nAnn Lee,1-0,Bo Ek\nCy Dunn,½-½,Di Fox",
    "one heading twice": (
        "Tisch;TNr;Teilnehmer;Punkte;-;TNr;Teilnehmer;Punkte;Ergebnis\n"
        "1;1;Ann Lee;(1);-;2;Bo Ek;(0);1 - 0\n2;3;Cy Dunn;(0);-;4;Di Fox;(1);½ - ½"
    ),
    "a result beside each": (
        "Bd,Res,White,Res,Black\n1,1,Ann Lee (1900),0,Bo Ek (1800)\n"
        "2,½,Cy Dunn (unr.),½,Di Fox (950)"
    ),
    "unknown scores": "wit,zwart,wr,zr\nAnn Lee,Bo Ek,1,0\nCy Dunn,Di Fox,0.5,0.5",
    "the second score first": "white,black,black pts,white pts\nAnn Lee,Bo Ek,0,1\nCy Dunn,Di Fox,0.5,0.5",
    "teams as headings": (
        "Board,Rating,Ely A,V,Diss B,Rating\n1 (B),1900,Ann Lee,1 - 0,Bo Ek,1800\n"
        "2 (W),1700,Cy Dunn,½ - ½,Di Fox,1600\nTotal,3600,,1½ - ½,,3400"
    ),
    "both in one cell": "Partij,Uitslag\nAnn Lee - Bo Ek,1-0\nCy Dunn - Di Fox,remise",
    "no heading": "1,Ann Lee,-,Bo Ek,1-0\n2,Cy Dunn,-,Di Fox,½-½",
    "a match's total": "White,Black,Result\nEly A,Diss B,1½-½\nAnn Lee,Bo Ek,1-0\nCy Dunn,Di Fox,½-½",
    "aligned": "Bd  White      Result  Black\n 1  Ann Lee     1-0    Bo Ek\n 2  Cy Dunn     ½-½    Di Fox\n",
    "lines": "Hello all,\n\nHere are the results:\n1. Ann Lee (1900) - Bo Ek 1-0\n2. Cy Dunn ½-½ Di Fox\n\nBest, Ed",
    "padded lines": "Ann Lee   - Bo Ek    1 - 0\nCy Dunn   - Di Fox   ½ - ½\n",
    "lines in words": "- Ann Lee vs Bo Ek: 1:0\n- Cy Dunn v Di Fox draw\n- Ed Gray - Flo Hill: uitgesteld",
    "a score after each": "Ann Lee 1 Bo Ek 0\nCy Dunn ½, Di Fox ½",
    "a spaced result": "No  White    Black   Result\n 1  Ann Lee  Bo Ek      1 - 0\n 2  Cy Dunn  Di Fox     ½ - ½",
    "a reply": "Ann Lee 1-0 Bo Ek\nCy Dunn 1/2-1/2 Di Fox\n\n> Ann Lee 1-0 Bo Ek\n",
    "an email": "From: Ed <ed@example.org>\nMIME-Version: 1.0\nContent-Type: text/plain; charset=utf-8\n"
    "Content-Transfer-Encoding: quoted-printable\n\nAnn Lee - Bo Ek 1-0\nCy Dunn - Di Fox =C2=BD-=C2=BD\n",
    "paragraphs": page("<p>Ann Lee &ndash; Bo Ek 1-0<br>Cy Dunn &ndash; Di Fox &frac12;-&frac12;</p>"),
    "beside other tables": page(
        table([["Name", "White", "Black", "Score"], ["Ann Lee", 1, 0, 1], ["Bo Ek", 0, 1, 0]]),
        table([["Home", "Result", "Away"], ["Ely A", "3-2", "Diss B"], ["Ely B", "1½-3½", "Diss A"]]),
        table([["White", "Black", "Result"], ['<i style="display: none">lee</i>Ann Lee', "Bo Ek", "1-0"], TWO[1]]),
    ),
    "two rows of headings": "White,,,Black,\nName,Elo,Result,Name,Elo\nAnn Lee,,1-0,Bo Ek,\nCy Dunn,,X-X,Di Fox,",
    "first names apart": "Weiß;Vorname;Schwarz;Vorname;Erg.\nLee;Ann;Ek;Bo;1:0\nDunn;Cy;Fox;Di;remis",
    "in words": "White,Black,White Result,Black Result\nAnn Lee,Bo Ek,win,resigned\nCy Dunn,Di Fox,agreed,agreed",
    "how it ended": "White,Black,Result\nAnn Lee,Bo Ek,1-0 (on time)\nCy Dunn,Di Fox,½-½ (adj)",
    "a ladder's endings": "Winner,Loser,How\nAnn Lee,Bo Ek,Checkmate\nCy Dunn,Di Fox,Stalemate",
    "the result after teams": "Bord,Ely,Diss,\n1,Ann Lee,Bo Ek,1-0\n2,Cy Dunn,Di Fox,½-½",
    "dashes between the cells": "1;Ann Lee;-;Bo Ek;1;-;0\n2;Cy Dunn;-;Di Fox;½;-;½",
    "an opening after them": "Ann Lee;-;Bo Ek;1-0;Ruy Lopez\nCy Dunn;-;Di Fox;½-½;Dutch Defence",
    "points beside the ratings": (
        "Bd;Res;White;Res;Black\n1;1;Ann Lee (1900 2);0;Bo Ek (1.5,800)\n2;½;FM Cy Dunn (950 1.0);½;Di Fox (unr. 0.0)"
    ),
    "lines with ids": "1 12345 Ann Lee (1900) 1 v 0 23456 Bo Ek (1800)\n2 12346 Cy Dunn 1/2 23457 Di Fox",
    "corrected by hand": page(
        table([["White", "Black", "Result"], ["<s>Ed Gray</s> Ann Lee", "Bo Ek<br>Diss Club", "1-0"], TWO[1]])
    ),
    "beside a game's moves": markdown([["White", "Black", "Result"], *TWO]) + "\n" + pgn_game(),
    "merged headings": page(
        "<table><tr><th colspan=2>White<th colspan=3>Result<th colspan=2>Black"
        "<tr><td>FM<td><font><b>Ann Lee<td>1<td>-<td>0<td><td>Bo "
        "Ek<tr><td><td>Cy Dunn<td>½<td>-<td>½<td><td>Di Fox</table>"
    ),
    "cards": page(
        table([["White Player", "Result", "Black Player"],
               ["<div>Ann Lee</div><div>4</div><div>CM</div><div>1900</div>", "1 - 0", "<div>Bo Ek</div><div>-</div>"],
               ["<table><tr><td><div></div><td>Cy Dunn</table>", "½ - ½", "Di Fox<script>alert(1)</script>"]])
    ),
}  # fmt: skip


@pytest.mark.parametrize("content", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(content):
    assert results(read(content)) == TWO


@pytest.mark.parametrize(
    ("layout", "known"),
    [("lines", True), ("home and away", False), ("teams as headings", False), ("one heading twice", True)],
)
def test_colours(layout, known):
    assert {row.colours_known for row in read(LAYOUTS[layout]).rows} == {known}


def test_lines_of_a_match_give_the_home_player_first():
    file = read("Ely A 1½-½ Diss B\nAnn Lee 1-0 Bo Ek\nCy Dunn (B) ½-½ Di Fox\nBye: Ed Gray")
    assert results(file) == [TWO[0], ("Di Fox", "Cy Dunn", "1/2-1/2"), ("Ed Gray", None, "bye-pairing")]
    assert [row.colours_known for row in file.rows[:2]] == [False, True]


def test_markdown_without_a_rule():
    assert results(read("# Cup\n\n| **Ann Lee** | 1-0 | Bo Ek |\n| Cy Dunn | ½-½ | Di Fox |\n", "a.md")) == TWO


def test_what_a_line_says_beside_its_result():
    file = read("Round 2: Lee-Ek 1-0 (blitz)\nCy Gray-Dunn (950) 0-1 Di Fox (default)\nEd Gray 1-0 Al Roy (friendly)")
    assert results(file) == [("Lee", "Ek", "1-0"), ("Cy Gray-Dunn", "Di Fox", "0F-1F"), ("Ed Gray", "Al Roy", "1-0")]
    assert (file.rows[0].round, file.rows[0].list_name, file.rows[2].rated) == (2, "blitz", False)


def test_a_player_called_white_heads_no_table():
    file = read("White     Black    Result\nAnn Lee   Bo Ek    1-0\nAl White  Di Fox   draw\nCy Dunn   Ed Gray  0-1\n")
    assert [game[0] for game in results(file)] == ["Ann Lee", "Al White", "Cy Dunn"]


def test_brackets_that_may_tell_namesakes_apart_are_kept():
    assert results(read("Al Roy (SNR) 1-0 Al Roy (Ely)")) == [("Al Roy (SNR)", "Al Roy (Ely)", "1-0")]


def test_a_players_own_record_may_give_results_for_white():
    record = "Player,Opponent,Colour,Result\nAnn,Bo,Black,0-1\nAnn,Cy,White,0-1\n"
    assert "--columns player1,player2,colour,result_for_white" in refusal(read, record)
    for_white, own = (("player1", "player2", "colour", name) for name in ("result_for_white", "result"))
    assert results(read(record, columns=for_white)) == [("Bo", "Ann", "0-1"), ("Ann", "Cy", "0-1")]
    assert results(read(record, columns=own))[0] == ("Bo", "Ann", "1-0")
    assert [problem.line for problem in read(record + "Ann,Di,,1-0\n", columns=for_white).problems] == [4]


def test_dates_without_a_year():
    season = "Date,White,Black,Result\n5 Oct,Ann,Bo,1-0\nThu 5 March,Ann,Bo,1-0\n12.1.,Ann,Bo,1-0\n"
    assert "has no year" in games(season).problems[0].message
    file = read(season)
    assert [row.date for row in file.rows] == ["2025-10-05", DAY, "2026-01-12"]
    assert "twelve months" in file.warnings[0]


@pytest.mark.parametrize(
    "content",
    ["Winner,Loser,Notes\nAnn,Bo,draw\nCy,Di,a fine game\n", "White,Black,Result,Replay\nAnn,Bo,½-½,1-0\nCy,Di,1-0,\n"],
)
def test_results_in_a_column_that_is_not_read_are_warned_of(content):
    assert "holds results or draws" in read(content).warnings[0]


def test_a_half_point_bye_as_the_opponent():
    assert results(read("White,Result,Black\nAnn,½,( half point bye )\n")) == [("Ann", None, "bye-half")]


def test_a_sentence_with_a_result_makes_no_players():
    file = read("Ann Lee - Bo Ek 1-0\nA fine win for Cy 1-0 against Di last night\n")
    assert (len(file.people), [problem.line for problem in file.problems]) == (2, [2])


def round_of(result):
    return [["White", "Black", "Result"], ["Ann Lee", "Bo Ek", result]]


@pytest.mark.parametrize(
    ("name", "content"),
    [("a.html", page("<h2>Round 1 on 2026/02/26 at 19:30</h2>", table(round_of("1-0")),
                     "<h2>Standings after round 1</h2>",
                     table([["Name", "Pts"], ["Ann Lee", 1]]), "<h2>2. Runde</h2>", table(round_of("½-½")))),
     ("a.md", (
         f"## Ronde 1, 26 februari 2026\n\n{markdown(round_of('1-0'))}\n"
         f"## Ronde 2\n\n{markdown(round_of('½-½'))}"
     )),
     ("a.csv", (
         "White,Black,Result\nRound 1,26.02.2026,\nAnn Lee,Bo Ek,1-0\n"
         "Round 2,,\nWhite,Black,Result\nAnn Lee,Bo Ek,½-½"
     )),
     ("a.txt", "Round 1\nThursday 26 February 2026\nAnn Lee - Bo Ek 1-0\n\nRound 2\nAnn Lee - Bo Ek ½-½")],
)  # fmt: skip
def test_titles_give_the_round_and_the_date(name, content):
    file = read(content, name)
    assert ([(row.round, row.date) for row in file.rows], file.problems) == ([(1, "2026-02-26"), (2, DAY)], [])


@pytest.mark.parametrize("title", ["## Friendly games", "Results of 12 March", "Uitslagen 12/3"])
def test_a_date_does_not_reach_past_a_title_that_ends_it(title):
    file = read(f"## 26 February 2026\n\nAnn Lee - Bo Ek 1-0\n\n{title}\n\nCy Dunn - Di Fox 1-0", "a.md")
    assert [row.date for row in file.rows] == ["2026-02-26", DAY]


def test_the_day_of_writing_is_not_the_day_of_play():
    assert "--date" in refusal(games, "From: Ed\nDate: 6 March 2026\n\nAnn Lee - Bo Ek 1-0")
    assert "--date" in refusal(games, page("<p>Last update 06.03.2026</p>", table(round_of("1-0"))))


@pytest.mark.parametrize(
    ("cell", "list_name"), [("15+10", "rapid"), ("Blitz", "blitz"), ("5 min", "blitz"), ("19:30", None)]
)
def test_time_controls_under_any_heading(cell, list_name):
    assert read(f"White,Black,Score,Time\nAnn,Bo,1-0,{cell}\n").rows[0].list_name == list_name


@pytest.mark.parametrize(
    ("heading", "cell", "advice"),
    [("Entered", "2026-03-01", "--columns white,black,result,date"), ("White Elo", "1900", "--ratings")],
)
def test_an_unread_column_that_matters_is_warned_of(heading, cell, advice):
    assert advice in read(f"White,Black,Result,{heading}\nAnn,Bo,1-0,{cell}\n").warnings[0]


@pytest.mark.parametrize("columns", [None, ("white", "result", "-", "black")])
def test_one_sides_score_is_not_read_alone(columns):
    file = read("White,Score,Pts,Black\nAnn,1,0,Bo\nCy,0,0,Di\nEd,0ff,1,Flo\nGus,0,1,Hal\n", columns=columns)
    assert [game[2] for game in results(file)] == ["1-0", "0F-0F", "0F-1F", "0-1"]


def test_points_so_far_are_no_result():
    assert "--columns" in refusal(read, "White,Pts,Black,Pts\nAnn,1,Bo,1\nCy,1,Di,0\nEd,0,Flo,0\n")


def test_a_board_left_empty_is_a_bye():
    file = read("Home,Result,Away\nAnn Lee,1 - 0(def),Default\n,0(def) - 1,Bo Ek\nCy Dunn,0(def) - 1,Di Fox\n")
    assert results(file) == [
        ("Ann Lee", None, "bye-pairing"),
        ("Bo Ek", None, "bye-pairing"),
        ("Cy Dunn", "Di Fox", "0F-1F"),
    ]


MIRRORED = "Player,Opponent,Colour,Outcome\nAnn,Bo,B,win\nBo,Ann,W,loss\nBo,Cy,W,draw\nCy,Bo,B,draw\n"


@pytest.mark.parametrize(
    ("content", "columns"),
    [(MIRRORED, None), (MIRRORED + "Ann,Di,W,win\n", None), ("A1,Bo,1\nBo,A1,0\n", ("white", "black", "result"))],
)
def test_games_listed_from_both_sides_are_asked_about(content, columns):
    assert "--both-sides" in refusal(read, content, columns=columns)


def test_both_answers():
    assert results(read(MIRRORED, both_sides=True)) == [("Bo", "Ann", "0-1"), ("Bo", "Cy", "1/2-1/2")]
    assert len(read(MIRRORED, both_sides=False).rows) == 4


@pytest.mark.parametrize("delimiter", ",\t")
def test_ratings_in_the_rows(delimiter):
    file = read(re.sub(r" \([BW]\)", "", LAYOUTS["teams as headings"]).replace(",", delimiter), ratings=True)
    assert {file.people[each.person].name: each.rating for each in file.ratings} == {
        "Ann Lee": 1900,
        "Bo Ek": 1800,
        "Cy Dunn": 1700,
        "Di Fox": 1600,
    }
    assert [each.rating for each in read(LAYOUTS["a result beside each"], ratings=True).ratings] == [1900, 1800, 950]
    unheaded = read("wit,welo,uitslag,zwart,\nAnn,1900,1-0,Bo,1800 F\n", ratings=True)
    assert [each.rating for each in unheaded.ratings] == [1900, 1800]


FINNISH = "Päivä,Valkea,Musta,Tulos\n2026-03-05,Ann Lee,Bo Ek,1-0\n"


def test_unclear_columns_are_asked_about_with_a_guess_that_works():
    assert "--columns date,player1,player2,result" in refusal(games, FINNISH)
    assert plain(games(FINNISH, columns=("date", "player1", "player2", "result"))) == [(DAY, *TWO[0])]


def test_a_mapping_is_remembered_by_its_headings():
    named = games(FINNISH, columns=("date", "white", "black", "result")).columns
    assert plain(games("Kevät\n" + FINNISH.upper(), remembered={named.key: named.names})) == [
        (DAY, "ANN LEE", "BO EK", "1-0")
    ]


@pytest.mark.parametrize("name", ["17", "<fideid>401234</fideid>", "<a href=x>Bo</a>", "90000001 / R: 1810"])
def test_a_number_markup_or_an_id_is_never_a_name(name):
    assert read(f"white,black,result\nAnn,{name},1-0\n").people == []
    assert players(f"name,rating\n{name},1500\n").rows == []


MEMBERS = {
    "aligned": (
        "   Nr Navn                 Klubb     Elo\n    1: Ann van Lee          Ely      1900\n"
        "    2: Bo Ek                Diss      950\n"
    ),
    "Markdown": "---\ntitle: Liste\n---\n"
    + markdown([["Nr", "Teilnehmer", "TWZ"], [1, "**Ann van Lee**", 1900], [2, "[Bo Ek](/bo)", 950]]),
    "Dutch": "Voornaam;Tussenvoegsel;Achternaam;KNSB\nAnn;van;Lee;1900\nBo;;Ek;950\nAantal leden: 2",
    "French": "Nom;Elo;Montant\nAnn van Lee;1900 F;80\nBo Ek;950 N;40\n2;;120\n;;80",
    "in groups": "Spelers,Elo\nSenioren,\nAnn van Lee,1900 (+12)\nJeugd,\nBo Ek,950 - 104\n",
    "Spanish": "Nombre;Primer apellido;Reg Rating\nAnn;van Lee;1900\nBo;Ek;950\n",
    "a page": page(
        table([["Name", "Role"], ["Cy Dunn", "Chair"]]),
        table([["Name", "Rating Jan"], ["Seniors"], ["FM Ann van Lee", 1900], ["Bo Ek", 950]]),
    ),
}


@pytest.mark.parametrize("content", MEMBERS.values(), ids=MEMBERS)
def test_lists_of_members(content):
    file = players(content)
    assert ([(row.person.name, row.ratings["classical"]) for row in file.rows], file.problems) == (
        [("Ann van Lee", 1900), ("Bo Ek", 950)],
        [],
    )


@pytest.mark.parametrize(
    "content", ["Ann Lee     1900\nBo Ek        950\n", markdown([["Wer", "Zahl"], ["Ann Lee", 1900], ["Bo Ek", 950]])]
)
def test_named_columns_fit_any_container(content):
    assert [row.person.name for row in players(content, columns=("name", "rating")).rows] == ["Ann Lee", "Bo Ek"]


def test_a_rating_in_the_column_that_is_not_read_is_warned_of():
    file = players("Name,RtgI,RtgN\nAnn Lee,1900,1850\nBo Ek,0,950\n", list_name="classical")
    assert [row.ratings for row in file.rows] == [{"classical": 1900}, {}]
    assert "--columns name,-,rating" in file.warnings[0]


def test_a_whole_line_is_no_name():
    file = players("Ann Lee 1900\nBo Ek 950\n", columns=("name", "rating"))
    assert (file.rows, len(file.problems)) == ([], 2)


def test_fide_ids_in_quotes_and_national_codes():
    file = players("name,fide id\nAnn,'401234'\nBo,Q12001\nCy,-\n")
    assert [row.person.fide_id for row in file.rows] == [401234, None, None]
    assert file.warnings == ["A FIDE id has only digits, so these were left out: 'Q12001' (line 3)."]


def test_a_username_stands_for_a_missing_name():
    file = players("Username,Name\nrook7,Ann Lee\nquiet,\n")
    assert [row.person.name for row in file.rows] == ["Ann Lee", "quiet"]
    assert "--columns name" in file.warnings[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [("<html>" + "<div>" * 100_000, "nested"), ("<html>" + "<ul><li>" * 150, "nested"),
     ("<html>" + " " * MAX_PAGE_BYTES, "20 MiB"),
     ("<table>" + "<tr><td colspan=100 rowspan=9999>x<td>y" * 200, "1,000,000 cells")],
    ids=["deep", "deep lists", "large", "merged"],
)  # fmt: skip
def test_the_limits_of_a_page(content, cause):
    assert cause in refusal(games, content, encoding="utf-8")
