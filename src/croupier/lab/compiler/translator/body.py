"""The body of one function as it is written out: its lines, its variables, and the forms that a value can take.

The functions that the output calls (`add`, `append`, ...) are in sampling/kernels.
"""

import ast
from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from types import FunctionType

from croupier.lab.compiler import memory as m
from croupier.lab.compiler.translator.values import Module, Unfit, Value, common_shape, known
from croupier.lab.systems.source import outer_values


class FunctionBody(ABC):
    """Each expression is written out as statements, in Python's order, and leaves its result in a name of its own.

    A `pure` function is one that `stake` or `bets` may call, so it must leave the state as it is.
    """

    def __init__(self, module: Module, function: FunctionType, *, pure: bool) -> None:
        self.module, self.pure = module, pure
        self.lines: list[str] = []
        self.bound: ChainMap[str, Value] = ChainMap()
        """The names that cannot be assigned to: roles, and those of a comprehension or a lambda."""
        self.variables: dict[str, str] = {}
        """The shape of each local variable."""
        self._locals = {*function.__code__.co_varnames, *function.__code__.co_cellvars}
        self._outer, self._depth, self._numbers = outer_values(function), 1, count()

    @abstractmethod
    def value(self, node: ast.expr) -> Value: ...

    @abstractmethod
    def test(self, node: ast.expr) -> str:
        """Code for whether the expression is true."""

    def write(self, line: str) -> None:
        self.lines.append("    " * self._depth + line)

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.write(f"{head}:")
        self._depth += 1
        before = len(self.lines)
        yield
        if len(self.lines) == before:
            self.write("pass")
        self._depth -= 1

    @contextmanager
    def binding(self, names: dict[str, Value]) -> Iterator[None]:
        self.bound = self.bound.new_child(names)
        yield
        self.bound = self.bound.parents

    def kept(self, code: str) -> str:
        """A new name, which holds what the code gives at this point."""
        name = f"kept_{next(self._numbers)}"
        self.write(f"{name} = {code}")
        return name

    def counted(self, code: str) -> Value:
        return Value(self.kept(code), "number", bare=True)

    def made(self, code: str, shape: str) -> Value:
        """The new sequence whose header the code gives."""
        self.module.read.add("arena")
        return Value(shape=shape, header=self.kept(code), fresh=True)

    def name(self, name: str) -> Value:
        if name in self.bound:
            return self.bound[name]
        if name in self._locals:
            return Value(self.kept(f"local_{name}"), self.variables.setdefault(name, "none"))
        if name not in self._outer:
            raise Unfit
        return known(self._outer[name])

    def set_variable(self, name: str, value: Value) -> None:
        if name in self.bound or name not in self._locals:
            raise Unfit
        self.write(f"local_{name} = {self.word(value)}")
        before = self.variables.get(name, "none")
        self.variables[name] = value.shape if before == "none" else common_shape([before, value.shape])

    def number(self, value: Value) -> str:
        if value.known and value.bare and abs(value.constant) < 2**63:
            return f"({int(value.constant)})"
        if value.known or value.kind in ("list", "set", "text"):
            raise Unfit
        return value.code if value.bare else f"whole({value.code})"

    def word(self, value: Value) -> str:
        """Code for the value as a variable or a list holds it."""
        if value.known and not value.fresh:
            return f"({self.module.word(value.constant)})"
        if value.origin in self.module.definition.lists:
            self.module.loose.add(value.origin)
        if value.known:
            return f"({m.SEQUENCE} + {self.copied(value, m.SET if value.kind == 'set' else m.LIST).header})"
        if value.header or value.parts is not None:
            return f"({m.SEQUENCE} + {self.header(value, m.ANY_SORT)})"
        return f"whole({value.code})" if value.bare else value.code

    def header(self, value: Value, sorts: int = m.ORDERED) -> str:
        """Code for the header of a sequence that is only to be read."""
        if value.known:
            return str(self.module.header(value.constant))
        if value.parts is not None:
            stored = self.made(f"new_sequence(memory, {m.TUPLE}, {len(value.parts)})", value.shape)
            for part in value.parts:
                self.write(f"append(memory, {stored.header}, {self.word(part)})")
            return stored.header
        if value.kind in ("number", "text") or (value.kind == "set" and not sorts & m.SET):
            raise Unfit
        return value.header or self.kept(f"opened(memory, {value.code}, {sorts})")

    def changeable(self, value: Value, sort: int = m.LIST, *, resizing: bool = True) -> str:
        """Code for the header of a list, or a set, that is about to be changed."""
        of_state = value.origin in self.module.definition.lists
        if value.known or value.parts is not None or (of_state and (self.pure or sort != m.LIST)):
            raise Unfit
        self.module.read.add("arena")
        self.module.effects += of_state
        if of_state and resizing:
            self.module.resized.add(value.origin)
        if of_state and value.header:
            return value.header
        lowest = m.ARENA if self.pure else m.STATE
        return self.kept(f"changeable(memory, {self.word(value)}, {sort}, {lowest})")

    def copied(self, value: Value, sort: int) -> Value:
        return self.made(f"copied(memory, {self.header(value, m.ANY_SORT)}, {sort})", value.shape)

    def length(self, value: Value, header: str = "") -> str:
        if value.size is not None:
            return str(value.size)
        if value.known:
            self.module.header(value.constant)
            return str(len(value.constant))
        return f"memory[{header or self.header(value, m.ANY_SORT)} + {m.LENGTH}]"

    def item(self, owner: Value, header: str, index: str) -> Value:
        """The item at an index that is surely within the sequence."""
        start = f"{header} + {m.HEADER}" if owner.known or owner.size is not None else f"memory[{header} + {m.START}]"
        numbers = owner.shape.endswith(":number") and owner.item_shape == "number" and owner.known
        bare = (numbers and None not in owner.constant) or bool(owner.header and owner.origin)
        return Value(self.kept(f"memory[{start} + {index}]"), owner.item_shape, bare=bare)

    def truth(self, value: Value) -> str:
        if value.known:
            return str(bool(value.constant))
        if value.header:
            return self.kept(f"{self.length(value)} != 0")
        return f"({value.code} != 0)" if value.bare else self.kept(f"truth(memory, {self.word(value)})")

    def unpacked(self, value: Value, size: int) -> list[Value]:
        if value.parts is not None or (value.known and isinstance(value.constant, tuple | list)):
            parts = list(value.parts or ()) if value.parts is not None else [known(each) for each in value.constant]
            if len(parts) != size:
                raise Unfit
            return parts
        header = self.header(value)
        self.write(f"require(memory[{header} + {m.LENGTH}] == {size})")
        return [self.item(value, header, str(nth)) for nth in range(size)]


def tuple_of(*parts: Value) -> Value:
    if all(part.known and not part.fresh for part in parts):
        return known(tuple(part.constant for part in parts))
    return Value(shape=f"list:{common_shape(part.shape for part in parts)}", parts=parts)
