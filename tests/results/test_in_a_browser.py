"""Part of an evening on the desk and a helper's phone, where the door's questions are answered by clicks."""

from contextlib import contextmanager
from threading import Thread

from playwright.sync_api import expect
from werkzeug.serving import make_server

from app.domain.actors import Actor
from tests.browser import browser  # noqa: F401
from tests.results.evening import Game


@contextmanager
def serving_in_this_process(application):
    """The server has to share the test's clock."""
    server = make_server("127.0.0.1", 0, application, threaded=True)
    Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}/"
    finally:
        server.shutdown()
        server.server_close()


def test_typed_helped_reported_and_clicked_across_midnight(evening, browser):  # noqa: F811
    first, second, casual = evening.on_board(0, "1-0"), evening.on_board(1, "0-1"), evening.on_board(2, "1-0")
    rematch = Game(first.black, first.white, "1-0")
    with serving_in_this_process(evening.desk.application) as at_desk, browser.new_context() as context:
        desk, helper = context.new_page(), context.new_page()
        desk.goto(f"{at_desk}night")
        for game, answer in ((rematch, "It is another game"), (first, None)):
            desk.fill("[name=white]", game.names[0])
            desk.fill("[name=black]", game.names[1])
            desk.get_by_role("button", name="1–0").click()
            if answer:
                desk.get_by_role("button", name=answer).click()
            expect(desk.locator("body")).to_contain_text(f"{game.names[0]} 1-0 {game.names[1]}")

        evening.pass_midnight()
        evening.report(second)
        evening.report(casual)
        desk.goto(f"{at_desk}events/1/round")
        expect(desk.locator("#board-1-1-2")).to_contain_text("Reported, agreed: 0–1")
        desk.locator("#board-1-1-2").get_by_role("button", name="0–1").click()
        expect(desk.locator("#board-1-1-2")).to_have_class("played")

        helper.set_viewport_size({"width": 390, "height": 700})
        helper.goto(evening.hall.control.opening().address(Actor.HELPER))
        helper.get_by_role("link", name="Casual game", exact=True).click()
        helper.select_option("[name=white]", label=casual.names[0])
        helper.select_option("[name=black]", label=casual.names[1])
        helper.get_by_label("1–0").check()
        helper.get_by_role("button", name="Record the game").click()
        expect(helper.locator("h1")).to_have_text("Enter results")
        desk.goto(f"{at_desk}hall")
        expect(desk.locator("body")).to_contain_text("No report is waiting")

    assert evening.stored() == sorted(game.as_stored for game in (first, second, casual, rematch))
