from dataclasses import replace

import click
import pytest

from app.reports.formats.terminal import lines_of, sections_of
from app.reports.report import Column, Report

LIST = Report(
    "Rapid",
    [
        Column("rank", "#", "number"),
        Column("id", "Id", "number", audience="programs"),
        Column("name", "Name"),
        Column("rating", "Rating", "number", strong=True),
        Column("change", "Change", "change"),
    ],
    [
        {"rank": 1, "id": 7, "name": "Maria Fernanda de la Cruz", "rating": 1812, "change": 12},
        {"rank": None, "id": 8, "name": "[red]x", "rating": 1500, "change": -3},
    ],
    club="Knights",
    subtitle="April",
    notes=["A note."],
)


def lines(report, width=None):
    return list(lines_of(sections_of(report), styled=False, width=width))


def column_of(values, kind, **options):
    report = Report("", [Column("v", "V", kind, **options)], [{"v": value} for value in values])
    return [line.strip() for line in lines(report)[2:]]


def test_a_whole_table():
    assert lines(LIST) == [
        "Knights - Rapid",
        "April",
        "",
        "#  Name                       Rating  Change",
        "-  -------------------------  ------  ------",
        "1  Maria Fernanda de la Cruz    1812     +12",
        "   [red]x                       1500      -3",
        "",
        "A note.",
    ]


def test_no_rows_give_the_reports_own_words():
    assert lines(replace(LIST, rows=[], empty="Nobody yet.", notes=[]))[2:] == ["", "Nobody yet."]


def test_styles_move_nothing():
    styled = "\n".join(lines_of(sections_of(LIST), styled=True, width=None))
    assert "\x1b[32m" in styled
    assert [line.rstrip() for line in click.unstyle(styled).split("\n")] == lines(LIST)


def test_values_as_people_read_them():
    assert column_of([54.25, 48.5, 3.0, None], "number") == ["54.25", "48.50", "3.00", ""]
    assert column_of([3.0, 12.0], "number") == ["3", "12"]
    assert column_of([0, 5, -5], "change") == ["0", "+5", "-5"]
    assert column_of([-0.001, 1.5], "change") == ["0.0", "+1.5"]
    assert column_of([True, False], "text") == ["yes", "no"]
    assert column_of([3], "number", display=lambda row: f"{row['v']}½") == ["3½"]


def test_control_characters_never_reach_the_terminal():
    assert column_of(["a\x1b[2Jb\nc"], "text") == ["a [2Jb c"]


def test_wide_and_combining_characters_keep_the_columns_straight():
    rows = [{"name": name, "n": 1} for name in ("王小明", "Zoe\u0308", "Bo")]
    report = Report("", [Column("name", "Name"), Column("n", "N", "number")], rows)
    assert lines(report)[2:] == ["王小明  1", "Zoe\u0308     1", "Bo      1"]


def test_a_narrow_terminal_wraps_the_names():
    assert lines(LIST, 34)[3:8] == [
        "# Name               Rating Change",
        "- ------------------ ------ ------",
        "1 Maria Fernanda de    1812    +12",
        "  la Cruz",
        "  [red]x               1500     -3",
    ]


def test_a_narrower_one_goes_on_in_parts_that_repeat_the_names():
    headers = [line.split() for line in lines(LIST, 28) if line.startswith("#")]
    assert headers == [["#", "Name", "Rating"], ["#", "Name", "Change"]]


@pytest.mark.parametrize("width", [1, 10, 27, 33, 40, 44])
def test_nothing_is_cut_at_any_width(width):
    drawn = lines(LIST, width)
    assert {"1812", "1500", "+12", "-3", "Fernanda", "Cruz"} <= set(" ".join(drawn).split())
    assert max(map(len, drawn)) <= max(width, 17)


def test_names_go_a_word_to_a_line_before_a_row_overflows():
    assert lines(LIST, 17)[3:8] == [
        "# Name     Rating",
        "- -------- ------",
        "1 Maria      1812",
        "  Fernanda",
        "  de la",
    ]


def test_wrapped_text_is_never_read_as_markup():
    report = replace(LIST, rows=[], notes=["[bold]Ada[/bold] :smile: 王小明 won"])
    assert lines(report, 16)[-3:] == ["[bold]Ada[/bold]", ":smile: 王小明", "won"]
