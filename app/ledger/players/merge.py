"""Joining two entries of one person, and parting them again."""

import json
from typing import Any

from app.domain.errors import Refusal
from app.domain.memberships import MEMBER
from app.domain.names import name_key, player_id_in
from app.domain.words import counted, listed
from app.ledger.games.periods import rewrite
from app.ledger.players.merged_ratings import join_starts, part_starts
from app.ledger.players.roster import PlayerRecord
from app.ledger.players.steps import affect_from_first_listing
from app.ledger.transaction.change import Change
from app.storage import games
from app.storage.games import StoredGame
from app.storage.models import Merge

_DETAILS = {"born": "birth years", "fide_id": "FIDE ids"}


def merge_players(change: Change, duplicate_name: str, kept_name: str) -> None:
    roster, store = change.roster, change.store
    duplicate, kept = roster.find(duplicate_name), roster.find(kept_name)
    if duplicate.id == kept.id:
        raise Refusal(f"Both names stand for {kept.label}. Name two players; `id:12` tells namesakes apart.")
    if duplicate.erased != kept.erased:
        raise Refusal("One of them was erased. Erase the other too, then merge them by their ids.")
    own = games.games_of_player(store, duplicate.id)
    if met := [str(game.id) for game in own if kept.id in game.players and not game.voided]:
        raise Refusal(
            f"{duplicate.name} and {kept.name} played each other (game {listed(met)}), so they are two people. "
            "If that game is wrong, correct or void it first."
        )
    own = [game for game in own if kept.id not in game.players]
    summary = f"Merge of {duplicate.label} into {kept.label}, with {counted(len(own), 'game')}."
    change.report("player merge", summary, [duplicate.id, kept.id])
    _warn_of_differing_details(change, duplicate, kept)
    _warn_of_clashing_games(change, [_handed_over(game, duplicate.id, kept.id) for game in own], kept.id)

    rewrite(change, [(game, _handed_over(game, duplicate.id, kept.id)) for game in own])
    moved: dict[str, Any] = {"games": [game.id for game in own]}
    for side in ("white_id", "black_id"):
        moved[side] = store.column(f"SELECT id FROM game_versions WHERE {side} = ?", [duplicate.id])
        store.sql(f"UPDATE game_versions SET {side} = ? WHERE {side} = ?", [kept.id, duplicate.id])
    entered = store.sql("SELECT event_id, start_number FROM entrants WHERE player_id = ?", [duplicate.id]).fetchall()
    moved["entrants"] = [[event, number, _enter(change, kept.id, event, number)] for event, number in entered]
    store.sql("DELETE FROM entrants WHERE player_id = ?", [duplicate.id])
    store.sql("UPDATE OR IGNORE junior_months SET player_id = ? WHERE player_id = ?", [kept.id, duplicate.id])
    moved |= join_starts(change, duplicate.id, kept.id)
    moved["filled"] = [each for each in _DETAILS if getattr(duplicate, each) and not getattr(kept, each)]
    for detail in moved["filled"]:
        roster.update(kept.id, **{detail: getattr(duplicate, detail)})
    if "born" in moved["filled"]:
        roster.update(kept.id, born_from=duplicate.born_from)
    if "born" in moved["filled"] or duplicate.erased:
        affect_from_first_listing(change, kept.id)
    roster.update(duplicate.id, merged_into=kept.id)
    change.session.add(Merge(duplicate_id=duplicate.id, log_id=change.log_id, moved=moved))
    if kept.erased:
        change.say("As they were erased, this cannot be taken back.")
    else:
        change.say(f"`clubledger player unmerge id:{duplicate.id}` takes it back.")
    change.ask("Merge them?")


