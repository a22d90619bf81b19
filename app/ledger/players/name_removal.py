"""Striking a player's names out of the ledger's free text: the log, the names of files and those of events."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from anyascii import anyascii

from app.domain.messages import Message
from app.domain.months import MONTH_NAMES
from app.domain.names import name_key
from app.domain.players import PlayerRecord
from app.domain.references import EventRef
from app.domain.remedies import Action, Do
from app.ledger.log.deed import Deed, as_stored, from_stored, retyped
from app.ledger.log.deeds.players import DETAILS_ERASED, PlayerEdited
from app.ledger.transaction.change import Change
from app.storage import events, imports, log
from app.storage.log import StoredEntry

ERASED = "[erased]"
_SHORTEST_TELLING_WORD = 3
_OWN_WORDING = rf"(?:{'|'.join(MONTH_NAMES)}) \d{{4}}|^Close of|^New (?:member|guest|event)|^Game \d|round \d|has a bye"
"""Entries of format 0001 are stored as words. Erasing April, Close or Guest must leave them those of their own."""

Scrubber = Callable[[str], str]


def scrub_texts(change: Change, identities: Collection[PlayerRecord], names: Collection[str]) -> None:
    """`identities` are the records as they were before the erasure."""
    # Reasons and the names of files are often typed without accents.
    store, names = change.store, {*names, *map(anyascii, names)} - {""}
    erased = {each.id for each in identities}
    others = [player for player in change.roster.records.values() if player.id not in erased]
    ids = {str(each.fide_id) for each in identities if each.fide_id}
    years = {str(each.born) for each in identities if each.born}
    words = {word for name in names for word in _words(name) if len(word) >= _SHORTEST_TELLING_WORD}
    whole = [spelling for name in names for spelling in _spellings(name)]
    # A longer name that holds this one, as Ann Leeds does Ann, is somebody else's and stays.
    related = [each for each in others if words & set(_words(each.name))]
    spared = [each.name for each in related if each.key not in map(name_key, names)]
    shared = {word for each in others for word in _words(each.name)}
    in_own_entries = _scrubber([*whole, *words, *ids], spared)
    elsewhere = _scrubber([*whole, *(words - shared), *ids], [each.name for each in related])
    whole_names_only = _scrubber(whole, spared)

    own = log.entries_about(store, erased)
    for entry in log.entries(store):
        if entry.id not in own:
            names_the_club = entry.action in ("init", "club")
            scrubbed = _scrubbed(entry, whole_names_only if names_the_club else elsewhere, elsewhere)
        elif entry.action == PlayerEdited.action:
            scrubbed = _without_details(entry)
        else:
            scrubbed = _scrubbed(entry, in_own_entries, lambda reason: _without_years(in_own_entries(reason), years))
        if scrubbed != entry:
            log.rewrite_entry(store, scrubbed)
    for record in imports.all_imports(store):
        imports.set_file_name(store, record.id, elsewhere(record.file_name))
    _scrub_events(change, whole_names_only, elsewhere)


def _scrubbed(entry: StoredEntry, in_text: Scrubber, in_reason: Scrubber) -> StoredEntry:
    deeds = tuple(retyped(deed, in_text) for deed in from_stored(entry.deeds))
    return entry._replace(
        summary=in_text(entry.summary), reason=entry.reason and in_reason(entry.reason), deeds=as_stored(deeds)
    )


def _without_details(entry: StoredEntry) -> StoredEntry:
    deeds: tuple[Deed, ...] = from_stored(entry.deeds)
    deeds = tuple(replace(deed, changes=()) if isinstance(deed, PlayerEdited) else deed for deed in deeds)
    return entry._replace(
        summary=entry.summary and DETAILS_ERASED, reason=entry.reason and ERASED, deeds=as_stored(deeds)
    )


def _scrub_events(change: Change, whole_names_only: Scrubber, any_word: Scrubber) -> None:
    store, hashed = change.store, change.roster.hashed
    for alias in events.all_aliases(store):
        if any_word(alias.key) != alias.key:
            events.replace_alias(store, alias, hashed(alias.key))
    for event in events.all_events(store):
        if whole_names_only(event.name) != event.name:
            renamed = event._replace(name=f"{whole_names_only(event.name)} ({event.id})")
            events.add_alias(store, hashed(event.key), event.id)
            events.update_event(store, renamed)
            change.say(f"The event {event.name} becomes {renamed.name}.")
        elif any_word(event.name) != event.name:
            change.warn(
                Message(
                    "The event {name} keeps a part of the name, unless {edit} renames it first.",
                    name=event.name,
                    edit=Do(Action.EDIT_EVENT, EventRef(event.id, event.name)),
                )
            )


def _without_years(text: str, years: Collection[str]) -> str:
    return re.sub(r"\d+", lambda number: ERASED if number[0] in years else number[0], text)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def _spellings(name: str) -> set[str]:
    words = _words(name)
    return {name, *(" ".join(words[turn:] + words[:turn]) for turn in range(len(words)))}


def _scrubber(erased: Iterable[str], spared: Iterable[str]) -> Scrubber:
    """Between the words of a name, any punctuation will do: `Lee, Ann` and `ann_lee.csv` are both found."""
    kept = set(spared)
    patterns = [
        re.escape(text) if text in kept or " " not in text else r"[\W_]*".join(map(re.escape, text.split()))
        for text in sorted({*erased, *kept}, key=len, reverse=True)
    ]
    pattern = re.compile(rf"(?<![^\W\d_])(?:({_OWN_WORDING})|{'|'.join(patterns)})(?![^\W\d_])", re.IGNORECASE)
    return lambda text: pattern.sub(lambda found: found[0] if found[1] or found[0] in kept else ERASED, text)
