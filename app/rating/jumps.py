"""Where a player's new figure on a list ignores one that they had, and their results do not account for the gap."""

from collections import defaultdict
from typing import NamedTuple

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.rating.month import RatedMonth
from app.rating.records import Lists
from app.rating.tables import expected_hundredths

GENEROUS_K = 40
"""This K is the highest of FIDE's, so that results get the benefit of the doubt."""
LEAST_JUMP = 100


class Jump(NamedTuple):
    player: int
    month: Month
    before: int
    list_before: ListName
    after: int
    explained: int
    """`explained` is what their results in between were worth, had they kept `before`.

    An unknown opponent is their equal.
    """

    @property
    def unexplained(self) -> int:
        """`unexplained` gives the part of the move that results do not account for.

        Those that point the other way account for none.
        """
        move = self.after - self.before
        return max(0, abs(move) - max(0, self.explained if move > 0 else -self.explained))


class _Known(NamedTuple):
    figure: int
    list_name: ListName


class Jumps:
    """One list's months are fed to this in order."""

    def __init__(self, list_name: ListName) -> None:
        self._list_name = list_name
        self._fell_to: dict[int, int] = {}
        self._surplus: defaultdict[int, int] = defaultdict(int)
        """`_surplus` holds score less expected, in hundredths, of those who are known to have a strength but have no
        figure here.
        """
        self.found: list[Jump] = []

    def add(self, rated: RatedMonth) -> None:
        name, in_force = self._list_name, rated.in_force
        having = {player for player, row in in_force[name].items() if row.figure is not None}
        for game in rated.games.get(name, ()):
            for player in {game.white, game.black} - having:
                opponent, half_points = game.opponent_and_half_points(player)
                if own := self._known(in_force, player):
                    theirs = self._known(in_force, opponent) or own
                    self._surplus[player] += 50 * half_points - expected_hundredths(own.figure - theirs.figure)
        for player, row in rated.changed[name].items():
            if row.figure is None:
                if row.missed is not None and (player in having or row.missed == row.entered_with):
                    self._fell_to[player] = row.missed
                continue
            surplus = self._surplus.pop(player, 0)
            if player not in having and (known := self._known(in_force, player)):
                jump = Jump(player, rated.month, *known, row.figure, round(GENEROUS_K * surplus / 100))
                if jump.unexplained >= LEAST_JUMP:
                    self.found.append(jump)
            self._fell_to.pop(player, None)

    def _known(self, lists: Lists, player: int) -> _Known | None:
        """`_known` gives their figure here, the one that they lost here, or that of another list."""
        for name in (self._list_name, *LISTS):
            if (row := lists[name].get(player)) and row.figure is not None:
                return _Known(row.figure, name)
            if name == self._list_name and player in self._fell_to:
                return _Known(self._fell_to[player], name)
        return None