def unmerge_player(change: Change, name: str) -> None:
    roster, store = change.roster, change.store
    duplicate = _merged_player(change, name)
    kept, merge = roster[duplicate.merged_into or 0], change.session.get_one(Merge, duplicate.id)
    if kept.merged_into:
        raise Refusal(f"{kept.label} was merged since. Take that back first: `clubledger player unmerge id:{kept.id}`.")
    if kept.erased:
        raise Refusal(f"{kept.label} was erased, and with that went what told the two apart. The merge has to stay.")
    _refuse_out_of_order(change, merge, kept)
    moved = merge.moved
    own = [game for game in games.games_with_ids(store, moved["games"]) if kept.id in game.players]
    summary = f"{duplicate.label} parted from {kept.label} again, with {counted(len(own), 'game')}."
    change.report("player unmerge", summary, [duplicate.id, kept.id])
    change.say(f"Any games entered and ratings set since the merge stay with {kept.name}.")

    rewrite(change, [(game, _handed_over(game, kept.id, duplicate.id)) for game in own])
    for side in ("white_id", "black_id"):
        store.sql(
            f"UPDATE game_versions SET {side} = ? WHERE {side} = ? AND (id IN (SELECT value FROM json_each(?)) "
            "OR (log_id > ? AND game_id IN (SELECT value FROM json_each(?))))",
            [duplicate.id, kept.id, json.dumps(moved[side]), merge.log_id, json.dumps(moved["games"])],
        )
    for event, start_number, was_handed_over in moved["entrants"]:
        if was_handed_over:
            store.sql("DELETE FROM entrants WHERE event_id = ? AND player_id = ?", [event, kept.id])
        _enter(change, duplicate.id, event, start_number)
    part_starts(change, kept.id, moved)
    for detail in moved["filled"]:
        if getattr(kept, detail) == getattr(duplicate, detail):
            roster.update(kept.id, **{detail: None})
            affect_from_first_listing(change, kept.id)
    roster.update(duplicate.id, merged_into=None)
    change.session.delete(merge)


def _refuse_out_of_order(change: Change, merge: Merge, kept: PlayerRecord) -> None:
    """A later merge chose among the starting ratings that this one left, so they could not be handed back exactly."""
    duplicates = [each for each in change.roster.identities(kept.id) if each.merged_into == kept.id]
    merges = [change.session.get_one(Merge, each.id) for each in duplicates]
    with_starts = [each for each in merges if each.moved["starts"]]
    if merge in with_starts and (newest := max(with_starts, key=lambda each: each.log_id)) is not merge:
        later = change.roster[newest.duplicate_id]
        raise Refusal(
            f"{later.label} was merged into {kept.name} since, also with a starting rating. Take that back first, "
            f"with `clubledger player unmerge id:{later.id}`, and merge them again afterwards."
        )


def _handed_over(game: StoredGame, giver: int, taker: int) -> StoredGame:
    return game._replace(white_id=taker) if game.white_id == giver else game._replace(black_id=taker)


def _enter(change: Change, player: int, event: int, start_number: int | None) -> bool:
    statement = (
        "INSERT OR IGNORE INTO entrants (event_id, player_id, start_number) SELECT id, ?, ? FROM events WHERE id = ?"
    )
    return change.store.sql(statement, [player, start_number, event]).rowcount > 0


def _warn_of_differing_details(change: Change, duplicate: PlayerRecord, kept: PlayerRecord) -> None:
    for detail, title in _DETAILS.items():
        going, staying = getattr(duplicate, detail), getattr(kept, detail)
        if going and staying and going != staying:
            change.warn(f"Their {title} differ, so they may be two people. {staying} is kept, and {going} is not.")
    if duplicate.membership == MEMBER != kept.membership:
        change.warn(
            f"{duplicate.name} is on the members' lists, but {kept.name} is not. "
            f"`clubledger player edit id:{kept.id} --member` puts them there."
        )


def _warn_of_clashing_games(change: Change, coming: list[StoredGame], kept: int) -> None:
    theirs = [game for game in games.games_of_player(change.store, kept) if not game.voided]
    facts = {game[1:6] for game in theirs}
    rounds = {(game.event_id, game.round) for game in theirs if game.event_id and game.round}
    coming = [game for game in coming if not game.voided]
    if twice := [str(game.id) for game in coming if game[1:6] in facts]:
        change.warn(f"Both entries have the same game: {listed(twice)}. If it was played once, void one of the two.")
    if at_once := [str(game.id) for game in coming if game[1:6] not in facts and (game.event_id, game.round) in rounds]:
        change.warn(f"Both played in the same round of an event (game {listed(at_once)}), so they may be two people.")


def _merged_player(change: Change, name: str) -> PlayerRecord:
    merged = [player for player in change.roster.records.values() if player.merged_into]
    key, wanted = name_key(name), player_id_in(name)
    found = [player for player in merged if wanted == player.id or key == player.key]
    found = found or [player for player in merged if key and all(part in player.key for part in key.split())]
    if len(found) == 1:
        return found[0]
    choice = f"Name one of: {listed([player.label for player in found or merged])}." if merged else "Nobody is merged."
    raise Refusal(f"{name!r} fits {counted(len(found), 'merged player')}. {choice}")
