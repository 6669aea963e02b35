"""Servers that share one PostgreSQL are one room to their guests."""

import copy
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import text

from croupier.server.rooms import sync
from croupier.store import postgres
from croupier.store.database import Database
from tests.databases import run_sql
from tests.examples import slow
from tests.server.mortal import MortalServer
from tests.server.watching import in_phase, until, watch
from tests.serving import Server, wait_until


def through(server, room):
    room = copy.copy(room)
    room.server = server
    return room


def listening(url, servers):
    query = "SELECT pid FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND datname = current_database()"
    wait_until(lambda: len(run_sql(url, query)) == servers)


@pytest.fixture
def pair(postgres_url):
    with Server(postgres_url) as first, Server(postgres_url) as second:
        yield first, second


def test_a_guest_may_reach_either_server(pair):
    here = pair[0].open_room()
    there = through(pair[1], here)
    guest, token = there.join()
    first = here.do("bet", token, id="once", round=1, slip="600 on red")
    assert there.do("bet", token, id="once", round=1, slip="600 on red") == first
    assert there.send("bet", token, round=1, slip="600 on black").json()["code"] == "purse_short"
    there.do("close")
    assert here.send("bet", token, round=1, slip="10 on black").json()["code"] == "no_more_bets"
    here.do("result", pocket="1")
    assert there.guest(guest)["purse"] == "1600.00"


def test_one_purse_cannot_be_spent_at_two_servers_at_once(pair):
    rooms = [server.open_room() for server in pair]
    tokens = [room.join()[1] for room in rooms]

    def bet(nth):
        room = through(pair[nth % 2], rooms[nth // 2 % 2])
        return room.send("bet", tokens[nth // 2 % 2], round=1, slip="100 on red").status_code

    with ThreadPoolExecutor(12) as pool:
        assert sorted(pool.map(bet, range(48))) == [200] * 20 + [422] * 28
    assert [room.guest("g1")["staked"] for room in rooms] == ["1000.00"] * 2


def test_a_room_opened_at_both_servers_at_once_is_one_room(pair):
    with ThreadPoolExecutor(2) as pool:
        for nth in range(8):
            first, second = pool.map(lambda server, nth=nth: server.open_room(id=f"{nth:032}"), pair)
            assert (first.id, first.host) == (second.id, second.host)


@pytest.mark.parametrize("means", ["hints", "sync"])
def test_a_watcher_hears_of_play_at_the_other_server(postgres_url, monkeypatch, means):
    monkeypatch.setattr(sync, "ROUND_SECONDS", 1000 if means == "hints" else 0.05)
    if means == "sync":
        monkeypatch.setattr(postgres.Postgres, "announce", lambda *_: None)
    with Server(postgres_url) as first, Server(postgres_url) as second:
        listening(postgres_url, 2)
        room = first.open_room()
        _, token = room.join()
        with watch(second, room) as socket:
            seq = until(socket, "view")["seq"]
            for staked in ("10.00", "20.00"):
                room.bet(token, "10 on red")
                change = until(socket, "change")
                assert (change["after"], change["guests"][0]["staked"]) == (seq, staked)
                seq = change["seq"]


def test_hints_resume_after_their_connection_is_lost(postgres_url):
    heard = []
    with (
        Database(postgres_url, serving=True) as one,
        Database(postgres_url) as other,
        one.backend.hearing(heard.append),
    ):
        listening(postgres_url, 1)
        run_sql(
            postgres_url, "SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'"
        )
        listening(postgres_url, 1)
        for database, room in ((one, "its own"), (other, "another's")):
            with database.writing() as connection:
                database.backend.announce(connection, [room])
        assert wait_until(lambda: heard) == ["another's"]


@pytest.mark.parametrize("watched", [True, slow(False)])
def test_when_a_server_dies_another_carries_on_its_countdown(postgres_url, watched):
    with MortalServer(postgres_url) as doomed, MortalServer(postgres_url, doomed.clock) as heir:
        room = doomed.open_room(pace="on-demand")
        _, token = room.join()
        room.bet(token, "10 on red")
        room.do("spin", token)
        drawn = room.view()["tables"][0]["draw"]["pocket"]
        doomed.stop()
        if watched:
            with watch(heir, room) as socket:
                until(socket, "view", in_phase("closed"))
                heir.skip(10)
                until(socket, "change", in_phase("result"))
        else:
            heir.skip(10)
        assert wait_until(lambda: run_sql(postgres_url, "SELECT pocket FROM spins")) == [(drawn,)]


def test_a_server_that_freezes_while_it_holds_a_room_is_cut_off(postgres_url, monkeypatch):
    with Server(postgres_url) as server:
        room = server.open_room()
        monkeypatch.setattr(postgres, "FROZEN_SECONDS", 0.5)
        with Database(postgres_url, serving=True) as frozen, frozen.backend.engine.connect() as connection:
            connection.execute(text("BEGIN; UPDATE rooms SET head = 'half-written'"))
            room.do("close")
            connection.invalidate()
        assert room.view()["tables"][0]["phase"] == "closed"
