"""The system format: the classes that a user's file sees. docs/system-files.md is its manual."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import FunctionType
from typing import Any, NamedTuple, TypeAlias

from croupier.lab.systems.mistakes import Misuse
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
# Where an instance notes that it has stopped. No state can have this name.
STOPPED = "stop()"


class TableTerms(NamedTuple):
    """What stays the same at a table for a whole session."""

    opening: int
    unit: int
    cap: int
    gain: int
    goal: int | None


class PeakUnknown(Refusal):
    """A system read the peak where it was not being followed."""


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
            raise PeakUnknown("peak_unknown", "The peak is not being followed.")
        return self._peak

    def random(self, n: int) -> int:
        """A whole number from 0 to n - 1, fixed by the seed."""
        if not hasattr(n, "__index__") or not 1 <= n <= MOST_FACES:
            raise Misuse(f"table.random takes a whole number from 1 to {MOST_FACES:,}, not {quoted(repr(n))}.")
        if self._dice is None:
            wording = "This system calls table.random, so --exact cannot solve it. Leave out --exact to sample it."
            raise Refusal("not_repeatable", wording)
        return self._dice(operator.index(n))

    @property
    def goal(self) -> int:
        """The bankroll to stop at. A system that reads this needs a goal to be set."""
        if self._goal is None:
            raise Refusal("needs_goal", "This system plays toward a goal, so it needs --goal.")
        return self._goal

    def units_to_win(self, amount: int) -> int:
        """The fewest units whose smallest win would gain `amount`."""
        if not self._gain:
            raise Refusal("never_gains", "This system aims at a gain, and the bet in --on gains on no pocket.")
        return max(-(-amount // self._gain), 0)


@dataclass(frozen=True, slots=True)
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
        """Each set of pockets that the system holds the spin against is added to `asked`."""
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
    if not hasattr(bet, "__index__") or bet not in NUMBERS:
        raise Misuse(f'A bet is a name, such as "red", or a number from 0 to 38, not {quoted(repr(bet))}.')
    return _numbered(house, operator.index(bet))


@lru_cache(4096)
def _named(house: HouseRules, text: str) -> Pattern:
    try:
        with Quoting(text):
            return pattern_named(house.wheel, text[:200], house.call_bets)
    except Refusal as refusal:
        raise Misuse(str(refusal)) from None


@lru_cache(256)
def _numbered(house: HouseRules, number: int) -> Pattern:
    if (pocket := numbered(number)) not in house.wheel.pockets:
        raise Misuse(f"A {house.wheel} wheel has no {pocket}, so there is no bet on the number {number}.")
    return patterns.single(house.layout[pocket])


class System:
    """A betting system. Its class attributes, whole numbers and lists of them, are its starting state.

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

    def __init__(self) -> None:
        self.restart()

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
        vars(self)[STOPPED] = True

    def restart(self) -> None:
        """Put the whole state back to its start."""
        for name, value in attributes(type(self)).items():
            setattr(self, name, value.copy() if isinstance(value, list) else value)


def _attributes(system: type) -> dict[str, object]:
    """What a class declares besides the format's methods and its own private names."""
    declared = {name: value for base in reversed(system.__mro__) for name, value in vars(base).items()}
    # These three names are free for the state too.
    kept = {name for name in ("bets", "saw", "stop") if not isinstance(declared[name], FunctionType)}
    return {
        name: value for name, value in declared.items() if name in kept or not (name[0] == "_" or name in vars(System))
    }


attributes: Callable[[type], dict[str, object]] = lru_cache(maxsize=256)(_attributes)
