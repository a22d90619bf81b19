"""Backups in a second place, and the handover zip, at the command line."""

from zipfile import ZipFile

import pytest

from tests.club import Club
from tests.storage.helpers import contents, sql


@pytest.fixture
def stick(march):
    (march.folder / "stick").mkdir()
    march.run("backup", "stick", "--regularly")
    return march.folder / "stick"


def test_a_close_puts_the_closed_ledger_in_the_second_place(march, stick):
    march.run("period", "close", "2026-04")
    [copy] = stick.glob("clubledger backups/Chess club */*-after-close.db")
    assert contents(copy) == contents(march.db)


def test_a_stick_that_is_away_stops_nothing_and_another_in_its_place_gets_nothing(march, stick):
    stick.rename(march.folder / "pocket")
    stick.mkdir()
    assert "saved, but has no second backup" in march.run("period", "close", "2026-04")
    assert not list(stick.iterdir())


def test_a_handover_restores_to_the_same_ledger_though_it_was_zipped_again(march):
    march.run("club", "rename", "<i>Hill</i>")
    march.run("handover", "next.zip")
    with ZipFile(march.folder / "next.zip") as first, ZipFile(march.folder / "again.zip", "w") as again:
        assert "ratings of &lt;i&gt;Hill" in first.read("Read me first.html").decode()
        again.writestr("next/club.db", first.read("club.db"))
        again.writestr("__MACOSX/next/._club.db", "")
    for name in ("next", "again"):
        successor = Club(march.folder / name, rules=None)
        successor.run("restore", march.folder / f"{name}.zip")
        assert contents(successor.db) == contents(march.db)


def test_a_ledger_that_does_not_verify_is_not_handed_over(march):
    sql(march.db, "UPDATE games SET result = '0-1'")
    assert "does not verify" in march.refused("handover", "next.zip")
    assert not (march.folder / "next.zip").exists()


@pytest.mark.parametrize(
    ("members", "kept", "cause"),
    [(["a.db", "b.db"], None, "2 files"), (["a.xml"], None, "neither a backup"), (["a.db"], 40, "zip that is damaged")],
)
def test_another_zip_is_refused_with_its_cause(march, members, kept, cause):
    with ZipFile(path := march.folder / "other.zip", "w") as archive:
        for name in members:
            archive.writestr(name, "text")
    path.write_bytes(path.read_bytes()[:kept])
    assert cause in march.refused("restore", "other.zip", "--yes")
