"""The queue of frames for one WebSocket."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Protocol

from pydantic_core import to_json

from croupier.game.room import Link
from croupier.rules.refusal import Refusal
from croupier.server.protocol.incoming import GONE_SINCE_VERSION_1, PROTOCOL_VERSION, Feed
from croupier.server.protocol.outgoing import RefusalFrame, RoomView
from croupier.server.protocol.refusals import refused
from croupier.server.protocol.statuses import status_of

# The key under which a WebSocket's ASGI scope offers its `Wire`, among its extensions.
WIRE = "croupier.wire"


class Wire(Protocol):
    """A WebSocket's messages, as plain calls. `server/sockets.py` provides it.

    ASGI would cost a task switch for each message, and a system call for each frame.
    """

    def attach(self, on_message: Callable[[str | bytes], None], on_writable: Callable[[], None]) -> None:
        """Have `on_message` called with each message that arrives, and `on_writable` when a slow client catches up."""

    def write(self, frames: Iterable[str]) -> bool:
        """Send text frames in one write. If the client is behind with its reading, send none and return False."""


class Outbox:
    """The frames that wait to be sent on one WebSocket.

    Those that are added in one turn of the event loop go out together, as a change and its answer do. Adding a frame
    never blocks. A client that has more than `most_unsent` characters waiting is disconnected instead.

    The client's hello sets its `link`, `feed`, protocol `version`, and `bearer`, which is the digest of its token.
    """

    link: Link
    bearer: str
    feed: Feed
    version: int

    def __init__(self, wire: Wire, most_unsent: int) -> None:
        self.ended = asyncio.Event()
        self._wire, self._most_unsent = wire, most_unsent
        self._frames: list[str] = []
        self._unsent = 0
        self._soon = asyncio.get_running_loop().call_soon

    def send(self, frame: str) -> None:
        if self.ended.is_set():
            return
        if self._unsent >= self._most_unsent:
            self._frames.clear()
            self.ended.set()
            return
        if not self._frames:
            self._soon(self.flush)
        self._frames.append(frame)
        self._unsent += len(frame)

    def flush(self) -> None:
        """Write the waiting frames, if the client is ready for them."""
        if self._frames and self._wire.write(self._frames):
            self._frames, self._unsent = [], 0

    def send_view(self, view: RoomView) -> None:
        """Send a view with the server's version of the protocol, and tell an older client what it will not find."""
        view["version"] = PROTOCOL_VERSION
        if self.version < PROTOCOL_VERSION:
            view["gone"] = GONE_SINCE_VERSION_1
        self.send(to_json(view).decode())

    def refuse(self, refusal: Refusal, key: str | None = None) -> None:
        frame: RefusalFrame = {"type": "refusal", "id": key, "status": status_of(refusal), **refused(refusal)}
        self.send(to_json(frame).decode())

    def end(self, reason: Refusal | None = None) -> None:
        if reason:
            self.refuse(reason)
        self.ended.set()
