"""A table of games that names teams and boards fills the cards of a league. Undoing takes back both kinds of table."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from app.domain.boards import BLACK, WHITE
from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.names import name_key
from app.domain.questions import Answers, Choice, Question
from app.domain.remedies import Field, Fill
from app.domain.results import BLACK_BY_FORFEIT, DOUBLE_FORFEIT, HALF_POINTS, WHITE_BY_FORFEIT, Result
from app.ledger.events.queries import event_called, get_event
from app.ledger.imports import reading
from app.ledger.leagues.matches import apply_edits
from app.ledger.leagues.queries import league_of, team_called
from app.ledger.leagues.teams import new_team, warn_of_a_like_team
from app.ledger.sheets.merge import Plan
from app.ledger.sheets.versions import SheetFile
from app.ledger.transaction.change import Change
from app.readers.records import CardRow, GameFile, Problem
from app.storage import games, leagues
from app.storage.imports import Effects
from app.storage.models import CardLine, StoredEvent, StoredMatch, Team
from app.systems.catalogue import WITH_TEAMS, system_in_effect

_WAY_OUT = Message(
    "If the home team always has the same colour on board 1, first add or edit the league with {colour}. "
    "Columns headed home player and away player need no answer.",
    colour=Fill(Field.FIRST_COLOUR),
)


class _Board(NamedTuple):
    line: int
    card: CardRow
    round: int | None
    date: Day | None
    white: int
    black: int | None
    """It is None where the other side defaulted without a name."""
    result: Result | None
    game_id: int | None


class Cards:
    """They are written before the file's games, and note their news in the import's effects."""

    def __init__(
        self, change: Change, read: GameFile, file: SheetFile, plan: Plan, effects: Effects, answers: Answers
    ) -> None:
        self._change, self._read, self._effects, self._answers = change, read, effects, answers
        self.questions: list[Question] = []
        """While one is open, what is written is to be rolled back."""
        self.written: list[CardLine] = []
        self.our_newcomers: set[int] = set()
        """These are the file's new names that played for one of the club's teams."""
        by_event = defaultdict[int, list[_Board]](list)
        for event_id, board in self._boards(file, plan) if read.cards else ():
            by_event[event_id].append(board)
        for event_id, boards in by_event.items():
            self._fill(self._as_a_league(get_event(change, event_id)), boards)
        if self.written:
            change.say(Message("  boards put on match cards: {count:,}", code="cards-filled", count=len(self.written)))

    def _boards(self, file: SheetFile, plan: Plan) -> Iterator[tuple[int, _Board]]:
        """A row that is a stored game stands for that game as it now is, with its corrections."""
        change, cards = self._change, self._read.cards
        stored = {game.id: game for game in games.games_with_ids(change.store, filter(None, plan.game_ids))}
        stored |= {game.id: game for _, game in plan.corrections}
        for line, row, game_id in zip(file.lines, file.rows, plan.game_ids, strict=True):
            game = stored.get(game_id or 0)
            white, black, *_ = *(row if not game or {*game.players} == {*row.players} else game).players, None
            if (event_id := (game or row).event_id or row.event_id) and white and not (game and game.voided):
                now = game or row
                yield event_id, _Board(line, cards[line], now.round, now.date, white, black, now.result, game_id)
        for each in self._read.unplayed:
            sides = [change.roster.called(name_key(side.name)) for side in (each.white, each.black)]
            if (event := event_called(change, each.event or "")) and all(len(side) == 1 for side in sides):
                ids = sides[0][0].id, sides[1][0].id
                yield event.id, _Board(each.line, cards[each.line], each.round, each.date, *ids, None, None)

    def _as_a_league(self, event: StoredEvent) -> StoredEvent:
        if event.system is None:
            event.system, event.tiebreaks = WITH_TEAMS.key, None
            self._effects.leagues.append(event.id)
        if not system_in_effect(event.system).has_teams:
            sentence = "{file} holds the boards of team matches, but {name} is not a league. Name another event."
            raise Refusal(sentence, Field.EVENT, code="not-a-league", file=self._read.name, name=event.name)
        return event

    def _fill(self, event: StoredEvent, boards: Sequence[_Board]) -> None:
        league, store = league_of(self._change, event.id), self._change.store
        match_of_game = {line.game.id: each.id for each in league.matches for line in each.lines if line.game}
        cards = defaultdict[tuple[object, ...], list[_Board]](list)
        for board in boards:
            cards[board.card.home, board.card.away, board.round or board.date].append(board)
        stored, matches = leagues.matches_of(store, event.id), list[tuple[StoredMatch, list[_Board]]]()
        for own in cards.values():
            self._check(own, event)
            known = store.get(StoredMatch, next(filter(None, (match_of_game.get(b.game_id or 0) for b in own)), None))
            matches.append((known or self._match(event, own, stored), own))
        in_the_file = {match.id for match, _ in matches}
        others = (each for each in league.matches if each.id not in in_the_file)
        teams_of = {player: {team} for each in others for team in each.teams for player in each.players_of(team)}
        for match, own in matches:
            for player in (player for board in own for player in (board.white, board.black) if player):
                teams_of[player] = teams_of.get(player, set(match.teams)) & set(match.teams)
        for match, own in matches:
            empty = [each for board in own for each in self._read.empty_boards.get(board.line, ())]
            before, longest = match.as_dict(), max([each.board for each in empty] + [each.card.board for each in own])
            match.boards = match.boards if event.boards else max(match.boards or 0, longest)
            match.round, match.date = match.round or own[0].round, match.date or own[0].date
            if match.as_dict() != before and match.id not in self._effects.matches:
                self._effects.matches_changed.append((before, match.as_dict()))
            for board, white_is_home in zip(own, self._sides(event, match, own, teams_of), strict=True):
                self._write_board(match, board, white_is_home)
            for each in empty:
                self._write(CardLine(match_id=match.id, number=each.board, home_colour=WHITE, result=DOUBLE_FORFEIT))
        league = league_of(self._change, event.id)
        ours = {player for team in league.ours for each in league.matches_of(team) for player in each.players_of(team)}
        self.our_newcomers |= ours & set(self._effects.players)
        if disputed := [str(each.id) for each in league.matches if each.is_disputed]:
            sentence = "The cards of these matches do not add up to the scores that were entered: {ids}."
            self._change.warn(Message(sentence, code="card-against-score", ids=", ".join(disputed)))

    def _check(self, card: Sequence[_Board], event: StoredEvent) -> None:
        problems, seen = [], set[tuple[str, int]]()
        rows = [(each.line, each.card.board, (each.white, each.black)) for each in card]
        rows += [(*empty, (0, None)) for each in card for empty in self._read.empty_boards.get(each.line, ())]
        for line, number, players in sorted(rows):
            seats = {("board", number), *(("player", each) for each in players if each)}
            if seats & seen:
                sentence = "This match has the board, or one of its players, on an earlier line. Correct one of them."
                problems.append(Problem(line, Message(sentence, code="player-on-two-boards")))
            if event.boards and number > event.boards:
                sentence = "The boards of a match in {name} are 1 to {size}. Correct the row, or the league."
                problems.append(
                    Problem(line, Message(sentence, code="no-such-board", name=event.name, size=event.boards))
                )
            seen |= seats
        reading.settle_problems(self._change, self._read, problems, skip_bad=False)

    def _match(self, event: StoredEvent, card: Sequence[_Board], stored: list[StoredMatch]) -> StoredMatch:
        first = card[0]
        home, away = (self._team(event, name) for name in first.card[:2])
        if home == away:
            sentence = "{name} cannot play against itself. Name two teams."
            problem = Problem(first.line, Message(sentence, code="team-against-itself", name=first.card.home))
            raise reading.BadRows(self._read, [problem])
        for each in sorted(stored, key=lambda each: each.date != first.date):
            is_then = each.round == first.round if each.round and first.round else each.date in (None, first.date)
            if each.teams == (home, away) and is_then:
                return each
        stored.append(self._change.store.add(StoredMatch(event_id=event.id, home_id=home, away_id=away)))
        self._effects.matches.append(stored[-1].id)
        return stored[-1]

    def _team(self, event: StoredEvent, name: str) -> int:
        if not (team := team_called(self._change, event.id, name)):
            self._effects.teams.append((team := new_team(self._change, event.id, name)).id)
            warn_of_a_like_team(self._change, team)
        return team.id

    def _sides(
        self, event: StoredEvent, match: StoredMatch, card: Sequence[_Board], teams_of: Mapping[int, set[int]]
    ) -> list[bool]:
        """Says for each board whether White is the home player.

        Columns of White and Black do not say. A player's other matches do, or the card as it is stored, or the
        league's first colour if that was given. Otherwise the organiser is asked.
        """

        def evidence(board: _Board) -> list[bool]:
            if board.card.home_is_first:
                return [board.card.white_is_first] * 2
            sides = (teams_of[board.white], True), (teams_of.get(board.black or 0, set()), False)
            return [(match.home_id in teams) == is_white for teams, is_white in sides if len(teams) == 1]

        def has_white_on_odd_boards(board: _Board, is_home: bool) -> bool:
            """A lone winner stands as White, whichever column had them."""
            return is_home ^ (board.black is None and not board.card.white_is_first) ^ (board.card.board % 2 == 0)

        votes = Counter(has_white_on_odd_boards(board, side) for board in card for side in evidence(board))
        usual = votes[True] > votes[False]
        if votes[True] == votes[False] and not card[0].card.home_is_first:
            lines = self._change.store.find(CardLine, match_id=match.id)
            at_home = {player: player == each.home_id for each in lines for player in each.players}
            if known := next((board for board in card if board.white in at_home), None):
                usual = has_white_on_odd_boards(known, at_home[known.white])
            elif event.first_colour:
                usual = event.first_colour == WHITE
            else:
                usual = has_white_on_odd_boards(card[0], self._is_said_to_be_home(card[0]))
        # One who has played for two teams misleads, so a board leaves the pattern only if both its players say so.
        return [
            said[0] if said in ([True, True], [False, False]) else has_white_on_odd_boards(board, usual)
            for board in card
            for said in [evidence(board)]
        ]

    def _is_said_to_be_home(self, board: _Board) -> bool:
        home, away = board.card[:2]
        text = Message(
            "{file}, line {line}: nothing shows who played for whom in {home} v {away}. Whose player is {name}?",
            code="whose-player",
            file=self._read.name,
            line=board.line,
            home=home,
            away=away,
            name=self._change.roster.name(board.white),
        )
        key = f"sides-{board.white}-{board.line}"
        answer, choices = self._answers.given(key), [Choice("home", home), Choice("away", away)]
        self.questions.append(Question(key, text, choices, {"line": board.line}, _WAY_OUT, answer=answer))
        return answer == "home"

    def _write_board(self, match: StoredMatch, board: _Board, white_is_home: bool) -> None:
        home, away = (board.white, board.black) if white_is_home else (board.black, board.white)
        default = None
        if board.black is None and board.result:
            won = HALF_POINTS[board.result][0] == 2
            default = DOUBLE_FORFEIT if not won else WHITE_BY_FORFEIT if white_is_home else BLACK_BY_FORFEIT
        seats = {"home_id": home, "away_id": away, "home_colour": WHITE if white_is_home else BLACK}
        self._write(CardLine(match_id=match.id, number=board.card.board, result=default, **seats))

    def _write(self, line: CardLine) -> None:
        """A line that was typed or corrected by hand stays, and so does its game's place on the card."""
        store, facts = self._change.store, attrgetter("number", "home_id", "away_id", "result")
        lines = store.find(CardLine, match_id=line.match_id)
        in_the_way = [each for each in lines if each.number == line.number or {*each.players} & {*line.players}]
        if any(facts(each) == facts(line) or not (each.import_id or each in self.written) for each in in_the_way):
            return
        self._effects.lines_replaced += [each.as_dict() for each in in_the_way]
        store.delete(*in_the_way)
        self.written.append(store.add(line))
        self._effects.lines.append((line.match_id, line.number))


