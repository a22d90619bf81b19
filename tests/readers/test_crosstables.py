"""One invented event, as each program prints it."""

import pytest

from tests.readers.helpers import games, markdown, page, plain, players, refusal, table
from tests.readers.test_workbooks import xlsx

DAY = "2026-03-05"
NAMES = ["Ann Lee", "Bo Ek", "Cy Dunn", "Di Fox", "Ed Gray"]
EVENT = {
    (1, "Ann Lee", "Cy Dunn", "1-0"),
    (1, "Di Fox", "Bo Ek", "1/2-1/2"),
    (1, "Ed Gray", None, "bye-pairing"),
    (2, "Ed Gray", "Ann Lee", "0-1"),
    (2, "Bo Ek", "Cy Dunn", "1F-0F"),
    (2, "Di Fox", None, "bye-half"),
}
CELLS = {
    "chess-results": ["3w1,5b1", "4b½,3w+", "1b0,2b-", "2w½,-½", "-1,1w0"],
    "German": ["3w1,5s1", "4s½,3w+", "1s0,2s-", "2w½,-½", "-1,1w0"],
    "Spanish": ["3b1,5n1", "4n½,3b+", "1n0,2n-", "2b½,-½", "-1,1b0"],
    "decimals": ["3 w 1,5 b 1", "4 b 0.5,3 w +", "1 b 0,2 b -", "2 w 0.5,-0.5", "-1,1 w 0"],
    "online": ["W3W,W5B", "D4B,X3W", "L1B,F2B", "D2W,H--", "BYE,L1W"],
    "Papi": ["+ 3B,+ 5N", "= 4N,> 3B", "- 1N,< 2N", "= 2B,=", "EXE,- 1B"],
    "Vega's text": ["+W3,+B5", "=B4,+F3", "-B1,-F2", "=W2,=BYE", "+BYE,-W1"],
    "colour first": ["w3 1,b5 1", "b4 ½,w3+", "b1 0,b2-", "w2 ½,bye ½", "bye,w1 0"],
    "in brackets": ["1 (W3),1 (B5)", "½ (B4),1d (W3)", "0 (B1),0d (B2)", "½ (W2),½ (bye)", "1 (bye),0 (W1)"],
    "Belgian": ["3W&nbsp;+,5B +", "4B =,3W F", "1B -,2B f", "2W =,bye ½", "bye,1W -"],
    "Irish": ["3:W/w,5:W/b", "4:D/b,3:+/w", "1:L/b,2:-/b", "2:D/w,0:=", "0:+,1:L/w"],
    "Norwegian": ["1h3,1s5", "½s4,1h3 wo", "0s1,0s2 wo", "½h2,½ wo", "1 wo,0h1"],
    "our own": ["3w1,5b1", "4b½,3w1F", "1b0,2b0F", "2w½,bye ½", "bye 1,1w0"],
}
WITHOUT_COLOURS = {
    "SwissSys": ["W3,W5", "D4,X3", "L1,F2", "D2,H---", "B---,L1"],
    "Swiss Perfect": ["3:W,5:W", "4:D,3:+", "1:L,2:-", "2:D,:D", ":W,1:L"],
}


def chart(cells=CELLS["chess-results"], header="No.,Name,Rtg,1.Rd,2.Rd"):
    rows = [f"{at},{name},{2000 - 100 * at},{own}" for at, (name, own) in enumerate(zip(NAMES, cells, strict=True), 1)]
    return "\n".join([header, *rows, ""])


def grid_of(text):
    return [line.split(",") for line in text.splitlines()]


def read(content, name="open.csv", **options):
    return games(content, name, **{"date": DAY, **options})


def event(file):
    return {(row.round, *game[1:]) for row, game in zip(file.rows, plain(file), strict=True)}


@pytest.mark.parametrize("cells", CELLS.values(), ids=CELLS)
def test_each_notation(cells):
    file = read(chart(cells))
    assert event(file) == EVENT
    assert [(person.name, person.start_number) for person in file.people] == list(zip(NAMES, range(1, 6), strict=True))
    assert all(row.colours_known for row in file.rows if row.result in ("1-0", "0-1", "1/2-1/2"))
    assert (file.tournament.name, file.warnings) == ("open", [])


