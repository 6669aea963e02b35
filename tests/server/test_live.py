"""The WebSocket protocol, as docs/api.md describes it."""

import hashlib
import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from croupier.server.sockets import _text_header
from tests.serving import Server


class Client:
    """Keeps its own copy of the room from the view and the changes."""

    def __init__(self, socket):
        self.socket, self.frames, self.view = socket, [], None

    def send(self, **frame):
        self.socket.send(json.dumps(frame))

    def until(self, wanted):
        while True:
            frame = json.loads(self.socket.recv(30))
            self.frames.append(frame)
            if frame["type"] == "view":
                self.view = dict(frame)
            elif frame["type"] == "change":
                self._apply(frame)
            if frame["type"] == wanted if isinstance(wanted, str) else wanted(self.view):
                return frame

    def _apply(self, change):
        view = self.view
        assert change["after"] == view["seq"]
        view |= {key: change[key] for key in ("seq", "head", "settings") if key in change}
        for key in ("guests", "tables"):
            view[key] = list({each["id"]: each for each in view[key] + change.get(key, [])}.values())
        view["tables"] = [table for table in view["tables"] if table["id"] not in change.get("closed_tables", [])]
        results = {table["id"]: table["result"] for table in view["tables"] if table["result"]}
        payouts = {(each["table"], each["guest"]): each for each in view["payouts"] + change.get("payouts", [])}
        view["payouts"] = [
            each
            for each in payouts.values()
            if all(results.get(each["table"], {}).get(key) == each[key] for key in ("round", "revision"))
        ]
        view["notices"] = view["notices"] + change.get("notices", [])


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "rooms.db", numbers=[17]) as server:
        yield server


@pytest.fixture
def live(server):
    with ExitStack() as stack:

        def open_socket(room, token, first="view", **hello):
            client = Client(stack.enter_context(connect(f"ws://127.0.0.1:{server.port}{room.path}/live", proxy=None)))
            client.send(**{"token": token, "version": 2} | hello)
            client.until(first)
            return client

        yield open_socket


def test_an_older_client_is_served_and_told_which_keys_have_gone(server, live):
    room = server.open_room()
    old, new = live(room, room.host, version=1, seq=0).view, live(room, room.host, version=2).view
    assert (old["version"], old["gone"]["tables.ready"], old["tables"]) == (2, "guests.ready", new["tables"])
    assert (new["version"], "gone" in new) == (2, False)


def test_a_command_is_answered_after_its_change_which_everyone_gets(server, live):
    room = server.open_room()
    ann, ben = live(room, room.join()[1]), live(room, room.join("Ben")[1])
    ann.send(type="bet", id="a", table="t1", round=1, slip="5 on rouge")
    answer = ann.until("answer")
    assert answer == {"type": "answer", "id": "a", "seq": ann.view["seq"], "slip": "5 on red"}
    assert ben.until("change")["guests"][0]["staked"] == ann.view["guests"][0]["staked"] == "5.00"


@pytest.mark.parametrize("viewer", ["host", "player", "onlooker"])
def test_the_changes_add_up_to_the_view(server, live, viewer):
    room = server.open_room("en-prison")
    ann, token = room.join()
    seen_by = {"host": room.host, "player": token, "onlooker": room.join("Ben")[1]}[viewer]
    client = live(room, seen_by)
    for kind, sender, fields in [
        ("buy_chips", token, {"count": 20, "value": "5"}),
        ("bet", None, {"guest": ann, "round": 1, "slip": "10 on red"}),
        ("close", None, {}),
        ("result", None, {"pocket": "1"}),
        ("correct", None, {"pocket": "0"}),
        ("issue_link", None, {"role": "dealer"}),
        ("leave", token, {}),
        ("set_table", None, {"limits": {"straight": {"maximum": "2"}}, "countdowns": {"result": 600}}),
        ("open_table", None, {"house": "french", "pace": "live", "replaces": "t1"}),
        ("invite", None, {}),
        ("end_evening", None, {}),
    ]:
        room.do(kind, sender, **fields)
        view = room.get("", seen_by).json()
        if client.view["seq"] < view["seq"]:
            client.until(lambda seen, seq=view["seq"]: seen["seq"] >= seq)
        if client.view["seq"] == view["seq"]:
            assert client.view | {"now": 0} == view | {"now": 0, "version": 2}, kind
    assert client.view["settings"]["ended"]


