"""Opponents, colours and byes so far, with the rules that a Keizer, a knockout and casual games share."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from app.domain.boards import BLACK, WHITE, Colour
from app.domain.results import FORFEITS, PAIRING_BYE
from app.pairing.records import ColourRule, Pair, Reason
from app.pairing.rules import can_be_paired
from app.standings.records import Meeting


class History:
    """A forfeit is neither a meeting nor a colour. An outstanding game is both."""

    def __init__(self, meetings: Iterable[Meeting]) -> None:
        """`meetings` are oldest first."""
        self.opponents = defaultdict[int, list[int]](list)
        self._colours = defaultdict[int, list[Colour]](list)
        self._byes = Counter[int]()
        for each in meetings:
            if each.black is None:
                self._byes[each.white] += each.result == PAIRING_BYE
            elif each.result not in FORFEITS:
                self.opponents[each.white].append(each.black)
                self.opponents[each.black].append(each.white)
                if each.colours_known:
                    self._colours[each.white].append(WHITE)
                    self._colours[each.black].append(BLACK)

    def without_the_odd(
        self, ranking: Sequence[int], apart: Mapping[int, set[int]]
    ) -> tuple[list[int], int | None] | None:
        """The odd player is the lowest of those with the fewest byes, unless the rest could not be kept apart then."""
        in_turn = sorted(ranking, key=lambda each: -self._byes[each])[::-1]
        for odd in in_turn if len(ranking) % 2 else [None]:
            if can_be_paired(rest := [each for each in ranking if each != odd], apart):
                return rest, odd
        return None

    def seated(self, higher: int, lower: int, reason: Reason) -> Pair:
        """`reason` has the higher player's number as White's."""
        rule, higher_is_white = ColourRule.LOWER_PLACE, False
        if self._balance(higher) != self._balance(lower):
            rule, higher_is_white = ColourRule.FEWER_WHITES, self._balance(higher) < self._balance(lower)
        elif self._had_black_last(higher) != self._had_black_last(lower):
            rule, higher_is_white = ColourRule.BLACK_LAST, self._had_black_last(higher)
        if higher_is_white:
            return Pair(higher, lower, reason._replace(colour_rule=rule))
        return Pair(lower, higher, reason._replace(white=reason.black, black=reason.white, colour_rule=rule))

    def _balance(self, player: int) -> int:
        return self._colours[player].count(WHITE) - self._colours[player].count(BLACK)

    def _had_black_last(self, player: int) -> bool:
        return self._colours[player][-1:] == [BLACK]
