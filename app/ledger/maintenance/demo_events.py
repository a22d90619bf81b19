"""The invented club's summer: a Keizer in progress and a knockout, paired by the ledger itself."""

from random import Random

from app.domain.boards import Presence
from app.domain.lists import BLITZ, CLASSICAL, RAPID, ListName
from app.domain.results import PLAYED, Result
from app.domain.systems import System
from app.ledger.endings.honours import add_winners
from app.ledger.events.steps import add_event
from app.ledger.pairing.entrants import enter_players, members_to_enter
from app.ledger.pairing.steps import pair_round
from app.ledger.results.boards import enter_result, postpone
from app.ledger.rounds.queries import get_round, outstanding_boards
from app.ledger.rounds.records import Board
from app.ledger.rounds.seats import set_round_date
from app.ledger.rounds.start_numbers import figures_for_pairing
from app.ledger.transaction.change import Change
from app.standings.series import ScoreBy

KEIZER_DAYS = ("2026-07-02", "2026-07-09", "2026-07-16", "2026-07-23")
KEIZER_ROUNDS, KEIZER_PLAYERS = 8, 15
CUP_DAY, CUP_ROUNDS, CUP_PLAYERS = "2026-07-11", 3, 7
SERIES_DAYS = ("2026-02-27", "2026-03-20", "2026-04-24", "2026-05-29", "2026-06-26")
SERIES_NIGHTS, SERIES_BEST, SERIES_PLAYERS = 8, 3, 8
EARLIER_CHAMPIONS = {"2022/23": ["Edith Crane"], "2023/24": ["Edith Crane", "Hugo Lindqvist"]}


def play_summer_keizer(change: Change) -> None:
    """The event has played four rounds of eight, with absences, a match for the club and a postponed game."""
    chance = Random(1)
    event_id, figures = _event(change, "Summer Keizer 2026", System.KEIZER, CLASSICAL, KEIZER_PLAYERS, KEIZER_ROUNDS)
    set_round_date(change, event_id, 1, KEIZER_DAYS[0], every=7)
    for day in KEIZER_DAYS:
        away = chance.sample(sorted(figures), chance.randint(1, 3))
        presence = {player: Presence.ABSENT if player in away else Presence.HERE for player in figures}
        if day == KEIZER_DAYS[1]:
            presence[away[0]] = Presence.DUTY
        for board in pair_round(change, event_id, presence=presence).boards:
            if (day, board.number) == (KEIZER_DAYS[2], 2):
                postpone(change, board.key)
            else:
                enter_result(change, board.key, _result(board, figures, chance))


def play_summer_cup(change: Change) -> None:
    chance = Random(4)
    event_id, figures = _event(change, "Summer Cup 2026", System.KNOCKOUT, RAPID, CUP_PLAYERS, None)
    for _ in range(CUP_ROUNDS):
        key = pair_round(change, event_id, date=CUP_DAY).key
        while waiting := get_round(change, key).outstanding:
            enter_result(change, waiting[0].key, _result(waiting[0], figures, chance))


def play_blitz_series(change: Change) -> None:
    """Five nights of eight are played, all against all, among whoever has come."""
    chance = Random(2)
    settings = {"system": System.SERIES, "rounds": SERIES_NIGHTS, "best": SERIES_BEST, "score_by": ScoreBy.PERCENTAGE}
    series = add_event(change, "Blitz Series 2026", settings)
    members = figures_for_pairing(change, members_to_enter(change, series.id), CLASSICAL, SERIES_DAYS[0])
    figures = {player: figure or 1200 for player, figure in list(members.items())[: 3 * SERIES_PLAYERS : 3]}
    for number, day in enumerate(SERIES_DAYS, 1):
        settings = {"system": System.ROUND_ROBIN, "list_name": BLITZ, "start_date": day, "end_date": day}
        night = add_event(change, f"Blitz Night {number}", settings | {"series": series.name})
        enter_players(change, night.id, chance.sample(sorted(figures), chance.randint(5, 6)))
        pair_round(change, night.id, date=day)
        for each in outstanding_boards(change, event_id=night.id):
            enter_result(change, each.board.key, _result(each.board, figures, chance), date=day)


def add_earlier_champions(change: Change) -> None:
    for year, names in EARLIER_CHAMPIONS.items():
        add_winners(change, "Club Championship", year, names)


def _event(
    change: Change, name: str, system: System, list_name: ListName, size: int, rounds: int | None
) -> tuple[int, dict[int, int]]:
    """Every second member enters, from the strongest down."""
    event = add_event(change, name, {"system": system, "list_name": list_name, "rounds": rounds})
    members = figures_for_pairing(change, members_to_enter(change, event.id), list_name, KEIZER_DAYS[0])
    figures = {player: figure or 1200 for player, figure in list(members.items())[: 2 * size : 2]}
    enter_players(change, event.id, figures)
    return event.id, figures


def _result(board: Board, figures: dict[int, int], chance: Random) -> Result:
    white = 1 / (1 + 10 ** ((figures[board.black] - figures[board.white]) / 400))
    return chance.choices(PLAYED, (white, 0.3, 1 - white))[0]
