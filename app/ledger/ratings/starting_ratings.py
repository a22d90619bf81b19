"""Ratings that are brought along or set by hand."""

from collections.abc import Sequence

from app.domain.errors import Refusal
from app.domain.limits import MAX_GAME_COUNT, MAX_RATING
from app.domain.lists import ListName
from app.domain.months import Month, month_in_words, month_of, month_text
from app.domain.words import listed
from app.ledger.ratings.replay import rules_in
from app.ledger.transaction.change import Change
from app.rating.records import Start
from app.storage.games import earliest_date

OLD_GAMES_MONTHS = 12


def checked_from(change: Change, from_month: Month | None) -> Month | None:
    if from_month is None:
        return change.default_from()
    if from_month > max(change.this_month + 1, change.oldest_open()):
        raise Refusal(f"{month_in_words(from_month)} is too far ahead. Give --from next month at the latest.")
    return from_month


def from_in_words(from_month: Month | None) -> str:
    return "from the beginning" if from_month is None else f"from {month_in_words(from_month)}"


def add_starts(change: Change, starts: Sequence[Start], import_id: int | None = None) -> None:
    for start in starts:
        if not 0 <= start.rating <= MAX_RATING:
            raise Refusal(f"{start.rating} is not a rating. Give one from 0 to {MAX_RATING}.")
        if not 0 <= (start.games or 0) <= MAX_GAME_COUNT:
            raise Refusal(f"{start.games} is not a number of games. Give one from 0 to {MAX_GAME_COUNT:,}.")
        change.affects(start.from_month)
    change.store.for_each(
        "INSERT INTO starting_ratings (list_name, player_id, from_month, rating, games, import_id) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        [(*start, import_id) for start in starts],
    )
    for month in {start.from_month for start in starts}:
        rules = rules_in(change, month)
        if low := [start for start in starts if start.from_month == month and rules.is_under_floor(start.rating)]:
            names = listed([f"{change.roster.name(start.player)} {start.rating}" for start in low])
            change.warn(
                f"Under the floor of {rules.floor}, and so shown as unrated: {names}. "
                "The open rules have no floor: `clubledger rules set open`."
            )


def set_rating(
    change: Change,
    name: str,
    rating: int,
    list_name: ListName,
    games: int | None = None,
    from_month: Month | None = None,
) -> None:
    """A record for the same month is replaced, so that a mistyped rating leaves no peak behind. 0 only removes it."""
    player, since, beginning = change.roster.find(name), checked_from(change, from_month), change.beginning()
    if not change.reason:
        raise Refusal("Members will ask why a rating was set by hand. Say why with --reason.", ["--reason"])
    applies, replaced, others = max(since or 0, beginning), None, {}
    for record, month, old_rating, old_games in change.store.sql(
        "SELECT id, from_month, rating, games FROM starting_ratings WHERE player_id = ? AND list_name = ? "
        "ORDER BY from_month, id",
        [player.id, list_name],
    ).fetchall():
        if (begins := max(month or 0, beginning)) == applies:
            change.store.sql("DELETE FROM starting_ratings WHERE id = ?", [record])
            replaced, games = old_rating, old_games if games is None else games
            since = None if month is None or since is None else min(month, since)
        else:
            others[begins] = old_rating

    if rating:
        add_starts(change, [Start(list_name, player.id, since, rating, games)])
        behind = "" if games is None else f" with {games} games"
        was = "" if replaced is None else f", in place of {replaced}"
        deed = f"{rating}{behind} {from_in_words(since)}{was}"
    elif replaced is not None:
        change.affects(since)
        deed = f"{replaced} {from_in_words(since)} taken back"
    else:
        choice = listed([f"{figure} --from {month_text(month)}" for month, figure in others.items()]) or "none"
        raise Refusal(
            f"0 takes back a rating that was set, but {player.name} has no {list_name} one {from_in_words(since)}. "
            f"Set on this list: {choice}. Check --list and --from."
        )
    change.report("player rate", f"{player.name}: {list_name} rating {deed}.", [player.id])

    taking_back = f"clubledger player rate id:{player.id} 0 --list {list_name} --reason TEXT --from"
    for month, figure in others.items():
        if month > applies:
            change.warn(
                f"From {month_in_words(month)}, {player.name} still has the rating {figure} that was set for then. "
                f"`{taking_back} {month_text(month)}` takes that back."
            )
    if from_month is None and replaced is None and (earlier := [month for month in others if month < applies]):
        change.say(
            f"Earlier months still follow from {others[earlier[-1]]}. If that was a slip, "
            f"correct it with --from {month_text(earlier[-1])}."
        )


def warn_of_ratings_under_old_games(change: Change) -> None:
    earliest = earliest_date(change.store)
    if change.closed or earliest is None or change.this_month - month_of(earliest) <= OLD_GAMES_MONTHS:
        return
    if change.store.value("SELECT 1 FROM starting_ratings WHERE from_month IS NULL"):
        change.warn(
            f"Starting ratings apply from the first game, on {earliest}. If they are today's ratings, the progress "
            "since then counts twice. Give the ratings of that time instead, or take them back (`clubledger import "
            f"undo`) and enter them with --from {month_text(change.this_month)}."
        )
