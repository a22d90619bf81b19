"""The command as a shell meets it: help, exit codes, streams, pipes and terminals."""

import io
import os
import shlex
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from app.cli.main import cli
from app.cli.remedies import fitted_to
from app.domain.messages import Message
from app.domain.progress import no_progress
from app.domain.references import GameRef
from app.domain.remedies import Action, Do
from tests.cli.manual import commands
from tests.club import PROCESS, Club

COMMANDS = dict(commands())
UNVOID = Do(Action.UNVOID_GAME, GameRef(7))


def in_a_process(club, *words, **settings):
    environment = {**os.environ, "CLUBLEDGER_DB": str(club.db), **settings.pop("env", {})}
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **settings}
    return subprocess.run([*PROCESS, *words], env=environment, **settings)


@pytest.mark.parametrize("words", COMMANDS, ids=" ".join)
def test_each_help_has_an_example_that_fits_the_command(words):
    command = COMMANDS[words]
    assert f"clubledger {command.examples[0]}" in CliRunner().invoke(cli, [*words, "--help"]).output
    assert all(option.help or option.hidden for option in command.params if isinstance(option, click.Option))
    for example in command.examples:
        typed = shlex.split(example.partition(" >")[0])
        command.make_context("example", typed[typed.index(words[0]) + len(words) :])


@pytest.mark.parametrize("group", sorted({words[:-1] for words in COMMANDS}), ids=" ".join)
def test_no_summary_of_a_command_is_cut_short(group):
    listing = CliRunner().invoke(cli, [*group, "--help"]).output.partition("Options:")[2]
    assert "..." not in listing


def test_help_does_not_import_sqlalchemy():
    done = subprocess.run([sys.executable, "-X", "importtime", *PROCESS[1:], "--help"], capture_output=True, text=True)
    assert "Publishing" in done.stdout
    assert "sqlalchemy" not in done.stderr


def test_version(club):
    assert club.run("--version").startswith("clubledger, version ")


def test_a_refusal_exits_1_and_wrong_usage_2(club):
    assert club.attempt("explain", "nobody").exit_code == 1
    assert club.attempt("explain").exit_code == 2
    assert "Did you mean 'ratings'?" in club.refused("rating")


def test_only_init_creates_a_ledger_and_never_over_another(tmp_path):
    club = Club(tmp_path, rules=None)
    assert "clubledger init" in club.refused("player", "add", "Ada")
    assert list(tmp_path.iterdir()) == []
    club.run("init", "--name", "Riverside")
    assert club.refusal_code("init") == "ledger-exists"
    assert club.json("status")["club"] == "Riverside"


def test_csv_has_the_columns_of_the_json_rows(march):
    header, first, *_ = march.run("ratings", "--format", "csv").splitlines()
    assert header.split(",") == list(march.json("ratings")["players"][0])
    assert first.startswith("1,2,Bruno,1785,-15,")


def test_a_closed_pipe_is_no_error_to_report(march):
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    done = in_a_process(march, "ratings", stdout=writing_end)
    os.close(writing_end)
    assert done.stderr == b""


def test_a_terminal_without_unicode_gets_the_nearest_letters(club):
    club.add_players(Łukasz=1600)
    done = in_a_process(club, "ratings", env={"PYTHONIOENCODING": "latin-1"})
    assert b"Lukasz" in done.stdout


@pytest.mark.parametrize(
    "words",
    [
        ("player", "add", "M\udcfcller"),
        ("game", "edit", "1", "--event", "M\udcfcller", "--reason", "cup", "--yes"),
        ("game", "void", "1", "--reason", "M\udcfcller", "--yes"),
    ],
)
def test_a_letter_typed_in_another_encoding_is_refused_and_not_dropped(march, words):
    assert "'M?ller' has a letter in another encoding" in march.refused(*words)


def test_help_fits_a_narrow_terminal():
    text = CliRunner().invoke(cli, ["--help"], env={"COLUMNS": "40"}).output
    assert max(map(len, text.partition("Options:")[2].partition("Examples:")[0].splitlines())) <= 40


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_reported_in_words(march):
    with Path("/dev/full").open("wb") as full:
        done = in_a_process(march, "export", "games", stdout=full)
    assert done.stderr.startswith(b"Error: The disk is full")