@pytest.mark.parametrize("cells", WITHOUT_COLOURS.values(), ids=WITHOUT_COLOURS)
def test_notations_without_colours(cells):
    file = read(chart(cells, "#,Name,Rtng,Rd 1,Rd 2"))
    assert {game[1:] for game in event(file) if game[2]} == {
        ("Ann Lee", "Cy Dunn", "1-0"),
        ("Bo Ek", "Di Fox", "1/2-1/2"),
        ("Ann Lee", "Ed Gray", "1-0"),
        ("Bo Ek", "Cy Dunn", "1F-0F"),
    }
    assert not any(row.colours_known for row in file.rows if row.black is not None)


def test_signs_are_played_games_where_no_cell_has_a_score():
    file = read(chart(["3w+,5z+", "4z=,3w+", "1z-,2z-", "2w=,", "-1,1w-"]))
    assert (2, "Bo Ek", "Cy Dunn", "1-0") in event(file)


ALIGNED = """\
Harbour Open

No  Name     Rtg   Rd 1  Rd 2

1.  Ann Lee  1900  3w1   5b1
2.  Bo Ek    1800  4b½   3w+
3.  Cy Dunn  1700  1b0   2b-
4.  Di Fox   1600  2w½   -½
5.  Ed Gray  1500  -1    1w0
"""
SPLIT = [["Harbour Open"], ["Final Ranking crosstable after 2 Rounds"],
         ["Rk.", "Name", "Rtg", "1.Rd", "", "", "2.Rd", "", "", "Pts."],
         [1, "Ann Lee", 1900, 3, "w", 1, 5, "b", 1, 2], [2, "Bo Ek", 1800, 4, "b", "½", 3, "w", "+", 1.5],
         [3, "Cy Dunn", 1700, 1, "b", 0, 2, "b", "-", 0], [4, "Di Fox", 1600, 2, "w", "½", "-", "-", "½", 1],
         [5, "Ed Gray", 1500, "-", "-", 1, 1, "w", 0, 1], [], ["Annotation:"]]  # fmt: skip
CONTAINERS = {
    "open.html": page("<h2>Harbour Open</h2><h2>Starting rank crosstable</h2>", table(grid_of(chart()))),
    "laid out.html": page(table([["Menu", "<h1>Harbour Open</h1>" + table(grid_of(chart()))]])),
    "twice.html": page("<h1>Harbour Open</h1>", table(grid_of(chart())) * 2),
    "open.md": "# Harbour Open\n\n" + markdown(grid_of(chart())),
    "open.txt": ALIGNED,
    "ruled.txt": ALIGNED.replace("00  ", "00 |").replace("Rtg  ", "Rtg |").replace("Ek    ", "Ek... "),
    "printed.html": page(f"<pre>{ALIGNED}</pre>"),
    "two rows of headings.csv": "Harbour Open\n,,,Round 1,Round 2\n" + chart(header="No,Name,Rtg,Game,Game"),
    "open.xlsx": xlsx(Sheet1=SPLIT),
    "open.csv": "Harbour Open\nLast update 06.03.2026 12:00:00\n" + chart().replace(",", ";"),
}


@pytest.mark.parametrize("name", CONTAINERS)
def test_each_container(name):
    file = read(CONTAINERS[name], name)
    assert (event(file), file.tournament.name, file.other_sections) == (EVENT, "Harbour Open", [])
    assert [each.rating for each in file.ratings] == [1900, 1800, 1700, 1600, 1500]
    listed = players(CONTAINERS[name], name)
    assert [(row.person.name, row.ratings["classical"]) for row in listed.rows][::4] == [
        ("Ann Lee", 1900),
        ("Ed Gray", 1500),
    ]
    assert (len(listed.rows), listed.problems) == (5, [])


