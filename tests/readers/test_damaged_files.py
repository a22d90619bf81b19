"""Any cut or garbled file gives sound records or a Refusal."""

from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.domain.errors import Refusal
from app.domain.results import BYES, HALF_POINTS
from tests.readers.helpers import TODAY, TRF, games, pgn_game, players
from tests.readers.test_crosstables import ALIGNED, CONTAINERS, GRIDS, US_CHESS, chart
from tests.readers.test_found_tables import LAYOUTS
from tests.readers.test_players import FIDE_XML

FILES = {
    "open.trf": TRF,
    "games.pgn": pgn_game(Round="1.2", TimeControl="900+10", WhiteElo="1850") + pgn_game("", Black="BYE") + pgn_game(),
    "games.csv": 'date,white,black,result,round\n19/03/26,"Lee, Ann",Bo,1-0,1\n,Bo,,bye,1\n05/03/26,Bo,Jörg,½,2\n',
}
FOUND = {
    "chart.csv": chart(),
    "chart.txt": ALIGNED,
    "us.txt": US_CHESS,
    "grid.csv": GRIDS["first names"],
    "chart.html": CONTAINERS["open.html"],
    "chart.md": CONTAINERS["open.md"],
    "games.html": LAYOUTS["merged headings"],
    "match.csv": LAYOUTS["teams as headings"],
    "mail.txt": LAYOUTS["lines"],
    "half a grid.csv": GRIDS["half filled"],
    "headings.csv": LAYOUTS["two rows of headings"],
    "games.txt": LAYOUTS["aligned"],
    "mail.eml": LAYOUTS["an email"],
}

scraps = st.binary(max_size=3) | st.text(' \n019/.-+=wb[]"?,½²٣|<>', max_size=4).map(str.encode)
edits = st.lists(st.tuples(st.integers(0, 999), st.sampled_from([None, 0, 1, 10, 1000]), scraps), max_size=4)


def garbled(content, changes):
    for place, length, scrap in changes:
        start = len(content) * place // 1000
        content = content[:start] + scrap + content[start + (len(scrap) if length is None else length) :]
    return content


@pytest.mark.parametrize("name", FILES)
@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(changes=edits)
def test_records_or_a_refusal(name, changes):
    try:
        file = games(garbled(FILES[name].encode(), changes), name, ratings=True)
    except Refusal as refusal:
        assert str(refusal).startswith(name)
        return
    check_games(file)


@pytest.mark.parametrize("name", FOUND)
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(changes=edits)
def test_found_tables_give_records_or_a_refusal(name, changes):
    content = garbled(FOUND[name].encode(), changes)
    with suppress(Refusal):
        check_games(games(content, name, date="2026-03-05", ratings=True, encoding="utf-8"))
    with suppress(Refusal):
        assert all(row.person.name for row in players(content, name, encoding="utf-8").rows)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(changes=edits)
def test_fides_xml_gives_only_those_asked_for_or_a_refusal(changes):
    with suppress(Refusal):
        file = players(garbled(FIDE_XML.encode(), changes), "list.xml", [401234], encoding="utf-8")
        assert {row.person.fide_id for row in file.rows} <= {401234}


@pytest.mark.parametrize("name", ["chart.csv", "chart.txt", "us.txt", "grid.csv", "chart.html"])
def test_a_cut_crosstable_never_invents_a_game(name):
    def played(content):
        file = games(content, name, date="2026-03-05", encoding="utf-8")
        return {(row.round, frozenset((row.white, row.black))) for row in file.rows if row.black is not None}

    whole = played(FOUND[name])
    for length in range(1, len(FOUND[name]), 5):
        with suppress(Refusal):
            assert played(FOUND[name][:length]) <= whole


def check_games(file):
    for row in file.rows:
        assert date.fromisoformat(row.date) <= date.fromisoformat(TODAY)
        assert row.result in HALF_POINTS
        assert (row.black is None) == (row.result in BYES)
        assert row.white != row.black
        assert max(row.white, row.black or 0) < len(file.people)
    assert all(person.name for person in file.people)


def test_a_cut_trf_never_invents_a_game():
    whole = {row[1:6] for row in games(TRF, "open.trf").rows}
    for length in range(TRF.index("001"), len(TRF)):
        try:
            file = games(TRF[:length], "open.trf", encoding="utf-8")
        except Refusal:
            continue
        assert {row[1:6] for row in file.rows if row.black is not None} <= whole
