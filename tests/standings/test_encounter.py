from app.domain.points import USUAL_POINTS
from app.standings.cards import score_cards
from app.standings.encounter import split_by_encounter
from app.systems.catalogue import SYSTEMS
from tests.standings.events import event, table_of


def order(tied, games, system="swiss"):
    players = [ord(letter) for letter in tied]
    groups = split_by_encounter(
        players, score_cards(event(loose=games), players), SYSTEMS[system].tiebreaks, USUAL_POINTS
    )
    return " ".join("".join(map(chr, group)) for group in groups)


def test_the_winner_of_their_game_goes_first():
    assert order("AB", "A B 0-1, A X 1-0") == "B A"


def test_a_draw_a_circle_or_no_meeting_decides_nothing():
    assert order("AB", "A B =") == "AB"
    assert order("ABC", "A B 1-0, B C 1-0, C A 1-0") == "ABC"
    assert order("AB", "A X 1-0") == "AB"


def test_it_is_applied_again_to_those_still_level():
    # A and B have 2 each, C and D 1 each.
    assert order("ABCD", "B A 1-0, A C 1-0, A D 1-0, B D 1-0, C B 1-0, D C 1-0") == "B A D C"


def test_repeat_meetings_are_averaged():
    # A has ⅔ + ½, B ⅓ + ½ and C 1. Added up instead, B would be above C.
    assert order("ABC", "A B 1-0, A B 1-0, A B 0-1, A C =, B C =") == "A C B"


def test_a_forfeit_counts_only_in_a_round_robin():
    assert order("AB", "A B 0F-1F") == "AB"
    assert order("AB", "A B 0F-1F", "free") == "AB"
    assert order("AB", "A B 0F-1F", "round-robin") == "B A"


def test_where_not_all_have_met_only_a_lead_that_cannot_be_caught_counts():
    assert order("ABC", "C A 1-0, C B 1-0") == "C AB"
    # B could reach 1½ by beating A.
    assert order("ABC", "C A 1-0, C B =") == "ABC"


def test_the_second_place_is_given_in_the_same_way():
    # D has 3 and C 2. A and B can reach 1.
    assert order("ABCD", "D A 1-0, D B 1-0, D C 1-0, C A 1-0, C B 1-0") == "D C AB"


def test_its_value_is_the_place_within_the_tie():
    # A, B and C have 2 points; X has 1.
    meetings = event(loose="C A 1-0, C B 1-0, A X 1-0, A X 1-0, B X 1-0, B X 1-0, X Y 1-0, Y Z =")
    table = table_of(meetings, "DE", system="free")
    assert [(name, each.rank, each.tiebreaks["DE"]) for name, each in table.items()] == [
        ("C", 1, 1),
        ("A", 2, 2),
        ("B", 2, 2),
        ("X", 4, None),
        ("Y", 5, None),
        ("Z", 5, None),
    ]
