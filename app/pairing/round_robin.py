"""A round robin's schedule, by the Berger tables of FIDE's Handbook C.05, annex 1."""

from collections.abc import Sequence

from app.pairing.records import Ground, Pair, Pairing, Reason


def round_robin(players: Sequence[int], cycles: int, *, evens_colours: bool = True) -> list[Pairing]:
    """`round_robin` gives every round.

    `players` are in the order of start numbers, and a round's `bye` is whoever is free.
    """
    size = len(players) + len(players) % 2
    rounds = []
    for cycle in range(cycles):
        table = [_berger_round(size, index) for index in range(size - 1)]
        if cycle % 2:
            table = [[(black, white) for white, black in boards] for boards in table]
        if evens_colours and cycle < cycles - 1:
            # The last two rounds change places, so that nobody has one colour three times running into the next cycle.
            table[-2:] = reversed(table[-2:])
        rounds += [_with_players(boards, players) for boards in table]
    return rounds


def _berger_round(size: int, index: int) -> list[tuple[int, int]]:
    """The highest number stays at the first board, and the others turn by half the table each round."""
    circle = size - 1
    pivot = index * size // 2 % circle
    first = (size, pivot + 1) if index % 2 else (pivot + 1, size)
    return [first, *(((pivot + step) % circle + 1, (pivot - step) % circle + 1) for step in range(1, size // 2))]


def _with_players(boards: Sequence[tuple[int, int]], players: Sequence[int]) -> Pairing:
    pairs = [
        Pair(players[white - 1], players[black - 1], Reason(Ground.BERGER, white, black))
        for white, black in boards
        if max(white, black) <= len(players)
    ]
    return Pairing(pairs, players[min(boards[0]) - 1] if len(players) % 2 else None)
