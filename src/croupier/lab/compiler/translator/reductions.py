"""Translates what goes through all of a stream's items for one result: `sum`, `min`, `max`, `sorted` and the like."""

import ast
import sys
from collections.abc import Callable, Hashable
from typing import TypeAlias

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator import containers, operators, texts
from croupier.lab.compiler.translator.streams import Stream, stream_of
from croupier.lab.compiler.translator.values import (
    BOOL,
    FLOAT,
    INTEGERS,
    NONE,
    NOTHING,
    NUMBERS,
    TEXT,
    Type,
    Unfit,
    Value,
    only,
    scalar,
    sites,
)
from croupier.lab.compiler.translator.writer import Writer

Key: TypeAlias = Callable[[Value], Value] | None

# Code for more items than a container can have, which as a limit means all of them.
ALL = "HALF_HEAP"
# Once its total is a float, Python's `sum` makes up for the rounding of each float that it adds from version 3.12 on,
# and for that of each whole number from 3.14 on.
_COMPENSATES_FLOATS, _COMPENSATES_INTS = sys.version_info >= (3, 12), sys.version_info >= (3, 14)


class Running:
    """A variable of the translator's own, whose type is learnt over the passes like that of any other."""

    def __init__(self, code: Writer, purpose: Hashable, first: Value | None) -> None:
        self._code, self._key = code, (code.place, purpose)
        self.name = code.kept("UNSET")
        if first:
            self.set(first)

    @property
    def type(self) -> Type:
        return self._code.facts.of(*self._key)

    def set(self, value: Value) -> None:
        self._code.facts.widen(value.type, *self._key)
        self._code.write(f"{self.name} = {self._code.word(value)}")

    def get(self) -> Value:
        return self._code.typed(self.name, self.type)

    def required(self) -> Value:
        self._code.write(f"require({self.name} != UNSET)")
        return self.get()


def total(code: Writer, items: Value, start: Value) -> Value:
    running, disorder, error = Running(code, "sum", start), code.disorder, code.kept("0")

    def add(item: Value) -> None:
        result = operators.operated(code, running.get(), ast.Add(), item)
        if result.may_be(TEXT):
            raise Unfit
        if result.may_be(FLOAT) and _COMPENSATES_FLOATS:
            if start.may_be(BOOL):
                raise Unfit  # Python does not compensate a sum that starts from True or False.
            word = code.kept(code.word(item))
            with code.block(f"if is_float({running.name}) and (is_float({word}) or {_COMPENSATES_INTS})"):
                code.write(f"{error} = float_add({error}, rounding_error(bits_of({running.name}), bits_of({word})))")
        if code.disorder > disorder and not result.is_integer:
            raise Unfit("set_order")
        running.set(result)

    stream_of(code, items).run(add, True)
    if FLOAT in running.type and _COMPENSATES_FLOATS:
        code.write(f"{running.name} = compensated({running.name}, {error})")
    return running.get()


def first_of(code: Writer, stream: Stream, default: Value | None) -> Value:
    found = Running(code, "next", default)
    with code.labelled("next") as end:

        def take(item: Value) -> None:
            found.set(item)
            code.leave(end)

        stream.run(take, False)
    return found.required()


def joined(code: Writer, joint: Value, items: Value) -> Value:
    text = Running(code, "join", scalar(None))

    def join(between: str, before: str | None, item: str) -> str:
        return str.join(between, [item] if before is None else [before, item])

    stream_of(code, items).run(lambda item: text.set(texts.asked(code, join, [joint, text.get(), item], TEXT)), False)
    return code.typed(f"TEXT + EMPTY_TEXT if {text.name} == NONE else {text.name}", only(TEXT))


def extreme_of_values(code: Writer, values: list[Value], *, is_max: bool) -> Value:
    """`min(a, b)` or `max(a, b)`, with no key."""
    kinds = NOTHING.union(*(each.type for each in values))
    if kinds <= INTEGERS | {NONE}:
        return code.typed(f"{'max' if is_max else 'min'}({', '.join(map(code.number, values))})", kinds - {NONE})
    best, *others = map(code.settled, values)
    for other in others:
        is_better = operators.compared(code, other, ast.Gt() if is_max else ast.Lt(), best)
        best = code.typed(f"{code.word(other)} if {is_better} else {code.word(best)}", best.type | other.type)
    return best


def extreme(code: Writer, items: Value, key: Key, default: Value | None, *, is_max: bool) -> Value:
    best, record, disorder = Running(code, "best", default), Running(code, "record", None), code.disorder

    def consider(item: Value) -> None:
        item = code.settled(item)
        measure = code.settled(key(item)) if key else item
        if code.disorder > disorder:
            _check_has_no_ties(code, item)
        is_better = code.kept(f"{record.name} == UNSET")
        with code.block(f"if not {is_better}"):
            comparison = operators.compared(code, measure, ast.Gt() if is_max else ast.Lt(), record.get())
            code.write(f"{is_better} = {comparison}")
        with code.block(f"if {is_better}"):
            best.set(item)
            record.set(measure)

    stream_of(code, items).run(consider, key is None)
    return best.required()


def in_order(code: Writer, items: Value, key: Key, reverse: Value, most: str = ALL) -> Value:
    """A new list of the first `most` items of `sorted(items)`."""
    if key and not (items.is_fresh or items.bounds or (items.is_known and items.sorts)):
        items = containers.collected(code, items, w.LIST)  # Python lists the items before it works out any key.
    return _sorted(code, items, key, reverse, most)


def most_common(code: Writer, pairs: Value, most: str) -> Value:
    return _sorted(code, pairs, lambda pair: containers.item(code, pair, scalar(1)), scalar(True), most)


def _sorted(code: Writer, items: Value, key: Key, reverse: Value, most: str) -> Value:
    sign = code.kept(f"-1 if {code.number(reverse)} else 1")
    result, keys, place, disorder = (
        code.empty(w.LIST),
        code.kept("new_sequence(memory, LIST, 40)"),
        code.place,
        code.disorder,
    )

    def insert(item: Value) -> None:
        item = code.settled(item)
        measure = key(item) if key else item
        code.facts.put(result.type, item.type)
        code.facts.widen(measure.type, place, "measure")
        measures = code.facts.of(place, "measure")
        operators.check_orderable(code, measures)
        if code.disorder > disorder:
            _check_has_no_ties(code, item)
        # Items can be dropped early only if comparing them with one another could not have raised.
        kept = most if _scalars_within(code, measures) <= NUMBERS else ALL
        words = f"{code.word(item)}, {code.word(measure)}"
        code.write(
            f"put_in_order(memory, {code.header(result)}, {keys}, {words}, {sign}, {kept}, {measures <= INTEGERS})"
        )

    stream_of(code, items).run(insert, key is None)
    if most != ALL:
        code.write(f"keep(memory, {code.header(result)}, 0, {most})")
    return result


def first_few(code: Writer, count: Value) -> str:
    """Code for `most`, given the end of a slice."""
    if count.constant is None:
        return ALL
    most = code.number(count)
    code.write(f"require({most} >= 0)")
    return most


def _scalars_within(code: Writer, kinds: Type) -> Type:
    return code.facts.within(kinds).difference(sites(code.facts.within(kinds)))


def _check_has_no_ties(code: Writer, item: Value) -> None:
    """Decline to sort a set's items if two could be equal yet differ, since the set's order would then decide."""
    if not _scalars_within(code, item.type) <= INTEGERS | {TEXT} or sites(code.facts.within(item.type), ~w.TUPLE):
        raise Unfit("set_order")
