"""A distribution over whole numbers: counted from sessions, or worked out as chances."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]
Floats: TypeAlias = np.ndarray[Any, np.dtype[np.float64]]

PERCENTILES = (1, 5, 25, 50, 75, 95, 99)
# Rounding must not carry a percentile that falls exactly between two values on to the higher.
_SLACK = 1 - 1e-12


@dataclass(frozen=True, eq=False)
class Spread:
    """`values` ascend, and each has a weight above zero."""

    values: Array
    weights: Floats

    @classmethod
    def of(cls, values: Array, weights: Floats) -> "Spread":
        """From values in any order, with repeats."""
        distinct, places = np.unique(values, return_inverse=True)
        summed = np.bincount(places, weights).astype(np.float64)
        return cls(distinct[summed > 0], summed[summed > 0])

    @property
    def chances(self) -> Floats:
        return self.weights / float(self.weights.sum())

    def at(self, shares: Any) -> Array:
        """For each share, the least value that so large a share does not exceed."""
        reached = np.cumsum(self.weights)
        places = np.searchsorted(reached, np.clip(shares, 0, 1) * reached[-1] * _SLACK)
        return np.asarray(self.values[places])

    def moment(self, order: int) -> float:
        """About the mean."""
        chances = self.chances
        return float((chances * (self.values - (chances * self.values).sum()) ** order).sum())
