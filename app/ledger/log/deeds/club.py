"""What is done to the club itself: its name, its choices about what is public, and the close of its months."""

from app.domain.months import Month, months_in_words
from app.domain.publicity import choice_in_words
from app.domain.words import counted
from app.ledger.log.deed import Deed, Names, Typed


class LedgerStarted(Deed, kind="ledger started", action="init"):
    club: Typed
    rules: Typed

    sentence = "Ledger of {club}, under the {rules} rules."


class ClubRenamed(Deed, kind="club renamed", action="club"):
    before: Typed
    after: Typed

    sentence = "Club renamed from {before} to {after}."


class MonthsClosed(Deed, kind="months closed", action="period close"):
    first: Month
    last: Month
    games: int

    def words(self, names: Names) -> str:
        return f"Close of {months_in_words([self.first, self.last])}: {counted(self.games, 'game')}."


class DestinationChosen(Deed, kind="destination chosen", action="publish"):
    sentence = "The place where the site is published was set."


class DestinationForgotten(Deed, kind="destination forgotten", action="publish"):
    sentence = "The site is no longer published."


class ChoiceMade(Deed, kind="public choice made", action="club public"):
    choice: str
    value: int | str

    def words(self, names: Names) -> str:
        return choice_in_words(self.choice, self.value)
