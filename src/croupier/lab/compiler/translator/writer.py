"""Writes the lines of a translation, and turns a `Value` into whichever form the next line needs.

Each expression is written out as statements in Python's order of evaluation, and leaves its result in a new name.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator.pool import Pool
from croupier.lab.compiler.translator.translation import Question
from croupier.lab.compiler.translator.values import (
    BOOL,
    INT,
    INTEGERS,
    NOTHING,
    OPAQUE,
    Facts,
    Site,
    Type,
    Unfit,
    Unreachable,
    Value,
    only,
    sites,
)

_MOST_LINES = 20_000


class TooLong(Exception):
    """The translation has more lines than are worth compiling."""


class Label(NamedTuple):
    """The end of a block, which `leave` can jump to, and how many loops over sets were open at its start."""

    name: str
    disorder: int


class Writer:
    """The lines that one pass has written so far, and what it must remember about them in order to write the next."""

    def __init__(self, facts: Facts, pool: Pool) -> None:
        self.facts, self.pool = facts, pool
        self.lines: list[str] = []
        self.questions = [Question(lambda left, right: (left > right) - (left < right), 2)]
        self.place: Hashable = None
        """Where the node in hand is, in the source and in the chain of calls. It names the sites that are made."""
        self.is_pure = False
        """Whether this is `stake` or `bets`, which must leave the state as it is."""
        self.effects = 0
        """It rises with each line that changes a container or the state, or throws the dice."""
        self.heap_uses = 0
        """It rises with each line that may allocate, so that a method with none can skip the garbage collector."""
        self.disorder = 0
        """How many of the open loops are over sets, whose order in Python is not known."""
        self.assigned: set[str] = set()
        """The variables that are certain to have a value at this line."""
        self._depth, self._numbers = 0, count(1)

    def write(self, line: str) -> None:
        if len(self.lines) > _MOST_LINES:
            raise TooLong
        self.lines.append("    " * self._depth + line)

    def new_name(self, stem: str) -> str:
        return f"{stem}_{next(self._numbers)}"

    def kept(self, code: str) -> str:
        """A new name, which holds what the code gives at this point."""
        self.write(f"{(name := self.new_name('t'))} = {code}")
        return name

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """If the code inside turns out to be `Unreachable`, make the kernel give up there, and go on after it."""
        try:
            yield
        except Unreachable:
            self.write("raise ArithmeticError")

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.write(f"{head}:")
        start, assigned = len(self.lines), set(self.assigned)
        self._depth += 1
        try:
            with self.attempt():
                yield
        finally:
            if len(self.lines) == start:
                self.write("pass")
            self._depth -= 1
            self.assigned &= assigned

    @contextmanager
    def labelled(self, stem: str) -> Iterator[Label]:
        label = Label(self.new_name(stem), self.disorder)
        with self.block(f"with {label.name}"):
            yield label

    def leave(self, label: Label) -> None:
        if label.disorder != self.disorder:
            raise Unfit("set_order")
        self.write(f"leave({label.name})")

    def chosen(self, test: str, first: Callable[[], Value], second: Callable[[], Value]) -> Value:
        """The value of one of two pieces of code, of which only one runs."""
        result, kinds, are_fresh = self.kept("0"), NOTHING, True
        for head, evaluate in ((f"if {test}", first), ("else", second)):
            with self.block(head):
                value = evaluate()
                self.write(f"{result} = {self.word(value)}")
                kinds, are_fresh = kinds | value.type, are_fresh and value.is_fresh and not value.is_known
        return replace(self.typed(result, kinds), is_fresh=are_fresh)

    def typed(self, code: str, kinds: Type) -> Value:
        """The value that the code gives at this point, which has one of those types."""
        if not kinds:
            raise Unreachable
        return Value(kinds, self.kept(code))

    def integer(self, code: str) -> Value:
        return self.typed(code, only(INT))

    def boolean(self, code: str) -> Value:
        """The code must give 0 or 1."""
        return self.typed(code, only(BOOL))

    def known(self, constant: Any, *, is_fresh: bool = False) -> Value:
        """A fresh constant stands for a container that Python makes anew each time, as it does for `[1, 2]`."""
        kinds = self.pool.type_of(constant, self.place, is_outer=not is_fresh)
        return Value(kinds, constant=constant, is_fresh=is_fresh)

    def made(self, code: str, sorts: int, items: Type = NOTHING, maker: Any = None) -> Value:
        """The new container whose header the code gives."""
        kinds = frozenset(
            Site(1 << bit, self.place, maker=maker) for bit in range(sorts.bit_length()) if sorts >> bit & 1
        )
        self.facts.put(kinds, items)
        self.heap_uses += 1
        return replace(self.typed(f"OBJECT + {code}", kinds), is_fresh=True)

    def empty(self, sort: int, maker: Any = None) -> Value:
        made = self.made(f"{'new_keyed' if sort & w.KEYED else 'new_sequence'}(memory, {sort}, 40)", sort, maker=maker)
        if sort == w.DEQUE:
            self.write(f"memory[{self.header(made)} + LIMIT] = -1")
        return made

    def tuple_of(self, parts: Iterable[Value], maker: Any = None, sort: int = w.TUPLE) -> Value:
        """A tuple, which takes no room in the heap unless it has to be stored."""
        settled = tuple(map(self.settled, parts))
        if maker is None and all(part.is_known for part in settled):
            return self.known(tuple(part.constant for part in settled))
        kinds = only(Site(sort, self.place, len(settled), maker))
        for nth, part in enumerate(settled):
            self.facts.put(kinds, part.type, nth)
        return Value(kinds, parts=settled)

    def settled(self, value: Value) -> Value:
        """The value in a form that can be used more than once. A fresh constant becomes one container."""
        if hasattr(value.constant, "run"):
            raise Unfit("iterator")
        if value.is_known and value.is_fresh:
            return self.typed(self.word(value), value.type)
        return replace(value, is_fresh=False)

    def number(self, value: Value) -> str:
        """Code for a value that has to be a whole number."""
        if not value.may_be(INT, BOOL):
            raise value.misfit()
        if value.is_known:
            if not -(2**63) <= value.constant < 2**63:
                raise Unfit("value")
            return str(int(value.constant))
        return value.code if value.is_integer else self.kept(f"whole({value.code})")

    def word(self, value: Value) -> str:
        """Code for the value as a variable or a container holds it."""
        if OPAQUE in value.type:
            raise value.misfit()
        if value.field:
            self.facts.widen([value.field], "aliased")
        if value.is_known:
            word = self.pool.word(value.constant)
            if not (value.is_fresh and self.facts.may_change(value.type)):
                return f"({word})" if word < 0 else str(word)
            self.heap_uses += 1
            copy = "copied_keyed" if value.sorts & w.KEYED else "copied"
            return self.kept(f"OBJECT + {copy}(memory, {word - w.OBJECT}, {value.sorts})")
        if value.parts is not None or value.bounds:
            return self.kept(f"OBJECT + {self.header(value, value.sorts)}")
        return f"whole({value.code})" if value.is_integer else value.code

    def held(self, value: Value, kinds: Type) -> str:
        """The same for a variable of that type. One that only holds whole numbers can take any that fits in 64 bits."""
        return self.number(value) if kinds <= INTEGERS else self.word(value)

    def header(self, value: Value, sorts: int = w.COLLECTIONS) -> str:
        """Code for the header of a value that has to be a container of one of those sorts. It is only to be read."""
        if not value.sorts & sorts:
            raise value.misfit()
        if value.is_known:
            return str(self.pool.word(value.constant) - w.OBJECT)
        if value.bounds:
            self.heap_uses += 1
            return self.kept(f"stored_range(memory, {', '.join(value.bounds)})")
        if value.parts is not None:
            self.heap_uses += 1
            words = [self.word(part) for part in value.parts]
            header = self.kept(f"new_sequence(memory, {value.sorts}, {len(words)})")
            for nth, word in enumerate(words):
                self.write(f"memory[{header} + HEADER + {nth}] = {word}")
            self.write(f"memory[{header} + LENGTH] = {len(words)}")
            return header
        if len(sites(value.type, sorts)) == len(value.type):
            return f"({value.code} - OBJECT)"
        return self.kept(f"opened(memory, {value.code}, {sorts})")

    def changeable(self, value: Value, sorts: int, *, in_any_method: bool = False) -> str:
        """Code for the header of a container that is about to be changed."""
        changed = sites(value.type, sorts)
        self.facts.widen(changed, "changed")
        in_state = self.facts.within(self.facts.of("state"))
        if any(site.is_outer and (value.is_known or site not in in_state) for site in changed):
            raise Unfit("changes_constant")
        header = self.header(self.settled(value), sorts)
        if any(site.is_outer for site in changed):
            self.write(f"require({header} < POOL)")
        if self.is_pure and not in_state.isdisjoint(changed):
            if in_any_method:
                self.facts.widen(["state grows in bets"], "flags")
            else:
                self.write(f"require({header} >= memory[MARK])")
        if value.sorts & sorts & w.DEQUE:
            self.write(f"memory[{header} + REMOVALS] += 1")
        self.effects += 1
        self.heap_uses += 1
        return header

    def truth(self, value: Value) -> str:
        """Code that gives 1 if the value is true, and else 0."""
        if value.is_known and OPAQUE not in value.type:
            return str(int(bool(value.constant)))
        if value.is_integer:
            return f"({value.code} != 0)"
        if len(sites(value.type)) == len(value.type):
            return self.kept(f"memory[{self.header(value, value.sorts)} + LENGTH] != 0")
        return self.kept(f"truth(memory, {self.word(value)})")
