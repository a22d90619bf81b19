"""FIDE's tournament report file (TRF06, TRF16 and TRF26): one event, its players and its games."""

import re
from collections.abc import Collection
from contextlib import suppress

from app.domain.errors import Refusal
from app.domain.limits import MAX_ROUND
from app.domain.lists import ListName
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.names import tidy
from app.domain.points import Points
from app.domain.progress import Progress
from app.domain.remedies import Action, Do
from app.domain.results import BYES, ZERO_BYE, DateSource
from app.domain.words import counted, listed
from app.pairing.rules import RuleKind
from app.readers.faults import DATE, EVENT, LIST, file_fault, quoted
from app.readers.hints import settle_hints
from app.readers.records import (
    FileRating,
    GameFile,
    GameRow,
    Person,
    Problem,
    ReadOptions,
    Tournament,
    UnplayedRow,
    Unused,
)
from app.readers.source.text import Text
from app.readers.trf.dates import Schedule, read_schedule
from app.readers.trf.games import Pairing, byes_in, knockout_rounds, last_paired_round, pairings, points_disagree
from app.readers.trf.lines import PlayerLine, TrfLines, split_trf
from app.readers.trf.rules import read_rules
from app.readers.trf.settings import (
    read_cycles,
    read_first_colour,
    read_paired_by,
    read_points,
    read_system,
    read_text,
    read_tiebreaks,
    read_time_control,
)
from app.readers.values import cells
from app.readers.values.player_cells import without_title, words_left_out
from app.readers.values.time_controls import list_for_seconds, list_for_time_control
from app.systems.catalogue import system_in_effect


def read_trf(file: GameFile, text: Text, options: ReadOptions, progress: Progress) -> None:
    lines = split_trf(file.name, text.lines(progress))
    for number, player in lines.players.items():
        if file.glossary.names_a_bye(player.name, player.line):
            lines.players[number] = player._replace(name="bye")
    players = [player for player in lines.players.values() if not cells.is_bye(player.name)]
    file.people = [_person(file, player, options.today) for player in players]
    # A whole field does not share one birthday, so such a date only fills the column.
    if len(players) > 2 and len({player.birth for player in players}) == 1 and _is_a_whole_date(players[0].birth):
        file.people = [person._replace(born=None) for person in file.people]
        file.leave_out(Unused.BIRTH_DATES, [quoted(players[0].birth)])
    schedule = read_schedule(file.name, lines, options, file.warnings)
    index = {player.start_number: position for position, player in enumerate(players)}
    rules = read_rules(file.name, lines, index, file.warnings)
    rounds = _number_on(lines, "142", MAX_ROUND) or _number_on(lines, "XXR", MAX_ROUND)
    cycles = read_cycles(lines, len(players), rounds or last_paired_round(lines.players))
    texts = {
        "city": read_text(lines, "022"),
        "federation": read_text(lines, "032"),
        "arbiter": read_text(lines, "102"),
        "time_control": read_time_control(lines),
        "paired_by": read_paired_by(lines, cycles, is_accelerated=any(rule.points for rule in rules)),
    }
    file.tournament = tournament = Tournament(
        options.event or _event_name(file.name, lines),
        schedule.start,
        schedule.end,
        options.list_name or _list_name(file.name, lines),
        read_system(lines),
        rounds,
        cycles,
        read_points(lines, file.warnings),
        read_first_colour(lines),
        read_tiebreaks(lines),
        details=texts,
        rules=rules,
    )
    found = list(pairings(lines.players))
    file.problems = sorted((each for each in found if isinstance(each, Problem)), key=lambda problem: problem.line)
    games = [each for each in found if isinstance(each, Pairing)]
    days = _round_days(file, lines, schedule, games, options)
    own_rounds = knockout_rounds(games) if system_in_effect(tournament.system).eliminates else {}
    for game in games:
        number = own_rounds.get(game.round, game.round)
        if game.result == ZERO_BYE and number == own_rounds.get(game.round - 1):
            # The file gives a replay a round of its own, and marks all who needed none as absent from it.
            continue
        if game.result is None or game.round not in days:
            file.not_yet_played += 1
            if game.black:
                white, black = (file.people[index[side.start_number]] for side in (game.white, game.black))
                day = schedule.rounds.get(game.round)
                file.unplayed.append(
                    UnplayedRow(white.line, white, black, tournament.name, number, day, game.colours_known)
                )
            continue
        first, second = index[game.white.start_number], index[game.black.start_number] if game.black else None
        date, source = days[game.round]
        details = tournament.list_name, tournament.name, number, game.rated, game.colours_known
        file.rows.append(GameRow(game.white.line, date, source, first, second, game.result, *details))
    if options.ratings is not False:
        _add_ratings(file, tournament, players, options)
    settle_hints(file, [])
    _name_unused_lines(file, lines, tournament)
    _warn_of_totals(file, lines, players, tournament.points)
    _warn_of_coming_byes(file, tournament, players, {game.round for game in games} & days.keys())


