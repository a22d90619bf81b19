"""Tables that look like tables of games, and are something else."""

from collections.abc import Mapping

from app.readers import words
from app.readers.tables.table import Sample
from app.readers.values import likeness, results

_OF_MATCHES = "The results are those of matches, not of games. Import them as a league's matches."
_MOST_HALF_POINTS_OF_A_SLIP = 4


def why_no_games(sample: Sample, columns: Mapping[str, int]) -> str:
    """Standings may count games under White and Black, and a league's fixtures are headed as its games are."""
    if all(side in columns and sample.mostly(columns[side], str.isdigit) for side in ("white", "black")):
        return "The columns of White and Black hold numbers, not names."
    outcomes = [sample.cells(columns[column]) for column in ("result", "score1", "score2") if column in columns]
    scores = [results.half_points_of("-".join(cells)) for cells in zip(*outcomes, strict=True) if any(cells)]
    if len(scores) > 1 and all(score and sum(score) > _MOST_HALF_POINTS_OF_A_SLIP for score in scores):
        return _OF_MATCHES
    return ""


def what_games_lack(sample: Sample, columns: Mapping[str, int]) -> str:
    """`what_games_lack` is said of a table that could not be read, where naming its columns would not help."""
    indexes = range(sample.width)
    names = [index for index in indexes if sample.mostly(index, likeness.like_name)]
    teams = [index for index in indexes if not set(sample.heading_words(index)).isdisjoint(words.CLUB)]
    has_results = any(sample.mostly(index, likeness.like_result) for index in indexes)
    if why_no_games(sample, columns) == _OF_MATCHES or (
        len(teams) == 2 and len({*names} - {*teams}) < 2 and not has_results
    ):
        return _OF_MATCHES
    if len(names) == 1 and sample.heading(names[0]).startswith(words.OPPONENT):
        return "The table names only opponents. Add a column headed player, and write in it whose games these are."
    if has_results and not any(likeness.like_name(cell) for row in sample.rows for cell in row):
        return "The table has results, but no names. Write the players' names in it, or export the event as a TRF."
    return ""
