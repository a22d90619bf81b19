"""The ways out that a message offers. `cli/remedies.py` and `web/desk/remedies.py` each draw every one of them."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto, unique
from typing import TypeAlias

from app.domain.references import Reference


class Field(StrEnum):
    """A field is something that a request can say. Its value names both the option and the form's control."""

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
    FIRST_COLOUR = "first-colour"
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


@unique
class Action(Enum):
    """An action is something that an organiser can do. Its value is its name at the command line."""

    ADD_BYE = "game bye"
    ADD_GAME = "game add"
    ADD_PLAYER = "player add"
    BUILD_DEMO = "demo"
    CLOSE = "period close"
    DUMP = "dump"
    EDIT_EVENT = "event edit"
    EDIT_GAME = "game edit"
    EDIT_MATCH = "match edit"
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
    LIST_MATCHES = "match list"
    LIST_MEANINGS = "import meanings"
    LIST_PAIRING_RULES = "event rules"
    LIST_PLAYERS = "player list"
    MERGE_EVENTS = "event merge"
    MERGE_PLAYERS = "player merge"
    MERGE_TEAMS = "team merge"
    PAIR_ROUND = "round pair"
    PUBLISH = "publish"
    REPLACE_BACKUPS = "backup"
    RESTORE = "restore"
    SET_BOARD = "match board"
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
    UNPAIR_ROUND = "round unpair"
    UNVOID_GAME = "game unvoid"
    VERIFY = "verify"
    VOID_GAME = "game void"
    WITHDRAW_PLAYERS = "event withdraw"


class Blank(Enum):
    """A blank is a value for the organiser to give. The command line shows its name, and a form its empty box."""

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
    """A fill names a field: `--from` or `--from 2026-03`; on the desk, “From” or “From” set to 2026-03."""

    field: Field
    value: str | int | Blank | None = None


@dataclass(frozen=True)
class Supply:
    """A supply is a field with its verb: `add --again`; on the desk, choose “Record a second game”."""

    field: Field


Argument: TypeAlias = Reference | Fill | Blank | str | int


@dataclass(frozen=True, init=False)
class Do:
    """A `Do` names an action: a command between backticks; on the desk, a link to the very record."""

    action: Action
    arguments: tuple[Argument, ...]

    def __init__(self, action: Action, *arguments: Argument) -> None:
        object.__setattr__(self, "action", action)
        object.__setattr__(self, "arguments", arguments)


Remedy: TypeAlias = Fill | Supply | Do
