"""Draws the same spins as play/draws.py, which explains the method. Every kernel builds on this file."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numba import int64, njit, uint64

if TYPE_CHECKING:
    from croupier.lab.play.draws import BITS, DIGITS, FIRST_MIX, GAMMA, LUCKY_BITS, SECOND_MIX

Array: TypeAlias = np.ndarray[Any, np.dtype[np.int64]]

FRACTION = (1 << BITS) - 1


# Nothing here allocates, and counting references to arrays would cost more than the spins do.
inlined: Callable[[Callable[..., Any]], Callable[..., Any]] = njit(
    forceinline=True, _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True
)
# A function that is long and seldom needed is not inlined.
called: Callable[[Callable[..., Any]], Callable[..., Any]] = njit(
    _nrt=False, no_cpython_wrapper=True, no_cfunc_wrapper=True
)


@inlined
def mix(word: int) -> Any:
    word = (word ^ word >> uint64(30)) * uint64(FIRST_MIX)
    word = (word ^ word >> uint64(27)) * uint64(SECOND_MIX)
    return word ^ word >> uint64(31)


@inlined
def wheel_terms(size: int, _aliases: "Array") -> tuple[int, int]:
    """What `draw` needs to know about a fair wheel. weighted.py replaces both for any other."""
    span = size**DIGITS
    return span, (1 << BITS) % span


@inlined
def draw(counter: int, span: int, least: int) -> tuple[int, int]:
    """The stream's next counter, and a fraction whose first digits are unbiased."""
    while True:
        counter += uint64(GAMMA)
        fraction = mix(counter) >> uint64(64 - BITS)
        if fraction * uint64(span) & uint64(FRACTION) >= uint64(least):
            return counter, int64(fraction)


@inlined
def open_streams(out: "Array", key: int, first: int, span: int, least: int) -> None:
    """Leave each session's first draw in its column. In one loop, the processor can work on several at once."""
    for column in range(out.shape[1]):
        counter, fraction = draw(mix(key + uint64(first + column) * uint64(GAMMA)), span, least)
        out[0, column], out[1, column] = counter, fraction


@called
def deal(
    pockets: Any, at: int, count: int, counter: int, fraction: int, size: int, span: int, least: int
) -> tuple[int, int]:
    """Write `count` pockets from index `at`, starting with the digits of `fraction`. It returns the next draw."""
    for first in range(at, at + count, DIGITS):
        for digit in range(DIGITS):
            fraction = (fraction & FRACTION) * size
            pockets[first + digit] = fraction >> BITS
        counter, fraction = draw(counter, span, least)
    return counter, fraction


@inlined
def lucky_stream(key: int, session: int) -> Any:
    return mix((key + uint64(session) * uint64(GAMMA)) ^ uint64(FIRST_MIX))


@inlined
def luck_of_spin(stream: int, spins_before: int, bounds: Any) -> Any:
    """0 if a spin's pocket is not lucky, and n if it has the nth of the house's odds. The `bounds` end in a 0."""
    word = int64(mix(stream + uint64(spins_before + 1) * uint64(GAMMA)) >> uint64(64 - LUCKY_BITS))
    nth = 0
    while word < bounds[nth]:
        nth += 1
    return nth