def take_back_matches(change: Change, import_id: int, effects: Effects) -> int:
    """The result is the number of matches that go. What was changed since, by hand or by another file, stays."""
    store, current = change.store, change.roster.current
    store.delete_all(CardLine, import_id=import_id)
    for row in effects.lines_replaced:
        sides = {side: row[side] and current(row[side]).id for side in ("home_id", "away_id")}
        is_free = not store.get(CardLine, (row["match_id"], row["number"])) and len({*sides.values()}) == 2
        if is_free and store.get(StoredMatch, row["match_id"]):
            store.add(CardLine(**row | sides))
    for before, after in reversed(effects.matches_changed):
        if match := store.get(StoredMatch, before["id"]):
            _put_back(change, match, before, after)
    removed = 0
    for match in filter(None, (store.get(StoredMatch, each) for each in effects.matches)):
        if store.find(CardLine, match_id=match.id) or (match.filed and match.filed["import"] != import_id):
            sentence = "Match {id} has been given a card or a later file's row, and stays."
            change.warn(Message(sentence, code="match-stays", id=match.id))
        else:
            store.delete(match)
            removed += 1
    for former in filter(None, (store.get(Team, each) for each in effects.teams_renamed)):
        leagues.current_team(store, former.id).name = former.name
        store.delete(former)
    for team in filter(None, (store.get(Team, each) for each in reversed(effects.teams))):
        if not leagues.team_is_in_use(store, team):
            store.delete(team)
    for event in filter(None, (store.get(StoredEvent, each) for each in effects.leagues)):
        event.system = event.system if store.find(StoredMatch, event_id=event.id) else None
    return removed


def _put_back(change: Change, match: StoredMatch, before: Mapping[str, object], after: Mapping[str, object]) -> None:
    edits = {key: value for key, value in before.items() if value != after[key] == getattr(match, key)}
    if match.removed or edits.keys().isdisjoint(("home_id", "away_id", "round", "date")):
        match.update(edits)
        return
    now = league_of(change, match.event_id).match(match.id)
    apply_edits(change, match, now, edits)  # type: ignore[arg-type]
    match.update(edits)
