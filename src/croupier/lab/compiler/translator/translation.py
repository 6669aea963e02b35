"""Translates a system in Python into the kernels' language. It either keeps Python's meaning or declines.

The output defines `start`, `restart`, `at_start` and each of the system's methods, as functions of the memory. This

    def lost(self, table, wager):
        self.line.append(wager.units)

becomes, where the list is the first attribute of the state,

    def lost(memory):
        t_1 = memory[STATE + 0]
        t_2 = memory[UNITS]
        append(memory, (t_1 - OBJECT), whole(t_2))

There are two ways to fall back on Python. What the translator does not take makes it decline the whole system, with
the line and the reason. And wherever the output could part from Python as it runs, such as when a number overflows or
an index is out of range, the kernel gives up, and that one session is played in Python.

`passes.py` drives the work, and `statements.py`, `calls.py` and `expressions.py` walk the syntax tree. The other
modules translate single operations on `Value`s, whose types are inferred as `values.py` explains.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from croupier.lab.systems.definition import Definition
from croupier.lab.systems.strategy import Strategy
from croupier.remark import Remark


class Question(NamedTuple):
    """A function of some scalars, which the kernel asks Python to work out: see `compiler/answers.py`."""

    function: Callable[..., Any]
    arity: int


@dataclass(frozen=True, slots=True)
class Translation:
    """A system in the kernels' language, or else the `obstacle` to that. A steps file needs no `source`.

    `pool` belongs in the memory from POOL on. It has the starting state, so other starting values give the same source.
    """

    obstacle: Remark | None = None
    source: str = ""
    pool: tuple[int, ...] = ()
    texts: tuple[str, ...] = ("",)
    questions: tuple[Question, ...] = ()
    reads_money: bool = True
    """Whether it must be shown the bankroll and the peak."""
    throws_dice: bool = False
    stops: bool = True
    bets_change_state: bool = False
    """Whether `bets` may add a key to a `defaultdict`, so that it must be called only once for each spin."""


_translations: WeakKeyDictionary[Definition, Translation] = WeakKeyDictionary()


def translation_of(system: Strategy) -> Translation:
    if not isinstance(system, Definition):
        return Translation()
    if system not in _translations:
        # Many runs translate nothing, and so need not load the translator.
        from croupier.lab.compiler.translator.passes import translated

        _translations[system] = translated(system)
    return _translations[system]
