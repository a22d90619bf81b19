from typing import Any

import click

from app.cli.base import Group
from app.cli.options import FILE, LIST, MONTH, OUTPUT_KEY, remembered_option, shown_as
from app.cli.output import deliver, show, warn
from app.cli.steps import viewing
from app.domain.lists import ListName

_FORMATS = ("csv", "xlsx", "json")


@click.group(cls=Group, examples=["export games -o games.xlsx", 'export trf --event "Spring Open" -o open.trf'])
def export() -> None:
    """Write games, players or an event as a file that imports again."""


@export.command(examples=["export games -o games.csv", 'export games --event "Spring Open" -o open.xlsx'])
@click.option("--player", metavar="NAME", help="Only this player's.")
@click.option("--period", type=MONTH, help="Only those rated in this month.")
@click.option("--event", metavar="NAME", help="Only this event's.")
@click.option("--list", "list_name", type=LIST, help="Only this list's.")
@shown_as(_FORMATS)
def games(player: str | None, event: str | None, **filters: Any) -> None:
    """Write the games, forfeits and byes as a table. Voided games are left out."""
    from app.ledger.events.queries import find_event
    from app.ledger.exports import games_to_export
    from app.reports.records.exports import games_table

    with viewing() as ledger:
        player_id = None if player is None else ledger.roster.find(player).id
        event_id = None if event is None else find_event(ledger, event).id
        exported = games_to_export(ledger, player=player_id, event_id=event_id, **filters)
    show(games_table(exported))


@export.command(examples=["export players -o players.xlsx"])
@click.option("--members", is_flag=True, help="Leave out guests, and those who have left.")
@shown_as(_FORMATS)
def players(members: bool) -> None:
    """Write the players as a table, with birth years, their ratings and the month from which those apply."""
    from app.ledger.exports import notes_on_players, players_to_export
    from app.reports.records.exports import players_table

    with viewing() as ledger:
        exported, notes = players_to_export(ledger, members_only=members), notes_on_players(ledger)
    show(players_table(exported))
    for note in notes:
        warn(note)


@export.command(examples=['export trf --event "Spring Open" -o open.trf'])
@click.option("--event", metavar="NAME", required=True, help="Each of its games needs a round.")
@click.option("--list", "list_name", type=LIST, help="Which games, if the event has some on several lists.")
@click.option("--ascii", "plain", is_flag=True, help="Write Müller as Muller, for programs that cannot read UTF-8.")
@click.option("--for-rating", "is_for_rating", is_flag=True, help="With FIDE's ratings, ids and mandatory lines.")
@remembered_option(OUTPUT_KEY, "--output", "-o", type=FILE, metavar="FILE", help="Write a file.")
def trf(event: str, list_name: ListName | None, plain: bool, is_for_rating: bool) -> None:
    """Write an event as FIDE's tournament report file."""
    from app.ledger.exports import event_to_export, fide_ratings
    from app.reports.events.rating_report import for_rating
    from app.reports.events.trf import in_ascii, losses_in_trf, trf_file

    with viewing() as ledger:
        found = event_to_export(ledger, event, list_name)
        found, notes = for_rating(found, fide_ratings(ledger, found)) if is_for_rating else (found, [])
    found = in_ascii(found) if plain else found
    deliver(trf_file(found))
    for loss in (*notes, *losses_in_trf(found)):
        warn(loss)
