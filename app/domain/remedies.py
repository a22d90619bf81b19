"""The ways out that a message offers. `cli/remedies.py` and `web/desk/remedies.py` each draw every one of them."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto, unique
from typing import TypeAlias

from app.domain.references import Reference


class Field(StrEnum):
    """Something that a request can say. The value names both the option and the form's control."""

    AGAIN = "again"
    ALL_TEXTS = "all-texts"
    BESIDE = "beside"
    BLITZ = "blitz"
    BORN = "born"
    CASUAL = "casual"
    BOTH_SIDES = "both-sides"
    CAUTIOUS = "cautious"
    CLASSICAL = "classical"
    COLUMNS = "columns"
    DATE = "date"
    DATE_ORDER = "date-order"
    DB = "db"
    EARLY = "early"
    ENCODING = "encoding"
    ESTIMATE = "estimate"
    EVENT = "event"
    FIDE_ID = "fide-id"
    FORFEIT = "forfeit"
    FORMAT = "format"
    FROM = "from"
    GAMES = "games"
    HALL_ADDRESS = "hall-address"
    HALL_PORT = "hall-port"
    KEEP = "keep"
    KEEP_LINE = "keep-line"
    LEAVE = "leave"
    LEAVE_LINE = "leave-line"
    LEAVE_OUT = "leave-out"
    LIST = "list"
    LIVE = "live"
    LOTS = "lots"
    MEANS = "means"
    MEMBER = "member"
    NAME = "name"
    NAMESAKE = "namesake"
    NATIONAL_ID = "national-id"
    NEW = "new"
    NOTE = "note"
    OFFICIAL = "official"
    PERIOD = "period"
    PORT = "port"
    PRESENT = "present"
    RAPID = "rapid"
    RATING = "rating"
    RATINGS = "ratings"
    REASON = "reason"
    REPLACE = "replace"
    REPLACE_LINE = "replace-line"
    RESTATE = "restate"
    RETURN_GAMES = "return-games"
    REVISION = "revision"
    REWORD = "reword"
    ROUND = "round"
    ROUNDS = "rounds"
    SEPARATE = "separate"
    SET_RATINGS = "set-ratings"
    SHEET = "sheet"
    SKIP_BAD = "skip-bad"
    SYSTEM = "system"
    THROUGH = "through"
    TIEBREAKS = "tiebreaks"
    TO = "to"
    VERSION_OF = "version-of"
    VOID = "void"
    VOID_ALL = "void-all"
    VOID_MISSING = "void-missing"


@unique
class Action(Enum):
    """Something that an organiser can do. The value names the command, as a field's names the option."""

    ADD_BYE = "game bye"
    ADD_GAME = "game add"
    ADD_PLAYER = "player add"
    BUILD_DEMO = "demo"
    CLOSE = "period close"
    DUMP = "dump"
    EDIT_EVENT = "event edit"
    EDIT_GAME = "game edit"
    EDIT_PLAYER = "player edit"
    ENTER_PLAYERS = "event enter"
    EXPLAIN = "explain"
    EXPORT_GAMES = "export games"
    IMPORT_GAMES = "import games"
    IMPORT_PLAYERS = "import players"
    LIST_DOUBLES = "game duplicates"
    LIST_EVENTS = "event list"
    LIST_GAMES = "game list"
    LIST_IMPORTS = "import list"
    LIST_MEANINGS = "import meanings"
    LIST_PLAYERS = "player list"
    MERGE_EVENTS = "event merge"
    MERGE_PLAYERS = "player merge"
    PAIR_ROUND = "round pair --event"
    REPLACE_BACKUPS = "backup --afresh"
    RESTORE = "restore"
    SET_RATING = "player rate"
    SET_RULES = "rules set"
    SHOW_ERRATA = "errata"
    SHOW_OUTSTANDING = "round outstanding"
    SHOW_RATINGS = "ratings"
    SHOW_RULES = "rules show"
    SHOW_STATUS = "status"
    START_FROM_OFFICIAL = "player start"
    START_LEDGER = "init"
    TRY_RULES = "rules try"
    UNDO_IMPORT = "import undo"
    UNMERGE_PLAYER = "player unmerge"
    UNPAIR_ROUND = "round unpair --event"
    UNVOID_GAME = "game unvoid"
    VERIFY = "verify"
    VOID_GAME = "game void"


class Blank(Enum):
    """Stands for a value that is the organiser's to give. The command line shows its name, and a form its empty box."""

    DIR = auto()
    DUPLICATE = auto()
    FILE = auto()
    ID = auto()
    KEEP = auto()
    N = auto()
    NAME = auto()
    R = auto()
    TEXT = auto()


@dataclass(frozen=True)
class Fill:
    """A field as a noun: `--from` or `--from 2026-03`; on the desk, “From” or “From” set to 2026-03."""

    field: Field
    value: str | int | Blank | None = None


@dataclass(frozen=True)
class Supply:
    """A field with its verb: `add --again`; on the desk, choose “Record a second game”."""

    field: Field


Argument: TypeAlias = Reference | Fill | Blank | str | int


@dataclass(frozen=True, init=False)
class Do:
    """An action as a noun: a command between backticks; on the desk, a link to the very record."""

    action: Action
    arguments: tuple[Argument, ...]

    def __init__(self, action: Action, *arguments: Argument) -> None:
        object.__setattr__(self, "action", action)
        object.__setattr__(self, "arguments", arguments)


Remedy: TypeAlias = Fill | Supply | Do
