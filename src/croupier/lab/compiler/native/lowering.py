"""Rewrites the general kernel's source as LLVM's intermediate representation (IR).

The source is a small part of Python in which every value is a 64-bit integer, a pointer or a tuple of those. There are
no types to infer, so this takes milliseconds where Numba takes seconds. The language has assignment, `if`, `while`,
`for` over a `range`, calls of its own functions, and the operators and functions in `instructions.py`. It has one
statement that Python lacks: `leave(name)` jumps to the end of the enclosing `with name:` block.

Every variable becomes a stack slot, which LLVM then keeps in a register. Every function writes its results
through a pointer and returns a flag, which is set if a `require` failed or a `raise` was met. Its caller then gives up
too. LLVM removes such a flag when it inlines the call, but not one that is returned in a structure with the results.

>>> print(Program(["def twice(x): return x + x"], {}).function("twice", (Operand("", INT),)).text)
define internal i1 @twice.0(ptr %results, i64 %p0) nounwind {
%x.0.int = alloca i64
%return.0.int = alloca i64
store i64 %p0, ptr %x.0.int
%v0 = load i64, ptr %x.0.int
%v1 = load i64, ptr %x.0.int
%v2 = add i64 %v0, %v1
store i64 %v2, ptr %return.0.int
br label %done
...
"""

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import count
from typing import NamedTuple, TypeAlias

from croupier.lab.compiler.native.instructions import DECLARATIONS, FUNCTIONS, SIGNED, UNSIGNED

# The kinds of operand: two of integers, pointers to words and to bytes, and up to four integers inside another tuple.
INT, UINT, WORDS, BYTES, VECTOR = "int", "uint", "words", "bytes", "vector"
_TYPES = {INT: "i64", UINT: "i64", WORDS: "ptr", BYTES: "ptr", VECTOR: "<4 x i64>"}
_SCRATCH_WORDS = 256


class Operand(NamedTuple):
    """A register or a constant in the IR."""

    text: str
    kind: str = INT


# An expression's result is a flat tuple of operands, which has one item unless the expression is a tuple.
Operands: TypeAlias = tuple[Operand, ...]
_ZERO = Operand("0")


@dataclass
class Function:
    """A function in the IR. Until its body is written, a call to itself assumes that it returns one integer."""

    name: str
    results: tuple[str, ...] = (INT,)
    text: str = ""

    @property
    def returns(self) -> str:
        """The type of the structure that holds its results."""
        return f"{{{', '.join(_TYPES[kind] for kind in self.results)}}}"


class Program:
    """The functions of a source. Each is lowered when first called, once for each mix of argument kinds.

    A later definition of a function replaces an earlier one. The `constants` that are given take precedence over any
    that the source assigns. Without `inlining`, the `@inlined` decorator is ignored.
    """

    def __init__(self, sources: list[str], constants: Mapping[str, int], *, inlining: bool = True) -> None:
        self.constants, self.inlining = dict(constants), inlining
        self.definitions: dict[str, ast.FunctionDef] = {}
        self._functions: dict[object, Function] = {}
        for text in sources:
            for node in _parsed(text):
                self._define(node)

    def function(self, name: str, *arguments: Operands) -> Function:
        key = name, tuple(tuple(each.kind for each in argument) for argument in arguments)
        if key not in self._functions:
            self._functions[key] = function = Function(f"@{name}.{len(self._functions)}")
            _Body(self, function).lower(self.definitions[name], arguments)
        return self._functions[key]

    def exported(self, name: str, *parameters: tuple[str, ...]) -> str:
        """A whole module, whose C function `entry` calls that function and returns 1 if it gave up."""
        function = self.function(name, *(tuple(Operand("", kind) for kind in kinds) for kinds in parameters))
        types = [_TYPES[kind] for kinds in parameters for kind in kinds]
        listed = ", ".join(f"{each} %p{nth}" for nth, each in enumerate(types))
        entry = f"""define i64 @entry({listed.replace("ptr", "ptr noalias")}) nounwind {{
            %results = alloca {function.returns}
            %failed = call i1 {function.name}(ptr %results, {listed})
            %status = zext i1 %failed to i64
            ret i64 %status
        }}"""
        return "\n".join([DECLARATIONS, *(each.text for each in self._functions.values()), entry])

    def _folded(self, node: ast.expr) -> int | None:
        """The value of an expression that is made of constants alone."""
        if any(isinstance(each, ast.Name) and each.id not in self.constants for each in ast.walk(node)):
            return None
        value = eval(compile(ast.Expression(node), "constant", "eval"), {}, self.constants)
        return int(value) if isinstance(value, int) else None

    def _define(self, node: ast.stmt) -> None:
        match node:
            case ast.FunctionDef(name):
                self.definitions[name] = node
            case ast.Assign(targets, ast.Name(name)) if name in self.definitions:
                self.definitions |= {ast.unparse(target): self.definitions[name] for target in targets}
            case ast.Assign([ast.Name(name)], value) if (number := self._folded(value)) is not None:
                self.constants.setdefault(name, number)


