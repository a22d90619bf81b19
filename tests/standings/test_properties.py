from hypothesis import given, settings
from hypothesis import strategies as st

from app.domain.results import BYES, FORFEITS, HALF_POINTS, PLAYED
from app.reports.events.crosstable import crosstable_columns
from app.standings.records import Meeting
from app.standings.settings import EDITIONS, TIEBREAK_NAMES
from app.standings.table import standings
from app.systems.catalogue import SYSTEMS

PLAYERS = range(1, 7)


@st.composite
def meetings(draw):
    white, black = draw(st.permutations(PLAYERS))[:2]
    result = draw(st.sampled_from(PLAYED * 3 + FORFEITS + BYES))
    number = draw(st.sampled_from([1, 2, 3, 4, None]))
    return Meeting(number, white, None if result in BYES else black, result, True, 1400 + white, 1400 + black)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(meetings(), max_size=16),
    st.sampled_from(list(SYSTEMS.values())),
    st.permutations(list(TIEBREAK_NAMES)),
    st.sampled_from(EDITIONS),
)
def test_any_event_is_ranked_whole_whatever_the_order_of_entry(games, system, codes, edition):
    table = standings(games, PLAYERS, system.tiebreaks, codes, edition)
    backwards = standings(games[::-1], PLAYERS[::-1], system.tiebreaks, codes, edition)
    assert sorted(table) == sorted(backwards)
    assert sum(each.points for each in table) == 50 * sum(sum(HALF_POINTS[game.result]) for game in games)
    assert [each.points for each in table] == sorted((each.points for each in table), reverse=True)
    assert all(each.rank == 1 + sum(other.rank < each.rank for other in table) for each in table)
    columns, cells, _ = crosstable_columns(games, table, system)
    for player in PLAYERS:
        assert [key for key in cells(player) if not key.endswith("_tone")] == [column.key for column in columns]
