"""Which player each name in a file stands for. Never by a part of a name, and never by a guess."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from app.domain.errors import Refusal
from app.domain.messages import Message, items
from app.domain.names import name_key, player_id_in, unordered_key
from app.domain.players import Membership
from app.domain.references import PlayerRef
from app.domain.remedies import Action, Do, Field, Fill
from app.domain.words import counted, listed
from app.ledger.players.namesakes import NamesakeIds
from app.ledger.transaction.change import Change
from app.readers.records import Person
from app.readers.values.player_cells import without_title
from app.readers.words import TITLES
from app.storage.imports import Effects
from app.storage.models import Player

_GUESTS_NAMED = 10
"""An open tournament brings dozens, whom nobody checks one by one."""


class People:
    """`each_once`: the file lists every person once, as a TRF or a members' list does, so two entries are two."""

    def __init__(
        self,
        change: Change,
        people: Sequence[Person],
        effects: Effects,
        *,
        each_once: bool,
        start_numbers: Mapping[int, int | None] | None = None,
        meetings: Iterable[tuple[int, int | None]] = (),
    ) -> None:
        self.ids: list[int | None] = [None] * len(people)
        self.refusals: dict[int, Message] = {}
        self._change, self._roster, self._people, self._effects = change, change.roster, people, effects
        self._each_once, self._start_numbers = each_once, start_numbers or {}
        self._keys = [name_key(person.name) for person in people]
        self._fide_ids_in_file: defaultdict[str, set[int]] = defaultdict(set)
        for key, person in zip(self._keys, people, strict=True):
            if person.fide_id:
                self._fide_ids_in_file[key].add(person.fide_id)
        self._other_births: list[str] = []
        self._claimed: dict[int, int] = {}
        self._tags = NamesakeIds(change)
        self._order_matters = self._orders_that_meet(meetings)

    def identify(self, memberships: Sequence[Membership]) -> None:
        """Those whom the ledger knows for certain go first, so that a namesake cannot take their place."""
        for index in sorted(range(len(self._people)), key=self._uncertainty):
            try:
                player = self._known(index) or self._add(index, memberships[index])
            except Refusal as refusal:
                self.refusals[index] = refusal.message
                continue
            self.ids[index] = player.id
            self._claimed.setdefault(player.id, index)
            person = self._people[index]
            fill_gaps(self._change, player, person, self._effects)
            if person.born and player.born and person.born != player.born:
                name = self._change.roster.told_apart(player.id)
                self._other_births.append(f"{name}: {person.born} on line {person.line}, but {player.born}")

    def recognise(self) -> dict[int, Player | None]:
        """`recognise` adds nobody.

        It gives each entry's player, or None for a newcomer, and leaves out those that are refused.
        """
        found: dict[int, Player | None] = {}
        for index in sorted(range(len(self._people)), key=self._uncertainty):
            with suppress(Refusal):
                found[index] = player = self._known(index)
                if player:
                    self._claimed.setdefault(player.id, index)
        return dict(sorted(found.items()))

    def report(self) -> None:
        guests = {player for player in self._effects.players if self._roster[player].membership is Membership.GUEST}
        if names := [self._roster.name(player) for player in self._effects.players if player not in guests]:
            self._change.say(f"  {counted(len(names), 'new player')}: {listed(names, 50)}")
        if len(guests) > _GUESTS_NAMED:
            self._change.say(Message("  {count:,} new guests", code="new-guests", count=len(guests)))
        elif guests:
            names = [self._roster.name(player) for player in sorted(guests)]
            self._change.say(f"  {counted(len(guests), 'new guest')}: {listed(names)}")
        if self._other_births:
            self._change.warn(
                Message(
                    "The file's birth year differs from the ledger's, which stays:{players}\n"
                    "If that is another person, undo the import and add them with {add}.",
                    code="birth-years-differ",
                    players=items(self._other_births),
                    add=Do(Action.ADD_PLAYER, Fill(Field.NAMESAKE)),
                )
            )

    def _uncertainty(self, index: int) -> int:
        person, key = self._people[index], self._keys[index]
        called = self._roster.called(key)
        if any(self._confirmed(person, each) for each in called):
            return 0
        # An entry without an id must see every namesake with one, to be refused if it fits two.
        if person.fide_id is None and len(self._fide_ids_in_file[key]) > 1:
            return 4
        if person.born and any(each.born == person.born for each in called):
            return 1
        return 2 if called else 3

    def _confirmed(self, person: Person, player: Player) -> bool:
        if person.namesake_id is not None:
            return self._tags.of(player.id) == person.namesake_id
        if person.national_id and self._roster.with_national_id(person.national_id) == player:
            return True
        if person.fide_id and person.fide_id in self._fide_ids(player):
            return True
        return person.start_number is not None and self._start_numbers.get(player.id) == person.start_number

    def _known(self, index: int) -> Player | None:
        person, key, roster = self._people[index], self._keys[index], self._roster
        if (player := player_id_in(person.name)) is not None:
            return roster.with_id(player)
        if person.national_id and (holder := roster.with_national_id(person.national_id)):
            return holder
        found = self._choose(index, [*roster.called(key), *roster.erased_as(key)])
        if not found and person.may_be_cut:
            found = self._choose(index, roster.beginning_with(person.name))
        if not found and not roster.called(key) and unordered_key(key) not in self._order_matters:
            found = self._choose(index, roster.called_in_any_order(key))
            if found:
                self._change.warn(
                    Message(
                        "{person} was taken to be {found}, whose name has the same words.",
                        code="name-in-another-order",
                        person=person.name,
                        found=found.name,
                    )
                )
        return found or self._choose(index, self._with_a_title(person.name))

    def _with_a_title(self, name: str) -> list[Player]:
        """Readers leave a title out of a name, but a stored name may have one."""
        key, roster = name_key(name), self._roster
        titles = [f"({title})" for title in TITLES] + ([*TITLES] if without_title(f"FM {name}") == name else [])
        keys = [f"{title.lower()} {key}" for title in titles]
        return [player for each in keys for player in (*roster.called_in_any_order(each), *roster.erased_as(each))]

    def _choose(self, index: int, candidates: Sequence[Player]) -> Player | None:
        person = self._people[index]
        possible = [each for each in dict.fromkeys(candidates) if self._may_be(index, each)]
        for fits in (
            lambda each: self._confirmed(person, each),
            lambda each: person.born is not None and person.born == each.born,
        ):
            if len(possible) > 1:
                possible = [each for each in possible if fits(each)] or possible
        if len(possible) > 1:
            raise Refusal(
                "{name!r} fits {players}. Write the id in its place, such as id:{id}, or join them with {merge}.",
                code="name-ambiguous",
                name=person.name,
                players=listed([each.label for each in possible]),
                id=possible[0].id,
                merge=Do(Action.MERGE_PLAYERS, PlayerRef(possible[1].id), PlayerRef(possible[0].id)),
            )
        return possible[0] if possible else None

    def _may_be(self, index: int, player: Player) -> bool:
        person = self._people[index]
        if person.namesake_id is not None and self._tags.was_brought(player.id):
            return self._confirmed(person, player)
        if (claimant := self._claimed.get(player.id)) is not None:
            other = self._people[claimant]
            if person.namesake_id is not None and other.namesake_id not in (None, person.namesake_id):
                return False
            if self._each_once and self._are_two(index, claimant):
                return False
        known_ids = self._fide_ids(player)
        if person.fide_id and known_ids and person.fide_id not in known_ids:
            # One of the ids may be a national one, but only a shared birth year says so.
            return person.born is not None and person.born == player.born
        return True

    def _are_two(self, index: int, other_index: int) -> bool:
        one, other = self._people[index], self._people[other_index]
        if one.start_number is not None or (one.national_id and other.national_id):
            return True
        if self._keys[index] != self._keys[other_index]:
            return unordered_key(self._keys[index]) == unordered_key(self._keys[other_index])
        return None not in (one.born, other.born) and one.born != other.born

    def _add(self, index: int, membership: Membership) -> Player:
        person = self._people[index]
        player = self._roster.add(person.name, membership, born=person.born, fide_id=person.fide_id)
        self._effects.players.append(player.id)
        if person.namesake_id is not None:
            self._tags.bring(player.id, person.namesake_id)
        return player

    def _fide_ids(self, player: Player) -> set[int]:
        return {each.fide_id for each in self._roster.identities(player.id) if each.fide_id}

    def _orders_that_meet(self, meetings: Iterable[tuple[int, int | None]]) -> set[str]:
        """Li Wang and Wang Li are one person, unless they play each other."""
        words = [unordered_key(key) for key in self._keys]
        if len(set(words)) == len(set(self._keys)):
            return set()
        return {words[one] for one, other in meetings if other is not None and words[one] == words[other]}


def fill_gaps(change: Change, player: Player, person: Person, effects: Effects) -> None:
    if player.erased:
        return
    if person.born and player.born is None:
        change.roster.update(player.id, born=person.born, born_from=change.default_from())
        effects.born.append(player.id)
    if person.fide_id and player.fide_id is None:
        change.roster.update(player.id, fide_id=person.fide_id)
        effects.fide_id.append(player.id)
    if person.national_id and player.national_id is None and not change.roster.with_national_id(person.national_id):
        change.roster.update(player.id, national_id=person.national_id)
        effects.national_id.append(player.id)
