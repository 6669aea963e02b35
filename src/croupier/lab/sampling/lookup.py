"""The table engine, which plays up to eight spins with one lookup. compiler/kernels/tabled.py is its kernel.

A system that stakes on one bet sees only a few kinds of pocket: on red, a win and a loss. If it also has few standings,
everything that can happen in the next few spins fits in a table. A Martingale with 10 standings has 10 * 2 ** 8 rows of
eight spins. Its row for `units = 1` and (loss, loss, win, win, win, win, win, win) says that the next standing is
`units = 1`, that the bankroll changes by +6, and that it takes a bankroll of 7 to get through. Where a session would
end within a row, the kernel takes those spins singly, from the rows of one spin. Longer rows are made by joining
shorter ones.

The columns of a row are:

    NEXT, CHANGE, STAKED, SPUN   The standing that it leads to, its net, its stakes and its spins
    NEED                         The bankroll that it takes to escape ruin
    RISE, DIP                    The most that the bankroll rises and falls from where it began
    SLIP, FALL                   The fall from that high to the end, and the deepest drawdown within the row
    LOSSES_BEFORE, LOSSES_AFTER  The losses before its first win, and after its last
    LOSSES_WITHIN, NO_WIN        Its longest losing run, and all ones if it has no win
    HIT_MAXIMUM, SURRENDER       Whether it meets the maximum, and what leaving before it brings back from prison

Where the stake depends on the bankroll, the table is `tracked`: it has rows for each pair of a standing and a bankroll.
Each pair then knows its own ENDING, and a row can stop there, with fewer spins SPUN.
"""

from typing import Any, NamedTuple

import numpy as np

from croupier.lab.compiler import constants as c
from croupier.lab.figures import Array
from croupier.lab.play.graph import Edge, Graph
from croupier.lab.play.referee import CEILING, Turn, surrendered
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal

# Beyond these the table takes long to make and no longer fits the processor's caches.
MOST_STEPS = 8_000
MOST_ROWS, MOST_ROWS_OF_EIGHT = 32_000, 4_000


class LookupTable(NamedTuple):
    """The rows of a table, and how to find one. Each standing has its rows of one spin, and then its rows of `spins`.

    `ones` gives the offset of a pocket's row from its standing's first row. `twos` has a part for the first pair of
    pockets in a long row, a part for the second pair, and so on. The row's number is the sum of what they give.
    """

    spins: int
    tracked: bool
    rows: Array
    ones: Array
    twos: np.ndarray[Any, np.dtype[np.int16]]


class Place(NamedTuple):
    """A standing's turn. `onward` has each kind of pocket's edge and the place it leads to, unless the session ends."""

    turn: Turn
    surrender: Cents
    onward: list[tuple[Edge, int]]


