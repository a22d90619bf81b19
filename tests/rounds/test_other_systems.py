"""Round robins, Keizers, knockouts, ladders and casual games, through the commands."""

import pytest

from app.domain.boards import BoardKey, Presence, RoundKey
from app.domain.results import WHITE_WINS
from app.ledger.pairing.night import pair_night
from app.ledger.pairing.steps import pair_round
from app.ledger.perform import perform
from app.ledger.results.boards import enter_result
from app.ledger.rounds.attendance import attendance_of, check_in, mark_presence
from app.ledger.rounds.queries import BoardHasChanged
from app.ledger.rounds.seats import swap
from tests.rounds.event import DAY, NAMES, TEST, Event, swiss


def test_a_double_round_robin_follows_berger_and_turns_its_first_cycles_end(club):
    event = Event(club, 6, "round-robin", "--cycles", 2)
    event.pair()
    assert [event.boards("--round", number) for number in (1, 2, 4, 5, 6, 10)] == [
        *("AF BE CD", "FD EC AB", "CF DB EA", "FE AD BC", "FA EB DC", "FC BD AE")
    ]
    assert "--round N" in event.refused("result", 1, "1-0")
    club.run("game", "add", "Farid", "Ada", "1-0", *TEST, "--date", DAY)
    assert [game["round"] for game in club.json("game", "list")] == [6]
    event.do("date", "--round", 2, "2026-03-12", "--every", 7)
    assert event.shown("--round", 4)["date"] == "2026-03-26"


def test_one_late_entrant_takes_the_free_rounds(club):
    event = Event(club, 3, "round-robin")
    event.pair()
    assert (event.boards(), event.byes()) == ("BC", {"Ada": "zero"})
    event.do("result", 1, "1-0", "--round", 1)
    club.run("event", "enter", "Test", "Hugo")
    assert event.outstanding() == [(1, "AH"), (2, "AB"), (2, "HC"), (3, "CA"), (3, "BH")]
    assert club.refusal_code("event", "enter", "Test", "Greta") == "round-robin-is-full"


@pytest.mark.parametrize(
    ("choice", "points"),
    [
        ("--forfeit", {"Ada": 1, "Bruno": 1, "Clara": 1, "Dmitri": 0}),
        ("--leave-out", {"Bruno": 0, "Clara": 0, "Dmitri": 0}),
    ],
)
def test_a_withdrawal_from_a_round_robin_is_the_organisers_choice(club, choice, points):
    event = Event(club, 4, "round-robin")
    event.pair()
    event.do("result", 1, "1-0", "--round", 1)
    assert "Ada has played 1 of 3 games" in club.refused("event", "withdraw", "Test", "Ada")
    club.run("event", "withdraw", "Test", "Ada", choice)
    assert event.table("points") == points
    assert event.outstanding() == [(1, "BC"), (2, "DC"), (3, "BD")]
    assert (DAY, "Ada", "Dmitri", "1-0") in club.games()
    assert [each["date"] for each in club.json("round", "outstanding")] == [DAY, None, None]


def test_a_round_robin_counts_its_progress_in_games(club):
    event = Event(club, 4, "round-robin")
    event.pair()
    for number in (1, 3):
        event.do("result", 1, "1-0", "--round", number)
    assert "after 2 of 6 games" in club.run("standings", *TEST)


def test_a_keizer_by_hand(club):
    """The values are 8 down to 4. After the passes they stand with Bruno, Clara, Dmitri, Esme and Ada."""
    event = Event(club, 5, "keizer")
    event.pair()
    assert (event.boards(), event.byes()) == ("BA DC", {"Esme": "pairing"})
    event.results("1-0", "1/2-1/2")
    assert list(event.table("value").items()) == [("Bruno", 8), ("Clara", 7), ("Dmitri", 6), ("Esme", 5), ("Ada", 4)]
    assert event.table("score") == {"Bruno": 8 + 4, "Clara": 7 + 3, "Dmitri": 6 + 3.5, "Esme": 8.3333, "Ada": 4}
    event.pair("--absent", "Bruno")
    assert (
        event.shown()["boards"][0]["why"]
        == "Places 2 and 4; passed over, as met lately: Dmitri; White has had White less"
    )
    working = club.json("standings", *TEST, "--working", "Bruno")
    assert [(each["what"], each["share"]) for each in working[1:3]] == [("won against Ada", "1"), ("absent", "1/3")]
    assert sum(each["adds"] for each in working[:-1]) == pytest.approx(working[-1]["adds"], abs=0.001)


def test_a_keizer_pays_only_for_rounds_that_one_was_entered_for(club):
    event = Event(club, 5, "keizer", "--paid-absences", 1, "--absent-share", "0.25")
    here = ("--present", "Ada", "--present", "Bruno")
    event.pair(*here, "--duty", "Clara", "--half-bye", "Dmitri")
    club.run("event", "enter", "Test", "Farid")
    club.run("event", "withdraw", "Test", "Clara")
    event.pair(*here)
    club.run("event", "enter", "Test", "Clara")
    event.pair(*here)

    def shares(name):
        return [(each["round"], each["share"]) for each in club.json("standings", *TEST, "--working", name)[1:-1]]

    assert shares("Clara") == [(1, "2/3"), (3, "1/4")]
    assert shares("Dmitri") == [(1, "1/2"), (2, "1/4"), (3, "0")]
    assert shares("Farid") == [(2, "1/4"), (3, "0")]


