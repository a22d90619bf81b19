"""Nothing in a file is dropped or defaulted unseen. The people are invented."""

import random

import pytest

from app.domain.errors import Refusal
from tests.readers.helpers import (
    TRF,
    TRF_HEAD,
    asked,
    games,
    meaning,
    page,
    pgn_game,
    plain,
    players,
    table,
    trf_player,
    xlsx,
)

DAY = "2026-03-05"
HEAD = ["Date", "White", "Black", "Result"]
JANUARY = [["2026-01-15", "Ann Lee", "Bo Ek", "1-0"], ["2026-01-15", "Cy Dunn", "Di Fox", "0-1"]]
FEBRUARY = [["2026-02-19", "Ann Lee", "Cy Dunn", "1/2-1/2"], ["2026-02-19", "Bo Ek", "Di Fox", "1-0"]]
GRID = [["No", "Name", "1", "2", "3"], ["1", "Ann Lee", "X", "1", "½"], ["2", "Bo Ek", "0", "X", "1"],
        ["3", "Cy Dunn", "½", "0", "X"]]  # fmt: skip
SWISS = "No,Name,Elo,R1,R2\n1,Ann Lee,1910{mark},2w1,3b1\n2,Bo Ek,1740{mark},1b0,{bye}\n3,Cy Dunn,1620,{bye},1w0\n"


def csv(rows):
    return "".join(",".join(row) + "\n" for row in rows)


def read(content, name="games.csv", **options):
    return games(content, name, **{"date": DAY, **options})


def outcomes(file):
    return [row.result for row in file.rows]


def tabs(file):
    return {tab.title: tab.is_read for tab in file.tabs}


@pytest.mark.parametrize("word", ["pab", ">1", "frei"])
def test_an_unknown_mark_is_one_question(word):
    content = SWISS.format(mark="", bye=word)
    assert asked(read(content)) == [("unknown-word", word, 2)]
    file = read(content, means=meaning(f"{word}=half-bye"))
    assert (asked(file), file.problems) == ([], [])
    assert sorted(outcomes(file)) == ["0-1", "1-0", "bye-half", "bye-half"]


def test_an_unknown_mark_beside_an_opponent():
    content = "No,Name,R1,R2\n1,Ann Lee,2w1,3b won\n2,Bo Ek,1b0,-1\n3,Cy Dunn,-1,1w0\n"
    assert (asked(read(content)), len(read(content).problems)) == ([("unknown-word", "won", 1)], 1)
    assert (DAY, "Cy Dunn", "Ann Lee", "0-1") in plain(read(content, means=meaning("won=win")))


def test_a_meaning_never_overrules_a_clear_cell():
    assert outcomes(read("white,black,result\nAnn,Bo,0\n", means=meaning("0=draw"))) == ["0-1"]


def test_a_part_of_the_winners_name_has_no_meaning_for_every_row():
    file = read("white,black,result\nAnn Lee,Bo Ek,Lee A\n")
    assert (asked(file), len(file.problems)) == ([], 1)


def test_a_phrase_in_the_opponents_place_can_be_a_bye():
    file = read("white,result,black\nAnn Lee,1,given a bye\n", means=meaning("given a bye=full-bye"))
    assert plain(file) == [(DAY, "Ann Lee", None, "bye-full")]


def test_a_mark_beside_ratings_is_asked_about():
    content = SWISS.format(mark=" R", bye="-1")
    assert asked(read(content)) == asked(players(content)) == [("unknown-rating", "R", 2)]
    assert [each.rating for each in read(content, means=meaning("R=rating")).ratings] == [1910, 1740, 1620]
    ratings = [row.ratings for row in players(content, means=meaning("R=unrated")).rows]
    assert ratings == [{}, {}, {"classical": 1620}]


def test_columns_of_numbers_under_unknown_headings():
    content = "Name,Siden,Rating,Fart\nAnn Lee,1984,1905,1850\nBo Ek,2011,1340,1402\n"
    assert [word for _, word, _ in asked(players(content))] == ["Siden", "Fart"]
    ann = players(content, means=meaning("siden=born", "fart=rapid")).rows[0]
    assert (ann.person.born, ann.ratings) == (1984, {"classical": 1905, "rapid": 1850})


