"""PGN, of which only the tags are read."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial

from app.domain.progress import Progress
from app.domain.words import listed
from app.readers.faults import file_fault, quoted
from app.readers.game_rows import Entry, WrittenGames, fill_games
from app.readers.records import GameFile, Problem, ReadOptions
from app.readers.row_ratings import ratings_in_rows
from app.readers.source.text import Text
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
_COMMENT = re.compile(r"\{[^}]*\}?|\([^()]*\)|;.*|\[.*")
_MOVE = re.compile(r"[a-h]?x?[a-h][1-8]|O-O")
_LONGEST_OPENING = 10_000


@dataclass
class _Game:
    line: int
    tags: dict[str, str] = field(default_factory=dict)
    broken_line: int | None = None
    moves: str = ""
    """The first line of the movetext, or all of an abandoned game's."""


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
        file.ratings = ratings_in_rows(file.rows, elo_tags)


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
            unplayed = "termination" in tags and (is_unplayed(tags["termination"]) or _never_began(game))
            result = tags["result"] + " unplayed" * unplayed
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


def _is_abandoned(game: _Game) -> bool:
    return "abandon" in game.tags.get("termination", "").lower()


def _never_began(game: _Game) -> bool:
    """Abandoned before both sides had moved. A game with no movetext at all may only have lost its moves."""
    return bool(game.moves) and _is_abandoned(game) and len(_MOVE.findall(_COMMENT.sub("", game.moves))) < 2


def _games(groups: Iterable[_Game]) -> Iterator[_Game]:
    """Joins the groups that only an empty line parts. A game need not have moves, so a repeated tag also ends it."""
    game = None
    for group in groups:
        if game and not game.moves and game.tags.keys().isdisjoint(group.tags):
            game = _Game(game.line, game.tags | group.tags, game.broken_line or group.broken_line, group.moves)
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
            if group and line and (not group.moves or (_is_abandoned(group) and len(group.moves) < _LONGEST_OPENING)):
                group.moves += f"{line}\n"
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


@lru_cache(maxsize=4096)
def _tags_in(line: str) -> Sequence[tuple[str, str | None]]:
    """No value: a tag that matters was cut short. A comment that begins `[White has` holds no tag."""
    if not (start := _TAG_START.match(line)):
        return []
    if tags := _TAG.findall(line):
        return [(tag.lower(), value) for tag, value in tags]
    return [(start[1].lower(), None)] if start[1].lower() in _READ else []


def _starts_another(group: _Game, tag: str) -> bool:
    return tag in group.tags and (tag in _NEEDED or all(needed in group.tags for needed in _NEEDED))
