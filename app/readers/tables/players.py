"""The rows of tables of players: a members' list, a starting list, or our own export."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL, LISTS, ListName
from app.domain.messages import Message
from app.domain.names import text_key
from app.domain.players import MEMBERSHIPS, Membership, checked_national_id, parse_estimate
from app.domain.progress import Progress
from app.domain.remedies import Field, Fill
from app.domain.words import listed
from app.readers.faults import COLUMNS, LIST, SHEET, file_fault, quoted, row_fault
from app.readers.glossary import Meaning, Topic
from app.readers.hints import list_of_ratings, telling_titles
from app.readers.records import Person, PlayerFile, PlayerRow, ReadOptions, Unused
from app.readers.row_ratings import rating_as_meant
from app.readers.tables.player_columns import (
    PLAYERS,
    columns_of_ratings,
    columns_that_may_be_ratings,
    full_name,
    heads_other_numbers,
    may_head_ratings,
)
from app.readers.tables.search import note_of_cells
from app.readers.tables.table import Table, header_key, is_footer, passed_over_warning
from app.readers.values import cells
from app.readers.values.likeness import like_rating, reads
from app.readers.values.player_cells import is_no_name, read_name_cell, split_player, words_left_out
from app.readers.words import AGE_GROUPS, RATING, word_key

_AMERICAN_LISTS = {"regular": "classical", "quick": "rapid"}
"""`_AMERICAN_LISTS` are read only in a federation's list: in a club's, such a column may hold anything."""
_WHOLE_LINE = re.compile(r"[^\W\d].*(?:\s{2}.*[0-9]|\s[0-9]{3,4}$|\t.*\S)|^[0-9]+[.:)]?\s+[^\W\d].*\s")


def read_player_tables(file: PlayerFile, tables: Sequence[Table], options: ReadOptions, progress: Progress) -> None:
    if options.official:
        tables = [table if table.is_named else _with_ratings_of(options.official, table) for table in tables]
    else:
        tables = [_with_columns_as_meant(file, table) for table in tables]
    if tables[0].is_on_page:
        tables = _of_one_list(tables, file.warnings)
    file.unread_columns = list(dict.fromkeys(heading for table in tables for heading in table.unread()))
    file.columns = tables[0].shown(PLAYERS)
    for table in tables:
        warnings, earlier = [*table.warnings, *note_of_cells(table)], len(file.rows)
        _read_rows(file, table, _rating_columns(file, table, options, warnings), options, warnings, progress)
        listed_above = {(row.person.name, *row.ratings.items()) for row in file.rows[:earlier]}
        file.rows[earlier:] = [
            row for row in file.rows[earlier:] if (row.person.name, *row.ratings.items()) not in listed_above
        ]
        file.warnings += [warning for warning in warnings if warning not in file.warnings]


def _with_columns_as_meant(file: PlayerFile, table: Table) -> Table:
    """A column of ratings, years or ids under a heading that is not understood is asked about."""
    if table.is_named or table.is_remembered:
        return table
    sample = table.sample
    numbers = columns_that_may_be_ratings(sample, table.columns)
    for index in sample.others(table.columns):
        heading, filled = sample.heading(index), [cell for cell in sample.cells(index) if cell.strip("0")]
        if heads_other_numbers(heading) or (heading in RATING and "rating" in table.columns):
            continue
        offered = [Meaning(name) for name in LISTS] if index in numbers else []
        if index in numbers and all(re.fullmatch("(?:19|20)[0-9]{2}", cell) for cell in filled):
            offered.insert(0, Meaning.BORN)
        if "fide" in heading and filled and all(re.fullmatch("[0-9]{5,10}", cell) for cell in filled):
            offered.append(Meaning.FIDE_ID)
        if choices := [each for each in offered if each.replace("-", "_") not in table.columns]:
            meaning = file.glossary.meaning(Topic.COLUMN, table.word_for(index), (*choices, Meaning.SKIP))
            table = table.with_column(meaning.replace("-", "_"), index) if meaning in choices and meaning else table
    return table


def _with_ratings_of(source: str, table: Table) -> Table:
    """A members' list may hold the club's ratings beside the federation's, whose headings name it."""
    key, own, american = word_key(source), dict[str, int](), dict[str, int]()
    for index, heading in enumerate(map(word_key, table.header)):
        holds_ratings = any(map(like_rating, table.sample.cells(index)))
        if key and key in heading and holds_ratings and (column := _rating_column(heading.replace(key, "", 1))):
            own.setdefault(column, index)
        elif heading in _AMERICAN_LISTS and holds_ratings:
            american[_AMERICAN_LISTS[heading]] = index
    if not own:
        return replace(table, reading=table.reading._replace(columns=american | dict(table.columns)))
    others = {column: at for column, at in table.columns.items() if column not in ("rating", *LISTS)}
    by_cells = tuple(column for column in table.reading.by_cells if column in others)
    return replace(table, reading=table.reading._replace(columns=others | own, by_cells=by_cells))


