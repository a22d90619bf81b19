"""A deed is one thing that a step did: a kind, with ids and numbers. It is worded when it is read."""

import pkgutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from string import Formatter
from typing import Any, ClassVar, Protocol, TypeVar, dataclass_transform

from app.domain.references import EventRef, PlayerRef
from app.ledger.log import deeds

_KINDS: dict[str, type["Deed"]] = {}
SomeDeed = TypeVar("SomeDeed", bound="Deed")


@dataclass(frozen=True)
class Typed:
    """A `Typed` is text that somebody typed, such as a file's name. Erasing a player looks for their name in it."""

    text: str

    def __str__(self) -> str:
        return self.text


class Names(Protocol):
    """The names are what the ids stand for now."""

    def player(self, player: PlayerRef) -> str: ...

    def label(self, player: PlayerRef) -> str:
        """A label has the id if the name is somebody else's too."""

    def event(self, event: EventRef) -> str: ...

    def day(self, day: str) -> str: ...

    def result(self, result: str) -> str: ...


@dataclass_transform(frozen_default=True)
class _Frozen:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Deed(_Frozen):
    """A subclass is a frozen dataclass: `class GameVoided(Deed, kind="game voided", action="game void")`.

    A field is None, a bool, an int, a str of the product's own (an enum comes back as its value), a `PlayerRef`, an
    `EventRef`, `Typed` text, another deed, or a tuple of these. A deed that is only ever a part of others has no
    action. A field that is added after a release needs a default.
    """

    kind: ClassVar[str]
    action: ClassVar[str]
    """`action` is the log's `action`, which is public."""
    sentence: ClassVar[str]
    """It names fields in braces, and `{player:label}` parts namesakes. A deed whose words vary overrides `words`."""
    is_for_members: ClassVar[bool] = False
    """Its `words` are translated, and are its public words too."""

    def __init_subclass__(cls, kind: str, action: str = "") -> None:
        super().__init_subclass__()
        assert kind not in _KINDS
        cls.kind, cls.action, _KINDS[kind] = kind, action, cls

    def words(self, names: Names) -> str:
        return _Wording(names).format(self.sentence, **self.facts())

    def errata_words(self, names: Names) -> str:
        """The errata may be pinned up, so these words give no birth year."""
        return self.words(names)

    def public_words(self, names: Names) -> str:
        """These words are for the site and the bulletin, in the club's language and with no file's or setting's name.

        Only a deed that can be the reason why a list moved has any.
        """
        return self.words(names) if self.is_for_members else ""

    def facts(self) -> dict[str, Any]:
        return dict(vars(self))


class _Wording(Formatter):
    def __init__(self, names: Names) -> None:
        self._names = names

    def format_field(self, value: object, format_spec: str) -> str:
        match value:
            case PlayerRef():
                return self._names.label(value) if format_spec == "label" else self._names.player(value)
            case EventRef():
                return self._names.event(value)
            case Deed():
                return value.words(self._names)
        return format(value, format_spec)


def players_in(whole: Deed | tuple[object, ...]) -> Iterator[int]:
    for fact in whole.facts().values() if isinstance(whole, Deed) else whole:
        if isinstance(fact, PlayerRef):
            yield fact.id
        elif isinstance(fact, (Deed, tuple)):
            yield from players_in(fact)


def retyped(deed: SomeDeed, rewrite: Callable[[str], str]) -> SomeDeed:
    """Every text that somebody typed is passed through `rewrite`."""

    def rewritten(fact: object) -> Any:
        match fact:
            case Typed(text):
                return Typed(rewrite(text))
            case EventRef(event, name):
                return EventRef(event, rewrite(name))
            case Deed():
                return retyped(fact, rewrite)
            case tuple():
                return tuple(map(rewritten, fact))
        return fact

    return replace(deed, **{name: rewritten(fact) for name, fact in deed.facts().items()})


def as_stored(fact: object) -> Any:
    match fact:
        case None | int() | str():
            return fact
        case Deed():
            return {"kind": fact.kind, "facts": {name: as_stored(each) for name, each in fact.facts().items()}}
        case PlayerRef(player):
            return {"player": player}
        case EventRef(event, name):
            return {"event": event, "name": name}
        case Typed(text):
            return {"typed": text}
        case tuple():
            return list(map(as_stored, fact))
    return fact


def from_stored(stored: Any) -> Any:
    match stored:
        case {"kind": kind, "facts": facts}:
            return _every_kind()[kind](**{name: from_stored(each) for name, each in facts.items()})
        case {"player": player}:
            return PlayerRef(player)
        case {"event": event, "name": name}:
            return EventRef(event, name)
        case {"typed": text}:
            return Typed(text)
        case list():
            return tuple(map(from_stored, stored))
    return stored


@cache
def _every_kind() -> dict[str, type[Deed]]:
    for module in pkgutil.iter_modules(deeds.__path__):
        import_module(f"{deeds.__name__}.{module.name}")
    return _KINDS
