"""What a phone may be told when something cannot be done."""

from app.domain.errors import Refusal


class HallRefusal(Refusal):
    """Worded for a phone. Any other refusal may hold a junior's whole name, an id or a path, and is not shown there."""
