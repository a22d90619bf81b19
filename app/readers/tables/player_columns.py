"""Which column of a table of players holds what, from its headings and its cells."""

import re
from collections.abc import Collection, Mapping

from app.domain.lists import LISTS
from app.domain.names import name_key
from app.readers import words
from app.readers.faults import quoted
from app.readers.tables.table import Places, Reading, Sample, TableKind
from app.readers.values import cells
from app.readers.values.likeness import like_date, like_name, like_rating

_NUMBERS = ("born", "fide_id", "rating", "games", "estimate", *LISTS)
_FEDERATIONS = ("national", "federation", "ecf", "uscf", "acf", "cfc", "knsb", "dsb", "dwz", "ffe", "icu")
_MARKED_RATING = re.compile(r"\D{0,2}[12][0-9]{3}\D{0,3}")
_ABOUT_A_RATING = re.compile("rating|elo|rtg|dwz")
_ANOTHER_RATING = re.compile("perf|peak|max|min|high|low|best|avg|aver|opp|tpr|old|prev|start|change|diff")


_MEMBERS = words.group("member lid players spelers deelnemers joueurs jugadores giocatori")


def _rating_headings(*names: str) -> tuple[str, ...]:
    return tuple(
        form.format(name)
        for form in ("{}", "{}rating", "{}elo", "{}rtg", "fide{}", "elo{}", "rating{}")
        for name in names
    )


_HEADINGS = {
    "name": ("name", "fullname", "playername", "player", *words.FULL_NAME, *words.NAME, *words.PLAYER, *_MEMBERS),
    "first_name": words.FIRST_NAME,
    "middle_name": words.NAME_PARTICLE,
    "last_name": words.LAST_NAME,
    "username": words.USERNAME,
    "born": words.BORN,
    "fide_id": words.compounds(
        ("fide",), words.group("id no number code nr nummer stamnummer ident kenn numero codigo")
    ),
    "national_id": (
        *(f"{body}{word}" for body in _FEDERATIONS for word in ("id", "code", "no", "nr", "number", "ref")),
        *("gradingcode", "gradingref", "ratingcode", "relatienummer", "bondsnummer"),
    ),
    "estimate": ("estimatedrating", "ratingestimate", "estimatedstrength"),
    "classical": (*_rating_headings("classical", "standard", "std"), "regrating", "regularrating", "revisedstandard"),
    "rapid": (*_rating_headings("rapid", "rapide", "rapidplay"), "quickrating", "revisedrapid"),
    "blitz": (*_rating_headings("blitz"), "revisedblitz"),
    "rating": words.RATING,
    "games": ("games", "gamesplayed", "totalgames"),
    **{f"{name}_games": () for name in LISTS},
    "membership": (),
    "namesake_id": (),
    "ratings_from": (),
}


def full_name(texts: Mapping[str, str]) -> str:
    """Beside `surname`, a column headed `name` may hold the whole name or only the rest of it."""
    name, first, middle, last = (texts.get(f"{part}name", "").strip() for part in ("", "first_", "middle_", "last_"))
    if name and set(name_key(f"{first} {middle} {last}").split()) <= set(name_key(name).split()):
        return name
    parts = (first or name, middle, last or (name if first else ""))
    return " ".join(filter(None, parts)) or texts.get("username", "").strip()


def _is_complete(columns: Collection[str]) -> bool:
    return "name" in columns or "username" in columns or ("first_name" in columns and "last_name" in columns)


def _read_named(sample: Sample, places: Places) -> Reading:
    columns = {column: indexes[0] for column, indexes in places.items()}
    return Reading(columns, doubt="" if _is_complete(columns) else "incomplete")


