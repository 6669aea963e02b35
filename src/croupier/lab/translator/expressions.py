"""Translates a system's expressions into ones that mean the same on 64-bit integers, or else raise.

The functions that the output calls (`add`, `place`, ...) are in sampling/kernels/arithmetic.py.
"""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from types import FunctionType

from croupier.lab.systems.definition import Definition
from croupier.lab.systems.format import LONGEST_LIST
from croupier.lab.systems.source import Untranslatable, outer_value

# Each list has a ring in the array `lists`, and after it the length and the numbers that it starts with.
RING = 1 << LONGEST_LIST.bit_length()
ROOM = 2 * RING

_OPERATORS: dict[type[ast.operator], str] = {
    ast.Add: "add({}, {})",
    ast.Sub: "subtract({}, {})",
    ast.Mult: "multiply({}, {})",
    ast.FloorDiv: "({} // {})",
    ast.Mod: "({} % {})",
    ast.Pow: "power({}, {})",
    ast.LShift: "multiply({}, power(2, {}))",
    ast.RShift: "({} // power(2, {}))",
    ast.BitAnd: "({} & {})",
    ast.BitOr: "({} | {})",
    ast.BitXor: "({} ^ {})",
}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_SEEN = {
    ("table", "bankroll"): "bankroll",
    ("table", "goal"): "given(terms[0])",
    ("table", "unit"): "terms[1]",
    ("table", "cap"): "terms[2]",
    ("wager", "units"): "units",
    ("wager", "net"): "net",
}


@dataclass
class Module:
    """What the functions of one translation share."""

    definition: Definition
    add_function: Callable[[FunctionType, int], str]
    constants: dict[tuple[int, ...], str] = field(default_factory=dict)
    reads_bankroll: bool = False


@dataclass(frozen=True)
class StateList:
    """The names under which one list of the state is kept."""

    head: str
    length: str
    base: int

    def cell(self, offset: str) -> str:
        return f"lists[uint64({self.base} + (({self.head} + {offset}) & {RING - 1}))]"


def state_list(definition: Definition, name: str) -> StateList:
    return StateList(f"head_{name}", f"length_{name}", definition.lists.index(name) * ROOM)


class Expressions:
    """`roles` says which parameter is `self`, `table` or `wager`; `known` has the locals that surely have a value."""

    def __init__(self, module: Module, function: FunctionType, roles: dict[str, str], known: set[str]) -> None:
        self.module, self.function, self.roles, self.known = module, function, roles, known

    def number(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(value) if _fits(value):
                return str(int(value))  # type: ignore[arg-type]
            case ast.Name(name) if name in self.known:
                return f"local_{name}"
            case ast.Name() if _fits(constant := self.outer(node)):
                return f"({int(constant)})"  # type: ignore[call-overload]
            case ast.Attribute() if variable := self.state_number(node):
                return variable
            case ast.Attribute(owner, name) if seen := _SEEN.get((self.role(owner), name)):
                self.module.reads_bankroll |= name == "bankroll"
                return seen
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return _OPERATORS[type(operator)].format(self.number(left), self.number(right))
            case ast.UnaryOp(ast.USub(), operand):
                return f"subtract(0, {self.number(operand)})"
            case ast.UnaryOp(ast.Not()) | ast.Compare():
                return f"(1 if {self.test(node)} else 0)"
            case ast.BoolOp(operator, values):
                return self._either(operator, [self.number(value) for value in values])
            case ast.IfExp(test, body, otherwise):
                return f"({self.number(body)} if {self.test(test)} else {self.number(otherwise)})"
            case ast.Subscript(owner, index) if line := self.state_list(owner):
                return line.cell(f"place({self.number(index)}, {line.length})")
            case ast.Subscript(owner, index) if numbers := self._constants(owner):
                name = self.module.constants.setdefault(numbers, f"NUMBERS_{len(self.module.constants)}")
                return f"{name}[uint64(place({self.number(index)}, {len(numbers)}))]"
            case ast.Call(callee, arguments, []) if call := self._call(callee, arguments):
                return call
        raise Untranslatable.at(node)

    def test(self, node: ast.expr) -> str:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return f"(not {self.test(operand)})"
            case ast.BoolOp(operator, values):
                return f"({(' and ' if isinstance(operator, ast.And) else ' or ').join(map(self.test, values))})"
            case ast.Compare(left, [ast.In() | ast.NotIn() as within], [right]) if numbers := self._constants(right):
                return f"({self.number(left)} {'in' if isinstance(within, ast.In) else 'not in'} {numbers})"
            case ast.Compare(left, operators, rights):
                if any(type(operator) not in _COMPARISONS for operator in operators):
                    raise Untranslatable.at(node)
                links = (
                    f"{_COMPARISONS[type(op)]} {self.number(to)}" for op, to in zip(operators, rights, strict=True)
                )
                return f"({self.number(left)} {' '.join(links)})"
        line = self.state_list(node)
        return f"({line.length if line else self.number(node)} != 0)"

    def role(self, node: ast.expr) -> str:
        return self.roles.get(node.id, "") if isinstance(node, ast.Name) else ""

    def outer(self, node: ast.expr) -> object:
        return outer_value(self.function, node.id) if isinstance(node, ast.Name) else None

    def state_number(self, node: ast.expr) -> str | None:
        name, definition = self._field(node), self.module.definition
        return f"state_{name}" if name in definition.fields and name not in definition.lists else None

    def state_list(self, node: ast.expr) -> StateList | None:
        name, definition = self._field(node), self.module.definition
        return state_list(definition, name) if name in definition.lists else None

    def _field(self, node: ast.expr) -> str:
        return node.attr if isinstance(node, ast.Attribute) and self.role(node.value) == "self" else ""

    def _constants(self, node: ast.expr) -> tuple[int, ...]:
        numbers = self.outer(node)
        if isinstance(node, ast.Tuple | ast.List):
            numbers = [item.value if isinstance(item, ast.Constant) else None for item in node.elts]
        if type(numbers) in (tuple, list) and isinstance(numbers, tuple | list) and all(map(_fits, numbers)):
            return tuple(map(int, numbers))
        return ()

    def _call(self, callee: ast.expr, arguments: list[ast.expr]) -> str | None:
        function = self.outer(callee)
        if isinstance(function, FunctionType):
            return f"{self.module.add_function(function, len(arguments))}({', '.join(map(self.number, arguments))})"
        if len(arguments) != 1:
            if arguments and (function is min or function is max):
                return f"{function.__name__}({', '.join(map(self.number, arguments))})"
            return None
        (only,) = arguments
        if isinstance(callee, ast.Attribute) and (self.role(callee.value), callee.attr) == ("table", "units_to_win"):
            return f"units_to_win({self.number(only)}, terms[3])"
        if line := self.state_list(only):
            total = f"total(lists, {line.base}, {line.head}, {line.length}, {RING - 1})"
            return line.length if function is len else total if function is sum else None
        if function is len and (numbers := self._constants(only)):
            return str(len(numbers))
        if function is abs:
            return f"max({self.number(only)}, subtract(0, {self.number(only)}))"
        return self.number(only) if function is int else None

    @staticmethod
    def _either(operator: ast.boolop, values: list[str]) -> str:
        """`and` and `or` give one of their operands, not a truth value."""
        *others, result = values
        for value in reversed(others):
            result = f"({result} if {value} {'!=' if isinstance(operator, ast.And) else '=='} 0 else {value})"
        return result


def _fits(value: object) -> bool:
    return type(value) in (int, bool) and isinstance(value, int) and abs(value) < 2**63
