"""Translates binary operators and comparisons, by choosing the meaning that fits the operands' types.

Where the types allow several meanings, the likeliest is written, and it gives up if the operands do not fit it.
"""

import ast
import operator
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator import containers, numbers, texts
from croupier.lab.compiler.translator.pool import LONGEST_CONSTANT, SORTS
from croupier.lab.compiler.translator.streams import Stream, bounds_of, stream_of, view
from croupier.lab.compiler.translator.values import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    NUMBERS,
    OPAQUE,
    SCALARS,
    TEXT,
    Site,
    Type,
    Unfit,
    Value,
    only,
    sites,
)
from croupier.lab.compiler.translator.writer import Writer

_FOLDED: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
}
ON_SETS: dict[type[ast.operator], str] = {
    ast.BitAnd: "intersection",
    ast.BitOr: "union",
    ast.BitXor: "symmetric_difference",
    ast.Sub: "difference",
}
_SIGNS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_SCALAR_TESTS = {
    INT: "{} >= LEAST_INT",
    BOOL: "{} >= LEAST_INT",
    FLOAT: "is_float({})",
    TEXT: "is_text({})",
    NONE: "{} == NONE",
}
_ADDABLE = w.LIST | w.TUPLE


def folded(code: Writer, function: Callable[..., Any], operands: list[Value]) -> Value | None:
    """The result of a pure function that returns a scalar or a new container, if its operands are constants."""
    if all(each.is_known and OPAQUE not in code.facts.within(each.type) for each in operands):
        with suppress(ArithmeticError, LookupError, TypeError, ValueError):
            result = function(*(each.constant for each in operands))
            if not any(result is each.constant for each in operands if each.sorts):
                return code.known(result, is_fresh=isinstance(result, list | set | frozenset | dict))
    return None


def operated(code: Writer, left: Value, operation: ast.operator, right: Value) -> Value:
    kind, both = type(operation), [left, right]
    is_huge = kind is ast.Mult and any(
        each.is_integer and each.is_known and each.constant > LONGEST_CONSTANT for each in both
    )
    is_plain = not (left.sorts | right.sorts) & ~(_ADDABLE | w.SETS) and not (kind is ast.Mod and left.may_be(TEXT))
    if kind in _FOLDED and is_plain and not is_huge and (result := folded(code, _FOLDED[kind], both)):
        return result
    if numbers.is_number(left) and numbers.is_number(right):
        return numbers.operated(code, left, operation, right)
    if kind in ON_SETS and left.sorts & w.SETS and right.sorts & w.SETS:
        return combined(code, ON_SETS[kind], left, right)
    if kind is ast.BitOr and left.sorts == w.DICT and right.sorts == w.DICT:
        merged = containers.copy_of(code, left, w.DICT)
        update(code, merged, code.header(merged), right)
        return merged
    if kind is ast.Add and (sorts := left.sorts & right.sorts & _ADDABLE):
        joined = f"concatenated(memory, {code.header(left, sorts)}, {code.header(right, sorts)})"
        return code.made(joined, sorts, code.facts.items(left.type | right.type, sorts))
    if kind is ast.Add and left.may_be(TEXT) and right.may_be(TEXT):
        return texts.asked(code, lambda *parts: "".join(parts), both, TEXT)
    if kind is ast.Mod and left.may_be(TEXT):
        if right.parts is not None:
            return texts.asked(code, lambda text, *given: str.__mod__(text, given), [left, *right.parts], TEXT)
        return texts.asked(code, str.__mod__, both, TEXT)
    if kind is ast.Mult:
        items, times = both if numbers.is_number(right) else (right, left)
        if sorts := items.sorts & _ADDABLE:
            repeated = f"repeated(memory, {code.header(items, sorts)}, {code.number(times)})"
            return code.made(repeated, sorts, code.facts.items(items.type, sorts))
        if items.may_be(TEXT):
            return texts.asked(code, str.__mul__, [items, times], TEXT)
    raise (left if left.type <= {NONE} else right).misfit()


