"""A rebuild replaces the site's own files and no others."""

import json

import pytest

from app.reports.site import write_site
from app.reports.site.manifest import MANIFEST
from tests.site.pages import Site, files_in


def test_a_rebuild_with_no_news_writes_nothing(march):
    first = Site(march).files()
    again = Site(march)
    assert again.files() == first
    assert "0 new or changed" in again.reply
    assert (again.folder / "index.html").as_uri() in again.reply


def test_addresses_outlast_a_close_and_a_rename(march):
    before = Site(march).files()
    march.run("player", "edit", "Ada", "--name", "Zelda")
    march.run("period", "close", "2026-04")
    site = Site(march)
    assert before.keys() < site.files().keys()
    assert site["players/1.html"].text.startswith("Zelda")


def test_stale_pages_go_and_other_files_stay(march):
    folder = Site(march).folder
    others = {"CNAME": b"chess.example", "players/1/photo.jpg": b"JPEG", "players/99.html": b"mine"}
    for name, content in others.items():
        (folder / name).write_bytes(content)
    march.run("player", "edit", "Ada", "--left")
    files = Site(march).files()
    assert not {"players/1.html", "players/1.csv", "players/1/2026.html"} & files.keys()
    assert others.items() <= files.items()


@pytest.mark.parametrize("name", ["index.html", "players"])
def test_somebody_elses_file_is_not_overwritten(march, name):
    (folder := march.folder / "site").mkdir()
    (folder / name).write_text("mine")
    assert f"{name}. Move them away" in march.refused("site", folder)
    assert files_in(folder) == {name: b"mine"}


def test_a_page_changed_by_hand_is_not_overwritten(march):
    folder = Site(march).folder
    (folder / "rules.html").write_text("Our own words")
    before = files_in(folder)
    assert "rules.html" in march.refused("site", folder)
    assert files_in(folder) == before


def test_other_line_ends_are_no_change_by_hand(march):
    page = Site(march).folder / "index.html"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    march.run("period", "close", "2026-04")
    assert "1 May 2026" in Site(march)["index.html"].text


def test_the_manifest_cannot_name_a_file_outside(march):
    folder = Site(march).folder
    manifest = json.loads((folder / MANIFEST).read_text())
    outside = march.folder / "index.html"
    outside.write_bytes((folder / "index.html").read_bytes())
    for name in ("../index.html", "players/../../index.html", str(outside)):
        manifest["files"][name] = manifest["files"]["index.html"]
    (folder / MANIFEST).write_text(json.dumps(manifest))
    Site(march)
    assert outside.exists()


@pytest.mark.parametrize("content", ["", "[]", '{"files": {"index.html": 1}}'])
def test_a_damaged_manifest_is_refused(march, content):
    (Site(march).folder / MANIFEST).write_text(content)
    assert "is damaged" in march.refused("site", "site")


def test_a_link_is_not_followed_out_of_the_folder(march):
    (elsewhere := march.folder / "elsewhere").mkdir()
    (march.folder / "site").mkdir()
    (march.folder / "site" / "players").symlink_to(elsewhere)
    assert "players" in march.refused("site", "site")
    assert files_in(elsewhere) == {}


def test_a_build_that_was_cut_short_can_be_run_again_after_more_changes(march):
    def interrupt(step, done, total):
        if step == "Writing the site" and done == total // 2:
            raise KeyboardInterrupt

    folder = Site(march).folder
    march.run("period", "close", "2026-04")
    with pytest.raises(KeyboardInterrupt):
        write_site(march.db, folder, progress=interrupt)
    march.run("player", "edit", "Ada", "--left")
    write_site(march.db, fresh := march.folder / "fresh")
    assert Site(march).files() == files_in(fresh)


@pytest.mark.parametrize(("place", "cause"), [("club.db", "is a file"), ("club.db/site", "Not a directory")])
def test_a_file_is_no_folder(march, place, cause):
    assert cause in march.refused("site", place)


def test_the_ledger_in_the_sites_folder_is_refused(march):
    assert march.refusal_code("site", ".") == march.refusal_code("site", "..") == "ledger-in-site"
    assert not (march.folder / "index.html").exists()
