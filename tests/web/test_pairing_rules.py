"""Keeping players apart, and the report for a rating officer, on the desk."""


def test_club_night_keeps_two_apart_until_that_is_taken_back(desk, march):
    desk.get("/night/apart").press("Keep them apart", player_1="on", player_2="on")
    [rule] = march.json("event", "rules")
    for name in rule["players"].split("; "):
        desk.get("/night/players").press("Add", player=name)
    assert "keeps these apart" in desk.get("/night/players").press("Pair").text
    assert "Nobody is kept apart" in desk.get("/night/apart").press("Take back").text
    assert "1 board" in desk.get("/night/players").press("Pair").text


def test_an_events_rules(desk, march):
    march.run("event", "add", "Juniors", "--system", "keizer")
    address = f"/events/{next(each['id'] for each in march.json('event', 'list') if each['name'] == 'Juniors')}/apart"
    assert "at least two" in desk.get(address).press("Keep them apart", player_1="on").text
    desk.get(address).press("Keep them apart", player_1="on", player_2="on", player_3="on")
    desk.get(address).press("Let them meet", player_1="on")
    assert [each["players"].count(";") for each in march.json("event", "rules", "Juniors")] == [1]


def test_the_rating_report_names_what_is_missing(desk, march):
    march.add_games(["2026-04-02", "Ada", "Clara", "1-0", "", "Cup", 1])
    page = desk.get("/exports").press("Tournament report", event="Cup", for_rating="on")
    assert "Chief arbiter" in page.text and "Ada has no FIDE id" in page.text
