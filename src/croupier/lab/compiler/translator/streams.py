"""Translates iteration. A `Stream` is an iterator that exists only while the system is being translated.

Making one evaluates what Python evaluates when it makes the iterator. Running it writes a loop, with the consumer's
code inside, so items are produced as lazily as in Python. A stream cannot be stored, so none is ever used twice.

The kernel does not know in which order Python would go through a set. A consumer for which the order makes no
difference says so with `any_order`, and any other is declined. The one exception is `containers.set_in_order`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import EnumType
from typing import TypeAlias

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator import texts
from croupier.lab.compiler.translator.values import TEXT, Unfit, Value, scalar
from croupier.lab.compiler.translator.writer import Writer

Consumer: TypeAlias = Callable[[Value], object]

# A loop over a container looks out for Ctrl-C once. One over a range does so in each round, unless it is this short.
_SHORT = 1000


@dataclass(frozen=True)
class Stream:
    """`run(consumer, any_order)` writes the loop."""

    run: Callable[[Consumer, bool], None]


@dataclass(frozen=True)
class Indexed(Stream):
    """A stream whose items can be reached by position. `size` writes any check that is due, and gives its length."""

    size: Callable[[], str]
    at: Callable[[str], Value]
    is_ordered: bool
    is_reversible: bool


def indexed(
    code: Writer, size: Callable[[], str], at: Callable[[str], Value], *, is_ordered: bool = True, is_reversible: bool
) -> Indexed:
    def run(consumer: Consumer, any_order: bool) -> None:
        if not (is_ordered or any_order):
            raise Unfit("set_order")
        index, effects, disorder = code.kept("-1"), code.effects, code.disorder
        if not is_ordered:
            code.disorder += 1
        try:
            with code.block("while True"):
                code.write(f"{index} += 1")
                with code.block(f"if {index} >= {size()}"):
                    code.write("break")
                consumer(at(index))
        finally:
            code.disorder = disorder
        if not is_ordered and code.effects != effects:
            raise Unfit("set_order")

    return Indexed(run, size, at, is_ordered, is_reversible)


def stream_of(code: Writer, value: Value) -> Stream:
    if isinstance(value.constant, Stream):
        return value.constant
    if isinstance(value.constant, EnumType):
        value = code.known(tuple(value.constant))
    if bounds := bounds_of(value):
        first, length, step = bounds

        def size() -> str:
            if not length.isdecimal() or int(length) > _SHORT:
                code.write("look_out(memory)")
            return length

        return indexed(code, size, lambda nth: code.integer(f"{first} + {nth} * {step}"), is_reversible=True)
    if value.may_be(TEXT) and not value.sorts:
        value = texts.pieces(code, str.__str__, [value])
    return _over(code, value, w.COLLECTIONS, lambda key, _value: key())


def view(code: Writer, dictionary: Value, name: str) -> Indexed:
    """A dict's `keys`, `values` or `items`."""
    if name == "items":
        return _over(code, dictionary, w.DICTS, lambda key, value: code.tuple_of([key(), value()]))
    return _over(code, dictionary, w.DICTS, lambda key, value: key() if name == "keys" else value())


def bounds_of(value: Value) -> tuple[str, str, str] | None:
    """The first number, the length and the step of a value that is certainly a range."""
    if isinstance(known := value.constant, range) and max(map(abs, (known.start, known.stop, known.step))) < 2**61:
        return f"({known.start})", str(len(known)), f"({known.step})"
    return value.bounds


def mapped(stream: Stream, function: Callable[[Value], Value]) -> Stream:
    return Stream(lambda consumer, any_order: stream.run(lambda item: consumer(function(item)), any_order))


def filtered(code: Writer, stream: Stream, test: Callable[[Value], Value]) -> Stream:
    def run(consumer: Consumer, any_order: bool) -> None:
        def consider(item: Value) -> None:
            item = code.settled(item)
            with code.block(f"if {code.truth(test(item))}"):
                consumer(item)

        stream.run(consider, any_order)

    return Stream(run)


def enumerated(code: Writer, stream: Stream, start: Value) -> Stream:
    number = code.kept(f"subtract({code.number(start)}, 1)")

    def numbered(item: Value) -> Value:
        code.write(f"{number} = add({number}, 1)")
        return code.tuple_of([code.integer(number), item])

    return Stream(lambda consumer, _any_order: mapped(stream, numbered).run(consumer, False))


def zipped(code: Writer, streams: list[Stream], is_strict: str) -> Stream:
    inner = [_by_position(each) for each in streams]

    def size() -> str:
        sizes = [each.size() for each in inner]
        if is_strict != "0":
            code.write(f"require(not {is_strict} or {' == '.join([sizes[0], *sizes])})")
        return f"min({', '.join(sizes)})"

    return indexed(code, size, lambda nth: code.tuple_of([each.at(nth) for each in inner]), is_reversible=False)


def backwards(code: Writer, stream: Stream) -> Stream:
    inner = _by_position(stream)
    if not inner.is_reversible:
        raise Unfit
    length = code.kept(inner.size())

    def size() -> str:
        code.write(f"require({inner.size()} == {length})")
        return length

    return indexed(code, size, lambda nth: inner.at(code.kept(f"{length} - 1 - {nth}")), is_reversible=False)


def as_value(stream: Stream) -> Value:
    return scalar(stream)


def _by_position(stream: Stream) -> Indexed:
    if not isinstance(stream, Indexed):
        raise Unfit("iterator")
    if not stream.is_ordered:
        raise Unfit("set_order")
    return stream


def _over(
    code: Writer, value: Value, sorts: int, pick: Callable[[Callable[[], Value], Callable[[], Value]], Value]
) -> Indexed:
    """A stream over a container. `pick` makes each item out of a key and a value, which are read only if it asks."""
    header = code.header(value, sorts)
    length = str(len(value.constant)) if value.is_known else f"memory[{header} + LENGTH]"
    code.write("look_out(memory)")
    check = ""
    if value.sorts & sorts & w.MUTABLE & ~w.LIST and not value.is_known:
        # Python raises if a set, a dict or a deque changes size in a loop. A list may.
        removals, length = code.kept(f"memory[{header} + REMOVALS]"), code.kept(length)
        check = f"require(memory[{header} + REMOVALS] == {removals} and memory[{header} + LENGTH] == {length})"

    def size() -> str:
        if check:
            code.write(check)
        return length

    def at(nth: str) -> Value:
        return pick(
            lambda: code.typed(f"memory[memory[{header} + START] + {nth}]", code.facts.members(value.type)),
            lambda: code.typed(f"memory[memory[{header} + END] + {nth}]", code.facts.items(value.type, w.DICTS)),
        )

    is_ordered = (value.is_known and not value.is_fresh) or code.pool.keeps_order(value.type)
    return indexed(code, size, at, is_ordered=is_ordered, is_reversible=not value.sorts & w.SETS)
