"""Tracking outages, so that no countdown runs out while players cannot reach the server."""

import time
from collections.abc import Callable

from croupier.game.room import Milliseconds

_GAP_SECONDS = 5.0


class Uptime:
    """The time `since` which this server has been answering without a break."""

    def __init__(self, clock: Callable[[], Milliseconds]) -> None:
        self._clock, self._since, self._checked = clock, clock(), time.time()

    @property
    def since(self) -> Milliseconds:
        self._since = min(self._since, self._clock())
        return self._since

    def start_again(self) -> None:
        self._since = self._clock()

    def was_interrupted(self) -> bool:
        """Whether the machine slept, stalled or had its clock set since the last call. Call it about once a second."""
        before, self._checked = self._checked, time.time()
        if interrupted := not 0 <= self._checked - before <= _GAP_SECONDS:
            self.start_again()
        return interrupted
