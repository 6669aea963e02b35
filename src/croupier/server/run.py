"""Putting the application on a port."""

import asyncio
import errno
import gc
import signal
import socket
import sys
from contextlib import suppress
from functools import partial
from typing import Any, cast

import uvicorn

from croupier.rules.refusal import Refusal
from croupier.server.app import create_app
from croupier.server.network import Network
from croupier.server.setup import Setup
from croupier.server.sockets import HttpSocket, LiveSocket
from croupier.store.database import Database

_SPARE_FILES = 1_000


def listen(port: int, *, lan: bool = False) -> socket.socket:
    """Take the port first, so that a busy one is a plain message, and early visitors wait instead of failing."""
    try:
        _probe("127.0.0.1" if lan else "0.0.0.0", port)
        listener = socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal("port_busy", port=port) from None
        raise Refusal("port_refused", port=port, cause=str(error.strerror)) from None
    # Connections inherit this. Without uvloop nothing else sets it, and an answer would wait behind its broadcast.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _probe(other_address: str, port: int) -> None:
    """macOS and Windows let a port be taken on all addresses and on loopback at once, by two programs."""
    with socket.socket() as probe:
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((other_address, port))


def _allow_open_files(wanted: int) -> None:
    """A process often starts with room for only 256 or 1,024 connections, though it may ask for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


class _Server(uvicorn.Server):
    """A web server that can move from loopback to all of the machine's addresses while it runs."""

    def __init__(self, config: uvicorn.Config, network: Network) -> None:
        super().__init__(config)
        self._network, self._moving = network, asyncio.Lock()
        network.open = self._open_network

    async def _open_network(self) -> None:
        """Linux does not let a port have both listeners, so one replaces the other. Open connections are unaffected."""
        async with self._moving:
            if self._network.is_open:
                return
            on_loopback = self.servers.pop()
            port = on_loopback.sockets[0].getsockname()[1]
            on_loopback.close()
            try:
                listener = listen(port, lan=True)
            except Refusal:
                await self._accept_on(listen(port))
                raise Refusal("network_refused", port=port) from None
            await self._accept_on(listener)
            self._network.is_open = True

    async def _accept_on(self, listener: socket.socket) -> None:
        protocol = partial(
            cast(Any, self.config.http_protocol_class),
            config=self.config,
            server_state=self.server_state,
            app_state=self.lifespan.state,
        )
        loop = asyncio.get_running_loop()
        self.servers.append(await loop.create_server(protocol, sock=listener, backlog=self.config.backlog))


def web_server(database: Database, setup: Setup) -> uvicorn.Server:
    _allow_open_files(setup.limits.sockets + _SPARE_FILES)
    server: uvicorn.Server = _Server(
        uvicorn.Config(
            create_app(database, setup, lambda: server.should_exit),
            loop="croupier.server.windows:new_event_loop" if sys.platform == "win32" else "auto",
            log_level="warning",
            access_log=False,
            server_header=False,
            http=cast(Any, partial(HttpSocket, setup.limits)),
            ws=cast(Any, partial(LiveSocket, setup.limits)),
            ws_max_size=setup.limits.message_bytes,
            # Compression would be done again for each receiver of a broadcast.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        ),
        setup.network,
    )
    return server


def run(server: uvicorn.Server, listener: socket.socket) -> None:
    """Serve until stopped, in a process that does nothing else."""
    # Rooms are trees of short-lived values with no cycles, so the collector's usual pace would be pure cost.
    gc.freeze()
    gc.set_threshold(20_000, 20, 10)

    def stop(*_signal: object) -> None:
        server.should_exit = True

    # uvicorn's own handler passes a signal on, and gives up at a second one with the workers and the database open.
    server.handle_exit = stop  # type: ignore[method-assign, assignment]
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, stop)
    server.run([listener])
