"""Finds out, without running it, what a system in Python can depend on.

Its answers may be remembered only if it is pure: if they follow from its state and from what it is shown. So the scan
starts from the class, and follows every name in its bytecode to the value that the name stands for. Functions and
classes are scanned in their turn. The system is pure if all that it can reach is plain data, or a part of the standard
library that is known to be deterministic. Anything else, such as `random`, `print` or a `global` statement, might be
impure, and is treated so.

One thing cannot be seen in the code: whether it changes a list or a dict outside its state, as `SEEN.append(17)` does.
So the scan keeps a copy of each, and `Scan.changed` compares them after every answer that is to be remembered.
"""

import ast
import builtins
import dis
import re
from collections import deque
from collections.abc import Iterator
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from croupier.lab.systems.format import Spin, System, Table, Wager
from croupier.lab.systems.freezing import MUTABLE, is_constant, is_record
from croupier.lab.systems.source import Untranslatable, syntax
from croupier.lab.systems.strategy import Traits

_PURE_MODULES = frozenset(
    {"abc", "bisect", "collections", "copy", "dataclasses", "enum", "fractions", "functools", "heapq", "itertools"}
    | {"math", "operator", "statistics", "string", "typing"}
)
_IMPURE_BUILTINS = frozenset(
    {"__import__", "breakpoint", "compile", "eval", "exec", "globals", "hash", "id", "input", "locals", "open", "print"}
)
# These attributes lead out of the state to the interpreter, or, in `statistics`, to a random generator.
_ESCAPES = re.compile(
    r"__(?!init__|name__|getitem__|contains__|post_init__)\w+__|(gi|f|tb)_(frame|globals|back)|samples"
)
# With these a system can read an attribute whose name is not in its code.
_REFLECTION = frozenset({"getattr", "attrgetter", "methodcaller"})
_OF_NAMED_TUPLES = ("_make", "_replace", "_asdict")
_AFTER_A_SPIN = ("won", "lost", "saw")
_BEFORE_PLAY = ("__init__", "begin")


class Scan:
    """Everything that a system's class can reach."""

    def __init__(self, system: type[System]) -> None:
        self.functions: list[FunctionType] = []
        self.doubt: str | None = None
        """The first name found that might make the system impure."""
        self.keeps_memory = False
        """Whether it may remember or print anything, so that its sessions must all be played in one process."""
        self.outer_values: list[Any] = []
        """The lists, sets and dicts that are outside its state."""
        self._system, self._visited = system, [System, Table, Wager, Spin]
        self._ids = set(map(id, self._visited))
        self._visit(system.__name__, system)
        self._copies = [value.copy() for value in self.outer_values]
        self.names = {name for function in self.functions for name in _names_in(function)}
        """Every attribute and global name that its code mentions."""
        self.loaded = {name for function in self.functions for name in _loaded_in(function)}
        """Those that it reads or calls, and does not only assign to."""

    @property
    def changed(self) -> bool:
        """Whether a value outside the state differs from what it was at the scan."""
        try:
            return self.outer_values != self._copies
        except ValueError:
            return True  # It has gained a NumPy array, which cannot be compared.

    def traits(self) -> Traits:
        if self.doubt:
            return Traits(stops="stop" in self.names, keeps_memory=self.keeps_memory, doubt=self.doubt)
        if self.names & _REFLECTION:
            return Traits(pure=True, throws_dice="random" in self.names, stops="stop" in self.names)
        # Before the first spin, the bankroll and the peak are the same in every session.
        before_play = [getattr(self._system, name) for name in _BEFORE_PLAY if name not in self.names - {"__init__"}]
        uses = {
            use
            for function in self.functions
            if function not in before_play
            for use in _uses_of_money(
                function, function.__name__ in _AFTER_A_SPIN and function.__name__ not in self.names
            )
        }
        return Traits(
            pure=True,
            reads_bankroll="bankroll" in uses,
            reads_peak=bool(uses - {"bankroll"}),
            measures_peak="peak" in uses or "gap" in uses,
            throws_dice="random" in self.names,
            stops="stop" in self.names,
        )

    def _suspect(self, name: str, *, keeps_memory: bool) -> None:
        self.doubt = self.doubt or name
        self.keeps_memory |= keeps_memory

    def _visit(self, name: str, value: Any) -> None:
        if id(value) in self._ids:
            return
        # The list keeps each value alive, so that its id is not used again.
        self._ids.add(id(value))
        self._visited.append(value)
        if isinstance(value, ModuleType):
            if value.__name__.partition(".")[0] not in _PURE_MODULES:
                self._suspect(name, keeps_memory=False)
        elif isinstance(value, FunctionType | BuiltinFunctionType | type):
            self._visit_callable(name, value)
        elif isinstance(value, property):
            self._visit_all(name, [value.fget, value.fset, value.fdel])
        elif isinstance(value, staticmethod | classmethod) or hasattr(value, "cache_info"):
            self._visit(name, value.__wrapped__)
        elif isinstance(value, (*MUTABLE, tuple, frozenset)):
            if isinstance(value, MUTABLE):
                self.outer_values.append(value)
            items = [*value, *value.values()] if isinstance(value, dict) else [*value]
            self._visit_all(name, [type(value), getattr(value, "default_factory", None), *items])
        elif is_constant(value):
            self._visit(name, type(value))
        elif is_record(value):
            self._visit_all(name, [type(value), vars(value)])
        elif not hasattr(value, "__set__"):  # The fields of named tuples and of classes with slots have this.
            self._suspect(name, keeps_memory=True)

    def _visit_all(self, name: str, values: list[Any]) -> None:
        for value in values:
            if type(value) not in (int, str):
                self._visit(name, value)

    def _visit_callable(self, name: str, value: Any) -> None:
        module = (value.__module__ or "").partition(".")[0].lstrip("_")
        if isinstance(value, BuiltinFunctionType) and not is_constant(value):
            self._suspect(name, keeps_memory=True)
        elif value is getattr(builtins, value.__name__, None) or (module == "builtins" and not _is_in_python(value)):
            if value.__name__ in _IMPURE_BUILTINS:
                self._suspect(name, keeps_memory=True)
        elif module in _PURE_MODULES and not getattr(value, "__closure__", None):
            pass
        elif isinstance(value, type) and self._is_users(value):
            self._visit_class(value)
        elif isinstance(value, FunctionType) and self._is_users(value):
            self._visit_function(value)
        else:
            self._suspect(name, keeps_memory=False)

    def _is_users(self, value: Any) -> bool:
        """Whether it was written beside the system, and is not part of a library. Code from `exec` has no module."""
        return (value.__module__ or "builtins") in {base.__module__ for base in self._system.__mro__} - {
            System.__module__
        }

    def _visit_class(self, kind: type) -> None:
        self.outer_values.append(vars(kind))
        self._visit_all(kind.__name__, list(kind.__bases__))
        for name, value in vars(kind).items():
            written = isinstance(value, FunctionType) and _is_written(value)
            # Python, `enum` and `dataclasses` add entries of their own, whose names start and end with `_`.
            if written or not ((name.startswith("_") and name.endswith("_")) or name in _OF_NAMED_TUPLES):
                self._visit(name, value)

    def _visit_function(self, function: FunctionType) -> None:
        self.functions.append(function)
        code = function.__code__
        defaults = [function.__defaults__, function.__kwdefaults__, vars(function)]
        self._visit_all(function.__name__, defaults)
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            self._visit(name, cell.cell_contents)
        for step in (step for each in _codes_in(code) for step in dis.get_instructions(each)):
            name = step.argval
            if step.opname in ("STORE_GLOBAL", "DELETE_GLOBAL") or (
                step.opname in ("STORE_DEREF", "DELETE_DEREF") and name in code.co_freevars
            ):
                self._suspect(name, keeps_memory=True)
            elif step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                self._visit(name, function.__globals__.get(name, getattr(builtins, name, None)))
            elif step.opname == "IMPORT_NAME" and name not in _PURE_MODULES:
                self._suspect(name, keeps_memory=False)
            elif ("_ATTR" in step.opname or "_METHOD" in step.opname) and _ESCAPES.fullmatch(str(name)):
                self._suspect(name, keeps_memory=True)


