"""More ways in which clubs head and fill their tables. The people are invented."""

import pytest

from app.domain.results import FULL_BYE, HALF_BYE
from app.readers.values.player_cells import split_player
from app.readers.values.results import read_result
from tests.readers.helpers import games, markdown, plain, players, refusal

DAY = "2026-03-05"
ANN, CY = ("Ann Lee", "Bo Ek", "1-0"), ("Cy Dunn", "Di Fox", "0-1")


def read(content, name="games.csv"):
    return games(content, name, date=DAY)


def results(content, name="games.csv"):
    return [game[1:] for game in plain(read(content, name))]


def test_swiss_managers_players_have_their_ratings_and_ids():
    [row] = players("Nr;Name;EloNat;EloInt;FideIdent\n1;Lee Ann;0;1850;401234\n").rows
    assert (row.ratings, row.person.fide_id) == ({"classical": 1850}, 401234)


def test_ratings_under_an_unknown_heading_beside_an_empty_column_are_a_warning():
    file = players("Name;Elo;Elo Regional\nAnn Lee;0;1850\n")
    assert "a rating under 'Elo Regional', but none under 'Elo'" in " ".join(file.warnings)


def test_a_date_that_stands_above_the_games_heading_is_a_warning():
    table = markdown([("White", "Black", "Result"), ANN])
    distant = "Paired with Swiss 15 (06.01.2026)\n\n## Club night\n" + table
    assert "The date was taken from 'Paired with" in " ".join(games(distant, "games.md").warnings)
    assert (read(distant, "games.md").warnings, plain(read(distant, "games.md"))) == ([], [(DAY, *ANN)])
    assert games("## Club night\n06.01.2026\n\n" + table, "games.md").warnings == []


@pytest.mark.parametrize(
    ("printed", "name"),
    [
        ("2N Rossi Anna", "Rossi Anna"),
        ("NC Galli Eva", "Galli Eva"),
        ("V Nowak, Ewa", "Nowak, Ewa"),
        ("V Rama Rao", "V Rama Rao"),
        ("NC Lee", "NC Lee"),
    ],
)
def test_a_national_class_is_no_part_of_a_name_but_initials_are(printed, name):
    assert split_player(printed).name == name


@pytest.mark.parametrize(
    "heading", ["Who played black?,Who played white?,Who won the game?", "blackPieces,whitePieces,result", "B,W,result"]
)
def test_headings_that_differ_only_in_the_colour_are_the_players(heading):
    file = read(f"{heading}\nBo Ek,Ann Lee,White\nDi Fox,Cy Dunn,Black\n")
    assert plain(file) == [(DAY, *ANN), (DAY, *CY)]
    assert all(row.colours_known for row in file.rows)


def test_colours_under_a_heading_that_names_no_winner_are_asked_about():
    assert "No heading says" in refusal(read, "white,black,who resigned\nAnn Lee,Bo Ek,White\n")


def test_a_result_is_the_first_players_only_if_its_heading_says_so():
    text = "jogador_a,jogador_b,resultado_{}\nAnn Lee,Bo Ek,1\nCy Dunn,Di Fox,0\n"
    assert results(text.format("a")) == [ANN, CY]
    assert "No heading says" in refusal(read, text.format("b"))


def test_w_is_white_beside_b_but_not_beside_l():
    text = "white,black,result\nAnn Lee,Bo Ek,W\nCy Dunn,Di Fox,b\nAnn Lee,Di Fox,{}\n"
    assert results(text.format("D")) == [ANN, CY, ("Ann Lee", "Di Fox", "1/2-1/2")]
    assert len(read(text.format("L")).problems) == 3


@pytest.mark.parametrize(
    ("text", "result"),
    [("Victoire des noirs", "0-1"), ("Gana Blancas", "1-0"), ("Hvit vant", "1-0"), ("Match nul", "1/2-1/2")],
)
def test_results_in_words(text, result):
    assert read_result(text) == result


