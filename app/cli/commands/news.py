"""What a club announces: a month's bulletin and a season's awards."""

import click

from app.cli.base import Command
from app.cli.options import ANY_DAY, LIST, MONTH, shown_as
from app.cli.output import note, show
from app.cli.steps import speak_to_readers, viewing, viewing_for_readers
from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Day, Month, month_text
from app.reports.formats import FORMATS


@click.command(cls=Command, examples=["bulletin", "bulletin --period 2026-03 --output march.html"])
@click.option("--period", type=MONTH, help="A closed month, as YYYY-MM. Default: the newest.")
@shown_as([each for each in FORMATS if each != "xlsx"])
def bulletin(period: Month | None) -> None:
    """Write a month's news, ready to send.

    Plain text suits a chat group, HTML an email and PDF the noticeboard.
    """
    from app.ledger.news.bulletin import bulletin_of
    from app.ledger.public.view import PublicLedger
    from app.reports.news.bulletin import bulletin_newsletter

    with viewing() as ledger:
        speak_to_readers(ledger, public=True)
        found = bulletin_of(PublicLedger(ledger), period)
    show(bulletin_newsletter(found))
    if period is None and found.last_with_games:
        note(f"For the last month with games, run `clubledger bulletin --period {month_text(found.last_with_games)}`.")


@click.command(cls=Command, examples=["season", "season --from 2025-09-01 --to 2026-06-30 --output prizes.pdf"])
@click.option("--from", "first_day", type=ANY_DAY, help="Its first day. Default: that of the club's season.")
@click.option("--to", "last_day", type=ANY_DAY, help="Its last day. Default: that of the club's season.")
@click.option("--list", "list_name", type=LIST, help="classical (the default), rapid or blitz.")
@click.option("--min-games", type=click.IntRange(0), metavar="N", help="The games that an award takes. Default: 10.")
@shown_as(FORMATS)
def season(first_day: Day | None, last_day: Day | None, list_name: ListName | None, min_games: int | None) -> None:
    """Show a season's awards, and each player's figure before and after."""
    from app.ledger.news.awards import with_awards
    from app.ledger.news.season import season_days, season_of
    from app.reports.news.season import season_newsletter

    with viewing_for_readers() as ledger:
        found = season_of(ledger, *season_days(ledger, first_day, last_day), list_name or CLASSICAL)
        awarded = with_awards(ledger, found, min_games)
    show(season_newsletter(awarded))
    if awarded.junior_award_withheld:
        note("The junior award is left out of what is public. `clubledger club public --junior-awards` puts it in.")
