"""Games that are probably stored twice."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import StrEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from app.domain.months import days_between
from app.ledger.door import is_alike
from app.ledger.games.rows import SEASON_DAYS, opponents, outcome, row_of
from app.ledger.transaction.ledger import Ledger
from app.storage import doubles, games, merges, sheets
from app.storage.games import StoredGame
from app.storage.sheets import ids_in

_GAMES_AT_A_GLANCE = 10_000


class Sign(StrEnum):
    TWO_VERSIONS = "from two versions of a sheet"
    ONE_ROUND = "twice in one round"
    TWO_SOURCES = "on one day, from two sources"
    TWO_NAMES = "on one day, under two names"
    BESIDE_ITS_EVENT = "on one day, in an event and outside it"


class Double(NamedTuple):
    game: StoredGame
    """`game` is the game to void."""
    kept: StoredGame
    sign: Sign


class _Alike(NamedTuple):
    older: StoredGame
    newer: StoredGame
    sign: Sign


def likely_doubles(ledger: Ledger, *, at_a_glance: bool = False) -> list[Double]:
    """The doubles come by the game to void.

    `at_a_glance` looks for rounds and days only among the games entered last.
    """
    store = ledger.store
    after_id = games.next_game_id(store) - _GAMES_AT_A_GLANCE if at_a_glance else 0
    pairs = [*_from_two_versions(ledger), *_in_one_round(ledger, after_id), *_on_one_day(ledger, after_id)]
    different = sheets.different_games(store) if pairs else set()
    # A sheet that was doubled twice has each game three times, and only one of them is to stay.
    families: dict[int, dict[int, StoredGame]] = {}
    signs: dict[int, Sign] = {}
    for older, newer, sign in pairs:
        if frozenset((older.id, newer.id)) not in different:
            family = {older.id: older, newer.id: newer} | families.get(older.id, {}) | families.get(newer.id, {})
            families |= dict.fromkeys(family, family)
            signs.setdefault(older.id, sign)
            signs.setdefault(newer.id, sign)
    found = []
    for family in {id(each): each for each in families.values()}.values():
        if len(live := sorted(game for game in family.values() if not game.voided)) > 1:
            kept = _the_one_to_keep(live)
            others = (game for game in live if game != kept and frozenset((game.id, kept.id)) not in different)
            found += [Double(game, kept, signs[game.id]) for game in others]
    return sorted(found)


def _the_one_to_keep(live: Sequence[StoredGame]) -> StoredGame:
    """The newest is the corrected one. Among those that say the same, the oldest has the night's own date.

    An event's game comes before a casual one, since its board and the standings need it.
    """

    def cells(game: StoredGame) -> tuple[object, ...]:
        return outcome(game), row_of(game).is_dated and game.date

    return min((game for game in live if cells(game) == cells(live[-1])), key=lambda game: not game.event_id)


def _from_two_versions(ledger: Ledger) -> Iterator[_Alike]:
    """The first format took an edited sheet for a new one: the games that went missing are those that it added."""
    store = ledger.store
    for version in reversed(sheets.inherited_versions_with_missing_rows(store)):
        content = sheets.content_of(store, version.import_id)
        missing = list(games.games_in_runs(store, content.missing))
        held = games.games_in_runs(store, content.order[len(content.absent) :])
        added = [game for game in held if game.import_id == version.import_id]
        count, pairs = len(missing), _paired_off(missing, added, outcome)
        # Rows trimmed from the top have the odd result in common with those added at the bottom.
        if 2 * len(pairs) >= count:
            for older, newer in [*pairs, *_paired_off(missing, added, opponents)]:
                yield _Alike(older, newer, Sign.TWO_VERSIONS)


def _paired_off(
    olds: list[StoredGame], news: list[StoredGame], key: Callable[[StoredGame], Hashable]
) -> list[tuple[StoredGame, StoredGame]]:
    """The games are paired off in their order. Those that are paired leave the lists."""
    waiting = defaultdict(list)
    for game in reversed(news):
        waiting[key(game)].append(game)
    pairs = [(game, waiting[key(game)].pop()) for game in olds if waiting[key(game)]]
    paired = {game.id for pair in pairs for game in pair}
    olds[:], news[:] = ([game for game in side if game.id not in paired] for side in (olds, news))
    return pairs


def _in_one_round(ledger: Ledger, after_id: int) -> Iterator[_Alike]:
    for group in doubles.alike_in_a_round(ledger.store, after_id):
        for older, newer in combinations(games.games_with_ids(ledger.store, group), 2):
            # A weekly event may count its rounds afresh each night.
            apart = abs(days_between(older.date, newer.date))
            if apart <= (0 if older.import_id == newer.import_id is not None else SEASON_DAYS):
                yield _Alike(older, newer, Sign.ONE_ROUND)


def _on_one_day(ledger: Ledger, after_id: int) -> Iterator[_Alike]:
    """Games are no doubles that one file has side by side, or that were typed as played again: a blitz match has
    many.
    """
    store = ledger.store

    @cache
    def held_by(import_id: int) -> set[int]:
        if not sheets.version_of_import(store, import_id):
            return set()
        content = sheets.content_of(store, import_id)
        return set(ids_in(content.order)).difference(ids_in(content.absent))

    @cache
    def former_names() -> dict[int, frozenset[int]]:
        names: defaultdict[int, frozenset[int]] = defaultdict(frozenset)
        for player in ledger.roster.records.values():
            for game in merges.merge_of(store, player.id).games if player.merged_into else ():
                names[game] |= {player.id}
        return names

    groups = doubles.alike_on_a_day(store, after_id)
    stored = {game.id: game for game in games.games_with_ids(store, (each for group in groups for each in group))}
    for group in groups:
        taken: set[int] = set()
        for older, newer in combinations(map(stored.__getitem__, group), 2):
            if not taken.isdisjoint((older.id, newer.id)) or not is_alike(row_of(newer), older):
                continue
            if former_names().get(older.id) != former_names().get(newer.id):
                sign = Sign.TWO_NAMES
            elif newer.import_id and newer.import_id != older.import_id and older.id not in held_by(newer.import_id):
                sign = Sign.TWO_SOURCES
            elif bool(older.event_id) != bool(newer.event_id) and not (newer.import_id == older.import_id is not None):
                sign = Sign.BESIDE_ITS_EVENT
            else:
                continue
            taken.update((older.id, newer.id))
            yield _Alike(older, newer, sign)
