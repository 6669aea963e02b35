"""Limits on how fast one sender may ask."""

import time

from croupier.server.refusals import TooFast
from croupier.server.setup import Rate

_MOST_SENDERS = 20_000


class Throttle:
    """A token bucket for each sender, kept as the time at which it will be full again."""

    def __init__(self, rate: Rate) -> None:
        self._cost, self._depth = 1 / rate.per_second, rate.burst / rate.per_second
        self._full_at: dict[str, float] = {}

    def check(self, sender: str) -> None:
        now = time.monotonic()
        full_at = max(self._full_at.get(sender, now), now) + self._cost
        if full_at - now > self._depth:
            raise TooFast("too_fast", "That is too many requests. Wait a moment, and send it again.")
        # Kept in order of use, so that the longest idle is the one to be forgotten.
        self._full_at.pop(sender, None)
        self._full_at[sender] = full_at
        if len(self._full_at) > _MOST_SENDERS:
            del self._full_at[next(iter(self._full_at))]
