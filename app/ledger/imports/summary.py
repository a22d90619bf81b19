"""What an import of games says of itself, and what it warns of."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

from app.domain.lists import LISTS, ListName
from app.domain.messages import Message
from app.domain.months import days_between
from app.domain.remedies import Action, Do, Field, Fill, Supply
from app.domain.results import BYES, FORFEITS, PLAYED
from app.domain.words import LISTED_AT_MOST, counted, itemised, listed
from app.ledger.games.queries import game_in_words
from app.ledger.imports.reading import say_how_it_was_read
from app.ledger.log.deeds.imports import GamesTally
from app.ledger.log.names import CurrentNames
from app.ledger.sheets.merge import Plan
from app.ledger.sheets.questions import Answer, Answers, Doubt, Review
from app.ledger.sheets.versions import SheetFile
from app.ledger.sheets.wording import changes_in_words
from app.ledger.transaction.change import Change
from app.readers.records import GameFile
from app.storage.games import StoredGame

_DefaultList: TypeAlias = Callable[[int | None], ListName]
"""By event."""

_FAR_DAYS = 180
_STRAY_SHARE = 10
"""Dates are stray if no more than one row in so many has them."""


def tally_of(read: GameFile, file: SheetFile, plan: Plan, new: Sequence[int], unusable: int) -> GamesTally:
    results = Counter(file.rows[position].result for position in new)
    games, forfeits, byes = (sum(results[each] for each in kind) for kind in (PLAYED, FORFEITS, BYES))
    voided = sum(after.voided and not before.voided for before, after in plan.corrections)
    replaced = len(plan.corrections) - voided
    already_there = len(read.rows) - unusable - len(new) - replaced
    left_out = len(read.problems) + unusable
    return GamesTally(games, forfeits, byes, already_there, replaced, read.not_yet_played, left_out, voided)


def say_what_it_holds(
    change: Change, read: GameFile, file: SheetFile, plan: Plan, tally: GamesTally, default_list: _DefaultList
) -> None:
    change.say(f"{read.name}: {tally.words(CurrentNames(change))}.")
    _say_lists_and_dates(change, file, plan, default_list)
    _say_which_version(change, plan)
    say_how_it_was_read(change, read)
    if plan.fills:
        change.say(f"  {counted(len(plan.fills), 'stored game')} gained an event, a round, colours or a date")


def _say_lists_and_dates(change: Change, file: SheetFile, plan: Plan, default_list: _DefaultList) -> None:
    if not file.rows:
        return
    lists = {name or default_list(event) for name, event in {(row.list_name, row.event_id) for row in file.rows}}
    first, last = file.days[0], file.days[-1]
    change.say(
        f"  {listed([each for each in LISTS if each in lists])}, {first if first == last else f'{first} to {last}'}"
    )
    if plan.sheet and plan.sheet.rows and None in plan.game_ids and not any(row.list_name for row in file.rows):
        earlier = {row.list_name for row in plan.sheet.rows}
        if earlier.isdisjoint(lists):
            sentence = "{file} names no list, so its new games are {now}, not {earlier} as before. {list} sets it."
            before = listed([each for each in LISTS if each in earlier])
            change.warn(
                Message(sentence, file=file.name, now=listed(sorted(lists)), earlier=before, list=Fill(Field.LIST))
            )


def _say_which_version(change: Change, plan: Plan) -> None:
    review = plan.review
    if review.same_as and not plan.corrections:
        change.say(f"  the same rows as import {review.same_as.import_id}")
        _offer_to_separate(change, review)
    elif plan.sheet:
        change.say(f"  a new version of {plan.sheet.version.file_name}, after import {plan.sheet.version.import_id}")
    elif review.namesake and not review.has_choices:
        sentence = (
            "  a new sheet: it is unlike import {id} of that name. If it is that sheet, edited, it needs {version}"
        )
        change.say(Message(sentence, id=review.namesake, version=Fill(Field.VERSION_OF, review.namesake)))


def say_it_is_an_earlier_version(change: Change, review: Review) -> None:
    earlier = review.earlier_version
    assert earlier
    change.say(f"{review.file_name} is the same as import {earlier.import_id}, an earlier version. 0 games added.")
    changes = changes_in_words(review)
    if changes:
        change.warn(
            Message(
                "The sheet has changed since, and that stands. To go back to this version, {replace}:{changes}",
                replace=Supply(Field.REPLACE),
                changes=changes,
            )
        )
    if review.gone:
        change.warn(
            Message(
                "It lacks {games} that came since. A game stays, unless you {replace} and {void}:{lines}",
                games=counted(len(review.gone), "game"),
                replace=Supply(Field.REPLACE),
                void=Fill(Field.VOID_MISSING),
                lines=_games_listed(review, review.gone),
            )
        )
    _offer_to_separate(change, review)


def say_the_count(change: Change, read: GameFile, held: int) -> None:
    rows = len(read.rows) + len(read.problems) + read.not_yet_played
    change.say(f"{read.name} has {counted(rows, 'row')}, and the ledger holds {counted(held, 'game')} from that sheet.")


def warn_of_what_stays(change: Change, plan: Plan) -> None:
    review = plan.review
    voided = {after.id for _, after in plan.corrections if after.voided}
    if gone := [game for game in review.gone if game.id not in voided]:
        change.warn(
            Message(
                "{file} lacks {games} that the version before held. A game stays, unless you {void}:{lines}",
                file=review.file_name,
                games=counted(len(gone), "game"),
                void=Supply(Field.VOID_MISSING),
                lines=_games_listed(review, gone),
            )
        )
    if undated := [each for each in review.rows if each.doubt is Doubt.DATED and each.answer is None]:
        lines = [f"game {each.game.id}: {each.game.date} -> {each.after.date}" for each in undated[:LISTED_AT_MOST]]
        change.warn(
            Message(
                "{file} has dates for {games} that had only a stand-in. Those stay, unless you {replace}:{lines}",
                file=review.file_name,
                games=counted(len(undated), "game"),
                replace=Supply(Field.REPLACE),
                lines=itemised(lines, total=len(undated)),
            )
        )
    changed = [each.game for each in review.rows if each.after.voided and each.answer is Answer.REPLACE]
    if void := [*plan.void_already, *(game for game in changed if game.voided)]:
        lines = [f"game {game.id}: {game_in_words(change, game)}" for game in void[:LISTED_AT_MOST]]
        change.warn(
            Message(
                "{file} has {games} that the ledger has as void, and that stays so. {unvoid} brings one back:{lines}",
                file=review.file_name,
                games=counted(len(void), "game"),
                unvoid=Do(Action.UNVOID_GAME),
                lines=itemised(lines, total=len(void)),
            )
        )


def warn_of_needless_answers(change: Change, review: Review, answers: Answers) -> None:
    asked = {each.line for each in review.rows} | {line for each in review.renames for line in each.lines}
    if lines := sorted(answers.by_line.keys() - asked):
        change.warn(f"There was no question about line {listed([str(line) for line in lines])} of {review.file_name}.")


def warn_of_stray_dates(change: Change, file: SheetFile, plan: Plan, new: Sequence[int]) -> None:
    """Of those that this import stores. A mistyped year would have every month since then published."""
    days = file.days
    gaps = [(before, after) for before, after in pairwise(days) if days_between(before, after) > _FAR_DAYS]
    if not gaps or len(file.rows) < 4:
        return
    dates = sorted(row.date for row in file.rows)
    few = max(1, len(dates) // _STRAY_SHARE)
    first = max((after for _, after in gaps if bisect_left(dates, after) <= few), default=days[0])
    last = min((before for before, after in gaps if len(dates) - bisect_left(dates, after) <= few), default=days[-1])
    redated = {after.id for before, after in plan.corrections if before.date != after.date}
    stored = [*new, *(position for position, game in enumerate(plan.game_ids) if game in redated)]
    stray = [each for each in stored if not first <= file.rows[each].date <= last]
    if stray and first <= last:
        lines = [f"line {file.lines[each]}: {file.rows[each].date}" for each in stray[:LISTED_AT_MOST]]
        change.warn(
            f"{file.name} has {counted(len(stray), 'date')} far from its others ({first} to {last}). If the year is "
            f"mistyped, correct it and import the file again before the close:{itemised(lines, total=len(stray))}"
        )


def _games_listed(review: Review, games: Sequence[StoredGame]) -> str:
    return itemised([f"game {game.id}: {review.in_words(game)}" for game in games[:LISTED_AT_MOST]], total=len(games))


def _offer_to_separate(change: Change, review: Review) -> None:
    if review.is_undated:
        change.say(
            Message("  if these are new games with the same results, {separate}", separate=Supply(Field.SEPARATE))
        )