def test_a_column_of_minutes():
    content = "White,Black,Result,Minutes\nAnn,Bo,1-0,10\n"
    assert asked(read(content)) == [("unknown-column", "Minutes", 0)]
    assert read(content, means=meaning("minutes=time-control")).rows[0].list_name == "blitz"


@pytest.mark.parametrize(
    ("cell", "name"),
    [("FM Ann Lee", "Ann Lee"), ("Lee, Ann, WIM", "Lee, Ann"), ("Ann Lee (GM)", "Ann Lee"), ("Ann Lee IM", "Ann Lee"),
     ("CM Smith", "CM Smith"), ("De Vries, CM", "De Vries, CM"), ("CM van Dijk", "CM van Dijk")],
)  # fmt: skip
def test_a_title_is_no_part_of_a_name_but_initials_are(cell, name):
    assert players(f'name,rating\n"{cell}",1800\n').rows[0].person.name == name
    assert games(pgn_game(White=cell), "a.pgn").people[0].name == name


@pytest.mark.parametrize(
    ("content", "list_name"),
    [(csv([["Blitz"], *GRID]), "blitz"), (csv([["Schnellschach"], HEAD, *JANUARY]), "rapid"),
     (SWISS.format(mark="", bye="-1").replace("Elo", "Rapide"), "rapid"), (xlsx(Blitz=[HEAD, *JANUARY]), "blitz"),
     (pgn_game(EventType="swiss (rapid)"), "rapid"),
     (pgn_game(WhiteTimeControl="300+2", BlackTimeControl="240+2"), "blitz")],
    ids=["grid's title", "table's title", "rating column", "tab", "type of event", "a clock for each side"],
)  # fmt: skip
def test_a_list_that_the_file_names_is_used(content, list_name):
    file = read(content)
    assert ({row.list_name for row in file.rows}, asked(file)) == ({list_name}, [])


@pytest.mark.parametrize(
    ("reader", "content"),
    [(read, csv([["Time control: 10/5"], *GRID])), (read, "Friday blitz\nAnn Lee - Bo Ek 1-0\n"),
     (read, page("<h1>Harbour</h1><p>Time control: 15+10</p>", table([HEAD, *JANUARY]))),
     (players, "Rapid ladder\nName,Rating\nAnn Lee,1800\n"), (players, "Name,Blitz Elo 2026\nAnn Lee,1800\n")],
    ids=["unclear clock", "email", "page", "title of members", "heading of ratings"],
)  # fmt: skip
def test_any_other_hint_at_a_list_is_asked_about(reader, content):
    assert [code for code, _, _ in asked(reader(content))] == ["which-list"]


def test_a_hint_in_a_column_that_is_not_read_is_about_its_row():
    content = csv([[*HEAD, "Section"], [*JANUARY[0], "Summer Rapidplay"], [*JANUARY[1], "a quick win"]])
    assert asked(games(content)) == [("which-list", "Summer Rapidplay", 0)]
    assert [row.list_name for row in games(content, means=meaning("Summer Rapidplay=rapid")).rows] == ["rapid", None]


def test_marked_ratings_under_an_unknown_heading():
    content = SWISS.format(mark=" R", bye="-bye-").replace("Elo", "Cote")
    assert asked(read(content)) == [("unknown-column", "Cote", 0)]
    file = read(content, means=meaning("Cote=rating", "R=rating"))
    assert ([each.rating for each in file.ratings], outcomes(file).count("bye-pairing")) == ([1910, 1740, 1620], 2)


def test_a_hint_holds_only_for_the_games_below_its_title():
    parts = {"Blitz Cup": JANUARY[:1], "Rapid Cup": JANUARY[1:], "Championship": FEBRUARY[:1]}
    means = meaning("Blitz Cup=blitz", "Rapid Cup=rapid")
    file = read(page(*(f"<h2>{title}</h2>{table([HEAD, *rows])}" for title, rows in parts.items())), means=means)
    assert ([row.list_name for row in file.rows], asked(file)) == (["blitz", "rapid", None], [])
    file = read(
        csv([HEAD, FEBRUARY[1], *(row for title, rows in parts.items() for row in ([title], *rows))]), means=means
    )
    assert [row.list_name for row in file.rows] == [None, "blitz", "rapid", None]
    assert asked(file) == [("which-list", "Rapid Cup then Championship", 0)]


