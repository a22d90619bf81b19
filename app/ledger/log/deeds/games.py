"""What is done to single games."""

from app.domain.months import Day
from app.domain.references import EventRef, PlayerRef
from app.ledger.log.deed import Deed, Names


class GameSummary(Deed, kind="game"):
    """A summary is a game as it stood at the time. `ledger.games.queries.summary_of` makes one."""

    id: int
    white: PlayerRef
    black: PlayerRef | None
    result: str
    date: Day
    list_name: str
    event: EventRef | None
    round: int | None
    rated: bool

    def words(self, names: Names) -> str:
        if self.black is None:
            parts = [f"{names.player(self.white)} has a bye ({self.result.removeprefix('bye-')})"]
        else:
            parts = [f"{names.player(self.white)} {self.result} {names.player(self.black)}"]
        parts += [names.day(self.date), self.list_name]
        if self.event:
            parts.append(names.event(self.event))
        if self.round:
            parts.append(f"round {self.round}")
        return ", ".join(parts if self.rated or self.black is None else [*parts, "unrated"])


class GameAdded(Deed, kind="game added", action="game add"):
    game: GameSummary

    sentence = "Game {game.id}: {game}."


class ByeAdded(GameAdded, kind="bye added", action="game bye"):
    pass


class GameTyped(GameAdded, kind="game typed", action="game add"):
    """Format 0002 noted so a game that was typed on the desk's page for club night."""

    with_event: bool = True
    with_round: bool = True


class GameEdited(Deed, kind="game edited", action="game edit"):
    before: GameSummary
    after: GameSummary

    def words(self, names: Names) -> str:
        game = f"Game {self.before.id}"
        return f"{game} was: {self.before.words(names)}.\n{game} is now: {self.after.words(names)}."


class GameVoided(Deed, kind="game voided", action="game void"):
    game: GameSummary

    sentence = "Game {game.id} is void: {game}."


class GameUnvoided(Deed, kind="game unvoided", action="game unvoid"):
    game: GameSummary

    sentence = "Game {game.id} counts again: {game}."


class NewcomerHidden(Deed, kind="newcomer hidden", action="game void"):
    player: PlayerRef

    sentence = "{player} has no other game, and is hidden until this one is brought back."


class NewcomerShown(Deed, kind="newcomer shown", action="game unvoid"):
    player: PlayerRef

    sentence = "{player} is among the players again."


class DoublesDismissed(Deed, kind="doubles dismissed", action="game duplicates"):
    pairs: tuple[tuple[int, int], ...]

    def words(self, names: Names) -> str:
        return f"Different games after all: {', '.join(f'{one} and {other}' for one, other in self.pairs)}."

    def errata_words(self, names: Names) -> str:
        return "Other games that looked alike were found to be different."
