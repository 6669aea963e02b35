"""Translates the methods of lists, tuples, deques, sets and dicts.

Each family of containers has a function, which returns None if the family has no such method.
"""

import ast
from collections.abc import Callable

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator import containers, operators, reductions, streams
from croupier.lab.compiler.translator.values import NO_VALUE, Unfit, Unreachable, Value, scalar, sites
from croupier.lab.compiler.translator.writer import Writer

_SET_UPDATES = {
    "update": "union",
    "difference_update": "difference",
    "intersection_update": "intersection",
    "symmetric_difference_update": "symmetric_difference",
}


def method(code: Writer, owner: Value, name: str, arguments: list[Value]) -> Value:
    owner = code.settled(owner)
    families: list[tuple[int, Callable[[Writer, Value, str, list[Value]], Value | None]]] = [
        (w.COUNTER, _of_counter),
        (w.DICTS, _of_dict),
        (w.SETS, _of_set),
        (w.DEQUE, _of_deque),
        (w.LIST | w.DEQUE, _of_list),
        (w.SEQUENCES, _of_sequence),
    ]
    if sum(bool(owner.sorts & family) for family in (w.DICTS, w.SETS, w.SEQUENCES)) > 1 and name in ("pop", "clear"):
        raise Unfit
    if name == "__getitem__" and len(arguments) == 1:
        return containers.item(code, owner, arguments[0])
    for sorts, translate in families:
        if owner.sorts & sorts and (result := translate(code, owner, name, arguments)):
            return result
    raise owner.misfit()


def sort_in_place(code: Writer, owner: Value, key: reductions.Key, reverse: Value) -> Value:
    """`owner.sort()`. As in Python, the list looks empty to the key function, which must not change it."""
    owner = code.settled(owner)
    header, items = code.changeable(owner, w.LIST), containers.copy_of(code, owner, w.LIST)
    code.write(f"memory[{header} + LENGTH] = 0")
    result = reductions.in_order(code, items, key, reverse)
    code.write(f"require(memory[{header} + LENGTH] == 0)")
    code.write(f"extend(memory, {header}, {code.header(result)})")
    return NO_VALUE


def _of_sequence(code: Writer, owner: Value, name: str, arguments: list[Value]) -> Value | None:
    match name, arguments:
        case "count", [item]:
            return code.integer(operators.search(code, "occurrences", owner, code.header(owner, w.SEQUENCES), item))
        case "index", [item]:
            return code.integer(_index(code, owner, code.header(owner, w.SEQUENCES), item))
    return None


def _index(code: Writer, owner: Value, header: str, item: Value) -> str:
    index = operators.search(code, "find", owner, header, item)
    code.write(f"require({index} >= 0)")
    return index


def _of_list(code: Writer, owner: Value, name: str, arguments: list[Value]) -> Value | None:
    sort = w.LIST if owner.sorts & w.LIST else w.DEQUE
    match name, arguments:
        case "copy", []:
            return containers.copy_of(code, owner, sort)
        case "pop", [] | [_] if sort == w.LIST or not arguments:
            index = code.number(arguments[0]) if arguments else "-1"
            return code.typed(
                f"pop(memory, {code.changeable(owner, sort)}, {index})", code.facts.items(owner.type, sort)
            )
        case "append", [item]:
            containers.add_item(code, owner, code.changeable(owner, sort), sort, item)
        case "extend", [items]:
            containers.add_all(code, owner, code.changeable(owner, sort), sort, items)
        case "insert", [index, item] if sort == w.LIST:
            code.facts.put(owner.type, item.type)
            code.write(
                f"insert(memory, {code.changeable(owner, sort)}, whole({code.number(index)}), {code.word(item)})"
            )
        case "remove", [item]:
            header = code.changeable(owner, sort)
            code.write(f"pop(memory, {header}, {_index(code, owner, header, item)})")
        case "clear", []:
            code.write(f"memory[{code.changeable(owner, sort)} + LENGTH] = 0")
        case "reverse", []:
            code.write(f"reverse(memory, {code.changeable(owner, sort)})")
        case _:
            return None
    return NO_VALUE


def _of_deque(code: Writer, owner: Value, name: str, arguments: list[Value]) -> Value | None:
    match name, arguments:
        case "popleft", []:
            return code.typed(
                f"pop(memory, {code.changeable(owner, w.DEQUE)}, 0)", code.facts.items(owner.type, w.DEQUE)
            )
        case "appendleft", [item]:
            containers.add_item(code, owner, code.changeable(owner, w.DEQUE), w.DEQUE, item, on_left=True)
        case "rotate", [] | [_]:
            steps = code.number(arguments[0]) if arguments else "1"
            code.write(f"rotate(memory, {code.changeable(owner, w.DEQUE)}, whole({steps}))")
        case _:
            return None
    return NO_VALUE


