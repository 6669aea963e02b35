"""The exact percentiles of a session's extremes, where the states are few enough.

Each extreme is the highest value that some level reaches. The chance that it passes a value is found by following the
chain with every state above that value taken out, and adding up what is lost. A binary search over the values then
finds each percentile.

The bankroll and the stake are levels that every state has, which gives the peak, the lowest point and the largest
stake. The fall from the peak and the current losing run depend on the path, so each state is first paired with them.
"""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from croupier.lab.exact.chain import Detail
from croupier.lab.figures import PERCENTILES, Array, Floats

Rule = Callable[[Array, Array, Array], Array]

# Work is counted in multiplications. Python's own overhead for a spin is worth about `_SPIN` of them.
MOST_PAIRS, MOST_WORK, _SPIN = 100_000, 800_000_000, 20_000
_NOTHING, _SLACK = 1e-12, 1e-10
_SHARES = np.array(PERCENTILES) / 100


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
        if values := paired and _percentiles(*paired, limit, lasting, effort * MOST_WORK, _SHARES):
            found[name] = {rank: value / scale for rank, value in zip(PERCENTILES, values, strict=True)}
    return found | _of_states(detail, limit, lasting, effort * MOST_WORK / 3)


def _of_states(detail: Detail, limit: int | None, lasting: float, work: float) -> dict[str, dict[int, float]]:
    size = len(detail.bankrolls)
    arriving = csr_array(csr_array((detail.chances, detail.targets, detail.starts), shape=(size, size)).T)
    # The lowest bankroll is the highest of its negatives. No stake is placed in the state that the last spin leaves.
    levels = {
        "largest_stake": (detail.stakes, limit and limit - 1, 1),
        "peak": (detail.bankrolls, limit, 1),
        "lowest": (-detail.bankrolls, limit, -1),
    }
    found = {}
    for name, (level, spins, sign) in levels.items():
        shares = _SHARES if sign > 0 else 1 - _SHARES + 2 * _SLACK
        # The level cannot end lower than it starts.
        if values := _percentiles(arriving, np.maximum(level, level[0]), spins, lasting, work, shares):
            found[name] = {rank: sign * value / 100 for rank, value in zip(PERCENTILES, values, strict=True)}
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
    arriving: csr_array, levels: Array, limit: int | None, lasting: float, work: float, shares: Floats
) -> list[int] | None:
    """For each share, the least level that so large a share of sessions never passes, if `work` is enough."""
    values = np.unique(levels)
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
            within = 1 - chance >= shares - _SLACK
            high, low = (
                np.where(within, np.minimum(high, place), high),
                np.where(within, low, np.maximum(low, place + 1)),
            )
    return [int(value) for value in values[high]]


def _passing(arriving: csr_array, allowed: Floats, limit: int | None, most: float) -> tuple[Floats | None, int]:
    """For each column, the chance of ever reaching a state that it does not allow, and the spins that were followed."""
    chances, visits, spins, allowed = np.zeros(allowed.shape), np.zeros(allowed.shape), 0, allowed.astype(np.float64)
    chances[0] = 1
    while spins != limit and (spins % 16 or chances.sum() > _NOTHING):
        if (spins := spins + 1) > most:
            return None, spins
        visits += chances
        chances = arriving @ chances
        chances *= allowed
    return ((arriving @ visits) * (1 - allowed)).sum(axis=0), spins
