"""Importing a list of players. It fills gaps, and never overwrites a rating."""

from collections.abc import Iterable, Iterator

from app.domain.lists import LISTS, ListName
from app.domain.memberships import MEMBER
from app.domain.months import Month, from_in_words
from app.domain.words import counted, itemised, listed
from app.ledger.imports import effects as receipts
from app.ledger.imports.effects import Effects
from app.ledger.imports.people import People, fill_gaps
from app.ledger.ratings.starting_ratings import add_starts, checked_from, warn_of_ratings_under_old_games
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.rating.records import Start
from app.readers.records import PlayerFile, PlayerRow, Problem
from app.storage.entries import list_after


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
    receipts.settle_problems(change, file.name, problems, skip_bad)

    new = len(effects.players)
    counts = {
        "new": new,
        "already there": len(identified) - new,
        "left out": len(problems),
        "about other people": file.passed_over,
    }
    tally = "; ".join(f"{count:,} {what}" for what, count in counts.items() if count or what == "new")
    change.say(f"{file.name}: {tally}.")
    if starts or effects != Effects():
        record = receipts.begin_import(change, "players", file.name)
        add_starts(change, starts, record.id)
        receipts.finish_import(record, new, effects)
        touched = {*effects.players, *effects.born, *effects.fide_id, *(start.player for start in starts)}
        summary = f"Import {record.id}, {file.name}: {tally}; {counted(len(starts), 'starting rating')}."
        change.record("import players", summary, touched)
    if starts:
        lists = listed([each for each in LISTS if any(start.list_name == each for start in starts)])
        change.say(f"  {counted(len(starts), 'starting rating')} ({lists}), {from_in_words(from_month)}")
        warn_of_ratings_under_old_games(change)
    for filled, noun in ((effects.born, "birth year"), (effects.fide_id, "FIDE id")):
        if filled:
            change.say(f"  {counted(len(filled), noun)} filled in")
    receipts.say_how_it_was_read(change, file)
    if people:
        people.report()
    _warn_of_other_memberships(change, identified)
    if kept:
        change.warn(f"An import never overwrites a rating; `clubledger player rate` does. Not taken:{itemised(kept)}")
    for warning in file.warnings:
        change.warn(f"{file.name}: {warning}")


def _warn_of_other_memberships(change: Change, identified: Iterable[tuple[int, PlayerRow]]) -> None:
    stored = [(change.roster[player], row.membership) for player, row in identified]
    others = [f"{each.name} ({each.membership})" for each, said in stored if said not in (None, each.membership)]
    if others:
        change.warn(f"An import changes no membership; `clubledger player edit` does. These stay: {listed(others)}.")


def _by_fide_id(change: Change, file: PlayerFile, effects: Effects) -> Iterator[tuple[int, PlayerRow]]:
    from app.ledger.players.similar_names import could_be_one

    rows = {row.person.fide_id: row for row in file.rows}
    if not known_fide_ids(change):
        change.warn("No player has a FIDE id yet. Give them with `clubledger player edit NAME --fide-id N`.")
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
    given = change.store.sql("SELECT list_name, player_id, rating FROM starting_ratings ORDER BY from_month")
    have: dict[tuple[ListName, int], int | None] = {(list_name, player): rating for list_name, player, rating in given}
    for list_name in LISTS if from_month else ():
        for player, standing in list_after(change.store, list_name, (from_month or 0) - 1).items():
            if standing.was_rated:
                have.setdefault((list_name, player), standing.rating)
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
