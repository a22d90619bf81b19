"""Small pieces of English that many messages need."""

from collections.abc import Sequence
from fractions import Fraction

LISTED_AT_MOST = 20


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def listed(items: Sequence[str], most: int = LISTED_AT_MOST) -> str:
    """The items stand on one line. Names may hold commas, and are then set apart by semicolons."""
    shown = items[:most]
    rest = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ("; " if any("," in item for item in shown) else ", ").join(shown) + rest


def all_of(items: Sequence[str]) -> str:
    """The items are joined as in "A, B and C"."""
    return " and ".join(filter(None, [listed(items[:-1], len(items)), *items[-1:]]))


def decimal_text(number: Fraction | int, places: int, *, signed: bool = False, padded: bool = False) -> str:
    """The number is rounded as with a pencil, halves away from zero. Unless padded, trailing zeros are dropped."""
    over, under = number.as_integer_ratio()
    whole, part = divmod((2 * abs(over) * 10**places + under) // (2 * under), 10**places)
    digits = f"{whole}.{part:0{places}}"
    sign = "" if not whole and not part else "-" if over < 0 else "+" if signed else ""
    return sign + (digits if padded else digits.rstrip("0").rstrip("."))
