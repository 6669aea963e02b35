"""The lab's page against a real server on loopback: one changed option, a class at once, and a bet meanwhile.

python benchmarks/lab.py
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from http.client import HTTPConnection
from itertools import count, product
from typing import Any

import psutil
from traffic.servers import Served, served

from croupier.lab.sampling.running import usable_cores
from croupier.server.limits import Limits

TURNS, BETS = 7, 200
MARTINGALE = {"kind": "simulate", "house": "french", "systems": ["martingale"]}
# A worker remembers its answers, so no two questions here have the same seed.
SEEDS = count(1)

Question = dict[str, Any]


def put(server: Served, question: Question) -> HTTPConnection:
    connection = HTTPConnection("127.0.0.1", server.port, timeout=600)
    connection.request("POST", "/web/lab/answers", json.dumps(question | {"seed": next(SEEDS)}))
    return connection


def ask(server: Served, *questions: Question) -> None:
    for question in questions:
        with closing(put(server, question)) as connection:
            last = connection.getresponse().read().split(b"data: ")[-1]
        assert "answer" in json.loads(last), last


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def cpu_seconds() -> float:
    """The server's and its workers'. It shows whether other programs had the cores."""
    return sum(sum(each.cpu_times()[:2]) for each in psutil.Process().children(recursive=True))


def pupils() -> list[list[Question]]:
    """Every choice that web/lab/lessons.js offers."""

    def question(house: str, systems: list[str], *, charts: bool = True, **terms: object) -> Question:
        return {"kind": "simulate", "house": house, "systems": systems, "terms": terms, "charts": charts}

    average = [
        [question("european", ["flat"], on=on, bankroll=str(spins), spins=spins)]
        for on, spins in product(("red", "dozen 1", "17"), (100, 1000, 10000))
    ]
    ruin = [
        [
            question(house, ["flat"], charts=False, bankroll=str(bankroll), unit=unit, goal=str(2 * bankroll))
            for house in ("no-zero", "european", "american")
        ]
        for bankroll, unit in product((10, 20, 50, 100), ("1", "5", "10"))
    ]
    doubling = [
        [question("european", ["martingale", "flat"], bankroll=bankroll, spins=spins)]
        for bankroll, spins in product(("100", "1000", "10000"), (10, 100, 1000))
    ]
    return [*average, *ruin, *doubling]


def a_changed_option(server: Served) -> tuple[str, float, float]:
    page, command = [], []
    for bankroll in map(str, range(101, 101 + TURNS)):
        line = [sys.executable, "-m", "croupier", "simulate", "martingale", "--exact", "--bankroll", bankroll]
        command.append(seconds(partial(subprocess.run, line, check=True, capture_output=True)))
        page.append(seconds(partial(ask, server, MARTINGALE | {"terms": {"bankroll": bankroll}})))
    asked, run = statistics.median(page), statistics.median(command)
    return f"A changed option: {asked:.3f} s, and the whole command {run:.3f} s", asked / run, 0.5


def a_class(server: Served, cores: int) -> tuple[str, float, float]:
    lessons = pupils()
    before = cpu_seconds()
    alone = sum(seconds(partial(ask, server, *questions)) for questions in lessons)
    between = cpu_seconds()
    with ThreadPoolExecutor(len(lessons)) as pool:
        together = seconds(lambda: list(pool.map(lambda questions: ask(server, *questions), lessons)))
    said = (
        f"{len(lessons)} pupils at once: all answered in {together:.1f} s ({cpu_seconds() - between:.1f} s of CPU), "
        f"and one by one in {alone:.1f} s ({between - before:.1f} s of CPU), over {cores} cores"
    )
    return said, together / (alone / cores), 1.5


def a_bet(server: Served) -> tuple[str, float, float]:
    room, _, (token,) = server.open_room(1, "on-demand")
    headers, ids = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}, count()

    def bets() -> list[float]:
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as connection:

            def send(**command: object) -> None:
                body = json.dumps({"id": f"bet-{next(ids)}", "table": "t1", "round": 1, **command}).encode()
                connection.request("POST", f"/api/rooms/{room}/commands", body, headers)
                response = connection.getresponse()
                assert response.status == 200, response.read()
                response.read()

            times = []
            for _ in range(BETS):
                time.sleep(0.01)
                times.append(seconds(partial(send, type="bet", slip="1 on red")))
            send(type="clear")
        return times

    quiet, busy = [], []
    for _ in range(TURNS):
        quiet += bets()
        with ExitStack() as runs:
            for _ in range(Limits().lab.jobs):
                running = runs.enter_context(closing(put(server, MARTINGALE | {"sessions": 10**12})))
                assert runs.enter_context(running.getresponse()).status == 200
            with closing(put(server, MARTINGALE)) as one_more:
                assert one_more.getresponse().status == 429, "the queue is full"
            busy += bets()
        time.sleep(1)
    calm, loaded = (1000 * statistics.quantiles(times, n=100)[-1] for times in (quiet, busy))
    return (
        f"A bet's 99th percentile: {loaded:.1f} ms with the lab's queue full, and {calm:.1f} ms quiet",
        loaded / calm,
        3,
    )


def main() -> int:
    cores, missed = min(usable_cores(), Limits().lab.workers), 0
    with served("croupier") as server:
        # Workers take turns, so each of them loads the solver and the kernels.
        for _ in range(Limits().lab.workers):
            ask(server, MARTINGALE)
        for _ in range(Limits().lab.workers):
            ask(server, MARTINGALE | {"sessions": 1000})
        for measure in (a_changed_option, partial(a_class, cores=cores), a_bet):
            said, ratio, most = measure(server)
            print(f"{said}: {ratio:.2f} times, for at most {most}{'' if ratio <= most else '  MISSED'}", flush=True)
            missed += ratio > most
    return missed


if __name__ == "__main__":
    sys.exit(main())
