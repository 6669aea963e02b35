"""A steps file with few standings, as a graph of what each pocket does from each.

A node has the COST of its turn, what is PLACED, what is OWED to the house, whether it was OVER a maximum, the bankroll
that it STOPS_AT and what LEAVING brings from prison. An edge has what the bankroll MOVES_BY, how it DECIDES the bet,
and the node that it leads TO. The peak is no part of a node: an edge leads elsewhere, TO_AT_HIGH, when it restarts.
"""

from typing import NamedTuple

import numpy as np

from croupier.lab.figures import Array
from croupier.lab.play.referee import CEILING, Referee, Standing, surrendered
from croupier.lab.sampling import constants as c
from croupier.rules.refusal import Refusal

# Beyond this the graph takes longer to make than it saves.
MOST_EDGES = 25_000


class Walk(NamedTuple):
    """The nodes, each followed by its edges, and for each pocket the offset of its edge."""

    nodes: Array
    edges: Array


def walk(referee: Referee, limit: int) -> Walk | None:
    """None if there are too many standings, or if the stakes depend on the bankroll."""
    try:
        return _walk(referee, limit)
    except Refusal:
        # No real session may ever get to that standing.
        return None


def _walk(referee: Referee, limit: int) -> Walk | None:
    plan, pockets = referee.plan, referee.plan.house.wheel.pockets
    if plan.all_in:
        return None
    standings, numbers, heads, edges, found = [referee.start], {referee.start: 0}, [], [], 0

    def number(standing: Standing) -> int:
        standing = standing._replace(below=0)
        if standing not in numbers:
            numbers[standing] = len(standings)
            standings.append(standing)
        return numbers[standing]

    for standing in standings:
        turn = referee.turn(standing, CEILING)
        staked = turn.units * plan.unit.cost
        heads.append([turn.need, staked, turn.due, turn.hit_maximum, referee.floor(standing), surrendered(standing)])
        low, high = (turn._replace(standing=turn.standing._replace(below=below)) for below in (CEILING, -CEILING))
        onward = dict.fromkeys(pockets, (0, 0, 0, 0))
        for alike, step in () if referee.floor(standing) == CEILING else referee.steps(low, CEILING):
            at_high = referee.step(high, CEILING, alike[0]) if plan.translation.reads_peak else step
            decides = -2 if not step.net else 0 if step.net > 0 else -1
            onward |= dict.fromkeys(alike, (step.change, decides, number(step.standing), number(at_high.standing)))
            found += 1
        edges.append(list(onward.values()))
        if found > MOST_EDGES:
            return None
    largest = max(max(head[c.PLACED] * max(plan.house.pays.values()), abs(head[c.OWED])) for head in heads)
    if largest * limit >= CEILING // 2:
        return None
    by_pocket = np.array(edges, np.int64)
    kinds: dict[bytes, int] = {}
    kind_of = [kinds.setdefault(by_pocket[:, nth].tobytes(), len(kinds)) for nth in range(len(pockets))]
    by_kind = by_pocket[:, [kind_of.index(kind) for kind in range(len(kinds))]]
    by_kind[..., [c.TO, c.TO_AT_HIGH]] *= c.NODE + len(kinds) * c.EDGE
    nodes = np.concatenate([np.array(heads, np.int64), by_kind.reshape(len(heads), -1)], axis=1)
    return Walk(nodes.ravel(), c.NODE + np.array(kind_of, np.int64) * c.EDGE)
