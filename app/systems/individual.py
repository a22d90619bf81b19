"""The systems in which single players meet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.domain.language import phrase
from app.domain.messages import Message
from app.domain.systems import KeizerRules, System
from app.domain.words import counted
from app.pairing.casual import pair_casually
from app.pairing.keizer import pair_keizer
from app.pairing.records import Pairing
from app.pairing.round_robin import round_robin
from app.pairing.rules import extra_points
from app.pairing.swiss import pair_swiss
from app.standings.keizer import KeizerRow, keizer_table
from app.standings.knockout import Bracket, bracket_of, knockout_order
from app.standings.ladder import ladder_places
from app.standings.settings import BUCHHOLZ_CODES, TiebreakRules
from app.standings.table import in_this_order
from app.systems.base import ComingRound, Count, EventSystem, Play, Ranking


class Swiss(EventSystem):
    key, title = System.SWISS, phrase("Swiss", context="system")
    suits = "A fixed number of rounds, and most come to all"
    advice = (
        "Players on the same score meet, by FIDE's rules. For a championship or a blitz night of ten players or more."
    )
    pairs_by_attendance = pairs_by_standings = needs_round_count = seeds_latecomers = takes_outstanding_as_draws = True
    one_game_a_round = one_opponent_a_round = has_wall_chart = takes_acceleration = True
    tiebreaks = TiebreakRules(("BH-C1", "BH", "SB", "DE", "WIN"), counts_unplayed_rounds=True)
    trf_title = "Individual: Swiss-System"

    def pair(self, play: Play, coming: ComingRound) -> Pairing | None:
        if outstanding := _outstanding(coming):
            sentence = (
                "For this pairing alone, {count} outstanding game counted as a draw."
                if outstanding == 1
                else "For this pairing alone, {count} outstanding games counted as draws."
            )
            coming.say(Message(sentence, code="outstanding-as-draws", count=outstanding))
        if loose := sum(each.round is None for each in coming.earlier):
            sentence = "The pairing leaves out {games} with no round."
            coming.warn(Message(sentence, code="games-without-round", games=counted(loose, "game")))
        here, total = set(coming.here), max(play.rounds or 0, coming.number)
        if coming.is_first and total > len(here) / 2 + 1:
            coming.warn(
                Message(
                    "With {players} players and {rounds} rounds, a Swiss may run out of legal pairings. "
                    "A round robin suits so few.",
                    code="few-for-a-swiss",
                    players=len(here),
                    rounds=total,
                )
            )
        if accelerated := len(here & extra_points(play.rules, coming.number).keys()):
            sentence = "This round is accelerated: {count} of the players had extra points, for the pairing alone."
            coming.say(Message(sentence, code="round-accelerated", count=accelerated))
        first_colour = coming.first_colour()
        return pair_swiss(play.order, here, play.meetings, coming.number, total, first_colour, play.points, play.rules)

    def trf_code(self, cycles: int) -> str:
        return "FIDE_DUTCH"

    def can_pair_by(self, trf_code: str) -> bool:
        """Drafts of FIDE's table of codes call the present rules those of 2025."""
        return trf_code in ("FIDE_DUTCH", "FIDE_DUTCH_2025", "FIDE_DUTCH_2026")


class RoundRobin(EventSystem):
    key, title = System.ROUND_ROBIN, phrase("Round robin")
    suits = "Everybody plays everybody"
    advice = "The whole schedule is made at once, and games can be played in any order. Best for three to ten players."
    pairs_all_at_once = one_game_a_round = True
    tiebreaks = TiebreakRules(
        ("DE", "SB", "WIN"),
        forfeits_are_games=True,
        objections={
            code: f"{code} is not allowed in a round robin, where everyone meets the same opponents."
            for code in BUCHHOLZ_CODES
        },
    )
    trf_title = "Individual: Round-Robin"

    def schedule(self, play: Play) -> Sequence[Pairing]:
        repeats_the_table = (play.paired_by or "").startswith("BERGER_")
        return round_robin(play.order, play.cycles, evens_colours=not repeats_the_table)

    def rounds_in_schedule(self, entrants: int, cycles: int) -> int:
        return (entrants - 1 + entrants % 2) * cycles

    def trf_code(self, cycles: int) -> str:
        return {1: "BERGER_ROUNDROBIN", 2: "FIDE_DOUBLEROUNDROBIN"}.get(cycles, "CUSTOM_ROUNDROBIN")

    def can_pair_by(self, trf_code: str) -> bool:
        return re.fullmatch("(BERGER|FIDE)_(DOUBLE)?ROUNDROBIN(_G[0-9]+)?", trf_code) is not None


