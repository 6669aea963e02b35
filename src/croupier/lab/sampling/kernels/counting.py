"""Counts values without sorting them, which would take longer than playing a short session does."""

from typing import TYPE_CHECKING

from numba import uint64

if TYPE_CHECKING:
    from croupier.lab.play.draws import GAMMA
    from croupier.lab.sampling.constants import SLOT_BITS
    from croupier.lab.sampling.kernels.draws import Array


def count(values: "Array", keys: "Array", counts: "Array", others: "Array") -> int:
    """Each value has one slot to try. Those that find it taken go to `others`, and their number is returned."""
    left = 0
    for value in values:
        slot = uint64(value) * uint64(GAMMA) >> uint64(64 - SLOT_BITS)
        if keys[slot] == value or counts[slot] == 0:
            keys[slot] = value
            counts[slot] += 1
        else:
            others[left] = value
            left += 1
    return left