@pytest.mark.usefixtures("forked_workers")
def test_no_frame_tells_the_seed_before_the_close_and_the_clock_pays_by_itself(server, live):
    room = server.open_room(pace="on-demand")
    ann = live(room, room.join()[1])
    commitment = ann.view["tables"][0]["commitment"]
    ann.send(type="bet", id="a", table="t1", round=1, slip="1 on 17")
    ann.until("answer")
    told = json.dumps([ann.frames, room.view(), room.get("/record").text])
    ann.send(type="spin", id="b", table="t1", quick=True)
    table = ann.until("change")["tables"][0]
    assert (table["phase"], table["draw"]["pocket"], table["tally"]) == ("closed", "17", [])
    assert hashlib.sha256(table["draw"]["seed"].encode()).hexdigest() == commitment
    assert table["draw"]["seed"] not in told
    ann.until(lambda view: view["tables"][0]["tally"])
    assert ann.view["guests"][0]["purse"] == "1035.00"


def test_a_timed_table_starts_when_a_guest_looks_at_it(server, live):
    room = server.open_room(pace="timed")
    _, token = room.join()
    assert room.view()["tables"][0]["deadline"] is None
    table = live(room, token).until("change")["tables"][0]
    assert table["deadline"] - table["since"] == 25_000


def test_a_bad_frame_is_refused_and_the_socket_stays_open(server, live):
    room = server.open_room()
    ann = live(room, room.join()[1])
    ann.socket.send("{")
    assert ann.until("refusal")["id"] is None
    ann.send(type="bet", id="a", table="t1")
    assert ann.until("refusal")["id"] == "a"
    ann.send(type="close", id="b", table="t1")
    refusal = ann.until("refusal")
    assert (refusal["id"], refusal["status"], refusal["code"]) == ("b", 403, "dealers_only")
    ann.send(type="ping")
    assert ann.until("pong")["now"] >= ann.view["now"]


def test_an_id_is_shared_between_the_socket_and_http(server, live):
    room = server.open_room()
    key, token = room.join()
    answer, ann = room.bet(token, "5 on red", id="a"), live(room, token)
    ann.send(type="bet", id="a", table="t1", round=1, slip="5 on red")
    assert ann.until("answer")["seq"] == answer["seq"]
    assert room.guest(key)["staked"] == "5.00"


@pytest.mark.parametrize(("hello", "code"), [({"version": 99}, "wrong_version"), ({}, "bad_token")])
def test_a_hello_with_another_version_or_another_rooms_token_is_turned_away(server, live, hello, code):
    client = live(server.open_room(), server.open_room().host, first="refusal", **hello)
    assert [frame["code"] for frame in client.frames] == [code]
    with pytest.raises(ConnectionClosed):
        client.until("view")


def test_revoking_a_link_closes_its_socket(server, live):
    room = server.open_room()
    issued = room.do("issue_link", role="television")
    television = live(room, issued["token"])
    room.do("revoke_link", link=issued["link"])
    assert television.until("refusal")["status"] == 401
    with pytest.raises(ConnectionClosed):
        television.until("change")


def test_a_phone_is_sent_its_own_particulars_and_nothing_twice(server, live):
    room = server.open_room("european", "on-demand")
    tokens = [room.join(f"Guest {nth}")[1] for nth in range(12)]
    client = live(room, tokens[0])
    for number in (1, 2):
        for token in tokens:
            for position in ("red", "17", "17/20", "dozen 2", "8"):
                room.do("bet", token, round=number, slip=f"1 on {position}")
        assert room.do("spin", tokens[1]) == room.do("spin", tokens[1]), "the second press changes nothing"
        for token in (tokens[0], *tokens[2:]):
            room.do("spin", token)
        room.hurry()
        room.hurry()
    client.until(lambda view: view["tables"][0]["round"] == 3)
    changes = client.frames[1:]
    assert sum(len(json.dumps(frame, separators=(",", ":"))) for frame in changes) / 2 / len(tokens) < 6000
    assert [each["guest"] for frame in changes for each in frame.get("payouts", ())] == ["g1", "g1"]
    assert {each["id"] for frame in changes for each in frame.get("guests", ()) if "can_undo" in each} == {"g1"}
    assert sum("tables" in frame for frame in changes) == 2 * 4, "the countdown, the close, the result, the next round"


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frame_of_any_size_begins_as_the_library_would_begin_it(size):
    payload = b"x" * size
    assert _text_header(size) + payload == Frame(Opcode.TEXT, payload).serialize(mask=False)