def _rating_column(heading: str) -> str | None:
    if heading in ("", "grade", *PLAYERS.headings["rating"]):
        return "rating"
    return next((name for name in LISTS if heading in PLAYERS.headings[name]), _AMERICAN_LISTS.get(heading))


def _of_one_list(tables: Sequence[Table], warnings: list[Message]) -> Sequence[Table]:
    """A page may have names in other tables too: the committee, or last year's winners."""
    rated = [table for table in tables if table.columns.keys() & {"rating", *LISTS}]
    headers = {header_key(PLAYERS, table.header) for table in rated or tables}
    page = tables[0].document
    numbers = {id(sheet): str(number) for number, sheet in enumerate(page.sheets, 1)}
    if not rated and len(headers) > 1:
        message = "Several tables of the page hold names: {numbers}. Choose one with {sheet}."
        raise file_fault(
            page.name,
            None,
            message,
            code="several-player-tables",
            numbers=listed([numbers[id(each.sheet)] for each in tables]),
            sheet=SHEET,
        )
    if left := [numbers[id(table.sheet)] for table in tables if header_key(PLAYERS, table.header) not in headers]:
        sentence = (
            "Tables of names without ratings were not read: {numbers}. To read one, give its number with {sheet}."
        )
        warnings.append(Message(sentence, code="tables-not-read", numbers=listed(left), sheet=SHEET))
    return rated or tables


def _read_rows(
    file: PlayerFile,
    table: Table,
    rating_columns: dict[ListName, str],
    options: ReadOptions,
    warnings: list[Message],
    progress: Progress,
) -> None:
    notes: list[int] = []
    odd_memberships, odd_ids, usernames = dict[str, None](), list[str](), list[str]()
    for line, row in table.rows(progress):
        filled = [cell for cell in row if cell.strip()]
        if not filled:
            continue
        if is_footer(filled) or (
            table.is_on_page and len(row) == 1 < table.width and not re.search("[0-9]{3}", row[0])
        ):
            notes.append(line)
            continue
        try:
            row = table.fitted(row)
            texts = dict.fromkeys(PLAYERS.headings, "") | {
                column: table.text(row[at]) for column, at in table.columns.items()
            }
            if _is_note(texts, filled):
                notes.append(line)
            elif not table.repeats_header(row):
                name = _name(table, texts, filled)
                file.leave_out(Unused.NAME_PARTS, words_left_out(full_name(texts), name))
                texts |= {column: _rating_text(file, texts[column], line) for column in rating_columns.values()}
                file.rows.append(player := _player(line, name, texts, rating_columns, options))
                if table.is_on_page and not player.ratings and (printed := split_player(full_name(texts)).rating):
                    plain = {options.list_name or CLASSICAL: "rating"}
                    file.rows[-1] = _player(line, name, texts | {"rating": printed}, plain, options)
                if texts["membership"].strip() and not player.membership:
                    odd_memberships[quoted(texts["membership"])] = None
                if cells.is_other_id(texts["fide_id"]):
                    odd_ids.append(f"{quoted(texts['fide_id'])} (line {line})")
                if not full_name(texts | {"username": ""}):
                    usernames.append(player.person.name)
        except Refusal as refusal:
            file.problems.append(row_fault(line, refusal))
    warnings += passed_over_warning(notes, "players")
    if odd_memberships:
        warnings.append(
            Message(
                "Memberships other than member, guest and left were left out: {odd_memberships}.",
                code="memberships-left-out",
                odd_memberships=listed([*odd_memberships]),
            )
        )
    if odd_ids:
        warnings.append(
            Message(
                "A FIDE id has only digits, so these were left out: {odd_ids}.",
                code="fide-ids-left-out",
                odd_ids=listed(odd_ids),
            )
        )
    if usernames and "name" in table.columns:
        everybody = Fill(Field.COLUMNS, ",".join(table.names(name=table.columns["username"])))
        sentence = (
            "The username stands for a missing name: {names}. To call everybody by their username, give {everybody}."
        )
        warnings.append(Message(sentence, code="username-for-name", names=listed(usernames), everybody=everybody))


def _rating_text(file: PlayerFile, text: str, line: int) -> str:
    """A mistyped number is a fault of its row, and no word to ask about."""
    if reads(cells.read_rating, text) or not text.strip("0123456789.,- ") or cells.is_error(text):
        return text
    meant = rating_as_meant(file, text, line)
    return text if meant is None else meant


