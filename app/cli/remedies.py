"""A message as the command line says it: a field is an option, and an action is a command."""

import shutil
from textwrap import TextWrapper
from typing import TextIO

from app.cli.windows import shell_quoted
from app.domain.messages import Mention, Words, as_message
from app.domain.references import EventRef, GameRef, MatchRef, PlayerRef, TeamRef
from app.domain.remedies import Action, Argument, Blank, Fill, Supply

_UNBROKEN = "\0"
_FIRST_OPTION = {Action.PAIR_ROUND: " --event", Action.UNPAIR_ROUND: " --event", Action.REPLACE_BACKUPS: " --afresh"}


def for_the_terminal(words: Words) -> str:
    return as_message(words).drawn(_drawn)


def fitted_to(stream: TextIO, words: Words, lead: str = "") -> str:
    """The text is wrapped for a terminal, where `lead` goes before it.

    A command stays whole, so that it can be copied.
    """
    if not stream.isatty():
        return for_the_terminal(words)
    text = lead + as_message(words).drawn(lambda mention: _drawn(mention).replace(" ", _UNBROKEN))
    wrapper = TextWrapper(shutil.get_terminal_size().columns, break_long_words=False, break_on_hyphens=False)
    lines = []
    for line in text.split("\n"):
        indent = len(line) - len(line.lstrip(" "))
        wrapper.subsequent_indent = " " * (indent and indent + 2)
        lines.append(wrapper.fill(line))
    return "\n".join(lines).replace(_UNBROKEN, " ")[len(lead) :]


def _drawn(mention: Mention) -> str:
    remedy = mention.remedy
    if isinstance(remedy, Supply):
        return f"{'Add' if mention.opens_sentence else 'add'} --{remedy.field}"
    if isinstance(remedy, Fill):
        return _typed(remedy)
    command = remedy.action.value + _FIRST_OPTION.get(remedy.action, "")
    return f"`{' '.join(['clubledger', command, *map(_typed, remedy.arguments)])}`"


def _typed(argument: Argument) -> str:
    match argument:
        case Fill(field, value):
            return f"--{field}" if value is None else f"--{field} {_typed(value)}"
        case PlayerRef(player):
            return f"id:{player}"
        case GameRef(record) | MatchRef(record):
            return str(record)
        case EventRef(_, name) | TeamRef(_, name):
            return shell_quoted(name)
        case Blank():
            return argument.name
    return shell_quoted(str(argument))
