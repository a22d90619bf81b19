from typing import Any

import click

from app.cli.base import Group, remembered
from app.cli.commands.backups import offer_to_replace_backups
from app.cli.options import DRY_RUN_KEY, LIST, MONTH, approvable, declared, edits, one_of, shown_as
from app.cli.output import show
from app.cli.steps import carry_out, viewing
from app.domain.lists import CLASSICAL, LISTS, ListName
from app.domain.months import Month
from app.domain.player_fields import PLAYER_FIELDS
from app.domain.players import GUEST, MEMBER

_FROM_HELP = "The month from which it applies (YYYY-MM). Default: the oldest open one. A closed one restates."
_NAMESAKE_HELP = "Allow a name that another player has."


@click.group(cls=Group, examples=['player add "Ada Marsh" --classical 1710', "player show marsh"])
def player() -> None:
    """Add, show, correct, merge and erase players.

    NAME is a name or a former name, a part that fits only one player, or an id such as id:12.
    """


@player.command(examples=['player add "Ada Marsh" --born 1984 --classical 1710', 'player add "Bo Ek" --guest'])
@click.argument("name")
@declared(PLAYER_FIELDS.values(), clearing=False)
@click.option("--classical", "--standard", type=int, metavar="RATING", help="A starting rating on this list.")
@click.option("--rapid", type=int, metavar="RATING", help="A starting rating on this list.")
@click.option("--blitz", type=int, metavar="RATING", help="A starting rating on this list.")
@click.option("--games", type=int, metavar="N", help="The games behind the starting ratings. Default: 30.")
@click.option("--from", "from_month", type=MONTH, help=_FROM_HELP)
@click.option("--guest", is_flag=True, help="Rated like anyone, but left off the members' lists.")
@click.option("--namesake", is_flag=True, help=_NAMESAKE_HELP)
@approvable()
def add(name: str, guest: bool, **details: Any) -> None:
    """Add a player, with any ratings that they bring."""
    from app.ledger.players.steps import add_player

    ratings = {list_name: details.pop(list_name) for list_name in LISTS}
    carry_out(
        lambda change: add_player(change, name, membership=GUEST if guest else MEMBER, ratings=ratings, **details)
    )


@player.command("list", examples=["player list --members"])
@click.option("--members", is_flag=True, help="Leave out guests and those who left.")
@shown_as()
def list_(members: bool) -> None:
    """List the players with their ids and ratings."""
    from app.ledger.players.queries import list_players
    from app.reports.players.listing import players_report

    with viewing() as ledger:
        players = list_players(ledger, MEMBER if members else None)
    show(players_report(players))


@player.command("show", examples=['player show "Ada Marsh"'])
@click.argument("name")
@shown_as()
def show_(name: str) -> None:
    """Show a player's ratings, how sure they are, and their latest games."""
    from app.ledger.players.queries import profile_of
    from app.ledger.ratings.intervals import intervals_by_list
    from app.reports.players.profile import profile_document

    with viewing() as ledger:
        profile = profile_of(ledger, ledger.roster.find(name).id)
        intervals = intervals_by_list(ledger, profile.player.id, profile.ratings)
    show(profile_document(profile, intervals))


@player.command(examples=['player edit "Ada Marsh" --name "Ada Marsh-Lee"', "player edit id:12 --left"])
@click.argument("name")
@click.option("--name", "new_name", metavar="NAME", help="The old name stays as an alias.")
@declared(PLAYER_FIELDS.values(), clearing=True)
@click.option("--member", is_flag=True, help="Put them on the members' lists.")
@click.option("--guest", is_flag=True, help="They are a visitor.")
@click.option("--left", is_flag=True, help="They have left the club.")
@click.option("--namesake", is_flag=True, help=_NAMESAKE_HELP)
@approvable()
def edit(
    name: str, new_name: str | None, namesake: bool, member: bool, guest: bool, left: bool, **details: Any
) -> None:
    """Change a player's name, birth year, ids, estimate or membership.

    `none` clears a value. A birth year or an estimate may restate.
    """
    from app.ledger.players.steps import edit_player

    given = edits(name=new_name, **details, membership=one_of(member=member, guest=guest, left=left))
    carry_out(lambda change: edit_player(change, change.roster.find(name).id, namesake=namesake, **given))


