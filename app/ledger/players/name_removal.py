"""Striking a player's names out of the ledger's free text: the log, the names of files and those of events."""

import re
from collections.abc import Callable, Collection, Iterable

from anyascii import anyascii

from app.domain.months import MONTH_NAMES
from app.domain.names import name_key, text_key
from app.ledger.players.roster import PlayerRecord
from app.ledger.transaction.change import Change

ERASED = "[erased]"
_SHORTEST_TELLING_WORD = 3
_OWN_WORDING = rf"(?:{'|'.join(MONTH_NAMES)}) \d{{4}}|^Close of|^New (?:member|guest|event)|^Game \d|round \d|has a bye"
"""Erasing April, Close or Guest must leave the log its words: the gaps would also give the name away."""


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

    own = {
        entry
        for player in erased
        for entry in store.column("SELECT log_id FROM log_players WHERE player_id = ?", [player])
    }
    for entry, action, summary, reason in store.sql("SELECT id, action, summary, reason FROM log").fetchall():
        if entry not in own:
            names_the_club = action in ("init", "club")
            scrubbed = (whole_names_only if names_the_club else elsewhere)(summary), reason and elsewhere(reason)
        elif action == "player edit":
            scrubbed = "Details changed, and erased since.", reason and ERASED
        else:
            scrubbed = in_own_entries(summary), reason and _without_years(in_own_entries(reason), years)
        if scrubbed != (summary, reason):
            store.sql("UPDATE log SET summary = ?, reason = ? WHERE id = ?", [*scrubbed, entry])
    for record, file_name in store.sql("SELECT id, file_name FROM imports").fetchall():
        store.sql("UPDATE imports SET file_name = ? WHERE id = ?", [elsewhere(file_name), record])
    _scrub_events(change, whole_names_only, elsewhere)


def _scrub_events(change: Change, whole_names_only: Callable[[str], str], any_word: Callable[[str], str]) -> None:
    store, hashed = change.store, change.roster.hashed
    for key, event in store.sql("SELECT key, event_id FROM event_aliases").fetchall():
        if any_word(key) != key:
            store.sql(
                "UPDATE OR REPLACE event_aliases SET key = ? WHERE key = ? AND event_id = ?", [hashed(key), key, event]
            )
    for event, name, key in store.sql("SELECT id, name, key FROM events").fetchall():
        if whole_names_only(name) != name:
            new_name = f"{whole_names_only(name)} ({event})"
            store.sql("INSERT OR IGNORE INTO event_aliases (key, event_id) VALUES (?, ?)", [hashed(key), event])
            store.sql("UPDATE events SET name = ?, key = ? WHERE id = ?", [new_name, text_key(new_name), event])
            change.say(f"The event {name} becomes {new_name}.")
        elif any_word(name) != name:
            change.warn(f"The event {name} keeps a part of the name, unless `clubledger event edit` renames it first.")


def _without_years(text: str, years: Collection[str]) -> str:
    return re.sub(r"\d+", lambda number: ERASED if number[0] in years else number[0], text)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())


def _spellings(name: str) -> set[str]:
    words = _words(name)
    return {name, *(" ".join(words[turn:] + words[:turn]) for turn in range(len(words)))}


def _scrubber(erased: Iterable[str], spared: Iterable[str]) -> Callable[[str], str]:
    """Between the words of a name, any punctuation will do: `Lee, Ann` and `ann_lee.csv` are both found."""
    kept = set(spared)
    patterns = [
        re.escape(text) if text in kept or " " not in text else r"[\W_]*".join(map(re.escape, text.split()))
        for text in sorted({*erased, *kept}, key=len, reverse=True)
    ]
    pattern = re.compile(rf"(?<![^\W\d_])(?:({_OWN_WORDING})|{'|'.join(patterns)})(?![^\W\d_])", re.IGNORECASE)
    return lambda text: pattern.sub(lambda found: found[0] if found[1] or found[0] in kept else ERASED, text)
