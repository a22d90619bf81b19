"""Where the ledger stands, and what to do next."""

from dataclasses import replace

from app.domain.months import list_day, month_text, months_in_words
from app.domain.words import counted
from app.ledger.periods.status import Status
from app.reports.document import Document, Section
from app.reports.periods import periods_report


def status_document(status: Status) -> Document:
    waiting = periods_report(status.open_periods)
    busy = periods_report([period for period in status.open_periods if period.games.total()])
    published = (
        f"Closed: {months_in_words(status.closed)}. The newest lists are of {list_day(status.closed[-1])}."
        if status.closed
        else "No month is closed yet."
    )
    section = Section(
        status.club,
        [
            published,
            f"Open: {months_in_words([period.month for period in status.open_periods])}.",
            replace(busy, empty="No games are waiting."),
            f"Next: {_next_step(status)}",
        ],
        f"{counted(status.players, 'player')} ({counted(status.members, 'member')}), under the {status.rules} rules.",
    )
    envelope = {
        "club": status.club,
        "rules": status.rules,
        "players": status.players,
        "members": status.members,
        "last_closed": month_text(status.closed[-1]) if status.closed else None,
        "games_waiting": sum(period.games.total() for period in status.open_periods),
        "months_to_close": len(status.due),
    }
    return Document([section], replace(waiting, envelope=envelope, rows_key="open"))


def _next_step(status: Status) -> str:
    if not status.has_games and not status.closed:
        return (
            "record a game with `clubledger game add WHITE BLACK RESULT --new`, or bring in a sheet with "
            "`clubledger import games FILE`."
        )
    if status.due:
        return (
            f"`clubledger period close` rates {months_in_words([period.month for period in status.due])} and "
            "publishes the lists. `clubledger ratings --live` shows what is coming."
        )
    return f"record results. The next close is on {list_day(status.open_periods[0].month)}."