@dataclass(frozen=True)
class KeizerRanking(Ranking):
    scores: Mapping[int, KeizerRow]
    rules: KeizerRules


class Keizer(EventSystem):
    key, title = System.KEIZER, phrase("Keizer")
    suits = "A season, and anybody may miss any evening"
    advice = (
        "Those who have come play a neighbour in the ranking, and an absence costs little. "
        "It suits most clubs' weekly competition."
    )
    pairs_by_attendance = pairs_by_standings = True
    one_game_a_round = meets_repeatedly = rewards_duty = has_wall_chart = True
    ranks_by_points = False
    trf_title = "Individual: Keizer"
    trf_loss = "A TRF has no place for a Keizer's scores or settings. It has the game points and the ranks."

    def pair(self, play: Play, coming: ComingRound) -> Pairing | None:
        rules = play.keizer_rules
        ranking = [row.player for row in keizer_table(coming.earlier, play.order, rules, play.rounds_out)]
        if outstanding := _outstanding(coming):
            games = counted(outstanding, "outstanding game")
            coming.say(Message("This ranking does not yet count {games}.", code="outstanding-uncounted", games=games))
        return pair_keizer(ranking, coming.here, coming.earlier, coming.number, rules.repeat_after, play.rules)

    def rank(self, play: Play, count: Count) -> KeizerRanking:
        table = keizer_table(count.meetings, play.order, play.keizer_rules, play.rounds_out)
        rows = in_this_order([[row.player] for row in table], count.meetings, play.points)
        return KeizerRanking(rows, {row.player: row for row in table}, play.keizer_rules)

    def trf_code(self, cycles: int) -> str:
        return "CUSTOM_SWISS"


@dataclass(frozen=True)
class KnockoutRanking(Ranking):
    bracket: Bracket


class Knockout(EventSystem):
    key, title = System.KNOCKOUT, phrase("Knockout")
    suits = "The loser is out"
    advice = "A seeded bracket for a cup. A draw is replayed, unless you say who goes through."
    eliminates = has_wall_chart = True
    ranks_by_points = False
    ranking_note = phrase("Rank is by the round reached, and those who lost in one round share it.")
    trf_title = "Individual: Knockout"

    def bracket(self, play: Play) -> Bracket:
        return bracket_of(play.meetings, play.order, play.through)

    def rank(self, play: Play, count: Count) -> KnockoutRanking:
        bracket = self.bracket(play)
        return KnockoutRanking(in_this_order(knockout_order(bracket, play.order), count.meetings, play.points), bracket)

    def trf_code(self, cycles: int) -> str:
        return "CUSTOM_KNOCKOUT"


class Ladder(EventSystem):
    key, title = System.LADDER, phrase("Ladder", context="system")
    suits = "Players challenge each other"
    advice = "Nothing is paired. Beat somebody above you, and you take their place. Good for juniors."
    takes_challenges = meets_repeatedly = has_sparse_grid = True
    ranks_by_points = False
    ranking_note = phrase("A winner from below takes the loser's place, and those between move down one.")

    def why_not_paired(self, event: str) -> Message:
        sentence = "{name} is a ladder, where players challenge each other. Add its games as they come."
        return Message(sentence, code="ladder-not-paired", name=event)

    def rank(self, play: Play, count: Count) -> Ranking:
        places = ladder_places(count.meetings, play.order)
        return Ranking(in_this_order([[player] for player in places], count.meetings, play.points))


class Free(EventSystem):
    key, title = System.FREE, "Free"
    suits = "Friendly games, with a table"
    advice = "Whoever is here gets an opponent of their own strength whom they have not met lately."
    pairs_by_attendance = rounds_are_days = meets_repeatedly = has_sparse_grid = True
    tiebreaks = TiebreakRules(
        ("DE", "WIN"),
        objections={"PS": "PS adds up the scores after each round, so it needs a Swiss or a round robin."},
    )

    @property
    def subtitle(self) -> None:
        """A season's table is ranked in this way too, and has no system to speak of."""

    def pair(self, play: Play, coming: ComingRound) -> Pairing | None:
        earlier = sorted(play.meetings, key=lambda each: each.round or 0)
        return pair_casually(coming.figures(), earlier, play.rules, coming.number)


def _outstanding(coming: ComingRound) -> int:
    return sum(each.result is None for each in coming.earlier)
