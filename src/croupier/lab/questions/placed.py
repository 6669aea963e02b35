"""Where a session that the page is following stands, among simulated sessions of the same length."""

from functools import lru_cache

import numpy as np
from typing_extensions import TypedDict

from croupier.lab.figures import Array
from croupier.lab.followed import follower_for, plan_for
from croupier.lab.play.plan import Plan
from croupier.lab.questions.asked import Asked
from croupier.lab.replaying import fair_finals
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.sampling.engines import Engine

# An engine is made for sessions of up to a multiple of this, so that it serves for many spins running.
_SPINS_AHEAD = 100


class Placed(TypedDict):
    """Of so many `sessions` on a fair wheel, the shares that were `better` and `worse` off after as many `spins`."""

    spins: int
    sessions: int
    better: float
    worse: float


def placed(asked: Asked) -> Placed:
    """The comparison is the one that `replay` makes, on the same fair wheels."""
    plan = plan_for(asked.question, asked.house)
    system = follower_for(plan, asked.question["spins"])
    final, finals = int(100 * (system.bankroll + system.prison.surrender())), _finals(plan, max(system.spins, 1))
    better, worse = float(np.mean(finals > final)), float(np.mean(finals < final))
    return {"spins": system.spins, "sessions": len(finals), "better": better, "worse": worse}


@lru_cache(maxsize=128)
def _finals(plan: Plan, spins: int) -> Array:
    return fair_finals(_engine(plan, spins + -spins % _SPINS_AHEAD), spins, repeat=False)


@lru_cache(maxsize=4)
def _engine(plan: Plan, spins: int) -> Engine:
    return engine_for(plan, plan.spins_within(spins))
