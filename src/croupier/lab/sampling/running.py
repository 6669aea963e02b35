"""Plays sessions in batches, on several threads, until they are done or Ctrl-C is pressed."""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple, TypeAlias

from croupier.lab.compiler.building import counting_kernel
from croupier.lab.figures import Array
from croupier.lab.sampling.engines import Engine
from croupier.lab.sampling.tally import Tally

# What is done in a batch is lost at Ctrl-C, so batches are kept short.
_BATCH_SECONDS = 0.04
# Not a power of two, or a batch's rows would compete for the same places in the processor's caches.
_LARGEST_BATCH = 100_040
# Sessions in hand at once, over all threads and systems. This bounds the memory.
_MOST_IN_HAND = 1 << 21

Begun: TypeAlias = tuple[int, list[tuple[Array, Array]]]


class Run(NamedTuple):
    """One tally for each engine, all of the same sessions."""

    tallies: list[Tally]
    seconds: float


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(
    engines: Sequence[Engine],
    limit: int,
    seed: int,
    sessions: int,
    threads: int,
    progress: Callable[[int, int], object] | None,
) -> Run:
    compiled = any(engine.compiled for engine in engines)
    if compiled:
        counting_kernel()  # Loaded before the clock starts.
    tallies, size, started = [Tally()] * len(engines), 1, time.perf_counter()
    largest = min(_LARGEST_BATCH, _MOST_IN_HAND // (len(engines) * (2 * threads + 1)))

    def begin(first: int, count: int) -> Begun:
        return first, [engine.begin_merged(seed, first, count, limit) for engine in engines]

    def batches() -> Iterator[tuple[int, int]]:
        first = 0
        # Batches shrink toward the end, so that the threads finish together.
        while count := min(size, max((sessions - first) // threads, size // 16, 1), sessions - first):
            yield first, count
            first += count

    try:
        with closing(_in_order(begin, batches(), threads, engines)) as results:
            for first, begun in results:
                tallies = [
                    tally.adding(
                        engine.finish(batch, seed, first, limit), weights, engine.plan.bankroll, compiled=compiled
                    )
                    for engine, tally, (batch, weights) in zip(engines, tallies, begun, strict=True)
                ]
                done, seconds = tallies[0].sessions, time.perf_counter() - started
                size = max(min(int(done / max(seconds, 1e-6) * _BATCH_SECONDS), 64 * done, largest), 1)
                if progress:
                    progress(done, sessions)
    except KeyboardInterrupt:
        if not tallies[0].sessions:
            raise
    return Run(tallies, time.perf_counter() - started)


def _in_order(
    begin: Callable[[int, int], Begun], batches: Iterator[tuple[int, int]], threads: int, engines: Sequence[Engine]
) -> Generator[Begun, None, None]:
    if threads == 1:
        yield from (begin(*batch) for batch in batches)
        return
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Begun]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(begin, *batch))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BaseException:
        for engine in engines:
            engine.halt()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
