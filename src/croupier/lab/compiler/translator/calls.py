"""Translates calls: of Python's own functions, of the methods of lists, and of what the format offers."""

import ast
import inspect
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from types import FunctionType
from typing import Any

from croupier.lab.compiler import memory as m
from croupier.lab.compiler.translator.body import tuple_of
from croupier.lab.compiler.translator.expressions import Expressions
from croupier.lab.compiler.translator.values import Role, Unfit, Value, known
from croupier.lab.systems.format import System

_SORTS: dict[object, int] = {list: m.LIST, tuple: m.TUPLE, set: m.SET, frozenset: m.SET}
_NOTHING, _ALL = known(None), str(m.POOL)


class Calls(Expressions):
    def call(self, node: ast.Call) -> Value:
        keywords = {each.arg or "": each.value for each in node.keywords}
        if not isinstance(node.func, ast.Attribute):
            function = self.value(node.func).constant
        elif (owner := self.value(node.func.value)).constant is math:
            function = getattr(math, node.func.attr, None)
        else:
            return self._method(owner, node.func.attr, node.args, keywords)
        match node.args:
            case [ast.BinOp(left, ast.Div(), right)] if function in (int, math.floor, math.ceil) and not keywords:
                way, operands = {int: 0, math.floor: -1, math.ceil: 1}[function], map(self.value, (left, right))
                return self.counted(f"quotient({', '.join(map(self.number, operands))}, {way})")
        if isinstance(function, FunctionType):
            return self._own(function, [], node.args, keywords)
        if function is sorted:
            return self.sorted_up_to(node, _ALL)
        if function is min or function is max:
            return self._extreme(function is max, node.args, keywords)
        if function is range and not keywords and all(isinstance(each, ast.Constant) for each in node.args):
            with suppress(TypeError, ValueError):
                return known(range(*(self.value(each).constant for each in node.args)))
        if keywords or not callable(function):
            raise Unfit
        return self._over_items(function, node.args) or self._simple(function, [self.value(each) for each in node.args])

    def sorted_up_to(self, node: ast.Call, most: str) -> Value:
        if len(node.args) != 1:
            raise Unfit
        return self._sorted(node.args[0], {each.arg or "": each.value for each in node.keywords}, most)

    def restart(self) -> None:
        module = self.module
        if self.pure:
            raise Unfit
        module.effects += 1
        for name, start in module.definition.starting.items():
            if not isinstance(start, list):
                self.write(f"memory[{module.place(name)}] = {self.number(known(int(start)))}")
            elif name in module.loose:
                self.write(f"memory[{module.place(name)}] = {self.word(known(list(start), fresh=True))}")
            else:
                module.refilled.add(name)
                self.write(f"refill(memory, {module.home(name)}, {module.header(tuple(start))}, {len(start)})")

    def _own(self, function: Any, first: list[Value], nodes: list[ast.expr], keywords: dict[str, ast.expr]) -> Value:
        arguments = [*first, *map(self.value, nodes)]
        return self.called(function, arguments, {name: self.value(each) for name, each in keywords.items()})

    def _simple(self, function: Callable[..., Any], arguments: list[Value]) -> Value:
        match arguments:
            case [] if function in _SORTS:
                return self.made(
                    f"new_sequence(memory, {_SORTS[function]}, 40)", "set:" if function is set else "list:"
                )
            case [only] if function is len:
                is_sized = only.known and isinstance(only.constant, list | tuple | set | frozenset | dict | range | str)
                return known(len(only.constant)) if is_sized else self.counted(self.length(only))
            case [only] if function is abs:
                return self.counted(f"max({self.number(only)}, subtract(0, {self.number(only)}))")
            case [only] if function is int:
                return self.counted(self.number(only))
            case [only] if function is bool:
                return self.counted(f"int64({self.truth(only)})")
            case [only] if function is str:
                return self.joined([only])
            case [left, right] if function is divmod:
                return tuple_of(self.operated(left, ast.FloorDiv(), right), self.operated(left, ast.Mod(), right))
        raise Unfit

    def _over_items(self, function: Callable[..., Any], nodes: list[ast.expr]) -> Value | None:
        match nodes:
            case [items] if function in _SORTS:
                return self.collected(items, _SORTS[function])
            case [items, *start] if function is sum and len(start) < 2:
                total = self.counted(self.number(self.value(start[0])) if start else "0")
                with self.each(items, m.ANY_SORT) as item:
                    self.write(f"{total.code} = add({total.code}, {self.number(item)})")
                return total
            case [items] if function is any or function is all:
                result = self.counted(str(int(function is all)))
                with self.each(items, m.ANY_SORT) as item, self.block(f"if {self.truth(item)} == {function is any}"):
                    self.write(f"{result.code} = {int(function is any)}")
                    self.write("break")
                return result
            case [ast.GeneratorExp() as items, *otherwise] if function is next and len(otherwise) < 2:
                found = self.kept(self.word(self.value(otherwise[0])) if otherwise else str(m.UNSET))
                with self.each(items) as item:
                    self.write(f"{found} = {self.word(item)}")
                    self.write("break")
                self.write(f"require({found} != {m.UNSET})")
                return Value(found, item.shape)
        return None

    def _extreme(self, largest: bool, nodes: list[ast.expr], keywords: dict[str, ast.expr]) -> Value:
        if not nodes or not keywords.keys() <= {"key", "default"}:
            raise Unfit
        if len(nodes) > 1 and not keywords:
            values = [self.value(each) for each in nodes]
            if all(each.kind != "list" for each in values):
                return self.counted(f"{'max' if largest else 'min'}({', '.join(map(self.number, values))})")
            raise Unfit
        otherwise = self.word(self.value(keywords["default"])) if "default" in keywords else str(m.UNSET)
        best, record = self.kept(otherwise), self.kept(str(m.UNSET))
        items = nodes[0] if len(nodes) == 1 else ast.Tuple(nodes)
        with self.each(items, m.ORDERED if "key" in keywords else m.ANY_SORT) as item:
            key = self._key(keywords.get("key"), item)
            with self.block(f"if {record} == {m.UNSET} or order(memory, {key}, {record}) {'>' if largest else '<'} 0"):
                self.write(f"{best}, {record} = {self.word(item)}, {key}")
        self.write(f"require({best} != {m.UNSET})")
        return Value(best, item.shape)

    def _sorted(self, items: ast.expr, keywords: dict[str, ast.expr], most: str) -> Value:
        if not keywords.keys() <= {"key", "reverse"}:
            raise Unfit
        sign = self.kept(f"-1 if {self.test(keywords['reverse'])} else 1" if "reverse" in keywords else "1")
        result, keys = (self.made(f"new_sequence(memory, {m.LIST}, 40)", "") for _ in range(2))
        with self.each(items, m.ORDERED if "key" in keywords else m.ANY_SORT) as item:
            key = self._key(keywords.get("key"), item)
            self.write(f"rank(memory, {result.header}, {keys.header}, {self.word(item)}, {key}, {sign}, {most})")
        return replace(result, shape=f"list:{item.shape}")

    def _key(self, function: ast.expr | None, item: Value) -> str:
        """What an item is ordered by."""
        match function:
            case None:
                key = item
            case ast.Lambda(ast.arguments([], [ast.arg(name)], None, [], [], None, []), body):
                with self.binding({name: item}):
                    key = self.value(body)
            case _:
                with self.binding({"the item": item}):
                    key = self.call(ast.Call(function, [ast.Name("the item")], []))
        if key.shape.endswith("text"):
            raise Unfit
        return self.kept(self.word(key))

    def _method(self, owner: Value, name: str, nodes: list[ast.expr], keywords: dict[str, ast.expr]) -> Value:
        if owner.constant is Role.SELF:
            return self._of_the_system(owner, name, nodes, keywords)
        if name == "sort" and not nodes:
            with self.binding({"the list": owner}):
                result = self._sorted(ast.Name("the list"), keywords, _ALL)
            self.write(f"fill(memory, {self.changeable(owner)}, {result.header})")
            return _NOTHING
        if keywords:
            raise Unfit
        if name == "extend" and len(nodes) == 1 and isinstance(nodes[0], ast.GeneratorExp):
            header = self.changeable(owner)
            with self.each(nodes[0]) as item:
                self.write(f"append(memory, {header}, {self.word(item)})")
            return _NOTHING
        if name == "extend" and len(nodes) == 1:
            self.write(f"extend(memory, {self.changeable(owner)}, {self.header(self.value(nodes[0]))})")
            return _NOTHING
        if name == "join" and isinstance(owner.constant, str) and len(nodes) == 1:
            return self._join(owner, nodes[0])
        arguments = [self.value(each) for each in nodes]
        if isinstance(owner.constant, Role):
            return self._of_the_format(f"{owner.constant.value}.{name}", arguments)
        if isinstance(owner.constant, dict | str):
            return self._of_a_constant(owner.constant, name, arguments)
        return self._reading(owner, name, arguments) or self._changing(owner, name, arguments)

    def _of_the_system(self, owner: Value, name: str, nodes: list[ast.expr], keywords: dict[str, ast.expr]) -> Value:
        method = inspect.getattr_static(self.module.definition.system, name, None)
        if method is System.restart and not (nodes or keywords):
            self.restart()
        elif method is System.stop and not (nodes or keywords):
            self.module.read.add("self.stop")
            self.module.effects += 1
            self.write(f"memory[{m.STOPS}] = 1")
        elif isinstance(method, staticmethod):
            return self._own(method.__func__, [], nodes, keywords)
        else:
            return self._own(method, [owner], nodes, keywords)
        return _NOTHING

    def _of_the_format(self, name: str, arguments: list[Value]) -> Value:
        self.module.read.add(name)
        match name, arguments:
            case "table.units_to_win", [amount]:
                return self.counted(f"units_to_win({self.number(amount)}, memory[{m.GAIN}])")
            case "table.random", [faces]:
                self.module.effects += 1
                return self.counted(f"thrown(memory, {self.number(faces)})")
            case "spin.hit", [bet]:
                return self.counted(f"hit(memory, {self.word(bet)})")
        raise Unfit

    def _of_a_constant(self, owner: dict[Any, Any] | str, name: str, arguments: list[Value]) -> Value:
        match owner, name, arguments:
            case dict(), "keys" | "values" | "items", []:
                return known(tuple(getattr(owner, name)()))
            case dict() as table, "get", [key, *otherwise] if len(otherwise) < 2:
                return self.looked_up(table, key, otherwise[0] if otherwise else _NOTHING)
            case str() as text, "format", _ if text.count("{") == text.count("}") == text.count("{}"):
                return self.filled(text.split("{}"), arguments)
        raise Unfit

    def _join(self, joint: Value, items: ast.expr) -> Value:
        text, between = (Value(self.kept(self.word(known(""))), "text") for _ in range(2))
        with self.each(items) as item:
            self.write(f"require(is_text({self.word(item)}))")
            self.write(f"{text.code}, {between.code} = {self.joined([text, between, item]).code}, {self.word(joint)}")
        return text

    def _reading(self, owner: Value, name: str, arguments: list[Value]) -> Value | None:
        match name, arguments:
            case "count", [item]:
                return self.counted(f"occurrences(memory, {self.header(owner)}, {self.word(item)})")
            case "index", [item]:
                return self.counted(f"index_of(memory, {self.header(owner)}, {self.word(item)})")
            case "__getitem__", [index]:
                return self.indexed(owner, index)
            case "copy", []:
                return self.copied(owner, m.SET if owner.kind == "set" else m.LIST)
        return None

    def _changing(self, owner: Value, name: str, arguments: list[Value]) -> Value:
        header = self.changeable(owner, m.SET if name == "add" else m.LIST)
        match name, arguments:
            case "pop", [] | [_] if owner.kind != "set":
                index = self.number(arguments[0]) if arguments else "-1"
                return Value(self.kept(f"pop(memory, {header}, {index})"), owner.item_shape)
            case "add", [item]:
                self.write(f"include(memory, {header}, {self.word(item)})")
            case _ if owner.kind == "set":
                raise Unfit
            case "append", [item]:
                self.write(f"append(memory, {header}, {self.word(item)})")
            case "insert", [index, item]:
                self.write(f"insert(memory, {header}, {self.number(index)}, {self.word(item)})")
            case "remove", [item]:
                self.write(f"pop(memory, {header}, index_of(memory, {header}, {self.word(item)}))")
            case "clear", []:
                self.write(f"memory[{header} + {m.LENGTH}] = 0")
            case "reverse", []:
                self.write(f"reverse(memory, {header})")
            case _:
                raise Unfit
        return _NOTHING
