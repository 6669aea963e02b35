"""Letting phones join while the server runs, and noticing that one has. These tests listen on loopback only."""

import errno
import json
import socket

import pytest
from websockets.sync.client import connect

from tests.server.watching import until
from tests.serving import WIFI, Server, at_home, on_loopback_only

PHONE = {"Host": f"{WIFI}:8000", "X-Forwarded-For": "192.168.1.77"}


@pytest.fixture
def asked(monkeypatch):
    return on_loopback_only(monkeypatch)


@pytest.fixture
def server(tmp_path, asked):
    with Server(tmp_path / "rooms.db", **at_home()) as server:
        yield server


def let_phones_join(server, headers=None):
    return server.http.post("/web/network", json={"fragment": "a"}, headers=headers)


def test_it_listens_on_the_network_once_and_keeps_its_connections(server, asked):
    room = server.open_room()
    with connect(f"ws://127.0.0.1:{server.port}{room.path}/live", proxy=None) as live:
        live.send(json.dumps({"token": room.join()[1], "version": 1}))
        assert [let_phones_join(server).json()["url"] for _ in range(2)] == [f"http://{WIFI}:{server.port}/#a"] * 2
        live.send(json.dumps({"id": "1", "type": "bet", "table": "t1", "round": 1, "slip": "10 on red"}))
        assert until(live, "answer")["slip"] == "10 on red"
    assert asked == ["127.0.0.1", "0.0.0.0"]
    socket.create_connection(("127.0.0.1", server.port)).close()


def test_only_this_computers_own_browser_may(server, asked):
    others = [
        {"X-Forwarded-For": "203.0.113.5"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "for=203.0.113.5"},
        {"X-Real-IP": "203.0.113.5"},
        {"Via": "1.1 proxy"},
        {"Host": f"{WIFI}:{server.port}"},
        {"Host": "localhost"},
        {"Host": "localhost:99999"},
        {"Origin": "http://other.test"},
    ]
    assert [let_phones_join(server, headers).status_code for headers in others] == [403] * len(others)
    assert "addresses" not in server.http.get("/web/network", headers=PHONE).json()
    assert asked == ["127.0.0.1"]


def test_a_port_that_the_network_cannot_have_leaves_the_server_on_loopback(server, monkeypatch):
    create_server = socket.create_server

    def refusing(address, **options):
        if address[0] == "0.0.0.0":
            raise OSError(errno.EADDRINUSE, "Address already in use")
        return create_server(address, **options)

    with monkeypatch.context() as patch:
        patch.setattr(socket, "create_server", refusing)
        assert let_phones_join(server).json()["code"] == "network_refused"
    socket.create_connection(("127.0.0.1", server.port)).close()
    assert not server.http.get("/web/network").json()["open"]
    assert let_phones_join(server).status_code == 200


def test_a_phone_has_arrived_only_when_another_device_loads_the_page(server):
    def arrived_after(headers):
        server.http.get("/", headers=headers).raise_for_status()
        return server.http.get("/web/network").json()["arrived"]

    let_phones_join(server)
    assert [arrived_after(headers) for headers in ({}, {"Host": WIFI}, PHONE)] == [False, False, True]
