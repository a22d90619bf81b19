"""PGN, of which only the tags are read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial

from app.domain.errors import Refusal
from app.domain.lists import ListName
from app.domain.progress import Progress
from app.domain.words import listed
from app.readers.faults import file_fault, quoted
from app.readers.game_rows import Entry, WrittenGames, fill_games
from app.readers.records import FileRating, GameFile, Problem, ReadOptions
from app.readers.source.text import Text
from app.readers.values.cells import read_rating
from app.readers.values.results import read_result, says_unplayed
from app.readers.values.time_controls import list_for_seconds

_NEEDED = ("white", "black", "result")
_READ = {*_NEEDED, "date", "utcdate", "event", "round", "timecontrol", "whitefideid", "blackfideid", "whiteelo",
         "blackelo", "termination", "variant"}  # fmt: skip
_USUAL_CHESS = {"", "?", "standard", "chess", "normal", "from position"}

# A value ends at the quotation mark before the bracket, because many programs do not escape those inside it.
_TAG = re.compile(r'\[\s*(\w+)\s*["“”](.{0,2000}?)["“”]\s*\]')
_TAG_START = re.compile(r'\[\s*(\w+)\s*["“”]')
_TAG_AFTER_MOVES = re.compile(r'(?:1-0|0-1|1/2|\*)[\s\ufeff]*(?=\[\w+ ")')
# Not with its quotation marks doubled, as in a cell of a CSV file.
_TELLING_TAG = re.compile(r'^[ \t]*\[(?:Event|White|Black|Result) +["“”](?!"[^\]])', re.MULTILINE | re.IGNORECASE)
_ESCAPE = re.compile(r'\\(["\\])')
_HAS_MONTH = re.compile(r"(?![0-9?]{4}\.\?)[^?]")


@dataclass
class _Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    broken_line: int | None = None
    has_moves: bool = False


def looks_like_pgn(head: str) -> bool:
    return _TELLING_TAG.search(head) is not None


def read_pgn(file: GameFile, text: Text, options: ReadOptions, progress: Progress) -> None:
    elo_tags: dict[int, tuple[str, str]] | None = {} if options.ratings else None
    entries = partial(_entries, text, elo_tags)
    fill_games(
        file,
        WrittenGames(entries, ("time_control", "event", "round"), read_result, list_for_seconds),
        options,
        progress,
    )
    if not (file.rows or file.problems or file.not_yet_played):
        raise file_fault(file.name, None, 'No game has tags such as [White "…"]. Export the games as PGN again.')
    if elo_tags:
        file.ratings = _earliest_ratings(file, elo_tags)


def _entries(
    text: Text, elo_tags: dict[int, tuple[str, str]] | None, file: GameFile, progress: Progress
) -> Iterator[Entry]:
    variants, is_unplayed = Counter[str](), cache(says_unplayed)
    for game in _games(_tag_groups(text.lines(progress))):
        tags = game.tags
        if game.broken_line:
            file.problems.append(Problem(game.broken_line, 'The tag is not closed. End it with "].'))
        elif missing := [tag.title() for tag in _NEEDED if tag not in tags]:
            file.problems.append(Problem(game.line, f"The game has no {' or '.join(missing)} tag. Add it."))
        else:
            date = tags.get("date", "")
            white, black = ((tags[side], tags.get(f"{side}fideid", ""), "") for side in ("white", "black"))
            details = (tags.get("timecontrol", ""), tags.get("event", ""), tags.get("round", ""))
            if elo_tags is not None:
                elo_tags[game.line] = (tags.get("whiteelo", ""), tags.get("blackelo", ""))
            if "variant" in tags and tags["variant"].lower() not in _USUAL_CHESS:
                variants[tags["variant"]] += 1
            result = tags["result"] + " unplayed" * is_unplayed(tags.get("termination", ""))
            yield (
                game.line,
                date if _HAS_MONTH.match(date) else tags.get("utcdate", date),
                white,
                black,
                result,
                details,
            )
    if variants:
        named = listed([f"{quoted(variant)} ({count:,})" for variant, count in variants.items()])
        file.warnings.append(f"Games of these variants were read as ordinary games: {named}.")


def _games(groups: Iterable[_Game]) -> Iterator[_Game]:
    """Joins the groups that only an empty line parts. A game need not have moves, so a repeated tag also ends it."""
    game = None
    for group in groups:
        if game and not game.has_moves and game.tags.keys().isdisjoint(group.tags):
            game = _Game(game.line, game.tags | group.tags, game.broken_line or group.broken_line, group.has_moves)
            continue
        if game and (game.tags or game.broken_line):
            yield game
        game = group
    if game and (game.tags or game.broken_line):
        yield game


def _tag_groups(lines: Iterable[str]) -> Iterator[_Game]:
    """Each run of tag lines, cut where a tag comes again."""
    group, in_tags = None, False
    for number, line in enumerate(lines, 1):
        line = line.strip().lstrip("\ufeff")
        if not line.startswith("["):
            if line.startswith((";", "%")):
                continue
            in_tags = False
            if group and line:
                group.has_moves = True
            # Files that were joined without a line end have the next game's first tag behind the result.
            if not (line.endswith('"]') and (joint := _TAG_AFTER_MOVES.search(line))):
                continue
            line = line[joint.end() :]
        for tag, value in _tags_in(line):
            if group is None or not in_tags or _starts_another(group, tag):
                if group:
                    yield group
                group, in_tags = _Game(number), True
            if value is None:
                group.broken_line = number
            elif tag in _READ:
                group.tags[tag] = _ESCAPE.sub(r"\1", value) if "\\" in value else value
    if group:
        yield group


def _tags_in(line: str) -> list[tuple[str, str | None]]:
    """No value: a tag that matters was cut short. A comment that begins `[White has` holds no tag."""
    if not (start := _TAG_START.match(line)):
        return []
    if tags := _TAG.findall(line):
        return [(tag.lower(), value) for tag, value in tags]
    return [(start[1].lower(), None)] if start[1].lower() in _READ else []


def _starts_another(group: _Game, tag: str) -> bool:
    return tag in group.tags and (tag in _NEEDED or all(needed in group.tags for needed in _NEEDED))


def _earliest_ratings(file: GameFile, elo_tags: dict[int, tuple[str, str]]) -> list[FileRating]:
    rating_in = cache(_rating_or_none)
    earliest: dict[tuple[int, ListName | None, str | None], FileRating] = {}
    for row in file.rows:
        texts = elo_tags[row.line]
        # A bye is left out: its player stands as White, whichever Elo tag was theirs.
        sides = [(row.white, texts[0]), (row.black, texts[1])] if row.black is not None else []
        for person, text in sides:
            # Without a list, the event decides which one it will be.
            key = (person, row.list_name, None if row.list_name else row.event)
            if (rating := rating_in(text)) and (key not in earliest or row.date < earliest[key].date):
                earliest[key] = FileRating(person, rating, row.list_name, row.event, row.date)
    return sorted(earliest.values(), key=lambda rating: rating.date)


def _rating_or_none(text: str) -> int | None:
    try:
        return read_rating(text)
    except Refusal:
        return None
