"""In what two records of a game disagree."""

from app.domain.results import MIRRORED
from app.storage.games import StoredGame


def turned(game: StoredGame) -> StoredGame:
    """The same outcome, with the players named the other way round."""
    if game.black_id is None:
        return game
    return game._replace(white_id=game.black_id, black_id=game.white_id, result=MIRRORED[game.result])


def differences(row: StoredGame, stored: StoredGame) -> set[str]:
    """What one side leaves empty is no disagreement. A row that does not say "unrated" says nothing."""
    found = set()
    if row.white_id == stored.black_id or row.black_id == stored.white_id:
        if row.colours_known and stored.colours_known:
            found.add("colours")
        row = turned(row)
    if row.white_id != stored.white_id:
        found.add("white")
    if row.black_id != stored.black_id:
        found.add("black")
    if row.result != stored.result or (stored.is_to_be_rated and not row.rated):
        found.add("result")
    if row.date != stored.date:
        found.add("date")
    if row.list_name != stored.list_name:
        found.add("list")
    if row.event_id and stored.event_id and row.event_id != stored.event_id:
        found.add("event")
    if row.round and stored.round and row.round != stored.round:
        found.add("round")
    return found
