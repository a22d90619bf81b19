"""What a file does to what the ledger already has: it renames, fills gaps, corrects and voids."""

from collections.abc import Sequence

from app.domain.messages import Message, items
from app.domain.names import name_key, text_key
from app.domain.words import LISTED_AT_MOST
from app.ledger.events.queries import get_event
from app.ledger.events.steps import delete_event, edit_event
from app.ledger.games.periods import corrected, rewrite
from app.ledger.games.queries import game_in_words, summary_of
from app.ledger.log.deeds.games import GameEdited, GameVoided
from app.ledger.players.steps import edit_player
from app.ledger.results.ties import seat_corrected_winners
from app.ledger.sheets.merge import Plan
from app.ledger.sheets.renames import RENAME, Rename, Subject
from app.ledger.transaction.change import Change
from app.storage import game_versions
from app.storage.games import StoredGame
from app.storage.imports import Effects
from app.storage.models import AliasKind, EventAlias


def rename(change: Change, rename: Rename, effects: Effects) -> None:
    """The file's name, which the import had taken for somebody new, comes to stand for the known one."""
    old, new, name, takes_the_name = rename.old, rename.new, rename.new_name, rename.question.answer == RENAME
    if rename.subject is Subject.PLAYER:
        if new != old:
            change.roster.retire_if_unused(new)
            effects.players.remove(new)
        if takes_the_name:
            edit_player(change, old, name=name, namesake=True)
            effects.renamed_players.append(old)
        elif new != old:
            change.roster.add_alias(old, AliasKind.NAME, name_key(name), name)
        return
    delete_event(change, get_event(change, new))
    effects.events.remove(new)
    if takes_the_name:
        edit_event(change, old, {}, name=name)
        effects.renamed_events.append(old)
    else:
        change.store.put(EventAlias(key=text_key(name), event_id=old))


def amend(change: Change, plan: Plan, effects: Effects, *, restate: bool) -> None:
    formers = game_versions.versions_by_game(change.store, [old.id for old, _ in (*plan.fills, *plan.corrections)])
    fills = [(old, corrected(change, old, new, restate=restate, formers=formers[old.id])) for old, new in plan.fills]
    corrections = [(old, corrected(change, old, new, formers=formers[old.id])) for old, new in plan.corrections]
    for pairs, was_wrong in ((fills, False), (corrections, True)):
        edited = [old for old, new in pairs if old._replace(voided=new.voided) != new]
        effects.versions += game_versions.keep_versions(change.store, edited, change.log_id, was_wrong=was_wrong)
        rewrite(change, pairs)
    replaced, voided = [], []
    for old, new in corrections:
        if old._replace(voided=new.voided) != new:
            change.log(GameEdited(summary_of(change, old), summary_of(change, new)))
        if new.voided and not old.voided:
            change.log(GameVoided(summary_of(change, new)))
            effects.voided.append(old.id)
            voided.append(old)
        else:
            replaced.append((old, new))
    _say_what_was_replaced(change, replaced)
    seat_corrected_winners(change, replaced)
    if voided:
        lines = [f"game {game.id}: {game_in_words(change, game)}" for game in voided[:LISTED_AT_MOST]]
        change.say(Message("Voided:{games}", games=items(lines, total=len(voided))))


def _say_what_was_replaced(change: Change, replaced: Sequence[tuple[StoredGame, StoredGame]]) -> None:
    def words(game: StoredGame) -> str:
        return game_in_words(change, game, as_stored=True) + ", void" * game.voided

    if replaced:
        lines = [f"game {old.id}: was {words(old)}; now {words(new)}" for old, new in replaced[:LISTED_AT_MOST]]
        change.say(Message("Replaced:{games}", games=items(lines, total=len(replaced))))
