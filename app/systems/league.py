"""The system in which teams meet."""

from app.domain.language import phrase
from app.domain.messages import Message
from app.domain.systems import System
from app.standings.settings import TiebreakRules
from app.standings.table import standings
from app.standings.teams import TEAM_TIEBREAK_NAMES
from app.systems.base import Count, EventSystem, Play, Ranking


class League(EventSystem):
    key, title = System.LEAGUE, phrase("League", context="system")
    suits = "Teams play matches"
    advice = "Keep a card for your own matches, and the score of the others. The league makes the fixtures."
    has_teams = meets_repeatedly = has_sparse_grid = True
    tiebreaks = TiebreakRules(("MP", "GP", "DE"), names=TEAM_TIEBREAK_NAMES)
    trf_loss = "This TRF has the league's games, and not its teams or matches."

    def why_not_paired(self, event: str) -> Message:
        sentence = "{name} is a league, which makes its own fixtures. Add its matches as they come."
        return Message(sentence, code="league-not-paired", name=event)

    def rank(self, play: Play, count: Count) -> Ranking:
        """The tie-breaks are for the teams, so the players stand by their points alone."""
        return Ranking(standings(count.meetings, count.entrants, self.tiebreaks, (), count.edition, play.points))
