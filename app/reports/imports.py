"""The list of imports."""

from collections.abc import Iterable

from app.ledger.imports.queries import ImportRecord
from app.reports.columns import ID, time_column
from app.reports.report import Column, Report


def imports_report(imports: Iterable[ImportRecord]) -> Report:
    columns = (
        ID,
        time_column("at", "When"),
        Column("kind", "Kind"),
        Column("file", "File"),
        Column("added", "Added", "number"),
        Column("undone", "State", display=lambda row: "undone" if row["undone"] else ""),
    )
    rows = [{**record._asdict(), "file": record.file_name} for record in imports]
    return Report("Imports", columns, rows, empty="Nothing has been imported.")
