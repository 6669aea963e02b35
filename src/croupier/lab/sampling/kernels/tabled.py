"""The table kernel: looks up two spins at a time, with no branch that depends on the wheel. See sampling/leaps.py."""

from typing import TYPE_CHECKING, Any

from numba import uint64

if TYPE_CHECKING:
    from croupier.lab.play.draws import BITS, DIGITS
    from croupier.lab.sampling.constants import (
        CHANGE,
        DIP,
        GOAL,
        LOSSES_AFTER,
        LOSSES_BEFORE,
        NEED,
        NEXT,
        NO_WIN,
        OVER_MAXIMUM,
        RISE,
        RUIN,
        SLIP,
        SPINS,
        STAKED,
        SURRENDER,
    )
    from croupier.lab.sampling.kernels.draws import FRACTION, Array, draw, fair_bounds, inlined, open_stream


@inlined
def advance(leaps: "Array", at: int, figures: tuple[int, ...]) -> Any:
    """The figures after a leap. A fall or a losing run that is still going on is counted by the next one."""
    staked, below_peak, drawdown, losses, losing_run, over_maximum = figures
    return (
        staked + leaps[at + uint64(STAKED)],
        max(below_peak - leaps[at + uint64(CHANGE)], leaps[at + uint64(SLIP)]),
        max(drawdown, below_peak + leaps[at + uint64(DIP)]),
        (losses & leaps[at + uint64(NO_WIN)]) + leaps[at + uint64(LOSSES_AFTER)],
        max(losing_run, losses + leaps[at + uint64(LOSSES_BEFORE)]),
        over_maximum | leaps[at + uint64(OVER_MAXIMUM)],
    )


def play(
    out: "Array", key: int, first: int, limit: int, options: "Array", leaps: "Array", ones: "Array", twos: "Array"
) -> None:
    """Play session `first + n` into column n of `out`."""
    opening, goal, size = options[0], options[1], len(ones)
    span, least = fair_bounds(size)
    for column in range(out.shape[1]):
        counter, node, bankroll, left = open_stream(key, first + column), 0, opening, limit
        figures: tuple[int, ...] = (0, 0, 0, 0, 0, 0)
        going, fraction = True, 0
        while going:
            counter, fraction = draw(counter, span, least)
            for _ in range(DIGITS // 2):
                both = fraction * (size * size)
                at = uint64(node + twos[uint64(both) >> uint64(BITS)])
                if bankroll < leaps[at + uint64(NEED)] or bankroll + leaps[at + uint64(RISE)] >= goal or left < 2:
                    going = False
                    break
                figures = advance(leaps, at, figures)
                node, bankroll = leaps[at + uint64(NEXT)], bankroll + leaps[at + uint64(CHANGE)]
                fraction, left = both & FRACTION, left - 2
        # The session ends within these two spins, so they are taken singly.
        ending, last_over_maximum = SPINS, 0
        while bankroll < goal and left:
            fraction = (fraction & FRACTION) * size
            at = uint64(node + ones[uint64(fraction) >> uint64(BITS)])
            if bankroll < leaps[at + uint64(NEED)]:
                ending, last_over_maximum = RUIN, leaps[at + uint64(OVER_MAXIMUM)]
                break
            figures = advance(leaps, at, figures)
            node, bankroll, left = leaps[at + uint64(NEXT)], bankroll + leaps[at + uint64(CHANGE)], left - 1
        staked, below_peak, drawdown, losses, losing_run, over_maximum = figures
        out[0, column], out[1, column] = bankroll + leaps[uint64(node + SURRENDER)], limit - left
        out[2, column], out[3, column], out[4, column] = staked, max(drawdown, below_peak), max(losing_run, losses)
        out[5, column], out[6, column] = over_maximum | last_over_maximum, GOAL if bankroll >= goal else ending
