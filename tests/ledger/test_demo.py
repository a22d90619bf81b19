import pytest

from tests.club import Club


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("demo"), rules=None)
    club.told = club.run("demo", ".")
    return club


def test_the_newest_list_shows_every_status(demo):
    rows = demo.ratings().values()
    assert {row["status"] for row in rows} == {"unrated", "provisional", "established"}
    assert demo.ratings()["Percy Dunnock"]["below_floor"]
    assert "Percy Dunnock" in demo.told


def test_it_has_three_lists_eighteen_months_a_swiss_a_round_robin_and_a_forfeit(demo):
    assert all(demo.ratings(list_name) for list_name in ("rapid", "blitz"))
    assert [period["state"] for period in demo.json("period", "list")].count("closed") == 18
    assert {event["system"] for event in demo.json("event", "list")} == {
        "swiss",
        "round-robin",
        "keizer",
        "knockout",
        "series",
        "league",
    }
    assert "1F-0F" in {game[3] for game in demo.games()}
    demo.run("verify")


def test_its_keizer_is_in_progress_and_its_knockout_is_won(demo):
    assert [(each["event"], each["round"]) for each in demo.json("round", "outstanding")] == [("Summer Keizer 2026", 3)]
    assert demo.json("standings", "--event", "Cup")["players"][0]["reached"] == "winner"


def test_it_builds_the_site_and_says_where(demo):
    assert "index.html" in demo.told
    assert "Riverside" in (demo.folder / "site" / "index.html").read_text(encoding="utf-8")


def test_it_never_overwrites(demo):
    assert demo.refusal_code("demo", ".") == "folder-not-empty"


def test_an_interrupted_demo_leaves_nothing_in_the_way_of_the_next(tmp_path, monkeypatch):
    def interrupt(_, site, **__):
        (site / "lists").mkdir(parents=True)
        raise KeyboardInterrupt

    monkeypatch.setattr("app.reports.site.write_site", interrupt)
    assert Club(tmp_path, rules=None).attempt("demo", ".").exit_code == 130
    assert list(tmp_path.iterdir()) == []
