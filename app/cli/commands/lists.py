"""What members look at: ratings, their working, and standings."""

from typing import Any

import click

from app.cli.base import Command
from app.cli.options import ANY_DAY, EDITION, LIST, MONTH, shown_as
from app.cli.output import chosen_format, deliver, show
from app.cli.steps import viewing, viewing_for_readers
from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Month
from app.reports.formats import FORMATS, PROGRAM_FORMATS


@click.command(cls=Command, examples=["ratings", "ratings rapid --live", "ratings --output noticeboard.pdf"])
@click.argument("list_name", metavar="[LIST]", type=LIST, required=False)
@click.option("--list", "list_option", type=LIST, hidden=True)
@click.option("--period", type=MONTH, help="The list that closing this month (YYYY-MM) published.")
@click.option("--revision", type=int, metavar="N", help="An earlier revision; 1 is as first published.")
@click.option("--live", is_flag=True, help="As if the open months were closed now.")
@click.option("--active", is_flag=True, help="Only those who played in the last 12 months.")
@click.option("--members", is_flag=True, help="Leave out guests and those who left, as PDF and xlsx always do.")
@click.option("--juniors", is_flag=True, help="Only juniors.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the first N, and any who share the last place.")
@click.option("--beside", "source", metavar="SOURCE", help="With that source's official ratings, and the gaps.")
@shown_as(FORMATS)
def ratings(
    list_name: ListName | None,
    list_option: ListName | None,
    period: Month | None,
    revision: int | None,
    live: bool,
    members: bool,
    source: str | None,
    **filters: Any,
) -> None:
    """Show a rating list.

    LIST is classical (the default), rapid or blitz. Before the first close, the list is the live one.
    """
    from app.ledger.ratings.lists import narrowed, rating_list
    from app.ledger.ratings.official import beside
    from app.reports.ratings.lists import ratings_report
    from app.reports.ratings.official import with_official

    is_spreadsheet = chosen_format() == "xlsx"
    members = members or is_spreadsheet or chosen_format() == "pdf"
    with viewing_for_readers(public=is_spreadsheet) as ledger:
        whole = rating_list(ledger, list_name or list_option or CLASSICAL, period, revision, live=live)
        report = ratings_report(narrowed(ledger, whole, members=members, **filters))
        if source is not None:
            report = with_official(report, beside(ledger, whole, source))
    if is_spreadsheet:
        from app.reports.formats.xlsx_file import write_for_people

        deliver(write_for_people(report))
    else:
        show(report)


@click.command(cls=Command, examples=['explain "Ada Marsh"', "explain marsh --list rapid --period 2026-03"])
@click.argument("name")
@click.option("--list", "list_name", type=LIST, help="classical, rapid or blitz. Default: each that they are on.")
@click.option("--period", type=MONTH, help="YYYY-MM, open or closed. Default: the last closed one with their games.")
@shown_as()
def explain(name: str, list_name: ListName | None, period: Month | None) -> None:
    """Show the working behind a rating, to check with a pencil."""
    from app.ledger.ratings import explanations as explaining
    from app.reports.ratings.explanation import explanation_document

    with viewing() as ledger:
        explanations = explaining.explain(ledger, ledger.roster.find(name).id, list_name, period)
    show(explanation_document(explanations))


@click.command(
    cls=Command,
    examples=[
        'standings --event "Spring Open" --crosstable',
        "standings --from 2025-09-01 --to 2026-06-30 -o season.xlsx",
    ],
)
@click.option("--event", metavar="NAME", help="Of this event. A part of its name will do.")
@click.option("--from", "first_day", type=ANY_DAY, help="Of a season that starts on this day.")
@click.option("--to", "last_day", type=ANY_DAY, help="Of a season that ends on this day.")
@click.option("--list", "list_name", type=LIST, help="Only classical, rapid or blitz games.")
@click.option("--tiebreaks", metavar="CODES", help="In order, from BH, BH-C1, BH-M1, SB, DE, WIN, WON, BWG, PS, ARO.")
@click.option("--edition", type=EDITION, help="Of FIDE's tie-break rules: 2024 or 2026.")
@click.option("--members", is_flag=True, help="Rank only the members. Their games against others still count.")
@click.option("--juniors", is_flag=True, help="Rank only those who were juniors at the start.")
@click.option("--under", type=click.IntRange(1), metavar="R", help="Rank only those who began under R, or unrated.")
@click.option("--crosstable", is_flag=True, help="Show every result: a wall chart by round, or else a grid.")
@click.option("--working", metavar="NAME", help="In a Keizer: how this player's score adds up.")
@shown_as(FORMATS)
def standings(
    event: str | None,
    crosstable: bool,
    working: str | None,
    members: bool,
    juniors: bool,
    under: int | None,
    **choices: Any,
) -> None:
    """Rank an event or a season by points and tie-breaks."""
    from app.ledger.events.queries import find_event
    from app.ledger.series import table_of
    from app.ledger.standings import section_of
    from app.reports.events.league import league_sheet
    from app.reports.events.standings import standings_report, working_report

    with viewing_for_readers() as ledger:
        event_id = None if event is None else find_event(ledger, event).id
        table = table_of(ledger, event_id, **choices)
        table = section_of(ledger, table, members=members, juniors=juniors, under=under)
        player = None if working is None else ledger.roster.find(working).id
    if table.league and chosen_format() == "pdf" and not (crosstable or table.section):
        show(league_sheet(table))
    elif player is None:
        show(standings_report(table, crosstable=crosstable, for_programs=chosen_format() in PROGRAM_FORMATS))
    else:
        show(working_report(table, player))
