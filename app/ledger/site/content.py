"""All that a club shows the public, gathered in one reading so that the ledger is soon free again."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.lists import LISTS, ListName
from app.domain.messages import Message
from app.domain.months import Day, Month, month_of, year_of
from app.domain.players import MEMBER
from app.domain.results import PLAYED
from app.ledger.endings.honours import Honour, roll_of_honour
from app.ledger.events.queries import list_events
from app.ledger.events.series import series_by_night
from app.ledger.games.queries import GameNames, StoredGame, game_names, search_games
from app.ledger.news.awards import AwardedSeason, with_awards
from app.ledger.news.bulletin import Bulletin, Bulletins
from app.ledger.news.season import season_holding, season_of
from app.ledger.players.queries import list_players
from app.ledger.public.corrections import public_corrections
from app.ledger.public.lists import Archive, Changes, archive_of, members_list
from app.ledger.public.view import PublicLedger
from app.ledger.ratings.explanations import Explanation, GamesToExplain, every_explanation, games_to_explain
from app.ledger.ratings.intervals import interval_history
from app.ledger.ratings.lists import RatingList
from app.ledger.ratings.official import Comparison, comparisons_by_player
from app.ledger.ratings.set_ratings import SetRatings
from app.ledger.ratings.sources import Sources, sources_for
from app.ledger.revisions.errata import Correction
from app.ledger.series import table_of
from app.ledger.site.destination import destination_of
from app.ledger.site.fingerprints import Fingerprints, History, first_month_to_draw, history_of
from app.ledger.site.whats_on import WhatsOn, whats_on
from app.ledger.standings import Standings
from app.ledger.transaction.ledger import Ledger
from app.rating.listing import Shown
from app.rating.rules import Rules
from app.rating.uncertainty import Interval
from app.rating.working import Working
from app.storage import entries
from app.storage.club import rule_versions
from app.storage.models import StoredEvent
from app.storage.publications import closed_periods


class Career(NamedTuple):
    """A career is that of a member on one list."""

    now: Shown
    peak: int | None
    history: dict[Month, Shown]
    """`history` are the months that changed anything, in order."""
    intervals: Mapping[Month, Interval]


class Member(NamedTuple):
    id: int
    name: str
    careers: Mapping[ListName, Career]
    games: list[StoredGame]
    """`games` come by date, with byes and with those that wait for a close."""
    explanations: list[Explanation]
    names: GameNames


class PublicEvent(NamedTuple):
    record: StoredEvent
    standings: Standings | None
    fault: Message | None = None
    """`fault` tells the organiser why the event has no standings."""
    has_children: bool = False
    """Strangers are then not told on which days it will be played."""


class PublicSeason(NamedTuple):
    first_day: Day
    last_day: Day
    list_name: ListName
    awarded: AwardedSeason | None
    """`awarded` is None where its page is as it was."""


@dataclass(frozen=True)
class SiteContent:
    club: str
    months: range
    """Indexes and graphs show these months. The empty ones before the first game only keep their addresses."""
    played_lists: list[ListName]
    """These lists have had a game in a closed month."""
    whats_on: WhatsOn
    last_close: int
    """This is its place in the log."""
    history: History
    first_to_draw: Month
    """A page that tells only of earlier months is as it was, and what only such pages need is not here."""
    archive: Archive
    current: Mapping[ListName, RatingList]
    """`current` are the newest lists, with today's members. There are none before the first close."""
    members: list[Member]
    explained: GamesToExplain
    events: list[PublicEvent]
    honours: list[Honour]
    series: Mapping[int, int]
    """Each night has the series of which it is a part."""
    corrections: list[Correction]
    rules: list[tuple[Month | None, Rules]]
    set_ratings: SetRatings
    bulletins: list[Bulletin]
    seasons: list[PublicSeason]
    official: Mapping[int, list[Comparison]]
    """`official` are by player, and empty unless the club has chosen to show them."""
    search_engines: bool
    web: str | None
    """Members read the site at this address, if the ledger knows it."""


