"""Closing months: rate them, and publish their three lists."""

from itertools import pairwise

from app.domain.errors import Refusal
from app.domain.lists import LISTS
from app.domain.messages import Message, items
from app.domain.months import Month, from_in_words, list_day, month_in_words, month_of, month_text, months_in_words
from app.domain.remedies import Action, Do, Field, Fill, Supply
from app.domain.words import counted
from app.ledger.hall.accepting import settle_recorded
from app.ledger.hall.statuses import waiting_reports
from app.ledger.log.deeds.club import MonthsClosed
from app.ledger.periods.announcement import Announcement
from app.ledger.players.scale import point_out_a_missing_scale
from app.ledger.ratings.replay import replay_months
from app.ledger.ratings.set_ratings import set_ratings
from app.ledger.ratings.starting_ratings import question_ratings_under_old_games
from app.ledger.rules.adoption import changed_settings
from app.ledger.transaction.change import Change
from app.rating.listing import ACTIVE_MONTHS
from app.storage import games
from app.storage.club import rule_versions
from app.storage.models import Period
from app.storage.publications import Publisher

SUSPICIOUS_EMPTY_MONTHS = 12


def close_months(change: Change, up_to: Month | None = None, *, early: bool = False, attended: bool = False) -> range:
    """`close_months` gives the months closed, which may be none.

    `attended` means that somebody is there to give estimates.
    """
    months = _months_to_close(change, up_to, early)
    if not months:
        return months
    if change.this_month in months:
        change.ask(
            Message("{month} has not ended. Close it now?", code="close-early", month=month_in_words(change.this_month))
        )
        change.warn(
            Message(
                "Games still played in {month} will be rated in the month after.",
                code="later-games-roll-over",
                month=month_in_words(change.this_month),
            )
        )
    _warn_of_empty_years(change, months)
    settle_recorded(change)
    _warn_of_waiting_reports(change, months)
    if not change.closed:
        point_out_a_missing_scale(change, ask=attended)
        question_ratings_under_old_games(change)
        change.store.club.first_close = change.store.club.beginning = months.start

    announcement, publisher = Announcement(change), Publisher(change.store)
    for rated in replay_months(change, months, step="Closing"):
        change.store.add(Period(month=rated.month, log_id=change.log_id))
        publisher.publish(rated.month, change.log_id, rated.changed, LISTS)
        announcement.add(rated)
    publisher.write()
    del change.closed

    change.backup_occasion = "close"
    change.tell(MonthsClosed(months[0], months[-1], announcement.games))
    change.say(f"The new lists are in force from {list_day(months[-1])}.")
    _announce_new_rules(change, months)
    for paragraph in announcement.paragraphs(set_ratings(change, months)):
        change.say(paragraph)
    return months


def _announce_new_rules(change: Change, months: range) -> None:
    for (_, before), (since, rules) in pairwise(rule_versions(change.store)):
        if since in months:
            heading = f"The rules have changed: the {rules.name} rules apply {from_in_words(since)}."
            change.say(
                Message(
                    "{heading}{settings}",
                    code="rules-changed",
                    heading=heading,
                    settings=items(list(map(str, changed_settings(before, rules)))),
                )
            )


def _months_to_close(change: Change, up_to: Month | None, early: bool) -> range:
    now = change.this_month
    last = (now if early else now - 1) if up_to is None else up_to
    if last > now:
        raise Refusal(
            "{month} has not begun. The last month that has ended is {ended}.",
            code="month-not-begun",
            month=month_in_words(last),
            ended=month_text(now - 1),
        )
    if not change.closed and games.earliest_date(change.store) is None:
        change.say(
            Message(
                "Nothing to close: there are no games yet. Add some with {add} or {bring}.",
                add=Do(Action.ADD_GAME),
                bring=Do(Action.IMPORT_GAMES),
            )
        )
        return range(0)
    months = range(change.oldest_open(), last + 1)
    if now in months and not early:
        raise Refusal(
            "{month} has not ended. Wait for the 1st, or {early}.",
            code="month-not-ended",
            month=month_in_words(now),
            early=Supply(Field.EARLY),
        )
    if not months and months.start < now:
        change.say(
            Message(
                "Nothing to close up to {month}, which is {state}. Ended and still open: {due}. Use {close}.",
                month=month_in_words(last),
                state="closed already" if change.is_closed(last) else "before the first game",
                due=months_in_words(range(months.start, now)),
                close=Do(Action.CLOSE),
            )
        )
    elif not months:
        change.say(f"Nothing to close: the oldest open month is {month_in_words(months.start)}, which has not ended.")
    return months


def _warn_of_waiting_reports(change: Change, months: range) -> None:
    if count := sum(month_of(each.report.date) in months for each in waiting_reports(change)):
        change.warn(
            Message(
                "Still waiting at the desk: {results} reported from the hall. What is accepted after this close is "
                "rated as a late game.",
                code="reports-still-waiting",
                results=counted(count, "result"),
            )
        )


def _warn_of_empty_years(change: Change, months: range) -> None:
    busy = [months.start - 1]
    while busy[-1] < months.stop and (following := games.next_period_with_games(change.store, busy[-1])):
        busy.append(following)
    # A mistyped year leaves empty months between games, and a wrong clock leaves them after the last.
    edges = [*(month for month in busy if month < months.stop), months.stop]
    gaps = [later - earlier - 1 for earlier, later in pairwise(edges)]
    if empty := sum(gap for gap in gaps if gap >= SUSPICIOUS_EMPTY_MONTHS):
        change.ask(
            Message(
                "Publish {count} empty months, in a close up to {month}? They cannot be taken back.",
                code="empty-months",
                count=empty,
                month=month_in_words(months[-1]),
            )
        )
    for earlier, later in pairwise(busy[1:]):
        if min(later, months.stop) - earlier > SUSPICIOUS_EMPTY_MONTHS:
            change.warn(
                Message(
                    "There are no games in the {gap} months after {month}. Is a date mistyped? See {games}; "
                    "{edit} corrects it.",
                    code="months-without-games",
                    gap=later - earlier - 1,
                    month=month_in_words(earlier),
                    games=Do(Action.LIST_GAMES, Fill(Field.PERIOD, month_text(earlier))),
                    edit=Do(Action.EDIT_GAME),
                )
            )
    if len(busy) > 1 and months[-1] - busy[-1] >= ACTIVE_MONTHS:
        change.warn(
            Message(
                "There are no games after {month}, so whoever played is inactive and unranked on the newest lists. "
                "{ratings} shows them as they stood.",
                code="everybody-inactive",
                month=month_in_words(busy[-1]),
                ratings=Do(Action.SHOW_RATINGS, Fill(Field.PERIOD, month_text(busy[-1]))),
            )
        )
