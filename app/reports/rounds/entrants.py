from collections.abc import Iterable, Mapping

from app.domain.language import phrase, tr
from app.ledger.rounds.queries import EntrantRow
from app.reports.report import Column, Report


def entrants_report(title: str, entrants: Iterable[EntrantRow], names: Mapping[int, str], club: str = "") -> Report:
    columns = (
        Column("start", phrase("Start", context="start number"), "number"),
        Column("id", "Id", "number", "programs"),
        Column("name", phrase("Name")),
        Column("withdrawn", phrase("Note"), display=lambda row: tr("withdrawn") if row["withdrawn"] else ""),
    )
    rows = [
        {"start": each.start_number, "id": each.player, "name": names[each.player], "withdrawn": each.withdrawn}
        for each in entrants
    ]
    return Report(title, columns, rows, club, tr("Entrants"), empty=tr("Nobody is entered yet."))
