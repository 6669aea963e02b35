"""A plan with few standings, as a table of what any one spin, and any two, four or eight, would do from each.

A row of the table gives the NEXT standing, the bankroll that it would NEED to escape ruin, and the CHANGE
in the bankroll. For the drawdown it has the highest RISE and lowest DIP on the way, the SLIP from that high to the
end, and the deepest FALL of its own. For the losing run it has the LOSSES_BEFORE its first win, all ones for NO_WIN,
the LOSSES_AFTER its last, and the most LOSSES_WITHIN it.

Where the stake depends on the bankroll, the bankroll is tracked as part of the standing. Then a standing knows its own
ENDING, and a row can stop there, with fewer spins SPUN.
"""

from typing import Any, NamedTuple

import numpy as np

from croupier.lab.compiler import constants as c
from croupier.lab.figures import Array
from croupier.lab.play.referee import CEILING, Referee, Ruling, Turn, surrendered
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket

# Beyond these the table takes long to make and no longer fits the processor's caches.
MOST_STEPS = 8_000
MOST_ROWS, MOST_ROWS_OF_EIGHT = 32_000, 4_000


class LookupTable(NamedTuple):
    """The rows, and how to find one.

    `ones` gives the offset of a pocket's row from its standing's first. The number of a row of several is the sum of
    what `twos` gives for each pair of pockets in it, from a part of its own for each.
    """

    spins: int
    tracked: bool
    rows: Array
    ones: Array
    twos: np.ndarray[Any, np.dtype[np.int16]]


class Node(NamedTuple):
    """A standing's turn. `onward` has each kind of pocket's step and the node it leads to, unless the session ends."""

    turn: Turn
    surrender: Cents
    onward: list[tuple[Ruling, int]]


def tabulate(referee: Referee, limit: int) -> LookupTable | None:
    """None if the plan has too many standings. The system must be one that translates, and so is pure.

    It must also stake on one bet, and neither see the spins, throw dice nor stop.
    """
    plan, kinds = referee.plan, referee.kinds
    # A stop-loss waits for prison, which only a row that knows the bankroll can allow for.
    waits = plan.floor >= 0 and any(plan.unit.settle(1, kind[0])[1] for kind in kinds)
    count, tracked = len(kinds), plan.all_in or waits or not referee.blind
    most = min(MOST_STEPS // count, MOST_ROWS // count**2)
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


def _explored(referee: Referee, pockets: list[Pocket], most: int, tracked: bool) -> list[Node] | None:
    """Every standing that can be reached, or None if there are over `most`."""
    plan = referee.plan
    # The ceiling stands for a bankroll that is not tracked.
    places = [(referee.start, plan.bankroll if tracked else CEILING)]
    numbers, nodes = {places[0]: 0}, []
    for standing, bankroll in places:
        if len(places) > most:
            return None
        if tracked and (ending := referee.ended(standing, bankroll)):
            nodes.append(Node(Turn(standing, ending=ending), surrendered(standing), []))
            continue
        turn, onward = referee.turn(standing, bankroll), []
        for pocket in () if turn.ending else pockets:
            step = referee.step(turn, bankroll, pocket)
            place = (step.standing, bankroll + step.change if tracked else bankroll)
            if place not in numbers:
                numbers[place] = len(places)
                places.append(place)
            onward.append((step, numbers[place]))
        nodes.append(Node(turn, surrendered(standing), onward))
    return nodes


def _singles(nodes: list[Node], kinds: int, cost: Cents) -> Array:
    """The rows of one spin, by standing and kind of pocket."""
    rows = []
    for number, (turn, surrender, onward) in enumerate(nodes):
        before = {c.NEED: turn.need, c.HIT_MAXIMUM: turn.hit_maximum, c.ENDING: turn.ending, c.SURRENDER: surrender}
        if onward:
            rows += [before | _spun(step) | {c.NEXT: to, c.STAKED: turn.units * cost} for step, to in onward]
        else:
            rows += [before | {c.NEXT: number, c.NO_WIN: -1}] * kinds
    filled = [[row.get(column, 0) for column in range(c.ROW_WIDTH)] for row in rows]
    return np.array(filled, np.int64).reshape(len(nodes), kinds, c.ROW_WIDTH)


def _spun(step: Ruling) -> dict[int, int]:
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


def _doubled(rows: Array) -> Array:
    """Each row followed by each, for every standing."""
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
    # A stake that is ruinous counts only if a spin was left for it, which the kernel alone knows.
    both[c.HIT_MAXIMUM] = first[c.HIT_MAXIMUM] | second[c.HIT_MAXIMUM] * (second[c.SPUN] > 0)
    both[c.SPUN] += first[c.SPUN]
    return np.moveaxis(both, 0, -1).reshape(len(rows), -1, c.ROW_WIDTH)
