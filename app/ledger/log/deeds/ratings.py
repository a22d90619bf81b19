"""Ratings that are set by hand, and changes of rules."""

from app.domain.months import Month, from_in_words
from app.domain.references import PlayerRef
from app.ledger.log.deed import Deed, Names, Typed
from app.readers.rules.titles import change_in_words


class RatingSet(Deed, kind="rating set", action="player rate"):
    player: PlayerRef
    list_name: str
    from_month: Month | None
    rating: int
    games: int | None
    replaced: int | None

    def words(self, names: Names) -> str:
        behind = "" if self.games is None else f" with {self.games} games"
        was = "" if self.replaced is None else f", in place of {self.replaced}"
        rating = f"{self.list_name} rating {self.rating}{behind}"
        return f"{names.player(self.player)}: {rating} {from_in_words(self.from_month)}{was}."


class RatingTakenBack(Deed, kind="rating taken back", action="player rate"):
    player: PlayerRef
    list_name: str
    from_month: Month | None
    rating: int

    def words(self, names: Names) -> str:
        rating = f"{self.list_name} rating {self.rating}"
        return f"{names.player(self.player)}: {rating} {from_in_words(self.from_month)} taken back."


class RuleChanged(Deed, kind="rule setting changed"):
    """Its values are in words."""

    key: str
    before: str
    after: str

    def words(self, names: Names) -> str:
        return str(self)

    def __str__(self) -> str:
        return change_in_words(self.key, self.before, self.after)


class RulesAdopted(Deed, kind="rules adopted", action="rules set"):
    name: Typed
    from_month: Month | None
    settings: tuple[RuleChanged, ...]

    def words(self, names: Names) -> str:
        heading = f"The {self.name} rules apply {from_in_words(self.from_month)}."
        return "\n  ".join([heading, *(setting.words(names) for setting in self.settings)])

    def public_words(self, names: Names) -> str:
        return "The club's rules were changed."


class LaterRulesReplaced(Deed, kind="later rules replaced", action="rules set"):
    name: Typed
    from_month: Month

    def words(self, names: Names) -> str:
        return f"They replace the {self.name} rules that were set {from_in_words(self.from_month)}."

    def public_words(self, names: Names) -> str:
        return "The club's rules were changed."
