"""A message as the command line says it: a field is an option, and an action is a command."""

import shutil
from textwrap import TextWrapper
from typing import TextIO

from app.cli.windows import shell_quoted
from app.domain.messages import Mention, Words, as_message
from app.domain.references import EventRef, GameRef, PlayerRef
from app.domain.remedies import Action, Argument, Blank, Fill, Supply

_UNBROKEN = "\0"

COMMANDS = {
    Action.ADD_BYE: "game bye",
    Action.ADD_GAME: "game add",
    Action.ADD_PLAYER: "player add",
    Action.BUILD_DEMO: "demo",
    Action.CLOSE: "period close",
    Action.DUMP: "dump",
    Action.EDIT_EVENT: "event edit",
    Action.EDIT_GAME: "game edit",
    Action.EDIT_MATCH: "match edit",
    Action.EDIT_PLAYER: "player edit",
    Action.ENTER_PLAYERS: "event enter",
    Action.EXPLAIN: "explain",
    Action.EXPORT_GAMES: "export games",
    Action.IMPORT_GAMES: "import games",
    Action.IMPORT_MATCHES: "import matches",
    Action.IMPORT_PLAYERS: "import players",
    Action.LIST_DOUBLES: "game duplicates",
    Action.LIST_EVENTS: "event list",
    Action.LIST_GAMES: "game list",
    Action.LIST_IMPORTS: "import list",
    Action.LIST_MATCHES: "match list",
    Action.LIST_MEANINGS: "import meanings",
    Action.LIST_PAIRING_RULES: "event rules",
    Action.LIST_PLAYERS: "player list",
    Action.MERGE_EVENTS: "event merge",
    Action.MERGE_PLAYERS: "player merge",
    Action.MERGE_TEAMS: "team merge",
    Action.PAIR_ROUND: "round pair --event",
    Action.PUBLISH: "publish",
    Action.REPLACE_BACKUPS: "backup --afresh",
    Action.RESTORE: "restore",
    Action.SET_RATING: "player rate",
    Action.SET_RULES: "rules set",
    Action.SHOW_ERRATA: "errata",
    Action.SHOW_OUTSTANDING: "round outstanding",
    Action.SHOW_RATINGS: "ratings",
    Action.SHOW_RULES: "rules show",
    Action.SHOW_STATUS: "status",
    Action.START_FROM_OFFICIAL: "player start",
    Action.START_LEDGER: "init",
    Action.TRY_RULES: "rules try",
    Action.UNDO_IMPORT: "import undo",
    Action.UNMERGE_PLAYER: "player unmerge",
    Action.UNPAIR_ROUND: "round unpair --event",
    Action.UNVOID_GAME: "game unvoid",
    Action.VERIFY: "verify",
    Action.VOID_GAME: "game void",
    Action.WITHDRAW_PLAYERS: "event withdraw",
}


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
    return f"`{' '.join(['clubledger', COMMANDS[remedy.action], *map(_typed, remedy.arguments)])}`"


def _typed(argument: Argument) -> str:
    match argument:
        case Fill(field, value):
            return f"--{field}" if value is None else f"--{field} {_typed(value)}"
        case PlayerRef(player):
            return f"id:{player}"
        case GameRef(game):
            return str(game)
        case EventRef(_, name):
            return shell_quoted(name)
        case Blank():
            return argument.name
    return shell_quoted(str(argument))
