"""Turns a system into source that Numba can compile.

Numba is not given the user's own functions, because it would let integers overflow in silence and would freeze outer
values into its cache. The translation checks its arithmetic, and spells out every constant, so its text is its whole
meaning. That a system translates also proves that it depends on nothing but its state and what it is shown.
"""

from dataclasses import dataclass
from types import FunctionType

from croupier.lab.systems.definition import METHODS, Definition
from croupier.lab.systems.source import Untranslatable, syntax
from croupier.lab.translator.expressions import RING, Expressions, Module, state_list
from croupier.lab.translator.statements import Statements

_HOOKS = ("__getattribute__", "__setattr__")


@dataclass(frozen=True, slots=True)
class Translation:
    """`source` defines `start`, `at_start`, `stake`, `won` and `lost`. Without one, `obstacle` says why."""

    source: str | None
    reads_bankroll: bool
    obstacle: str | None = None


def translate(definition: Definition) -> Translation:
    try:
        return _Translator(definition).translation()
    except Untranslatable as obstacle:
        return Translation(None, True, str(obstacle))
    except RecursionError:
        return Translation(None, True, "it is nested too deeply")


class _Translator:
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.module = Module(definition, self._add_function)
        self.functions: dict[FunctionType, str | None] = {}
        self.lines: list[str] = []
        self.starts = {"spare": "0"}  # Numba has no type for an empty tuple of integers.
        for name, value in zip(definition.fields, definition.start, strict=True):
            if any(abs(number) >= 2**63 for number in (value if isinstance(value, tuple) else (value,))):
                raise Untranslatable(f"{name} does not fit in 64 bits")
            if isinstance(value, tuple):
                line = state_list(definition, name)
                self.starts |= {line.head: "0", line.length: f"refill(lists, {line.base}, {RING})"}
            else:
                self.starts[f"state_{name}"] = str(value)
        self.state = f"({', '.join(self.starts)},)"

    def translation(self) -> Translation:
        if any(name in vars(base) for base in self.definition.system.__mro__[:-1] for name in _HOOKS):
            raise Untranslatable("it changes how attributes are read or set")
        self._add_start()
        for method in METHODS:
            self._add_method(method)
        head = [f"{name} = np.array({list(numbers)}, np.int64)" for numbers, name in self.module.constants.items()]
        return Translation("\n".join(head + self.lines) + "\n", self.module.reads_bankroll)

    def _add_start(self) -> None:
        lists = [state_list(self.definition, name) for name in self.definition.lists]
        same = [f"{name} == {value}" for name, value in self.starts.items() if name.startswith("state_")]
        same += [f"as_filled(lists, {line.base}, {RING}, {line.head}, {line.length})" for line in lists]
        self.lines += [
            "@inlined",
            "def start(lists):",
            f"    return ({', '.join(f'int64({value})' for value in self.starts.values())},)",
            "@inlined",
            "def at_start(state, lists):",
            f"    {self.state} = state",
            f"    return {' and '.join(same) or True}",
        ]

    def _add_method(self, method: str) -> None:
        moves = method != "stake"
        body = [f"    return {self.state}"]
        if self.definition.has(method):
            function = self.definition.method(method)
            roles = dict(zip(_parameters(function, len(METHODS[method])), METHODS[method], strict=True))
            statements = Statements(Expressions(self.module, function, roles, set()), self.state if moves else None)
            body = list(statements.body(syntax(function).body))
        self.lines += [
            "@inlined",
            f"def {method}(state, lists, bankroll, terms{', units, net' if moves else ''}):",
            f"    {self.state} = state",
            "    laps = 0",
            *body,
        ]

    def _add_function(self, function: FunctionType, arguments: int) -> str:
        """A user's own function of whole numbers."""
        names = _parameters(function, arguments)
        if function not in self.functions:
            # It has no name until it is translated, which is how a call to itself is noticed.
            self.functions[function], name = None, f"function_{len(self.functions)}"
            statements = Statements(Expressions(self.module, function, {}, set(names)), None)
            body = list(statements.body(syntax(function).body))
            self.lines += [
                "@inlined",
                f"def {name}({', '.join(f'local_{each}' for each in names)}):",
                "    laps = 0",
                *body,
            ]
            self.functions[function] = name
        if done := self.functions[function]:
            return done
        raise Untranslatable(f"{function.__name__} calls itself")


def _parameters(function: FunctionType, count: int) -> list[str]:
    given = syntax(function).args
    if len(given.args) != count or given.posonlyargs or given.vararg or given.kwonlyargs or given.kwarg:
        raise Untranslatable(f"{function.__name__} is not called with plain positional arguments, one for each")
    return [argument.arg for argument in given.args]
