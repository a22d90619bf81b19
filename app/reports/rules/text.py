"""A rule set in a member's words, for the noticeboard and the site."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from app.domain.months import Month, month_in_words, month_text
from app.domain.words import counted
from app.rating.first_rating import IMAGINARY_OPPONENT
from app.rating.listing import ACTIVE_MONTHS
from app.rating.placement import SHORT_EVENT_DAYS
from app.rating.rules import Rules
from app.readers.rules.settings import SETTINGS
from app.reports.ratings.arithmetic import noun_for
from app.reports.report import Column, Document, Report, Section

if TYPE_CHECKING:
    from app.ledger.rules.adoption import AdoptedRules


def rules_document(rules: Rules, adopted: "AdoptedRules | None") -> Document:
    """`adopted` is None for rules that are no ledger's."""
    title, topics = f"The {rules.name} rules", rules_in_words(rules)
    club, since = (adopted.club, adopted.since) if adopted else ("", None)
    subtitle = "" if since is None else f"In force from {month_in_words(since)}"
    if adopted and len(adopted.versions) > 1:
        topics.append(
            ("Changes of rules", [f"{_from(month)}: the {each.name} rules." for month, each in adopted.versions])
        )
    data = Report(
        title,
        [Column("topic", "Topic", "mark", strong=True), Column("text", "Rules")],
        [{"topic": topic, "text": " ".join(texts)} for topic, texts in topics],
        club,
        subtitle,
        envelope={
            "name": rules.name,
            "from": None if since is None else month_text(since),
            "settings": {key: setting.value(rules) for key, setting in SETTINGS.items()},
        },
        rows_key="topics",
    )
    heading = Section(f"{club} - {title}" if club else title, (), subtitle)
    return Document([heading, *(Section(topic, texts) for topic, texts in topics)], data)


def _from(month: Month | None) -> str:
    return "From the beginning" if month is None else f"From {month_in_words(month)}"


def rules_in_words(rules: Rules) -> list[tuple[str, list[str]]]:
    return [
        ("The lists", list(_lists())),
        ("How a rating changes", list(_change(rules))),
        ("K", list(_k(rules))),
        ("Newcomers", list(_newcomers(rules))),
        ("What a list shows", list(_shown(rules))),
    ]


def _lists() -> Iterator[str]:
    yield (
        "Classical, rapid and blitz games are rated on three separate lists. Each month's games are rated together, "
        "and the new lists are in force from the 1st of the next month. No rating moves during a month."
    )
    yield (
        f"An event that ends within {SHORT_EVENT_DAYS} days of its start is rated in the month in which it ends, with "
        "the ratings of the month in which it began. Forfeits and byes are never rated."
    )


def _change(rules: Rules) -> Iterator[str]:
    against = " against an opponent with a figure" if rules.keep_figures else " against a rated opponent"
    against = against if rules.newcomer_rating is None else ""
    if rules.keep_figures:
        yield (
            "You have a figure, which moves with your results at any level. While it is shown as your rating the two "
            "are the same number, and all that is said here of ratings holds for figures."
        )
    source = (
        "which FIDE's table gives for the difference between the two ratings"
        if rules.curve == "table"
        else "which is 1 / (1 + 10^(-D/400)) when your rating is D above your opponent's"
    )
    yield (
        f"A win scores 1, a draw ½ and a loss 0. For each game{against}, take your score less your expected score, "
        f"{source}. Add these up over the month, multiply by your K and round once, halves away from zero. "
        "That is your change."
    )
    if rules.difference_limit is not None:
        unless = f", except for a classical player rated {rules.unlimited_from} or more"
        yield (
            f"A difference of more than {rules.difference_limit} counts as {rules.difference_limit}"
            f"{'' if rules.unlimited_from is None else unless}."
        )
    if rules.mismatch_gap is not None:
        yield (
            f"A rapid or blitz game counts for nobody if the ratings are {rules.mismatch_gap} or more apart and one "
            f"is above {rules.mismatch_above}."
        )


def _k(rules: Rules) -> Iterator[str]:
    if rules.k_formula == "uscf":
        yield (
            "K is 800 / (N + m), where m is your number of games in the month. N is your number of earlier games, but "
            "at most 50 / √(0.662 + 0.00000739 × (2569 - your rating)²), or 50 if you are rated above 2355. There are "
            "no bonus points, and this is not a US Chess rating."
        )
    elif tiers := list(_k_tiers(rules)):
        yield "K sets how far a game moves your rating, and is fixed for the month. The first of these to fit applies."
        yield from tiers
        yield f"K is {rules.standard_k} otherwise."
    else:
        yield f"K sets how far a game moves your rating. K is {rules.standard_k} for everybody."
    if rules.k_times_games_limit is not None:
        yield (
            "In a busy month, K is cut to the largest whole number that keeps K times your games within "
            f"{rules.k_times_games_limit}."
        )


