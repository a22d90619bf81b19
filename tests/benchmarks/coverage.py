"""How often the 80% interval holds a player's true strength, in simulated clubs.

python -m tests.benchmarks.coverage
"""

import random
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import count
from statistics import fmean

from app.domain.lists import CLASSICAL
from app.domain.months import month_text, parse_month
from app.rating.listing import ESTABLISHED, PROVISIONAL, UNRATED, shown
from app.rating.records import Game, Start
from app.rating.replay import Conditions, replay
from app.rating.rules import PRESETS
from app.rating.uncertainty import Uncertainty

MONTHS = range(parse_month("2020-01"), parse_month("2025-01"))
SEEDS = range(1000, 1100)
"""One for each club. The constants of the interval were chosen on seeds under 100: keep any tuning there."""
MEMBERS = 40
NIGHTS_A_MONTH = 4
LEAVING_A_MONTH = 0.015
PAUSING_A_MONTH = 0.02
ERROR_OF_A_BROUGHT_RATING = 80
DRAWS_BETWEEN_EQUALS = 0.25
GAIN_OF_AN_IMPROVER = 10
"""Points a month, for as long as they stay."""

# An average over a status can hide a miss at either end, so these are also counted by themselves.
FEW_GAMES, MANY_GAMES, AWAY, IMPROVING = "under 10 games", "100 or more", "6 months away", "improving"
GROUPS = (PROVISIONAL, ESTABLISHED, UNRATED, FEW_GAMES, MANY_GAMES, AWAY, IMPROVING)


@dataclass(frozen=True)
class Scenario:
    title: str
    preset: str = "club"
    mean: int = 1700
    spread: int = 200
    monthly_drift: int = 12
    bringing: float = 0.25
    """The share of players who bring a rating."""
    pairing_noise: int = 400
    """The smaller, the more nearly equal the opponents."""
    improvers: int = 0
    """Of every ten who join."""

    def improves(self, player):
        return player % 10 < self.improvers


ORDINARY = (
    Scenario("steady, a quarter bring a rating", "steady"),
    Scenario("steady, nobody brings one", "steady", bringing=0),
    Scenario("club, a quarter bring a rating"),
    Scenario("club, nobody brings one", bringing=0),
    Scenario("fide, half bring one", "fide", bringing=0.5),
    Scenario("open, nobody brings one", "open", mean=1000, bringing=0),
    Scenario("uscf-style, a quarter bring one", "uscf-style"),
)
UNUSUAL = (
    Scenario("club, close pairings", pairing_noise=100),
    Scenario("club, strengths spread by 120", spread=120),
    Scenario("club, strengths spread by 300", spread=300),
    Scenario("club, strength never changes", monthly_drift=0),
    Scenario("club, strength drifts by 25 a month", monthly_drift=25),
    Scenario("club, two in ten improve fast", improvers=2),
)


@dataclass
class Member:
    strength: float
    attendance: float
    back_in: int = 0


def simulate(scenario, seed):
    """A club's starting ratings, and its games and true strengths by month."""
    chance, player_ids, game_ids = random.Random(seed), count(1), count(1)
    members, starts, games, strengths = {}, [], defaultdict(list), {}
    for month in MONTHS:
        members = {player: member for player, member in members.items() if chance.random() > LEAVING_A_MONTH}
        while len(members) < MEMBERS:
            player, strength = next(player_ids), chance.gauss(scenario.mean, scenario.spread)
            members[player] = Member(strength, attendance=chance.uniform(0.2, 0.95))
            if chance.random() < scenario.bringing:
                rating = round(chance.gauss(strength, ERROR_OF_A_BROUGHT_RATING))
                starts.append(Start(CLASSICAL, player, month, rating, None))
        for player, member in members.items():
            member.strength += chance.gauss(GAIN_OF_AN_IMPROVER * scenario.improves(player), scenario.monthly_drift)
            if chance.random() < PAUSING_A_MONTH:
                member.back_in = month + chance.randint(2, 12)
        now = strengths[month] = {player: member.strength for player, member in members.items()}
        for night in range(1, NIGHTS_A_MONTH + 1):
            present = [
                key for key, each in members.items() if each.back_in <= month and chance.random() < each.attendance
            ]
            present.sort(key=lambda player: chance.gauss(now[player], scenario.pairing_noise))
            for white, black in zip(present[::2], present[1::2], strict=False):
                scored = _half_points(chance, now[white] - now[black])
                games[month].append(
                    Game(white, black, scored, month, None, f"{month_text(month)}-0{night}", next(game_ids))
                )
    return starts, games, strengths


def _half_points(chance, difference):
    expected = 1 / (1 + 10 ** (-difference / 400))
    draw = 4 * DRAWS_BETWEEN_EQUALS * expected * (1 - expected)
    luck = chance.random()
    return 2 if luck < expected - draw / 2 else 1 if luck < expected + draw / 2 else 0


def measure(scenario, seeds=SEEDS):
    """For each group of members with a figure, over every list: the share covered, and the mean reach each way."""
    seen, covered, reach = Counter(), Counter(), Counter()
    rules = PRESETS[scenario.preset]
    for seed in seeds:
        starts, games, strengths = simulate(scenario, seed)
        conditions, uncertainty = Conditions(MONTHS.start, [(None, rules)], starts), Uncertainty()
        for rated in replay(conditions, MONTHS, lambda month, games=games: {CLASSICAL: games[month]}, {}):
            month, truth, rows = rated.month, strengths[rated.month], rated.after[CLASSICAL]
            uncertainty.add_starts(month, rules, conditions.starts_in(month))
            uncertainty.add_close(rules, [(game.white, game.black) for game in games[month]], rated.changed[CLASSICAL])
            intervals = {player: interval for player, interval in uncertainty.intervals().items() if player in truth}
            if not intervals:
                continue
            # The club's own scale: only differences between its members' ratings mean anything.
            offset = fmean(rows[player].figure - truth[player] for player in intervals)
            for player, (low, high) in intervals.items():
                for group in _groups(rows[player], month, scenario.improves(player)):
                    seen[group] += 1
                    covered[group] += low <= truth[player] + offset <= high
                    reach[group] += (high - low) / 2
    return {group: (covered[group] / total, reach[group] / total) for group, total in seen.items()}


def _groups(row, month, improving):
    belongs = {
        shown(row, month).status: True,
        FEW_GAMES: row.total_games < 10,
        MANY_GAMES: row.total_games >= 100,
        AWAY: month - row.last_active >= 6,
        IMPROVING: improving,
    }
    return [group for group, does in belongs.items() if does]


def main():
    print(f"{len(SEEDS)} clubs of {MEMBERS} members over {len(MONTHS)} months for each line\n")
    print(" " * 38 + "".join(f"{group:>16}" for group in GROUPS))
    for scenario in (*ORDINARY, *UNUSUAL):
        cells = {group: f"{share:.0%} ±{reach:.0f}" for group, (share, reach) in measure(scenario).items()}
        print(f"{scenario.title:38}" + "".join(f"{cells.get(group, ''):>16}" for group in GROUPS))


if __name__ == "__main__":
    main()
