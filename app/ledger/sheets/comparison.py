"""Which row of the last version each row of a new file is. Order is evidence."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from app.domain.months import Day
from app.ledger.sheets.ends import Ends
from app.ledger.sheets.order import embedding, runs_in_order
from app.ledger.sheets.rows import STATED_DATES, Row, differences, distance, opponents, outcome

MOST_EDITS = 2
"""In a row that is taken for an edited one, unless it also stands in that row's very place."""

_ALL_PAIRS_UP_TO = 2500
_NEAREST_ALIKE = 12
_SURELY_MOVED = 3
"""So many undated rows that stand elsewhere together were moved. Fewer may be games that were played again."""


class Link(NamedTuple):
    """Positions in the last version and in the file."""

    old: int
    new: int


@dataclass
class Comparison:
    partners: list[int | None]
    """For each row of the file, its position in the last version."""
    changed: set[int] = field(default_factory=set)
    """Rows of the file that differ from their partners."""
    doubtful: set[int] = field(default_factory=set)
    """Rows that equal their partners, and may yet be games that were played again."""
    declined: list[Link] = field(default_factory=list)
    """Would be linked, but the organiser said that they are different games."""
    resorted: bool = False

    def links(self) -> Iterator[Link]:
        return (Link(old, new) for new, old in enumerate(self.partners) if old is not None)


class _Gap(NamedTuple):
    """The rows between two unchanged neighbours."""

    olds: list[int]
    news: list[int]
    opens: bool
    closes: bool
    """Whether it is at the top of the sheet, and at the bottom."""


def compare(
    old: Sequence[Row],
    new: Sequence[Row],
    *,
    sorted_by_name: bool = False,
    are_different: Callable[[Link], bool] = lambda _: False,
) -> Comparison:
    return _Comparer(old, new, are_different).run(sorted_by_name)


def agree(old: Row, new: Row) -> bool:
    return (old.white_id in (new.white_id, new.black_id)) and not differences(old, new)


