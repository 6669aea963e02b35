"""Translates expressions, bar calls, into code that means the same on 64-bit words, or else raises."""

import ast
import inspect
import operator
import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import Any

from croupier.lab.compiler import memory as m
from croupier.lab.compiler.translator.body import tuple_of
from croupier.lab.compiler.translator.loops import Loops
from croupier.lab.compiler.translator.values import Role, Unfit, Value, common_shape, known
from croupier.lab.systems.format import NUMBERS
from croupier.lab.systems.source import Untranslatable

_OPERATORS: dict[type[ast.operator], str] = {
    ast.Add: "add({}, {})",
    ast.Sub: "subtract({}, {})",
    ast.Mult: "multiply({}, {})",
    ast.FloorDiv: "divide({}, {})",
    ast.Mod: "remainder({}, {})",
    ast.Pow: "power({}, {})",
    ast.LShift: "multiply({}, power(2, {}))",
    ast.RShift: "({} // power(2, {}))",
    ast.BitAnd: "({} & {})",
    ast.BitOr: "({} | {})",
    ast.BitXor: "({} ^ {})",
}
_FOLDED: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_SHOWN = {
    Role.TABLE: {"bankroll": m.BANKROLL, "peak": m.PEAK, "opening": m.OPENING, "unit": m.UNIT, "cap": m.CAP},
    Role.WAGER: {"units": m.UNITS, "net": m.NET},
    Role.SPIN: {"number": m.NUMBER, "staked": m.DECIDED, "net": m.NET},
}
_MONEY = {"table.bankroll", "table.peak"}


