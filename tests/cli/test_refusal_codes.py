"""A program that asks for JSON can tell why it was refused."""

import json


def refusal_of(club, *words):
    done = club.attempt(*words, "--format", "json")
    assert done.exit_code == 1
    return json.loads(done.stdout)["refusal"]


def test_a_refusal_is_printed_with_its_code(club):
    refusal = refusal_of(club, "player", "show", "Nobody")
    assert refusal["code"] == "no-such-player"
    assert "'Nobody'" in refusal["text"]


def test_a_fault_of_a_file_has_the_code_of_its_cause(club):
    (club.folder / "empty.csv").touch()
    assert refusal_of(club, "import", "games", "empty.csv")["code"] == "file-empty"


def test_without_json_a_refusal_leaves_standard_output_empty(club):
    assert club.attempt("player", "show", "Nobody").stdout == ""