def _k_tiers(rules: Rules) -> Iterator[str]:
    for bound, k in sorted(rules.k_by_peak, reverse=True):
        yield f"K is {k} once you have been rated {bound} or more."
    if rules.junior_k is not None:
        unless = "" if rules.junior_until_rating is None else f", unless you have reached {rules.junior_until_rating}"
        yield f"K is {rules.junior_k} until the end of the year in which you turn {rules.junior_age}{unless}."
    for bound, k in sorted(rules.k_by_games):
        yield f"K is {k} while you have fewer than {counted(bound, 'game')}."


def _newcomers(rules: Rules) -> Iterator[str]:
    yield "You may bring a rating from elsewhere as your starting rating."
    if rules.borrow_any_list:
        yield (
            "On a list where you have no figure, you start from the first of your classical, rapid and blitz ones, "
            "and it counts for your opponents too."
        )
    elif rules.borrow_classical:
        yield "If you have a classical rating, and have never had a rapid or blitz one, you start there from it."
    if rules.newcomer_rating is not None:
        yield f"Otherwise you start at {rules.newcomer_rating}, and are rated from your first game."
        return
    opponents = " against rated opponents"
    missed = "" if rules.floor is None else f", or as their last figure if that was under {rules.floor}"
    if rules.estimate_opponents:
        opponents = ""
    elif rules.assumed_rating is not None:
        opponents = f". An unrated opponent counts as {rules.assumed_rating}{'' if rules.keep_figures else missed}"
    yield (
        f"Otherwise you get a first {noun_for(rules)} after {counted(rules.first_games, 'game')} within "
        f"{counted(rules.pool_months, 'month')}{opponents}. Until then your games move nobody's rating."
    )
    if rules.first_needs_score:
        yield "You must also have scored half a point."
    if rules.newcomers_first:
        yield "In the month in which you get it, it already counts for your opponents who have one."
    if rules.estimate_opponents:
        last = "" if rules.assumed_rating is None else f"; {rules.assumed_rating}"
        yield (
            "An opponent who is a newcomer too counts as the first of these that exists: their running figure, which "
            "is what their games of earlier months give by the sum below; the organiser's estimate of them; the mean "
            f"figure of those who played in that event, or outside any event, on that list in that month{last}."
        )
    if rules.disregard_opening_zero:
        yield "Your games count from the first event, or month of casual games, in which you score half a point."
    if rules.first_formula == "400":
        formula = (
            "Count each win as the opponent's rating plus 400, each draw as their rating, and each loss as 400 less. "
            f"Your first {noun_for(rules)} is the average"
        )
    else:
        estimate = "the organiser's estimate of you or, without one, your opponents' average"
        draws = (
            f"against {IMAGINARY_OPPONENT} to your games"
            if rules.first_formula == "fide"
            else f"to your games, against {estimate}"
        )
        formula = (
            f"Add two imaginary draws {draws}. Your first {noun_for(rules)} is the opponents' average plus the "
            "difference that FIDE's table gives for your percentage"
        )
    yield formula + ("." if rules.first_ceiling is None else f", and at most {rules.first_ceiling}.")


def _shown(rules: Rules) -> Iterator[str]:
    if rules.established_games > 1:
        yield f"A rating is provisional until it has {rules.established_games} games behind it, and then established."
    if rules.keep_figures:
        over = "" if rules.floor is None else f"is {rules.floor} or more and "
        yield (
            f"Your figure is shown as your rating while it {over}has {counted(rules.first_games, 'game')} behind it on "
            "that list. Otherwise you are unrated and have no rank, but your figure goes on moving and nothing is "
            "forgotten."
        )
    elif rules.floor is not None:
        yield (
            f"A rating under {rules.floor} is not published. If you fall under it, you are unrated and start again as "
            "a newcomer. If a first rating would be under it, your games so far still count towards the next try."
        )
    if rules.lowest_rating:
        yield f"No {noun_for(rules)} falls below {rules.lowest_rating}."
    yield f"After {ACTIVE_MONTHS} months without a game you are inactive: you keep your rating, but have no rank."
