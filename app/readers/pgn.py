"""PGN, of which only the tags and the closing result are read."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial

from app.domain.errors import Refusal
from app.domain.lists import ListName
from app.domain.messages import Message
from app.domain.progress import Progress
from app.domain.results import PLAYED
from app.domain.words import listed
from app.readers.faults import LIST, file_fault
from app.readers.game_rows import Entry, WrittenGames, fill_games
from app.readers.hints import settle_hints
from app.readers.records import GameFile, Problem, ReadOptions, Unused
from app.readers.row_ratings import ratings_in_rows
from app.readers.source.text import Text
from app.readers.values import cells
from app.readers.values.likeness import reads
from app.readers.values.player_cells import without_title
from app.readers.values.results import read_result, says_unplayed
from app.readers.values.time_controls import list_for_seconds

_NEEDED = ("white", "black", "result")
_READ = {*_NEEDED, "date", "utcdate", "event", "round", "timecontrol", "whitefideid", "blackfideid", "whiteelo",
         "blackelo", "termination", "variant", "eventtype", "whitetimecontrol", "blacktimecontrol"}  # fmt: skip
_OF_THE_MOVES = {"eco", "opening", "variation", "subvariation", "plycount", "annotator"}
"""These tags have no bearing on who played, when, or with what result."""
_EACH_SIDE = "\0"
"""It joins White's time control to Black's."""
_CLOSING_RESULT = re.compile(r"(?:^|[\s}).])(1-0|0-1|1/2-1/2)$")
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
    """`moves` is the first line of the movetext, or all of an abandoned game's."""
    last_line: str = ""
    """`last_line` is the last line of the movetext."""


def looks_like_pgn(head: str) -> bool:
    return _TELLING_TAG.search(head) is not None


def read_pgn(file: GameFile, text: Text, options: ReadOptions, progress: Progress) -> None:
    elo_tags: dict[int, tuple[str, str]] | None = {} if options.ratings else None
    entries = partial(_entries, text, elo_tags)
    written = WrittenGames(
        entries,
        ("time_control", "event", "round", "variant"),
        read_result,
        _list_of,
        read_name=lambda name: without_title(cells.read_name(name)),
        is_variant=lambda variant: variant.lower() not in _USUAL_CHESS,
    )
    fill_games(file, written, options, progress)
    settle_hints(file, [])
    if not (file.rows or file.problems or file.not_yet_played):
        raise file_fault(
            file.name,
            None,
            'No game has tags such as [White "…"]. Export the games as PGN again.',
            code="pgn-without-tags",
        )
    if elo_tags:
        file.ratings = ratings_in_rows(file, elo_tags)


def _list_of(text: str) -> ListName:
    lists = {list_for_seconds(each) for each in text.split(_EACH_SIDE)}
    if len(lists) > 1:
        sentence = "The two sides' time controls belong to different lists. Name the list with {list}."
        raise Refusal(sentence, code="time-odds", list=LIST)
    return lists.pop()


def _time_control(tags: dict[str, str]) -> str:
    if not cells.is_nothing(both := tags.get("timecontrol", "")):
        return both
    each = (tags.get(f"{side}timecontrol", "") for side in ("white", "black"))
    # ChessBase gives no clock, but marks an event as `swiss (rapid)`.
    named = re.findall("rapid|blitz", tags.get("eventtype", ""))
    return _EACH_SIDE.join([text for text in each if not cells.is_nothing(text)] or named)


@lru_cache(maxsize=256)
def _disagree(tag: str, closing: str) -> bool:
    return reads(read_result, tag) and read_result(tag) in (None, *PLAYED) and read_result(tag) != read_result(closing)


