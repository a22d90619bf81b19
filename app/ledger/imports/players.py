"""Importing a list of players. It fills gaps, and never overwrites a rating."""

from collections.abc import Iterable, Iterator

from app.domain.lists import LISTS, ListName
from app.domain.memberships import MEMBER
from app.domain.messages import Message, items
from app.domain.months import Month, from_in_words
from app.domain.names import tidy
from app.domain.remedies import Action, Blank, Do, Field, Fill
from app.domain.words import counted, listed
from app.ledger.imports import reading
from app.ledger.imports.mappings import remember_columns
from app.ledger.imports.people import People, fill_gaps
from app.ledger.log.deed import Typed
from app.ledger.log.deeds.imports import PlayersImported, PlayersTally
from app.ledger.log.names import CurrentNames
from app.ledger.ratings.starting_ratings import add_starts, checked_from, warn_of_ratings_under_old_games
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.rating.records import Start
from app.readers.records import PlayerFile, PlayerRow, Problem
from app.storage import imports
from app.storage.entries import list_after
from app.storage.imports import Effects, ImportKind
from app.storage.starting_ratings import all_starts


def known_fide_ids(ledger: Ledger) -> set[int]:
    return {player.fide_id for player in ledger.roster if player.fide_id}


def import_players(
    change: Change, file: PlayerFile, from_month: Month | None = None, *, skip_bad: bool = False
) -> None:
    from_month, effects, problems = checked_from(change, from_month), Effects(), list(file.problems)
    people = None
    if file.federation_list:
        identified = list(_by_fide_id(change, file, effects))
    else:
        people = People(change, [row.person for row in file.rows], effects, each_once=True)
        people.identify([row.membership or MEMBER for row in file.rows])
        problems += [Problem(file.rows[index].person.line, refusal) for index, refusal in people.refusals.items()]
        identified = [(player, row) for player, row in zip(people.ids, file.rows, strict=True) if player]
    starts, kept = _new_starts(change, identified, from_month, problems)
    reading.settle_problems(change, file.name, problems, skip_bad)

    new = len(effects.players)
    tally = PlayersTally(new, len(identified) - new, len(problems), file.passed_over)
    change.say(f"{file.name}: {tally.words(CurrentNames(change))}.")
    remember_columns(change, file, effects)
    if starts or effects != Effects():
        import_id = imports.add_import(change.store, change.log_id, ImportKind.PLAYERS, tidy(file.name))
        add_starts(change, starts, import_id)
        imports.finish_import(change.store, import_id, new, effects)
        touched = {*effects.players, *effects.born, *effects.fide_id, *(start.player for start in starts)}
        change.log(PlayersImported(import_id, Typed(tidy(file.name)), tally, len(starts)), touched)
    if starts:
        lists = listed([each for each in LISTS if any(start.list_name == each for start in starts)])
        change.say(f"  {counted(len(starts), 'starting rating')} ({lists}), {from_in_words(from_month)}")
        warn_of_ratings_under_old_games(change)
    for filled, noun in ((effects.born, "birth year"), (effects.fide_id, "FIDE id")):
        if filled:
            change.say(f"  {counted(len(filled), noun)} filled in")
    reading.say_how_it_was_read(change, file)
    if people:
        people.report()
    _warn_of_other_memberships(change, identified)
    if kept:
        sentence = "An import never overwrites a rating; {rate} does. Not taken:{ratings}"
        change.warn(Message(sentence, rate=Do(Action.SET_RATING), ratings=items(kept)))
    reading.pass_on_warnings(change, file)


def _warn_of_other_memberships(change: Change, identified: Iterable[tuple[int, PlayerRow]]) -> None:
    stored = [(change.roster[player], row.membership) for player, row in identified]
    others = [f"{each.name} ({each.membership})" for each, said in stored if said not in (None, each.membership)]
    if others:
        sentence = "An import changes no membership; {edit} does. These stay: {players}."
        change.warn(Message(sentence, edit=Do(Action.EDIT_PLAYER), players=listed(others)))


def _by_fide_id(change: Change, file: PlayerFile, effects: Effects) -> Iterator[tuple[int, PlayerRow]]:
    from app.ledger.players.similar_names import could_be_one

    rows = {row.person.fide_id: row for row in file.rows}
    if not known_fide_ids(change):
        edit = Do(Action.EDIT_PLAYER, Blank.NAME, Fill(Field.FIDE_ID, Blank.N))
        change.warn(Message("No player has a FIDE id yet. Give them with {edit}.", edit=edit))
    for player in list(change.roster):
        if not player.fide_id or not (row := rows.get(player.fide_id)):
            continue
        if row.person.name and not could_be_one(player.name, row.person.name):
            change.warn(f"FIDE's id {player.fide_id} is {row.person.name}, not {player.name}. Nothing was taken.")
            continue
        fill_gaps(change, player, row.person, effects)
        yield player.id, row


def _new_starts(
    change: Change, identified: Iterable[tuple[int, PlayerRow]], from_month: Month | None, problems: list[Problem]
) -> tuple[list[Start], list[str]]:
    """The ratings to take, and words for those that are not taken."""
    given = sorted(all_starts(change.store), key=lambda start: start.from_month or 0)
    have: dict[tuple[ListName, int], int | None] = {(start.list_name, start.player): start.rating for start in given}
    for list_name in LISTS if from_month else ():
        for player, row_before in list_after(change.store, list_name, (from_month or 0) - 1).items():
            if row_before.was_rated:
                have.setdefault((list_name, player), row_before.rating)
    starts: dict[tuple[ListName, int], Start] = {}
    kept = []
    for player, row in identified:
        for list_name, rating in row.ratings.items():
            key, name = (list_name, player), change.roster.name(player)
            if key in have:
                kept += [f"{name}, {list_name} {rating}"] if have[key] != rating else []
            elif key not in starts:
                starts[key] = Start(list_name, player, from_month, rating, row.games.get(list_name))
            elif starts[key].rating != rating:
                twice = f"{name} is listed twice, with the {list_name} ratings {starts[key].rating} and {rating}."
                problems.append(Problem(row.person.line, f"{twice} Give namesakes a birth year or a FIDE id."))
    return list(starts.values()), kept
