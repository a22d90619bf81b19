"""When two spellings are one name."""

import re
import sys
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache

from app.domain.errors import Refusal
from app.domain.language import tr
from app.domain.limits import MAX_NAME_LENGTH

DEFAULT_CLUB_NAME = "Chess club"

STRAY_BYTE = re.compile("[\udc80-\udcff]")
"""`STRAY_BYTE` is what stands in a text for a byte that did not fit its encoding."""

COLOUR_CODE = re.compile(r"\x1b\[[0-9;:]*[mK]")
"""Text that is saved from a terminal keeps the codes that coloured it."""

# Control characters and direction overrides would let a name steer a terminal or reorder a page.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]")
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe\uffff\ud800-\udfff]")
_TYPOGRAPHY = str.maketrans("’‘`‐‑–—ı", "'''----i", "\u0307")
_STROKED_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
_UNSPACED_NAME = re.compile(r"([^\W\d][^\d,]*[^\W\d]),([^\W\d][^\d,]*)")
_PLAYER_ID = re.compile(r"id: ?([0-9]{1,15})", re.IGNORECASE)


def tidy(text: str) -> str:
    """Users' text is stored on one line, with single spaces and composed accents."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    visible = _INVISIBLE.sub("", COLOUR_CODE.sub("", text))
    return " ".join(unicodedata.normalize("NFC", _CONTROLS.sub(" ", visible)).split())


def checked_name(text: str, what: str = "name") -> str:
    name = tidy(text)
    if not name.strip(" ,."):
        raise Refusal("The {what} is empty. Give one with a letter or a digit in it.", code="name-empty", what=what)
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(
            "The {what} {name!r}… has {count} characters. Shorten it to {max_name_length}.",
            code="name-too-long",
            what=what,
            name=name[:30],
            count=len(name),
            max_name_length=MAX_NAME_LENGTH,
        )
    return name


@lru_cache(maxsize=2**16)
def text_key(text: str) -> str:
    """The key is equal for texts that differ only in case, spacing, typography or Unicode form."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().translate(_TYPOGRAPHY)


@lru_cache(maxsize=2**16)
def name_key(name: str) -> str:
    """The key is like `text_key`, and is also equal for `Last, First` and `First Last`."""
    last, _, first = text_key(name).partition(",")
    return " ".join(re.sub(" ?- ?", "-", f"{first} {last}").replace(",", " ").replace(".", " ").split())


def spaced_name(text: str) -> str:
    """`Goh,Daphne`, as some programs write it, gets its space. Any other text stays as it is."""
    found = _UNSPACED_NAME.fullmatch(text) if "," in text else None
    return f"{found[1]}, {found[2]}" if found and found[2][0].isupper() and not text.isupper() else text


def sheet_name(file_name: str) -> str:
    """A browser saves a second download of members.csv as `members (2).csv`, and it is the same sheet."""
    return re.sub(r" ?\([0-9]{1,3}\)(?=\.\w+$|$)", "", text_key(file_name))


def unordered_key(key: str) -> str:
    return " ".join(sorted(key.split()))


def player_id_in(text: str) -> int | None:
    """`player_id_in` gives the 12 of `id:12`."""
    found = _PLAYER_ID.fullmatch(text.strip())
    return int(found[1]) if found else None


@lru_cache(maxsize=2**16)
def alphabetical(name: str) -> str:
    """In this order Émile stands among the Es, and Łukasz among the Ls. Other alphabets keep their own order."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each)).translate(_STROKED_LETTERS)


def name_order() -> Callable[[str], str]:
    """The key is `alphabetical`, but for the letters that have their own place in the language in force.

    It is only for what is shown. Start numbers and pairings never depend on the language.
    """
    # Translators: Add each letter that has a place of its own in a list of names, as ñ has in Spanish.
    return _order_of(str(tr("a b c d e f g h i j k l m n o p q r s t u v w x y z", context="alphabet")))


@cache
def _order_of(alphabet: str) -> Callable[[str], str]:
    places, before = {}, ""
    for letter in alphabet.casefold().split():
        if len(letter) == 1 and alphabetical(letter) != letter:
            before = places[ord(letter)] = f"{before}{chr(sys.maxunicode)}"
        else:
            before = letter
    return (lambda name: alphabetical(name.casefold().translate(places))) if places else alphabetical


def words_of(key: str) -> list[str]:
    """A hyphen parts two words, and an apostrophe does not."""
    return key.replace("-", " ").replace("'", "").split()


def begins_words(typed: str, key: str) -> bool:
    return all(any(word.startswith(part) for word in words_of(key)) for part in words_of(typed))
