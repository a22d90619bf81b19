"""The JSON dump."""

import json
import re
import sqlite3
from pathlib import Path

import pytest

from app.storage.models import Base
from tests.club import Club
from tests.storage.helpers import contents, sql


@pytest.fixture
def dumped(march):
    """With a second revision, and with ids that were used and are gone."""
    march.run("game", "edit", 1, "--result", "0-1", "--reason", 'said "½", wrote 1', "--yes")
    march.add_games(["2026-04-02", "Łucja", "Ada", "1-0"])
    march.run("import", "undo", 3, "--yes")
    march.run("dump", "all.json")
    return march


def restored(dumped, content=None):
    source, copy = dumped.folder / "all.json", Club(dumped.folder / "copy", rules=None)
    if content is not None:
        source.write_bytes(content)
    return copy, ("restore", source)


def test_a_dump_restores_to_the_same_ledger_with_its_guards(dumped):
    copy, words = restored(dumped)
    copy.run(*words)
    assert contents(copy.db) == contents(dumped.db)
    assert (copy.numbers()["Ada"], copy.numbers("--revision", 1)["Ada"]) == (1595, 1615)
    copy.run("dump", "again.json")
    assert (copy.folder / "again.json").read_bytes() == (dumped.folder / "all.json").read_bytes()
    assert "Game 3:" in copy.run("game", "add", "Ada", "Clara", "1-0", "--date", "2026-04-09")
    with pytest.raises(sqlite3.IntegrityError):
        sql(copy.db, "UPDATE publications SET digest = NULL")


def test_an_empty_ledger_restores(club):
    club.run("dump", "all.json")
    copy, words = restored(club)
    assert "0 games, no month closed" in copy.run(*words)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_dump_survives_an_editor(dumped, encoding):
    text = json.dumps(json.loads((dumped.folder / "all.json").read_bytes()), indent=2, sort_keys=True)
    copy, words = restored(dumped, text.replace("\n", "\r\n").encode(encoding))
    copy.run(*words)
    assert contents(copy.db) == contents(dumped.db)


EDITS = {
    "newer layout": ('"clubledger_dump":1', '"clubledger_dump":2', "newer clubledger"),
    "newer format": ('"format":"', '"format":"9', "newer clubledger"),
    "cut short": ("\n}}\n", "", "cut short or garbled at line"),
    "no tables": ('"tables"', '"chairs"', "'tables' is missing"),
    "no ids": ('"last_ids"', '"ids"', "'last_ids' is missing"),
    "id behind": ('"games":2', '"games":0', "last game id"),
    "odd table": ('"aliases":{', '"friends":{', "'aliases' is missing, 'friends' is unknown"),
    "odd column": ('"salt"', '"salt) --"', "in club: 'salt' is missing"),
    "short row": ('["blitz"]', "[]", "in rating_lists"),
    "nested value": ('["blitz"]', '[["blitz"]]', "in rating_lists"),
    "huge number": (",1600,", f",{10**30},", "not as clubledger wrote it"),
    "doubled row": ('["blitz"]', '["blitz"],["blitz"]', "UNIQUE"),
    "wrong kind": ('"Ada","ada",null', '"Ada","ada","young"', "wrong kind"),
    "other result": ('"0-1"', '"1/2-1/2"', "differs for Ada"),
    "earlier revision": (",1615,", ",1616,", "rows published for 2026-03 were altered"),
}


@pytest.mark.parametrize(("old", "new", "cause"), EDITS.values(), ids=EDITS)
def test_an_edited_dump_is_refused_with_its_cause(dumped, old, new, cause):
    text = (dumped.folder / "all.json").read_text(encoding="utf-8")
    assert old in text
    copy, words = restored(dumped, text.replace(old, new).encode())
    message = copy.refused(*words)
    assert cause in message and "all.json" in message
    assert list(copy.folder.iterdir()) == []


@pytest.mark.parametrize("content", [b"[]", b'{"players": []}', b"[" * 100_000, b"\xff\xfe\x00"], ids=range(4))
def test_other_json_is_no_dump(club, content):
    copy, words = restored(club, content)
    assert copy.refusal_code(*words) == "neither-backup-nor-dump"


def test_the_manual_describes_every_table_and_column():
    manual = (Path(__file__).parents[2] / "docs" / "dump.md").read_text(encoding="utf-8")
    described = {
        table: set(re.findall(r"`(\w+)`", rest)) for table, rest in re.findall(r"(?m)^\| `(\w+)` \|(.*)", manual)
    }
    for name, table in Base.metadata.tables.items():
        assert set(table.columns.keys()) <= described[name], name
