"""The bets that could profit from a biased wheel, and what they return.

An audit knows no house, so it assumes the usual payouts, with zero losing every outside bet.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from croupier.rules.layout import Kind, Position, layout
from croupier.rules.wheel import Wheel

STRAIGHT_RETURNS = Kind.STRAIGHT.usually_pays + 1
"""What a winning chip on one number brings back. A pocket that comes up more than once in so many beats the house."""
_NEIGHBOURS = (1, 2, 4, 6)
SECTOR_WIDTHS = tuple(2 * each + 1 for each in _NEIGHBOURS)


@dataclass(frozen=True, eq=False)
class Bet:
    """A bet in the notation. `covers` marks its pockets, clockwise, and a win brings back `returns` times the stake."""

    name: str
    covers: NDArray[np.bool_]
    returns: float


@cache
def bets_on(wheel: Wheel) -> dict[str, Bet]:
    """Every position of the layout, and every sector of the wheel, by name."""
    bets = [
        Bet(name, np.isin(wheel.pockets, list(position.pockets)), position.kind.usually_pays + 1)
        for name, position in layout(wheel).items()
    ]
    for pocket in wheel.pockets:
        for each_side in _NEIGHBOURS:
            sector = wheel.around(pocket, each_side)
            name = f"neighbours {pocket} by {each_side}"
            bets.append(Bet(name, np.isin(wheel.pockets, sector), STRAIGHT_RETURNS / len(sector)))
    return {bet.name: bet for bet in bets}


@cache
def coverage(wheel: Wheel) -> NDArray[np.bool_]:
    """A row for each of `bets_on(wheel)`, so that `coverage(wheel) @ counts` is how often each bet won."""
    return np.array([bet.covers for bet in bets_on(wheel).values()])


def even_chances(wheel: Wheel) -> list[Position]:
    """The six even chances, each next to its opposite."""
    return [position for position in layout(wheel).values() if position.kind is Kind.EVEN_CHANCE]
