"""Which column of a table of games holds what, from its headings and its cells."""

import re
from collections.abc import Mapping
from itertools import combinations, permutations

from app.domain.boards import Colour
from app.readers import words
from app.readers.faults import quoted
from app.readers.game_rows import DETAILS
from app.readers.tables.layouts import HEADINGS, UNSIDED, layout_of, players_of
from app.readers.tables.no_games import what_games_lack, why_no_games
from app.readers.tables.player_columns import columns_of_ratings, may_head_ratings
from app.readers.tables.table import Places, Reading, Sample, TableKind
from app.readers.values import likeness, results
from app.readers.values.colours import colour_of
from app.readers.values.dates import split_date

_BESIDE_ANY_LAYOUT = ("date", "rating1", "rating2", "first_name1", "first_name2", *DETAILS)
_MOST_SCORE_COLUMNS = 40
_OTHER_NUMBERS = {*words.BOARD, *words.NUMBER, *words.START_NUMBER, *words.ROUND, "rated"}


def _is_header(places: Places) -> bool:
    sided = _sided(places)
    return bool(players_of(sided.keys() - {"players"}) or layout_of(sided))


def _sided(places: Places) -> Places:
    """`Name` twice is the two players, and `Player` beside `Opponent` is the first."""
    sided = {column: indexes for column, indexes in places.items() if column not in UNSIDED}
    players = places.get("player", [])
    if len(players) == 2 and not {"white", "black"} <= places.keys():
        sided |= {"player1": players[:1], "player2": players[1:]}
    elif len(players) == 1 and "player2" in sided:
        sided.setdefault("player1", players)
    return sided


def _read_named(sample: Sample, places: Places) -> Reading:
    columns = {column: indexes[0] for column, indexes in _sided(places).items()}
    if "rating" in places:
        columns.setdefault("rating1", places["rating"][0])
    if not layout_of(columns) or ("result_for_white" in columns and "colour" not in columns):
        return Reading(columns, doubt="incomplete")
    by_cells = _add_second_score(sample, columns)
    return Reading(_in_use(columns), by_cells)


def _read(sample: Sample, found: Places) -> Reading:
    places = _sided(found)
    if "players" in places and not sample.mostly(places["players"][0], _is_pairing):
        del places["players"]
    if len(twice := places.get("result", [])) == 2 and _complement(sample, *twice):
        del places["result"]
    if len(twice) == 1 and set(sample.cells(twice[0])) == {"-"} and _complement(sample, twice[0] - 1, twice[0] + 1):
        del places["result"]
    columns = {column: indexes[0] for column, indexes in places.items()}
    _step_past_titles(sample, columns)
    headed = set(columns)
    doubt = _add_players(sample, columns, found) if not players_of(columns) else ""
    doubt = (_add_outcome(sample, columns) if not layout_of(columns) else "") or doubt
    _add_second_score(sample, columns)
    _add_draws(sample, columns)
    _add_date_and_time_control(sample, columns, is_guess=bool(doubt))
    by_cells = [column for column in columns if column not in headed]
    if "result" in headed and "result" not in columns:
        by_cells.remove("score1")
    _add_for_each_side(columns, "first_name", found.get("first_name", []))
    _add_ratings(sample, columns, found.get("rating", []))
    if not layout_of(columns):
        return Reading(columns, doubt="incomplete")
    if _may_be_result_for_white(sample, columns):
        columns["result_for_white"] = columns.pop("result")
        doubt = (
            "Where the player had Black, 1-0 may be a win for White or for the player. "
            "If it is the player's, name that column result."
        )
    if _second_player_may_have_white(sample, columns):
        doubt = (
            "Where the second player had White, 1-0 may be a win for either. It would be read as the first player's."
        )
    if len(found.get("player", [])) == 2 and _is_swiss_pairing(sample, columns):
        columns["white"], columns["black"] = columns.pop("player1"), columns.pop("player2")
    columns = _in_use(columns)
    for column in sorted(columns.keys() - {"rating1", "rating2", "colour"}):
        if len(indexes := places.get(column, [])) > 1:
            doubt = f"{len(indexes)} columns are headed {quoted(sample.header[indexes[0]])}, and only one can be read."
    return Reading(
        columns, tuple(column for column in by_cells if column in columns), doubt or why_no_games(sample, columns)
    )


def _has_boards(sample: Sample) -> bool:
    """Boards are numbered from the first, as in a match."""
    return any(
        sample.heading(index) in words.BOARD and [cell[:1] for cell in sample.cells(index)[:2]] == ["1", "2"]
        for index in range(sample.width)
    )


