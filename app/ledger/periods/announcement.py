"""What an organiser would announce after a close. Guests are no news."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from app.domain.lists import LISTS
from app.domain.messages import Message, Words, joined
from app.domain.players import GUEST
from app.domain.remedies import Action, Blank, Do, Field, Fill
from app.domain.words import counted, listed
from app.ledger.ratings.movers import biggest_moves
from app.ledger.ratings.set_ratings import SetRating, SetRatings
from app.ledger.transaction.ledger import Ledger
from app.rating.month import RatedMonth
from app.rating.records import RatingRow
from app.rating.rules import Rules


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
    """`played` are kept only until somebody is rated."""
    after: Mapping[int, RatingRow] = field(default_factory=dict)
    first_figures: dict[int, int] = field(default_factory=dict)
    risen: dict[int, int] = field(default_factory=dict)
    """These figures became ratings."""
    lifted: dict[int, tuple[int, int]] = field(default_factory=dict)
    """`lifted` are fallen players' last figures, and the higher first ratings that they came back with."""

    def add_figure(self, player: int, before: RatingRow | None, now: RatingRow, rules: Rules) -> None:
        """The figure is that of somebody who has a figure now, but had no rating before or has none now."""
        figure = now.figure or 0
        self.rated_anybody |= bool(now.games)
        if now.unpublished_change is None:
            (self.first_figures if now.rating is None else self.first_ratings)[player] = figure
            if before and before.was_rated and before.missed is not None and rules.newcomer_rating is None:
                self.lifted[player] = before.missed, figure
            return
        self.moves[player] += now.unpublished_change
        if now.rating is not None:
            self.risen[player] = figure
        elif before and before.rating is not None and now.missed is not None:
            self.fell[player] = figure


class Announcement:
    def __init__(self, ledger: Ledger) -> None:
        self._name = ledger.roster.name
        self._guests = {player.id for player in ledger.roster if player.membership is GUEST}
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
                if player in self._guests:
                    news.rated_anybody |= bool(now.games) and now.rating is not None
                elif now.change is not None:
                    if now.games:
                        news.rated_anybody = True
                        news.moves[player] += now.change
                        if 0 <= now.total_games - rated.rules.established_games < now.games:
                            news.established.append(player)
                elif now.figure is not None:
                    news.add_figure(player, rated.in_force[list_name].get(player), now, rated.rules)
                elif now.missed is not None:
                    before = rated.in_force[list_name].get(player)
                    # Games that counted and left no pool were played at a rating, if only a borrowed one.
                    if (before and before.rating) or (now.games and not now.pool):
                        news.fell[player] = now.missed
                        news.rated_anybody |= bool(now.games)
                    elif now.games and now.total_games >= rated.rules.first_games:
                        news.missed_the_floor[player] = now.missed
            if not news.rated_anybody:
                news.played.update(player for game in rated.games[list_name] for player in (game.white, game.black))

    def paragraphs(self, by_hand: SetRatings) -> Iterator[Words]:
        if not self.games:
            yield Message(
                "Nobody was rated, because there were no games to rate. Forfeits, byes and unrated games do not "
                "count, and a short event is rated when it ends. {status} shows what is waiting.",
                code="no-games-to-rate",
                status=Do(Action.SHOW_STATUS),
            )
        for list_name, news in self._news.items():
            were_set = {player: each for key in by_hand if key[0] == list_name for player, each in by_hand[key].items()}
            were_set = {player: each for player, each in were_set.items() if player not in self._guests}
            if news.games or news.fell or were_set:
                heading = f"{list_name.capitalize()}: {counted(news.games, 'game')}"
                yield joined([heading, *self._lines(news, were_set)], "\n  ")

    def _lines(self, news: _ListNews, were_set: Mapping[int, SetRating]) -> Iterator[Words]:
        if were_set:
            yield f"Set by hand: {listed([f'{self._name(player)} {each}' for player, each in were_set.items()])}"
        if news.first_ratings:
            yield f"First ratings: {self._with_figures(news.first_ratings, news)}"
        if news.lifted:
            yield Message(
                "Back after a fall, on a fresh first rating that forgets it: {players}. Under the steady rules a "
                "figure goes on moving under the floor instead. {trial} compares them. {adopt} adopts them, and with "
                "{since} works out the past lists again too.",
                code="back-after-a-fall",
                players=listed([f"{self._name(each)} {was} to {now}" for each, (was, now) in news.lifted.items()]),
                trial=Do(Action.TRY_RULES),
                adopt=Do(Action.SET_RULES, "steady"),
                since=Fill(Field.FROM, "beginning"),
            )
        unrated = {player: figure for player, figure in news.first_figures.items() if news.after[player].rating is None}
        if unrated:
            yield f"First figures, still unrated: {self._with_figures(unrated, news)}"
        if news.risen:
            yield f"Now rated: {self._with_figures(news.risen, news)}"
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
        moves = {
            player: news.moves[player]
            for player in sorted(news.moves, key=self._name)
            if news.after[player].figure is not None and player not in were_set
        }
        for heading, players in biggest_moves(moves):
            shown = [f"{self._name(each)} {moves[each]:+} ({news.after[each].figure})" for each in players]
            yield f"{heading}: {listed(shown)}"
        if news.games and not news.rated_anybody:
            yield Message("Nobody was rated. {why}", code="nobody-rated", why=self._why_nobody(news))

    def _with_figures(self, figures: Mapping[int, int], news: _ListNews) -> str:
        """In a close of several months, the new list may have moved on from a figure."""

        def words(player: int, figure: int) -> str:
            now = news.after[player].figure
            return f"{self._name(player)} {figure}" + ("" if now in (None, figure) else f" (now {now})")

        ordered = sorted(figures.items(), key=lambda item: (-item[1], item[0]))
        return listed([words(*item) for item in ordered])

    def _why_nobody(self, news: _ListNews) -> Message:
        rules, set_rating = self._rules, Do(Action.SET_RATING)
        unrated = [news.after[player] for player in news.played if news.after[player].figure is None]
        if not unrated:
            return Message(
                "Each gap was too wide, or the opponent was unrated then. {explain} shows which.",
                explain=Do(Action.EXPLAIN, Blank.NAME),
            )
        if news.missed_the_floor:
            return Message(
                "Every first rating came out under the floor of {floor}. More games may lift them; "
                "{steady} shows their progress under the floor, and for beginners, {open_rules} rates everybody.",
                steady=Do(Action.SET_RULES, "steady"),
                floor=rules.floor,
                open_rules=Do(Action.SET_RULES, "open"),
            )
        so_far = (
            f"A first rating takes {counted(rules.first_games, 'counted game')}"
            f"{' and half a point' if rules.first_needs_score else ''}, and the most that any of these "
            f"players has is {max(row.total_games for row in unrated)}."
        )
        if rules.assumed_rating is not None:
            return Message("{so_far} Play on, or give known ratings with {rate}.", so_far=so_far, rate=set_rating)
        nobody = all(row.rating is None for row in news.after.values())
        return Message(
            "Under the {name} rules only games against rated players count{then} Give some players a rating "
            "with {rate}, or use {steady}.",
            name=rules.name,
            then=", and nobody is rated yet." if nobody else f". {so_far}",
            rate=set_rating,
            steady=Do(Action.SET_RULES, "steady"),
        )
