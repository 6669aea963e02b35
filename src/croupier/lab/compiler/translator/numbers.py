"""Translates arithmetic. A value that may be either a whole number or a float is tested when it runs."""

import ast
import math
from collections.abc import Callable
from typing import Any

from croupier.lab.compiler.translator import texts
from croupier.lab.compiler.translator.pool import float_bits
from croupier.lab.compiler.translator.values import BOOL, FLOAT, INT, NUMBERS, Unfit, Value, only, scalar
from croupier.lab.compiler.translator.writer import Writer

_ON_INTEGERS: dict[type[ast.operator], str] = {
    ast.Add: "add({}, {})",
    ast.Sub: "subtract({}, {})",
    ast.Mult: "multiply({}, {})",
    ast.FloorDiv: "divide({}, {})",
    ast.Mod: "remainder({}, {})",
    ast.Pow: "power({}, {})",
    ast.LShift: "multiply({}, power(2, {}))",
    ast.RShift: "shifted_right({}, {})",
    ast.BitAnd: "{} & {}",
    ast.BitOr: "{} | {}",
    ast.BitXor: "{} ^ {}",
}
_ON_FLOATS: dict[type[ast.operator], str] = {
    ast.Add: "float_add",
    ast.Sub: "float_subtract",
    ast.Mult: "float_multiply",
    ast.Div: "true_divide",
    ast.FloorDiv: "floor_divide",
    ast.Mod: "float_remainder",
    ast.Pow: "float_power",
}
# Each function that makes a whole number of a float, with what it does before the fraction is cut off.
ROUNDINGS: dict[Any, str] = {
    int: "",
    math.trunc: "",
    math.floor: "float_floor",
    math.ceil: "float_ceil",
    round: "float_rint",
}


def is_number(value: Value) -> bool:
    return not value.type.isdisjoint(NUMBERS)


def operated(code: Writer, left: Value, operation: ast.operator, right: Value) -> Value:
    kind = type(operation)

    def on_integers() -> Value:
        result = _ON_INTEGERS[kind].format(f"({code.number(left)})", f"({code.number(right)})")
        if kind in (ast.BitAnd, ast.BitOr, ast.BitXor) and left.may_be(BOOL) and right.may_be(BOOL):
            return code.typed(result, (left.type | right.type) & {INT, BOOL})
        return code.integer(result)

    def on_floats() -> Value:
        return _float(code, f"{_ON_FLOATS[kind]}({bits(code, left)}, {bits(code, right)})")

    if kind is ast.Div or (kind is ast.Pow and right.is_known and right.constant < 0):
        return on_floats()
    if kind not in _ON_INTEGERS:
        raise Unfit
    return _by_type(code, [left, right], on_integers, on_floats) if kind in _ON_FLOATS else on_integers()


def bits(code: Writer, value: Value) -> str:
    """Code for the 64 bits of a number as a float."""
    if not is_number(value):
        raise value.misfit()
    if type(value.constant) is float:
        code.word(value)  # This declines NaN.
        return f"({float_bits(value.constant)})"
    if value.is_integer:
        return f"bits_of_int({code.number(value)})"
    return value.bits or f"bits_of({value.code})"


def rounded(code: Writer, function: Any, value: Value) -> Value:
    return _by_type(
        code,
        [value],
        lambda: code.integer(code.number(value)),
        lambda: code.integer(f"truncated({ROUNDINGS[function]}({bits(code, value)}))"),
    )


def rounded_to(code: Writer, value: Value, places: int) -> Value:
    """`round(value, places)`. Scaling is exact enough unless it lands on a half, and Python is then asked."""

    def on_float() -> Value:
        scale = float_bits(10.0**places)
        scaled = code.kept(f"float_multiply({bits(code, value)}, {scale})")
        return code.chosen(
            f"is_near_half({scaled})",
            lambda: texts.asked(code, round, [value, scalar(places)], FLOAT),
            lambda: _float(code, f"float_divide(float_rint({scaled}), {scale})"),
        )

    return _by_type(code, [value], lambda: code.integer(code.number(value)), on_float)


def absolute(code: Writer, value: Value) -> Value:
    return _by_type(
        code,
        [value],
        lambda: code.integer(f"max({code.number(value)}, subtract(0, {code.number(value)}))"),
        lambda: _float(code, f"{bits(code, value)} & ~SIGN"),
    )


def as_float(code: Writer, value: Value) -> Value:
    return _float(code, bits(code, value))


def square_root(code: Writer, value: Value) -> Value:
    return _float(code, f"float_sqrt({bits(code, value)})")


def signed(code: Writer, sign: ast.unaryop, value: Value) -> Value:
    if isinstance(sign, ast.Invert):
        return code.integer(f"~({code.number(value)})")
    # Subtracting from zero would lose the sign of -0.0.
    return operated(code, value, ast.Mult(), scalar(-1 if isinstance(sign, ast.USub) else 1))


def units(code: Writer, value: Value) -> str:
    """Code for a number of units, which may be a whole float."""
    return code.kept(f"count_of({code.word(value)})") if value.may_be(FLOAT) else code.number(value)


def _float(code: Writer, float_code: str) -> Value:
    result = code.kept(float_code)
    return Value(only(FLOAT), code.kept(f"packed({result})"), bits=result)


def _by_type(
    code: Writer, values: list[Value], on_integers: Callable[[], Value], on_floats: Callable[[], Value]
) -> Value:
    floats = [each for each in values if each.may_be(FLOAT)]
    if not floats:
        return on_integers()
    if not all(each.may_be(INT, BOOL) for each in floats):
        return on_floats()
    return code.chosen(" or ".join(f"is_float({each.code})" for each in floats), on_floats, on_integers)