def test_vegas_page():
    def cell(score, kind, opponent):
        return f'<div class="res">{score}</div><div class="c{kind}">{opponent}  </div>'

    def name(number, text):
        return f'<span class="idn"> {number} </span><span class="title">{"FM" * (number == 1)} </span> <a>{text}</a>'

    rows = [
        ["Player", "Rtg", "Pts", "1", "2"],
        [name(1, "Ann Lee"), 1900, 2, cell(1, "w", 3), cell(1, "b", 5)],
        [name(2, "Bo Ek"), 5, 1.5, cell("&frac12;", "b", 4), cell(1, "f", 3)],
        [name(3, "Cy Dunn   (W)"), 0, 0, cell(0, "b", 1), cell(0, "f", 2)],
        [name(4, "Di Fox"), 0, 1, cell("½", "w", 2), cell("½", "f", "BYE")],
        [name(5, "Ed Gray"), 0, 1, cell(1, "f", "BYE"), cell(0, "w", 1)],
    ]
    file = games(page("<h1>Harbour Cup</h1><h5>19/02/2026 - 05/03/2026</h5>", table(rows)), "crosstable.html")
    assert event(file) == EVENT
    assert (file.tournament[:3], file.rows[0].date) == (("Harbour Cup", "2026-02-19", DAY), DAY)
    assert [each.rating for each in file.ratings] == [1900]


RULE = "-" * 60 + "\n"
US_CHESS = f"""\
{RULE} Pair | Player Name                |Total|Round|Round|
 Num  | USCF ID / Rtg (Pre->Post)  | Pts |  1  |  2  |
{RULE}    1 | ANN LEE                    |1.5  |W   2|H    |
   OH | 90000001 / R: 1810   ->1815|     |B    |     |
{RULE}    2 | BO EK                      |0.5  |L   1|D   3|
   OH | 90000002 / R: 955P12 -> 960|N:4  |W    |B    |
{RULE}    3 | CY DUNN                    |1.5  |B    |D   2|
   ON | 90000003 / R: Unrated-> 900|     |     |W    |
{RULE}"""


@pytest.mark.parametrize("content", [US_CHESS, page(f"<pre>{US_CHESS}</pre>")], ids=["text", "page"])
def test_us_chess(content):
    assert event(read(content)) == {
        (1, "BO EK", "ANN LEE", "0-1"),
        (1, "CY DUNN", None, "bye-pairing"),
        (2, "CY DUNN", "BO EK", "1/2-1/2"),
        (2, "ANN LEE", None, "bye-half"),
    }
    assert [(row.person.name, row.ratings.get("classical")) for row in players(content).rows] == [
        ("ANN LEE", 1810),
        ("BO EK", 955),
        ("CY DUNN", None),
    ]


def test_an_id_line_is_no_player_under_named_columns():
    file = players(US_CHESS, columns=("-", "name"))
    assert not any(character.isdigit() for row in file.rows for character in row.person.name)


def test_each_section_is_an_event():
    second = US_CHESS.replace("ANN LEE", "DI FOX ").replace("BO EK", "ED GO")
    file = read(f"Harbour Open\nMasters\n{US_CHESS}\nReserves\n{second}")
    assert [(each.tournament.name, len(each.rows)) for each in (file, *file.other_sections)] == [
        ("Harbour Open: Masters", 4),
        ("Harbour Open: Reserves", 4),
    ]


def test_a_wall_chart_with_running_points():
    rows = [["#", "Name/Rating/ID", "Rd 1", "Rd 2"], [1, "Ann Lee", "W 2", "B 2"], ["", "1900 90000001", "1.0", "1.5"],
            [2, "Bo Ek", "B 1", "W 1"], ["", "unr. 90000002", "0.0", "0.5"]]  # fmt: skip
    assert event(read(page(table(rows)))) == {(1, "Ann Lee", "Bo Ek", "1-0"), (2, "Bo Ek", "Ann Lee", "1/2-1/2")}


