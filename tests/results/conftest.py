import pytest

from tests.club import Club
from tests.results.evening import NAMES, Evening


@pytest.fixture(scope="session")
def _eight_members(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("results"))
    club.add_players(**{name: 2000 - 100 * place for place, name in enumerate(NAMES)})
    club.run("event", "add", "Open", "--system", "swiss", "--rounds", 3, "--first-colour", "white", "--list", "rapid")
    club.run("event", "enter", "Open", *NAMES[:4])
    return club.db.read_bytes()


@pytest.fixture
def evening(club, _eight_members, monkeypatch):
    club.db.write_bytes(_eight_members)
    evening = Evening(club, monkeypatch)
    yield evening
    evening.hall.control.stop()
