"""What may be known of a player beside their name and membership, each field declared once.

Options, form controls, log titles, merging, undo and erasure follow from these.
"""

from dataclasses import dataclass

from app.domain.declarations import Declaration, Kind
from app.domain.errors import Refusal
from app.domain.limits import MAX_ID
from app.domain.players import checked_national_id


@dataclass(frozen=True, kw_only=True)
class PlayerField(Declaration):
    personal: bool
    """Erasing clears a personal field, and neither the errata nor anything public gives its value."""
    identifies: bool = False
    """Erasing also strikes the value of such a field from typed texts."""
    counts_from: str | None = None
    """This column holds the month from which a value counts, where an import filled it in later."""

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.key, self.counts_from) if self.counts_from else (self.key,)

    def set_to(self, value: object) -> dict[str, object]:
        """These are the columns' values for one that counts from the beginning. None clears the field."""
        return dict.fromkeys(self.columns) | {self.key: value}


def _fide_id(number: int) -> int | None:
    if not 0 <= number < MAX_ID:
        raise Refusal(
            "{number} is not a FIDE id. Give its digits, such as 1503014.", code="not-a-fide-id", number=number
        )
    return number or None


_DECLARED = (
    PlayerField(
        "born", "born", Kind.NUMBER, "YEAR", "Juniors have a higher K.",
        label="Birth year", hint="Juniors have a higher K.", log_title="birth year",
        personal=True, moves_ratings=True, counts_from="born_from",
    ),
    PlayerField(
        "fide_id", "fide-id", Kind.NUMBER, "N", "Tells namesakes apart, and finds them in FIDE's download.",
        label="FIDE id", log_title="FIDE id", parse=_fide_id, personal=True, identifies=True,
    ),
    PlayerField(
        "national_id", "national-id", Kind.TEXT, "TEXT", "Finds them in their federation's list of ratings.",
        label="National id", hint="Never public.", parse=lambda text: checked_national_id(text) if text else None,
        personal=True, identifies=True,
    ),
    PlayerField(
        "estimate", "estimate", Kind.ESTIMATE, "R",
        "A newcomer's strength: beginner, casual, club, strong, expert, master or a number. Only in workings.",
        label="Estimated strength", personal=False, moves_ratings=True,
        hint="As a newcomer: a number, or a word from beginner to master. "
        "It appears only in the working, which members can read.",
    ),
)  # fmt: skip

PLAYER_FIELDS = {each.key: each for each in _DECLARED}
PLAYER_COLUMNS = [column for each in _DECLARED for column in each.columns]
PERSONAL_COLUMNS = [column for each in _DECLARED if each.personal for column in each.columns]
