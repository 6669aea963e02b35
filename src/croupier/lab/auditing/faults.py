"""Signs that spins were written down wrongly, which is far more common than a biased wheel."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from croupier.lab.auditing.chance import Counts, as_far
from croupier.lab.auditing.tests import Sample, sample_of
from croupier.lab.spins.pockets import zeros_look_merged
from croupier.lab.spins.series import Bytes, tally
from croupier.remark import Remark
from croupier.rules.wheel import Pocket, Wheel, is_zero, rank

# Each warning is given for about one true record of a fair wheel in this many, or fewer.
_RARITY = 1000
_SHOWN = 3
_PIECE = 1 << 16


@dataclass(frozen=True)
class Faults:
    """The warnings about a record, and the sample that is left once everything that they doubt is set aside."""

    warnings: tuple[Remark, ...]
    sound: Sample


def recording_faults(sample: Sample, places: Bytes | None) -> Faults | None:
    """The faults of a record, if it has any. A tally has no `places`."""
    wheel, counts = sample.wheel, sample.counts
    missing = list(_missing(wheel, counts))
    warnings = [warning for warning, _ in missing]
    if places is not None:
        repeats = np.flatnonzero(places[1:] == places[:-1])
        runs, in_runs = _runs(wheel, places, repeats)
        pasted, copies = _pasted(places, counts)
        miscounted = list(_repeats(counts, len(repeats), in_runs))
        warnings = [*runs, *pasted, *warnings, *miscounted]
        if pasted:
            places = np.delete(places, copies)
            sample = sample_of(wheel, tally(places, len(counts)), places)
        if runs or miscounted:
            sample = _without_repeats(sample)
    if not warnings:
        return None
    return Faults(tuple(warnings), _without_pockets(sample, [pocket for _, pockets in missing for pocket in pockets]))


def _without_repeats(sample: Sample) -> Sample:
    """The sample with every repeat taken out of the counts, and each number following itself as often as is due."""
    assert sample.pairs is not None
    pairs, repeats = sample.pairs.copy(), sample.pairs.diagonal()
    np.fill_diagonal(pairs, np.rint((pairs.sum(axis=1) - repeats) / (len(pairs) - 1)))
    return Sample(sample.wheel, sample.counts - repeats, pairs)


def _without_pockets(sample: Sample, doubted: list[Pocket]) -> Sample:
    """The sample with the average of the other pockets in place of each doubted pocket's figures."""
    is_sound = np.isin(sample.wheel.pockets, doubted, invert=True)
    counts = np.where(is_sound, sample.counts, math.ceil(sample.counts[is_sound].mean()))
    if sample.pairs is None:
        return Sample(sample.wheel, counts, None)
    both_sound = np.outer(is_sound, is_sound)
    return Sample(sample.wheel, counts, np.where(both_sound, sample.pairs, round(sample.pairs[both_sound].mean())))


