"""Who may do what: every command from every role, and with tokens that are not for this room."""

import logging
import sqlite3
from contextlib import closing

import pytest

from croupier.server.protocol.incoming import ENVELOPES
from tests.serving import Server

PLAYING = {
    "bet": {"round": 1, "slip": "1 on red"},
    "take_back": {"round": 1, "position": "17"},
    "move": {"round": 1, "position": "17", "to": "20"},
    "undo": {"round": 1},
    "clear": {"round": 1},
    "double": {"round": 1},
    "rebet": {"round": 1},
    "spin": {},
    "withdraw_spin": {},
    "choose": {"position": "red", "choice": "half"},
    "sit": {},
    "leave": {},
    "buy_chips": {"count": 1},
    "cash_in": {},
    "redeem": {},
    "ask_for_chips": {},
    "react": {"reaction": "luck"},
    "join_team": {"card": "see the test"},
}
CASHIERING = {
    "grant_chips": {"guest": "g1"},
    "decline_chips": {"guest": "g1"},
    "admit": {"guest": "g1"},
    "give_extra": {"guest": "g1", "amount": "5"},
}
DEALING = {
    "launch": {},
    "close": {},
    "reopen": {},
    "choose_for_all": {"choice": "half"},
    "rename": {"guest": "g1", "name": "Di"},
    "result": {"pocket": "1"},
    "no_spin": {"reason": "object"},
    "correct": {"pocket": "1"},
    "seat_guest": {"name": "Cy"},
    "last_spins": {},
    "count_chips": {"guest": "g2", "amount": "5"},
}
HOSTING = {
    "open_table": {"house": "french", "pace": "live"},
    "set_table": {"name": "Salon"},
    "close_table": {},
    "set_room": {"locked": True},
    "top_up": {"guest": "g1"},
    "adjust": {"guest": "g1", "amount": "5", "reason": "A dispute"},
    "remove_guest": {"guest": "g1"},
    "invite": {},
    "issue_link": {"role": "dealer"},
    "revoke_link": {"link": "l4"},
    "end_evening": {},
    "top_up_all": {},
    "set_logo": {},
    "announce": {"text": "Supper"},
    "start_game": {"minutes": 30},
    "pause_game": {},
    "resume_game": {},
    "extend_game": {"spins": 3},
    "finish_game": {},
    "reveal": {"place": 3},
    "set_prizes": {"prizes": ["A hamper"]},
    "not_here": {"guest": "g1"},
    "list_guests": {"guests": [{"name": "Di", "team": "Foxes", "extra": "50"}]},
    "renew_card": {"team": "Owls"},
    "add_team": {"name": "Foxes"},
    "rename_team": {"team": "Owls", "name": "Larks"},
    "remove_team": {"team": "Owls"},
    "set_team": {"guest": "g1", "team": "Owls"},
}
CASES = [
    *((kind, fields, {"owner", "other guest"}) for kind, fields in PLAYING.items() if kind != "spin"),
    ("spin", {}, {"owner", "other guest", "dealer", "host"}),
    *((kind, fields | {"guest": "g1"}, {"owner", "dealer", "host"}) for kind, fields in PLAYING.items()),
    *((kind, fields, {"dealer", "host"}) for kind, fields in DEALING.items()),
    *((kind, fields, {"cashier", "host"}) for kind, fields in CASHIERING.items()),
    *((kind, fields, {"host"}) for kind, fields in HOSTING.items()),
    ("open_table", {"house": "french", "pace": "on-demand", "wheel_of": "t1"}, {"host"}),
    ("redeem", {"guest": "g1", "proof": True}, {"host"}),
]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("roles") / "rooms.db") as server:
        yield server


def gather(server):
    room = server.open_room("european")
    tokens = {"host": room.host, "owner": room.join()[1], "other guest": room.join("Ben")[1]}
    tokens |= {role: room.do("issue_link", role=role)["token"] for role in ("dealer", "television", "cashier")}
    room.bet(tokens["owner"], "1 on 17")
    return room, tokens


