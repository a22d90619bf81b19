"""The keys of a rules file: what each means, and what it may be."""

import json
from typing import Literal, NamedTuple

from app.domain.limits import MAX_RATING
from app.rating.rules import MAX_K, Rules

OFF = "off"
K_VALUES = range(1, MAX_K + 1)
_RATINGS = range(MAX_RATING + 1)
_GAMES = range(1, 1001)


class Setting(NamedTuple):
    key: str
    """The key is also the name of the field of `Rules`."""
    meaning: str
    kind: Literal["number", "choice", "switch", "tiers"]
    numbers: range = range(0)
    """For tiers, these are the numbers of the bound."""
    choices: tuple[str, ...] = ()
    may_be_off: bool = False
    bound_key: str = ""

    def value(self, rules: Rules) -> object:
        """The value is as JSON gives it. None is off."""
        value = getattr(rules, self.key)
        if self.kind == "tiers":
            return [{self.bound_key: bound, "k": k} for bound, k in value] or None
        return value

    def text(self, rules: Rules) -> str:
        """`text` gives the value as a file gives it."""
        value = getattr(rules, self.key)
        if value is None or value == ():
            return f'"{OFF}"'
        if self.kind == "tiers":
            return "[" + ", ".join(f"{{ {self.bound_key} = {bound}, k = {k} }}" for bound, k in value) + "]"
        return json.dumps(value)


def _number(key: str, numbers: range, meaning: str, *, may_be_off: bool = False) -> Setting:
    return Setting(key, meaning, "number", numbers, may_be_off=may_be_off)


SECTIONS = {
    "The expected score": (
        Setting(
            "curve",
            'Where the expected score comes from: FIDE\'s "table", or the "logistic" curve 1 / (1 + 10^(-D/400)).',
            "choice",
            choices=("table", "logistic"),
        ),
        _number("difference_limit", _RATINGS[1:], "A larger rating difference counts as this.", may_be_off=True),
        _number(
            "unlimited_from",
            _RATINGS,
            "On the classical list, a player with this rating or more has no difference_limit.",
            may_be_off=True,
        ),
        _number(
            "mismatch_gap",
            _RATINGS[1:],
            "A rapid or blitz game with this gap or more, and a player above mismatch_above, counts for nobody.",
            may_be_off=True,
        ),
        _number("mismatch_above", _RATINGS, "See mismatch_gap."),
    ),
    "K: how far a game moves a rating": (
        Setting(
            "k_formula",
            '"tiers": the first that applies of k_by_peak, junior_k, k_by_games and standard_k. '
            '"uscf": 800 / (effective games + games in the month), which ignores those four.',
            "choice",
            choices=("tiers", "uscf"),
        ),
        Setting(
            "k_by_peak",
            "K for a player who has ever reached a rating, such as [{ reached = 2400, k = 10 }].",
            "tiers",
            _RATINGS,
            may_be_off=True,
            bound_key="reached",
        ),
        _number("junior_k", K_VALUES, "K for juniors.", may_be_off=True),
        _number("junior_age", range(1, 31), "A player is a junior until the end of the year in which they turn this."),
        _number(
            "junior_until_rating",
            _RATINGS,
            "A junior who has ever reached this rating loses junior_k.",
            may_be_off=True,
        ),
        Setting(
            "k_by_games",
            "K for a player with few games, such as [{ under = 10, k = 60 }, { under = 30, k = 40 }].",
            "tiers",
            _GAMES,
            may_be_off=True,
            bound_key="under",
        ),
        _number("standard_k", K_VALUES, "K for everybody else."),
        _number(
            "k_times_games_limit",
            range(1, 100_001),
            "K is cut so that K times the month's games is at most this.",
            may_be_off=True,
        ),
    ),
    "The list": (
        _number(
            "floor",
            _RATINGS,
            "A player under this is unrated and, without keep_figures, starts again.",
            may_be_off=True,
        ),
        Setting(
            "keep_figures",
            "A player under the floor is unrated, but keeps a figure that goes on moving, and nothing is cleared. "
            "A figure is a rating while it is at the floor or above, with first_games behind it on that list.",
            "switch",
        ),
        _number(
            "lowest_rating",
            _RATINGS,
            "A falling rating stops here. This is for rules without a floor, or with keep_figures.",
        ),
        _number("established_games", range(1001), "A rating is provisional until it has this many games behind it."),
    ),
    "Newcomers": (
        _number(
            "newcomer_rating",
            _RATINGS,
            "Everybody is rated from their first game, starting here. The keys for a first rating are then unused.",
            may_be_off=True,
        ),
        Setting(
            "borrow_classical",
            "A player who has never had a rapid or blitz rating starts there from their classical one.",
            "switch",
        ),
        Setting(
            "borrow_any_list",
            "A player with no figure on a list starts from the first of their classical, rapid and blitz ones.",
            "switch",
        ),
    ),
    "A first rating": (
        _number("first_games", _GAMES, "The games needed for a first rating."),
        Setting(
            "first_formula",
            '"fide": the performance, with two imaginary draws against 1800. '
            '"400": each win counts as the opponent\'s rating plus 400, each loss as 400 less. '
            '"estimate": as "fide", but the draws are against the player\'s estimate, or else the opponents\' average.',
            "choice",
            choices=("fide", "400", "estimate"),
        ),
        _number("first_ceiling", _RATINGS, "A first rating is at most this.", may_be_off=True),
        _number("pool_months", range(1, 1201), "Games count towards a first rating for this many months."),
        Setting("disregard_opening_zero", "Events before a newcomer's first half point are disregarded.", "switch"),
        _number(
            "assumed_rating",
            _RATINGS,
            "What an unrated opponent counts as. When off, only games against rated opponents count.",
            may_be_off=True,
        ),
        Setting(
            "estimate_opponents",
            "Before assumed_rating, an opponent with no figure counts as their running figure, their estimate or the "
            "mean of the event.",
            "switch",
        ),
        Setting("first_needs_score", "A first rating waits until the player has scored half a point.", "switch"),
        Setting("newcomers_first", "A first rating counts for the opponents in the month that brings it.", "switch"),
    ),
}
SETTINGS = {setting.key: setting for section in SECTIONS.values() for setting in section}
