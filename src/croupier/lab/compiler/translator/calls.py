"""Translates calls. The user's own functions are translated in place, so no call is left when the kernel runs."""

import ast
import dataclasses
import inspect
import operator
import sys
from abc import abstractmethod
from collections.abc import Callable
from types import BuiltinFunctionType, FunctionType, MethodDescriptorType
from typing import Any

from croupier.lab.compiler import words as w
from croupier.lab.compiler.translator import (
    containers,
    library,
    methods,
    recurrences,
    reductions,
    state,
    streams,
    texts,
)
from croupier.lab.compiler.translator.expressions import Expressions
from croupier.lab.compiler.translator.pool import fields_of
from croupier.lab.compiler.translator.scopes import Closure, Frame, Function, Method, Scope, own_nodes
from croupier.lab.compiler.translator.streams import Consumer, Stream
from croupier.lab.compiler.translator.values import (
    NO_VALUE,
    OPAQUE,
    TEXT,
    Role,
    Unfit,
    Unreachable,
    Value,
    scalar,
    sites,
)
from croupier.lab.systems.format import System
from croupier.lab.systems.source import Untranslatable, outer_values, syntax

# These go through the whole of their one argument before anything else can see a difference.
_CONSUMERS = (sum, sorted, set, frozenset, min, max)