def test_the_cases_cover_every_command():
    kinds = {envelope.model_json_schema()["properties"]["type"]["const"] for envelope in ENVELOPES}
    assert {kind for kind, _, _ in CASES} == kinds


def case(kind, fields, allowed):
    """One of each group of commands is quick."""
    quick = kind in ("bet", "spin", "result", "grant_chips", "start_game")
    return pytest.param(kind, fields, allowed, id=f"{kind} {fields}", marks=[] if quick else pytest.mark.exhaustive)


@pytest.mark.parametrize(("kind", "fields", "allowed"), [case(*each) for each in CASES])
def test_every_command_from_every_role(server, kind, fields, allowed):
    (room, tokens), elsewhere = gather(server), server.open_room()
    room.do("add_team", name="Owls")
    if "card" in fields:
        fields = fields | {"card": room.get("/cards").json()["teams"][0]["card"]}
    seq = room.view()["seq"]
    for token in (elsewhere.host, elsewhere.join()[1], "made-up"):
        assert room.send(kind, token, **fields).status_code == 401
    assert server.http.post(f"{room.path}/commands", json={"id": "a", "type": kind, **fields}).status_code == 401
    for role in tokens.keys() - allowed:
        assert room.send(kind, tokens[role], **fields).status_code == 403, role
    assert room.view()["seq"] == seq
    for role in sorted(allowed):
        # The game may still refuse, as with a choice when there is none to make, but not for the sender or the shape.
        response = room.send(kind, tokens[role], **fields)
        assert response.status_code in (200, 422), role
        assert response.json().get("code") != "invalid_request"


@pytest.mark.usefixtures("forked_workers")
@pytest.mark.parametrize(
    ("path", "allowed"),
    [
        *((path, None) for path in ("", "/record", "/games", "/tables/t1/house", "/tables/t1/statistics")),
        ("/cards", {"host"}),
        ("/duplicates", {"host"}),
        ("/invitation", {"host", "television"}),
        ("/history", {"owner", "other guest", "dealer", "host"}),
    ],
)
def test_who_may_look(server, path, allowed):
    room, tokens = gather(server)
    assert {role for role, token in tokens.items() if room.get(path, token).status_code == 200} == (
        allowed or set(tokens)
    )
    assert room.get(path, server.open_room().host).status_code == 401
    assert server.http.get(room.path + path).status_code == 401


def test_a_named_guests_history_is_for_them_and_for_those_who_deal(server):
    room, tokens = gather(server)
    readers = {role for role, token in tokens.items() if room.get("/history", token, guest="g1").status_code == 200}
    assert readers == {"owner", "dealer", "host"}


def test_a_token_ends_with_its_link(server):
    room, tokens = gather(server)
    room.do("revoke_link", link=room.view()["settings"]["links"][0]["id"])
    room.do("remove_guest", guest="g2")
    new_phone = room.do("issue_link", role="guest", guest="g1")["token"]
    assert {role for role, token in tokens.items() if room.get("", token).status_code == 200} == {
        "host",
        "television",
        "cashier",
    }
    reasons = [room.get("", tokens[role]).json()["details"] for role in ("dealer", "other guest", "owner")]
    assert reasons == [{"reason": "revoked"}, {"reason": "removed"}, {"reason": "moved"}]
    view = room.get("", new_phone).json()
    assert (view["you"], view["guests"][0]["staked"]) == ({"role": "guest", "guest": "g1"}, "1.00")


@pytest.mark.usefixtures("forked_workers")
def test_tokens_are_neither_stored_nor_logged(tmp_path, caplog, capfd):
    caplog.set_level(logging.DEBUG, "croupier")
    caplog.set_level(logging.DEBUG, "uvicorn")
    with Server(tmp_path / "rooms.db") as server:
        room, tokens = gather(server)
        room.send("top_up", tokens["dealer"], guest="g1")
        record = room.get("/record").text
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as database:
        stored = "\n".join(database.iterdump())
    assert room.id in stored
    written = stored + record + caplog.text + "".join(capfd.readouterr())
    assert [role for role, token in tokens.items() if token in written or token.encode().hex().upper() in stored] == []
