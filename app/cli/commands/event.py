from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from app.cli.base import Group
from app.cli.options import (
    approvable,
    clearable,
    declared,
    edits,
    one_of,
    shown_as,
)
from app.cli.output import show
from app.cli.steps import carry_out, viewing, viewing_for_readers
from app.reports.formats import FORMATS
from app.systems.settings import SETTINGS

if TYPE_CHECKING:
    from app.ledger.transaction.change import Change

_SERIES_HELP = "It is a night of this series."


@click.group(cls=Group, examples=['event add "Spring Open" --start 2026-03-28 --end 2026-04-02'])
def event() -> None:
    """Add, list and change tournaments, matches and ladders."""


@event.command(examples=['event add "Spring Open" --start 2026-03-28 --end 2026-04-02 --list rapid'])
@click.argument("name")
@declared(SETTINGS.values(), clearing=False)
@click.option("--series", metavar="NAME", help=_SERIES_HELP)
@approvable()
def add(name: str, **settings: Any) -> None:
    """Add an event."""
    from app.ledger.events.steps import add_event

    carry_out(lambda change: add_event(change, name, settings))


@event.command("list", examples=["event list"])
@shown_as()
def list_() -> None:
    """List the events, newest first."""
    from app.ledger.events.queries import list_events
    from app.reports.events.listing import events_report

    with viewing() as ledger:
        events = list_events(ledger)
    show(events_report(events))


@event.command(examples=['event edit "Spring Open" --system round-robin', 'event edit "Spring Open" --end none'])
@click.argument("name")
@click.option("--name", "new_name", metavar="NAME", help="The old name still finds it.")
@declared(SETTINGS.values(), clearing=True)
@click.option("--series", type=clearable(click.STRING), metavar="NAME", help=_SERIES_HELP)
@approvable()
def edit(name: str, new_name: str | None, **settings: Any) -> None:
    """Change an event. `none` clears a setting; new dates may restate."""
    from app.ledger.events.queries import find_event
    from app.ledger.events.steps import edit_event

    given = edits(name=new_name, **settings)
    given.pop("name", None)
    carry_out(lambda change: edit_event(change, find_event(change, name).id, given, name=new_name))


@event.command(examples=["event enter Winter marsh ek", "event enter Winter --members"])
@click.argument("name", metavar="EVENT")
@click.argument("players", metavar="NAME...", nargs=-1)
@click.option("--members", is_flag=True, help="Enter every member.")
@click.option("--instead-of", metavar="NAME", help="Round robin: take over this player's unplayed boards.")
@approvable()
def enter(name: str, players: Sequence[str], members: bool, instead_of: str | None) -> None:
    """Enter players, or bring back one who withdrew."""
    from app.ledger.events.queries import find_event
    from app.ledger.pairing.entrants import enter_players, enter_stand_in, members_to_enter

    if not players and not members:
        raise click.UsageError("Name the players, or add --members.")
    if instead_of is not None and (members or len(players) > 1):
        raise click.UsageError("--instead-of takes one stand-in.")

    def step(change: "Change") -> None:
        event_id, named = find_event(change, name).id, [change.roster.find(each).id for each in players]
        if instead_of is not None:
            enter_stand_in(change, event_id, named[0], change.roster.find(instead_of).id)
        else:
            enter_players(change, event_id, [*named, *(members_to_enter(change, event_id) if members else ())])

    carry_out(step)


@event.command(examples=["event withdraw Winter marsh", "event withdraw Championship ek --leave-out"])
@click.argument("name", metavar="EVENT")
@click.argument("players", metavar="NAME...", nargs=-1, required=True)
@click.option("--forfeit", is_flag=True, help="They lose the games that they have still to play.")
@click.option("--leave-out", is_flag=True, help="Round robin: none of their games counts in the table.")
@approvable()
def withdraw(name: str, players: Sequence[str], forfeit: bool, leave_out: bool) -> None:
    """Pair these players no more. Their games stay rated."""
    from app.ledger.events.queries import find_event
    from app.ledger.pairing.entrants import RemainingBoards, withdraw_players

    chosen = one_of(**{"forfeit": forfeit, "leave-out": leave_out})
    remaining = RemainingBoards(chosen) if chosen else None

    def step(change: "Change") -> None:
        leaving = [change.roster.find(each).id for each in players]
        withdraw_players(change, find_event(change, name).id, leaving, remaining)

    carry_out(step)


