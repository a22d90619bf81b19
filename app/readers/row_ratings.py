"""The ratings that stand in cells. One that is not understood is asked about, and never taken for none."""

import re
from collections.abc import Mapping
from functools import cache

from app.domain.errors import Refusal
from app.domain.limits import MAX_RATING
from app.domain.lists import ListName
from app.readers.glossary import Meaning, Topic
from app.readers.records import FileRating, GameFile, ReadFile, Unused
from app.readers.values.player_cells import LOWEST_RATING, printed_rating, rating_or_none

_NUMBER_WITH_MARK = re.compile(r"(\D*)([0-9]{3,4})(?![0-9])(.*)", re.DOTALL)


def rating_as_meant(file: ReadFile, text: str, line: int) -> str | None:
    """For a cell that is no rating as it stands, this gives what the club means by it, or None while that is open."""
    found = _NUMBER_WITH_MARK.fullmatch(text.strip())
    if found and int(found[2]) <= MAX_RATING and not re.search("[0-9]{3}", found[3]):
        # The numbers in a mark, such as the count of games in `1850 (12 gms)`, differ from player to player.
        mark = re.sub("[0-9]+", "#", f"{found[1]} {found[3]}")
        meaning = file.glossary.meaning(Topic.RATING, mark, (Meaning.RATING, Meaning.UNRATED), line)
        return meaning and (found[2] if meaning is Meaning.RATING else "")
    return file.glossary.meaning(Topic.RATING, text, (Meaning.UNRATED,), line) and ""


def rating_beside_a_game(file: GameFile, text: str, line: int) -> int | None:
    try:
        rating = printed_rating(text)
    except Refusal:
        rating = printed_rating(rating_as_meant(file, text, line) or "")
    if rating and rating < LOWEST_RATING:
        file.leave_out(Unused.RATINGS, [str(rating)])
        return None
    return rating


def ratings_in_rows(file: GameFile, texts: Mapping[int, tuple[str, str]]) -> list[FileRating]:
    """By date, this gives each player's first rating in every month, and each change within it.

    `texts` are the two sides', by line.
    """
    plain = cache(rating_or_none)
    latest: dict[tuple[int, ListName | None, str | None, str], int] = {}
    ratings = []
    for row in sorted(file.rows, key=lambda row: row.date):
        # A bye is left out: its player stands as White, whichever rating was theirs.
        sides = zip((row.white, row.black), texts[row.line], strict=True) if row.black is not None else ()
        for person, text in sides:
            # Without a list, the event decides which one it will be.
            key = (person, row.list_name, None if row.list_name else row.event, row.date[:7])
            rating = text and (plain(text) or rating_beside_a_game(file, text, row.line))
            if rating and latest.get(key) != rating:
                latest[key] = rating
                ratings.append(FileRating(person, rating, row.list_name, row.event, row.date))
    return ratings
