"""Signs that spins were written down wrongly, which is far more common than a biased wheel."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from croupier.lab.auditing.chance import as_far
from croupier.lab.spins.pockets import zeros_look_merged
from croupier.lab.spins.series import Bytes
from croupier.remark import Remark
from croupier.rules.wheel import Wheel, is_zero, rank
from croupier.text import counted

# Each warning is given for about one true record of a fair wheel in this many, or fewer.
_RARITY = 1000
_SHOWN = 3
_PIECE = 1 << 16


def recording_faults(wheel: Wheel, places: Bytes | None, counts: NDArray[np.intp]) -> list[str]:
    """A tally has no `places`."""
    if places is None:
        return list(_missing(wheel, counts))
    repeats = np.flatnonzero(places[1:] == places[:-1])
    runs, in_runs = _runs(wheel, places, repeats)
    return [*runs, *_pasted(places, counts), *_missing(wheel, counts), *_repeats(counts, len(repeats) - in_runs)]


def _stretches(indices: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where each stretch of successive indices starts, and its length."""
    firsts = np.flatnonzero(np.diff(indices, prepend=-2) != 1)
    return indices[firsts], np.diff(firsts, append=len(indices))


def _runs(wheel: Wheel, places: Bytes, repeats: NDArray[np.intp]) -> tuple[list[str], int]:
    """Warnings of one number many times running, and how many repeats those runs account for."""
    size = len(wheel.pockets)
    starts, lengths = _stretches(repeats)
    odd = np.flatnonzero(lengths > math.log(len(places) * _RARITY, size))
    wording = (
        "{pocket} comes {times:,} times running from spin {start:,}, which a fair wheel would hardly ever do in "
        "{spins:,} spins. A stuck display or a repeated entry is likelier."
    )
    warnings: list[str] = [
        Remark(
            "stuck",
            wording,
            pocket=wheel.pockets[places[starts[run]]],
            times=int(lengths[run]) + 1,
            start=int(starts[run]) + 1,
            spins=len(places),
        )
        for run in odd[np.argsort(-lengths[odd], kind="stable")[:_SHOWN]]
    ]
    if len(odd) > _SHOWN:
        warnings.append(Remark("more_runs", "There are {runs:,} such runs in all.", runs=len(odd)))
    return warnings, int(lengths[odd].sum())


def _match_chance(counts: NDArray[np.intp]) -> float:
    """The chance that two spins are alike, on a wheel as uneven as this one seems."""
    total = float(counts.sum())
    return max(1 / len(counts), float((counts * (counts - 1.0)).sum()) / max(total * (total - 1), 1))


def _pasted(places: Bytes, counts: NDArray[np.intp]) -> Iterator[str]:
    """Blocks that come twice, and are too long to have done so by chance."""
    alike = min(_match_chance(counts), 0.5)
    length = math.ceil(math.log(max(len(places), 2) ** 2 / 2 * _RARITY, 1 / alike))
    if len(places) <= length:
        return
    keys = _windows(places, length)
    keys.sort()
    twice = np.unique(keys[1:][keys[1:] == keys[:-1]])
    del keys
    if not len(twice):
        return
    copies, originals = _copies(_windows(places, length), twice)
    # A run of one number also matches itself, and has a warning of its own.
    changes = np.zeros(len(copies), bool)
    for step in range(1, length):
        changes |= places[copies + step] != places[copies]
    copies, originals = copies[changes], originals[changes]
    starts, lengths = _stretches(copies)
    for block in np.argsort(-lengths, kind="stable")[:_SHOWN]:
        start, original = starts[block], originals[np.searchsorted(copies, starts[block])]
        wording = (
            "Spins {start:,} to {end:,} repeat those from spin {original:,} exactly. "
            "The block was probably pasted twice."
        )
        end = int(start + lengths[block]) + length - 1
        yield Remark("pasted_twice", wording, start=int(start) + 1, end=end, original=int(original) + 1)
    if len(starts) > _SHOWN:
        yield Remark("more_blocks", "There are {blocks:,} such blocks in all.", blocks=len(starts))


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
    """The windows that came before, and where each first came."""
    # A sieve on the low bits spares nearly every window the search.
    sieve = np.zeros(1 << 22, bool)
    sieve[twice % len(sieve)] = True
    suspects = np.flatnonzero(sieve[keys & (len(sieve) - 1)])
    _, firsts, groups = np.unique(keys[suspects], return_index=True, return_inverse=True)
    originals = suspects[firsts[groups]]
    return suspects[originals < suspects], originals[originals < suspects]


def _missing(wheel: Wheel, counts: NDArray[np.intp]) -> Iterator[str]:
    pockets, total = wheel.pockets, int(counts.sum())
    absent = sorted((pockets[index] for index in np.flatnonzero(counts == 0)), key=rank)
    never = (1 - 1 / len(pockets)) ** total
    due = Remark("were_due", "in {spins:,} spins, where {due:,} were due", spins=total, due=round(total / len(pockets)))
    for zero in absent:
        # Zeros go missing so often that less is needed to suspect it.
        if is_zero(zero) and never < 10 / _RARITY:
            wording = "There is no {pocket} {due}. The zeros may have been left out, or written as something else."
            yield Remark("no_zero", wording, pocket=zero, due=due)
    if (numbers := [pocket for pocket in absent if not is_zero(pocket)]) and never * len(pockets) < 1 / _RARITY:
        wording = "There is no {either} {due}" + " of each" * (len(numbers) > 1) + ". Some rows may be missing."
        yield Remark(
            "no_number", wording, either=" or ".join(numbers), numbers=", ".join(numbers), due=due, count=len(numbers)
        )
    if len(wheel.zeros) == 1 and zeros_look_merged(int(counts[0]), total, odds=_RARITY / 10):
        wording = (
            "0 came up {times:,} times {due}. If the wheel has a 00, it may have been written as 0, as spreadsheets do."
        )
        yield Remark("many_zeros", wording, times=int(counts[0]), due=due)


def _repeats(counts: NDArray[np.intp], repeats: int) -> Iterator[str]:
    """A program that watches a display can miss a repeat, or take one spin for two."""
    chances, alike = int(counts.sum()) - 1, _match_chance(counts)
    if chances < 1 or alike > 0.5 or as_far(repeats, chances, alike) >= 1 / _RARITY:
        return
    wording = "A number follows itself {times}, where {due:,} were due. "
    details: dict[str, str | int] = {"times": counted(repeats, "time"), "count": repeats, "due": round(chances * alike)}
    if repeats < chances * alike:
        yield Remark("few_repeats", wording + "Repeats may have been dropped.", **details)
    else:
        yield Remark("many_repeats", wording + "Some spins may have been entered twice.", **details)
