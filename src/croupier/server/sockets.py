"""Limits on a connection itself, which the application cannot see: clients that stall, dawdle or flood.

uvicorn has none of these, so its two protocols are extended with them. That reaches into parts that are not a stable
interface, and is why pyproject.toml holds uvicorn to one minor version. Nothing supported would do:

- ASGI hears of a request only once its headers are whole, and never of a ping or a fragment.
- ASGI can close a connection but not abort it, and closing waits for ever on a client that does not read.
- uvicorn's options time an idle connection between requests, but not one that trickles a request.
- A protocol wrapped around uvicorn's is dropped on the upgrade to a WebSocket, and cannot tell a slow request from a
  slow answer.

The WebSocket protocol is also the `Wire` of `rooms/outbox.py`, which carries messages more cheaply than ASGI can.
"""

import asyncio
import struct
from collections.abc import Callable, Iterable, Iterator
from http import HTTPStatus
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode
from websockets.http11 import Request
from websockets.protocol import State

from croupier.rules.refusal import Refusal
from croupier.server.guard import refusal_response
from croupier.server.limits import Limits, Rate, Throttle, weight
from croupier.server.protocol.refusals import TooFast, TooLarge, TooSlow, server_full, too_fast
from croupier.server.rooms.outbox import WIRE

# One read can hold tens of thousands of tiny messages, so it is taken in pieces, and a flood is cut off early in it.
_PIECE = 2048
_MOST_PIPELINED = 32
_FINAL_TEXT = 0x81


class _Watched(asyncio.Protocol):
    """Every so often a connection is looked at, and it is cut if it has got nowhere since the last look."""

    transport: asyncio.Transport
    connections: set[Any]

    def __init__(self, limits: Limits, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._limits, self._unsent = limits, 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._look_later()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def resume_writing(self) -> None:
        self._unsent = 0
        super().resume_writing()

    def _pieces(self, data: bytes) -> Iterator[bytes]:
        for start in range(0, len(data), _PIECE):
            if self in self.connections and not self.transport.is_closing():
                yield data[start : start + _PIECE]

    def _look_later(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(self._limits.patience_seconds, self._look)

    def _look(self) -> None:
        before, self._unsent = self._unsent, self.transport.get_write_buffer_size()
        self._look_later()
        if 0 < before <= self._unsent:
            # `close` would wait for ever to send what is left.
            self.transport.abort()


class HttpSocket(_Watched, HttpToolsProtocol):
    # All of the request so far that is not its body, which the guard limits.
    _head_bytes = 0
    _overdue = False
    _earlier: tuple[Any, ...] = ()

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if len(self.connections) > self._limits.sockets:
            self._refuse(server_full(self._limits.sockets))

    def data_received(self, data: bytes) -> None:
        limit = self._limits.header_bytes
        for piece in self._pieces(data):
            self._head_bytes += len(piece)
            super().data_received(piece)
            if self._head_bytes > limit:
                self._refuse(TooLarge("too_large.headers", limit=limit))
            elif len(self.pipeline) > _MOST_PIPELINED:
                self.transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        # uvicorn tells only the latest request, and an earlier one would go on writing.
        for cycle in self._earlier:
            cycle.disconnected = True
        super().connection_lost(exc)

    def on_message_begin(self) -> None:
        self._earlier = tuple(each for each in (*self._earlier, self.cycle) if each and not each.response_complete)
        super().on_message_begin()

    def on_body(self, body: bytes) -> None:
        self._head_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def shutdown(self) -> None:
        """A run of the lab is not waited for."""
        if self.cycle and self.cycle.scope["path"].startswith("/web/lab/"):
            self.transport.close()
        else:
            super().shutdown()

    def handle_websocket_upgrade(self) -> None:
        self._timer.cancel()
        super().handle_websocket_upgrade()

    def on_response_complete(self) -> None:
        self._overdue = False
        super().on_response_complete()

    def _look(self) -> None:
        super()._look()
        answering = self.cycle is not None and not self.cycle.more_body and not self.cycle.response_complete
        if self._overdue and not answering:
            self._refuse(TooSlow("too_slow"))
        self._overdue = not answering

    def _refuse(self, refusal: Refusal) -> None:
        if self.transport.is_closing():
            return
        response = refusal_response(refusal)
        lines = [f"HTTP/1.1 {response.status_code} {HTTPStatus(response.status_code).phrase}".encode()]
        lines += [b"%s: %s" % header for header in response.raw_headers]
        self.transport.write(b"\r\n".join([*lines, b"connection: close", b"", response.body]))
        self.transport.close()


class LiveSocket(_Watched, WebSocketsSansIOProtocol):
    """A sender who is over the rate has each command refused. One who keeps up twice the rate is cut off here."""

    def __init__(self, limits: Limits, **arguments: Any) -> None:
        super().__init__(limits, **arguments)
        self._throttle = Throttle(Rate(2 * limits.per_link.per_second, 2 * limits.per_link.burst))
        self.attach(_ignore, _ignore)

    def attach(self, on_message: Callable[[str | bytes], None], on_writable: Callable[[], None]) -> None:
        self._on_message, self._on_writable = on_message, on_writable

    def write(self, frames: Iterable[str]) -> bool:
        if not self.writable.is_set():
            return False
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            parts: list[bytes] = []
            for payload in map(str.encode, frames):
                parts += _text_header(len(payload)), payload
            self.transport.write(b"".join(parts))
        return True

    def resume_writing(self) -> None:
        super().resume_writing()
        self._on_writable()

    def connection_lost(self, exc: Exception | None) -> None:
        # The outbox and this refer to each other, which would keep unsent frames until the garbage collector ran.
        self.attach(_ignore, _ignore)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        for piece in self._pieces(data):
            super().data_received(piece)

    def handle_events(self) -> None:
        try:
            # Pings and fragments count too, though the application never hears of them.
            for event in self.conn.events:
                self._throttle.check("", weight(len(getattr(event, "data", b""))))
        except TooFast:
            self._fail(CloseCode.POLICY_VIOLATION, str(too_fast()))
        else:
            super().handle_events()

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if not self.close_sent:
            cast(Any, self.scope)["extensions"][WIRE] = self

    def send_receive_event_to_app(self) -> None:
        data, self.frames = b"".join(self.frames), []
        if self.close_sent:
            return
        try:
            message = data.decode() if self.curr_msg_data_type == "text" else data
        except UnicodeDecodeError:
            self._fail(CloseCode.INVALID_DATA)
        else:
            self._on_message(message)

    def _fail(self, code: CloseCode, reason: str = "") -> None:
        self.conn.fail(code, reason)
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.transport.close()


def _text_header(size: int) -> bytes:
    """What goes before a server's text frame (RFC 6455, section 5.2). `websockets` would copy the payload twice."""
    if size < 126:
        return struct.pack("!BB", _FINAL_TEXT, size)
    if size < 2**16:
        return struct.pack("!BBH", _FINAL_TEXT, 126, size)
    return struct.pack("!BBQ", _FINAL_TEXT, 127, size)


def _ignore(*_: object) -> None:
    pass
