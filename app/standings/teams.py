"""A league's table, from the scores of its matches."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple, TypeAlias

from app.domain.language import phrase
from app.domain.points import POINT, Hundredths, Points

USUAL_MATCH_POINTS = Points(2 * POINT, POINT, 0)
TEAM_TIEBREAK_NAMES = {
    "MP": phrase("match points"),
    "GP": phrase("board points"),
    "DE": phrase("the matches between the teams that are level"),
    "WIN": phrase("matches won"),
}

Score: TypeAlias = tuple[Hundredths, Hundredths]
"""The home team's board points come first."""


class MatchResult(NamedTuple):
    home: int
    away: int
    score: Score


class Docked(NamedTuple):
    match_points: Hundredths = 0
    board_points: Hundredths = 0


class TeamRow(NamedTuple):
    rank: int
    team: int
    won: int
    drawn: int
    lost: int
    match_points: Hundredths
    board_points: Hundredths
    conceded: Hundredths

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost


def team_table(
    teams: Sequence[int],
    results: Collection[MatchResult],
    codes: Sequence[str],
    points: Points = USUAL_MATCH_POINTS,
    docked: Mapping[int, Docked] | None = None,
) -> list[TeamRow]:
    """Teams that stay level share a rank, and keep the order of `teams`."""
    totals = _totals(teams, results, points, docked or {})
    groups = [list(teams)]
    for code in codes:
        finer = []
        for level in groups:
            rows, measures = totals, [code]
            if code == "DE" and len(level) > 1:
                rows = _totals(level, results, points, {})
                measures = [each for each in codes if each in ("MP", "GP")] or ["MP", "GP"]
            values = {team: [_measure(rows[team], each) for each in measures] for team in level}
            in_order = sorted(level, key=values.__getitem__, reverse=True)
            finer += [list(same) for _, same in groupby(in_order, values.__getitem__)]
        groups = finer
    table: list[TeamRow] = []
    for level in groups:
        table += [totals[team]._replace(rank=len(table) + 1) for team in level]
    return table


def _measure(row: TeamRow, code: str) -> int:
    return {"MP": row.match_points, "GP": row.board_points, "WIN": row.won, "DE": 0}[code]


def _totals(
    teams: Sequence[int], results: Collection[MatchResult], points: Points, docked: Mapping[int, Docked]
) -> dict[int, TeamRow]:
    """Only the matches among these teams count. Both lose a match of 0-0, and it earns nothing."""
    scores: dict[int, list[Score]] = {team: [] for team in teams}
    for home, away, (for_home, for_away) in results:
        if home in scores and away in scores:
            scores[home].append((for_home, for_away))
            scores[away].append((for_away, for_home))
    rows = {}
    for team, own in scores.items():
        won, drawn = sum(us > them for us, them in own), sum(us == them > 0 for us, them in own)
        earned = won * points.win + drawn * points.draw + sum(us < them for us, them in own) * points.loss
        less = docked.get(team, Docked())
        rows[team] = TeamRow(
            0, team, won, drawn, len(own) - won - drawn, earned - less.match_points,
            sum(us for us, _ in own) - less.board_points, sum(them for _, them in own),
        )  # fmt: skip
    return rows