def test_cells_name_the_column_of_numbers_on_which_the_rows_agree():
    file = read("Rk.,SNo,Name,1.Rd\n1,3,Cy Dunn,4w1\n2,1,Ann Lee,3w1\n3,2,Bo Ek,2b0\n4,4,Di Fox,1b0\n")
    assert event(file) == {(1, "Cy Dunn", "Di Fox", "1-0"), (1, "Ann Lee", "Bo Ek", "1-0")}
    assert [person.start_number for person in file.people] == [3, 1, 2, 4]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("1b0", "1b1", "results-disagree"), ("1b0", "1w0", "same-colour"), ("-½", "9w1", "opponent-missing"),
     ("-½", "1w1", "game-on-one-side"), ("-½", "ill", "cell-unreadable"), ("-½", "4w1", "own-opponent")],
)  # fmt: skip
def test_a_bad_cell_is_a_problem_and_spares_the_rest(old, new, code):
    file = read(chart().replace(old, new))
    [problem] = file.problems
    assert (problem.message.codes, len(file.rows)) == ([code], 5)


def test_a_round_that_is_only_paired():
    file = read(chart(["3w1,5b", "4b½,3w", "1b0,2b", "2w½,-½", "-1,1w"]))
    assert ({row.round for row in file.rows}, file.not_yet_played) == ({1}, 3)
    assert [(each.white.name, each.black.name, each.round) for each in file.unplayed] == [
        ("Ed Gray", "Ann Lee", 2),
        ("Bo Ek", "Cy Dunn", 2),
    ]


def test_the_points_show_what_a_bye_gave_and_are_checked():
    file = read("No,Name,R1,Pts\n1,Ann Lee,2w1,1\n2,Bo Ek,1b0,3\n3,Cy Dunn,bye,0.5\n")
    assert (1, "Cy Dunn", None, "bye-half") in event(file)
    assert "1 player: Bo Ek" in file.warnings[0]


def test_a_websites_crosstable():
    content = "Number,Username,Name,Rating,RND1\n1,rook7,Ann Lee,1900,W2W\n2,quiet,,1800,L1B\n"
    file = read(content)
    assert (event(file), file.ratings) == ({(1, "Ann Lee", "quiet", "1-0")}, [])
    assert "quiet" in file.warnings[0]
    assert len(read(content, ratings=True).ratings) == 2


GRIDS = {
    "numbers": "Nr,Naam,1,2,3,Totaal\n1,Ann Lee,X,1,0.5,1.5\n2,Bo Ek,0,X,+,1\n3,Cy Dunn,0.5,-,X,0.5\n",
    "by rank": "Pos,#,Name,1,2,3\n1,3,Ann Lee,,1,½\n2,1,Bo Ek,0,,1F\n3,2,Cy Dunn,½,0F,\n",
    "names": ",Ann Lee,Bo Ek,Cy Dunn\nAnn Lee,*,1,=\nBo Ek,0,*,+\nCy Dunn,=,-,*\n",
    "first names": "Player,Ann,Bo,Cy,Total\nAnn Lee,-,1-0,½-½,1.5\nBo Ek,0-1,-,+,1\nCy Dunn,½-½,-,-,0.5\n",
    "half filled": "No,Name,1,2,3\n1,Ann Lee,X,1,½\n2,Bo Ek,,X,+\n3,Cy Dunn,,,X\n",
    "three for a win": "No,Name,1,2,3\n1,Ann Lee,X,3,1\n2,Bo Ek,0,X,+\n3,Cy Dunn,1,-,X\n",
    "d for default": "No,Name,1,2,3\n1,Ann Lee (FM),X,1,½\n2,Bo Ek (SWE),0,X,1d\n3,Cy Dunn *,½,0d,X\n",
    "sorted rows": "Name,Dunn,Lee,Ek\nAnn Lee,½,X,1\nBo Ek,+,0,X\nCy Dunn,X,½,-\n",
    "ChessBase": "                  1 2 3\n1  Ann Lee  1900  * 1 ½\n2  Bo Ek    1800  0 * +\n3  Cy Dunn  1700  ½ - *\n",
    "US Chess": "No,Name,Rd 1,Rd 2,Rd 3\n1,Ann Lee,,W 2,D 3\n2,Bo Ek,L 1,,X 3\n3,Cy Dunn,D 1,F 2,\n",
    "no headings": ",,1,2,3\n1,Ann Lee,■,1,½\n2,Bo Ek,0,■,+\n3,Cy Dunn,½,-,■\n",
}


