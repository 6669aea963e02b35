"""Draws spins that are not equally likely. Its text follows that of draws.py, and replaces two of its functions.

play/draws.py explains the alias table. The kernels read spins as the digits of a fraction, so `draw` chooses four pairs
of pockets and makes the fraction that has them as its digits. Nothing else in a kernel needs to know about the weights.
"""

from typing import TYPE_CHECKING, Any

from numba import int64, uint64

if TYPE_CHECKING:
    from croupier.lab.compiler.kernels.draws import Array, inlined, mix
    from croupier.lab.compiler.kernels.pointers import pointer
    from croupier.lab.play.draws import ALIAS_SLOTS, BITS, GAMMA, SLOT_SHIFT


@inlined
def wheel_terms(size: int, aliases: "Array") -> tuple[Any, Any]:
    """What a pair of digits is worth in each of the four places, as a share of 2 ** 62, and the alias table."""
    first = (1 << 62) // (size * size)
    second = first // (size * size)
    third = second // (size * size)
    return (first, second, third, third // (size * size)), pointer(aliases)


@inlined
def chosen_pair(aliases: Any, bits: int) -> Any:
    """The pair that 32 random bits choose. A slot holds its threshold, and below that its alias XOR its own number."""
    slot, within = bits >> SLOT_SHIFT, bits & ((1 << SLOT_SHIFT) - 1)
    entry = aliases[slot]
    takes_alias = (entry - (within + 1) * ALIAS_SLOTS) >> 63
    return slot ^ (entry & (ALIAS_SLOTS - 1) & takes_alias)


@inlined
def draw(counter: int, places: Any, aliases: Any) -> tuple[int, int]:
    # Half of the last place is added, so that rounding cannot change a digit.
    fraction = places[3] >> 1
    for nth in range(0, 4, 2):
        counter += uint64(GAMMA)
        word = mix(counter)
        fraction += chosen_pair(aliases, int64(word >> uint64(32))) * places[nth]
        fraction += chosen_pair(aliases, int64(word & uint64(0xFFFFFFFF))) * places[nth + 1]
    return counter, fraction >> (62 - BITS)
