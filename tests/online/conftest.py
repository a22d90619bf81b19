import keyring
import pytest
import trustme
from keyring.backend import KeyringBackend

from app.online.passwords import VARIABLE
from tests.club import Club
from tests.online import servers
from tests.site.pages import files_in


class Keyring(KeyringBackend):
    priority = 0

    def __init__(self):
        self.kept = {}

    def get_password(self, service, username):
        return self.kept.get((service, username))

    def set_password(self, service, username, password):
        self.kept[service, username] = password

    def delete_password(self, service, username):
        del self.kept[service, username]


@pytest.fixture(autouse=True)
def ring(home, monkeypatch):
    """The user's keyring, SSH keys and proxy are all out of reach."""
    monkeypatch.setattr(keyring.core, "_keyring_backend", ring := Keyring())
    for name in (VARIABLE, "SSH_AUTH_SOCK", "https_proxy", "http_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
    return ring


class WatchedClub(Club):
    def attempt(self, *words):
        done = super().attempt(*words)
        assert servers.PASSWORD not in done.output
        return done


@pytest.fixture
def club(tmp_path, home, caplog):
    """Whatever a test does, the password is afterwards in no output, no file and no log."""
    yield WatchedClub(tmp_path / "club")
    files = files_in(tmp_path) | files_in(home)
    assert [name for name, content in files.items() if servers.PASSWORD.encode() in content] == []
    assert servers.PASSWORD not in " ".join(each.getMessage() for each in caplog.get_records("call"))


@pytest.fixture(scope="session")
def closed_march(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("march"))
    club.add_players(Ada=1600, Bruno=1800, Clara=1700)
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0"])
    club.run("period", "close", "2026-03")
    return club.db.read_bytes()


@pytest.fixture
def march(club, closed_march):
    """The usual March is built only once for all of these tests."""
    club.db.write_bytes(closed_march)
    return club


@pytest.fixture
def password(monkeypatch):
    monkeypatch.setenv(VARIABLE, servers.PASSWORD)


@pytest.fixture
def authority(home, monkeypatch):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(home / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(home / "authority.pem"))
    return authority


@pytest.fixture
def sftp():
    with servers.openssh() as server:
        yield server


@pytest.fixture
def ftps(tmp_path, authority):
    with servers.ftps(tmp_path / "host", authority.issue_cert("127.0.0.1")) as server:
        yield server


@pytest.fixture
def git(tmp_path, authority):
    with servers.git_over_https(tmp_path / "host", authority.issue_cert("127.0.0.1")) as server:
        yield server


@pytest.fixture
def server(request):
    return request.getfixturevalue(request.param)
