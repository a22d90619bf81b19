"""Starting a ledger."""

import os
from pathlib import Path

from app.domain.errors import Refusal
from app.domain.names import checked_name
from app.ledger.transaction.change import Change
from app.ledger.transaction.perform import perform
from app.rating.rules import Rules
from app.storage import schema
from app.storage.backups import replacing_database
from app.storage.connection import explaining_failures
from app.storage.models import Club, RuleVersion


def create_ledger(path: Path, name: str, rules: Rules) -> None:
    name = checked_name(name, "club's name")
    if path.exists() or path.is_symlink():
        raise Refusal(f"{path} already exists, and was not touched. Name another file with --db FILE.")

    def begin(change: Change) -> None:
        change.session.add(Club(id=1, name=name, salt=os.urandom(16).hex(), game_count=0))
        change.session.add(RuleVersion(from_month=None, settings=rules.as_stored()))
        change.record("init", f"Ledger of {name}, under the {rules.name} rules.")

    with replacing_database(path) as scratch, explaining_failures(path):
        schema.migrate(scratch, schema.CURRENT_FORMAT)
        perform(scratch, begin)


def rename_club(change: Change, name: str) -> None:
    name = checked_name(name, "club's name")
    change.report("club", f"Club renamed from {change.club.name} to {name}.")
    change.club.name = name
