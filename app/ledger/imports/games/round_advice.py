"""What an import has to say about the rounds of its events."""

from collections import Counter
from collections.abc import Collection

from app.domain.messages import Message
from app.domain.remedies import Action, Do, Field, Fill
from app.domain.results import ZERO_BYE
from app.domain.words import counted, listed
from app.ledger.rounds.schedule import Schedule, schedule_of
from app.ledger.transaction.change import Change
from app.standings.shape import apparent_system
from app.storage.models import StoredEvent
from app.systems.catalogue import SYSTEMS, system_in_effect

MOST_EVENTS_LOOKED_AT = 100
"""So many events get advice on their rounds. More are an archive, and only its last are read again."""


def advise_on_rounds(change: Change, event_ids: Collection[int]) -> None:
    """The advice is for events that are ranked as a Swiss."""
    for event_id in sorted(event_ids)[-MOST_EVENTS_LOOKED_AT:]:
        event = change.store.get(StoredEvent, event_id)
        if not event or not system_in_effect(event.system).one_opponent_a_round:
            continue
        schedule = schedule_of(change, event_id)
        if event.system is None and (system := apparent_system(schedule.meetings)):
            change.warn(
                Message(
                    "The rounds of {name} look like a {system}, but it is ranked as a Swiss. If it is one, use {edit}.",
                    code="looks-like-another-system",
                    name=event.name,
                    system=SYSTEMS[system].title.lower(),
                    edit=Do(Action.EDIT_EVENT, event.ref, Fill(Field.SYSTEM, system.value)),
                )
            )
        else:
            _warn_of_second_games(change, schedule)
        if event.rounds and max(schedule.rounds, default=0) > event.rounds:
            change.warn(
                Message(
                    "{event} has {rounds}, but a round {highest}.",
                    code="round-past-the-last",
                    event=event.name,
                    rounds=counted(event.rounds, "round"),
                    highest=max(schedule.rounds),
                )
            )


def _warn_of_second_games(change: Change, schedule: Schedule) -> None:
    seats = Counter(
        (each.round, player)
        for each in schedule.meetings
        if each.round and each.result != ZERO_BYE
        for player in each.players
    )
    if twice := [f"{change.roster.name(player)} in round {number}" for (number, player), n in seats.items() if n > 1]:
        change.warn(
            Message(
                "{name} is ranked as a Swiss, but some score twice in one round: {players}. Check the rounds, or give "
                "it another system with {edit}.",
                code="twice-in-a-round",
                name=schedule.event.name,
                players=listed(twice, 5),
                edit=Do(Action.EDIT_EVENT, schedule.event.ref),
            )
        )
