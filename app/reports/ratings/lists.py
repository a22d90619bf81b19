from collections.abc import Iterator

from app.domain.months import list_day, month_in_words, month_text
from app.domain.words import counted, listed
from app.ledger.ratings.lists import RatingList
from app.rating.listing import ACTIVE_MONTHS, PROVISIONAL, UNRATED
from app.reports.report import Apart, Column, Report, Row


def status_in_words(row: Row) -> str:
    status = row["status"]
    if row["below_floor"]:
        status = "below floor" if row["figure"] is None else "unrated, below floor"
    return status if row["active"] else f"{status}, inactive"


def rating_or_figure(row: Row) -> str:
    """`rating_or_figure` is for one player's own table. The figure of somebody unrated stands in brackets."""
    return "" if row["figure"] is None else f"({row['figure']})" if row["rating"] is None else str(row["rating"])


def _games_in_period(row: Row) -> str:
    return str(row["games"] or "")


def change_in_words(row: Row) -> str:
    """Of a rating that was set by hand, the change is what the month's games then did to it."""
    change = row["figure_change"]
    if row.get("set_by_hand"):
        return f"set, {change:+}" if change else "set"
    if change is None:
        return "fell" if row.get("fell") else "" if row["figure"] is None else "new"
    return f"{change:+}" if change else "0" if row["games"] else ""


COLUMNS = (
    Column("rank", "Rank", "number"),
    Column("id", "Id", "number", audience="programs"),
    Column("name", "Name"),
    Column("rating", "Rating", "number", strong=True),
    Column("change", "Change", "change", display=change_in_words),
    Column("games", "Games", "number", display=_games_in_period),
    Column("total_games", "Total", "number"),
    Column("k", "K", "number"),
    Column("status", "Status", display=status_in_words),
    Column("below_floor", "Below floor", audience="programs"),
    Column("active", "Active", audience="programs"),
    Column("figure", "Figure", "number", audience="programs"),
    Column("figure_change", "Figure's change", "change", audience="programs"),
)
_UNRATED_APART = Apart(
    "Unrated players",
    (
        Column("name", "Name"),
        Column("figure", "Figure", "number", strong=True),
        *(column for column in COLUMNS if column.key in ("change", "games", "total_games", "status")),
    ),
    lambda row: row["rating"] is None,
)


def _shows_figures(ratings: RatingList) -> bool:
    return any(row.shown.figure != row.shown.rating for row in ratings.rows)


def ratings_report(ratings: RatingList) -> Report:
    only = f" ({', '.join(ratings.narrowed_to)})" if ratings.narrowed_to else ""
    return Report(
        title=f"{ratings.list_name.capitalize()} ratings{only}",
        club=ratings.club,
        subtitle=_subtitle(ratings),
        columns=[column for column in COLUMNS if not (ratings.is_public and column.key == "k")],
        rows=[
            {
                "rank": row.rank,
                "id": row.id,
                "name": row.name,
                "set_by_hand": row.id in ratings.set_ratings,
                **row.shown._asdict(),
            }
            for row in ratings.rows
        ],
        notes=list(_key(ratings)),
        apart=_UNRATED_APART if _shows_figures(ratings) else None,
        empty=f"Nobody is on this {ratings.list_name} list.",
        envelope={
            "list": ratings.list_name,
            "period": month_text(ratings.month),
            "revision": ratings.revision.number if ratings.revision else None,
            "published": ratings.revision is not None,
        },
    )


def _subtitle(ratings: RatingList) -> str:
    month, revision = month_in_words(ratings.month), ratings.revision
    if revision is None:
        return f"Unpublished: as if {month} were closed now."
    replaced = f", replaced by revision {ratings.newest_revision}" if revision.number < ratings.newest_revision else ""
    return f"In force from {list_day(ratings.month)}, after the games of {month}. Revision {revision.number}{replaced}."


def _key(ratings: RatingList) -> Iterator[str]:
    rules, rows = ratings.rules, [row.shown for row in ratings.rows]
    if rows:
        yield f"Change and Games are for {month_in_words(ratings.month)}; Total counts all rated games."
    if rows and not ratings.is_public:
        yield "K is the most that one game can move a rating."
    if by_hand := [
        f"{row.name} {ratings.set_ratings[row.id]}" for row in ratings.rows if row.id in ratings.set_ratings
    ]:
        yield f"Set by hand, before the month's games: {listed(by_hand)}."
    if any(row.status == PROVISIONAL for row in rows):
        yield f"Provisional: rated on fewer than {rules.established_games} games."
    if any(row.status == UNRATED and not row.below_floor for row in rows) and rules.newcomer_rating is None:
        score = " and half a point" if rules.first_needs_score else ""
        yield (
            f"Unrated: a first rating takes {rules.first_games} counted games{score}, "
            "and Total shows how many there are."
        )
    if _shows_figures(ratings):
        over = "" if rules.floor is None else f"is {rules.floor} or more and "
        yield (
            f"Figure: it moves just as a rating does, and becomes one when it {over}has "
            f"{counted(rules.first_games, 'game')} behind it on this list."
        )
    if any(row.below_floor for row in rows):
        yield f"Below floor: unrated, because the figure came out under {rules.floor or 'the floor'}."
    if not all(row.active for row in rows):
        yield f"Inactive: no game on this list for {ACTIVE_MONTHS} months, and so not ranked."
