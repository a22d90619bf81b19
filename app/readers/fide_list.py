"""FIDE's download of all its players, in fixed-width text."""

import re
from collections.abc import Collection
from itertools import pairwise

from app.domain.errors import Refusal
from app.domain.lists import BLITZ, CLASSICAL, RAPID, ListName
from app.domain.names import tidy
from app.domain.progress import Progress
from app.readers.faults import LIST, file_fault, row_fault
from app.readers.records import Person, PlayerFile, PlayerRow, ReadOptions
from app.readers.source.text import Text
from app.readers.values.cells import read_birth_year, read_rating

_HEADER = re.compile(r"^ID[ \xa0_]Number[ \xa0]+Name[ \xa0]{2}.*[ \xa0]Fed[ \xa0]", re.IGNORECASE | re.MULTILINE)
_LISTS = {"srtng": CLASSICAL, "rrtng": RAPID, "brtng": BLITZ}
_LIST_IN_FILE_NAME = {"standard": CLASSICAL, "rapid": RAPID, "blitz": BLITZ}
_MONTH_HEADING = re.compile("[a-z]{3}[0-9]{2}")
_FEDERATION = re.compile("[A-Za-z]{3}(?:\\s|$)")


def looks_like_fide_list(head: str) -> bool:
    return _HEADER.search(head) is not None


def read_fide_list(
    file: PlayerFile, text: Text, options: ReadOptions, fide_ids: Collection[int], progress: Progress
) -> None:
    """The list's game counts are one month's, not those behind the rating, and are not read."""
    file.federation_list = True
    lines = enumerate(text.lines(progress), 1)
    header_line, header = next((number, line) for number, line in lines if _HEADER.match(line))
    fields = _fields(header)
    lists = _rating_fields(text, header_line, fields, options)
    wanted, id_field = {str(fide_id) for fide_id in fide_ids}, fields["id_number"]
    for number, line in lines:
        fide_id = line[id_field].strip()
        if fide_id not in wanted:
            file.passed_over += bool(fide_id)
            continue
        try:
            file.rows.append(_row(number, line, fields, lists, options))
        except Refusal as refusal:
            file.problems.append(row_fault(number, refusal))


def _fields(header: str) -> dict[str, slice]:
    headings = [*re.finditer(r"\S+|$", "id_number" + header.lower()[len("id_number") :].rstrip() + " " * 8)]
    return {this[0]: slice(this.start(), following.start()) for this, following in pairwise(headings)}


def _rating_fields(text: Text, line: int, fields: dict[str, slice], options: ReadOptions) -> dict[ListName, slice]:
    if combined := {name: fields[heading] for heading, name in _LISTS.items() if heading in fields}:
        return combined
    # A download of one list heads its ratings with the month.
    month = next(filter(_MONTH_HEADING.fullmatch, fields), None)
    if month is None:
        raise file_fault(
            text.name,
            line,
            "The header has no column of ratings. Download FIDE's list as TXT again.",
            code="fide-list-without-ratings",
        )
    return {only_list(text, line, options): fields[month]}


def only_list(text: Text, line: int | None, options: ReadOptions) -> ListName:
    """A download of one list says only in its name which list it is."""
    named = next((name for word, name in _LIST_IN_FILE_NAME.items() if word in text.source.inner_name), None)
    if list_name := options.list_name or named:
        return list_name
    raise file_fault(
        text.name, line, "The file does not say which list it is. Name it with {list}.", code="list-needed", list=LIST
    )


def _row(
    number: int, line: str, fields: dict[str, slice], lists: dict[ListName, slice], options: ReadOptions
) -> PlayerRow:
    if not _FEDERATION.match(line, fields["fed"].start):
        raise Refusal(
            "The line's fields are not under their headings. Download FIDE's list again.", code="fide-line-misaligned"
        )
    name = tidy(line[fields["name"]])
    born = read_birth_year(line[fields["b-day"]], options.today) if "b-day" in fields else None
    ratings = {list_name: rating for list_name, field in lists.items() if (rating := read_rating(line[field]))}
    return PlayerRow(Person(name, number, int(line[fields["id_number"]]), born), ratings, {})