def _of_set(code: Writer, owner: Value, name: str, arguments: list[Value]) -> Value | None:
    def as_set(items: Value) -> Value:
        if isinstance(items.constant, streams.Stream) and name != "update":
            raise Unfit("iterator")  # Python stops reading it as soon as it knows the answer.
        return items if len(sites(items.type, w.SETS)) == len(items.type) else containers.collected(code, items, w.SET)

    match name, arguments:
        case "copy", []:
            return containers.copy_of(code, owner, w.SETS)
        case _, [other] if name in operators.ON_SETS.values():
            return operators.combined(code, name, owner, as_set(other))
        case "issubset" | "issuperset", [other]:
            comparison = ast.LtE() if name == "issubset" else ast.GtE()
            return code.boolean(operators.compared(code, owner, comparison, as_set(other)))
        case "isdisjoint", [other]:
            return code.boolean(f"not {code.truth(operators.combined(code, 'intersection', owner, as_set(other)))}")
        case "update", [items] if not items.sorts & w.SETS:
            containers.add_all(code, owner, code.changeable(owner, w.SET), w.SET, items)
        case _, [other] if name in _SET_UPDATES:
            operators.combine_in_place(code, _SET_UPDATES[name], owner, as_set(other))
        case "add", [item]:
            containers.add_item(code, owner, code.changeable(owner, w.SET), w.SET, item)
        case "remove" | "discard", [item]:
            header = code.changeable(owner, w.SET)
            at = containers.position_of(code, header, item)
            with code.block(f"if {at} >= 0 or {name == 'remove'}"):
                code.write(f"remove_key(memory, {header}, {at})")
        case "clear", []:
            code.write(f"clear_keys(memory, {code.changeable(owner, w.SET)})")
        case "pop", []:
            # Only with one member, as in `if len(missing) == 1`, is it known which Python would take.
            header = code.changeable(owner, w.SET)
            code.write(f"require(memory[{header} + LENGTH] == 1)")
            member = code.typed(f"memory[memory[{header} + START]]", code.facts.members(owner.type))
            code.write(f"clear_keys(memory, {header})")
            return member
        case _:
            return None
    return NO_VALUE


def _of_counter(code: Writer, owner: Value, name: str, arguments: list[Value]) -> Value | None:
    match name, arguments:
        case "most_common", [] | [_]:
            code.header(owner, w.COUNTER)
            pairs = streams.as_value(streams.view(code, owner, "items"))
            most = reductions.first_few(code, arguments[0] if arguments else NO_VALUE)
            return reductions.most_common(code, pairs, most)
        case "total", []:
            code.header(owner, w.COUNTER)
            return reductions.total(code, streams.as_value(streams.view(code, owner, "values")), scalar(0))
        case "update", [items]:
            if items.sorts & w.DICTS or owner.sorts != w.COUNTER:
                raise Unfit
            containers.add_all(code, owner, code.changeable(owner, w.COUNTER), w.COUNTER, items)
            return NO_VALUE
    return None


def _of_dict(code: Writer, owner: Value, name: str, arguments: list[Value]) -> Value | None:
    match name, arguments:
        case "keys" | "values" | "items", []:
            return streams.as_value(streams.view(code, owner, name))
        case "get" | "pop" | "setdefault", [key, *default] if len(default) < 2:
            return _looked_up(code, owner, name, code.settled(key), default[0] if default else None)
        case "copy", []:
            if len(factories := {site.maker for site in sites(owner.type, w.DEFAULTDICT)}) > 1:
                raise Unfit
            return containers.copy_of(code, owner, w.DICTS, maker=next(iter(factories), None))
        case "update", [source]:
            operators.update(code, owner, code.changeable(owner, w.DICTS), source)
        case "clear", []:
            code.write(f"clear_keys(memory, {code.changeable(owner, w.DICTS)})")
        case _:
            return None
    return NO_VALUE


def _looked_up(code: Writer, owner: Value, name: str, key: Value, default: Value | None) -> Value:
    header = code.header(owner, w.DICTS) if name == "get" else code.changeable(owner, w.DICTS)
    at = containers.position_of(code, header, key)

    def found() -> Value:
        value = containers.value_at(code, owner, header, at, key)
        if name == "pop":
            code.write(f"remove_key(memory, {header}, {at})")
        return value

    def missing() -> Value:
        if name == "pop" and default is None:
            raise Unreachable
        value = code.settled(default or NO_VALUE)
        if name == "setdefault":
            value = code.typed(code.word(value), value.type)
            containers.set_value(code, owner, header, key, value)
        return value

    return code.chosen(f"{at} >= 0", found, missing)
