"""Ratings from elsewhere, beside the club's own or in their place."""

import pytest

HEADER = ("Name", "ECF code", "FIDE id", "Rating")


@pytest.fixture
def members(march):
    """Ada has 1615, Bruno 1785 and Clara 1700."""
    march.run("player", "edit", "Ada", "--national-id", "012345A")
    march.run("player", "edit", "Bruno", "--fide-id", 400123)
    return march


def upload(club, rows, *options, header=HEADER):
    return club.run("import", "players", club.table("ecf.csv", header, rows), *options)


@pytest.fixture
def with_ecf(members):
    rows = [
        ("Marsh, A", "12345a", "", 1500),
        ("Ek, B", "", 400123, 1800),
        ("Clara", "777B", "", 1650),
        ("Zed", "9Z", "", 2000),
    ]
    assert "passed over: Zed." in upload(members, rows, "--official", "ECF", "--date", "2026-04-01")
    return members


def test_they_are_matched_by_either_id_or_by_name_and_move_nothing(with_ecf):
    listed = with_ecf.json("ratings", "--beside", "ecf")
    rows = {row["name"]: (row["rating"], row["official"], row["gap"]) for row in listed["players"]}
    assert rows == {"Ada": (1615, 1500, 115), "Bruno": (1785, 1800, -15), "Clara": (1700, 1650, 50)}
    assert (listed["beside"], listed["median_gap"]) == ("ECF", 50)
    assert with_ecf.numbers("--live") == with_ecf.numbers()
    assert with_ecf.json("player", "show", "Clara")["national_id"] == "777B"
    assert "There are some from: ECF." in with_ecf.refused("ratings", "--beside", "FIDE")


def test_each_is_kept_with_its_date(with_ecf):
    later = [("Ada", "", "", 1540)]
    upload(with_ecf, later, "--official", "ecf", "--date", "2026-05-01")
    assert "No official rating is new." in upload(with_ecf, later, "--official", "ECF", "--date", "2026-05-01")
    [row] = with_ecf.json("player", "show", "Ada")["official"]
    assert [row[key] for key in ("source", "date", "official", "gap", "median_gap")] == [
        "ECF",
        "2026-05-01",
        1540,
        75,
        50,
    ]
    assert "Earlier, ECF classical: 1500 on 1 April 2026." in with_ecf.run("player", "show", "Ada")


def test_a_name_that_could_be_somebody_elses_is_not_taken(members):
    said = upload(
        members, [("Clara", "1A", "", 1650), ("Clara", "2B", "", 1200), ("Ada", "3C", "", 900)], "--official", "ECF"
    )
    assert "lines 2, 3 fit Clara" in said
    assert "passed over: Ada." in said
    assert "No official rating is new." in said


@pytest.mark.parametrize(
    ("source", "header"),
    [
        ("ECF", ("Name", "Classical", "ECF", "ECF rapid")),
        ("USCF", ("Name", "Peak", "Regular", "Quick")),
        ("USCF", ("Name", "Classical", "USCF regular", "USCF quick")),
    ],
)
def test_the_sources_own_columns_are_taken(members, source, header):
    upload(members, [("Ada", 1615, 1480, 1390)], "--official", source, header=header)
    found = members.json("player", "show", "Ada")["official"]
    assert {row["list"]: row["official"] for row in found} == {"classical": 1480, "rapid": 1390}


def test_undoing_takes_them_back(with_ecf):
    assert "3 official ratings" in with_ecf.run("import", "undo", 3, "--yes")
    clara = with_ecf.json("player", "show", "Clara")
    assert (clara["official"], clara["national_id"]) == ([], None)


def test_they_are_public_only_by_choice_and_ids_never(with_ecf):
    def site():
        with_ecf.run("site", "out")
        return " ".join(page.read_text() for page in (with_ecf.folder / "out").rglob("*.*"))

    assert "ECF" not in site()
    with_ecf.run("club", "public", "--official-ratings")
    pages = site()
    assert "ECF, classical: <b>1500</b> on 1 April 2026." in pages
    assert "stands at +115 from that, and the members&#39; median gap is +50." in pages
    assert not any(number in pages for number in ("12345A", "777B", "400123"))


def test_a_hidden_figure_does_not_show_in_its_gap(with_ecf):
    with_ecf.run("player", "rate", "Clara", 1300, "--from", "2026-03", "--reason", "slip", "--yes")
    with_ecf.run("rules", "set", "steady", "--from", "beginning", "--yes")
    with_ecf.run("club", "public", "--official-ratings", "--hide-figures")
    with_ecf.run("site", "out")
    page = (with_ecf.folder / "out/players/3.html").read_text()
    assert "<b>1650</b>" in page
    assert "stands at" not in page


def test_erasing_removes_the_ratings_and_the_id(with_ecf):
    with_ecf.run("player", "erase", "Ada", "--yes")
    assert with_ecf.json("player", "show", "id:1")["official"] == []
    assert b"012345A" not in with_ecf.db.read_bytes()


def test_club_ratings_are_replaced_in_bulk_after_a_preview(members):
    file = members.table("new.csv", ("name", "rating"), [("Ada", 1700), ("Bruno", 1785), ("Clara", 1650)])
    preview = members.run("import", "players", file, "--set-ratings", "--dry-run")
    assert "Ada, classical: 1615 to 1700 (+85)\n  Clara, classical: 1700 to 1650 (-50)" in preview
    assert "Set 2 club ratings?" in members.refused("import", "players", file, "--set-ratings")
    members.run("import", "players", file, "--set-ratings", "--yes")
    assert members.numbers("--live") == {"Ada": 1700, "Bruno": 1785, "Clara": 1650}
    assert members.numbers()["Ada"] == 1615
    members.run("import", "undo", 3, "--yes")
    assert members.numbers("--live")["Ada"] == 1615


def set_in_bulk(club, rating):
    club.run(
        "import", "players", club.table("new.csv", ("name", "rating"), [("Ada", rating)]), "--set-ratings", "--yes"
    )


def ada(club):
    [row] = club.json("player", "show", "Ada")["lists"]
    return row["rating"], row["peak"]


@pytest.mark.parametrize(("first", "between", "second"), [(4, 2450, 3), (3, 1650, 4)])
def test_a_corrected_file_leaves_no_peak_and_either_can_be_undone(members, first, between, second):
    members.run("player", "rate", "Ada", 1630, "--reason", "agreed")
    set_in_bulk(members, 2450)
    set_in_bulk(members, 1650)
    assert ada(members) == (1650, 1650)
    members.run("import", "undo", first, "--yes")
    assert ada(members) == (between, between)
    members.run("import", "undo", second, "--yes")
    assert ada(members) == (1630, 1630)


def test_the_import_shows_where_it_may_have_gone_wrong(members):
    said = upload(members, [("Quill, Zed", "12345A", 400123, 2000), ("Clara", "777B", "", 1650)], "--official", "ECF")
    assert "Ada is Quill, Zed on line 2" in said
    assert "the file's ids now stand for: Clara\n" in said
    assert "members with no rating in it: Bruno\n" in said
    assert members.json("player", "show", "Ada")["fide_id"] is None


def test_a_national_id_tells_namesakes_apart_in_a_members_list(members):
    upload(members, [("Ada", "55X", "", 1200), ("Ada", "012345A", "", "")])
    assert [row["classical"] for row in members.json("player", "list") if row["name"] == "Ada"] == [1615, None]
    assert "already" in members.refused("player", "edit", "Bruno", "--national-id", "55-x")
