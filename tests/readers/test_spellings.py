"""Results, dates and time controls, one value at a time."""

import subprocess
import sys

import pytest

from app.readers.values.dates import parse_day
from app.readers.values.results import parse_result
from app.readers.values.time_controls import list_for_seconds, list_for_time_control
from tests.readers.helpers import TODAY, refusal


def each(spellings):
    return [(text, meaning) for meaning, texts in spellings.items() for text in texts]


RESULTS = {
    "1-0": ["1-0", "1", "1.0", "1,0", "White", "1 – 0", "1:0", "1−0", "1.0-0.0"],
    "0-1": ["0-1", "0", "0.0", "BLACK", "0 : 1", "0—1"],
    "1/2-1/2": ["1/2-1/2", "½-½", "½:½", "0.5-0.5", "0,5:0,5", "1/2", "½", "0.5", ".5", "0,5", "0.50", "=", "Draw"],
    "1F-0F": ["1F-0F", "+-", "+/-", "+:-", "+ - -", "w/o-def", "wo-def", "1-def"],
    "0F-1F": ["0f-1f", "-+", "-/+", "-:+", "def-w/o", "def-wo", "def-1"],
    "0F-0F": ["0F-0F", "--", "0-0", "-:-"],
}


@pytest.mark.parametrize(("text", "result"), each(RESULTS))
def test_results(text, result):
    assert parse_result(text) == result


@pytest.mark.parametrize("text", ["W", "l", "win", "", "*", "bye", "2-0", "1-1", "1.5", "½-0", "10", "-"])
def test_what_is_no_typed_result(text):
    assert "1-0" in refusal(parse_result, text)


@pytest.mark.parametrize(
    "text",
    ["2026-03-05", "2026-3-5", "2026-03-05T19:30:00Z", "2026-03-05 19:30:00+01:00", "2026/03/05", "2026.03.05",
     "05.03.2026", "5. 3. 2026", "5.3.26", "5 Mar 2026", "5-Mar-26", "March 5, 2026", "Thursday, 5th of March 2026",
     "Mar 5, 2026 7:30 PM", "20260305"],
)  # fmt: skip
def test_dates(text):
    assert parse_day(text, TODAY) == "2026-03-05"


@pytest.mark.parametrize(
    ("text", "cause"),
    [("2026-02-31", "no such date"), ("1026-03-05", "no such date"), ("2026-06-16", "future"),
     ("03/04/2026", "2026-03-04 or 2026-04-03"), ("2026-03", "not a date"), ("5 Mar", "not a date"),
     ("", "not a date"), ("46086", "serial number")],
)  # fmt: skip
def test_refused_dates(text, cause):
    assert cause in refusal(parse_day, text, TODAY)


def test_a_typed_date_may_be_settled_by_itself():
    assert parse_day("19/03/2026", TODAY) == parse_day("3/19/26", TODAY) == "2026-03-19"
    assert parse_day("2027-01-01", TODAY, allow_future=True) == "2027-01-01"


TIME_CONTROLS = {
    "blitz": ["3+2", "5", "10+0", "5|3", "G/5;d0", "3 min + 2 sec", "3' + 2\"", "300 sec + 2 sec", "Blitz"],
    "rapid": ["15+10", "10+1", "59", "G/25 d5", "15 min. + 10 s. per move", "8 min/player + 3 s/move", "10 + 5s",
              "15 minutes + 10 seconds increment per move, starting from move 1", "25 min + 10"],
    "classical": ["60", "30+30", "90+30", "1h30 + 30s", "2 hours", "40/120, 60", "40/90+30, SD/30", "Standard",
                  "90'/40 + 30'/end + 30\"/move from move 1", "All moves in 90 minutes, plus 10 seconds per move"],
}  # fmt: skip


@pytest.mark.parametrize(("text", "list_name"), each(TIME_CONTROLS))
def test_time_controls(text, list_name):
    assert list_for_time_control(text) == list_name


@pytest.mark.parametrize(
    ("text", "list_name"),
    each({"blitz": ["180+2", "600", "60+5"], "rapid": ["900+10"], "classical": ["5400+30", "40/5400+30:1800+30"]}),
)
def test_time_controls_in_seconds(text, list_name):
    assert list_for_seconds(text) == list_name


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [(list_for_time_control, "2+1", "too fast"), (list_for_seconds, "180+0", "too fast"),
     (list_for_time_control, "300+3", "minutes or in seconds"), (list_for_seconds, "90+30", "minutes or in seconds"),
     (list_for_time_control, "1:30 + 10 from move 1", "neither"), (list_for_time_control, "90/30", "neither"),
     (list_for_time_control, "2 x 15 min", "neither"), (list_for_time_control, "slow", "neither")],
)  # fmt: skip
def test_time_controls_that_show_no_list(read, text, cause):
    refused = refusal(read, text)
    assert cause in refused
    assert "--list" in refused


def test_importing_the_readers_loads_no_library():
    code = "import sys, app.readers.games, app.readers.players; print({'chardet', 'python_calamine'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"
