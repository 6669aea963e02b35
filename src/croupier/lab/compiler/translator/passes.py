"""Translates a whole system, in passes that are repeated until the inferred types stop growing."""

import ast
from collections.abc import Callable
from contextlib import AbstractContextManager

from croupier.lab.compiler import memory as m
from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator import containers, numbers, state
from croupier.lab.compiler.translator.expressions import Reason
from croupier.lab.compiler.translator.pool import Pool
from croupier.lab.compiler.translator.statements import Statements
from croupier.lab.compiler.translator.streams import Stream, stream_of
from croupier.lab.compiler.translator.translation import Translation
from croupier.lab.compiler.translator.values import NO_VALUE, NONE, Facts, Role, Unfit, Value, only, scalar
from croupier.lab.compiler.translator.writer import TooLong, Writer
from croupier.lab.systems.definition import METHODS, Definition
from croupier.lab.systems.source import Untranslatable, syntax
from croupier.remark import Remark

_HOOKS = ("__getattribute__", "__getattr__", "__setattr__")
_PARAMETERS = {"begin": ("self", "table"), **METHODS}
_MOST_PASSES = 60


def translated(definition: Definition) -> Translation:
    if any(name in vars(base) for base in definition.system.__mro__[:-1] for name in _HOOKS):
        return Translation(Remark("compiler.hooks"))
    facts = Facts()
    try:
        for _ in range(_MOST_PASSES):
            growth, latest = facts.growth, _Pass(facts, definition)
            if facts.growth == growth:
                return latest.translation()
    except Unfit:
        return Translation(Remark("compiler.state"))
    except (TooLong, RecursionError, SyntaxError):
        pass
    return Translation(Remark("compiler.too_large"))


class _Pass:
    """One translation of the whole system. Only the last one, which learns nothing new, is kept."""

    def __init__(self, facts: Facts, definition: Definition) -> None:
        self._definition, self._code = definition, Writer(facts, Pool(facts, definition.files))
        code = self._code
        self._walk = Statements(code, definition)
        fields = self._walk.state
        self._unreadable: list[str] = []
        for name in METHODS:
            with self._function(name):
                self._method(name)
        code.is_pure = False
        with self._function("start"):
            fields.start()
            if definition.has("begin"):
                self._call("begin", self._no_result)
                fields.save()
        with self._function("restart"):
            fields.restart()
        with self._function("at_start"):
            code.write(f"return {fields.at_start()}")
        with self._function("collect", "called"):
            fields.collect()

    def translation(self) -> Translation:
        code, flags = self._code, self._code.facts.of("flags")
        reasons = [Remark("compiler.no_source", method=name) for name in self._unreadable]
        if reasons := reasons + _worded(self._walk.reasons):
            return Translation(Remark("compiler.reasons", reasons=reasons))
        self._walk.state.store_start()
        if len(code.pool.words) > m.POOL_SIZE:
            raise Unfit
        source = "\n".join([*code.lines, ""])
        ast.parse(source)  # Python cannot parse what is indented too deeply.
        return Translation(
            source=source,
            pool=tuple(code.pool.words),
            texts=tuple(code.pool.texts),
            questions=tuple(code.questions),
            reads_money="reads money" in flags,
            throws_dice="throws dice" in flags,
            stops="stops" in flags,
            bets_change_state="state grows in bets" in flags,
        )

    def _function(self, name: str, decorator: str = "inlined") -> AbstractContextManager[None]:
        self._code.write(f"@{decorator}")
        return self._code.block(f"def {name}(memory, offers)" if name == "bets" else f"def {name}(memory)")

    def _method(self, name: str) -> None:
        """What `stake` or `bets` puts in the heap is dropped when it returns. The others collect garbage when due."""
        code, uses = self._code, self._code.heap_uses
        code.is_pure = name in ("stake", "bets")
        uses_heap = name in code.facts.of("use the heap")
        drops_all = code.is_pure and "state grows in bets" not in code.facts.of("flags")
        if uses_heap and not drops_all:
            with code.block("if seldom(memory[TOP] > memory[COLLECT_AT])"):
                code.write("collect(memory)")
        if uses_heap and code.is_pure:
            code.write("memory[MARK] = memory[TOP]")
        if name == "stake":
            code.write("units = 0")
        if self._definition.has(name):
            self._call(name, {"stake": self._stake, "bets": self._offer_all}.get(name, self._no_result))
        if uses_heap and drops_all:
            code.write("memory[TOP] = memory[MARK]")
        if code.is_pure:
            code.write("return units" if name == "stake" else "return offers")
        if code.heap_uses != uses:
            code.facts.widen([name], "use the heap")

    def _call(self, name: str, take_result: Callable[[Value], None]) -> None:
        walk, function = self._walk, self._definition.method(name)

        def on_return(node: ast.expr | None) -> None:
            take_result(NO_VALUE if not node else walk.lazily(node) if name == "bets" else walk.value(node))

        try:
            node = syntax(function)
        except Untranslatable:
            self._unreadable.append(name)
            return
        with self._code.attempt(), walk.at(node):
            result = walk.inlined(function, [scalar(Role(each)) for each in _PARAMETERS[name]], {}, on_return)
            if isinstance(result.constant, Stream):
                take_result(result)

    def _no_result(self, result: Value) -> None:
        if result.type != only(NONE):
            self._code.write(f"require({self._code.word(result)} == NONE)")

    def _stake(self, result: Value) -> None:
        self._code.write(f"units = {numbers.units(self._code, result)}")

    def _offer_all(self, result: Value) -> None:
        code = self._code
        if result.type != only(NONE):
            with code.block(f"if {result.code} != NONE" if result.may_be(NONE) else "if True"):
                stream_of(code, result).run(self._offer, True)

    def _offer(self, pair: Value) -> None:
        code = self._code
        if pair.parts is None:
            code.header(pair, w.LIST | w.TUPLE)  # Python takes no other kind of pair.
        units, bet = containers.unpacked(code, pair, 2)
        if code.disorder:
            code.write("memory[UNORDERED] = 1")
        code.write(f"offers = offer(memory, offers, {numbers.units(code, units)}, {state.bet_word(code, bet)})")


def _worded(reasons: list[Reason]) -> list[Remark]:
    return [
        Remark("compiler.line", line=line, code=code, why=Remark(f"compiler.why.{why}"))
        for line, code, why in sorted(set(reasons))
    ]
