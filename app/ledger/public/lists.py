"""The rating lists as they are published, which hold members only."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.ledger.news.sources import Sources
from app.ledger.ratings.lists import RatingList, list_rows, narrowed, rating_list, revisions_of
from app.ledger.ratings.replay import rules_in
from app.ledger.transaction.ledger import Ledger
from app.rating.records import RatingRow

Changes: TypeAlias = Mapping[ListName, Mapping[Month, Mapping[int, RatingRow]]]
"""By list, month and player."""


def members_list(
    ledger: Ledger, list_name: ListName, month: Month | None = None, revision: int | None = None
) -> RatingList:
    """Without a month, the current list, which holds today's members."""
    return replace(narrowed(ledger, rating_list(ledger, list_name, month, revision), members=True), narrowed_to=())


def every_list(ledger: Ledger, changes: Changes, sources: Sources) -> Iterator[list[RatingList]]:
    """Each in all its revisions. The newest follow from each month's changes, which is far cheaper than reading."""
    latest: dict[ListName, dict[int, RatingRow]] = {list_name: {} for list_name in LISTS}
    for done, month in enumerate(ledger.closed):
        ledger.progress("Reading the lists", done, len(ledger.closed))
        rules = rules_in(ledger, month)
        for list_name, on_list in latest.items():
            on_list.update(changes[list_name].get(month, {}))
            *replaced, newest = revisions_of(ledger, list_name, month)
            members = sources.memberships.members_among(on_list, month)
            rows = list_rows(ledger, {player: on_list[player] for player in members}, month)
            ratings = RatingList(ledger.name, list_name, month, rules, rows, newest, newest.number)
            yield [
                *(members_list(ledger, list_name, month, revision.number) for revision in replaced),
                replace(ratings, set_ratings=sources.set_ratings[list_name, month]),
            ]
