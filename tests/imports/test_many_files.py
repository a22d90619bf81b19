import random
from itertools import combinations

from rapidfuzz.distance import OSA

from app.ledger.names.similar import _Spellings
from tests.club import GAME_COLUMNS


def test_every_spelling_within_two_slips_is_found():
    chance = random.Random(1)
    for _ in range(3000):
        name = chance.choices("abcdefgh ", k=chance.randint(1, 20))
        slipped = list(name)
        for _ in range(2):
            at = chance.randrange(len(slipped) + 1)
            two, letter = slipped[at : at + 2], chance.choice("xy")
            slipped[at : at + 2] = chance.choice([two[::-1], two[1:], [letter, *two[1:]], [letter, *two]])
        name, slipped = "".join(name), "".join(slipped)
        spellings = _Spellings()
        spellings.add(name)
        assert spellings.near(slipped) == ({0} if OSA.distance(name, slipped) <= 2 else set()), (name, slipped)


def test_lookalikes_of_all_the_files_are_named_in_one_warning(club):
    names = [("Daphne Goh", "Ada Marsh"), ("Dapnhe Goh", "Ben Ek"), ("Ada Marhs", "Clara Novak")]
    files = [
        club.table(f"{day}.csv", GAME_COLUMNS, [(f"2025-03-0{day}", *pair, "1-0")]) for day, pair in enumerate(names, 1)
    ]
    said = club.run("import", "games", *files)
    assert said.count("These count as different players") == 1
    assert "Dapnhe Goh and Daphne Goh" in said and "Ada Marhs and Ada Marsh" in said


def test_an_event_that_is_spread_over_files_is_judged_as_a_whole(club):
    """The first file alone would be a round robin of three."""
    three = [
        ("2025-03-01", *pair, "1-0", "", "Open", at) for at, pair in enumerate(combinations(["Ada", "Ben", "Cy"], 2), 1)
    ]
    files = [
        club.table("first.csv", GAME_COLUMNS, three),
        club.table("second.csv", GAME_COLUMNS, [("2025-03-02", "Dov", "Eli", "0-1", "", "Open", 1)]),
    ]
    assert "look like a round robin" in club.run("import", "games", files[0], "--dry-run")
    assert "look like" not in club.run("import", "games", *files)


def career(master, month, days):
    names = "Abel Brandt Cruz Dahl Eze Fox Gill Horn Ito Jung Kaya Lund Moss Nagy Oke Pratt Quinn Rao Sato Toth"
    return [(f"2025-{month:02}-{day:02}", master, f"{names.split()[day]} of {master[::-1]}", "1-0") for day in days]


def test_a_match_in_two_careers_is_stored_once_when_they_are_said_to_be_separate(club):
    """Afterwards both play in one open, where each wins with White in every round."""
    match = [(f"2025-03-0{day}", "Ada", "Ben", "1/2-1/2", "", "Match", day) for day in (1, 2)]
    files = []
    for month, master in enumerate(("Ada", "Ben"), 1):
        in_the_open = [(*game, "", "Open", number) for number, game in enumerate(career(master, 4, (1, 2, 3)), 1)]
        rows = [*career(master, month, range(1, 20)), *match, *in_the_open]
        files.append(club.table(f"{master}.csv", GAME_COLUMNS, rows))
    assert "which-sheet" in club.codes("import", "games", *files)
    club.run("import", "games", *files, "--separate")
    assert len(club.games()) == 2 * (19 + 3) + 2
