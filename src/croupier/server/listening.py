"""Putting the application on a port."""

import errno
import socket

import uvicorn

from croupier.rules.refusal import Refusal
from croupier.server.app import create_app
from croupier.server.setup import Setup
from croupier.store.database import Database


def listen(port: int, *, lan: bool = False) -> socket.socket:
    """Take the port first, so that a busy one is a plain message, and early visitors wait instead of failing."""
    try:
        return socket.create_server(("0.0.0.0" if lan else "127.0.0.1", port), backlog=2048)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal("port_busy", "Port {port} is in use. Give --port another.", port=port) from None
        raise Refusal(
            "port_refused", "Port {port} cannot be used: {cause}.", port=port, cause=str(error.strerror)
        ) from None


def web_server(database: Database, setup: Setup) -> uvicorn.Server:
    return uvicorn.Server(
        uvicorn.Config(
            create_app(database, setup),
            log_level="warning",
            access_log=False,
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=setup.limits.message_bytes,
            # Compression would be done again for each watcher of a broadcast.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=3,
        )
    )
