"""The walking kernel: a system as a graph, with no branch on the wheel. See sampling/walk.py."""

from typing import TYPE_CHECKING

from numba import uint64

if TYPE_CHECKING:
    from croupier.lab.compiler.constants import (
        COST,
        DECIDES,
        DUE_ROW,
        GOAL,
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
        UNDER_PEAK,
    )
    from croupier.lab.compiler.kernels.arithmetic import pointer
    from croupier.lab.compiler.kernels.draws import FRACTION, Array, draw, fair_bounds, open_streams
    from croupier.lab.play.draws import BITS, DIGITS


def play(out: "Array", key: int, first: int, limit: int, options: "Array", nodes: "Array", edges: "Array") -> None:
    """Play session `first + n` into column n of `out`. `edges` has each pocket's edge, counted from its node.

    `options` has the opening bankroll, the goal, what a unit costs, and the length of a node with its edges.
    """
    opening, goal, size = options[0], options[1], len(edges)
    graph, edge_of = pointer(nodes), pointer(edges)
    span, least = fair_bounds(size)
    open_streams(out, key, first, span, least)
    for column in range(out.shape[1]):
        counter, fraction, bankroll, peak = uint64(out[0, column]), out[1, column], opening, opening
        node = spins = staked = due = drawdown = losses = losing_run = hit_maximum = 0
        ending = SPINS
        while bankroll < goal and bankroll > graph[node + STOPS_AT] and spins < limit:
            hit_maximum |= graph[node + OVER]
            if bankroll < graph[node + COST]:
                if graph[node + SHORT]:
                    node = graph[node + SHORT] + bankroll // options[2] * options[3]
                if bankroll < graph[node + COST]:
                    ending = RUIN
                    break
            staked, due = staked + graph[node + PLACED], due + graph[node + OWED]
            fraction = (fraction & FRACTION) * size
            edge = node + edge_of[fraction >> BITS]
            bankroll += graph[edge + MOVES_BY]
            node = graph[edge + UNDER_PEAK + (bankroll >= peak) + (bankroll > peak)]
            peak = max(peak, bankroll)
            drawdown = max(drawdown, peak - bankroll)
            # DECIDES is 0 for a win. Otherwise it is all ones, but for its lowest bit unless the bet was lost.
            losses = (losses + (graph[edge + DECIDES] & 1)) & (graph[edge + DECIDES] >> 1)
            losing_run = max(losing_run, losses)
            spins += 1
            if spins & (DIGITS - 1) == 0:
                counter, fraction = draw(counter, span, least)
        if ending == SPINS:
            ending = GOAL if bankroll >= goal else STOPPED if bankroll <= graph[node + STOPS_AT] else SPINS
        out[0, column], out[1, column], out[2, column] = bankroll + graph[node + LEAVING], spins, staked
        out[3, column], out[4, column], out[5, column], out[6, column] = drawdown, losing_run, hit_maximum, ending
        if out.shape[0] > DUE_ROW:
            out[DUE_ROW, column] = due
