"""Translates calls of Python's own functions and classes, given the values of their arguments."""

import ast
import heapq
import math
import operator
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from typing import Any, TypeAlias

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator import containers, numbers, operators, reductions, streams, texts
from croupier.lab.compiler.translator.pool import SORTS
from croupier.lab.compiler.translator.streams import Indexed, Stream, as_value, stream_of
from croupier.lab.compiler.translator.values import FLOAT, INT, NO_VALUE, TEXT, Site, Unfit, Value, only, scalar
from croupier.lab.compiler.translator.writer import Writer

# Makes a function of one value out of a value that can be called.
AsKey: TypeAlias = Callable[[Value], Callable[[Value], Value]]

# The modules of which some functions and classes are translated.
MODULES = frozenset({"builtins", "collections", "heapq", "math", "operator"})
# These are translated here as the built-in functions are, and not from their source.
WRITTEN_IN_PYTHON = (heapq.nlargest, heapq.nsmallest)
_FOLDED = (len, abs, int, float, bool, round, range, set, frozenset, math.floor, math.ceil)


def builtin(code: Writer, function: Any, arguments: list[Value], keywords: dict[str, Value], as_key: AsKey) -> Value:
    if function in _FOLDED and not keywords and (known := operators.folded(code, function, arguments)):
        return known
    result = _with_options(code, function, arguments, keywords, as_key)
    if not (result or keywords):
        result = _of_numbers(code, function, arguments) or _of_items(code, function, arguments, as_key)
    if not result:
        raise Unfit
    return result


def key_of(keywords: dict[str, Value], as_key: AsKey) -> reductions.Key:
    return None if keywords.get("key", NO_VALUE).constant is None else as_key(keywords["key"])


def _with_options(
    code: Writer, function: Any, arguments: list[Value], keywords: dict[str, Value], as_key: AsKey
) -> Value | None:
    given = keywords.keys()
    match arguments:
        case [items] if function is sorted and given <= {"key", "reverse"}:
            return reductions.in_order(code, items, key_of(keywords, as_key), keywords.get("reverse", scalar(False)))
        case [count, items] if function in WRITTEN_IN_PYTHON and given <= {"key"}:
            # With a count of 0, Python would not go through the items at all.
            code.write(f"require({(most := code.number(count))} > 0)")
            return reductions.in_order(code, items, key_of(keywords, as_key), scalar(function is heapq.nlargest), most)
        case [items] if function in (min, max) and given <= {"key", "default"}:
            return reductions.extreme(
                code, items, key_of(keywords, as_key), keywords.get("default"), is_max=function is max
            )
        case [_, _, *_] if function in (min, max) and not given:
            return reductions.extreme_of_values(code, arguments, is_max=function is max)
        case [_, _, *_] if function in (min, max) and given == {"key"}:
            return reductions.extreme(
                code, code.tuple_of(arguments), key_of(keywords, as_key), None, is_max=function is max
            )
        case [items, *start] if function in (sum, enumerate) and given <= {"start"} and len(start) + len(given) < 2:
            first = [*start, *keywords.values(), scalar(0)][0]
            if function is sum:
                return reductions.total(code, items, first)
            return as_value(streams.enumerated(code, stream_of(code, items), first))
        case [_, *_] if function is zip and given <= {"strict"}:
            is_strict = code.truth(keywords.get("strict", scalar(False)))
            return as_value(streams.zipped(code, [stream_of(code, each) for each in arguments], is_strict))
        case _ if function is deque and given <= {"maxlen"} and len(arguments) + len(given) <= 2:
            return _deque(code, arguments[:1], [*arguments[1:], *keywords.values(), NO_VALUE][0])
        case [] | [_] if function is dict:
            made = code.empty(w.DICT)
            for source in arguments:
                operators.update(code, made, code.header(made), source)
            for name, value in keywords.items():
                containers.set_value(code, made, code.header(made), scalar(name), value)
            return made
    return None


