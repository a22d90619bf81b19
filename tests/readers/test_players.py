import io
import zipfile

import pytest

from app.readers.records import Person, PlayerRow
from tests.readers.helpers import players, refusal


def test_a_members_list():
    file = players('First name,Surname,DOB,FIDE ID,Classical,Rapid,Games\nAnn,Lee,02/04/1990,401234,"1,850",0,12')
    assert file.rows == [PlayerRow(Person("Ann Lee", 2, 401234, 1990), {"classical": 1850}, {"classical": 12})]


@pytest.mark.parametrize(
    ("cell", "rating"),
    [("1850.0", 1850), ("1.850", 1850), ("1 850", 1850), ("1849,5", 1850), ("950", 950), ("", None), ("unrated", None)],
)
def test_ratings(cell, rating):
    assert players(f"name;elo\nAnn;{cell}\n", list_name="rapid").rows[0].ratings.get("rapid") == rating


@pytest.mark.parametrize(("cell", "year"), [("2014/00/00", 2014), ("2/4/61", 1961), ("2.4.12", 2012), ("0000", None)])
def test_years_of_birth(cell, year):
    assert players(f"name,born\nAnn,{cell}\n").rows[0].person.born == year


@pytest.mark.parametrize(
    "row", ["Bo,,3501,", "Bo,,-5,", "Bo,,1.85,", "Bo,2031,,", "Bo,14,,", "Bo,,1500,x", ",1990,1500,"]
)
def test_a_bad_row(row):
    file = players(f"name,born,blitz,games\nAnn,,,\n{row}\n")
    assert (len(file.rows), [problem.line for problem in file.problems]) == (1, [3])


def test_a_starting_list_from_chess_results():
    file = players(
        "From the Tournament-Database of Chess-Results https://chess-results.com\nSpring Open\n\nStarting rank\n"
        "No.;;Name;ID;FideID;FED;RtgN;RtgI;Club/City\n"
        "1;FM;Lee, Ann;77;401234;ENG;2250;2301;Ely\n2;;Ek, Bo;78;0;SWE;0;0;\n"
        "\nChess-Tournament-Results-Server: Chess-Results\n"
    )
    assert [(row.person.name, row.person.fide_id, row.ratings) for row in file.rows] == [
        ("Lee, Ann", 401234, {"classical": 2301}),
        ("Ek, Bo", None, {}),
    ]
    assert file.problems == []
    assert "--list" in file.warnings[0]


@pytest.mark.parametrize(
    ("content", "columns"),
    [("name\nLee, Ann\n```\n", None), ("Lee, Ann\n", ("name",)), ("Spieler;DWZ\nLee, Ann;1500\n", ("name", "rating")),
     ('Name,Spring list\n\nname,born\n"Lee, Ann",1990\n', None), ('name,surname\n"Lee, Ann",Lee\n', None)],
)  # fmt: skip
def test_a_name_is_found_whole(content, columns):
    assert [row.person.name for row in players(content, columns=columns).rows] == ["Lee, Ann"]


def test_name_beside_surname_is_the_first_name():
    assert players("name,surname\nAnn,Lee\n").rows[0].person.name == "Ann Lee"


def test_unknown_ratings_are_pointed_out():
    assert "'Vahvuus'" in players("name,Vahvuus\nAnn,1500\n").warnings[0]


def test_our_own_export():
    file = players(
        "\ufeffname,born,fide_id,classical,rapid,blitz,classical_games,rapid_games,blitz_games,membership,namesake_id\n"
        "'=1+1,2010,,1500,,1600,0,3,44,left,9\n"
    )
    person = Person("=1+1", 2, born=2010, namesake_id=9)
    assert file.rows == [PlayerRow(person, {"classical": 1500, "blitz": 1600}, {"classical": 0, "blitz": 44}, "left")]


FIDE = (
    "ID Number      Name                Fed Sex SRtng SGm SK RRtng RGm Rk BRtng BGm BK B-day Flag\r\n"
    "401234         Lee, Ann            ENG F   1736  4   20 0     0   20 1587  0   20 1990  w   \r\n"
    "401235         Ek, Bo              SWE M   2204  0   20                           0000      \r\n"
    "401236         Müller, Jörg        GER M                1901  0   20              1961      \r\n"
)


def test_fides_download_gives_only_those_asked_for():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("players_list_foa.txt", FIDE)
    file = players(content.getvalue(), "players_list.zip", fide_ids=[401234, 401236, 5])
    assert file.rows == [
        PlayerRow(Person("Lee, Ann", 2, 401234, 1990), {"classical": 1736, "blitz": 1587}, {}),
        PlayerRow(Person("Müller, Jörg", 4, 401236, 1961), {"rapid": 1901}, {}),
    ]
    assert (file.federation_list, file.passed_over) == (True, 1)


def test_fides_download_of_one_list():
    content = "ID Number  Name      Fed Sex MAR26 Gms K  B-day\n401234     Lee, Ann  ENG F   1736  4   20 1990\n"
    assert players(content, "rapid_rating_list.txt", [401234]).rows[0].ratings == {"rapid": 1736}
    assert "--list" in refusal(players, content, "list.txt")


FIDE_XML = """<playerslist>
<player><fideid>401234</fideid><name>Lee, Ann</name><rating>1736</rating><rapid_rating>0</rapid_rating>
<blitz_rating>1587</blitz_rating><birthday>1990</birthday></player>
<player><fideid>401235</fideid><name>Ek, Bo</name><rating>2204</rating><birthday/></player>
</playerslist>"""


def test_fides_download_as_xml():
    file = players(FIDE_XML, "players_list_xml_foa.xml", [401234])
    assert file.rows == [PlayerRow(Person("Lee, Ann", 2, 401234, 1990), {"classical": 1736, "blitz": 1587}, {})]
    assert (file.federation_list, file.passed_over) == (True, 1)
    assert "incomplete" in refusal(players, FIDE_XML[:-30], "list.xml", [401234])
    one_list = FIDE_XML.replace("<rapid_rating>0</rapid_rating>", "")
    assert players(one_list, "rapid_rating_list.xml", [401235]).rows[0].ratings == {"rapid": 2204}
