"""Adding players, and changing what is known of them."""

from collections.abc import Collection, Mapping
from typing import Any

from app.domain.errors import Refusal
from app.domain.limits import FIRST_YEAR, MAX_ID
from app.domain.memberships import MEMBER, MEMBERSHIPS, Membership
from app.domain.months import Month, year_of
from app.domain.names import checked_name, name_key, player_id_in
from app.domain.words import itemised, listed
from app.ledger.players.roster import PlayerRecord
from app.ledger.ratings.starting_ratings import add_starts, checked_from, from_in_words
from app.ledger.transaction.change import Change
from app.rating.records import Start
from app.readers.values.cells import is_bye, read_name

_TITLES = {"name": "name", "born": "birth year", "fide_id": "FIDE id", "membership": "membership"}


def add_player(
    change: Change,
    name: str,
    *,
    born: int | None = None,
    fide_id: int | None = None,
    membership: Membership = MEMBER,
    ratings: Mapping[str, int] | None = None,
    games: int | None = None,
    from_month: Month | None = None,
    namesake: bool = False,
) -> PlayerRecord:
    """A rating of 0 means none, as it does in files."""
    details = _checked(change, {"name": name, "born": born, "fide_id": fide_id, "membership": membership})
    ratings = {list_name: rating for list_name, rating in (ratings or {}).items() if rating}
    if not ratings and (games is not None or from_month is not None):
        raise Refusal("--games and --from describe a starting rating. Give one with --classical, --rapid or --blitz.")
    if not namesake:
        _refuse_a_taken_name(change, details["name"], details["fide_id"])
    player = change.roster.add(**details)
    from_month = checked_from(change, from_month)
    add_starts(change, [Start(each, player.id, from_month, rating, games) for each, rating in ratings.items()])
    brought = listed([f"{list_name} {rating}" for list_name, rating in ratings.items()])
    rated = f"{brought} {from_in_words(from_month)}" if ratings else "unrated"
    change.report("player add", f"New {membership}: {player.label}, {rated}.", [player.id])
    warn_of_lookalikes(change, [player.id])
    return player


def edit_player(change: Change, name: str, edits: Mapping[str, Any], *, namesake: bool = False) -> PlayerRecord:
    """`edits` may hold name, born, fide_id and membership. None clears a birth year or an id."""
    roster = change.roster
    before = roster.find(name)
    edits = {field: value for field, value in _checked(change, edits).items() if value != getattr(before, field)}
    if not edits:
        change.say(f"{before.label} is like that already.")
        return before
    if before.erased and edits.keys() != {"membership"} and "name" not in edits:
        raise Refusal(f"{before.label} was erased. If they have come back, give them their name again with --name.")
    described = [f"{_TITLES[field]} {getattr(before, field) or 'none'} -> {edits[field] or 'none'}" for field in edits]
    if "name" in edits and name_key(edits["name"]) != before.key:
        if not namesake:
            _refuse_a_taken_name(change, edits["name"], edits.get("fide_id", before.fide_id), but_for=before.id)
        roster.drop_former_names(before.id, name_key(edits["name"]))
        roster.add_alias(before.id, "name", before.key, before.name)
        edits["erased"] = False
    if "born" in edits:
        edits["born_from"] = None
        change.store.sql("DELETE FROM junior_months WHERE player_id = ?", [before.id])
        affect_from_first_listing(change, before.id)
    change.report("player edit", f"{before.label}: {', '.join(described)}.", [before.id])
    return roster.update(before.id, **edits)


def affect_from_first_listing(change: Change, player: int) -> None:
    statement = "SELECT min(month) FROM entries WHERE list_name IN (SELECT name FROM rating_lists) AND player_id = ?"
    if (first := change.store.value(statement, [player])) is not None:
        change.affects(first)


def warn_of_lookalikes(change: Change, new: Collection[int]) -> None:
    if not new:
        return
    from app.ledger.players.similar_names import possible_duplicates

    pairs = [
        f"{newer.name} and {older.name} ({why}): clubledger player merge id:{newer.id} id:{older.id}"
        for newer, older, why in possible_duplicates(change, set(new))
    ]
    if pairs:
        change.warn(f"These count as different players. If they are one person, merge them:{itemised(pairs)}")


def _checked(change: Change, details: Mapping[str, Any]) -> dict[str, Any]:
    checked = dict(details)
    if "name" in checked:
        checked["name"] = checked_name(checked["name"])
        if player_id_in(checked["name"]) is not None:
            raise Refusal(f"{checked['name']!r} is how an id is written. Give the player's name.")
        # Such a name would not survive an export and an import.
        if is_bye(read_name(checked["name"])):
            raise Refusal("A bye is no player. Record one with `clubledger game bye`.")
    born, this_year = checked.get("born"), year_of(change.this_month)
    if born is not None and not FIRST_YEAR <= born <= this_year:
        raise Refusal(f"{born} is not a birth year. Give all four digits, {this_year} at the latest.")
    if "fide_id" in checked:
        checked["fide_id"] = checked["fide_id"] or None
        if not 0 <= (checked["fide_id"] or 0) < MAX_ID:
            raise Refusal(f"{checked['fide_id']} is not a FIDE id. Give its digits, such as 1503014.")
    if checked.get("membership", MEMBER) not in MEMBERSHIPS:
        raise Refusal(f"{checked['membership']!r} is no kind of membership. Use {listed(MEMBERSHIPS)}.")
    return checked


def _refuse_a_taken_name(change: Change, name: str, fide_id: int | None, but_for: int | None = None) -> None:
    key = name_key(name)
    for other in change.roster.called_in_any_order(key) + change.roster.erased_as(key):
        if other.id == but_for or (fide_id and other.fide_id and fide_id != other.fide_id):
            continue
        if other.erased:
            way_out = f"If they have come back, use `clubledger player edit id:{other.id} --name NAME`."
        else:
            way_out = f"For that person, use `clubledger player {'merge' if but_for else 'edit` or `player rate'}`."
        raise Refusal(
            f"The name {name!r} already stands for {other.label}. {way_out} "
            "For somebody else of that name, add --namesake.",
            ["--namesake"],
        )
