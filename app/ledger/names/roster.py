"""Who is who: every player, under every name that they have had."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from app.domain.errors import Refusal
from app.domain.messages import Message, Words
from app.domain.names import name_key, player_id_in, spaced_name, text_key, tidy, unordered_key, words_of
from app.domain.player_fields import PLAYER_COLUMNS
from app.domain.players import Membership, national_id_key
from app.domain.remedies import Action, Do
from app.domain.words import listed
from app.storage import referring_rows
from app.storage.models import Alias, AliasKind, FormerMembership
from app.storage.models import Player as Player
from app.storage.publications import closed_months
from app.storage.store import Store


class UnknownPlayer(Refusal):
    def __init__(self, name: str, nearest: list[Player], way_out: Words) -> None:
        hint = f" Nearest: {listed([player.name for player in nearest])}." if nearest else ""
        super().__init__(
            "There is no player called {name!r}.{hint} {way_out}",
            code="no-such-player",
            name=name,
            hint=hint,
            way_out=way_out,
        )
        self.name, self.nearest = name, nearest


class AmbiguousName(Refusal):
    def __init__(self, name: str, fitting: list[Player]) -> None:
        super().__init__(
            "{name!r} fits {count} players: {fitting}. Give more of the name, or an id such as id:{id}.",
            code="name-ambiguous",
            name=name,
            count=len(fitting),
            fitting=listed([each.label for each in fitting]),
            id=fitting[0].id,
        )
        self.name, self.fitting = name, fitting


class Roster:
    """Every write to the players and their aliases passes here."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.records = {player.id: player for player in store.find(Player)}
        """Merged and retired players are here too, because earlier revisions name them."""
        self.added: set[int] = set()
        """These were added in this transaction."""

    def __getitem__(self, player: int) -> Player:
        return self.records[player]

    def __iter__(self) -> Iterator[Player]:
        return (player for player in self.records.values() if player.merged_into is None and not player.retired)

    def name(self, player: int) -> str:
        return self.records[player].name

    def told_apart(self, player: int) -> str:
        """The name has the id beside it only where it is somebody else's too."""
        record = self.records[player]
        is_shared = any(each.id != player and each.key == record.key for each in self.called(record.key))
        return record.label if is_shared else record.name

    def current(self, player: int) -> Player:
        """`current` gives whoever this id now stands for, after any merges."""
        record = self.records[player]
        return record if record.merged_into is None else self.current(record.merged_into)

    def identities(self, player: int) -> list[Player]:
        """`identities` gives the player and all who were merged into them."""
        merged = self._merged_into.get(player, ())
        return [self.records[player], *(identity for each in merged for identity in self.identities(each))]

    def aliases(self, player: int) -> list[str]:
        identities = self.identities(player)
        names = [each.name for each in identities[1:] if not each.erased]
        for each in identities:
            names += [alias.name or "" for alias in self._store.find(Alias, kind=AliasKind.NAME, player_id=each.id)]
        return list(dict.fromkeys(names))

    def called(self, key: str) -> list[Player]:
        return self._current_players(self._ids_by_key.get(key, ()))

    def called_in_any_order(self, key: str) -> list[Player]:
        return self._current_players(self._ids_by_words.get(unordered_key(key), ()))

    def erased_as(self, key: str) -> list[Player]:
        return self._current_players(self._ids_by_hash.get(self.hashed(key), ())) if self._ids_by_hash else []

    def with_national_id(self, national_id: str) -> Player | None:
        key = national_id_key(national_id)
        holders = (self.records[player] for player in self._ids_by_national_id.get(key, ()))
        found = (each for each in holders if national_id_key(each.national_id or "") == key and not each.retired)
        return next((self.current(each.id) for each in found), None)

    def beginning_with(self, cut_name: str) -> list[Player]:
        start = text_key(cut_name)
        names = [(player.id, player.name) for player in self.records.values()]
        names += [(alias.player_id, alias.name or "") for alias in self._store.find(Alias, kind=AliasKind.NAME)]
        return self._current_players(player for player, name in names if text_key(name).startswith(start))

    def hashed(self, key: str) -> str:
        return hashlib.sha256(f"{self._salt}{unordered_key(key)}".encode()).hexdigest()

    def with_id(self, player: int) -> Player:
        if player not in self.records or self.current(player).retired:
            raise Refusal(
                "There is no player with id:{id}. {players} shows the ids.",
                code="no-such-player-id",
                id=player,
                players=Do(Action.LIST_PLAYERS),
            )
        return self.current(player)

    def find(self, text: str) -> Player:
        if found := self.search(text):
            return found
        raise self.unknown(text, Message("{players} shows everyone.", players=Do(Action.LIST_PLAYERS)))

    def search(self, text: str) -> Player | None:
        """A typed name is an id, or fits exactly one player."""
        if (player := player_id_in(text)) is not None:
            return self.with_id(player)
        key = name_key(text)
        if not key:
            raise Refusal("The name is empty. Give a player's name, or an id such as id:12.", code="name-empty")
        found = self.fitting(key)
        if len(found) > 1:
            raise AmbiguousName(tidy(text), found)
        return found[0] if found else None

    def fitting(self, key: str) -> list[Player]:
        """Those who have or had this whole name, or else each word of it. A part of a word never fits."""
        return self.called(key) or self.called_in_any_order(key) or self._with_words(key)

    def unknown(self, text: str, way_out: Words) -> UnknownPlayer:
        from app.ledger.names.similar import suggestions

        return UnknownPlayer(tidy(text), suggestions(name_key(text), list(self)), way_out)

    def add(self, name: str, membership: Membership, **fields: Any) -> Player:
        name, key = spaced_name(name), name_key(name)
        # Importing a file again after undoing it gives its players their ids, and their addresses on the site, back.
        for player in self._ids_by_key.get(key, ()):
            if self.records[player].retired:
                self.added.add(player)
                afresh = dict.fromkeys(PLAYER_COLUMNS) | fields
                return self.update(player, name=name, membership=membership, retired=False, **afresh)
        record = self._store.add(Player(name=name, key=key, membership=membership))
        self.records[record.id] = record
        self.added.add(record.id)
        self._ids_by_key[key].append(record.id)
        self._ids_by_words[unordered_key(key)].append(record.id)
        return self.update(record.id, **fields)

    def update(self, player: int, **fields: Any) -> Player:
        record = self.records[player]
        key = name_key(fields["name"]) if "name" in fields else record.key
        merged_into = fields.get("merged_into", record.merged_into)
        if fields.get("membership", record.membership) != record.membership or (merged_into and not record.merged_into):
            self._keep_membership(record)
        if (national_id := fields.get("national_id")) and national_id != record.national_id:
            self._ids_by_national_id[national_id_key(national_id)].append(player)
        if (key, merged_into) != (record.key, record.merged_into):
            self._forget_indexes()
        record.update({"came_with": None, **fields, "key": key})
        return record

    def retire_if_unused(self, player: int) -> bool:
        """`retire_if_unused` hides somebody whose import, or only game, was undone.

        Their id stays, as earlier revisions name it.
        """
        record = self.records[player]
        if record.erased or record.retired or referring_rows.player_is_in_use(self._store, player):
            return False
        referring_rows.release_player(self._store, player)
        self.update(player, retired=True)
        return True

    def add_alias(self, player: int, kind: AliasKind, key: str, name: str | None = None) -> None:
        self.records[player].aliases.append(Alias(kind=kind, key=key, name=name))
        if kind is not AliasKind.NAMESAKE:
            self._forget_indexes()

    def drop_former_names(self, player: int, key: str | None = None) -> None:
        """Without a key, all of them go."""
        record = self.records[player]
        record.aliases = [
            each for each in record.aliases if each.kind is not AliasKind.NAME or key not in (None, each.key)
        ]
        self._forget_indexes()

    def _keep_membership(self, player: Player) -> None:
        """The lists published so far keep it. A second change before the next close was on no list."""
        closed = closed_months(self._store)
        if closed and not self._store.get(FormerMembership, (player.id, closed[-1])):
            self._store.add(FormerMembership(player_id=player.id, last_month=closed[-1], membership=player.membership))

    def _with_words(self, key: str) -> list[Player]:
        words = Counter(words_of(key))
        keys = [known for known in self._ids_by_key if words and words <= Counter(words_of(known))]
        return self._current_players(player for known in keys for player in self._ids_by_key[known])

    def _current_players(self, players: Iterable[int]) -> list[Player]:
        return sorted({record for record in map(self.current, players) if not record.retired}, key=lambda each: each.id)

    def _forget_indexes(self) -> None:
        for index in ("_ids_by_key", "_ids_by_words", "_ids_by_hash", "_merged_into"):
            self.__dict__.pop(index, None)

    def _alias_index(self, kind: AliasKind) -> defaultdict[str, list[int]]:
        index: defaultdict[str, list[int]] = defaultdict(list)
        for alias in self._store.find(Alias, kind=kind):
            index[alias.key].append(alias.player_id)
        return index

    @cached_property
    def _ids_by_key(self) -> defaultdict[str, list[int]]:
        index = self._alias_index(AliasKind.NAME)
        for player in self.records.values():
            index[player.key].append(player.id)
        return index

    @cached_property
    def _ids_by_national_id(self) -> defaultdict[str, list[int]]:
        """Players are also found under ids that they no longer have."""
        index = defaultdict(list)
        for player in self.records.values():
            if player.national_id:
                index[national_id_key(player.national_id)].append(player.id)
        return index

    @cached_property
    def _ids_by_words(self) -> defaultdict[str, list[int]]:
        index: defaultdict[str, list[int]] = defaultdict(list)
        for key, players in self._ids_by_key.items():
            index[unordered_key(key)] += players
        return index

    @cached_property
    def _ids_by_hash(self) -> defaultdict[str, list[int]]:
        return self._alias_index(AliasKind.HASH)

    @cached_property
    def _merged_into(self) -> dict[int, list[int]]:
        index: dict[int, list[int]] = {}
        for player in self.records.values():
            if player.merged_into is not None:
                index.setdefault(player.merged_into, []).append(player.id)
        return index

    @cached_property
    def _salt(self) -> str:
        return self._store.club.salt
