"""Where a replay's result falls among those of a fair wheel."""

from dataclasses import dataclass

import numpy as np

from croupier.lab.figures import Interval
from croupier.lab.play.plan import Plan
from croupier.lab.sampling.engines import Engine, engine_for
from croupier.lab.sampling.estimates import wilson
from croupier.lab.spread import Array
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal

_MOST_TRIALS, _MOST_REPEATED, _FEWEST_TRIALS = 10_000, 2_000, 100
# A replay is repeatable, so its yardstick must be too.
_SEED = 0


@dataclass(frozen=True)
class FairWheel:
    """The same play on `trials` fair series of as many spins: the shares that ended no lower, and no higher."""

    trials: int
    p_as_good: float
    p_as_bad: float
    interval: Interval
    """The 95% confidence interval of `p_as_good`."""


def place_among(finals: Array, final: Cents) -> FairWheel:
    trials, as_good, as_bad = len(finals), int((finals >= final).sum()), int((finals <= final).sum())
    return FairWheel(trials, as_good / trials, as_bad / trials, wilson(as_good, trials))


def fair_finals(plan: Plan, spins: int, *, repeat: bool) -> Array:
    """How the plan ends on each of many fair series of so many spins, ascending."""
    limit = plan.spins_within(spins)
    engine = engine_for(plan, limit)
    affordable = engine.spins_a_second // (spins if repeat else limit)
    # Python may take up to ten times as long as a kernel is given.
    if not engine.compiled and affordable * 10 < _FEWEST_TRIALS:
        raise Refusal("too_slow", "The system runs in plain Python, which is too slow for so many spins.")
    trials = min(max(affordable, _FEWEST_TRIALS), _MOST_REPEATED if repeat else _MOST_TRIALS)
    if repeat:
        return np.sort([_repeated(engine, trial << 32, spins) for trial in range(trials)])
    return np.sort(engine.play(_SEED, 0, trials, limit).final)


def _repeated(engine: Engine, first: int, spins: int) -> Cents:
    """The bankroll plus the net of session after session, until the spins are used up."""
    opening = final = engine.plan.bankroll
    left, played = spins, 0
    while left:
        # As many sessions as should fill the spins left, to judge by those so far.
        filling = played * left // (spins - left) if played else 1
        count = max(min(filling, 8 * played + 1, 1 << 16), 1)
        batch = engine.play(_SEED, first + played, count, engine.plan.spins_within(left))
        # The first that overruns is played again next time round, with only the spins that are left.
        kept = int(np.searchsorted(np.cumsum(batch.spins), left, side="right"))
        final += int(batch.final[:kept].sum()) - kept * opening
        left, played = left - int(batch.spins[:kept].sum()), played + kept
    return final
