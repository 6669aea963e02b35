"""The server under load, beside a bare WebSocket server that only commits and broadcasts. All of it is on loopback.

python benchmarks/load.py [throughput] [latency] [traffic] [ballroom] [downloads] [nuisance] [opening] [listing]
                          [memory]
"""

import asyncio
import json
import statistics
import sys
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

import uvloop
from traffic.evening import Table, Tally
from traffic.old_rooms import listing_times, opening_times
from traffic.servers import Kind, Served, served

from croupier.server.rooms.seat_feed import SUMMARY_SECONDS

NAMES: dict[Kind, str] = {"croupier": "Croupier", "bare": "baseline"}
HASTE = 100
# Croupier's pause after a result is a second, divided by HASTE.
PAUSE = 1.5 / HASTE


def report(measure: str, figure: float, *, least: float | None = None, most: float | None = None) -> None:
    met = figure >= least if least is not None else figure <= (most or 0)
    target = f"at least {least}" if least is not None else f"at most {most}"
    print(f"  {measure}: {figure:,.2f} (target: {target}) {'met' if met else 'MISSED'}", flush=True)


@asynccontextmanager
async def full_house(server: Served, bets: int, rooms: int = 50, guests: int = 20) -> AsyncIterator[Tally]:
    """Every guest bets as fast as the answers come, so many times a round."""
    tables, tally = [await Table.open(server, guests, seed) for seed in range(rooms)], Tally()

    async def play(table: Table, nth: int) -> None:
        # A first round of another length at each table keeps them from all settling at once.
        await table.play_round(tally, 1 + nth % bets, PAUSE)
        while True:
            await table.play_round(tally, bets, PAUSE)

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play(table, nth)) for nth, table in enumerate(tables)]
        yield tally
        for task, table in zip(tasks, tables, strict=True):
            task.cancel()
            table.leave()


async def throughput() -> None:
    print("Durable bets a second: 1,000 guests in 50 rooms, ten bets each a round, SQLite")
    rates, peak = {}, 0.0
    for kind, name in NAMES.items():
        with served(kind, haste=HASTE) as server:
            if kind == "croupier":
                room, host, _ = server.open_room(0)
                server.get(f"{room}/record", host)
            async with full_house(server, bets=10) as tally:
                await asyncio.sleep(2)
                before, cpu, start = len(tally.waits), server.cpu_seconds, time.perf_counter()
                for _ in range(16):
                    await asyncio.sleep(0.5)
                    peak = max(peak, server.megabytes if kind == "croupier" else 0)
                bets, cpu = len(tally.waits) - before, server.cpu_seconds - cpu
                rates[kind] = bets / (time.perf_counter() - start)
        print(f"  {name}: {rates[kind]:,.0f}, at {cpu / bets * 1e6:.0f} µs of CPU each; {tally.refused} refused")
    report("times the baseline", rates["croupier"] / rates["bare"], least=0.27)
    report("Croupier's peak memory with its workers, MB", peak, most=400)


async def latency() -> None:
    print("99th-percentile answer: 200 guests at one table, each betting once a second, two rounds of five bets")
    worst = {}
    for kind in NAMES:
        with served(kind) as server:
            table, tally = await Table.open(server, 200, 1), Tally()
            await table.play_round(Tally(), bets=1, pause=1.05, every=1)
            for _ in range(2):
                await table.play_round(tally, bets=5, pause=1.05, every=1)
            table.leave()
        worst[kind], told = _waits(tally)
        print(f"  {NAMES[kind]}: {told}")
    report("times the baseline", worst["croupier"] / worst["bare"], most=3)


async def traffic() -> None:
    print("Kilobytes to a client on the full feed in a round, for each guest at the table, with five chips each")
    for guests in (30, 300):
        for pace in ("live", "on-demand", "timed"):
            with served("croupier", haste=5) as server:
                table = await Table.open(server, guests, 1, pace)
                # The second round has the first one's result behind it.
                for number in (2, 3):
                    sent = await table.bytes_in_a_round(pace, partial(_round_opens, server, table, number))
                table.leave()
            report(f"{guests} guests, {pace}", sent / guests / 1000, most=6)


async def _round_opens(server: Served, table: Table, number: int) -> None:
    while json.loads(server.get(table.room, table.tokens[0]))["tables"][0]["round"] < number:
        await asyncio.sleep(0.2)
    await asyncio.sleep(0.1)


class Night(NamedTuple):
    """The figures of one room on the seat feed."""

    kilobytes: float
    answer_ms: float
    result_ms: float
    joining_seconds: float
    megabytes: float


async def ballroom() -> None:
    print("One wheel, with phones on the seat feed: each guest places five chips in 20 seconds, under the real limits")
    nights = {guests: await _night(guests) for guests in (40, 100, 400, 1000)}
    with served("bare") as server:
        table, tally = await Table.open(server, 1000, 1, feed="seat"), Tally()
        await table.take_bets(tally, bets=5, every=4)
        table.leave()
    bare_ms, told = _waits(tally)
    print(f"  baseline, 1,000 guests: {told}")
    for guests in (40, 400, 1000):
        report(f"most kB to a phone in a round, {guests:,} guests", nights[guests].kilobytes, most=80)
    small, large = nights[100], nights[1000]
    slower = max(small.answer_ms, bare_ms)
    report("99th-percentile answer, times that of 100 guests or the baseline", large.answer_ms / slower, most=3)
    report("number to the last result, times that of 100 guests", large.result_ms / small.result_ms, most=12)
    report("seconds for 1,000 to join and connect from one address", large.joining_seconds, most=120)
    report("memory with 1,000 guests, MB", large.megabytes, most=400)


