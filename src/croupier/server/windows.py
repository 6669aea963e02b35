"""An event loop for Windows that goes on accepting.

Python's own closes the listening socket for good when one client resets while it is being accepted
(https://github.com/python/cpython/issues/93821). Its selector loop does not, but takes only 512 sockets.
"""

import asyncio
import socket
import sys
from typing import Any

_NETWORK_NAME_DELETED = 64


class KeepsAccepting:
    """Goes before a proactor among a class's bases."""

    def accept(self, listener: socket.socket) -> "asyncio.Future[Any]":
        return asyncio.ensure_future(self._next_client(listener))

    async def _next_client(self, listener: socket.socket) -> Any:
        while True:
            try:
                return await super().accept(listener)  # type: ignore[misc]
            except OSError as error:
                gone = isinstance(error, ConnectionError) or getattr(error, "winerror", 0) == _NETWORK_NAME_DELETED
                if not gone or listener.fileno() == -1:
                    raise


if sys.platform == "win32":

    class _Proactor(KeepsAccepting, asyncio.IocpProactor):
        pass

    def new_event_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
