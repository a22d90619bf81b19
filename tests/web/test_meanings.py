"""An unknown word on the desk."""

SHEET = "date,white,black,result\n2026-04-02,Ada,Bruno,split\n"


def test_a_word_is_a_plain_choice_which_can_be_forgotten(desk, march):
    preview = desk.upload("april.csv", SHEET).press("Continue", **{"answer-means:split": "draw"})
    preview.press("Import")
    assert march.games()[-1] == ("2026-04-02", "Ada", "Bruno", "1/2-1/2")
    assert "split" in march.run("import", "meanings")
    desk.get("/import").press("Forget")
    assert "split" not in march.run("import", "meanings")