def test_a_knockout_with_byes_replays_and_a_withdrawal(club):
    event = Event(club, 6, "knockout")
    event.pair()
    assert (event.boards(), event.byes()) == ("ED FC", {"Ada": "pairing", "Bruno": "pairing"})
    event.results("1/2-1/2", "1/2-1/2")
    assert event.refusal_code("pair") == "round-not-decided"
    event.do("result", 4, "1/2-1/2", "--through", "Farid", "--again")
    assert event.boards() == "ED FC DE CF"
    club.run("game", "add", "Dmitri", "Esme", "0-1", *TEST, "--date", DAY)
    assert club.refusal_code("event", "enter", "Test", "Hugo") == "knockout-begun"
    club.run("event", "withdraw", "Test", "Ada")
    event.pair()
    assert [board["result"] for board in event.shown()["boards"]] == ["1F-0F", None]
    event.results("1-0", first=2)
    event.pair()
    event.results("1-0")
    assert event.table("rank") == {"Esme": 1, "Farid": 2, "Ada": 3, "Bruno": 3, "Clara": 5, "Dmitri": 5}
    assert event.table("reached")["Ada"] == "semi-final"
    assert "Esme has won it" in event.refused("pair")
    assert club.run("standings", *TEST, "--format", "html").count(">Esme</text>") == 3


def test_after_a_double_forfeit_the_next_opponent_has_a_bye(club):
    event = Event(club, 8, "knockout")
    event.pair()
    event.results("0F-0F", "0-1", "0-1", "0-1")
    event.pair()
    assert (event.boards(), event.byes()) == ("CB", {"Dmitri": "pairing"})


def test_before_its_first_result_a_knockout_takes_an_entrant_and_a_swap(club):
    event = Event(club, 4, "knockout")
    event.pair()
    assert "made again" in club.run("event", "enter", "Test", "Esme")
    event.do("swap", "Ada", "Esme")
    assert (event.boards(), set(event.byes()), event.shown()["date"]) == ("AD", {"Esme", "Bruno", "Clara"}, DAY)


def test_a_ladder(club):
    event = Event(club, 4, "ladder")
    club.run("game", "add", "Dmitri", "Bruno", "1-0", *TEST, "--date", "2026-03-12")
    club.run("game", "add", "Ada", "Clara", "0-1", *TEST, "--date", DAY)
    club.run("player", "add", "Zoe", "--classical", 2500)
    club.run("game", "add", "Zoe", "Ada", "1/2-1/2", *TEST, "--date", "2026-03-19")
    assert list(event.table("rank")) == ["Clara", "Ada", "Dmitri", "Bruno", "Zoe"]
    assert "ladder" in event.refused("pair")


def test_a_free_event_pairs_latecomers_and_those_who_have_finished_into_its_date(club):
    event = Event(club, 5, "free")
    event.pair()
    assert (event.boards(), event.byes()) == ("BA DC", {"Esme": "pairing"})
    event.pair("--present", "Farid")
    assert (event.boards(), event.byes()) == ("BA DC FE", {})
    event.results("1-0", "1-0")
    event.pair()
    assert (event.shown()["round"], event.boards()) == (1, "BA DC FE CA DB")


def test_club_night_needs_no_event_and_leaves_an_events_players_alone(club):
    swiss(club, 2).pair()

    def do(step):
        return perform(club.db, step)[0]

    def initials(night):
        return [NAMES[board.white - 1][0] + NAMES[board.black - 1][0] for board in night.boards]

    do(lambda change: check_in(change, range(1, 8), DAY))
    night = do(lambda change: pair_night(change, DAY, list_name="blitz"))
    assert (initials(night), [bye.player for bye in night.byes]) == (["DC", "FE"], [7])
    first = BoardKey(RoundKey(night=DAY), 1)
    do(lambda change: enter_result(change, first, WHITE_WINS, seated=(3, 4)))
    assert [(game["result"], game["list"], game["event"]) for game in club.json("game", "list")] == [
        ("0-1", "blitz", None)
    ]
    do(lambda change: check_in(change, [3], DAY, here=False))
    night = do(lambda change: pair_night(change, DAY))
    assert (initials(night), night.byes) == (["DC", "FE", "GD"], [])
    do(lambda change: swap(change, night.key, 5, 7))
    with pytest.raises(BoardHasChanged):
        do(lambda change: enter_result(change, first._replace(number=2), WHITE_WINS, seated=(6, 5)))


def test_a_round_is_paired_from_check_ins_and_marks(club):
    event = Event(club, 5, "keizer")

    def step(change):
        check_in(change, [1, 2, 3], DAY)
        mark_presence(change, 1, {3: Presence.DUTY, 4: Presence.HERE, 5: Presence.HERE}, DAY)
        check_in(change, [5, 2], DAY, here=False)
        assert list(attendance_of(change, 1, DAY).values()) == ["here", "absent", "duty", "here", "absent"]
        pair_round(change, 1, date=DAY)

    perform(club.db, step)
    assert (event.boards(), event.byes()) == ("DA", {"Clara": "full"})
