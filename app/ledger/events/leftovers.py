"""A name or an event that a file of games brought, and that a correction leaves with nothing at all, is retired."""

from collections.abc import Sequence

from app.domain.messages import Message
from app.domain.references import PlayerRef
from app.domain.remedies import Action, Blank, Do
from app.domain.words import listed
from app.ledger.events.queries import get_event
from app.ledger.events.steps import delete_event
from app.ledger.log.deeds.events import EventEmptied
from app.ledger.transaction.change import Change
from app.storage import games, imports, leagues, referring_rows, rounds
from app.storage.games import StoredGame
from app.storage.imports import Effects
from app.storage.models import StoredEvent


def retire_leftovers(
    change: Change, corrections: Sequence[tuple[StoredGame, StoredGame]], effects: Effects | None = None
) -> None:
    """`retire_leftovers` runs after the games were rewritten.

    An import's `effects` note what its undoing has to put back.
    """
    store, effects = change.store, effects or Effects()
    for old, new in corrections:
        leagues.reseat(store, old, new)
    replaced = {
        (player, old.event_id)
        for old, new in corrections
        for player in old.players
        if player not in new.players or old.event_id != new.event_id
    }
    for player, event_id in sorted(replaced, key=str):
        if event_id and not games.player_has_games(store, player, event_id):
            _strike_off(change, event_id, player, effects)
    _retire_events(change, corrections, effects)
    idle = sorted({player for player, _ in replaced if not games.player_has_games(store, player)})
    brought = [player for player in idle if imports.came_with_games(store, "players", player)]
    if retired := [change.roster.name(player) for player in brought if change.roster.retire_if_unused(player)]:
        change.say(f"Retired, with nothing left in the ledger: {listed(retired)}.")
    if staying := [change.roster[player] for player in brought if not change.roster[player].retired]:
        change.warn(
            Message(
                "Now without any game: {players}. If that was a misspelling, use {merge}.",
                code="players-without-games",
                players=listed([change.roster.told_apart(player.id) for player in staying]),
                merge=Do(Action.MERGE_PLAYERS, PlayerRef(staying[0].id), Blank.KEEP),
            )
        )


def _strike_off(change: Change, event_id: int, player: int, effects: Effects) -> None:
    numbers = get_event(change, event_id).start_numbers
    if player in numbers and imports.came_with_games(change.store, "entrants", [event_id, player]):
        del get_event(change, event_id).entrants[player]
        effects.struck_off.append((event_id, player, numbers[player]))


def _retire_events(change: Change, corrections: Sequence[tuple[StoredGame, StoredGame]], effects: Effects) -> None:
    store = change.store
    for event_id in sorted({old.event_id for old, new in corrections if old.event_id and old.event_id != new.event_id}):
        event = store.get(StoredEvent, event_id)
        is_empty = event and not referring_rows.tables_using_event(store, event_id)
        if (
            event
            and is_empty
            and event_id not in rounds.events_with_boards(store)
            and imports.came_with_games(store, "events", event_id)
        ):
            change.tell(EventEmptied(event.ref))
            delete_event(change, event)
            effects.emptied_events.append((event_id, [old.id for old, _ in corrections if old.event_id == event_id]))
