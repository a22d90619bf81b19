"""A list of members is edited and imported again. Afterwards the ledger holds each person once."""

import json
import random
import sqlite3
from contextlib import closing

import pytest

from tests.club import Club

HEADER = ("name", "born", "rating", "national id")
ANN, BOB, CY = ["Ann Lee", 1990, 1800], ["Bob Jones", 1975, 1700], ["Cy Dunn", 2001, 1600]
JOHNS = ["Bob Johns", 1975, 1700]


def command(club, *rows, name="members.csv"):
    return "import", "players", club.table(name, HEADER, rows)


def asked(club, *words):
    return json.loads(club.attempt(*words, "--format", "json").stdout).get("questions", [])


def names(club):
    return {player["id"]: player["name"] for player in club.json("player", "list")}


@pytest.fixture
def three(club):
    club.run(*command(club, ANN, BOB, CY))
    return club


@pytest.mark.parametrize("name", ["members.csv", "members (2).csv", "autumn.csv"])
@pytest.mark.parametrize(
    ("answer", "after"),
    [
        (["--replace"], {2: "Bob Johns"}),
        (["--keep"], {2: "Bob Jones", 4: "Bob Johns"}),
        (["--replace", "--leave-line", 3], {2: "Bob Jones"}),
    ],
)
def test_a_spelling_is_asked_about_once_and_can_be_undone(three, name, answer, after):
    words = command(three, ANN, JOHNS, CY, name=name)
    [question] = asked(three, *words)
    assert [question[key] for key in ("code", "line", "old", "new")] == ["rename", 3, "Bob Jones", "Bob Johns"]
    three.run(*words, *answer)
    three.run(*words)
    assert names(three) == {1: "Ann Lee", 3: "Cy Dunn", **after}
    assert len(three.json("import", "list")) == 2
    three.run("import", "undo", 2, "--yes")
    assert names(three) == {1: "Ann Lee", 2: "Bob Jones", 3: "Cy Dunn"}
    assert asked(three, *words) == [question]


def test_a_known_member_is_never_a_new_name(three):
    three.run("player", "add", "Bob Johns")
    three.run(*command(three, ANN, JOHNS, CY), "--replace")
    assert names(three)[2] == "Bob Jones"


def test_capitals_alone_are_a_rename(three):
    words = command(three, ANN, ["Bob JONES", 1975], CY)
    assert [each["new"] for each in asked(three, *words)] == ["Bob JONES"]
    three.run(*words, "--replace")
    assert names(three)[2] == "Bob JONES"


def test_a_national_id_does_not_hide_a_new_name(club):
    club.run(*command(club, ANN, [*BOB, "K204"]))
    words = command(club, ANN, ["Rob Marsh", 1975, 1700, "K204"])
    assert [each["old"] for each in asked(club, *words)] == ["Bob Jones"]


def test_a_name_corrected_by_hand_outlives_the_list(three):
    three.run("player", "edit", "id:2", "--name", "Robert Jones")
    for rows in ([ANN, BOB, CY], [ANN, BOB, CY, ["Di Fox"]]):
        three.run(*command(three, *rows), "--replace")
    assert names(three)[2] == "Robert Jones"


def test_an_unlike_name_is_paired_only_by_the_organiser(three):
    words = command(three, ANN, ["Rob Marsh"], CY)
    [question] = asked(three, *words)
    assert (question["code"], question["gone"]) == ("changed-rows", [{"id": 2, "name": "Bob Jones"}])
    assert question["new"] == [{"line": 3, "name": "Rob Marsh", "proposed": None}]
    assert three.json(*words, "--replace", "--dry-run")["new"] == 1
    assert three.refusal_code(*words, "--replace-line", "3:1") == "no-such-rename"
    three.run(*words, "--replace-line", "3:2")
    assert names(three) == {1: "Ann Lee", 2: "Rob Marsh", 3: "Cy Dunn"}


def test_what_is_certain_is_not_asked(three):
    three.run(*command(three, ANN, BOB, CY, ["Di Fox"]))
    three.run(*command(three, ANN, CY, ["Di Fox"], ["Amy Jones", 2015]))
    three.run(*command(three, ["Ed Gray"], ["Flo Hart"], name="juniors.csv"))
    assert len(names(three)) == 7


def test_a_member_who_returns_under_another_spelling(three):
    three.run(*command(three, ANN, CY))
    assert [each["old"] for each in asked(three, *command(three, ANN, JOHNS, CY))] == ["Bob Jones"]


@pytest.mark.parametrize("answer", [["--replace"], ["--leave-line", 3]])
def test_erasing_leaves_neither_spelling(three, answer):
    words = command(three, ANN, JOHNS, CY)
    three.run(*words, *answer)
    three.run("player", "erase", "id:2", "--yes")
    three.run(*words)
    three.run(*command(three, ANN, CY, ["Di Fox"]))
    assert b"Johns" not in three.db.read_bytes() and b"Jones" not in three.db.read_bytes()
    assert len(names(three)) == 4


FIRST = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hana")
LAST = ("Lee", "Jones", "Johns", "Dunn", "Marsh", "Okafor")


@pytest.mark.parametrize("seed", range(8))
def test_a_secretary_who_answers_truly_has_each_member_once(tmp_path, seed):
    """Members join, leave, return and have their names changed, and the list is sorted anew each time."""
    chance, club = random.Random(seed), Club(tmp_path)
    unused = chance.sample([f"{first} {last}" for first in FIRST for last in LAST], 48)
    truth, stored = {number: unused.pop() for number in range(5)}, {}
    on_list = list(truth)
    for _ in range(6):
        chance.shuffle(on_list)
        words = command(club, *([truth[each]] for each in on_list))
        answers = []
        for question in asked(club, *words, "--dry-run"):
            for line in [row["line"] for row in question["new"]] if "gone" in question else [question["line"]]:
                known = stored.get(on_list[line - 2])
                is_capitals = known and names(club)[known].lower() == truth[on_list[line - 2]].lower()
                pair = line if is_capitals else f"{line}:{known}"
                answers += ["--replace-line", pair] if known else ["--keep-line", line]
        club.run(*words, *answers, *(["--keep"] if answers else []))
        ids = {name: player for player, name in names(club).items()}
        assert ids.keys() == set(truth.values())
        assert all(ids[truth[each]] == player for each, player in stored.items())
        stored = {each: ids[name] for each, name in truth.items()}
        changed, leaving = chance.sample(on_list, 2)
        away = [each for each in truth if each not in on_list]
        truth[changed] = chance.choice([unused.pop(), truth[changed].swapcase(), truth[changed] + "e"])
        if chance.random() < 0.6:
            truth[len(truth)] = unused.pop()
            on_list[on_list.index(leaving)] = len(truth) - 1
        on_list += chance.sample(away, min(len(away), chance.randrange(2)))


def test_a_list_that_an_earlier_format_imported_is_reviewed(three):
    """Those formats noted only the players whom each import added."""
    three.run(*command(three, ANN, BOB, CY, ["Di Fox"]))
    with closing(sqlite3.connect(three.db)) as ledger, ledger:
        ledger.execute("UPDATE imports SET effects = json_remove(effects, '$.listed')")
    assert [each["old"] for each in asked(three, *command(three, ANN, JOHNS, CY, ["Di Fox"]))] == ["Bob Jones"]
