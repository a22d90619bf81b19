import pytest

from tests.leagues.league import League


@pytest.fixture
def league(club):
    club.add_players(Ada=1600, Bruno=1600, Clara=1500)
    club.run("event", "add", "League", "--system", "league", "--boards", 2)
    return League(club)
