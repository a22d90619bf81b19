"""An event as FIDE's tournament report file, in the columns that TRF16 and TRF26 share."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from anyascii import anyascii

from app.domain import results
from app.domain.boards import BoardKey, RoundKey
from app.domain.errors import Refusal
from app.domain.messages import Message, items
from app.domain.months import Day
from app.domain.points import POINT, USUAL_POINTS, Hundredths
from app.domain.remedies import Action, Blank, Do, Field, Fill
from app.domain.words import counted, listed
from app.ledger.exports import Entrant, ExportedEvent
from app.ledger.games.queries import StoredGame
from app.ledger.rounds.records import Board
from app.pairing.rules import RuleKind, booked_byes
from app.readers.values.time_controls import list_for_time_control
from app.systems.settings import TYPED_SETTINGS

_NAME_WIDTH, _ID_WIDTH, _ROUND_WIDTH, _BEFORE_ROUNDS = 33, 11, 10, 89
_HIGHEST_START_NUMBER = 9999
_BYE_MARKS = {results.PAIRING_BYE: "U", results.FULL_BYE: "F", results.HALF_BYE: "H", results.ZERO_BYE: "Z"}
# By the half points scored.
_RATED_MARKS, _UNRATED_MARKS, _FORFEIT_MARKS = "0=1", "LDW", "- +"
_ABSENT, _FREE = "  0000 - Z", "  0000 - 0"
_PLAIN_CLOCK = re.compile(
    r"""([0-9]{1,3}) ?(?:min[a-z.]*|')? ?(?:\+ ?([0-9]{1,3}) ?(?:s[a-z.]*|"|'')?)?""", re.IGNORECASE
)
_ANY_GAMES = Message("{export} writes any event as a table.", export=Do(Action.EXPORT_GAMES, Fill(Field.EVENT)))


def trf_file(event: ExportedEvent) -> bytes:
    if event.entrants[-1].start_number > _HIGHEST_START_NUMBER:
        raise Refusal(
            "A TRF's start numbers end at {most:,}. {instead}",
            code="too-many-for-trf",
            most=_HIGHEST_START_NUMBER,
            instead=_ANY_GAMES,
        )
    event = _with_replays_apart(event)
    cards, days = _cards(event), _round_days(event)
    last_paired = _last_paired(event)
    absent_until = {player: number for number, player in sorted(event.absences)}
    last_cells = {player: max([last_paired, absent_until.get(player, 0), *card]) for player, card in cards.items()}
    rounds = range(1, max(last_cells.values()) + 1)
    in_schedule = event.system.rounds_in_schedule(len(event.entrants), event.cycles) if event.cycles else 0
    unplayed = _worth_of_an_outstanding_game(event)
    numbers = {entrant.player.id: entrant.start_number for entrant in event.entrants}
    lines = [
        f"012 {event.name}",
        *_lines_with_text({"022": event.settings.city, "032": event.settings.federation}),
        f"042 {event.start.replace('-', '/')}",
        f"052 {event.end.replace('-', '/')}",
        f"062 {len(event.entrants)}",
        f"072 {sum(bool(entrant.rating) for entrant in event.entrants)}",
        f"092 {event.system.trf_title}",
        *_lines_with_text({"102": event.settings.arbiter}),
        f"122 {event.settings.time_control or event.list_name.capitalize()}",
        "132".ljust(_BEFORE_ROUNDS)
        + "".join(days.get(number, "")[2:].replace("-", "/").rjust(_ROUND_WIDTH) for number in rounds),
        *_lines_with_text({"142": max(len(rounds), event.rounds or 0, in_schedule)}),
        *_settings(event),
    ]
    for entrant in event.entrants:
        player, card = entrant.player.id, cards[entrant.player.id]
        cells = (
            _cell(event, card[number], player, numbers)
            if number in card
            else _no_game(event, number, player, last_paired)
            for number in range(1, last_cells[player] + 1)
        )
        total = sum(
            unplayed if isinstance(each, Board) else event.points.awarded(each.result)[player != each.white_id]
            for each in card.values()
        )
        booked = (bye for number in rounds if number not in card and (bye := _booked_bye(event, number, player)))
        total += sum(event.points.awarded(bye)[0] for bye in booked)
        lines.append(_player_fields(entrant, total) + "".join(cells))
    lines += _rule_lines(event, numbers)
    return "".join(f"{line}\r\n" for line in lines).encode()


def in_ascii(event: ExportedEvent) -> ExportedEvent:
    """`in_ascii` is for programs that count columns in bytes."""
    entrants = [each._replace(player=each.player.copy(name=anyascii(each.player.name))) for each in event.entrants]
    texts = {key: anyascii(text) for key in TYPED_SETTINGS if (text := getattr(event.settings, key))}
    return replace(event, name=anyascii(event.name), entrants=entrants, settings=event.settings.copy(**texts))


