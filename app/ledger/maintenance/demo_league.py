"""The invented club's first team, three rounds into an invented league."""

from random import Random

from app.domain.lists import CLASSICAL
from app.domain.points import POINT
from app.domain.results import PLAYED, WHITE_BY_FORFEIT
from app.domain.systems import System
from app.ledger.events.steps import add_event
from app.ledger.leagues.cards import Seating, set_card
from app.ledger.leagues.matches import add_match
from app.ledger.leagues.teams import edit_team, new_team
from app.ledger.leagues.visitors import add_visitor
from app.ledger.pairing.entrants import members_to_enter
from app.ledger.rounds.start_numbers import figures_for_pairing
from app.ledger.transaction.change import Change
from app.pairing.round_robin import round_robin

TEAMS = ("Riverside", "Millbrook", "Old Quay", "Hatherley Knights", "Fenwick Bridge", "Saltmarsh")
DAYS = ("2026-07-07", "2026-07-14", "2026-07-21", "2026-09-01", "2026-09-08")
ROUNDS_PLAYED, BOARDS = 3, 4
VISITORS = (
    *("Ottoline Frith", "Casimir Dunne", "Wilhelmina Oakes", "Barnaby Quill", "Isaura Penhale", "Leofric Tandy"),
    *("Marisol Yeats", "Thaddeus Ingle", "Perpetua Lisk", "Gulliver Moxon", "Zinnia Harkett", "Evander Cobb"),
)


def play_county_league(change: Change) -> None:
    """The club's own matches have cards, one with a default, and the others only scores."""
    chance, visitors = Random(3), iter(VISITORS)
    settings = {"system": System.LEAGUE, "list_name": CLASSICAL, "boards": BOARDS, "rounds": len(DAYS)}
    event = add_event(change, "County Summer League 2026", settings)
    teams = [new_team(change, event.id, name).id for name in TEAMS]
    figures = figures_for_pairing(change, members_to_enter(change, event.id), CLASSICAL, DAYS[0])
    squad = list(figures)[: BOARDS + 2]
    for number, (day, pairing) in enumerate(zip(DAYS, round_robin(teams, 1), strict=True), 1):
        for home, away, *_ in pairing.pairs:
            has_card, is_played = teams[0] in (home, away), number <= ROUNDS_PLAYED
            half_points = chance.randint(1, 2 * BOARDS - 1)
            score = half_points * POINT // 2, (2 * BOARDS - half_points) * POINT // 2
            typed = score if is_played and not has_card else None
            match = add_match(change, event.id, home, away, {"round": number, "date": day, "score": typed})
            if not (has_card and is_played):
                continue
            card = {}
            for board, ours in enumerate(sorted(chance.sample(squad, BOARDS), key=squad.index), 1):
                rating = round((figures[ours] or 1500) + chance.randint(-150, 100), -1)
                if home == teams[0] and board == BOARDS and number == 1:
                    card[board] = Seating(ours, None, WHITE_BY_FORFEIT)
                    continue
                theirs = add_visitor(change, match, next(visitors), rating)
                sides = (ours, theirs) if home == teams[0] else (theirs, ours)
                card[board] = Seating(*sides, chance.choice(PLAYED))
            set_card(change, match, card)
    edit_team(change, teams[-1], docked=POINT)
