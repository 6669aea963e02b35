"""What a translated system calls on numbers. Each raises where 64 bits would part from Python's own meaning."""

from typing import TYPE_CHECKING, Any, TypeAlias

from llvmlite import ir
from numba import int64, types, uint64
from numba.core import cgutils
from numba.extending import intrinsic

if TYPE_CHECKING:
    from croupier.lab.compiler.kernels.draws import inlined, mix
    from croupier.lab.compiler.memory import DICE, HALT, TAGGED
    from croupier.lab.play.draws import GAMMA
    from croupier.lab.systems.format import MOST_FACES

# A bare pointer to the words that compiler/memory.py describes.
Memory: TypeAlias = Any


def _pointer(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    return context.make_array(signature.args[0])(context, builder, operands[0]).data


def _load_afresh(_context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
    return builder.load_atomic(builder.gep(operands[0], [operands[1]]), "monotonic", 8)


def _scratch(_context: Any, builder: Any, _signature: Any, _operands: Any) -> Any:
    return cgutils.alloca_once(builder, cgutils.intp_t, SCRATCH)


SCRATCH = 256
scratch = intrinsic(lambda _context: (types.CPointer(int64)(), _scratch))
pointer = intrinsic(lambda _context, array: (types.CPointer(int64)(array), _pointer))
load_afresh = intrinsic(lambda _context, memory, _at: (int64(memory, int64), _load_afresh))


def _checked(instruction: str) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
        result = getattr(builder, instruction)(*operands)
        with builder.if_then(builder.extract_value(result, 1), likely=False):
            context.call_conv.return_user_exc(builder, ArithmeticError, ())
        return builder.extract_value(result, 0)

    return intrinsic(lambda _context, _left, _right: (int64(int64, int64), generate))


add, subtract, multiply = map(_checked, ("sadd_with_overflow", "ssub_with_overflow", "smul_with_overflow"))


def _require(context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
    with builder.if_then(builder.not_(operands[0]), likely=False):
        context.call_conv.return_user_exc(builder, ArithmeticError, ())
    return context.get_constant(int64, 0)


def _seldom(_context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
    expect = builder.module.declare_intrinsic(
        "llvm.expect", [cgutils.bool_t], ir.FunctionType(cgutils.bool_t, [cgutils.bool_t] * 2)
    )
    return builder.call(expect, [operands[0], cgutils.false_bit])


# Both tell the compiler which way to expect, so that it lays the usual path out straight.
require = intrinsic(lambda _context, _condition: (int64(types.boolean), _require))
seldom = intrinsic(lambda _context, _condition: (types.boolean(types.boolean), _seldom))


@inlined
def look_out(memory: Memory) -> None:
    """Compiled code does not hear Ctrl-C, so it asks whether another thread has."""
    require(load_afresh(memory, HALT) == 0)


@inlined
def whole(word: int) -> int:
    require(word >= TAGGED)
    return word


@inlined
def divide(left: int, right: int) -> Any:
    if (left | right) >= 0:
        return int64(uint64(left) // uint64(right))
    return subtract(0, left) if right == -1 else left // right


@inlined
def quotient(left: int, right: int, way: int) -> Any:
    """`left / right` rounded down, toward zero or up. Floats give just this for numbers that they hold exactly."""
    require(-(2**52) < left < 2**52 and -(2**52) < right < 2**52)
    upward = way > 0 or (way == 0 and (left < 0) != (right < 0))
    return -(-left // right) if upward else left // right


@inlined
def remainder(left: int, right: int) -> Any:
    """Unsigned division is the quicker."""
    return int64(uint64(left) % uint64(right)) if (left | right) >= 0 else left % right


@inlined
def range_length(first: int, last: int, step: int) -> Any:
    return subtract(0, divide(subtract(first, last), step))


@inlined
def among_bits(word: int, bits: int) -> Any:
    return (uint64(word) < uint64(63)) & (bits >> (word & 63) & 1 != 0)


@inlined
def thrown(memory: Memory, faces: int) -> Any:
    """The twin of `dice` in play/draws.py."""
    require(1 <= faces <= MOST_FACES)
    while True:
        counter = uint64(memory[DICE]) + uint64(GAMMA)
        memory[DICE] = int64(counter)
        scaled = int64(mix(counter) >> uint64(32)) * faces
        rest = scaled & 0xFFFFFFFF
        if rest >= faces or rest >= (1 << 32) % faces:
            return scaled >> 32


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
