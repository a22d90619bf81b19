"""Standings narrowed to those who can win a section's prize."""

from dataclasses import replace

from app.domain.months import month_of
from app.ledger.events.standings import Section, Standings
from app.ledger.players.membership import Memberships
from app.ledger.ratings.replay import rules_in
from app.ledger.transaction.ledger import Ledger
from app.standings.records import StandingsRow


def section_of(
    ledger: Ledger, table: Standings, *, members: bool = False, juniors: bool = False, under: int | None = None
) -> Standings:
    """Every game still counts, and so do the tie-breaks. Only the places are numbered afresh."""
    rows, words = table.rows, []
    if members:
        kept = Memberships(ledger).members_among({row.player for row in rows}, None)
        rows = [row for row in rows if row.player in kept]
        words.append("members")
    if juniors:
        month = month_of(table.first_day or ledger.today)
        oldest = rules_in(ledger, month).juniors_born_from(month)
        rows = [row for row in rows if (ledger.roster[row.player].born or 0) >= oldest]
        words.append("juniors")
    if under is not None:
        rows = [row for row in rows if (table.ratings.get(row.player) or 0) < under]
        words.append(f"under {under} or unrated")
    return replace(table, section=Section(", ".join(words), _ranked_afresh(rows))) if words else table


def _ranked_afresh(rows: list[StandingsRow]) -> dict[int, int]:
    ranks: dict[int, int] = {}
    return {row.player: ranks.setdefault(row.rank, place) for place, row in enumerate(rows, 1)}
