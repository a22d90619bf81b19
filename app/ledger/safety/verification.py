"""Proof that the ledger is whole, and that its lists follow from its games."""

from app.domain.errors import Refusal
from app.domain.lists import LISTS
from app.domain.messages import joined
from app.domain.months import month_text
from app.domain.remedies import Action, Do
from app.domain.words import counted
from app.ledger.ratings.replay import replay_months
from app.ledger.transaction.ledger import Ledger
from app.rating.records import RatingRow
from app.storage import entries
from app.storage.files import soundness
from app.storage.files.transactions import SENSELESS_VALUE


def verify(ledger: Ledger) -> str:
    """`verify` says what was checked, or refuses with what is wrong."""
    if faults := faults_in(ledger):
        raise Refusal(joined([*faults, soundness.WAY_OUT], "\n"), code="ledger-does-not-verify")
    # Not among the faults, because a copy of such a ledger is still fit to restore.
    if fault := soundness.fault_in_guards(ledger.store):
        raise Refusal(
            "{fault} The games and the lists are sound. {dump}, then {restore}, puts it back.",
            code="guard-missing",
            fault=fault,
            dump=Do(Action.DUMP, "all.json"),
            restore=Do(Action.RESTORE, "all.json"),
        )
    game_count = counted(ledger.store.club.game_count, "game")
    lists = counted(len(LISTS) * len(ledger.closed), "published list")
    return f"The ledger is sound: {game_count} unaltered, and {lists} equal to a replay from nothing."


def faults_in(ledger: Ledger) -> list[str]:
    """`faults_in` gives the first finding of each check."""
    ledger.progress("Checking the file", 0, 0)
    if fault := soundness.fault_in_file(ledger.store):
        return [fault]
    faults = [soundness.fault_in_games(ledger.store, ledger.progress)]
    ledger.progress("Checking published rows", 0, 0)
    faults.append(soundness.fault_in_publications(ledger.store))
    try:
        faults.insert(0, _first_difference(ledger))
    except SENSELESS_VALUE as error:
        faults.append(f"The lists cannot be replayed, because a stored value makes no sense ({error!r}).")
    return list(filter(None, faults))


def _first_difference(ledger: Ledger) -> str | None:
    for rated in replay_months(ledger, ledger.closed, from_nothing=True, step="Replaying"):
        for list_name in LISTS:
            replayed = rated.changed[list_name]
            month = range(rated.month, rated.month + 1)
            published = entries.changes_in(ledger.store, list_name, month).get(rated.month, {})
            if published != replayed:
                player = min(each for each in {*published, *replayed} if published.get(each) != replayed.get(each))
                stored = entries.list_after(ledger.store, list_name, rated.month, only=[player]).get(player)
                how = _difference(stored, rated.after[list_name].get(player))
                who = ledger.roster[player].label
                return f"The {list_name} list of {month_text(rated.month)} differs for {who}: {how}."
    return None


def _difference(published: RatingRow | None, replayed: RatingRow | None) -> str:
    if published is None or replayed is None:
        return "they are not listed, but should be" if replayed else "they are listed, but should not be"
    field = next(
        each for each in (*RatingRow._fields[1:], "month") if getattr(published, each) != getattr(replayed, each)
    )
    return (
        f"{field.replace('_', ' ')} is published as {getattr(published, field)}, "
        f"but the games give {getattr(replayed, field)}"
    )
