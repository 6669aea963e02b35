"""The bets of a steps file that move, such as `latest colour` and `hottest dozen in 37`.

Most depend on a small `Memory`, such as the latest dozen, which `tracker` turns into a table. The hot and cold bets
depend on a window of past spins, and are each a `Ranking`. `past.py` keeps both up to date during a session.
"""

import re
from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, NamedTuple

from croupier.rules import patterns
from croupier.rules.layout import Position, inside_name, layout
from croupier.rules.patterns import Pattern
from croupier.rules.wheel import Pocket, Wheel, number_of

LONGEST_WINDOW = 1000


def _rows(width: int) -> tuple[str, ...]:
    return tuple(inside_name([str(first + nth) for nth in range(width)]) for first in range(1, 37, width))


# The ways to divide the numbers 1 to 36 into equal groups, lowest first.
GROUPS = {
    "colour": ("red", "black"),
    "half": ("low", "high"),
    "parity": ("odd", "even"),
    "dozen": ("dozen 1", "dozen 2", "dozen 3"),
    "column": ("column 1", "column 2", "column 3"),
    "street": _rows(3),
    "six-line": _rows(6),
}
RANKED_KINDS = ("number", "street", "six-line", "dozen", "column", "colour")


class Memory(NamedTuple):
    """Something that a session remembers. `after` is given the old value, the pocket, and its group of `among`."""

    among: tuple[str, ...]
    start: Hashable
    after: Callable[[Any, Pocket, str | None], Hashable]


class Moving(NamedTuple):
    """A bet that depends on a memory. `positions` says where its `chips` go, given what the memory holds."""

    chips: int
    memory: Memory
    positions: Callable[[Wheel, Any], tuple[str, ...]]


class Ranking(NamedTuple):
    """The bet on the `chips` groups of a `kind` that had the most, or the fewest, hits in the last `span` spins."""

    hottest: bool
    chips: int
    kind: str
    span: int

    def __str__(self) -> str:
        groups = f"{self.chips} {self.kind}s" if self.chips > 1 else self.kind
        return f"{'hottest' if self.hottest else 'coldest'} {groups} in {self.span}"


@cache
def _latest(kind: str) -> Memory:
    return Memory(GROUPS[kind], None, lambda held, _pocket, hit: hit or held)


def _itself(kind: str) -> Moving:
    return Moving(1, _latest(kind), lambda _wheel, held: (held,))


def _others(kind: str) -> Moving:
    among = GROUPS[kind]
    return Moving(len(among) - 1, _latest(kind), lambda _wheel, held: tuple(name for name in among if name != held))


def _sleeping(kind: str) -> Moving:
    """The memory holds the groups in order, with the one that has gone longest without a hit first."""
    among = GROUPS[kind]
    memory = Memory(among, among, lambda order, _pocket, hit: tuple(sorted(order, key=lambda name: name == hit)))
    return Moving(1, memory, lambda _wheel, order: order[:1])


_POCKET = Memory((), None, lambda _held, pocket, _hit: pocket)

MOVING = {
    **{f"latest {kind}": _itself(kind) for kind in GROUPS},
    **{f"other {kind}": _others(kind) for kind in ("colour", "half", "parity")},
    **{f"other {kind}s": _others(kind) for kind in ("dozen", "column")},
    "latest number": Moving(1, _POCKET, lambda _wheel, held: (held,)),
    "latest neighbours": Moving(5, _POCKET, lambda wheel, held: wheel.around(held, patterns.USUAL_WIDTH)),
    **{f"sleeping {kind}": _sleeping(kind) for kind in ("dozen", "column")},
}

# These two match text in the form that `plain` gives. The second finds the moving bets that format 1 lacks.
RANKING = re.compile(
    r"\b(hottest|coldest) (?:([0-9]{1,9}) )?(number|street|six line|dozen|column|colou?r)s?"
    r"(?: (?:in|of) (?:the )?(?:last |latest )?([0-9]{1,9})(?: spins)?)?\b"
)
LATER_BETS = re.compile(r"\b(hottest|coldest|(latest|other) (street|six line|half|parity))\b")


@cache
def groups_of(wheel: Wheel, kind: str) -> tuple[Position, ...]:
    """The positions that a ranking chooses among. A tie goes to the earliest of them."""
    names = sorted(wheel.pockets, key=number_of) if kind == "number" else GROUPS[kind]
    return tuple(layout(wheel)[name] for name in names)


class Tracker(NamedTuple):
    """A memory as a state machine. State n stands for `values[n]`, and a pocket leads to `onward[n][pocket]`."""

    values: list[Hashable]
    onward: list[dict[Pocket, int]]


@cache
def tracker(wheel: Wheel, memory: Memory) -> Tracker:
    """Every value that the memory can reach. It starts in state 0."""
    group_of = {pocket: name for name in memory.among for pocket in layout(wheel)[name].pockets}
    values, onward = [memory.start], []
    for value in values:
        row = {}
        for pocket in wheel.pockets:
            after = memory.after(value, pocket, group_of.get(pocket))
            if after not in values:
                values.append(after)
            row[pocket] = values.index(after)
        onward.append(row)
    return Tracker(values, onward)


@cache
def meanings(wheel: Wheel, name: str) -> tuple[Pattern | None, ...]:
    """A moving bet's chips for each state of its tracker, or `None` where it has no meaning yet."""
    moving = MOVING[name]

    def pattern(value: Hashable) -> Pattern:
        return Pattern(name, tuple((layout(wheel)[each], 1) for each in moving.positions(wheel, value)))

    return tuple(None if value is None else pattern(value) for value in tracker(wheel, moving.memory).values)