def losses_in_trf(event: ExportedEvent) -> list[str]:
    """`losses_in_trf` says what the format has no room for."""
    event = _with_replays_apart(event)
    losses, days = [], _round_days(event)
    if moved := sum(game.date != days[game.round or 0] for game in event.games if game.black_id):
        losses.append(f"A TRF has one date for each round, so the dates of {counted(moved, 'game')} are not in it.")
    if colourless := sum(map(_lacks_colours, event.games)):
        losses.append(f"The colours of {counted(colourless, 'game')} are not known. Other programs may refuse that.")
    if _worth_of_an_outstanding_game(event):
        losses.append(
            f"The points and ranks count {counted(len(event.outstanding), 'game')} to come as drawn, as pairing did."
        )
    if event.counts_the_left_out:
        losses.append("The points and ranks count the games of those whom the standings leave out.")
    if not _clock_fits_the_list(event):
        losses.append(f"The time control {event.settings.time_control!r} does not read as {event.list_name}.")
    if event.system.trf_loss:
        losses.append(event.system.trf_loss)
    last_paired = _last_paired(event)
    if ahead := sum((game.round or 0) > last_paired and game.result == results.PAIRING_BYE for game in event.games):
        losses.append(f"An import will pass over {counted(ahead, 'bye')} in rounds that have no game yet.")
    if long := [entrant.player.name for entrant in event.entrants if len(entrant.player.name) > _NAME_WIDTH]:
        losses.append(f"Names were cut to a TRF's {_NAME_WIDTH} letters: {listed(long)}.")
    return losses


def _with_replays_apart(event: ExportedEvent) -> ExportedEvent:
    """A TRF has one game for a player in a round, so a knockout's replays get rounds of their own."""
    if not event.system.eliminates:
        return event
    met = Counter[tuple[int, frozenset[int]]]()

    def next_leg(number: int | None, players: Iterable[int]) -> tuple[int, int]:
        met[tie := (number or 0, frozenset(players))] += 1
        return number or 0, met[tie]

    of_games = [next_leg(game.round, game.players) for game in event.games]
    of_boards = [next_leg(board.key.round.number, board.players) for board in event.outstanding]
    numbers = {leg: number for number, leg in enumerate(sorted({*of_games, *of_boards}), 1)}
    return replace(
        event,
        games=[
            game._replace(round=game.round and numbers[leg]) for game, leg in zip(event.games, of_games, strict=True)
        ],
        outstanding=[
            board._replace(key=BoardKey(RoundKey(number=numbers[leg]), board.number))
            for board, leg in zip(event.outstanding, of_boards, strict=True)
        ],
        round_dates={
            number: event.round_dates[own] for (own, _), number in numbers.items() if own in event.round_dates
        },
    )


def _settings(event: ExportedEvent) -> Iterator[str]:
    if event.first_colour:
        yield f"152 {event.first_colour[0].upper()}"
    win, draw, loss, bye = event.points
    if event.points != USUAL_POINTS:
        worth = {"W": win, "D": draw, "L": loss, "A": 0, "P": bye}
        yield "162  " + "    ".join(letter + _points_field(points) for letter, points in worth.items())
    if code := event.settings.paired_by or event.system.trf_code(event.cycles or 1):
        yield f"192 {code}"
    if event.tiebreaks:
        yield f"202 {','.join(event.tiebreaks).replace('-', '/')}"
    if _clock_fits_the_list(event) and (clock := _PLAIN_CLOCK.fullmatch(event.settings.time_control or "")):
        yield f"222 {int(clock[1]) * 60}" + (f"+{clock[2]}" if clock[2] else "")


def _clock_fits_the_list(event: ExportedEvent) -> bool:
    try:
        return list_for_time_control(event.settings.time_control or event.list_name) == event.list_name
    except Refusal:
        return False


def _lines_with_text(texts: Mapping[str, object]) -> list[str]:
    return [f"{code} {text}" for code, text in texts.items() if text]


def _rule_lines(event: ExportedEvent, numbers: Mapping[int, int]) -> Iterator[str]:
    for rule in sorted(event.rules, key=lambda rule: rule.kind):
        named = sorted(numbers[each] for each in rule.players if each in numbers)
        rounds = f"{rule.first_round:3} {rule.last_round:3}"
        if rule.kind == RuleKind.APART and len(named) > 1:
            yield f"260 {rounds}" + "".join(f" {each:4}" for each in named)
        elif rule.kind == RuleKind.ACCELERATED:
            for _, neighbours in groupby(enumerate(named), lambda each: each[1] - each[0]):
                run = [number for _, number in neighbours]
                yield f"250      {_points_field(rule.points)} {rounds} {run[0]:4} {run[-1]:4}"