def _of_numbers(code: Writer, function: Any, arguments: list[Value]) -> Value | None:
    match arguments:
        case [text] if function in (int, float) and text.may_be(TEXT):
            return texts.asked(code, function, [text], INT if function is int else FLOAT)
        case [number] if function in numbers.ROUNDINGS:
            return numbers.rounded(code, function, number)
        case [number, Value(constant=int() as places)] if function is round and 0 <= places <= 15:
            return numbers.rounded_to(code, number, places)
        case [value, Value(constant=type() | tuple() as classes)] if function is isinstance:
            return code.boolean(operators.is_instance(code, value, classes))
        case [_, *_] if function is operator.itemgetter and all(each.is_known and not each.sorts for each in arguments):
            return code.known(function(*(each.constant for each in arguments)))
        case [number] if function is abs:
            return numbers.absolute(code, number)
        case [number] if function is float:
            return numbers.as_float(code, number)
        case [number] if function is math.sqrt:
            return numbers.square_root(code, number)
        case [value] if function is bool:
            return code.boolean(code.truth(value))
        case [value] if function is str:
            return value if value.type == only(TEXT) else texts.asked(code, str, [value], TEXT)
        case [left, right] if function in (divmod, pow) and numbers.is_number(left) and numbers.is_number(right):
            if function is pow:
                return numbers.operated(code, left, ast.Pow(), right)
            return code.tuple_of([numbers.operated(code, left, each, right) for each in (ast.FloorDiv(), ast.Mod())])
        case [_] | [_, _] | [_, _, _] if function is range:
            first, last, step = (
                (*map(code.number, arguments), "1")[:3] if arguments[1:] else ("0", code.number(*arguments), "1")
            )
            kinds = only(Site(w.RANGE, code.place))
            code.facts.put(kinds, only(INT))
            return Value(kinds, bounds=(f"({first})", code.kept(f"range_length({first}, {last}, {step})"), f"({step})"))
    return None


def _of_items(code: Writer, function: Any, arguments: list[Value], as_key: AsKey) -> Value | None:
    match arguments:
        case [] if function in (list, tuple, set, frozenset, Counter):
            return code.empty(SORTS[function])
        case [counts] if function is Counter and counts.sorts & w.DICTS:
            return containers.copy_of(code, counts, w.DICTS, w.COUNTER)
        case [items] if function in (list, tuple, set, frozenset, Counter):
            return containers.collected(code, items, SORTS[function])
        case [Value(constant=type() as factory)] if function is defaultdict:
            return code.empty(w.DEFAULTDICT, factory)
        case [keys, *value] if function == dict.fromkeys and len(value) < 2:
            made, shared = code.empty(w.DICT), code.settled(value[0] if value else NO_VALUE)
            stream_of(code, keys).run(
                lambda key: containers.set_value(code, made, code.header(made), key, shared), False
            )
            return made
        case [Value(constant=Indexed(is_reversible=True) as view)] if function is len:
            return code.integer(view.size())
        case [items] if function is len:
            return containers.length(code, items)
        case [items] if function is any:
            return code.boolean(operators.any_holds(code, stream_of(code, items), code.truth))
        case [items] if function is all:
            return code.boolean(
                f"not {operators.any_holds(code, stream_of(code, items), lambda item: f'not {code.truth(item)}')}"
            )
        case [items] if function is reversed:
            return as_value(streams.backwards(code, stream_of(code, items)))
        case [items] if function is iter:
            return as_value(Stream(stream_of(code, items).run))
        case [Value(constant=Stream() as stream), *default] if function is next and len(default) < 2:
            if isinstance(stream, Indexed) and stream.is_reversible:
                raise Unfit  # A dict's view is not an iterator.
            return reductions.first_of(code, stream, default[0] if default else None)
        case [convert, items] if function is map:
            return as_value(streams.mapped(stream_of(code, items), as_key(convert)))
        case [test, items] if function is filter:
            passes = (lambda item: item) if test.constant is None else as_key(test)
            return as_value(streams.filtered(code, stream_of(code, items), passes))
    return None


def _deque(code: Writer, sources: list[Value], longest: Value) -> Value:
    made = code.empty(w.DEQUE)
    header, word = code.header(made), code.kept(code.word(longest))
    code.write(f"require({word} >= 0 or {word} == NONE)")
    code.write(f"memory[{header} + LIMIT] = max({word}, -1)")
    for items in sources:
        containers.add_all(code, made, header, w.DEQUE, items)
    return made
