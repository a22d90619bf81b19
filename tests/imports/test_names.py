"""Which player a name in a file stands for."""

import unicodedata

import pytest

from tests.club import GAME_COLUMNS

DAY = "2026-03-05"


def names(club):
    return sorted(player["name"] for player in club.json("player", "list"))


@pytest.mark.parametrize(
    "spelling",
    ["JÖRG MÜLLER", " Jörg   Müller", "Müller,Jörg", "Müller Jörg", unicodedata.normalize("NFD", "Jörg Müller")],
)
def test_one_player_keeps_the_first_spelling(club, spelling):
    club.add_games([DAY, "Jörg Müller", "Bo", "1-0"], [DAY, "Cy", spelling, "1-0"])
    assert names(club) == ["Bo", "Cy", "Jörg Müller"]


def test_the_same_words_are_two_players_if_they_meet(club):
    for _ in range(2):
        club.add_games([DAY, "Li Wang", "Bo", "1-0"], [DAY, "Wang Li", "Li Wang", "1-0"])
    assert (names(club), len(club.games())) == (["Bo", "Li Wang", "Wang Li"], 2)


@pytest.mark.parametrize(
    ("known", "new"),
    [
        ("Jörg Müller", "Jorg Muller"),
        ("Daniel Roy", "Daniela Roy"),
        ("John Smith", "J Smith"),
        ("John Smith", "Smith"),
        ("Ann Lee (1850)", "Ann Lee (1862)"),
    ],
)
def test_a_near_name_is_a_new_player_with_a_warning(club, known, new):
    club.run("player", "add", known)
    summary = club.add_games([DAY, new, "Bo", "1-0"], options=["--means", "NAME (#)=person"])
    assert f"{new} and {known}" in summary and "player merge id:2 id:1" in summary
    assert [(pair["name"], pair["other_name"]) for pair in club.json("player", "duplicates")] == [(new, known)]


@pytest.mark.parametrize("pair", [("Nils Iverson", "Ilse Iverson"), ("Player 11", "Player 12")])
def test_different_names_get_no_warning(club, pair):
    assert "Warning" not in club.add_games([DAY, pair[0], "Bo", "1-0"], [DAY, pair[1], "Bo", "1-0"])


def test_two_who_have_met_are_no_duplicates(club):
    assert "Warning" not in club.add_games([DAY, "Daniel Roy", "Daniela Roy", "1-0"])
    assert club.json("player", "duplicates") == []


@pytest.mark.parametrize(("name", "way_out"), [("Bye", "game bye"), ("NN", "Write the name")])
def test_a_name_that_no_file_could_carry_is_refused(club, name, way_out):
    assert way_out in club.refused("player", "add", name)


def test_guests_stay_off_the_members_list(club):
    club.run("player", "add", "Ann")
    club.add_games([DAY, "Ann", "Bo", "1-0"], options=["--guests"])
    assert [player["membership"] for player in club.json("player", "list")] == ["member", "guest"]
    assert list(club.ratings("--members")) == ["Ann"]


class TestNamesakes:
    @pytest.fixture(autouse=True)
    def _two_smiths(self, club):
        club.run("player", "add", "John Smith", "--fide-id", 111)
        club.run("player", "add", "John Smith", "--fide-id", 222, "--namesake")

    @staticmethod
    def white_of(club, name, fide_id=""):
        header = ["date", "white", "black", "result", "white fide id"]
        club.run("import", "games", club.table("x.csv", header, [[DAY, name, "Bo", "1-0", fide_id]]))
        return club.json("game", "list")[0]["white_id"]

    @pytest.mark.parametrize("cell", ["John Smith", "id:99"])
    def test_a_row_that_fits_both_or_nobody_is_refused(self, club, cell):
        message = club.refused("import", "games", club.table("x.csv", GAME_COLUMNS, [[DAY, cell, "Bo", "1-0"]]))
        assert "line 2" in message and "id:" in message

    def test_a_cell_may_give_the_id(self, club):
        assert self.white_of(club, "id:2") == 2

    def test_a_fide_id_decides(self, club):
        assert self.white_of(club, "Smith, John", 222) == 2

    def test_another_fide_id_is_another_player(self, club):
        assert self.white_of(club, "John Smith", 333) == 3

    def test_an_id_never_joins_unlike_names(self, club):
        assert self.white_of(club, "Eva Holm", 111) == 3
