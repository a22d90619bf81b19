"""What all hosts have in common: how their files are surveyed, and plain words for what goes wrong."""

import socket
import ssl
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from posixpath import basename, dirname, join
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.progress import Progress
from app.domain.remedies import Field
from app.domain.words import listed
from app.online.addresses import Address
from app.reports.site.addresses import HOME
from app.reports.site.manifest import SET_ASIDE
from app.reports.site.mirror import digest_of, folders_of

SECONDS_TO_WAIT = 30
SCRATCH = ".clubledger-upload.partial"
"""Every upload has this name until it is whole, so the next run clears away one that was cut."""
_OTHER_FRONT_PAGES = {"index.php", "index.htm", "index.shtml", "default.htm", "default.html", "default.aspx"}


class Login(NamedTuple):
    address: Address
    password: str | None
    host_key: str | None
    progress: Progress

    def __repr__(self) -> str:
        return f"Login({self.address.text!r})"


class PasswordNeeded(Refusal):
    """An edge can ask for the password, and try again."""


class UnknownHost(Refusal):
    """An edge can ask whether the key is the host's, and try again. No password has been sent."""

    def __init__(self, host: str, key: str) -> None:
        super().__init__(
            "This is the first connection to {host}, whose key has the fingerprint {key}. Your host's help pages may "
            "show it. Trust this key from now on?",
            code="trust-host-key",
            host=host,
            key=key,
        )
        self.key = key


class Host(ABC):
    def __init__(self, login: Login) -> None:
        self.login, self.title = login, login.address.text

    @abstractmethod
    def names(self, folder: str) -> Collection[str] | None:
        """`names` gives None if there is no such folder."""

    @abstractmethod
    def read(self, address: str) -> bytes | None:
        """`read` gives None if there is no such file."""

    def found(self, addresses: Collection[str], vouched: Mapping[str, str]) -> dict[str, str | None]:
        """Every file that would be replaced or removed is read first, in case somebody has made it their own."""
        listings = {"": self.names("") or ()}
        found: dict[str, str | None] = {}
        folders = sorted(folders_of(addresses))
        for done, folder in enumerate(folders):
            self.login.progress("Looking at the host's folders", done, len(folders))
            if basename(folder) in listings.get(dirname(folder), ()):
                if (names := self.names(folder)) is None:
                    found[folder] = None
                listings[folder] = names or ()
        there = [each for each in addresses if basename(each) in listings.get(dirname(each), ())]
        found |= {each: vouched[each] for each in there if each in vouched}
        unsure = [each for each in there if each not in vouched]
        for done, address in enumerate(unsure):
            self.login.progress("Checking the pages to replace", done, len(unsure))
            content = self.read(address)
            found[address] = None if content is None else digest_of(content)
        # Some hosts take Index.html for index.html, and most would show ours instead of the club's index.php.
        by_case = {each.lower(): each for each in addresses}
        for folder, names in listings.items():
            for name in (join(folder, each) for each in names):
                ours = HOME if name.lower() in _OTHER_FRONT_PAGES else by_case.get(name.lower())
                if ours and ours not in found:
                    found[name] = None
        return found


class WebSpace(Host):
    @abstractmethod
    def upload(self, address: str, content: bytes) -> None: ...

    @abstractmethod
    def rename(self, old: str, new: str) -> None: ...

    @abstractmethod
    def remove(self, address: str) -> None: ...

    refusal: type[Exception]
    """The library raises this when the server says no."""

    def write(self, address: str, content: bytes) -> None:
        self.upload(SCRATCH, content)
        try:
            self.rename(SCRATCH, address)
        except self.refusal as error:
            if isinstance(error, TimeoutError | ConnectionError):
                raise
            self._swap_in(address)

    def _swap_in(self, address: str) -> None:
        """Some servers cannot rename over a file. Deleting it first could lose the manifest, if the line were cut."""
        with suppress(self.refusal):
            self.remove(SET_ASIDE)
        self.rename(address, SET_ASIDE)
        self.rename(SCRATCH, address)
        self.remove(SET_ASIDE)


def password_refusal(login: Login) -> PasswordNeeded:
    host = login.address.host
    if login.password is None:
        return PasswordNeeded("{host} needs a password or a token.", "password", code="password-needed", host=host)
    return PasswordNeeded(
        "{host} did not accept the user name with that password or token. Check both against what your host sent you.",
        "password",
        code="wrong-password",
        host=host,
    )


def no_such_folder(login: Login, names: Collection[str]) -> Refusal:
    return Refusal(
        "You are logged in, but {host} has no folder {folder}. Web pages usually go under public_html, htdocs or "
        "www. The folder in which you arrive holds: {names}.",
        Field.TO,
        code="no-such-folder",
        host=login.address.host,
        folder=dirname(login.address.path) or login.address.path,
        names=listed(sorted(name for name in names if not name.startswith(".") and name.isprintable())) or "nothing",
    )


def host_refused(login: Login, cause: object) -> Refusal:
    return Refusal(
        "{place} refused: “{cause}”. Check that you may write to that folder or repository, and that it has room. "
        "Then publish again, which finishes the job.",
        code="host-refused",
        place=login.address.text,
        cause=_quoted(login, cause),
    )


@contextmanager
def in_plain_words(login: Login, *library_faults: type[Exception]) -> Iterator[None]:
    """No refusal is chained to the fault behind it, whose text may repeat what was sent."""
    faults: tuple[type[Exception], ...] = (OSError, EOFError, UnicodeError, *library_faults)
    try:
        yield
    except faults as error:
        raise _explained(login, error) from None


def _explained(login: Login, error: BaseException) -> Refusal:
    host, port = login.address.host or login.address.text, login.address.port
    for cause in _causes(error):
        if isinstance(cause, ssl.SSLCertVerificationError):
            return Refusal(
                "The certificate of {host} cannot be trusted ({cause}), so no password was sent. Shared hosts often "
                "have one only for their own name for the server: ask your host for that name.",
                Field.TO,
                code="bad-certificate",
                host=host,
                cause=cause.verify_message,
            )
        if isinstance(cause, socket.gaierror):
            return Refusal(
                "No server called {host} was found. Check its spelling, and that this computer is online.",
                Field.TO,
                code="host-not-found",
                host=host,
            )
        if isinstance(cause, ConnectionRefusedError):
            return Refusal(
                "{host} takes no connections on port {port}. Check the port, and whether your host offers SFTP or "
                "FTPS.",
                Field.TO,
                code="connection-refused",
                host=host,
                port=port,
            )
        if isinstance(cause, TimeoutError):
            return Refusal(
                "{host} did not answer for {seconds} seconds. Check the address and the network, and publish again, "
                "which finishes the job.",
                code="host-silent",
                host=host,
                seconds=SECONDS_TO_WAIT,
            )
    return Refusal(
        "The connection to {host} failed: “{cause}”. Every page there is whole. Publish again, which finishes the job.",
        code="connection-failed",
        host=host,
        cause=_quoted(login, error),
    )


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__


def _quoted(login: Login, cause: object) -> str:
    """A server's words may repeat the password, or hold codes that a terminal would obey."""
    text = str(cause).replace(login.password, "…") if login.password else str(cause)
    return "".join(char if char.isprintable() else " " for char in text).strip()[:300] or "it was cut"
