"""The log."""

from collections.abc import Sequence

from app.ledger.history import LogRecord
from app.reports.report import Column, Report, time_column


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
