"""Taking back an import."""

from collections.abc import Iterable

from sqlalchemy import select

from app.domain.errors import Refusal
from app.domain.limits import MAX_ID
from app.domain.words import counted, listed
from app.ledger.events.steps import delete_event, move_games
from app.ledger.games.periods import rewrite
from app.ledger.imports.effects import Effects, earlier_imports
from app.ledger.imports.tournaments import RESTORED_BY_UNDO
from app.ledger.players.steps import affect_from_first_listing
from app.ledger.transaction.change import Change
from app.storage import events, games
from app.storage.models import Import


def undo_import(change: Change, import_id: int) -> None:
    record = change.session.get(Import, import_id) if 0 < import_id < MAX_ID else None
    if record is None:
        raise Refusal(f"There is no import {import_id}. `clubledger import list` shows the ids.")
    if record.undone:
        raise Refusal(f"Import {import_id} was undone already. To have its rows back, import the file again.")
    effects = Effects(**record.effects)
    record.undone = True
    removed = {
        "game": _remove_games(change, record),
        "starting rating": _remove_starts(change, record),
    }
    restored = _restore_versions(change, effects.versions)
    # What an earlier undoing had to leave, because this import used it, can go now.
    undone = [Effects(**each.effects) for each in change.session.scalars(select(Import).where(Import.undone))]
    _restore_events(change, effects)
    _remove_empty_events(change, [event for each in undone for event in each.events])
    _clear_filled_gaps(change, record, effects)
    retired = _retire_players(change, sorted({player for each in undone for player in each.players}))
    removed["player"] = len(retired)
    gone = listed([counted(count, noun) for noun, count in removed.items() if count])
    deeds = [f"removes {gone}"] if gone else []
    deeds += [f"puts back {counted(restored, 'game')} that it changed"] if restored else []
    what = ", and ".join(deeds) or "removes no game, player or rating"
    change.report("import undo", f"Undoing import {import_id} ({record.file_name}) {what}.", retired)
    change.backup_occasion = "undo"
    change.ask("Undo the import?")


def _remove_games(change: Change, record: Import) -> int:
    added = change.store.sql("SELECT id, period FROM games WHERE import_id = ? ORDER BY id", [record.id]).fetchall()
    if not added:
        return 0
    ids = [game for game, _ in added]
    if later := [str(other.id) for other, effects in earlier_imports(change) if effects.held_among(ids)]:
        change.warn(f"Import {listed(later)} held some of these games too. Importing its file again brings them back.")
    if edited := set(change.store.column("SELECT game_id FROM game_versions WHERE was_wrong")).intersection(ids):
        change.warn(f"The corrections to {counted(len(edited), 'game')} go with them.")
    change.affects(min(period for _, period in added))
    games.delete_games(change.store, ids)
    return len(ids)


def _remove_starts(change: Change, record: Import) -> int:
    months = change.store.column("SELECT from_month FROM starting_ratings WHERE import_id = ?", [record.id])
    for month in set(months):
        change.affects(month)
    change.store.sql("DELETE FROM starting_ratings WHERE import_id = ?", [record.id])
    return len(months)


def _restore_versions(change: Change, versions: Iterable[int]) -> int:
    store, pairs = change.store, []
    for version in versions:
        for former in games.former_versions(store, "id = ?", [version]):
            if store.value("SELECT 1 FROM game_versions WHERE game_id = ? AND id > ?", [former.id, version]):
                change.warn(f"Game {former.id} was changed again after this import, and stays as it is now.")
            elif former.white_id != former.black_id:
                [game] = games.games_with_ids(store, [former.id])
                pairs.append((game, former._replace(voided=game.voided, import_id=game.import_id)))
                store.sql("DELETE FROM game_versions WHERE id = ?", [version])
    rewrite(change, pairs)
    return len(pairs)


def _restore_events(change: Change, effects: Effects) -> None:
    for event_id, player in effects.entrants:
        change.store.sql(
            "DELETE FROM entrants WHERE event_id = :event AND player_id = :player AND NOT EXISTS "
            "(SELECT 1 FROM games WHERE event_id = :event AND (white_id = :player OR black_id = :player))",
            {"event": event_id, "player": change.roster.current(player).id},
        )
    if effects.event_before and (event := events.event_with_id(change.store, effects.event_before["id"])):
        restored = event._replace(**{setting: effects.event_before[setting] for setting in RESTORED_BY_UNDO})
        events.update_event(change.store, restored)
        move_games(change, event.id, event.dates, restored)


def _remove_empty_events(change: Change, created: Iterable[int]) -> None:
    for event_id in created:
        event = events.event_with_id(change.store, event_id)
        if event and not change.store.value("SELECT 1 FROM games WHERE event_id = ?", [event_id]):
            delete_event(change, event)


def _clear_filled_gaps(change: Change, record: Import, effects: Effects) -> None:
    edited_since = set(
        change.store.column(
            "SELECT player_id FROM log JOIN log_players ON log_id = id WHERE id > ? AND action = 'player edit'",
            [record.log_id],
        )
    )
    for player in set(effects.born) - edited_since:
        affect_from_first_listing(change, player)
        change.roster.update(player, born=None, born_from=None)
    for player in set(effects.fide_id) - edited_since:
        change.roster.update(player, fide_id=None)


def _retire_players(change: Change, created: Iterable[int]) -> list[int]:
    in_use = (
        "SELECT EXISTS (SELECT 1 FROM games WHERE white_id = :id OR black_id = :id) "
        "OR EXISTS (SELECT 1 FROM starting_ratings WHERE player_id = :id) "
        "OR EXISTS (SELECT 1 FROM entrants WHERE player_id = :id)"
    )
    roster = change.roster
    retired = [
        player
        for player in created
        if roster.identities(roster.current(player).id) == [roster[player]]
        and not (roster[player].erased or roster[player].retired)
        and not change.store.value(in_use, {"id": player})
    ]
    for player in retired:
        roster.update(player, retired=True)
    return retired
