"""`Strategy`, the one interface through which every kind of betting system is played.

A strategy is a state machine. Its state is any hashable value, and its methods are pure functions of that state and
of what they are shown. The referee, the engines and the state graph know nothing else about it, so a system file in
Python (`definition.py`) and a steps file (`stepping.py`) are played by the same code.

The referee calls `begun` once a session. On each spin it calls `stake` or `bets`, then `move` if a bet was won or
lost, and then `saw`. Those four also return whether the system has stopped the session.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from croupier.lab.systems.format import Spin, Table, Wager
from croupier.remark import Remark
from croupier.rules.house import HouseRules
from croupier.rules.patterns import Pattern
from croupier.rules.refusal import Refusal

# Any hashable value. Two equal states must play alike.
State: TypeAlias = Any
# Each bet of a spin: the units on each of its chips, and the chips.
Bets: TypeAlias = list[tuple[int, Pattern]]


@dataclass(frozen=True, slots=True)
class Traits:
    """What a strategy's answers may depend on besides its state. The defaults assume the worst.

    The less it depends on, the fewer states the graph needs, and the faster it is solved and sampled.
    """

    pure: bool = False
    """Whether the same question is certain to get the same answer, so that answers may be remembered."""
    reads_bankroll: bool = True
    """Whether it looks at the bankroll, other than to compare it with the peak or subtract one from the other."""
    measures_bankroll: bool = True
    """Whether it does more with the bankroll than to ask, after a spin, if that is under, at or over the opening."""
    reads_peak: bool = True
    measures_peak: bool = True
    """Whether it does more with the peak than to ask, after a spin, if the bankroll is under, at or over it."""
    throws_dice: bool = True
    stops: bool = True
    few_states: bool = True
    """False if it is known to have so many states that sampling should not try the graph."""
    keeps_memory: bool = False
    """Whether it may keep or print anything outside its state, so that one process must play all its sessions."""
    doubt: str | None = None
    """The name in its code, such as `random`, that keeps it from counting as pure."""


class Impure(Exception):
    """A strategy that seemed pure has changed something outside its state. Its answers must not be remembered."""


class Strategy(Protocol):
    """A betting system, ready to be played. A class that inherits from this gets the methods that have bodies."""

    name: str
    summary: str
    chooses: bool
    """Whether it chooses where to bet, through `bets`. Otherwise `stake` sizes the bet that `--on` names."""
    sees: bool
    """Whether `saw` must be called after every spin."""
    traits: Traits
    start: State
    """The state in which a session starts, unless `begun` says otherwise."""

    def __hash__(self) -> int:
        return id(self)

    @property
    def settings(self) -> Mapping[str, object]:
        """The starting values that `--set` and `--line` may change, by name."""
        return {}

    def with_settings(self, settings: Mapping[str, Any]) -> "Strategy":
        """A copy that starts with these values. Every name is one of its `settings`."""
        return self

    def doubts(self, opening: int, *, cannot_start: bool) -> Iterable[Remark]:
        """Warnings that it may not do what its author meant, with that opening bankroll."""
        return ()

    def in_place(self) -> "Strategy":
        """The same system for playing one session at a time.

        Its state need not be hashable, and may change in place.
        """
        return self

    def size_of(self, state: State) -> int:
        """How many values a state holds. A large state takes longer to ask about, and more room to remember."""
        return _size(state)

    def begun(self, table: Table) -> tuple[State, bool]:
        """The state in which a session starts."""
        return self.start, False

    def stake(self, state: State, table: Table) -> tuple[int, bool]:
        """The units to bet on the next spin."""
        return 0, False

    def bets(self, state: State, table: Table, house: HouseRules) -> tuple[Bets, bool]:
        """The bets for the next spin."""
        return [], False

    def move(self, state: State, won: bool, table: Table, wager: Wager) -> tuple[State, bool]:
        """The state after a bet that was won or lost."""
        return state, False

    def saw(self, state: State, table: Table, spin: Spin) -> tuple[State, bool]:
        """The state after a spin, whether or not it was bet on."""
        return state, False

    def restarted(self, state: State, table: Table) -> State:
        """The state after `--at-max restart`."""

    def at_start(self, state: State) -> bool:
        """Whether `--after` makes the system wait in this state."""

    def described(self, state: State) -> str:
        """The state as a trace shows it."""

    def why_idle(self, state: State) -> Remark:
        """A sentence that says why it bets nothing in this state."""
        return Remark("follow.why.watches")

    def step_of(self, state: State) -> int | None:
        """The number of the step that the state is in, counting from 1, if the system has steps."""
        return None

    def not_taken(self, state: State, problem: Remark) -> Refusal:
        """The error to raise when the house does not take the bets of this state."""

    def examples(self) -> Iterable[tuple[State, Bets]]:
        """States and their bets that are known without playing, so that they can be checked against the limits."""
        return ()


def _size(value: object) -> int:
    if not isinstance(value, tuple | frozenset):
        return 1
    return len(value) if set(map(type, value)) <= {int} else sum(map(_size, value))
