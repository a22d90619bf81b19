"""Only the command line names options and commands, and no user's text is ever read as a sentence."""

import ast
import re
from functools import cache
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


SAYERS = re.compile(r"(^|\.)(warn|ask)$|warnings\.append$")
WORDS_AT = {"file_fault": 2, "Problem": 1}
KEBAB_CASE = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")


def called_by(call):
    """The last two names are enough, as in `warnings.append`."""
    owner = getattr(call.func, "value", None)
    names = (getattr(node, "id", getattr(node, "attr", "")) for node in (owner, call.func))
    return ".".join(filter(None, names))


def is_text(node):
    return isinstance(node, ast.JoinedStr | ast.BinOp) or isinstance(getattr(node, "value", None), str)


def lacks_a_code(call):
    """A sentence that only puts other messages together takes their codes."""
    if any(keyword.arg == "code" for keyword in call.keywords):
        return False
    if called_by(call) == "Message":
        sentence = getattr(call.args[0], "value", None)
        return not isinstance(sentence, str) or any(char.isalpha() for char in re.sub(r"{\w+}", "", sentence))
    return any(
        is_text(words) or (isinstance(words, ast.Call) and called_by(words) == "Message" and lacks_a_code(words))
        for words in call.args[WORDS_AT.get(called_by(call), 0) :][:1]
    )


@cache
def refusal_classes():
    classes = [node for tree in SOURCES.values() for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
    found = {"Refusal"}
    while new := {each.name for each in classes if found & set(map(ast.unparse, each.bases))} - found:
        found |= new
    return found


def uncoded_in(tree, refusals):
    inits = [
        node
        for each in ast.walk(tree)
        if isinstance(each, ast.ClassDef) and each.name in refusals
        for node in ast.walk(each)
        if isinstance(node, ast.Call) and called_by(node).endswith("__init__")
    ]
    for call in ast.walk(tree):
        if isinstance(call, ast.Call):
            called = called_by(call)
            says = call in inits or called in (*refusals, "file_fault", "Problem") or SAYERS.search(called)
            if (says and lacks_a_code(call)) or (called == "Question" and question_lacks_a_code(call)):
                yield call.lineno


def question_lacks_a_code(call):
    return lacks_a_code(ast.Call(call.func, call.args[1:], []))


def test_every_refusal_warning_and_question_has_a_code():
    """Words that arrive in a variable are left to mypy, which wants a `Message` or a code."""
    refusals = refusal_classes()
    assert [f"{name}:{line}" for name, tree in SOURCES.items() for line in uncoded_in(tree, refusals)] == []


@pytest.mark.parametrize(
    "source",
    [
        'HallRefusal("No.")',
        'Refusal(Message("{name} has left.", name=name))',
        'file_fault(name, 3, f"{cell} is odd.")',
        'change.warn(Message("Look out."))',
        'change.ask("Go on?")',
        'Problem(3, Message("The tag is not closed."))',
        'file.warnings.append("Look out.")',
        'Question(key, Message("Which?"), choices)',
        'class Busy(Refusal):\n def __init__(self): super().__init__("No.")',
    ],
)
def test_a_missing_code_would_be_found(source):
    assert list(uncoded_in(ast.parse(source), refusal_classes()))


def test_a_code_is_in_kebab_case():
    assert [
        f"{name}: {node.value.value}"
        for name, tree in SOURCES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.keyword) and node.arg == "code" and isinstance(node.value, ast.Constant)
        if node.value.value is not None and not KEBAB_CASE.fullmatch(node.value.value)
    ] == []
