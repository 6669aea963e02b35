"""Translates making, reading and changing the items of containers."""

import dis
import inspect
import operator
from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from types import FunctionType
from typing import Any

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator import texts
from croupier.lab.compiler.translator.pool import SORTS
from croupier.lab.compiler.translator.streams import Stream, stream_of
from croupier.lab.compiler.translator.values import (
    FLOAT,
    INT,
    INTEGERS,
    TEXT,
    Unfit,
    Unreachable,
    Value,
    only,
    scalar,
    sites,
)
from croupier.lab.compiler.translator.writer import Writer

_RETURNING_A_CONSTANT = {"RESUME", "LOAD_CONST", "LOAD_SMALL_INT", "RETURN_VALUE", "RETURN_CONST"}


def length(code: Writer, value: Value) -> Value:
    if value.may_be(TEXT) and not value.sorts:
        return texts.asked(code, len, [value], INT)
    if value.bounds:
        return code.integer(value.bounds[1])
    return code.integer(f"memory[{code.header(value)} + LENGTH]")


def key_word(code: Writer, key: Value) -> str:
    """Code for a word that is to be looked for in a set or a dict."""
    if key.type == only(FLOAT) or (key.sorts & (w.FROZENSET | w.RECORD | w.RANGE)):
        raise Unfit("key")
    return code.word(key)


def add_item(code: Writer, container: Value, header: str, sort: int, item: Value, *, on_left: bool = False) -> None:
    """Add to a sequence, a set or a Counter."""
    if sort == w.COUNTER:
        code.facts.put_keys(container.type, item.type)
        code.facts.put(container.type, only(INT))
        code.write(f"tally(memory, {header}, {key_word(code, item)}, 1)")
        return
    code.facts.put(container.type, item.type)
    if sort & w.SETS:
        code.write(f"include(memory, {header}, {key_word(code, item)})")
    elif sort == w.DEQUE:
        code.write(f"push(memory, {header}, {code.word(item)}, {int(on_left)})")
    else:
        code.write(f"append(memory, {header}, {code.word(item)})")


def add_all(code: Writer, container: Value, header: str, sort: int, items: Value | Stream) -> None:
    """Add each item as it comes, since making the next may read the container."""
    if isinstance(items, Value) and sort & (w.LIST | w.TUPLE) and _is_plain_sequence(items):
        code.facts.put(container.type, code.facts.members(items.type))
        code.write(f"extend(memory, {header}, {code.header(items)})")
        return
    stream = stream_of(code, items) if isinstance(items, Value) else items
    stream.run(lambda item: add_item(code, container, header, sort, item), bool(sort & w.SETS))


def collected(code: Writer, items: Value | Stream, sort: int) -> Value:
    """A new sequence, set or Counter."""
    if isinstance(items, Value) and sort & w.SETS and items.sorts and not items.sorts & ~w.SETS:
        return copy_of(code, items, w.SETS, sort)
    made = code.empty(sort)
    add_all(code, made, code.header(made), sort, items)
    return made


def set_in_order(code: Writer, items: Value) -> Value:
    """`set(items)`, for a consumer that needs Python's order. That is known only for whole numbers from a sequence."""
    if items.sorts & w.KEYED:
        raise Unfit("set_order")
    made = code.empty(w.SET)
    header = code.header(made)
    stream_of(code, items).run(lambda item: add_item(code, made, header, w.SET, item), False)
    if not (members := code.facts.members(made.type)) <= INTEGERS:
        raise Unfit("set_order")
    return code.made(f"in_python_order(memory, {header})", w.LIST, members)


def copy_of(code: Writer, value: Value, sorts: int, sort: int = 0, maker: Any = None) -> Value:
    """A shallow copy of a container of those sorts, which is of the same sort unless another is given."""
    header, copy = code.header(value, sorts), "copied_keyed" if sorts & w.KEYED else "copied"
    made = code.made(
        f"{copy}(memory, {header}, {sort or f'memory[{header} + SORT]'})",
        sort or value.sorts & sorts,
        code.facts.items(value.type, sorts),
        maker,
    )
    code.facts.put_keys(made.type, code.facts.members(value.type))
    return made


def unpacked(code: Writer, value: Value, size: int) -> list[Value]:
    if value.parts is not None or isinstance(value.constant, tuple | list):
        parts = list(value.parts if value.parts is not None else map(code.known, value.constant))
        if len(parts) != size:
            raise Unreachable
        return parts
    if not value.sorts or value.sorts & w.KEYED:
        value = collected(code, value, w.TUPLE)
    header = code.header(value, w.SEQUENCES)
    code.write(f"require(memory[{header} + LENGTH] == {size})")
    return [
        code.typed(f"memory[memory[{header} + START] + {nth}]", code.facts.items(value.type, w.SEQUENCES, nth))
        for nth in range(size)
    ]


def item(code: Writer, owner: Value, index: Value) -> Value:
    """`owner[index]`."""
    if owner.is_known and index.is_known and type(owner.constant) in SORTS and not owner.sorts & w.DEFAULTDICT:
        with suppress(LookupError, TypeError):
            return code.known(owner.constant[index.constant])
    if owner.sorts & w.DICTS and not (owner.sorts & w.SEQUENCES and index.is_integer):
        return _value_of(code, owner, index)
    if owner.may_be(TEXT) and not owner.sorts:
        return texts.asked(code, operator.getitem, [owner, index], TEXT)
    position = int(index.constant) if index.is_integer and index.is_known else None
    if owner.parts is not None and position is not None and -len(owner.parts) <= position < len(owner.parts):
        return owner.parts[position]
    header, number = code.header(owner, w.SEQUENCES), code.number(index)
    size = str(len(owner.constant)) if owner.is_known else f"memory[{header} + LENGTH]"
    start = f"{header} + HEADER" if owner.is_known else f"memory[{header} + START]"
    if position is not None and position < 0:
        at, position = code.kept(f"{size} + {number}"), None
        code.write(f"require({at} >= 0)")
    else:
        at = f"place({number}, {size})"
    return code.typed(f"memory[{start} + {at}]", code.facts.items(owner.type, w.SEQUENCES, position))


