"""What a translated system calls. Each raises where 64 bits, or a ring, would part from Python's own meaning."""

from typing import TYPE_CHECKING, Any

from numba import int64, uint64
from numba.extending import intrinsic

if TYPE_CHECKING:
    from croupier.lab.sampling.kernels.draws import Array, inlined


def _checked(instruction: str) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
        result = getattr(builder, instruction)(*operands)
        with builder.if_then(builder.extract_value(result, 1), likely=False):
            context.call_conv.return_user_exc(builder, ArithmeticError, ())
        return builder.extract_value(result, 0)

    return intrinsic(lambda _context, _left, _right: (int64(int64, int64), generate))


add, subtract, multiply = map(_checked, ("sadd_with_overflow", "ssub_with_overflow", "smul_with_overflow"))


@inlined
def power(base: int, exponent: int) -> int:
    if not 0 <= exponent < 64:
        raise ArithmeticError
    result = 1
    for _ in range(exponent):
        result = multiply(result, base)
    return result


@inlined
def given(goal: int) -> int:
    if goal == 0:
        raise ArithmeticError
    return goal


@inlined
def units_to_win(amount: int, gain: int) -> Any:
    """Unsigned division is the quicker, and it raises just the same if the bet never gains."""
    return int64((uint64(max(amount, 0)) + uint64(gain - 1)) // uint64(gain))


@inlined
def grown(count: int, most: int) -> int:
    if count >= most:
        raise ArithmeticError
    return count + 1


@inlined
def place(index: int, length: int) -> int:
    """An index as a list reads it."""
    if uint64(index) < uint64(length):
        return index
    if not -length <= index < 0:
        raise ArithmeticError
    return index + length


@inlined
def bound(index: int, length: int) -> int:
    """An index as a slice reads it."""
    return max(index + length, 0) if index < 0 else min(index, length)


@inlined
def total(lists: "Array", base: int, head: int, length: int, mask: int) -> int:
    found = 0
    for nth in range(length):
        found = add(found, lists[base + ((head + nth) & mask)])
    return found


@inlined
def refill(lists: "Array", base: int, ring: int) -> Any:
    """Copy a list's starting numbers to its ring, and give their count."""
    # Most lists are short, and a copy of a fixed length takes no call.
    for nth in range(8):
        lists[base + nth] = lists[base + ring + 1 + nth]
    for nth in range(8, lists[base + ring]):
        lists[base + nth] = lists[base + ring + 1 + nth]
    return lists[base + ring]


@inlined
def as_filled(lists: "Array", base: int, ring: int, head: int, length: int) -> bool:
    if length != lists[base + ring]:
        return False
    for nth in range(length):  # noqa: SIM110 - Numba has no generator expressions.
        if lists[base + ((head + nth) & (ring - 1))] != lists[base + ring + 1 + nth]:
            return False
    return True
