"""A real server on loopback, in a thread of the test's process, and a small client for it."""

import asyncio
import socket
import ssl
import threading
import time
import uuid
from contextlib import ExitStack
from dataclasses import replace
from types import SimpleNamespace

import httpx
import uvicorn.server

from croupier.server.limits import Limits, Rate
from croupier.server.network import Network
from croupier.server.run import listen, web_server
from croupier.server.setup import Setup
from croupier.store.database import Database
from tests.game.party import seeds

# Without one, every client would load all the root certificates.
_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)

# uvicorn stops by polling, and sleeps up to 0.2 seconds over it. Hundreds of servers are stopped, so it polls faster.
uvicorn.server.asyncio = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 8)})

UNTHROTTLED = Limits(per_link=Rate(10_000, 10_000), per_address=Rate(10_000, 10_000))
WIFI = "192.168.1.20"


def at_home():
    """Keywords for a `Server` that has the address `WIFI` once phones are let in."""
    network = Network()
    return {"network": network, "addresses": lambda: [WIFI] if network.is_open else []}


def on_loopback_only(monkeypatch):
    """Make every listener take loopback. Returns the list of the addresses that were asked for."""
    create_server, asked = socket.create_server, []

    def on_loopback(address, **options):
        asked.append(address[0])
        return create_server(("127.0.0.1", address[1]), **options)

    monkeypatch.setattr(socket, "create_server", on_loopback)
    return asked


def wait_until(ready, seconds=30):
    deadline, pause = time.monotonic() + seconds, 0.002
    while not (found := ready()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(pause)
        pause = min(2 * pause, 0.03)
    return found


class Server:
    """`with Server(tmp_path / "rooms.db", numbers=[0, 0, 12]) as server`. Other keywords go to `Setup`.

    The numbers go to drawn rounds in the order in which they open, on the wheel of `house` (see `seeds`).
    `stop` and `start` keep the port and the script.
    `skip` moves the server's clock on; the next request to a room then acts on its overdue countdowns.
    """

    def __init__(self, db, numbers=(), house=None, **setup):
        self.db, self.port, self._skipped = str(db), 0, 0
        self.setup = replace(Setup(new_seed=seeds(numbers, house), clock=self._now, limits=UNTHROTTLED), **setup)

    def __enter__(self):
        self.start()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30, verify=_TLS)
        return self

    def __exit__(self, *_):
        self.http.close()
        self.stop()

    def start(self):
        with ExitStack() as stack:
            listener = stack.enter_context(listen(self.port))
            self.port = listener.getsockname()[1]
            self.database = stack.enter_context(Database(self.db, serving=True))
            server = web_server(self.database, self.setup)
            thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
            thread.start()
            stack.callback(thread.join)
            stack.callback(setattr, server, "should_exit", True)
            wait_until(lambda: server.started)
            self._running = stack.pop_all()

    def stop(self):
        self._running.close()

    def skip(self, seconds):
        self._skipped += round(seconds * 1000)

    def _now(self):
        return time.time_ns() // 1_000_000 + self._skipped

    def open_room(self, house="french", pace="live", **body):
        return RoomClient(self, self.http.post("/api/rooms", json={"house": house, "pace": pace, **body}))


class RoomClient:
    """Requests go with the host's token unless another is given."""

    def __init__(self, server, response):
        opened = response.raise_for_status().json()
        self.server, self.id, self.table, self.host = server, opened["room"], opened["table"], opened["token"]
        self.invite, self.path = opened.get("invite"), f"/api/rooms/{self.id}"

    def join(self, name="Ann"):
        """The new guest's id and token."""
        body = {"name": name, "invite": self.invite}
        joined = self.server.http.post(f"{self.path}/guests", json=body).raise_for_status().json()
        return joined["guest"], joined["token"]

    def get(self, path="", token=None, **params):
        return self.server.http.get(self.path + path, params=params, headers=self._as(token))

    def view(self):
        return self.get().raise_for_status().json()

    def guest(self, key):
        return next(guest for guest in self.view()["guests"] if guest["id"] == key)

    def send(self, kind, token=None, **fields):
        body = {"id": uuid.uuid4().hex, "type": kind, "table": self.table} | fields
        return self.server.http.post(f"{self.path}/commands", json=body, headers=self._as(token))

    def do(self, kind, token=None, **fields):
        """Send a command that must be accepted, and give its answer."""
        response = self.send(kind, token, **fields)
        assert response.status_code == 200, response.text
        return response.json()

    def bet(self, token, slip, **fields):
        table = next(table for table in self.view()["tables"] if table["id"] == fields.get("table", self.table))
        return self.do("bet", token, slip=slip, **{"round": table["round"]} | fields)

    def hurry(self):
        """Move the clock to the first table's deadline, and give that table as it then is."""
        view = self.view()
        self.server.skip(max(view["tables"][0]["deadline"] - view["now"], 0) / 1000)
        return self.view()["tables"][0]

    def _as(self, token):
        return {"Authorization": f"Bearer {token or self.host}"}
