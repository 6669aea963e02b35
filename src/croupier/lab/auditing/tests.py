"""The tests of an audit. Each p-value allows for every place in which its test looks.

A test also names the play that would have profited most from what it saw, so that the verdict can say whether the
finding beats the house.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from croupier.lab.auditing.bets import SECTOR_WIDTHS, STRAIGHT_RETURNS, bets_on, even_chances
from croupier.lab.auditing.chance import Counts, as_far, at_least, chi_square
from croupier.lab.auditing.methods import Method, contingency
from croupier.lab.spins.series import Bytes, tally
from croupier.remark import Remark
from croupier.rules.wheel import Wheel, is_zero

MOST_TESTS = 7
_ARC_WIDTHS = (1, *SECTOR_WIDTHS)
# The distances test spends this share of its false alarms on arcs, and the rest on any other unevenness.
_FOR_ARCS = 0.8
_EVEN_MONEY = 2


class Sample(NamedTuple):
    """All that the tests need of a record. `pairs[a, b]` counts how often b followed a, and a tally has no pairs."""

    wheel: Wheel
    counts: Counts
    pairs: Counts | None


def sample_of(wheel: Wheel, counts: Counts, places: Bytes | None) -> Sample:
    if places is None:
        return Sample(wheel, counts, None)
    size = len(counts)
    pairs = tally(places[:-1].astype(np.uint16) * size + places[1:], size * size)
    return Sample(wheel, counts, pairs.reshape(size, size))


@dataclass(frozen=True)
class Test:
    """One test: its `name`, what stood out most, and how often a fair wheel shows as much."""

    name: str
    found: Remark
    p_value: float


class Play(NamedTuple):
    """A way to bet on a finding, and how it would have fared on the spins that suggested it.

    A win brings back `returns` times the stake. The play was picked with hindsight from `among` plays of its kind.
    For an even chance, `zeros` counts the losses of which some houses give half back.
    """

    described: Remark
    hits: int
    trials: int
    returns: float
    among: int
    zeros: int = 0

    @property
    def edge(self) -> float:
        """The player's gain as a share of the stakes."""
        return self.hits * self.returns / max(self.trials, 1) - 1


class Outcome(NamedTuple):
    """A test with its play. A test `is_general` if it finds unevenness without saying where."""

    test: Test
    play: Play
    is_general: bool = False


def tests_of_counts(sample: Sample, method: Method) -> Iterator[Outcome]:
    """Tests of how often each pocket came up."""
    wheel, counts, _ = sample
    if counts.mean() >= method.least_due:
        found = Remark("audit.found.overall", statistic=chi_square(counts)[0], freedom=len(counts) - 1)
        yield Outcome(Test("all pockets", found, method.evenness(counts)), _on_the_leader(sample), is_general=True)
    yield _one_pocket(sample, method)
    yield _sectors(wheel, counts, method)
    yield _even_chances(wheel, counts, method)


def tests_of_order(sample: Sample, method: Method) -> Iterator[Outcome]:
    """Tests of whether a spin depends on the one before."""
    wheel, _, pairs = sample
    if pairs is None or not pairs.any():
        return
    yield _streaks(wheel, pairs, method)
    if pairs.sum() >= method.least_due * len(pairs):
        yield _distances(pairs, method)
    if pairs.sum() >= method.least_due * pairs.size:
        yield _pairs(wheel, pairs, method)


def _on_the_leader(sample: Sample) -> Play:
    wheel, counts, _ = sample
    described = Remark("audit.play.bet", bet=wheel.pockets[counts.argmax()])
    return Play(described, int(counts.max()), int(counts.sum()), STRAIGHT_RETURNS, len(counts))


def _one_pocket(sample: Sample, method: Method) -> Outcome:
    wheel, counts, _ = sample
    size, spins = len(counts), int(counts.sum())
    index = np.lexsort((-counts, as_far(counts, spins, 1 / size)))[0]
    pocket, hits = wheel.pockets[index], int(counts[index])
    found = Remark("audit.found.pocket", pocket=pocket, times=_times(hits), due=_due(spins / size))
    test = Test("one pocket", found, method.rarity(counts, spins, 1 / size, both_sides=True))
    if hits >= spins / size:
        return Outcome(test, _on_the_leader(sample))
    avoiding = Remark("audit.play.all-but", pocket=pocket)
    return Outcome(test, Play(avoiding, spins - hits, spins, STRAIGHT_RETURNS / (size - 1), size))


class _Arc(NamedTuple):
    """The busiest run of neighbouring cells on a circle, with a p-value that allows for `among` arcs."""

    start: int
    width: int
    hits: int
    due: float
    among: int
    p_value: float


def _busiest_arc(counts: Counts, arc_widths: tuple[int, ...], method: Method) -> _Arc:
    size, total = len(counts), int(counts.sum())
    widths, starts = np.repeat(arc_widths, size), np.tile(np.arange(size), len(arc_widths))
    running = np.cumsum([0, *counts, *counts])  # Twice round, since an arc may pass the first cell.
    hits, due = running[starts + widths] - running[starts], widths * counts.mean()
    # Where the p-values are too small to tell apart, the arc that is furthest ahead for its width wins.
    best = np.lexsort(((due - hits) / np.sqrt(due), at_least(hits, total, widths / size)))[0]
    p_value = method.rarity(hits, total, widths / size)
    return _Arc(int(starts[best]), int(widths[best]), int(hits[best]), float(due[best]), len(hits), p_value)


