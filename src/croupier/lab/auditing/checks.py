"""The tests of an audit. Each one's p-value allows for every place in which it looks."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from croupier.lab.auditing.chance import as_far, at_least, chi_square
from croupier.lab.spins.series import Spins, tally
from croupier.rules.layout import Kind, layout
from croupier.rules.wheel import Wheel

SECTOR_WIDTHS = (3, 5, 9, 13)
MOST_CHECKS = 7
# Below this many to a cell, the chi-square distribution is a poor guide to small p-values.
_LEAST_DUE = 5


@dataclass(frozen=True)
class Check:
    """One test: its `name`, what stood out most, and how often a fair wheel shows as much."""

    name: str
    found: str
    p_value: float


def count_checks(wheel: Wheel, counts: NDArray[np.intp]) -> Iterator[Check]:
    """Tests of how often each pocket came up."""
    if counts.mean() >= _LEAST_DUE:
        statistic, p_value = chi_square(counts)
        yield Check("all pockets", f"chi-square {statistic:,.1f} on {len(counts) - 1} degrees of freedom", p_value)
    yield _one_pocket(wheel, counts)
    yield _sectors(wheel, counts)
    yield _even_chances(wheel, counts)


def order_checks(spins: Spins) -> Iterator[Check]:
    """Tests of whether a spin depends on the one before."""
    size = len(spins.wheel.pockets)
    pairs = tally(spins.indices[:-1].astype(np.uint16) * size + spins.indices[1:], size * size).reshape(size, size)
    if pairs.any():
        yield _streaks(spins.wheel, pairs)
    if pairs.sum() >= _LEAST_DUE * size:
        yield _distances(pairs)
    if pairs.sum() >= _LEAST_DUE * size * size:
        yield _pairs(pairs)


def _one_pocket(wheel: Wheel, counts: NDArray[np.intp]) -> Check:
    chances = as_far(counts, int(counts.sum()), 1 / len(counts))
    index = np.lexsort((-counts, chances))[0]
    found = f"{wheel.pockets[index]} came up {_times(counts[index])}, with {_due(counts.mean())}"
    return Check("one pocket", found, _among(chances))


def _sectors(wheel: Wheel, counts: NDArray[np.intp]) -> Check:
    size = len(counts)
    hits = np.array([sum(np.roll(counts, -step) for step in range(width)) for width in SECTOR_WIDTHS])
    chances = np.array([at_least(hits[at], int(counts.sum()), width / size) for at, width in enumerate(SECTOR_WIDTHS)])
    # Where the chances are too small to tell apart, the sector that is furthest ahead for its width wins.
    due = np.array(SECTOR_WIDTHS)[:, None] * counts.mean()
    row, start = divmod(int(np.lexsort((((due - hits) / np.sqrt(due)).ravel(), chances.ravel()))[0]), size)
    width = SECTOR_WIDTHS[row]
    span = f"the {width} pockets from {wheel.pockets[start]} to {wheel.pockets[(start + width - 1) % size]}"
    return Check(
        "wheel sectors", f"{span} came up {_times(hits[row, start])}, with {_due(due[row, 0])}", _among(chances)
    )


def _sides(wheel: Wheel) -> Iterator[tuple[str, NDArray[np.bool_], str, NDArray[np.bool_]]]:
    """Each even chance with its opposite, and which pockets each covers."""
    chances = [spot for spot in layout(wheel).values() if spot.kind is Kind.EVEN_CHANCE]
    for one, other in zip(chances[::2], chances[1::2], strict=True):
        yield (
            one.name,
            np.isin(wheel.pockets, list(one.pockets)),
            other.name,
            np.isin(wheel.pockets, list(other.pockets)),
        )


def even_chance_counts(wheel: Wheel, counts: NDArray[np.intp]) -> dict[str, int]:
    return {
        name: int(counts[covers].sum())
        for one, ones, other, others in _sides(wheel)
        for name, covers in ((one, ones), (other, others))
    }


def _even_chances(wheel: Wheel, counts: NDArray[np.intp]) -> Check:
    hits = even_chance_counts(wheel, counts)
    pairs = [sorted((one, other), key=lambda name: -hits[name]) for one, _, other, _ in _sides(wheel)]
    chances = np.array([as_far(hits[ahead], hits[ahead] + hits[behind], 0.5) for ahead, behind in pairs])
    ahead, behind = pairs[int(chances.argmin())]
    found = f"{ahead} came up {_times(hits[ahead])}, and {behind} {_times(hits[behind])}"
    return Check("even chances", found, _among(chances))


def _streaks(wheel: Wheel, pairs: NDArray[np.intp]) -> Check:
    scores = []
    for one, ones, other, others in _sides(wheel):
        same = int(pairs[ones][:, ones].sum() + pairs[others][:, others].sum())
        changed = int(pairs[ones][:, others].sum() + pairs[others][:, ones].sum())
        found = f"{one} or {other} repeated {_times(same)}, and changed {_times(changed)}"
        scores.append((float(as_far(same, same + changed, 0.5)), found))
    return Check("streaks", min(scores)[1], _among(np.array([chance for chance, _ in scores])))


def _distances(pairs: NDArray[np.intp]) -> Check:
    """A dealer who throws alike every time lands the ball a like distance on from the last number."""
    size = len(pairs)
    counts = np.array([np.roll(pairs, -distance, axis=1).trace() for distance in range(size)])
    most = int(counts.argmax())
    step = (
        f"{min(most, size - most)} {'clockwise' if most <= size // 2 else 'counter-clockwise'} from" if most else "on"
    )
    found = f"the ball landed {step} the last number {_times(counts[most])}, with {_due(counts.mean())}"
    return Check("distances", found, chi_square(counts)[1])


def _pairs(pairs: NDArray[np.intp]) -> Check:
    seen = pairs[pairs.any(axis=1)][:, pairs.any(axis=0)]
    due = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    statistic, freedom = float(((seen - due) ** 2 / due).sum()), (seen.shape[0] - 1) * (seen.shape[1] - 1)
    found = f"which number follows which: chi-square {statistic:,.1f} on {freedom:,} degrees of freedom"
    return Check("pairs", found, float(special.chdtrc(freedom, statistic)) if freedom else 1.0)


def _among(chances: NDArray[np.float64]) -> float:
    """Bonferroni's bound on the chance that any of several looks shows as much as the most striking did."""
    return min(1.0, float(chances.min()) * chances.size)


def _times(count: int | np.integer) -> str:
    return "once" if count == 1 else f"{count:,} times"


def _due(count: float) -> str:
    return f"{count:,.{0 if count >= 100 else 1}f} due"
