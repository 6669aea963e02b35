"""An allowance for the rare sessions that a sample has not seen.

An event that happens in up to 3 of every n sessions is missed by a sample of n one time in twenty (the rule of three).
How large such a session may be is judged from the largest values that were seen. They are fitted to a power law, with a
cautious exponent. Where large values thin out quickly, the allowance is nothing.

A Martingale is the hard case. Each doubling of its loss is only about twice as rare as the last, so a loss of 1,024
adds as much to the mean as a loss of 8 does. Every doubling up to the largest possible loss must then be allowed for.
"""

from math import inf, log, sqrt
from typing import NamedTuple

import numpy as np

from croupier.lab.figures import Array

MISSED = 3
_CAUTION, _HEAVIEST, _LIGHT = 1.3, 0.4, 1.3


class Tail(NamedTuple):
    """The tail of a distribution, beyond the `largest` value seen.

    A value above x has a chance of `MISSED / sessions * (largest / x) ** power`.
    """

    largest: float
    power: float
    sessions: int

    @classmethod
    def of(cls, largest: Array, sessions: int) -> "Tail":
        """Fit the tail by Hill's estimator, from the largest values in descending order."""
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
        """The chance of an unseen session that reaches this value."""
        return MISSED / self.sessions * (1 if value <= self.largest else float((self.largest / value) ** self.power))

    def beyond(self, most: float, order: int = 1) -> float:
        """How much unseen values, from the largest seen up to `most`, may add to the mean of `value ** order`."""
        if not 0 < self.largest < most or not self.heavy:
            return 0
        excess, span = order - self.power, log(most / self.largest)
        growth = float(np.expm1(excess * span)) / excess if excess else span
        return MISSED / self.sessions * order * self.largest**order * growth
