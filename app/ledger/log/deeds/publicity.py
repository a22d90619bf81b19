"""The club's choices about what is public."""

from app.domain.publicity import choice_in_words
from app.ledger.log.deed import Deed, Names


class ChoiceMade(Deed, kind="public choice made", action="club public"):
    choice: str
    value: int | str

    def words(self, names: Names) -> str:
        return choice_in_words(self.choice, self.value)
