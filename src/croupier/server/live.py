"""A room's WebSocket: a hello, then the view and its changes one way and commands the other."""

import asyncio
from contextlib import suppress
from functools import partial

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json
from starlette.websockets import WebSocket, WebSocketDisconnect

from croupier.rules.refusal import Refusal
from croupier.server import requests
from croupier.server.floor import Floor
from croupier.server.incoming import PROTOCOL_VERSION, AnyFrame, Hello, Ping
from croupier.server.outgoing import AnswerFrame, Pong
from croupier.server.refusals import Unauthorised, check_nesting, invalid, server_full
from croupier.server.requests import Reply
from croupier.server.throttle import Throttle, weight
from croupier.server.watcher import Watcher

_FAREWELL_SECONDS = 2
_FRAME: TypeAdapter[AnyFrame] = TypeAdapter(AnyFrame)


class Connections:
    def __init__(self, floor: Floor, throttle: Throttle) -> None:
        self._floor, self._throttle, self._open = floor, throttle, 0

    async def serve(self, socket: WebSocket, room: str) -> None:
        await socket.accept()
        limits = self._floor.setup.limits
        watcher = Watcher(limits.unsent_bytes)
        self._open += 1
        if self._open > limits.connections:
            watcher.end(server_full(limits.connections))
        listening = asyncio.create_task(self._listen(socket, room, watcher))
        delivering = asyncio.create_task(watcher.deliver(socket))
        for task in (listening, delivering):
            task.add_done_callback(lambda _: watcher.end())
        try:
            await watcher.ended.wait()
        finally:
            self._open -= 1
            self._floor.unwatch(room, watcher)
            listening.cancel()
            with suppress(WebSocketDisconnect, TimeoutError, RuntimeError):
                await asyncio.wait_for(delivering, _FAREWELL_SECONDS)
            with suppress(WebSocketDisconnect, TimeoutError, asyncio.CancelledError):
                await listening

    async def _listen(self, socket: WebSocket, room: str, watcher: Watcher) -> None:
        try:
            token = _token(await asyncio.wait_for(_receive(socket), self._floor.setup.limits.patience_seconds))
            hello = requests.look(room, token)
            watcher.bearer = hello.bearer or ""
            self._throttle.check(watcher.bearer)
        except Refusal as refusal:
            watcher.end(refusal)
            return
        self._floor.submit(hello, partial(self._greet, room, watcher))
        while True:
            data = await _receive(socket)
            try:
                self._throttle.check(watcher.bearer, weight(len(data)))
                check_nesting(data)
                self._take(data, room, token, watcher)
            except Refusal as refusal:
                watcher.refuse(refusal, _key(data))

    def _take(self, data: str | bytes, room: str, token: str, watcher: Watcher) -> None:
        try:
            frame = _FRAME.validate_json(data)
        except ValidationError as error:
            raise invalid(error.errors()) from None
        if isinstance(frame, Ping):
            watcher.send(to_json(Pong(type="pong", now=self._floor.setup.clock())).decode())
        else:
            self._floor.submit(requests.command(room, token, frame), partial(_answer, watcher, frame.id))

    def _greet(self, room: str, watcher: Watcher, reply: Reply | Refusal) -> None:
        if isinstance(reply, Refusal):
            watcher.end(reply)
        elif not watcher.ended.is_set():
            watcher.link = reply.link
            self._floor.watch(room, watcher)


def _answer(watcher: Watcher, key: str, reply: Reply | Refusal) -> None:
    if isinstance(reply, Reply):
        frame: AnswerFrame = {"type": "answer", "id": key, **reply.answer}
        watcher.send(to_json(frame).decode())
        return
    watcher.refuse(reply, key)
    if isinstance(reply, Unauthorised):
        watcher.end(reply)


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""


def _token(data: str | bytes) -> str:
    try:
        hello = Hello.model_validate_json(data)
    except ValidationError as error:
        raise invalid(error.errors()) from None
    if hello.version != PROTOCOL_VERSION:
        raise Refusal(
            "wrong_version", "This server speaks version {version} of the protocol.", version=PROTOCOL_VERSION
        )
    return hello.token


def _key(data: str | bytes) -> str | None:
    """The id of a frame that was refused, if it has one."""
    try:
        key = from_json(data)["id"]
    except (ValueError, TypeError, KeyError):
        return None
    return key if isinstance(key, str) else None
