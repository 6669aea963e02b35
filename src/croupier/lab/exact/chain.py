"""Builds the Markov chain of a session: every state that it can reach, and the chance of going from each to the next.

A state is a standing of the state graph together with a bankroll. A Martingale that starts with 3 is in the state
(units 1, bankroll 3). A win on red leads to (1, 4) with the chance 18/37, and a loss to (2, 2) with the chance 19/37. A
second loss leads to (4, 0), which is ruin and leads nowhere.
"""

from array import array
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from croupier.lab.exact.checking import check_against_python
from croupier.lab.exact.transitions import SHIFT, Transition, Transitions, too_large
from croupier.lab.figures import Array, Floats
from croupier.lab.play.graph import Graph
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import CEILING, Ending, surrendered
from croupier.lab.play.session import too_rich
from croupier.lab.systems.format import PeakUnknown
from croupier.lab.systems.strategy import Impure
from croupier.remark import Remark

# These keep a refusal within a few seconds, and memory under 500 MB.
MOST_STATES = 1_500_000
MOST_MOVES = 6_000_000

# Only a chain with no more moves than this keeps what each of them does.
MOST_DETAILED = 200_000

_STANDING = (1 << SHIFT) - 1


class Detail(NamedTuple):
    """What `extremes.py` needs to know about a chain.

    Each move has a target, a chance, a change in the bankroll and a verdict, and the moves from state n begin at
    `starts[n]`. Each state has a bankroll in hand and a stake.
    """

    starts: Array
    targets: Array
    chances: Floats
    changes: Array
    verdicts: Array
    bankrolls: Array
    stakes: Array


@dataclass(frozen=True, eq=False)
class Chain:
    """A Markov chain, whose state 0 is the start.

    `moves[i, j]` is the chance of going from state i to state j. The arrays have an entry for each state, except for
    `hit_maximum`, which lists the states in which the system asks for more than the maximum. The first `reach[n]`
    states are those that can be reached within n spins.
    """

    moves: csr_array
    reach: list[int]
    final: Array
    staked: Floats
    ending: Array
    hit_maximum: Array
    due: Floats
    edges: set[Fraction]
    """The house edge on each turn that stakes anything."""
    detail: Detail | None


def explore(plan: Plan, effort: float = 1) -> Chain:
    """`effort` is the share of the bounds that may be used."""
    with suppress(Impure):
        if plan.system.traits.pure:
            return _explored(Graph(plan), effort)
    # Following the peak multiplies the states, so it waits until the system asks for it.
    with suppress(PeakUnknown):
        return _explored(Graph(plan, follows_peak=False), effort)
    return _explored(Graph(plan), effort)


def _explored(graph: Graph, effort: float) -> Chain:
    """Search breadth first, to the plan's last spin or until nothing new is found."""
    plan, most_states, most_moves = graph.plan, int(effort * MOST_STATES), int(effort * MOST_MOVES)
    rows, referee, limit = Transitions(graph, effort), graph.referee, plan.simulated_spins
    states = [plan.bankroll << SHIFT]
    numbers, reach, goal, floors = {states[0]: 0}, [1], referee.goal, rows.floors
    row_numbers, targets, found = array("i"), array("i"), 1
    while len(row_numbers) < found and len(reach) - 1 != limit:
        for state in states[len(row_numbers) :]:
            standing, bankroll = state & _STANDING, state >> SHIFT
            if not floors[standing] < bankroll < goal:
                row_numbers.append(Ending.GOAL if bankroll >= goal else Ending.STOPPED)
                continue
            row = rows.at(standing, bankroll)
            row_numbers.append(row.number)
            for shift in row.shifts:
                targets.append(target := numbers.setdefault(state + shift, found))
                if target == found:
                    states.append(state + shift)
                    found += 1
            if found > most_states or len(targets) > most_moves:
                raise too_large(Remark("solving.states", count=min(found, most_states)))
        reach.append(found)
    del numbers
    check_against_python(graph)
    last = states[len(row_numbers) :]
    row_numbers.extend(referee.ended(graph.standings[state & _STANDING], state >> SHIFT) or 0 for state in last)
    if max(states) >> SHIFT >= CEILING:
        raise too_rich()
    returns = [surrendered(standing) for standing in graph.standings]
    final = np.fromiter(((state >> SHIFT) + returns[state & _STANDING] for state in states), np.int64, found)
    in_hand = np.array([state >> SHIFT for state in states], np.int64) if len(targets) <= MOST_DETAILED else None
    del states
    return _assembled(plan, rows.made, np.asarray(row_numbers), np.asarray(targets), reach, final, in_hand)


def _assembled(
    plan: Plan,
    rows: list[Transition],
    numbers: Array,
    targets: Array,
    reach: list[int],
    final: Array,
    in_hand: Array | None,
) -> Chain:
    widths = np.array([len(row.shifts) for row in rows], np.int32)
    starts = np.concatenate([[0], np.cumsum(widths[numbers])]).astype(np.int32)
    offsets = np.repeat((np.cumsum(widths) - widths)[numbers] - starts[:-1], widths[numbers])
    offsets += np.arange(len(targets))
    chances = np.array([chance for row in rows for chance in row.chances], np.float64)[offsets]
    detail = None
    if in_hand is not None:
        # A shift's low bits may have borrowed from its change.
        changes = np.array([(shift + _STANDING // 2) >> SHIFT for row in rows for shift in row.shifts], np.int64)
        verdicts = np.array([verdict for row in rows for verdict in row.verdicts], np.int64)
        stakes = np.array([row.staked for row in rows], np.int64)[numbers]
        moves = starts.astype(np.int64), targets.astype(np.int64), chances.copy(), changes[offsets], verdicts[offsets]
        detail = Detail(*moves, in_hand, stakes)
    return Chain(
        csr_array((chances, targets, starts), shape=(len(final), len(final))),
        reach,
        final,
        np.array([row.staked for row in rows], np.float64)[numbers],
        np.array([row.ending for row in rows], np.int64)[numbers],
        np.flatnonzero(np.array([row.hit_maximum for row in rows])[numbers]),
        np.array([row.due for row in rows], np.float64)[numbers] if plan.system.chooses else np.zeros(0),
        {plan.edge(due, staked) for due, staked in {(row.due, row.staked) for row in rows} if staked},
        detail,
    )
