"""The processes that do long work, so that none of it ever holds up a table."""

import asyncio
import ctypes
import logging
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from time import monotonic
from typing import TYPE_CHECKING, TypeVar

from croupier.rules.refusal import Refusal
from croupier.server.limits import Allowance
from croupier.server.protocol.refusals import ServerFault, TooFast

if TYPE_CHECKING:
    from pebble import ProcessPool

Done = TypeVar("Done")

# A forked worker would hold the server's sockets and locks.
_SPAWNING = multiprocessing.get_context("spawn")
_LOOK_SECONDS = 0.05
# A fresh worker is slow to start, so work that nobody wants any more is given this long to end by itself.
_GRACE_SECONDS = 5


@dataclass
class Job:
    """How far some work has got: `done` is None while it waits its turn, and then runs from 0 to 1."""

    done: float | None = None


class _Gauge(ctypes.Structure):
    """What the server and a running job share."""

    _fields_ = (("pid", ctypes.c_int64), ("done", ctypes.c_double), ("is_abandoned", ctypes.c_bool))


class Workers:
    """They start on first use. One that dies is replaced, and one whose caller is cancelled is stopped."""

    def __init__(
        self,
        allowance: Allowance,
        prepare: Callable[[], None] | None = None,
        is_stopping: Callable[[], bool] = lambda: False,
    ) -> None:
        """Each worker calls `prepare` when it starts. Once the server `is_stopping`, all work is refused."""
        self._allowance, self._prepare, self._is_stopping, self._jobs = allowance, prepare, is_stopping, 0
        # Each worker has a pool to itself, since one that dies while it is idle breaks the whole of its pool.
        self._pools: list[ProcessPool] = []
        self._gauges: list[_Gauge] = []
        self._starting = asyncio.Lock()
        # Jobs wait here and not in the pool, which ends a worker for each job that is cancelled there.
        self._idle: asyncio.Queue[int] = asyncio.Queue()

    async def run(self, work: Callable[[], Done]) -> Done:
        """`work` and what it gives or raises must pickle."""
        with self.job() as job:
            return await self.do(job, work)

    @contextmanager
    def job(self) -> Iterator[Job]:
        """A place in the queue, for work that is still to be read from a request."""
        if self._jobs >= self._allowance.jobs:
            raise TooFast("server_busy")
        self._jobs += 1
        try:
            yield Job()
        finally:
            self._jobs -= 1

    async def do(self, job: Job, work: Callable[[], Done]) -> Done:
        await asyncio.shield(self._start())
        nth = await self._idle.get()
        try:
            self._check_serving()
            if not self._pools[nth].active:
                await asyncio.shield(asyncio.to_thread(self._replace, nth))
            return await self._on_worker(nth, job, work)
        finally:
            self._idle.put_nowait(nth)

    def close(self) -> None:
        for pool in self._pools:
            pool.stop()  # type: ignore[no-untyped-call]
        for pool in self._pools:
            pool.join()

    async def _on_worker(self, nth: int, job: Job, work: Callable[[], Done]) -> Done:
        gauge = self._gauges[nth]
        gauge.pid, gauge.done, gauge.is_abandoned = 0, 0, False
        running: asyncio.Future[Done] = asyncio.wrap_future(self._pools[nth].schedule(_run_job, [work]))
        try:
            return await self._watched(running, gauge, job)
        except asyncio.CancelledError:
            gauge.is_abandoned = True
            await asyncio.wait([running], timeout=_GRACE_SECONDS)
            raise
        finally:
            if not running.cancel():
                running.exception()  # So that a failure which nobody wants is not logged.

    async def _watched(self, running: "asyncio.Future[Done]", gauge: _Gauge, job: Job) -> Done:
        from pebble import ProcessExpired

        seconds, megabytes, began = self._allowance.seconds, self._allowance.megabytes, monotonic()
        while not running.done():
            self._check_serving()
            job.done = gauge.done
            if monotonic() - began > seconds:
                raise Refusal("took_too_long", limit=seconds)
            if megabytes and gauge.pid and _bytes_held(gauge.pid) > megabytes * 10**6:
                raise Refusal("took_too_much", limit=megabytes)
            await asyncio.wait([running], timeout=_LOOK_SECONDS)
        if isinstance(death := running.exception(), ProcessExpired | BrokenExecutor):
            logging.getLogger(__name__).error("A worker died: %r", death)
            raise ServerFault("worker_died")
        return running.result()

    def _check_serving(self) -> None:
        if self._is_stopping():
            raise TooFast("server_busy.stopping")

    async def _start(self) -> None:
        async with self._starting:
            for nth in range(len(self._pools), min(os.cpu_count() or 1, self._allowance.workers)):
                self._gauges.append(_SPAWNING.RawValue(_Gauge))
                self._pools.append(await asyncio.to_thread(self._new_pool, nth))
                self._idle.put_nowait(nth)

    def _replace(self, nth: int) -> None:
        broken, self._pools[nth] = self._pools[nth], self._new_pool(nth)
        broken.stop()  # type: ignore[no-untyped-call]
        broken.join()

    def _new_pool(self, nth: int) -> "ProcessPool":
        from pebble import ProcessPool

        given = [self._gauges[nth], self._allowance.niceness, self._prepare]
        pool = ProcessPool(1, initializer=_set_up_worker, initargs=given, context=_SPAWNING)
        with _deaf_to_ctrl_c():
            assert pool.active, "asking starts its process"
        return pool


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl-C goes to the workers too. One that is still starting would print a traceback, unless it inherits this."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it unblocks the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _bytes_held(pid: int) -> int:
    import psutil

    with suppress(psutil.Error):
        return int(psutil.Process(pid).memory_info().rss)
    return 0


# The rest runs in a worker.
_gauge = _Gauge()


class _Abandoned(Exception):
    pass


def report_progress(done: float) -> None:
    """For work to call now and then, with a share from 0 to 1. It ends the work if nobody wants it any more."""
    if _gauge.is_abandoned:
        raise _Abandoned
    _gauge.done = done


def _run_job(work: Callable[[], Done]) -> Done:
    _gauge.pid = os.getpid()
    report_progress(0)
    return work()


def _set_up_worker(gauge: _Gauge, niceness: int, prepare: Callable[[], None] | None) -> None:
    global _gauge
    _gauge = gauge
    _give_way(niceness)
    if prepare:
        prepare()


def _give_way(niceness: int) -> None:
    import psutil

    with suppress(OSError, psutil.Error):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
        else:
            os.nice(niceness)
