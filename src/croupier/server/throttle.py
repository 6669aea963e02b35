"""Limits on how fast one sender may ask."""

from time import monotonic

from croupier.server.refusals import too_fast
from croupier.server.setup import Rate

_MOST_SENDERS = 20_000


def weight(size: int) -> int:
    """A long message counts as several, since it is the work of several."""
    return 1 + size // 1000


class Throttle:
    """A token bucket for each sender, kept as the time at which it will be full again."""

    def __init__(self, rate: Rate) -> None:
        self._cost, self._depth = 1 / rate.per_second, rate.burst / rate.per_second
        self._full_at: dict[str, float] = {}

    def check(self, sender: str, requests: int = 1) -> None:
        now = monotonic()
        owed = max(self._full_at.get(sender, now) - now, 0) + requests * self._cost
        if owed > self._depth:
            raise too_fast()
        # Kept in order of use, so that the longest idle is the one to be forgotten.
        self._full_at.pop(sender, None)
        self._full_at[sender] = now + owed
        if len(self._full_at) > _MOST_SENDERS:
            del self._full_at[next(iter(self._full_at))]
