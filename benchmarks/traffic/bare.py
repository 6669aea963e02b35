"""The baseline: a WebSocket server that only commits each message, grouped, and broadcasts it to its room.

It runs on Croupier's libraries, with its database settings and its size of group.
"""

import asyncio
import json
from collections import defaultdict, deque
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import uvicorn
from fastapi import FastAPI, WebSocket, WebSocketDisconnect
from sqlalchemy import Column, Integer, MetaData, Table, Text, insert

from croupier.server.rooms.dispatcher import LARGEST_GROUP
from croupier.store.sqlite import SQLite

MESSAGES = Table(
    "messages", MetaData(), Column("seq", Integer, primary_key=True), Column("room", Text), Column("body", Text)
)
ANSWER = json.dumps({"type": "answer"}, separators=(",", ":"))


class Bare:
    """A room's messages of one group go out as one frame, as Croupier's do. The seat feed gets only answers."""

    def __init__(self, path: Path) -> None:
        self.store = SQLite(path, create=True, serving=True)
        self.rooms: dict[str, set[WebSocket]] = defaultdict(set)
        self.waiting: deque[tuple[str, str, WebSocket]] = deque()
        self.wake = asyncio.Event()
        with self.store.engine.connect() as connection:
            self.store.adopt(connection)
            MESSAGES.create(connection)

    async def live(self, socket: WebSocket, room: str) -> None:
        await socket.accept()
        hello = json.loads(await socket.receive_text())
        await socket.send_text('{"type":"view"}')
        if hello["feed"] == "full":
            self.rooms[room].add(socket)
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                self.waiting.append((room, await socket.receive_text(), socket))
                self.wake.set()
        self.rooms[room].discard(socket)

    async def serve(self) -> None:
        writer = ThreadPoolExecutor(1)
        while await self.wake.wait():
            self.wake.clear()
            while self.waiting:
                group = [self.waiting.popleft() for _ in range(min(len(self.waiting), LARGEST_GROUP))]
                rows = [{"room": room, "body": body} for room, body, _ in group]
                await asyncio.get_running_loop().run_in_executor(writer, self.commit, rows)
                with suppress(WebSocketDisconnect, RuntimeError):
                    await self.publish(group)

    def commit(self, rows: list[dict[str, str]]) -> None:
        with self.store.engine.connect() as connection:
            connection.exec_driver_sql(self.store.begin_writing)
            connection.execute(insert(MESSAGES), rows)
            connection.commit()

    async def publish(self, group: list[tuple[str, str, WebSocket]]) -> None:
        frames: dict[object, list[tuple[str, str, WebSocket]]] = defaultdict(list)
        for message in group:
            frames[message[0]].append(message)
        for messages in frames.values():
            frame = "\n".join(body for _, body, _ in messages)
            for socket in list(self.rooms[messages[0][0]]):
                await socket.send_text(frame)
            for _, _, sender in messages:
                await sender.send_text(ANSWER)


def bare_server(path: Path) -> uvicorn.Server:
    bare = Bare(path)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        task = asyncio.create_task(bare.serve())
        yield
        task.cancel()

    app = FastAPI(lifespan=lifespan)
    app.websocket("/api/rooms/{room}/live")(bare.live)
    return uvicorn.Server(uvicorn.Config(app, log_level="error", ws="websockets-sansio", ws_per_message_deflate=False))
