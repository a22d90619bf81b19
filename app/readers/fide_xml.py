"""FIDE's download of all its players, as XML. Only the players who are asked for are parsed."""

import re
from collections.abc import Collection
from xml.etree import ElementTree

from app.domain.errors import Refusal
from app.domain.lists import BLITZ, CLASSICAL, RAPID
from app.domain.names import tidy
from app.domain.progress import Progress
from app.readers.faults import file_fault, row_fault
from app.readers.fide_list import only_list
from app.readers.records import Person, PlayerFile, PlayerRow, ReadOptions
from app.readers.source.text import Text
from app.readers.values.cells import read_birth_year, read_rating

_START, _END = "<player>", "</player>"
_ID = re.compile(r"<fideid>\s*([0-9]{1,15})\s*</fideid>")
_LISTS = {"rating": CLASSICAL, "rapid_rating": RAPID, "blitz_rating": BLITZ}
_LONGEST_PLAYER = 100_000


def looks_like_fide_xml(head: str) -> bool:
    return head.lstrip().startswith("<") and "<playerslist" in head[:1000]


def read_fide_xml(
    file: PlayerFile, text: Text, options: ReadOptions, fide_ids: Collection[int], progress: Progress
) -> None:
    file.federation_list = True
    lists = _LISTS if "<rapid_rating" in text.head() else {"rating": only_list(text, None, options)}
    wanted, line, rest = {str(fide_id) for fide_id in fide_ids}, 1, ""
    for block in text.chunks(progress):
        players, end, rest = (rest + block).rpartition(_END)
        for found in _ID.finditer(players):
            if found[1] not in wanted:
                file.passed_over += 1
                continue
            start = players.rfind(_START, 0, found.start())
            number = line + players.count("\n", 0, start)
            try:
                player = _parsed(players[start : start + _LONGEST_PLAYER].partition(_END)[0] + _END)
                born = read_birth_year(player.findtext("birthday", ""), options.today)
                ratings = {
                    name: rating for tag, name in lists.items() if (rating := read_rating(player.findtext(tag, "")))
                }
            except Refusal as refusal:
                file.problems.append(row_fault(number, refusal))
            else:
                person = Person(tidy(player.findtext("name", "")), number, int(found[1]), born)
                file.rows.append(PlayerRow(person, ratings, {}))
        line += players.count("\n")
        if not end and len(rest) > _LONGEST_PLAYER:
            break
    if "</playerslist>" not in rest:
        raise file_fault(
            text.name, None, "The file is damaged or incomplete. Download FIDE's list again.", code="file-damaged"
        )


def _parsed(player: str) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(player)
    except (ElementTree.ParseError, ValueError) as error:
        raise Refusal(
            "The player's entry is damaged. Download FIDE's list again.", code="fide-entry-damaged"
        ) from error
