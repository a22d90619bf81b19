"""Striking a player's names out of the ledger's free text: the log, and the names of files, events and the club."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from anyascii import anyascii

from app.domain.errors import Refusal
from app.domain.months import MONTH_NAMES
from app.domain.names import checked_name, name_key, tidy
from app.domain.players import PlayerRecord
from app.domain.words import listed
from app.ledger.events.queries import event_called
from app.ledger.log.deed import Deed, as_stored, from_stored, retyped
from app.ledger.log.deeds.players import DETAILS_ERASED, PlayerEdited
from app.ledger.transaction.change import Change
from app.storage import club, events, imports, log, official_ratings
from app.storage.log import StoredEntry

ERASED = "[erased]"
_SHORTEST_TELLING_WORD = 3
_OWN_WORDING = rf"(?:{'|'.join(MONTH_NAMES)}) \d{{4}}|^Close of|^New (?:member|guest|event)|^Game \d|round \d|has a bye"
"""Entries of format 0001 are stored as words. Erasing April, Close or Guest must leave them those of their own."""

Scrubber = Callable[[str], str]


class TypedText(NamedTuple):
    """A text that may name the player."""

    key: str
    """Such as reason-12, for the organiser to choose it by."""
    what: str
    before: str
    struck: str
    after: str


class Choices(NamedTuple):
    """By key, for the texts that are not simply to have the name struck. The whole name goes from these too."""

    leave: Collection[str] = ()
    reword: Mapping[str, str] = {}


def scrub_texts(
    change: Change, identities: Collection[PlayerRecord], names: Collection[str], choices: Choices
) -> list[TypedText]:
    """`identities` are the records as they were before the erasure."""
    removal = _Removal(change, identities, names, choices)
    removal.scrub_club()
    removal.scrub_events()
    removal.scrub_file_names()
    removal.scrub_sources()
    removal.scrub_log()
    keys = [text.key for text in removal.texts]
    if unknown := sorted({*choices.leave, *choices.reword}.difference(keys)):
        raise Refusal(f"{unknown[0]!r} is not among the texts that may name them. Those are: {listed(keys) or 'none'}.")
    return removal.texts


class _Removal:
    def __init__(
        self, change: Change, identities: Collection[PlayerRecord], names: Collection[str], choices: Choices
    ) -> None:
        self._change, self._store, self._choices = change, change.store, choices
        self.texts: list[TypedText] = []
        self._erased = {each.id for each in identities}
        self._years = {str(each.born) for each in identities if each.born}
        # Reasons and the names of files are often typed without accents.
        names = {*names, *map(anyascii, names)} - {""}
        words = {word for name in names for word in _words(name) if len(word) >= _SHORTEST_TELLING_WORD}
        ids = [str(number) for each in identities for number in (each.fide_id, each.national_id) if number]
        whole = [spelling for name in names for spelling in _spellings(name)]
        self._parts = [*whole, *(spelling for name in names for spelling in _with_an_initial(name)), *words, *ids]
        roster = change.roster
        others = [player for player in roster.records.values() if player.id not in self._erased]
        # A longer name that holds this one, as Ann Leeds does Ann, is somebody else's and stays.
        self._related = [
            name for each in others for name in (each.name, *roster.aliases(each.id)) if words & set(_words(name))
        ]
        self._spared = [name for name in self._related if name_key(name) not in map(name_key, names)]
        self._any_part = _scrubber(self._parts, self._spared)
        self._whole_names = _scrubber([*whole, *ids], self._spared)

    def scrub_club(self) -> None:
        name = self._settled("club", "The club's name", self._change.name)
        club.set_name(self._store, checked_name(name, "club's name"))

    def scrub_events(self) -> None:
        store, hashed = self._store, self._change.roster.hashed
        for alias in events.all_aliases(store):
            if self._any_part(alias.key) != alias.key:
                events.replace_alias(store, alias, hashed(alias.key))
        for event in events.all_events(store):
            name = self._settled(f"event-{event.id}", "An event's name", event.name, ending=f" ({event.id})")
            if name != event.name:
                other = event_called(self._change, checked_name(name, "event's name"))
                if other and other.id != event.id:
                    raise Refusal(f"There is already an event called {other.name!r}. Choose another name.")
                events.add_alias(store, hashed(event.key), event.id)
                events.update_event(store, event._replace(name=name))

    def scrub_file_names(self) -> None:
        for record in imports.all_imports(self._store):
            name = self._settled(f"file-{record.id}", "An imported file's name", record.file_name)
            imports.set_file_name(self._store, record.id, name)

    def scrub_sources(self) -> None:
        for number, source in enumerate(official_ratings.sources(self._store), 1):
            name = self._settled(f"source-{number}", "A source of official ratings", source)
            official_ratings.rename_source(self._store, source, checked_name(name, "source's name"))

    def scrub_log(self) -> None:
        """An entry repeats the names of events and files. Where such a name was left, so is its copy."""
        left = [text.before for text in self.texts if text.after == text.before]
        in_own_entries = _scrubber(self._parts, [*self._spared, *left])
        elsewhere = _scrubber(self._parts, [*self._related, *left])
        own = log.entries_about(self._store, self._erased)
        for entry in log.entries(self._store):
            is_own, day = entry.id in own, entry.at[:10]
            if is_own and entry.action == PlayerEdited.action:
                scrubbed = _without_details(entry)
            else:
                scrub, years = (in_own_entries, self._years) if is_own else (elsewhere, ())
                scrubbed = entry._replace(
                    summary=scrub(entry.summary),
                    deeds=as_stored(tuple(retyped(deed, scrub) for deed in from_stored(entry.deeds))),
                    reason=self._settled(f"reason-{entry.id}", f"A reason of {day}", entry.reason or "", years) or None,
                    note=self._settled(f"note-{entry.id}", f"A private note of {day}", entry.note or "", years) or None,
                )
            if scrubbed != entry:
                log.rewrite_entry(self._store, scrubbed)

    def _settled(self, key: str, what: str, text: str, years: Collection[str] = (), ending: str = "") -> str:
        """`ending` keeps a struck name from being the same as another."""
        struck = _without_years(self._any_part(text), years)
        if struck == text:
            return text
        after = struck = struck + ending
        if key in self._choices.leave:
            after = _without_years(self._whole_names(text), years)
        elif key in self._choices.reword:
            after = self._whole_names(tidy(self._choices.reword[key]))
        self.texts.append(TypedText(key, what, text, struck, after))
        return after


def _without_details(entry: StoredEntry) -> StoredEntry:
    deeds: tuple[Deed, ...] = from_stored(entry.deeds)
    deeds = tuple(replace(deed, changes=()) if isinstance(deed, PlayerEdited) else deed for deed in deeds)
    return entry._replace(
        summary=entry.summary and DETAILS_ERASED,
        reason=entry.reason and ERASED,
        note=entry.note and ERASED,
        deeds=as_stored(deeds),
    )


def _without_years(text: str, years: Collection[str]) -> str:
    return re.sub(r"\d+", lambda number: ERASED if number[0] in years else number[0], text)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def _spellings(name: str) -> set[str]:
    words = _words(name)
    return {name, *(" ".join(words[turn:] + words[:turn]) for turn in range(len(words)))}


def _with_an_initial(name: str) -> set[str]:
    """G. Pellow, and Pellow G."""
    given, *others = _words(name_key(name)) or [""]
    return {f"{given[0]} {others[-1]}", f"{others[-1]} {given[0]}"} if others else set()


def _scrubber(erased: Iterable[str], spared: Iterable[str]) -> Scrubber:
    """Between the words of a name, any punctuation will do: `Lee, Ann` and `ann_lee.csv` are both found."""
    kept = {text.lower() for text in spared}
    patterns = [
        re.escape(text) if text in kept or " " not in text else r"[\W_]*".join(map(re.escape, text.split()))
        for text in sorted({*erased, *kept}, key=len, reverse=True)
    ]
    pattern = re.compile(rf"(?<![^\W\d_])(?:({_OWN_WORDING})|{'|'.join(patterns)})(?![^\W\d_])", re.IGNORECASE)
    return lambda text: pattern.sub(lambda found: found[0] if found[1] or found[0].lower() in kept else ERASED, text)
