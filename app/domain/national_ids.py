"""The id that a player has with their national federation. Its form differs from one to the next."""

import re

from app.domain.errors import Refusal
from app.domain.names import tidy
from app.domain.remedies import Field

LONGEST_NATIONAL_ID = 30


def national_id_key(national_id: str) -> str:
    """A spreadsheet drops leading zeros, and people differ about capitals, spaces and hyphens."""
    return re.sub(r"[\W_]", "", national_id).casefold().lstrip("0")


def checked_national_id(text: str) -> str:
    national_id = tidy(text)
    if len(national_id) > LONGEST_NATIONAL_ID or not re.search("[1-9]", national_id):
        raise Refusal(
            f"{national_id[:60]!r} is not a national id. Give it as the federation writes it, such as 123456A.",
            Field.NATIONAL_ID,
        )
    return national_id
