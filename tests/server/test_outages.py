"""What a server does about time that it missed, a clock that is put back, and clients that vanish."""

import asyncio
import socket
import time

import pytest

from croupier.server.rooms.uptime import Uptime
from croupier.server.windows import KeepsAccepting
from tests.serving import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "rooms.db") as server:
        yield server


def choosing(server):
    room = server.open_room()
    guest, token = room.join()
    room.bet(token, "100 on red")
    room.do("close")
    room.do("result", pocket="0")
    assert room.hurry()["phase"] == "choosing"
    return room, guest


def seconds_left(room):
    view = room.view()
    return (view["tables"][0]["deadline"] - view["now"]) / 1000


@pytest.mark.parametrize("away", [19, 3600])
def test_a_choice_that_nobody_could_answer_is_offered_again(server, away):
    room, guest = choosing(server)
    server.stop()
    server.skip(away)
    server.start()
    assert 10 < seconds_left(room) <= 20
    assert room.guest(guest)["choices"]
    room.hurry()
    assert room.guest(guest)["purse"] == "950.00"


def test_a_clock_that_is_put_back_neither_lengthens_a_choice_nor_makes_it(server):
    room, guest = choosing(server)
    server.skip(-3600)
    assert 10 < seconds_left(room) <= 20
    room.hurry()
    assert room.guest(guest)["purse"] == "950.00"


def test_a_clock_that_is_put_back_does_not_keep_the_ball_running(server):
    room = server.open_room(pace="on-demand")
    _, token = room.join()
    room.bet(token, "10 on red")
    room.do("spin", token)
    server.skip(-3600)
    assert seconds_left(room) <= 8
    room.do("close_table")


def test_a_sleep_counts_as_an_outage(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    uptime = Uptime(lambda: round(now[0] * 1000))
    for step, since in ((1, 100_000), (60, 161_000), (1, 161_000), (-30, 132_000)):
        now[0] += step
        assert uptime.was_interrupted() == (step != 1)
        assert uptime.since == since


def test_windows_goes_on_accepting_after_a_client_resets():
    name_deleted = OSError("The specified network name is no longer available")
    name_deleted.winerror = 64
    outcomes = [name_deleted, ConnectionResetError(), "a client", OSError("out of handles")]

    class Mock:
        async def accept(self, _listener):
            if isinstance(outcome := outcomes.pop(0), OSError):
                raise outcome
            return outcome

    class Proactor(KeepsAccepting, Mock):
        pass

    async def accept():
        with socket.socket() as listener:
            return await Proactor().accept(listener)

    assert asyncio.run(accept()) == "a client"
    with pytest.raises(OSError, match="out of handles"):
        asyncio.run(accept())
