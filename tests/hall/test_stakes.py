"""What a game would be worth is what it turns out to be worth, under any rules."""

from datetime import date, timedelta

import pytest

from app.domain.lists import CLASSICAL
from app.domain.results import PLAYED
from app.domain.words import decimal_text
from app.ledger.perform import Approval, perform
from app.ledger.ratings.game_value import ComingGame, Stakes, stakes_of
from app.ledger.results.games import add_game
from app.ledger.transaction.ledger import reading
from app.rating.rules import PRESETS
from tests.club import Club

TODAY = date.today()
LAST_MONTH = TODAY.replace(day=1) - timedelta(days=1)


@pytest.mark.parametrize("rules", PRESETS)
def test_the_stakes_are_what_recording_the_game_then_says(tmp_path, rules):
    """The hall's evening may lie in last month, just after midnight, and an event may have begun then."""
    club = Club(tmp_path, rules)
    club.add_players(Ada=1600, Bruno=1800, Clara=0, Dev=0)
    club.run("event", "add", "Weekend", "--start", LAST_MONTH, "--end", TODAY)
    compared = 0
    for day, event in ((TODAY, None), (LAST_MONTH, None), (TODAY, 1)):
        for players in ((1, 2), (1, 3), (3, 4)):
            game = ComingGame(*players, CLASSICAL, event)
            with reading(club.db) as ledger:
                stakes = stakes_of(ledger, [game], day.isoformat())[game, game.white]
            for result, worth in zip(PLAYED, stakes if isinstance(stakes, Stakes) else (), strict=False):
                said = told(club, game, result, day.isoformat())
                assert said.splitlines()[1].endswith(f": {decimal_text(worth, 2, signed=True)}"), (day, event, players)
                compared += 1
    assert compared >= 9


def told(club, game, result, day):
    def step(change):
        add_game(change, game.white, game.black, result, date=day, event_id=game.event_id)

    return str(perform(club.db, step, Approval(dry_run=True))[1].messages[-1])
