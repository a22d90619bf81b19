"""Adding players, and changing what is known of them."""

from collections.abc import Collection, Mapping
from operator import attrgetter
from typing import Any

from app.domain.declarations import Kind
from app.domain.errors import Refusal
from app.domain.limits import FIRST_YEAR
from app.domain.lists import ListName
from app.domain.messages import Message
from app.domain.months import Month, year_of
from app.domain.names import checked_name, name_key, player_id_in, spaced_name
from app.domain.player_fields import PLAYER_FIELDS, PlayerField
from app.domain.players import MEMBER, Membership
from app.domain.references import PlayerRef
from app.domain.remedies import Action, Blank, Do, Field, Fill, Supply
from app.ledger.log.deed import Typed
from app.ledger.log.deeds.players import DetailChanged, PlayerAdded, PlayerEdited, RatingBrought
from app.ledger.ratings.starting_ratings import add_starts, checked_from
from app.ledger.rules.adoption import rules_in_force
from app.ledger.transaction.change import Change
from app.rating.records import Start
from app.readers.values.cells import is_bye, read_name
from app.storage import entries
from app.storage.models import AliasKind, JuniorMonth, Player


def add_player(
    change: Change,
    name: str,
    *,
    membership: Membership = MEMBER,
    ratings: Mapping[ListName, int] | None = None,
    games: int | None = None,
    from_month: Month | None = None,
    namesake: bool = False,
    **fields: Any,
) -> Player:
    """The keys of `fields` are those of `PLAYER_FIELDS`. A rating of 0 means none, as it does in files."""
    new = _checked(change, Player(id=0), {"name": name, **fields})
    ratings = {list_name: rating for list_name, rating in (ratings or {}).items() if rating}
    if not ratings and (games is not None or from_month is not None):
        raise Refusal(
            "{games} and {since} describe a starting rating. Give one with {classical}, {rapid} or {blitz}.",
            code="rating-needed",
            games=Fill(Field.GAMES),
            since=Fill(Field.FROM),
            classical=Fill(Field.CLASSICAL),
            rapid=Fill(Field.RAPID),
            blitz=Fill(Field.BLITZ),
        )
    if not namesake:
        _refuse_a_taken_name(change, new)
    player = change.roster.add(new.name, membership, **{key: getattr(new, key) for key in fields})
    from_month = checked_from(change, from_month)
    add_starts(change, [Start(each, player.id, from_month, rating, games) for each, rating in ratings.items()])
    brought = tuple(RatingBrought(list_name, rating) for list_name, rating in ratings.items())
    change.tell(PlayerAdded(PlayerRef(player.id), membership, brought, from_month, new.estimate))
    if new.estimate is not None:
        say_if_estimates_are_unused(change)
    warn_of_lookalikes(change, [player.id])
    return player


def edit_player(change: Change, player: int, *, namesake: bool = False, **edits: Any) -> Player:
    """The keys of `edits` are `name`, `membership` and those of `PLAYER_FIELDS`. None clears a field."""
    roster = change.roster
    before = roster.with_id(player).copy()
    after = _checked(change, before, edits)
    changed = [detail for detail in edits if getattr(after, detail) != getattr(before, detail)]
    if not changed:
        change.say(f"{roster.told_apart(player)} is like that already.")
        return before
    if before.erased and changed != ["membership"] and "name" not in changed:
        raise Refusal(
            "{player} was erased. If they have come back, give them their name again with {name}.",
            code="player-erased",
            player=before.name,
            name=Fill(Field.NAME),
        )
    change.tell(PlayerEdited(PlayerRef(before.id), tuple(_change_of(detail, before, after) for detail in changed)))
    if name_key(after.name) != before.key:
        if not namesake:
            _refuse_a_taken_name(change, after)
        roster.drop_former_names(before.id, name_key(after.name))
        roster.add_alias(before.id, AliasKind.NAME, before.key, before.name)
        roster.update(before.id, erased=False)
    for each in (PLAYER_FIELDS[key] for key in changed if key in PLAYER_FIELDS):
        set_field(change, before.id, each, getattr(after, each.key))
    if "born" in changed:
        change.store.delete(*change.store.find(JuniorMonth, player_id=before.id))
    if "estimate" in changed:
        say_if_estimates_are_unused(change)
    return roster.update(before.id, name=after.name, membership=after.membership)


