"""Warnings for a system in Python whose author seems to have forgotten that its money is in cents.

With a bankroll of 100, `if table.bankroll > 150: self.stop()` stops after the first spin, because 150 is 1.50. Such a
line may be meant, so it is played as written.
"""

import ast
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import pairwise
from types import FunctionType

from croupier.lab.systems.source import Untranslatable, outer_values, syntax
from croupier.remark import Remark

_BALANCES = ("bankroll", "opening", "peak")
# A limit on the bankroll is doubted if it is under this share of the opening bankroll.
_LOWEST_LIMIT = 1 / 20


def doubts_in(
    name: str, functions: Iterable[FunctionType], starting: Mapping[str, object], opening: int, *, cannot_start: bool
) -> Iterator[Remark]:
    """`starting` is the system's state, and `cannot_start` says that its first stake is over the bankroll."""
    trees = {function: _nodes_of(function) for function in functions if function.__name__ != "__init__"}
    attributes = [node for nodes in trees.values() for node in nodes if isinstance(node, ast.Attribute)]
    changed = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
    fixed = {field: value for field, value in starting.items() if field not in changed}
    for function, nodes in trees.items():
        for written, amount in _doubted_amounts(nodes, function, fixed, opening):
            meant = {"amount": str(amount), "means": f"{amount / 100:.2f}", "cents": f"{amount * 100:.0f}"}
            yield Remark("mistake.in_cents", system=name, line=written.lineno, **meant)
        read = {node.attr: node.lineno for node in nodes if isinstance(node, ast.Attribute)}
        stakes_cents = "bankroll" in read and not read.keys() & {"unit", "units_to_win"}
        if cannot_start and stakes_cents and function.__name__ in ("stake", "bets"):
            yield Remark("mistake.cents_as_units", system=name, line=read["bankroll"])


def _nodes_of(function: FunctionType) -> list[ast.AST]:
    try:
        return list(ast.walk(syntax(function)))
    except Untranslatable:
        return []


def _doubted_amounts(
    nodes: list[ast.AST], function: FunctionType, fixed: Mapping[str, object], opening: int
) -> Iterator[tuple[ast.expr, float]]:
    """Each limit far under the opening bankroll, and each gain or loss of less than 1.00."""
    for node in nodes:
        for money, other in _operands(node):
            amount = _number_in(other, function, fixed)
            is_limit = isinstance(node, ast.Compare) and _is_balance(money)
            if _is_money(money) and 1 < amount < (opening * _LOWEST_LIMIT if is_limit else 100):
                yield other, amount


def _operands(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Each two values that are compared, added or subtracted, both ways round."""
    match node:
        case ast.Compare(left, _, rest):
            values = [left, *rest]
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            values = [left, right]
        case _:
            values = []
    yield from pairwise(values)
    yield from pairwise(values[::-1])


def _is_balance(node: ast.expr) -> bool:
    match node:
        case ast.Attribute(ast.Name(owner), name):
            return owner != "self" and name in _BALANCES
    return False


def _is_money(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(left, ast.Sub(), right):
            return _is_balance(left) and _is_balance(right)
    return _is_balance(node)


def _number_in(node: ast.expr, function: FunctionType, state: Mapping[str, object]) -> float:
    """The size of a number that is written out, named above the class or fixed in the state. Otherwise 0."""
    value: object = 0
    match node:
        case ast.UnaryOp(ast.USub(), operand):
            value = _number_in(operand, function, state)
        case ast.Constant(constant):
            value = constant
        case ast.Attribute(ast.Name("self"), name):
            value = state.get(name)
        case ast.Name(name) if name not in function.__code__.co_varnames:
            with suppress(ValueError):  # A variable of an enclosing function may have no value yet.
                value = outer_values(function).get(name)
    return abs(value) if isinstance(value, int | float) else 0
