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
    """The pair that 32 random bits choose.

    A slot's word holds the lowest bits that choose its alias, and below that, the alias XOR the slot's own number.
    """
    slot = bits >> SLOT_SHIFT
    entry = aliases[slot]
    # This is all ones or 0. With a shift of 63, LLVM would see that and make a branch, which is often guessed wrongly.
    takes_alias = ((entry >> 11) - bits - 1) >> 40
    return slot ^ (entry & (ALIAS_SLOTS - 1) & takes_alias)


@inlined
def two_pairs(aliases: Any, counter: int, first_place: int, second_place: int) -> Any:
    word = mix(counter)
    first, second = int64(word >> uint64(32)), int64(word & uint64(0xFFFFFFFF))
    return chosen_pair(aliases, first) * first_place + chosen_pair(aliases, second) * second_place


@inlined
def draw(counter: int, places: Any, aliases: Any) -> tuple[int, int]:
    counter += uint64(GAMMA)
    fraction = two_pairs(aliases, counter, places[0], places[1])
    counter += uint64(GAMMA)
    fraction += two_pairs(aliases, counter, places[2], places[3])
    # Half of the last place is added, so that rounding cannot change a digit.
    return counter, (fraction + (places[3] >> 1)) >> (62 - BITS)
