"""The starting ratings of two entries that are merged, and their return when the merge is taken back."""

from typing import Any, NamedTuple

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.ledger.ratings.starting_ratings import from_in_words
from app.ledger.transaction.change import Change


class _StoredStart(NamedTuple):
    """A merge stores these as lists, so their order is part of the ledger's format."""

    id: int
    player_id: int
    list_name: ListName
    from_month: Month | None
    rating: int
    games: int | None
    import_id: int | None

    def begins(self, beginning: Month) -> Month:
        return max(self.from_month or 0, beginning)


_COLUMNS = ", ".join(_StoredStart._fields)


def join_starts(change: Change, duplicate: int, kept: int) -> dict[str, Any]:
    """One person enters a list once. Of two starting ratings, the later would undo the progress in between.

    Gives what `part_starts` needs. That is whole rows, because `player rate` may replace them meanwhile.
    """
    store, beginning = change.store, change.beginning()
    both = _starts_of(change, duplicate), _starts_of(change, kept)
    disturbed = set(both[0])
    for list_name in LISTS:
        on_the_list = [[start for start in own if start.list_name == list_name] for own in both]
        if all(on_the_list):
            later = max((own[0] for own in on_the_list), key=lambda start: start.begins(beginning))
            disturbed.add(later)
            store.sql("DELETE FROM starting_ratings WHERE id = ?", [later.id])
            change.warn(
                f"Both have a {list_name} starting rating. That of {change.roster[later.player_id].label}, "
                f"{later.rating} {from_in_words(later.from_month)}, is set aside. "
                "`clubledger player rate` sets another."
            )
    store.sql("UPDATE starting_ratings SET player_id = ? WHERE player_id = ?", [kept, duplicate])
    for start in disturbed:
        change.affects(start.from_month)
    last_start = store.value("SELECT seq FROM sqlite_sequence WHERE name = 'starting_ratings'")
    return {"starts": sorted(disturbed), "last_start": last_start or 0}


def part_starts(change: Change, kept: int, moved: dict[str, Any]) -> None:
    """A rating that was set since the merge stays with the kept player, in place of their own for that month."""
    store, beginning = change.store, change.beginning()
    set_since = {
        (kept, start.list_name, start.begins(beginning))
        for start in _starts_of(change, kept)
        if start.id > moved["last_start"]
    }
    for start in map(_StoredStart._make, moved["starts"]):
        is_undone = store.value("SELECT undone FROM imports WHERE id = ?", [start.import_id])
        if not is_undone and (start.player_id, start.list_name, start.begins(beginning)) not in set_since:
            store.sql(f"INSERT OR REPLACE INTO starting_ratings ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", start)
            change.affects(start.from_month)


def _starts_of(change: Change, player: int) -> list[_StoredStart]:
    statement = f"SELECT {_COLUMNS} FROM starting_ratings WHERE player_id = ? ORDER BY from_month, id"
    return [_StoredStart._make(row) for row in change.store.sql(statement, [player])]