async def _night(guests: int) -> Night:
    with served("croupier", throttled=True) as server:
        start = time.perf_counter()
        table, tally, results = await Table.open(server, guests, 1, feed="seat"), Tally(), []
        joining = time.perf_counter() - start
        # Three quick rounds come first, so that the measured one has leaders and a history behind it.
        for every in (0, 0, 0, 4):
            before = table.received
            await table.take_bets(tally if every else Tally(), bets=5, every=every)
            await asyncio.sleep(1)
            results.append(await table.time_result())
            await asyncio.sleep(SUMMARY_SECONDS + 1)
        most = max(now - earlier for now, earlier in zip(table.received, before, strict=True))
        answer_ms, told = _waits(tally)
        night = Night(most / 1000, answer_ms, statistics.median(results) * 1000, joining, server.megabytes)
        table.leave()
    print(f"  {guests:,} guests: {told}; the last result after {night.result_ms:.0f} ms", flush=True)
    return night


async def downloads() -> None:
    print("Answers at a table of 30 who bet twice a second, while 30 guests elsewhere download a record of 200 rounds")
    with served("croupier", haste=HASTE) as server, ThreadPoolExecutor(30) as pool:
        other, table = await Table.open(server, 30, 1), await Table.open(server, 30, 2)
        for _ in range(200):
            await other.play_round(Tally(), bets=5, pause=PAUSE)
        end = json.loads(server.get(other.room, other.tokens[0]))["seq"]
        calm, troubled = Tally(), Tally()
        await table.play_round(calm, bets=30, pause=1, every=0.5)
        # Each asks for another length, so that no two can share the work.
        start, asked = time.perf_counter(), enumerate(other.tokens)
        jobs = [pool.submit(server.get, f"{other.room}/record?seq={end - nth}", token) for nth, token in asked]
        while not all(job.done() for job in jobs):
            await table.play_round(troubled, bets=6, pause=PAUSE, every=0.5)
        print(f"  {sum(len(job.result()) for job in jobs) / 1e6:.0f} MB in {time.perf_counter() - start:.0f} s")
        table.leave()
        other.leave()
    print(f"  quiet: {_waits(calm)[1]}\n  downloading: {_waits(troubled)[1]}")
    report("times the quiet one", _waits(troubled)[0] / _waits(calm)[0], most=3)


async def nuisance() -> None:
    print("Answers at a table of 30 who bet twice a second, under the real limits (no target)")
    with served("croupier", throttled=True) as server:
        table, calm, troubled = await Table.open(server, 30, 1), Tally(), Tally()
        await table.play_round(calm, bets=10, pause=1.05, every=0.5)
        trouble = asyncio.create_task(table.misbehave())
        await asyncio.sleep(0)
        await table.play_round(troubled, bets=10, pause=0, every=0.5)
        assert trouble.cancel(), trouble.exception()
        table.leave()
    print(f"  all behave: {_waits(calm)[1]}\n  one stalls and one floods: {_waits(troubled)[1]}")


def _waits(tally: Tally) -> tuple[float, str]:
    cuts = statistics.quantiles(tally.waits, n=100)
    worst, median = cuts[98] * 1000, cuts[49] * 1000
    return worst, f"{worst:.1f} ms at the 99th percentile, median {median:.1f} ms; {tally.refused} refused"


async def opening() -> None:
    print("Opening a room, at the worst distance from a snapshot")
    sizes = (1_000, 100_000)
    times = opening_times(*sizes)
    for rounds, (seconds, distance) in zip(sizes, times, strict=True):
        print(f"  {rounds:,} rounds: {seconds * 1000:.1f} ms, with {distance} events to replay")
    report("times the smaller room", times[1][0] / times[0][0], most=2)


async def listing() -> None:
    print("The whole of `croupier rooms`")
    few, many = listing_times(100, 10_000)
    print(f"  100 rooms: {few:.2f} s; 10,000 rooms: {many:.2f} s")
    report("times the smaller database", many / few, most=3)


async def memory() -> None:
    print("Memory as rounds pile up in 50 rooms, and as idle rooms do")
    with served("croupier", haste=HASTE) as server:
        async with full_house(server, bets=1, guests=1) as tally:
            marks = []
            for rounds in (3_000, 10_000):
                async with asyncio.timeout(300):
                    while tally.rounds < rounds:
                        await asyncio.sleep(0.1)
                marks.append(server.megabytes)
                print(f"  after {rounds:,} rounds: {marks[-1]:.1f} MB")
        for rooms in (200, 800):
            for _ in range(rooms):
                server.open_room(guests=1)
            await asyncio.sleep(1)
            marks.append(server.megabytes)
        print(f"  with 200 idle rooms: {marks[2]:.1f} MB; with 1,000: {marks[3]:.1f} MB")
    report("growth over those rounds, per cent", (marks[1] / marks[0] - 1) * 100, most=2)
    report("growth over those rooms, per cent", (marks[3] / marks[2] - 1) * 100, most=1)


if __name__ == "__main__":
    measures = {
        measure.__name__: measure
        for measure in (throughput, latency, traffic, ballroom, downloads, nuisance, opening, listing, memory)
    }
    for chosen in sys.argv[1:] or measures:
        uvloop.run(asyncio.wait_for(measures[chosen](), 600))
