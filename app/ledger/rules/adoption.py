"""Adopting other rules."""

from statistics import fmean

from app.domain.errors import Refusal
from app.domain.months import Month, month_in_words
from app.domain.words import listed
from app.ledger.ratings.replay import rule_versions, rules_in
from app.ledger.ratings.starting_ratings import from_in_words
from app.ledger.transaction.change import Change
from app.rating.records import Lists
from app.rating.rules import Rules
from app.readers.rules.settings import SETTINGS
from app.storage import entries
from app.storage.models import RuleVersion

MONTHS_AHEAD_AT_MOST = 24
FAR_FROM_THE_MEAN = 400


def adopt_rules(change: Change, rules: Rules, from_month: Month | None = None) -> None:
    """They hold from that month on, in place of any that were set for later."""
    if from_month is None:
        from_month = change.default_from()
    elif from_month > change.this_month + MONTHS_AHEAD_AT_MOST:
        raise Refusal(
            f"{month_in_words(from_month)} is too far ahead. Give --from a month within {MONTHS_AHEAD_AT_MOST} of now."
        )
    versions = rule_versions(change)
    before = versions[0][1] if from_month is None else rules_in(change, from_month)
    later = [(month, each) for month, each in versions if month is not None and month > (from_month or 0)]
    if before == rules and not later:
        change.say(f"Nothing to change: the {rules.name} rules already apply {from_in_words(from_month)}.")
        return

    change.store.sql("DELETE FROM rule_versions WHERE coalesce(from_month, 0) >= ?", [from_month or 0])
    if from_month is None or rule_versions(change)[-1][1] != rules:
        change.session.add(RuleVersion(from_month=from_month, settings=rules.as_stored()))
        change.session.flush()
    change.affects(from_month)
    differences = [
        f"\n  {key}: {setting.text(before)} -> {setting.text(rules)}"
        for key, setting in SETTINGS.items()
        if setting.text(before) != setting.text(rules)
    ]
    change.report("rules set", f"The {rules.name} rules apply {from_in_words(from_month)}.{''.join(differences)}")
    for month, replaced in later:
        change.report("rules set", f"They replace the {replaced.name} rules that were set {from_in_words(month)}.")
        change.ask("Replace the rules that were set for later?")
    if change.closed and not change.is_closed(from_month):
        change.say("Published lists stay as they are.")
        newest = entries.lists_after(change.store, change.closed[-1])
        _warn_of_falls(change, rules, newest)
        _warn_of_another_scale(change, rules, newest)


def _warn_of_falls(change: Change, rules: Rules, newest: Lists) -> None:
    falling = [
        f"{change.roster.name(player)} ({list_name} {standing.rating})"
        for list_name, standings in newest.items()
        for player, standing in standings.items()
        if standing.rating is not None and rules.is_under_floor(standing.rating)
    ]
    if falling:
        change.warn(
            f"Under the floor of {rules.floor}, and so unrated from the first close under these rules unless their "
            f"games lift them over it: {listed(sorted(falling))}."
        )


def _warn_of_another_scale(change: Change, rules: Rules, newest: Lists) -> None:
    ratings = [each.rating for standings in newest.values() for each in standings.values() if each.rating is not None]
    if (
        ratings
        and rules.newcomer_rating is not None
        and abs(fmean(ratings) - rules.newcomer_rating) > FAR_FROM_THE_MEAN
    ):
        change.warn(
            f"Newcomers will start at {rules.newcomer_rating}, while your ratings average {fmean(ratings):.0f}. Unless "
            "they really are that far from your members, give another newcomer_rating in a rules file."
        )
