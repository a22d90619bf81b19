"""Voiding games that are stored twice, or saying that they were two after all."""

from collections.abc import Collection

from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.remedies import Action, Do
from app.domain.words import counted
from app.ledger.games.steps import set_void
from app.ledger.log.deeds.games import DoublesDismissed
from app.ledger.sheets.doubles import Double, likely_doubles
from app.ledger.transaction.change import Change
from app.storage import sheets


def settle_doubles(
    change: Change, void: Collection[int], different: Collection[int] = (), *, void_the_rest: bool = False
) -> None:
    """Either game of a pair may be named."""
    doubles = likely_doubles(change)
    listed = {game.id for double in doubles for game in (double.game, double.kept)}
    if unknown := sorted({*void, *different} - listed):
        sentence = "Game {id} is not among the likely doubles. {doubles} lists them."
        raise Refusal(sentence, code="not-a-likely-double", id=unknown[0], doubles=Do(Action.LIST_DOUBLES))
    dismissed = [each for each in doubles if each.game.id in different or each.kept.id in different]
    kept_for = _games_to_void([each for each in doubles if each not in dismissed], void, void_the_rest)
    if dismissed:
        sheets.judge_doubles(change.store, [(each.game.id, each.kept.id) for each in dismissed], are_one=False)
        change.tell(DoublesDismissed(tuple((each.game.id, each.kept.id) for each in dismissed)))
    for game_id in kept_for:
        set_void(change, game_id, voided=True)
    sheets.judge_doubles(change.store, kept_for.items(), are_one=True)
    if kept_for:
        change.backup_occasion = "doubles"
        change.ask(Message("Void {games}?", code="void-doubles", games=counted(len(kept_for), "game")))
    elif not dismissed:
        change.say("There are no likely doubles." if not doubles else "Nothing was chosen.")


def _games_to_void(doubles: Collection[Double], void: Collection[int], the_rest: bool) -> dict[int, int]:
    """Each comes with the game that stays."""
    staying = {}
    for each in doubles:
        if each.kept.id not in void:
            staying[each.kept.id] = each.kept.id
        elif each.game.id not in void:
            staying.setdefault(each.kept.id, each.game.id)
    kept_for = {}
    for game, kept, _ in doubles:
        if kept.id not in staying:
            raise Refusal(
                "Games {id} and {kept} are one game. Void one of them, and let the other stay.",
                code="both-doubles-voided",
                id=game.id,
                kept=kept.id,
            )
        for game_id in (game.id, kept.id):
            if game_id != staying[kept.id] and (the_rest or game_id in void):
                kept_for[game_id] = staying[kept.id]
    return kept_for
