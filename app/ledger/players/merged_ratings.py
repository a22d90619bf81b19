"""The starting ratings of two entries that are merged, and their return when the merge is taken back."""

from app.domain.lists import LISTS
from app.domain.messages import Message
from app.domain.months import from_in_words
from app.domain.references import PlayerRef
from app.domain.remedies import Action, Do
from app.ledger.transaction.change import Change
from app.storage import imports
from app.storage.merges import MergeRecord
from app.storage.models import StartingRating
from app.storage.ratings import starts_of


def join_starts(change: Change, duplicate: int, kept: int) -> list[StartingRating]:
    """One person enters a list once. Of two starting ratings, the later would undo the progress in between.

    The result is the ratings that were moved or set aside, as they were before.
    """
    store, beginning = change.store, change.beginning()
    of_duplicate, of_kept = starts_of(store, duplicate), starts_of(store, kept)
    disturbed = set(of_duplicate)
    for list_name in LISTS:
        on_the_list = [[start for start in own if start.list_name == list_name] for own in (of_duplicate, of_kept)]
        if all(on_the_list):
            later = max((own[0] for own in on_the_list), key=lambda start: start.begins(beginning))
            disturbed.add(later)
            store.delete(later)
            change.warn(
                Message(
                    "Both have a {list_name} starting rating. That of {player}, {rating} {since}, is set aside. "
                    "{rate} sets another.",
                    code="starting-rating-set-aside",
                    list_name=list_name,
                    player=change.roster.told_apart(later.player_id),
                    rating=later.rating,
                    since=from_in_words(later.from_month),
                    rate=Do(Action.SET_RATING, PlayerRef(kept)),
                )
            )
    as_they_were = [start.copy() for start in sorted(disturbed, key=lambda start: start.id)]
    for start in starts_of(store, duplicate):
        start.player_id = kept
    for start in disturbed:
        change.affects(start.from_month)
    return as_they_were


def part_starts(change: Change, kept: int, merge: MergeRecord) -> None:
    """A rating that was set since the merge stays with the kept player, in place of their own for that month."""
    store, beginning = change.store, change.beginning()
    set_since = {
        (kept, start.list_name, start.begins(beginning))
        for start in starts_of(store, kept)
        if start.id > merge.last_start
    }
    for start in merge.starts:
        is_replaced = (start.player_id, start.list_name, start.begins(beginning)) in set_since
        if not is_replaced and not imports.is_undone(store, start.import_id):
            store.put(start)
            change.affects(start.from_month)
