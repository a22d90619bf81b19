"""What rows do to the games that the ledger already has: fill their gaps, or replace them."""

from collections.abc import Iterable, Sequence

from app.domain.date_sources import DATE_GIVEN, DATE_INFERRED, DATE_OF_ROUND
from app.domain.messages import Message
from app.domain.remedies import Action, Do
from app.domain.results import PLAYED
from app.domain.words import itemised, listed
from app.ledger.games.comparison import turned
from app.ledger.games.periods import corrected, rewrite
from app.ledger.games.queries import game_in_words, summary_of
from app.ledger.imports.matching import Matcher, Pair
from app.ledger.log.deeds.games import GameEdited
from app.ledger.transaction.change import Change
from app.storage import games
from app.storage.games import StoredGame


def fills_for(change: Change, present: Iterable[Pair], *, restate: bool) -> list[Pair]:
    """Each game that its row says more about, before and after."""
    fills = []
    for row, game in present:
        if row[1:11] == game[1:11]:
            continue
        new = game._replace(event_id=game.event_id or row.event_id, round=game.round or row.round)
        if row.colours_known and not game.colours_known and game.result in PLAYED:
            new = (new if row.white_id == new.white_id else turned(new))._replace(colours_known=True)
        better_date = game.date_source == DATE_INFERRED and row.date_source in (DATE_GIVEN, DATE_OF_ROUND)
        if better_date and not change.is_closed(min(game.period, row.period)):
            new = new._replace(date=row.date, date_source=row.date_source)
        if new != game:
            fills.append((game, corrected(change, game, new, restate=restate)))
    # What the organiser has corrected by hand, such as a cleared event, is not filled in again.
    edited = games.corrected_game_ids(change.store) if fills else set()
    return [(old, new) for old, new in fills if old.id not in edited]


def replacements_for(change: Change, matcher: Matcher, pairs: Iterable[Pair]) -> list[Pair]:
    return [(game, corrected(change, game, _as_the_row_says(matcher, row, game))) for row, game in pairs]


def amend(change: Change, amendments: Sequence[Pair], *, was_wrong: bool) -> list[int]:
    """Gives the ids of the versions kept."""
    versions = [games.keep_version(change.store, old, change.log_id, was_wrong=was_wrong) for old, _ in amendments]
    rewrite(change, amendments)
    return versions


def report_replacements(change: Change, replacements: Sequence[Pair]) -> None:
    lines = [
        f"game {old.id}: {game_in_words(change, old)} -> {game_in_words(change, new)}" for old, new in replacements
    ]
    change.say(f"Replaced:{itemised(lines)}")
    named = {player for pair in replacements for game in pair for player in game.players}
    for old, new in replacements:
        change.log(GameEdited(summary_of(change, old), summary_of(change, new)))
    if idle := [change.roster[each].label for each in sorted(named) if not games.player_has_games(change.store, each)]:
        sentence = "Now without any game: {players}. If that was a misspelling, use {merge}."
        change.warn(Message(sentence, players=listed(idle), merge=Do(Action.MERGE_PLAYERS)))


def _as_the_row_says(matcher: Matcher, row: StoredGame, game: StoredGame) -> StoredGame:
    if not row.colours_known and (row.white_id == game.black_id or row.black_id == game.white_id):
        row = turned(row)
    dated = game if matcher.date_is_no_evidence(row, game) else row
    return game._replace(
        date=dated.date,
        date_source=dated.date_source,
        list_name=row.list_name,
        white_id=row.white_id,
        black_id=row.black_id,
        result=row.result,
        event_id=row.event_id or game.event_id,
        round=row.round or game.round,
        rated=row.rated and (game.rated or row.result != game.result),
        colours_known=row.colours_known or game.colours_known,
    )
