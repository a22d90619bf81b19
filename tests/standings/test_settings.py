import pytest

from app.domain.errors import Refusal
from app.standings.settings import default_edition, parse_tiebreaks
from app.systems.catalogue import SYSTEMS


def test_each_system_has_its_defaults():
    assert [",".join(SYSTEMS[system].tiebreaks.usual) for system in ("swiss", "round-robin", "free")] == [
        "BH-C1,BH,SB,DE,WIN",
        "DE,SB,WIN",
        "DE,WIN",
    ]


def test_the_2026_edition_begins_on_the_first_of_march():
    assert [default_edition(day) for day in (None, "2026-02-28", "2026-03-01")] == [2024, 2024, 2026]


def test_codes_are_read_as_people_type_them():
    assert parse_tiebreaks(" bh/c1, Sb de,", SYSTEMS["swiss"].tiebreaks) == ("BH-C1", "SB", "DE")


@pytest.mark.parametrize(
    ("text", "system", "message"),
    [
        ("BH,KOYA", "swiss", "no tie-break called 'KOYA'.*BH-M1"),
        ("DE,BH-C1", "round-robin", "BH-C1 is not allowed in a round robin.*from SB, DE"),
        ("PS", "free", "needs a Swiss or a round robin"),
        ("DE,de", "swiss", "more than once"),
        (" , ", "swiss", "No tie-break"),
    ],
)
def test_refusals_name_the_cause(text, system, message):
    with pytest.raises(Refusal, match=message):
        parse_tiebreaks(text, SYSTEMS[system].tiebreaks)
