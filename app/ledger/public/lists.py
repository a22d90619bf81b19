"""The rating lists as they are published, which hold members only."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.ledger.ratings.lists import RatingList, list_rows, narrowed, rating_list, revisions_of
from app.ledger.ratings.replay import conditions_of
from app.ledger.ratings.sources import Sources
from app.ledger.transaction.ledger import Ledger
from app.rating.records import RatingRow

Changes: TypeAlias = Mapping[ListName, Mapping[Month, Mapping[int, RatingRow]]]
"""The changes are by list, month and player."""


class Archive(NamedTuple):
    lists: dict[tuple[ListName, Month], list[RatingList]]
    """`lists` run from the first month asked for. Each is in every revision, the first one first."""
    newest_revisions: dict[tuple[ListName, Month], int]
    """Every month has one, for the lists that have had a member in any revision."""
    falls: set[tuple[ListName, Month, int]]
    """`falls` says who lost their rating, on which list and when."""


def members_list(
    ledger: Ledger, list_name: ListName, month: Month | None = None, revision: int | None = None
) -> RatingList:
    """Without a month, the current list, which holds today's members."""
    return replace(narrowed(ledger, rating_list(ledger, list_name, month, revision), members=True), narrowed_to=())


def archive_of(ledger: Ledger, changes: Changes, sources: Sources, first: Month) -> Archive:
    """The newest revisions follow from each month's changes, which is far cheaper than reading them."""
    archive, conditions = Archive({}, {}, set()), conditions_of(ledger)
    latest: dict[ListName, dict[int, RatingRow]] = {list_name: {} for list_name in LISTS}
    for done, month in enumerate(ledger.closed):
        ledger.progress("Reading the lists", done, len(ledger.closed))
        in_force = conditions.in_force(month, latest)
        for list_name, on_list in latest.items():
            changed = changes[list_name].get(month, {})
            on_list.update(changed)
            archive.falls.update(
                (list_name, month, player)
                for player, row in changed.items()
                if row.rating is None and (before := in_force[list_name].get(player)) and before.rating
            )
            *replaced, newest = revisions_of(ledger, list_name, month)
            members = sources.memberships.members_among(on_list, month)
            needed = replaced if month >= first or not members else []
            revisions = [members_list(ledger, list_name, month, revision.number) for revision in needed]
            if members or any(each.rows for each in revisions):
                archive.newest_revisions[list_name, month] = newest.number
            if month >= first:
                rows = list_rows(ledger, {player: on_list[player] for player in members}, month)
                ratings = RatingList(
                    ledger.name, list_name, month, conditions.rules_in(month), rows, newest, newest.number,
                    set_ratings=sources.set_ratings[list_name, month], is_public=ledger.is_public,
                )  # fmt: skip
                archive.lists[list_name, month] = [*revisions, ratings]
    return archive