def _stretches(indices: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each stretch of successive indices starts, and its length."""
    firsts = np.flatnonzero(np.diff(indices, prepend=-2) != 1)
    return indices[firsts], np.diff(firsts, append=len(indices))


def _runs(wheel: Wheel, places: Bytes, repeats: NDArray[np.intp]) -> tuple[list[Remark], int]:
    """Warnings of one number many times running, and how many repeats those runs account for."""
    size = len(wheel.pockets)
    starts, lengths = _stretches(repeats)
    odd = np.flatnonzero(lengths > math.log(len(places) * _RARITY, size))
    warnings = [
        Remark(
            "audit.fault.stuck",
            pocket=wheel.pockets[places[starts[run]]],
            times=int(lengths[run]) + 1,
            start=int(starts[run]) + 1,
            spins=len(places),
        )
        for run in odd[np.argsort(-lengths[odd], kind="stable")[:_SHOWN]]
    ]
    if len(odd) > _SHOWN:
        warnings.append(Remark("audit.fault.more-runs", runs=len(odd)))
    return warnings, int(lengths[odd].sum())


def _match_chance(counts: Counts) -> float:
    """The chance that two spins are alike, on a wheel as uneven as this one seems."""
    total = float(counts.sum())
    return max(1 / len(counts), float((counts * (counts - 1.0)).sum()) / max(total * (total - 1), 1))


def _pasted(places: Bytes, counts: Counts) -> tuple[list[Remark], NDArray[np.intp]]:
    """Warnings of blocks that come twice and are too long to have done so by chance, and the spins of the copies."""
    none = np.zeros(0, np.intp)
    alike = min(_match_chance(counts), 0.5)
    length = math.ceil(math.log(max(len(places), 2) ** 2 / 2 * _RARITY, 1 / alike))
    if len(places) <= length:
        return [], none
    keys = _windows(places, length)
    keys.sort()
    twice = np.unique(keys[1:][keys[1:] == keys[:-1]])
    del keys
    if not len(twice):
        return [], none
    copies, originals = _copies(_windows(places, length), twice)
    # A run of one number also matches itself, and has a warning of its own.
    changes = np.zeros(len(copies), bool)
    for step in range(1, length):
        changes |= places[copies + step] != places[copies]
    copies, originals = copies[changes], originals[changes]
    starts, lengths = _stretches(copies)
    warnings = []
    for block in np.argsort(-lengths, kind="stable")[:_SHOWN]:
        start, original = int(starts[block]), int(originals[np.searchsorted(copies, starts[block])])
        end = start + int(lengths[block]) + length - 1
        warnings.append(Remark("audit.fault.pasted-twice", start=start + 1, end=end, original=original + 1))
    if len(starts) > _SHOWN:
        warnings.append(Remark("audit.fault.more-blocks", blocks=len(starts)))
    # A block is every window's first spin, and the rest of its last window.
    tails = np.add.outer(starts + lengths, np.arange(length - 1))
    return warnings, np.concatenate([copies, tails.ravel()])


def _windows(places: Bytes, length: int) -> NDArray[np.uint64]:
    """One number for each `length` successive spins. Up to twelve fit exactly, and more are hashed."""
    keys = np.zeros(len(places) - length + 1, np.uint64)
    for start in range(0, len(keys), _PIECE):
        piece = keys[start : start + _PIECE]
        values = places[start : start + _PIECE + length].astype(np.uint64)
        for step in range(length):
            piece *= 40
            piece += values[step : step + len(piece)]
    return keys


def _copies(keys: NDArray[np.uint64], twice: NDArray[np.uint64]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The indices of the windows that repeat an earlier one, and the index of that earlier window for each."""
    # Filtering on the low bits first leaves few windows to sort.
    sieve = np.zeros(1 << 22, bool)
    sieve[twice % len(sieve)] = True
    suspects = np.flatnonzero(sieve[keys & (len(sieve) - 1)])
    _, firsts, groups = np.unique(keys[suspects], return_index=True, return_inverse=True)
    originals = suspects[firsts[groups]]
    return suspects[originals < suspects], originals[originals < suspects]


def _missing(wheel: Wheel, counts: Counts) -> Iterator[tuple[Remark, list[Pocket]]]:
    """Warnings of pockets that seem to be left out or written as another, each with the pockets that it doubts."""
    pockets, total = wheel.pockets, int(counts.sum())
    absent = sorted((pockets[index] for index in np.flatnonzero(counts == 0)), key=rank)
    never, due = (1 - 1 / len(pockets)) ** total, round(total / len(pockets))
    # Zeros go missing so often that less evidence is needed to suspect it.
    if never < 10 / _RARITY:
        for zero in filter(is_zero, absent):
            yield Remark("audit.fault.no-zero", pocket=zero, spins=total, due=due), [zero]
    numbers = [pocket for pocket in absent if not is_zero(pocket)]
    if numbers and never * len(pockets) < 1 / _RARITY:
        yield Remark("audit.fault.no-number", numbers=numbers, count=len(numbers), spins=total, due=due), numbers
    if len(wheel.zeros) == 1 and counts[0] < total and zeros_look_merged(int(counts[0]), total, odds=_RARITY / 10):
        yield Remark("audit.fault.many-zeros", times=int(counts[0]), spins=total, due=due), [pockets[0]]


def _repeats(counts: Counts, repeats: int, in_runs: int) -> Iterator[Remark]:
    """A program that watches a display can miss a repeat, or take one spin for two.

    The repeats `in_runs` have a warning of their own, so they are reported but not judged again.
    """
    chances, alike = int(counts.sum()) - 1, _match_chance(counts)
    if chances < 1 or alike > 0.5 or as_far(repeats - in_runs, chances, alike) >= 1 / _RARITY:
        return
    times = Remark("audit.times", count=repeats)
    if in_runs:
        times = Remark("audit.fault.with-runs", times=times, in_runs=in_runs)
    if repeats - in_runs < chances * alike:
        yield Remark("audit.fault.few-repeats", times=times, due=round(chances * alike))
    else:
        yield Remark("audit.fault.many-repeats", times=times, due=round(chances * alike))
