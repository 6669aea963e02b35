"""A real server in a process of its own, which can be killed. It is forked ready loaded, so it starts quickly."""

import multiprocessing
import os
import random
import signal
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import event

from croupier.server.run import listen, run, web_server
from croupier.store.database import Database
from tests.game.party import HOUSES, seed_for
from tests.serving import Server

BEFORE_COMMIT, AFTER_COMMIT = 1, 2

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["tests.server.preloaded"])


class Clock:
    """It stands still until it is moved, and any number of servers can share it."""

    def __init__(self):
        self._now = PROCESSES.RawValue("q", 1_800_000_000_000)

    def __call__(self):
        return self._now.value

    def skip(self, seconds):
        self._now.value += round(seconds * 1000)


@dataclass
class Seeds:
    """A round that opens at a given time draws the same number, however often its server has died."""

    clock: Clock
    number_at: object

    def __call__(self):
        return seed_for(str(self.number_at(self.clock())), HOUSES["french"].wheel, self.clock())


@dataclass
class DistinctSeeds(Seeds):
    """The same numbers, from seeds that never repeat, as a game and a round that begin at one moment need."""

    made: int = 0

    def __call__(self):
        self.made += 1
        return seed_for(str(self.number_at(self.clock())), HOUSES["french"].wheel, (self.clock(), self.made))


def often_zero(now):
    chance = random.Random(now)
    return chance.choice((0, chance.randint(0, 36), chance.randint(1, 36)))


class MortalServer(Server):
    """`stop` kills it. Its port stays open meanwhile, so that visitors wait for the next life.

    With `doom`, it dies on one side of the commit of its next write.
    """

    def __init__(self, db, clock=None, number_at=often_zero, seeds=Seeds, **setup):
        super().__init__(db)
        self.clock = clock or Clock()
        self.setup = replace(self.setup, clock=self.clock, new_seed=seeds(self.clock, number_at), **setup)
        self._doom = PROCESSES.RawValue("b")
        self.listener = listen(0)
        self.port = self.listener.getsockname()[1]
        self._log = tempfile.NamedTemporaryFile(prefix="croupier-log-")  # noqa: SIM115 - closed on exit

    def __exit__(self, *_):
        super().__exit__()
        print(self.log, end="")
        self.listener.close()
        self._log.close()

    @property
    def log(self):
        return Path(self._log.name).read_text()

    def start(self):
        self._doom.value = 0
        arguments = self.db, self.setup, self.listener, self._doom, self._log.name
        self.process = PROCESSES.Process(target=_live, args=arguments)
        self.process.start()

    def stop(self):
        self.process.kill()
        self.process.join()

    def doom(self, when):
        self._doom.value = when

    def skip(self, seconds):
        self.clock.skip(seconds)


def _live(db, setup, listener, doom, log):
    class Doomed(Database):
        @contextmanager
        def writing(self):
            statements = []
            with super().writing() as connection:
                event.listen(connection, "before_cursor_execute", lambda *call: statements.append(call[2]))
                yield connection
                when = doom.value if any(text.startswith("INSERT INTO events") for text in statements) else 0
                die_if(when == BEFORE_COMMIT)
            die_if(when == AFTER_COMMIT)

    def die_if(due):
        if due:
            os.kill(os.getpid(), signal.SIGKILL)

    os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), 2)
    with Doomed(db, serving=True) as database:
        run(web_server(database, setup), listener)
