"""What was done to the ledger: its log and its imports."""

from collections.abc import Iterable, Sequence

from app.ledger.history import LogRecord
from app.ledger.imports.mappings import Remembered
from app.ledger.imports.undo import Import
from app.reports.report import ID, Column, Report, time_column


def log_report(records: Sequence[LogRecord]) -> Report:
    columns = (
        Column("id", "Id", "number", audience="programs"),
        time_column("at", "When"),
        Column("action", "Command", audience="programs"),
        Column("summary", "What", display=lambda row: " ".join(row["summary"].split())),
        Column("reason", "Why"),
        Column("note", "Private note", audience="all" if any(record.note for record in records) else "programs"),
        Column("actor", "By"),
    )
    return Report("Log", columns, [record._asdict() for record in records], empty="Nothing is logged.")


def imports_report(imports: Iterable[Import]) -> Report:
    columns = (
        ID,
        time_column("at", "When"),
        Column("kind", "Kind"),
        Column("file", "File"),
        Column("added", "Added", "number"),
        Column("undone", "State", display=lambda row: "undone" if row["undone"] else ""),
    )
    rows = [
        {"id": each.id, "at": each.at, "kind": each.kind, "file": each.file_name}
        | {"added": each.added, "undone": each.undone}
        for each in imports
    ]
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