def test_the_progress_bar_stays_while_a_table_is_laid_out(march, monkeypatch):
    steps = []

    @contextmanager
    def bar():
        steps.append("bar")
        yield no_progress
        steps.append("no bar")

    monkeypatch.setattr("app.cli.output.progress_bar", bar)
    monkeypatch.setattr("app.cli.output.write", lambda *_: steps.append("layout"))
    march.run("export", "games")
    assert steps == ["bar", "layout", "no bar"]


def test_ctrl_c_changes_nothing_and_exits_130(march, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("app.ledger.results.games.worth_in_words", interrupt)
    done = march.attempt("game", "add", "Ada", "Clara", "1-0")
    assert (done.exit_code, "Interrupted" in done.stderr) == (130, True)
    assert len(march.games()) == 1


def test_ctrl_c_at_a_question_does_the_same(march, monkeypatch):
    def interrupt(_):
        raise click.Abort

    monkeypatch.setattr("app.cli.steps.confirm", interrupt)
    done = march.attempt("game", "void", "1", "--reason", "never played")
    assert (done.exit_code, "Interrupted" in done.stderr) == (130, True)
    assert len(march.games()) == 1


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pl", "player"),
        ("game ad", "add"),
        ("ratings --li", "--live"),
        ("ratings ra", "rapid"),
        ("rules set us", "uscf-style"),
        ("init --rules f", "fide"),
    ],
)
def test_tab_completes(typed, offered):
    words = {"COMP_WORDS": f"clubledger {typed}", "COMP_CWORD": str(len(typed.split()))}
    done = CliRunner().invoke(cli, env={"_CLUBLEDGER_COMPLETE": "bash_complete", **words})
    assert done.output.split() == [f"plain,{offered}"]


def test_tab_offers_files_where_no_preset_fits():
    words = {"COMP_WORDS": "clubledger rules set hou", "COMP_CWORD": "3"}
    assert CliRunner().invoke(cli, env={"_CLUBLEDGER_COMPLETE": "bash_complete", **words}).output == "file,hou\n"


def test_a_rename_of_the_club_has_a_dry_run_like_any_step(club):
    assert "to Knights" in club.run("club", "rename", "Knights", "--dry-run")
    assert club.json("status")["club"] == "Chess club"


def test_a_wrong_ending_is_refused_with_those_that_the_command_writes(march):
    assert march.refused("export", "games", "-o", "games.pgn").endswith("one of .csv, .xlsx, .json.\n")


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-"])
def test_a_closed_descriptor_is_no_fault(march, closing):
    command = shlex.join([*PROCESS, "--db", str(march.db), "game", "void", "1", "--reason", "twice", "--yes"])
    assert subprocess.run(f"{command} {closing}", shell=True, capture_output=True).returncode == 0
    assert march.numbers()["Ada"] == 1600


@pytest.mark.parametrize(("typed", "stored"), [("-+", "0F-1F"), ("-/+", "0F-1F"), ("-/-", "0F-0F"), ("+-", "1F-0F")])
def test_a_forfeit_in_signs_is_not_taken_for_an_option(march, typed, stored):
    march.run("game", "add", "Ada", "Clara", typed, "--date", "2026-04-02")
    assert march.games("--period", "2026-04") == [("2026-04-02", "Ada", "Clara", stored)]


def test_a_message_is_wrapped_for_a_terminal_only_and_its_command_stays_whole(monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("COLUMNS", "30")
    message = Message("Game 7 is void, so first use {undo}.\n  one two three four five six seven", undo=UNVOID)
    assert fitted_to(Terminal(), message, "Error: ").split("\n") == [
        "Game 7 is void, so",
        "first use",
        "`clubledger game unvoid 7`.",
        "  one two three four five six",
        "    seven",
    ]
    assert fitted_to(io.StringIO(), message).count("\n") == 1


@pytest.fixture
def narrow_terminal(monkeypatch):
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
    monkeypatch.setenv("COLUMNS", "50")


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("club public", "Unrated players' figures are on the public lists,\nwhere the rules keep them."),
        (
            "--db second-club.db init --rules steady",
            "Started the ledger second-club.db, under the\nsteady rules.",
        ),
        ("player edit Ada", "Error: Say what to change, with one of the options\nthat --help lists."),
        ("club", "Commands:\n  language"),
    ],
)
def test_every_kind_of_message_fits_a_narrow_terminal(march, narrow_terminal, typed, said):
    assert said in march.attempt(*typed.split()).output
