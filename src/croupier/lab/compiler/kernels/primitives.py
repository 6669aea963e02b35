"""What the general kernel's language has built in, declared for the type checker. `native` implements them.

To give up is to leave the kernel at once. The session in hand is then played again, in Python unless the kernel has
said what it wants.
"""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar, cast

Function = TypeVar("Function")


class Memory(Protocol):
    """A pointer to words, such as those that `memory.py` maps."""

    def __getitem__(self, address: Any) -> int: ...

    def __setitem__(self, address: int, word: int) -> None: ...


def inlined(function: Function) -> Function:
    """Always inline a function. With neither this decorator nor the next, LLVM decides."""
    return function


def called(function: Function) -> Function:
    """Never inline a function, because it is long or seldom needed."""
    return function


_BUILT_IN = cast(Callable[..., int], None)
# Say whether the operators are to treat a word as signed or as unsigned.
int64 = uint64 = _BUILT_IN
# Give up unless a condition holds.
require = _BUILT_IN
# Pass a condition on, and tell LLVM that it is usually false.
seldom = _BUILT_IN
# These give up on overflow, where the operators wrap around.
add = subtract = multiply = _BUILT_IN
# The position of a word's lowest bit.
trailing_zeros = _BUILT_IN
# Read a word that another thread may have changed.
load_afresh = _BUILT_IN
# Operations on the 64 bits of IEEE floats, named as in C.
float_add = float_subtract = float_multiply = float_divide = float_fmod = float_pow = float_less = _BUILT_IN
float_floor = float_ceil = float_rint = float_sqrt = float_of_int = int_of_float = _BUILT_IN
# A pointer to 256 words on the stack.
scratch = cast(Callable[[], Memory], None)
