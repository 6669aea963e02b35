"""The kernel of the table engine. sampling/lookup.py explains the table, with an example.

It looks up several spins at a time, and never branches on a pocket, so the processor has no wrong guesses to undo.
"""

from typing import TYPE_CHECKING, Any

from numba import int64, uint64

if TYPE_CHECKING:
    from croupier.lab.compiler.constants import (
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
        ROW_WIDTH,
        RUIN,
        SLIP,
        SPINS,
        SPUN,
        STAKED,
        STOPPED,
        SURRENDER,
    )
    from croupier.lab.compiler.kernels.draws import FRACTION, Array, called, draw, inlined, open_streams, wheel_terms
    from croupier.lab.compiler.kernels.pointers import Memory, scratch
    from croupier.lab.play.draws import BITS, DIGITS

    # The compiler supplies these.
    ROW_SPINS, TRACKED = 4, 0

# The most words drawn ahead.
STRETCH = 16


@inlined
def advance(rows: "Array", at: int, figures: tuple[int, ...]) -> Any:
    """A session's figures after the row at `at`."""
    staked, below_peak, drawdown, losses, losing_run, hit_maximum = figures
    return (
        staked + rows[at + uint64(STAKED)],
        max(below_peak - rows[at + uint64(CHANGE)], rows[at + uint64(SLIP)]),
        max(drawdown, max(below_peak + rows[at + uint64(DIP)], rows[at + uint64(FALL)])),
        (losses & rows[at + uint64(NO_WIN)]) + rows[at + uint64(LOSSES_AFTER)],
        max(losing_run, max(losses + rows[at + uint64(LOSSES_BEFORE)], rows[at + uint64(LOSSES_WITHIN)])),
        hit_maximum | rows[at + uint64(HIT_MAXIMUM)],
    )


@inlined
def row_of_spins(twos: "Array", pairs: int, fraction: int) -> tuple[int, int]:
    """The offset of the row for a fraction's first digits, and what is left of the fraction."""
    number = 0
    for nth in range(ROW_SPINS // 2):
        fraction *= pairs
        number += twos[uint64(nth * pairs + (fraction >> BITS))]
        fraction &= FRACTION
    return number * ROW_WIDTH, fraction


@called
def play_row(rows: "Array", offsets: Memory, count: int, goal: int, node: int, bankroll: int, figures: Any) -> Any:
    """Take rows until the session would end within one. It is not inlined, so that its values stay in registers."""
    taken = 0
    while taken < count:
        at = uint64(node + offsets[taken])
        if bankroll < rows[at + uint64(NEED)] or bankroll + rows[at + uint64(RISE)] >= goal:
            break
        figures = advance(rows, at, figures)
        node, bankroll, taken = rows[at + uint64(NEXT)], bankroll + rows[at + uint64(CHANGE)], taken + 1
    return taken, node, bankroll, figures


def play(
    out: "Array",
    key: int,
    first: int,
    limit: int,
    options: "Array",
    rows: "Array",
    ones: "Array",
    twos: "Array",
    repeats: "Array",
) -> int:
    """Play session `first + n` into column n of `out`, and give the number of columns filled.

    `options` has the opening bankroll, the goal and the floor, and then the alias table of a wheel that is not fair.
    If there is room for `repeats`, sessions that end in the same first row share a column, and are counted there.
    """
    merging, filled = TRACKED and len(repeats) > 0 and limit >= ROW_SPINS, 0
    columns = repeats[out.shape[1] :]
    opening, goal, floor, size = options[0], options[1], options[2], len(ones)
    pairs, offsets, fractions = size * size, scratch(), scratch()
    span, least = wheel_terms(size, options[3:])
    open_streams(out, key, first, span, least)
    for column in range(out.shape[1]):
        counter, fraction, node, bankroll, left = uint64(out[0, column]), out[1, column], 0, opening, limit
        figures: tuple[int, ...] = (int64(0), int64(0), int64(0), int64(0), int64(0), int64(0))
        going, words = True, 2
        if merging:
            offset = row_of_spins(twos, pairs, fraction)[0]
            row = uint64(offset // ROW_WIDTH)
            if columns[row]:
                repeats[uint64(columns[row] - 1)] += 1
                continue
            if rows[uint64(rows[uint64(offset + NEXT)] + ENDING)] != SPINS:
                columns[row] = filled + 1
        while TRACKED and going:
            for _ in range(DIGITS // ROW_SPINS):
                offset, rest = row_of_spins(twos, pairs, fraction)
                at, going = uint64(node + offset), left >= ROW_SPINS
                if going:
                    figures = advance(rows, at, figures)
                    node, bankroll = rows[at + uint64(NEXT)], bankroll + rows[at + uint64(CHANGE)]
                    fraction, left = rest, left - rows[at + uint64(SPUN)]
                    going = rows[uint64(node + ENDING)] == SPINS
                if not going:
                    break
            if going:
                counter, fraction = draw(counter, span, least)
        # The spins are drawn several words ahead, so that the processor can work on several at once.
        while not TRACKED and going:
            count = 0
            for _ in range(min(words, left // DIGITS + 1)):
                for _ in range(DIGITS // ROW_SPINS):
                    fractions[count] = fraction
                    offsets[count], fraction = row_of_spins(twos, pairs, fraction)
                    count += 1
                counter, fraction = draw(counter, span, least)
            taken, node, bankroll, figures = play_row(
                rows, offsets, min(count, left // ROW_SPINS), goal, node, bankroll, figures
            )
            left, going, words = left - taken * ROW_SPINS, taken == count, min(4 * words, STRETCH)
            if not going:
                fraction = fractions[taken]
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
        out[0, filled], out[1, filled] = bankroll + rows[uint64(node + SURRENDER)], limit - left
        out[2, filled], out[3, filled], out[4, filled] = staked, drawdown, losing_run
        out[5, filled], out[6, filled] = hit_maximum | last_hit_maximum, GOAL if bankroll >= goal else ending
        filled += 1
    return filled
