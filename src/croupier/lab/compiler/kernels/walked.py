"""The kernel of the walking engine. sampling/walk.py explains the array that it walks, with an example."""

from typing import TYPE_CHECKING

from numba import uint64

if TYPE_CHECKING:
    from croupier.lab.compiler.constants import (
        COST,
        DECIDES,
        DUE_ROW,
        ENDING_ROW,
        GOAL,
        LARGEST_STAKE_ROW,
        LEAVING,
        MOVES_BY,
        OVER,
        OWED,
        PLACED,
        RUIN,
        SHORT,
        SPINS,
        STOPPED,
        STOPS_AT,
        UNDER_MARK,
        UNEXPLORED,
        UNPLAYED,
    )
    from croupier.lab.compiler.kernels.draws import FRACTION, Array, draw, luck_of_spin, lucky_stream, mix, wheel_terms
    from croupier.lab.compiler.kernels.pointers import pointer
    from croupier.lab.play.draws import BITS, DIGITS, GAMMA

    # The compiler supplies this.
    LUCKY = 1


def play(
    out: "Array",
    key: int,
    first: int,
    limit: int,
    options: "Array",
    nodes: "Array",
    edges: "Array",
    shorts: "Array",
    bounds: "Array",
) -> None:
    """Play session `first + n` into each column n of `out` that is UNPLAYED.

    A session that comes to an unexplored node stays UNPLAYED, with its bankroll and that node in its first two rows.
    `options` has the opening bankroll, the goal, the cost of a unit and the most that the mark rises to with the peak.
    Then comes the alias table of a wheel that is not fair. `edges` has each pocket's edge, and then the same again for
    each of the odds that a lucky number can have.
    """
    opening, goal, unit, highest_mark = options[0], options[1], options[2], options[3]
    graph, edge_of, size = pointer(nodes), pointer(edges), len(edges) // len(bounds)
    span, least = wheel_terms(size, options[4:])
    is_detailed = out.shape[0] > LARGEST_STAKE_ROW
    for column in range(out.shape[1]):
        if out[ENDING_ROW, column] != UNPLAYED:
            continue
        counter, fraction = draw(mix(key + uint64(first + column) * uint64(GAMMA)), span, least)
        stream = lucky_stream(key, first + column)
        bankroll = peak = lowest = opening
        node = spins = staked = due = drawdown = losses = losing_run = hit_maximum = largest_stake = 0
        ending = SPINS
        while bankroll < goal and bankroll > graph[node + STOPS_AT] and spins < limit:
            hit_maximum |= graph[node + OVER]
            if bankroll < graph[node + COST]:
                short = graph[node + SHORT]
                if short == UNEXPLORED or (short and not shorts[short + bankroll // unit]):
                    ending = UNPLAYED
                    break
                if short:
                    node = shorts[short + bankroll // unit]
                if bankroll < graph[node + COST]:
                    ending = RUIN
                    break
            staked, due = staked + graph[node + PLACED], due + graph[node + OWED]
            if is_detailed:
                largest_stake = max(largest_stake, graph[node + PLACED])
            fraction = (fraction & FRACTION) * size
            luck = luck_of_spin(stream, spins, pointer(bounds)) if LUCKY else 0
            edge = node + edge_of[(fraction >> BITS) + luck * size]
            bankroll += graph[edge + MOVES_BY]
            mark = min(peak, highest_mark)
            node = graph[edge + UNDER_MARK + (bankroll >= mark) + (bankroll > mark)]
            peak = max(peak, bankroll)
            drawdown = max(drawdown, peak - bankroll)
            if is_detailed:
                lowest = min(lowest, bankroll)
            # DECIDES is 0 for a win, -1 for a loss and -2 for neither, so this counts the run without a branch.
            losses = (losses + (graph[edge + DECIDES] & 1)) & (graph[edge + DECIDES] >> 1)
            losing_run = max(losing_run, losses)
            spins += 1
            if spins & (DIGITS - 1) == 0:
                counter, fraction = draw(counter, span, least)
        if ending == UNPLAYED:
            out[0, column], out[1, column] = bankroll, node
            continue
        if ending == SPINS:
            ending = GOAL if bankroll >= goal else STOPPED if bankroll <= graph[node + STOPS_AT] else SPINS
        out[0, column], out[1, column], out[2, column] = bankroll + graph[node + LEAVING], spins, staked
        out[3, column], out[4, column], out[5, column], out[6, column] = drawdown, losing_run, hit_maximum, ending
        if out.shape[0] > DUE_ROW:
            out[DUE_ROW, column] = due
        if is_detailed:
            out[9, column], out[10, column], out[11, column] = largest_stake, peak, lowest
