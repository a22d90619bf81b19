"""What the import contracts in pyproject.toml cannot say."""

import ast
import re
from functools import cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SQL = re.compile(r"\b(SELECT|INSERT (OR \w+ )?INTO|UPDATE \w+ SET|DELETE FROM|PRAGMA|WHERE|ORDER BY|IS (NOT )?NULL)\b")
STORE_METHODS = {
    "sql",
    "value",
    "column",
    "insert",
    "all",
    "first",
    "run",
    "delete_where",
    "rows",
    "exists",
}


@cache
def modules():
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(path.read_bytes())
        for path in (ROOT / "app").rglob("*.py")
    }


def imports_of(tree):
    """Those inside a function or under TYPE_CHECKING too."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "Imports are absolute."
            for alias in node.names:
                yield whole if (whole := f"{node.module}.{alias.name}") in modules() else node.module


def circle_in(trees):
    try:
        TopologicalSorter({name: set(imports_of(tree)) for name, tree in trees.items()}).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return None


def database_work_in(tree):
    for node in ast.walk(tree):
        match node:
            case ast.Constant(str(text)) if SQL.search(text):
                yield node.lineno
            case ast.Attribute(attr="session"):
                yield node.lineno
            case ast.Attribute(owner, method) if method in STORE_METHODS and ast.unparse(owner).endswith("store"):
                yield node.lineno


def test_no_modules_import_each_other_in_a_circle():
    assert circle_in(modules()) is None


def test_a_hidden_circle_would_be_found():
    sources = {"a": "def late():\n    import b", "b": "if TYPE_CHECKING:\n    from a import late"}
    assert set(circle_in({name: ast.parse(source) for name, source in sources.items()})) == {"a", "b"}


def test_the_use_cases_hold_no_sql_and_no_session():
    use_cases = {name: tree for name, tree in modules().items() if name.startswith("app.ledger.")}
    assert [f"{name}:{line}" for name, tree in use_cases.items() for line in database_work_in(tree)] == []
    forbidden = ("sqlalchemy", "sqlite3")
    assert [name for name, tree in use_cases.items() for each in imports_of(tree) if each.startswith(forbidden)] == []


@pytest.mark.parametrize("source", ["games(f'id = {n} ORDER BY date')", "change.session.add(x)", "self._store.sql(x)"])
def test_database_work_would_be_found(source):
    assert list(database_work_in(ast.parse(source))) == [1]
