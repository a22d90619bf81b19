"""The notes under a working's table of games: where each number that is not simply on the list comes from."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from app.domain.months import month_in_words
from app.ledger.ratings.explanations import Explanation
from app.rating.in_force import Source
from app.rating.rules import Rules
from app.reports.ratings.arithmetic import noun_for, source_of_expected
from app.reports.report import Row


def starred_opponent(row: Row) -> str:
    return f"{'' if row['source'] is Source.LIST else '*'}{row['opponent_rating']}"


def notes_on_games(explanation: Explanation, rows: Sequence[Row]) -> Iterator[str]:
    rules, working = explanation.rules, explanation.working
    for source, wording in _about_opponents(rules).items():
        if these := [row for row in rows if row["source"] is source]:
            # An earlier month of the pool may have had other rules.
            note = wording.format(rating=" or ".join(dict.fromkeys(str(row["opponent_rating"]) for row in these)))
            # A bare star is clear enough where there are only FIDE's few kinds.
            is_bare = not (rules.needs_others_games or rules.borrow_any_list)
            yield f"* {note}." if is_bare else f"* {note}: {'; '.join(_with_origins(these))}."
    for basis in sorted({row["basis"] for row in rows if row["basis"] != row["month"]}):
        games = _which(row for row in rows if row["basis"] == basis != row["month"])
        when = f"in {month_in_words(basis)} or in an event that began then"
        yield f"Played {when}, and so with that month's {noun_for(rules)}s: {games}."
    if working.change:
        for source, note in _about_the_player(rules).items():
            if source is not working.own.source and (own := [row for row in rows if row["own_source"] is source]):
                yield f"{note}: {_which(own)}."
        if any(row["difference"] != row["rating"] - row["opponent_rating"] for row in rows):
            yield f"A gap counts as {rules.difference_limit} at most; the real one is in brackets."
        if rules.difference_limit and any(abs(row["difference"]) > rules.difference_limit for row in rows):
            yield f"The limit on a gap is lifted for a player rated {rules.unlimited_from} or more."
        yield source_of_expected(rules)


def _about_opponents(rules: Rules) -> Mapping[Source, str]:
    unrated = "A newcomer of whom nothing is known" if rules.estimate_opponents else "An unrated opponent"
    return {
        Source.GAINED: f"A newcomer counts at the first {noun_for(rules)} that this month gives them",
        Source.RUNNING: "A newcomer counts at their running figure, from their games of earlier months",
        Source.ESTIMATE: "A newcomer counts at the organiser's estimate",
        Source.EVENT_MEAN: "A newcomer counts at the mean figure of that month's players in the event, or outside any",
        Source.ASSUMED: unrated + " counts as {rating}",
        Source.MISSED: "An opponent under the floor counts as their last figure",
        Source.BORROWED: "Somebody with no figure on this list counts at that of another"
        if rules.borrow_any_list
        else "Somebody never rated on this list counts at their classical rating",
        Source.NEWCOMER: "A newcomer counts as {rating}",
    }


def _about_the_player(rules: Rules) -> Mapping[Source, str]:
    return {
        Source.PRESENT: "The player had no figure then, so their present one stands in"
        if rules.keep_figures
        else "The player was still unrated then, so their present rating stands in",
        Source.BORROWED: "The player had no figure on this list then, so that of another stands in"
        if rules.borrow_any_list
        else "The player had never been rated on this list then, so their classical rating stands in",
        Source.NEWCOMER: "The player was still a newcomer then",
    }


def _with_origins(rows: Iterable[Row]) -> Iterator[str]:
    """The games come with the list that lent a figure or the sum behind a mean."""
    by_origin = defaultdict(list)
    for row in rows:
        figure = row["their_figure"]
        by_origin["{} / {}".format(*figure.mean_of) if figure.mean_of else figure.borrowed_from].append(row)
    for origin, these in by_origin.items():
        yield _which(these) + (f" ({origin})" if origin else "")


def _which(rows: Iterable[Row]) -> str:
    games = [str(row["game"]) for row in rows]
    return f"game{'s' if len(games) > 1 else ''} {', '.join(games)}"
