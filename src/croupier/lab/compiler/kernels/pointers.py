"""Bare pointers for the kernels that Numba compiles. Indexing one costs less than indexing an array."""

from typing import Any, TypeAlias

from numba import int64, types
from numba.core import cgutils
from numba.extending import intrinsic

Memory: TypeAlias = Any
SCRATCH = 256


def _pointer(context: Any, builder: Any, signature: Any, operands: Any) -> Any:
    return context.make_array(signature.args[0])(context, builder, operands[0]).data


def _scratch(_context: Any, builder: Any, _signature: Any, _operands: Any) -> Any:
    return cgutils.alloca_once(builder, cgutils.intp_t, SCRATCH)


scratch = intrinsic(lambda _context: (types.CPointer(int64)(), _scratch))
pointer = intrinsic(lambda _context, array: (types.CPointer(int64)(array), _pointer))
