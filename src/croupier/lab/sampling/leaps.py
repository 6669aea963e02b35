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

from croupier.lab.play.referee import CEILING, Referee, Standing, surrendered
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


def tabulate(referee: Referee, limit: int) -> Leaps | None:
    """None if the plan has too many standings. The system must be one that translates, and so is pure."""
    kinds = referee.kinds()
    count, tracked = len(kinds), referee.plan.all_in or not referee.blind
    most = min(MOST_STEPS // count, MOST_LEAPS // count**2)
    try:
        singles = _singles(referee, [kind[0] for kind in kinds], most, tracked)
    except (Refusal, OverflowError):
        # No real session may ever get to that standing.
        return None
    if singles is None or int(np.abs(singles[..., [c.CHANGE, c.STAKED]]).max()) * limit >= CEILING // 2:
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


def _singles(referee: Referee, pockets: list[Pocket], most: int, tracked: bool) -> Array | None:
    """The ceiling stands for a bankroll that is not tracked."""
    plan = referee.plan
    nodes = [(referee.start, plan.bankroll if tracked else CEILING)]
    numbers: dict[tuple[Standing, Cents], int] = {nodes[0]: 0}
    rows = []
    for number, (standing, bankroll) in enumerate(nodes):
        if len(nodes) > most:
            return None
        leap = {c.SURRENDER: surrendered(standing), c.NEXT: number, c.NO_WIN: -1, c.ENDING: c.GOAL}
        turn = None if tracked and plan.goal and bankroll >= plan.goal else referee.turn(standing, bankroll)
        if turn:
            ending = c.RUIN if turn.need > bankroll else c.SPINS
            leap |= {c.NEED: turn.need, c.HIT_MAXIMUM: turn.hit_maximum, c.ENDING: ending}
        for pocket in pockets:
            if turn and turn.need <= bankroll:
                after, change, net = referee.step(turn, bankroll, pocket)
                node = (after, bankroll + change * tracked)
                if numbers.setdefault(node, len(nodes)) == len(nodes):
                    nodes.append(node)
                loss, fall = (net or 0) < 0, max(-change, 0)
                leap |= {c.NEXT: numbers[node], c.CHANGE: change, c.RISE: max(change, 0), c.DIP: fall}
                leap |= {c.SPUN: 1, c.STAKED: turn.units * plan.unit.cost}
                leap |= {c.SLIP: fall, c.FALL: fall, c.LOSSES_WITHIN: loss}
                leap |= {c.LOSSES_BEFORE: loss, c.NO_WIN: -((net or 0) <= 0), c.LOSSES_AFTER: loss}
            rows.append([leap.get(column, 0) for column in range(c.LEAP)])
    return np.array(rows, np.int64).reshape(len(nodes), len(pockets), c.LEAP)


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
