"""A league's teams: entering, renaming, docking and merging them."""

from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.names import checked_name
from app.domain.points import Hundredths
from app.domain.references import TeamRef
from app.domain.remedies import Action, Do, Field, Fill
from app.ledger.events.queries import get_event
from app.ledger.events.steps import may_be_meant_by
from app.ledger.leagues.queries import get_match, get_team, league_event, league_of, team_called
from app.ledger.log.deed import Typed
from app.ledger.log.deeds.leagues import MatchNamed, MatchRemoved, TeamClaimed, TeamDocked, TeamRenamed, TeamsMerged
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage import leagues
from app.storage.models import StoredMatch, Team


def new_team(change: Change, event_id: int, name: str, *, spelling_of: int | None = None) -> Team:
    return change.store.add(Team(event_id=event_id, name=checked_name(name, "team's name"), merged_into=spelling_of))


def team_or_new(change: Change, event_id: int, name: str) -> Team:
    if team := team_called(change, league_event(change, event_id).id, name):
        return team
    team = new_team(change, event_id, name)
    change.say(Message("New team: {name}.", code="new-team", name=team.name))
    warn_of_a_like_team(change, team)
    return team


def warn_of_a_like_team(change: Change, team: Team) -> None:
    """Harbour A and Harbour B are two teams of one club, so names that differ only in their last word are not alike."""
    for other in change.store.find(Team, event_id=team.event_id, merged_into=None):
        stems = {each.key.rpartition(" ")[0] for each in (team, other)}
        are_sisters = len(stems) == 1 and all(len(each.key.rpartition(" ")[2]) <= 4 for each in (team, other))
        if other.id < team.id and not (are_sisters and "" not in stems) and may_be_meant_by(other.key, team.key):
            change.warn(
                Message(
                    "{name} is a new team, apart from {other}. If they are one, {merge} joins them.",
                    code="team-alike",
                    name=team.name,
                    other=other.name,
                    merge=_merging(change, team, other),
                )
            )


def _merging(ledger: Ledger, duplicate: Team, kept: Team) -> Do:
    event = Fill(Field.EVENT, get_event(ledger, kept.event_id).name)
    return Do(Action.MERGE_TEAMS, TeamRef(duplicate.id, duplicate.name), TeamRef(kept.id, kept.name), event)


def edit_team(
    change: Change,
    team_id: int,
    *,
    name: str | None = None,
    docked: Hundredths | None = None,
    docked_board_points: Hundredths | None = None,
    ours: bool | None = None,
) -> None:
    """What is docked is the whole season's, so that giving it twice takes it once."""
    team = get_team(change, team_id)
    old = team.copy()
    if name is not None and checked_name(name, "team's name") != team.name:
        rename_team(change, team, name)
    given = {"docked": docked, "docked_board_points": docked_board_points, "ours": ours}
    team.update({key: value for key, value in given.items() if value is not None})
    if (team.docked, team.docked_board_points) != (old.docked, old.docked_board_points):
        change.tell(TeamDocked(Typed(team.name), team.docked, team.docked_board_points))
    if team.ours != old.ours:
        change.tell(TeamClaimed(Typed(team.name), bool(team.ours)))
    if team.as_dict() == old.as_dict():
        change.say(Message("{name} is like that already.", code="no-change", name=team.name))


def rename_team(change: Change, team: Team, name: str) -> Team:
    """The row that is given keeps the old spelling."""
    name = checked_name(name, "team's name")
    if (other := team_called(change, team.event_id, name)) and other is not team:
        raise Refusal(
            "There is already a team called {name!r}. Join them with {merge}.",
            Field.NAME,
            code="team-name-taken",
            name=other.name,
            merge=_merging(change, team, other),
        )
    change.tell(TeamRenamed(Typed(team.name), Typed(name)))
    former, team.name = team.name, name
    return new_team(change, team.event_id, former, spelling_of=team.id)


def merge_teams(change: Change, duplicate_id: int, kept_id: int) -> None:
    """A match that is stored under both spellings is kept once."""
    duplicate, kept = get_team(change, duplicate_id), get_team(change, kept_id)
    if duplicate is kept or duplicate.event_id != kept.event_id:
        raise Refusal("Name two different teams of one league.", Field.KEEP, code="same-team")
    matches = leagues.matches_of(change.store, kept.event_id)
    if met := next((each for each in matches if set(each.teams) == {duplicate.id, kept.id}), None):
        sentence = "{duplicate} and {kept} meet in match {id}, so they are two teams. If not, remove that match first."
        raise Refusal(sentence, code="teams-have-met", duplicate=duplicate.name, kept=kept.name, id=met.id)
    change.tell(TeamsMerged(Typed(duplicate.name), Typed(kept.name)))
    moved = {each.id for each in matches if duplicate.id in each.teams}
    leagues.join_teams(change.store, duplicate, kept)
    _keep_doubles_once(change, kept, moved)
    change.backup_occasion = "merge"
    change.ask(Message("Merge the teams? This cannot be taken back.", code="merge-teams"))


def _keep_doubles_once(change: Change, team: Team, moved: set[int]) -> None:
    own = league_of(change, team.event_id).matches_of(team.id)
    others = [each for each in own if each.id not in moved]
    for match in (each for each in own if each.id in moved):
        twins = (each for each in others if each.teams == match.teams and each.round == match.round)
        if not (twin := next((each for each in twins if match.round or each.date == match.date), None)):
            continue
        others.remove(twin)
        going, staying = sorted((match, twin), key=lambda each: (bool(each.lines), each.score is not None))
        if going.lines or going.score not in (None, staying.score):
            sentence = "Matches {one} and {other} look like one, but differ. Both count until you remove one."
            change.warn(Message(sentence, code="match-twice", one=twin.id, other=match.id))
        else:
            stored = get_match(change, going.id)
            change.tell(MatchRemoved(named(change, stored)))
            stored.removed = True


def named(ledger: Ledger, match: StoredMatch) -> MatchNamed:
    home, away = (Typed(get_team(ledger, each).name) for each in match.teams)
    return MatchNamed(match.id, home, away, match.round, match.date, match.score)
