"""What all models share. Nothing cascades in the file, and every constraint has a name."""

from collections.abc import Callable, Mapping
from enum import StrEnum
from typing import Any, Self

from sqlalchemy import JSON, Dialect, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase

# An id that was printed once must never come to mean something else.
NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


class Word(TypeDecorator[StrEnum]):
    """An enum's member is stored as its value, in a column of plain text."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: type[StrEnum]) -> None:
        super().__init__()
        self.kind = kind

    def result_processor(self, dialect: Dialect, coltype: object) -> Callable[[Any], StrEnum | None]:
        """A lookup is several times quicker than calling the enum, and every game that is read has two words."""
        members: dict[str | None, StrEnum | None] = {each.value: each for each in self.kind}
        return (members | {None: None}).__getitem__


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )
    type_annotation_map = {str: Text, dict[str, Any]: JSON}  # noqa: RUF012

    def __repr__(self) -> str:
        """Equal rows read the same, because pages tell from this whether what they show has changed."""
        return f"{type(self).__name__}({self.as_dict()})"

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__mapper__.column_attrs.keys()}  # noqa: SIM118

    def copy(self, **changes: Any) -> Self:
        """The copy has the columns only, and belongs to no session: nothing that is done to it is stored."""
        return type(self)(**self.as_dict() | changes)

    def update(self, values: Mapping[str, object]) -> None:
        for name, value in values.items():
            setattr(self, name, value)
