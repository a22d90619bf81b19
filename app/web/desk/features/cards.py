"""A match's card, as a captain hands it in, and the match's own details."""

from collections.abc import Callable, Iterator, Mapping

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.boards import COLOURS
from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL
from app.domain.points import match_score_text, parse_match_score
from app.domain.results import FORFEITS, PLAYED
from app.ledger.events.queries import get_event, system_of
from app.ledger.leagues.cards import Seating, set_card
from app.ledger.leagues.matches import MatchEdits, edit_match, remove_match
from app.ledger.leagues.queries import League, Match, get_match, match_in_league, usual_colour
from app.ledger.leagues.teams import team_or_new
from app.ledger.leagues.visitors import add_visitor, rate_visitor
from app.ledger.results.typed_names import holders_of
from app.ledger.transaction.change import Change
from app.reports.events.league import match_occasion, match_title
from app.web.desk.pages import player_names, render
from app.web.desk.questions import SOMEBODY_NEW, answers_given, player_in
from app.web.desk.state import viewing
from app.web.desk.steps import carry_out
from app.web.shared import forms

routes = Blueprint("cards", __name__, url_prefix="/matches")

SIDES = ("home", "away")
BOARDS_IF_UNKNOWN = 8


@routes.route("/<int:id>", methods=["GET", "POST"])
def card(id: int) -> ResponseReturnValue:
    def step(change: Change) -> int:
        league, match = match_in_league(change, id)
        if (day := forms.day("played", allow_future=True)) and day != match.date:
            edit_match(change, id, {"date": day})
        numbers = [number for number in _numbers(match) if f"home-{number}" in request.form]
        boards = {number: _seating(change, league, match, number) for number in numbers if _is_changed(number)}
        set_card(change, id, boards, said=answers_given(), restate=forms.ticked("restate"))
        return league.id

    return _on_the_cards_page(id, step, lambda event_id: url_for("leagues.matches", id=event_id))


def _numbers(match: Match) -> range:
    return range(1, max(match.boards or BOARDS_IF_UNKNOWN, *(line.number for line in match.lines), 0) + 1)


def _is_changed(number: int) -> bool:
    """A board that is as it was drawn undoes no report that has come since. An offered name alone stores nothing."""
    fields = (f"{name}-{number}" for name in ("result", "colour", *SIDES))
    is_rated = any(forms.text(f"{side}-{number}-grade") for side in SIDES)
    return is_rated or bool(forms.edits(**{field: (field, None) for field in fields}))


def _seating(change: Change, league: League, match: Match, number: int) -> Seating:
    home, away = (
        _player(change, match, f"{side}-{number}", is_visitor=_are_visitors(league, match, team))
        for side, team in zip(SIDES, match.teams, strict=True)
    )
    colour = forms.choice(f"colour-{number}", COLOURS)
    result = forms.choice(f"result-{number}", PLAYED + FORFEITS)
    if result in PLAYED and not (home and away):
        sentence = "Board {number} lacks a name. Type it, or choose a default as the result."
        raise Refusal(sentence, f"{'away' if home else 'home'}-{number}", code="name-needed", number=number)
    return Seating(home, away, result, colour)


def _are_visitors(league: League, match: Match, team: int) -> bool:
    """Until a league knows the club's team, neither side is taken for visitors."""
    return bool(league.ours) and not league.teams[team].is_ours


def _player(change: Change, match: Match, field: str, *, is_visitor: bool) -> int | None:
    """An unknown name is a new guest if it is a visitor's, or has a rating beside it. Any other is asked about."""
    if not (name := forms.player(field)):
        return None
    rating, answer = forms.number(f"{field}-grade"), forms.text(f"{field}-is")
    is_unknown = not name.startswith("id:") and not holders_of(change.roster, name)[0]
    if is_unknown and answer in (None, SOMEBODY_NEW) and (is_visitor or rating is not None):
        return add_visitor(change, match.id, name, rating)
    list_name = get_event(change, get_match(change, match.id).event_id).list_name or CLASSICAL
    player = player_in(change, field, list_name, "Name the player.")
    if rating:
        rate_visitor(change, match.id, player, rating)
    return player


@routes.route("/<int:id>/edit", methods=["GET", "POST"])
def edit(id: int) -> ResponseReturnValue:
    def step(change: Change) -> int:
        event_id = get_match(change, id).event_id
        edits = dict(
            forms.edits(
                round=("round", forms.number("round")),
                date=("date", forms.day("date", allow_future=True)),
                score=("score", forms.parsed("score", parse_match_score)),
                boards=("boards", forms.number("boards")),
            )
        )
        for side, name in forms.edits(**{side: (side, forms.text(side) or "") for side in SIDES}).items():
            edits[f"{side}_id"] = team_or_new(change, event_id, name).id
        edit_match(change, id, MatchEdits(**edits))  # type: ignore[typeddict-item]
        return event_id

    return _on_the_cards_page(id, step, lambda _: url_for(".card", id=id))


@routes.post("/<int:id>/remove")
def remove(id: int) -> ResponseReturnValue:
    def step(change: Change) -> int:
        event_id = get_match(change, id).event_id
        remove_match(change, id)
        return event_id

    return _on_the_cards_page(id, step, lambda event_id: url_for("leagues.matches", id=event_id))


def _on_the_cards_page(id: int, step: Callable[[Change], int], then: Callable[[int], str]) -> ResponseReturnValue:
    def page() -> str:
        with viewing() as ledger:
            (league, match), names = match_in_league(ledger, id), player_names(ledger)
            stored, event = get_match(ledger, id), get_event(ledger, league.id)
            system = system_of(ledger, event)
        boards: dict[str, object] = {
            f"{name}-{number}": usual_colour(event, match, number) if name == "colour" else None
            for number in _numbers(match)
            for name in ("result", "colour", *SIDES)
        }
        boards |= dict(
            _last_times(league, match, {player: names[player] for player in league.names if player in names})
        )
        for line in match.lines:
            for side, player in zip(SIDES, (line.home, line.away), strict=True):
                boards[f"{side}-{line.number}"] = player and names.get(player, f"{league.names[player]} (id:{player})")
            boards[f"result-{line.number}"] = line.result
            boards[f"colour-{line.number}"] = line.home_colour
        teams = {side: league.teams[team] for side, team in zip(SIDES, match.teams, strict=True)}
        details: dict[str, object] = {side: team.name for side, team in teams.items()}
        details |= {"round": match.round, "date": match.date, "boards": stored.boards}
        details["score"] = match.typed_score and match_score_text(match.typed_score)
        return render(
            "card.html", league=league, match=match, event=event, system=system, names=names, teams=teams,
            numbers=_numbers(match), boards=boards, details=details, heading=match_title(league, match),
            occasion=match_occasion(match),
        )  # fmt: skip

    return carry_out(step, page, then)


def _last_times(league: League, match: Match, names: Mapping[int, str]) -> Iterator[tuple[str, str]]:
    """An empty card offers those who played for the club's team in the nearest match before it."""
    position = league.matches.index(match)
    for side, team in zip(SIDES, match.teams, strict=True):
        earlier = (each for each in league.matches[:position][::-1] if team in each.teams and each.lines)
        if not match.lines and league.teams[team].is_ours and (last := next(earlier, None)):
            for line in last.lines:
                if (player := line.home if team == last.home else line.away) in names and line.number in _numbers(
                    match
                ):
                    yield f"{side}-{line.number}", names[player or 0]
