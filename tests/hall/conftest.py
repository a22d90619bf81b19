import pytest

from tests.club import Club
from tests.hall.phones import PLAYERS, OpenHall


@pytest.fixture(scope="session")
def _four_entrants(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("hall"))
    club.add_players(**PLAYERS)
    club.run("event", "add", "Winter Swiss", "--system", "swiss", "--rounds", 3, "--first-colour", "white")
    club.run("event", "enter", "Winter Swiss", "--members")
    return club.db.read_bytes()


@pytest.fixture
def swiss(club, _four_entrants):
    """Ada (1600), Bruno (1800), Clara (1700) and Dev (1500) are entered in a Swiss that is not yet paired."""
    club.db.write_bytes(_four_entrants)
    return club


@pytest.fixture
def hall(swiss):
    opened = OpenHall(swiss)
    yield opened
    opened.control.stop()


@pytest.fixture
def paired(hall):
    """The phones of Ada, Bruno, Clara and Dev, after the first round is paired."""
    phones = hall.arrive("Ada", "Bruno", "Clara", "Dev")
    hall.pair()
    return phones
