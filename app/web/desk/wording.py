"""The ledger's messages name options and commands. Here they name the desk's own controls and pages."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from flask import request, url_for
from markupsafe import Markup, escape

from app.reports.document import Section
from app.web.desk.state import desk

LABELS = {
    "again": "Record a second game",
    "blitz": "Blitz",
    "classical": "Classical",
    "columns": "Columns",
    "date": "Date",
    "date-order": "Order of dates",
    "early": "Close it early",
    "encoding": "Encoding",
    "event": "Event",
    "fide-id": "FIDE id",
    "from": "From",
    "games": "Games so far",
    "keep": "They are different games",
    "list": "List",
    "live": "Live",
    "name": "Name",
    "namesake": "Somebody else of the same name",
    "period": "Month",
    "rapid": "Rapid",
    "reason": "Reason",
    "replace": "Correct the stored games",
    "restate": "Restate closed months",
    "revision": "Revision",
    "sheet": "Sheet",
    "skip-bad": "Leave out bad rows",
    "tiebreaks": "Tie-breaks",
    "to": "To",
}
"""By option. The forms take their labels from here, so that a message and its control agree."""

_VERBS = dict.fromkeys(("again", "early", "keep", "live", "replace", "restate"), "choose")
_VERBS |= dict.fromkeys(("namesake", "skip-bad"), "tick")

# By command: its name here, its page, and its page where the command holds an id.
_PLACES = {
    "errata": ("Errata", "club.errata", None),
    "event edit": ("Edit event", "events.events", None),
    "event list": ("Events", "events.events", None),
    "event merge": ("Merge events", "events.events", None),
    "explain": ("The working", "players.players", None),
    "game add": ("Club night", "night.night", None),
    "game bye": ("Record a bye", "events.events", None),
    "game edit": ("Edit game", "games.games", "games.game"),
    "game list": ("Games", "games.games", None),
    "game unvoid": ("Bring it back", "games.games", "games.game"),
    "game void": ("Void this game", "games.games", "games.game"),
    "import games": ("Import", "imports.upload", None),
    "import list": ("Import", "imports.upload", None),
    "import players": ("Import", "imports.upload", None),
    "import undo": ("Undo an import", "imports.upload", None),
    "period close": ("Close", "close.close", None),
    "player add": ("Add a player", "player_forms.add", None),
    "player edit": ("Edit player", "players.players", "player_forms.edit"),
    "player list": ("Players", "players.players", None),
    "player merge": ("Merge players", "player_forms.merge", None),
    "player rate": ("Set a rating", "players.players", "player_forms.rate"),
    "player unmerge": ("Undo the merge", "player_forms.merge", None),
    "rules set": ("Change the rules", "club.rules", None),
    "status": ("The front page", "home.home", None),
    "verify": ("Check the ledger", "club.verify", None),
}
_MENTION = re.compile(
    r"clubledger player merge (?P<duplicate>id:\d+) (?P<keep>id:\d+)"
    rf"|`(?:clubledger )?(?P<command>{'|'.join(_PLACES)})(?P<rest> [^`]*)?`"
    r"|`(?P<terminal>(?:clubledger|pip|restore|id)\b[^`]*)`"
    rf"|(?<![^\s(])(?P<verb>(?:[Aa]dd|[Gg]ive) )?--(?P<option>{'|'.join(LABELS)})(?![\w-])(?: (?:TEXT|NAME|MONTH|N)\b)?"
)
PHRASES = {
    "Run `clubledger": "Use `clubledger",
    "Bring it back first with `": "First use `",
    "--replace to correct the stored games, or --keep if these are different games": "--replace or --keep",
    "Give --sheet one": "Set --sheet to one",
    "Give --encoding one": "Set --encoding to one",
    "Give --from next month": "Set --from to next month",
    "Give --from a month": "Set --from to a month",
    "Give --period ": "Choose a month from ",
    "as in --columns ": "as in ",
    "with --date-order ": "under --date-order: ",
    "with --list classical": "under --list: classical",
    "from --period ": "from ",
    "with --from ": "with --from set to ",
    "Leave out --live to see": "Choose it under --period to see",
    "Name another file with --db, or bring": "Bring",
    "Name another file with --db FILE, or bring": "Bring",
    "Name the ledger itself with --db FILE.": "Put the ledger back there.",
    ", or name yours with --db FILE": ", or put the file back",
}

_QUOTED = re.compile(r"""(?<!\w)(?:'[^']*'|"[^"]*"|“[^”]*”)""")
_LOOKS_LIKE_A_MENTION = re.compile("(?:--|`)[a-z]")
# While a message is reworded, users' text has control characters, which it never holds, for the marks of a mention.
_DISGUISE, _REVEAL = str.maketrans("-`", "\x01\x02"), str.maketrans("\x01\x02", "-`")


