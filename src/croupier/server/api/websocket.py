"""A room's WebSocket: a hello, then the view and its changes one way and commands the other."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from croupier.rules.refusal import Refusal
from croupier.server.limits import Throttle, weight
from croupier.server.protocol.incoming import PROTOCOL_VERSION, AnyFrame, Hello, Ping
from croupier.server.protocol.outgoing import AnswerFrame, Pong
from croupier.server.protocol.refusals import Unauthorised, check_nesting, fault, server_full
from croupier.server.protocol.validation import invalid
from croupier.server.rooms import requests
from croupier.server.rooms.dispatcher import Dispatcher
from croupier.server.rooms.outbox import WIRE, Outbox, Wire
from croupier.server.rooms.requests import Reply

_FAREWELL_SECONDS = 2
_FRAME: TypeAdapter[AnyFrame] = TypeAdapter(AnyFrame)

logger = logging.getLogger("croupier")


class Connections:
    """The server's WebSockets. ASGI opens and closes each, and its messages pass over its `Wire`."""

    def __init__(self, dispatcher: Dispatcher, throttle: Throttle) -> None:
        self._dispatcher, self._throttle, self._open = dispatcher, throttle, 0
        self._arrived: list[tuple[_Visit, str | bytes]] = []

    async def serve(self, socket: WebSocket, room: str) -> None:
        limits = self._dispatcher.setup.limits
        wire: Wire = socket.scope["extensions"][WIRE]
        outbox = Outbox(wire, limits.unsent_bytes)
        visit = _Visit(self._dispatcher, self._throttle, room, outbox)
        wire.attach(partial(self._arrive, visit), outbox.flush)
        await socket.accept()
        self._open += 1
        if self._open > limits.connections:
            outbox.end(server_full(limits.connections))
        patience = asyncio.get_running_loop().call_later(limits.patience_seconds, visit.end_if_silent)
        # All that ASGI has left to report is that the client has gone.
        leaving = asyncio.create_task(socket.receive())
        leaving.add_done_callback(lambda _: outbox.end())
        try:
            await outbox.ended.wait()
        finally:
            self._open -= 1
            self._dispatcher.unwatch(room, outbox)
            patience.cancel()
            leaving.cancel()
            outbox.flush()
            with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
                await asyncio.wait_for(socket.close(), _FAREWELL_SECONDS)

    def _arrive(self, visit: "_Visit", data: str | bytes) -> None:
        """Keep a message for the end of this turn of the event loop. Many are read faster together than apart."""
        if not self._arrived:
            asyncio.get_running_loop().call_soon(self._take_arrivals)
        self._arrived.append((visit, data))

    def _take_arrivals(self) -> None:
        arrived, self._arrived = self._arrived, []
        for visit, data in arrived:
            visit.take(data)


class _Visit:
    """One client's side of a WebSocket. Its first message is the hello, and the rest are commands and pings."""

    def __init__(self, dispatcher: Dispatcher, throttle: Throttle, room: str, outbox: Outbox) -> None:
        self._dispatcher, self._throttle, self._room, self._outbox = dispatcher, throttle, room, outbox
        self._token: str | None = None

    def end_if_silent(self) -> None:
        if self._token is None:
            self._outbox.end()

    def take(self, data: str | bytes) -> None:
        if self._outbox.ended.is_set():
            return
        try:
            if self._token is None:
                self._take_hello(data)
            else:
                self._take_frame(data, self._token)
        except Refusal as refusal:
            if self._token is None:
                self._outbox.end(refusal)
            else:
                self._outbox.refuse(refusal, _key(data))
        except Exception:
            logger.exception("A message to room %s failed", self._room)
            self._outbox.end(fault())

    def _take_hello(self, data: str | bytes) -> None:
        hello, outbox = _hello(data), self._outbox
        looking = requests.look(self._room, hello.token)
        outbox.bearer, outbox.feed, outbox.version = looking.bearer or "", hello.feed, hello.version
        self._throttle.check(outbox.bearer)
        self._token = hello.token
        self._dispatcher.submit(looking, self._greet)

    def _take_frame(self, data: str | bytes, token: str) -> None:
        outbox = self._outbox
        self._throttle.check(outbox.bearer, weight(len(data)))
        check_nesting(data)
        try:
            frame = _FRAME.validate_json(data)
        except ValidationError as error:
            raise invalid(error.errors()) from None
        if isinstance(frame, Ping):
            outbox.send(to_json(Pong(type="pong", now=self._dispatcher.setup.clock())).decode())
        else:
            request = requests.command(self._room, token, outbox.bearer, frame)
            self._dispatcher.submit(request, partial(_answer, outbox, frame.id))

    def _greet(self, reply: Reply | Refusal) -> None:
        if isinstance(reply, Refusal):
            self._outbox.end(reply)
        elif not self._outbox.ended.is_set():
            self._outbox.link = reply.link
            self._dispatcher.watch(self._room, self._outbox)


def _answer(outbox: Outbox, key: str, reply: Reply | Refusal) -> None:
    if isinstance(reply, Reply):
        frame: AnswerFrame = {"type": "answer", "id": key, **reply.answer}
        outbox.send(to_json(frame).decode())
        return
    outbox.refuse(reply, key)
    if isinstance(reply, Unauthorised):
        outbox.end(reply)


def _hello(data: str | bytes) -> Hello:
    try:
        hello = Hello.model_validate_json(data)
    except ValidationError as error:
        raise invalid(error.errors()) from None
    if not 1 <= hello.version <= PROTOCOL_VERSION:
        raise Refusal("wrong_version", version=PROTOCOL_VERSION)
    return hello


def _key(data: str | bytes) -> str | None:
    """The id of a frame that was refused, if it has one."""
    try:
        key = from_json(data)["id"]
    except (ValueError, TypeError, KeyError):
        return None
    return key if isinstance(key, str) else None
