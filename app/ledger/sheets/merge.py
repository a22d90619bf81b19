"""The three-way merge of a file, the last version of its sheet and the games. It plans, and writes nothing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from app.domain.errors import Refusal
from app.domain.questions import Answer, Answers, Question
from app.domain.remedies import Field
from app.domain.results import ZERO_BYE, DateSource
from app.ledger.door import Arrival, Door, Finding, Seat
from app.ledger.games.rows import (
    MOST_EDITS,
    Row,
    adds_to,
    differences,
    distance,
    remembered,
    row_of,
    with_changes,
    with_gaps_filled,
)
from app.ledger.sheets.matching import Gaps, Pairs, closest_pairs, from_end_to_end, same_rows
from app.ledger.sheets.questions import Wording
from app.ledger.sheets.stored_games import Likeness, games_like
from app.ledger.sheets.versions import Sheet, SheetFile
from app.ledger.transaction.ledger import Ledger
from app.storage import games
from app.storage.games import StoredGame
from app.storage.sheets import ids_in


@dataclass
class Plan:
    game_ids: list[int | None]
    """Each row has the stored game that it is."""
    sheet: Sheet | None = None
    questions: list[Question] = field(default_factory=list)
    absences: set[int] = field(default_factory=set)
    """These rows are neither stored games nor new ones."""
    fills: list[tuple[StoredGame, StoredGame]] = field(default_factory=list)
    corrections: list[tuple[StoredGame, StoredGame]] = field(default_factory=list)
    """Each has the game before and after, which may be void."""
    cells: dict[int, Row] = field(default_factory=dict)
    """These rows, by game, will say something else than their games."""
    different: list[tuple[int, int]] = field(default_factory=list)
    """Each pair is a new row, and a game that it was said not to be."""
    seats: dict[int, Seat] = field(default_factory=dict)
    """By new row, the board that it fills, although it does not name that board's event."""
    beside_boards: list[int] = field(default_factory=list)
    """These new rows leave a board of their two players waiting."""
    gone: list[StoredGame] = field(default_factory=list)
    void_already: list[StoredGame] = field(default_factory=list)
    undated: list[tuple[StoredGame, StoredGame]] = field(default_factory=list)
    """These games keep a date that only stood in, although their rows now have one."""
    has_caught_up: bool = False
    """A row was edited to say what its game has come to be."""
    is_unchanged: bool = False
    """The file has just the rows of the sheet's last version."""

    def new_rows(self) -> list[int]:
        return [row for row, game in enumerate(self.game_ids) if game is None and row not in self.absences]

    def ids_with_new_games(self, first_id: int) -> list[int]:
        """`ids_with_new_games` gives the ids of the rows' games in their order, if the new ones are numbered from
        here.
        """
        coming = count(first_id)
        return [game or next(coming) for row, game in enumerate(self.game_ids) if row not in self.absences]

    def different_games(self, added: Sequence[int]) -> list[tuple[int, int]]:
        """`different_games` gives `different`, with the ids that the new rows were given."""
        ids = dict(zip(self.new_rows(), added, strict=True)) if self.different else {}
        return [(ids[row], game) for row, game in self.different if row in ids]


