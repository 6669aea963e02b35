"""Where a replay's result falls among those of a fair wheel."""

from dataclasses import dataclass, field

import numpy as np

from croupier.lab.figures import Interval
from croupier.lab.play.plan import Plan
from croupier.lab.sampling.engines import Engine, engine_for
from croupier.lab.sampling.estimates import wilson
from croupier.lab.spread import Floats
from croupier.rules.money import Cents
from croupier.rules.refusal import Refusal

_MOST_TRIALS, _MOST_REPEATED, _FEWEST_TRIALS = 10_000, 2_000, 100
# A replay is repeatable, so its yardstick must be too.
_SEED = 0


@dataclass(frozen=True, eq=False)
class Luck:
    """The same play on `trials` fair series of as many spins. `p_as_good` is the share that ended no lower."""

    trials: int
    p_as_good: float
    p_as_bad: float
    interval: Interval
    """The 95% confidence interval of `p_as_good`."""
    finals: Floats = field(repr=False)


def luck_of(plan: Plan, final: Cents, spins: int, *, repeat: bool) -> Luck:
    limit = min(plan.spins or spins, spins)
    engine = engine_for(plan, limit)
    affordable = engine.spins_a_second // (spins if repeat else limit)
    if not engine.compiled and affordable * 10 < _FEWEST_TRIALS:
        raise Refusal("too_slow", "The system runs in plain Python, which is too slow for so many spins.")
    trials = min(max(affordable, _FEWEST_TRIALS), _MOST_REPEATED if repeat else _MOST_TRIALS)
    if repeat:
        finals = np.array([_repeated(engine, trial << 32, spins, limit) for trial in range(trials)])
    else:
        finals = engine.play(_SEED, 0, trials, limit)[0]
    as_good, as_bad = int((finals >= final).sum()), int((finals <= final).sum())
    return Luck(trials, as_good / trials, as_bad / trials, wilson(as_good, trials), np.sort(finals / 100))


def _repeated(engine: Engine, first: int, spins: int, limit: int) -> Cents:
    """The bankroll plus the net of session after session, until the spins are used up."""
    opening = final = engine.plan.bankroll
    left, played = spins, 0
    while left:
        count = min(max(played * left // max(spins - left, 1), 1), 8 * played + 1, 1 << 16)
        finals, lengths = engine.play(_SEED, first + played, count, min(limit, left))[:2]
        # The first that overruns is played again next time round, with only the spins that are left.
        kept = int(np.searchsorted(np.cumsum(lengths), left, side="right"))
        final += int(finals[:kept].sum()) - kept * opening
        left, played = left - int(lengths[:kept].sum()), played + kept
    return final
