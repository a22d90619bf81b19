"""Pasting a table, and saying what its columns hold."""

FINNISH = "Päivä;Valkea;Musta;Tulos\n2026-04-02;Ada;Clara;1-0\n"
GAME = ("2026-04-02", "Ada", "Clara", "1-0")


def paste(desk, text):
    page = desk.get("/import")
    return desk.post("/import", {"token": page.value("token"), "kind": "games", "pasted": text})


def test_pasted_results(desk, march):
    paste(desk, "2 April 2026\r\nAda - Clara 1-0\r\n").press("Import")
    assert march.games()[-1] == GAME


def test_a_guess_is_shown_with_its_games_and_must_be_confirmed(desk, march):
    page = desk.upload("ilta.csv", FINNISH)
    assert [page.value(f"column-{number}") for number in range(1, 5)] == ["date", "player1", "player2", "result"]
    assert "2026-04-02Ada1-0Clara" in page.text and "previewed" not in page.html.replace("reading previewed", "")
    page.press("Preview again").press("Import")
    assert march.games()[-1] == GAME


def test_choices_outlast_a_slip_and_are_remembered(desk, march):
    page = desk.upload("ilta.csv", FINNISH).press("Preview again", column_2="white", column_3="white")
    assert "names white twice" in page.text and page.value("column-3") == "white"
    page.press("Preview again", column_3="black").press("Import")
    later = desk.upload("toinen.csv", FINNISH.replace("04-02;Ada;Clara", "04-09;Dov;Eli"))
    assert later.value("column-2") == "white" and "1 game added" in later.text


def test_the_games_follow_each_choice(desk, march):
    form = next(form for form in desk.upload("ilta.csv", FINNISH).forms if "column-1" in form["fields"])
    fields = {name: value for name, value in form["fields"].items() if value} | {
        "column-2": "black",
        "column-3": "white",
    }
    assert "Clara1-0Ada" in desk.post(f"{form['action']}/columns", fields).text


def test_the_doubt_is_told(desk, march):
    page = desk.upload("league.csv", "Date,Home,Result,Away\n2026-04-02,Ely,4-2,Diss\n2026-04-09,Diss,3-3,Ely\n")
    assert "The results are those of matches, not of games." in page.text


def test_games_listed_from_both_sides(desk, march):
    page = desk.upload("all.csv", "Date,Player,Opponent,Outcome\n2026-04-02,Ada,Clara,win\n2026-04-02,Clara,Ada,loss\n")
    assert page.marked == ["both-sides"]
    assert 'type="radio" name="both-sides"' in page.html and page.value("both-sides") is None
    page.press("Continue", both_sides="once").press("Import")
    assert march.games()[1:] == [GAME]