@lru_cache(32)
def _parsed(text: str) -> list[ast.stmt]:
    return ast.parse(text).body


class _Body:
    """Writes the instructions of one function."""

    def __init__(self, program: Program, function: Function) -> None:
        self._program, self._function, self._numbers = program, function, count()
        self._lines: list[str] = []
        self._slots: dict[str, str] = {}
        self._variables: dict[str, tuple[str, ...]] = {}
        """The kinds that each variable was last given."""
        self._exits: dict[str, str] = {}
        """The labels that `break`, `continue` and each `leave` jump to."""

    def lower(self, node: ast.FunctionDef, arguments: tuple[Operands, ...]) -> None:
        numbers = count()
        parameters = [Operand("%results", WORDS)]
        for parameter, argument in zip(node.args.args, arguments, strict=True):
            operands = tuple(Operand(f"%p{next(numbers)}", each.kind) for each in argument)
            self._store(parameter.arg, operands)
            parameters += operands
        self._statements(node.body)
        if "return" not in self._variables:
            self._store("return", (_ZERO,))
        self._go("done", then="done")
        results, function = self._load("return"), self._function
        function.results = tuple(each.kind for each in results)
        for nth, each in enumerate(results):
            address = self._result_at(function, "%results", nth)
            self._lines.append(f"store {_typed(each)}, ptr {address}")
        decorators = {ast.unparse(each) for each in node.decorator_list}
        inlining = "alwaysinline " if "inlined" in decorators and self._program.inlining else ""
        inlining = "noinline " if "called" in decorators else inlining
        head = f"define internal i1 {function.name}({_listed(parameters)}) {inlining}nounwind {{"
        slots = [f"{name} = alloca {size}" for name, size in self._slots.items()]
        function.text = "\n".join([head, *slots, *self._lines, "ret i1 false", "fail:", "ret i1 true", "}"])

    def _statements(self, nodes: list[ast.stmt]) -> None:
        for node in nodes:
            self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()):
                pass
            case ast.Expr(ast.Call(ast.Name("leave"), [ast.Name(name)])):
                self._go(self._exits[name])
            case ast.Break() | ast.Continue():
                self._go(self._exits[ast.unparse(node)])
            case ast.Raise():
                self._go("fail")
            case ast.Expr(value):
                self._value(value)
            case ast.Return(result):
                self._store("return", self._value(result) if result else (_ZERO,))
                self._go("done")
            case ast.Assign(targets, value):
                operands = self._value(value)
                for target in targets:
                    self._assign(target, operands)
            case ast.AugAssign(target, operation, value):
                self._assign(target, (self._operated(self._one(target), operation, self._one(value)),))
            case ast.If(test, body, otherwise):
                self._branch(self._one(test), lambda: self._statements(body), lambda: self._statements(otherwise))
            case ast.While(test, body, []):
                self._loop(lambda: self._one(test), body)
            case ast.For(ast.Name(name), ast.Call(ast.Name("range"), bounds), body, []):
                self._count(name, [self._one(each) for each in bounds], body)
            case ast.With([ast.withitem(ast.Name(name))], body):
                self._exits[name] = end = self._label()
                self._statements(body)
                self._go(end, then=end)
            case _:
                raise NotImplementedError(ast.unparse(node))

    def _assign(self, target: ast.expr, operands: Operands) -> None:
        match target:
            case ast.Name(name):
                self._store(name, operands)
            case ast.Tuple(targets):
                for each, operand in zip(targets, operands, strict=True):
                    self._assign(each, (operand,))
            case ast.Subscript(owner, index):
                address = self._address(self._value(owner), index)
                self._lines.append(f"store {_listed(operands)}, ptr {address}")

    def _count(self, name: str, bounds: list[Operand], body: list[ast.stmt]) -> None:
        first, last, step = [_ZERO, *bounds, Operand("1")] if len(bounds) == 1 else [*bounds, Operand("1")][:3]
        counter, comparison = self._label(), ast.Gt if step.text.startswith("-") else ast.Lt
        self._store(counter, (Operand(first.text),))

        def advance() -> Operand:
            (current,) = self._load(counter)
            self._store(name, (current,))
            self._store(counter, (self._apply(SIGNED[ast.Add], current, step),))
            return self._apply(SIGNED[comparison], current, last)

        self._loop(advance, body)

    def _loop(self, test: Callable[[], Operand], body: list[ast.stmt]) -> None:
        top, end, outer = self._label(), self._label(), self._exits
        self._exits = outer | {"continue": top, "break": end}
        self._go(top, then=top)
        self._branch(test(), lambda: self._statements(body), lambda: self._go(end))
        self._go(top, then=end)
        self._exits = outer

    def _branch(self, test: Operand, if_true: Callable[[], object], if_false: Callable[[], object]) -> None:
        """The side that a constant rules out is not written, so it may name functions that do not exist."""
        if not test.text.startswith("%"):
            (if_true if int(test.text) else if_false)()
            return
        yes, no, end, is_true = self._label(), self._label(), self._label(), self._emit(f"icmp ne i64 {test.text}, 0")
        self._lines += [f"br i1 {is_true}, label %{yes}, label %{no}", f"{yes}:"]
        if_true()
        self._go(end, then=no)
        if_false()
        self._go(end, then=end)

    def _chosen(self, test: Operand, if_true: Callable[[], Operands], if_false: Callable[[], Operands]) -> Operands:
        if not test.text.startswith("%"):
            return if_true() if int(test.text) else if_false()
        result = self._label()
        self._branch(test, lambda: self._store(result, if_true()), lambda: self._store(result, if_false()))
        return self._load(result)

    def _one(self, node: ast.expr) -> Operand:
        (operand,) = self._value(node)
        return operand

    def _value(self, node: ast.expr) -> Operands:
        match node:
            case ast.Constant(int() as number):
                return (_constant(number),)
            case ast.Name(name):
                return self._load(name) if name in self._variables else (_constant(self._program.constants[name]),)
            case ast.Tuple(items):
                return tuple(self._packed(self._value(item)) for item in items)
            case ast.UnaryOp(ast.Not(), operand):
                return self._chosen(self._one(operand), lambda: (_ZERO,), lambda: (Operand("1"),))
            case ast.UnaryOp(ast.USub(), ast.Constant(int() as number)):
                return (_constant(-number),)
            case ast.UnaryOp(sign, operand):
                return (
                    self._operated(Operand("0" if isinstance(sign, ast.USub) else "-1"), ast.Sub(), self._one(operand)),
                )
            case ast.BinOp(left, ast.Pow(), right):
                base, exponent = self._one(left), int(self._one(right).text)
                if not base.text.startswith("%"):
                    return (_constant(int(base.text) ** exponent),)
                return (reduce(lambda product, _: self._operated(product, ast.Mult(), base), range(1, exponent), base),)
            case ast.BinOp(left, operation, right):
                return (self._operated(self._one(left), operation, self._one(right)),)
            case ast.BoolOp(joint, [first, *others]):
                head, rest = self._one(first), ast.BoolOp(joint, others) if others[1:] else others[0]
                sides: list[Callable[[], Operands]] = [lambda: self._value(rest), lambda: (head,)]
                return self._chosen(head, *(sides if isinstance(joint, ast.And) else sides[::-1]))
            case ast.Compare(first, comparisons, others):
                operands = [self._one(each) for each in (first, *others)]
                tests = [self._operated(*each) for each in zip(operands, comparisons, operands[1:], strict=False)]
                return (reduce(lambda left, right: self._operated(left, ast.BitAnd(), right), tests),)
            case ast.IfExp(test, first, second):
                return self._chosen(self._one(test), lambda: self._value(first), lambda: self._value(second))
            case ast.Subscript(ast.Attribute(array, "shape"), ast.Constant(int() as axis)):
                return (self._value(array)[1 + axis],)
            case ast.Subscript(owner, ast.Slice(ast.expr() as first, None, None)):
                return (Operand(self._address(self._value(owner), first), WORDS),)
            case ast.Subscript(owner, index):
                return (self._item(self._value(owner), index),)
            case ast.Call(ast.Name(name), arguments, []):
                return self._call(name, [self._value(each) for each in arguments])
        raise NotImplementedError(ast.unparse(node))

    def _call(self, name: str, arguments: list[Operands]) -> Operands:
        operands = [operand for argument in arguments for operand in argument]
        if name in ("int64", "uint64"):
            return (Operand(operands[0].text, UINT if name == "uint64" else INT),)
        if name == "len":
            return (operands[1],)
        if name == "pointer":
            return (operands[0],)
        if name == "scratch":
            self._slots[slot := f"%{self._label()}"] = f"[{_SCRATCH_WORDS} x i64]"
            return (Operand(slot, WORDS),)
        if name in ("min", "max"):
            return (reduce(lambda left, right: self._apply(FUNCTIONS[name], left, right), operands),)
        if name in FUNCTIONS:
            return (self._apply(FUNCTIONS[name], *operands),)
        function = self._program.function(name, *arguments)
        self._slots[results := f"%{self._label()}"] = function.returns
        self._fail_if(self._emit(f"call i1 {function.name}({_listed([Operand(results, WORDS), *operands])})"))
        return tuple(
            Operand(self._emit(f"load {_TYPES[kind]}, ptr {self._result_at(function, results, nth)}"), kind)
            for nth, kind in enumerate(function.results)
        )

    def _result_at(self, function: Function, results: str, nth: int) -> str:
        return self._emit(f"getelementptr {function.returns}, ptr {results}, i32 0, i32 {nth}")

    def _packed(self, operands: Operands) -> Operand:
        if len(operands) == 1:
            return operands[0]
        assert len(operands) <= 4, "A tuple inside another can have only four items."
        vector = Operand("zeroinitializer", VECTOR)
        for nth, each in enumerate(operands):
            vector = Operand(self._emit(f"insertelement {_typed(vector)}, {_typed(each)}, i64 {nth}"), VECTOR)
        return vector

    def _item(self, array: Operands, index: ast.expr) -> Operand:
        if array[0].kind == VECTOR:
            return Operand(self._emit(f"extractelement {_typed(array[0])}, {_typed(self._one(index))}"))
        if array[0].kind == BYTES:
            byte = self._emit(f"load i8, ptr {self._address(array, index)}")
            return Operand(self._emit(f"zext i8 {byte} to i64"))
        return Operand(self._emit(f"load i64, ptr {self._address(array, index)}"))

    def _address(self, array: Operands, index: ast.expr) -> str:
        """An array is a pointer and then its length, or a pointer and then its rows, columns and row stride."""
        offset, *column = self._value(index)
        if column:
            offset = self._apply(SIGNED[ast.Add], self._apply(SIGNED[ast.Mult], offset, array[3]), *column)
        item = "i8" if array[0].kind == BYTES else "i64"
        return self._emit(f"getelementptr inbounds {item}, ptr {array[0].text}, i64 {offset.text}")

    def _operated(self, left: Operand, operation: ast.AST, right: Operand) -> Operand:
        is_unsigned = left.kind == right.kind == UINT
        if isinstance(operation, ast.FloorDiv | ast.Mod):
            self._apply(FUNCTIONS["require"], right)
        result = self._apply((UNSIGNED if is_unsigned else SIGNED)[type(operation)], left, right)
        return Operand(result.text, UINT) if is_unsigned and isinstance(operation, ast.operator) else result

    def _apply(self, template: str, first: Operand, second: Operand = _ZERO) -> Operand:
        result = f"%v{next(self._numbers)}"
        self._lines += template.replace("$r", result).replace("$a", first.text).replace("$b", second.text).split(";")
        if "$r.fails" in template:
            self._fail_if(f"{result}.fails")
        return Operand(result)

    def _fail_if(self, flag: str) -> None:
        onward, weights = self._label(), '!{!"branch_weights", i32 1, i32 100000}'
        self._lines += [f"br i1 {flag}, label %fail, label %{onward}, !prof {weights}", f"{onward}:"]

    def _store(self, name: str, operands: Operands) -> None:
        self._variables[name] = tuple(each.kind for each in operands)
        for slot, each in zip(self._slots_of(name), operands, strict=True):
            self._slots[slot] = _TYPES[each.kind]
            self._lines.append(f"store {_typed(each)}, ptr {slot}")

    def _load(self, name: str) -> Operands:
        slots = zip(self._slots_of(name), self._variables[name], strict=True)
        return tuple(Operand(self._emit(f"load {_TYPES[kind]}, ptr {slot}"), kind) for slot, kind in slots)

    def _slots_of(self, name: str) -> Iterator[str]:
        for nth, kind in enumerate(self._variables[name]):
            yield f"%{name}.{nth}.{INT if kind == UINT else kind}"

    def _go(self, label: str, then: str = "") -> None:
        """Jump to a label, and start the next block."""
        self._lines += [f"br label %{label}", f"{then or self._label()}:"]

    def _label(self) -> str:
        return f"b{next(self._numbers)}"

    def _emit(self, instruction: str) -> str:
        self._lines.append(f"{(result := f'%v{next(self._numbers)}')} = {instruction}")
        return result


def _constant(number: int) -> Operand:
    return Operand(str((number + 2**63) % 2**64 - 2**63))


def _typed(operand: Operand) -> str:
    return f"{_TYPES[operand.kind]} {operand.text}"


def _listed(operands: Iterable[Operand]) -> str:
    return ", ".join(map(_typed, operands))
