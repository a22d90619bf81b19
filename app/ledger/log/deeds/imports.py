"""What files bring in, and what undoing takes back."""

from itertools import compress

from app.domain.language import tr, trn
from app.domain.words import counted, listed
from app.ledger.log.deed import Deed, Names, Typed


class GamesTally(Deed, kind="games tally"):
    games: int
    forfeits: int
    byes: int
    already_there: int
    replaced: int
    not_yet_played: int
    left_out: int
    voided: int = 0

    def words(self, names: Names) -> str:
        unplayed = {"forfeit": self.forfeits, "bye": self.byes}
        added = [counted(self.games, "game"), *(counted(count, noun) for noun, count in unplayed.items() if count)]
        others = {
            "already there": self.already_there,
            "replaced": self.replaced,
            "voided": self.voided,
            "not yet played": self.not_yet_played,
            "left out": self.left_out,
        }
        return "; ".join([f"{', '.join(added)} added", *_counts(others)])


class GamesImported(Deed, kind="games imported", action="import games"):
    id: int
    file: Typed
    tally: GamesTally

    sentence = "Import {id}, {file}: {tally}."

    def public_words(self, names: Names) -> str:
        tally = self.tally
        counts = added, corrected, voided = tally.games + tally.forfeits, tally.replaced, tally.voided
        done = (
            trn("{count} game added", "{count} games added", added),
            trn("{count} game corrected", "{count} games corrected", corrected),
            trn("{count} game voided", "{count} games voided", voided),
        )
        if told := ", ".join(compress(done, counts)):
            return tr("From a file: {changes}.", changes=told)
        return tr("Details of games or players were taken from a file.")


class PlayersTally(Deed, kind="players tally"):
    new: int
    already_there: int
    left_out: int
    about_others: int

    def words(self, names: Names) -> str:
        others = {
            "already there": self.already_there,
            "left out": self.left_out,
            "about other people": self.about_others,
        }
        return "; ".join([f"{self.new:,} new", *_counts(others)])


class PlayersImported(Deed, kind="players imported", action="import players"):
    id: int
    file: Typed
    tally: PlayersTally
    starting_ratings: int
    official_ratings: int = 0

    def words(self, names: Names) -> str:
        ratings = counted(self.starting_ratings, "starting rating")
        ratings += f"; {counted(self.official_ratings, 'official rating')}" if self.official_ratings else ""
        return f"Import {self.id}, {self.file}: {self.tally.words(names)}; {ratings}."

    def public_words(self, names: Names) -> str:
        return tr("Players' details or starting ratings were taken from a file.")


class ImportUndone(Deed, kind="import undone", action="import undo"):
    id: int
    file: Typed
    games: int
    starting_ratings: int
    players: int
    events: int
    games_put_back: int
    boards: int = 0
    official_ratings: int = 0
    matches: int = 0

    def words(self, names: Names) -> str:
        removed = {
            "fixture": self.matches,
            "game": self.games,
            "board": self.boards,
            "starting rating": self.starting_ratings,
            "official rating": self.official_ratings,
            "player": self.players,
            "event": self.events,
        }
        gone = listed([counted(count, noun) for noun, count in removed.items() if count])
        parts = [f"removes {gone}"] if gone else []
        if self.games_put_back:
            parts.append(f"puts back {counted(self.games_put_back, 'game')} that it changed")
        what = ", and ".join(parts) or "removes no game, player or rating"
        return f"Undoing import {self.id} ({self.file}) {what}."

    def public_words(self, names: Names) -> str:
        return tr("What a file had added was taken back.")


class MeaningForgotten(Deed, kind="meaning forgotten", action="import meanings"):
    word: Typed

    def words(self, names: Names) -> str:
        return f"The meaning of {str(self.word)!r} is forgotten, so the next import asks again. Stored games stay."


def _counts(counts: dict[str, int]) -> list[str]:
    return [f"{count:,} {what}" for what, count in counts.items() if count]
