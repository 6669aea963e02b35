"""Whole numbers for a translated system. Each function gives Python's result, or else gives up."""

from croupier.lab.compiler.kernels.draws import mix
from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.memory import DICE, HALT
from croupier.lab.compiler.words import LEAST_INT
from croupier.lab.play.draws import GAMMA
from croupier.lab.systems.format import MOST_FACES


@inlined
def look_out(memory: Memory) -> None:
    """Give up if another thread has asked. Compiled code does not hear Ctrl-C by itself."""
    require(load_afresh(memory, HALT) == 0)


@inlined
def whole(word: int) -> int:
    """Check that a word is a whole number, or that a whole number can be kept as a word."""
    require(word >= LEAST_INT)
    return word


@inlined
def divide(left: int, right: int) -> int:
    if seldom((left | right) < 0):
        return subtract(0, left) if right == -1 else left // right
    return int64(uint64(left) // uint64(right))  # Unsigned division is quicker.


@inlined
def remainder(left: int, right: int) -> int:
    """LLVM can see that the result is from 0 up to a positive divisor, and so drops later checks of its range."""
    if seldom(right < 0):
        return 0 if right == -1 else left % right
    if seldom(left < 0):
        return right - 1 - int64(uint64(~left) % uint64(right))
    return int64(uint64(left) % uint64(right))


@inlined
def power(base: int, exponent: int) -> int:
    require(exponent >= 0)
    if base == 2:
        require(exponent < 63)
        return 1 << exponent
    result = 1
    while exponent:
        if exponent & 1:
            result = multiply(result, base)
        exponent >>= 1
        if exponent:
            base = multiply(base, base)
    return result


@inlined
def shifted_right(number: int, bits: int) -> int:
    require(bits >= 0)
    return number >> min(bits, 63)


@inlined
def range_length(first: int, last: int, step: int) -> int:
    return max(subtract(0, divide(subtract(first, last), step)), 0)


@inlined
def among_bits(word: int, bits: int) -> int:
    """Whether a word is one of the numbers under 63 whose bits are set."""
    return (uint64(word) < uint64(63)) & (bits >> word)


@inlined
def thrown(memory: Memory, faces: int) -> int:
    """`table.random`, with the same results as `dice` in play/draws.py."""
    require(1 <= faces <= MOST_FACES)
    while True:
        counter = uint64(memory[DICE]) + uint64(GAMMA)
        memory[DICE] = int64(counter)
        scaled = int64(mix(counter) >> uint64(32)) * faces
        rest = scaled & 0xFFFFFFFF
        if rest >= faces or rest >= (1 << 32) % faces:
            return scaled >> 32


@inlined
def units_to_win(amount: int, gain: int) -> int:
    return int64((uint64(max(amount, 0)) + uint64(gain - 1)) // uint64(gain))
