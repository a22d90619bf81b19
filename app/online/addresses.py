"""Reading where the site is to go. A refusal never repeats the address, which might hold a password."""

import re
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from app.domain.errors import Refusal
from app.domain.remedies import Field

_SCP_STYLE = re.compile(r"([\w.-]+@[\w.-]+):(/?)([^@]+\.git)")
_WITH_A_SECRET = re.compile(r"^\w+://[^/]*:.*@|^[^/\\]*:[^/\\]*@|(^|//)(gh[pousr]_|github_pat_|glpat-|[0-9a-f]{40}@)")
_GITHUB = re.compile(r"https://(?:[^/@]+@)?github\.com/([\w.-]+)/([\w.-]+?)(?:\.git)?/?", re.IGNORECASE)
_PORTS = {"sftp": 22, "ssh": 22, "ftps": 21, "https": 443}


class Way(StrEnum):
    FOLDER = "folder"
    SFTP = "sftp"
    FTPS = "ftps"
    GIT = "git"


class Address(NamedTuple):
    text: str
    way: Way
    scheme: str = ""
    user: str = ""
    host: str = ""
    port: int = 0
    path: str = ""
    """A path on a host that does not start with a slash is under the folder in which the user arrives."""

    @property
    def server(self) -> tuple[str, int]:
        return self.host, self.port

    @property
    def account(self) -> str:
        """A password belongs to this. A git host's token is often for one repository."""
        return self.text if self.way == Way.GIT else f"{self.scheme}://{self.user}@{self.host}:{self.port}"


def parse_address(typed: str) -> Address:
    text = typed.strip()
    if short := _SCP_STYLE.fullmatch(text):
        text = f"ssh://{short[1]}/{'' if short[2] else '~/'}{short[3]}"
    if _WITH_A_SECRET.search(text):
        raise Refusal(
            "The address holds a password or a token, and addresses are stored. Leave it out: you will be asked.",
            Field.TO,
            code="password-in-address",
        )
    if "://" not in text:
        if not text or re.match(r"[^/\\]*@", text):
            raise _not_understood()
        folder = Path(text).expanduser().resolve()
        if folder.suffix == ".git":
            return Address(folder.as_uri(), Way.GIT, "file")
        return Address(str(folder), Way.FOLDER, path=str(folder))
    if (github := _GITHUB.fullmatch(text)) and not text.endswith(".git"):
        text = f"https://github.com/{github[1]}/{github[2]}.git"
    return _on_a_host(text)


def _on_a_host(text: str) -> Address:
    try:
        parts = urlsplit(text, allow_fragments=False)
        scheme, user, host, port = parts.scheme, unquote(parts.username or ""), parts.hostname or "", parts.port
        host.encode("idna")
    except ValueError:
        raise _not_understood() from None
    if scheme in ("ftp", "http", "git"):
        raise Refusal(
            "Plain {scheme} would send your password in clear, for anybody on the way to read. Use sftp or ftps for "
            "web space, and https for git. Nearly every host offers one of them.",
            Field.TO,
            code="not-encrypted",
            scheme=scheme.upper(),
        )
    path = re.sub(r"^/~(/|$)", "", unquote(parts.path)).rstrip("/") or ("/" if parts.path == "/" else "")
    if scheme == "file" and path.endswith(".git"):
        return Address(text, Way.GIT, scheme)
    way = Way(scheme) if scheme in (Way.SFTP, Way.FTPS) else Way.GIT
    is_whole = scheme in _PORTS and host and (user or scheme == "https") and (way != Way.GIT or path.endswith(".git"))
    if not is_whole or parts.query or not (user + path).isprintable() or " " in host:
        raise _not_understood()
    return Address(text, way, scheme, user, host, port or _PORTS[scheme], path)


def address_of(way: str, user: str, server: str, folder: str) -> str:
    """A host's letter often gives the server with a scheme before it. The chosen way holds all the same."""
    server = server.rpartition("://")[2].rstrip("/")
    return f"{way}://{quote(user, safe='@')}@{server}{'' if folder.startswith('/') else '/~/'}{quote(folder)}"


def parse_web(typed: str) -> str:
    text = typed if "://" in typed else f"https://{typed}"
    if not re.fullmatch(r"https?://[^\s/@]+(/\S*)?", text):
        raise Refusal(
            "That is not a web address. Give the one that members will open, such as https://club.example/ratings.",
            Field.WEB,
            code="not-a-web-address",
        )
    return text


def usual_web(address: Address) -> str | None:
    if not (github := _GITHUB.fullmatch(f"https://{address.host}/{address.path.lstrip('/')}")):
        return None
    home = f"{github[1].lower()}.github.io"
    return f"https://{home}/" if github[2].lower() == home else f"https://{home}/{github[2]}/"


def _not_understood() -> Refusal:
    return Refusal(
        "That address is not understood. Give a folder, or one like sftp://user@host/path, ftps://user@host/path or "
        "https://github.com/club/site.git.",
        Field.TO,
        code="address-not-understood",
    )
