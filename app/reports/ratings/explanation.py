"""The working behind a rating, set out so that a member can check it with a pencil."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from app.domain.messages import Message, Words
from app.domain.months import list_day, month_in_words, month_text
from app.domain.remedies import Field, Fill
from app.domain.results import BYES, FORFEITS
from app.domain.words import counted, decimal_text
from app.ledger.ratings.explanations import ExplainedGame, Explanation
from app.rating.in_force import Source
from app.rating.pool import unexpired
from app.rating.working import LeftOut
from app.reports.ratings.arithmetic import (
    SCORE,
    KNote,
    change_steps,
    first_rating_steps,
    gap_text,
    places_for,
    running_figure_steps,
)
from app.reports.ratings.working_notes import notes_on_games, starred_opponent
from app.reports.report import Column, Document, OnPhone, Report, Row, Section

_WHICH_GAME = (
    Column("game", "Game", "number", on_phone=OnPhone.BELOW_WITH_TITLE),
    Column("date", "Date", "mark", on_phone=OnPhone.BELOW, dated=True),
    Column("opponent", "Opponent"),
)
_DATA_KEYS = (
    "list", "period", "game", "date", "opponent_id", "opponent", "rating", "opponent_rating", "difference",
    "expected", "score", "counted", "reason",
)  # fmt: skip


def explanation_document(explanations: Sequence[Explanation]) -> Document:
    first = explanations[0]
    data = Report(
        title=first.name,
        columns=[Column(key, key) for key in _DATA_KEYS],
        rows=[_row(each, game) for each in explanations for game in (*each.earlier_pool, *each.games)],
        envelope={"id": first.player, "name": first.name, "lists": [_summary(each) for each in explanations]},
        rows_key="games",
    )
    return Document([explanation_section(each) for each in explanations], data)


def explanation_section(explanation: Explanation, *, why_k: bool = True) -> Section:
    """A public page leaves out why K is what it is: the last month as a junior would give away a birth year."""
    month = explanation.month
    subtitle = (
        f"The working for the list of {list_day(month)}."
        if explanation.published
        else "Unpublished: as if this month were closed now."
    )
    heading = f"{explanation.name}: {explanation.list_name}, {month_in_words(month)}"
    return Section(heading, list(_blocks(explanation, why_k)), subtitle)


def _blocks(explanation: Explanation, why_k: bool) -> Iterator[Words | Report]:
    working = explanation.working
    yield _opening(explanation)
    rows = [_row(explanation, game) for game in explanation.games]
    counting = [row for row in rows if row["counted"]]
    if working.own.rating is None:
        if pool := [*(_row(explanation, game) for game in explanation.earlier_pool), *counting]:
            columns = (*_WHICH_GAME, Column("opponent_rating", "Counts as", "number", display=starred_opponent), SCORE)
            yield Report("Games towards a first rating", columns, pool, notes=list(notes_on_games(explanation, pool)))
        yield from _pool_steps(explanation)
    elif working.change:
        yield _change_table(explanation, counting)
        score = sum((line.score for line in working.lines if not line.left_out), Fraction(0))
        k_note = KNote.WHY if why_k else KNote.NOTHING
        yield from change_steps(explanation.rules, working.own.rating, score, working.change, k_note)
    elif working.after and working.after.figure is None and working.after.missed is not None:
        yield f"That is under the floor of {explanation.rules.floor} that now applies, so they become unrated."
    else:
        yield "No game counted in this month, so nothing changes."
    if left_out := [row for row in rows if not row["counted"]]:
        yield Report(
            "Games that did not count",
            (*_WHICH_GAME, SCORE, Column("reason", "Not counted", on_phone=OnPhone.BELOW_WITH_TITLE)),
            left_out,
        )
    if explanation.unchanged_until is not None:
        yield f"It is the same on the newest list, that of {list_day(explanation.unchanged_until)}."
    if (start := explanation.coming_start) and start.from_month:
        yield f"From {month_in_words(start.from_month)}, a rating of {start.rating} is brought along or set by hand."
    if waiting := explanation.waiting:
        first = Fill(Field.PERIOD, month_text(waiting[0]))
        yield Message("Waiting for a close: {games}, from {first}.", games=counted(len(waiting), "game"), first=first)


def _opening(explanation: Explanation) -> str:
    before, own, brought = explanation.working.before, explanation.working.own, explanation.starting_rating
    if own.source is Source.BORROWED and explanation.rules.borrow_any_list:
        games = counted(before.total_games if before else 0, "game")
        return f"No figure on this list, so their {own.borrowed_from} one stands in: {own.rating}, with {games} here."
    if own.source is Source.BORROWED:
        return f"Never rated on this list, so their classical rating stands in: {own.rating}, with no games."
    if own.rating is not None and (before is None or before.figure is None):
        return f"Rated from their first game, starting at {own.rating}."
    if own.rating is not None:
        at_start = "Rating at the start" if before and before.rating else "Unrated at the start, with the figure"
        what = at_start if brought is None else "Starting rating, brought along or set by hand"
        return f"{what}: {own.rating}, with {counted(_games_before(explanation), 'game')} behind it."
    if before and before.missed is not None:
        what = "last figure" if brought is None else "starting rating"
        return f"Unrated at the start: their {what}, {before.missed}, was under the floor."
    return "Unrated at the start."


def _games_before(explanation: Explanation) -> int:
    before = explanation.working.before
    return before.total_games if before and before.figure is not None else 0


def _change_table(explanation: Explanation, rows: Sequence[Row]) -> Report:
    places = places_for(explanation.rules)

    def difference(row: Row) -> str:
        return gap_text(row["difference"], row["rating"] - row["opponent_rating"])

    columns = (
        *_WHICH_GAME,
        Column("rating", "Own", "number", on_phone=OnPhone.BELOW_WITH_TITLE),
        Column("opponent_rating", "Theirs", "number", display=starred_opponent),
        Column("difference", "Gap", "number", display=difference),
        Column("expected", "Expected", "number", display=lambda row: decimal_text(row["exact"], places, padded=True)),
        SCORE,
    )
    return Report("Games that counted", columns, rows, notes=list(notes_on_games(explanation, rows)))


def _pool_steps(explanation: Explanation) -> Iterator[str]:
    working, rules = explanation.working, explanation.rules
    if expired := sum(part.games for part in working.expired):
        yield f"Left the pool after {rules.pool_months} months: {counted(expired, 'game')}."
    if working.first:
        yield from first_rating_steps(rules, working.first)
        return
    if working.running:
        yield from running_figure_steps(rules, working.running)
    # The engine drops old games only when the next one comes, but they are no help towards what is missing.
    pool = working.after.pool if working.after else ()
    size = sum(part.games for part in unexpired(pool, explanation.next_month, rules))
    holds = "The pool holds"
    if too_old := sum(part.games for part in pool) - size:
        yield (
            f"A game stays in the pool for {rules.pool_months} months. Too old to count in "
            f"{month_in_words(explanation.next_month)}: {counted(too_old, 'game')}."
        )
        holds = "That leaves"
    if rules.first_needs_score and size >= rules.first_games and not any(part.half_points for part in pool):
        yield f"{holds} {counted(size, 'game')}, which is enough. Still missing: half a point."
        return
    if size >= rules.first_games:
        yield f"{holds} {counted(size, 'game')}. The next counted game brings a new try at a first rating."
        return
    against = " against rated opponents" if rules.assumed_rating is None and not rules.estimate_opponents else ""
    yield (
        f"{holds} {size} of the {counted(rules.first_games, 'game')} that a first rating takes. "
        f"Still missing: {counted(rules.first_games - size, 'game')}{against}."
    )


def _row(explanation: Explanation, explained: ExplainedGame) -> dict[str, Any]:
    game, line = explained
    opponent_id = game.opponent_of(explanation.player)
    opponent = explanation.names.player(opponent_id)
    reason = _why_left_out(explanation, explained)
    return {
        "list": explanation.list_name,
        "period": month_text(game.period),
        "month": game.period,
        "basis": game.basis,
        "game": game.id,
        "date": game.date,
        "opponent_id": opponent_id,
        "opponent": opponent,
        "rating": line and line.own.rating,
        "opponent_rating": line and line.opponent.rating,
        "own_source": line and line.own.source,
        "source": line and line.opponent.source,
        "their_figure": line and line.opponent,
        "difference": line and line.difference,
        "exact": line and line.expected,
        "expected": None if line is None or line.expected is None else float(line.expected),
        "score": game.half_points_of(explanation.player) / 2,
        "counted": reason is None,
        "reason": reason,
    }


def _why_left_out(explanation: Explanation, explained: ExplainedGame) -> str | None:
    game, line = explained
    if line and line.left_out is LeftOut.MISMATCH:
        rules = explanation.rules
        return (
            f"a gap of {rules.mismatch_gap} or more is too wide with a player above {rules.mismatch_above}, "
            f"and the opponent had {line.opponent.rating}"
        )
    if line:
        return line.left_out.value if line.left_out else None
    if game.voided:
        return "it was voided"
    if game.result in BYES + FORFEITS:
        return f"a {'bye' if game.result in BYES else 'forfeit'} is not a played game"
    if not game.rated:
        return "it is marked as unrated"
    return f"it is rated in {month_in_words(game.period)}, as a late game or when its event ends"


def _summary(explanation: Explanation) -> dict[str, Any]:
    working = explanation.working
    change, after = working.change, working.after
    return {
        "list": explanation.list_name,
        "period": month_text(explanation.month),
        "published": explanation.published,
        "rating_before": working.own.rating,
        "k": change and float(change.cut_k),
        "sum": change and float(change.surplus),
        "change": change and change.rounded,
        "pool_games": sum(part.games for part in working.pool_shown),
        "first_rating": working.first and working.first.rating,
        "rating": after and after.rating,
        "below_floor": bool(after and after.missed is not None),
        "figure": after and after.figure,
    }
