"""When the database fails, the answer says how, nothing is lost, and play resumes once the cause is gone."""

import sqlite3
from pathlib import Path

import psutil
import pytest

from croupier.store import postgres, sqlite
from tests.databases import outside_connection, run_sql
from tests.examples import slow
from tests.server.cable import Cable
from tests.server.mortal import MortalServer
from tests.server.watching import in_phase, until, watch
from tests.serving import Server

BET = {"id": "the bet", "round": 1, "slip": "25 on 17"}


def seated(server, pace="live"):
    room = server.open_room(pace=pace)
    guest, token = room.join()
    room.bet(token, "10 on red")
    return room, guest, token


def assert_fails(response, code):
    assert (response.status_code, response.json()["code"]) == (503, code), response.text
    assert response.json()["details"] == {}, "visitors are told no path or host"


def assert_counts_once(room, guest, token):
    assert room.do("bet", token, **BET) == room.do("bet", token, **BET)
    assert (room.guest(guest)["purse"], room.guest(guest)["staked"]) == ("965.00", "35.00")


def limit_files(server, size):
    psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))


needs_a_size_limit = pytest.mark.skipif(not psutil.LINUX, reason="only Linux can limit a running process's files")


@needs_a_size_limit
@pytest.mark.parametrize("spare", [slow(0), 5000])
def test_a_full_disk(tmp_path, spare):
    with MortalServer(tmp_path / "rooms.db") as server:
        room, guest, token = seated(server)
        before = room.view()
        limit_files(server, Path(f"{server.db}-wal").stat().st_size + spare)
        assert_fails(room.send("bet", token, **BET), "disk_full")
        assert room.view() == before
        assert_fails(room.send("bet", token, **BET), "disk_full")
        assert server.log.count("Its disk is full") == 1
        limit_files(server, psutil.RLIM_INFINITY)
        assert_counts_once(room, guest, token)
        server.stop()
        server.start()
        assert_counts_once(room, guest, token)


@needs_a_size_limit
def test_a_round_that_a_full_disk_holds_up_is_paid_when_there_is_room(tmp_path):
    with MortalServer(tmp_path / "rooms.db") as server:
        room, _, token = seated(server, "on-demand")
        room.do("spin", token)
        with watch(server, room) as socket:
            drawn = until(socket, "view")["tables"][0]["draw"]["pocket"]
            limit_files(server, Path(f"{server.db}-wal").stat().st_size)
            server.skip(10)
            assert_fails(room.get(), "disk_full")
            limit_files(server, psutil.RLIM_INFINITY)
            assert until(socket, "change", in_phase("result"))["tables"][0]["tally"] == [drawn]


def test_a_full_disk_under_postgres(postgres_url):
    with Server(postgres_url) as server:
        room, guest, token = seated(server)
        run_sql(
            postgres_url,
            "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';"
            "CREATE TRIGGER no_room BEFORE INSERT ON answers EXECUTE FUNCTION no_room()",
        )
        assert_fails(room.send("bet", token, **BET), "disk_full")
        run_sql(postgres_url, "DROP TRIGGER no_room ON answers")
        assert_counts_once(room, guest, token)


def test_a_locked_database(place, monkeypatch):
    for backend in (sqlite, postgres):
        monkeypatch.setattr(backend, "LOCK_SECONDS", 0.2)
    with Server(place) as server, outside_connection(place) as outsider:
        room, guest, token = seated(server)
        outsider.execute("BEGIN")
        outsider.execute("UPDATE rooms SET seq = seq")
        assert_fails(room.send("bet", token, **BET), "database_locked")
        outsider.execute("ROLLBACK")
        assert_counts_once(room, guest, token)


def test_a_damaged_room_is_refused_while_the_others_play_on(place, caplog):
    with Server(place) as server:
        (room, guest, token), other = seated(server), seated(server)
        server.stop()
        run_sql(place, f"UPDATE events SET body = body || ' ' WHERE room = '{room.id}' AND seq = 3")
        server.start()
        refused = room.send("bet", token, **BET)
        assert refused.status_code == 503
        assert refused.json()["message"] == f"Room {room.id} cannot be read: event 3 is damaged."
        assert "event 3 is damaged" in caplog.text
        assert_counts_once(*other)
        run_sql(place, "UPDATE events SET body = trim(body)")
        assert_counts_once(room, guest, token)


def test_a_damaged_page_of_the_file(tmp_path):
    path = tmp_path / "rooms.db"
    with Server(path) as server:
        room, guest, token = seated(server)
        server.stop()
        [(page,)], good = run_sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'events'"), path.read_bytes()
        path.write_bytes(good[: (page - 1) * 4096] + b"\xff" * 4096 + good[page * 4096 :])
        with pytest.raises(sqlite3.DatabaseError):
            run_sql(path, "SELECT * FROM events")
        server.start()
        assert_fails(room.send("bet", token, **BET), "database_damaged")
        server.stop()
        path.write_bytes(good)
        server.start()
        assert_counts_once(room, guest, token)


def test_postgres_crashes_and_comes_back(cluster, postgres_url):
    with Server(postgres_url) as server:
        room, guest, token = seated(server)
        with watch(server, room) as socket:
            until(socket, "view")
            cluster.crash()
            try:
                assert_fails(room.send("bet", token, **BET), "database_unreachable")
                assert_fails(server.http.get("/healthz"), "database_unreachable")
            finally:
                cluster.start()
            assert server.http.get("/healthz").status_code == 200
            assert_counts_once(room, guest, token)
            assert until(socket, "change")["guests"][0]["staked"] == "35.00"


@pytest.mark.parametrize("delivered", [False, True], ids=["the commit is lost", "its reply is lost"])
def test_the_connection_is_lost_during_commit(cluster, postgres_url, delivered):
    with Cable(cluster.port) as cable, Server(postgres_url.replace(f":{cluster.port}/", f":{cable.port}/")) as server:
        room, guest, token = seated(server)
        with watch(server, room) as socket:
            seq = until(socket, "view")["seq"]
            cable.cut_commit_of(BET["slip"], delivered=delivered)
            assert_fails(room.send("bet", token, **BET), "database_unreachable")
            assert room.guest(guest)["staked"] == ("35.00" if delivered else "10.00")
            assert_counts_once(room, guest, token)
            change = until(socket, "change")
            assert (change["after"], change["seq"], change["guests"][0]["staked"]) == (seq, seq + 1, "35.00")
