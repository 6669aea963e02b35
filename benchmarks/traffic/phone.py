"""The least that can pass for a WebSocket client.

A library's client spends more on each frame than the server does, and would be all that was measured.
"""

import asyncio
import json
from typing import Any

_HANDSHAKE = (
    "GET /api/rooms/{room}/live HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
_ACCEPTED, _REFUSED = (b'{"type":"answer"', b'{"type":"view"'), b'{"type":"refusal"'


class Phone(asyncio.Protocol):
    """It has one command under way at a time, and reads no more of a broadcast than its length."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self._unread, self._to_skip, self._sent, self._upgraded = b"", 0, 0, False
        self.received = 0
        self._paid: asyncio.Future[None] | None = None
        self._reply: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    @classmethod
    async def open(cls, port: int, room: str, token: str, feed: str = "full") -> "Phone":
        transport, phone = await asyncio.get_running_loop().create_connection(cls, "127.0.0.1", port)
        phone.transport = transport
        transport.write(_HANDSHAKE.format(room=room).encode())
        await phone._reply
        if not await phone._ask({"token": token, "version": 2, "feed": feed}):
            transport.abort()
            raise ConnectionError("the server refused the hello")
        return phone

    def send(self, **command: Any) -> "asyncio.Future[bool]":
        """Whether it was accepted."""
        self._sent += 1
        return self._ask({"id": f"{self._sent:032}", "table": "t1", **command})

    def paid(self) -> "asyncio.Future[None]":
        """Done when the next payout arrives."""
        self._paid = asyncio.get_running_loop().create_future()
        return self._paid

    def flood(self, times: int, **command: Any) -> None:
        for _ in range(0 if self.transport.is_closing() else times):
            self.send(**command).cancel()

    def data_received(self, data: bytes) -> None:
        self.received += len(data)
        if self._paid and b'"payouts"' in data:
            self._paid.set_result(None)
            self._paid = None
        data, at = self._unread + data, self._to_skip
        if not self._upgraded:
            self._upgraded = data.endswith(b"\r\n\r\n")
            self._unread = b"" if self._upgraded else data
            if self._upgraded:
                self._reply.set_result(True)
            return
        while at + 2 <= len(data):
            size, start = data[at + 1], at + 2
            if size > 125:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + min(size, len(_REFUSED)) > len(data):
                break
            if data[at] == _PING:
                self._write(_PONG, data[start : start + size])
            elif data.startswith((*_ACCEPTED, _REFUSED), start) and not self._reply.done():
                self._reply.set_result(data.startswith(_ACCEPTED, start))
            at = start + size
        self._unread, self._to_skip = data[at:], max(at - len(data), 0)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._reply.done():
            self._reply.set_exception(ConnectionError("the server hung up"))

    def _ask(self, frame: dict[str, Any]) -> "asyncio.Future[bool]":
        self._reply = asyncio.get_running_loop().create_future()
        self._write(_TEXT, json.dumps(frame, separators=(",", ":")).encode())
        return self._reply

    def _write(self, kind: int, payload: bytes) -> None:
        size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
        # A mask of zeros leaves the payload as it is.
        self.transport.write(bytes([kind]) + size + bytes(4) + payload)