class Merge:
    """`number` tells the questions of several files apart. A redated tournament's games all take the file's dates."""

    def __init__(
        self, ledger: Ledger, file: SheetFile, sheet: Sheet | None, answers: Answers, number: int, is_redated: bool
    ) -> None:
        self._ledger, self._file, self._sheet, self._answers, self._number = ledger, file, sheet, answers, number
        self._plan, self._wording = Plan([None] * len(file.rows), sheet), Wording(ledger, file)
        self._is_redated = is_redated
        self._old, self._ids = (sheet.rows, sheet.game_ids) if sheet else ([], [])
        self._taken: set[int] = set()
        self._moves: list[tuple[StoredGame, StoredGame]] = []
        self._dates_key = f"{number}-dates"

    def plan(self, *, are_new: bool) -> Plan:
        plan, sheet = self._plan, self._sheet
        same = self._tie_same_rows(sheet) if sheet else {}
        likenesses = games_like(self._ledger, self._file, plan.new_rows(), sheet, are_new=are_new)
        found = set()
        for each in likenesses:
            if each.is_certain and self._is_free(each):
                found.add(each.position)
                self._tie(each.position, each.game, each.game, row_of(each.game))
        if sheet:
            self._review(sheet, same, found, likenesses)
        if not any(question.is_open for question in plan.questions):
            self._ask_about(likenesses)
        if not (self._file.is_tournament or any(question.is_open for question in plan.questions)):
            self._find_boards()
        self._ask_about_dates()
        if self._file.is_tournament:
            self._leave_out_absences()
        if sheet:
            self._settle_what_has_gone(sheet, len(same))
        return plan

    def _tie_same_rows(self, sheet: Sheet) -> Pairs:
        rows, ids = self._file.rows, self._ids
        if self._is_redated:
            self._old = [row._replace(date_source=DateSource.INFERRED) for row in self._old]
        absent = {place for place, game in enumerate(ids) if game in sheet.absent}
        # A tournament lists its games by player, and the first format did not keep the order of rows.
        in_order = not self._file.is_tournament and sheet.version.fingerprint is not None
        same = same_rows(self._old, rows, absent, in_order=in_order)
        for position, place in same.items():
            self._plan.game_ids[position] = ids[place]
            self._taken.add(ids[place])
        touched = {
            position: place
            for position, place in same.items()
            if self._is_redated
            or place in absent
            or ids[place] in sheet.astray
            or adds_to(self._old[place], rows[position])
        }
        stored = self._games(touched.values())
        for position, place in touched.items():
            self._tie(position, stored[place], stored[place], self._old[place], is_news=place in absent)
        return same

    def _review(self, sheet: Sheet, same: Pairs, found: set[int], likenesses: Sequence[Likeness]) -> None:
        """If rows have gone and others are new, only the organiser knows which were edited.

        The `found` rows are games from elsewhere. If one of them was edited into that, its old game is a double.
        """
        answers, lines, new = self._answers, self._file.lines, self._plan.new_rows()
        left = [place for place, game in enumerate(self._ids) if game not in self._taken] if new or found else []
        proposals = self._proposals(sheet, left, new, found, same)
        stored = self._games({*proposals.values(), *(place for place in left if self._ids[place] not in sheet.absent)})
        for position, place in list(proposals.items()):
            row, game = self._file.rows[position], stored[place]
            has_caught_up = differences(self._old[place], row) and not differences(row_of(game), row)
            if has_caught_up and position not in found:
                self._tie(position, game, game, self._old[place])
                del proposals[position], stored[place]
        proposed, new = set(proposals.values()), sorted({*self._plan.new_rows(), *proposals})
        gone = {place: game for place, game in sorted(stored.items()) if not game.voided or place in proposed}
        paired = self._paired_by_hand(new, gone, likenesses)
        if not (gone and new):
            return
        claimed = set(paired.values())
        proposals = {at: place for at, place in proposals.items() if place not in claimed} | paired
        key, offered = f"{self._number}-rows", list(gone.values())
        for_all = answers.by_key.get(key) or answers.for_all
        given = {at: Answer.REPLACE if at in paired else answers.given(self._key(at), lines[at]) for at in new}
        lines_with_games = {lines[each.position] for each in likenesses} | {lines[at] for at in proposals}
        # One answer is enough to show that the review was seen. Rows that are like no game are then new.
        unlike = Answer.KEEP if for_all or any(given.values()) else None
        rematches, parts = from_end_to_end(self._old, self._file.rows, same, proposals), []
        for at in new:
            answer, proposal = given[at] or for_all, None
            if at in rematches and for_all != Answer.KEEP:
                answer = given[at]
            if at not in proposals:
                lacks_a_game = given[at] not in (None, Answer.KEEP) and lines[at] not in lines_with_games
                answer = None if lacks_a_game else unlike
            elif self._plan.game_ids[at]:
                proposal = self._settle_a_double(gone[proposals[at]], answer)
            else:
                proposal = self._settle(at, gone[proposals[at]], self._old[proposals[at]], answer)
            parts.append(self._wording.row_question(self._key(at), at, proposal, answer, offered, at in rematches))
        self._plan.questions.append(self._wording.review(key, offered, parts, for_all))

    def _proposals(self, sheet: Sheet, left: Sequence[int], new: Sequence[int], found: set[int], same: Pairs) -> Pairs:
        """A void game is proposed only for a row that is very like it, and a lost row only where it stood."""
        lost = [place for place in left if self._ids[place] in sheet.absent]
        gone = [place for place in left if self._ids[place] not in sheet.absent]
        live = [place for place in gone if self._ids[place] not in sheet.voided]
        gaps, pairs = Gaps(same), dict[int, int]()

        def propose(olds: Sequence[int], news: Sequence[int], edits: int, anywhere: bool = True) -> None:
            taken = set(pairs.values())
            if free := [place for place in olds if place not in taken]:
                news = [position for position in news if position not in pairs]
                pairs.update(closest_pairs(self._old, self._file.rows, free, news, gaps, edits, anywhere=anywhere))

        propose(gone, new, 0)
        propose(lost, new, 0, anywhere=False)
        propose(gone, new, 1)
        propose(live, sorted(found), 1)
        propose(live, new, MOST_EDITS)
        if lost and any(self._ids[place] in sheet.absent for place in (*same.values(), *pairs.values())):
            propose(lost, new, MOST_EDITS, anywhere=False)
        return pairs

    def _settle_a_double(self, game: StoredGame, answer: str | None) -> tuple[StoredGame, StoredGame]:
        void = game._replace(voided=True)
        if answer == Answer.REPLACE:
            self._plan.corrections.append((game, void))
            self._taken.add(game.id)
        return game, void

    def _paired_by_hand(self, new: Sequence[int], gone: dict[int, StoredGame], likenesses: Sequence[Likeness]) -> Pairs:
        answers, lines, rows = self._answers, self._file.lines, self._file.rows
        places, paired = {game.id: place for place, game in gone.items()}, {}
        wanted = [([at for at in new if lines[at] == line], line, game) for line, game in answers.pairs.items()]
        for position in new if answers.by_key else ():
            kind, _, game = answers.by_key.get(self._key(position), "").partition("-")
            if kind == "game" and game.isdecimal() and len(game) < 19:
                wanted.append(([position], lines[position], int(game)))
        for positions, line, game_id in wanted:
            if positions and (place := places.pop(game_id, None)) is not None:
                paired[min(positions, key=lambda at: distance(self._old[place], rows[at]))] = place
            elif positions and not any(each.game.id == game_id for each in likenesses if each.position in positions):
                raise Refusal(
                    "Line {line} cannot correct game {id}: that game has another row, or is none of this sheet's. "
                    "Nothing was imported.",
                    Field.REPLACE_LINE,
                    code="no-such-game-for-line",
                    line=line,
                    id=game_id,
                )
        return paired

    def _ask_about(self, likenesses: Iterable[Likeness]) -> None:
        answers, declined, asked = self._answers, set(self._plan.different), []
        for each in likenesses:
            position, game, line = each.position, each.game, self._file.lines[each.position]
            if self._is_free(each) and (position, game.id) not in declined:
                declined.add((position, game.id))
                key = f"{self._key(position)}-{game.id}"
                by_pair = line in answers.pairs and (Answer.REPLACE if answers.pairs[line] == game.id else Answer.KEEP)
                answer = by_pair or answers.to(key, line)
                proposal = self._settle(position, game, each.before, answer)
                asked.append((position, self._wording.row_question(key, position, proposal, answer)))
        self._plan.questions += [question for _, question in sorted(asked, key=lambda each: each[0])]

    def _find_boards(self) -> None:
        """Where two have several rows on one day, the file does not show which of them was the board's game."""
        plan, rows, new = self._plan, self._file.rows, self._plan.new_rows()
        door = Door(self._ledger, [rows[position] for position in new])
        places = {at: door.place(Arrival(rows[at]), among=()) for at in door.with_boards_elsewhere(rows, new)}
        results = defaultdict(set)
        for at, place in places.items():
            if place.finding is Finding.FILLS_A_BOARD:
                results[place.seats[0].board.key].add(rows[at].result)
        taken = set()
        for at in sorted(places, key=lambda at: places[at].finding is not Finding.FILLS_A_BOARD):
            seats = [each for each in places[at].seats if each.round.key.event_id != (rows[at].event_id or 0)]
            if seat := next((each for each in seats if each.board.key not in taken), None):
                answer: str | None = Answer.REPLACE
                is_sure = places[at].finding is Finding.FILLS_A_BOARD and seat is seats[0]
                if not is_sure or len(results[seat.board.key]) > 1:
                    key = f"{self._key(at)}-board"
                    answer = self._answers.to(key, self._file.lines[at])
                    plan.questions.append(self._wording.board_question(key, at, seat, answer))
                if answer != Answer.KEEP:
                    plan.seats[at] = seat
                    taken.add(seat.board.key)
            if seats and at not in plan.seats:
                plan.beside_boards.append(at)

    def _ask_about_dates(self) -> None:
        """A redated tournament waits for the answer. A sheet that has gained dates goes on without one."""
        if self._moves:
            answer = self._answers.to(self._dates_key)
            if answer != Answer.REPLACE:
                answer = None if self._is_redated and answer != Answer.LEAVE else Answer.LEAVE
                self._plan.undated = self._moves
            self._plan.questions.append(self._wording.dates_question(self._dates_key, self._moves, answer))

    def _leave_out_absences(self) -> None:
        """A tournament's file calls an absence a zero-point bye. In a round that the ledger has, that is no news."""
        plan, rows = self._plan, self._file.rows
        known_rounds = {row.round for row, game in zip(rows, plan.game_ids, strict=True) if game}
        plan.absences = {at for at in plan.new_rows() if rows[at].result is ZERO_BYE and rows[at].round in known_rounds}

    def _settle_what_has_gone(self, sheet: Sheet, same: int) -> None:
        plan, answers, store = self._plan, self._answers, self._ledger.store
        gone = [game for game in self._ids if game not in self._taken and game not in sheet.absent]
        plan.is_unchanged = not gone and same == len(sheet.held) == len(plan.game_ids) - len(plan.absences)
        # The same file is imported once more to void the games that the last import reported as gone.
        gone = list(ids_in(sheet.content.missing)) if plan.is_unchanged else gone
        plan.gone = [game for game in games.games_with_ids(store, gone) if not game.voided]
        voiding = [game for game in plan.gone if answers.void_missing or game.id in answers.void]
        plan.corrections += [(game, game._replace(voided=True)) for game in voiding]
        rows = zip(self._ids, sheet.rows, strict=True)
        astray = {game: row for game, row in rows if game in sheet.astray and game not in self._taken}
        plan.cells |= {
            game.id: astray[game.id] for game in games.games_with_ids(store, astray) if row_of(game) != astray[game.id]
        }

    def _settle(
        self, position: int, game: StoredGame, old: Row | None, answer: str | None
    ) -> tuple[StoredGame, StoredGame]:
        """`_settle` gives the game, and what the row would make of it.

        While the question is open, the row is that game.
        """
        row = self._file.rows[position]
        after = with_changes(game, old, row) if old else game
        if old and self._has_a_better_date(row, after):
            after = after._replace(date=row.date, date_source=row.date_source)
        old = old or row_of(game)
        if answer in (None, Answer.REPLACE, Answer.LEAVE):
            self._tie(position, game, game if answer == Answer.LEAVE else after, old, was_asked=True)
        else:
            self._plan.different.append((position, game.id))
        return game, with_gaps_filled(after, old, row)

    def _tie(
        self,
        position: int,
        game: StoredGame,
        after: StoredGame,
        old: Row,
        *,
        was_asked: bool = False,
        is_news: bool = True,
    ) -> None:
        plan, row = self._plan, self._file.rows[position]
        plan.game_ids[position] = game.id
        self._taken.add(game.id)
        if game.voided and is_news:
            plan.void_already.append(game)
        if self._has_a_better_date(row, after):
            dated = after._replace(date=row.date, date_source=row.date_source)
            if not was_asked:
                self._moves.append((game, dated))
            if not was_asked and self._answers.to(self._dates_key, self._file.lines[position]) == Answer.REPLACE:
                after = dated
            else:
                row = row._replace(date=after.date, date_source=row_of(after).date_source)
        filled = with_gaps_filled(after, old, row)
        if filled != game:
            (plan.fills if after == game else plan.corrections).append((game, filled))
        if (cells := remembered(row, row_of(filled))) != row_of(filled):
            plan.cells[game.id] = cells
        elif self._sheet and game.id in self._sheet.astray and (differences(old, row) or adds_to(old, row)):
            plan.has_caught_up = True

    def _has_a_better_date(self, row: Row, game: StoredGame) -> bool:
        return row.date != game.date and (self._is_redated or (row.is_dated and not row_of(game).is_dated))

    def _is_free(self, likeness: Likeness) -> bool:
        return self._plan.game_ids[likeness.position] is None and likeness.game.id not in self._taken

    def _games(self, places: Iterable[int]) -> dict[int, StoredGame]:
        place_of = {self._ids[place]: place for place in places}
        return {place_of[game.id]: game for game in games.games_with_ids(self._ledger.store, place_of)}

    def _key(self, position: int) -> str:
        return f"{self._number}-row-{position}"
