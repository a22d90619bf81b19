"""The desk as a Flask application."""

from pathlib import Path

from flask import Flask

from app.ledger.transaction.ledger import reading
from app.web.desk import assets, failures, guards
from app.web.desk.features import (
    attendance,
    backups,
    boards,
    cards,
    close,
    club,
    doubles,
    endings,
    events,
    exports,
    games,
    hall,
    home,
    imports,
    leagues,
    news,
    night,
    noticeboard,
    online,
    pairing_rules,
    player_forms,
    players,
    ratings,
    rules,
    start,
    strengths,
    tools,
)
from app.web.desk.importing.uploads import MAX_PASTED_BYTES, MAX_UPLOAD_MEGABYTES, Uploads
from app.web.desk.state import Desk, Program

_FEATURES = (
    hall,
    start,
    strengths,
    backups,
    exports,
    assets,
    home,
    news,
    night,
    attendance,
    boards,
    noticeboard,
    pairing_rules,
    imports,
    close,
    online,
    ratings,
    rules,
    tools,
    players,
    player_forms,
    games,
    doubles,
    endings,
    events,
    leagues,
    cards,
    club,
)


def create_app(ledger: Path | None, scratch: Path, program: Program | None = None, *, must_open: bool = True) -> Flask:
    """Uploads are kept in `scratch`. Without `must_open`, a ledger that cannot be read is left to the pages."""
    desk = Desk(ledger and ledger.absolute(), Uploads(scratch), program or Program())
    if ledger and must_open:
        with reading(ledger) as opened:
            desk.club = opened.name
    application = Flask(__name__, static_folder=None)
    application.config.update(
        TRUSTED_HOSTS=guards.HOSTS,
        MAX_FORM_MEMORY_SIZE=MAX_PASTED_BYTES,
        MAX_CONTENT_LENGTH=MAX_UPLOAD_MEGABYTES * 1024**2,
    )
    application.extensions["desk"] = desk
    application.before_request(guards.require_the_token)
    application.before_request(desk.uploads.discard_expired)
    application.after_request(guards.add_headers)
    failures.install(application)
    for feature in _FEATURES:
        application.register_blueprint(feature.routes)
    return application
