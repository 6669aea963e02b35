"""Translates the body of one of a system's functions."""

import ast
from collections.abc import Iterator

from croupier.lab.systems.format import LONGEST_LIST
from croupier.lab.systems.source import Untranslatable
from croupier.lab.translator.expressions import Expressions, StateList

# Compiled code cannot be interrupted, so a loop that goes on longer than this is handed to Python, which can.
LONGEST_LOOP = 100_000


class Statements:
    """Translates the statements of one of a system's methods.

    `state` is the tuple of the state's variables in `won` and `lost`; a function that returns a number has none.
    """

    def __init__(self, expressions: Expressions, state: str | None) -> None:
        self.expressions, self.state = expressions, state
        self.number, self.test = expressions.number, expressions.test

    def body(self, nodes: list[ast.stmt]) -> Iterator[str]:
        yield from self._block(nodes)
        yield f"    return {self.state}" if self.state else "    raise ArithmeticError"

    def _block(self, nodes: list[ast.stmt]) -> list[str]:
        return [f"    {line}" for node in nodes for line in self._statement(node)] or ["    pass"]

    def _statement(self, node: ast.stmt) -> list[str]:
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()):
                return []
            case ast.Break() | ast.Continue():
                return [ast.unparse(node)]
            case ast.Return(None | ast.Constant(None)) if self.state:
                return [f"return {self.state}"]
            case ast.Return(ast.expr() as value) if not self.state:
                return [f"return {self.number(value)}"]
            case ast.If(test, body, otherwise):
                head = f"if {self.test(test)}:"
                (first, known_first), (second, known_second) = self._branch(body), self._branch(otherwise)
                self.expressions.known |= known_first & known_second
                return [head, *first, "else:", *second]
            case ast.While(test, body, []):
                return self._loop(f"while {self.test(test)}:", body)
            case ast.For(ast.Name(name), ast.Call(callee, [_, *_] as bounds, []), body, []) if (
                self.expressions.outer(callee) is range and len(bounds) <= 3 and name not in self.expressions.roles
            ):
                return self._loop(f"for local_{name} in range({', '.join(map(self.number, bounds))}):", body, name)
        if lines := (self.state and self._change_of_list(node)) or self._assignment(node):
            return lines
        raise Untranslatable.at(node)

    def _branch(self, nodes: list[ast.stmt], *given: str) -> tuple[list[str], set[str]]:
        """A block that may not run, and the locals that have a value if it does."""
        before = self.expressions.known
        self.expressions.known = after = before | set(given)
        lines = self._block(nodes)
        self.expressions.known = before
        return lines, after

    def _loop(self, head: str, body: list[ast.stmt], *given: str) -> list[str]:
        return [head, f"    laps = grown(laps, {LONGEST_LOOP})", *self._branch(body, *given)[0]]

    def _assignment(self, node: ast.stmt) -> list[str] | None:
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                pass
            case ast.Assign(targets, value):
                values = [value] * len(targets)
            case ast.AnnAssign(target, _, ast.expr() as value):
                targets, values = [target], [value]
            case ast.AugAssign(target, operator, value):
                targets, values = [target], [ast.copy_location(ast.BinOp(target, operator, value), node)]
            case _:
                return None
        lines = [f"value_{nth} = {self.number(value)}" for nth, value in enumerate(values)]
        return lines + [f"{self._target(each, node)} = value_{nth}" for nth, each in enumerate(targets)]

    def _target(self, target: ast.expr, node: ast.stmt) -> str:
        if isinstance(target, ast.Name) and target.id not in self.expressions.roles:
            self.expressions.known.add(target.id)
            return f"local_{target.id}"
        in_list = isinstance(target, ast.Subscript) and self.expressions.state_list(target.value)
        if self.state and (in_list or self.expressions.state_number(target)):
            return self.number(target)
        raise Untranslatable.at(node)

    def _change_of_list(self, node: ast.stmt) -> list[str] | None:
        find = self.expressions.state_list
        match node:
            case ast.Expr(ast.Call(ast.Attribute(owner, "restart"), [], [])) if self.expressions.role(owner) == "self":
                return [f"{self.state} = start(lists)"]
            case ast.Expr(ast.Call(ast.Attribute(owner, "append"), [value], [])) if line := find(owner):
                return self._append(line, [value])
            case ast.AugAssign(owner, ast.Add(), ast.List(values)) if line := find(owner):
                return self._append(line, values)
            case ast.Assign([owner], ast.List(values)) if line := find(owner):
                return self._append(line, values, f"{line.length} = 0")
            case ast.Expr(ast.Call(ast.Attribute(owner, "pop"), [] | [_] as index, [])) if line := find(owner):
                return self._strike(line, ast.unparse(index[0]) if index else "-1")
            case ast.Delete([ast.Subscript(owner, end)]) if line := find(owner):
                return self._strike(line, ast.unparse(end))
            case ast.Assign([owner], ast.Subscript(sliced, ast.Slice(low, high, None))) if (
                line := find(owner)
            ) and line == find(sliced):
                return [
                    f"low = {f'bound({self.number(low)}, {line.length})' if low else 0}",
                    f"high = {f'bound({self.number(high)}, {line.length})' if high else line.length}",
                    f"{line.head} += low",
                    f"{line.length} = max(high - low, 0)",
                ]
        return None

    def _append(self, line: StateList, values: list[ast.expr], *first: str) -> list[str]:
        lines = [*(f"value_{nth} = {self.number(value)}" for nth, value in enumerate(values)), *first]
        for nth in range(len(values)):
            lines += [
                f"{line.cell(line.length)} = value_{nth}",
                f"{line.length} = grown({line.length}, {LONGEST_LIST})",
            ]
        return lines

    @staticmethod
    def _strike(line: StateList, index: str) -> list[str] | None:
        shorten = f"{line.length} = place(-1, {line.length})"
        return {"0": [shorten, f"{line.head} += 1"], "-1": [shorten]}.get(index)
