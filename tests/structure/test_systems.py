"""Only a system's own object knows what its name stands for."""

import ast
import re
from pathlib import Path

import pytest

from app.domain.systems import System
from app.storage.models import Base
from app.systems.catalogue import SYSTEMS
from app.systems.settings import SETTINGS

APP = Path(__file__).parents[2] / "app"
NAMES = "|".join(System)
CLASSES = "|".join(type(each).__name__ for each in SYSTEMS.values())
MAY_NAME_ONE = ("systems/", "readers/", "standings/shape.py", "ledger/maintenance/demo")
"""These say which system a file or an invented event has."""
A_SYSTEM = re.compile(rf"\bSystem\.[A-Z]|\bWITH(OUT)?_ROUNDS\b|\b({CLASSES})(Ranking)?\b(?!\.)|'({NAMES})'")
IN_A_TEMPLATE = re.compile(rf"""\{{[{{%][^}}]*(?<!\()["']({NAMES})["']|system(\.key|\.title)? +(==|!=|in|not in) """)


def comparisons_in(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare() | ast.MatchValue() | ast.MatchClass() | ast.Call(ast.Name("isinstance")):
                if A_SYSTEM.search(ast.unparse(node)):
                    yield node.lineno


def test_no_code_tests_which_system_an_event_has():
    found = []
    for path in APP.rglob("*.py"):
        name, source = path.relative_to(APP).as_posix(), path.read_text("utf-8")
        found += [f"{name}:{line}" for line in comparisons_in(source)]
        if not name.startswith(MAY_NAME_ONE):
            found += [f"{name}: {each}" for each in re.findall(r"\bSystem\.[A-Z_]+\b", source)]
    assert found == []


def test_no_template_tests_which_system_an_event_has():
    assert [path.name for path in APP.rglob("*.html") if IN_A_TEMPLATE.search(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    ["a == System.SWISS", "a.key in ('ladder', b)", "isinstance(a, Keizer)", "a is WITH_ROUNDS"],
)
def test_such_a_test_would_be_found(source):
    assert list(comparisons_in(source)) == [1]
    assert IN_A_TEMPLATE.search('{% if held.system == "knockout" %}')


def test_every_name_has_its_system_and_every_setting_its_column():
    assert set(SYSTEMS) == set(System)
    assert set(SETTINGS) <= set(Base.metadata.tables["events"].columns.keys())


def test_the_desk_shows_a_systems_settings_once_it_is_chosen():
    style = (APP / "web/desk/static/evening.css").read_text("utf-8")
    named = {system for setting in SETTINGS.values() for system in setting.systems}
    assert [each for each in named if f'([value="{each}"]:checked) [data-for~="{each}"]' not in style] == []
