"""Small events written as text, with players named by letter."""

from app.standings.records import Meeting
from app.standings.table import standings
from app.systems.catalogue import SYSTEMS

_SHORT = {"=": "1/2-1/2"}


def event(*rounds, loose="", ratings=None):
    """Each round reads "A B 1-0, C D =, E bye-half". The games in `loose` have no round."""
    meetings = []
    for number, text in [*enumerate(rounds, 1), (None, loose)]:
        for game in filter(None, text.split(",")):
            white, *opponent, result = game.split()
            black = opponent[0] if opponent else None
            known = [(ratings or {}).get(player) for player in (white, black)]
            meetings.append(Meeting(number, ord(white), black and ord(black), _SHORT.get(result, result), True, *known))
    return meetings


def table_of(meetings, codes="", system="swiss", edition=2024, entrants=None):
    everyone = sorted({player for meeting in meetings for player in (meeting.white, meeting.black) if player})
    listed = [ord(letter) for letter in entrants] if entrants else everyone
    return {
        chr(each.player): each
        for each in standings(meetings, listed, SYSTEMS[system].tiebreaks, codes.split(), edition)
    }


def values(meetings, code, **options):
    return {letter: each.tiebreaks[code] for letter, each in table_of(meetings, code, **options).items()}


def ranks(meetings, codes, **options):
    return {letter: each.rank for letter, each in table_of(meetings, codes, **options).items()}