def site_content_of(ledger: PublicLedger, drawn: Fingerprints) -> SiteContent:
    """`drawn` holds the fingerprints from which a site that is at hand was drawn."""
    events = [_public_event(ledger, each.event) for each in list_events(ledger)]
    standings = {event.record.id: event.standings for event in events}
    names, corrections = game_names(ledger), public_corrections(ledger)
    every_game = search_games(ledger, byes=True, voided=True)
    with_games = {game.list_name for game in every_game if game.period in ledger.closed and not game.voided}
    played_lists = [list_name for list_name in LISTS if list_name in with_games]
    history = history_of(ledger, names, corrections, standings, played_lists)
    first = first_month_to_draw(history.fingerprints, drawn)
    months = range(max(first, ledger.closed.start), ledger.closed.stop)

    explained = games_to_explain(ledger, every_game)
    explanations = _explanations(ledger, explained, months.start) if ledger.closed else []
    workings: dict[Month, dict[tuple[ListName, int], Working]] = {month: {} for month in ledger.closed}
    for each in explanations:
        workings[each.month][each.list_name, each.player] = each.working
    sources = sources_for(ledger, ledger.closed, workings)
    changes = {list_name: entries.changes_in(ledger.store, list_name, ledger.closed) for list_name in LISTS}
    archive = archive_of(ledger, changes, sources, first)
    bulletins = Bulletins(ledger, sources, corrections, standings)
    news = (bulletins.of(month, [archive.lists[each, month][-1] for each in LISTS]) for month in months)
    undated = {event.record.id for event in events if event.has_children}
    return SiteContent(
        club=ledger.name,
        months=ledger.months_to_show(),
        played_lists=played_lists,
        whats_on=whats_on(ledger, every_game, names, [(each, table) for each, table in standings.items() if table]),
        last_close=max((each.log_id for each in closed_periods(ledger.store)), default=0),
        history=history,
        first_to_draw=first,
        archive=archive,
        current={list_name: members_list(ledger, list_name) for list_name in LISTS if ledger.closed},
        members=_members(ledger, names, changes, every_game, explanations),
        explained=explained,
        events=events,
        honours=roll_of_honour(ledger, standings),
        series=series_by_night(ledger),
        corrections=corrections,
        rules=list(dict(rule_versions(ledger.store)).items()),
        set_ratings=sources.set_ratings,
        bulletins=[_without_rounds_of(undated, each) for each in news],
        seasons=list(_seasons(ledger, sources, every_game, first)),
        official=comparisons_by_player(ledger) if ledger.choices.official_ratings and ledger.closed else {},
        search_engines=ledger.choices.search_engines,
        web=destination.web if (destination := destination_of(ledger)) else None,
    )


def _explanations(ledger: PublicLedger, explained: GamesToExplain, first: Month) -> list[Explanation]:
    """The pages of a year and of a season are drawn whole."""
    january = year_of(first + 1) * 12
    return list(every_explanation(ledger, explained, min(january, month_of(season_holding(ledger, first)[0]))))


def _without_rounds_of(events: Collection[int], bulletin: Bulletin) -> Bulletin:
    coming = [held for held in bulletin.coming if held.key.event_id not in events]
    return replace(bulletin, coming=coming, fixtures=[each for each in bulletin.fixtures if each[0].id not in events])


def _seasons(
    ledger: PublicLedger, sources: Sources, every_game: Iterable[StoredGame], first: Month
) -> Iterator[PublicSeason]:
    played: defaultdict[tuple[ListName, Month], set[int]] = defaultdict(set)
    for game in every_game:
        if game.result in PLAYED and not game.voided:
            played[game.list_name, month_of(game.date)].update(game.players)
    for first_day, last_day in dict.fromkeys(season_holding(ledger, month) for month in ledger.closed):
        for list_name in LISTS:
            if month_of(last_day) < first:
                months = range(month_of(first_day), month_of(last_day) + 1)
                players = set().union(*(played[list_name, month] for month in months))
                if sources.memberships.members_among(players, months[-1]):
                    yield PublicSeason(first_day, last_day, list_name, None)
            else:
                awarded = with_awards(ledger, season_of(ledger, first_day, last_day, list_name, sources))
                if awarded.season.players:
                    yield PublicSeason(first_day, last_day, list_name, awarded)


def _members(
    ledger: Ledger,
    names: GameNames,
    changes: Changes,
    every_game: Iterable[StoredGame],
    explanations: Iterable[Explanation],
) -> list[Member]:
    members = {
        player.id: Member(player.id, player.name, {}, [], [], names) for player, _ in list_players(ledger, MEMBER)
    }
    careers: defaultdict[int, dict[ListName, Career]] = defaultdict(dict)
    for list_name in LISTS if ledger.closed else ():
        histories: defaultdict[int, dict[Month, Shown]] = defaultdict(dict)
        for month, changed in sorted(changes[list_name].items()):
            for player, row in changed.items():
                histories[player][month] = ledger.shown(row, month)
        intervals = interval_history(ledger, list_name, changes=changes[list_name])
        for player, row in entries.list_after(ledger.store, list_name, ledger.closed[-1]).items():
            history, now = histories[player], ledger.shown(row, ledger.closed[-1])
            peak = row.peak if now.figure else None
            careers[player][list_name] = Career(now, peak, history, intervals.get(player, {}))
    for game in every_game:
        for side in game.players:
            if side in members and not game.voided:
                members[side].games.append(game)
    for explanation in explanations:
        if explanation.player in members:
            members[explanation.player].explanations.append(explanation)
    return [member._replace(careers=careers[member.id]) for member in members.values()]


def _public_event(ledger: PublicLedger, record: StoredEvent) -> PublicEvent:
    public = record.copy(name=ledger.title(record.name))
    try:
        table = table_of(ledger, record.id)
    except Refusal as refusal:
        # No single event may block the site.
        fault = Message(
            "{event} is on the site without its standings. {why}",
            code="site-without-standings",
            event=record.name,
            why=refusal.message,
        )
        return PublicEvent(public, None, fault)
    if not any(player in ledger.shielded for player in table.names):
        return PublicEvent(public, table)

    def if_past(day: Day | None) -> Day | None:
        return day if day and day < ledger.today else None

    rounds = [held._replace(date=if_past(held.date)) for held in table.rounds]
    table = replace(table, first_day=if_past(table.first_day), last_day=if_past(table.last_day), rounds=rounds)
    if league := table.league:
        matches = [match._replace(date=if_past(match.date)) for match in league.matches]
        table = replace(table, league=league._replace(matches=matches))
    return PublicEvent(public.copy(end_date=if_past(record.end_date)), table, has_children=True)
