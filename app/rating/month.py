"""The one function that rates: a month's lists from those before it, its games and the rules."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence, Set
from fractions import Fraction
from typing import NamedTuple

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.rating.expectation import counted_difference, expectations_under
from app.rating.first_rating import Candidate, first_rating, from_first_point, unexpired
from app.rating.in_force import Figure, RatingsOnBasis, lists_in_force
from app.rating.k_factor import KFactors
from app.rating.records import Game, Games, Juniors, Lists, RatingRow, Start, standing_from
from app.rating.rules import Rules
from app.rating.tables import divide_half_away
from app.rating.working import GameLine, RatingChange, Working

_SHARED_RATINGS = tuple(range(4000))
"""Rows that share their integers are a tenth quicker to make and to read."""


class RatedMonth(NamedTuple):
    month: Month
    rules: Rules
    games: Games
    in_force: Lists
    after: Lists
    changed: Lists
    """The part of `after` that has to be stored."""
    workings: Mapping[tuple[ListName, int], Working]
    """By list and player, for the players asked about."""


def rate_month(
    month: Month,
    rules: Rules,
    carried: Lists,
    starts: Sequence[Start],
    games: Games,
    earlier: Mapping[Month, Lists],
    juniors: Juniors,
    asked: Collection[int] = (),
    unsettled: Set[int] | None = None,
) -> RatedMonth:
    """`earlier` holds the lists that were in force in every other month that a game has as its basis.

    `unsettled` saves time, where the caller knows whose row could change without a game.
    """
    in_force = lists_in_force(month, rules, carried, starts)
    after, changed, workings = {}, {}, {}
    for list_name in LISTS:
        period = _Period(month, rules, list_name, {**earlier, month: in_force}, juniors)
        noted = {player: period.blank_working(player) for player in asked}
        changed[list_name] = period.rate(games.get(list_name, ()), noted, unsettled)
        after[list_name] = {**in_force[list_name], **changed[list_name]}
        for player, working in noted.items():
            working.after = after[list_name].get(player)
            workings[list_name, player] = working
    return RatedMonth(month, rules, games, in_force, after, changed, workings)


class _Period:
    """One month on one list."""

    def __init__(self, month: Month, rules: Rules, list_name: ListName, bases: Mapping[Month, Lists], juniors: Juniors):
        self.month, self.rules, self.list_name = month, rules, list_name
        self.juniors_now, self.juniors_next_month = juniors
        self.standings = bases[month][list_name]
        self.bases = {basis: RatingsOnBasis(rules, list_name, then, bases[month]) for basis, then in bases.items()}
        self.present = self.bases[month]
        self.k_factors = KFactors(rules)
        self.expectations = expectations_under(rules)
        self.floor = rules.floor or 0
        self.newcomer = RatingRow(month)

    def blank_working(self, player: int) -> Working:
        return Working(self.standings.get(player), self.present.figure(player))

    def rate(
        self, games: Sequence[Game], workings: Mapping[int, Working], unsettled: Set[int] | None
    ) -> dict[int, RatingRow]:
        # A player's tally is one integer, which is far quicker than a pair:
        # (score less expected score) * radix + games counted.
        radix = len(games) + 1
        tallies, special = self._weigh_ordinary(games, workings, radix)
        others = {}
        for player, own_games in special.items():
            before, rating = self.standings.get(player, self.newcomer), self.present[player]
            if rating is None:
                others[player] = self._pool(player, before, own_games, workings.get(player))
            elif weighed := self._weigh_special(player, rating, own_games, workings.get(player)):
                tallies[player] = tallies.get(player, 0) + sum(weighed) * radix + len(weighed)
            elif player not in tallies:
                others[player] = self._uncounted(player, before)
        changed = self._changes(tallies, workings, radix)
        changed.update(others)
        for player in self.standings.keys() if unsettled is None else self.standings.keys() & unsettled:
            if player not in changed and (standing := self._idle(player, self.standings[player])):
                changed[player] = standing
        return changed

    def _weigh_ordinary(
        self, games: Sequence[Game], workings: Mapping[int, Working], radix: int
    ) -> tuple[dict[int, int], Mapping[int, list[Game]]]:
        """Each player's tally from ordinary games, and the games that need a closer look.

        Nearly every game is between two players on this month's list, where one's gain is the other's loss.
        """
        tallies: dict[int, int] = {}
        special: defaultdict[int, list[Game]] = defaultdict(list)
        month, standing_of, newcomer, expected = self.month, self.standings.get, self.newcomer, self.expectations
        bound, half_point = expected.ordinary_below, expected.point // 2
        for game in games:
            white, black, scored, basis, _, _, _ = game
            own, other = standing_of(white, newcomer).rating, standing_of(black, newcomer).rating
            is_asked_about = workings and (white in workings or black in workings)
            if basis == month and own and other and own < bound > other and not is_asked_about:
                surplus = (scored * half_point - expected[own - other]) * radix
                tallies[white] = tallies.get(white, 0) + surplus + 1
                tallies[black] = tallies.get(black, 0) - surplus + 1
            else:
                special[white].append(game)
                special[black].append(game)
        return tallies, special

    def _weigh_special(self, player: int, rating: int, games: Sequence[Game], working: Working | None) -> list[int]:
        """Score less expected score for each game that counts for a rated player."""
        surpluses, point = [], self.expectations.point
        for white, black, white_scored, basis, _, _, game_id in games:
            opponent, scored = (black, white_scored) if player == white else (white, 2 - white_scored)
            on_basis = self.bases[basis]
            own, other = on_basis[player], on_basis[opponent]
            difference = expected = None
            if other is not None:
                # 8.2.4: a player who was still unrated on the basis uses their present rating.
                difference = counted_difference(self.rules, self.list_name, rating if own is None else own, other)
            if difference is not None:
                expected = self.expectations.on_curve(difference)
                surpluses.append(scored * point // 2 - expected)
            if working:
                own_figure = Figure(rating, "present") if own is None else on_basis.figure(player)
                line = GameLine(game_id, own_figure, on_basis.figure(opponent), scored)
                if expected is None:
                    working.lines.append(line._replace(left_out="opponent unrated" if other is None else "mismatch"))
                else:
                    working.lines.append(line._replace(difference=difference, expected=Fraction(expected, point)))
        return surpluses

    def _changes(self, tallies: Mapping[int, int], workings: Mapping[int, Working], radix: int) -> dict[int, RatingRow]:
        """8.3: the rated players' new ratings.

        Most players are established adults on the standard K, uncut, before the month and after. Nothing about them
        needs deciding but the change, so they are spared the calls of `_moved`, which would give the same row.
        """
        month, standing_of, newcomer, k_factors = self.month, self.standings.get, self.newcomer, self.k_factors
        k, settled_under_peak = self.rules.standard_k, min(k_factors.standard_under_peak, len(_SHARED_RATINGS))
        settled_from_games = max(k_factors.standard_from_games, self.rules.established_games)
        settled_from_rating = max(self.floor, self.rules.lowest_rating)
        exceptions = {*self.juniors_now, *self.juniors_next_month, *workings}
        point, most_games = self.expectations.point, (self.rules.k_times_games_limit or k * radix) // k
        changed = {}
        for player, tally in tallies.items():
            before, counted = standing_of(player, newcomer), tally % radix
            rating, total_games, peak = before.rating, before.total_games, before.peak
            if (
                rating
                and peak
                and total_games >= settled_from_games
                and counted <= most_games
                and player not in exceptions
            ):
                change = divide_half_away(k * (tally // radix), point)
                rating += change
                if rating > peak:
                    peak = rating
                if rating >= settled_from_rating and peak < settled_under_peak:
                    changed[player] = standing_from((
                        month, _SHARED_RATINGS[rating], change, counted, total_games + counted, k, False, peak,
                        None, before.entered_with, True, month, (),
                    ))  # fmt: skip
                    continue
            changed[player] = self._moved(player, before, tally // radix, counted, workings.get(player))
        return changed

    def _moved(self, player: int, before: RatingRow, surplus: int, counted: int, working: Working | None) -> RatingRow:
        rating, games_before = before.rating, before.total_games
        if rating is None:
            # A borrowed or a newcomer's rating has no games behind it.
            rating, games_before = self.present[player] or 0, 0
        choice = self.k_factors.choose(rating, games_before, before.peak, player in self.juniors_now, counted)
        k, point = self.k_factors.cut(choice.k, counted), self.expectations.point
        change = divide_half_away(k.numerator * surplus, k.denominator * point)
        new_rating = max(rating + change, self.rules.lowest_rating)
        if working:
            working.change = RatingChange(choice, k, counted, Fraction(surplus, point), change, new_rating)
        return self._rated(player, before, new_rating, counted, games_before + counted)

    def _uncounted(self, player: int, before: RatingRow) -> RatingRow:
        """A borrowed or a newcomer's rating is published only once a game counts."""
        if before.rating is None:
            return self._unmoved(before)
        return self._rated(player, before, before.rating, 0, before.total_games)

    def _pool(self, player: int, before: RatingRow, games: Sequence[Game], working: Working | None) -> RatingRow:
        """8.2: an unrated player's progress towards a first rating."""
        candidates = self._pool_candidates(player, games, working)
        if not candidates:
            return self._unmoved(before)
        pool = unexpired(before.pool, self.month, self.rules)
        if working:
            working.expired = [part for part in before.pool if part not in pool]
        joining = candidates if pool or not self.rules.disregard_opening_zero else from_first_point(candidates)
        if joining:
            pool.append((self.month, len(joining), sum(game[0] for game in joining), sum(game[1] for game in joining)))
        size = opponents_sum = half_points = 0
        for _, part_size, part_sum, part_half_points in pool:
            size += part_size
            opponents_sum += part_sum
            half_points += part_half_points
        first = first_rating(self.rules, size, opponents_sum, half_points) if size >= self.rules.first_games else None
        if working:
            disregarded = {game[4] for game in candidates} - {game[4] for game in joining}
            working.lines = [
                line._replace(left_out="opening zero") if line.game in disregarded else line for line in working.lines
            ]
            working.pool, working.first = pool, first
        if first and not self.rules.is_under_floor(first.rating):
            return self._rated(player, before, first.rating, len(joining), size)
        missed = first.rating if first else before.missed
        return RatingRow(
            self.month, None, None, len(joining), size, None, False, None,
            missed, before.entered_with, before.was_rated, self.month, tuple(pool),
        )  # fmt: skip

    def _pool_candidates(self, player: int, games: Sequence[Game], working: Working | None) -> list[Candidate]:
        candidates = []
        for white, black, white_scored, basis, event, date, game_id in games:
            opponent, scored = (black, white_scored) if player == white else (white, 2 - white_scored)
            on_basis = self.bases[basis]
            own, other = on_basis[player], on_basis[opponent]
            value = on_basis.stand_in(opponent).rating if other is None else other
            # Somebody who has fallen under the floor since the basis had a rating then.
            mismatch = (
                own is not None
                and other is not None
                and counted_difference(self.rules, self.list_name, own, other) is None
            )
            if value is not None and not mismatch:
                candidates.append((value, scored, event, date, game_id))
            if working:
                figure = on_basis.stand_in(opponent) if other is None else on_basis.figure(opponent)
                line = GameLine(game_id, working.own, figure, scored, "opponent unrated" if value is None else None)
                working.lines.append(line._replace(left_out="mismatch") if mismatch else line)
        return candidates

    def _idle(self, player: int, before: RatingRow) -> RatingRow | None:
        """Without a game, a starting rating, a birthday or new rules can still alter what the list shows."""
        rating = before.rating
        if before.month != self.month and (
            rating is None
            or (
                before.k
                == self.k_factors.shown(rating, before.total_games, before.peak, player in self.juniors_next_month)
                and before.provisional == (before.total_games < self.rules.established_games)
                and not self.rules.is_under_floor(rating)
            )
        ):
            return None
        if rating is None:
            return before
        return self._rated(player, before, rating, 0, before.total_games)._replace(last_active=before.last_active)

    def _unmoved(self, before: RatingRow) -> RatingRow:
        return before._replace(month=self.month, games=0, last_active=self.month)

    def _rated(self, player: int, before: RatingRow, rating: int, games: int, total_games: int) -> RatingRow:
        month, old_rating, peak = self.month, before.rating, before.peak
        if rating < self.floor:  # 7.2.1
            return RatingRow(
                month, games=games, missed=rating, entered_with=before.entered_with, was_rated=True, last_active=month
            )
        if peak is None or rating > peak:
            peak = rating
        change = None if old_rating is None else rating - old_rating
        k = self.k_factors.shown(rating, total_games, peak, player in self.juniors_next_month)
        provisional = total_games < self.rules.established_games
        return standing_from(
            (
                month,
                rating,
                change,
                games,
                total_games,
                k,
                provisional,
                peak,
                None,
                before.entered_with,
                True,
                month,
                (),
            )
        )
