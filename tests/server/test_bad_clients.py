"""A client that stalls, dawdles or floods is dropped while the table plays on, and catches up when it returns."""

import asyncio
import json
import re
import socket
from contextlib import contextmanager, suppress
from dataclasses import replace

import psutil
import pytest
from websockets.frames import Frame, Opcode

from croupier.server.limits import Limits
from croupier.server.rooms.outbox import Outbox
from tests.examples import slow
from tests.server.mortal import MortalServer
from tests.server.watching import until, watch
from tests.serving import UNTHROTTLED, wait_until

GET = b"GET /openapi.json HTTP/1.1\r\nHost: localhost\r\n\r\n"
UPGRADE = (
    "GET {path}/live HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def text_frame(**fields):
    return Frame(Opcode.TEXT, json.dumps(fields).encode()).serialize(mask=True)


def impatient(folder, limits=UNTHROTTLED, **changes):
    server = MortalServer(folder / "rooms.db", limits=replace(limits, **changes))
    # Otherwise the system would take in megabytes for a stalled client before the server knew of it.
    server.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    return server


@contextmanager
def raw(server, room=None, token=None):
    """A plain connection that reads only when told to. With a room, it is a WebSocket that has had its view."""
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.settimeout(30)
        line.connect(("127.0.0.1", server.port))
        if room:
            line.sendall(UPGRADE.format(path=room.path).encode())
            assert b" 101 " in line.recv(4096)
        if token:
            line.sendall(text_frame(token=token, version=1))
            assert b'"view"' in line.recv(4096)
        yield line


def dropped(server, line):
    """By the server's own sockets, since reading from the client's would end its stall."""
    peers = [each.raddr.port for each in psutil.Process(server.process.pid).net_connections() if each.raddr]
    return line.getsockname()[1] not in peers


class Line:
    """A `Wire` that keeps its writes."""

    def __init__(self, reading):
        self.reading, self.writes = reading, []

    def write(self, frames):
        if self.reading:
            self.writes.append(list(frames))
        return self.reading


def test_a_watcher_that_falls_far_behind_is_ended():
    async def stall():
        outbox = Outbox(Line(reading=False), most_unsent=1000)
        for _ in range(10):
            outbox.send("x" * 100)
            await asyncio.sleep(0)
        assert not outbox.ended.is_set()
        outbox.send("x")
        assert outbox.ended.is_set()

    asyncio.run(stall())


def test_a_watcher_that_pauses_gets_every_frame_in_order(tmp_path):
    with impatient(tmp_path) as server:
        room = server.open_room()
        (_, token), (_, sleeper) = room.join(), room.join()
        with raw(server, room, sleeper) as line:
            for number in range(74):
                room.do("bet", token, round=1, slip=f"10 on {number % 37}")
            last, read = room.view()["seq"], b""
            while b'"seq":%d,' % last not in read:
                read += line.recv(65536)
        assert len(read) > 100_000, "too little to fill the server's buffer"
        assert [int(seq) for seq in re.findall(rb'"after":\d+,"seq":(\d+)', read)] == list(range(last - 73, last + 1))


def test_frames_of_one_turn_go_in_one_write():
    async def answer():
        line = Line(reading=True)
        outbox = Outbox(line, most_unsent=1000)
        outbox.send("change")
        outbox.send("answer")
        await asyncio.sleep(0)
        assert line.writes == [["change", "answer"]]

    asyncio.run(answer())


def test_text_that_is_not_utf_8_closes_the_socket(tmp_path):
    with impatient(tmp_path) as server, raw(server, server.open_room()) as line:
        line.sendall(Frame(Opcode.TEXT, b"\xff").serialize(mask=True) * 2)
        assert (line.makefile("rb").read(), server.log) == (b"\x88\x02" + (1007).to_bytes(2), "")


def test_a_watcher_that_stops_reading(tmp_path):
    with impatient(tmp_path, patience_seconds=2) as server:
        room = server.open_room()
        (guest, token), (_, sleeper) = room.join(), room.join()
        with raw(server, room, sleeper) as line, watch(server, room, token) as phone:
            seq = until(phone, "view")["seq"]
            for number in range(74):
                room.do("bet", token, round=1, slip=f"10 on {number % 37}")
                assert until(phone, "change")["seq"] == seq + number + 1
            wait_until(lambda: dropped(server, line))
        with watch(server, room, sleeper) as returned:
            assert until(returned, "view")["guests"] == room.get("", sleeper).json()["guests"]
        assert (room.guest(guest)["staked"], server.log) == ("740.00", "")


@pytest.mark.parametrize(
    "frame",
    [
        slow(text_frame(type="ping")),
        text_frame(id="1", type="bet", table="t1", round=1, slip="10 on red"),
        slow(Frame(Opcode.TEXT, b"[" * 60_000).serialize(mask=True)),
        slow(Frame(Opcode.PING, b"").serialize(mask=True)),
    ],
    ids=["pings", "bets", "rubbish", "control frames"],
)
def test_a_watcher_that_floods(tmp_path, frame):
    with impatient(tmp_path, Limits(), patience_seconds=2) as server:
        room = server.open_room()
        (guest, token), (_, flooder) = room.join(), room.join()
        with raw(server, room, flooder) as line:
            with suppress(ConnectionError):
                line.sendall(frame * (2_000_000 // len(frame)))
            room.do("bet", token, round=1, slip="10 on 17")
            wait_until(lambda: dropped(server, line))

        def returns():
            with watch(server, room, flooder) as returned:
                return json.loads(returned.recv(30)).get("guests")

        assert [each["purse"] for each in wait_until(returns)] == [each["purse"] for each in room.view()["guests"]]
        assert (room.guest(guest)["staked"], server.log) == ("10.00", "")


@pytest.mark.parametrize(
    "sent",
    [b"", GET[:30], b"POST /api/rooms HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{}"],
    ids=["nothing", "half the headers", "half the body"],
)
def test_a_request_that_never_finishes(tmp_path, sent):
    with impatient(tmp_path, patience_seconds=0.2) as server, raw(server) as line:
        line.sendall(sent)
        answer = line.makefile("rb").read()
        assert answer.startswith(b"HTTP/1.1 408 ")
        assert b'"too_slow"' in answer
        assert server.log == ""


def test_a_socket_that_never_says_hello(tmp_path):
    with impatient(tmp_path, patience_seconds=1) as server, raw(server, server.open_room()) as line:
        assert line.recv(1) == b"\x88", "a close frame"


@pytest.mark.parametrize("requests", [3, slow(5000)])
def test_answers_that_are_never_read(tmp_path, requests):
    with impatient(tmp_path, patience_seconds=0.5) as server, raw(server) as line:
        with suppress(ConnectionError):
            line.sendall(GET * requests)
            line.recv(1)
        wait_until(lambda: dropped(server, line))
        assert server.log == ""
