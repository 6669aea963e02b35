"""Names and their variables. Every call is translated in place, so each call of a function has a scope of its own."""

import ast
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, TypeAlias

from croupier.lab.compiler.translator.streams import Consumer
from croupier.lab.compiler.translator.values import OPAQUE, Unfit, Value
from croupier.lab.compiler.translator.writer import Label, Writer

Function: TypeAlias = ast.FunctionDef | ast.Lambda


@dataclass
class Frame:
    """What the statements of one call need in order to leave it, or to leave its loops."""

    functions: tuple[Function, ...] = ()
    """The chain of calls that led here."""
    on_return: Callable[[ast.expr | None], None] | None = None
    on_yield: Consumer | None = None
    loops: list[tuple[Label, Label]] = field(default_factory=list)
    """Where `continue` and `break` go, for each open loop."""


@dataclass
class Scope:
    """The names of a function or a comprehension. Those that it lacks are in its `parent`, or else in `outer`."""

    code: Writer
    outer: Mapping[str, object]
    parent: "Scope | None"
    path: Hashable
    frame: Frame
    fixed: dict[str, Value | None] = field(default_factory=dict)
    """The names that need no variable: a comprehension's, and parameters that are never assigned to."""
    _variables: dict[str, str] = field(default_factory=dict)
    _constants: dict[str, Value | None] = field(default_factory=dict)
    """The variables that are assigned in only one place, each with its value if that is a constant."""
    _disorder: int = 0

    def declare(self, function: Function, arguments: dict[str, Value]) -> None:
        stores, self._disorder = stored_in(function), self.code.disorder
        for each in ast.walk(function):
            if isinstance(each, ast.Nonlocal):
                stores.update(name for name in each.names if name in stores or name in arguments)
        for each in own_nodes(function):
            for name in each.names if isinstance(each, ast.Nonlocal | ast.Global) else ():
                del stores[name]
        for name, count in stores.items():
            self._variables[name] = self.code.new_name(name if name.isascii() else "name")
            self.code.write(f"{self._variables[name]} = UNSET")
            if count == 1 and name not in arguments:
                self._constants[name] = None
        for name, value in arguments.items():
            if name in stores:
                self.assign(name, value)
            else:
                self.fixed[name] = self.code.settled(value)

    def read(self, name: str) -> Value:
        code = self.code
        if name in self.fixed:
            if (value := self.fixed[name]) is None:
                raise Unfit
            return value
        if name not in self._variables:
            if self.parent:
                return self.parent.read(name)
            if name not in self.outer:
                raise Unfit
            return code.known(self.outer[name])
        variable, kinds = self._variables[name], code.facts.of(self.path, "variable", name)
        if variable in code.assigned:
            return self._constants.get(name) or code.typed(variable, kinds)
        if name in code.facts.of(self.path, "set in any order"):
            raise Unfit("set_order")
        if OPAQUE in kinds:
            raise Unfit
        code.write(f"require({variable} != UNSET)")
        return code.typed(variable, kinds)

    def assign(self, name: str, value: Value) -> None:
        code = self.code
        if name not in self._variables:
            if not self.parent or name in self.fixed:
                raise Unfit
            code.effects += 1
            self.parent.assign(name, value)
            return
        value, variable = code.settled(value), self._variables[name]
        if name in self._constants:
            self._constants[name] = value if value.is_known else None
        code.facts.widen(value.type, self.path, "variable", name)
        if code.disorder > self._disorder:
            code.facts.widen([name], self.path, "set in any order")
        if not (self._constants.get(name) and OPAQUE in value.type):
            code.write(f"{variable} = {code.held(value, code.facts.of(self.path, 'variable', name))}")
        code.assigned.add(variable)

    def before_loop(self, loop: ast.stmt) -> None:
        """What a loop over a set assigns must not be read in its next round, nor after it."""
        for name in self.code.facts.of(self.path, "set in any order").intersection(stored_in(loop)):
            self.code.assigned.discard(self._variables[name])

    def inner(self, names: Iterator[str]) -> "Scope":
        """The scope of a comprehension, whose names have no values yet."""
        return replace(self, parent=self, fixed=dict.fromkeys(names), _variables={}, _constants={})


class Closure(NamedTuple):
    """A nested function or a lambda, with the scope that it was made in."""

    node: Function
    scope: Scope
    defaults: dict[str, Value]


class Method(NamedTuple):
    """A method together with the value that it was read from."""

    owner: Value
    name: str


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """The nodes inside this one, but not the bodies of nested functions or the targets of comprehensions."""
    for child in ast.iter_child_nodes(node):
        if not (isinstance(node, ast.comprehension) and child is node.target):
            yield child
            if not isinstance(child, Function):
                yield from own_nodes(child)


def stored_in(node: ast.AST) -> Counter[str]:
    """How often each name is assigned to or defined."""
    stores: Counter[str] = Counter()
    for each in own_nodes(node):
        if isinstance(each, ast.Name) and not isinstance(each.ctx, ast.Load):
            stores[each.id] += 1
        elif isinstance(each, ast.FunctionDef | ast.ClassDef):
            stores[each.name] += 1
        elif isinstance(each, ast.alias):
            stores[each.asname or each.name.partition(".")[0]] += 1
    return stores
