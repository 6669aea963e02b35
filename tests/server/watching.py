"""A WebSocket for tests of the server's health, which care when frames come and not what they add up to."""

import json
from contextlib import contextmanager, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect


@contextmanager
def watch(server, room, token=None, feed=None, **options):
    """A socket that has said hello."""
    address = f"ws://127.0.0.1:{server.port}{room.path}/live"
    with connect(address, proxy=None, open_timeout=60, max_queue=None, ping_interval=None, **options) as socket:
        with suppress(ConnectionClosed):
            socket.send(json.dumps({"token": token or room.host, "version": 1} | ({"feed": feed} if feed else {})))
        yield socket


def until(socket, kind, wanted=lambda _frame: True):
    while True:
        frame = json.loads(socket.recv(30))
        if frame["type"] == kind and wanted(frame):
            return frame


def in_phase(phase):
    return lambda frame: any(table["phase"] == phase for table in frame.get("tables", ()))
