"""What the product says, as data: a sentence with its facts and its remedies, for an edge to draw."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from string import Formatter
from typing import NamedTuple, TypeAlias

from app.domain.remedies import Do, Field, Remedy
from app.domain.words import LISTED_AT_MOST


class Mention(NamedTuple):
    """A mention is a remedy at its place in a sentence."""

    remedy: Remedy
    opens_sentence: bool


class Message:
    """A message is written as `Message("Game {id} is void. Use {undo}.", id=7, undo=Do(Action.UNVOID_GAME))`.

    A fact is a remedy, another message, or any value to be formatted. `{name:cap}` marks a remedy that opens a
    sentence. The sentence is a literal, never an f-string, since users' text may hold braces. A line that begins with
    two spaces is an item of the line above it.
    """

    def __init__(self, sentence: str, /, *, code: str | None = None, **facts: object) -> None:
        """A refusal, a warning or a question has a `code`, which stays when its words change."""
        self.sentence, self.code, self.facts = sentence, code, facts

    @property
    def codes(self) -> list[str]:
        """Its own code comes first, then those of the messages among its facts."""
        inner = (code for fact in self.facts.values() if isinstance(fact, Message) for code in fact.codes)
        return [*([self.code] if self.code else []), *inner]

    def parts(self) -> Iterator[str | Mention]:
        for literal, name, style, conversion in Formatter().parse(str(self.sentence)):
            yield literal
            if name is None:
                continue
            fact = self.facts[name]
            if isinstance(fact, Message):
                yield from fact.parts()
            elif isinstance(fact, Remedy):
                yield Mention(fact, style == "cap")
            else:
                yield format(repr(fact) if conversion == "r" else fact, style or "")

    @property
    def fields(self) -> list[Field]:
        """`fields` gives the fields of this request that the message offers."""
        remedies = (part.remedy for part in self.parts() if isinstance(part, Mention))
        return [remedy.field for remedy in remedies if not isinstance(remedy, Do)]

    def drawn(self, draw: Callable[[Mention], str]) -> str:
        return "".join(part if isinstance(part, str) else draw(part) for part in self._all_parts)

    def __str__(self) -> str:
        """These words are for where there is neither a command line nor a form, as in a file or a traceback."""
        return self.drawn(_in_plain_words)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self._all_parts == other._all_parts

    def __hash__(self) -> int:
        return hash(self._all_parts)

    @cached_property
    def _all_parts(self) -> tuple[str | Mention, ...]:
        return tuple(self.parts())


Words: TypeAlias = str | Message
"""A plain string is a message with no remedy, and is never read for braces."""


def as_message(words: Words, code: str | None = None) -> Message:
    return words if isinstance(words, Message) and not code else Message("{text}", code=code, text=words)


def joined(parts: Iterable[Words | Remedy], separator: str = " ") -> Message:
    facts = {f"part{number}": part for number, part in enumerate(parts)}
    return Message("{separator}".join(f"{{{name}}}" for name in facts), code=None, separator=separator, **facts)


def items(lines: Sequence[Words], most: int = LISTED_AT_MOST, *, total: int = 0) -> Message:
    """The items stand one to a line, to follow a heading. `total` is for lines that are only the first of more."""
    total = total or len(lines)
    rest = [f"and {total - most:,} more"] if total > most else []
    return joined(["", *lines[:most], *rest], "\n  ")


def _in_plain_words(mention: Mention) -> str:
    remedy = mention.remedy
    name = remedy.action.name if isinstance(remedy, Do) else remedy.field.name
    return f"“{name.replace('_', ' ').capitalize()}”"
