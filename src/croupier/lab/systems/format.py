"""The system format: the classes that a user's file sees. docs/system-files.md is its manual."""

import operator
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

from croupier.lab.systems.freezing import Snapshot, is_plain
from croupier.lab.systems.mistakes import Misuse
from croupier.remark import Remark
from croupier.rules import patterns
from croupier.rules.house import HouseRules
from croupier.rules.naming import pattern_named
from croupier.rules.patterns import Pattern
from croupier.rules.refusal import Quoting, Refusal
from croupier.rules.wheel import Pocket, number_of, numbered
from croupier.text import quoted

Dice: TypeAlias = Callable[[int], int]

LONGEST_LIST, MOST_BETS, MOST_FACES = 10_000, 1_000, 1_000_000_000
# The pockets of every wheel, as a system numbers them.
NUMBERS = range(39)


class TableTerms(NamedTuple):
    """The facts about a table that stay the same for a whole session."""

    opening: int
    unit: int
    cap: int
    gain: int
    goal: int | None


class PeakUnknown(Refusal):
    """A system read the peak, which the solver was not following. The solver then starts again and follows it."""


class Table:
    """What a system may look at. Money is in whole cents."""

    __slots__ = ("_dice", "_gain", "_goal", "_peak", "bankroll", "cap", "opening", "unit")

    def __init__(self, terms: TableTerms, bankroll: int, peak: int | None, dice: Dice | None) -> None:
        self.bankroll = bankroll
        """The money in hand."""
        self.opening = terms.opening
        """The money that the session started with."""
        self.unit = terms.unit
        """What one unit costs."""
        self.cap = terms.cap
        """The most units that the maximum allows."""
        self._gain, self._goal, self._peak, self._dice = terms.gain, terms.goal, peak, dice

    @property
    def peak(self) -> int:
        """The highest bankroll before this spin."""
        if self._peak is None:
            raise PeakUnknown("peak_unknown")
        return self._peak

    def random(self, n: int) -> int:
        """A whole number from 0 to n - 1, fixed by the seed."""
        if not hasattr(n, "__index__") or not 1 <= n <= MOST_FACES:
            raise Misuse(Remark("mistake.faces", most=MOST_FACES, value=quoted(repr(n))))
        if self._dice is None:
            raise Refusal("not_repeatable.dice")
        return self._dice(operator.index(n))

    @property
    def goal(self) -> int:
        """The bankroll to stop at. A system that reads this needs a goal to be set."""
        if self._goal is None:
            raise Refusal("needs_goal")
        return self._goal

    def units_to_win(self, amount: float) -> int:
        """The fewest units whose smallest win would gain `amount`."""
        if not self._gain:
            raise Refusal("never_gains")
        return max(int(-(-amount // self._gain)), 0)


@dataclass(frozen=True)
class Wager:
    """A bet that has been decided: the `units` really placed, and the `net` gain in cents, negative for a loss."""

    units: int
    net: int


class Spin:
    """A spin that has come. `staked` and `net` are in cents, of the bet that it decided, and are otherwise 0."""

    __slots__ = ("_asked", "_house", "_pocket", "_waited", "net", "staked")

    staked: int
    net: int

    def __init__(
        self, house: HouseRules, pocket: Pocket, staked: int, net: int, asked: list[frozenset[Pocket]], waited: bool
    ) -> None:
        """Each set of pockets that the system tests the spin against is added to `asked`."""
        self.staked, self.net = staked, net
        self._house, self._pocket, self._asked, self._waited = house, pocket, asked, waited

    @property
    def number(self) -> int:
        """0 to 36; 37 for 00, and 38 for 000."""
        self._asked.append(frozenset((self._pocket,)))
        return number_of(self._pocket)

    def hit(self, bet: str | int) -> bool:
        """Whether the bet covers the number."""
        is_number = isinstance(bet, int) and bet in NUMBERS
        pockets = frozenset((numbered(int(bet)),)) if is_number else pattern_of(self._house, bet).pockets
        self._asked.append(pockets)
        return self._pocket in pockets


def pocket_among(spin: Spin, alike: Mapping[Pocket, frozenset[Pocket]]) -> Pocket:
    """The pocket, for a caller that will treat all those that are `alike` in the same way."""
    spin._asked.append(alike[spin._pocket])
    return spin._pocket


def waited_out(spin: Spin) -> bool:
    """Whether `--after` made the system sit the spin out."""
    return spin._waited


def pattern_of(house: HouseRules, bet: Any) -> Pattern:
    """The chips of a bet, as a system names it."""
    if isinstance(bet, str):
        return _named(house, bet)
    if (number := count_of(bet)) not in NUMBERS:
        raise Misuse(Remark("mistake.not_a_bet", value=quoted(repr(bet))))
    return _numbered(house, number)


def count_of(value: Any) -> int | None:
    """A whole number of 0 or more as an `int`, even if it is written as 2.0. Anything else gives None."""
    if isinstance(value, int | float | Fraction | Decimal) or hasattr(value, "__index__"):
        with suppress(ArithmeticError, TypeError, ValueError):
            return int(value) if int(value) == value and value >= 0 else None
    return None


@lru_cache(4096)
def _named(house: HouseRules, text: str) -> Pattern:
    try:
        with Quoting(text):
            return pattern_named(house.wheel, text[:200], house.call_bets)
    except Refusal as refusal:
        raise Misuse(refusal.remark) from None


@lru_cache(256)
def _numbered(house: HouseRules, number: int) -> Pattern:
    if (pocket := numbered(number)) not in house.wheel.pockets:
        raise Misuse(Remark("mistake.no_such_number", wheel=house.wheel.name, pocket=pocket, number=number))
    return patterns.single(house.layout[pocket])


class System:
    """A betting system. Its state is its attributes, which are set on the class, in `__init__` or in `begin`.

    >>> class Martingale(System):
    ...     units = 1
    ...
    ...     def stake(self, table):
    ...         return self.units
    ...
    ...     def won(self, table, wager):
    ...         self.units = 1
    ...
    ...     def lost(self, table, wager):
    ...         self.units = 2 * wager.units
    """

    # Slots keep these two out of `vars(self)`, which is the user's state.
    __slots__ = ("__dict__", "_session_start", "_session_stopped")

    _session_start: Snapshot
    _session_stopped: bool

    def __new__(cls, *_arguments: object, **_keywords: object) -> Self:
        """Each instance has its own copy of the class's state, even before `__init__` runs."""
        return instance_of(cls, start := Snapshot(attributes(cls)), start.copy())

    def begin(self, table: Table) -> None:
        """Prepare for a session. It is called once, before the first spin."""

    def stake(self, table: Table) -> int:
        """The units to bet on the next spin, or 0 to watch it. It must leave the state as it is."""
        raise NotImplementedError

    def bets(self, table: Table) -> Iterable[tuple[int, str | int]]:
        """In place of `stake`: yield `units, bet` for each bet of the next spin. It must leave the state as it is."""
        raise NotImplementedError

    def won(self, table: Table, wager: Wager) -> None:
        """Move on after a net gain."""

    def lost(self, table: Table, wager: Wager) -> None:
        """Move on after a net loss."""

    def saw(self, table: Table, spin: Spin) -> None:
        """Take note of a spin, whether or not it was bet on. It is called after `won` or `lost`."""

    def stop(self) -> None:
        """End the session after this spin."""
        self._session_stopped = True

    def restart(self) -> None:
        """Put the whole state back to what it was before the session's first spin."""
        self.__dict__ = self._session_start.copy()


Instance = TypeVar("Instance", bound=System)


def instance_of(system: type[Instance], start: Snapshot, state: dict[str, Any]) -> Instance:
    """An instance in that state, which restarts at `start`. Its `__init__` is not called."""
    instance = object.__new__(system)
    for name, value in (("__dict__", state), ("_session_start", start), ("_session_stopped", False)):
        object.__setattr__(instance, name, value)
    return instance


def attributes(system: type[System]) -> dict[str, object]:
    """The part of the state that a class declares.

    Methods and nested classes are no part of it, nor is a private value that the state could not hold.
    """
    declared = {
        name: value
        for base in reversed(system.__mro__)
        for name, value in vars(base).items()
        if not (name.startswith("__") or isinstance(value, CopyOnAssignment))
    }
    return {
        name: value
        for name, value in declared.items()
        if not (callable(value) or hasattr(value, "__get__")) and (not name.startswith("_") or is_plain(value))
    }


class CopyOnAssignment:
    """A descriptor that makes `self.line = START` take a copy of a list that is defined above the class.

    Otherwise the next `self.line.append` would change `START`, for this session and all that follow. It has no
    `__get__`, so the attribute is read as fast as any other.
    """

    def __init__(self, name: str, outer_values: list[Any]) -> None:
        self._name, self._outer_values = name, {id(value): value for value in outer_values}

    def __reduce__(self) -> tuple[object, ...]:
        # The values have other ids in another process.
        return type(self), (self._name, list(self._outer_values.values()))

    def __set__(self, instance: System, value: object) -> None:
        vars(instance)[self._name] = deepcopy(value) if id(value) in self._outer_values else value
