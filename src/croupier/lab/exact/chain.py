"""Every state that a session can reach, and the chance of going from each to the next."""

from array import array
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from croupier.lab.exact.transitions import SHIFT, Transition, Transitions, too_large
from croupier.lab.figures import Array, Floats
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import CEILING, Ending, Referee, surrendered
from croupier.lab.play.session import too_rich
from croupier.lab.systems.format import PeakUnknown

# These keep a refusal within a few seconds, and memory under 500 MB.
MOST_STATES = 1_500_000
MOST_MOVES = 6_000_000

# Only a chain with no more moves than this keeps what each of them does.
MOST_DETAILED = 200_000

_STANDING = (1 << SHIFT) - 1


class Detail(NamedTuple):
    """Each move's target, chance, change in the bankroll and verdict. Those from state n begin at `starts[n]`."""

    starts: Array
    targets: Array
    chances: Floats
    changes: Array
    verdicts: Array


@dataclass(frozen=True, eq=False)
class Chain:
    """A Markov chain, whose state 0 is the start.

    `moves[i, j]` is the chance of going from i to j, and the arrays have an entry a state.
    `hit_maximum` alone lists states: those in which the system asks for more than the cap.
    `reach[n]` counts the states that can be reached within n spins. They come first.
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
    if plan.translation.obstacle:
        # Following the peak multiplies the states, so it waits until the system asks for it.
        with suppress(PeakUnknown):
            return _explored(Referee(plan, follows_peak=False), effort)
    return _explored(Referee(plan), effort)


def _explored(referee: Referee, effort: float) -> Chain:
    """Breadth first, to the plan's last spin or until nothing new is found."""
    plan, most_states, most_moves = referee.plan, int(effort * MOST_STATES), int(effort * MOST_MOVES)
    rows, limit = Transitions(referee, effort), plan.simulated_spins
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
                raise too_large(f"over {min(found, most_states):,} were found, with more to come")
        reach.append(found)
    del numbers
    last = states[len(row_numbers) :]
    row_numbers.extend(referee.ended(rows.standings[state & _STANDING], state >> SHIFT) or 0 for state in last)
    if max(states) >> SHIFT >= CEILING:
        raise too_rich()
    returns = [surrendered(standing) for standing in rows.standings]
    final = np.fromiter(((state >> SHIFT) + returns[state & _STANDING] for state in states), np.int64, found)
    del states
    return _assembled(plan, rows.made, np.asarray(row_numbers), np.asarray(targets), reach, final)


def _assembled(
    plan: Plan, rows: list[Transition], numbers: Array, targets: Array, reach: list[int], final: Array
) -> Chain:
    widths = np.array([len(row.shifts) for row in rows], np.int32)
    starts = np.concatenate([[0], np.cumsum(widths[numbers])]).astype(np.int32)
    offsets = np.repeat((np.cumsum(widths) - widths)[numbers] - starts[:-1], widths[numbers])
    offsets += np.arange(len(targets))
    chances = np.array([chance for row in rows for chance in row.chances], np.float64)[offsets]
    detail = None
    if len(targets) <= MOST_DETAILED:
        # A shift's low bits may have borrowed from its change.
        changes = np.array([(shift + _STANDING // 2) >> SHIFT for row in rows for shift in row.shifts], np.int64)
        verdicts = np.array([verdict for row in rows for verdict in row.verdicts], np.int64)
        detail = Detail(
            starts.astype(np.int64), targets.astype(np.int64), chances.copy(), changes[offsets], verdicts[offsets]
        )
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
