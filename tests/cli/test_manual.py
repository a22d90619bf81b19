import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

from tests.cli.manual import PAGES, ROOT, commands, fenced_blocks, tokens

REFERENCE = ROOT / "docs" / "commands.md"
SHARED_OPTIONS = {"SHOW": "--format --output", "STEP": "--dry-run --reason --publish-reason --note --yes"}


def name_of(page):
    return page.name


@pytest.mark.skipif(not shutil.which("bash"), reason="the manual's examples need bash")
@pytest.mark.parametrize("page", [page for page in PAGES if "```sh\n" in page.read_text("utf-8")], ids=name_of)
def test_the_examples_run(page, tmp_path):
    """`file=NAME` saves a block where the examples have got to, and `output` must be in what was last printed."""
    script = []
    for info, content in fenced_blocks(page):
        if info == "sh":
            script.append(f"{{\n{content}}} >{tmp_path}/printed")
        elif named := re.search(r"file=(\S+)", info):
            script.append(f"cat >{named[1]} <<'END'\n{content}END")
        elif info == "text output":
            script.append(f"shown=$(cat <<'END'\n{content}END\n)\n[[ $(<{tmp_path}/printed) == *\"$shown\"* ]]")
    folder = tmp_path / "club"
    folder.mkdir()
    environment = {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    environment.pop("CLUBLEDGER_DB", None)
    done = subprocess.run(
        ["bash", "-exc", "\n".join(script)], cwd=folder, env=environment, input="", capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-2000:]


def test_the_reference_has_exactly_the_commands_and_options_that_exist():
    """An option that leaves the reference breaks the promise that programs keep working."""
    documented = {}
    for line in dict(fenced_blocks(REFERENCE))["text commands"].replace("\n    ", " ").splitlines():
        if line:
            words = tuple(re.match(r"[a-z]+(?: [a-z]+(?= |$))?", line)[0].split())
            spelt_out = " ".join(SHARED_OPTIONS.get(word, word) for word in line.split())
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
