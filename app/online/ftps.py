"""Web space over FTP with explicit TLS."""

import ftplib
import socket
import ssl
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from io import BytesIO
from posixpath import basename, dirname, join

from app.domain.errors import Refusal
from app.domain.remedies import Field
from app.online import hosts
from app.online.hosts import Login, WebSpace, in_plain_words


class _Client(ftplib.FTP_TLS):
    def ntransfercmd(self, cmd: str, rest: int | str | None = None) -> tuple[socket.socket, int | None]:
        """Most servers demand that each transfer reuse the login's TLS session, which ftplib does not do."""
        assert isinstance(self.sock, ssl.SSLSocket)
        line, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self.context.wrap_socket(line, server_hostname=self.host, session=self.sock.session), size


class FtpsHost(WebSpace):
    refusal = ftplib.error_perm

    def __init__(self, login: Login, ftp: ftplib.FTP) -> None:
        super().__init__(login)
        self._ftp, arrival = ftp, ftp.pwd()
        self._root = join(arrival, login.address.path).rstrip("/") or "/"
        if not self._enter(dirname(self._root)) and not self._enter(self._root):
            raise hosts.no_such_folder(login, self._names_in(arrival) or ())

    def names(self, folder: str) -> Collection[str] | None:
        return self._names_in(self._path(folder))

    def read(self, address: str) -> bytes | None:
        content = BytesIO()
        try:
            self._ftp.retrbinary(f"RETR {self._path(address)}", content.write)
        except ftplib.error_perm as error:
            if not str(error).startswith("550"):
                raise
            return None
        return content.getvalue()

    def upload(self, address: str, content: bytes) -> None:
        self._ftp.storbinary(f"STOR {self._path(address)}", BytesIO(content))

    def rename(self, old: str, new: str) -> None:
        self._ftp.rename(self._path(old), self._path(new))

    def remove(self, address: str) -> None:
        self._ftp.delete(self._path(address))

    def make_folder(self, address: str) -> None:
        if not self._enter(self._path(address)):
            self._ftp.mkd(self._path(address))

    def remove_folder_if_empty(self, address: str) -> None:
        self._enter(self._root)
        with suppress(ftplib.error_perm):
            self._ftp.rmd(self._path(address))

    def _names_in(self, path: str) -> Collection[str] | None:
        """NLST is the one listing that every server has. Some report an empty folder as a fault."""
        if not self._enter(path):
            return None
        listing = BytesIO()
        try:
            self._ftp.retrbinary("NLST", listing.write)
        except (ftplib.error_perm, ftplib.error_temp) as error:
            if "no files" not in str(error).lower():
                raise
        return {basename(name) for name in listing.getvalue().decode(errors="replace").splitlines()}

    def _enter(self, path: str) -> bool:
        try:
            self._ftp.cwd(path)
        except ftplib.error_perm:
            return False
        return True

    def _path(self, address: str) -> str:
        return join(self._root, address) if address else self._root


@contextmanager
def opened(login: Login) -> Iterator[FtpsHost]:
    address, context = login.address, ssl.create_default_context()
    # Some servers end a transfer without TLS's farewell. Their reply on the login's line says whether it was whole.
    context.options |= getattr(ssl, "OP_IGNORE_UNEXPECTED_EOF", 0)
    client = _Client(context=context, timeout=hosts.SECONDS_TO_WAIT)
    with in_plain_words(login, ftplib.Error), closing(client) as ftp:
        ftp.connect(address.host, address.port)
        try:
            ftp.auth()
        except ftplib.error_perm:
            raise Refusal(
                "{host} offers only plain FTP, which would send your password in clear. Try SFTP, or ask your host "
                "to switch on FTPS.",
                Field.TO,
                code="not-encrypted",
                host=address.host,
            ) from None
        if login.password is None or not login.password.isprintable():
            raise hosts.password_refusal(login)
        try:
            ftp.login(address.user, login.password)
        except ftplib.error_perm:
            raise hosts.password_refusal(login) from None
        try:
            ftp.prot_p()
            yield FtpsHost(login, ftp)
        except ftplib.error_perm as error:
            raise hosts.host_refused(login, error) from None
