"""A rule set is data for the one engine. None switches a rule off."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, NamedTuple

from app.domain.months import Month, year_of

MAX_K = 800


class KTier(NamedTuple):
    bound: int
    k: int


@dataclass(frozen=True)
class Rules:
    """The defaults are the FIDE Rating Regulations, whose clauses the comments cite."""

    name: str

    curve: Literal["table", "logistic"] = "table"
    difference_limit: int | None = 400  # 8.3.1
    unlimited_from: int | None = 2650
    """On the classical list, a player with this rating has no difference limit."""
    mismatch_gap: int | None = 600
    """On rapid and blitz, a game with this gap and a player above `mismatch_above` counts for nobody."""
    mismatch_above: int = 2600

    k_formula: Literal["tiers", "uscf"] = "tiers"  # 8.3.3
    k_by_peak: tuple[KTier, ...] = (KTier(2400, 10),)
    """This K is for a player who has had the bound or more. The highest bound reached applies."""
    junior_k: int | None = 40
    junior_age: int = 18
    junior_until_rating: int | None = 2300
    k_by_games: tuple[KTier, ...] = (KTier(30, 40),)
    """This K is for a player with fewer games than the bound. The lowest bound not reached applies."""
    standard_k: int = 20
    k_times_games_limit: int | None = 700

    floor: int | None = 1400  # 7.2.1
    lowest_rating: int = 0
    established_games: int = 30
    keep_figures: bool = False
    """A figure keeps moving under the floor, and is a rating while it is over it with `first_games` behind it."""

    newcomer_rating: int | None = None
    """Everybody is rated from their first game, starting here."""
    borrow_classical: bool = False
    borrow_any_list: bool = False
    """A player with no figure on a list uses that of the first list that has one."""
    first_formula: Literal["fide", "400", "estimate"] = "fide"  # 8.2
    first_games: int = 5  # 7.1.4
    first_ceiling: int | None = 2200
    pool_months: int = 26
    disregard_opening_zero: bool = True
    assumed_rating: int | None = None
    """`assumed_rating` is what an unrated opponent counts as towards a first rating."""
    estimate_opponents: bool = False
    """The opponent's running figure, their estimate and the event's mean are tried before `assumed_rating`."""
    first_needs_score: bool = False
    """A first rating waits for half a point."""
    newcomers_first: bool = False
    """A first rating already counts for the opponents in the month in which it is gained."""

    @property
    def uses_estimates(self) -> bool:
        return self.newcomer_rating is None and (self.estimate_opponents or self.first_formula == "estimate")

    @property
    def needs_others_games(self) -> bool:
        """`needs_others_games` says whether a player's month can depend on games of that month in which they did not
        play.
        """
        return self.estimate_opponents or self.newcomers_first

    def is_under_floor(self, rating: int) -> bool:
        return self.floor is not None and rating < self.floor

    def drops(self, figure: int) -> bool:
        """`drops` says whether a player who comes to this figure loses it, and starts again."""
        return not self.keep_figures and self.floor is not None and figure < self.floor

    def publishes(self, figure: int, games: int) -> bool:
        return not self.is_under_floor(figure) and (games >= self.first_games or not self.keep_figures)

    def juniors_born_from(self, month: Month) -> int:
        return year_of(month) - self.junior_age

    def with_one_k(self, k: int) -> "Rules":
        return replace(self, k_formula="tiers", k_by_peak=(), junior_k=None, k_by_games=(), standard_k=k)

    def as_stored(self) -> dict[str, Any]:
        """The rules are stored in full, so that a later release with other presets alters no list."""
        return asdict(self)

    @classmethod
    def from_stored(cls, settings: Mapping[str, Any]) -> "Rules":
        tiers = {key: tuple(KTier(*tier) for tier in settings[key]) for key in ("k_by_peak", "k_by_games")}
        return cls(**{**settings, **tiers})


class RuleVersion(NamedTuple):
    since: Month | None
    """None means from the ledger's beginning."""
    rules: Rules


_WITHOUT_FIDE_LIMITS = Rules(
    "",
    curve="logistic",
    difference_limit=None,
    unlimited_from=None,
    mismatch_gap=None,
    k_by_peak=(),
    junior_k=None,
    floor=None,
    lowest_rating=100,
)

PRESETS = {
    rules.name: rules
    for rules in (
        Rules(
            "steady",
            lowest_rating=100,
            keep_figures=True,
            borrow_any_list=True,
            first_formula="estimate",
            disregard_opening_zero=False,
            assumed_rating=1500,
            estimate_opponents=True,
            first_needs_score=True,
            newcomers_first=True,
        ),
        Rules("club", assumed_rating=1500),
        Rules("fide", borrow_classical=True),
        replace(_WITHOUT_FIDE_LIMITS, name="open", newcomer_rating=1000),
        replace(
            _WITHOUT_FIDE_LIMITS,
            name="uscf-style",
            k_formula="uscf",
            k_times_games_limit=None,
            established_games=26,
            first_formula="400",
            first_ceiling=None,
            disregard_opening_zero=False,
            assumed_rating=1500,
        ),
    )
}
DEFAULT_PRESET = "steady"