def _name_unused_lines(file: GameFile, lines: TrfLines, tournament: Tournament) -> None:
    unknown_system = (
        ["092"] if lines.header("092").text and not (tournament.system or tournament.details["paired_by"]) else []
    )
    file.leave_out(Unused.TRF_LINES, [*lines.unused, *unknown_system])


def _person(file: GameFile, player: PlayerLine, today: Day) -> Person:
    try:
        tidied = without_title(cells.read_name(player.name))
    except Refusal as refusal:
        raise file_fault(file.name, player.line, refusal.message) from refusal
    file.leave_out(Unused.NAME_PARTS, words_left_out(player.name, tidied))
    born = None
    # A birth date with a short year could be in any order, and a wrong year would change the player's K.
    if re.search("[0-9]{4}", player.birth):
        with suppress(Refusal):
            born = cells.read_birth_year(player.birth, today)
    if born is None and re.search("[1-9]", player.birth):
        file.leave_out(Unused.BIRTH_DATES, [quoted(player.birth)])
    fide_id = cells.read_fide_id(player.fide_id)
    return Person(tidied, player.line, fide_id, born, player.start_number, may_be_cut=player.fills_field)


def _is_a_whole_date(birth: str) -> bool:
    """A school class may share a year."""
    return sum(bool(int(part)) for part in re.findall("[0-9]+", birth)) == 3


def _event_name(name: str, lines: TrfLines) -> str:
    header = lines.header("012")
    try:
        event = cells.read_event(header.text)
    except Refusal as refusal:
        raise file_fault(
            name,
            header.line,
            "{cause} Or give another with {event}.",
            code="bad-event-name",
            cause=refusal.message,
            event=EVENT,
        ) from refusal
    if event is None:
        raise file_fault(
            name, header.line, "No 012 line names the event. Name it with {event}.", code="event-needed", event=EVENT
        )
    return event


def _list_name(name: str, lines: TrfLines) -> ListName:
    faults = []
    for code, read in (("222", list_for_seconds), ("122", list_for_time_control)):
        header = lines.header(code)
        if header.text:
            try:
                return read(header.text)
            except Refusal as refusal:
                faults.append(file_fault(name, header.line, refusal.message))
    message = "No 122 or 222 line gives the time control. Name the list with {list} classical, rapid or blitz."
    raise faults[0] if faults else file_fault(name, None, message, code="list-needed", list=LIST)


def _number_on(lines: TrfLines, code: str, most: int) -> int | None:
    found = re.match(r"\s*([0-9]{1,5})\b", lines.header(code).text)
    return int(found[1]) if found and 0 < int(found[1]) <= most else None


