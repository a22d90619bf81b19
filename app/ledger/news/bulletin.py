"""A closed month's news."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.lists import LISTS, ListName
from app.domain.months import Month, last_day_of, month_in_words, month_of, month_text
from app.domain.remedies import Action, Do
from app.ledger.endings.honours import Honour, events_on_the_roll, honours_in
from app.ledger.events.series import series_by_night
from app.ledger.games.queries import GameNames, game_names
from app.ledger.leagues.queries import League, Match, all_leagues, league_of
from app.ledger.public.corrections import public_corrections
from app.ledger.public.lists import members_list
from app.ledger.public.view import PublicLedger
from app.ledger.ratings.lists import RatingList
from app.ledger.ratings.sources import Sources, Upset, sources_for, upsets_in
from app.ledger.revisions.errata import Correction
from app.ledger.rounds.queries import OutstandingBoard, coming_rounds, outstanding_boards
from app.ledger.rounds.records import Round
from app.ledger.series import table_of
from app.ledger.standings import Standings, standings_of
from app.storage import games
from app.storage.club import rule_versions
from app.storage.games import StoredGame
from app.storage.models import StoredEvent
from app.storage.publications import closed_periods

SMALLEST_UPSET = 100
ROUND_GAME_COUNTS = (50, 100, 250, 500, *range(1000, 20_000, 500))


class EventNews(NamedTuple):
    event_id: int | None
    """`event_id` is None for one list's games outside any event."""
    games: Sequence[StoredGame]
    standings: Standings | None
    """`standings` are as at the month's end."""


class Feat(Enum):
    ESTABLISHED = auto()
    GAMES = auto()
    RATING = auto()


class Milestone(NamedTuple):
    player: int
    feat: Feat
    number: int


class ListNews(NamedTuple):
    ratings: RatingList
    upsets: Sequence[Upset]
    milestones: Sequence[Milestone]


@dataclass(frozen=True)
class Bulletin:
    club: str
    month: Month
    names: GameNames
    events: Sequence[EventNews]
    lists: Sequence[ListNews]
    """`lists` are the lists on which anything happened. In a month with no games all are here, for their leaders."""
    corrections: Sequence[Correction]
    outstanding: Sequence[OutstandingBoard] = ()
    coming: Sequence[Round] = ()
    """These two are as of today, so only the newest bulletin has them."""
    fixtures: Sequence[tuple[League, Match]] = ()
    """These are the matches that the club's teams have still to play, as of today too."""
    leagues: Sequence[Standings] = ()
    """Those that had a match in the month stand as at its end."""
    last_with_games: Month | None = None
    """`last_with_games` is set where the newest month had none, as when several were closed after a break."""
    honours: Sequence[Honour] = ()
    """These won the events that ended this month."""
    series: Sequence[EventNews] = ()
    """Each series has the games of its nights, which are among `events` too."""
    new_rules: Sequence[tuple[Month, str]] = ()
    """Each change of rules has its first month and the rules' name."""


