"""The table kernel: looks up several spins at a time, and never branches on the wheel. See sampling/lookup.py."""

from typing import TYPE_CHECKING, Any

from numba import uint64

if TYPE_CHECKING:
    from croupier.lab.play.draws import BITS, DIGITS
    from croupier.lab.sampling.constants import (
        CHANGE,
        DIP,
        ENDING,
        FALL,
        GOAL,
        HIT_MAXIMUM,
        LOSSES_AFTER,
        LOSSES_BEFORE,
        LOSSES_WITHIN,
        NEED,
        NEXT,
        NO_WIN,
        RISE,
        RUIN,
        SLIP,
        SPINS,
        SPUN,
        STAKED,
        STOPPED,
        SURRENDER,
    )
    from croupier.lab.sampling.kernels.draws import FRACTION, Array, draw, fair_bounds, inlined, open_streams

    # The compiler supplies these.
    ROW_SPINS, TRACKED = 4, 0


@inlined
def advance(rows: "Array", at: int, figures: tuple[int, ...]) -> Any:
    """The figures after a row."""
    staked, below_peak, drawdown, losses, losing_run, hit_maximum = figures
    return (
        staked + rows[at + uint64(STAKED)],
        max(below_peak - rows[at + uint64(CHANGE)], rows[at + uint64(SLIP)]),
        max(drawdown, max(below_peak + rows[at + uint64(DIP)], rows[at + uint64(FALL)])),
        (losses & rows[at + uint64(NO_WIN)]) + rows[at + uint64(LOSSES_AFTER)],
        max(losing_run, max(losses + rows[at + uint64(LOSSES_BEFORE)], rows[at + uint64(LOSSES_WITHIN)])),
        hit_maximum | rows[at + uint64(HIT_MAXIMUM)],
    )


def play(
    out: "Array",
    key: int,
    first: int,
    limit: int,
    options: "Array",
    rows: "Array",
    ones: "Array",
    twos: "Array",
) -> None:
    """Play session `first + n` into column n of `out`."""
    opening, goal, floor, size = options[0], options[1], options[2], len(ones)
    pairs = size * size
    span, least = fair_bounds(size)
    open_streams(out, key, first, span, least)
    for column in range(out.shape[1]):
        counter, fraction, node, bankroll, left = uint64(out[0, column]), out[1, column], 0, opening, limit
        figures: tuple[int, ...] = (0, 0, 0, 0, 0, 0)
        going = True
        while going:
            for _ in range(DIGITS // ROW_SPINS):
                rest, offset = fraction, 0
                for nth in range(ROW_SPINS // 2):
                    rest = (rest & FRACTION) * pairs
                    offset += twos[uint64(nth * pairs) + (uint64(rest) >> uint64(BITS))]
                at = uint64(node + offset)
                going = left >= ROW_SPINS
                if not TRACKED:
                    going &= bankroll >= rows[at + uint64(NEED)] and bankroll + rows[at + uint64(RISE)] < goal
                if going:
                    figures = advance(rows, at, figures)
                    node, bankroll = rows[at + uint64(NEXT)], bankroll + rows[at + uint64(CHANGE)]
                    fraction, left = rest & FRACTION, left - (rows[at + uint64(SPUN)] if TRACKED else ROW_SPINS)
                    going = not TRACKED or rows[uint64(node + ENDING)] == SPINS
                if not going:
                    break
            if going:
                counter, fraction = draw(counter, span, least)
        ending, last_hit_maximum = SPINS, 0
        if TRACKED and left:
            ending, last_hit_maximum = rows[uint64(node + ENDING)], rows[uint64(node + HIT_MAXIMUM)]
        # If the session is not over, it ends within the next row, so those spins are taken singly.
        while ending == SPINS and bankroll < goal and left and (bankroll > floor or rows[uint64(node + SURRENDER)]):
            fraction = (fraction & FRACTION) * size
            at = uint64(node + ones[uint64(fraction) >> uint64(BITS)])
            if bankroll < rows[at + uint64(NEED)]:
                ending, last_hit_maximum = RUIN, rows[at + uint64(HIT_MAXIMUM)]
                break
            figures = advance(rows, at, figures)
            node, bankroll, left = rows[at + uint64(NEXT)], bankroll + rows[at + uint64(CHANGE)], left - 1
        if bankroll <= floor and not rows[uint64(node + SURRENDER)]:
            ending = STOPPED
        staked, _, drawdown, _, losing_run, hit_maximum = figures
        out[0, column], out[1, column] = bankroll + rows[uint64(node + SURRENDER)], limit - left
        out[2, column], out[3, column], out[4, column] = staked, drawdown, losing_run
        out[5, column], out[6, column] = hit_maximum | last_hit_maximum, GOAL if bankroll >= goal else ending
