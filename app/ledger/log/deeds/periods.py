"""Closing months."""

from app.domain.months import Month, months_in_words
from app.domain.words import counted
from app.ledger.log.deed import Deed, Names


class MonthsClosed(Deed, kind="months closed", action="period close"):
    first: Month
    last: Month
    games: int

    def words(self, names: Names) -> str:
        return f"Close of {months_in_words([self.first, self.last])}: {counted(self.games, 'game')}."
