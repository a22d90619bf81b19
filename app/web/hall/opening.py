"""One opening of the hall. It is kept beside the ledger, not in it, so that no backup, dump or copy holds a secret."""

import json
import secrets
import time
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from app.domain.actors import Actor
from app.domain.files import replacing

OPEN_HOURS = 12
ROLES = (Actor.MEMBER, Actor.HELPER)

# 100 bits, in letters and digits that can be typed from paper.
_ALPHABET, _SECRET_LENGTH = "abcdefghijkmnpqrstuvwxyz23456789", 20


def _new_secret() -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(_SECRET_LENGTH))


@dataclass(frozen=True)
class Opening:
    host: str
    port: int
    closes_at: float = field(default_factory=lambda: time.time() + OPEN_HOURS * 3600)
    codes: dict[str, str] = field(default_factory=lambda: {role: _new_secret() for role in ROLES})

    @property
    def is_over(self) -> bool:
        return time.time() >= self.closes_at

    def address(self, role: Actor) -> str:
        first_page = "helper/results" if role is Actor.HELPER else ""
        return f"http://{self.host}:{self.port}/{self.codes[role]}/{first_page}"

    def role_of(self, secret: str) -> Actor | None:
        fitting = [role for role in ROLES if secrets.compare_digest(secret.encode(), self.codes[role].encode())]
        return fitting[0] if fitting else None

    def with_new_secret(self, role: Actor) -> "Opening":
        return replace(self, codes=self.codes | {role: _new_secret()})


def kept_opening(ledger: Path) -> Opening | None:
    """A file that cannot be read opens nothing."""
    try:
        kept = json.loads(_file(ledger).read_bytes())
        opening = Opening(kept["host"], kept["port"], kept["closes_at"], {role: kept["codes"][role] for role in ROLES})
        return None if opening.is_over else opening
    except (OSError, ValueError, TypeError, LookupError):
        return None


def keep_opening(ledger: Path, opening: Opening) -> None:
    with replacing(_file(ledger)) as scratch:
        scratch.chmod(0o600)
        scratch.write_text(json.dumps(asdict(opening)), encoding="utf-8")


def forget_opening(ledger: Path) -> None:
    _file(ledger).unlink(missing_ok=True)


def _file(ledger: Path) -> Path:
    return ledger.with_name(f"{ledger.name}.hall")
