"""After an erasure the automatic backups, in both places, give way to a fresh one."""

from pathlib import Path

import pytest

from app.ledger.safety.second_place import catch_up
from tests.storage.helpers import backups_of, contents, sql
from tests.web.visitor import Visitor

ERASE = ("player", "erase", "Bruno")
REMINDER = "second-place-holds-erased-name"


@pytest.fixture
def stick(march):
    (march.folder / "stick").mkdir()
    march.run("backup", "stick", "--regularly")
    march.run("period", "close", "2026-04")
    return march.folder / "stick"


def with_the_name(folder):
    return [path for path in folder.rglob("*.db") if b"Bruno" in path.read_bytes()]


def test_a_yes_leaves_one_fresh_backup_in_each_place(march, stick):
    assert "backups-replaced" not in march.codes(*ERASE, "--yes", "--dry-run")
    assert len(with_the_name(march.folder)) == 5
    march.run(*ERASE, "--yes")
    [beside], [away] = backups_of(march), stick.rglob("*.db")
    assert contents(beside) == contents(away) == contents(march.db)
    assert with_the_name(march.folder) == []
    assert REMINDER not in march.codes("status")


def test_the_second_question_takes_no_enter_and_a_no_can_be_taken_back(march, monkeypatch):
    with monkeypatch.context() as terminal:
        answers = iter(["y", "", "n"])
        terminal.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
        terminal.setattr("click.termui._readline_prompt", lambda *_, **__: next(answers))
        assert march.codes(*ERASE)[-2:] == ["replace-backups", "backups-hold-erased-name"]
        assert list(answers) == []
    assert with_the_name(march.folder) == backups_of(march, "-before-close.db") != []
    assert march.refusal_code("backup", "--afresh") == "needs-a-yes"
    march.run("backup", "--afresh", "--yes")
    assert with_the_name(march.folder) == []


def test_nothing_is_deleted_unless_the_fresh_backup_verifies(march, stick):
    before = sorted(march.folder.rglob("*.db"))
    sql(march.db, "UPDATE games SET result = '0-1'")
    assert march.refusal_code("backup", "--afresh", "--yes") == "fresh-backup-unsound"
    assert sorted(march.folder.rglob("*.db")) == before


@pytest.mark.parametrize(
    "finish", [lambda club: club.run("backup", "--afresh", "--yes"), lambda club: catch_up(club.db)]
)
def test_a_reminder_stays_while_the_second_place_is_unplugged(march, stick, finish):
    pocket = stick.rename(march.folder / "pocket")
    assert REMINDER in march.codes(*ERASE, "--yes")
    assert with_the_name(march.folder) == with_the_name(pocket) != []
    assert "still hold an erased name" in Visitor(march).get("/").text
    pocket.rename(stick)
    march.run("period", "close", "2026-05")
    assert REMINDER in march.codes("status")
    finish(march)
    assert with_the_name(march.folder) == []
    assert REMINDER not in march.codes("status")


def test_leaving_a_place_that_holds_the_name_says_so(march, stick):
    stick.rename(march.folder / "pocket")
    march.run(*ERASE, "--yes")
    (march.folder / "other").mkdir()
    assert "former-place-holds-erased-name" in march.codes("backup", "other", "--regularly")


def test_a_backup_made_by_hand_is_named_and_stays(march):
    march.run("backup")
    assert "other-copies-hold-erased-name" in march.codes(*ERASE, "--yes")
    assert with_the_name(march.folder) == backups_of(march, "-by-hand.db") != []


def test_a_backup_that_cannot_be_deleted_is_not_called_replaced(march, monkeypatch):
    [old], unlink = backups_of(march), Path.unlink

    def held_open(path, **how):
        if path == old:
            raise PermissionError(13, "Access is denied")
        unlink(path, **how)

    monkeypatch.setattr(Path, "unlink", held_open)
    assert march.codes(*ERASE, "--yes")[-1] == "backups-not-deleted"


@pytest.mark.parametrize(("answer", "left"), [("Replace the backups", 0), ("No, keep them", 4)])
def test_the_desk_asks_the_second_question(march, stick, answer, left):
    id = march.ratings()["Bruno"]["id"]
    question = Visitor(march).get(f"/players/{id}/edit").press("Erase").press("Confirm")
    assert len(with_the_name(march.folder)) == 4
    assert question.press(answer).status == 200
    assert len(with_the_name(march.folder)) == left