def test_a_note_below_a_sheets_blitz_games_leaves_the_list_open():
    file = read(csv([["Blitz"], HEAD, JANUARY[0], ["Round 2"], JANUARY[1], ["Cup"], FEBRUARY[0]]))
    assert ([row.list_name for row in file.rows], len(asked(file))) == (["blitz", "blitz", None], 1)


def test_an_answer_about_a_title_holds_for_next_months():
    march, april = (csv([[f"{month} Blitz Cup 2026"], *GRID]) for month in ("March", "April"))
    assert asked(read(march)) == [("which-list", "Blitz Cup", 0)]
    assert read(april, means=meaning("Blitz Cup=blitz")).tournament.list_name == "blitz"


def test_a_column_of_variants_in_their_short_forms():
    rows = [
        [f"2026-03-0{day}", "Ann Lee", "Bo Ek", "1-0", each] for day, each in enumerate(["960", "FRC", "Standard"], 1)
    ]
    file = read(csv([["date", "white", "black", "result", "variant"], *rows]))
    assert [row.rated for row in file.rows] == [False, False, True]


def test_a_title_that_names_a_variant():
    assert asked(read(csv([["Xmas 960"], *GRID]))) == [("variant", "Xmas 960", 0)]
    assert asked(read(csv([["The 1960 Cup"], *GRID]))) == []
    content = csv([["Chess960 Cup"], *GRID])
    assert asked(read(content)) == [("variant", "Chess960 Cup", 0)]
    assert not any(row.rated for row in read(content, means=meaning("Chess960 Cup=unrated")).rows)


@pytest.mark.parametrize("second", [[HEAD, *FEBRUARY], FEBRUARY], ids=["headed", "without headings"])
def test_every_tab_of_games_is_read(second):
    file = games(xlsx(Jan=[HEAD, *JANUARY], Notes=[["Bring the clocks"]], Feb=second))
    assert plain(file) == [*map(tuple, JANUARY + FEBRUARY)]
    assert len({row.line for row in file.rows}) == 4
    assert (tabs(file), asked(file)) == ({"Jan": True, "Notes": False, "Feb": True}, [])


def test_tabs_are_dated_by_their_names_and_not_by_each_other():
    undated = [[HEAD[1:], *(row[1:] for row in rows)] for rows in (JANUARY, FEBRUARY)]
    assert plain(games(xlsx(**{"2026-01-15": undated[0], "2026-02-19": undated[1]}))) == [
        *map(tuple, JANUARY + FEBRUARY)
    ]
    assert {row.date for row in read(xlsx(A=[["Round 1, 15 January 2026"], *undated[0]], B=undated[1])).rows} == {
        "2026-01-15",
        DAY,
    }


def test_a_tab_that_repeats_another_is_asked_about():
    content = xlsx(Jan=[HEAD, *JANUARY], All=[HEAD, *JANUARY, *FEBRUARY])
    assert asked(games(content)) == [("repeated-tab", "Jan", 0)]
    file = games(content, means=meaning("Jan=skip"))
    assert (len(file.rows), tabs(file)) == (4, {"Jan": False, "All": True})


def test_a_tab_that_may_hold_games_is_asked_about():
    assert asked(games(xlsx(Games=[HEAD, *JANUARY], Grid=GRID))) == [("unread-tab", "Grid", 0)]


def test_each_tab_with_a_crosstable_is_an_event():
    other = [[cell.replace("Ann Lee", "Ed Gray") for cell in row] for row in GRID]
    file = read(xlsx(A=GRID, B=other), "Cup.xlsx")
    assert [(each.tournament.name, len(each.rows)) for each in (file, *file.other_sections)] == [
        ("Cup: A", 3),
        ("Cup: B", 3),
    ]
    assert asked(read(xlsx(A=GRID, B=GRID))) == [("repeated-tab", "B", 0)]


