"""Searches among teams, matches and cards, and what keeps them in step with games and events."""

from collections import defaultdict

from sqlalchemy import select

from app.storage.models import CardLine, StoredGame, StoredMatch, Team
from app.storage.store import Store


def matches_of(store: Store, event_id: int) -> list[StoredMatch]:
    return store.find(StoredMatch, event_id=event_id, removed=False)


def lines_by_match(store: Store, event_id: int) -> defaultdict[int, list[CardLine]]:
    lines = defaultdict[int, list[CardLine]](list)
    for line in store.all(select(CardLine).join(StoredMatch).filter_by(event_id=event_id).order_by(CardLine.number)):
        lines[line.match_id].append(line)
    return lines


def matches_seating(store: Store, player: int) -> set[int]:
    is_theirs = (CardLine.home_id == player) | (CardLine.away_id == player)
    return set(store.all(select(CardLine.match_id).where(is_theirs)))


def team_with_key(store: Store, event_id: int, *keys: str) -> Team | None:
    """Another spelling gives the team that it stands for."""
    found = store.first(select(Team).filter_by(event_id=event_id).where(Team.key.in_(keys)).order_by(Team.id))
    return found and current_team(store, found.id)


def current_team(store: Store, team_id: int) -> Team:
    team = store.session.get_one(Team, team_id)
    return store.session.get_one(Team, team.merged_into) if team.merged_into else team


def join_teams(store: Store, duplicate: Team, kept: Team) -> None:
    """The two must not have met. The duplicate's row stays, as a spelling."""
    for match in store.find(StoredMatch, event_id=kept.event_id):
        home, away = (kept.id if team == duplicate.id else team for team in match.teams)
        if home == away:
            store.delete(match)
        else:
            match.home_id, match.away_id = home, away
    for spelling in (duplicate, *store.find(Team, merged_into=duplicate.id)):
        spelling.merged_into = kept.id
    kept.docked = kept.docked or duplicate.docked
    kept.docked_board_points = kept.docked_board_points or duplicate.docked_board_points
    kept.ours = duplicate.ours if kept.ours is None else kept.ours


def join_teams_of_one_name(store: Store, event_id: int) -> None:
    """Two leagues that were merged may each have brought the same team."""
    by_key: dict[str, Team] = {}
    for team in store.find(Team, event_id=event_id, merged_into=None):
        if (first := by_key.setdefault(team.key, team)) is not team:
            join_teams(store, team, first)


def reseat(store: Store, old: StoredGame, new: StoredGame) -> None:
    """A game whose player is corrected stays on its card."""
    if old.event_id is None or old.event_id != new.event_id or new.black_id is None:
        return
    gone, come = ([each for each in a.players if each not in b.players] for a, b in ((old, new), (new, old)))
    instead = dict(zip(gone, come, strict=False))
    lines = lines_by_match(store, old.event_id) if instead else {}
    for match in matches_of(store, old.event_id) if lines else ():
        if match.round == old.round if match.round and old.round else match.date == old.date:
            for line in lines[match.id]:
                if set(line.players) == set(old.players):
                    line.home_id, line.away_id = (instead.get(each, each) for each in line.players)
                    line.import_id = None
                    return


def team_is_in_use(store: Store, team: Team) -> bool:
    """A match's row in a file may still name a team that the match itself no longer has."""
    matches = store.find(StoredMatch, event_id=team.event_id)
    filed = {(each.filed or {}).get(side) for each in matches for side in ("home_id", "away_id")}
    return (
        team.id in filed
        or any(team.id in each.teams for each in matches)
        or bool(store.find(Team, merged_into=team.id))
    )
