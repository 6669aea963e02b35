"""The tests of an audit. Each one's p-value allows for every place in which it looks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from croupier.lab.auditing.chance import as_far, at_least, chi_square
from croupier.lab.spins.series import Bytes, tally
from croupier.remark import Remark
from croupier.rules.layout import Kind, Position, layout
from croupier.rules.wheel import Wheel

_SECTOR_WIDTHS = (3, 5, 9, 13)
MOST_TESTS = 7
# Below this many to a cell, the chi-square distribution is a poor guide to small p-values.
_LEAST_DUE = 5


@dataclass(frozen=True)
class Test:
    """One test: its `name`, what stood out most, and how often a fair wheel shows as much."""

    name: str
    found: str
    p_value: float


def tests_of_counts(wheel: Wheel, counts: NDArray[np.intp]) -> Iterator[Test]:
    """Tests of how often each pocket came up."""
    if counts.mean() >= _LEAST_DUE:
        statistic, p_value = chi_square(counts)
        wording = "chi-square {statistic} on {freedom} degrees of freedom"
        found = Remark("found_overall", wording, statistic=f"{statistic:,.1f}", freedom=len(counts) - 1)
        yield Test("all pockets", found, p_value)
    yield _one_pocket(wheel, counts)
    yield _sectors(wheel, counts)
    yield _even_chances(wheel, counts)


def tests_of_order(wheel: Wheel, places: Bytes) -> Iterator[Test]:
    """Tests of whether a spin depends on the one before."""
    size = len(wheel.pockets)
    pairs = tally(places[:-1].astype(np.uint16) * size + places[1:], size * size).reshape(size, size)
    if pairs.any():
        yield _streaks(wheel, pairs)
    if pairs.sum() >= _LEAST_DUE * size:
        yield _distances(pairs)
    if pairs.sum() >= _LEAST_DUE * size * size:
        yield _pairs(pairs)


def _one_pocket(wheel: Wheel, counts: NDArray[np.intp]) -> Test:
    chances = as_far(counts, int(counts.sum()), 1 / len(counts))
    index = np.lexsort((-counts, chances))[0]
    wording = "{pocket} came up {times}, with {due} due"
    found = Remark(
        "found_pocket", wording, pocket=wheel.pockets[index], times=_times(counts[index]), due=_due(counts.mean())
    )
    return Test("one pocket", found, _among(chances))


def _sectors(wheel: Wheel, counts: NDArray[np.intp]) -> Test:
    size = len(counts)
    widths, starts = np.repeat(_SECTOR_WIDTHS, size), np.tile(np.arange(size), len(_SECTOR_WIDTHS))
    running = np.cumsum([0, *counts, *counts])  # Twice round, since a sector may span the zero.
    hits, due = running[starts + widths] - running[starts], widths * counts.mean()
    chances = at_least(hits, int(counts.sum()), widths / size)
    # Where the chances are too small to tell apart, the sector that is furthest ahead for its width wins.
    best = np.lexsort(((due - hits) / np.sqrt(due), chances))[0]
    first, last = wheel.pockets[starts[best]], wheel.pockets[(starts[best] + widths[best] - 1) % size]
    wording = "the {width} pockets from {start} to {end} came up {times}, with {due} due"
    found = Remark(
        "found_sector",
        wording,
        width=int(widths[best]),
        start=first,
        end=last,
        times=_times(hits[best]),
        due=_due(due[best]),
    )
    return Test("wheel sectors", found, _among(chances))


def _even_chances(wheel: Wheel, counts: NDArray[np.intp]) -> Test:
    hits = {name: int(counts[covers].sum()) for name, covers in _covered(wheel).items()}
    chances, found = [], []
    for pair in _opposites(wheel):
        ahead, behind = sorted(pair, key=lambda name: -hits[name])
        chances.append(as_far(hits[ahead], hits[ahead] + hits[behind], 0.5))
        wording = "{bet} came up {times}, and {opposite} {fewer}"
        found.append(
            Remark(
                "found_chance",
                wording,
                bet=ahead,
                opposite=behind,
                times=_times(hits[ahead]),
                fewer=_times(hits[behind]),
            )
        )
    return Test("even chances", found[np.argmin(chances)], _among(chances))


def _streaks(wheel: Wheel, pairs: NDArray[np.intp]) -> Test:
    covered = _covered(wheel)

    def followed(before: str, after: str) -> int:
        return int(pairs[covered[before]][:, covered[after]].sum())

    chances, found = [], []
    for one, other in _opposites(wheel):
        same, changed = followed(one, one) + followed(other, other), followed(one, other) + followed(other, one)
        chances.append(as_far(same, same + changed, 0.5))
        wording = "{bet} or {opposite} repeated {times}, and changed {changes}"
        found.append(
            Remark("found_streaks", wording, bet=one, opposite=other, times=_times(same), changes=_times(changed))
        )
    return Test("streaks", found[np.argmin(chances)], _among(chances))


def even_chances(wheel: Wheel) -> list[Position]:
    """Each beside its opposite."""
    return [position for position in layout(wheel).values() if position.kind is Kind.EVEN_CHANCE]


def _opposites(wheel: Wheel) -> Iterator[tuple[str, str]]:
    names = [position.name for position in even_chances(wheel)]
    return zip(names[::2], names[1::2], strict=True)


@cache
def _covered(wheel: Wheel) -> dict[str, NDArray[np.bool_]]:
    return {position.name: np.isin(wheel.pockets, list(position.pockets)) for position in even_chances(wheel)}


def _distances(pairs: NDArray[np.intp]) -> Test:
    """A dealer who throws alike every time lands the ball a like distance on from the last number."""
    size = len(pairs)
    before, distance = np.ogrid[:size, :size]
    counts = pairs[before, (before + distance) % size].sum(axis=0)
    most = int(counts.argmax())
    if most == 0:
        step = Remark("landed_on", "on")
    elif most <= size // 2:
        step = Remark("landed_clockwise", "{pockets} clockwise from", pockets=most)
    else:
        step = Remark("landed_counter_clockwise", "{pockets} counter-clockwise from", pockets=size - most)
    wording = "the ball landed {step} the last number {times}, with {due} due"
    found = Remark("found_distance", wording, step=step, times=_times(counts[most]), due=_due(counts.mean()))
    return Test("distances", found, chi_square(counts)[1])


def _pairs(pairs: NDArray[np.intp]) -> Test:
    seen = pairs[pairs.any(axis=1)][:, pairs.any(axis=0)]
    due = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    statistic, freedom = float(((seen - due) ** 2 / due).sum()), (seen.shape[0] - 1) * (seen.shape[1] - 1)
    wording = "which number follows which: chi-square {statistic}, with {due:,} due"
    found = Remark("found_pairs", wording, statistic=f"{statistic:,.1f}", due=freedom)
    return Test("pairs", found, float(special.chdtrc(freedom, statistic)) if freedom else 1.0)


def _among(chances: ArrayLike) -> float:
    """Bonferroni's bound on the chance that any of several looks shows as much as the most striking did."""
    return min(1.0, float(np.min(chances)) * np.size(chances))


def _times(count: int | np.integer) -> str:
    return Remark("once", "once") if count == 1 else Remark("times", "{times:,} times", times=int(count))


def _due(count: float) -> str:
    return f"{count:,.{0 if count >= 100 else 1}f}"