def set_item(code: Writer, owner: Value, index: Value, value: Value) -> None:
    """`owner[index] = value`."""
    if owner.sorts & w.DICTS and not (owner.sorts & w.LIST and index.is_integer):
        set_value(code, owner, code.changeable(owner, w.DICTS), index, value)
        return
    header = code.changeable(owner, w.LIST | w.DEQUE)
    code.facts.put(owner.type, value.type)
    at = f"memory[{header} + START] + place({code.number(index)}, memory[{header} + LENGTH])"
    code.write(f"memory[{at}] = {code.word(value)}")


def set_value(code: Writer, dictionary: Value, header: str, key: Value, value: Value) -> None:
    code.facts.put_keys(dictionary.type, key.type)
    code.facts.put(frozenset(sites(dictionary.type, w.DICTS)), value.type, _named(key))
    code.write(f"set_value(memory, {header}, {key_word(code, key)}, {code.word(value)})")


def position_of(code: Writer, header: str, key: Value) -> str:
    """Code for where a key is in a set or a dict, or -1."""
    return code.kept(f"find_key(memory, {header}, {key_word(code, key)})")


def value_at(code: Writer, dictionary: Value, header: str, at: str, key: Value) -> Value:
    return code.typed(f"memory[memory[{header} + END] + {at}]", code.facts.items(dictionary.type, w.DICTS, _named(key)))


def delete_item(code: Writer, owner: Value, index: Value) -> None:
    if owner.sorts & w.DICTS:
        header = code.changeable(owner, w.DICTS)
        code.write(f"remove_key(memory, {header}, {position_of(code, header, index)})")
    else:
        code.write(f"pop(memory, {code.changeable(owner, w.LIST | w.DEQUE)}, {code.number(index)})")


def sliced(code: Writer, owner: Value, bounds: list[Value]) -> Value:
    """`owner[low:high:step]`."""
    if owner.may_be(TEXT) and not owner.sorts:
        return texts.asked(code, lambda text, *ends: text[slice(*ends)], [owner, *bounds], TEXT)
    low, high, step = map(code.word, bounds)
    sorts = w.LIST | w.TUPLE | w.RANGE
    header = code.header(owner, sorts)
    if owner.is_fresh and not owner.is_known and owner.sorts == w.LIST and bounds[2].constant is None:
        code.write(f"keep(memory, {header}, {low}, {high})")
        return owner
    items = code.facts.items(owner.type, sorts)
    return code.made(f"sliced(memory, {header}, {low}, {high}, {step})", owner.sorts & sorts, items)


def set_slice(code: Writer, owner: Value, bounds: list[Value], value: Value) -> None:
    """`owner[low:high] = value`."""
    if isinstance(value.constant, Stream):
        raise Unfit("iterator")
    items, header = collected(code, value, w.LIST), code.changeable(owner, w.LIST)
    code.facts.put(owner.type, code.facts.items(items.type))
    code.write(f"splice(memory, {header}, {code.word(bounds[0])}, {code.word(bounds[1])}, {code.header(items)})")


def _value_of(code: Writer, dictionary: Value, key: Value) -> Value:
    header, key = code.header(dictionary, w.DICTS), code.settled(key)
    at = position_of(code, header, key)
    kinds = {(site.sort, site.maker) for site in sites(dictionary.type, w.DICTS)}

    def missing() -> Value:
        lenient = [(sort, factory) for sort, factory in kinds if sort == w.COUNTER or factory]
        if not lenient:
            raise Unreachable
        if len(lenient) > 1 or (lenient[0][1] and (w.DEFAULTDICT, None) in kinds):
            raise Unfit
        sort, factory = lenient[0]
        if len(kinds) > 1:
            code.write(f"require(memory[{header} + SORT] == {sort})")
        if sort == w.COUNTER:
            return scalar(0)
        default = code.settled(_made_by(code, factory))
        set_value(code, dictionary, code.changeable(dictionary, w.DICTS, in_any_method=True), key, default)
        return default

    return code.chosen(f"{at} >= 0", lambda: value_at(code, dictionary, header, at, key), missing)


def _made_by(code: Writer, factory: Any) -> Value:
    """What a defaultdict's factory returns, if it is a plain type or a function such as `lambda: 1`."""
    if factory in (list, set, dict, Counter):
        return code.empty(SORTS[factory])
    if isinstance(factory, FunctionType):
        steps = {each.opname for each in dis.get_instructions(factory)}
        if steps <= _RETURNING_A_CONSTANT and not inspect.signature(factory).parameters:
            return code.known(factory())
    if factory not in (int, float, bool, str):
        raise Unfit
    return scalar(factory())


def _named(key: Value) -> Hashable:
    """A dict that is used as a record has a type for the value under each of its names."""
    return key.constant if type(key.constant) is str else None


def _is_plain_sequence(value: Value) -> bool:
    return len(sites(value.type, w.SEQUENCES)) == len(value.type) and not value.bounds