def _entries(
    text: Text, elo_tags: dict[int, tuple[str, str]] | None, file: GameFile, progress: Progress
) -> Iterator[Entry]:
    is_unplayed, unread, disagreeing = cache(says_unplayed), dict[str, None](), list[str]()
    for game in _games(_tag_groups(text.lines(progress), unread)):
        tags, closing = game.tags, _CLOSING_RESULT.search(game.last_line[-9:])
        if closing and _disagree(tags.setdefault("result", closing[1]), closing[1]):
            disagreeing.append(str(game.line))
        if game.broken_line:
            file.problems.append(
                Problem(game.broken_line, Message('The tag is not closed. End it with "].', code="tag-not-closed"))
            )
        elif missing := [tag.title() for tag in _NEEDED if tag not in tags]:
            message = Message("The game has no {tags} tag. Add it.", code="tag-missing", tags=" or ".join(missing))
            file.problems.append(Problem(game.line, message))
        else:
            date = tags.get("date", "")
            white, black = ((tags[side], tags.get(f"{side}fideid", ""), "") for side in ("white", "black"))
            details = (_time_control(tags), tags.get("event", ""), tags.get("round", ""), tags.get("variant", ""))
            if elo_tags is not None:
                elo_tags[game.line] = (tags.get("whiteelo", ""), tags.get("blackelo", ""))
            elif "whiteelo" in tags or "blackelo" in tags:
                unread |= dict.fromkeys(("WhiteElo", "BlackElo"))
            unplayed = "termination" in tags and (is_unplayed(tags["termination"]) or _never_began(game))
            yield (
                game.line,
                date if _HAS_MONTH.match(date) else tags.get("utcdate", date),
                white,
                black,
                tags["result"] + " unplayed" * unplayed,
                details,
            )
    if disagreeing:
        sentence = "The moves end with another result than the Result tag, which was used. See lines {lines}."
        file.warnings.append(Message(sentence, code="results-disagree", lines=listed(disagreeing)))
    file.leave_out(Unused.PGN_TAGS, (tag for tag in unread if tag.lower() not in _OF_THE_MOVES))


def _is_abandoned(game: _Game) -> bool:
    return "abandon" in game.tags.get("termination", "").lower()


def _never_began(game: _Game) -> bool:
    """The game was abandoned before both sides had moved.

    A game with no movetext at all may only have lost its moves.
    """
    return bool(game.moves) and _is_abandoned(game) and len(_MOVE.findall(_COMMENT.sub("", game.moves))) < 2


def _games(groups: Iterable[_Game]) -> Iterator[_Game]:
    """`_games` joins the groups that only an empty line parts.

    A game need not have moves, so a repeated tag also ends it.
    """
    game = None
    for group in groups:
        if game and not game.moves and game.tags.keys().isdisjoint(group.tags):
            game = _Game(
                game.line, game.tags | group.tags, game.broken_line or group.broken_line, group.moves, group.last_line
            )
            continue
        if game and (game.tags or game.broken_line):
            yield game
        game = group
    if game and (game.tags or game.broken_line):
        yield game


def _tag_groups(lines: Iterable[str], unread: dict[str, None]) -> Iterator[_Game]:
    """A group is a run of tag lines, cut where a tag comes again. The names of the other tags go into `unread`."""
    group, in_tags, in_moves = None, False, False
    for number, line in enumerate(lines, 1):
        line = line.strip().lstrip("\ufeff")
        if not line.startswith("["):
            if line.startswith((";", "%")):
                continue
            in_tags = False
            if group and line and (not group.moves or (_is_abandoned(group) and len(group.moves) < _LONGEST_OPENING)):
                group.moves += f"{line}\n"
            # Text that stands apart, below the moves, belongs to no game.
            if group and line and (in_moves or not group.last_line):
                group.last_line, in_moves = line, True
            in_moves = in_moves and bool(line)
            # Files that were joined without a line end have the next game's first tag behind the result.
            if not (line.endswith('"]') and (joint := _TAG_AFTER_MOVES.search(line))):
                continue
            line = line[joint.end() :]
        for spelled, tag, value in _tags_in(line):
            if group is None or not in_tags or _starts_another(group, tag):
                if group:
                    yield group
                group, in_tags = _Game(number), True
            if value is None:
                group.broken_line = number
            elif tag in _READ:
                group.tags[tag] = _ESCAPE.sub(r"\1", value) if "\\" in value else value
            else:
                unread[spelled] = None
    if group:
        yield group


@lru_cache(maxsize=4096)
def _tags_in(line: str) -> Sequence[tuple[str, str, str | None]]:
    """A missing value means that a tag that matters was cut short. A comment that begins `[White has` holds no tag."""
    if not (start := _TAG_START.match(line)):
        return []
    if tags := _TAG.findall(line):
        return [(tag, tag.lower(), value) for tag, value in tags]
    return [(start[1], start[1].lower(), None)] if start[1].lower() in _READ else []


def _starts_another(group: _Game, tag: str) -> bool:
    return tag in group.tags and (tag in _NEEDED or all(needed in group.tags for needed in _NEEDED))
