"""A system with few standings, as a graph of what each pocket does from each.

A node has the COST of its turn, what is PLACED, what is OWED to the house, whether it was OVER a maximum, the bankroll
that it STOPS_AT and what LEAVING brings from prison. An edge has what the bankroll MOVES_BY, how it DECIDES the bet,
and where it leads. The peak is no part of a node: an edge has one node for a bankroll that is then UNDER_PEAK, one for
AT_PEAK and one for OVER_PEAK. Where a bankroll that is SHORT of the cost goes all in, a node leads to a row of others:
its turn with no units left, with one, and so on.
"""

from typing import NamedTuple

import numpy as np

from croupier.lab.compiler import constants as c
from croupier.lab.figures import Array
from croupier.lab.play.referee import CEILING, Referee, Standing, Turn, surrendered
from croupier.lab.systems.stepping import Stepping
from croupier.rules.refusal import Refusal

# Beyond this the graph takes longer to make than it saves.
MOST_EDGES, MOST_EDGES_IN_PYTHON = 25_000, 4_000


class Walk(NamedTuple):
    """The nodes, each followed by its edges, and for each pocket the offset of its edge. Nodes are `stride` apart."""

    nodes: Array
    edges: Array
    stride: int


def walk(referee: Referee, limit: int) -> Walk | None:
    """None if there are too many standings, or if anything else decides the bets."""
    try:
        return _walk(referee, limit)
    except (Refusal, OverflowError):
        # No real session may ever get to that standing.
        return None


def _walk(referee: Referee, limit: int) -> Walk | None:
    plan, pockets = referee.plan, referee.plan.house.wheel.pockets
    if not referee.blind or plan.translation.measures_peak or plan.translation.throws_dice:
        return None
    most, cost = MOST_EDGES if isinstance(plan.system, Stepping) else MOST_EDGES_IN_PYTHON, plan.unit.cost
    turns, numbers, heads, edges, found = [(referee.start, CEILING)], {referee.start: 0}, [], [], 0

    def number(standing: Standing) -> int:
        standing = standing._replace(below=0)
        if standing not in numbers:
            numbers[standing] = len(turns)
            turns.append((standing, CEILING))
        return numbers[standing]

    for standing, bankroll in turns:
        stopped = standing.stopped and not standing.held
        turn = Turn(standing) if stopped else referee.turn(standing, bankroll)
        shortfalls = range(0, turn.need, cost) if plan.all_in and bankroll == CEILING else ()
        # Nearly every node has two edges or more.
        if max(found, 2 * (len(turns) + len(shortfalls))) > most:
            return None
        ends = [referee.floor(standing), surrendered(standing), len(turns) if shortfalls else 0]
        heads.append([turn.need, turn.units * cost, turn.due, turn.hit_maximum, *ends])
        turns += [(standing, left) for left in shortfalls]
        onward = {pocket: [0] * c.EDGE for pocket in pockets}
        for alike, step in () if stopped or turn.need > bankroll else referee.steps(_below(turn, CEILING), CEILING):
            decides = -2 if not step.net else 0 if step.net > 0 else -1
            edge, found = [step.change, decides, *[number(step.standing)] * 3], found + 1
            onward |= {pocket: edge.copy() for pocket in alike}
            # Only a spin that loses nothing can end at the peak or over it.
            for at, below in ((c.AT_PEAK, step.change), (c.OVER_PEAK, step.change - 1)):
                if below >= 0 and plan.translation.reads_peak:
                    for some, other in referee.steps(_below(turn, below), CEILING, alike):
                        for pocket in some:
                            onward[pocket][at] = number(other.standing)
        edges.append(list(onward.values()))
    largest = max(max(head[c.PLACED] * max(plan.house.pays.values()), abs(head[c.OWED])) for head in heads)
    if largest * limit >= CEILING // 2:
        return None
    by_pocket = np.array(edges, np.int64)
    kinds: dict[bytes, int] = {}
    kind_of = [kinds.setdefault(by_pocket[:, nth].tobytes(), len(kinds)) for nth in range(len(pockets))]
    by_kind = by_pocket[:, [kind_of.index(kind) for kind in range(len(kinds))]]
    stride = c.NODE + len(kinds) * c.EDGE
    by_kind[..., c.UNDER_PEAK :] *= stride
    nodes = np.concatenate([np.array(heads, np.int64), by_kind.reshape(len(heads), -1)], axis=1)
    nodes[:, c.SHORT] *= stride
    return Walk(nodes.ravel(), c.NODE + np.array(kind_of, np.int64) * c.EDGE, stride)


def _below(turn: Turn, below: int) -> Turn:
    return turn._replace(standing=turn.standing._replace(below=below))
