"""A room's WebSocket: a hello, then the view and its changes one way and commands the other."""

import asyncio
from contextlib import suppress
from functools import partial

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from croupier.rules.refusal import Refusal
from croupier.server.limits import Throttle, weight
from croupier.server.protocol.incoming import PROTOCOL_VERSION, AnyFrame, Hello, Ping
from croupier.server.protocol.outgoing import AnswerFrame, Pong
from croupier.server.protocol.refusals import Unauthorised, check_nesting, invalid, server_full
from croupier.server.rooms import requests
from croupier.server.rooms.dispatcher import Dispatcher
from croupier.server.rooms.outbox import Outbox
from croupier.server.rooms.requests import Reply

_FAREWELL_SECONDS = 2
_FRAME: TypeAdapter[AnyFrame] = TypeAdapter(AnyFrame)


class Connections:
    """The server's WebSockets. Each has one task that reads its frames, and one that empties its outbox."""

    def __init__(self, dispatcher: Dispatcher, throttle: Throttle) -> None:
        self._dispatcher, self._throttle, self._open = dispatcher, throttle, 0

    async def serve(self, socket: WebSocket, room: str) -> None:
        await socket.accept()
        limits = self._dispatcher.setup.limits
        outbox = Outbox(limits.unsent_bytes)
        self._open += 1
        if self._open > limits.connections:
            outbox.end(server_full(limits.connections))
        listening = asyncio.create_task(self._listen(socket, room, outbox))
        delivering = asyncio.create_task(outbox.deliver(socket))
        for task in (listening, delivering):
            task.add_done_callback(lambda _: outbox.end())
        try:
            await outbox.ended.wait()
        finally:
            self._open -= 1
            self._dispatcher.unwatch(room, outbox)
            listening.cancel()
            with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
                await asyncio.wait_for(delivering, _FAREWELL_SECONDS)
            with suppress(WebSocketDisconnect, TimeoutError, asyncio.CancelledError):
                await listening

    async def _listen(self, socket: WebSocket, room: str, outbox: Outbox) -> None:
        try:
            hello = _hello(await asyncio.wait_for(_receive(socket), self._dispatcher.setup.limits.patience_seconds))
            looking = requests.look(room, hello.token)
            outbox.bearer, outbox.feed, outbox.version = looking.bearer or "", hello.feed, hello.version
            self._throttle.check(outbox.bearer)
        except Refusal as refusal:
            outbox.end(refusal)
            return
        self._dispatcher.submit(looking, partial(self._greet, room, outbox))
        while True:
            data = await _receive(socket)
            try:
                self._throttle.check(outbox.bearer, weight(len(data)))
                check_nesting(data)
                self._take(data, room, hello.token, outbox)
            except Refusal as refusal:
                outbox.refuse(refusal, _key(data))

    def _take(self, data: str | bytes, room: str, token: str, outbox: Outbox) -> None:
        try:
            frame = _FRAME.validate_json(data)
        except ValidationError as error:
            raise invalid(error.errors()) from None
        if isinstance(frame, Ping):
            outbox.send(to_json(Pong(type="pong", now=self._dispatcher.setup.clock())).decode())
        else:
            self._dispatcher.submit(
                requests.command(room, token, outbox.bearer, frame), partial(_answer, outbox, frame.id)
            )

    def _greet(self, room: str, outbox: Outbox, reply: Reply | Refusal) -> None:
        if isinstance(reply, Refusal):
            outbox.end(reply)
        elif not outbox.ended.is_set():
            outbox.link = reply.link
            self._dispatcher.watch(room, outbox)


def _answer(outbox: Outbox, key: str, reply: Reply | Refusal) -> None:
    if isinstance(reply, Reply):
        frame: AnswerFrame = {"type": "answer", "id": key, **reply.answer}
        outbox.send(to_json(frame).decode())
        return
    outbox.refuse(reply, key)
    if isinstance(reply, Unauthorised):
        outbox.end(reply)


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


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
