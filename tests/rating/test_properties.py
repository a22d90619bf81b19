"""What holds for any history, on seeded random clubs."""

import random

import pytest

from app.domain.lists import LISTS
from app.rating.replay import replay
from app.rating.rules import PRESETS
from tests.rating.club import Club

MONTHS = 8
PLAYERS = range(14)
pytestmark = [pytest.mark.parametrize("preset", PRESETS), pytest.mark.parametrize("seed", range(8))]


def random_club(preset, seed):
    """With newcomers, juniors, masters, players near the floor, short events, late games and new rules."""
    chance = random.Random(seed)
    club = Club(preset).adopt(6, chance.choice(list(PRESETS)))
    for _ in range(20):
        club.bring(
            chance.choice(PLAYERS),
            chance.choice([1380, 1410, 1800, 2290, 2660]),
            chance.choice([None, 0, 28]),
            born=chance.choice([None, 2012]),
            month=chance.choice([None, None, 3, 5]),
            on=chance.choice(LISTS),
        )
    for _ in range(250):
        month = chance.randint(1, MONTHS)
        club.play(
            *chance.sample(PLAYERS, 2),
            chance.choice([0, 0, 0.5, 1]),
            month=month,
            basis=month - chance.choice([0, 0, 0, 1, 3]),
            event=chance.choice([None, 1, 2]),
            day=chance.randint(1, 3),
            on=chance.choice(LISTS),
        )
    return club


def lists_of(months):
    return [rated.after for rated in months]


def turned_round(game):
    return game._replace(white=game.black, black=game.white, white_half_points=2 - game.white_half_points)


def test_neither_the_order_of_games_nor_their_colours_matter(preset, seed):
    club, chance = random_club(preset, seed), random.Random(seed)
    expected = lists_of(club.months(MONTHS))
    for by_list in club.games.values():
        for games in by_list.values():
            chance.shuffle(games)
            games[:] = [
                (turned_round(game) if number % 2 else game)._replace(id=number) for number, game in enumerate(games)
            ]
    assert lists_of(club.months(MONTHS)) == expected


def test_a_month_rated_alone_from_the_stored_changes_equals_a_replay_from_nothing(preset, seed):
    club = random_club(preset, seed)
    together = club.months(MONTHS)

    def stored_after(month):
        published = [rated.changed for rated in together if rated.month <= month]
        return {name: {key: row for lists in published for key, row in lists[name].items()} for name in LISTS}

    for rated in together:
        month = range(rated.month, rated.month + 1)
        (alone,) = replay(club.conditions(), month, club.games.__getitem__, club.last_use_of_basis, stored_after)
        assert alone.after == rated.after


def test_the_working_adds_up_and_alters_nothing(preset, seed):
    club = random_club(preset, seed)
    explained = club.months(MONTHS, asked=PLAYERS)
    assert lists_of(explained) == lists_of(club.months(MONTHS))
    changes = [working for rated in explained for working in rated.workings.values() if working.change]
    assert changes
    for working in changes:
        surplus = sum(line.score - line.expected for line in working.lines if not line.left_out)
        assert abs(working.change.cut_k * surplus - working.change.rounded) <= 0.5
        assert working.own.rating + working.change.rounded == (working.after.figure or working.after.missed)
