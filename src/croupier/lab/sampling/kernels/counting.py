"""Goes through a batch of sessions once, counting values without sorting them. See sampling/tally.py."""

from typing import TYPE_CHECKING

from numba import int64, uint64

if TYPE_CHECKING:
    from croupier.lab.play.draws import GAMMA
    from croupier.lab.sampling.constants import ENDING_ROW, SLOT_BITS
    from croupier.lab.sampling.kernels.draws import Array


def count(batch: "Array", slots: "Array", others: "Array", totals: "Array") -> None:
    """Each value of the first five rows has one slot to try, a key and a count. If it is taken, it goes to `others`.

    `totals` gets how many did for each row, then the sessions that met a maximum, and those with each ending.
    """
    size = batch.shape[1]
    for row in range(5):
        values, own, left = batch[row], slots[row], 0
        for column in range(size):
            value = values[column]
            slot = uint64(value) * uint64(GAMMA) >> uint64(64 - SLOT_BITS)
            if own[slot, 0] == value or own[slot, 1] == 0:
                own[slot, 0] = value
                own[slot, 1] += 1
            else:
                others[row, uint64(left)] = value
                left += 1
        totals[row] = left
    met, endings = batch[5], batch[ENDING_ROW]
    hits = first = second = third = 0
    for column in range(size):
        hits, first = hits + met[column], first + int64(endings[column] == 1)
        second, third = second + int64(endings[column] == 2), third + int64(endings[column] == 3)
    totals[5], totals[6], totals[7], totals[8] = hits, first, second, third
