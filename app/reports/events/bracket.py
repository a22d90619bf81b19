"""A knockout's bracket as a picture, and its rounds by name."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import count

from app.domain.language import capital, phrase, tr, worded
from app.domain.results import FORFEITS, HALF_POINTS, points_text
from app.reports.events.crosstable import FORFEIT_MARK
from app.reports.formats.measure import text_width
from app.reports.report import Picture
from app.standings.knockout import Bracket, Progress, Tie

LINE, GAP, HEAD, PADDING, LINK = 24, 14, 30, 8, 24
LETTER = 9
"""`LETTER` is about the width of a letter in a wide, bold face, at the picture's size of type."""
LONGEST_NAME = 28

_LAST_ROUNDS = {0: phrase("final", context="of a knockout"), 1: phrase("semi-final"), 2: phrase("quarter-final")}


def round_name(number: int, rounds: int) -> str:
    return (
        str(_LAST_ROUNDS[rounds - number]) if rounds - number in _LAST_ROUNDS else tr("round {number}", number=number)
    )


@worded
def progress_in_words(reached: Progress, rounds: int) -> str:
    if reached.round > rounds:
        return tr("winner")
    name = round_name(reached.round, rounds)
    # Translators: The player has reached this round of a knockout, such as the semi-final, and is not out.
    return tr("{round}, still in", round=name) if reached.still_in else name


def bracket_picture(bracket: Bracket, names: Mapping[int, str]) -> Picture:
    """The picture takes the colour of the text around it, and has no style of its own, which a strict page would
    refuse.
    """
    rounds = _as_a_tree(bracket)
    labels = {player: _cut(name) for player, name in names.items()}
    scores = [_scores(tie, player) for ties in rounds for tie in ties for player in tie.players]
    letters = max(map(text_width, labels.values())) + max(map(len, scores), default=0) + 1
    box = round(max(letters, 14) * LETTER) + 2 * PADDING
    width, height = len(rounds) * (box + LINK) - LINK + 2, HEAD + max(map(len, rounds)) * (2 * LINE + GAP)
    shapes, last = [], len(rounds) - 1
    waiting = (at for at, ties in enumerate(rounds) for tie in ties if len(tie.players) > 1 and not tie.settled)
    reached = next(waiting, last)
    for index, ties in enumerate(rounds):
        left, room = 1 + index * (box + LINK), (height - HEAD) / len(ties)
        title = escape(capital(round_name(index + 1, len(rounds))))
        shapes.append(f'<text x="{left}" y="16" font-weight="bold">{title}</text>')
        if index == reached:
            # A narrow page opens the picture at this round.
            mark = "reached final" if index == last else "reached"
            shapes.append(f'<path class="{mark}" d="M{left} 0h{box}" fill="none"/>')
        for place, tie in enumerate(ties):
            middle = HEAD + room * (place + 0.5)
            if index + 1 < len(rounds):
                onward = HEAD + (height - HEAD) / len(rounds[index + 1]) * (place // 2 + 0.5)
                shapes.append(_line(f"M{left + box} {middle:g}h{LINK // 2}V{onward:g}h{LINK // 2}"))
            shapes += _box(tie, labels, left, middle, box)
    label = escape(tr("The bracket"))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" '
        f'role="img" aria-label="{label}" font-size="14" fill="currentColor">{"".join(shapes)}</svg>'
    )
    return Picture(svg, width, height)


def _as_a_tree(bracket: Bracket) -> list[Sequence[Tie]]:
    """Each tie stands beside the one that its winner went on to, also where the games did not follow the seeding."""
    rounds: list[Sequence[Tie]] = [bracket[-1]]
    for ties in reversed(bracket[:-1]):
        went_to = {player: place for place, tie in enumerate(rounds[0]) for player in tie.players}
        placed: dict[int, Tie] = {}
        for own, tie in sorted(enumerate(ties), key=lambda each: each[1].winner not in went_to):
            pair = went_to.get(tie.winner or 0, own // 2)
            wanted = [2 * pair + own % 2, 2 * pair + 1 - own % 2]
            placed[next(place for places in (wanted, count()) for place in places if place not in placed)] = tie
        rounds.insert(0, [placed.get(place, Tie()) for place in range(max(max(placed) + 1, 2 * len(rounds[0])))])
    return rounds


def _box(tie: Tie, labels: Mapping[int, str], left: int, middle: float, width: int) -> Iterator[str]:
    yield _line(f"M{left} {middle - LINE:g}h{width}v{2 * LINE}h{-width}zM{left} {middle:g}h{width}")
    for seat, player in enumerate(tie.players):
        y, weight = middle - 7 + seat * LINE, ' font-weight="bold"' if player == tie.winner else ""
        yield f'<text x="{left + PADDING}" y="{y:g}"{weight}>{escape(labels[player])}</text>'
        yield f'<text x="{left + width - PADDING}" y="{y:g}" text-anchor="end"{weight}>{_scores(tie, player)}</text>'
    if tie.settled and len(tie.players) == 1:
        y, bye = middle - 7 + LINE, escape(tr("bye"))
        yield f'<text x="{left + PADDING}" y="{y:g}" font-style="italic" fill-opacity="0.7">{bye}</text>'


def _line(path: str) -> str:
    return f'<path d="{path}" fill="none" stroke="currentColor" stroke-opacity="0.45"/>'


def _scores(tie: Tie, player: int) -> str:
    return " ".join(
        points_text(HALF_POINTS[each.result][player != each.white])
        + (str(FORFEIT_MARK) if each.result in FORFEITS else "")
        for each in tie.meetings
        if each.result
    )


def _cut(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"
