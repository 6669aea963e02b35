"""The server under load, in a process of its own, on loopback."""

import json
import multiprocessing
import socket
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import psutil

from croupier.server.limits import Limits, Rate
from croupier.server.rooms import dispatcher
from croupier.server.run import listen, run, web_server
from croupier.server.setup import Setup
from croupier.store.database import Database

Kind = Literal["croupier", "bare"]


class Served:
    def __init__(self, kind: Kind, port: int, pid: int) -> None:
        self.kind, self.port, self._process, self._opened = kind, port, psutil.Process(pid), 0

    @property
    def megabytes(self) -> float:
        """Workers included."""
        return sum(each.memory_info().rss for each in (self._process, *self._process.children(recursive=True))) / 1e6

    @property
    def cpu_seconds(self) -> float:
        return sum(self._process.cpu_times()[:2])

    def open_room(self, guests: int, pace: str = "live") -> tuple[str, str, list[str]]:
        """A room with one table: its id, the host's token and the guests'."""
        self._opened += 1
        if self.kind != "croupier":
            return str(self._opened), "", [""] * guests
        opened = self._post("", {"house": "european", "pace": pace})
        room, host = opened["room"], opened["token"]
        self._post(f"/{room}/commands", {"id": "purse", "type": "set_room", "opening_purse": "1000000"}, host)
        pause = {
            "id": "pause",
            "type": "set_table",
            "table": "t1",
            "countdowns": {"result": 1, "betting": 20 + guests // 2, "ready": 600},
        }
        self._post(f"/{room}/commands", pause, host)
        return room, host, [self._post(f"/{room}/guests", {"name": f"Guest {nth}"})["token"] for nth in range(guests)]

    def get(self, path: str, token: str) -> bytes:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=300)) as connection:
            headers = {
                "Authorization": f"Bearer {token}",
                "Accept-Encoding": "gzip" if "record" in path else "identity",
            }
            connection.request("GET", f"/api/rooms/{path}", headers=headers)
            response = connection.getresponse()
            assert response.status == 200, response.read()
            return response.read()

    def _post(self, path: str, body: object, token: str = "") -> Any:
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        connection.request("POST", f"/api/rooms{path}", json.dumps(body).encode(), headers)
        with connection.getresponse() as response:
            answer = json.load(response)
        connection.close()
        assert response.status == 200, answer
        return answer


@contextmanager
def served(kind: Kind, *, haste: int = 1, throttled: bool = False) -> Iterator[Served]:
    """With `haste`, Croupier's pause after a result, and its wait before letting go of a room, are so much shorter."""
    with TemporaryDirectory() as folder, listen(0) as listener:
        arguments = kind, Path(folder, "rooms.db"), listener, haste, throttled
        process = multiprocessing.get_context("spawn").Process(target=_serve, args=arguments)
        process.start()
        try:
            yield Served(kind, listener.getsockname()[1], process.pid or 0)
        finally:
            # A server that is killed outright cannot stop its workers, and leaks their semaphores.
            process.terminate()
            process.join(30)
            process.kill()
            process.join()


def _serve(kind: Kind, path: Path, listener: socket.socket, haste: int, throttled: bool) -> None:
    if kind != "croupier":
        from traffic.bare import bare_server

        run(bare_server(path), listener)
        return
    started, unlimited = time.time(), Rate(1e6, 1_000_000)
    dispatcher.IDLE_SECONDS /= haste
    setup = Setup(
        limits=Limits()
        if throttled
        else Limits(per_link=unlimited, per_address=unlimited, joining_per_address=unlimited),
        clock=lambda: round((started + (time.time() - started) * haste) * 1000),
    )
    with Database(str(path), serving=True) as database:
        run(web_server(database, setup), listener)
