"""The list of imports."""

from collections.abc import Iterable

from app.ledger.imports.mappings import Remembered
from app.ledger.imports.queries import Import
from app.reports.report import ID, Column, Report, time_column


def imports_report(imports: Iterable[Import]) -> Report:
    columns = (
        ID,
        time_column("at", "When"),
        Column("kind", "Kind"),
        Column("file", "File"),
        Column("added", "Added", "number"),
        Column("undone", "State", display=lambda row: "undone" if row["undone"] else ""),
    )
    rows = [{**record.as_dict(), "at": record.at, "file": record.file_name} for record in imports]
    return Report("Imports", columns, rows, empty="Nothing has been imported.")


def meanings_report(remembered: Iterable[Remembered]) -> Report:
    columns = (
        Column("word", "Word"),
        Column("meaning", "Means"),
        Column("file", "Only in"),
        Column("import", "Import", "number"),
    )
    rows = [{**each.means._asdict(), "file": each.means.file or None, "import": each.import_id} for each in remembered]
    return Report("Remembered answers", columns, rows, empty="No answer about a word is remembered.")
