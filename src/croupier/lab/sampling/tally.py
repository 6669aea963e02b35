"""What is kept of the sessions played so far. Its size is bounded, and it does not depend on how they were batched."""

from dataclasses import dataclass, field

import numpy as np

from croupier.lab.figures import Array, Spread
from croupier.lab.play.referee import Ending
from croupier.lab.sampling.compiler import counting_kernel
from croupier.lab.sampling.constants import SLOT_BITS
from croupier.lab.sampling.engines import Sessions
from croupier.rules.money import Cents

MOST_VALUES, LARGEST_KEPT = 1 << 16, 101


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each value occurred. When there are too many, they are rounded down to a `grain` of 10, 100, ..."""

    values: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    counts: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    grain: int = 1

    def adding(self, values: Array, counts: Array) -> "Counts":
        values, counts, grain = np.concatenate([self.values, values]), np.concatenate([self.counts, counts]), self.grain
        order = np.argsort(values, kind="stable")
        values, counts = values[order], counts[order]
        while True:
            values = values // grain * grain
            starts = np.flatnonzero(np.concatenate([[True], values[1:] != values[:-1]]))
            if len(starts) <= MOST_VALUES:
                return Counts(values[starts], np.add.reduceat(counts, starts), grain)
            grain *= 10

    @property
    def largest(self) -> Array:
        """The largest values, with their repeats, descending."""
        values, counts = self.values[::-1][:LARGEST_KEPT], self.counts[::-1][:LARGEST_KEPT]
        return np.repeat(values, np.minimum(counts, LARGEST_KEPT))[:LARGEST_KEPT]

    @property
    def spread(self) -> Spread:
        return Spread(self.values, self.counts.astype(np.float64))


@dataclass(frozen=True)
class Sums:
    """Exact, so that the order of adding cannot change the last digit."""

    total: int = 0
    squares: int = 0

    def adding(self, values: Array, counts: Array | None = None) -> "Sums":
        weighted = values if counts is None else values * counts
        if int(values.max()) ** 2 * (len(values) if counts is None else int(counts.sum())) >= 2**63:
            values = values.astype(object)
            weighted = values if counts is None else values * counts.astype(object)
        return Sums(self.total + int(weighted.sum()), self.squares + int(weighted @ values))


@dataclass(frozen=True, eq=False)
class Tally:
    sessions: int = 0
    ahead: int = 0
    ruined: int = 0
    at_goal: int = 0
    stopped: int = 0
    hit_maximum: int = 0
    due: int = 0
    most_staked: Array = field(default_factory=lambda: np.zeros(0, np.int64))
    """The largest totals that a session staked, descending."""
    sums: dict[str, Sums] = field(default_factory=lambda: dict.fromkeys(("final", "spins", "staked"), Sums()))
    counts: dict[str, Counts] = field(
        default_factory=lambda: dict.fromkeys(("final", "spins", "drawdown", "losing_run"), Counts())
    )

    def adding(self, batch: Sessions, opening: Cents) -> "Tally":
        final, spins, staked, drawdown, losing_run, hit_maximum, ending, due = batch
        rows = {"final": final, "spins": spins, "drawdown": drawdown, "losing_run": losing_run}
        counted = {name: _counted(row) for name, row in rows.items()}
        summed = {name: self.sums[name].adding(*counted[name]) for name in ("final", "spins")}
        larger = staked[staked > self.most_staked[-1]] if len(self.most_staked) == LARGEST_KEPT else staked
        return Tally(
            self.sessions + len(final),
            self.ahead + int(np.count_nonzero(final > opening)),
            self.ruined + int(np.count_nonzero(ending == Ending.RUIN.value)),
            self.at_goal + int(np.count_nonzero(ending == Ending.GOAL.value)),
            self.stopped + int(np.count_nonzero(ending == Ending.STOPPED.value)),
            self.hit_maximum + int(np.count_nonzero(hit_maximum)),
            self.due + (0 if due is None else (int((due >> 32).sum()) << 32) + int((due & 0xFFFFFFFF).sum())),
            np.sort(np.concatenate([self.most_staked, larger]))[::-1][:LARGEST_KEPT],
            summed | {"staked": self.sums["staked"].adding(staked)},
            {name: counts.adding(*counted[name]) for name, counts in self.counts.items()},
        )


def _counted(values: Array) -> tuple[Array, Array]:
    """The distinct values, in any order, and how often each occurs."""
    (keys, counts), others = np.zeros((2, 1 << SLOT_BITS), np.int64), np.empty_like(values)
    left, taken = counting_kernel()(values, keys, counts, others), counts > 0
    if not left:
        return keys[taken], counts[taken]
    rest, repeats = np.unique(others[:left], return_counts=True)
    return np.concatenate([keys[taken], rest]), np.concatenate([counts[taken], repeats])
