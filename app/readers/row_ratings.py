"""The ratings that stand beside the players of each game."""

from collections.abc import Iterable, Mapping
from functools import cache

from app.domain.lists import ListName
from app.domain.words import listed
from app.readers.faults import quoted
from app.readers.records import FileRating, GameRow
from app.readers.values.player_cells import rating_or_none


def ratings_in_rows(rows: Iterable[GameRow], texts: Mapping[int, tuple[str, str]]) -> list[FileRating]:
    """By date: each player's first in every month, and each change within it. `texts` are the two sides', by line."""
    rating_in = cache(rating_or_none)
    latest: dict[tuple[int, ListName | None, str | None, str], int] = {}
    ratings = []
    for row in sorted(rows, key=lambda row: row.date):
        # A bye is left out: its player stands as White, whichever rating was theirs.
        sides = zip((row.white, row.black), texts[row.line], strict=True) if row.black is not None else ()
        for person, text in sides:
            # Without a list, the event decides which one it will be.
            key = (person, row.list_name, None if row.list_name else row.event, row.date[:7])
            if (rating := rating_in(text)) and latest.get(key) != rating:
                latest[key] = rating
                ratings.append(FileRating(person, rating, row.list_name, row.event, row.date))
    return ratings


def unread_ratings_warning(texts: Mapping[int, tuple[str, str]]) -> list[str]:
    """Under three digits, a number is a program's mark for no rating."""
    cells = dict.fromkeys(text for pair in texts.values() for text in pair)
    unread = [quoted(text) for text in cells if sum(map(str.isdigit, text.strip("0"))) > 2 and not rating_or_none(text)]
    return [f"These are not ratings, and were left out: {listed(unread, 5)}."] if unread else []
