from collections.abc import Iterable, Mapping

from app.ledger.rounds.queries import EntrantRow
from app.reports.report import Column, Report


def entrants_report(title: str, entrants: Iterable[EntrantRow], names: Mapping[int, str], club: str = "") -> Report:
    columns = (
        Column("start", "Start", "number"),
        Column("id", "Id", "number", "programs"),
        Column("name", "Name"),
        Column("withdrawn", "Note", display=lambda row: "withdrawn" if row["withdrawn"] else ""),
    )
    rows = [
        {"start": each.start_number, "id": each.player, "name": names[each.player], "withdrawn": each.withdrawn}
        for each in entrants
    ]
    return Report(title, columns, rows, club, "Entrants", empty="Nobody is entered yet.")
