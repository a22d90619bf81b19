"""Events on the desk."""


def test_an_event_without_rounds_is_ranked_without_the_tie_breaks_that_need_them(desk, march):
    march.run("event", "add", "Ladder", "--tiebreaks", "PS,WIN")
    march.run("game", "add", "Ada", "Clara", "1-0", "--event", "Ladder", "--date", "2026-04-02")
    page = desk.get("/events/1")
    assert page.status == 200 and "WIN" in page.text and "PS" not in page.text
    march.run("period", "close", "2026-04")
    assert "Warning" not in march.run("site", "out")


def test_a_game_outside_its_events_dates_links_to_the_event_whatever_its_name(desk, march):
    march.run("event", "add", "'t Pionneke Open", "--start", "2026-05-01", "--end", "2026-05-03")
    page = desk.get("/night").press("1–0", white="Ada", black="Clara", date="2026-04-02", event="'t Pionneke Open")
    assert "“Edit event” changes the event's dates" in page.text and "/events/1/edit" in page.links
