"""Plays sessions in batches, on every core, until they are done or Ctrl-C is pressed.

Threads begin the batches, and the main thread finishes and tallies them in order. So the figures depend neither on the
number of threads nor on the sizes of the batches, and an interrupted run has played the seed's first sessions.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from croupier.lab.compiler.building import counting_kernel
from croupier.lab.figures import Array
from croupier.lab.play.plan import Plan, naming
from croupier.lab.play.session import Played
from croupier.lab.sampling.engines import Engine
from croupier.lab.sampling.tally import Tally

if TYPE_CHECKING:
    from croupier.lab.sampling.processes import Processes

# The batches in hand are lost at Ctrl-C, so they are kept short.
_BATCH_SECONDS = 0.04
# To save memory a batch stays within the usual size, unless it would then be so brief that tallying it took a large
# share of the time. With a power of two, its rows would compete for the same places in the processor's caches.
_USUAL_BATCH, _LARGEST_BATCH, _BRIEFEST_SECONDS = 25_040, 100_040, 0.01
# The most sessions in hand at once, over all threads and systems. This bounds the memory.
_MOST_IN_HAND = 1 << 21
# Processes are started for plain Python if, after the first of these times, the run seems to need the second.
_JUDGED_AFTER, _WORTH_PROCESSES = 0.05, 1.5


class Begun(NamedTuple):
    """One engine's batch, how many sessions each column stands for, and the sessions that another process played."""

    batch: Array
    weights: Array
    elsewhere: Sequence[Played]


# The number of a batch's first session, and what each engine has done with it.
Batch: TypeAlias = tuple[int, list[Begun]]


class Run(NamedTuple):
    """One tally for each engine, all of the same sessions."""

    tallies: list[Tally]
    seconds: float


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run(
    engines: Sequence[Engine], seed: int, sessions: int, threads: int, progress: Callable[[int, int], object] | None
) -> Run:
    compiled = any(engine.compiled for engine in engines)
    if compiled:
        counting_kernel()  # It is loaded before the clock starts.
    tallies, size, started = [Tally()] * len(engines), 1, time.perf_counter()
    largest = min(_LARGEST_BATCH, _MOST_IN_HAND // (len(engines) * (2 * threads + 1)))
    movable = [each.plan for each in engines if not (each.compiled or each.plan.system.traits.keeps_memory)]
    processes: Processes | None = None

    def begin(first: int, count: int) -> Batch:
        return first, [_begun(engine, seed, first, count, processes) for engine in engines]

    def close_processes() -> None:
        if processes:
            processes.close()

    def batches() -> Iterator[tuple[int, int]]:
        first = 0
        # Batches shrink toward the end, so that the threads finish together.
        while count := min(size, max((sessions - first) // threads, size // 16, 1), sessions - first):
            yield first, count
            first += count

    try:
        with closing(_in_order(begin, batches(), threads, engines, close_processes)) as results:
            for first, begun in results:
                tallies = [
                    tally.adding(
                        _finished(engine, each, seed, first, len(engines)), each.weights, engine.plan, compiled
                    )
                    for engine, tally, each in zip(engines, tallies, begun, strict=True)
                ]
                done, seconds = tallies[0].sessions, time.perf_counter() - started
                size = min(_batch_size(done / max(seconds, 1e-6)), 64 * done, largest)
                is_long = seconds >= _JUDGED_AFTER and seconds * (sessions - done) / done >= _WORTH_PROCESSES
                if movable and threads > 1 and is_long and not processes:
                    processes = _started(movable, threads)
                if progress:
                    progress(done, sessions)
    except KeyboardInterrupt:
        if not tallies[0].sessions:
            raise
    return Run(tallies, time.perf_counter() - started)


def _batch_size(sessions_a_second: float) -> int:
    usual = min(sessions_a_second * _BATCH_SECONDS, _USUAL_BATCH)
    return int(max(usual, sessions_a_second * _BRIEFEST_SECONDS, 1))


def _started(plans: list[Plan], threads: int) -> "Processes":
    from croupier.lab.sampling.processes import Processes  # Few runs need Loky, so it is loaded only now.

    return Processes(plans, min(threads, 4 * usable_cores()))


def _begun(engine: Engine, seed: int, first: int, count: int, processes: "Processes | None") -> Begun:
    plan, limit = engine.plan, engine.plan.sampled_spins
    is_moved = processes and processes.can_play(plan) and not plan.system.traits.keeps_memory
    elsewhere = processes.play(plan, seed, first, count, limit) if processes and is_moved else []
    return Begun(*engine.begin_merged(seed, first, count, limit), elsewhere)


def _finished(engine: Engine, begun: Begun, seed: int, first: int, among: int) -> Array:
    limit = engine.plan.sampled_spins
    for column, played in enumerate(begun.elsewhere):
        engine.enter(begun.batch, column, played, (seed, first + column, limit))
    with naming(engine.plan.system, among):
        return engine.finish(begun.batch, seed, first, limit)


def _in_order(
    begin: Callable[[int, int], Batch],
    batches: Iterator[tuple[int, int]],
    threads: int,
    engines: Sequence[Engine],
    close_processes: Callable[[], object],
) -> Generator[Batch, None, None]:
    if threads == 1:
        yield from (begin(*batch) for batch in batches)
        return
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[Batch]] = deque()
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
        # The threads may be waiting for the processes, so those are ended first.
        close_processes()
        pool.shutdown(cancel_futures=True)
        for engine in engines:
            engine.resume()
