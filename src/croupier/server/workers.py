"""The processes that do long work, so that none of it ever holds up a table."""

import asyncio
import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from croupier.rules.refusal import Refusal
from croupier.server.limits import Limits
from croupier.server.protocol.refusals import TooFast

if TYPE_CHECKING:
    from pebble import ProcessPool

Done = TypeVar("Done")


class Workers:
    """They start on first use. One that dies is replaced, and one whose caller is cancelled is stopped."""

    def __init__(self, limits: Limits) -> None:
        self._limits, self._jobs = limits, 0
        self._pool: ProcessPool | None = None
        self._starting = asyncio.Lock()

    async def run(self, work: Callable[[], Done]) -> Done:
        """`work` and what it gives or raises must pickle."""
        if self._jobs >= self._limits.jobs:
            raise TooFast("server_busy", "The server is too busy. Try again in a moment.")
        self._jobs += 1
        try:
            async with self._starting:
                self._pool = self._pool or await asyncio.to_thread(self._start)
            return await asyncio.wrap_future(self._pool.schedule(work, timeout=self._limits.job_seconds))
        except TimeoutError:
            raise Refusal(
                "took_too_long", "That took over {limit} seconds, and was stopped.", limit=self._limits.job_seconds
            ) from None
        finally:
            self._jobs -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()

    def _start(self) -> "ProcessPool":
        from pebble import ProcessPool

        # A forked worker would hold the server's sockets and locks.
        context = multiprocessing.get_context("spawn")
        pool = ProcessPool(min(os.cpu_count() or 1, self._limits.workers), initializer=_give_way, context=context)
        assert pool.active, "asking starts its processes"
        return pool


def _give_way() -> None:
    """The tables come first when there are too few cores for both."""
    import psutil

    with suppress(OSError, psutil.Error):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
        else:
            os.nice(19)
