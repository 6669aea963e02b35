"""The lab's page against a real server on loopback: a changed option, a class at once, and a table meanwhile.

python benchmarks/lab.py
"""

import json
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count, product
from typing import Any

import psutil
from traffic.servers import Served, served

from croupier.lab.sampling.running import usable_cores
from croupier.server.limits import Limits

TURNS, BETS, FOLLOWED = 7, 200, 500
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


@contextmanager
def queue_full(server: Served) -> Iterator[None]:
    with ExitStack() as runs:
        for _ in range(Limits().lab.jobs):
            running = runs.enter_context(closing(put(server, MARTINGALE | {"sessions": 10**12})))
            assert runs.enter_context(running.getresponse()).status == 200
        with closing(put(server, MARTINGALE)) as one_more:
            assert one_more.getresponse().status == 429, "the queue is full"
        yield
    time.sleep(1)


class Guest:
    """A guest at a table of their own, who times the server's answers."""

    def __init__(self, server: Served) -> None:
        self.room, _, (token,) = server.open_room(1, "on-demand")
        self.port, self.ids = server.port, count()
        self.headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}

    def times(self, path: str, bodies: list[Question]) -> list[float]:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:

            def send(body: bytes) -> None:
                connection.request("POST", path, body, self.headers)
                response = connection.getresponse()
                assert response.status == 200, response.read()
                response.read()

            times = []
            for body in bodies:
                time.sleep(0.01)
                times.append(seconds(partial(send, json.dumps(body).encode())))
        return times

    def bets(self) -> list[float]:
        commands = [{"type": "bet", "slip": "1 on red"}] * BETS + [{"type": "clear"}]
        bodies = [{"id": f"bet-{next(self.ids)}", "table": "t1", "round": 1, **each} for each in commands]
        return self.times(f"/api/rooms/{self.room}/commands", bodies)[:-1]

    def next_bets(self, system: str) -> list[float]:
        """A new session that is taken up after `FOLLOWED` spins, and goes on one spin at a time, as on the page."""
        pockets = list(map(str, random.Random(next(SEEDS)).choices(range(37), k=FOLLOWED + BETS)))
        asked = {"system": system, "terms": {"bankroll": "1000000"}}
        bodies = [asked | {"spins": " ".join(pockets[: FOLLOWED + more])} for more in range(BETS)]
        return self.times(f"/web/follow/rooms/{self.room}/tables/t1/next", bodies)


def a_bet(server: Served) -> tuple[str, float, float]:
    guest, quiet, busy = Guest(server), [], []
    for _ in range(TURNS):
        quiet += guest.bets()
        with queue_full(server):
            busy += guest.bets()
    calm, loaded = (1000 * statistics.quantiles(times, n=100)[-1] for times in (quiet, busy))
    return (
        f"A bet's 99th percentile: {loaded:.1f} ms with the lab's queue full, and {calm:.1f} ms quiet",
        loaded / calm,
        3,
    )


def the_next_bet(server: Served, *, is_busy: bool) -> tuple[str, float, float]:
    """The slower of a system in Python and a steps file. The first answer of a session has to play all its spins."""
    guest = Guest(server)
    guest.next_bets("flat")  # This starts the workers.
    with queue_full(server) if is_busy else ExitStack():
        bet, sessions = statistics.median(guest.bets()), [guest.next_bets(each) for each in ("martingale", "kavouras")]
    median, first = max(map(statistics.median, sessions)), max(times[0] for times in sessions)
    said = (
        f"The next bet after {FOLLOWED} spins, {'with the queue full' if is_busy else 'quiet'}: {1000 * median:.1f} ms "
        f"at the median ({1000 * first:.0f} ms at first), and a bet {1000 * bet:.1f} ms"
    )
    return said, median / bet, 3


def main() -> int:
    cores, missed = min(usable_cores(), Limits().lab.workers), 0
    with served("croupier") as server:
        # Workers take turns, so each of them loads the solver and the kernels.
        for _ in range(Limits().lab.workers):
            ask(server, MARTINGALE)
        for _ in range(Limits().lab.workers):
            ask(server, MARTINGALE | {"sessions": 1000})
        following = [partial(the_next_bet, is_busy=is_busy) for is_busy in (False, True)]
        for measure in (a_changed_option, partial(a_class, cores=cores), a_bet, *following):
            said, ratio, most = measure(server)
            print(f"{said}: {ratio:.2f} times, for at most {most}{'' if ratio <= most else '  MISSED'}", flush=True)
            missed += ratio > most
    return missed


if __name__ == "__main__":
    sys.exit(main())