def _round_days(
    file: GameFile, lines: TrfLines, schedule: Schedule, games: list[Pairing], options: ReadOptions
) -> dict[int, tuple[Day, DateSource]]:
    """Each round's day and its source. A round that is paired but still to come has none, so its byes wait too."""
    days = {number: (day, DateSource.GIVEN) for number, day in schedule.rounds.items() if day <= options.today}
    played = {game.round for game in games if game.result is not None and game.result not in BYES}
    has_ended = schedule.end is not None and schedule.end <= options.today
    undated = {game.round for game in games if game.round <= max(played, default=0)} - days.keys()
    if has_ended:
        undated |= {game.round for game in games if game.result not in (None, ZERO_BYE)} - days.keys()
    if not undated:
        return days
    rounds = f"round{'s' * (len(undated) > 1)} {listed([*map(str, sorted(undated))])}"
    if schedule.end and has_ended:
        file.warnings.append(
            Message(
                "No date on line 132 fits {rounds}, so the event's end, {end}, was used.",
                code="rounds-dated-at-end",
                rounds=rounds,
                end=schedule.end,
            )
        )
        return days | dict.fromkeys(undated, (schedule.end, DateSource.INFERRED))
    if options.date:
        return days | dict.fromkeys(undated, (options.date, DateSource.STAND_IN))
    end = f"the event's end, {schedule.end}, is still to come" if schedule.end else "no usable 052 line gives the end"
    message = "No date up to today is given for {rounds}, and {end}. Give one with {date}."
    raise file_fault(
        file.name, lines.header("052").line, message, code="dates-needed", rounds=rounds, end=end, date=DATE
    )


def _add_ratings(file: GameFile, tournament: Tournament, players: list[PlayerLine], options: ReadOptions) -> None:
    day = tournament.start or min((row.date for row in file.rows), default=options.date or options.today)
    for index, player in enumerate(players):
        try:
            if rating := cells.read_rating(player.rating.strip("-")):
                file.ratings.append(FileRating(index, rating, tournament.list_name, tournament.name, day))
        except Refusal:
            file.warnings.append(
                Message(
                    "Line {line}: {rating} is not a rating, and was left out.",
                    code="rating-left-out",
                    line=player.line,
                    rating=player.rating,
                )
            )


def _warn_of_coming_byes(
    file: GameFile, tournament: Tournament, players: list[PlayerLine], held: Collection[int]
) -> None:
    """A bye that was asked for is kept as a pairing rule. The odd player's may yet change."""
    booked = {
        (rule.first_round, each)
        for rule in tournament.rules or ()
        if rule.kind == RuleKind.ABSENT
        for each in rule.players
    }
    people = {person.start_number: index for index, person in enumerate(file.people)}
    coming = [
        f"{tidy(player.name)} in round {number} ({bye.removeprefix('bye-')})"
        for player in players
        for number, bye in byes_in(player)
        if number not in held and (number, people.get(player.start_number)) not in booked
    ]
    if coming:
        file.warnings.append(
            Message(
                "Byes in rounds to come were left for a later export: {byes}. If the event goes on here, use {bye}.",
                code="coming-byes-left-out",
                byes=listed(coming),
                bye=Do(Action.ADD_BYE),
            )
        )


def _warn_of_totals(file: GameFile, lines: TrfLines, players: list[PlayerLine], points: Points) -> None:
    last_round = last_paired_round(lines.players)
    if names := [tidy(player.name) for player in players if points_disagree(player, last_round, points)]:
        file.warnings.append(
            Message(
                "The points column disagrees with the rounds for {players}: {names}. The rounds were used.",
                code="points-column-disagrees",
                players=counted(len(names), "player"),
                names=listed(names, 5),
            )
        )
    if adjusted := lines.header("299").line:
        file.warnings.append(
            Message(
                "Line {adjusted} (299) gives or takes points apart from the results, and was left out.",
                code="point-adjustment-left-out",
                adjusted=adjusted,
            )
        )
    stated = _number_on(lines, "062", 9999)
    if stated and stated > len(lines.players):
        file.warnings.append(
            Message(
                "Line 062 counts {stated} players, but the file has {count}.",
                code="player-count-differs",
                stated=stated,
                count=len(lines.players),
            )
        )
