"""Finding and listing imports."""

from app.domain.errors import Refusal
from app.domain.limits import MAX_ID
from app.domain.remedies import Action, Do
from app.ledger.transaction.ledger import Ledger
from app.storage import imports, sheets
from app.storage.models import Import as Import
from app.storage.models import SheetVersion

_RECENT_SHEETS = 50


def list_imports(ledger: Ledger) -> list[Import]:
    return imports.all_imports(ledger.store)


def recent_sheets(ledger: Ledger) -> list[SheetVersion]:
    """The last version of each, newest first."""
    return sheets.last_versions(ledger.store, _RECENT_SHEETS)


def get_import(ledger: Ledger, import_id: int) -> Import:
    if 0 < import_id < MAX_ID and (record := ledger.store.get(Import, import_id)):
        return record
    raise Refusal("There is no import {id}. {imports} shows the ids.", id=import_id, imports=Do(Action.LIST_IMPORTS))