def _is_in_python(value: Any) -> bool:
    """Whether a function or a class is written in Python, and not in C."""
    return isinstance(value, FunctionType) or (isinstance(value, type) and "__module__" in vars(value))


def _is_written(function: FunctionType) -> bool:
    """False for the methods that `dataclass` and `namedtuple` supply, and for Python 3.14's lazy annotations."""
    if function.__name__ == "__annotate__":
        return False
    generated = function.__code__.co_qualname.startswith(("__create_fn__", "_recursive_repr", "recursive_repr"))
    return not generated and (function.__module__ or "").partition("_")[0] not in {
        "namedtuple",
        *_PURE_MODULES,
    }


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    waiting = deque([code])
    while waiting:
        yield (code := waiting.popleft())
        waiting.extend(constant for constant in code.co_consts if isinstance(constant, CodeType))


def _names_in(function: FunctionType) -> set[str]:
    """The names in its code, and those that its texts could give to `getattr` or `format`."""
    return {name for code in _codes_in(function.__code__) for name in code.co_names} | _names_in_texts(function)


def _loaded_in(function: FunctionType) -> set[str]:
    steps = [step for code in _codes_in(function.__code__) for step in dis.get_instructions(code)]
    loaded = {step.argval for step in steps if step.opname.startswith("LOAD_") and step.opcode in dis.hasname}
    return loaded | _names_in_texts(function)


def _names_in_texts(function: FunctionType) -> set[str]:
    constants = [constant for code in _codes_in(function.__code__) for constant in code.co_consts]
    texts = [text for text in constants if isinstance(text, str) and text is not function.__doc__]
    return {name for text in texts for name in re.findall(r"(?:^|\.)(\w+)(?:$|[}:!])", text)}


def _uses_of_money(function: FunctionType, after_a_spin: bool) -> set[str]:
    """How a function uses the bankroll and the peak.

    `bankroll` and `peak` are any reading of either. But `table.peak - table.bankroll` needs only the `gap` between
    them, and comparing them after a spin needs only to know which `side` of the peak the bankroll is on.
    """
    money = {"bankroll", "peak"}
    try:
        nodes = list(ast.walk(syntax(function)))
    except Untranslatable:
        return _as_uses(_names_in(function) & money)
    if any(isinstance(node, ast.MatchClass) and money & set(node.kwd_attrs) for node in nodes):
        return money
    readings = {node: node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr in money}
    readings = {node: name for node, name in readings.items() if ast.unparse(node.value) != "self"}
    uses = set()
    for node in nodes:
        match node:
            case ast.Compare(left, [_], [right]) | ast.BinOp(left, ast.Sub(), right) if (
                isinstance(left, ast.Attribute)
                and isinstance(right, ast.Attribute)
                and {readings.get(left), readings.get(right)} == money
                and ast.unparse(left.value) == ast.unparse(right.value)
            ):
                uses.add("side" if after_a_spin and isinstance(node, ast.Compare) else "gap")
                del readings[left], readings[right]
    return uses | _as_uses({*readings.values(), *(_names_in_texts(function) & money)})


def _as_uses(read: set[str]) -> set[str]:
    """The peak is worked out from the bankroll, so to read it alone is to read both."""
    return read | {"bankroll"} if read else read
