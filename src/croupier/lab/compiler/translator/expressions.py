"""Translates expressions, in Python's order of evaluation. Calls are in `calls.py`."""

import ast
import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FunctionType, ModuleType
from typing import Any, TypeAlias

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator import containers, numbers, operators, state, streams, texts
from croupier.lab.compiler.translator.pool import fields_of
from croupier.lab.compiler.translator.scopes import Closure, Frame, Function, Method, Scope
from croupier.lab.compiler.translator.streams import Consumer, Stream, stream_of
from croupier.lab.compiler.translator.values import (
    NO_VALUE,
    OPAQUE,
    TEXT,
    Role,
    Unfit,
    Unreachable,
    Value,
    scalar,
    sites,
)
from croupier.lab.compiler.translator.writer import Writer
from croupier.lab.systems.definition import Definition
from croupier.text import quoted

Comprehension: TypeAlias = ast.GeneratorExp | ast.ListComp | ast.SetComp | ast.DictComp
# A line's number, the start of its code, and why that is not translated.
Reason: TypeAlias = tuple[int, str, str]

_SORTS = {ast.Tuple: w.TUPLE, ast.List: w.LIST, ast.Set: w.SET, ast.ListComp: w.LIST, ast.SetComp: w.SET}
_CONVERSIONS: dict[int, Callable[[Any], Any]] = {
    -1: lambda value: value,
    ord("s"): str,
    ord("r"): repr,
    ord("a"): ascii,
}


