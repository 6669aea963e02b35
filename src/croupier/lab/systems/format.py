"""The system format: the three classes that a user's file sees. docs/system-files.md is its manual."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from croupier.rules.refusal import Refusal

LONGEST_LIST = 10_000


class Table:
    """What a system may look at. Money is in whole cents."""

    __slots__ = ("_gain", "_goal", "bankroll", "cap", "unit")

    def __init__(self, bankroll: int, unit: int, cap: int, gain: int, goal: int | None) -> None:
        self.bankroll = bankroll
        """The money in hand."""
        self.unit = unit
        """What one unit costs."""
        self.cap = cap
        """The most units that the maximum allows."""
        self._gain, self._goal = gain, goal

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

    def won(self, table: Table, wager: Wager) -> None:
        """Move on after a net gain."""

    def lost(self, table: Table, wager: Wager) -> None:
        """Move on after a net loss."""

    def restart(self) -> None:
        """Put the whole state back to its start."""
        for name, value in attributes(type(self)).items():
            setattr(self, name, value.copy() if isinstance(value, list) else value)


def _attributes(system: type) -> dict[str, object]:
    """What a class declares besides the format's methods and its own private names."""
    declared = {name: value for base in reversed(system.__mro__) for name, value in vars(base).items()}
    return {name: value for name, value in declared.items() if name[0] != "_" and name not in vars(System)}


attributes: Callable[[type], dict[str, object]] = lru_cache(maxsize=256)(_attributes)
