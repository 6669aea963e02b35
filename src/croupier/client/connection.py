"""One token's connection to a room, which outlasts the loss of the network or the server.

Frames are read only while the caller waits for something, and each is applied to the view. A command has an
idempotency key, so after a reconnection it is simply sent again. Suppose that the server dies just after it has stored
a bet. The new server remembers the key and repeats the first answer, so the bet is placed once.
"""

import json
import secrets
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from http.client import HTTPException
from typing import Any, TypeAlias
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import ClientConnection, connect

from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.text import inert

Json: TypeAlias = dict[str, Any]

_PROTOCOL_VERSION = 2
_FIRST_PAUSE, _LONGEST_PAUSE, _ANSWER_SECONDS = 0.1, 2.0, 10.0


class Connection:
    """A WebSocket to a room. `guests` and `tables` hold the latest view by id, and `payouts` holds it by table."""

    def __init__(self, address: str, token: str, patience: float) -> None:
        self._address, self._token, self._patience = address, token, patience
        self._socket: ClientConnection | None = None
        self.is_closed = False
        self.room: Json = {}
        """The rest of the view: `you`, `settings` and `game`."""
        self.guests: dict[str, Json] = {}
        self.tables: dict[str, Json] = {}
        self.payouts: dict[str, Json] = {}

    def get(self, path: str) -> Json:
        """The answer of one of the room's routes."""
        return fetch(self._address + path, self._patience, token=self._token)

    def send(self, command: Json) -> Json:
        """Give a command, and return its answer or raise its refusal. The view shows its effect by then."""
        key = secrets.token_hex(16)
        return self._exchange({"id": key, **command}, lambda frame: frame.get("id") == key)

    def catch_up(self) -> None:
        """Apply all that has happened so far. The server answers a ping after the changes that it has already sent."""
        self._exchange({"type": "ping"}, lambda frame: frame["type"] == "pong")

    def wait(self) -> None:
        """Wait until the view may have changed."""
        try:
            if self._socket:
                self._receive(self._socket, None)
                return
        except ConnectionClosed:
            self._hang_up()
        self.catch_up()

    def close(self) -> None:
        self.is_closed = True
        self._hang_up()

    def _exchange(self, message: Json, is_answer: Callable[[Json], bool]) -> Json:
        if self.is_closed:
            raise Refusal("seat_closed")
        failure = Refusal("unreachable")
        for _ in _attempts(self._patience):
            try:
                socket = self._socket or self._connect()
                socket.send(json.dumps(message))
                while not is_answer(frame := self._receive(socket, _ANSWER_SECONDS)):
                    pass
            except (ConnectionClosed, InvalidHandshake, OSError):
                self._hang_up()
                continue
            if frame["type"] != "refusal":
                return frame
            failure = _refusal(frame)
            if not _is_temporary(frame["status"]):
                break
        raise failure

    def _connect(self) -> ClientConnection:
        url = f"ws{self._address.removeprefix('http')}/live"
        socket = self._socket = connect(url, max_size=None, close_timeout=1, legacy=True)
        socket.send(json.dumps({"token": self._token, "version": _PROTOCOL_VERSION, "feed": "seat"}))
        self._receive(socket, _ANSWER_SECONDS)
        return socket

    def _hang_up(self) -> None:
        if self._socket:
            self._socket.close()
        self._socket = None

    def _receive(self, socket: ClientConnection, timeout: float | None) -> Json:
        frame: Json = json.loads(socket.recv(timeout))
        if frame["type"] in ("view", "change"):
            self._apply(frame)
        elif frame["type"] == "refusal" and frame["id"] is None:
            # The connection itself is refused, as when the guest has been removed or the server is full.
            self._hang_up()
            raise ConnectionClosed(None, None) if _is_temporary(frame["status"]) else _refusal(frame)
        return frame

    def _apply(self, frame: Json) -> None:
        if frame["type"] == "view":
            self.guests, self.tables, self.payouts = {}, {}, {}
        self.room |= {key: frame[key] for key in ("you", "settings", "game") if key in frame}
        self.guests |= {guest["id"]: guest for guest in frame.get("guests", ())}
        self.tables |= {table["id"]: table for table in frame.get("tables", ())}
        self.payouts |= {payout["table"]: payout for payout in frame.get("payouts", ())}
        for key in frame.get("closed_tables", ()):
            self.tables.pop(key, None)


def fetch(url: str, patience: float, *, token: str = "", body: Json | None = None) -> Json:
    """GET some JSON, or POST if there is a body. It tries again after a temporary failure, so a body needs an `id`."""
    headers = {"Content-Type": "application/json"}
    if token:
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    request, failure = Request(url, data, headers), Refusal("unreachable")
    for _ in _attempts(patience):
        try:
            with urlopen(request, timeout=_ANSWER_SECONDS) as response:
                return dict(json.load(response))
        except HTTPError as error:
            # A proxy answers with a page of its own, which is not one of the server's refusals.
            with error, suppress(ValueError, KeyError, TypeError, OSError):
                failure = _refusal(json.load(error))
            if not _is_temporary(error.code):
                break
        except (OSError, HTTPException, ValueError):
            continue
    raise failure


def _attempts(patience: float) -> Iterator[None]:
    """Yield at once, and then after longer and longer pauses, until so many seconds have passed."""
    deadline, pause = time.monotonic() + patience, _FIRST_PAUSE
    yield
    while time.monotonic() + pause < deadline:
        time.sleep(pause)
        pause = min(2 * pause, _LONGEST_PAUSE)
        yield


def _is_temporary(status: int) -> bool:
    return status == 429 or status >= 500


class _Received(Refusal):
    """A refusal in the server's own words, since a later server may have codes that this release lacks."""

    @property
    def remark(self) -> Remark:
        return self.cause


def _refusal(refused: Mapping[str, Any]) -> Refusal:
    said = Remark("client.refused", message=inert(refused["message"]))
    refusal = _Received.__new__(_Received, str(said))
    refusal.code, refusal.details, refusal.cause = refused["code"], refused["details"], said
    return refusal