class Paragraph(NamedTuple):
    text: str
    items: list[str]


def paragraphs(messages: Iterable[object]) -> list[Paragraph]:
    """A terminal's indented lines become the items of the line above them."""
    found: list[Paragraph] = []
    for line in "\n".join(map(str, messages)).splitlines():
        if line.startswith("    ") and found and found[-1].items:
            found[-1].items[-1] += f"\n{line.strip()}"
        elif line.startswith(" ") and found:
            found[-1].items.append(line.strip())
        elif line:
            found.append(Paragraph(line, []))
    return found


def for_the_desk(message: str, *, is_preview: bool = False) -> Markup:
    message = _with_users_text_disguised(message)
    for phrase, better in PHRASES.items():
        message = message.replace(phrase, better)
    parts, position = [], 0
    for mention in _MENTION.finditer(message):
        parts += [escape(message[position : mention.start()]), _instead(mention, is_preview)]
        position = mention.end()
    return Markup(Markup().join([*parts, message[position:]]).translate(_REVEAL))


def reworded(section: Section) -> Section:
    return section._replace(blocks=[for_the_desk(each) if isinstance(each, str) else each for each in section.blocks])


def _with_users_text_disguised(message: str) -> str:
    """That is whatever is quoted, whatever was typed, and the ledger's names."""
    if not _LOOKS_LIKE_A_MENTION.search(message):
        return message
    texts = filter(_LOOKS_LIKE_A_MENTION.search, [*desk().odd_names, *request.values.values()])
    for text in sorted(texts, key=len, reverse=True):
        message = message.replace(text, text.translate(_DISGUISE))
    return _QUOTED.sub(lambda quoted: quoted[0].translate(_DISGUISE), message)


def _instead(mention: re.Match[str], is_preview: bool) -> Markup:
    if mention["duplicate"] and is_preview:
        # A new player has no id yet, and the one that the preview gave them may go to somebody else.
        return Markup("“Merge players”, afterwards")
    if mention["duplicate"]:
        return _link(
            "Merge players", url_for("player_forms.merge", duplicate=mention["duplicate"], keep=mention["keep"])
        )
    if mention["terminal"]:
        return Markup("<code>{}</code>").format(mention["terminal"])
    if mention["command"]:
        title, page, own_page = _PLACES[mention["command"]]
        rest = mention["rest"] or ""
        if taken_back := re.search(r" 0 .*--from (\S+)", rest):
            title = f"{title} of 0 from {taken_back[1]}"
        if own_page and (found := re.match(r" (?:id:)?(\d+)", rest)):
            return _link(title, url_for(own_page, id=int(found[1])))
        period, rules = re.search(r"--period (\S+)", rest), page == "club.rules" and rest.strip()
        address = url_for(page, period=period and period[1], rules=rules or None, _anchor="change" if rules else None)
        return _link(f"{title} to {rules}" if rules else title, address)
    option, verb = mention["option"], _VERBS.get(mention["option"], "fill in")
    lead = "" if not mention["verb"] else f"{verb.capitalize() if mention['verb'][0].isupper() else verb} "
    return escape(f"{lead}“{LABELS[option]}”")


def _link(title: str, address: str) -> Markup:
    return Markup('“<a href="{}">{}</a>”').format(address, title)
