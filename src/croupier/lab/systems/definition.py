"""A system's class, checked against the format and turned into pure functions of a frozen state.

Each of those functions thaws the state into an instance, calls the user's method through `running.py`, and freezes what
it leaves. That is slow, so only the state graph does it, once for each state. Sessions are played by `in_place()`.
"""

import ast
import difflib
import inspect
from collections.abc import Iterable, Iterator, Mapping
from types import FunctionType
from typing import Any, NamedTuple

from croupier.lab.systems.cents import doubts_in
from croupier.lab.systems.format import CopyOnAssignment, Spin, System, Table, Wager, attributes, instance_of
from croupier.lab.systems.freezing import MUTABLE, Frozen, Snapshot, changed_names
from croupier.lab.systems.mistakes import Misuse, check_idle_lines, mistake, mistake_in, raised_in
from croupier.lab.systems.purity import Scan
from croupier.lab.systems.running import Running, stopped
from croupier.lab.systems.source import Untranslatable, syntax
from croupier.lab.systems.strategy import Bets, Impure, Strategy, Traits
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.refusal import Refusal

METHODS = {
    "stake": ("self", "table"),
    "bets": ("self", "table"),
    "won": ("self", "table", "wager"),
    "lost": ("self", "table", "wager"),
    "saw": ("self", "table", "spin"),
}
_SIGNATURES = {"__init__": ("self",), "begin": ("self", "table"), **METHODS}
# A method that nothing calls, and that has one of these words in its name, was probably meant to be called by Croupier.
_MEANT = {"win": "won", "loss": "lost", "lose": "lost", "spin": "saw", "start": "begin", "setup": "begin"}


class FrozenState(NamedTuple):
    """The state of a system in Python, with the state that `restart` returns it to."""

    values: Frozen
    start: Snapshot