def operated_in_place(code: Writer, left: Value, operation: ast.operator, right: Value) -> Value:
    """What `left += right` and the like assign. A list, a set or a dict is changed where it is."""
    kind, mutable = type(operation), left.sorts & w.MUTABLE
    if not mutable or (numbers.is_number(left) and numbers.is_number(right)):
        return operated(code, left, operation, right)
    if left.sorts != mutable or left.may_be(TEXT):
        raise Unfit
    if kind is ast.Add and mutable in (w.LIST, w.DEQUE):
        containers.add_all(code, left, code.changeable(left, mutable), mutable, right)
    elif kind in ON_SETS and mutable == w.SET:
        combine_in_place(code, ON_SETS[kind], left, right)
    elif kind is ast.BitOr and mutable == w.DICT:
        update(code, left, code.changeable(left, w.DICT), right)
    else:
        raise Unfit
    return left


def combined(code: Writer, function: str, left: Value, right: Value) -> Value:
    """A new set, which a function in kernels/keyed.py makes out of two."""
    call = f"{function}(memory, {code.header(left, w.SETS)}, {code.header(right, w.SETS)})"
    # Of two equal members, such as 1 and True, an intersection may keep either.
    sources = left.type if function == "difference" else left.type | right.type
    return code.made(call, left.sorts & w.SETS, code.facts.items(sources, w.SETS))


def combine_in_place(code: Writer, function: str, left: Value, right: Value) -> None:
    header = code.changeable(left, w.SET)
    if function == "union":
        code.facts.put(left.type, code.facts.items(right.type, w.SETS))
        code.write(f"add_where(memory, {header}, {code.header(right, w.SETS)}, {header}, False)")
    else:
        result = combined(code, function, left, right)
        code.facts.put(left.type, code.facts.items(result.type))
        code.write(f"take_over(memory, {header}, {code.header(result)})")


def update(code: Writer, dictionary: Value, header: str, source: Value) -> None:
    """Give a dict the entries of another, or those of an iterable of pairs."""
    pairs = view(code, source, "items") if source.sorts & w.DICTS else stream_of(code, source)
    pairs.run(lambda pair: containers.set_value(code, dictionary, header, *containers.unpacked(code, pair, 2)), False)


def compared(code: Writer, left: Value, comparison: ast.cmpop, right: Value) -> str:
    """Code that gives 1 if the comparison holds, and else 0."""
    if isinstance(comparison, ast.In | ast.NotIn):
        found = _among(code, left, right)
        return found if isinstance(comparison, ast.In) else f"(not {found})"
    if isinstance(comparison, ast.Is | ast.IsNot):
        same = _identical(code, left, right)
        return same if isinstance(comparison, ast.Is) else f"(not {same})"
    sign = _SIGNS[type(comparison)]
    if left.is_integer and right.is_integer:
        return f"({code.number(left)} {sign} {code.number(right)})"
    if sign in ("==", "!="):
        if equal_by_word(left.type, right.type):
            return f"({code.word(left)} {sign} {code.word(right)})"
        if left.sorts & right.sorts & w.RECORD:
            raise Unfit
        return code.kept(f"equal(memory, {code.word(left)}, {code.word(right)}) {sign} True")
    if left.sorts & w.SETS and right.sorts & w.SETS:
        small, large = (code.header(each, w.SETS) for each in ((left, right) if "<" in sign else (right, left)))
        is_proper = "" if "=" in sign else f" and memory[{small} + LENGTH] < memory[{large} + LENGTH]"
        return code.kept(f"is_subset(memory, {small}, {large}){is_proper}")
    if left.type | right.type <= NUMBERS | {NONE}:
        if not (left.may_be(FLOAT) or right.may_be(FLOAT)):
            return f"({code.number(left)} {sign} {code.number(right)})"
        return code.kept(f"float_order({numbers.bits(code, left)}, {numbers.bits(code, right)}) {sign} 0")
    check_orderable(code, left.type | right.type)
    return code.kept(f"order(memory, {code.word(left)}, {code.word(right)}) {sign} 0")


def is_instance(code: Writer, value: Value, classes: Any) -> str:
    """Code for `isinstance(value, classes)`. Each type that the value may have either is an instance or is not."""
    word, verdicts = code.kept(code.word(value)), dict[str, bool]()
    for kind in value.type:
        if isinstance(kind, Site):
            made_by = next((each for each, sort in SORTS.items() if sort == kind.sort), None)
            python_class = kind.maker if kind.maker and kind.sort != w.DEFAULTDICT else made_by
            test = f"is_object({word}) and memory[{word} - OBJECT + SORT] == {kind.sort}"
        else:
            python_class = next(each for each, scalar in SCALARS.items() if scalar is kind)
            test = _SCALAR_TESTS[kind].format(word)
        try:
            verdict = issubclass(cast(type, python_class), classes)
        except TypeError:
            raise Unfit from None
        if verdicts.setdefault(test, verdict) != verdict:
            raise Unfit
    return " or ".join(["False", *sorted(f"({test})" for test, verdict in verdicts.items() if verdict)])


