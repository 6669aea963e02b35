"""Translates calls of functions such as a recursive `fibonacci(n)`, which cannot be written out in place.

If such a function depends on nothing but its whole numbers, the kernel can ask Python once for each result, as it does
about texts.
"""

import ast
from collections.abc import Callable
from functools import lru_cache
from types import FunctionType
from typing import Any

from croupier.lab.compiler.translator import texts
from croupier.lab.compiler.translator.values import INT, Value
from croupier.lab.compiler.translator.writer import Writer
from croupier.lab.systems.source import Untranslatable, outer_values, syntax

_CACHED = type(lru_cache(abs))
# With no other nodes than these, a function can reach no object that has a state.
_HARMLESS = (
    ast.Assign | ast.AugAssign | ast.Return | ast.If | ast.For | ast.While | ast.Expr | ast.Name | ast.Constant
    | ast.Tuple | ast.Call | ast.IfExp | ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare
    | ast.operator | ast.unaryop | ast.boolop | ast.cmpop | ast.expr_context
)  # fmt: skip


def is_recurrence(called: Any) -> bool:
    """Whether it is a pure function of numbers that calls itself or is cached."""
    function = called.__wrapped__ if isinstance(called, _CACHED) else called
    if not isinstance(function, FunctionType) or function.__defaults__ or function.__kwdefaults__:
        return False
    try:
        nodes = [node for statement in syntax(function).body for node in ast.walk(statement)]
    except Untranslatable:
        return False
    names = {node.id for node in nodes if isinstance(node, ast.Name)} - set(function.__code__.co_varnames)
    used = [outer_values(function).get(name) for name in names]
    is_pure = all(isinstance(node, _HARMLESS) for node in nodes) and all(
        type(value) is int or any(value is each for each in (called, min, max, abs, range)) for value in used
    )
    return is_pure and (function is not called or any(value is called for value in used))


def result_of(code: Writer, function: Callable[..., Any], arguments: list[Value]) -> Value:
    def whole_result(*given: int) -> int:
        if type(result := function(*given)) is not int:
            raise TypeError
        return result

    return texts.asked(code, whole_result, arguments, INT)
