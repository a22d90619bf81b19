"""Web space over SFTP, and the SSH connection that git shares."""

import logging
import socket
import stat
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from io import BytesIO
from posixpath import dirname, join
from threading import Timer

import paramiko

from app.domain.errors import Refusal
from app.domain.remedies import Field, Fill
from app.online import hosts
from app.online.hosts import Login, UnknownHost, WebSpace, in_plain_words

# With no handler, Python would print the library's tracebacks beside our own words.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


class _RememberedKey(paramiko.MissingHostKeyPolicy):
    """The client is given no known hosts, so every key comes here, before any password is sent."""

    def __init__(self, login: Login) -> None:
        self._login = login

    def missing_host_key(self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey) -> None:
        if self._login.host_key is None:
            raise UnknownHost(self._login.address.host, key.fingerprint)
        if self._login.host_key != key.fingerprint:
            raise Refusal(
                "The key of {host} has changed, so this may be an impostor, and no password was sent. Ask your host "
                "whether its fingerprint is now {key}. Only if it is, use {trust}.",
                code="host-key-changed",
                host=self._login.address.host,
                key=key.fingerprint,
                trust=Fill(Field.HOST_KEY, key.fingerprint),
            )


@contextmanager
def connected(login: Login) -> Iterator[paramiko.SSHClient]:
    """Without a password, the user's own SSH keys are tried."""
    address, seconds, by_key = login.address, hosts.SECONDS_TO_WAIT, login.password is None
    with (
        in_plain_words(login, paramiko.SSHException, paramiko.SFTPError),
        socket.create_connection((address.host, address.port), seconds) as line,
        paramiko.SSHClient() as client,
    ):
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.set_missing_host_key_policy(_RememberedKey(login))
        with within_the_limit(client):
            try:
                client.connect(
                    address.host,
                    address.port,
                    address.user,
                    login.password,
                    sock=line,
                    allow_agent=by_key,
                    look_for_keys=by_key,
                    banner_timeout=2 * seconds,
                    auth_timeout=2 * seconds,
                )
            except paramiko.SSHException as error:
                # Having no key to try is a plain SSHException, on a connection that is still open.
                is_open = (transport := client.get_transport()) is not None and transport.is_active()
                if is_open and (by_key or isinstance(error, paramiko.AuthenticationException)):
                    raise hosts.password_refusal(login) from None
                raise
        yield client


@contextmanager
def within_the_limit(client: paramiko.SSHClient) -> Iterator[None]:
    """Some of paramiko's waits have no limit of their own, and end only when the connection is closed."""
    overdue = []

    def give_up() -> None:
        overdue.append(True)
        client.close()

    timer = Timer(hosts.SECONDS_TO_WAIT, give_up)
    timer.start()
    try:
        yield
    except Exception:
        if overdue:
            raise TimeoutError from None
        raise
    finally:
        timer.cancel()


class SftpHost(WebSpace):
    refusal = OSError

    def __init__(self, login: Login, sftp: paramiko.SFTPClient) -> None:
        super().__init__(login)
        self._sftp = sftp

    def names(self, folder: str) -> Collection[str] | None:
        try:
            return set(self._sftp.listdir(self._path(folder)))
        except FileNotFoundError:
            return None

    def read(self, address: str) -> bytes | None:
        try:
            if not stat.S_ISREG(self._sftp.lstat(self._path(address)).st_mode or 0):
                return None
        except FileNotFoundError:
            return None
        with self._sftp.open(self._path(address)) as file:
            return file.read()

    def upload(self, address: str, content: bytes) -> None:
        self._sftp.putfo(BytesIO(content), self._path(address))

    def rename(self, old: str, new: str) -> None:
        """Only OpenSSH's extension renames over a file."""
        try:
            self._sftp.posix_rename(self._path(old), self._path(new))
        except OSError as error:
            if isinstance(error, TimeoutError | ConnectionError):
                raise
            self._sftp.rename(self._path(old), self._path(new))

    def remove(self, address: str) -> None:
        self._sftp.remove(self._path(address))

    def make_folder(self, address: str) -> None:
        if self.names(address) is None:
            self._sftp.mkdir(self._path(address))

    def remove_folder_if_empty(self, address: str) -> None:
        if self.names(address) == set():
            self._sftp.rmdir(self._path(address))

    def require_a_place(self) -> None:
        try:
            self._sftp.stat(dirname(self.login.address.path) or ".")
        except FileNotFoundError:
            raise hosts.no_such_folder(self.login, self._sftp.listdir()) from None

    def _path(self, address: str) -> str:
        return join(self.login.address.path, address).rstrip("/") or self.login.address.path or "."


@contextmanager
def opened(login: Login) -> Iterator[SftpHost]:
    with connected(login) as client:
        with within_the_limit(client):
            sftp = client.open_sftp()
        channel = sftp.get_channel()
        assert channel is not None
        channel.settimeout(hosts.SECONDS_TO_WAIT)
        try:
            host = SftpHost(login, sftp)
            host.require_a_place()
            yield host
        except OSError as error:
            if channel.closed or isinstance(error, TimeoutError | ConnectionError):
                raise
            raise hosts.host_refused(login, error.strerror or error) from None