@pytest.mark.parametrize("content", GRIDS.values(), ids=GRIDS)
def test_all_play_all(content):
    file = read(content)
    assert event(file) == {
        (None, "Ann Lee", "Bo Ek", "1-0"),
        (None, "Ann Lee", "Cy Dunn", "1/2-1/2"),
        (None, "Bo Ek", "Cy Dunn", "1F-0F"),
    }
    assert (file.tournament.system, any(row.colours_known for row in file.rows)) == ("round-robin", False)


def test_a_letter_beside_a_score_is_a_colour_and_no_second_game():
    file = read("Player,Mira,Ivor,Rae\nMira,X,1w,½ (B)\nIvor,0b,X,\nRae,½ (W),,X\n")
    assert event(file) == {(None, "Mira", "Ivor", "1-0"), (None, "Rae", "Mira", "1/2-1/2")}


def test_a_grid_of_white_against_black():
    file = read("White \\ Black,Ann,Bo,Cy\nAnn,X,1-0,\nBo,0-1,X,½-½\nCy,,,X\n")
    assert [game[1:] for game in plain(file)] == [("Ann", "Bo", "1-0"), ("Bo", "Ann", "0-1"), ("Bo", "Cy", "1/2-1/2")]


def test_two_evenings_that_end_alike_are_two_events():
    grid = table(grid_of(GRIDS["numbers"]))
    file = games(page("<h2>Cup, 26.02.2026</h2>", grid, "<h2>Cup, 05.03.2026</h2>", grid), "a.html")
    assert [each.rows[0].date for each in (file, *file.other_sections)] == ["2026-02-26", DAY]


def test_the_headings_date_the_rounds():
    file = games(chart(header="No.,Name,Grade,Rd 1 2026-02-26,Rd 2 (5 March 2026)"))
    assert {(row.round, row.date) for row in file.rows} == {(1, "2026-02-26"), (2, DAY)}
    assert [each.rating for each in file.ratings] == [1900, 1800, 1700, 1600, 1500]


def test_a_table_of_details_gives_the_name_the_dates_and_the_list():
    details = [["Event", "Harbour Open"], ["Event Date(s)", "2026-02-26 thru 2026-03-05"],
               ["Stats", "2 Rounds<br>Time Control: G/45;d5"]]  # fmt: skip
    file = games(page(table(details), table(grid_of(chart()))), "a.html")
    assert file.tournament[:4] == ("Harbour Open", "2026-02-26", DAY, "rapid")


def test_a_double_round_robin():
    file = read("No,Name,1,2,3\n1,Ann Lee,**,1 ½,1\n2,Bo Ek,0½,**,\n3,Cy Dunn,0,,**\n")
    assert [game[2:] for game in plain(file)] == [("Bo Ek", "1-0"), ("Bo Ek", "1/2-1/2"), ("Cy Dunn", "1-0")]


def test_scores_without_opponents_give_no_games():
    content = "No,Name,R1,R2,R3\n1,Ann Lee,1,1,0\n2,Bo Ek,0,1,1\n3,Cy Dunn,1,0,0\n"
    assert "crosstable" in refusal(read, content)


def test_a_crosstable_needs_a_date():
    assert "--date" in refusal(games, "Last update 06.03.2026\n" + chart())


@pytest.mark.parametrize(
    "above", ["```csv", "~~~text", "# Exported: 2026-02-01\n# Source: Harbour", "Exported from Sevilla"]
)
@pytest.mark.parametrize("title", ["", "Harbour Open"])
def test_what_is_said_of_the_file_does_not_name_or_date_its_event(above, title):
    file = read("\n".join(filter(None, [above, title, chart()])))
    assert (event(file), file.tournament.name, {row.date for row in file.rows}) == (EVENT, title or "open", {DAY})


@pytest.mark.parametrize("name", ["open.csv", "open.txt"])
def test_a_terminals_colour_codes_are_no_part_of_a_file(name):
    text = chart() if name == "open.csv" else "Ann Lee - Bo Ek 1-0\nCy Dunn - Di Fox 0-1\n"
    coloured = text.replace("Ann Lee", "\x1b[32mAnn Lee\x1b[0m").replace("0-1", "\x1b[1;31m0-1\x1b[m")
    assert plain(read(coloured, name)) == plain(read(text, name)) != []
