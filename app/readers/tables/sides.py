"""What shows only once a table's games are read: colours, the totals of matches, and games that are listed twice."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import compress
from operator import attrgetter

from app.domain.boards import Colour
from app.domain.messages import Message
from app.domain.names import name_key
from app.domain.remedies import Field, Supply
from app.domain.results import HALF_POINTS, MIRRORED
from app.domain.words import counted
from app.readers.faults import file_fault
from app.readers.game_rows import Entry, name_of
from app.readers.records import GameFile, GameRow, ReadOptions
from app.readers.tables.table import Table
from app.readers.values.colours import colour_of
from app.readers.values.player_cells import split_player
from app.readers.values.results import half_points_of
from app.readers.words import OPPONENT

_MOST_BOARDS = 200
_LIKE_A_SLIP = ((4, 0), (2, 2), (0, 4))
"""2-0, 1-1 and 0-2 between two names are more often a typing slip or two games than a match."""


class Sides:
    """`Sides` holds, by line, what a row says of its players beside their names."""

    def __init__(self) -> None:
        self.ratings: dict[int, tuple[str, str]] = {}
        self.colours_known: dict[int, bool] = {}
        self._first_colours: dict[int, str] = {}

    def note(self, line: int, printed: tuple[str, str], ratings: tuple[str, str], colour: str) -> None:
        first, second = map(split_player, printed)
        self.ratings[line] = ratings[0].strip() or first.rating, ratings[1].strip() or second.rating
        if colour := colour.strip().casefold() or first.colour or {"w": "b", "b": "w"}.get(second.colour, ""):
            self._first_colours[line] = colour

    def give_colours(self, file: GameFile) -> None:
        """`give_colours` puts White first wherever a row says who that was."""
        if not self._first_colours and not self.colours_known:
            return
        texts = set(self._first_colours.values())
        for index, row in enumerate(file.rows):
            if row.black is None:
                continue
            colour = colour_of(self._first_colours.get(row.line, ""), texts)
            if colour is Colour.BLACK:
                row = row._replace(white=row.black, black=row.white, result=MIRRORED[row.result])
            known = bool(colour) or self.colours_known.get(row.line, row.colours_known)
            file.rows[index] = row._replace(colours_known=known)


def match_totals(file: GameFile, refused: Iterable[Entry], *, home_comes_first: bool) -> set[int]:
    """These lines are no games, but the sums of the boards below or above them. They cease to be problems."""
    scored = [(line, names, total) for line, _, *names, result, _ in refused if (total := half_points_of(result))]
    if not scored:
        return set()
    playing, lines, totals = {name_key(person.name) for person in file.people}, [row.line for row in file.rows], set()
    for line, names, total in scored:
        keys = {name_key(name_of(name)) for name in names} - {""}
        if sum(total) <= 2 or keys & playing or (keys and total in _LIKE_A_SLIP):
            continue
        at = bisect(lines, line)
        below, above = range(at, min(at + _MOST_BOARDS, len(lines))), range(at - 1, max(at - _MOST_BOARDS, 0) - 1, -1)
        if boards := _adding_up(file.rows, below, total) or _adding_up(file.rows, above, total):
            totals.add(line)
            for index in boards if home_comes_first else ():
                file.rows[index] = file.rows[index]._replace(colours_known=False)
    file.problems = [problem for problem in file.problems if problem.line not in totals]
    return totals


def _adding_up(rows: Sequence[GameRow], indexes: range, total: tuple[int, int]) -> range | None:
    """A bye is a board that one team left empty, and does not show which."""
    first = second = either = 0
    for count, index in enumerate(indexes, 1):
        if (rows[index].date, rows[index].event) != (rows[indexes[0]].date, rows[indexes[0]].event):
            return None
        own, other = HALF_POINTS[rows[index].result]
        if rows[index].black is None:
            either += own
        else:
            first, second = first + own, second + other
        if first + second + either == sum(total) and first <= total[0] and second <= total[1]:
            return indexes[:count]
    return None


def settle_both_sides(file: GameFile, table: Table, options: ReadOptions) -> None:
    """Where each player has a row for each of their games, every game stands twice."""
    if options.both_sides is False:
        return
    by_player = any(table.sample.heading(index).startswith(OPPONENT) for index in table.columns.values())
    if not (options.both_sides or by_player or _may_all_be_mirrored(file.rows)):
        return
    twins = _mirror_images(file)
    if options.both_sides:
        file.rows = [row for index, row in enumerate(file.rows) if index not in twins]
        file.warnings.append(
            Message(
                "{rows} gave a game again from its other side, and counted once.",
                code="both-sides-counted-once",
                rows=counted(len(twins), "row"),
            )
        )
        return
    games = [row for row in file.rows if row.black is not None]
    # Two players who swap colours for a second game have one such pair by chance.
    is_return_game = len({frozenset((row.white, row.black)) for row in games}) == 1 and not (
        by_player or options.columns
    )
    if twins and not is_return_game and (by_player or 2 * len(twins) == len(games)):
        again, first = next(iter(twins.items()))
        raise file_fault(
            file.name,
            file.rows[again].line,
            "This row is line {first} seen from the other side, and the file has {pairs} like that. If each pair is "
            "one game, {once}. If they are return games, {twice}.",
            code="both-sides-or-return-games",
            first=file.rows[first].line,
            pairs=counted(len(twins), "pair"),
            once=Supply(Field.BOTH_SIDES),
            twice=Supply(Field.RETURN_GAMES),
        )


def _may_all_be_mirrored(rows: Sequence[GameRow]) -> bool:
    """`_may_all_be_mirrored` spares a long file the search: if all are mirrored, the first day has as many of each
    result as of its opposite.
    """
    if not rows:
        return False
    of_first_day = compress(rows, map(rows[0].date.__eq__, map(attrgetter("date"), rows)))
    results = Counter(row.result for row in of_first_day if row.black is not None)
    return results.total() % 2 == 0 and all(results[result] == results[other] for result, other in MIRRORED.items())


def _mirror_images(file: GameFile) -> dict[int, int]:
    """`_mirror_images` gives the index of each row that repeats an earlier one from the other side, with that one's."""
    keys = [name_key(person.name) for person in file.people]
    waiting, twins = defaultdict[object, list[int]](list), {}
    for index, row in enumerate(file.rows):
        if row.black is None:
            continue
        occasion = row.date, row.event, row.round, row.list_name
        if earlier := waiting[occasion, keys[row.black], keys[row.white], MIRRORED[row.result]]:
            twins[index] = earlier.pop(0)
        else:
            waiting[occasion, keys[row.white], keys[row.black], row.result].append(index)
    return twins