class _Comparer:
    def __init__(self, old: Sequence[Row], new: Sequence[Row], are_different: Callable[[Link], bool]) -> None:
        self.old, self.new, self._are_different = old, new, are_different
        self.found = Comparison([None] * len(new))
        self._taken = bytearray(len(old))
        self._most_edits: dict[int, int] = {}
        """For an old row whose likeliest partner was declined."""
        self._declined: set[Link] = set()
        self._played_again: set[int] = set()
        """Rows of the file that were said not to be the old row that they equal."""
        self._key = _key_for(old, new)

    def run(self, sorted_by_name: bool) -> Comparison:
        if places := self._places_if_only_grown():
            for position, place in enumerate(places):
                self.found.partners[place] = position
            return self.found
        olds, news = range(len(self.old)), range(len(self.new))
        anchors = [
            Link(run.old + step, run.new + step)
            for run in runs_in_order(list(map(self._key, self.old)), list(map(self._key, self.new)))
            for step in range(run.length)
        ]
        for link in anchors:
            self._take(link)
        gaps = self._gaps(anchors)
        moved = self._equal_rows(self._free_olds(olds), self._free_news(news))
        self.found.resorted = self._was_resorted(anchors, moved, gaps)
        for link in moved:
            if self.found.resorted or self._both_dated(link):
                self._take(link)
        if self.found.resorted:
            self._take_agreeing(self._free_olds(olds), self._free_news(news))
            self._take_closest(self._free_olds(olds), self._free_news(news))
            return self.found
        gaps = self._gaps(sorted(anchors + [link for gap in gaps for link in self._take_runs_of_outcomes(gap)]))
        self._take_moved(gaps)
        if sorted_by_name:
            self._take_closest(self._free_olds(olds), self._free_news(news), is_likely=self._share_a_player)
        for gap in gaps:
            self._take_closest(self._free_olds(gap.olds), self._free_news(gap.news), gap)
        self._take_moved(gaps, last_chance=True)
        self._take_edited_and_moved(gaps, others_moved=any(self.found.partners[link.new] == link.old for link in moved))
        # An edit may have shown that rows were moved, and a row that was declined leaves its like to be asked about.
        played_again = None
        while played_again != self._played_again:
            played_again = set(self._played_again)
            self._take_moved(gaps, last_chance=True)
        return self.found

    def _places_if_only_grown(self) -> list[int] | None:
        key = self._key
        if places := embedding(self.old, self.new, lambda old, new: key(old) == key(new)):
            return places
        places = embedding(self.old, self.new, agree)
        # An empty cell agrees with anything, so a row that is still there to the letter has the better claim.
        if places and Counter(map(key, self.old)) <= Counter(map(key, self.new)):
            return None
        return places

    def _take(self, link: Link) -> None:
        self.found.partners[link.new], self._taken[link.old] = link.old, True

    def _take_unless_declined(self, link: Link) -> bool:
        """For a link that needs the organiser's word."""
        if link in self._declined:
            return False
        is_changed = differences(self.old[link.old], self.new[link.new])
        if self._are_different(link):
            self._declined.add(link)
            self._played_again.update(() if is_changed else [link.new])
            self.found.declined.append(link)
            return False
        self._take(link)
        (self.found.changed if is_changed else self.found.doubtful).add(link.new)
        return True

    def _has_rows_out_of_order(self) -> bool:
        return any(one.old > other.old for one, other in pairwise(self.found.links()))

    def _is_free(self, link: Link) -> bool:
        return not self._taken[link.old] and self.found.partners[link.new] is None

    def _free_olds(self, olds: Iterable[int]) -> list[int]:
        return [each for each in olds if not self._taken[each]]

    def _free_news(self, news: Iterable[int]) -> list[int]:
        return [each for each in news if self.found.partners[each] is None]

    def _both_dated(self, link: Link) -> bool:
        return self.old[link.old].is_dated and self.new[link.new].is_dated

    def _share_a_player(self, link: Link) -> bool:
        return not set(self.old[link.old].players).isdisjoint(self.new[link.new].players)

    def _gaps(self, anchors: Sequence[Link]) -> list[_Gap]:
        """The first and the last are there even if they are empty."""
        gaps, before = [], Link(-1, -1)
        for after in [*anchors, Link(len(self.old), len(self.new))]:
            opens, closes = before.old < 0, after.old == len(self.old)
            if opens or closes or after.old - before.old > 1 or after.new - before.new > 1:
                olds, news = range(before.old + 1, after.old), range(before.new + 1, after.new)
                gaps.append(_Gap(self._free_olds(olds), self._free_news(news), opens, closes))
            before = after
        return gaps

    def _equal_rows(self, olds: Sequence[int], news: Sequence[int]) -> list[Link]:
        waiting = defaultdict(list)
        for position in reversed(olds):
            waiting[self._key(self.old[position])].append(position)
        return [Link(same.pop(), each) for each in news if (same := waiting.get(self._key(self.new[each])))]

    def _agreeing_rows(self, olds: Sequence[int], news: Sequence[int]) -> list[Link]:
        """Equal rows, and then those that are equal but for empty cells."""
        links = self._equal_rows(olds, news)
        linked_olds, linked_news = {link.old for link in links}, {link.new for link in links}
        waiting = defaultdict(list)
        for position in olds:
            if position not in linked_olds:
                waiting[outcome(self.old[position])].append(position)
        for each in news:
            alike = waiting.get(outcome(self.new[each]), []) if each not in linked_news else []
            fitting = [position for position in alike if agree(self.old[position], self.new[each])]
            if fitting:
                partner = min(fitting, key=lambda position: self.old[position].date != self.new[each].date)
                alike.remove(partner)
                links.append(Link(partner, each))
        return links

    def _take_agreeing(self, olds: Sequence[int], news: Sequence[int]) -> None:
        for link in self._agreeing_rows(olds, news):
            self._take(link)

    def _was_resorted(self, anchors: Sequence[Link], moved: Sequence[Link], gaps: Sequence[_Gap]) -> bool:
        crosses = _end_to_end(gaps)
        scattered = sum(not crosses(link) for link in moved)
        return len(moved) > max(len(anchors), 1) or (scattered > 1 and 4 * scattered > len(anchors) + len(moved))

    def _take_runs_of_outcomes(self, gap: _Gap) -> list[Link]:
        """Rows that follow each other with the same players and results: a date or an event changed in all of them."""
        olds, news = self._free_olds(gap.olds), self._free_news(gap.news)
        if len(olds) < 2 or len(news) < 2:
            return []
        links = []
        for run in runs_in_order(
            [outcome(self.old[each]) for each in olds], [outcome(self.new[each]) for each in news]
        ):
            for step in range(run.length if run.length > 1 else 0):
                link = Link(olds[run.old + step], news[run.new + step])
                if self._take_close(link):
                    links.append(link)
        return links

    def _take_close(self, link: Link) -> bool:
        if differences(self.old[link.old], self.new[link.new]):
            return self._take_unless_declined(link)
        self._take(link)
        return True

    def _take_moved(self, gaps: Sequence[_Gap], *, last_chance: bool = False) -> None:
        """An undated row that turns up where the sheet grows may be a new game with the same result.

        So at first such a row waits, and the row that it equals may be found edited in its own place.
        """
        for gap in gaps:
            self._take_agreeing(self._free_olds(gap.olds), self._free_news(gap.news))
        olds = self._free_olds(each for gap in gaps for each in gap.olds)
        news = self._free_news(each for gap in gaps for each in gap.news if each not in self._played_again)
        moved = self._agreeing_rows(olds, news)
        arrivals = {link.new for link in moved}
        at_an_end: dict[int, bool] = {}
        """Whether the sheet has new rows at that end too."""
        for end in (gaps[0], gaps[-1]):
            grows = any(each not in arrivals for each in self._free_news(end.news))
            at_an_end |= dict.fromkeys(end.news, grows)
        crosses = _end_to_end(gaps)
        crossing = [link for link in moved if crosses(link)]
        trimmed = len(self._free_olds({*gaps[0].olds, *gaps[-1].olds}))
        others_moved = last_chance and bool(crossing) and self._has_rows_out_of_order()
        for link in moved:
            is_near = abs(link.new - link.old) <= 1
            if self._both_dated(link) or link.new not in at_an_end:
                self._take(link)
            elif crosses(link) and 2 * len(crossing) <= trimmed:
                grows_at_the_other_end = last_chance and not at_an_end[link.new] and any(at_an_end.values())
                left = self._free_olds(gaps[0 if link.old in gaps[0].olds else -1].olds) if last_chance else ()
                if others_moved or grows_at_the_other_end or 0 < len(left) < 2 * len(crossing):
                    self._take_unless_declined(link)
            elif len(crossing if crosses(link) else moved) >= _SURELY_MOVED or is_near:
                self._take(link)
            elif last_chance and (at_an_end[link.new] or self._played_again):
                self._take_unless_declined(link)
            elif last_chance:
                self._take(link)

    def _take_edited_and_moved(self, gaps: Sequence[_Gap], *, others_moved: bool) -> None:
        """In a sheet that is kept sorted, an edit moves the row. But at its ends rows come and go in any case."""
        olds, news = self._free_olds(range(len(self.old))), self._free_news(range(len(self.new)))
        if not olds or not news:
            return
        days = [row.date for row in self.old if row.is_dated]
        rising, falling = days == sorted(days), days == sorted(days, reverse=True)
        last_day = max(days, default="") if rising or falling else ""
        oldest, newest = (gaps[-1], gaps[0]) if falling and not rising else (gaps[0], gaps[-1])
        trimmed, added, at_an_end = set(self._free_olds(oldest.olds)), set(newest.news), {*oldest.news, *newest.news}
        arrivals = [self.new[each] for each in self._free_news(newest.news)]
        ends = Ends(self.old, [self.old[each] for each in sorted(trimmed)], arrivals)

        def is_likely(link: Link) -> bool:
            old, new = self.old[link.old], self.new[link.new]
            if not self._share_a_player(link) or not distance(old, new):
                return False
            if link.new not in at_an_end or others_moved or _is_no_later(new, old, last_day):
                return True
            if link.old not in trimmed or link.new not in added:
                return opponents(old) == opponents(new) or (bool(days) and link.new not in added)
            return ends.may_be_one(old, new)

        self._take_closest(olds, news, is_likely=is_likely)

    def _take_closest(
        self,
        olds: Sequence[int],
        news: Sequence[int],
        gap: _Gap | None = None,
        is_likely: Callable[[Link], bool] = lambda _: True,
    ) -> None:
        if not olds or not news:
            return
        in_place = set(_in_place(olds, news, gap)) if gap else set()
        offsets = {each: offset for offset, each in enumerate(olds)}, {each: offset for offset, each in enumerate(news)}
        ranked = []
        for link in in_place.union(self._candidates(olds, news)):
            old, new = self.old[link.old], self.new[link.new]
            edits, strangers = distance(old, new), len(set(old.players).difference(new.players))
            is_anchored = link in in_place and gap is not None and not (gap.opens and gap.closes)
            if is_anchored and (not strangers or (len(olds) == len(news) and strangers == 1 and edits == 3)):
                edits = min(edits, MOST_EDITS)
            if edits <= MOST_EDITS and is_likely(link):
                shift = abs(offsets[0][link.old] - offsets[1][link.new])
                # Its place is worth one edit, and the same two players half of one.
                cost = 4 * edits + 2 * strangers - (4 if is_anchored else link in in_place)
                ranked.append((cost, strangers, edits, shift, link))
        for _, strangers, edits, _, link in sorted(ranked):
            most = self._most_edits.get(link.old)
            if not self._is_free(link) or (most is not None and (edits > most or strangers > 1)):
                continue
            if not self._take_close(link):
                self._most_edits.setdefault(link.old, edits if link in in_place and not strangers else MOST_EDITS)

    def _candidates(self, olds: Sequence[int], news: Sequence[int]) -> Iterator[Link]:
        if len(olds) * len(news) <= _ALL_PAIRS_UP_TO:
            yield from (Link(one, other) for one in olds for other in news)
            return
        sharing = defaultdict(list)
        for offset, each in enumerate(news):
            for mark in _marks(self.new[each]):
                sharing[mark].append(offset)
        for offset, each in enumerate(olds):
            for mark in _marks(self.old[each]):
                alike = sharing.get(mark, [])
                first = max(0, bisect_left(alike, offset) - _NEAREST_ALIKE // 2)
                yield from (Link(each, news[other]) for other in alike[first : first + _NEAREST_ALIKE])


def _is_no_later(new: Row, old: Row, last_day: Day) -> bool:
    """Whether its date or its round shows that a row is not one of a new evening's."""
    if new.is_dated and new.date < last_day:
        return True
    return bool(old.round) and (old.event_id, old.round) == (new.event_id, new.round) and not new.is_dated


def _marks(row: Row) -> list[Hashable]:
    day = row.date if row.is_dated else None
    return [outcome(row), opponents(row), *((player, day, None) for player in row.players)]


def _in_place(olds: Sequence[int], news: Sequence[int], gap: _Gap) -> Iterator[Link]:
    """As far from an unchanged neighbour as each other. A sheet's ends are none, for rows come and go there."""
    if not gap.opens or gap.closes:
        yield from map(Link, olds, news)
    if not gap.closes:
        yield from map(Link, reversed(olds), reversed(news))


def _end_to_end(gaps: Sequence[_Gap]) -> Callable[[Link], bool]:
    """Whether a link leads from the top of the sheet to its bottom, or the other way."""
    if len(gaps) < 2:
        return lambda _: False
    top, bottom = gaps[0], gaps[-1]
    ways = [(set(top.olds), set(bottom.news)), (set(bottom.olds), set(top.news))]
    return lambda link: any(link.old in olds and link.new in news for olds, news in ways)


def _key_for(old: Sequence[Row], new: Sequence[Row]) -> Callable[[Row], Hashable]:
    """Of the columns that both versions have."""

    def in_both(states: Callable[[Row], object]) -> bool:
        return any(map(states, old)) and any(map(states, new))

    dates, colours = in_both(lambda row: row.is_dated), in_both(lambda row: row.colours_known)
    lists, events = in_both(lambda row: row.list_name), in_both(lambda row: row.event_id)
    rounds, rated = in_both(lambda row: row.round), in_both(lambda row: row.rated is not None)

    def key(row: Row) -> Hashable:
        date, source, white, black, result, list_name, event, number, is_rated, _ = row
        return (
            (white, black, result) if colours else outcome(row),
            dates and source in STATED_DATES and date,
            lists and list_name,
            events and event,
            rounds and number,
            rated and is_rated,
        )

    return key
