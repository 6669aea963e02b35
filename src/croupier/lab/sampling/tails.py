"""An allowance for the rare sessions that a sample has not seen.

Something that happens in up to 3 sessions in n can be missed by n of them, one time in twenty. How large it may be is
judged from how the largest values that were seen thin out: as a power of their size, taken on the cautious side. Where
they thin out quickly the allowance is nothing. Where each doubling is only twice as rare, as with a Martingale,
every doubling up to the most that is possible counts as much as the last.
"""

from math import inf, log, sqrt
from typing import NamedTuple

import numpy as np

from croupier.lab.figures import Array

MISSED = 3
_CAUTION, _HEAVIEST, _LIGHT = 1.3, 0.4, 1.3


class Tail(NamedTuple):
    """Past the `largest` seen, a value above x has a chance of `MISSED / sessions * (largest / x) ** power`."""

    largest: float
    power: float
    sessions: int

    @classmethod
    def of(cls, largest: Array, sessions: int) -> "Tail":
        """By Hill's estimate, from the largest values in descending order."""
        used = largest[: max(sessions // 5, 5)].astype(np.float64)
        above = used[used > used[-1]]
        if not len(above):
            return cls(float(used[0]), inf, sessions)
        power = 1 / float(np.log(above / used[-1]).mean()) if used[-1] > 0 else 0
        return cls(float(used[0]), max(power * max(1 - _CAUTION / sqrt(len(above)), 0.5), _HEAVIEST), sessions)

    @property
    def heavy(self) -> bool:
        return self.power < _LIGHT

    def chance_of(self, value: float) -> float:
        """Of an unseen session in which that value is reached."""
        return MISSED / self.sessions * (1 if value <= self.largest else float((self.largest / value) ** self.power))

    def beyond(self, most: float, order: int = 1) -> float:
        """What unseen values up to `most` may add to the mean of that power of them, over the largest seen."""
        if not 0 < self.largest < most or not self.heavy:
            return 0
        excess, span = order - self.power, log(most / self.largest)
        growth = float(np.expm1(excess * span)) / excess if excess else span
        return MISSED / self.sessions * order * self.largest**order * growth
