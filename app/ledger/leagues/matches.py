"""Adding, correcting and removing matches."""

from typing import TypedDict

from app.domain.boards import BLACK, WHITE
from app.domain.errors import Refusal
from app.domain.limits import MAX_BOARDS, MAX_ROUND
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.points import match_score_text
from app.domain.references import MatchRef
from app.domain.remedies import Action, Do, Field
from app.domain.results import MIRRORED
from app.ledger.games.steps import set_void
from app.ledger.leagues.cards import await_games, give_up_boards
from app.ledger.leagues.queries import Match, get_match, get_team, league_event, match_in_league, most_points_on
from app.ledger.leagues.teams import named
from app.ledger.log.deeds.leagues import MatchAdded, MatchEdited, MatchRemoved
from app.ledger.results.games import GameEdits, edit_game
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import CurrentNames, Ledger
from app.standings.teams import Score
from app.storage import leagues
from app.storage.models import CardLine, StoredEvent, StoredMatch


class MatchEdits(TypedDict, total=False):
    """None clears a detail."""

    home_id: int
    away_id: int
    round: int | None
    date: Day | None
    score: Score | None
    boards: int | None


def add_match(change: Change, event_id: int, home: int, away: int, details: MatchEdits) -> int:
    """People record a result by typing its fixture again, so a fixture that waits for just this score takes it."""
    event = league_event(change, event_id)
    match = StoredMatch(event_id=event_id, home_id=home, away_id=away)
    match.update(details)
    check_match(change, event, match)
    if twin := _stored_twin(change, match):
        if match.score and match_in_league(change, twin.id)[1].score is None:
            edit_match(
                change,
                twin.id,
                {"round": match.round or twin.round, "date": match.date or twin.date, "score": match.score},
            )
            return twin.id
        raise Refusal(
            "That is match {id} already: {match}. Change it with {edit}. If they do meet again, give another round.",
            Field.ROUND,
            code="match-exists",
            id=twin.id,
            match=named(change, twin).words(CurrentNames(change)),
            edit=Do(Action.EDIT_MATCH, MatchRef(twin.id)),
        )
    change.tell(MatchAdded(event.ref, named(change, change.store.add(match))))
    return match.id


def edit_match(change: Change, match_id: int, edits: MatchEdits) -> None:
    stored, (_, before) = get_match(change, match_id), match_in_league(change, match_id)
    old, was = stored.copy(), named(change, stored)
    apply_edits(change, stored, before, edits)
    if stored.as_dict() == old.as_dict():
        change.say(Message("Match {id} is like that already.", code="no-change", id=match_id))
        return
    change.tell(MatchEdited(was, named(change, stored)))
    if stored.overrules_card and (stored.score, True) != (old.score, old.overrules_card):
        assert stored.score
        card = match_in_league(change, match_id)[1].card_score
        assert card
        sentence = "The card adds up to {card}. Count {typed} instead, as when the league has awarded it?"
        facts = {"card": match_score_text(card), "typed": match_score_text(stored.score)}
        change.ask(Message(sentence, code="score-against-card", **facts))


def apply_edits(change: Change, stored: StoredMatch, before: Match, edits: MatchEdits) -> None:
    """The card's games follow the match's date and round. Teams that change places take their scores with them."""
    wanted = stored.copy()
    wanted.update(edits)
    is_turned = wanted.teams == stored.teams[::-1]
    if is_turned and "score" not in edits and stored.score:
        wanted.score = stored.score[1], stored.score[0]
    check_match(change, league_event(change, stored.event_id), wanted)
    if wanted.boards and before.lines and wanted.boards < before.lines[-1].number:
        sentence = "The card has a board {number}. Clear that first."
        raise Refusal(sentence, "boards", code="card-is-longer", number=before.lines[-1].number)
    moves = (wanted.round, wanted.date) != (stored.round, stored.date)
    if moves:
        give_up_boards(change, stored, before.lines)
    for game in (line.game for line in before.lines if line.game and moves):
        day = wanted.date if wanted.date and wanted.date != stored.date else game.date
        moved: GameEdits = {"date": day, "round": wanted.round}
        if game._replace(**moved) != game:
            edit_game(change, game.id, moved)
    stored.update(wanted.as_dict())
    for line in change.store.find(CardLine, match_id=stored.id) if is_turned else ():
        line.home_id, line.away_id, line.result = line.away_id, line.home_id, line.result and MIRRORED[line.result]
        line.home_colour = BLACK if line.home_colour == WHITE else WHITE
    if "score" in edits:
        stored.overrules_card = bool(before.lines) and match_in_league(change, stored.id)[1].is_disputed
    if moves and before.lines:
        await_games(change, stored)


def remove_match(change: Change, match_id: int) -> None:
    """Its games are voided."""
    stored, (_, match) = get_match(change, match_id), match_in_league(change, match_id)
    change.tell(MatchRemoved(named(change, stored)))
    for game in (line.game for line in match.lines if line.game):
        set_void(change, game.id, voided=True)
    give_up_boards(change, stored, match.lines)
    change.store.delete_all(CardLine, match_id=match_id)
    stored.removed = True
    change.ask(Message("Remove the match?", code="remove-match"))


def check_match(ledger: Ledger, event: StoredEvent, match: StoredMatch) -> None:
    if match.home_id == match.away_id:
        sentence = "{name} cannot play against itself. Name two teams."
        raise Refusal(sentence, "away", code="team-against-itself", name=get_team(ledger, match.home_id).name)
    for field, value, most in (("round", match.round, MAX_ROUND), ("boards", match.boards, MAX_BOARDS)):
        if value is not None and not 1 <= value <= most:
            sentence = "{value} will not do for {field}. Give a number from 1 to {most}."
            raise Refusal(sentence, field, code="setting-out-of-range", value=value, field=field, most=most)
    boards = match.boards or event.boards or MAX_BOARDS
    if match.score and (
        sum(match.score) > most_points_on(boards, event.scoring) or max(match.score) > boards * event.scoring.win
    ):
        raise Refusal(
            "A score of {score} is more than a match can give whose boards are {boards}. Check both.",
            "score",
            code="score-past-the-boards",
            score=match_score_text(match.score),
            boards=boards,
        )


def _stored_twin(ledger: Ledger, match: StoredMatch) -> StoredMatch | None:
    """It has the same home and away teams, and neither its round nor its date says that it is another."""

    def is_same(other: StoredMatch) -> bool:
        if match.round and other.round:
            return match.round == other.round
        return match.date == other.date or None in (match.date, other.date)

    stored = leagues.matches_of(ledger.store, match.event_id)
    twins = [each for each in stored if each.teams == match.teams and is_same(each)]
    return min(twins, key=lambda each: each.score is not None, default=None)
