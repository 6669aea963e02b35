"""Going past a limit gets a clear refusal, from a server whose memory and processor time are capped."""

import json
import socket
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from http.client import HTTPResponse

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from croupier.game.handlers.door import MOST_GUESTS
from croupier.server.limits import Limits, Rate, Throttle
from croupier.server.protocol.refusals import TooFast
from tests.databases import outside_connection
from tests.server.mortal import MortalServer
from tests.server.watching import until, watch
from tests.serving import UNTHROTTLED, Server, wait_until

JSON = {"Content-Type": "application/json"}
# So slow to refill that a test's own speed cannot matter.
TEN_AT_ONCE = Rate(0.001, 10)


@contextmanager
def capped(folder, limits=UNTHROTTLED, **changes):
    with MortalServer(folder / "rooms.db", limits=replace(limits, **changes)) as server:
        room = server.open_room()
        if psutil.LINUX:
            process = psutil.Process(server.process.pid)
            process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 100_000_000,) * 2)
            process.rlimit(psutil.RLIMIT_CPU, (60, 60))
        yield server, room
        assert server.process.is_alive()
        assert server.log == ""


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with capped(tmp_path_factory.mktemp("limits")) as (server, room):
        yield server, room, room.join()[1]


def refusal(response):
    return response.status_code, response.json()["code"]


def raw_refusal(server, *pieces):
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as line:
        line.sendall(b"".join(pieces))
        response = HTTPResponse(line)
        response.begin()
        return response.status, json.load(response)["code"]


POST = b"POST /api/rooms HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


def test_a_body_that_is_too_large_is_refused_before_the_rest_of_it_comes(table):
    server, *_ = table
    assert raw_refusal(server, POST, b"Content-Length: 10000000000\r\n\r\n{") == (413, "too_large")
    chunks = [b"400\r\n" + b" " * 1024 + b"\r\n"] * 65
    assert raw_refusal(server, POST, b"Transfer-Encoding: chunked\r\n\r\n", *chunks) == (413, "too_large")
    assert server.http.post("/api/rooms", content=b"{}".ljust(Limits().message_bytes), headers=JSON).is_success


@pytest.mark.parametrize(
    "start",
    [b"GET /", POST + b"Cookie: ", POST + b"Transfer-Encoding: chunked\r\n\r\n0\r\nCookie: "],
    ids=["path", "header", "trailer"],
)
def test_headers_that_never_end(table, start):
    assert raw_refusal(table[0], start, b"a" * Limits().header_bytes) == (413, "too_large")


def test_a_frame_that_is_too_large_closes_its_socket_and_says_why(table):
    with watch(*table) as line:
        until(line, "view")
        with pytest.raises(ConnectionClosed, match="1009"):  # noqa: PT012 - the close may come during either.
            line.send(" " * (Limits().message_bytes + 1))
            until(line, "nothing")


@pytest.mark.parametrize("nest", ["[" * 60_000, '{"id":' * 17 + "1" + "}" * 17], ids=["open", "closed"])
def test_nesting(table, nest):
    server, room, _ = table
    assert refusal(server.http.post(f"{room.path}/guests", content=nest, headers=JSON)) == (422, "too_deep")
    with watch(*table) as line:
        line.send(nest)
        assert until(line, "refusal")["code"] == "too_deep"


def test_brackets_in_a_name_are_not_nesting(table):
    assert table[1].guest(table[1].join("[" * 40)[0])["name"] == "[" * 40


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"slip": "10 on red;" * 1001}, "slip_too_long"),
        ({"slip": "1" * 5000 + " on red"}, "item_too_long"),
        ({"slip": "10 on red", "id": "x" * 201}, "invalid_request"),
        ({"slip": "10 on red", "round": 10**4000}, "wrong_round"),
    ],
)
def test_a_command_past_a_limit_changes_nothing(table, fields, code):
    _, room, token = table
    before = room.view()
    assert refusal(room.send("bet", token, **{"round": 1} | fields)) == (422, code)
    assert room.view() == before


@pytest.mark.parametrize("name", ["n" * 41, "e" + "\u0301" * 20_000], ids=["letters", "accents"])
def test_a_name_that_is_too_long(table, name):
    server, room, _ = table
    assert refusal(server.http.post(f"{room.path}/guests", json={"name": name})) == (422, "text_too_long")


@pytest.mark.parametrize("text", ["\ud800" * 32, "\0" * 32], ids=["surrogates", "nulls"])
def test_text_that_no_database_could_hold_is_never_a_fault(place, text):
    def post(path, **body):
        headers = JSON | {"Authorization": f"Bearer {room.host}"}
        response = server.http.post(path, content=json.dumps(body), headers=headers)
        assert response.status_code < 500, body

    with Server(place) as server:
        room = server.open_room()
        for key in ("house", "id", "key", text):
            post("/api/rooms", **{key: text})
        for key in ("name", "id", "invite"):
            post(f"{room.path}/guests", **{"name": "Ann", key: text})
        for key in ("id", "table", "guest", "role", "type"):
            post(f"{room.path}/commands", **{"id": key, "type": "issue_link", "role": "dealer", key: text})
        post(f"{room.path}/commands", id="bet", type="bet", table="t1", round=1, slip=text, guest=room.join()[0])
        post("/api/rooms/%00/guests", name="Ann")


