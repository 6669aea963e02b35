"""What is kept of the sessions played so far. Its size is bounded, and it does not depend on how they were batched."""

from dataclasses import dataclass, field

import numpy as np

from croupier.lab.compiler.building import counting_kernel
from croupier.lab.compiler.constants import DUE_ROW, ENDING_ROW, SLOT_BITS
from croupier.lab.figures import Array, Spread
from croupier.lab.play.plan import Plan
from croupier.lab.sampling.engines import Sessions

MOST_VALUES, LARGEST_KEPT = 1 << 16, 101
_COUNTED = Sessions._fields[:5]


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
    """The sum of some values and of their squares. Both are exact, so the order of adding cannot change a digit."""

    total: int = 0
    squares: int = 0

    def adding(self, values: Array, counts: Array | None = None) -> "Sums":
        weighted = values if counts is None else values * counts
        if int(np.abs(values).max()) ** 2 * (len(values) if counts is None else int(counts.sum())) >= 2**63:
            values = values.astype(object)
            weighted = values if counts is None else values * counts.astype(object)
        return Sums(self.total + int(weighted.sum()), self.squares + int(weighted @ values))


@dataclass(frozen=True, eq=False)
class Tally:
    """The counts and sums of all the sessions so far."""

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
    costs: Sums = Sums()
    """Each session's expected cost in cents, where its bets have such different edges that its stakes do not tell."""

    def adding(self, batch: Array, weights: Array, plan: Plan, compiled: bool) -> "Tally":
        """This tally with one more batch. The batch has the rows of `Sessions`, and a column counts `weights` times."""
        counted, (hit_maximum, at_goal, ruined, stopped) = (
            _by_kernel(batch, weights) if compiled else _by_sorting(batch)
        )
        (finals, how_often), (staked, repeats), due = counted["final"], counted["staked"], batch[DUE_ROW : DUE_ROW + 1]
        larger = staked > (self.most_staked[-1] if len(self.most_staked) == LARGEST_KEPT else -1)
        most_staked = np.concatenate(
            [self.most_staked, staked[larger].repeat(np.minimum(repeats[larger], LARGEST_KEPT))]
        )
        costs = self.costs
        if plan.system.chooses and not plan.outcomes.is_fair:
            costs = costs.adding(np.rint(due[0] * float(plan.edge(1, 1))).astype(np.int64))
        return Tally(
            self.sessions + int(weights.sum()),
            self.ahead + int(how_often[finals > plan.bankroll].sum()),
            self.ruined + ruined,
            self.at_goal + at_goal,
            self.stopped + stopped,
            self.hit_maximum + hit_maximum,
            self.due + (int((due >> 32).sum()) << 32) + int((due & 0xFFFFFFFF).sum()),
            np.sort(most_staked)[::-1][:LARGEST_KEPT],
            {name: sums.adding(*counted[name]) for name, sums in self.sums.items()},
            {name: counts.adding(*counted[name]) for name, counts in self.counts.items()},
            costs,
        )


def _by_sorting(batch: Array) -> tuple[dict[str, tuple[Array, Array]], list[int]]:
    """Each row's distinct values with their counts, and how many sessions met a maximum and had each ending."""
    counted = {name: np.unique(row, return_counts=True) for name, row in zip(_COUNTED, batch, strict=False)}
    endings = np.bincount(batch[ENDING_ROW], minlength=4)[1:].tolist()
    return counted, [int(batch[len(_COUNTED)].sum()), *endings]


def _by_kernel(batch: Array, weights: Array) -> tuple[dict[str, tuple[Array, Array]], list[int]]:
    """What `_by_sorting` gives, from a kernel. Sorting would take longer than playing a batch of short sessions."""
    slots, totals = np.zeros((len(_COUNTED), 2, 1 << SLOT_BITS), np.int64), np.zeros(len(_COUNTED) + 4, np.int64)
    others = np.empty((len(_COUNTED), int(weights.sum())), np.int64)
    counting_kernel()(batch, weights, slots, others, totals)
    counted = {name: _gathered(slots[row], others[row, : totals[row]]) for row, name in enumerate(_COUNTED)}
    return counted, totals[len(_COUNTED) :].tolist()


def _gathered(slots: Array, others: Array) -> tuple[Array, Array]:
    """The distinct values, in any order, and how often each occurs."""
    keys, counts = slots.take((slots[1] > 0).nonzero()[0], axis=1)
    if not len(others):
        return keys, counts
    rest, repeats = np.unique(others, return_counts=True)
    return np.concatenate([keys, rest]), np.concatenate([counts, repeats])
