"""A column that an organiser fills in, declared once for its option, its control, its check and the log."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from typing import Any

from app.domain.errors import Refusal


class Kind(StrEnum):
    """Each edge has one way to read each kind."""

    DAY = "day"
    LIST = "list"
    CHOICE = "choice"
    NUMBER = "number"
    ESTIMATE = "estimate"
    TEXT = "text"


@dataclass(frozen=True)
class Declaration:
    key: str
    """This is the model's attribute, and the name that the log stores."""
    field: str
    """This names the option and the form's control."""
    kind: Kind
    metavar: str
    help: str
    _: KW_ONLY
    label: str
    hint: str | None = None
    unset: str | None = None
    """The control shows this while it is empty."""
    choices: Sequence[object] = ()
    allowed: range | None = None
    parse: Callable[[Any], object] | None = None
    """This turns a value into the one that is stored, or refuses it."""
    moves_ratings: bool = False
    from_a_file: bool = True
    """An import may set it, and so undoing the import puts it back."""
    log_title: str | None = None

    @property
    def title(self) -> str:
        return self.log_title or self.field.replace("-", " ")

    def checked(self, value: Any) -> Any:
        """The value comes back as it is stored."""
        if value is None:
            return None
        if self.allowed and value not in self.allowed:
            raise Refusal(
                "{value} will not do for {setting}. Give a number from {least} to {most:,}.",
                self.field,
                code="setting-out-of-range",
                value=value,
                setting=self.field,
                least=self.allowed[0],
                most=self.allowed[-1],
            )
        if self.choices and value not in self.choices:
            raise Refusal(
                "{value} will not do for {setting}. Use {choices}.",
                self.field,
                code="setting-not-offered",
                value=value,
                setting=self.field,
                choices=alternatives(self.choices),
            )
        try:
            return self.parse(value) if self.parse else value
        except Refusal as refusal:
            raise Refusal(refusal.message, self.field) from refusal


def alternatives(choices: Sequence[object]) -> str:
    return f"{', '.join(map(str, choices[:-1]))} or {choices[-1]}"