def check_orderable(code: Writer, kinds: Type) -> None:
    if sites(code.facts.within(kinds), w.KEYED | w.RECORD):
        raise Unfit


def equal_by_word(left: Type, right: Type) -> bool:
    """Whether two values of these types are equal only if their words are."""
    return FLOAT not in left | right and not (sites(left, ~w.MEMBER) and sites(right, ~w.MEMBER))


def search(code: Writer, function: str, sequence: Value, header: str, item: Value) -> str:
    """A call of `find` or `occurrences`."""
    members = code.facts.members(sequence.type)
    if sites(members, w.RECORD) and item.sorts & w.RECORD:
        raise Unfit
    return code.kept(f"{function}(memory, {header}, {code.word(item)}, {equal_by_word(item.type, members)})")


def _identical(code: Writer, left: Value, right: Value) -> str:
    """Only None, True, False and the members of enums are certain to be one object when they are equal."""
    for single, other in ((right, left), (left, right)):
        if single.type == only(BOOL) and other.may_be(INT):
            if other.may_be(BOOL):
                raise Unfit("number_or_bool")
            return "0"
        if single.type == only(NONE) and other.is_integer:
            return "0"
        if single.type in (only(NONE), only(BOOL)) or len(sites(single.type, w.MEMBER)) == len(single.type):
            return f"({code.word(single)} == {code.word(other)})"
    raise Unfit


def _among(code: Writer, item: Value, owner: Value) -> str:
    is_simple = item.type <= {INT, BOOL, TEXT, NONE}
    if owner.may_be(TEXT) and not owner.sorts:
        return code.truth(texts.asked(code, str.__contains__, [owner, item], BOOL))
    if owner.is_known and owner.sorts & w.COLLECTIONS and is_simple:
        members = list(owner.constant)
        if all(type(each) is int and 0 <= each < 63 for each in members):
            return code.kept(f"among_bits({code.word(item)}, {sum(1 << each for each in set(members))})")
    if (bounds := bounds_of(owner)) and item.is_integer and bounds[2] in ("1", "(1)"):
        return code.kept(f"uint64(subtract({code.number(item)}, {bounds[0]})) < uint64({bounds[1]})")
    if owner.parts and is_simple and owner.sorts == w.TUPLE:
        return code.kept(" | ".join(compared(code, item, ast.Eq(), part) for part in owner.parts))
    if isinstance(owner.constant, Stream):
        return _among_stream(code, code.settled(item), owner.constant)

    def in_keyed() -> Value:
        return code.boolean(f"{containers.position_of(code, code.header(owner, w.KEYED), item)} >= 0")

    def in_sequence() -> Value:
        return code.boolean(f"{search(code, 'find', owner, code.header(owner, w.SEQUENCES), item)} >= 0")

    if owner.sorts & w.KEYED and owner.sorts & w.SEQUENCES:
        return code.chosen(f"memory[{code.header(owner)} + SORT] & KEYED", in_keyed, in_sequence).code
    return (in_keyed() if owner.sorts & w.KEYED else in_sequence()).code


def _among_stream(code: Writer, item: Value, stream: Stream) -> str:
    if item.sorts:
        raise Unfit  # A dict's keys and items are searched by hash, which raises for some containers.
    return any_holds(code, stream, lambda each: compared(code, item, ast.Eq(), each))


def any_holds(code: Writer, stream: Stream, test: Callable[[Value], str]) -> str:
    """Code for whether any item passes a test. All of a set's items are tried, in case one that Python meets raises."""
    found = code.kept("0")
    with code.labelled("search") as end:

        def consider(item: Value) -> None:
            with code.block(f"if {test(item)}"):
                code.write(f"{found} = 1")
                if code.disorder == end.disorder:
                    code.leave(end)

        stream.run(consider, True)
    return found
