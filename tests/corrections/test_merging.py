"""One person, entered twice."""

import pytest

YES = ("--reason", "typing slip", "--yes")


@pytest.fixture
def doubled(march):
    """Ada's April draw with Clara went to a second, unrated entry, and so counted for neither."""
    march.run("game", "add", "Adda", "Clara", "1/2-1/2", "--date", "2026-04-02", "--new")
    march.run("period", "close", "2026-04")
    return march


def test_a_merge_previews_asks_and_restates(doubled):
    assert "Add --yes" in doubled.refused("player", "merge", "Adda", "id:1")
    doubled.run("player", "merge", "Adda", "id:1", *YES)
    # The gap is 85: 20 × 0.12 = 2.
    assert doubled.numbers() == {"Ada": 1617, "Bruno": 1785, "Clara": 1698}
    assert doubled.numbers("--revision", 1) == {"Ada": 1615, "Bruno": 1785, "Clara": 1700, "Adda": None}
    assert doubled.json("ratings", "--period", "2026-03")["revision"] == 1
    doubled.run("verify")


def test_the_old_name_stays_as_an_alias(doubled):
    doubled.run("player", "merge", "Adda", "Ada", *YES)
    doubled.add_games(["2026-04-02", "Adda", "Clara", "1/2-1/2"], ["2026-05-07", "ADDA", "Bruno", "0-1"])
    assert [white for _, white, _, _ in doubled.games()] == ["Ada"] * 3
    assert len(doubled.json("player", "list")) == 3


def test_unmerging_returns_every_number_and_leaves_later_games_with_the_kept_player(doubled):
    before = doubled.ratings()
    doubled.run("player", "merge", "Adda", "Ada", *YES)
    doubled.run("game", "add", "Adda", "Bruno", "0-1", "--date", "2026-05-07")
    doubled.run("player", "unmerge", "Adda", *YES)
    assert doubled.ratings() == before
    assert [white for _, white, _, _ in doubled.games()] == ["Ada", "Adda", "Ada"]
    doubled.run("verify")


def test_two_who_met_cannot_be_merged_until_that_game_is_void(march):
    assert "played each other (game 1)" in march.refused("player", "merge", "Bruno", "Ada", *YES)
    march.run("game", "void", 1, *YES)
    march.run("player", "merge", "Bruno", "Ada", *YES)
    assert march.numbers() == {"Ada": 1600, "Clara": 1700}
    assert "unmerge" in march.refused("game", "unvoid", 1, *YES)


@pytest.mark.parametrize(("duplicate", "kept"), [("Adda", "Ada"), ("Ada", "Adda")])
def test_the_later_of_two_starting_ratings_is_set_aside_and_comes_back(march, duplicate, kept):
    march.run("player", "add", "Adda", "--classical", 1900)
    march.run("period", "close", "2026-04")
    before = march.ratings()
    assert "1900 from April 2026, is set aside" in march.run("player", "merge", duplicate, kept, *YES)
    assert march.numbers() == {kept: 1615, "Bruno": 1785, "Clara": 1700}
    march.run("player", "unmerge", duplicate, *YES)
    assert march.ratings() == before


def test_a_birth_year_comes_along_and_goes_back(march):
    march.run("player", "add", "Adda", "--born", 2012)
    march.run("player", "merge", "Adda", "Ada", *YES)
    assert march.numbers()["Ada"] == 1630  # 40 × 0.76
    march.run("player", "unmerge", "Adda", *YES)
    assert march.numbers()["Ada"] == 1615


def test_merges_that_shared_out_starting_ratings_are_taken_back_newest_first(march):
    march.run("player", "add", "Adda", "--classical", 1900)
    march.run("player", "add", "Ava")
    march.run("period", "close", "2026-04")
    before = march.ratings()
    march.run("player", "merge", "Adda", "Ava", *YES)
    march.run("player", "merge", "id:1", "Ava", *YES)
    assert "unmerge id:1" in march.refused("player", "unmerge", "Adda", *YES)
    march.run("player", "unmerge", "id:1", *YES)
    march.run("player", "unmerge", "Adda", *YES)
    assert march.ratings() == before


def test_a_chain_of_merges_is_taken_back_from_its_end(doubled):
    doubled.run("player", "add", "Ava")
    doubled.run("player", "merge", "Adda", "Ava", *YES)
    doubled.run("player", "merge", "Ava", "Ada", *YES)
    assert doubled.numbers()["Ada"] == 1617
    assert "unmerge id:5" in doubled.refused("player", "unmerge", "Adda", *YES)


def test_a_game_that_both_entries_have_is_pointed_out(march):
    march.run("game", "add", "Adda", "Bruno", "1-0", "--date", "2026-03-05", "--new")
    assert "Both entries have the same game: 2" in march.run("player", "merge", "Adda", "Ada", *YES)


def test_needless_requests_are_refused(march):
    assert "Both names stand for Ada" in march.refused("player", "merge", "Ada", "id:1", *YES)
    assert "Nobody is merged" in march.refused("player", "unmerge", "Ada", *YES)


def test_a_starting_rating_that_was_replaced_since_the_merge_comes_back(march):
    march.run("player", "add", "Ava")
    march.run("player", "merge", "Ada", "Ava", *YES)
    march.run("player", "rate", "Ava", 1650, "--from", "2026-03", *YES)
    march.run("player", "unmerge", "Ada", *YES)
    assert march.numbers() == {"Ada": 1615, "Bruno": 1785, "Clara": 1700, "Ava": 1650}


def test_a_rating_set_since_the_merge_replaces_the_one_that_was_set_aside(march):
    march.run("player", "add", "Ava", "--classical", 2500)
    march.run("player", "merge", "Ada", "Ava", *YES)
    march.run("player", "rate", "Ava", 1500, *YES)
    march.run("player", "unmerge", "Ada", *YES)
    ava = march.ratings("--live")["Ava"]
    assert (ava["rating"], ava["k"]) == (1500, 20)  # a peak of 2500 would give K 10


def test_a_starting_rating_whose_import_was_undone_does_not_come_back(march):
    march.run("import", "players", march.table("late.csv", ("name", "rating"), [("Adda", 1900)]))
    march.run("player", "merge", "Adda", "Ada", *YES)
    march.run("import", "undo", 3, "--yes")
    march.run("player", "unmerge", "Adda", *YES)
    assert march.numbers("--live").get("Adda") is None


def test_signs_of_two_people_are_pointed_out(march):
    march.run("player", "add", "Tom senior", "--born", 1960, "--fide-id", 1000111, "--guest")
    march.run("player", "add", "Tom junior", "--born", 2012, "--fide-id", 1000222)
    for pair in (("senior", "Ada"), ("junior", "Bruno")):
        march.run("game", "add", *pair, "1-0", "--date", "2026-04-02", "--event", "Cup", "--round", 1)
    told = march.run("player", "merge", "junior", "senior", "--dry-run")
    assert "1960 is kept, and 2012 is not" in told and "1000111 is kept" in told
    assert "same round of an event (game 3)" in told and "player edit id:4 --member" in told
    assert "Warning" not in march.run("player", "merge", "senior", "Clara", "--dry-run")
