"""The ledger's rows, digested by the first month whose public pages they can alter."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from app.domain.months import Month
from app.storage.references import TO_PLAYERS
from app.storage.store import Store

BEFORE_ALL: Month = 0


def _month_of(day: str) -> str:
    return f"(substr({day}, 1, 4) * 12 + substr({day}, 6, 2) - 1)"


_GAME_MONTH = f"min(period, {_month_of('date')})"

# A table that is in none of these four counts as BEFORE_ALL, so a new one can cost time but leaves no page stale.
_DATED = {
    "games": _GAME_MONTH,
    "starting_ratings": f"coalesce(from_month, {BEFORE_ALL})",
    "rule_versions": f"coalesce(from_month, {BEFORE_ALL})",
    **dict.fromkeys(("periods", "publications", "published_lists", "entries"), "month"),
}
_OF_AN_EVENT = {
    "events": "id",
    **dict.fromkeys(("entrants", "rounds", "boards", "attendance", "series_nights", "teams", "matches"), "event_id"),
    "card_lines": "(SELECT event_id FROM matches WHERE id = match_id)",
}
_OF_A_PLAYER = {"players": "id"}
_LEFT_OUT = {
    # These are on no page of a past month, or only by way of the names and the errata, which the caller digests.
    *("club", "evening", "log", "log_players", "aliases", "event_aliases", "official_ratings", "game_versions"),
    *("imports", "sheet_versions", "sheet_marks", "judged_doubles", "check_ins", "result_reports", "sqlite_sequence"),
    *("earlier_winners", "pairing_rules"),
}


class RowDigests(NamedTuple):
    by_month: Mapping[Month, list[bytes]]
    players: Mapping[int, Month]
    """`players` holds the first month of each who has played, been entered or had a rating."""
    events: Mapping[int, range]
    """`events` holds the months of each, from the first in which it can be news to that of its last game."""
    late_games: Iterable[range]
    """Each span runs from the month in which such games were played to the one that rates them."""


def row_digests(store: Store) -> RowDigests:
    events = _event_months(store)
    late = store.sql(f"SELECT {_GAME_MONTH} AS first, max(period) FROM games WHERE first < period GROUP BY first")
    late_games = [range(first, last + 1) for first, last in late]
    event_months = {event: months.start for event, months in events.items()}
    players = _first_months(store, event_months)
    by_month = defaultdict(list)
    for table in store.column("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name"):
        if table in _LEFT_OUT:
            continue
        owner, owners_month = (_OF_AN_EVENT, event_months) if table in _OF_AN_EVENT else (_OF_A_PLAYER, players)
        columns = _columns_for_json(store, table)
        key = owner.get(table) or _DATED.get(table) or f"{BEFORE_ALL} + 0"
        for group, rows in store.sql(f'SELECT {key}, group_concat(json_array({columns})) FROM "{table}" GROUP BY 1'):
            if (month := owners_month.get(group) if table in owner else group) is not None:
                by_month[month].append(hashlib.sha256(f"{table}{rows}".encode()).digest())
    return RowDigests(by_month, players, events, late_games)


def _event_months(store: Store) -> dict[int, range]:
    """An event is news for a game, a match or its last day, and a series for those of its nights."""
    spans = store.sql(
        f"""WITH RECURSIVE news(event, first, last) AS (
            SELECT event_id, min({_GAME_MONTH}), max(period) FROM games WHERE event_id IS NOT NULL GROUP BY event_id
            UNION SELECT event_id, {_month_of("date")}, NULL FROM matches WHERE date IS NOT NULL
            UNION SELECT id, {_month_of("end_date")}, NULL FROM events WHERE end_date IS NOT NULL
            UNION SELECT series_id, first, last FROM news JOIN series_nights ON event_id = event
        ) SELECT event, min(first), coalesce(max(last), min(first)) FROM news GROUP BY event"""
    )
    return {event: range(first, last + 1) for event, first, last in spans}


def _columns_for_json(store: Store, table: str) -> str:
    """JSON holds no bytes, and a club's own script may have stored some in the file."""
    columns = store.sql("SELECT name, upper(type) IN ('BLOB', '') FROM pragma_table_info(?)", [table])
    return ", ".join(f'hex("{name}")' if may_hold_bytes else f'"{name}"' for name, may_hold_bytes in columns)


def _first_months(store: Store, event_months: Mapping[int, Month]) -> dict[int, Month]:
    # A merged member lends their membership to the kept player's lists, however old.
    first = dict.fromkeys(store.column("SELECT id FROM players WHERE merged_into IS NOT NULL"), BEFORE_ALL)
    for table, column in ((each.table, each.column) for each in TO_PLAYERS):
        if table in _DATED:
            found = store.sql(f"SELECT {column}, min({_DATED[table]}) FROM {table} GROUP BY 1").fetchall()
        elif table in _OF_AN_EVENT:
            entered = store.sql(f"SELECT DISTINCT {column}, {_OF_AN_EVENT[table]} FROM {table}")
            found = [(player, event_months[event]) for player, event in entered if event in event_months]
        elif table in _LEFT_OUT or table in _OF_A_PLAYER:
            continue
        else:
            found = [(player, BEFORE_ALL) for player in store.column(f"SELECT DISTINCT {column} FROM {table}")]
        for player, month in found:
            if player is not None:
                first[player] = min(month, first.get(player, month))
    return first
