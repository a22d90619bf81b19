"""The ways out that a message offers. `cli/remedies.py` and `web/desk/remedies.py` each draw every one of them."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TypeAlias

from app.domain.references import Reference


class Field(StrEnum):
    """Something that a request can say. The value names both the option and the form's control."""

    AGAIN = "again"
    ALL_TEXTS = "all-texts"
    ARBITER = "arbiter"
    BESIDE = "beside"
    BLITZ = "blitz"
    BOARDS = "boards"
    BORN = "born"
    CASUAL = "casual"
    BOTH_SIDES = "both-sides"
    CAUTIOUS = "cautious"
    CITY = "city"
    CLASSICAL = "classical"
    COLUMNS = "columns"
    DATE = "date"
    DATE_ORDER = "date-order"
    DB = "db"
    EARLY = "early"
    ENCODING = "encoding"
    ESTIMATE = "estimate"
    EVENT = "event"
    FEDERATION = "federation"
    FIDE_ID = "fide-id"
    FORFEIT = "forfeit"
    FORMAT = "format"
    FROM = "from"
    FULL_POINT = "full-point"
    GAMES = "games"
    HALF_POINT = "half-point"
    HALL_ADDRESS = "hall-address"
    HALL_PORT = "hall-port"
    HOST_KEY = "host-key"
    INSTEAD_OF = "instead-of"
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
    NO_BOARD = "no-board"
    NOTE = "note"
    OFFICIAL = "official"
    ON_BOARD = "on-board"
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
    SAME_GAME = "same-game"
    SEED_BY = "seed-by"
    SEPARATE = "separate"
    SERIES = "series"
    SET_RATINGS = "set-ratings"
    SHEET = "sheet"
    SKIP_BAD = "skip-bad"
    SYSTEM = "system"
    THROUGH = "through"
    TIEBREAKS = "tiebreaks"
    TIME_CONTROL = "time-control"
    TO = "to"
    VERSION_OF = "version-of"
    VOID = "void"
    VOID_ALL = "void-all"
    VOID_MISSING = "void-missing"
    WEB = "web"


class Action(Enum):
    """Something that an organiser can do."""

    ADD_BYE = auto()
    ADD_GAME = auto()
    ADD_PLAYER = auto()
    BUILD_DEMO = auto()
    CLOSE = auto()
    DUMP = auto()
    EDIT_EVENT = auto()
    EDIT_GAME = auto()
    EDIT_MATCH = auto()
    EDIT_PLAYER = auto()
    ENTER_PLAYERS = auto()
    EXPLAIN = auto()
    EXPORT_GAMES = auto()
    IMPORT_GAMES = auto()
    IMPORT_MATCHES = auto()
    IMPORT_PLAYERS = auto()
    LIST_DOUBLES = auto()
    LIST_EVENTS = auto()
    LIST_GAMES = auto()
    LIST_IMPORTS = auto()
    LIST_MATCHES = auto()
    LIST_MEANINGS = auto()
    LIST_PAIRING_RULES = auto()
    LIST_PLAYERS = auto()
    MERGE_EVENTS = auto()
    MERGE_PLAYERS = auto()
    MERGE_TEAMS = auto()
    PAIR_ROUND = auto()
    PUBLISH = auto()
    REPLACE_BACKUPS = auto()
    RESTORE = auto()
    SET_RATING = auto()
    SET_RULES = auto()
    SHOW_ERRATA = auto()
    SHOW_OUTSTANDING = auto()
    SHOW_RATINGS = auto()
    SHOW_RULES = auto()
    SHOW_STATUS = auto()
    START_FROM_OFFICIAL = auto()
    START_LEDGER = auto()
    TRY_RULES = auto()
    UNDO_IMPORT = auto()
    UNMERGE_PLAYER = auto()
    UNPAIR_ROUND = auto()
    UNVOID_GAME = auto()
    VERIFY = auto()
    VOID_GAME = auto()
    WITHDRAW_PLAYERS = auto()


class Blank(Enum):
    """Stands for a value that is the organiser's to give. The command line shows its name, and a form its empty box."""

    ADDRESS = auto()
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