class Expressions(Loops):
    @abstractmethod
    def call(self, node: ast.Call) -> Value: ...

    @abstractmethod
    def called(self, function: Any, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value:
        """The result of one of the user's own functions."""

    def value(self, node: ast.expr) -> Value:
        try:
            return self._value(node)
        except Unfit:
            if not hasattr(node, "lineno"):
                raise  # The translator made this node itself.
            raise Untranslatable.at(node) from None

    def test(self, node: ast.expr) -> str:
        match node:
            case ast.UnaryOp(ast.Not(), operand):
                return f"(not {self.test(operand)})"
            case ast.BoolOp(joint, [first, *others]):
                result = self.kept(self.test(first))
                for other in others:
                    with self.block(f"if {result}" if isinstance(joint, ast.And) else f"if not {result}"):
                        self.write(f"{result} = {self.test(other)}")
                return result
            case ast.Compare(first, comparisons, others):
                left, result = self.value(first), self.kept("True")
                with ExitStack() as blocks:
                    for nth, (comparison, other) in enumerate(zip(comparisons, others, strict=True)):
                        if nth:
                            blocks.enter_context(self.block(f"if {result}"))
                        right = self.value(other)
                        self.write(f"{result} = {self.compared(left, comparison, right, alone=len(others) == 1)}")
                        left = right
                return result
        return self.truth(self.value(node))

    def compared(self, left: Value, comparison: ast.cmpop, right: Value, *, alone: bool = False) -> str:
        if isinstance(comparison, ast.In | ast.NotIn):
            return f"{'not ' * isinstance(comparison, ast.NotIn)}{self._among(left, right)}"
        if isinstance(comparison, ast.Is | ast.IsNot):
            if right.constant is not None:
                raise Unfit
            return f"{self.word(left)} {'==' if isinstance(comparison, ast.Is) else '!='} {m.NONE}"
        sign = _COMPARISONS[type(comparison)]
        if isinstance(left.constant, range) or isinstance(right.constant, range):
            raise Unfit
        if left.bare and right.bare:
            if alone and {left.origin, right.origin} == _MONEY:
                self.module.money_reads -= 2
                self.module.gap_reads += self.pure
            return f"{self.number(left)} {sign} {self.number(right)}"
        if sign in ("==", "!="):
            if "set" in (left.kind, right.kind):
                raise Unfit
            if any(each.bare or (each.known and each.kind != "list") for each in (left, right)):
                return f"{self.word(left)} {sign} {self.word(right)}"
            return f"equal(memory, {self.word(left)}, {self.word(right)}) {sign} True"
        if "list" in (left.kind, right.kind):
            return f"order(memory, {self.word(left)}, {self.word(right)}) {sign} 0"
        return f"{self.number(left)} {sign} {self.number(right)}"

    def operated(self, left: Value, operation: ast.operator, right: Value) -> Value:
        if left.known and right.known and left.bare and right.bare and type(operation) in _FOLDED:
            with suppress(ArithmeticError):
                return known(_FOLDED[type(operation)](left.constant, right.constant))
        kinds = {left.kind, right.kind}
        if isinstance(operation, ast.Add) and "text" in kinds:
            self.write(f"require(is_text({self.word(left)}) and is_text({self.word(right)}))")
            return self.joined([left, right])
        if isinstance(operation, ast.Mod) and isinstance(left.constant, str):
            pieces = re.split("%[ds]", left.constant)
            if any("%" in piece for piece in pieces):
                raise Unfit
            return self.filled(pieces, self.unpacked(right, len(pieces) - 1) if right.kind == "list" else [right])
        if isinstance(operation, ast.Add) and "list" in kinds:
            code = f"concatenated(memory, {self.header(left)}, {self.header(right)})"
            return self.made(code, f"list:{common_shape(filter(None, (left.item_shape, right.item_shape)))}")
        if isinstance(operation, ast.Mult) and "list" in kinds:
            items, times = (left, right) if left.kind == "list" else (right, left)
            return self.made(f"repeated(memory, {self.header(items)}, {self.number(times)})", items.shape)
        if type(operation) not in _OPERATORS:
            raise Unfit
        if isinstance(operation, ast.Sub) and {left.origin, right.origin} == _MONEY:
            self.module.money_reads -= 2
            self.module.gap_reads += 1
        return self.counted(_OPERATORS[type(operation)].format(self.number(left), self.number(right)))

    def joined(self, pieces: Iterable[Value]) -> Value:
        """Texts and whole numbers, one after another, as a text."""
        text = known("")
        for piece in pieces:
            if piece.kind in ("list", "set"):
                raise Unfit
            if text.known and piece.known and piece.kind:
                text = known(f"{text.constant}{piece.constant}")
            elif piece.constant != "":
                text = Value(self.kept(f"joined(memory, {self.word(text)}, {self.word(piece)})"), "text")
        return text

    def filled(self, pieces: list[str], values: list[Value]) -> Value:
        """The pieces of text, with a value between each and the next."""
        if len(pieces) != len(values) + 1:
            raise Unfit
        return self.joined(
            [each for pair in zip(map(known, pieces), [*values, known("")], strict=True) for each in pair]
        )

    def looked_up(self, table: dict[Any, Any], key: Value, otherwise: Value | None = None) -> Value:
        if key.known and key.kind in ("number", "text") and key.constant in table:
            return known(table[key.constant])
        values = known(tuple(table.values()))
        index = self.kept(f"find(memory, {self.header(known(tuple(table)))}, {self.word(key)})")
        result = self.kept(self.word(otherwise) if otherwise else f"require({index} >= 0)")
        with self.block(f"if {index} >= 0"):
            self.write(f"{result} = {self.item(values, self.header(values), index).code}")
        return Value(result, values.item_shape)

    def bounds(self, node: ast.Slice) -> list[Value]:
        return [self.value(each) if each else known(None) for each in (node.lower, node.upper, node.step)]

    def indexed(self, owner: Value, index: Value) -> Value:
        if isinstance(owner.constant, dict):
            return self.looked_up(owner.constant, index)
        if owner.known and index.known and owner.kind == "list":
            with suppress(IndexError, TypeError):
                return known(owner.constant[index.constant])
        if isinstance(owner.constant, set | frozenset):
            raise Unfit
        header = self.header(owner)
        if index.known and index.bare and index.constant < 0:
            from_end = self.kept(f"{self.length(owner, header)} + {self.number(index)}")
            self.write(f"require({from_end} >= 0)")
            return self.item(owner, header, from_end)
        return self.item(owner, header, f"place({self.number(index)}, {self.length(owner, header)})")

    def attribute(self, owner: Value, name: str) -> Value:
        role, module = owner.constant, self.module
        if not isinstance(role, Role):
            raise Unfit
        if role is not Role.SELF:
            origin = f"{role.value}.{name}"
            module.read.add(origin)
            module.money_reads += origin in _MONEY
            if origin == "table.goal":
                return self.counted(f"given(memory[{m.TARGET}])")
            if name not in _SHOWN[role]:
                raise Unfit
            return replace(self.counted(f"memory[{_SHOWN[role][name]}]"), origin=origin)
        if name in module.definition.lists:
            if name in module.loose:
                return Value(self.kept(f"memory[{module.place(name)}]"), "list:number", origin=name)
            size = None if name in module.resized else len(getattr(module.definition.system, name))
            return Value(shape="list:number", header=str(module.home(name)), origin=name, size=size)
        if name in module.definition.fields:
            return self.counted(f"memory[{module.place(name)}]")
        declared = inspect.getattr_static(module.definition.system, name, Unfit)
        if declared is Unfit:
            raise Unfit
        return self.called(declared.fget, [owner], {}) if isinstance(declared, property) else known(declared)

    def _value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(constant):
                return known(constant)
            case ast.Name(name):
                return self.name(name)
            case ast.NamedExpr(ast.Name(name), source):
                self.set_variable(name, self.value(source))
                return self.name(name)
            case ast.Attribute(owner, name):
                return self.attribute(self.value(owner), name)
            case ast.BinOp(left, operation, right):
                return self.operated(self.value(left), operation, self.value(right))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                return self.operated(
                    known(0), ast.Sub() if isinstance(sign, ast.USub) else ast.Add(), self.value(operand)
                )
            case ast.UnaryOp(ast.Not()) | ast.Compare():
                return self.counted(f"int64({self.test(node)})")
            case ast.BoolOp(joint, operands):
                return self._either(joint, operands)
            case ast.IfExp(test, first, second):
                return self._chosen(self.test(test), lambda: self.value(first), lambda: self.value(second))
            case ast.Tuple(items) | ast.List(items) | ast.Set(items):
                return self._display(items, {ast.Tuple: m.TUPLE, ast.List: m.LIST, ast.Set: m.SET}[type(node)])
            case ast.Dict(keys, items):
                pairs = [(self.value(key), self.value(item)) for key, item in zip(keys, items, strict=True) if key]
                if (
                    pairs
                    and len(pairs) == len(keys)
                    and all(each.known and not each.fresh for pair in pairs for each in pair)
                ):
                    return known({key.constant: item.constant for key, item in pairs})
            case ast.ListComp() | ast.SetComp():
                return self.collected(node, m.LIST if isinstance(node, ast.ListComp) else m.SET)
            case ast.JoinedStr(pieces):
                return self._formatted(pieces)
            case ast.FormattedValue(piece, -1, None):
                return self.value(piece)
            case ast.Subscript(owner, ast.Slice() as cut):
                return self._sliced(owner, cut)
            case ast.Subscript(owner, index):
                return self.indexed(self.value(owner), self.value(index))
            case ast.Call():
                return self.call(node)
        raise Unfit

    @abstractmethod
    def sorted_up_to(self, node: ast.Call, most: str) -> Value:
        """The first items of what a call of `sorted` gives."""

    def _sliced(self, node: ast.expr, cut: ast.Slice) -> Value:
        is_plain = isinstance(cut.upper, ast.Constant | ast.Name | ast.Attribute)
        if isinstance(node, ast.Call) and self.builtin(node) is sorted and is_plain and not (cut.lower or cut.step):
            most = self.number(self.bounds(cut)[1])
            self.write(f"require({most} >= 0)")
            return self.sorted_up_to(node, most)
        owner, bounds = self.value(node), self.bounds(cut)
        if owner.known and all(each.known for each in bounds) and owner.kind in ("list", "text"):
            with suppress(TypeError, ValueError):
                part = owner.constant[slice(*(each.constant for each in bounds))]
                return known(part, fresh=isinstance(part, list))
        return self.made(f"sliced(memory, {self.header(owner)}, {', '.join(map(self.word, bounds))})", owner.shape)

    def _formatted(self, pieces: list[ast.expr]) -> Value:
        """An f-string that depends on one small number is worked out for each, which is quicker than joining it."""
        holes = [piece.value for piece in pieces if isinstance(piece, ast.FormattedValue)]
        if any(isinstance(hole, ast.Compare | ast.BoolOp | ast.UnaryOp) for hole in holes):
            raise Unfit
        inputs = {ast.unparse(each): each for hole in holes for each in _inputs(hole)}
        plain = all(isinstance(each, ast.Name | ast.Attribute) for each in inputs.values()) or len(holes) == 1
        if len(inputs) != 1 or not plain or len(self.module.texts) > m.MOST_TEXTS // 4:
            return self.joined([self.value(piece) for piece in pieces])
        ((source, node),) = inputs.items()
        given = self.value(node)

        def text_for(value: Value) -> Value:
            with self.binding({"the input": value}):
                return self.joined([self.value(_with_input(piece, source)) for piece in pieces])

        if given.known or given.kind not in ("number", "", "none"):
            return text_for(given)
        texts, word = tuple_of(*(text_for(known(number)) for number in NUMBERS)), self.kept(self.word(given))
        text = self._chosen(
            f"0 <= {word} < {len(NUMBERS)}", lambda: self.item(texts, self.header(texts), word), lambda: text_for(given)
        )
        # This changes no text. It shows the compiler that it is one, so that later checks fall away.
        return Value(self.kept(f"{m.TEXT} + ({text.code} & {m.MOST_TEXTS - 1})"), "text")

    def _display(self, nodes: list[ast.expr], sort: int) -> Value:
        if any(isinstance(node, ast.Starred) for node in nodes):
            made, shapes = self.made(f"new_sequence(memory, {sort}, 40)", ""), []
            for node in nodes:
                with self.each(node.value if isinstance(node, ast.Starred) else ast.Tuple([node])) as item:
                    self.write(f"{'include' if sort == m.SET else 'append'}(memory, {made.header}, {self.word(item)})")
                shapes.append(item.shape)
            return replace(made, shape=f"{'set' if sort == m.SET else 'list'}:{common_shape(shapes)}")
        items = tuple_of(*map(self.value, nodes))
        if sort == m.TUPLE:
            return items
        if items.known and (sort == m.LIST or items.item_shape in ("number", "text")):
            return known(list(items.constant) if sort == m.LIST else set(items.constant), fresh=True)
        made = self.made(
            f"new_sequence(memory, {sort}, {len(nodes)})", f"{'set' if sort == m.SET else 'list'}:{items.item_shape}"
        )
        for item in self.unpacked(items, len(nodes)):
            self.write(f"{'include' if sort == m.SET else 'append'}(memory, {made.header}, {self.word(item)})")
        return made

    def _among(self, item: Value, owner: Value) -> str:
        if isinstance(owner.constant, dict):
            owner = known(tuple(owner.constant))
        if owner.known and owner.item_shape == "number" and all(each in range(63) for each in owner.constant):
            return f"among_bits({self.word(item)}, {sum(1 << each for each in set(owner.constant))})"
        if owner.parts:
            return f"({' or '.join(self.compared(item, ast.Eq(), part) for part in owner.parts)})"
        return f"(find(memory, {self.header(owner, m.ANY_SORT)}, {self.word(item)}) >= 0)"

    def _either(self, joint: ast.boolop, operands: list[ast.expr]) -> Value:
        """`and` and `or` give one of their operands, not a truth value."""
        first = self.value(operands[0])
        if len(operands) == 1:
            return first
        test = f"{'not ' * isinstance(joint, ast.And)}{self.truth(first)}"
        return self._chosen(test, lambda: first, lambda: self._either(joint, operands[1:]))

    def _chosen(self, test: str, first: Callable[[], Value], second: Callable[[], Value]) -> Value:
        result, values = self.kept("0"), []
        for head, evaluate in ((f"if {test}", first), ("else", second)):
            with self.block(head):
                values.append(evaluate())
                self.write(f"{result} = {self.word(values[-1])}")
        return Value(result, common_shape(each.shape for each in values), bare=all(each.bare for each in values))


def _inputs(node: ast.expr) -> list[ast.expr]:
    """What an expression works on, below its sums and products with written numbers."""
    match node:
        case ast.BinOp(left, ast.Add() | ast.Sub() | ast.Mult(), right) if any(map(_is_written, (left, right))):
            return _inputs(right if _is_written(left) else left)
    return [node]


def _is_written(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _with_input(node: ast.expr, source: str) -> ast.expr:
    match node:
        case ast.FormattedValue(inner, conversion, form):
            return ast.copy_location(ast.FormattedValue(_with_input(inner, source), conversion, form), node)
        case ast.BinOp(left, operation, right) if ast.unparse(node) != source:
            return ast.copy_location(ast.BinOp(_with_input(left, source), operation, _with_input(right, source)), node)
    return ast.copy_location(ast.Name("the input"), node) if ast.unparse(node) == source else node
