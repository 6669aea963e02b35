"""Calls the methods of a system in Python on a live instance, and checks what they do.

This is what a system file means: one instance for each session, whose methods are called as any Python program would
call them. Every faster way of playing it is held to this one.
"""

import reprlib
from collections import defaultdict
from collections.abc import Collection, Iterable
from types import GeneratorType
from typing import TYPE_CHECKING, Any

from croupier.lab.systems.format import MOST_BETS, Spin, System, Table, Wager, count_of, instance_of, pattern_of
from croupier.lab.systems.freezing import Frozen, Snapshot, changed_names, freeze, thaw
from croupier.lab.systems.mistakes import Misuse, mistake_in, raised_in
from croupier.lab.systems.strategy import Bets, Strategy
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.refusal import Refusal
from croupier.text import quoted

if TYPE_CHECKING:
    from croupier.lab.systems.definition import Definition

# Checking the state means copying it. So it is checked on this many turns, and from then on once in this many.
_CHECKED_TURNS = 256
_MOST_SHOWN = 100


class Running(Strategy):
    """A system in Python whose state is a live instance of its class, which each method changes in place."""

    def __init__(self, definition: "Definition") -> None:
        self.name, self.summary, self.traits = definition.name, definition.summary, definition.traits
        self.chooses, self.sees, self.start = definition.chooses, definition.sees, None
        self.definition, self._turns = definition, 0

    def begun(self, table: Table) -> tuple[System, bool]:
        instance = self.definition.new_instance()
        if self.definition.has("begin"):
            self.moved("begin", instance, table)
            instance._session_start = Snapshot(thaw(self.frozen(instance, "begin")))
        return instance, stopped(instance)

    def stake(self, state: System, table: Table) -> tuple[int, bool]:
        return self.units_of(self._asked("stake", state, table)), stopped(state)

    def bets(self, state: System, table: Table, house: HouseRules) -> tuple[Bets, bool]:
        return self._asked("bets", state, table, house), stopped(state)

    def move(self, state: System, won: bool, table: Table, wager: Wager) -> tuple[System, bool]:
        self.moved("won" if won else "lost", state, table, wager)
        return state, stopped(state)

    def saw(self, state: System, table: Table, spin: Spin) -> tuple[System, bool]:
        self.moved("saw", state, table, spin)
        return state, stopped(state)

    def restarted(self, state: System, table: Table) -> System:
        System.restart(state)
        return state

    def at_start(self, state: System) -> bool:
        values, start = vars(state), state._session_start
        # An object with no `__eq__` is unequal even to its own copy, so the frozen states are compared too.
        return values == start.values or self.frozen(state, "saw") == start.frozen

    def described(self, state: System) -> str:
        """The state as a trace shows it: `units 4`, `line 2 3 5`."""
        return ", ".join(f"{name} {_shown(value)}" for name, value in vars(state).items() if not name.startswith("_"))

    def not_taken(self, state: Any, problem: Remark) -> Refusal:
        return self.mistake_in("bets", problem)

    def frozen(self, instance: System, method: str) -> Frozen:
        """The state that a method has left."""
        try:
            return freeze(vars(instance))
        except Misuse as misuse:
            raise self.mistake_in(method, misuse.problem) from None

    def moved(self, method: str, instance: System, *shown: object) -> None:
        """Call one of the methods that change the state."""
        if self.called(method, instance, *shown) is not None:
            raise self.mistake_in(method, Remark("mistake.returns_value", method=method))
        if 0 < self._turns < _CHECKED_TURNS:
            self.frozen(instance, method)

    def called(self, method: str, instance: System, *shown: Any) -> Any:
        """Call a method, and turn any exception into a mistake at the user's line. For `bets`, pass the house too."""
        try:
            if method == "bets":
                table, house = shown
                return self.bets_of(instance.bets(table), house)
            return getattr(instance, method)(*shown)
        except Refusal:
            raise
        except (Exception, SystemExit) as error:
            raise raised_in(self.definition.files, error) from error

    def units_of(self, answer: object) -> int:
        """What `stake` returned, checked."""
        if (units := count_of(answer)) is None:
            raise self.mistake_in("stake", Remark("mistake.not_units", value=quoted(repr(answer))))
        return units

    def bets_of(self, answer: Iterable[Any] | None, house: HouseRules) -> Bets:
        """What `bets` yielded or returned, checked."""
        bets: Bets = []
        try:
            if not isinstance(answer, Iterable | None):
                raise _not_a_pair(answer)
            for pair in answer or ():
                if not isinstance(pair, tuple | list) or len(pair) != 2:
                    raise _not_a_pair(pair)
                if (units := count_of(pair[0])) is None:
                    raise Misuse(Remark("mistake.units_first", value=quoted(repr(pair[0]))))
                if units:
                    bets.append((units, pattern_of(house, pair[1])))
                if len(bets) > MOST_BETS:
                    raise Misuse(Remark("mistake.too_many_bets", most=MOST_BETS))
        except Misuse as misuse:
            if isinstance(answer, GeneratorType):
                answer.throw(misuse)  # This gives it the line of the `yield`.
            raise self.mistake_in("bets", misuse.problem) from None
        return bets

    def mistake_in(self, method: str, problem: Remark) -> Refusal:
        return mistake_in(self.definition.method(method), self.definition.file, problem)

    def thawed(self, frozen: Frozen, start: Snapshot) -> System:
        return instance_of(self.definition.played_class, start, thaw(frozen))

    def _asked(self, method: str, instance: System, *shown: object) -> Any:
        self._turns += 1
        if self._turns > _CHECKED_TURNS and self._turns % _CHECKED_TURNS:
            return self.called(method, instance, *shown)
        before = self.frozen(instance, method)
        answer = self.called(method, instance, *shown)
        for name in changed_names(before, self.frozen(instance, method)):
            # Merely reading a `defaultdict` adds a key to it.
            if not isinstance(vars(instance).get(name), defaultdict):
                raise self.mistake_in(method, Remark("mistake.changes_state", method=method, name=name))
        return answer


def stopped(instance: System) -> bool:
    """Whether the system has called `stop` since this was last asked."""
    if not instance._session_stopped:
        return False
    instance._session_stopped = False
    return True


def _not_a_pair(given: object) -> Misuse:
    return Misuse(Remark("mistake.not_a_pair", value=quoted(repr(given))))


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, dict):
        items = [f"{key}:{reprlib.repr(item)}" for key, item in value.items()]
    elif isinstance(value, Collection) and not isinstance(value, str):
        items = [str(item) if isinstance(item, int | str) else reprlib.repr(item) for item in value]
    else:
        return str(value)
    return " ".join(items if len(items) <= _MOST_SHOWN else ["...", *items[-_MOST_SHOWN:]])
