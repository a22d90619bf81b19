"""Who gets in, what they are shown, and how much the hall takes."""

import re
import socket
import time
from http.client import HTTPConnection
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from app.domain.actors import Actor
from app.web.hall import limits, network, opening
from app.web.hall.application import create_hall
from app.web.hall.control import HallControl
from app.web.hall.limits import Allowance, Rate
from app.web.hall.opening import ROLES
from tests.hall.phones import ADA, BRUNO, board_fields
from tests.storage.helpers import contents
from tests.web.visitor import Visitor

EVERY_FIELD = board_fields(1, BRUNO, ADA) | {"player": ADA, "left": ADA, "here": "no", "claim": "1-0", "result": "1-0"}


def routes(application):
    rules = application.url_map.iter_rules()
    return [(method, re.sub("<.*>", "style.css", rule.rule)) for rule in rules for method in sorted(rule.methods)]


def answer(hall, method, address):
    response = hall.application.test_client().open(address, method=method, data=EVERY_FIELD)
    return response.status_code, sorted(response.headers), response.data


def assert_all_refused(hall, prefix, addresses):
    before = contents(hall.club.db)
    assert addresses
    for method, address in addresses:
        assert answer(hall, method, prefix + address) == answer(hall, method, "/"), (method, address)
    assert answer(hall, "GET", "/")[0] == 404 and contents(hall.club.db) == before


def twelve_hours_on():
    return patch.object(opening, "time", SimpleNamespace(time=lambda: time.time() + 12 * 3600))


def status_over_the_wire(held, method="GET", page="", body=None):
    connection = HTTPConnection(held.host, held.port, timeout=10)
    connection.request(method, f"/{held.codes[Actor.MEMBER]}/{page}", body)
    status = connection.getresponse().status
    connection.close()
    return status


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def networks(**addresses):
    adapters = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in addresses.items()]
    return patch.object(network.ifaddr, "get_adapters", return_value=adapters)


def test_every_route_answers_under_the_helpers_secret(hall, paired):
    prefix = f"/{hall.control.opening().codes[Actor.HELPER]}"
    assert all(
        answer(hall, method, prefix + address)[0] in (200, 303, 422) for method, address in routes(hall.application)
    )


def test_every_route_refuses_a_missing_or_wrong_secret(hall, paired):
    secret = hall.control.opening().codes[Actor.HELPER]
    for prefix in ("", "/", f"/{secret[:-1]}", f"/{secret}a", f"/{'a' * len(secret)}", "/sëcret"):
        assert_all_refused(hall, prefix, routes(hall.application))


@pytest.mark.parametrize("role", ROLES)
def test_every_route_refuses_a_replaced_secret_and_the_other_stays(hall, paired, role):
    old = hall.control.opening().codes
    page = hall.desk.get(f"/hall/code/{role}").press("Replace it now")
    assert_all_refused(hall, f"/{old[role]}", routes(hall.application))
    new = hall.control.opening().codes
    assert new[role] in page.text and [old[each] == new[each] for each in ROLES] == [each != role for each in ROLES]
    assert hall.phone(role).get("boards").status == 200


@pytest.mark.parametrize("role", ROLES)
def test_every_route_refuses_an_expired_secret(hall, paired, role):
    secret = hall.control.opening().codes[role]
    with twelve_hours_on():
        assert_all_refused(hall, f"/{secret}", routes(hall.application))


def test_a_members_code_does_none_of_a_helpers_work(hall, paired):
    helpers = [(method, address) for method, address in routes(hall.application) if address.startswith("/helper")]
    assert_all_refused(hall, f"/{hall.control.opening().codes[Actor.MEMBER]}", helpers)
    assert hall.control.opening().codes[Actor.HELPER] not in paired[0].get().html + hall.desk.get("/hall").html


def test_the_hall_has_none_of_the_desks_pages(hall):
    own = {address for _, address in routes(hall.application)}
    desks = [(method, address) for method, address in routes(hall.desk.application) if address not in own]
    assert_all_refused(hall, f"/{hall.control.opening().codes[Actor.HELPER]}", [*desks, ("PUT", "/")])
    assert hall.phone().get("static/desk.js").status == 404


def test_it_is_off_unless_opened_and_closing_ends_both_secrets(swiss, hall):
    first = hall.control.opening()
    assert status_over_the_wire(first, page="boards") == 200
    page = hall.desk.get("/hall").press("Close it now")
    assert not is_listening(first.port)
    restarted = HallControl(swiss.db)
    restarted.resume()
    assert restarted.opening() is None
    page.press("Open the hall", hall_address="127.0.0.1", hall_port="0")
    for secret in first.codes.values():
        assert_all_refused(hall, f"/{secret}", routes(hall.application))


def test_a_second_click_on_open_keeps_the_codes(hall):
    before = hall.control.opening()
    assert hall.control.open("127.0.0.1", 0) == before


def test_a_restart_resumes_the_same_hall_for_twelve_hours_and_no_backup_holds_it(swiss, hall):
    before = hall.control.opening()
    hall.control.stop()
    with twelve_hours_on():
        hall.control.resume()
        assert hall.control.opening() is None and not is_listening(before.port)
    hall.control.resume()
    assert hall.control.opening() == before and status_over_the_wire(before, page="boards") == 200
    assert not any(secret.encode() in swiss.db.read_bytes() for secret in before.codes.values())
    with twelve_hours_on():
        hall.control._server._thread.join(10)
    assert not is_listening(before.port)