def _is_note(texts: Mapping[str, str], filled: list[str]) -> bool:
    """A note has no name and nothing else of a player's, or only a head count or a group's title."""
    name, read = full_name(texts), [text for text in texts.values() if text.strip()]
    if len(filled) == 1 and word_key(name) in AGE_GROUPS:
        return True
    return not read or (len(filled) == 1 and not name) or (len(read) == 1 and name.isdigit())


def _name(table: Table, texts: Mapping[str, str], filled: list[str]) -> str:
    name = full_name(texts)
    if len(filled) == 1 and not is_no_name(name) and _WHOLE_LINE.search(name[:300]):
        raise Refusal(
            "{name} is a whole line, not a name. Separate its cells with commas, semicolons or tabs.",
            code="name-is-a-whole-line",
            name=quoted(name),
        )
    if table.is_our_export:
        return cells.read_name(name)
    return read_name_cell(split_player(name).name if table.is_on_page else name)


def _rating_columns(
    file: PlayerFile, table: Table, options: ReadOptions, warnings: list[Message]
) -> dict[ListName, str]:
    """Each list gets the column that holds its ratings."""
    columns = {name: str(name) for name in LISTS if name in table.columns}
    named = options.list_name or (_hinted_list(file, table) if "rating" in table.columns and not columns else None)
    plain_list = named or CLASSICAL
    if "rating" in table.columns and plain_list in columns:
        warnings.append(
            Message(
                "The plain rating column was left out, because the {plain_list} list has a column of its own.",
                code="plain-rating-left-out",
                plain_list=plain_list,
            )
        )
    elif "rating" in table.columns:
        columns[plain_list] = "rating"
        if not named:
            warnings.append(
                Message(
                    "The rating column was read as classical ratings. For another list, use {list}.",
                    code="ratings-read-as-classical",
                    list=LIST,
                )
            )
    if "rating" in columns.values() and not options.columns:
        warnings += _other_ratings(table)
    if (unknown := table.unread()) and not columns and not options.columns:
        sentence = "No column of ratings was found. If it is one of {unknown}, name it with {columns}."
        warnings.append(Message(sentence, code="no-ratings-found", unknown=listed(unknown), columns=COLUMNS))
    return columns


def _hinted_list(file: PlayerFile, table: Table) -> ListName | None:
    above = table.document.above(table.sheet, table.first_line - bool(table.header))
    titles = [*telling_titles(table.document, above), table.sheet.title, table.document.title]
    return list_of_ratings(file, [table.word_for(table.columns["rating"]), *titles])


def _other_ratings(table: Table) -> list[Message]:
    """A national rating may stand beside the international one, for players who have only that."""
    sample, read = table.sample, table.columns["rating"]
    for index in columns_of_ratings(sample, table.columns):
        pairs = zip(sample.cells(read), sample.cells(index), strict=True)
        is_rating = sample.heading(index) and (
            sample.heading(index) in RATING or may_head_ratings(sample.heading(index))
        )
        if is_rating and any(like_rating(other) and not like_rating(own) for own, other in pairs):
            sentence = (
                "Some players have a rating under {other}, but none under {read}. To read that one, give {guess}."
            )
            guess = Fill(Field.COLUMNS, ",".join(table.names(rating=index)))
            return [
                Message(
                    sentence,
                    code="ratings-in-another-column",
                    other=table.label(index),
                    read=table.label(read),
                    guess=guess,
                )
            ]
    return []


def _player(
    line: int, name: str, texts: Mapping[str, str], rating_columns: dict[ListName, str], options: ReadOptions
) -> PlayerRow:
    person = Person(
        name,
        line,
        cells.read_fide_id(texts["fide_id"]),
        cells.read_birth_year(texts["born"], options.today),
        namesake_id=cells.read_namesake_id(texts["namesake_id"]),
        national_id=checked_national_id(texts["national_id"]) if re.search("[1-9]", texts["national_id"]) else None,
    )
    ratings = {name: rating for name, column in rating_columns.items() if (rating := cells.read_rating(texts[column]))}
    counts = {name: cells.read_game_count(texts[f"{name}_games"].strip() or texts["games"]) for name in ratings}
    games = {name: count for name, count in counts.items() if count is not None}
    membership = text_key(texts["membership"])
    estimate = (
        None
        if cells.is_unrated(texts["estimate"]) or texts["estimate"].strip() == "0"
        else parse_estimate(texts["estimate"])
    )
    kind = Membership(membership) if membership in MEMBERSHIPS else None
    return PlayerRow(person, ratings, games, kind, estimate, cells.read_month(texts["ratings_from"]))