class Definition(Strategy):
    """A system written in Python."""

    def __init__(
        self, name: str, system: type[System], file: str | None = None, settings: Mapping[str, Any] | None = None
    ) -> None:
        self.name, self.system, self._settings = name, system, dict(settings or {})
        # `dataclass` gives a class that has no docstring its signature for one.
        docstring = "" if (system.__doc__ or "").startswith(f"{system.__name__}(") else system.__doc__ or ""
        self.summary = " ".join(docstring.strip().partition("\n\n")[0].split())
        self._declared = set(attributes(system))
        self.chooses, self.sees = self.has("bets"), self.has("saw")
        code = getattr(self.method("bets" if self.chooses else "stake"), "__code__", None)
        self.file: str = file or getattr(code, "co_filename", name)
        self._scan = scan = Scan(system)
        self.files = {self.file, *(function.__code__.co_filename for function in scan.functions)}
        """The files in which a line can be the user's own."""
        self.traits = scan.traits()
        self._check_methods()
        self._start = self._initialised()
        self.starting = self._start.values
        """The state before `begin`, by name. Nothing may change these values."""
        self.fields, self.start = tuple(self.starting), FrozenState(self._start.frozen, self._start)
        for function in scan.functions:
            if function is getattr(system, function.__name__, None):
                check_idle_lines(function, self.fields, scan.loaded)
        self.played_class = _guarding_constants(system, scan)
        self._running = Running(self)

    def __reduce__(self) -> tuple[object, ...]:
        """Another process may not have the source, so it is sent what was found there."""
        found = {"played_class": self.played_class, "traits": self.traits}
        return Definition, (self.name, self.system, self.file, self._settings), found

    def method(self, name: str) -> FunctionType:
        function: FunctionType = getattr(self.system, name)
        return function

    def has(self, method: str) -> bool:
        """Whether the user wrote this method."""
        return method not in self._declared and self.method(method) is not getattr(System, method)

    def new_instance(self) -> System:
        """An instance that is ready for `begin`. An `__init__` that may be impure is run afresh for each."""
        self._check_purity()
        start = self._initialised() if not self.traits.pure and self.has("__init__") else self._start
        return instance_of(self.played_class, start, start.copy())

    @property
    def settings(self) -> Mapping[str, object]:
        return self.starting

    def with_settings(self, settings: Mapping[str, Any]) -> "Definition":
        return Definition(self.name, self.system, self.file, {**self._settings, **settings})

    def doubts(self, opening: int, *, cannot_start: bool) -> Iterable[Remark]:
        return doubts_in(self.name, self._scan.functions, self.starting, opening, cannot_start=cannot_start)

    def in_place(self) -> Running:
        return Running(self)

    def size_of(self, state: FrozenState) -> int:
        return super().size_of(state.values[1])

    def begun(self, table: Table) -> tuple[FrozenState, bool]:
        instance, stops = self._running.begun(table)
        return self._frozen(instance, "begin"), stops

    def stake(self, state: FrozenState, table: Table) -> tuple[int, bool]:
        answer, stops = self._asked("stake", state, table)
        return self._running.units_of(answer), stops

    def bets(self, state: FrozenState, table: Table, house: HouseRules) -> tuple[Bets, bool]:
        return self._asked("bets", state, table, house)

    def move(self, state: FrozenState, won: bool, table: Table, wager: Wager) -> tuple[FrozenState, bool]:
        return self._moved("won" if won else "lost", state, table, wager)

    def saw(self, state: FrozenState, table: Table, spin: Spin) -> tuple[FrozenState, bool]:
        return self._moved("saw", state, table, spin)

    def restarted(self, state: FrozenState, table: Table) -> FrozenState:
        return FrozenState(state.start.frozen, state.start)

    def at_start(self, state: FrozenState) -> bool:
        return self._running.at_start(self._running.thawed(*state))

    def described(self, state: FrozenState) -> str:
        return self._running.described(self._running.thawed(*state))

    def not_taken(self, state: FrozenState, problem: Remark) -> Refusal:
        return self._running.not_taken(state, problem)

    def _asked(self, method: str, state: FrozenState, *shown: object) -> tuple[Any, bool]:
        instance = self._running.thawed(*state)
        answer = self._running.called(method, instance, *shown)
        if changed := changed_names(state.values, self._frozen(instance, method).values):
            raise self._running.mistake_in(method, Remark("mistake.changes_state", method=method, name=changed[0]))
        return answer, stopped(instance)

    def _moved(self, method: str, state: FrozenState, *shown: object) -> tuple[FrozenState, bool]:
        if not self.has(method):
            return state, False
        instance = self._running.thawed(*state)
        self._running.moved(method, instance, *shown)
        return self._frozen(instance, method), stopped(instance)

    def _frozen(self, instance: System, method: str) -> FrozenState:
        if self._check_purity():
            raise Impure
        return FrozenState(self._running.frozen(instance, method), instance._session_start)

    def _check_purity(self) -> bool:
        """Correct the traits if a value outside the state has changed. It returns whether they had said `pure`."""
        old = self.traits
        if old.keeps_memory or not self._scan.changed:
            return False
        self.traits = Traits(stops=old.stops, keeps_memory=True, doubt=old.doubt)
        return old.pure

    def _initialised(self) -> Snapshot:
        try:
            return Snapshot(vars(self.system()) | self._settings)
        except Misuse as misuse:
            raise mistake(self.file, None, misuse.problem) from None
        except (Exception, SystemExit) as error:
            raise raised_in(self.files, error) from error

    def _check_methods(self) -> None:
        if not self.has("stake") and not self.chooses:
            raise mistake(self.file, None, Remark("mistake.no_method", name=self.system.__name__))
        if self.has("stake") and self.chooses:
            raise mistake_in(self.method("bets"), self.file, Remark("mistake.stake_and_bets"))
        for method in filter(self.has, _SIGNATURES):
            function, parameters = inspect.getattr_static(self.system, method), _SIGNATURES[method]
            try:
                if not isinstance(function, FunctionType):
                    raise TypeError
                inspect.signature(function).bind(*parameters)
            except TypeError:
                problem = Remark("mistake.signature", method=method, parameters=parameters)
                raise mistake_in(self.method(method), self.file, problem) from None
        for function in self._scan.functions:
            name = function.__name__
            is_helper = function is getattr(self.system, name, None) and name not in _SIGNATURES
            if is_helper and name not in self._scan.loaded and (advice := self._meant_for_croupier(function)):
                raise mistake_in(function, self.file, advice)

    def _meant_for_croupier(self, helper: FunctionType) -> Remark | None:
        """What to say about a method that nothing calls, unless it looks like a helper that is merely unused."""
        name, code = helper.__name__, helper.__code__
        if name.startswith("_"):
            return None
        if name == "stop":
            return Remark("mistake.own_stop")
        close = difflib.get_close_matches(name, _SIGNATURES, 1, 0.7)
        close += [_MEANT.get(word, word) for word in name.split("_") if word in _MEANT or word in METHODS]
        if missing := [method for method in close if not self.has(method)]:
            return Remark("mistake.misspelt_method", name=name, nearest=missing[0])
        if code.co_varnames[: code.co_argcount] in (METHODS["won"], METHODS["saw"]):
            return Remark("mistake.never_called", name=name)
        return None


def _guarding_constants(system: type[System], scan: Scan) -> type[System]:
    """The class, with a `CopyOnAssignment` for each attribute that may be given a list from outside the state."""
    constants = [value for value in scan.outer_values if isinstance(value, MUTABLE)]
    guards = {name: CopyOnAssignment(name, constants) for each in scan.functions for name in _given_constants(each)}
    if not guards:
        return system
    return type(system.__name__, (system,), {"__module__": system.__module__, **guards})


def _given_constants(function: FunctionType) -> Iterator[str]:
    """The attributes of `self` whose new values mention a list, a set or a dict that is defined above the class."""
    try:
        nodes = list(ast.walk(syntax(function)))
    except Untranslatable:
        return
    for node in nodes:
        if isinstance(node, ast.Assign):
            named = (function.__globals__.get(each.id) for each in ast.walk(node.value) if isinstance(each, ast.Name))
            if any(isinstance(value, (*MUTABLE, tuple, type)) for value in named):
                for target in (each for targets in node.targets for each in ast.walk(targets)):
                    if isinstance(target, ast.Attribute) and isinstance(target.ctx, ast.Store):
                        yield target.attr