@pytest.mark.parametrize(
    ("title", "heading", "is_asked"), [("Juniors", "Name", False), ("Juniors", "Child", True), ("Left", "Name", True)]
)
def test_further_tabs_of_members(title, heading, is_asked):
    content = xlsx(Adults=[["Name", "Rating"], ["Ann Lee", 1800]], **{title: [[heading, "Rating"], ["Bo Ek", 1200]]})
    assert asked(players(content)) == [("unread-tab", title, 0)] * is_asked
    file = players(content, means=meaning(f"{title}=read"))
    assert [(row.person.name, row.ratings["classical"]) for row in file.rows] == [("Ann Lee", 1800), ("Bo Ek", 1200)]


def dated(*dates):
    return csv([HEAD, *([date, *row[1:]] for date, row in zip(dates, JANUARY + FEBRUARY, strict=True))])


def test_a_date_is_carried_down():
    assert plain(games(dated("2026-01-15", "", "2026-02-19", ""))) == [*map(tuple, JANUARY + FEBRUARY)]
    alone = csv([HEAD, ["2026-01-15"], ["", *JANUARY[0][1:]], ["2026-02-19"], ["", *FEBRUARY[0][1:]]])
    assert [row.date for row in games(alone).rows] == ["2026-01-15", "2026-02-19"]


def test_an_empty_date_that_may_be_a_slip_is_asked_about():
    assert asked(games(dated("2026-01-15", "2026-01-15", "", "2026-02-19"))) == [("empty-dates", "empty date", 1)]
    content = dated("2026-01-15", "", "2026-02-19", "")
    assert asked(read(content)) == [("empty-dates", "empty date", 2)]
    assert read(content, means=meaning("empty date=given-date")).rows[1].date == DAY


def test_two_games_a_cell():
    file = read("No,Name,1,2,3\n1,Ann Lee,X,2,1.5\n2,Bo Ek,0,X,1\n3,Cy Dunn,0.5,1,X\n")
    assert sorted(game[1:] for game in plain(file)) == [
        ("Ann Lee", "Bo Ek", "1-0"), ("Ann Lee", "Bo Ek", "1-0"), ("Ann Lee", "Cy Dunn", "1-0"),
        ("Ann Lee", "Cy Dunn", "1/2-1/2"), ("Bo Ek", "Cy Dunn", "0-1"), ("Bo Ek", "Cy Dunn", "1-0"),
    ]  # fmt: skip


def test_without_a_half_a_win_may_count_two():
    content = "No,Name,1,2,3\n1,Ann Lee,X,2,1\n2,Bo Ek,0,X,2\n3,Cy Dunn,1,0,X\n"
    assert asked(read(content)) == [("two-games-or-points", "2", 0)]
    assert sorted(outcomes(read(content, means=meaning("2=one-game")))) == ["1-0", "1-0", "1/2-1/2"]
    assert len(read(content, means=meaning("2=two-games")).rows) == 6


@pytest.mark.parametrize("encoding", ["iso-8859-2", "utf-8"], ids=["as declared", "saved again as UTF-8"])
def test_a_pages_charset(encoding):
    content = '<meta charset="iso-8859-2">' + page(table([HEAD[1:], ["Šárka Žáková", "Bo Ek", "1-0"]]))
    assert read(content.encode(encoding), "a.html").people[0].name == "Šárka Žáková"


def test_a_result_after_the_moves_stands_in_for_the_tag():
    assert outcomes(games(pgn_game("1. e4 e5\n2. Ke2 0-1\n\n", Result=None), "a.pgn")) == ["0-1"]


@pytest.mark.parametrize(("birth", "year"), [("2025/01/01", None), ("2015/00/00", 2015)])
def test_a_birthday_that_a_whole_trf_shares_is_named_and_left_out(birth, year):
    lines = (
        trf_player(number, name, 0, born=birth) for number, name in enumerate(("Lee, Ann", "Ek, Bo", "Fox, Di"), 1)
    )
    file = games(TRF_HEAD + "".join(lines), "a.trf")
    assert ({person.born for person in file.people}, "birth_dates" in file.unused) == ({year}, year is None)