def test_a_hall_that_cannot_be_resumed_says_why_and_can_be_tried_again(hall):
    before = hall.control.opening()
    hall.control.stop()
    with socket.create_server(("127.0.0.1", before.port)):
        hall.control.resume()
    page = hall.desk.get("/hall")
    assert "is in use" in page.text
    page.press("Try again")
    assert hall.control.opening() == before


@pytest.mark.parametrize("content", ["", "[]", '{"host": "127.0.0.1"}'])
def test_a_damaged_record_of_the_opening_opens_nothing(swiss, content):
    (swiss.folder / "club.db.hall").write_text(content)
    control = HallControl(swiss.db)
    control.resume()
    assert control.opening() is None


def test_only_a_private_address_of_this_computer_is_chosen():
    others = {"lo": "127.0.0.1", "public": "203.0.113.7", "six": ("fd00::1", 0, 0), "docker0": "172.17.0.1"}
    with networks(**others, wlan0="192.168.1.20"):
        assert network.chosen_address(None) == "192.168.1.20"
        for wanted in ("203.0.113.7", "0.0.0.0", "192.168.1.21", "example.org", ""):
            with pytest.raises(network.Refusal, match="not a private address of this computer"):
                network.chosen_address(wanted)
    with networks(eth0="10.0.0.5", wlan0="192.168.1.20"), pytest.raises(network.Refusal, match=r"wlan0\), 10.0.0.5"):
        network.chosen_address(None)


def test_without_a_network_the_desk_says_so(swiss):
    with networks(lo="127.0.0.1"):
        assert "on no private network" in Visitor(swiss).get("/hall").text


def test_no_page_shows_a_birth_year_an_id_a_reason_or_a_juniors_surname(hall):
    club = hall.club
    club.run("player", "edit", "Ada", "--born", 2015, "--fide-id", 7654321, "--reason", "passport seen")
    club.run("player", "edit", "Dev", "--name", "Ada Mills", "--born", 2014)
    club.run("event", "edit", "Winter", "--name", "Ada Marsh Trophy")
    ada, *_ = hall.arrive("Ada M. (rated 1600)", "Bruno", "Clara", "Ada M. (rated 1500)")
    hall.pair()
    ada.get().press("I won")
    hall.desk.get("/hall").press("Accept 0–1")
    ada.root = hall.phone(Actor.HELPER).root
    for method, address in routes(hall.application):
        if method == "GET" and "static" not in address:
            page = ada.get(address[1:])
            assert not re.search(r"Marsh|Mills|201[45]|7654321|passport|id:|\([14]\)", page.html), address
    assert "No name fits" in ada.get("name", {"find": "marsh"}).text


def test_an_unrated_players_figure_is_shown_only_if_the_club_allows(hall):
    hall.club.run("rules", "set", "steady", "--yes")
    hall.club.run("player", "add", "Tom Young", "--classical", 1234)
    assert "1234" in hall.phone().get("ratings").text
    hall.club.run("club", "public", "--hide-figures")
    assert "1234" not in hall.phone().get("ratings").text


def test_a_name_stays_text(hall):
    hall.club.run("player", "edit", "Ada", "--name", "<i>Ada</i> {x}")
    [ada] = hall.arrive("<i>Ada")
    assert not any("i" in ada.get(page).tags for page in ("", "name", "ratings", 'name?find="><i>'))


def test_a_guest_is_found_by_name_and_a_phone_forgets_whoever_was_erased(hall):
    hall.club.run("player", "add", "Seán O'Neill", "--guest")
    phone = hall.phone()
    assert "Neill" not in phone.get().text
    assert "I am here" in phone.get("name", {"find": "sean oneill"}).press("Seán").text
    hall.club.run("player", "erase", "O'Neill", "--yes")
    assert "Who are you?" in phone.get().text and "Neill" not in phone.get("name", {"find": "sean"}).text


def test_a_body_past_the_limit_is_refused(hall):
    assert status_over_the_wire(hall.control.opening(), "POST", "presence", b"a" * (limits.MOST_BODY_BYTES + 1)) == 413


def test_one_address_past_its_rate_is_refused_and_the_others_and_the_desk_are_not(hall, monkeypatch):
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic_ns=lambda: 1_000_100_000_007))
    with patch.multiple(limits, REQUESTS_OF_ONE=Rate(1 / 1024, 4), WRITES_OF_ONE=Rate(1 / 1024, 1)):
        client = create_hall(hall.club.db, hall.control.opening).test_client()
    root = hall.phone().root
    sent = [client.post(f"{root}presence", data={"player": ADA, "here": "yes"}).status_code for _ in range(2)]
    assert sent + [client.get(f"{root}boards").status_code for _ in range(3)] == [303, 429, 200, 200, 429]
    assert client.get(f"{root}boards", environ_base={"REMOTE_ADDR": "another phone"}).status_code == 200
    assert hall.desk.get("/hall").status == 200


def test_an_allowance_comes_back_and_has_a_ceiling_for_all():
    allowance, clock = Allowance(Rate(1, 2), Rate(1, 3)), SimpleNamespace(monotonic_ns=lambda: now * 10**9)
    with patch.object(limits, "time", clock):
        now = 100
        assert [allowance.take(phone) for phone in "aaabb"] == [True, True, False, True, False]
        now = 101
        assert [allowance.take(phone) for phone in "ab"] == [True, False]