def _sectors(wheel: Wheel, counts: Counts, method: Method) -> Outcome:
    arc = _busiest_arc(counts, SECTOR_WIDTHS, method)
    first, last = wheel.pockets[arc.start], wheel.pockets[(arc.start + arc.width - 1) % len(counts)]
    found = Remark(
        "audit.found.sector", width=arc.width, start=first, end=last, times=_times(arc.hits), due=_due(arc.due)
    )
    described = Remark("audit.play.sector", width=arc.width)
    play = Play(described, arc.hits, int(counts.sum()), STRAIGHT_RETURNS / arc.width, arc.among)
    return Outcome(Test("wheel sectors", found, arc.p_value), play)


def _even_chances(wheel: Wheel, counts: Counts, method: Method) -> Outcome:
    hits = {each.name: int(counts @ bets_on(wheel)[each.name].covers) for each in even_chances(wheel)}
    spins, decided = int(counts.sum()), hits["red"] + hits["black"]
    ordered = [sorted(pair, key=hits.__getitem__, reverse=True) for pair in _opposites(wheel)]
    ahead, behind = max(ordered, key=lambda pair: hits[pair[0]])
    found = Remark(
        "audit.found.chance", bet=ahead, opposite=behind, times=_times(hits[ahead]), fewer=_times(hits[behind])
    )
    p_value = method.rarity([hits[leader] for leader, _ in ordered], decided, 0.5, both_sides=True)
    play = Play(Remark("audit.play.bet", bet=ahead), hits[ahead], spins, _EVEN_MONEY, len(hits), spins - decided)
    return Outcome(Test("even chances", found, p_value), play)


def _streaks(wheel: Wheel, pairs: Counts, method: Method) -> Outcome:
    def repeats_of(name: str) -> int:
        covers = bets_on(wheel)[name].covers
        return int(covers @ pairs @ covers)

    is_number = np.array([not is_zero(pocket) for pocket in wheel.pockets])
    bet_on, decided = int(pairs[is_number].sum()), int(is_number @ pairs @ is_number)
    repeats = {(one, other): repeats_of(one) + repeats_of(other) for one, other in _opposites(wheel)}
    (one, other), same = max(repeats.items(), key=lambda item: abs(2 * item[1] - decided))
    changed = decided - same
    found = Remark("audit.found.streaks", bet=one, opposite=other, times=_times(same), changes=_times(changed))
    p_value = method.rarity(list(repeats.values()), decided, 0.5, both_sides=True)
    described = Remark("audit.play.follow" if same > changed else "audit.play.oppose", bet=one, opposite=other)
    play = Play(described, max(same, changed), bet_on, _EVEN_MONEY, 2 * len(repeats), bet_on - decided)
    return Outcome(Test("streaks", found, p_value), play)


def _opposites(wheel: Wheel) -> Iterator[tuple[str, str]]:
    names = [position.name for position in even_chances(wheel)]
    return zip(names[::2], names[1::2], strict=True)


def _distances(pairs: Counts, method: Method) -> Outcome:
    """A dealer's signature: throws that are alike land the ball about the same distance from the last number."""
    size = len(pairs)
    before, distance = np.ogrid[:size, :size]
    counts = pairs[before, (before + distance) % size].sum(axis=0)
    arc = _busiest_arc(counts, _ARC_WIDTHS, method)
    middle = (arc.start + arc.width // 2) % size
    if middle == 0:
        step = Remark("audit.landed.on")
    elif middle <= size // 2:
        step = Remark("audit.landed.clockwise", pockets=middle)
    else:
        step = Remark("audit.landed.counter-clockwise", pockets=size - middle)
    times, due = _times(arc.hits), _due(arc.due)
    if arc.width == 1:
        found = Remark("audit.found.distance", step=step, times=times, due=due)
    else:
        found = Remark("audit.found.distances", step=step, spread=arc.width // 2, times=times, due=due)
    p_value = min(1.0, arc.p_value / _FOR_ARCS, method.evenness(counts) / (1 - _FOR_ARCS))
    described = Remark("audit.play.distance", count=arc.width)
    play = Play(described, arc.hits, int(counts.sum()), STRAIGHT_RETURNS / arc.width, arc.among)
    return Outcome(Test("distances", found, p_value), play)


def _pairs(wheel: Wheel, pairs: Counts, method: Method) -> Outcome:
    statistic, freedom = contingency(pairs)
    found = Remark("audit.found.pairs", statistic=statistic, due=freedom)
    trials = pairs.sum(axis=1, keepdims=True)
    ahead = (pairs - trials / len(pairs)) / np.sqrt(np.maximum(trials, 1))
    before, after = np.unravel_index(ahead.argmax(), pairs.shape)
    described = Remark("audit.play.pair", before=wheel.pockets[before], after=wheel.pockets[after])
    play = Play(described, int(pairs[before, after]), int(trials[before, 0]), STRAIGHT_RETURNS, pairs.size)
    return Outcome(Test("pairs", found, method.independence(pairs)), play, is_general=True)


def _times(count: int) -> Remark:
    return Remark("audit.once") if count == 1 else Remark("audit.times", count=count)


def _due(count: float) -> Remark:
    return Remark("audit.due.many" if count >= 100 else "audit.due.few", due=count)
