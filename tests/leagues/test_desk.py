"""A league on the desk."""

from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.web.visitor import Visitor, serving


def paste(matches, row):
    matches.forms[-1]["fields"]["pasted"] = f"Round\tHome\tScore\tAway\n{row}\n"
    return matches.press("Preview")


def test_a_captains_result_in_a_browser(league, home, page):  # noqa: F811
    league.with_a_card()
    second = league.add("Elm", "Harbour", "--round", 2, "--date", "2026-03-12")
    with serving(league.club) as (_, address):
        page.goto(f"{address.rstrip('/')}/events/1/matches")
        page.get_by_role("link", name="Fill in the card").click()
        expect(page.locator("[name=away-1]")).to_have_value("Ada")
        page.select_option("[name=colour-1]", "black")
        expect(page.locator("[name=colour-2]")).to_have_value("white")
        page.fill("[name=away-2]", "")
        page.type("[name=away-2]", "cla")
        page.keyboard.press("Enter")
        for board, (name, rating, result) in enumerate(
            [("Xan Hale", 1700, "Away won"), ("Yul Best", 1450, "Drawn")], 1
        ):
            page.click(f"[name=home-{board}]")
            page.keyboard.type(f"{name}\n{rating}\n")
            page.get_by_role("radiogroup", name=f"Result of board {board}").get_by_label(result).check()
        page.get_by_role("button", name="Save the card").click()
        expect(page.get_by_role("status")).to_contain_text("Elm ½–1½ Harbour")
    assert league.card(second) == [("Xan Hale", "0-1", "Ada"), ("Yul Best", "1/2-1/2", "Clara")]
    assert league.club.json("match", "show", second)["boards"][1]["home_rating"] == 1450


def test_the_division_is_typed_in_one_form_or_pasted(league, home):
    first, desk = league.add("Ash", "Elm", "--round", 1), Visitor(league.club)
    typed = {f"score_{first}": "2-0", "round": "1", "home_1": "Fir", "away_1": "Oak"}
    refused = desk.get("/events/1/matches").press("Save the scores", **typed, new_score_1="3-0")
    assert (refused.marked, refused.value(f"score-{first}")) == (["new-score-1"], "2-0")
    saved = refused.press("Add the matches", new_score_1="1-1")
    paste(saved, "2\tElm\t½-1½\tFir").press("Import")
    assert league.matches() == [(1, "Ash", "Elm", 2, 0), (1, "Fir", "Oak", 1, 1), (2, "Elm", "Fir", 0.5, 1.5)]


def test_a_pasted_change_is_asked_about(league, home):
    match, desk = league.add("Ash", "Elm", "--round", 1, "--score", "2-0"), Visitor(league.club)
    asked = paste(desk.get("/events/1/matches"), "1\tAsh\t1-1\tElm")
    asked.press("Continue", **{f"answer_match_{match}": "replace"}).press("Import")
    assert league.matches() == [(1, "Ash", "Elm", 1, 1)]


def test_two_players_change_boards_and_offered_names_alone_store_nothing(league, home):
    match, desk = league.with_a_card(), Visitor(league.club)
    desk.get(f"/matches/{match}").press("Save the card", home_1="Bruno", home_2="Ada")
    assert league.card(match) == [("Bruno", "1-0", "Vic Away"), ("Ada", "1/2-1/2", "Wen Away")]
    assert len(league.club.games()) == 2
    second = league.add("Elm", "Harbour", "--round", 2, "--date", "2026-03-12")
    desk.get(f"/matches/{second}").press("Save the card")
    assert league.card(second) == []
    assert desk.get(f"/matches/{second}").press("Save the card", result_1="0-1").marked == ["home-1"]


def test_a_team_is_docked_merged_and_printed(league, home):
    league.with_a_card()
    league.add("Nordvik 1", "Elm", "--round", 2, "--score", "2-0")
    desk = Visitor(league.club)
    desk.get("/teams/1").press("Save", dock="1")
    desk.get("/teams/3").press("Merge", keep="2").press("Confirm")
    assert league.table()[:2] == [(1, "Nordvik", 2, 2.5), (2, "Harbour", 1, 1.5)]
    assert "/teams/1" in desk.get("/events/1").links
    assert desk.client.get("/events/1.pdf").data.startswith(b"%PDF")
