import click

from app.cli.base import Command
from app.cli.options import ESTIMATE, LIST, rules_option, shown_as
from app.cli.output import show
from app.domain.limits import MAX_GAME_COUNT, MAX_RATING
from app.domain.lists import CLASSICAL, ListName
from app.rating.rules import MAX_K


@click.command(
    cls=Command,
    examples=[
        "calc --rating 1600 1800:1 1650:0.5 1720:0",
        "calc --rating 1400 --k 32 --rules open 1800:1",
        "calc 1902:0.5 1877:0.5 1884:1 2012:0 1832:1",
    ],
)
@click.argument("results", metavar="OPPONENT:SCORE...", nargs=-1, required=True)
@click.option("--rating", type=click.IntRange(0, MAX_RATING), metavar="R", help="Yours. Without it, you are unrated.")
@click.option("--games", type=click.IntRange(0, MAX_GAME_COUNT), metavar="N", help="The games behind it. Default: 30.")
@click.option("--junior", is_flag=True, help="You are young enough for the junior K.")
@click.option("--k", type=click.IntRange(1, MAX_K), metavar="K", help="Your K, instead of --games and --junior.")
@click.option("--estimate", type=ESTIMATE, metavar="R", help="Of an unrated player, under the steady rules.")
@rules_option
@click.option("--list", "list_name", type=LIST, default=CLASSICAL, help="classical (the default), rapid or blitz.")
@shown_as()
def calc(
    results: tuple[str, ...],
    rating: int | None,
    games: int | None,
    junior: bool,
    k: int | None,
    estimate: int | None,
    rules: str,
    list_name: ListName,
) -> None:
    """Work out what some results are worth. It needs no ledger.

    Each result is the opponent's rating and your score: 1800:1, 1650:0.5 or 1720:0. They count as one month's games.
    """
    from app.rating.calculator import Player, calculate
    from app.readers.rules.file import read_rules
    from app.readers.values.rated_results import parse_rated_results
    from app.reports.ratings.calculation import calculation_document

    finds_k = games is not None or junior
    if k is not None and finds_k:
        raise click.UsageError("--games and --junior serve to find K, so --k replaces them. Give one or the other.")
    if rating is None and (k is not None or finds_k):
        raise click.UsageError("--k, --games and --junior are for a rated player. Add --rating R, or leave them out.")
    player = Player(rating, games, junior, k, estimate)
    show(calculation_document(calculate(read_rules(rules), parse_rated_results(results), player, list_name)))
