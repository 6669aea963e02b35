"""The bets of a steps file that move, such as `latest colour`, and what a session must remember for each."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, NamedTuple

from croupier.rules import patterns
from croupier.rules.layout import layout
from croupier.rules.patterns import Pattern
from croupier.rules.wheel import Pocket, Wheel

_COLOURS = ("red", "black")
_DOZENS, _COLUMNS = (tuple(f"{kind} {nth}" for nth in (1, 2, 3)) for kind in ("dozen", "column"))


class Memory(NamedTuple):
    """What is remembered at the start, and how a pocket changes it, given which of `among` it is in, if any."""

    among: tuple[str, ...]
    start: Hashable
    after: Callable[[Any, Pocket, str | None], Hashable]


class Moving(NamedTuple):
    """`positions` names where its `chips` go, from what its `memory` holds."""

    chips: int
    memory: Memory
    positions: Callable[[Wheel, Any], tuple[str, ...]]


def _latest(among: tuple[str, ...]) -> Memory:
    return Memory(among, None, lambda held, _pocket, hit: hit or held)


def _by_sleep(among: tuple[str, ...]) -> Memory:
    """In order, with the one that has gone longest without a hit first."""
    return Memory(among, among, lambda order, _pocket, hit: tuple(sorted(order, key=lambda name: name == hit)))


def _itself(memory: Memory) -> Moving:
    return Moving(1, memory, lambda _wheel, held: (held,))


def _others(memory: Memory) -> Moving:
    among = memory.among
    return Moving(len(among) - 1, memory, lambda _wheel, held: tuple(name for name in among if name != held))


_COLOUR, _DOZEN, _COLUMN = map(_latest, (_COLOURS, _DOZENS, _COLUMNS))
_POCKET = Memory((), None, lambda _held, pocket, _hit: pocket)

MOVING = {
    "latest colour": _itself(_COLOUR),
    "latest dozen": _itself(_DOZEN),
    "latest column": _itself(_COLUMN),
    "other colour": _others(_COLOUR),
    "other dozens": _others(_DOZEN),
    "other columns": _others(_COLUMN),
    "latest number": _itself(_POCKET),
    "latest neighbours": Moving(5, _POCKET, lambda wheel, held: wheel.around(held, patterns.USUAL_WIDTH)),
    "sleeping dozen": Moving(1, _by_sleep(_DOZENS), lambda _wheel, order: order[:1]),
    "sleeping column": Moving(1, _by_sleep(_COLUMNS), lambda _wheel, order: order[:1]),
}


class Tracker(NamedTuple):
    """A memory as a table. It holds `values[n]`, with n at first 0, and a pocket takes n to `onward[n][pocket]`."""

    values: list[Hashable]
    onward: list[dict[Pocket, int]]


@cache
def tracker(wheel: Wheel, memory: Memory) -> Tracker:
    positions = [layout(wheel)[name] for name in memory.among]
    values, onward = [memory.start], []
    for value in values:
        row = {}
        for pocket in wheel.pockets:
            after = memory.after(value, pocket, next((each.name for each in positions if pocket in each.pockets), None))
            if after not in values:
                values.append(after)
            row[pocket] = values.index(after)
        onward.append(row)
    return Tracker(values, onward)


@cache
def meanings(wheel: Wheel, name: str) -> tuple[Pattern | None, ...]:
    """A moving bet's chips for each value of its tracker, or None where it has no meaning yet."""
    moving = MOVING[name]

    def pattern(value: Hashable) -> Pattern:
        return Pattern(name, tuple((layout(wheel)[each], 1) for each in moving.positions(wheel, value)))

    return tuple(None if value is None else pattern(value) for value in tracker(wheel, moving.memory).values)
