"""The front page: what is waiting."""

from flask import Blueprint

from app.ledger.endings.running import open_events
from app.ledger.hall.statuses import waiting_reports
from app.ledger.history import read_log
from app.ledger.periods.status import status_of
from app.ledger.rounds.queries import outstanding_boards
from app.ledger.site.destination import site_state
from app.web.desk.next_step import backup_reminder, next_step
from app.web.desk.pages import render
from app.web.desk.state import desk, viewing

routes = Blueprint("home", __name__)

CHANGES_SHOWN = 5
EVENTS_SHOWN = 5


@routes.get("/")
def home() -> str:
    with viewing() as ledger:
        status, changes = status_of(ledger), read_log(ledger, last=CHANGES_SHOWN, in_words=True)
        events, outstanding = open_events(ledger), len(outstanding_boards(ledger))
        site = site_state(ledger, desk().ledger)
        reported = len(waiting_reports(ledger))
    return render(
        "home.html",
        status=status,
        site=site,
        step=next_step(status),
        reminder=backup_reminder(status),
        games_due=sum(period.games.total() for period in status.due),
        games_since=sum(period.games.total() for period in status.open_periods if period.month >= status.this_month),
        reported=reported,
        records=changes,
        running=[each for each in events if each.is_running][:EVENTS_SHOWN],
        quiet=[each for each in events if each.quiet_since],
        outstanding=outstanding,
    )
