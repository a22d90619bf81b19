"""Messages written for the command line, as the desk shows them."""

import ast
import re
from pathlib import Path

import pytest

import app
from app.web.desk.wording import PHRASES, for_the_desk, paragraphs

# Files, and beginnings of messages, that only the command line reaches.
TERMINAL_FILES = {"calculation.py", "creating.py", "demo.py", "restoring.py", "seeding.py"}
TERMINAL_MESSAGES = ("If this is a new player",)


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("Say why with --reason TEXT.", "Say why with “Reason”."),
        ("If a name looks wrong, give --encoding", "If a name looks wrong, fill in “Encoding”"),
        ("Give one with --date, or --date-order.", "Give one with “Date”, or “Order of dates”."),
        ("Use `clubledger game unvoid 7`.", 'Use “<a href="/games/7">Bring it back</a>”.'),
        ("See `clubledger game list --period 2006-03`.", 'See “<a href="/games?period=2006-03">Games</a>”.'),
        ("`clubledger rules set open`", '“<a href="/rules?rules=open#change">Change the rules to open</a>”'),
        ("Use `clubledger restore FILE`.", "Use <code>clubledger restore FILE</code>."),
        ("<b>Smith--list</b> is not '--list'", "&lt;b&gt;Smith--list&lt;/b&gt; is not &#39;--list&#39;"),
        ("'use --skip-bad now' is not a result.", "&#39;use --skip-bad now&#39; is not a result."),
        (
            "`clubledger player rate id:3 0 --list rapid --reason TEXT --from 2026-05`",
            '“<a href="/players/3/rate">Set a rating of 0 from 2026-05</a>”',
        ),
        ("`clubledger <b>`", "<code>clubledger &lt;b&gt;</code>"),
    ],
)
def test_options_become_controls_and_commands_become_pages(desk, message, shown):
    with desk.application.test_request_context():
        assert for_the_desk(message) == shown


def test_indented_lines_become_items():
    assert paragraphs(["Two rows:\n  line 2\n    game 1\n  line 3", "Done."]) == [
        ("Two rows:", ["line 2\ngame 1", "line 3"]),
        ("Done.", []),
    ]


def texts_in(node):
    """Every string but the docstrings, with 7 for whatever is put into it."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(part.value if isinstance(part, ast.Constant) else "7" for part in node.values)
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
        for child in ast.iter_child_nodes(node):
            yield from texts_in(child)


def test_no_message_in_the_source_reaches_the_desk_naming_an_option(desk):
    """If this fails, a message has changed: give its option a label, or mend its phrase, in app.web.desk.wording.py."""
    root = Path(app.__file__).parent
    messages = [
        text
        for file in root.rglob("*.py")
        if file.relative_to(root).parts[0] not in ("cli", "web") and file.name not in TERMINAL_FILES
        for text in texts_in(ast.parse(file.read_text(encoding="utf-8")))
        if " " in text and re.search("(--|`)[a-z]", text) and not text.startswith(TERMINAL_MESSAGES)
    ]
    with desk.application.test_request_context():
        shown = [re.sub("<code>.*?</code>", "", for_the_desk(message)) for message in messages]
    assert [text for text in shown if re.search("(--|`)[a-z]", text)] == []
    assert [phrase for phrase in PHRASES if not any(phrase in message for message in messages)] == []


@pytest.mark.parametrize("name", ["Al --list Smith", "`clubledger verify`", "Run `clubledger"])
def test_users_text_is_not_reworded(desk, name):
    desk.watches_wording = False
    question = desk.get("/night").press("1–0", white=name, black="Ada", date="2026-04-02")
    assert f"There is no player called “{name}”" in question.text
    assert f"Game 2: {name} 1-0 Ada" in question.press("Add as a new member").text

    sheet = f"date,white,black,result\n05/04/2026,Zed {name},Ada,1-0\n"
    page = desk.upload(f"Sheet {name}.csv", sheet)
    assert f"Sheet {name}.csv, line 2" in page.text and "under “Order of dates”" in page.text
    assert f"1 new player: Zed {name}" in page.press("Preview again", date_order="dmy").text


def test_a_preview_does_not_link_to_a_player_who_has_no_id_yet(desk):
    desk.get("/players/new").press("Add", name="Dov Adler")
    preview = desk.upload("april.csv", "date,white,black,result\n2026-04-02,Ada,Dov Adlerr,1-0\n")
    assert "“Merge players”, afterwards" in preview.text and not any("merge" in link for link in preview.links)
    assert "/players/merge?duplicate=id:5&keep=id:4" in preview.press("Import").links
