"""Worker processes for systems that run in plain Python, which threads cannot speed up.

Loky starts them without importing the caller's script again, and cloudpickle sends them a system's class even if it was
defined in a notebook. They take about half a second to start, and the main process goes on playing meanwhile.
"""

import pickle
import signal
from collections.abc import Sequence
from functools import lru_cache

import cloudpickle
from loky import ProcessPoolExecutor

from croupier.lab.play.draws import luck_of
from croupier.lab.play.plan import Plan
from croupier.lab.play.session import Played, Player
from croupier.rules.refusal import Refusal


class Processes:
    """A pool of processes that can play these plans."""

    def __init__(self, plans: Sequence[Plan], count: int) -> None:
        self._pickled = {plan: pickled for plan in plans if (pickled := _pickled(plan))}
        # Ctrl-C reaches every process of the terminal, and only the main one should act on it.
        self._pool = ProcessPoolExecutor(count, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN))
        self._started = {
            plan: self._pool.submit(_played, pickled, 0, 0, 0, 0) for plan, pickled in self._pickled.items()
        }

    def can_play(self, plan: Plan) -> bool:
        """False until a worker has loaded the plan, and for ever if none can."""
        started = self._started.get(plan)
        return bool(started and started.done() and not started.exception())

    def play(self, plan: Plan, seed: int, first: int, count: int, limit: int) -> list[Played]:
        """The sessions.

        If a pure system fails it gives none, so that the error comes from the main process, in order.
        """
        try:
            return list(self._pool.submit(_played, self._pickled[plan], seed, first, count, limit).result())
        except Refusal:
            if plan.system.traits.pure:
                return []
            raise

    def close(self) -> None:
        self._pool.shutdown(kill_workers=True)


def _pickled(plan: Plan) -> bytes | None:
    try:
        return bytes(cloudpickle.dumps(plan))
    except (pickle.PicklingError, TypeError):
        return None  # The system's file holds something, such as an open file, that cannot leave this process.


@lru_cache(256)
def _player(pickled: bytes) -> Player:
    return Player(pickle.loads(pickled), quick=True)


def _played(pickled: bytes, seed: int, first: int, count: int, limit: int) -> list[Played]:
    player = _player(pickled)
    return [player.play(luck_of(player.plan.outcomes, seed, first + nth), limit) for nth in range(count)]