class Calls(Expressions):
    """The part of the walk that translates calls."""

    @abstractmethod
    def statements(self, nodes: list[ast.stmt]) -> None: ...

    def call(self, node: ast.Call) -> Value:
        match node.func:
            case ast.Attribute(ast.Call(ast.Name("super"), [], []), name) if self.scope.read("super").constant is super:
                return self._of_system(scalar(Role.SELF), self._inherited(name), *self._arguments(node))
        function = self.value(node.func)
        if len(node.args) == 1 and _needs_order(function.constant, node) and (listed := self._new_set(node.args[0])):
            return self.applied(function, [listed], self._keywords(node))
        if any(function.constant is each for each in _CONSUMERS) and len(node.args) == 1 and not node.keywords:
            return self.applied(function, [self.lazily(node.args[0])], {})
        try:
            arguments = self._arguments(node)
        except Unreachable:
            # An argument may come from a line that was declined. A call of another library is a reason all the same.
            if self.reasons and self._is_of_another_library(function.constant):
                raise Unfit from None
            raise
        return self.applied(function, *arguments)

    def _is_of_another_library(self, called: object) -> bool:
        if isinstance(called, FunctionType):
            return called.__code__.co_filename not in self.definition.files and called not in library.WRITTEN_IN_PYTHON
        return getattr(called, "__module__", None) in sys.stdlib_module_names - library.MODULES

    def _new_set(self, node: ast.expr) -> Value | None:
        """The members of a set that is made on the spot, as in `list(set(past))`, in Python's order."""
        match node:
            case ast.Call(ast.Name("set"), [items], []) if self.scope.read("set").constant is set:
                with self.at(node):
                    return containers.set_in_order(self.code, self.lazily(items))
            case ast.SetComp():
                with self.at(node):
                    return containers.set_in_order(self.code, streams.as_value(self._comprehension(node)))
        return None

    def sliced(self, node: ast.expr, cut: ast.Slice) -> Value:
        """`sorted(...)[:3]` keeps only three items in order as it goes."""
        match node, cut:
            case ast.Call(ast.Name(name), [source]), ast.Slice(
                None, ast.Constant() | ast.Name() | ast.Attribute() as end, None
            ):
                if self.scope.read(name).constant is sorted and {each.arg for each in node.keywords} <= {
                    "key",
                    "reverse",
                }:
                    listed = self._new_set(source) if _needs_order(sorted, node) else None
                    items, keywords = listed or self.value(source), self._keywords(node)
                    key, effects = library.key_of(keywords, self._as_key), self.code.effects
                    most = reductions.first_few(self.code, count := self.value(end))
                    result = reductions.in_order(self.code, items, key, keywords.get("reverse", scalar(False)), most)
                    if self.code.effects != effects and not count.is_known:
                        raise Unfit  # Python reads the end of the slice after sorting, by when it may have changed.
                    return result
        return super().sliced(node, cut)

    def applied(self, function: Value, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        if recurrences.is_recurrence(function.constant) and not keywords and all(each.is_integer for each in arguments):
            return recurrences.result_of(self.code, function.constant, arguments)
        match called := function.constant:
            case Method(owner, name):
                return self._method(owner, name, arguments, keywords)
            case operator.itemgetter() if len(arguments) == 1 and not keywords:
                parts = [containers.item(self.code, arguments[0], self.code.known(at)) for at in called.__reduce__()[1]]
                return self.code.tuple_of(parts) if parts[1:] else parts[0]
            case Closure() | FunctionType() if called not in library.WRITTEN_IN_PYTHON:
                return self.inlined(called, arguments, keywords)
            case MethodDescriptorType() if called.__objclass__ is str and arguments:
                return texts.method(self.code, arguments[0], called.__name__, arguments[1:], keywords)
            case type() if self.code.pool.sort_of(called) in (w.TUPLE, w.RECORD) and called is not tuple:
                return self._record(called, arguments, keywords)
        match arguments:
            case [Value(constant=Role.SELF), Value(constant=str() as name)] if called is hasattr:
                return self.state.has(name)
        if OPAQUE not in function.type or not isinstance(called, BuiltinFunctionType | FunctionType | type):
            raise function.misfit()
        return library.builtin(self.code, called, arguments, keywords, self._as_key)

    def inlined(
        self,
        function: Closure | FunctionType,
        arguments: list[Value],
        keywords: dict[str, Value],
        on_return: Callable[[ast.expr | None], object] | None = None,
    ) -> Value:
        """The result of one of the user's functions. If there is an `on_return`, it is given each result instead."""
        node, scope = self._entered(function, arguments, keywords)
        if any(isinstance(each, ast.Yield | ast.YieldFrom) for each in own_nodes(node)):
            return streams.as_value(self._generator(node, scope))
        with self.within(scope):
            if isinstance(node, ast.Lambda):
                return self.value(node.body)
            returns = [each for each in own_nodes(node) if isinstance(each, ast.Return)]
            if not on_return and returns in ([], node.body[-1:]):
                self.statements([each for each in node.body if each not in returns])
                return self.value(returns[0].value) if returns and returns[0].value else NO_VALUE
            result = reductions.Running(self.code, ("result", scope.path), None)
            self._body(node, on_return or (lambda source: result.set(self.value(source) if source else NO_VALUE)))
            return NO_VALUE if on_return else result.get()

    def _entered(
        self, function: Closure | FunctionType, arguments: list[Value], keywords: dict[str, Value]
    ) -> tuple[Function, Scope]:
        """The scope of a new call, with its parameters bound."""
        code = self.code
        if isinstance(function, Closure):
            node, parent, outer, defaults = function.node, function.scope, function.scope.outer, function.defaults
        else:
            if function.__code__.co_filename not in self.definition.files:
                raise Unfit
            try:
                node, parent, outer = syntax(function), None, outer_values(function)
            except Untranslatable:
                raise Unfit("source") from None
            parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
            defaults = {each.name: code.known(each.default) for each in parameters if each.default is not each.empty}
        if node in self.scope.frame.functions:
            raise Unfit("recursion")
        path = code.facts.place(code.place, node.lineno, node.col_offset)
        scope = Scope(code, outer, parent, path, Frame((*self.scope.frame.functions, node)))
        scope.declare(node, _bound(node.args, defaults, arguments, keywords))
        return node, scope

    def _body(self, node: ast.FunctionDef, on_return: Callable[[ast.expr | None], object]) -> None:
        with self.code.labelled("call") as end:

            def finish(source: ast.expr | None) -> None:
                on_return(source)
                self.code.leave(end)

            self.scope.frame.on_return = finish
            self.statements(node.body)
            if not _always_returns(node.body):
                on_return(None)

    def _generator(self, node: Function, scope: Scope) -> Stream:
        """The consumer's code is written at each `yield`."""
        if isinstance(node, ast.Lambda):
            raise Unfit

        def run(consumer: Consumer, any_order: bool) -> None:
            disorder = self.code.disorder

            def on_yield(item: Value) -> None:
                if self.code.disorder > disorder and not any_order:
                    raise Unfit("set_order")
                with self.code.labelled("item"):
                    consumer(item)

            scope.frame.on_yield = on_yield
            with self.within(scope):
                self._body(node, lambda source: source and self.value(source))

        return Stream(run)

    def _arguments(self, node: ast.Call) -> tuple[list[Value], dict[str, Value]]:
        arguments = []
        for each in node.args:
            if not isinstance(each, ast.Starred):
                arguments.append(self.value(each))
                continue
            items = self.value(each.value)
            if len(sizes := {site.size for site in sites(items.type)}) != 1 or None in sizes:
                raise Unfit
            arguments += containers.unpacked(self.code, items, sizes.pop() or 0)
        return arguments, self._keywords(node)

    def _keywords(self, node: ast.Call) -> dict[str, Value]:
        if not all(each.arg for each in node.keywords):
            raise Unfit
        return {each.arg or "": self.value(each.value) for each in node.keywords}

    def _inherited(self, name: str) -> Any:
        """The method that `super()` finds in a method of the system."""
        owner, bases = self.scope.outer.get("__class__"), self.definition.system.__mro__
        function = self.scope.frame.functions[-1]
        first = [each.arg for each in function.args.args[:1]]
        if owner not in bases or self.scope.parent or not first or self.scope.read(*first).constant is not Role.SELF:
            raise Unfit
        return next((vars(base)[name] for base in bases[bases.index(owner) + 1 :] if name in vars(base)), None)

    def _as_key(self, function: Value) -> Callable[[Value], Value]:
        return lambda item: self.applied(function, [item], {})

    def _method(self, owner: Value, name: str, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        code = self.code
        if owner.constant is Role.SELF:
            return self._of_system(owner, getattr(self.definition.system, name), arguments, keywords)
        if maker := self.class_of(owner):
            if name == "_replace" and not arguments:
                fields = {each: self.attribute(owner, each) for each in fields_of(maker)}
                return self._record(maker, [], fields | keywords)
            if isinstance(method := inspect.getattr_static(maker, name), FunctionType):
                return self.inlined(method, [owner, *arguments], keywords)
        if owner.may_be(TEXT) and hasattr(str, name) and not (owner.sorts and name in ("count", "index")):
            if name == "join" and len(arguments) == 1 and not keywords:
                return reductions.joined(code, owner, arguments[0])
            return texts.method(code, owner, name, arguments, keywords)
        if name == "sort" and not arguments and keywords.keys() <= {"key", "reverse"}:
            key = library.key_of(keywords, self._as_key)
            return methods.sort_in_place(code, owner, key, keywords.get("reverse", scalar(False)))
        if keywords:
            raise Unfit
        if isinstance(owner.constant, Role):
            return state.asked_of(code, owner.constant, name, arguments)
        return methods.method(code, owner, name, arguments)

    def _of_system(self, owner: Value, method: Any, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        if method in (System.begin, System.won, System.lost, System.saw):
            return NO_VALUE
        if not isinstance(method, FunctionType):
            raise Unfit
        if method not in (System.restart, System.stop):
            return self.applied(scalar(method), [owner, *arguments], keywords)
        if arguments or keywords:
            raise Unfit
        if method is System.restart:
            self.state.restart()
        else:
            self.code.facts.widen(["stops"], "flags")
            self.code.effects += 1
            self.code.write("memory[STOPS] = 1")
        return NO_VALUE

    def _record(self, maker: Any, arguments: list[Value], keywords: dict[str, Value]) -> Value:
        """A new named tuple or dataclass."""
        code, sort = self.code, self.code.pool.sort_of(maker)
        try:
            given = inspect.signature(maker).bind(*arguments, **keywords).arguments
        except TypeError:
            raise Unfit from None
        if sort == w.TUPLE:
            defaults = {name: code.known(value) for name, value in maker._field_defaults.items()}
            return code.tuple_of(map((defaults | given).__getitem__, fields_of(maker)), maker)
        if not given.keys() <= set(fields_of(maker)):
            raise Unfit
        record = code.tuple_of(
            [given.get(each.name) or self._default(each) for each in dataclasses.fields(maker)], maker, sort
        )
        return code.typed(code.word(record), record.type)

    def _default(self, field: dataclasses.Field[Any]) -> Value:
        if field.default is not dataclasses.MISSING:
            return self.code.known(field.default)
        return self.applied(scalar(field.default_factory), [], {})


def _needs_order(function: Any, call: ast.Call) -> bool:
    """Whether a built-in function's result depends on the order of its argument. With a key, a tie does."""
    has_key = any(each.arg == "key" for each in call.keywords)
    return any(function is each for each in ((min, max, sorted) if has_key else (list, tuple, iter, enumerate)))


def _bound(
    parameters: ast.arguments, defaults: dict[str, Value], arguments: list[Value], keywords: dict[str, Value]
) -> dict[str, Value]:
    """The value of each parameter."""
    positional = [each.arg for each in (*parameters.posonlyargs, *parameters.args)]
    named = {each.arg for each in (*parameters.args, *parameters.kwonlyargs)}
    given = dict(zip(positional, arguments, strict=False))
    values = defaults | given | keywords
    is_valid = len(arguments) <= len(positional) and keywords.keys() <= named - given.keys()
    if parameters.vararg or parameters.kwarg or not is_valid or values.keys() != {*positional, *named}:
        raise Unfit
    return values


def _always_returns(nodes: list[ast.stmt]) -> bool:
    match nodes:
        case [*_, ast.If(_, body, otherwise)]:
            return _always_returns(body) and _always_returns(otherwise)
    return bool(nodes) and isinstance(nodes[-1], ast.Return | ast.Raise)