class Expressions(ABC):
    """The first third of the translator's walk over the syntax tree. `Calls` and `Statements` complete it."""

    def __init__(self, code: Writer, definition: Definition) -> None:
        self.code, self.definition, self.state = code, definition, state.State(code, definition)
        self.scope = Scope(code, {}, None, None, Frame())
        self.reasons: list[Reason] = []

    @abstractmethod
    def call(self, node: ast.Call) -> Value: ...

    @abstractmethod
    def applied(self, function: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value: ...

    @contextmanager
    def at(self, node: ast.expr | ast.stmt) -> Iterator[None]:
        """Translate a node. If it is unfit, note why and go on, so that one warning can give every reason."""
        code, before = self.code, self.code.place
        code.place = code.facts.place(self.scope.path, node.lineno, node.col_offset, node.end_col_offset)
        try:
            yield
        except Unfit as unfit:
            self.reasons.append((node.lineno, quoted(ast.unparse(node).partition("\n")[0]), unfit.reason))
            raise Unreachable from None
        finally:
            code.place = before

    @contextmanager
    def within(self, scope: Scope) -> Iterator[None]:
        before, self.scope = self.scope, scope
        try:
            yield
        finally:
            self.scope = before

    def value(self, node: ast.expr) -> Value:
        with self.at(node):
            return self._value(node)

    def test(self, node: ast.expr) -> str:
        """Code that gives 1 if the expression is true, and else 0."""
        code = self.code
        with self.at(node):
            match node:
                case ast.UnaryOp(ast.Not(), operand):
                    return f"(not {self.test(operand)})"
                case ast.BoolOp(joint, [first, *others]):
                    result = code.kept(self.test(first))
                    for other in others:
                        with code.block(f"if {result}" if isinstance(joint, ast.And) else f"if not {result}"):
                            code.write(f"{result} = {self.test(other)}")
                    return result
                case ast.Compare(first, comparisons, others):
                    return self._chain(self.value(first), list(zip(comparisons, others, strict=True)))
            return code.truth(self.value(node))

    def lazily(self, node: ast.expr) -> Value:
        """The value of an expression that is only to be gone through once, so that no list need be made."""
        if isinstance(node, ast.ListComp):
            with self.at(node):
                return streams.as_value(self._comprehension(node))
        return self.value(node)

    def bounds(self, node: ast.Slice) -> list[Value]:
        return [self.value(each) if each else NO_VALUE for each in (node.lower, node.upper, node.step)]

    def closure(self, node: Function) -> Value:
        parameters = node.args
        named = zip(reversed([*parameters.posonlyargs, *parameters.args]), reversed(parameters.defaults), strict=False)
        defaults = [*named, *zip(parameters.kwonlyargs, parameters.kw_defaults, strict=True)]
        values = {parameter.arg: self.value(default) for parameter, default in defaults if default}
        if not all(each.is_known and not each.is_fresh for each in values.values()):
            raise Unfit
        return scalar(Closure(node, self.scope, values))

    def attribute(self, owner: Value, name: str) -> Value:
        code, constant = self.code, owner.constant
        if name.startswith("__") and name != "__getitem__":
            raise Unfit
        if constant is Role.SELF:
            return (
                self.state.read(name)
                if name in self.state.fields
                else self._of_class(owner, self.definition.system, name)
            )
        if isinstance(constant, Role):
            return state.shown(code, constant, name) or scalar(Method(owner, name))
        if isinstance(constant, ModuleType | type):
            if not hasattr(constant, name):
                raise Unfit
            return code.known(getattr(constant, name))
        if OPAQUE in owner.type:
            raise Unfit
        if name == "maxlen" and owner.sorts & w.DEQUE:
            limit = code.integer(f"memory[{code.header(owner, w.DEQUE)} + LIMIT]")
            return code.chosen(f"{limit.code} >= 0", lambda: limit, lambda: NO_VALUE)
        if (maker := self.class_of(owner)) and name in fields_of(maker):
            return self._field(owner, maker, name)
        return self._of_class(owner, maker, name) if maker else scalar(Method(code.settled(owner), name))

    def class_of(self, value: Value) -> Any:
        """The class of a named tuple, a dataclass or an enum, if the value may be one."""
        records = sites(value.type, w.TUPLE | w.RECORD | w.MEMBER)
        if not any(makers := {site.maker for site in records}):
            return None
        if len(makers) > 1:
            raise Unfit
        return makers.pop()

    def _field(self, owner: Value, maker: Any, name: str) -> Value:
        code, nth, sort = self.code, fields_of(maker).index(name), self.code.pool.sort_of(maker)
        if owner.is_known:
            return code.known(getattr(owner.constant, name))
        if owner.parts is not None:
            return owner.parts[nth]
        return code.typed(
            f"memory[memory[{code.header(owner, sort)} + START] + {nth}]", code.facts.items(owner.type, sort, nth)
        )

    def _of_class(self, owner: Value, kind: type, name: str) -> Value:
        if owner.constant is not Role.SELF and not (owner.is_known or owner.parts):
            self.code.header(owner, self.code.pool.sort_of(kind))  # This gives up on None.
        match declared := inspect.getattr_static(kind, name, None):
            case property(fget=getter):
                return self.applied(scalar(getter), [owner], {})
            case staticmethod():
                return scalar(declared.__func__)
            case FunctionType():
                return scalar(Method(self.code.settled(owner), name))
        if declared is None and not hasattr(kind, name):
            raise Unreachable
        if isinstance(declared, classmethod):
            raise Unfit
        return scalar(Method(owner, name)) if hasattr(declared, "__get__") else self.code.known(declared)

    def _value(self, node: ast.expr) -> Value:
        code = self.code
        match node:
            case ast.Constant(constant):
                return code.known(constant)
            case ast.Name(name):
                return self.scope.read(name)
            case ast.NamedExpr(ast.Name(name), source):
                self.scope.assign(name, value := code.settled(self.value(source)))
                code.effects += 1
                return value
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name)
            case ast.BinOp(left, operation, right):
                return operators.operated(code, self.value(left), operation, self.value(right))
            case ast.UnaryOp(ast.Not()) | ast.Compare():
                return code.boolean(self.test(node))
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
                return scalar(-number)
            case ast.UnaryOp(sign, operand):
                return numbers.signed(code, sign, self.value(operand))
            case ast.BoolOp(joint, operands):
                return self._either(joint, operands)
            case ast.IfExp(test, first, second):
                return code.chosen(self.test(test), lambda: self.value(first), lambda: self.value(second))
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return self._display(items, _SORTS[type(node)])
            case ast.Dict(keys, items):
                return self._dict(list(zip(keys, items, strict=True)))
            case ast.GeneratorExp():
                return streams.as_value(self._comprehension(node))
            case ast.ListComp() | ast.SetComp():
                return containers.collected(code, self._comprehension(node), _SORTS[type(node)])
            case ast.DictComp():
                pairs, made = streams.as_value(self._comprehension(node)), code.empty(w.DICT)
                operators.update(code, made, code.header(made), pairs)
                return made
            case ast.JoinedStr(pieces):
                return self._formatted(pieces)
            case ast.Subscript(owner, ast.Slice() as cut):
                return self.sliced(owner, cut)
            case ast.Subscript(owner, index):
                return containers.item(code, self.value(owner), self.value(index))
            case ast.Lambda():
                return self.closure(node)
            case ast.Call():
                return self.call(node)
        raise Unfit

    def sliced(self, node: ast.expr, cut: ast.Slice) -> Value:
        owner, bounds = self.value(node), self.bounds(cut)
        is_plain = isinstance(owner.constant, list | tuple)
        known = is_plain and operators.folded(self.code, lambda items, *ends: items[slice(*ends)], [owner, *bounds])
        return known or containers.sliced(self.code, owner, bounds)

    def _chain(self, left: Value, rest: list[tuple[ast.cmpop, ast.expr]]) -> str:
        (comparison, node), *others = rest
        right = self.code.settled(self.value(node)) if others else self.value(node)
        result = self.code.kept(operators.compared(self.code, left, comparison, right))
        if others:
            with self.code.block(f"if {result}"):
                self.code.write(f"{result} = {self._chain(right, others)}")
        return result

    def _either(self, joint: ast.boolop, operands: list[ast.expr]) -> Value:
        """`and` and `or` give one of their operands, not a truth value."""
        first = self.value(operands[0])
        if len(operands) == 1:
            return first
        is_true = self.code.truth(first)
        test = f"not {is_true}" if isinstance(joint, ast.And) else is_true
        return self.code.chosen(test, lambda: first, lambda: self._either(joint, operands[1:]))

    def _display(self, nodes: list[ast.expr], sort: int) -> Value:
        code = self.code
        first_star = next((nth for nth, node in enumerate(nodes) if isinstance(node, ast.Starred)), len(nodes))
        items = [code.settled(self.value(node)) for node in nodes[:first_star]]
        if first_star == len(nodes):
            if sort == w.TUPLE:
                return code.tuple_of(items)
            if known := operators.folded(code, lambda *all_: list(all_) if sort == w.LIST else set(all_), items):
                return known
        made = code.empty(sort)
        header = code.header(made)
        for item in items:
            containers.add_item(code, made, header, sort, item)
        for node in nodes[first_star:]:
            if isinstance(node, ast.Starred):
                containers.add_all(code, made, header, sort, self.value(node.value))
            else:
                containers.add_item(code, made, header, sort, self.value(node))
        return made

    def _dict(self, entries: list[tuple[ast.expr | None, ast.expr]]) -> Value:
        code = self.code
        if all(key for key, _ in entries):
            values = [code.settled(self.value(each)) for entry in entries for each in entry if each]
            if known := operators.folded(code, lambda *all_: dict(zip(all_[::2], all_[1::2], strict=True)), values):
                return known
            made = code.empty(w.DICT)
            for key_value, value in zip(values[::2], values[1::2], strict=True):
                containers.set_value(code, made, code.header(made), key_value, value)
            return made
        made = code.empty(w.DICT)
        for key, node in entries:
            if key:
                containers.set_value(code, made, code.header(made), self.value(key), self.value(node))
            else:
                code.header(source := self.value(node), w.DICTS)
                operators.update(code, made, code.header(made), source)
        return made

    def _formatted(self, pieces: list[ast.expr]) -> Value:
        """An f-string is one question for Python, with an operand for each hole and one for its format."""
        operands, converters = [], []
        for piece in pieces:
            hole = piece if isinstance(piece, ast.FormattedValue) else ast.FormattedValue(piece, -1, None)
            operands += [self.value(hole.value), self.value(hole.format_spec) if hole.format_spec else scalar("")]
            converters.append(_CONVERSIONS[hole.conversion])

        def text(*given: Any) -> str:
            holes = zip(converters, given[::2], given[1::2], strict=True)
            return "".join(format(convert(value), form) for convert, value, form in holes)

        return texts.asked(self.code, text, operands, TEXT)

    def _comprehension(self, node: Comprehension) -> Stream:
        """Only the first iterable is evaluated now. A dict's items are pairs."""
        code, first = self.code, stream_of(self.code, self.value(node.generators[0].iter))
        targets = (each for clause in node.generators for each in ast.walk(clause.target))
        scope = self.scope.inner(each.id for each in targets if isinstance(each, ast.Name))

        def run(consumer: Consumer, any_order: bool, nth: int = 0) -> None:
            clause = node.generators[nth]

            def take(item: Value) -> None:
                with self.within(scope), ExitStack() as blocks:
                    self._bind(clause.target, item)
                    for condition in clause.ifs:
                        blocks.enter_context(code.block(f"if {self.test(condition)}"))
                    if nth + 1 < len(node.generators):
                        run(consumer, any_order, nth + 1)
                    elif isinstance(node, ast.DictComp):
                        consumer(code.tuple_of([self.value(node.key), self.value(node.value)]))
                    else:
                        consumer(self.value(node.elt))

            (stream_of(code, self.value(clause.iter)) if nth else first).run(take, any_order)

        return Stream(run)

    def _bind(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.scope.fixed[name] = self.code.settled(value)
            case ast.Tuple(targets) | ast.List(targets) if not any(isinstance(each, ast.Starred) for each in targets):
                for each, part in zip(targets, containers.unpacked(self.code, value, len(targets)), strict=True):
                    self._bind(each, part)
            case _:
                raise Unfit
