"""Floats for a translated system, with Python's results to the last bit.

Arithmetic is done on a float's own 64 `bits`. To be kept, it is packed into a `word` below TEXT, where there is room
for 62 bits. So its exponent loses two, and a float outside about 1e-77 to 1e77 makes the kernel give up, as NaN does.
Zeros and infinities are kept. The sign moves to the lowest bit.
"""

from croupier.lab.compiler.kernels.primitives import *
from croupier.lab.compiler.words import EXPONENT_OFFSET, LEAST_INT, PACKED_INFINITY, TEXT

SIGN = -(2**63)
INFINITY = 0x7FF << 52
ONE = 0x3FF << 52
ONE_HALF = 0x3FE << 52


@inlined
def is_float(word: int) -> int:
    return word < TEXT


@inlined
def packed(bits: int) -> int:
    size = bits & ~SIGN
    small = size - EXPONENT_OFFSET
    if seldom(uint64(small - 1) >= uint64(PACKED_INFINITY - 1)):
        require(size == 0 or size == INFINITY)
        small = PACKED_INFINITY if size else 0
    return SIGN + 2 * small + (bits < 0)


@inlined
def unpacked(word: int) -> int:
    small = (word - SIGN) >> 1
    size = small + EXPONENT_OFFSET
    if seldom(uint64(small - 1) >= uint64(PACKED_INFINITY - 1)):
        size = INFINITY if small else 0
    return size | word << 63


@inlined
def bits_of_int(number: int) -> int:
    """Python compares and divides larger numbers exactly, which their floats could not match."""
    require(uint64(number + 2**53) <= uint64(2**54))
    return float_of_int(number)


@inlined
def bits_of(word: int) -> int:
    """The bits of a word that must be a float or a whole number."""
    return unpacked(word) if is_float(word) else bits_of_int(word)


@inlined
def is_zero(bits: int) -> int:
    return bits << 1 == 0


@inlined
def float_order(left: int, right: int) -> int:
    return float_less(right, left) - float_less(left, right)


@inlined
def truncated(bits: int) -> int:
    require(bits & ~SIGN < float_of_int(-LEAST_INT))
    return int_of_float(bits)


@inlined
def count_of(word: int) -> int:
    """A number of units, which may be given as a whole float."""
    if word >= LEAST_INT:
        return word
    count = truncated(bits_of(word))
    require(float_order(float_of_int(count), bits_of(word)) == 0)
    return count


@inlined
def is_near_half(bits: int) -> int:
    """Whether a float is midway between two whole numbers, or too large for that to show."""
    return bits & ~SIGN >= float_of_int(2**51) or float_subtract(bits, float_rint(bits)) & ~SIGN == ONE_HALF


@inlined
def rounding_error(left: int, right: int) -> int:
    """What is lost when two floats are added, as Neumaier's compensated summation finds it."""
    large, small = (left, right) if left & ~SIGN >= right & ~SIGN else (right, left)
    return float_add(float_subtract(large, float_add(left, right)), small)


@inlined
def compensated(word: int, error: int) -> int:
    """The word of a sum, once the rounding errors on the way to it are added back."""
    if is_zero(error) or error & ~SIGN >= INFINITY:
        return word
    return packed(float_add(unpacked(word), error))


@inlined
def true_divide(left: int, right: int) -> int:
    require(not is_zero(right))
    return float_divide(left, right)


def float_remainder(left: int, right: int) -> int:
    """Python's remainder has the sign of the divisor, where C's has that of the dividend."""
    rest = float_fmod(left, right)
    if is_zero(rest):
        return right & SIGN
    return float_add(rest, right) if rest ^ right < 0 else rest


def floor_divide(left: int, right: int) -> int:
    """Python takes the exact remainder off first, so `1 // 0.1` is 9.0 although `1 / 0.1` is 10.0."""
    rest = float_fmod(left, right)
    quotient = true_divide(float_subtract(left, rest), right)
    if not is_zero(rest) and rest ^ right < 0:
        quotient = float_subtract(quotient, ONE)
    if is_zero(quotient):
        return (left ^ right) & SIGN
    below = float_floor(quotient)
    return float_add(below, ONE) if float_less(ONE_HALF, float_subtract(quotient, below)) else below


@inlined
def float_power(base: int, exponent: int) -> int:
    result = float_pow(base, exponent)
    require(result & ~SIGN < INFINITY)
    return result
