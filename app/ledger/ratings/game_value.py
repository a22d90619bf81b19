"""What one game in an open month does to its players' ratings."""

from app.domain.months import month_in_words
from app.domain.results import FORFEITS
from app.domain.words import counted, decimal_text
from app.ledger.ratings.replay import rated_for
from app.ledger.transaction.ledger import Ledger
from app.rating.rules import Rules
from app.rating.working import Working
from app.storage.games import StoredGame


def worth_in_words(ledger: Ledger, game: StoredGame) -> str:
    if not game.is_to_be_rated:
        kind = "A forfeit" if game.result in FORFEITS else "An unrated game"
        return f"{kind} counts in standings, and moves no rating."
    rated = rated_for(ledger, game.period, game.players)
    lines = [
        f"{ledger.roster.name(player)}: {_worth(rated.workings[game.list_name, player], game.id, rated.rules)}"
        for player in game.players
    ]
    return "\n  ".join([f"At the close of {month_in_words(game.period)}:", *lines])


def _worth(working: Working, game: int, rules: Rules) -> str:
    line = next(line for line in working.lines if line.game == game)
    if line.left_out:
        return f"does not count, because {line.left_out}"
    if working.change and line.expected is not None:
        k = working.change.cut_k
        return (
            f"{decimal_text(k * (line.score - line.expected), 2, signed=True)} "
            f"({'figure' if rules.keep_figures else 'rated'} {line.own.rating}, "
            f"expected {decimal_text(line.expected, 2, padded=True)}, K {decimal_text(k, 2)})"
        )
    if working.first is None:
        pooled = sum(part.games for part in working.pool)
        if pooled >= rules.first_games:
            return f"unrated, with {counted(pooled, 'game')}; a first rating still takes half a point"
        return f"unrated, now {pooled} of {rules.first_games} games for a first rating"
    floor = f", under the floor of {rules.floor}" if rules.is_under_floor(working.first.rating) else ""
    what = "figure" if rules.keep_figures else "rating"
    return f"first {what} so far {working.first.rating} from {counted(working.first.games, 'game')}{floor}"
