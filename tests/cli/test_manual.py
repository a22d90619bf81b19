import re
import shlex
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from app.cli.main import cli
from tests.cli.manual import PAGES, ROOT, commands, fenced_blocks, tokens

REFERENCE = ROOT / "docs" / "commands.md"


def name_of(page):
    return page.name


@pytest.mark.parametrize("page", [page for page in PAGES if "```sh\n" in page.read_text("utf-8")], ids=name_of)
def test_the_examples_run(page, tmp_path, monkeypatch):
    """`file=NAME` saves a block where the examples have got to, and `output` must be in what was last printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CLUBLEDGER_DB", raising=False)
    printed = ""
    for info, content in fenced_blocks(page):
        if info == "sh":
            for line in content.splitlines():
                program, *words = shlex.split(line, comments=True)
                if program == "cd":
                    monkeypatch.chdir(*words)
                else:
                    done = CliRunner().invoke(cli, words, catch_exceptions=False)
                    assert (program, done.exit_code) == ("clubledger", 0), f"{line}\n{done.output}"
                    printed = done.stdout
        elif named := re.search(r"file=(\S+)", info):
            Path(named[1]).write_text(content, "utf-8")
        elif info == "text output":
            assert content in printed


def test_the_reference_has_exactly_the_commands_and_options_that_exist():
    """An option that leaves the reference breaks the promise that programs keep working."""
    blocks = {info: content.replace("\n    ", " ").splitlines() for info, content in fenced_blocks(REFERENCE)}
    shared = dict(line.split(maxsplit=1) for line in blocks["text options"])
    documented = {}
    for line in blocks["text commands"]:
        if line:
            words = tuple(re.match(r"[a-z]+(?: [a-z]+(?= |$))?", line)[0].split())
            spelt_out = " ".join(shared.get(word, word) for word in line.split())
            documented[words] = set(re.findall(r"--[a-z-]+", spelt_out))
    assert documented == {
        words: {
            flag
            for option in command.params
            if isinstance(option, click.Option) and not option.hidden
            for flag in option.opts + option.secondary_opts
            if flag.startswith("--")
        }
        for words, command in commands()
    }


def keys_in(value):
    if isinstance(value, list):
        return {key for row in value for key in keys_in(row)}
    if isinstance(value, dict):
        return {*value, *(key for inner in value.values() if isinstance(inner, list) for key in keys_in(inner))}
    return set()


def test_the_reference_has_exactly_the_json_keys_that_exist(march):
    march.run("game", "edit", 1, "--result", "0-1", "--event", "Open", "--reason", "misread", "--yes")
    march.run("player", "add", "Clára")
    march.add_games(["2026-04-02", "Ada", "Clara", "1-0", "classical", "Open", 2])
    march.run("import", "games", "games.csv", "--append")
    march.run("import", "players", march.table("ecf.csv", ("name", "rating"), [("Ada", 1650)]), "--official", "ECF")
    march.add_games(["2026-04-09", "Bruno", "Clara", "split"], options=["--means", "split=draw", "--append"])
    march.run("honours", "add", "Cup", 1998, "Edith Crane")
    march.run("event", "add", "Night", "--system", "free")
    march.run("round", "pair", "--event", "Night", "--present", "Ada", "--present", "Bruno", "--present", "id:3")
    section = REFERENCE.read_text("utf-8").partition("## JSON")[2].partition("A command with no keys")[0]
    documented = {
        command: set(re.findall(r"`(\w+)`", keys)) for command, keys in re.findall(r"^\| `(.+?)` \|(.*)", section, re.M)
    }
    documented["status"] |= documented["period list"]
    arguments = {
        "season": ["--min-games", 1],
        "player show": ["Ada"],
        "event entrants": ["Night"],
        "round show": ["--event", "Night"],
        "explain": ["Ada"],
        "calc": ["1800:1"],
        "ratings": ["--beside", "ECF"],
        "standings": ["--event", "Open", "--crosstable"],
    }
    assert len(documented) >= 13
    assert documented == {each: keys_in(march.json(*each.split(), *arguments.get(each, []))) for each in documented}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_leads_somewhere(page):
    inline = [child for token in tokens(page) for child in token.children or ()]
    broken = []
    for link in filter(None, (child.attrGet("href") or child.attrGet("src") for child in inline)):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        if not link.startswith("https:") and not (target.exists() and (not anchor or anchor in anchors_of(target))):
            broken.append(link)
    assert broken == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readme_lists_every_page_and_ci_runs_its_test_command():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
    [test_command] = [content for _, content in fenced_blocks(PAGES[0]) if "pytest" in content]
    assert test_command in (ROOT / ".ci" / "run").read_text("utf-8")
