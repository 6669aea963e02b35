"""Goes through a batch of sessions once, counting values without sorting them. See sampling/tally.py."""

from typing import TYPE_CHECKING

from numba import uint64

if TYPE_CHECKING:
    from croupier.lab.compiler.constants import ENDING_ROW, SLOT_BITS
    from croupier.lab.compiler.kernels.draws import Array
    from croupier.lab.play.draws import GAMMA


def count(batch: "Array", weights: "Array", slots: "Array", others: "Array", totals: "Array") -> None:
    """Count the values of the first five rows in a small hash table for each row.

    A value hashes to one slot, which has a key and a count. If another value has that slot, this one is listed in
    `others`, for Python to count. `totals` gets the length of each row's list, then the number of sessions that met a
    maximum, and then the numbers that reached the goal, were ruined and stopped.
    """
    first = second = third = hits = 0
    for column in range(batch.shape[1]):
        weight, ending = weights[column], batch[ENDING_ROW, column]
        for row in range(5):
            value = batch[row, column]
            slot = uint64(value) * uint64(GAMMA) >> uint64(64 - SLOT_BITS)
            if slots[row, 0, slot] == value or slots[row, 1, slot] == 0:
                slots[row, 0, slot] = value
                slots[row, 1, slot] += weight
            else:
                for _ in range(weight):
                    others[row, totals[row]] = value
                    totals[row] += 1
        hits, first = hits + weight * batch[5, column], first + weight * (ending == 1)
        second, third = second + weight * (ending == 2), third + weight * (ending == 3)
    totals[5], totals[6], totals[7], totals[8] = hits, first, second, third
