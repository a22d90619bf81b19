"""Starting a ledger, and naming its club."""

from pathlib import Path

from app.domain.actors import Actor
from app.domain.errors import Refusal
from app.domain.language import ENGLISH
from app.domain.names import checked_name
from app.domain.publicity import ShortNames
from app.ledger.log.deed import Typed
from app.ledger.log.deeds.club import ClubRenamed, LedgerStarted
from app.ledger.perform import Approval, perform
from app.ledger.transaction.change import Change
from app.rating.rules import Rules
from app.storage.club import add_rule_version, save_choice
from app.storage.files import schema
from app.storage.files.backups import replacing_database
from app.storage.files.connection import OTHER_FILE, explaining_failures
from app.storage.models import Club


def create_ledger(
    path: Path, name: str, rules: Rules, actor: Actor = Actor.TERMINAL, language: str = ENGLISH.code
) -> None:
    name = checked_name(name, "club's name")
    if path.exists() or path.is_symlink():
        raise Refusal(
            "{path} already exists, and was not touched. Name another file with {db}.",
            code="ledger-exists",
            path=path,
            db=OTHER_FILE,
        )

    def begin(change: Change) -> None:
        change.store.add(Club(name=name))
        add_rule_version(change.store, None, rules)
        change.log(LedgerStarted(Typed(name), Typed(rules.name)))
        if language != ENGLISH.code:
            save_choice(change.store, "language", language)
        # Rules that start everybody alike are those of a school, which seldom records birth years.
        if rules.newcomer_rating is not None:
            save_choice(change.store, "short_names", ShortNames.EVERYBODY)

    with replacing_database(path) as scratch, explaining_failures(path):
        schema.migrate(scratch, schema.CURRENT_FORMAT)
        perform(scratch, begin, Approval(actor=actor))


def rename_club(change: Change, name: str) -> None:
    name = checked_name(name, "club's name")
    change.tell(ClubRenamed(Typed(change.name), Typed(name)))
    change.store.club.name = name
