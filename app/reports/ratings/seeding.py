from app.domain.messages import Message, Words
from app.domain.months import list_day, month_text
from app.domain.remedies import Field, Fill
from app.ledger.ratings.seeding import Seed, Seeding
from app.rating.uncertainty import COVERAGE
from app.reports.ratings.lists import rating_or_figure
from app.reports.report import Column, Report, Row


def _interval(row: Row) -> str:
    return "" if row["low"] is None else f"{row['low']}-{row['high']}"


def _chance(row: Row) -> str:
    chance = row["chance_over_next"]
    return "" if chance is None else f"{min(chance, 0.99):.0%}{' ?' if row['in_doubt'] else '  '}"


_COLUMNS = (
    Column("seed", "Seed", "number"),
    Column("id", "Id", "number", "programs"),
    Column("name", "Name"),
    Column("rating", "Rating", "number", display=rating_or_figure, strong=True),
    Column("low", "Low", "number", "programs"),
    Column("high", "High", "number", "programs"),
    Column("interval", f"{COVERAGE:.0%} interval", "number", "people", _interval),
    Column("total_games", "Games", "number"),
    Column("status", "Status", audience="programs"),
    Column("chance_over_next", "Over next", "number", display=_chance),
    Column("in_doubt", "In doubt", "mark", "programs"),
)


def seeding_report(club: str, seeding: Seeding) -> Report:
    by_rating = Column("rating_seed", "By rating", "number", "all" if seeding.cautious else "programs")
    by_low_end = Column("cautious_seed", "Cautious", "number", "programs" if seeding.cautious else "all")
    source = f"the list of {list_day(seeding.month)}" if seeding.published else "the unpublished live list"
    cautious = Message("Cautious: the seed by the interval's low end. {field} sorts by it.", field=Fill(Field.CAUTIOUS))
    key: list[Words] = [
        "Over next: the chance of being stronger than the next player.",
        f"?: their order is in doubt, as that chance is under {COVERAGE:.0%}.",
        *([] if seeding.cautious else [cautious]),
    ]
    if any(seed.figure != seed.rating for seed in seeding.seeds):
        key.append("In brackets: the figure of an unrated player.")
    return Report(
        title=f"Seeding, {seeding.list_name}",
        club=club,
        subtitle=f"By {'the low end of the interval' if seeding.cautious else 'rating'}, from {source}",
        columns=(*_COLUMNS, by_rating, by_low_end, Column("figure", "Figure", "number", "programs")),
        rows=[_row(number, seed) for number, seed in enumerate(seeding.seeds, 1)],
        notes=key if any(seed.interval for seed in seeding.seeds) else (),
        empty=f"Nobody is active on the {seeding.list_name} list.",
        envelope={
            "list": seeding.list_name,
            "period": month_text(seeding.month),
            "published": seeding.published,
            "order": "cautious" if seeding.cautious else "rating",
        },
    )


def _row(number: int, seed: Seed) -> Row:
    low, high = seed.interval or (None, None)
    chance = None if seed.chance_over_next is None else round(seed.chance_over_next, 2)
    return {
        "seed": number,
        "id": seed.player,
        "name": seed.name,
        "rating": seed.rating,
        "figure": seed.figure,
        "low": low,
        "high": high,
        "total_games": seed.total_games,
        "status": seed.status,
        "chance_over_next": chance,
        "in_doubt": None if chance is None else chance < COVERAGE,
        "rating_seed": seed.place,
        "cautious_seed": seed.cautious_place,
    }
