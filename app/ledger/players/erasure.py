"""Removing who a player was from the whole file, while every rating stays as it is."""

from app.domain.errors import Refusal
from app.domain.memberships import LEFT
from app.domain.names import name_key, player_id_in, unordered_key
from app.domain.words import listed
from app.ledger.players.name_removal import scrub_texts
from app.ledger.players.roster import PlayerRecord
from app.ledger.players.similar_names import could_be_one, nearest, possible_duplicates
from app.ledger.ratings.replay import conditions_of
from app.ledger.transaction.change import Change


def erase_player(change: Change, name: str) -> None:
    roster, store = change.roster, change.store
    # Without this, what is overwritten would stay readable until the file is rebuilt.
    store.sql("PRAGMA secure_delete=ON")
    player = _player_to_erase(change, name)
    names = _names_of(change, player)
    # An import that was undone can have left a hidden record under one of these names.
    keys = {unordered_key(name_key(each)) for each in names}
    leftovers = [each for each in roster.records.values() if each.retired and unordered_key(each.key) in keys]
    identities = {*roster.identities(player.id), *leftovers}
    names += [name for each in leftovers for name in _names_of(change, each)]
    change.say(
        f"Erasing {player.label} removes their name, birth year and FIDE id from the whole ledger, for good. "
        f"Their games stay, as those of {_placeholder(player.id)}, and no rating moves."
    )
    _warn_of_similar_names(change, player, identities)
    _keep_junior_months(change, player)
    for identity in identities:
        roster.drop_former_names(identity.id)
        roster.update(
            identity.id, name=_placeholder(identity.id), born=None, born_from=None, fide_id=None, erased=True,
            membership=LEFT, retired=identity.retired and identity != player,
        )  # fmt: skip
    for key in {roster.hashed(name_key(each)) for each in names}:
        roster.add_alias(player.id, "hash", key)
    if names:
        scrub_texts(change, identities, names)
    change.record("player erase", f"Erasure of id:{player.id}.", [player.id])
    change.warn(
        f"Earlier backups (those in {store.path.name}.backups too), dumps, exports and sites still hold the name. "
        "Delete them, make a fresh backup, and build the site again."
    )
    change.wipes_free_pages = True
    change.ask("Erase them? This cannot be taken back.")


def _placeholder(player: int) -> str:
    return f"Erased player {player}"


def _names_of(change: Change, player: PlayerRecord) -> list[str]:
    """Somebody who was erased before, and came back, has the placeholder among their former names."""
    placeholders = {_placeholder(each.id) for each in change.roster.identities(player.id)}
    return [name for name in (player.name, *change.roster.aliases(player.id)) if name not in placeholders]


def _warn_of_similar_names(change: Change, player: PlayerRecord, identities: set[PlayerRecord]) -> None:
    hidden = [each for each in change.roster.records.values() if each.retired and could_be_one(player.name, each.name)]
    similar = {*nearest(player.key, hidden), *(pair.older for pair in possible_duplicates(change, {player.id}))}
    if staying := [each.label for each in sorted(similar - identities) if not each.erased]:
        change.warn(f"Similar names stay in the ledger: {listed(staying)}. If that is the same person, erase them too.")


def _player_to_erase(change: Change, name: str) -> PlayerRecord:
    """Also somebody whose import was undone, as the log and earlier revisions still name them."""
    key, wanted = name_key(name), player_id_in(name)
    retired = [
        each for each in change.roster.records.values() if each.retired and (each.key == key or each.id == wanted)
    ]
    if retired and not change.roster.called(key):
        return retired[0]
    if not change.roster.called(key) and (erased := change.roster.erased_as(key)):
        raise Refusal(f"That name was erased already. It is now {erased[0].label}.")
    return change.roster.find(name)


def _keep_junior_months(change: Change, player: PlayerRecord) -> None:
    """The junior K must come out the same in a replay, and in the games that still wait for a close."""
    if player.born is None:
        return
    conditions = conditions_of(change, [player.id])
    last_game = change.store.value(
        "SELECT max(period) FROM games WHERE white_id = :id OR black_id = :id", {"id": player.id}
    )
    months = range(conditions.beginning, max(change.oldest_open(), (last_game or 0) + 1))
    change.store.for_each(
        "INSERT OR REPLACE INTO junior_months (player_id, month, next_month_too) VALUES (?, ?, ?)",
        [
            (player.id, month, player.id in juniors.next_month)
            for month in months
            if player.id in (juniors := conditions.juniors_in(month)).now
        ],
    )
