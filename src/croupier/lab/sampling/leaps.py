"""A plan with few standings, as a table of what any one spin, and any two or four, would do from each.

A row of the table is a leap. It gives the NEXT standing, the bankroll that it would NEED to escape ruin, and the CHANGE
in the bankroll. For the drawdown it has the highest RISE and lowest DIP on the way, the SLIP from that high to the
end, and the deepest FALL of its own. For the losing run it has the LOSSES_BEFORE its first win, all ones for NO_WIN,
the LOSSES_AFTER its last, and the most LOSSES_WITHIN it.

Where the stake depends on the bankroll, the bankroll is tracked as part of the standing. Then a standing knows its own
ENDING, and a leap can stop there, with fewer spins SPUN.
"""

from typing import NamedTuple

import numpy as np

from croupier.lab.play.referee import CEILING, Referee, Step, Turn, surrendered
from croupier.lab.sampling import constants as c
from croupier.lab.spread import Array
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket

# Beyond these the table takes long to make and no longer fits the processor's caches.
MOST_STEPS = 8_000
MOST_LEAPS = 32_000


class Leaps(NamedTuple):
    """`ones` and `twos` give the offset of the leap, from its standing's first, for a pocket or a pair of them.

    A leap of four spins adds to that the offset that `fours` gives for the second pair.
    """

    spins: int
    tracked: bool
    rows: Array
    ones: Array
    twos: Array
    fours: Array


class Node(NamedTuple):
    """A standing's turn. `onward` has each kind of pocket's step and the node it leads to, unless the session ends."""

    turn: Turn
    ending: int
    surrender: Cents
    onward: list[tuple[Step, int]]


def tabulate(referee: Referee, limit: int) -> Leaps | None:
    """None if the plan has too many standings. The system must be one that translates, and so is pure."""
    kinds = referee.kinds()
    count, tracked = len(kinds), referee.plan.all_in or not referee.blind
    most = min(MOST_STEPS // count, MOST_LEAPS // count**2)
    try:
        nodes = _explored(referee, [kind[0] for kind in kinds], most, tracked)
        if nodes is None:
            return None
        singles = _singles(nodes, count, referee.plan.unit.cost)
    except (Refusal, OverflowError):
        # No real session may ever get to that standing.
        return None
    if int(np.abs(singles[..., [c.CHANGE, c.STAKED]]).max()) * limit >= CEILING // 2:
        return None
    spins = 4 if len(singles) * count**4 <= MOST_LEAPS else 2
    rows = np.concatenate([singles, _doubled(_doubled(singles) if spins == 4 else singles)], axis=1)
    rows[..., c.NEXT] *= rows.shape[1] * c.LEAP
    kind_of = {pocket: nth for nth, kind in enumerate(kinds) for pocket in kind}
    ones = np.array([kind_of[pocket] for pocket in referee.plan.house.wheel.pockets], np.int64)
    pairs = (ones[:, None] * count + ones).ravel()
    return Leaps(
        spins, tracked, rows.ravel(), ones * c.LEAP, (count + pairs * count ** (spins - 2)) * c.LEAP, pairs * c.LEAP
    )


def _explored(referee: Referee, pockets: list[Pocket], most: int, tracked: bool) -> list[Node] | None:
    """Every standing that can be reached, or None if there are over `most`."""
    plan = referee.plan
    # The ceiling stands for a bankroll that is not tracked.
    places = [(referee.start, plan.bankroll if tracked else CEILING)]
    numbers, nodes = {places[0]: 0}, []
    for standing, bankroll in places:
        if len(places) > most:
            return None
        if tracked and plan.goal and bankroll >= plan.goal:
            nodes.append(Node(Turn(standing), c.GOAL, surrendered(standing), []))
            continue
        turn, onward = referee.turn(standing, bankroll), []
        for pocket in pockets if turn.need <= bankroll else ():
            step = referee.step(turn, bankroll, pocket)
            place = (step.standing, bankroll + step.change if tracked else bankroll)
            if place not in numbers:
                numbers[place] = len(places)
                places.append(place)
            onward.append((step, numbers[place]))
        nodes.append(Node(turn, c.SPINS if onward else c.RUIN, surrendered(standing), onward))
    return nodes


def _singles(nodes: list[Node], kinds: int, cost: Cents) -> Array:
    """The leaps of one spin, by standing and kind of pocket."""
    leaps = []
    for number, (turn, ending, surrender, onward) in enumerate(nodes):
        before = {c.NEED: turn.need, c.HIT_MAXIMUM: turn.hit_maximum, c.ENDING: ending, c.SURRENDER: surrender}
        if onward:
            leaps += [before | _spun(step) | {c.NEXT: to, c.STAKED: turn.units * cost} for step, to in onward]
        else:
            leaps += [before | {c.NEXT: number, c.NO_WIN: -1}] * kinds
    rows = [[leap.get(column, 0) for column in range(c.LEAP)] for leap in leaps]
    return np.array(rows, np.int64).reshape(len(nodes), kinds, c.LEAP)


def _spun(step: Step) -> dict[int, int]:
    """What one spin does to the bankroll, the drawdown and the losing run."""
    net, fall = step.net or 0, max(-step.change, 0)
    return {
        c.SPUN: 1,
        c.CHANGE: step.change,
        c.RISE: max(step.change, 0),
        **dict.fromkeys((c.DIP, c.SLIP, c.FALL), fall),
        **dict.fromkeys((c.LOSSES_BEFORE, c.LOSSES_WITHIN, c.LOSSES_AFTER), int(net < 0)),
        c.NO_WIN: 0 if net > 0 else -1,
    }


def _doubled(leaps: Array) -> Array:
    """Each leap followed by each, for every standing."""
    first, second = np.moveaxis(leaps[:, :, None], -1, 0), np.moveaxis(leaps[leaps[..., c.NEXT]], -1, 0)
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
    # A stake that is ruinous counts only if a spin was left for it, which the kernel alone knows.
    both[c.HIT_MAXIMUM] = first[c.HIT_MAXIMUM] | second[c.HIT_MAXIMUM] * (second[c.SPUN] > 0)
    both[c.SPUN] += first[c.SPUN]
    return np.moveaxis(both, 0, -1).reshape(len(leaps), -1, c.LEAP)
