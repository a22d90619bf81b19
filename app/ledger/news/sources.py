"""What bulletins and seasons are worked out from. A site gathers it once for all of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from app.domain.lists import ListName
from app.domain.months import Month
from app.ledger.players.membership import Memberships
from app.ledger.ratings.replay import replay_months
from app.ledger.ratings.set_ratings import SetRatings, set_ratings
from app.ledger.transaction.ledger import Ledger
from app.rating.in_force import Source
from app.rating.working import GameLine, Working
from app.storage.games import StoredGame

Workings: TypeAlias = Mapping[Month, Mapping[tuple[ListName, int], Working]]
"""By month, and then by list and player: at least of all who had a game or a starting rating."""

_OWN_FIGURES = (Source.LIST, Source.BORROWED)


@dataclass(frozen=True)
class Sources:
    workings: Workings
    set_ratings: SetRatings
    memberships: Memberships


class Upset(NamedTuple):
    winner: int
    loser: int
    winners_figure: int
    losers_figure: int
    game: StoredGame

    @property
    def gap(self) -> int:
        return self.losers_figure - self.winners_figure


def sources_for(ledger: Ledger, months: range, workings: Workings | None = None) -> Sources:
    """Open months are taken as if closed now."""
    if workings is None:
        replayed = range(max(min(months.start, ledger.oldest_open()), ledger.beginning()), months.stop)
        everyone = [player.id for player in ledger.roster]
        workings = {rated.month: rated.workings for rated in replay_months(ledger, replayed, everyone)}
    return Sources(workings, set_ratings(ledger, months), Memberships(ledger))


def line_of(sources: Sources, game: StoredGame, player: int) -> GameLine | None:
    working = sources.workings.get(game.period, {}).get((game.list_name, player))
    return next((line for line in working.lines if line.game == game.id), None) if working else None


def upsets_in(sources: Sources, games: Iterable[StoredGame]) -> Sequence[Upset]:
    """Rated wins over a higher figure, the widest gap first. A stand-in for an unrated player is no figure."""
    upsets = []
    for game in games:
        winner = next((player for player in game.players if game.half_points_of(player) == 2), None)
        if winner and (line := line_of(sources, game, winner)) and (loser := game.opponent_of(winner)):
            own, theirs = (side.rating if side.source in _OWN_FIGURES else None for side in (line.own, line.opponent))
            if own and theirs and own < theirs:
                upsets.append(Upset(winner, loser, own, theirs, game))
    return sorted(upsets, key=lambda upset: -upset.gap)
