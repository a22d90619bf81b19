"""A language that has no Latin letter, and a search for the English that reaches members in spite of it.

`python -m tests.languages.made_up [LEDGER.db] [site|sheets|desk]` prints it by page, by default for the demo.
"""

import io
import re
import sqlite3
import sys
import zipfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory

from babel.messages import Catalog
from pypdf import PdfReader
from selectolax.lexbor import LexborHTMLParser

from app.ledger.maintenance.demo import building_demo
from app.readers.catalogues import catalogue_bytes, forms_of
from tests.club import Club
from tests.languages.extract import template
from tests.web.visitor import Visitor

CODE = "el"
"""The made-up language borrows Greek's dates and lists."""
_GREEK = "αβψδεφγηιξκλμνοπϊρστθωςχυζ"
_LETTERS = str.maketrans(ascii_letters, _GREEK + _GREEK.upper())
SHOWN_ATTRIBUTES = ("aria-label", "title", "alt", "placeholder", "data-title", "label")
# These, FIDE's codes for tie-breaks among them, are the same in every language.
NAMES = {"clubledger", "FIDE", "CSV", "PDF", "steady", "club", "fide", "open", "uscf", "style", "BH", "DE", "SB", "WIN"}
TYPED = {
    "club": ["name"],
    "players": ["name"],
    "events": ["name"],
    "teams": ["name"],
    "earlier_winners": ["title", "name"],
    "log": ["reason"],
}


def made_up(text):
    return "".join(part if part.startswith("{") else part.translate(_LETTERS) for part in re.split(r"(\{\w+\})", text))


def speak_made_up(club):
    catalogue = Catalog(CODE, fuzzy=False)
    for each in template():
        if each.id:
            forms = tuple(map(made_up, forms_of(each.id)))
            catalogue.add(each.id, forms if each.pluralizable else forms[0], context=each.context)
    (club.folder / "languages").mkdir(exist_ok=True)
    (club.folder / "languages" / f"{CODE}.po").write_bytes(catalogue_bytes(catalogue))
    club.run("club", "language", CODE)


def rich_club(folder):
    """The demo gets corrections too, and names that no English word is part of."""
    with building_demo(folder / "demo", lambda *_: None) as (ledger, _):
        content = ledger.read_bytes()
    club = Club(folder / "club", rules=None)
    club.db.write_bytes(content)
    last = club.ratings()
    first, second, *_ = last
    game = next(each for each in reversed(club.json("game", "list", "--player", first)) if each["result"] == "1-0")
    club.run("game", "void", game["id"], "--reason", "0", "--yes")
    club.run("player", "rate", second, "1900", "--from", club.json("ratings")["period"], "--reason", "0", "--yes")
    club.run("club", "rename", "1888")
    return club


def typed_texts(club):
    with closing(sqlite3.connect(club.db)) as database:
        return {
            row[0]
            for table, wanted in TYPED.items()
            for _, column, *_ in database.execute(f"PRAGMA table_info({table})").fetchall()
            if column in wanted
            for row in database.execute(f"SELECT {column} FROM {table} WHERE {column} IS NOT NULL")
        }


def text_of(name, content):
    if name.endswith(".pdf"):
        return "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(content)).pages)
    if name.endswith(".xlsx"):
        with zipfile.ZipFile(io.BytesIO(content)) as book:
            parts = [book.read(each).decode() for each in book.namelist() if re.search("sharedStrings|sheet\\d", each)]
        return "\n".join(re.findall("<t(?: [^>]*)?>([^<]*)", "".join(parts)))
    if name.endswith((".md", ".txt")):
        return re.sub(r"&\w+;", " ", content.decode())
    tree = LexborHTMLParser(content.decode())
    shown = [node.attributes.get(each) or "" for node in tree.css("*") for each in SHOWN_ATTRIBUTES]
    shown += [node.attributes["content"] for node in tree.css("meta[name=description], meta[property$=description]")]
    tree.strip_tags(["script", "style", "textarea"])
    return "\n".join([tree.root.text(separator="\n"), *shown])


def english_in(pages, club):
    """`pages` are (name, bytes) pairs. Each page's stretches of English are by its name, less its numbers."""
    known = NAMES | {word for text in typed_texts(club) for word in re.findall(r"[^\W\d]+", text)}
    found = defaultdict(set)
    for name, content in pages:
        for line in re.sub(r"https?://\S+", "", text_of(name, content)).splitlines():
            if any(word not in known for word in re.findall(r"(?<![^\W\d])[A-Za-z]{2,}(?![^\W\d])", line)):
                found[re.sub(r"\d+", "N", name)].add(re.sub(r"\d+", "N", " ".join(line.split())))
    return {name: sorted(lines) for name, lines in found.items()}


def site_pages(club):
    club.run("site", "site")
    folder = club.folder / "site"
    return [(file.relative_to(folder).as_posix(), file.read_bytes()) for file in sorted(folder.rglob("*.html"))]


def sheets(club):
    events = {each["system"]: each["name"] for each in club.json("event", "list")}
    commands = [["ratings"], ["bulletin"], ["season"], ["rules", "show"], ["seeding"], ["honours"]]
    commands += [["standings", "--event", name, *more] for name in events.values() for more in ([], ["--crosstable"])]
    commands += [["round", "show", "--event", name, *more] for name in events.values() for more in ([], ["--by-name"])]
    commands += [["round", "show", "--event", name, "--all"] for name in events.values()]
    endings = {"ratings": ("pdf", "html", "md", "xlsx"), "bulletin": ("pdf", "html", "md", "txt")}
    for words in [*commands, ["errata"]]:
        for ending in endings.get(words[0], ["txt" if words == ["errata"] else "html"]):
            if club.attempt(*words, "--output", f"sheet.{ending}").exit_code == 0:
                yield f"{' '.join(words)}.{ending}", (club.folder / f"sheet.{ending}").read_bytes()


def desk_pages(club):
    """These are the desk's downloads for people."""
    client = Visitor(club).client
    for address in ("/ratings/classical.xlsx", "/bulletin.txt", "/awards.pdf", "/honours.pdf", "/season.pdf"):
        response = client.get(address)
        assert response.status_code == 200, address
        yield address, response.data


PAGES = {"site": site_pages, "sheets": sheets, "desk": desk_pages}


def in_words(found, most=12):
    said, lines = set(), []
    for name, leaks in found.items():
        if new := [each for each in leaks if each not in said]:
            lines += [name, *(f"    {each[:200]}" for each in new[:most])]
            said.update(new)
    return "\n".join(lines)


def main(*kinds):
    with TemporaryDirectory() as folder:
        if kinds and kinds[0].endswith(".db"):
            club = Club(Path(folder), rules=None)
            club.db.write_bytes(Path(kinds[0]).read_bytes())
            kinds = kinds[1:]
        else:
            club = rich_club(Path(folder))
        speak_made_up(club)
        for kind in kinds or PAGES:
            print(in_words(english_in(PAGES[kind](club), club)))


if __name__ == "__main__":
    main(*sys.argv[1:])
