"""Removing who a player was from the whole file, while every rating stays as it is."""

from collections.abc import Sequence

from app.domain.errors import Refusal
from app.domain.messages import Message, items
from app.domain.names import name_key, player_id_in, unordered_key
from app.domain.player_fields import PERSONAL_COLUMNS
from app.domain.players import LEFT
from app.domain.references import PlayerRef
from app.domain.remedies import Action, Do, Field, Fill, Supply
from app.domain.words import listed
from app.ledger.log.deeds.players import PlayerErased
from app.ledger.names.similar import could_be_one, nearest
from app.ledger.players.duplicates import possible_duplicates
from app.ledger.players.name_removal import Choices, TypedText, scrub_texts
from app.ledger.ratings.replay import conditions_of
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage import games, merges, referring_rows
from app.storage.models import AliasKind, JuniorMonth, Player, SiteDestination

STRIKE_ALL = Choices()


def erase_player(change: Change, player_id: int, choices: Choices = STRIKE_ALL) -> list[TypedText]:
    roster, store = change.roster, change.store
    player = find_to_erase(change, f"id:{player_id}")
    names = _names_of(change, player)
    # An import that was undone can have left a hidden record under one of these names.
    keys = {unordered_key(name_key(each)) for each in names}
    leftovers = [each for each in roster.records.values() if each.retired and unordered_key(each.key) in keys]
    identities = {*roster.identities(player.id), *leftovers}
    names += [name for each in leftovers for name in _names_of(change, each)]
    change.say(
        f"Erasing {roster.told_apart(player.id)} removes their name, birth year, ids and official ratings "
        "from the whole ledger, "
        f"for good. Their games stay, as those of {_placeholder(player.id)}, and no rating moves."
    )
    _warn_of_similar_names(change, player, identities)
    _keep_junior_months(change, player)
    before = [each.copy() for each in identities]
    for identity in identities:
        referring_rows.erase_player(store, identity.id)
        roster.drop_former_names(identity.id)
        if identity.merged_into:
            merge = merges.merge_of(store, identity.id)
            merges.save_merge(store, merge._replace(handovers=referring_rows.after_erasure(merge.handovers)))
        roster.update(
            identity.id,
            name=_placeholder(identity.id),
            erased=True,
            membership=LEFT,
            retired=identity.retired and identity != player,
            **dict.fromkeys(PERSONAL_COLUMNS),
        )
    for key in {roster.hashed(name_key(each)) for each in names}:
        roster.add_alias(player.id, AliasKind.HASH, key)
    texts = scrub_texts(change, before, names, choices)
    change.log(PlayerErased(PlayerRef(player.id)))
    change.warn(
        Message(
            "Dumps, exports, sites and backups made by hand still hold the name. Delete them, and rebuild the site.",
            code="copies-hold-erased-name",
        )
    )
    if change.store.get(SiteDestination, 1):
        sentence = "The site that is online shows the name until you use {publish}."
        change.warn(Message(sentence, code="erased-name-online", publish=Do(Action.PUBLISH)))
    change.wipes_free_pages = True
    change.ask(Message("Erase them? This cannot be taken back.", code="erase-player"))
    return texts


def tell_of_texts(change: Change, texts: Sequence[TypedText], *, every: bool = False) -> None:
    shown = [text for text in texts if every or text.may_name_them or text.after != text.before]
    if shown:
        lines = [
            f"{text.key}: {text.before!r} " + ("stays" if text.after == text.before else f"becomes {text.after!r}")
            for text in shown
        ]
        change.say(
            Message(
                "These typed texts may name them:{lines}\n"
                "Use {leave} for one that is about somebody else, or {reword} to give it other words.",
                code="texts-to-erase",
                lines=items(lines, len(lines)),
                leave=Fill(Field.LEAVE, shown[0].key),
                reword=Fill(Field.REWORD, shown[0].key),
            )
        )
    if len(shown) < len(texts):
        change.say(
            Message(
                "{every:cap} to look through the other typed texts for a nickname.",
                code="other-texts",
                every=Supply(Field.ALL_TEXTS),
            )
        )


def find_to_erase(ledger: Ledger, name: str) -> Player:
    """`find_to_erase` also finds somebody whose import was undone, as the log and earlier revisions still name them."""
    key, wanted = name_key(name), player_id_in(name)
    retired = [
        each for each in ledger.roster.records.values() if each.retired and (each.key == key or each.id == wanted)
    ]
    if retired and not ledger.roster.called(key):
        return retired[0]
    if not ledger.roster.called(key) and (erased := ledger.roster.erased_as(key)):
        raise Refusal(
            "That name was erased already. It is now {erased}.", code="erased-already", erased=erased[0].label
        )
    return ledger.roster.find(name)


def _placeholder(player: int) -> str:
    return f"Erased player {player}"


def _names_of(change: Change, player: Player) -> list[str]:
    """Somebody who was erased before, and came back, has the placeholder among their former names."""
    placeholders = {_placeholder(each.id) for each in change.roster.identities(player.id)}
    return [name for name in (player.name, *change.roster.aliases(player.id)) if name not in placeholders]


def _warn_of_similar_names(change: Change, player: Player, identities: set[Player]) -> None:
    hidden = [each for each in change.roster.records.values() if each.retired and could_be_one(player.name, each.name)]
    similar = {*nearest(player.key, hidden), *(pair.older for pair in possible_duplicates(change, {player.id}))}
    if staying := [each.label for each in sorted(similar - identities, key=lambda each: each.id) if not each.erased]:
        change.warn(
            Message(
                "Similar names stay in the ledger: {staying}. If that is the same person, erase them too.",
                code="similar-names-stay",
                staying=listed(staying),
            )
        )


def _keep_junior_months(change: Change, player: Player) -> None:
    """The junior K must come out the same in a replay, and in the games that still wait for a close."""
    if player.born is None:
        return
    conditions = conditions_of(change, [player.id])
    last_period = games.last_period_of(change.store, player.id) or 0
    months = range(conditions.beginning, max(change.oldest_open(), last_period + 1))
    for month in months:
        if player.id in (juniors := conditions.juniors_in(month)).now:
            change.store.put(
                JuniorMonth(player_id=player.id, month=month, next_month_too=player.id in juniors.next_month)
            )
