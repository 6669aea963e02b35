"""Every state that a session can reach, and the chance of going from each to the next."""

from array import array
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from croupier.lab.exact.transitions import SHIFT, Transition, Transitions, too_large
from croupier.lab.figures import Array, Floats
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import CEILING, Ending, Referee, surrendered
from croupier.lab.play.session import too_rich

# These keep a refusal within a few seconds, and memory under 500 MB.
MOST_STATES = 1_500_000
MOST_MOVES = 6_000_000

_STANDING = (1 << SHIFT) - 1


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


def explore(plan: Plan) -> Chain:
    """Breadth first, to the plan's last spin or until nothing new is found."""
    rows, limit = Transitions(Referee(plan)), plan.simulated_spins
    states = [plan.bankroll << SHIFT]
    numbers, reach, ended = {states[0]: 0}, [1], rows.referee.ended
    row_numbers, targets, found = array("i"), array("i"), 1
    while len(row_numbers) < found and len(reach) - 1 != limit:
        for state in states[len(row_numbers) :]:
            if ending := ended(state >> SHIFT):
                row_numbers.append(ending)
                continue
            row = rows.at(state & _STANDING, state >> SHIFT)
            row_numbers.append(row.number)
            for shift in row.shifts:
                targets.append(target := numbers.setdefault(state + shift, found))
                if target == found:
                    states.append(state + shift)
                    found += 1
            if found > MOST_STATES or len(targets) > MOST_MOVES:
                raise too_large(f"over {min(found, MOST_STATES):,} were found, with more to come")
        reach.append(found)
    del numbers
    row_numbers.extend(ended(state >> SHIFT) or Ending.SPINS for state in states[len(row_numbers) :])
    if max(states) >> SHIFT >= CEILING:
        raise too_rich()
    returns = [surrendered(standing) for standing in rows.standings]
    final = np.fromiter(((state >> SHIFT) + returns[state & _STANDING] for state in states), np.int64, found)
    del states
    return _assembled(rows.made, np.asarray(row_numbers), np.asarray(targets), reach, final)


def _assembled(rows: list[Transition], numbers: Array, targets: Array, reach: list[int], final: Array) -> Chain:
    widths = np.array([len(row.shifts) for row in rows], np.int32)
    starts = np.concatenate([[0], np.cumsum(widths[numbers])]).astype(np.int32)
    offsets = np.repeat((np.cumsum(widths) - widths)[numbers] - starts[:-1], widths[numbers])
    offsets += np.arange(len(targets))
    chances = np.array([chance for row in rows for chance in row.chances], np.float64)[offsets]
    return Chain(
        csr_array((chances, targets, starts), shape=(len(final), len(final))),
        reach,
        final,
        np.array([row.staked for row in rows], np.float64)[numbers],
        np.array([row.ending for row in rows], np.int64)[numbers],
        np.flatnonzero(np.array([row.hit_maximum for row in rows])[numbers]),
    )
