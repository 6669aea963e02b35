"""A server holds only the rooms that are in use, and what it forgets it can do without."""

import gc
from dataclasses import replace

import pytest

from croupier.game.room import Room
from croupier.server.rooms import dispatcher, sync
from tests.databases import run_sql
from tests.server.watching import until, watch
from tests.serving import UNTHROTTLED, Server, wait_until


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr(dispatcher, "IDLE_SECONDS", 0)
    monkeypatch.setattr(sync, "ROUND_SECONDS", 0.05)
    monkeypatch.setattr(sync, "TIDY_SECONDS", 0.05)
    with Server(tmp_path / "rooms.db") as server:
        yield server


def in_memory(room):
    gc.collect()
    return any(type(each) is Room and each.id == room.id for each in gc.get_objects())


def test_a_room_is_let_go_when_nobody_watches_it_and_comes_back_whole(server):
    room = server.open_room()
    room.bet(room.join()[1], "10 on red")
    with watch(server, room) as socket:
        until(socket, "view")
        room.do("close")
        assert until(socket, "change")["tables"][0]["phase"] == "closed"
        assert in_memory(room)
        view = room.view()
    wait_until(lambda: not in_memory(room))
    assert room.view() | {"now": 0} == view | {"now": 0}


def test_after_a_restart_a_countdown_ends_with_nobody_there(server):
    room = server.open_room(pace="on-demand")
    _, token = room.join()
    room.bet(token, "10 on red")
    room.do("spin", token)
    drawn = room.view()["tables"][0]["draw"]["pocket"]
    server.stop()
    server.skip(60)
    server.start()
    assert wait_until(lambda: run_sql(server.db, "SELECT pocket FROM spins")) == [(drawn,)]


def test_an_answer_is_remembered_for_a_day_and_then_forgotten(server):
    room = server.open_room()
    room.do("invite", id="early")
    server.skip(2 * 3600)
    answer = room.do("invite", id="late")
    server.skip(24 * 3600)
    wait_until(lambda: run_sql(server.db, "SELECT count(expires_at) FROM answers") == [(1,)])
    assert room.do("invite", id="late") == answer


def test_only_rooms_that_nobody_changed_are_deleted_automatically(server, caplog):
    def kept():
        return {room for (room,) in run_sql(server.db, "SELECT id FROM rooms")}

    def changed(command, **fields):
        room = server.open_room(invite=True)
        room.do(command, **fields)
        return room

    opened, play_now, played = [server.open_room(invite=True, pace=pace) for pace in ("live", "on-demand", "on-demand")]
    play_now.join()
    played.bet(played.join()[1], "10 on red")
    joined = server.open_room()
    joined.join()
    others = [
        changed("set_room", opening_purse="500"),
        changed("set_room", locked=True),
        changed("set_table", name="The top table"),
        changed("set_table", round_maximum="500"),
        changed("issue_link", role="dealer"),
        changed("count_chips", name="Ann", amount="250"),
        changed("invite"),
        changed("close"),
    ]
    server.skip(4000 * 86400)
    wait_until(lambda: not kept() & {opened.id, play_now.id})
    assert kept() == {room.id for room in (played, joined, *others)}
    assert opened.id in caplog.text
    assert play_now.id in caplog.text


def test_a_full_server_makes_space_from_rooms_that_were_only_looked_at(tmp_path):
    with Server(tmp_path / "rooms.db", limits=replace(UNTHROTTLED, rooms=2)) as server:
        bare, prepared = server.open_room(), server.open_room(invite=True)
        prepared.do("set_room", locked=True)
        assert server.http.post("/api/rooms", json={}).json()["code"] == "too_many_rooms"
        server.skip(11 * 60)
        server.open_room()
        assert (bare.get().status_code, prepared.get().status_code) == (401, 200)
