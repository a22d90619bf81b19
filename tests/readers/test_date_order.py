import pytest

from tests.readers.helpers import games, refusal


def table(*dates):
    return "date,white,black,result\n" + "".join(f"{date},Ann,Bo,1-0\n" for date in dates)


@pytest.mark.parametrize(
    ("dates", "first"),
    [
        (["05/03/2026", "19/03/2026"], "2026-03-05"),
        (["05/03/26", "03/19/26"], "2026-05-03"),
        (["05/03/2026 19:30", "19-03-2026 20:00"], "2026-03-05"),
        (["05.03.2026"], "2026-03-05"),
        (["03/03/2026"], "2026-03-03"),
        (["05/03/2026", "09/03/2026"], "2026-03-05"),  # 3 September is still to come
        (["251001", "250930"], "2025-10-01"),  # so is 2030
    ],
)
def test_any_date_of_the_file_settles_the_order(dates, first):
    file = games(table(*dates))
    assert (file.rows[0].date, file.problems) == (first, [])


@pytest.mark.parametrize(
    "dates",
    [["03/04/2026"], ["251001"], ["19/03/2026", "03/19/2026"], ["26/03/05", "26/03/12", "26/03/19"],
     ["26.03.05", "26.03.12"]],
)  # fmt: skip
def test_doubt_is_refused(dates):
    refused = refusal(games, table(*dates))
    assert "--date-order" in refused
    assert dates[0] in refused


@pytest.mark.parametrize(("order", "day"), [("dmy", "2005-04-03"), ("mdy", "2005-03-04"), ("ymd", "2003-04-05")])
def test_the_option_settles_it_and_leaves_clear_dates_alone(order, day):
    assert [row.date for row in games(table("03/04/05", "2026-01-02"), date_order=order).rows] == [day, "2026-01-02"]


def test_a_slip_is_one_rows_problem():
    file = games(table("05/03/2026", "31/02/2026", "19/03/2026", "01/12/2026"))
    assert [row.date for row in file.rows] == ["2026-03-05", "2026-03-19"]
    assert [problem.line for problem in file.problems] == [3, 5]


def test_a_fixture_may_have_any_date_and_helps_to_settle_the_order():
    file = games(table("03/04/2026") + "25/12/2026,Ann,Bo,tbc\nsoon,Ann,Bo,\n25/12/2026,Cy,bye,\n")
    assert ([row.date for row in file.rows], file.not_yet_played, file.problems) == (["2026-04-03"], 3, [])
