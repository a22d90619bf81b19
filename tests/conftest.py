import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

from app.domain.errors import Refusal
from app.domain.messages import Message
from app.storage.store import Store
from tests.club import Club

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Hundreds of commands run as processes, and each would compile the package afresh.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# Searching SQLAlchemy's objects for cycles would slow every test, as it would the command.
gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _no_message_is_flattened(monkeypatch):
    """In an f-string a message would lose its remedies, and neither the types nor a search can see that."""

    def formatted(message, style):
        assert not sys._getframe(1).f_globals["__name__"].startswith("app."), "Make this message a fact of another."
        return format(str(message), style)

    for kind in (Message, Refusal):
        monkeypatch.setattr(kind, "__format__", formatted)


@pytest.fixture(autouse=True)
def _no_query_writes(monkeypatch):
    """An object is live, so a query that assigned to one, as to shorten a name, would write without a word."""
    close = Store.close

    def checked(store):
        is_a_query = store._connection.get_execution_options().get("write") is False
        has_written = is_a_query and (
            store._driver.total_changes or any(map(store.session.is_modified, store.session.dirty))
        )
        close(store)
        assert not has_written, "A query changed a record. Take a copy()."

    monkeypatch.setattr(Store, "close", checked)


@pytest.fixture
def home(tmp_path_factory, monkeypatch):
    """A user who has never run clubledger, for this process and those that it starts."""
    folder = tmp_path_factory.mktemp("home")
    for name, place in {"XDG_DATA_HOME": "data", "XDG_DOCUMENTS_DIR": "Documents", "TMPDIR": "tmp"}.items():
        (folder / place).mkdir()
        monkeypatch.setenv(name, str(folder / place))
    monkeypatch.setenv("HOME", str(folder))
    for name in ("CLUBLEDGER_DB", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    # The drives of the computer that runs the tests are never offered.
    monkeypatch.setattr("app.ledger.safety.places._drives", list)
    return folder


@pytest.fixture
def club(tmp_path):
    """An empty ledger under the club rules."""
    return Club(tmp_path)


@pytest.fixture
def march(club):
    """Ada (1600) beat Bruno (1800) as game 1, and March 2026 is closed: Ada 1615, Bruno 1785, Clara 1700."""
    club.add_players(Ada=1600, Bruno=1800, Clara=1700)
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0"])
    club.run("period", "close", "2026-03")
    return club