def _may_be_result_for_white(sample: Sample, columns: Mapping[str, int]) -> bool:
    """A player's own record of games may give their results as the scoresheets did."""
    if not {"player1", "player2", "colour", "result"} <= columns.keys() or _has_boards(sample):
        return False
    colours = [cell.casefold() for cell in sample.cells(columns["colour"])]
    return sample.heading(columns["player2"]).startswith(words.OPPONENT) and any(
        colour_of(colour, colours) is Colour.BLACK and likeness.like_result(result) and not results.says_draw(result)
        for colour, result in zip(colours, sample.cells(columns["result"]), strict=True)
    )


def _second_player_may_have_white(sample: Sample, columns: Mapping[str, int]) -> bool:
    """A column beside the two players may name the one who had White."""
    if "black" in columns or not {"player1", "player2", "white", "result"} <= columns.keys():
        return False
    rows = zip(*(sample.cells(columns[column]) for column in ("player2", "white", "result")), strict=True)
    return any(second == white and likeness.like_result(result) for second, white, result in rows)


def _is_swiss_pairing(sample: Sample, columns: Mapping[str, int]) -> bool:
    """A Swiss pairing gives both players' points so far, and White first."""
    points = [index for index in sample.others(columns) if sample.heading(index) in words.POINTS]
    return len(points) == 2 and {"player1", "player2"} <= columns.keys() and "colour" not in columns


def _in_use(columns: dict[str, int]) -> dict[str, int]:
    layout = layout_of(columns)
    assert layout
    used = {*layout.columns, *_BESIDE_ANY_LAYOUT}
    used |= {f"{side}_{kind}_id" for side in (layout.first, layout.second) for kind in ("fide", "namesake")}
    used |= {"score1": {"score2"}, "winner": {"draw"}}.get(layout.outcome or "", set())
    used |= set() if layout.first == "white" else {"colour"}
    return {column: index for column, index in columns.items() if column in used}


def _is_pairing(text: str) -> bool:
    return all(map(likeness.like_name, likeness.two_players(text) or [""]))


def _holds_names(sample: Sample, index: int) -> bool:
    cells = sample.cells(index)
    return 2 * sum(map(likeness.like_name, cells)) > len(cells)


def _step_past_titles(sample: Sample, columns: dict[str, int]) -> None:
    """A heading that is merged over a title or a number and the name stands above the first of them."""
    for side in columns.keys() & {"white", "black", "player1", "player2"}:
        index = columns[side]
        while not sample.heading(index + 1) and index + 1 < sample.width and not _holds_names(sample, index):
            index += 1
        if index != columns[side] and _holds_names(sample, index):
            columns[side] = index


def _add_players(sample: Sample, columns: dict[str, int], found: Places) -> str:
    """`_add_players` gives the doubt, if there is any."""
    others = sample.others({column: index for column, index in columns.items() if column in _BESIDE_ANY_LAYOUT})
    names = [index for index in others if _holds_names(sample, index) and sample.heading(index) not in words.CLUB]
    if pairings := [index for index in others if sample.mostly(index, _is_pairing)]:
        columns["players"] = pairings[0]
        return "" if len({*names, *pairings}) == 1 else "No heading says which column holds the players."
    if len(names) < 2:
        return ""
    if sides := _headed_by_colours(sample, names):
        columns.pop("player1", None)
        columns.pop("player2", None)
        columns["white"], columns["black"] = sides
        return ""
    varied = [index for index in names if len(set(sample.cells(index))) > 1 or len(sample.rows) < 3]
    # A third column after `Ann Lee - Bo Ek` is their opening or their place of play.
    if len(names) == 3 and _is_sentence(sample, *names[:2]):
        names = names[:2]
    likeliest = sorted(names, key=lambda index: -len(set(sample.cells(index))))
    first, second = sorted(likeliest[:2])
    is_opponent = columns.get("player2") == second
    for side in ("white", "black", "winner", "loser"):
        columns.pop(side, None)
    columns |= {"player1": first, "player2": second}
    is_match = (_has_boards(sample) or len(found.get("rating", [])) == 2) and (
        is_opponent or _has_both_scores(sample, range(first + 1, sample.width))
    )
    is_plain = not sample.header or is_match or _is_sentence(sample, first, second)
    if is_plain and (len(names) == 2 or varied == [first, second]):
        return ""
    return "No heading says which columns hold the players."


def _headed_by_colours(sample: Sample, names: list[int]) -> tuple[int, int] | None:
    """The headings differ only in the colour, as `Who played white?` and `Who played black?` do, or `W` and `B`."""
    found = []
    for white, black in permutations(names[:_MOST_SCORE_COLUMNS], 2):
        own, other = set(sample.heading_words(white)), set(sample.heading_words(black))
        difference = "".join(own - other), "".join(other - own)
        is_by_words = difference[0] in words.WHITE and difference[1] in words.BLACK and own.isdisjoint(words.CLUB)
        if is_by_words or (difference == ("w", "b") and len(own) == 1):
            found.append((white, black))
    return found[0] if len(found) == 1 else None


