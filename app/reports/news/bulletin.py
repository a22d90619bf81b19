"""A month's bulletin."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.domain.months import day_in_words, list_day, month_in_words, month_text
from app.domain.points import score_text
from app.domain.results import FORFEITS, HALF_POINTS, points_text
from app.domain.words import counted
from app.ledger.games.queries import GameNames, StoredGame
from app.ledger.news.bulletin import Bulletin, EventNews, Feat, ListNews
from app.ledger.periods.errata import Correction
from app.ledger.ratings.lists import ListRow
from app.ledger.transaction.change import latest_moves
from app.reports.newsletter import Item, Listing, Newsletter, Part, listings_table
from app.reports.ratings.movers import movers_of

LEADERS_SHOWN = 5
PLACES_SHOWN = 3
UPSETS_SHOWN = 3
MOST_GAMES_LISTED = 40
"""Of one event. More would bury the news, so the best scores stand for them."""

_FEATS = {
    Feat.ESTABLISHED: "is now established, after {} rated games",
    Feat.GAMES: "reached {} rated games",
    Feat.RATING: "reached {} for the first time",
}


def bulletin_newsletter(bulletin: Bulletin) -> Newsletter:
    names, month = bulletin.names, month_in_words(bulletin.month)
    every_part = [
        Part("Results", [listing for event in bulletin.events for listing in _results(event, names)]),
        *(Part(f"{each.ratings.list_name.capitalize()} ratings", _ratings(each, names)) for each in bulletin.lists),
        Part("Corrections", list(map(_correction, bulletin.corrections))),
    ]
    parts = [part for part in every_part if part.listings]
    games = sum(len(event.games) for event in bulletin.events)
    title = f"Bulletin for {month}"
    envelope = {"club": bulletin.club, "period": month_text(bulletin.month), "games": games}
    return Newsletter(
        title=title,
        club=bulletin.club,
        subtitle=f"{counted(games, 'game') if games else 'No games'}. "
        f"The ratings are those in force from {list_day(bulletin.month)}.",
        parts=parts,
        data=replace(listings_table(title, parts), envelope=envelope, rows_key="items"),
    )


def _results(event: EventNews, names: GameNames) -> Iterator[Listing]:
    title = names.event(event.event_id) or f"{event.games[0].list_name.capitalize()} games outside events"
    count = counted(len(event.games), "game")
    if table := event.standings:
        leaders = [
            Item(table.names[row.player], score_text(row.points), place=row.rank, player=row.player)
            for row in table.rows
            if row.rank <= PLACES_SHOWN
        ]
        yield Listing(title, leaders, f"{count}.", event.event_id)
        title = f"{title}: the month's games"
    if len(event.games) <= MOST_GAMES_LISTED:
        yield Listing(title, [_game(game, names) for game in event.games], event=event.event_id)
    elif not table:
        yield Listing(title, _best_scores(event.games, names), f"The best scores in {count}.", event.event_id)


def _best_scores(games: Iterable[StoredGame], names: GameNames) -> list[Item]:
    scores: defaultdict[int, list[int]] = defaultdict(list)
    for game in games:
        for player in game.players:
            scores[player].append(game.half_points_of(player))
    best = sorted(scores.items(), key=lambda pair: (-sum(pair[1]), len(pair[1])))[:LEADERS_SHOWN]
    return [Item(names.players[each], f"{points_text(sum(own))} of {len(own)}", player=each) for each, own in best]


def _game(game: StoredGame, names: GameNames) -> Item:
    score = "–".join(map(points_text, HALF_POINTS[game.result]))
    pair = f"{names.player(game.white_id)} v {names.player(game.black_id)}"
    return Item(pair, score, "forfeit" if game.result in FORFEITS else "")


def _ratings(news: ListNews, names: GameNames) -> list[Listing]:
    ratings = news.ratings
    leaders = [
        Item(row.name, str(row.shown.rating), place=row.rank, player=row.id)
        for row in ratings.rows
        if row.rank and row.rank <= LEADERS_SHOWN
    ]
    upsets = [
        Item(
            f"{names.players[upset.winner]} ({upset.winners_figure}) beat "
            f"{names.players[upset.loser]} ({upset.losers_figure})",
            player=upset.winner,
        )
        for upset in news.upsets[:UPSETS_SHOWN]
    ]
    milestones = [
        Item(f"{names.players[each.player]} {_FEATS[each.feat].format(each.number)}", player=each.player)
        for each in news.milestones
    ]
    by_hand = [
        Item(row.name, detail=str(ratings.set_ratings[row.id]), player=row.id)
        for row in ratings.rows
        if row.id in ratings.set_ratings
    ]
    listings = [
        Listing("Leaders", leaders),
        *(Listing(heading, list(map(_mover, rows))) for heading, rows in movers_of(ratings)),
        Listing("Upsets", upsets),
        Listing("Milestones", milestones),
        Listing("Set by hand", by_hand),
    ]
    return [listing for listing in listings if listing.items]


def _mover(row: ListRow) -> Item:
    now = row.shown
    if now.change is None:
        return Item(row.name, str(now.rating), player=row.id)
    return Item(row.name, f"{now.change:+}", f"now {now.rating}", player=row.id)


def _correction(correction: Correction) -> Listing:
    cause = correction.cause
    moves = latest_moves(move for revised in correction.lists for move in revised.moves)
    moved = len({move.player for move in moves if move.moves_rating})
    lines = [*cause.summary.splitlines(), *([f"Reason: {cause.reason}"] if cause.reason else [])]
    note = f"It moved {counted(moved, 'member')} on the lists." if moved else "It moved no member's rating."
    return Listing(f"Corrected on {day_in_words(cause.at[:10])}", list(map(Item, lines)), note)
