"""The bankroll of sampled sessions over time. The tally does not keep it, so the first sessions are played again."""

import numpy as np

from croupier.lab.figures import BANDS, MOST_MARKS, OverTime, marks
from croupier.lab.play.draws import luck_of
from croupier.lab.sampling.engines import Engine
from croupier.lab.sampling.tally import Tally
from croupier.rules.money import Cents

_FEWEST_SESSIONS, _MOST_SESSIONS = 100, 20_000


def sampled_over_time(engine: Engine, tally: Tally, seed: int) -> OverTime:
    lengths = tally.counts["spins"].spread
    # A few very long sessions would squeeze all the others into the edge of a chart.
    spins = marks(max(int(lengths.at(0.99)), 1))
    # A kernel reports only how a session ends, so it plays each session once for every point of the chart.
    each = (tally.sums["spins"].total // tally.sessions + 1) * (MOST_MARKS // 2 if engine.compiled else 1)
    count = min(max(engine.spins_a_second // each, _FEWEST_SESSIONS), _MOST_SESSIONS, tally.sessions)
    if engine.compiled:
        bankrolls = np.stack([engine.play(seed, 0, count, limit).final for limit in spins], axis=1)
    else:
        bankrolls = np.array([_watched(engine, seed, session, spins) for session in range(count)])
    bands = np.percentile(bankrolls, BANDS, axis=0, method="inverted_cdf") / 100
    # Every session ends at the limit on spins, so those that reach it count as still playing there.
    needed = np.minimum(np.array(spins) + 1, engine.plan.simulated_spins or spins[-1] + 1)
    playing = [lengths.chances[lengths.values >= least].sum() for least in needed]
    return OverTime(
        np.array(spins, np.float64),
        bankrolls.mean(axis=0) / 100,
        dict(zip(BANDS, bands, strict=True)),
        np.array(playing),
    )


def _watched(engine: Engine, seed: int, session: int, spins: list[int]) -> list[Cents]:
    path = engine.player.bankrolls(luck_of(engine.plan.outcomes, seed, session), spins[-1])
    return [path[min(spin, len(path) - 1)] for spin in spins]
