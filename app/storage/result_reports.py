"""The results that members have reported from the hall. One row holds what both players say of one game."""

from typing import NamedTuple

from app.domain.boards import BoardKey, RoundKey
from app.domain.claims import Claim, Verdict
from app.domain.colours import BLACK, WHITE, Colour
from app.domain.lists import ListName
from app.domain.months import Day
from app.storage.store import Store


class ResultReport(NamedTuple):
    id: int
    date: Day
    white_id: int
    black_id: int
    list_name: ListName | None = None
    event_id: int | None = None
    round: int | None = None
    board: int | None = None
    last_game: int = 0
    white_says: Claim | None = None
    black_says: Claim | None = None
    white_form: str | None = None
    black_form: str | None = None
    colours_disputed_by: Colour | None = None
    verdict: Verdict = Verdict.WAITING
    game_id: int | None = None

    @property
    def players(self) -> tuple[int, int]:
        return self.white_id, self.black_id

    @property
    def board_key(self) -> BoardKey | None:
        if self.board is None:
            return None
        return BoardKey(RoundKey(self.event_id, self.round, None if self.event_id else self.date), self.board)

    def colour_of(self, player: int) -> Colour:
        return WHITE if player == self.white_id else BLACK

    def opponent_of(self, player: int) -> int:
        return self.black_id if player == self.white_id else self.white_id

    def claim_of(self, player: int) -> Claim | None:
        return self.white_says if player == self.white_id else self.black_says

    def form_of(self, player: int) -> str | None:
        return self.white_form if player == self.white_id else self.black_form

    def with_claim(self, player: int, claim: Claim | None, form: str | None = None) -> "ResultReport":
        if player == self.white_id:
            return self._replace(white_says=claim, white_form=form or self.white_form)
        return self._replace(black_says=claim, black_form=form or self.black_form)


_COLUMNS = ", ".join(ResultReport._fields)


def save_report(store: Store, report: ResultReport) -> ResultReport:
    """One with the id 0 is new, and comes back with its own."""
    marks = ", ".join(f":{column}" for column in ResultReport._fields)
    statement = f"INSERT OR REPLACE INTO result_reports ({_COLUMNS}) VALUES ({marks})"
    return report._replace(id=store.sql(statement, report._asdict() | {"id": report.id or None}).lastrowid or 0)


def report_with_id(store: Store, report_id: int) -> ResultReport | None:
    return next(iter(_select(store, "id = ?", report_id)), None)


def reports_of_player(store: Store, player: int, date: Day) -> list[ResultReport]:
    """Those of this day, and any that still wait."""
    return _select(store, "(date = ? OR verdict = 'waiting') AND ? IN (white_id, black_id)", date, player)


def reports_of_day(store: Store, date: Day) -> list[ResultReport]:
    """And any that still wait."""
    return _select(store, "date = ? OR verdict = 'waiting'", date)


def undecided_reports(store: Store) -> list[ResultReport]:
    return _select(store, "verdict = 'waiting'")


def games_accepted_on(store: Store, date: Day) -> set[int]:
    return set(store.column("SELECT game_id FROM result_reports WHERE date = ? AND game_id IS NOT NULL", [date]))


def _select(store: Store, condition: str, *parameters: object) -> list[ResultReport]:
    rows = store.sql(f"SELECT {_COLUMNS} FROM result_reports WHERE {condition} ORDER BY +id", parameters)
    return [
        each._replace(
            list_name=each.list_name and ListName(each.list_name),
            white_says=each.white_says and Claim(each.white_says),
            black_says=each.black_says and Claim(each.black_says),
            colours_disputed_by=each.colours_disputed_by and Colour(each.colours_disputed_by),
            verdict=Verdict(each.verdict),
        )
        for each in map(ResultReport._make, rows)
    ]
