"""Translates statements."""

import ast
from collections.abc import Callable
from contextlib import ExitStack

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator import containers, operators
from croupier.lab.compiler.translator.calls import Calls
from croupier.lab.compiler.translator.pool import fields_of
from croupier.lab.compiler.translator.streams import Stream, stream_of
from croupier.lab.compiler.translator.values import NO_VALUE, Role, Unfit, Unreachable, Value, scalar
from croupier.lab.compiler.translator.writer import Label


class Statements(Calls):
    """The whole of the translator's walk over the syntax tree."""

    def statements(self, nodes: list[ast.stmt]) -> None:
        for node in nodes:
            with self.code.attempt(), self.at(node):
                self._statement(node)

    def _statement(self, node: ast.stmt) -> None:
        code, frame = self.code, self.scope.frame
        match node:
            case ast.Pass() | ast.Nonlocal() | ast.Expr(ast.Constant()) | ast.AnnAssign(ast.Name(), value=None):
                pass
            case ast.Continue() | ast.Break():
                onward, end = frame.loops[-1]
                code.leave(end if isinstance(node, ast.Break) else onward)
            case ast.Raise():
                raise Unreachable
            case ast.Assert(test):
                code.write(f"require({self.test(test)})")
            case ast.Return(result) if frame.on_return:
                frame.on_return(result)
            case ast.Expr(ast.Yield(item)) if frame.on_yield:
                frame.on_yield(self.value(item) if item else NO_VALUE)
            case ast.Expr(ast.YieldFrom(items)) if frame.on_yield:
                stream_of(code, self.value(items)).run(frame.on_yield, True)
            case ast.Expr(expression):
                self.value(expression)
            case ast.If(test, body, otherwise):
                self._branch(test, body, otherwise)
            case ast.Match(subject, cases):
                self._match(code.settled(self.value(subject)), cases)
            case ast.While():
                self._while(node)
            case ast.For(_, items):
                self._for(node, stream_of(code, self.value(items)))
            case ast.FunctionDef(name, decorator_list=[]):
                self.scope.assign(name, self.closure(node))
            case ast.Assign([target], source) | ast.AnnAssign(target, _, ast.expr() as source):
                if not self._shortened(target, source):
                    self._assign(target, self.value(source))
            case ast.Assign(targets, source):
                value = code.settled(self.value(source))
                for target in targets:
                    self._assign(target, value)
            case ast.AugAssign(target, operation, source):
                before, assign = self._opened(target)
                assign(operators.operated_in_place(code, before, operation, self.value(source)))
            case ast.Delete(targets):
                for target in targets:
                    self._delete(target)
            case _:
                raise Unfit

    def _branch(self, test: ast.expr, body: list[ast.stmt], otherwise: list[ast.stmt]) -> None:
        """If the test is unfit, the branches are still searched for other reasons."""
        code, is_true = self.code, self.code.kept("0")
        with code.attempt():
            code.write(f"{is_true} = {self.test(test)}")
        with code.block(f"if {is_true}"):
            self.statements(body)
            assigned = set(code.assigned)
        if otherwise:
            with code.block("else"):
                self.statements(otherwise)
                assigned &= code.assigned
            code.assigned |= assigned

    def _while(self, node: ast.While) -> None:
        code = self.code
        self.scope.before_loop(node)
        with code.labelled("loop") as end:
            with code.block("while True"):
                code.write("look_out(memory)")
                with code.block(f"if not {self.test(node.test)}"):
                    code.write("break")
                self._round(node.body, end)
            self.statements(node.orelse)

    def _for(self, node: ast.For, items: Stream) -> None:
        scope = self.scope
        scope.before_loop(node)
        with self.code.labelled("loop") as end:

            def take(item: Value) -> None:
                with self.within(scope):
                    self._assign(node.target, item)
                    self._round(node.body, end)

            items.run(take, True)
            self.statements(node.orelse)

    def _round(self, body: list[ast.stmt], end: Label) -> None:
        frame = self.scope.frame
        with self.code.labelled("round") as onward:
            frame.loops.append((onward, end))
            self.statements(body)
            frame.loops.pop()

    def _match(self, subject: Value, cases: list[ast.match_case]) -> None:
        code = self.code
        with ExitStack() as blocks:
            for case in cases:
                fits = code.kept(self._fits(subject, case.pattern))
                if case.guard:
                    with code.block(f"if {fits}"):
                        code.write(f"{fits} = {self.test(case.guard)}")
                with code.block(f"if {fits}"):
                    self.statements(case.body)
                blocks.enter_context(code.block("else"))

    def _fits(self, subject: Value, pattern: ast.pattern) -> str:
        if subject.field:
            self.code.facts.widen([subject.field], "aliased")
        match pattern:
            case ast.MatchValue(constant):
                return operators.compared(self.code, subject, ast.Eq(), self.value(constant))
            case ast.MatchSingleton(constant):
                return operators.compared(self.code, subject, ast.Is(), scalar(constant))
            case ast.MatchOr(patterns):
                return " or ".join(self._fits(subject, each) for each in patterns)
            case ast.MatchAs(None, None):
                return "True"
        raise Unfit

    def _assign(self, target: ast.expr, value: Value) -> None:
        code = self.code
        match target:
            case ast.Name(name):
                self.scope.assign(name, value)
            case ast.Starred(rest):
                self._assign(rest, value)
            case ast.Tuple(targets) | ast.List(targets):
                star = next((nth for nth, each in enumerate(targets) if isinstance(each, ast.Starred)), None)
                parts = (
                    containers.unpacked(code, value, len(targets))
                    if star is None
                    else self._around(value, star, len(targets))
                )
                for each, part in zip(targets, parts, strict=True):
                    self._assign(each, part)
            case ast.Attribute(owner, name):
                self._set_attribute(self.value(owner), name, value)
            case ast.Subscript(owner, ast.Slice(step=None) as cut):
                containers.set_slice(code, self.value(owner), self.bounds(cut), value)
            case ast.Subscript(owner, index):
                containers.set_item(code, self.value(owner), self.value(index), value)
            case _:
                raise Unfit

    def _around(self, value: Value, star: int, size: int) -> list[Value]:
        """The parts for so many targets, of which the one at `star` takes all that the others leave."""
        code, rest = self.code, containers.collected(self.code, value, w.LIST)
        ends = [0] * star + [-1] * (size - star - 1)
        taken = [code.typed(f"pop(memory, {code.header(rest)}, {end})", code.facts.items(rest.type)) for end in ends]
        return [*taken[:star], rest, *reversed(taken[star:])]

    def _set_attribute(self, owner: Value, name: str, value: Value) -> None:
        if owner.constant is Role.SELF:
            self.state.assign(name, value)
            return
        code, maker = self.code, self.class_of(owner)
        if not owner.sorts & w.RECORD or maker.__dataclass_params__.frozen or name not in fields_of(maker):
            raise owner.misfit()
        nth = fields_of(maker).index(name)
        code.facts.put(owner.type, value.type, nth)
        code.write(f"memory[memory[{code.changeable(owner, w.RECORD)} + START] + {nth}] = {code.word(value)}")

    def _opened(self, target: ast.expr) -> tuple[Value, Callable[[Value], None]]:
        """For `+=` and the like: the target's value, and how to assign to it without evaluating its parts again."""
        code = self.code
        match target:
            case ast.Attribute(node, name):
                owner = code.settled(self.value(node))
                return self.attribute(owner, name), lambda value: self._set_attribute(owner, name, value)
            case ast.Subscript(node, at):
                owner, index = code.settled(self.value(node)), code.settled(self.value(at))
                return containers.item(code, owner, index), lambda value: containers.set_item(code, owner, index, value)
        return self.value(target), lambda value: self._assign(target, value)

    def _shortened(self, target: ast.expr, source: ast.expr) -> bool:
        """`self.line = self.line[1:-1]` needs no copy if nothing else can be holding the list."""
        frame = self.scope.frame
        match target, source:
            case ast.Attribute(ast.Name(owner), name), ast.Subscript(
                ast.Attribute() as read, ast.Slice(step=None) as cut
            ):
                is_same = ast.unparse(target) == ast.unparse(read) and self.scope.read(owner).constant is Role.SELF
                is_alone = len(frame.functions) == 1 and not frame.loops and not self.code.is_pure
                has_call = any(isinstance(each, ast.Call) for each in ast.walk(cut))
                if is_same and is_alone and not has_call and name in self.state.fields:
                    line = self.state.read(name)
                    if self.state.is_only_name(line):
                        low, high, _ = map(self.code.word, self.bounds(cut))
                        self.code.write(f"keep(memory, {self.code.changeable(line, w.LIST)}, {low}, {high})")
                        return True
        return False

    def _delete(self, target: ast.expr) -> None:
        match target:
            case ast.Subscript(_, ast.Slice(step=None)):
                self._assign(target, self.code.known(()))
            case ast.Subscript(owner, index):
                containers.delete_item(self.code, self.value(owner), self.value(index))
            case _:
                raise Unfit