def _is_sentence(sample: Sample, first: int, second: int) -> bool:
    """A result or a dash stands between two names, so a row reads as a game whatever is above it."""
    between = range(first + 1, second)
    return _has_both_scores(sample, between) or any(
        sample.mostly(index, lambda cell: cell.casefold() in ("-", "–", "v", "vs", "vs.")) for index in between
    )


def _has_both_scores(sample: Sample, indexes: range) -> bool:
    return any(sample.mostly(index, likeness.like_result) for index in indexes) or any(
        _complement(sample, *pair) for pair in combinations(indexes[:_MOST_SCORE_COLUMNS], 2)
    )


def _add_outcome(sample: Sample, columns: dict[str, int]) -> str:
    others = sample.others(columns)
    if found := [index for index in others if sample.mostly(index, likeness.like_result)]:
        columns["result"] = found[0]
        return "" if len(found) == 1 else "Several columns hold results."
    scores = [index for index in others if sample.heading(index) not in _OTHER_NUMBERS]
    if pairs := [pair for pair in combinations(scores[:_MOST_SCORE_COLUMNS], 2) if _complement(sample, *pair)]:
        # A dash may be a loss by forfeit, but a column of them parts two cells.
        pairs = [pair for pair in pairs if all(set(sample.cells(index)) != {"-"} for index in pair)] or pairs
        # Early in a Swiss, the points so far may look like scores.
        pairs = [pair for pair in pairs if all(sample.heading(index) not in words.POINTS for index in pair)] or pairs
        columns["score1"], columns["score2"] = _by_side(sample, columns, *pairs[0])
        return "" if len(pairs) == 1 else "Several columns hold scores."
    if found := [
        index for index in scores if sample.mostly(index, lambda cell: likeness.reads(results.read_result, cell))
    ]:
        columns["result"] = found[-1]
        if len(found) == 1 and _says_whose_result(sample, columns):
            return ""
        # Without a half among them, ones and noughts may be a ladder's mark for a draw.
        if not sample.header and len(found) == 1 and 1 in map(likeness.one_score, sample.cells(found[0])):
            return ""
    elif found := [index for index in others if any(map(likeness.like_result, sample.cells(index)))]:
        columns["result"] = found[0]
    return "No heading says which column holds the result."


def _says_whose_result(sample: Sample, columns: Mapping[str, int]) -> bool:
    """`Who won the game?` over colours says so, as does `Result A` beside `Player A`."""
    heading, players = sample.heading_words(columns["result"]), players_of(columns)
    if not players or set(heading).isdisjoint((*words.RESULT, *words.WINNER, "won")):
        return False
    if any(map(results.names_a_colour, sample.cells(columns["result"]))):
        return True
    return heading[0] in words.RESULT and heading[1:] == sample.heading_words(columns[players.first])[-1:]


def _complement(sample: Sample, one: int, other: int) -> bool:
    """Two columns may hold the two scores of each game. Points so far add up to one only by chance."""
    rows = [pair for pair in zip(sample.cells(one), sample.cells(other), strict=True) if all(pair)]
    scores = [(likeness.one_score(first), likeness.one_score(second)) for first, second in rows]
    games = sum(pair in ((2, 0), (1, 1), (0, 2)) for pair in scores)
    slips = len(scores) - games - scores.count((0, 0))
    return games > 0 and 2 * games >= len(scores) and 4 * slips <= len(scores)


def _by_side(sample: Sample, columns: Mapping[str, int], left: int, right: int) -> tuple[int, int]:
    """The first player's column and the second's are told by a heading's first letter, or else by the players'
    order.
    """
    players = players_of(columns)
    first, second = (columns[players.first], columns[players.second]) if players else (0, 0)
    initials = [sample.heading(index)[:1] for index in (first, second, left, right)]
    if all(initials) and initials[0] != initials[1] and {*initials[:2]} == {*initials[2:]}:
        return (left, right) if initials[0] == initials[2] else (right, left)
    return (left, right) if first <= second else (right, left)


