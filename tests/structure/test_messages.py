"""Only the command line names options and commands, and no user's text is ever read as a sentence."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

import app
from app.domain.messages import Message

ROOT = Path(app.__file__).parent
SOURCES = {file.relative_to(ROOT).as_posix(): ast.parse(file.read_bytes()) for file in ROOT.rglob("*.py")}
# The head of a rules file is read in an editor, by somebody who asked for it at the command line.
FOR_THE_COMMAND_LINE = ("cli/", "reports/rules/toml_file.py")


def texts_in(node):
    """Every string but the docstrings."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from texts_in(child)


def sentences_with_facts():
    for name, tree in SOURCES.items():
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("Message", "Refusal") and call.keywords:
                yield f"{name}:{call.lineno}", call.args[0], {keyword.arg for keyword in call.keywords}


def test_the_core_names_no_option_and_no_command():
    assert [
        (name, text)
        for name, tree in SOURCES.items()
        if not name.startswith(FOR_THE_COMMAND_LINE)
        for text in texts_in(tree)
        if re.search(r"(^|[\s(`])--[a-z]{2}|`clubledger|: clubledger [a-z]", text)
    ] == []


def test_a_sentence_is_never_an_f_string():
    assert [place for place, sentence, _ in sentences_with_facts() if isinstance(sentence, ast.JoinedStr)] == []


def test_a_sentence_is_given_every_fact_that_it_names():
    assert [
        place
        for place, sentence, facts in sentences_with_facts()
        if isinstance(sentence, ast.Constant)
        and None not in facts
        and not {name for _, name, _, _ in Formatter().parse(sentence.value) if name is not None} <= facts
    ] == []


def test_a_message_in_an_f_string_of_the_product_would_be_found():
    with pytest.raises(AssertionError, match="a fact of another"):
        eval('f"Try again. {cause}"', {"__name__": "app.ledger", "cause": Message("No.")})
