"""What an organiser would announce after a close."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from app.domain.lists import LISTS
from app.domain.words import counted, listed
from app.ledger.transaction.ledger import Ledger
from app.rating.month import RatedMonth
from app.rating.records import RatingRow
from app.rating.rules import Rules

BIGGEST_MOVES = 3


@dataclass
class _ListNews:
    games: int = 0
    rated_anybody: bool = False
    first_ratings: dict[int, int] = field(default_factory=dict)
    established: list[int] = field(default_factory=list)
    missed_the_floor: dict[int, int] = field(default_factory=dict)
    fell: dict[int, int] = field(default_factory=dict)
    moves: defaultdict[int, int] = field(default_factory=lambda: defaultdict(int))
    played: set[int] = field(default_factory=set)
    """Kept only until somebody is rated."""
    after: Mapping[int, RatingRow] = field(default_factory=dict)


class Announcement:
    def __init__(self, ledger: Ledger) -> None:
        self._name = ledger.roster.name
        self._news = {list_name: _ListNews() for list_name in LISTS}
        self._rules = Rules("")

    @property
    def games(self) -> int:
        return sum(news.games for news in self._news.values())

    def add(self, rated: RatedMonth) -> None:
        self._rules = rated.rules
        for list_name, news in self._news.items():
            news.games += len(rated.games[list_name])
            news.after = rated.after[list_name]
            for player, now in rated.changed[list_name].items():
                if now.change is not None:
                    if now.games:
                        news.rated_anybody = True
                        news.moves[player] += now.change
                        if 0 <= now.total_games - rated.rules.established_games < now.games:
                            news.established.append(player)
                elif now.rating is not None:
                    news.first_ratings[player] = now.rating
                    news.rated_anybody = True
                elif now.missed is not None:
                    before = rated.in_force[list_name].get(player)
                    # Games that counted and left no pool were played at a rating, if only a borrowed one.
                    if (before and before.rating) or (now.games and not now.pool):
                        news.fell[player] = now.missed
                        news.rated_anybody |= bool(now.games)
                    elif now.games and now.total_games >= rated.rules.first_games:
                        news.missed_the_floor[player] = now.missed
            if not news.rated_anybody:
                news.played.update(player for game in rated.games[list_name] for player in game[:2])

    def paragraphs(self) -> Iterator[str]:
        if not self.games:
            yield (
                "Nobody was rated, because there were no games to rate. Forfeits, byes and unrated games do not "
                "count, and a short event is rated when it ends. `clubledger status` shows what is waiting."
            )
        for list_name, news in self._news.items():
            if news.games or news.fell:
                yield "\n  ".join([f"{list_name.capitalize()}: {counted(news.games, 'game')}", *self._lines(news)])

    def _lines(self, news: _ListNews) -> Iterator[str]:
        if news.first_ratings:
            yield f"First ratings: {self._with_figures(news.first_ratings, news)}"
        still_unrated = {
            player: figure for player, figure in news.missed_the_floor.items() if news.after[player].rating is None
        }
        if still_unrated:
            figures = self._with_figures(still_unrated, news)
            yield f"Still unrated, with a first figure under {self._rules.floor}: {figures}"
        if news.established:
            yield f"Now established: {listed(sorted(map(self._name, set(news.established))))}"
        if news.fell:
            yield f"Fell under {self._rules.floor}: {self._with_figures(news.fell, news)}"
        moves = [
            (change, self._name(player), news.after[player].rating)
            for player, change in news.moves.items()
            if news.after[player].rating is not None
        ]
        for title, sign in (("Biggest gains", 1), ("Biggest losses", -1)):
            biggest = sorted((move for move in moves if move[0] * sign > 0), key=lambda move: (-abs(move[0]), move[1]))
            if biggest:
                shown = [f"{name} {change:+} ({rating})" for change, name, rating in biggest[:BIGGEST_MOVES]]
                yield f"{title}: {listed(shown)}"
        if news.games and not news.rated_anybody:
            yield f"Nobody was rated. {self._why_nobody(news)}"

    def _with_figures(self, figures: Mapping[int, int], news: _ListNews) -> str:
        """In a close of several months, the new list may have moved on from a figure."""

        def words(player: int, figure: int) -> str:
            now = news.after[player].rating
            return f"{self._name(player)} {figure}" + ("" if now in (None, figure) else f" (now {now})")

        ordered = sorted(figures.items(), key=lambda item: (-item[1], item[0]))
        return listed([words(*item) for item in ordered])

    def _why_nobody(self, news: _ListNews) -> str:
        rules = self._rules
        unrated = [news.after[player] for player in news.played if news.after[player].rating is None]
        if not unrated:
            return "Each gap was too wide, or the opponent was unrated then. `clubledger explain NAME` shows which."
        if news.missed_the_floor:
            return (
                f"Every first rating came out under the floor of {rules.floor}. More games may lift them; "
                "for beginners, `clubledger rules set open` rates everybody."
            )
        so_far = (
            f"A first rating takes {counted(rules.first_games, 'counted game')}, and the most that any of these "
            f"players has is {max(standing.total_games for standing in unrated)}."
        )
        if rules.assumed_rating is not None:
            return f"{so_far} Play on, or give known ratings with `clubledger player rate`."
        nobody = all(standing.rating is None for standing in news.after.values())
        then = ", and nobody is rated yet." if nobody else f". {so_far}"
        return (
            f"Under the {rules.name} rules only games against rated players count{then} Give some players a rating "
            "with `clubledger player rate`, or use `clubledger rules set club`."
        )