def test_unused_lines_and_tags_are_named():
    assert games(TRF + "022 Harbour\n013 Harbour A\nXXS WW=1\n", "a.trf").unused == {
        "trf_lines": {"013": None, "XXS": None}
    }
    assert games(pgn_game(WhiteTeam="A", ECO="C20"), "a.pgn").unused == {"pgn_tags": {"WhiteTeam": None}}


VALUES = {
    "name": ["Ed Gray", "FM Flo Hart", "Gus Ide (1500)", "bye", "NN", "pab", "1234", ""],
    "date": ["2026-01-22", "29 Jan 2026", "soon", "", "2026-13-01"],
    "result": ["0-1", "½-½", "+/-", "bye", "adv", "pab", "2-0", ""],
    "rating": ["1500", "1601 R", "NC", "17000", "5", ""],
    "born": ["1970", "71", "long ago", ""],
    "clock": ["5+3", "15+10", "fast", ""],
    "round": ["7", "Final", ""],
    "mark": ["2w0", "2w½", "2w+", "2w?!", "3w1", "-½", "pab", ">1", ""],
    "score": ["0", "½", "+", "2", "adj", ""],
}
USUAL = {"name": "Ann Lee", "date": "2026-01-15", "result": "1-0", "rating": "1850", "born": "1990", "clock": "90+30",
         "round": "3", "mark": "2w1", "score": "1"}  # fmt: skip
TABLE = (
    "date,white,black,result,time control,round\n2026-01-08,Cy Dunn,Di Fox,0-1,90+30,2\n"
    "{date},{name},Bo Ek,{result},{clock},{round}\n"
)
MEMBERS = "name,born,rating\nBo Ek,1980,1700\n{name},{born},{rating}\n"
ROUNDS = "No,Name,Born,Elo,R1,R2\n1,{name},{born},{rating},{mark},3b1\n2,Bo Ek,,1740,1b0,-1\n3,Cy Dunn,,1620,-1,1w0\n"
ALL_PLAY_ALL = "No,Name,Elo,1,2,3\n1,{name},{rating},X,{score},½\n2,Bo Ek,1740,0,X,1\n3,Cy Dunn,1620,½,0,X\n"
TAGS = pgn_game("", White="{name}", Date="{date}", Result="{result}", TimeControl="{clock}", Round="{round}")


def as_page(text):
    return page(table(line.split(",") for line in text.splitlines()))


def as_second_tab(text):
    head, first, second = (line.split(",") for line in text.splitlines())
    return xlsx(First=[head, first], Second=[second])


FILES = {
    "table": (games, TABLE, str),
    "page": (games, TABLE, as_page),
    "tab without headings": (games, TABLE, as_second_tab),
    "members": (players, MEMBERS, str),
    "members on a page": (players, MEMBERS, as_page),
    "swiss": (read, ROUNDS, str),
    "grid": (read, ALL_PLAY_ALL, as_page),
    "pgn": (games, pgn_game() + TAGS, lambda text: text.replace("90+30", "5400+30")),
}


def stored_and_said(reader, content):
    try:
        file = reader(content)
    except Refusal as refusal:
        return str(refusal)
    return file, asked(file)


@pytest.mark.parametrize("kind", FILES)
def test_a_changed_cell_changes_what_is_stored_or_said(kind):
    """Whatever the other cells hold, no two values of a cell are taken for the same without a fault or a question."""
    (reader, template, saved), chance = FILES[kind], random.Random(kind)
    fields = [name for name in VALUES if f"{{{name}}}" in template]
    for field in fields:
        cells = USUAL | {
            name: chance.choice([USUAL[name], VALUES[name][0]]) for name in fields if name not in ("mark", "score")
        }
        seen = {}
        for value in [USUAL[field], *VALUES[field]]:
            outcome = stored_and_said(reader, saved(template.format(**cells | {field: value})))
            is_taken = not isinstance(outcome, str) and not outcome[0].problems and not outcome[1]
            assert not (is_taken and outcome in seen.values()), (
                field,
                value,
                [each for each in seen if seen[each] == outcome],
            )
            seen[value] = outcome
