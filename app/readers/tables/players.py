"""Tables of players: a members' list, a starting list, or our own export."""

import re
from collections.abc import Collection, Mapping

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL, LISTS, ListName
from app.domain.memberships import MEMBERSHIPS, Membership
from app.domain.messages import Message, Words
from app.domain.names import name_key, text_key
from app.domain.progress import Progress
from app.domain.words import listed
from app.readers.faults import COLUMNS, LIST, quoted, row_fault
from app.readers.records import Person, PlayerFile, PlayerRow, ReadOptions
from app.readers.source.file import Source
from app.readers.source.text import Text
from app.readers.tables.headings import Table, TableKind, find_table, is_footer, passed_over_warning
from app.readers.values import cells

_NAMES = ("name", "first_name", "last_name")
_NUMBERS = ("born", "fide_id", "rating", "games", *LISTS)


def _rating_headings(*words: str) -> tuple[str, ...]:
    return tuple(
        form.format(word) for form in ("{}", "{}rating", "{}elo", "{}rtg", "fide{}", "elo{}") for word in words
    )


_HEADINGS = {
    "name": ("name", "fullname", "playername", "player", "membername"),
    "first_name": ("firstname", "forename", "givenname", "first", "firstnames", "vorname", "voornaam", "prénom"),
    "last_name": ("lastname", "surname", "familyname", "last", "nachname", "nom"),
    "born": ("born", "birthyear", "yearofbirth", "yob", "dateofbirth", "birthdate", "dob", "birthday", "bday", "birth"),
    "fide_id": ("fideid", "fideno", "fidenumber", "fidecode", "idfide"),
    "classical": _rating_headings("classical", "standard", "std"),
    "rapid": _rating_headings("rapid"),
    "blitz": _rating_headings("blitz"),
    "rating": (
        "rating",
        "elo",
        "rtg",
        "clubrating",
        "currentrating",
        "currentelo",
        "elorating",
        "fiderating",
        "fideelo",
        "rtgfide",
        "rtgint",
        "rtgi",
        "irtg",
        "rtgn",
        "nrtg",
        "rtgnat",
    ),
    "games": ("games", "gamesplayed", "totalgames"),
    **{f"{name}_games": (f"{name}games",) for name in LISTS},
    "membership": ("membership",),
    "namesake_id": ("namesakeid",),
}


def read_player_table(file: PlayerFile, source: Source | Text, options: ReadOptions, progress: Progress) -> None:
    table = find_table(source, _PLAYERS, options, progress)
    file.warnings += table.warnings
    file.unread_columns = table.unread()
    rating_columns = _rating_columns(table, options, file.warnings)
    notes: list[int] = []
    odd_memberships: dict[str, None] = {}
    for line, row in table.rows(progress):
        filled = [cell for cell in row if cell.strip()]
        if not filled:
            continue
        if is_footer(filled):
            notes.append(line)
            continue
        try:
            row = table.fitted(row)
            texts = dict.fromkeys(_HEADINGS, "") | {column: table.text(row[at]) for column, at in table.columns.items()}
            if len(filled) == 1 and not _full_name(texts):
                notes.append(line)
            elif not table.repeats_header(row):
                file.rows.append(player := _player(line, texts, rating_columns, options))
                if texts["membership"].strip() and not player.membership:
                    odd_memberships[quoted(texts["membership"])] = None
        except Refusal as refusal:
            file.problems.append(row_fault(line, refusal))
    file.warnings += passed_over_warning(notes, "players")
    if odd_memberships:
        file.warnings.append(
            f"Memberships other than member, guest and left were left out: {listed([*odd_memberships])}."
        )


def _rating_columns(table: Table, options: ReadOptions, warnings: list[Words]) -> dict[ListName, str]:
    """For each list, the column that holds its ratings."""
    columns = {name: str(name) for name in LISTS if name in table.columns}
    plain_list = options.list_name or CLASSICAL
    if "rating" in table.columns and plain_list in columns:
        warnings.append(f"The plain rating column was left out, because the {plain_list} list has a column of its own.")
    elif "rating" in table.columns:
        columns[plain_list] = "rating"
        if not options.list_name:
            warnings.append(
                Message("The rating column was read as classical ratings. For another list, use {list}.", list=LIST)
            )
    if (unknown := table.unread()) and not columns and not options.columns:
        sentence = "No column of ratings was found. If it is one of {unknown}, name it with {columns}."
        warnings.append(Message(sentence, unknown=listed(unknown), columns=COLUMNS))
    return columns


def _player(
    line: int, texts: Mapping[str, str], rating_columns: dict[ListName, str], options: ReadOptions
) -> PlayerRow:
    person = Person(
        cells.read_name(_full_name(texts)),
        line,
        cells.read_fide_id(texts["fide_id"]),
        cells.read_birth_year(texts["born"], options.today),
        namesake_id=cells.read_namesake_id(texts["namesake_id"]),
    )
    ratings = {name: rating for name, column in rating_columns.items() if (rating := cells.read_rating(texts[column]))}
    counts = {name: cells.read_game_count(texts[f"{name}_games"].strip() or texts["games"]) for name in ratings}
    games = {name: count for name, count in counts.items() if count is not None}
    membership = text_key(texts["membership"])
    return PlayerRow(person, ratings, games, Membership(membership) if membership in MEMBERSHIPS else None)


def _full_name(texts: Mapping[str, str]) -> str:
    """Beside `surname`, a column headed `name` may hold the whole name or only the rest of it."""
    name, first, last = (texts.get(column, "").strip() for column in _NAMES)
    if name and set(name_key(f"{first} {last}").split()) <= set(name_key(name).split()):
        return name
    return f"{first or name} {last or (name if first else '')}".strip()


def _is_complete(columns: Collection[str]) -> bool:
    return "name" in columns or ("first_name" in columns and "last_name" in columns)


def _is_entry(texts: Mapping[str, str]) -> bool | None:
    name = _full_name(texts)
    numbers = [texts[column] for column in _NUMBERS if column in texts]
    if any(re.search("[0-9]", number) for number in numbers):
        return True
    if not name or any(not cells.is_unrated(number) for number in numbers):
        return False
    return None if numbers or re.search("[0-9;\t]", name) else True


_PLAYERS = TableKind(
    holds="players",
    headings=_HEADINGS,
    is_complete=_is_complete,
    needs="name, or first name and last name",
    example="name,born,rating",
    is_entry=_is_entry,
)