def _read(sample: Sample, places: Places) -> Reading:
    columns = {column: indexes[0] for column, indexes in places.items()}
    headed, doubt = set(columns), ""
    if "name" in columns and not any(map(like_name, sample.cells(columns["name"]))):
        # A heading that is merged over the title and the name stands above the title.
        after = columns["name"] + 1
        columns["name"] += not sample.heading(after) and sample.mostly(after, like_name)
    if not _is_complete(columns.keys() - {"username"}):
        # Nom and Nazwisko also head whole names.
        last = columns.get("last_name")
        if last is not None and sample.mostly(last, lambda cell: " " in cell or "," in cell):
            columns["name"] = columns.pop("last_name")
            headed.add("name")
        elif "username" not in columns:
            doubt = "No heading says which column holds the names."
            _guess_names(sample, columns)
    if not columns.keys() & {"rating", *LISTS}:
        rating = rating_by_cells(sample, columns, is_guess=bool(doubt))
        # With no heading, it may as well be a year of birth.
        if rating is not None and (doubt or sample.heading(rating)):
            columns["rating"] = rating
    for column, indexes in places.items():
        if len(indexes) > 1 and column != "username":
            doubt = f"{len(indexes)} columns are headed {quoted(sample.header[indexes[0]])}."
    return Reading(columns, tuple(column for column in columns if column not in headed), doubt)


def _guess_names(sample: Sample, columns: dict[str, int]) -> None:
    names = [index for index in range(sample.width) if sample.mostly(index, like_name)]
    if len(names) > 1 and not any(sample.mostly(index, lambda cell: " " in cell) for index in names[:2]):
        columns |= {"first_name": names[0], "last_name": names[1]}
    elif names:
        columns["name"] = max(names, key=lambda index: len(set(sample.cells(index))))
    for column in ("first_name", "last_name") if "name" in columns else ():
        columns.pop(column, None)
    if dates := [index for index in sample.others(columns) if sample.mostly(index, like_date)]:
        columns.setdefault("born", dates[0])


def rating_by_cells(sample: Sample, columns: Mapping[str, int], *, is_guess: bool = False) -> int | None:
    """`rating_by_cells` finds the one column of ratings whose heading allows it."""
    found = columns_of_ratings(sample, columns)
    headed = [index for index in found if may_head_ratings(sample.heading(index))]
    return (headed or found)[0] if len(headed) == 1 or (is_guess and found) else None


def may_head_ratings(heading: str) -> bool:
    return heading in ("", *words.PERHAPS_RATING) or bool(
        _ABOUT_A_RATING.search(heading) and not _ANOTHER_RATING.search(heading)
    )


def heads_other_numbers(heading: str) -> bool:
    """Such a heading is understood, and its numbers are nothing that the ledger keeps."""
    known = (*words.NUMBER, *words.START_NUMBER, *words.PLACE, *words.POINTS, *words.BOARD)
    return heading in known or _ANOTHER_RATING.search(heading) is not None


def columns_that_may_be_ratings(sample: Sample, columns: Mapping[str, int]) -> list[int]:
    """These are to be asked about, so their numbers may have marks that are not understood."""
    marked = (index for index in sample.others(columns) if sample.mostly(index, _MARKED_RATING.fullmatch))
    return sorted({*columns_of_ratings(sample, columns), *marked})


def columns_of_ratings(sample: Sample, columns: Mapping[str, int]) -> list[int]:
    """They are sought among the columns that are not read."""

    def fits(cell: str) -> bool:
        return like_rating(cell) or cell == "0" or cells.is_unrated(cell)

    return [
        index
        for index in sample.others(columns)
        if sample.mostly(index, fits) and any(map(like_rating, sample.cells(index)))
    ]


def _is_data(row: list[str]) -> bool:
    return (
        any(map(like_name, row))
        and not PLAYERS.places(row)
        and (len(row) == 1 or any(re.search("[0-9]", cell) for cell in row))
    )


def _is_entry(texts: Mapping[str, str]) -> bool | None:
    name = full_name(texts)
    numbers = [texts[column] for column in _NUMBERS if column in texts]
    if any(re.search("[0-9]", number) for number in numbers):
        return True
    if not name or any(not cells.is_unrated(number) for number in numbers):
        return False
    return None if numbers or re.search("[0-9;\t]", name) else True


PLAYERS = TableKind(
    holds="players",
    headings=_HEADINGS,
    choices=tuple(_HEADINGS),
    is_header=lambda places: _is_complete(places) or "last_name" in places,
    is_complete=_is_complete,
    needs="name, or first name and last name",
    example="name,born,rating",
    is_entry=_is_entry,
    is_data=_is_data,
    read=_read,
    read_named=_read_named,
)