def tabulate(graph: Graph, limit: int) -> LookupTable | None:
    """The table for sessions of up to `limit` spins, or None if the system is not simple or has too many standings."""
    referee, system = graph.referee, graph.plan.system
    if system.chooses or system.sees or system.traits.stops or system.traits.reads_peak:
        return None
    if graph.plan.outcomes.lucky:
        # A row is found from pockets alone, so a straight-up bet that can be lucky is left to the walking engine.
        return None
    plan, kinds = referee.plan, referee.kinds
    # A stop-loss waits for prison, which only a row that knows the bankroll can allow for.
    waits = plan.floor >= 0 and any(plan.unit.settle(1, kind[0])[1] for kind in kinds)
    count, tracked = len(kinds), plan.all_in or waits or not graph.blind
    most = min(MOST_STEPS // count, MOST_ROWS // count**2)
    try:
        places = _explored(graph, most, tracked)
        if places is None:
            return None
        singles = _singles(places, count, referee.plan.unit.cost)
    except (Refusal, OverflowError):
        # The mistake is left for a session to find, since none may ever get to that standing.
        return None
    if int(np.abs(singles[..., [c.CHANGE, c.STAKED]]).max()) * limit >= CEILING // 2:
        return None
    spins, several = 2, _doubled(singles)
    for most in (MOST_ROWS, MOST_ROWS_OF_EIGHT):
        if len(singles) * count ** (2 * spins) <= most:
            spins, several = 2 * spins, _doubled(several)
    if plan.floor >= 0:
        several[..., c.NEED] = np.maximum(several[..., c.NEED], plan.floor + 1 + several[..., c.DIP])
    rows = np.concatenate([singles, several], axis=1)
    rows[..., c.NEXT] *= rows.shape[1] * c.ROW_WIDTH
    kind_of = {pocket: nth for nth, kind in enumerate(kinds) for pocket in kind}
    ones = np.array([kind_of[pocket] for pocket in referee.plan.house.wheel.pockets], np.int64)
    pairs = (ones[:, None] * count + ones).ravel()
    twos = np.concatenate([pairs * count**later for later in range(spins - 2, -1, -2)])
    twos[: len(pairs)] += count
    return LookupTable(spins, tracked, rows.ravel(), ones * c.ROW_WIDTH, twos.astype(np.int16))


def _explored(graph: Graph, most: int, tracked: bool) -> list[Place] | None:
    """Every place that can be reached, or None if there are over `most`."""
    # The ceiling stands for a bankroll that is not tracked.
    keys = [(0, graph.plan.bankroll if tracked else CEILING)]
    numbers, places = {keys[0]: 0}, []
    for number, bankroll in keys:
        if len(keys) > most:
            return None
        standing = graph.standings[number]
        if tracked and (ending := graph.referee.ended(standing, bankroll)):
            places.append(Place(Turn(standing, ending=ending), surrendered(standing), []))
            continue
        node, onward = graph.node(number, bankroll), []
        for edge in node.edges:
            key = (edge.target, bankroll + edge.change if tracked else bankroll)
            if key not in numbers:
                numbers[key] = len(keys)
                keys.append(key)
            onward.append((edge, numbers[key]))
        places.append(Place(node.turn, surrendered(standing), onward))
    return places


def _singles(places: list[Place], kinds: int, cost: Cents) -> Array:
    """The rows of one spin, by standing and kind of pocket."""
    rows = []
    for number, (turn, surrender, onward) in enumerate(places):
        before = {c.NEED: turn.need, c.HIT_MAXIMUM: turn.hit_maximum, c.ENDING: turn.ending, c.SURRENDER: surrender}
        if onward:
            rows += [before | _spun(edge) | {c.NEXT: to, c.STAKED: turn.units * cost} for edge, to in onward]
        else:
            rows += [before | {c.NEXT: number, c.NO_WIN: -1}] * kinds
    filled = [[row.get(column, 0) for column in range(c.ROW_WIDTH)] for row in rows]
    return np.array(filled, np.int64).reshape(len(places), kinds, c.ROW_WIDTH)


def _spun(edge: Edge) -> dict[int, int]:
    """What one spin does to the bankroll, the drawdown and the losing run."""
    net, fall = edge.net or 0, max(-edge.change, 0)
    return {
        c.SPUN: 1,
        c.CHANGE: edge.change,
        c.RISE: max(edge.change, 0),
        **dict.fromkeys((c.DIP, c.SLIP, c.FALL), fall),
        **dict.fromkeys((c.LOSSES_BEFORE, c.LOSSES_WITHIN, c.LOSSES_AFTER), int(net < 0)),
        c.NO_WIN: 0 if net > 0 else -1,
    }


def _doubled(rows: Array) -> Array:
    """The rows of twice as many spins: each row of a standing, joined to each row of the standing that it leads to."""
    first, second = np.moveaxis(rows[:, :, None], -1, 0), np.moveaxis(rows[rows[..., c.NEXT]], -1, 0)
    both = second.copy()
    both[c.NEED] = np.maximum(first[c.NEED], second[c.NEED] - first[c.CHANGE])
    both[c.CHANGE] += first[c.CHANGE]
    both[c.RISE] = np.maximum(first[c.RISE], first[c.CHANGE] + second[c.RISE])
    both[c.DIP] = np.maximum(first[c.DIP], second[c.DIP] - first[c.CHANGE])
    both[c.SLIP] = both[c.RISE] - both[c.CHANGE]
    both[c.FALL] = np.maximum(np.maximum(first[c.FALL], second[c.FALL]), first[c.SLIP] + second[c.DIP])
    both[c.STAKED] += first[c.STAKED]
    both[c.LOSSES_BEFORE] = first[c.LOSSES_BEFORE] + (second[c.LOSSES_BEFORE] & first[c.NO_WIN])
    both[c.NO_WIN] &= first[c.NO_WIN]
    both[c.LOSSES_AFTER] += first[c.LOSSES_AFTER] & second[c.NO_WIN]
    across = first[c.LOSSES_AFTER] + second[c.LOSSES_BEFORE]
    both[c.LOSSES_WITHIN] = np.maximum(np.maximum(first[c.LOSSES_WITHIN], second[c.LOSSES_WITHIN]), across)
    # A ruinous stake counts as meeting the maximum only if a spin was left for it, which the kernel alone knows.
    both[c.HIT_MAXIMUM] = first[c.HIT_MAXIMUM] | second[c.HIT_MAXIMUM] * (second[c.SPUN] > 0)
    both[c.SPUN] += first[c.SPUN]
    return np.moveaxis(both, 0, -1).reshape(len(rows), -1, c.ROW_WIDTH)