@player.command(examples=['player rate "Ada Marsh" 1750 --reason "national rating of May"'])
@click.argument("name")
@click.argument("rating", type=int)
@click.option("--list", "list_name", type=LIST, default=CLASSICAL, help="classical (the default), rapid or blitz.")
@click.option("--games", type=int, metavar="N", help="The games behind it. Default: 30, or their count if more.")
@click.option("--from", "from_month", type=MONTH, help=_FROM_HELP)
@approvable()
def rate(name: str, rating: int, list_name: ListName, games: int | None, from_month: Month | None) -> None:
    """Set a rating by hand. It needs --reason.

    A RATING of 0 takes back the one that was set for that month.
    """
    from app.ledger.ratings.starting_ratings import set_rating

    carry_out(lambda change: set_rating(change, change.roster.find(name).id, rating, list_name, games, from_month))


@player.command(examples=["player start ECF"])
@click.argument("source")
@click.option("--from", "from_month", type=MONTH, help=_FROM_HELP)
@approvable()
def start(source: str, from_month: Month | None) -> None:
    """Start the members who have no figure from their stored official ratings.

    SOURCE is as it was given to `import players --official`.
    """
    from app.ledger.players.scale import start_from_official

    carry_out(lambda change: start_from_official(change, source, from_month))


@player.command(examples=["player duplicates"])
@shown_as()
def duplicates() -> None:
    """List names that may be one person's."""
    from app.ledger.players.duplicates import possible_duplicates
    from app.reports.players.listing import duplicates_report

    with viewing() as ledger:
        pairs = possible_duplicates(ledger)
    show(duplicates_report(pairs))


@player.command(examples=['player merge "Ada Mrash" "Ada Marsh" --reason "typing slip"'])
@click.argument("duplicate")
@click.argument("keep")
@approvable()
def merge(duplicate: str, keep: str) -> None:
    """Join two entries of one person. DUPLICATE becomes an alias of KEEP."""
    from app.ledger.players.merge import merge_players

    carry_out(lambda change: merge_players(change, change.roster.find(duplicate).id, change.roster.find(keep).id))


@player.command(examples=['player unmerge "Ada Mrash"'])
@click.argument("duplicate")
@approvable()
def unmerge(duplicate: str) -> None:
    """Take a merge back."""
    from app.ledger.players.merge import find_merged, unmerge_player

    carry_out(lambda change: unmerge_player(change, find_merged(change, duplicate).id))


@player.command(examples=['player erase "Ada Marsh"', 'player erase "Ada Marsh" --reword event-3 "Summer match"'])
@click.argument("name")
@click.option("--leave", multiple=True, metavar="KEY", help="Leave a listed text, which is about somebody else.")
@click.option("--reword", multiple=True, nargs=2, metavar="KEY TEXT", help="Give any typed text other words.")
@click.option("--all-texts", is_flag=True, help="List every typed text, to look for a nickname.")
@approvable()
def erase(name: str, leave: tuple[str, ...], reword: tuple[tuple[str, str], ...], all_texts: bool) -> None:
    """Remove a name, birth year, ids and official ratings for good. No rating moves.

    It first lists every typed text that may name the player, such as a reason or an event's name, and strikes the
    name from each unless told otherwise. A second question offers to replace the automatic backups with a fresh one.
    """
    from app.ledger.players.erasure import erase_player, find_to_erase, tell_of_texts
    from app.ledger.players.name_removal import Choices

    choices = Choices(leave, dict(reword))
    carry_out(
        lambda change: tell_of_texts(
            change, erase_player(change, find_to_erase(change, name).id, choices), every=all_texts
        )
    )
    if not remembered(DRY_RUN_KEY):
        offer_to_replace_backups()
