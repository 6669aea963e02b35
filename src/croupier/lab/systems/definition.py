"""A system's class, checked against the format and turned into pure functions of a frozen state."""

import difflib
import inspect
import operator
from collections.abc import Iterable, Mapping
from types import FunctionType, GeneratorType
from typing import Any

from croupier.lab.systems.format import (
    LONGEST_LIST,
    MOST_BETS,
    STOPPED,
    Spin,
    System,
    Table,
    Wager,
    attributes,
    pattern_of,
)
from croupier.lab.systems.mistakes import Misuse, check_idle_lines, mistake, raised_in
from croupier.lab.systems.strategy import Bets, State, Strategy, Traits
from croupier.rules.house import HouseRules
from croupier.rules.refusal import Refusal
from croupier.text import quoted

METHODS = {
    "stake": ("self", "table"),
    "bets": ("self", "table"),
    "won": ("self", "table", "wager"),
    "lost": ("self", "table", "wager"),
    "saw": ("self", "table", "spin"),
}
# Room for a stake that doubles unchecked for thousands of spins, but not for one that would fill the memory.
_LARGEST_NUMBER = 10**3000


class Definition(Strategy):
    """A system written in Python. With what each of its methods gives comes whether it stopped the session."""

    def __init__(self, name: str, system: type[System], file: str | None = None) -> None:
        self.name, self.system = name, system
        self.summary = " ".join((system.__doc__ or "").strip().partition("\n\n")[0].split())
        self.starting = declared = attributes(system)
        """The starting state by name, as ordinary Python values. Nothing may change them."""
        self.fields, self.traits = tuple(declared), Traits()
        self.chooses, self.sees = self.has("bets"), self.has("saw")
        """Whether it chooses where to bet, and whether it is shown each spin."""
        code = getattr(self.method("bets" if self.chooses else "stake"), "__code__", None)
        self.file: str = file or getattr(code, "co_filename", name)
        self._check_methods()
        self.start: State = tuple(self._starting(field, value) for field, value in declared.items())
        self.lists = tuple(field for field, value in declared.items() if isinstance(value, list))
        self._files = {self.file} | {self.method(method).__code__.co_filename for method in METHODS if self.has(method)}
        for method in filter(self.has, METHODS):
            check_idle_lines(self.method(method), self.fields)

    def method(self, name: str) -> FunctionType:
        function: FunctionType = getattr(self.system, name)
        return function

    def has(self, method: str) -> bool:
        return method not in self.fields and self.method(method) is not getattr(System, method)

    @property
    def settings(self) -> Mapping[str, object]:
        return attributes(self.system)

    def with_settings(self, settings: Mapping[str, Any]) -> "Definition":
        changed = type(self.system.__name__, (self.system,), {**settings, "__doc__": self.system.__doc__})
        return Definition(self.name, changed, self.file)

    def stake(self, state: State, table: Table) -> tuple[int, bool]:
        units, after, stops = self._call("stake", state, table)
        if after != state:
            raise self._mistake_in("stake", "stake must leave the state as it is. Change it in won, lost or saw.")
        if not hasattr(units, "__index__") or units < 0:
            shown = quoted(repr(units))
            raise self._mistake_in("stake", f"stake must return a whole number of units, 0 or more, not {shown}.")
        return operator.index(units), stops

    def bets(self, state: State, table: Table, house: HouseRules) -> tuple[Bets, bool]:
        bets, after, stops = self._call("bets", state, table, house)
        if after != state:
            raise self._mistake_in("bets", "bets must leave the state as it is. Change it in won, lost or saw.")
        return bets, stops

    def move(self, state: State, won: bool, table: Table, wager: Wager) -> tuple[State, bool]:
        return self._moved("won" if won else "lost", state, table, wager)

    def saw(self, state: State, table: Table, spin: Spin) -> tuple[State, bool]:
        return self._moved("saw", state, table, spin)

    def restarted(self, state: State, table: Table) -> State:
        return self.start

    def at_start(self, state: State) -> bool:
        return bool(state == self.start)

    def not_taken(self, state: State, problem: str) -> Refusal:
        """The mistake of asking for bets that the house does not take."""
        return self._mistake_in("bets", problem)

    def described(self, state: State) -> str:
        """The state as a trace shows it: `units 4`, `line 2 3 5`."""
        values = (" ".join(map(str, value)) if isinstance(value, tuple) else str(value) for value in state)
        return ", ".join(f"{field} {value}" for field, value in zip(self.fields, values, strict=True))

    def _moved(self, method: str, state: State, *seen: object) -> tuple[State, bool]:
        if not self.has(method):
            return state, False
        returned, after, stops = self._call(method, state, *seen)
        if returned is not None:
            raise self._mistake_in(method, f"{method} must not return a value. Set the state, as in self.units = 1.")
        return after, stops

    def _call(self, method: str, state: State, *seen: object) -> tuple[Any, State, bool]:
        instance = self._thawed(self.system, state)
        returned, values = self._run(instance, method, seen), vars(instance)
        stops = values.pop(STOPPED, False)
        try:
            if len(values) < len(self.fields):
                raise Misuse("Part of the state was deleted.")
            return returned, tuple([self._frozen(field, value) for field, value in values.items()]), stops
        except Misuse as misuse:
            # Watching every assignment is slow, so it is done only now, to find the line.
            def assign(watched: System, field: str, value: object) -> None:
                self._frozen(field, value)
                vars(watched)[field] = value

            self._run(self._thawed(type("Watched", (self.system,), {"__setattr__": assign}), state), method, seen)
            raise self._mistake_in(method, str(misuse)) from None

    def _run(self, instance: System, method: str, seen: tuple[Any, ...]) -> object:
        try:
            if method == "bets":
                table, house = seen
                return self._gathered(instance.bets(table), house)
            return getattr(instance, method)(*seen)
        except Refusal:
            raise
        except (Exception, SystemExit) as error:
            raise raised_in(self._files, error) from error

    def _gathered(self, given: Iterable[Any] | None, house: HouseRules) -> Bets:
        bets: Bets = []
        try:
            if not isinstance(given, Iterable | None):
                raise _not_a_pair(given)
            for pair in given or ():
                if not isinstance(pair, tuple | list) or len(pair) != 2:
                    raise _not_a_pair(pair)
                units, bet = pair
                if not hasattr(units, "__index__") or units < 0:
                    raise Misuse(f"The units come first, as a whole number, 0 or more, not {quoted(repr(units))}.")
                if units:
                    bets.append((operator.index(units), pattern_of(house, bet)))
                if len(bets) > MOST_BETS:
                    raise Misuse(f"A spin can have at most {MOST_BETS:,} bets.")
        except Misuse as misuse:
            if isinstance(given, GeneratorType):
                given.throw(misuse)  # It then has the line of its `yield`.
            raise self._mistake_in("bets", str(misuse)) from None
        return bets

    def _thawed(self, system: type[System], state: State) -> System:
        instance = object.__new__(system)
        values = vars(instance)
        for field, value in zip(self.fields, state, strict=True):
            values[field] = list(value) if isinstance(value, tuple) else value
        return instance

    def _frozen(self, field: str, value: Any) -> int | tuple[int, ...]:
        if field not in self.fields:
            raise Misuse(f"self.{field} is not part of the state. Declare it at the top of the class: {field} = 0.")
        if field not in self.lists:
            return _whole(field, value)
        if not isinstance(value, list):
            raise Misuse(f"self.{field} must stay a list, and cannot be {quoted(repr(value))}.")
        if len(value) > LONGEST_LIST:
            raise Misuse(f"self.{field} has outgrown a list's capacity of {LONGEST_LIST:,} numbers.")
        if set(map(type, value)) == {int} and min(value) > -_LARGEST_NUMBER and max(value) < _LARGEST_NUMBER:
            return tuple(value)
        return tuple([_whole(field, item) for item in value])

    def _starting(self, field: str, value: object) -> int | tuple[int, ...]:
        if isinstance(value, FunctionType):
            close = difflib.get_close_matches(field, METHODS, 1, 0.5)
            advice = f"Did you mean {close[0]}?" if close else f"Call a method of your own _{field}."
            problem = f"A system's methods are stake or bets, won, lost and saw, not {field}. {advice}"
            raise mistake(value.__code__.co_filename, value.__code__.co_firstlineno, problem)
        if isinstance(value, int):
            return int(value)
        if isinstance(value, list) and len(value) <= LONGEST_LIST and all(isinstance(item, int) for item in value):
            return tuple(map(int, value))
        problem = f"{field} must be a whole number or a list of them. A constant goes above the class."
        raise mistake(self.file, None, problem)

    def _check_methods(self) -> None:
        if not self.has("stake") and not self.chooses:
            problem = f"{self.system.__name__} needs a method stake(self, table) or bets(self, table)."
            raise mistake(self.file, None, problem)
        if self.has("stake") and self.chooses:
            raise self._mistake_in("bets", "A system has stake or bets, not both.")
        if self.has("stop"):
            raise self._mistake_in("stop", "A system has no stop of its own. Call self.stop() to end the session.")
        for method in ("__init__", "restart"):
            if self.has(method):
                problem = f"A system has no {method} of its own. Its start is its class attributes, such as units = 1."
                raise self._mistake_in(method, problem)
        for method in filter(self.has, METHODS):
            parameters = METHODS[method]
            function = inspect.getattr_static(self.system, method)
            try:
                if not isinstance(function, FunctionType):
                    raise TypeError
                inspect.signature(function).bind(*parameters)
            except TypeError:
                raise self._mistake_in(method, f"Write it as def {method}({', '.join(parameters)}).") from None

    def _mistake_in(self, method: str, problem: str) -> Refusal:
        code = getattr(self.method(method), "__code__", None)
        return mistake(code.co_filename, code.co_firstlineno, problem) if code else mistake(self.file, None, problem)


def _not_a_pair(given: object) -> Misuse:
    return Misuse(f'bets must yield units and a bet, as in yield 1, "red", not {quoted(repr(given))}.')


def _whole(field: str, value: Any) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        advice = " Divide with //." if isinstance(value, float) else ""
        raise Misuse(f"self.{field} can hold whole numbers only, not {quoted(repr(value))}.{advice}") from None
    if not -_LARGEST_NUMBER < number < _LARGEST_NUMBER:
        raise Misuse(f"self.{field} has grown past 3,000 digits.")
    return int(number)
