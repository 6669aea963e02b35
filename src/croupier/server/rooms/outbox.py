"""The queue of frames for one WebSocket."""

import asyncio
from collections import deque

from pydantic_core import to_json
from starlette.websockets import WebSocket

from croupier.game.room import Link
from croupier.rules.refusal import Refusal
from croupier.server.protocol.incoming import GONE_SINCE_VERSION_1, PROTOCOL_VERSION, Feed
from croupier.server.protocol.outgoing import RefusalFrame, RoomView
from croupier.server.protocol.refusals import refused, status_of


class Outbox:
    """The frames that wait to be sent on one WebSocket.

    Adding a frame never blocks. A client that has more than `most_unsent` characters waiting is disconnected instead.
    The client's hello sets its `link`, `feed`, protocol `version`, and `bearer`, which is the digest of its token.
    """

    link: Link
    bearer: str
    feed: Feed
    version: int

    def __init__(self, most_unsent: int) -> None:
        self.ended = asyncio.Event()
        self._outbox: deque[str] = deque()
        self._room_left = most_unsent
        self._wake = asyncio.Event()

    def send(self, frame: str) -> None:
        if self.ended.is_set():
            return
        if self._room_left <= 0:
            self._outbox.clear()
            self.ended.set()
        else:
            self._outbox.append(frame)
            self._room_left -= len(frame)
        self._wake.set()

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
        self._wake.set()

    async def deliver(self, socket: WebSocket) -> None:
        """Send frames as they come, and close the socket after the last."""
        while self._outbox or not self.ended.is_set():
            if self._outbox:
                frame = self._outbox.popleft()
                self._room_left += len(frame)
                await socket.send({"type": "websocket.send", "text": frame})
            else:
                self._wake.clear()
                await self._wake.wait()
        await socket.close()
