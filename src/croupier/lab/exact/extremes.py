"""The percentiles of a session's drawdown and of its longest losing run, where the states allow.

Each is the highest value that a level reaches: the fall from the peak, or the losses running. So the chain's states are
paired with that level, and chance is carried through the pairs to see how much of it ever passes a given value.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from croupier.lab.exact.chain import Detail
from croupier.lab.figures import PERCENTILES, Array, Floats

Rule = Callable[[Array, Array, Array], Array]

# The work is in multiplications. A spin's fixed cost in Python is about that of `_SPIN` of them.
MOST_PAIRS, MOST_WORK, _SPIN = 100_000, 800_000_000, 20_000
_NOTHING = 1e-12


def extremes(detail: Detail, limit: int | None, mean_spins: float, effort: float) -> dict[str, dict[int, float]]:
    # With no limit, the chance that is still in play must dwindle to nothing.
    lasting = limit or 20 * mean_spins
    rules: dict[str, tuple[Rule, int]] = {
        "drawdown": (lambda fall, changes, _: np.maximum(fall - changes, 0), 100),
        "losing_run": (lambda run, _, verdicts: (run - verdicts) * (verdicts <= 0), 1),
    }
    found = {}
    for name, (rule, scale) in rules.items():
        paired = _paired(detail, rule, limit, lasting, effort)
        if values := paired and _percentiles(*paired, limit, lasting, effort * MOST_WORK):
            found[name] = {rank: value / scale for rank, value in zip(PERCENTILES, values, strict=True)}
    return found


def _paired(
    detail: Detail, rule: Rule, limit: int | None, lasting: float, effort: float
) -> tuple[csr_array, Array] | None:
    """The chance of coming to each pair from each, and each pair's level. Pair 0 is the start."""
    size, numbers, fresh = len(detail.starts), {0: 0}, np.zeros(1, np.int64)
    widths: list[Array] = []
    targets, chances, followed = [], [], 0
    while len(fresh) and len(widths) != limit:
        levels, states = np.divmod(fresh, size)
        counts = detail.starts[states + 1] - detail.starts[states]
        moves = np.repeat(detail.starts[states] - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        onward = rule(np.repeat(levels, counts), detail.changes[moves], detail.verdicts[moves])
        keys, places = np.unique(onward * size + detail.targets[moves], return_inverse=True)
        before, followed = len(numbers), followed + len(moves)
        numbered = np.array([numbers.setdefault(key, len(numbers)) for key in keys.tolist()], np.int64)
        fresh = keys[numbered >= before]
        widths.append(counts)
        targets.append(numbered[places])
        chances.append(detail.chances[moves])
        hopeless = (followed + _SPIN) * max(lasting, len(widths)) * len(PERCENTILES) > effort * MOST_WORK
        if len(numbers) > effort * MOST_PAIRS or hopeless or int(onward.max(initial=0)) * size >= 2**62:
            return None
    starts = np.cumsum(np.concatenate([[0], *widths, np.zeros(len(fresh), np.int64)]))
    leaving = csr_array((np.concatenate(chances), np.concatenate(targets), starts), shape=(len(numbers),) * 2)
    return csr_array(leaving.T), np.fromiter(numbers, np.int64) // size


def _percentiles(
    arriving: csr_array, levels: Array, limit: int | None, lasting: float, work: float
) -> list[int] | None:
    """By bisection, of all the percentiles at once."""
    values, shares = np.unique(levels), np.array(PERCENTILES) / 100
    low, high = np.zeros(len(shares), np.int64), np.full(len(shares), len(values) - 1)
    if (arriving.nnz * len(shares) / 2 + _SPIN) * lasting * np.log2(len(values)) > work:
        return None
    while (open_ := low < high).any():
        tried = np.unique((low + high)[open_] // 2)
        cost = arriving.nnz * len(tried) + _SPIN
        passing, spins = _passing(arriving, levels[:, None] <= values[tried], limit, 2 * work // cost)
        if passing is None:
            return None
        work -= spins * cost / 2
        for place, chance in zip(tried, passing, strict=True):
            within = 1 - chance >= shares - 1e-10
            high, low = (
                np.where(within, np.minimum(high, place), high),
                np.where(within, low, np.maximum(low, place + 1)),
            )
    return [int(value) for value in values[high]]


def _passing(arriving: csr_array, allowed: Floats, limit: int | None, most: float) -> tuple[Floats | None, int]:
    """For each column, the chance of ever coming to a pair that it does not allow. Then the spins that it took."""
    chances, visits, spins, allowed = np.zeros(allowed.shape), np.zeros(allowed.shape), 0, allowed.astype(np.float64)
    chances[0] = 1
    while spins != limit and (spins % 16 or chances.sum() > _NOTHING):
        if (spins := spins + 1) > most:
            return None, spins
        visits += chances
        chances = arriving @ chances
        chances *= allowed
    return ((arriving @ visits) * (1 - allowed)).sum(axis=0), spins
