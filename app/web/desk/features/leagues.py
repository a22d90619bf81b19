"""A league's fixtures, the division's scores, and its teams."""

from collections.abc import Callable

from flask import Blueprint, Response, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import Refusal
from app.domain.points import match_score_text, parse_match_score, parse_team_points, score_text
from app.ledger.events.queries import get_event, system_of
from app.ledger.leagues.matches import add_match, edit_match
from app.ledger.leagues.queries import League, get_team, league_of
from app.ledger.leagues.teams import edit_team, merge_teams, team_or_new
from app.ledger.public.view import PublicLedger
from app.ledger.standings import standings_of
from app.ledger.transaction.change import Change
from app.reports.events.league import fixtures_of, league_sheet, match_occasion, records_report, score_in_words
from app.web.desk.downloads import newsletter_download, sheets
from app.web.desk.pages import links, render
from app.web.desk.state import viewing
from app.web.desk.steps import carry_out
from app.web.shared import forms

routes = Blueprint("leagues", __name__)

NEW_ROWS = 6


@routes.route("/events/<int:id>/matches", methods=["GET", "POST"])
def matches(id: int) -> ResponseReturnValue:
    """One form has a score for every fixture, and rows for new ones."""

    def step(change: Change) -> list[int]:
        scores = {
            str(match.id): (name, forms.parsed(name, parse_match_score))
            for match in league_of(change, id).matches
            for name in [f"score-{match.id}"]
        }
        edits = forms.edits(**scores)
        for match_id, score in edits.items():
            _marking(f"score-{match_id}", edit_match, change, int(match_id), {"score": score})
        added = [
            each for row in range(1, NEW_ROWS + 1) if (each := _marking(f"new-score-{row}", _add, change, id, row))
        ]
        if not (edits or added):
            raise Refusal("Type a score, or the two teams of a new match.", code="answer-needed")
        return added

    def page() -> str:
        with viewing() as ledger:
            league, event = league_of(ledger, id), get_event(ledger, id)
            system = system_of(ledger, event)
        typed = {f"score-{each.id}": each.score and match_score_text(each.score) for each in league.matches}
        return render(
            "matches.html", league=league, event=event, system=system, scores=typed, new_rows=NEW_ROWS,
            occasion=match_occasion, score_in_words=score_in_words,
        )  # fmt: skip

    def then(added: list[int]) -> str:
        wants_card = forms.ticked("card") and added
        return url_for("cards.card", id=added[0]) if wants_card else url_for(".matches", id=id)

    return carry_out(step, page, then)


def _add(change: Change, event_id: int, row: int) -> int | None:
    home, away, score = f"home-{row}", f"away-{row}", f"new-score-{row}"
    if not any(map(forms.text, (home, away, score))):
        return None
    names = [forms.required(forms.text(side), side, "Name both teams of the match.") for side in (home, away)]
    teams = [team_or_new(change, event_id, name).id for name in names]
    day, number = forms.day("date", allow_future=True), forms.number("round")
    return add_match(
        change,
        event_id,
        teams[0],
        teams[1],
        {"round": number, "date": day, "score": forms.parsed(score, parse_match_score)},
    )


def _marking(field: str, action: Callable[..., int | None], *arguments: object) -> int | None:
    """The form has many scores, so a refusal marks the one that it is about."""
    try:
        return action(*arguments)
    except Refusal as refusal:
        refusal.fields = (*refusal.fields, field)
        raise


@routes.route("/teams/<int:id>", methods=["GET", "POST"])
def team(id: int) -> ResponseReturnValue:
    def step(change: Change) -> None:
        edits = forms.edits(
            name=("name", forms.text("name") or ""),
            docked=("dock", forms.parsed("dock", parse_team_points) or 0),
            docked_board_points=("dock-board-points", forms.parsed("dock-board-points", parse_team_points) or 0),
            ours=("ours", forms.text("ours") == "yes"),
        )
        edit_team(change, id, **edits)

    return _on_the_teams_page(id, step)


@routes.route("/teams/<int:id>/merge", methods=["GET", "POST"])
def merge(id: int) -> ResponseReturnValue:
    def step(change: Change) -> None:
        merge_teams(change, id, forms.required(forms.number("keep"), "keep", "Choose the team to keep."))

    return _on_the_teams_page(id, step)


@routes.get("/teams/<int:id>.pdf")
@sheets()
def team_sheet(id: int) -> Response:
    with viewing() as ledger:
        found = get_team(ledger, id)
        table = standings_of(PublicLedger(ledger), found.event_id)
    return newsletter_download(league_sheet(table, _with_a_match(table.league, found.id)), "pdf")


def _with_a_match(league: League | None, team_id: int) -> int:
    if not league or team_id not in league.teams:
        raise Refusal("This team has no match in a league.", code="no-such-team")
    return team_id


def _on_the_teams_page(id: int, step: Callable[[Change], None]) -> ResponseReturnValue:
    def page() -> str:
        with viewing() as ledger:
            found = get_team(ledger, id)
            table, event = standings_of(ledger, found.event_id), get_event(ledger, found.event_id)
        league, team_id = table.league, _with_a_match(table.league, found.id)
        assert league
        values = {
            "name": found.name,
            "dock": score_text(found.docked),
            "dock-board-points": score_text(found.docked_board_points),
            "ours": "yes" if league.teams[team_id].is_ours else "no",
        }
        return render(
            "team.html", team=found, event=event, system=table.system, values=values,
            others=[(other, facts.name) for other, facts in league.teams.items() if other != team_id],
            fixtures=fixtures_of(league, team_id), records=records_report(table, team_id),
            to_cards=links(score=("cards.card", "match_id")),
        )  # fmt: skip

    return carry_out(step, page, lambda _: url_for(".team", id=id))
