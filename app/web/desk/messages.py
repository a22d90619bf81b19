"""Messages as HTML."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup, escape

from app.domain.errors import Refusal
from app.domain.messages import Words, as_message
from app.ledger.transaction.change import Receipt
from app.web.desk.remedies import on_the_desk


class Paragraph(NamedTuple):
    text: Markup
    items: list[Markup]


def for_the_desk(words: Words | Refusal, previewed: Receipt | None = None) -> Markup:
    """`previewed` is the step that says this, if it was rolled back."""
    message = words.message if isinstance(words, Refusal) else as_message(words)
    return Markup().join(
        escape(part)
        if isinstance(part, str)
        else on_the_desk(part, lambda record: not (previewed and previewed.created(record)))
        for part in message.parts()
    )


def paragraphs(messages: Iterable[Words | Refusal], previewed: Receipt | None = None) -> list[Paragraph]:
    """Indented lines become the items of the line above them."""
    found: list[Paragraph] = []
    for line in Markup("\n").join(for_the_desk(each, previewed) for each in messages).split("\n"):
        if line.startswith("    ") and found and found[-1].items:
            found[-1].items[-1] += "\n" + line.strip()
        elif line.startswith(" ") and found:
            found[-1].items.append(line.strip())
        elif line:
            found.append(Paragraph(line, []))
    return found
