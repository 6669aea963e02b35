"""Translates statements, and whole functions."""

import ast
import inspect
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from types import FunctionType
from typing import Any

from croupier.lab.compiler import memory as m
from croupier.lab.compiler.translator.calls import Calls
from croupier.lab.compiler.translator.values import Module, Role, Unfit, Value, common_shape, known
from croupier.lab.systems.source import Untranslatable, syntax


def translated(
    module: Module, function: FunctionType, roles: dict[str, Role], shapes: dict[str, str], *, pure: bool, offers: bool
) -> tuple[str, str]:
    """The name of a function's translation, and the shape of its result.

    It takes the memory, and then the parameters in `shapes`. One that `offers` bets also takes those so far, and
    gives them back with what it yields or returns.
    """
    key = (function, *roles.items(), *shapes.items(), pure, offers)
    if key not in module.functions:
        # It has no entry until it is translated, which is how a call to itself is noticed.
        module.functions[key], name, effects = None, f"function_{len(module.functions)}", module.effects
        body = Statements(module, function, pure=pure, offers=offers)
        body.bound.update({name: known(role) for name, role in roles.items()})
        body.variables.update(shapes)
        shape = body.whole_function(syntax(function))
        unset = [f"    local_{each} = {m.UNSET}" for each in body.variables if each not in shapes]
        parameters = ", ".join(["memory", *["offers"] * offers, *(f"local_{each}" for each in shapes)])
        module.lines += ["@inlined", f"def {name}({parameters}):", *unset, *body.lines]
        module.functions[key] = name, shape, module.effects != effects
    if not (done := module.functions[key]):
        raise Untranslatable(f"{function.__name__} calls itself")
    module.effects += done[2]
    return done[:2]