@event.command(examples=["event entrants Winter"])
@click.argument("name", metavar="EVENT")
@shown_as(FORMATS)
def entrants(name: str) -> None:
    """List the entrants by start number, which the first pairing fixes."""
    from app.ledger.events.queries import find_event
    from app.ledger.games.queries import game_names
    from app.ledger.rounds.queries import list_entrants
    from app.reports.rounds.entrants import entrants_report

    with viewing_for_readers() as ledger:
        found = find_event(ledger, name)
        report = entrants_report(
            ledger.title(found.name), list_entrants(ledger, found.id), game_names(ledger).players, ledger.name
        )
    show(report)


@event.command(examples=["event finish Winter", "event finish --quiet"])
@click.argument("name", required=False)
@click.option("--quiet", is_flag=True, help="Finish every event that has long had no game, after a preview.")
@approvable()
def finish(name: str | None, quiet: bool) -> None:
    """Say that an event is over, and name its winners."""
    from app.ledger.endings.steps import finish_event, finish_quiet_events
    from app.ledger.events.queries import find_event

    if quiet == (name is not None):
        raise click.UsageError("Name one event, or give --quiet.")
    carry_out(finish_quiet_events if name is None else lambda change: finish_event(change, find_event(change, name).id))


@event.command(examples=["event reopen Winter"])
@click.argument("name")
@approvable()
def reopen(name: str) -> None:
    """Say that a finished or a quiet event goes on."""
    from app.ledger.endings.steps import reopen_event
    from app.ledger.events.queries import find_event

    carry_out(lambda change: reopen_event(change, find_event(change, name).id))


@event.command(examples=["event apart Juniors ada bruno", "event apart Juniors ada bruno --remove"])
@click.argument("words", metavar="EVENT NAME NAME...", nargs=-1, required=True)
@click.option("--remove", is_flag=True, help="Let them meet again. One name alone may meet anybody.")
@click.option("--club-night", is_flag=True, help="Name no event: this is for the desk's casual games.")
@approvable()
def apart(words: Sequence[str], remove: bool, club_night: bool) -> None:
    """Never pair these players with each other. `event rules` lists them."""
    from app.ledger.events.queries import find_event
    from app.ledger.pairing.rules import keep_apart, let_meet

    def step(change: "Change") -> None:
        event_id, names = (None, words) if club_night else (find_event(change, words[0]).id, words[1:])
        (let_meet if remove else keep_apart)(change, event_id, [change.roster.find(each).id for each in names])

    carry_out(step)


@event.command(examples=["event rules Juniors"])
@click.argument("name", metavar="[EVENT]", required=False)
@shown_as()
def rules(name: str | None) -> None:
    """List who is kept apart, accelerated or booked absent. With no event, club night's."""
    from app.ledger.events.queries import find_event
    from app.ledger.games.queries import game_names
    from app.ledger.pairing.rules import list_rules
    from app.reports.rounds.pairing_rules import rules_report

    with viewing() as ledger:
        found = None if name is None else find_event(ledger, name)
        title, event_id = (found.name, found.id) if found else ("Club night", None)
        report = rules_report(title, list_rules(ledger, event_id), game_names(ledger).players)
    show(report)


@event.command(examples=["event lift 3"])
@click.argument("rule", metavar="ID", type=int)
@approvable()
def lift(rule: int) -> None:
    """Take back a pairing rule, by its id in `event rules`."""
    from app.ledger.pairing.rules import lift_rule

    carry_out(lambda change: lift_rule(change, rule))


@event.command(examples=['event merge "Sping Open" "Spring Open"'])
@click.argument("duplicate")
@click.argument("keep")
@approvable()
def merge(duplicate: str, keep: str) -> None:
    """Move DUPLICATE's games into KEEP."""
    from app.ledger.events.queries import find_event
    from app.ledger.events.steps import merge_events

    carry_out(lambda change: merge_events(change, find_event(change, duplicate).id, find_event(change, keep).id))


@event.command(examples=['event remove "Sping Open"'])
@click.argument("name")
@approvable()
def remove(name: str) -> None:
    """Remove an event that has no games."""
    from app.ledger.events.queries import find_event
    from app.ledger.events.steps import remove_event

    carry_out(lambda change: remove_event(change, find_event(change, name).id))
