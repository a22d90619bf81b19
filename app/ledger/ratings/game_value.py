"""What a game does to its players' ratings: one that is stored in an open month, or one that is yet to be played."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from app.domain.lists import ListName
from app.domain.months import Day, Month, month_in_words
from app.domain.results import FORFEITS
from app.domain.words import counted, decimal_text
from app.ledger.games.periods import dates_of
from app.ledger.ratings.replay import conditions_of, rated_for
from app.ledger.transaction.ledger import Ledger
from app.rating.placement import own_placement
from app.rating.records import Game, Games
from app.rating.replay import replay
from app.rating.rules import Rules
from app.rating.working import WHY_LEFT_OUT, GameLine, LeftOut, Working
from app.storage import entries, games
from app.storage.games import StoredGame


def worth_in_words(ledger: Ledger, game: StoredGame) -> str:
    if not game.is_to_be_rated:
        kind = "A forfeit" if game.result in FORFEITS else "An unrated game"
        return f"{kind} counts in standings, and moves no rating."
    rated = rated_for(ledger, game.period, game.players)
    lines = [
        f"{ledger.roster.name(player)}: {_in_words(rated.workings[game.list_name, player], game.id, rated.rules)}"
        for player in game.players
    ]
    return "\n  ".join([f"At the close of {month_in_words(game.period)}:", *lines])


def _counted_in(working: Working, game: int) -> tuple[GameLine, Fraction | None]:
    """The game's line comes with its rating points, or with None where it moves no rating."""
    line = next(line for line in working.lines if line.game == game)
    if line.left_out or not working.change or line.expected is None:
        return line, None
    return line, working.change.cut_k * (line.score - line.expected)


def _in_words(working: Working, game: int, rules: Rules) -> str:
    line, points = _counted_in(working, game)
    if line.left_out:
        return f"does not count, because {WHY_LEFT_OUT[line.left_out]}"
    if points is not None:
        return decimal_text(points, 2, signed=True)
    if working.first is None:
        pooled = sum(part.games for part in working.pool)
        if pooled >= rules.first_games:
            return f"unrated, with {counted(pooled, 'game')}; a first rating still takes half a point"
        return f"unrated, now {pooled} of {rules.first_games} games for a first rating"
    floor = f", under the floor of {rules.floor}" if rules.is_under_floor(working.first.rating) else ""
    what = "figure" if rules.keep_figures else "rating"
    return f"first {what} so far {working.first.rating} from {counted(working.first.games, 'game')}{floor}"


class ComingGame(NamedTuple):
    white: int
    black: int
    list_name: ListName
    event_id: int | None


class Stakes(NamedTuple):
    """The stakes are in rating points, before the month's sum is rounded."""

    win: Fraction
    draw: Fraction
    loss: Fraction


class _Supposed(NamedTuple):
    game: Game
    list_name: ListName
    period: Month


def stakes_of(
    ledger: Ledger, coming: Sequence[ComingGame], date: Day
) -> dict[tuple[ComingGame, int], Stakes | LeftOut | str]:
    """The stakes are by game and player.

    A reason in place of figures says why the game moves no rating of theirs.
    """
    supposed = {}
    for number, each in enumerate(coming, games.next_game_id(ledger.store)):
        period, basis = own_placement(date, *dates_of(ledger, each.event_id))
        game = Game(each.white, each.black, 0, basis, each.event_id, date, number)
        supposed[each] = _Supposed(game, each.list_name, max(period, ledger.oldest_open()))
    if not supposed:
        return {}
    white_wins, draw, black_wins = (_worth(ledger, list(supposed.values()), half_points) for half_points in (2, 1, 0))
    stakes: dict[tuple[ComingGame, int], Stakes | LeftOut | str] = {}
    for each, (game, _, _) in supposed.items():
        for player, outcomes in (
            (each.white, (white_wins, draw, black_wins)),
            (each.black, (black_wins, draw, white_wins)),
        ):
            worth = [outcome[game.id, player] for outcome in outcomes]
            figures = [figure for figure in worth if isinstance(figure, Fraction)]
            stakes[each, player] = (
                Stakes(*figures) if figures == worth else next(w for w in worth if not isinstance(w, Fraction))
            )
    return stakes


def _worth(
    ledger: Ledger, supposed: Sequence[_Supposed], white_half_points: int
) -> dict[tuple[int, int], Fraction | LeftOut | str]:
    """The open months are rated as a close would rate them, with these games among the stored ones."""
    store = ledger.store
    months = range(
        min(ledger.oldest_open(), *(each.period for each in supposed)), max(each.period for each in supposed) + 1
    )
    last_use = games.last_use_of_basis(store, months)
    for game, _, period in supposed:
        if game.basis < period:
            last_use[game.basis] = max(period, last_use.get(game.basis, period))

    def games_of(month: Month) -> Games:
        found = {list_name: list(stored) for list_name, stored in games.games_to_rate(store, month).items()}
        for game, list_name, period in supposed:
            if period == month:
                found[list_name].append(game._replace(white_half_points=white_half_points))
        return found

    players = {player for each in supposed for player in (each.game.white, each.game.black)}
    rated_months = replay(
        conditions_of(ledger), months, games_of, last_use, lambda month: entries.lists_after(store, month), players
    )
    return {
        (game.id, player): _worth_of_line(rated.workings[list_name, player], game.id)
        for rated in rated_months
        for game, list_name, period in supposed
        if period == rated.month
        for player in (game.white, game.black)
    }


def _worth_of_line(working: Working, game: int) -> Fraction | LeftOut | str:
    line, points = _counted_in(working, game)
    return (line.left_out or "it counts towards a first rating") if points is None else points
