"""New rows that are probably stored games, edited in the sheet. Adding them would count those games twice."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from app.domain.date_sources import DATE_FROM_OPTION
from app.ledger.imports.effects import held_among, held_count, held_ids
from app.ledger.imports.matching import Matcher, Matches, Pair, outcome
from app.ledger.imports.twins import Twins
from app.ledger.transaction.ledger import Ledger
from app.storage import games
from app.storage.games import StoredGame
from app.storage.imports import Effects, ImportRecord


class Conflicts(NamedTuple):
    pairs: list[Pair]
    new: list[StoredGame]
    """The rows in no conflict."""
    missing: list[StoredGame]
    """Games that an earlier version of the file held, and that no row resembles."""


def find_conflicts(
    ledger: Ledger, matcher: Matcher, matches: Matches, earlier: Sequence[tuple[ImportRecord, Effects]]
) -> Conflicts:
    pairs: list[Pair] = []
    held = matches.held_ids()

    def another_result(row: StoredGame, game: StoredGame) -> bool:
        # Without a date or an event in common, two results of the same players are simply two games.
        linked = row.date == game.date or row.event_id or game.event_id or row.date_source == DATE_FROM_OPTION
        return bool(linked) and matcher.differences(row, game) <= {"result", "colours"}

    new = matcher.pair(matches.new, matches.unaccounted, pairs, another_result)
    new = _redated_file(ledger, matcher, new, len(held) + len(matches.new), earlier, pairs)

    elsewhere: list[Pair] = []
    new = matcher.pair(
        new, matches.unaccounted, elsewhere, lambda row, game: matcher.differences(row, game) <= {"list", "event"}
    )
    moved = {game.id for _, game in elsewhere}
    accounted_for = sorted([*held, *moved])
    formerly_held = {
        game
        for version in _earlier_versions(ledger, matcher, Twins(matcher, new), accounted_for, earlier)
        for game in held_ids(version)
        if game in moved or not matcher.is_taken(game)
    }
    pairs += [pair for pair in elsewhere if pair[1].id in formerly_held]
    if unrelated := [row for row, game in elsewhere if game.id not in formerly_held]:
        new = sorted(new + unrelated, key=lambda row: row.id)

    lacking = games.games_with_ids(ledger.store, (game for game in formerly_held if not matcher.is_taken(game)))
    lacking = [game for game in lacking if not game.voided]
    new = Twins(matcher, new).pair_off(lacking, pairs)
    return Conflicts(sorted(pairs), new, [game for game in lacking if not matcher.is_taken(game.id)])


def _earlier_versions(
    ledger: Ledger,
    matcher: Matcher,
    twins: Twins,
    accounted_for: Sequence[int],
    earlier: Sequence[tuple[ImportRecord, Effects]],
) -> list[Effects]:
    """An earlier file is a version of this one if this one holds half of its games, or all but for a sweeping edit."""

    def holds_half(effects: Effects) -> bool:
        shared, statement = held_among(effects, accounted_for), "SELECT count(*) FROM games WHERE id BETWEEN ? AND ?"
        return bool(shared) and 2 * shared >= sum(ledger.store.value(statement, ends) for ends in effects.held)

    def holds_all_edited(effects: Effects) -> bool:
        if held_count(effects) > len(matcher.rows):
            return False
        free = (game for game in held_ids(effects) if not matcher.is_taken(game))
        # One by one, since for an unrelated file the first settles it.
        lacking = (game for each in free for game in games.games_with_ids(ledger.store, [each]))
        return twins.show_a_sweeping_edit(game for game in lacking if not game.voided)

    return [effects for _, effects in earlier if holds_half(effects) or holds_all_edited(effects)]


def _redated_file(
    ledger: Ledger,
    matcher: Matcher,
    new: list[StoredGame],
    row_count: int,
    earlier: Sequence[tuple[ImportRecord, Effects]],
    pairs: list[Pair],
) -> list[StoredGame]:
    for _, effects in reversed(earlier):
        if not new or held_count(effects) != row_count:
            continue
        free = games.games_with_ids(ledger.store, (game for game in held_ids(effects) if not matcher.is_taken(game)))
        outcomes = Counter((outcome(row), row.list_name) for row in new)
        # The same two people may well bring the same result next week, on a sheet with its own dates.
        if len(outcomes) < 2 and new[0].date_source != DATE_FROM_OPTION:
            continue
        if outcomes != Counter((outcome(game), game.list_name) for game in free):
            continue
        twins = list(zip(*(sorted(side, key=_by_outcome) for side in (new, free)), strict=True))
        if all(matcher.differences(row, game) == {"date"} for row, game in twins):
            for row, game in twins:
                matcher.take(row, game, pairs)
            return []
    return new


def _by_outcome(game: StoredGame) -> tuple[str, ...]:
    return str(outcome(game)), game.list_name, game.date
