"""Translates whatever goes through items: loops, comprehensions, `range`, `enumerate`, `zip` and `reversed`."""

import ast
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from typing import NamedTuple, TypeAlias, cast

from croupier.lab.compiler import memory as m
from croupier.lab.compiler.translator.body import FunctionBody, tuple_of
from croupier.lab.compiler.translator.values import Unfit, Value, known

Comprehension: TypeAlias = ast.GeneratorExp | ast.ListComp | ast.SetComp

# A loop that is known to be no longer than this does not look out for Ctrl-C.
_SHORT = 64


class Stream(NamedTuple):
    """Code for how many items there are by now, the way to the item at an index, and the lists that they come from."""

    size: str
    at: Callable[[str], Value]
    origins: tuple[str, ...] = ()


class Loops(FunctionBody):
    @contextmanager
    def each(self, node: ast.expr, sorts: int = m.ORDERED, at_end: Callable[[], None] | None = None) -> Iterator[Value]:
        """What is written inside is done for each item. `at_end` writes what follows the last, as `else` does."""
        if isinstance(node, ast.GeneratorExp) and len(node.generators) == 1:
            with self._comprehended(node, sorts, at_end) as item:
                yield item
            return
        stream, index, effects = self._stream(node, sorts), self.kept("-1"), self.module.effects
        with self.block("while True"):
            self.write(f"{index} += 1")
            with self.block(f"if {index} >= {stream.size}"):
                if at_end:
                    at_end()
                self.write("break")
            if not stream.size.isdecimal() or int(stream.size) > _SHORT:
                self.write("look_out(memory)")
            yield stream.at(index)
        if self.module.effects != effects:
            self.module.loose.update((self.module.resized | self.module.refilled).intersection(stream.origins))

    def collected(self, node: ast.expr, sort: int) -> Value:
        """A new sequence of all the items."""
        made, sorts = self.made(f"new_sequence(memory, {sort}, 40)", ""), m.ANY_SORT if sort == m.SET else m.ORDERED
        fused = isinstance(node, ast.GeneratorExp | ast.ListComp) or (isinstance(node, ast.SetComp) and sort == m.SET)
        with self._comprehended(cast(Comprehension, node), sorts) if fused else self.each(node, sorts) as item:
            self.write(f"{'include' if sort == m.SET else 'append'}(memory, {made.header}, {self.word(item)})")
        return replace(made, shape=f"{'set' if sort == m.SET else 'list'}:{item.shape}")

    def builtin(self, node: ast.expr) -> object:
        """What a call's name stands for, if it is no local."""
        return (
            self.name(node.func.id).constant if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else None
        )

    def bind(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self.bound[name] = replace(value, fresh=False) if not value.known else value
            case ast.Tuple(targets) | ast.List(targets):
                for each, part in zip(targets, self.unpacked(value, len(targets)), strict=True):
                    self.bind(each, part)
            case _:
                raise Unfit

    @contextmanager
    def _comprehended(
        self, node: Comprehension, sorts: int, at_end: Callable[[], None] | None = None
    ) -> Iterator[Value]:
        with ExitStack() as blocks:
            with self.binding({}):
                for clause in node.generators:
                    self.bind(clause.target, blocks.enter_context(self.each(clause.iter, sorts, at_end)))
                    for condition in clause.ifs:
                        blocks.enter_context(self.block(f"if {self.test(condition)}"))
                item = self.value(node.elt)
            yield item

    def _stream(self, node: ast.expr, sorts: int = m.ORDERED) -> Stream:
        function = self.builtin(node)
        if isinstance(node, ast.Call) and node.args:
            arguments, keywords = node.args, {each.arg: each.value for each in node.keywords}
            if function is range and not keywords and len(arguments) <= 3:
                return self._range([self.value(each) for each in arguments])
            if function is enumerate and keywords.keys() <= {"start"} and len(arguments) + len(keywords) <= 2:
                inner = self._stream(arguments[0])
                first = self.number(self.value([*arguments[1:], *keywords.values(), ast.Constant(0)][0]))
                return inner._replace(at=lambda nth: tuple_of(self.counted(f"add({nth}, {first})"), inner.at(nth)))
            if function is zip and keywords.keys() <= {"strict"}:
                return self._zipped([self._stream(each) for each in arguments], keywords.get("strict"))
            if function is reversed and not keywords and len(arguments) == 1:
                return self._reversed(self._stream(arguments[0]))
        if function in (range, enumerate, zip, reversed):
            raise Unfit
        owner = self.value(node)
        if isinstance(owner.constant, range):
            return self._range([known(getattr(owner.constant, bound)) for bound in ("start", "stop", "step")])
        if isinstance(owner.constant, dict):
            owner = known(tuple(owner.constant))
        header = self.header(owner, sorts)
        return Stream(self.length(owner, header), lambda nth: self.item(owner, header, nth), (owner.origin,))

    def _range(self, bounds: list[Value]) -> Stream:
        bounds = [known(0), *bounds] if len(bounds) == 1 else bounds
        first, last, step = map(self.number, bounds if len(bounds) == 3 else [*bounds, known(1)])
        if all(each.known for each in bounds):
            count = str(len(range(*(each.constant for each in bounds))))
        else:
            count = self.kept(f"range_length({first}, {last}, {step})")
        return Stream(count, lambda nth: self.counted(f"{first} + {nth} * {step}"))

    def _zipped(self, streams: list[Stream], strict: ast.expr | None) -> Stream:
        counts = [stream.size for stream in streams]
        if strict:
            self.write(f"require(not {self.test(strict)} or {' == '.join([counts[0], *counts])})")
        return Stream(
            f"min({', '.join([counts[0], *counts])})",
            lambda nth: tuple_of(*(stream.at(nth) for stream in streams)),
            tuple(origin for stream in streams for origin in stream.origins),
        )

    def _reversed(self, inner: Stream) -> Stream:
        count = self.kept(inner.size)

        def at(nth: str) -> Value:
            index = self.kept(f"{count} - 1 - {nth}")
            self.write(f"require({index} < {inner.size})")
            return inner.at(index)

        return Stream(count, at, inner.origins)