def test_points_so_far_are_not_the_scores():
    text = "Spieler,Pkt.,Spieler,Pkt.,W,S\nAnn Lee,1,Bo Ek,1,1,0\nCy Dunn,1,Di Fox,1,0,1\nEd Gray,1,Flo Hu,1,0,1\n"
    text += "Gus Ito,1,Hal Jay,1,0,1\n"
    assert results(text)[:2] == [ANN, CY]


def test_a_colour_is_a_surname_beside_another_name():
    assert results("Rossi - Galli 1-0\nBianchi - Verdi 0-1\nLee 1-0 White\n", "mail.txt")[1:] == [
        ("Bianchi", "Verdi", "0-1"),
        ("Lee", "White", "1-0"),
    ]


def test_bars_in_a_line_are_no_part_of_a_name_or_a_result():
    assert results("Pokal\nAnn Lee – Bo Ek | 1 – 0 |\nCy Dunn – Di Fox | 0 – 1\n", "cup.txt") == [ANN, CY]


def test_vegas_byes_with_their_signs():
    text = "N,Name,1,2\n1,Ann Lee,=HPB,+W2\n2,Bo Ek,+FPB,-B1\n"
    assert [result for _, _, result in results(text)] == [HALF_BYE, FULL_BYE, "1-0"]


def test_a_copied_progress_table_with_a_rating_lacking():
    text = (
        "Nr. Teilnehmer ELO NWZ 1 2 Punkte\n"
        "1. Ann Lee 1850 1800 2w/1 3s/½ 1.5\n2. Bo Ek 1600 1s/0 + 1.0\n3. Cy Dunn + 1w/½ 1.5\n"
    )
    assert [game for game in results(text, "page.txt") if game[1]] == [ANN, ("Cy Dunn", "Ann Lee", "1/2-1/2")]


def test_scores_by_round_are_no_grid():
    text = "Nr,Navn,1,2,3\n1,Ann Lee,1,1,0\n2,Bo Ek,0,1,1\n3,Cy Dunn,1,0,½\n"
    assert "no result against a numbered opponent" in refusal(read, text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Home,Away,Home Score,Away Score\nHarbour A,Nordvik B,3.5,2.5\nSud A,Ost A,1,5\n", "those of matches"),
        ("No.,Team,Team,Res.,:,Res.\n1,Harbour 1,Nordvik 1,3,:,3\n", "those of matches"),
        ("Date,Opponent,Colour,Result\n2026-03-05,Bo Ek,White,1-0\n", "names only opponents"),
        ("Runde;NrW;NrS;Erg\n1;1;51;1:0\n1;52;2;0:1\n", "results, but no names"),
    ],
)
def test_a_table_that_holds_no_games_is_refused_with_the_cause(text, cause):
    assert cause in refusal(read, text)


def test_a_matchs_total_is_no_date():
    assert "do not add up" in refusal(read_result, "3.5-2.5")


def test_a_column_of_speeds_in_another_language_gives_the_lists():
    rows = "".join(f"Ann Lee;Bo Ek;1:0;{speed}\n" for speed in ("Blitz", "Schnellschach", "Clásico"))
    assert [row.list_name for row in read("Weiss;Schwarz;Ergebnis;Modus\n" + rows).rows] == [
        "blitz",
        "rapid",
        "classical",
    ]


def test_a_result_beside_a_column_that_names_white_is_asked_about():
    text = "player1,player2,white,result\nAnn Lee,Bo Ek,{},1-0\n"
    assert "may be a win for either" in refusal(read, text.format("Bo Ek"))
    assert results(text.format("Ann Lee")) == [ANN]


def test_a_match_between_bars_has_no_colours():
    file = read("Harbour A | v | Nordvik B\nAnn Lee | 1-0 | Bo Ek\nCy Dunn | 0-1 | Di Fox\n", "match.txt")
    assert plain(file) == [(DAY, *ANN), (DAY, *CY)]
    assert not any(row.colours_known for row in file.rows)


def test_a_name_is_no_result_in_words():
    assert results("Vittoria Neri - Drew 1-0\n", "mail.txt") == [("Vittoria Neri", "Drew", "1-0")]
