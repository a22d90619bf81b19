"""Who is kept apart, in an event or in club night's casual games, and the rules that a TRF brought."""

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from app.domain.names import alphabetical
from app.domain.players import MEMBER
from app.ledger.games.queries import game_names
from app.ledger.pairing.rules import keep_apart, let_meet, lift_rule, list_rules
from app.ledger.rounds.queries import current_rounds_on
from app.ledger.rounds.schedule import schedule_of
from app.ledger.transaction.change import Change
from app.reports.rounds.pairing_rules import rules_report
from app.web.desk.pages import player_names, render
from app.web.desk.state import viewing
from app.web.desk.steps import carry_out
from app.web.shared import forms

routes = Blueprint("pairing_rules", __name__)


@routes.route("/night/apart", methods=["GET", "POST"])
@routes.route("/events/<int:id>/apart", methods=["GET", "POST"])
def rules(id: int | None = None) -> ResponseReturnValue:
    def step(change: Change) -> None:
        if (rule := forms.number("lift")) is not None:
            lift_rule(change, rule)
        else:
            ticked = [each.id for each in change.roster if forms.ticked(f"player-{each.id}")]
            (let_meet if forms.ticked("remove") else keep_apart)(change, id, ticked)

    return carry_out(step, lambda: _page(id), lambda _: url_for(".rules", id=id))


def _page(event_id: int | None) -> str:
    with viewing() as ledger:
        schedule, found = schedule_of(ledger, event_id) if event_id else None, list_rules(ledger, event_id)
        present = [each for each in ledger.roster if not each.erased]
        present.sort(key=lambda each: (alphabetical(each.name), each.id))
        likely = set(schedule.entrants) if schedule else set()
        likely = likely or {each.id for each in present if each.membership == MEMBER}
        return render(
            "pairing_rules.html",
            id=event_id,
            schedule=schedule,
            rounds=current_rounds_on(ledger, ledger.today),
            report=rules_report("", found, game_names(ledger).players),
            names=player_names(ledger),
            likely=[each.id for each in present if each.id in likely],
            others=[each.id for each in present if each.id not in likely],
        )