class Statements(Calls):
    def __init__(self, module: Module, function: FunctionType, *, pure: bool, offers: bool) -> None:
        super().__init__(module, function, pure=pure)
        self._offers, self._is_generator = offers, inspect.isgeneratorfunction(function)
        self._counts = function is module.definition.method("stake")
        """What `stake` gives is checked as a number where it is used."""
        self._yielded = ""
        self._results: list[str] = []
        self._passing_on = False
        """Whether the call in hand is that of a `yield from`, whose bets can be offered as they come."""

    def whole_function(self, node: ast.FunctionDef) -> str:
        """A generator that does not offer bets is run to its end, and gives a list."""
        effects = self.module.effects
        if self._is_generator and not self._offers:
            self._yielded = self.word(self.made(f"new_sequence(memory, {m.LIST}, 40)", ""))
        self._statements(node.body)
        self._return(None)
        if self._yielded and self.module.effects != effects:
            raise Untranslatable(f"{node.name} changes the state, or calls table.random, as it yields")
        return "list:" * bool(self._yielded) + common_shape(self._results)

    def called(self, function: Any, arguments: Sequence[Value], keywords: dict[str, Value]) -> Value:
        offers, self._passing_on = self._passing_on and inspect.isgeneratorfunction(function), False
        if not isinstance(function, FunctionType) or function.__code__.co_flags & (
            inspect.CO_VARARGS | inspect.CO_VARKEYWORDS
        ):
            raise Unfit
        if inspect.isgeneratorfunction(function) and not offers:
            raise Unfit
        try:
            bound = inspect.signature(function, follow_wrapped=False).bind(*arguments, **keywords)
        except TypeError:
            raise Unfit from None
        bound.apply_defaults()
        given = {name: each if isinstance(each, Value) else known(each) for name, each in bound.arguments.items()}
        roles = {name: each.constant for name, each in given.items() if isinstance(each.constant, Role)}
        passed = {name: each for name, each in given.items() if name not in roles}
        words = [self.word(each) for each in passed.values()]
        shapes = {name: each.shape for name, each in passed.items()}
        name, shape = translated(self.module, function, roles, shapes, pure=self.pure, offers=offers)
        listed = "".join(f", int64({word})" for word in words)
        if not offers:
            return Value(self.kept(f"{name}(memory{listed})"), shape)
        self.write(f"offers = {name}(memory, offers{listed})")
        return known(())

    def _statements(self, nodes: list[ast.stmt]) -> None:
        for node in nodes:
            try:
                self._statement(node)
            except Unfit:
                raise Untranslatable.at(node) from None

    def _statement(self, node: ast.stmt) -> None:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                pass
            case ast.Break() | ast.Continue():
                self.write(ast.unparse(node))
            case ast.Raise():
                self.write("require(False)")
            case ast.Assert(test):
                self.write(f"require({self.test(test)})")
            case ast.Return(result):
                self._return(result)
            case ast.Expr(ast.Yield(ast.expr() as item)):
                self._yield(self.value(item))
            case ast.Expr(ast.YieldFrom(items)):
                self._yield_each(items)
            case ast.Expr(expression):
                self.value(expression)
            case ast.If(test, body, otherwise):
                with self.block(f"if {self.test(test)}"):
                    self._statements(body)
                with self.block("else"):
                    self._statements(otherwise)
            case ast.Match(subject, cases):
                self._match(self.value(subject), cases)
            case ast.While(test, body, otherwise):
                with self.block("while True"):
                    self.write("look_out(memory)")
                    with self.block(f"if not {self.test(test)}"):
                        self._at_end(otherwise)()
                        self.write("break")
                    self._statements(body)
            case ast.For(target, items, body, otherwise):
                with self.each(items, at_end=self._at_end(otherwise)) as current:
                    self._assign(target, current)
                    self._statements(body)
            case ast.Assign([target], source) | ast.AnnAssign(target, _, ast.expr() as source):
                if not self._shortened(target, source):
                    self._assign(target, self.value(source))
            case ast.Assign(targets, source):
                value = self.value(source)
                shared = value if value.bare else Value(self.kept(self.word(value)), value.shape)
                for target in targets:
                    self._assign(target, shared)
            case ast.AugAssign(target, operation, source):
                self._update(target, operation, source)
            case ast.Delete(targets):
                for target in targets:
                    self._delete(target)
            case _:
                raise Unfit

    def _at_end(self, nodes: list[ast.stmt]) -> Callable[[], None]:
        """A loop's `else` is written inside it, where `break` and `continue` would mean the wrong loop."""
        if any(isinstance(each, ast.Break | ast.Continue) for node in nodes for each in ast.walk(node)):
            raise Unfit
        return lambda: self._statements(nodes)

    def _match(self, subject: Value, cases: list[ast.match_case]) -> None:
        with ExitStack() as blocks:
            for case in cases:
                test = self.kept(self._fits(subject, case.pattern))
                if case.guard:
                    with self.block(f"if {test}"):
                        self.write(f"{test} = {self.test(case.guard)}")
                with self.block(f"if {test}"):
                    self._statements(case.body)
                blocks.enter_context(self.block("else"))

    def _fits(self, subject: Value, pattern: ast.pattern) -> str:
        match pattern:
            case ast.MatchValue(constant):
                return self.compared(subject, ast.Eq(), self.value(constant))
            case ast.MatchOr(patterns):
                return " or ".join(self._fits(subject, each) for each in patterns)
            case ast.MatchAs(None, None):
                return "True"
        raise Unfit

    def _return(self, node: ast.expr | None) -> None:
        if node is None or (isinstance(node, ast.Constant) and node.value is None):
            self.write("return offers" if self._offers else f"return int64({self._yielded or m.NONE})")
        elif self._is_generator:
            raise Unfit
        elif self._offers:
            self._yield_each(node)
            self._return(None)
        else:
            result = self.value(node)
            self._results.append(result.shape)
            self.write(f"return int64({self.number(result) if self._counts and result.bare else self.word(result)})")

    def _yield(self, item: Value) -> None:
        if self._offers:
            units, bet = self.unpacked(item, 2)
            self.write(f"offers = offer(memory, offers, {self.number(units)}, {self.word(bet)})")
        else:
            self._results.append(item.shape)
            self.write(f"append(memory, {self._yielded} - ({m.SEQUENCE}), {self.word(item)})")

    def _yield_each(self, items: ast.expr) -> None:
        is_one_call = sum(isinstance(each, ast.Call) for each in ast.walk(items)) == 1 and isinstance(items, ast.Call)
        self._passing_on = self._offers and is_one_call and not isinstance(self.builtin(items), type)
        with self.each(items) as item:
            self._passing_on = False
            self._yield(item)

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.set_variable(name, value)
            case ast.Starred(rest):
                self._assign(rest, value)
            case ast.Tuple(targets) | ast.List(targets):
                star = next((nth for nth, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
                parts = self.unpacked(value, len(targets)) if star is None else self._around(value, star, len(targets))
                for each, part in zip(targets, parts, strict=True):
                    self._assign(each, part)
            case ast.Attribute(owner, name) if self.value(owner).constant is Role.SELF:
                self._set_state(name, value)
            case ast.Subscript(owner, ast.Slice(step=None) as cut):
                items = self.copied(value, m.LIST)
                header, (low, high, _) = self.changeable(self.value(owner)), map(self.word, self.bounds(cut))
                self.write(f"splice(memory, {header}, {low}, {high}, {items.header})")
            case ast.Subscript(owner, index):
                self._set_item(self.value(owner), self.value(index), value)
            case _:
                raise Unfit

    def _around(self, value: Value, star: int, size: int) -> list[Value]:
        """The parts for so many targets, of which one takes all that the others leave."""
        rest = self.made(f"copied(memory, {self.header(value)}, {m.LIST})", value.shape)
        ends = [0] * star + [-1] * (size - star - 1)
        taken = [Value(self.kept(f"pop(memory, {rest.header}, {end})"), value.item_shape) for end in ends]
        return [*taken[:star], rest, *reversed(taken[star:])]

    def _set_item(self, owner: Value, index: Value, value: Value) -> None:
        header = self.changeable(owner, resizing=False)
        if owner.size is None:
            self.write(f"set_item(memory, {header}, {self.number(index)}, {self.word(value)})")
        else:
            at = f"{header} + {m.HEADER} + place({self.number(index)}, {owner.size})"
            self.write(f"memory[{at}] = whole({self.number(value)})")

    def _set_state(self, name: str, value: Value) -> None:
        module = self.module
        if self.pure or name not in module.definition.fields:
            raise Unfit
        module.effects += 1
        if name not in module.definition.lists:
            self.write(f"memory[{module.place(name)}] = {self.number(value)}")
        elif value.fresh and value.kind == "list" and name not in module.loose:
            module.resized.add(name)
            self.write(f"fill(memory, {module.home(name)}, {self.header(value)})")
        else:
            module.loose.add(name)
            self.write(f"memory[{module.place(name)}] = {self.word(value)}")

    def _shortened(self, target: ast.expr, source: ast.expr) -> bool:
        """`self.line = self.line[a:b]` needs no copy."""
        match target, source:
            case ast.Attribute(), ast.Subscript(ast.Attribute() as owner, ast.Slice(step=None) as cut):
                if ast.unparse(target) == ast.unparse(owner) and (line := self.value(owner)).header and line.origin:
                    low, high, _ = map(self.word, self.bounds(cut))
                    self.write(f"keep(memory, {self.changeable(line)}, {low}, {high})")
                    return True
        return False

    def _update(self, target: ast.expr, operation: ast.operator, source: ast.expr) -> None:
        if isinstance(target, ast.Subscript):
            owner, index = self.value(target.value), self.value(target.slice)
            result = self.operated(self.indexed(owner, index), operation, self.value(source))
            self._set_item(owner, index, self.counted(self.number(result)))
            return
        before, change = self.value(target), self.value(source)
        if "list" not in (before.kind, change.kind):
            self._assign(target, self.operated(before, operation, change))
        elif not isinstance(operation, ast.Add):
            raise Unfit
        elif before.origin:
            self.write(f"extend(memory, {self.changeable(before)}, {self.header(change)})")
        else:
            # A list grows where it is, and a tuple is made anew.
            grown = self.kept(self.word(before))
            with self.block(f"if memory[{self.header(before)} + {m.SORT}] == {m.LIST}"):
                self.write(f"extend(memory, {self.changeable(before)}, {self.header(change)})")
            with self.block("else"):
                self.write(f"{grown} = {self.word(self.operated(before, operation, change))}")
            self._assign(target, Value(grown, before.shape))

    def _delete(self, target: ast.expr) -> None:
        match target:
            case ast.Subscript(_, ast.Slice(step=None)):
                self._assign(target, known(()))
            case ast.Subscript(owner, index):
                header = self.changeable(self.value(owner))
                self.write(f"pop(memory, {header}, {self.number(self.value(index))})")
            case _:
                raise Unfit
