"""A federation's list: whose rows are the club's players', and which of its ratings are new."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.domain.messages import Message, items
from app.domain.months import Day
from app.domain.names import checked_name, name_key, player_id_in
from app.domain.players import MEMBER
from app.domain.words import listed
from app.ledger.ratings.official import known_source
from app.ledger.transaction.change import Change
from app.readers.records import Person, PlayerRow
from app.storage.imports import Effects
from app.storage.models import OfficialRating, Player
from app.storage.ratings import official_ratings


class OfficialList(NamedTuple):
    source: str
    date: Day | None = None
    """None means today."""


def match_rows(change: Change, rows: Sequence[PlayerRow]) -> list[tuple[int, PlayerRow]]:
    """Rows are matched by national id, FIDE id or name, in that order.

    Such a list holds strangers too, so nobody is added.
    """
    matcher = _Matcher(change)
    by_id: defaultdict[int, list[PlayerRow]] = defaultdict(list)
    by_name: defaultdict[int, list[PlayerRow]] = defaultdict(list)
    unclear, strangers = [], []
    for row in rows:
        with_id = matcher.with_id(row.person)
        fitting = [with_id] if with_id else matcher.with_name(row.person)
        if len(fitting) == 1:
            (by_id if with_id else by_name)[fitting[0].id].append(row)
        elif fitting:
            unclear.append(f"line {row.person.line} fits {listed([each.label for each in fitting])}")
        else:
            strangers.append(row.person.name)
    matched = []
    for player, own in (by_name | by_id).items():
        if all(_say_the_same(row, own[0]) for row in own):
            matched.append((player, own[0]))
        else:
            unclear.append(f"lines {listed([str(row.person.line) for row in own])} fit {change.roster[player].label}")
    if unclear:
        change.warn(
            Message(
                "Not taken, as it is unclear whose they are. Give these players their ids:{lines}",
                code="official-owner-unclear",
                lines=items(unclear),
            )
        )
    if strangers:
        change.warn(
            Message(
                "Not in the ledger, or there with another id or birth year, so passed over: {strangers}.",
                code="players-passed-over",
                strangers=listed(strangers),
            )
        )
    return matched


def tell_of_matches(change: Change, matched: Sequence[tuple[int, PlayerRow]], effects: Effects) -> None:
    """`tell_of_matches` says where a stranger could have been taken for a member, and which members were missed."""
    from app.ledger.names.similar import could_be_one

    roster = change.roster
    if given_ids := sorted({roster.name(player) for player in (*effects.national_id, *effects.fide_id)}):
        change.say(f"  the file's ids now stand for: {listed(given_ids)}")
    rated = {player for player, row in matched if row.ratings}
    if missed := sorted(each.name for each in roster if each.membership == MEMBER and each.id not in rated):
        change.say(f"  members with no rating in it: {listed(missed)}")
    unlike = [
        f"{roster.name(player)} is {row.person.name} on line {row.person.line}"
        for player, row in matched
        if player_id_in(row.person.name) is None and not could_be_one(roster[player].name, row.person.name)
    ]
    if unlike:
        change.warn(
            Message(
                "Taken, although the names have nothing in common. Check these players' ids:{lines}",
                code="official-name-unlike",
                lines=items(unlike),
            )
        )


def new_official_ratings(
    change: Change, matched: Iterable[tuple[int, PlayerRow]], official: OfficialList
) -> list[OfficialRating]:
    """The new ratings are those that are not stored for that day already."""
    source = known_source(change, official.source) or checked_name(official.source, "source's name")
    date = official.date or change.today
    stored = {
        (each.player_id, each.list_name): each.rating
        for each in official_ratings(change.store, source=source, date=date)
    }
    return [
        OfficialRating(player_id=player, source=source, list_name=list_name, date=date, rating=rating)
        for player, row in matched
        for list_name, rating in row.ratings.items()
        if stored.get((player, list_name)) != rating and not change.roster[player].erased
    ]


def _say_the_same(row: PlayerRow, other: PlayerRow) -> bool:
    return (row.ratings, row.person._replace(line=0)) == (other.ratings, other.person._replace(line=0))


class _Matcher:
    def __init__(self, change: Change) -> None:
        self._roster = roster = change.roster
        known = [(identity, player) for player in roster for identity in roster.identities(player.id)]
        self._by_fide_id = {each.fide_id: player for each, player in known if each.fide_id}

    def with_id(self, person: Person) -> Player | None:
        if (player := player_id_in(person.name)) is not None:
            return self._roster.with_id(player)
        by_national_id = self._roster.with_national_id(person.national_id) if person.national_id else None
        return by_national_id or self._by_fide_id.get(person.fide_id or 0)

    def with_name(self, person: Person) -> list[Player]:
        """Players are left out whom an id or a birth year shows to be somebody else."""
        key = name_key(person.name)
        return [
            player
            for player in self._roster.called(key) or self._roster.called_in_any_order(key)
            if not (person.national_id and player.national_id)
            and not (person.fide_id and player.fide_id)
            and (None in (person.born, player.born) or person.born == player.born)
        ]
