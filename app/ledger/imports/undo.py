"""Taking back an import."""

from collections.abc import Collection, Iterable, Sequence

from app.domain.errors import Refusal
from app.domain.words import counted, listed
from app.ledger.events.steps import delete_event, move_games
from app.ledger.games.periods import rewrite
from app.ledger.imports.effects import earlier_imports, held_among
from app.ledger.imports.queries import get_import
from app.ledger.imports.tournaments import SETTINGS_FROM_A_FILE
from app.ledger.log.deed import Typed
from app.ledger.log.deeds.events import EventEdited
from app.ledger.log.deeds.imports import ImportUndone
from app.ledger.log.deeds.players import PlayerEdited
from app.ledger.players.steps import affect_from_first_listing
from app.ledger.transaction.change import Change
from app.storage import events, games, imports, log, referring_rows, starting_ratings
from app.storage.imports import Effects, ImportRecord


def undo_import(change: Change, import_id: int) -> None:
    store, record = change.store, get_import(change, import_id)
    if record.undone:
        raise Refusal(f"Import {import_id} was undone already. To have its rows back, import the file again.")
    effects = imports.effects_of(store, import_id)
    imports.mark_undone(store, import_id)
    played_in = _remove_games(change, record)
    months = starting_ratings.delete_starts_of_import(store, import_id)
    for month in set(months):
        change.affects(month)
    put_back = _restore_versions(change, effects.versions)
    _restore_settings(change, record, effects)
    _clear_filled_gaps(change, record, effects)
    # What an earlier undoing had to leave, because this import used it, can go now.
    undone = imports.all_effects(store, undone=True).values()
    _remove_entrants(change, effects, set(filter(None, played_in)))
    removed_events = _remove_empty_events(change, [event for each in undone for event in each.events])
    created = sorted({player for each in undone for player in each.players})
    retired = [player for player in created if change.roster.retire_if_unused(player)]
    counts = len(played_in), len(months), len(retired), removed_events, put_back
    change.tell(ImportUndone(import_id, Typed(record.file_name), *counts), retired)
    change.backup_occasion = "undo"
    change.ask("Undo the import?")


def _remove_games(change: Change, record: ImportRecord) -> list[int | None]:
    """Gives the event of each."""
    ids, played_in, periods = [], [], set()
    for game in games.games_of_import(change.store, record.id):
        ids.append(game.id)
        played_in.append(game.event_id)
        periods.add(game.period)
    if not ids:
        return []
    if later := [str(other.id) for other, effects in earlier_imports(change) if held_among(effects, ids)]:
        change.warn(f"Import {listed(later)} held some of these games too. Importing its file again brings them back.")
    if edited := games.corrected_game_ids(change.store).intersection(ids):
        change.warn(f"The corrections to {counted(len(edited), 'game')} go with them.")
    change.affects(min(periods))
    games.delete_games(change.store, ids)
    return played_in


def _restore_versions(change: Change, versions: Sequence[int]) -> int:
    store, pairs = change.store, []
    for version in versions:
        if not (former := games.version_with_id(store, version)):
            continue
        if games.has_later_version(store, former.id, version):
            change.warn(f"Game {former.id} was changed again after this import, and stays as it is now.")
        elif former.white_id != former.black_id:
            [game] = games.games_with_ids(store, [former.id])
            pairs.append((game, former._replace(voided=game.voided, import_id=game.import_id)))
            games.delete_version(store, version)
    rewrite(change, pairs)
    return len(pairs)


def _remove_entrants(change: Change, effects: Effects, played_in: Collection[int]) -> None:
    store = change.store
    for event_id, entrant in effects.entrants:
        player = change.roster.current(entrant).id
        # In the first format, a merge of events did not tell the import where its entrants had gone.
        for each in [event_id] if events.event_with_id(store, event_id) else played_in:
            if not games.player_has_games(store, player, each):
                events.remove_entrant(store, each, player)


def _restore_settings(change: Change, record: ImportRecord, effects: Effects) -> None:
    """Only those that are still as the file set them."""
    before, after = effects.event_before, effects.event_after
    if not before or not (event := events.event_with_id(change.store, before["id"])):
        return
    edited = {each for each, value in after.items() if getattr(event, each) != value}
    if edited & {"start_date", "end_date"}:
        edited |= {"start_date", "end_date"}
    if edited or (not after and log.has_action_since(change.store, record.log_id, EventEdited.action)):
        change.warn(f"{event.name} may have been edited since the import, and keeps those settings.")
        edited = edited or set(SETTINGS_FROM_A_FILE)
    restored = event._replace(**{each: before[each] for each in SETTINGS_FROM_A_FILE if each not in edited})
    events.update_event(change.store, restored)
    move_games(change, event.id, event.dates, restored)


def _remove_empty_events(change: Change, created: Iterable[int]) -> int:
    removed = 0
    for event_id in created:
        event = events.event_with_id(change.store, event_id)
        if event and not referring_rows.tables_using_event(change.store, event_id):
            delete_event(change, event)
            removed += 1
    return removed


def _clear_filled_gaps(change: Change, record: ImportRecord, effects: Effects) -> None:
    edited_since = log.players_named_since(change.store, record.log_id, PlayerEdited.action)
    for player in set(effects.born) - edited_since:
        affect_from_first_listing(change, player)
        change.roster.update(player, born=None, born_from=None)
    for player in set(effects.fide_id) - edited_since:
        change.roster.update(player, fide_id=None)