def test_guests(table):
    room = table[0].open_room()
    with watch(table[0], room) as line:
        for nth in range(MOST_GUESTS + 1):
            line.send(json.dumps({"id": str(nth), "type": "seat_guest", "name": f"Guest {nth}"}))
        refused = until(line, "refusal")
    assert (refused["id"], refused["code"]) == (str(MOST_GUESTS), "room_full")
    assert len(room.view()["guests"]) == MOST_GUESTS


def test_rooms(tmp_path, croupier):
    with capped(tmp_path, rooms=2) as (server, room):
        server.open_room()
        assert refusal(server.http.post("/api/rooms", json={})) == (422, "too_many_rooms")
        croupier("rooms", "--db", server.db, "--delete", room.id)
        server.open_room()


@pytest.mark.parametrize(("limit", "code"), [("connections", "server_full"), ("connections_per_link", "too_many_tabs")])
def test_websockets(tmp_path, limit, code):
    def admitted():
        with watch(server, room) as line:
            return json.loads(line.recv(30))

    with capped(tmp_path, **{limit: 3}) as (server, room):
        with ExitStack() as lines:
            for _ in range(3):
                until(lines.enter_context(watch(server, room)), "view")
            assert (admitted()["status"], admitted()["code"]) == (429, code)
        wait_until(lambda: admitted()["type"] == "view")


def test_connections_of_any_kind(tmp_path):
    with capped(tmp_path, sockets=5) as (server, room):
        with ExitStack() as lines:
            for _ in range(5):
                lines.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            assert raw_refusal(server) == (429, "server_full")
        wait_until(lambda: room.get().is_success)


def test_commands_a_second_count_for_each_link_on_both_routes(tmp_path):
    with capped(tmp_path, per_link=TEN_AT_ONCE) as (server, room):
        (guest, token), (_, neighbour) = room.join(), room.join()
        answers = [room.send("bet", token, round=1, slip="10 on red") for _ in range(12)]
        assert [answer.status_code for answer in answers] == [200] * 10 + [429] * 2
        assert (answers[-1].json()["code"], answers[-1].headers["Retry-After"]) == ("too_fast", "1")
        with watch(server, room, token) as line:
            assert until(line, "refusal")["code"] == "too_fast"
        room.do("bet", neighbour, round=1, slip="10 on red")
        assert refusal(room.send("bet", neighbour, round=1, slip="10 on red".ljust(9500))) == (429, "too_fast")
        assert room.guest(guest)["staked"] == "100.00"


def test_newcomers_count_for_each_address_as_a_proxy_on_this_machine_reports_it(tmp_path):
    def join(address):
        return server.http.post(f"{room.path}/guests", json={"name": "Ann"}, headers={"X-Forwarded-For": address})

    with capped(tmp_path, joining_per_address=TEN_AT_ONCE) as (server, room):
        assert [join("127.0.0.2").status_code for _ in range(11)] == [200] * 10 + [429]
        assert join("127.0.0.3").status_code == 200


def test_a_full_room_can_join_from_one_address_within_two_minutes(monkeypatch):
    now, throttle = [0.0], Throttle(Limits().joining_per_address)
    monkeypatch.setattr("croupier.server.limits.monotonic", lambda: now[0])
    for nth in range(MOST_GUESTS):
        now[0] = 120 * nth / MOST_GUESTS
        # A guest tries the door on arriving and on giving a name, and may give a second name.
        throttle.check("the venue", 3)
    assert MOST_GUESTS == 1000
    with pytest.raises(TooFast):
        throttle.check("the venue", Limits().joining_per_address.burst)


def test_a_rate_lets_a_sender_back_in(monkeypatch):
    now, throttle = [0.0], Throttle(Rate(2, 3))
    monkeypatch.setattr("croupier.server.limits.monotonic", lambda: now[0])
    for now[0], allowed in ((0.0, 3), (1.0, 2), (60.0, 3)):
        throttle.check("Ann", allowed)
        with pytest.raises(TooFast):
            throttle.check("Ann")


def test_a_full_queue_refuses_and_recovers(tmp_path):
    with capped(tmp_path, waiting_requests=2) as (server, room), watch(server, room) as line:
        until(line, "view")
        with outside_connection(server.db) as outsider:
            outsider.execute("BEGIN IMMEDIATE")
            for nth in range(10):
                line.send(json.dumps({"id": str(nth), "type": "invite"}))
            assert until(line, "refusal", lambda frame: frame["status"] == 429)["code"] == "server_busy"
        wait_until(lambda: room.send("close").is_success)


def test_the_real_limits_let_thirty_phones_play_from_one_address(tmp_path):
    with capped(tmp_path, Limits()) as (server, room), ExitStack() as lines:
        phones = [lines.enter_context(watch(server, room, room.join(f"Guest {nth}")[1])) for nth in range(30)]
        for phone in phones:
            for number in range(12):
                bet = {"id": str(number), "type": "bet", "table": room.table, "round": 1, "slip": f"10 on {number}"}
                phone.send(json.dumps(bet))
        for phone in phones:
            until(phone, "answer", lambda frame: frame["id"] == "11")
        assert {guest["staked"] for guest in room.view()["guests"]} == {"120.00"}