def _add_second_score(sample: Sample, columns: dict[str, int]) -> tuple[str, ...]:
    """One side's score, read alone, would make a win of a forfeit."""
    layout = layout_of(columns)
    if not layout or layout.first == "winner" or layout.outcome not in ("result", "score1") or "score2" in columns:
        return ()
    own = columns[layout.outcome]
    others = [index for index in sample.others(columns) if sample.heading(index) not in _OTHER_NUMBERS]
    near = [
        index for index in others if (abs(index - own) <= 2 or len(sample.rows) > 3) and _complement(sample, own, index)
    ]
    if not near:
        return ()
    columns.pop("result", None)
    # A heading that is merged over both scores may stand above either.
    shares_heading = sample.heading(own) in words.RESULT and not sample.heading(near[0])
    columns["score1"], columns["score2"] = (
        _by_side(sample, columns, *sorted((own, near[0]))) if shares_heading else (own, near[0])
    )
    return ("score2",)


def _add_draws(sample: Sample, columns: dict[str, int]) -> None:
    """A ladder may say under any heading how its games ended."""
    if (layout := layout_of(columns)) and layout.outcome is None:
        for index in sample.others(columns):
            cells = sample.cells(index)
            if any(map(results.says_draw, cells)) and all(
                likeness.reads(results.read_winners_score, cell) for cell in cells
            ):
                columns.setdefault("result", index)


def dated_columns(sample: Sample, columns: Mapping[str, int]) -> list[int]:
    return [index for index in sample.others(columns) if sample.mostly(index, likeness.like_day)]


def _add_date_and_time_control(sample: Sample, columns: dict[str, int], is_guess: bool) -> None:
    if "date" not in columns:
        dated = dated_columns(sample, columns)
        if dated and (is_guess or (len(dated) == 1 and sample.heading(dated[0]) in ("", *words.PERHAPS_DATE))):
            columns["date"] = dated[0]
    if "time_control" not in columns and "list" not in columns:
        others = [
            index for index in sample.others(columns) if sample.heading(index) not in ("variant", *words.DURATION)
        ]
        for fits in (likeness.like_clock, likeness.like_time_control):
            if found := [index for index in others if sample.mostly(index, fits)]:
                columns.setdefault("time_control", found[0])


def _add_for_each_side(columns: dict[str, int], kind: str, unsided: list[int]) -> None:
    if (players := players_of(columns)) and len(unsided) == 2:
        in_order = columns[players.first] <= columns[players.second]
        for side, index in enumerate(unsided if in_order else unsided[::-1], 1):
            columns.setdefault(f"{kind}{side}", index)


def _add_ratings(sample: Sample, columns: dict[str, int], unsided: list[int]) -> None:
    _add_for_each_side(columns, "rating", unsided)
    if len(unsided) == 1 and "rating2" in columns:
        columns.setdefault("rating1", unsided[0])
    elif not unsided and columns.keys().isdisjoint(("rating1", "rating2")):
        found = [index for index in columns_of_ratings(sample, columns) if may_head_ratings(sample.heading(index))]
        if len(found) == 2:
            columns["rating1"], columns["rating2"] = _by_side(sample, columns, *found)


def _is_data(cells: list[str]) -> bool:
    scores = sum(likeness.one_score(cell) is not None for cell in cells if cell.strip(" -"))
    if not (scores or any(map(likeness.like_result, cells)) or any(map(likeness.like_date, cells))):
        return False
    is_heading = len(GAMES.places(cells).keys() - {"bye", "draw", "white", "black"}) > 0
    return not is_heading and (
        sum(map(likeness.like_name, cells)) > 1 or (len(cells) > 1 and any(map(_is_pairing, cells)))
    )


def _is_entry(cells: Mapping[str, str]) -> bool | None:
    layout = layout_of(cells)
    assert layout
    date, outcome = cells.get("date", ""), cells.get(layout.outcome or "", "")
    names = bool(cells[layout.first]) + bool(cells[layout.second])
    if names and outcome not in ("", "-", "V", "v") and likeness.reads(layout.read_result, outcome):
        return True
    if names < 2:
        return False
    if date and likeness.reads(split_date, date):
        return True
    # Headings are words; a first game with a slip in it still has a digit, or a letter for its result.
    checked = date + ("" if layout.outcome == "winner" else outcome)
    if layout.outcome == "score1" and likeness.one_score(outcome) is None and outcome.isalpha():
        return False
    return False if len(checked) > 2 and not re.search("[0-9]", checked) else None


GAMES = TableKind(
    holds="games",
    headings=HEADINGS,
    choices=tuple(column for column in HEADINGS if column not in UNSIDED),
    is_header=_is_header,
    is_complete=lambda columns: layout_of(columns) is not None,
    needs="white, black and result; or player1, player2 and result; or winner and loser",
    example="date,white,black,result",
    is_entry=_is_entry,
    is_data=_is_data,
    read=_read,
    read_named=_read_named,
    what_is_lacking=what_games_lack,
)