def set_field(change: Change, player: int, field: PlayerField, value: object) -> None:
    """The value counts from the beginning, so one that moves ratings restates the lists that the player is on."""
    change.roster.update(player, **field.set_to(value))
    if field.moves_ratings:
        affect_from_first_listing(change, player)


def say_if_estimates_are_unused(change: Change) -> None:
    rules = rules_in_force(change).rules
    if not rules.uses_estimates:
        change.say(
            Message(
                "The {name} rules take no account of estimates. The steady rules do: {steady}.",
                code="estimates-not-used",
                name=rules.name,
                steady=Do(Action.SET_RULES, "steady"),
            )
        )


def affect_from_first_listing(change: Change, player: int) -> None:
    if (first := entries.first_month_listed(change.store, player)) is not None:
        change.affects(first)


def warn_of_lookalikes(change: Change, new: Collection[int]) -> None:
    if new:
        # Comparing names needs a library that most steps can start without.
        from app.ledger.players.duplicates import warn_of_duplicates

        warn_of_duplicates(change, new)


def _change_of(detail: str, before: Player, after: Player) -> DetailChanged:
    is_typed = detail == "name" or (detail in PLAYER_FIELDS and PLAYER_FIELDS[detail].kind is Kind.TEXT)
    old, new = (Typed(value) if value and is_typed else value for value in map(attrgetter(detail), (before, after)))
    return DetailChanged(detail, old, new)


def _checked(change: Change, before: Player, details: Mapping[str, Any]) -> Player:
    """A field's own parser judges its form. The rules here need the ledger."""
    player = before.copy(**details)
    if "name" in details:
        player.name = spaced_name(checked_name(player.name))
        if player_id_in(player.name) is not None:
            raise Refusal(
                "{player!r} is how an id is written. Give the player's name.",
                Field.NAME,
                code="name-is-an-id",
                player=player.name,
            )
        # Such a name would not survive an export and an import.
        if is_bye(read_name(player.name)):
            raise Refusal(
                "A bye is no player. Record one with {bye}.",
                Field.NAME,
                code="bye-is-no-player",
                bye=Do(Action.ADD_BYE),
            )
    born, this_year = details.get("born"), year_of(change.this_month)
    if born is not None and not FIRST_YEAR <= born <= this_year:
        raise Refusal(
            "{born} is not a birth year. Give all four digits, {this_year} at the latest.",
            Field.BORN,
            code="not-a-birth-year",
            born=born,
            this_year=this_year,
        )
    player.update({key: each.checked(details[key]) for key, each in PLAYER_FIELDS.items() if key in details})
    national_id = details.get("national_id")
    if national_id and (holder := change.roster.with_national_id(national_id)) and holder.id != player.id:
        raise Refusal(
            "{holder} has the national id {national_id} already.",
            Field.NATIONAL_ID,
            code="national-id-taken",
            holder=holder.label,
            national_id=player.national_id,
        )
    return player


def _refuse_a_taken_name(change: Change, player: Player) -> None:
    """A new player's id is still 0."""
    key = name_key(player.name)
    for other in change.roster.called_in_any_order(key) + change.roster.erased_as(key):
        if other.id == player.id or (player.fide_id and other.fide_id and player.fide_id != other.fide_id):
            continue
        holder = PlayerRef(other.id)
        if other.erased:
            rename = Do(Action.EDIT_PLAYER, holder, Fill(Field.NAME, Blank.NAME))
            way_out = Message("If they have come back, use {rename}.", rename=rename)
        elif player.id:
            merge = Do(Action.MERGE_PLAYERS, PlayerRef(player.id), holder)
            way_out = Message("For that person, use {merge}.", merge=merge)
        else:
            edit, rate = Do(Action.EDIT_PLAYER, holder), Do(Action.SET_RATING, holder)
            way_out = Message("For that person, use {edit} or {rate}.", edit=edit, rate=rate)
        raise Refusal(
            "The name {name!r} already stands for {other}. {way_out} For somebody else of that name, {namesake}.",
            code="name-taken",
            name=player.name,
            other=other.label,
            way_out=way_out,
            namesake=Supply(Field.NAMESAKE),
        )