class Bulletins:
    """What every month's bulletin needs is read once."""

    def __init__(
        self,
        ledger: PublicLedger,
        sources: Sources,
        corrections: Sequence[Correction],
        standings: Mapping[int, Standings | None],
    ) -> None:
        """`standings` are today's, of any events for which they are at hand."""
        self._ledger, self._sources, self._corrections, self._standings = ledger, sources, corrections, standings
        self._names = game_names(ledger)
        self._totals = games.totals_by_event(ledger.store) if standings else {}
        self._series, self._on_the_roll = series_by_night(ledger), set(events_on_the_roll(ledger))
        self._leagues = [league_of(ledger, event.id) for event in all_leagues(ledger)]
        self._ending_in = defaultdict[Month, list[int]](list)
        for event in ledger.store.find(StoredEvent):
            if event.end_date:
                self._ending_in[month_of(event.end_date)].append(event.id)
        self._closed_by = {each.month: each.log_id for each in closed_periods(ledger.store)}
        self._rules = [(since, rules.name) for since, rules in rule_versions(ledger.store) if since is not None]

    def of(self, month: Month, lists: Sequence[RatingList]) -> Bulletin:
        played = games.find_games(self._ledger.store, period=month, byes=False)
        by_event: defaultdict[tuple[int | None, ListName | None], list[StoredGame]] = defaultdict(list)
        for game in played:
            by_event[game.event_id, None if game.event_id else game.list_name].append(game)
        events = [
            EventNews(event, own, self._standings_after(event, month) if event else None)
            for (event, _), own in sorted(by_event.items(), key=lambda pair: pair[1][0].event_id is None)
        ]
        upsets = [upset for upset in upsets_in(self._sources, played) if upset.gap >= SMALLEST_UPSET]
        news = [
            self._list_news(ratings, upsets)
            for ratings in lists
            if not played or ratings.set_ratings or any(game.list_name == ratings.list_name for game in played)
        ]
        ledger = self._ledger
        found = Bulletin(
            ledger.name,
            month,
            self._names,
            events,
            news,
            self._corrections_for(month),
            new_rules=self._new_rules(month),
        )
        series = self._series_news(events, month)
        leagues = list(self._league_tables(month, {game.event_id for game in played}))
        tables = {each.event_id: each.standings for each in (*series, *events) if each.event_id}
        tables |= {each.league.id: each for each in leagues if each.league}
        found = replace(found, series=series, leagues=leagues, honours=self._honours(tables, month))
        if month < ledger.closed[-1]:
            return found
        coming = coming_rounds(ledger)
        ahead = {each.key for each in coming}
        outstanding = [each for each in outstanding_boards(ledger) if each.board.key.round not in ahead]
        busy = (each for each in reversed(ledger.closed) if games.has_games(ledger.store, each))
        last_with_games = None if played else next(busy, None)
        return replace(
            found, outstanding=outstanding, coming=coming, fixtures=self._fixtures(), last_with_games=last_with_games
        )

    def _new_rules(self, month: Month) -> list[tuple[Month, str]]:
        """Of several months that were closed at once, only the last one's bulletin may be sent, so it tells too."""
        close = self._closed_by.get(month)
        is_last = self._closed_by.get(month + 1) != close
        return [
            (since, name)
            for since, name in self._rules
            if since == month or (is_last and self._closed_by.get(since) == close)
        ]

    def _league_tables(self, month: Month, with_games: Collection[int | None]) -> Iterator[Standings]:
        for league in self._leagues:
            has_news = any(each.score and each.date and month_of(each.date) == month for each in league.matches)
            if has_news or league.id in with_games:
                yield standings_of(self._ledger, league.id, until=last_day_of(month))

    def _fixtures(self) -> list[tuple[League, Match]]:
        coming = [
            (league, match)
            for league in self._leagues
            for match in league.matches
            if not match.score and (match.date or "") >= self._ledger.today and {*match.teams} & {*league.ours}
        ]
        return sorted(coming, key=lambda each: each[1].date or "")

    def _series_news(self, events: Sequence[EventNews], month: Month) -> list[EventNews]:
        played, listed = defaultdict[int, list[StoredGame]](list), {each.event_id for each in events}
        for event_id, own, _ in events:
            while event_id := self._series.get(event_id or 0):
                played[event_id] += own
        return [
            EventNews(each, own, self._standings_after(each, month))
            for each, own in played.items()
            if each not in listed
        ]

    def _honours(self, in_the_news: Mapping[int, Standings | None], month: Month) -> list[Honour]:
        """An event's last day may fall in a later month than its last game."""
        tables = dict(in_the_news)
        for event_id in self._ending_in[month]:
            before = None if event_id in tables else self._standings_after(event_id, month - 1)
            if before and not before.progress.finished:
                tables[event_id] = self._standings_after(event_id, month)
        return [
            honour
            for event_id, table in tables.items()
            if table and event_id in self._on_the_roll
            for honour in honours_in(self._ledger, event_id, table)
        ]

    def _standings_after(self, event: int, month: Month) -> Standings | None:
        until, today = last_day_of(month), self._standings.get(event)
        last_days = (today.last_day, self._totals[event].last_day) if today and event in self._totals else (None,)
        is_settled = today and not (today.progress.outstanding or today.system.has_nights)
        if is_settled and all(day and day <= until for day in last_days):
            return today
        try:
            return table_of(self._ledger, event, until=until)
        except Refusal:
            return None

    def _list_news(self, ratings: RatingList, upsets: Sequence[Upset]) -> ListNews:
        members = {row.id for row in ratings.rows}
        own = [upset for upset in upsets if upset.game.list_name == ratings.list_name and upset.winner in members]
        return ListNews(ratings, own, list(self._milestones(ratings)))

    def _milestones(self, ratings: RatingList) -> Iterator[Milestone]:
        workings, established = self._sources.workings[ratings.month], ratings.rules.established_games
        for row in ratings.rows:
            working, now = workings.get((ratings.list_name, row.id)), row.shown
            if not (working and working.change and working.before and now.rating):
                continue
            counts = range(now.total_games - now.games + 1, now.total_games + 1)
            if established in counts:
                yield Milestone(row.id, Feat.ESTABLISHED, established)
            yield from (Milestone(row.id, Feat.GAMES, count) for count in counts if count in ROUND_GAME_COUNTS)
            if (peak := working.before.peak) and peak < (hundred := now.rating // 100 * 100):
                yield Milestone(row.id, Feat.RATING, hundred)

    def _corrections_for(self, month: Month) -> list[Correction]:
        """`_corrections_for` gives the corrections made since the close before.

        Months that were closed together give them to the last one.
        """
        close, following = self._closed_by[month], self._closed_by.get(month + 1)
        if following is not None and following <= close:
            return []
        since = max((each for each in self._closed_by.values() if each < close), default=0)
        return [
            each for each in self._corrections if since < each.cause.id and (each.cause.id < close or following is None)
        ]


def bulletin_of(ledger: PublicLedger, month: Month | None = None) -> Bulletin:
    """The bulletin is that of the newest closed month, unless one is given."""
    closed = ledger.closed
    if not closed:
        raise Refusal(
            "No month is closed yet, so there is no bulletin. Run {close}.",
            code="nothing-published",
            close=Do(Action.CLOSE),
        )
    month = closed[-1] if month is None else month
    if month not in closed:
        raise Refusal(
            "{month} is not closed, so it has no bulletin. The closed months are {first} to {last}.",
            code="month-not-closed",
            month=month_in_words(month),
            first=month_text(closed[0]),
            last=month_text(closed[-1]),
        )
    bulletins = Bulletins(ledger, sources_for(ledger, range(month, month + 1)), public_corrections(ledger), {})
    return bulletins.of(month, [members_list(ledger, list_name, month) for list_name in LISTS])