def _last_paired(event: ExportedEvent) -> int:
    played = (game.round or 0 for game in event.games if game.black_id)
    return max([*played, *(board.key.round.number or 0 for board in event.outstanding)], default=0)


def _worth_of_an_outstanding_game(event: ExportedEvent) -> Hundredths:
    return event.points.draw if event.outstanding_as_draws else 0


def _points_field(points: Hundredths) -> str:
    return f"{points / POINT:4.{2 if points % 10 else 1}f}"[:4]


def _cards(event: ExportedEvent) -> dict[int, dict[int, StoredGame | Board]]:
    cards: dict[int, dict[int, StoredGame]] = defaultdict(dict)
    faults, names = [], {each.player.id: each.player.name for each in event.entrants}
    for game in event.games:
        if game.round is None:
            faults.append(f"game {game.id} ({game.date}) has no round")
            continue
        for player in game.players:
            if (first := cards[player].setdefault(game.round, game)) is not game:
                faults.append(f"{names[player]} has games {first.id} and {game.id} in round {game.round}")
    seats: dict[int, dict[int, StoredGame | Board]] = {player: dict(cards[player]) for player in names}
    for board in event.outstanding:
        for player in board.players:
            if seats[player].setdefault(board.key.round.number or 0, board) is not board:
                faults.append(f"{names[player]} has a second game to play in round {board.key.round.number}")
    if faults:
        raise Refusal(
            "A TRF holds one game for each player in each round, but in {event}:{faults}\n"
            "Set the rounds with {edit}. {instead}",
            code="rounds-unfit-for-trf",
            event=event.name,
            faults=items(faults),
            edit=Do(Action.EDIT_GAME, Blank.ID, Fill(Field.ROUND, Blank.N)),
            instead=_ANY_GAMES,
        )
    return seats


def _round_days(event: ExportedEvent) -> dict[int, Day]:
    """A round's day is that on which most of its games were played; byes count only where there is nothing else."""
    counts = Counter((game.round or 0, game.black_id is not None, game.date) for game in event.games)
    days = {key[0]: key[2] for key in sorted(counts, key=lambda key: (key[1], counts[key], key[2]))}
    played = {game.round for game in event.games if game.black_id}
    return days | {number: day for number, day in event.round_dates.items() if number not in played}


def _player_fields(entrant: Entrant, points: Hundredths) -> str:
    player = entrant.player
    name = player.name
    if len(name) > _NAME_WIDTH:
        # Only a name that reaches the last column is known to be cut, so one cut at a space moves right.
        name = name[:_NAME_WIDTH].rstrip().rjust(_NAME_WIDTH)
    fide_id = str(player.fide_id or "")
    born = f"{player.born}/00/00" if player.born else ""
    total = _points_field(points)
    return (
        f"001 {entrant.start_number:4}      {name:{_NAME_WIDTH}} {entrant.rating or '':>4}     "
        f"{fide_id if len(fide_id) <= _ID_WIDTH else '':>{_ID_WIDTH}} {born:10} {total} {entrant.rank:4}"
    )


def _lacks_colours(game: StoredGame) -> bool:
    """A forfeit's colours decide nothing, and other programs refuse a pairing without them."""
    return game.result in results.PLAYED and not game.colours_known


def _booked_bye(event: ExportedEvent, number: int, player: int) -> results.Result | None:
    return booked_byes(event.rules, number).get(player) if (number, player) in event.absences else None


def _no_game(event: ExportedEvent, number: int, player: int, last_paired: int) -> str:
    """A checker takes a Z as out of the round's pairing, and so as against the Berger table. A 0 scores as a loss."""
    if number > last_paired and (number, player) not in event.absences:
        return " " * _ROUND_WIDTH
    if bye := _booked_bye(event, number, player):
        return f"  0000 - {_BYE_MARKS[bye]}"
    return _FREE if (number, player) in event.free and not event.points.loss else _ABSENT


def _cell(event: ExportedEvent, game: StoredGame | Board, player: int, numbers: dict[int, int]) -> str:
    if isinstance(game, Board):
        # A question mark is worth a draw, and a blank nothing.
        opponent_and_colour = f"{numbers[game.black]:4} w" if player == game.white else f"{numbers[game.white]:4} b"
        return f"  {opponent_and_colour} {'?' if event.outstanding_as_draws else ' '}"
    opponent = game.opponent_of(player)
    if opponent is None:
        return f"  0000 - {_BYE_MARKS[game.result]}"
    colour = "-" if _lacks_colours(game) else "w" if player == game.white_id else "b"
    marks = _FORFEIT_MARKS if game.result in results.FORFEITS else _RATED_MARKS if game.rated else _UNRATED_MARKS
    return f"  {numbers[opponent]:4} {colour} {marks[game.half_points_of(player)]}"
