"""The notes under a working's table of games: where each number that is not simply on the list comes from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce

from app.domain.language import tr, trn
from app.domain.lists import list_in_words
from app.domain.months import month_in_words
from app.domain.words import with_semicolons
from app.ledger.ratings.explanations import Explanation
from app.rating.in_force import Source
from app.rating.rules import Rules
from app.reports.ratings.arithmetic import source_of_expected
from app.reports.report import Row

_STARRED = (
    Source.GAINED, Source.RUNNING, Source.ESTIMATE, Source.EVENT_MEAN,
    Source.ASSUMED, Source.MISSED, Source.BORROWED, Source.NEWCOMER,
)  # fmt: skip


def starred_opponent(row: Row) -> str:
    return f"{'' if row['source'] is Source.LIST else '*'}{row['opponent_rating']}"


def notes_on_games(explanation: Explanation, rows: Sequence[Row]) -> Iterator[str]:
    rules, working = explanation.rules, explanation.working
    for source in _STARRED:
        if these := [row for row in rows if row["source"] is source]:
            note = _about_opponents(rules, source, these)
            # A bare star is clear enough where there are only FIDE's few kinds.
            is_bare = not (rules.needs_others_games or rules.borrow_any_list)
            yield f"* {note}." if is_bare else f"* {_about(note, with_semicolons(_with_origins(these)))}"
    for basis in sorted({row["basis"] for row in rows if row["basis"] != row["month"]}):
        games, month = _which(row for row in rows if row["basis"] == basis != row["month"]), month_in_words(basis)
        if rules.keep_figures:
            yield _about(
                tr("Played in {month} or in an event that began then, and so with that month's figures", month=month),
                games,
            )
        else:
            yield _about(
                tr("Played in {month} or in an event that began then, and so with that month's ratings", month=month),
                games,
            )
    if working.change:
        for source, note in _about_the_player(rules).items():
            if source is not working.own.source and (own := [row for row in rows if row["own_source"] is source]):
                yield _about(note, _which(own))
        if any(row["difference"] != row["rating"] - row["opponent_rating"] for row in rows):
            yield tr("A gap counts as {limit} at most; the real one is in brackets.", limit=rules.difference_limit)
        if rules.difference_limit and any(abs(row["difference"]) > rules.difference_limit for row in rows):
            yield tr("The limit on a gap is lifted for a player rated {rating} or more.", rating=rules.unlimited_from)
        yield source_of_expected(rules)


def _about(note: str, games: str) -> str:
    # Translators: A note is followed by the games that it is about, as in "games 4, 7".
    return tr("{note}: {games}.", note=note, games=games)


def _about_opponents(rules: Rules, source: Source, rows: Sequence[Row]) -> str:
    # An earlier month of the pool may have had other rules.
    rating = reduce(
        lambda one, other: tr("{one} or {other}", one=one, other=other),
        dict.fromkeys(str(row["opponent_rating"]) for row in rows),
    )
    match source:
        case Source.GAINED if rules.keep_figures:
            return tr("A newcomer counts at the first figure that this month gives them")
        case Source.GAINED:
            return tr("A newcomer counts at the first rating that this month gives them")
        case Source.RUNNING:
            return tr("A newcomer counts at their running figure, from their games of earlier months")
        case Source.ESTIMATE:
            return tr("A newcomer counts at the organiser's estimate")
        case Source.EVENT_MEAN:
            return tr("A newcomer counts at the mean figure of that month's players in the event, or outside any")
        case Source.ASSUMED if rules.estimate_opponents:
            return tr("A newcomer of whom nothing is known counts as {rating}", rating=rating)
        case Source.ASSUMED:
            return tr("An unrated opponent counts as {rating}", rating=rating)
        case Source.MISSED:
            return tr("An opponent under the floor counts as their last figure")
        case Source.BORROWED if rules.borrow_any_list:
            return tr("Somebody with no figure on this list counts at that of another")
        case Source.BORROWED:
            return tr("Somebody never rated on this list counts at their classical rating")
    return tr("A newcomer counts as {rating}", rating=rating)


def _about_the_player(rules: Rules) -> Mapping[Source, str]:
    return {
        Source.PRESENT: tr("The player had no figure then, so their present one stands in")
        if rules.keep_figures
        else tr("The player was still unrated then, so their present rating stands in"),
        Source.BORROWED: tr("The player had no figure on this list then, so that of another stands in")
        if rules.borrow_any_list
        else tr("The player had never been rated on this list then, so their classical rating stands in"),
        Source.NEWCOMER: tr("The player was still a newcomer then"),
    }


def _with_origins(rows: Iterable[Row]) -> Iterator[str]:
    """The games come with the list that lent a figure or the sum behind a mean."""
    by_origin = defaultdict(list)
    for row in rows:
        figure = row["their_figure"]
        lender = figure.borrowed_from and list_in_words(figure.borrowed_from)
        by_origin["{} / {}".format(*figure.mean_of) if figure.mean_of else lender].append(row)
    for origin, these in by_origin.items():
        yield _which(these) + (f" ({origin})" if origin else "")


def _which(rows: Iterable[Row]) -> str:
    games = [str(row["game"]) for row in rows]
    return trn("game {numbers}", "games {numbers}", len(games), numbers=", ".join(games))
