"""Messages, as the command line and the desk draw them."""

import re

import pytest

from app.cli.main import cli
from app.cli.remedies import for_the_terminal
from app.domain.messages import Message, items
from app.domain.references import EventRef, GameRef, PlayerRef
from app.domain.remedies import Action, Blank, Do, Field, Fill, Supply
from app.web.desk.messages import for_the_desk, paragraphs


@pytest.mark.parametrize(
    ("remedy", "typed", "shown"),
    [
        (Fill(Field.REASON, Blank.TEXT), "--reason TEXT", "“Reason”"),
        (Fill(Field.FROM, "2026-03"), "--from 2026-03", "“From” set to 2026-03"),
        (Supply(Field.AGAIN), "add --again", "choose “Record a second game”"),
        (Do(Action.UNVOID_GAME, GameRef(7)), "`clubledger game unvoid 7`", '“<a href="/games/7">Bring it back</a>”'),
        (
            Do(Action.LIST_GAMES, Fill(Field.PERIOD, "2006-03")),
            "`clubledger game list --period 2006-03`",
            '“<a href="/games?period=2006-03">Games</a>”',
        ),
        (
            Do(Action.SET_RULES, "open"),
            "`clubledger rules set open`",
            '“<a href="/rules?rules=open#change">Change the rules to open</a>”',
        ),
        (
            Do(Action.MERGE_PLAYERS, PlayerRef(5), PlayerRef(4)),
            "`clubledger player merge id:5 id:4`",
            '“<a href="/players/merge?duplicate=id:5&amp;keep=id:4">Merge players</a>”',
        ),
        (
            Do(Action.EDIT_EVENT, EventRef(3, "Open")),
            "`clubledger event edit Open`",
            '“<a href="/events/3/edit">Edit event</a>”',
        ),
    ],
)
def test_a_remedy_is_an_option_or_a_command_and_a_control_or_a_link(desk, remedy, typed, shown):
    message = Message("{remedy}", remedy=remedy)
    assert for_the_terminal(message) == typed
    with desk.application.test_request_context():
        assert for_the_desk(message) == shown


def test_facts_stay_text():
    message = Message(
        "{name!r} has {count:,} games. {again:cap}.", name="<b>{x}", count=1200, again=Supply(Field.AGAIN)
    )
    assert for_the_terminal(message) == "'<b>{x}' has 1,200 games. Add --again."
    assert for_the_desk(message) == "&#39;&lt;b&gt;{x}&#39; has 1,200 games. Choose “Record a second game”."


def test_both_edges_draw_every_remedy(desk):
    with desk.application.test_request_context():
        for action in Action:
            command = cli
            for word in action.value.split():
                command = command.get_command(None, word)
            assert command is not None
            address = re.search('<a href="(.*?)">', for_the_desk(Message("{remedy}", remedy=Do(action))))[1]
            assert desk.get(address).status == 200
        for field in Field:
            assert for_the_desk(Message("{remedy}", remedy=Fill(field))).startswith("“")


def test_indented_lines_become_items():
    assert paragraphs([Message("Two rows:{rows}", rows=items(["line 2\n    game 1", "line 3"])), "Done."]) == [
        ("Two rows:", ["line 2\ngame 1", "line 3"]),
        ("Done.", []),
    ]


@pytest.mark.parametrize("name", ["Al --list Smith", "`clubledger verify`", "Run `clubledger"])
def test_users_text_is_not_reworded(desk, name):
    desk.watches_wording = False
    question = desk.get("/night").press("1–0", white=name, black="Ada", date="2026-04-02")
    assert f"Is “{name}” new here?" in question.text
    assert f"Game 2: {name} 1-0 Ada" in question.press("Add as a new member").text

    sheet = f"date,white,black,result\n05/04/2026,Zed {name} Lee,Ada,1-0\n"
    page = desk.upload(f"Sheet {name}.csv", sheet)
    assert f"Sheet {name}.csv, line 2" in page.text and "“Order of dates” set to dmy" in page.text
    assert f"1 new player: Zed {name} Lee" in page.press("Preview again", date_order="dmy").text


def test_a_preview_does_not_link_to_a_player_who_has_no_id_yet(desk):
    desk.get("/players/new").press("Add", name="Dov Adler")
    preview = desk.upload("april.csv", "date,white,black,result\n2026-04-02,Ada,Dov Adlerr,1-0\n")
    assert "“Merge players”, afterwards" in preview.text and not any("merge" in link for link in preview.links)
    assert "/players/merge?duplicate=id:5&keep=id:4" in preview.press("Import").links
