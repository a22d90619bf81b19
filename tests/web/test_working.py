"""The working behind a rating, on the desk."""


def test_the_working_of_a_first_rating_is_escaped_once(desk, march):
    opponents = ("Ada", "Bruno", "Clara", "Ada", "Bruno")
    march.add_games(*([f"2026-04-0{day}", "Dev O'Rao", name, "1/2-1/2"] for day, name in enumerate(opponents, 1)))
    march.run("period", "close", "2026-04")
    page = desk.get("/players/4/working")
    assert "FIDE's table 8.1.1" in page.text and "Dev O'Rao" in page.text
    assert "&#" not in page.text
