"""Reading a typed entry. Wherever it could mean two things, the desk asks before anything is stored."""

from collections.abc import Collection
from dataclasses import dataclass

from app.domain.errors import Refusal
from app.domain.lists import ListName
from app.domain.messages import Message
from app.domain.names import name_key, player_id_in
from app.domain.players import GUEST, MEMBER, Membership
from app.domain.remedies import Field
from app.domain.results import FORFEITS, PLAYED, Result
from app.ledger.door import Said
from app.ledger.events.queries import StoredEvent, event_called
from app.ledger.events.steps import add_event, events_like
from app.ledger.names.roster import Player
from app.ledger.names.similar import suggestions
from app.ledger.players.steps import add_player
from app.ledger.results.second_games import refuse_a_doubtful_game
from app.ledger.results.typed_names import holders_of
from app.ledger.transaction.change import Change
from app.readers.values.results import parse_result
from app.web.shared import forms

MATCHES_OFFERED = 5
RESULT_OF_KEY = {"w": Result.WHITE_WINS, "d": Result.DRAW, "5": Result.DRAW, "b": Result.BLACK_WINS}
SOMEBODY_NEW = "new"
"""`SOMEBODY_NEW` is what the field's companion holds when "Somebody new" was taken from the suggestions."""


@dataclass
class WhoIsThis(Refusal):
    text: str
    field: str
    offered: list[Player]
    may_be_new: bool
    is_meant_to_be_new: bool
    """Enter may then add them. Otherwise it does nothing, since it may be pressed from habit."""
    objection: Refusal | None = None
    """The objection is to the details of the newcomer, such as a mistyped rating."""

    def __post_init__(self) -> None:
        super().__init__(self.text, self.field, code="who-is-this")


class WhichEvent(Refusal):
    def __init__(self, name: str, alike: list[StoredEvent]) -> None:
        super().__init__("There is no event called “{name}”.", code="which-event", name=name)
        self.events = [each.name for each in alike[:MATCHES_OFFERED]]


def event_in(change: Change, name: str, list_name: ListName | None) -> StoredEvent:
    if event := event_called(change, name):
        return event
    if not forms.ticked("new-event") and (alike := events_like(change, name)):
        raise WhichEvent(name, alike)
    return add_event(change, name, {"list_name": list_name})


def player_in(change: Change, field: str, list_name: ListName, demand: str) -> int:
    """A name that fits one player passes unasked. The answer to a question comes back in `FIELD-is`.

    A newcomer's rating is for this list.
    """
    name = forms.required(forms.player(field), field, demand)
    answer, key, roster = forms.text(f"{field}-is"), name_key(name), change.roster
    if (player := player_id_in(answer or "") or player_id_in(name)) is not None:
        return roster.with_id(player).id
    fitting = roster.fitting(key)
    if answer is None and len(fitting) == 1:
        return fitting[0].id
    holders, present = holders_of(roster, name)
    objection = None
    if answer in (MEMBER, GUEST):
        try:
            return _add(change, field, name, Membership(answer), list_name, namesake=bool(holders))
        except Refusal as refusal:
            objection = refusal
    offered = holders or suggestions(key, [each for each in roster if not each.erased], MATCHES_OFFERED)
    is_plainly_new = answer == SOMEBODY_NEW and not holders and (" " in key or not offered)
    raise WhoIsThis(
        _question(name, fitting if answer is None else holders, present),
        field,
        offered,
        may_be_new=answer is not None or not present,
        is_meant_to_be_new=is_plainly_new or objection is not None,
        objection=objection,
    )


def typed_result(field: str) -> Result | None:
    """The result is that of the button which was pressed, or else what this field spells."""
    return forms.choice("result", PLAYED + FORFEITS) or forms.parsed(
        field, lambda typed: RESULT_OF_KEY.get(typed.lower()) or parse_result(typed)
    )


def answers_given() -> Said:
    on_board = True if forms.ticked(Field.ON_BOARD) else False if forms.ticked(Field.NO_BOARD) else None
    return Said(again=forms.ticked(Field.AGAIN), same_game=forms.ticked(Field.SAME_GAME), on_board=on_board)


def ask_about_a_second_game(change: Change, game_id: int, known: Collection[Message] = ()) -> None:
    """`ask_about_a_second_game` runs after the step, which the question rolls back.

    `known` are the doubts that the game raised before it.
    """
    if not forms.ticked(Field.AGAIN):
        refuse_a_doubtful_game(change, game_id, known)


def _question(name: str, holders: list[Player], present: list[Player]) -> str:
    if not holders:
        return f"Is “{name}” new here?"
    if len(holders) > 1:
        return f"“{name}” fits several players."
    return f"There is already a player called “{name}”." if present else f"“{name}” was a name of {holders[0].name}."


def _add(change: Change, field: str, name: str, membership: Membership, list_name: ListName, *, namesake: bool) -> int:
    ratings = {list_name: forms.number(f"{field}-rating") or 0}
    estimate = forms.estimate(f"{field}-estimate")
    return add_player(change, name, membership=membership, ratings=ratings, estimate=estimate, namesake=namesake).id
