"""Players added, edited, merged and erased."""

from dataclasses import replace

from app.domain.language import tr, trn
from app.domain.months import Month, month_in_words
from app.domain.player_fields import PERSONAL_COLUMNS, PLAYER_FIELDS
from app.domain.references import PlayerRef
from app.domain.words import changed_in_words, listed
from app.ledger.log.deed import Deed, Names, Typed

DETAILS_ERASED = "Details changed, and erased since."


class RatingBrought(Deed, kind="rating brought"):
    list_name: str
    rating: int

    sentence = "{list_name} {rating}"


class PlayerAdded(Deed, kind="player added", action="player add"):
    player: PlayerRef
    membership: str
    ratings: tuple[RatingBrought, ...]
    from_month: Month | None
    estimate: int | None = None

    def words(self, names: Names) -> str:
        since = "the beginning" if self.from_month is None else month_in_words(self.from_month)
        rated = f"{listed([each.words(names) for each in self.ratings])} from {since}" if self.ratings else "unrated"
        estimate = "" if self.estimate is None else f", estimated at {self.estimate}"
        return f"New {self.membership}: {names.label(self.player)}, {rated}{estimate}."

    def public_words(self, names: Names) -> str:
        return tr("{name} was added to the players.", name=names.player(self.player))


class DetailChanged(Deed, kind="player detail changed"):
    detail: str
    old: Typed | str | int | None
    new: Typed | str | int | None

    def words(self, names: Names) -> str:
        title = PLAYER_FIELDS[self.detail].title if self.detail in PLAYER_FIELDS else self.detail
        if self.old is None and self.new is None:
            return f"{title} corrected"
        return changed_in_words(title, self.old, self.new)

    def without_personal_values(self) -> "DetailChanged":
        return DetailChanged(self.detail, None, None) if self.detail in PERSONAL_COLUMNS else self


class PlayerEdited(Deed, kind="player edited", action="player edit"):
    player: PlayerRef
    changes: tuple[DetailChanged, ...]
    """`changes` are emptied when the player is erased."""

    def words(self, names: Names) -> str:
        if not self.changes:
            return DETAILS_ERASED
        return f"{names.label(self.player)}: {', '.join(each.words(names) for each in self.changes)}."

    def errata_words(self, names: Names) -> str:
        changes = (each.without_personal_values() for each in self.changes)
        return replace(self, changes=tuple(changes)).words(names)

    def public_words(self, names: Names) -> str:
        return tr("A player's details were corrected.")


class PlayersMerged(Deed, kind="players merged", action="player merge"):
    duplicate: PlayerRef
    kept: PlayerRef
    games: int

    is_for_members = True

    def words(self, names: Names) -> str:
        duplicate, kept = names.label(self.duplicate), names.label(self.kept)
        return trn(
            "Merge of {duplicate} into {kept}, with {count} game.",
            "Merge of {duplicate} into {kept}, with {count} games.",
            self.games,
            duplicate=duplicate,
            kept=kept,
        )


class PlayersUnmerged(Deed, kind="players unmerged", action="player unmerge"):
    duplicate: PlayerRef
    kept: PlayerRef
    games: int

    is_for_members = True

    def words(self, names: Names) -> str:
        duplicate, kept = names.label(self.duplicate), names.label(self.kept)
        return trn(
            "{duplicate} parted from {kept} again, with {count} game.",
            "{duplicate} parted from {kept} again, with {count} games.",
            self.games,
            duplicate=duplicate,
            kept=kept,
        )


class PlayerErased(Deed, kind="player erased", action="player erase"):
    player: PlayerRef

    sentence = "Erasure of id:{player.id}."
