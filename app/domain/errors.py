"""The one way in which the product says no."""

from typing import overload

from app.domain.messages import Message, Words, as_message


class Refusal(Exception):
    """A refusal ends a request that cannot be met.

    The message names the cause and the way out, and nothing was changed.

    With `facts`, the words are the sentence of a `Message`. `fields` are what a form should mark: those given here, and
    those that the message offers. To add to a refusal, make its `message` a fact of a new one.
    """

    @overload
    def __init__(self, words: Message, /, *fields: str) -> None: ...

    @overload
    def __init__(self, words: Words, /, *fields: str, code: str, **facts: object) -> None: ...

    def __init__(self, words: Words, /, *fields: str, code: str | None = None, **facts: object) -> None:
        if facts and isinstance(words, str):
            self.message = Message(words, code=code, **facts)
        else:
            self.message = as_message(words, code)
        self.fields = tuple(dict.fromkeys([*fields, *self.message.fields]))
        super().__init__(self.message)

    @property
    def code(self) -> str | None:
        """A message that only says where a fault lies takes the code of that fault."""
        return next(iter(self.message.codes), None)


class LedgerUnavailable(Refusal):
    """The ledger's file is missing, locked, damaged or on a full disk: nothing that a form could settle."""


class HallRefusal(Refusal):
    """The message is worded for a phone.

    Any other refusal may hold a junior's whole name, an id or a path, and is not shown there.
    """
