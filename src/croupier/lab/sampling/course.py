"""The course of sampled sessions, found by playing the first of them again."""

import numpy as np

from croupier.lab.figures import BANDS, MOST_MARKS, Course, marks
from croupier.lab.play.draws import draws
from croupier.lab.play.referee import Step, Turn, surrendered
from croupier.lab.sampling.engines import Engine
from croupier.lab.sampling.tally import Tally
from croupier.lab.spread import Array
from croupier.rules.money import Cents
from croupier.rules.wheel import Pocket

_FEWEST_SESSIONS, _MOST_SESSIONS = 100, 20_000


def sampled_course(engine: Engine, tally: Tally, seed: int) -> Course:
    lengths = tally.counts["spins"].spread
    # A few very long sessions would squeeze all the others into the edge of a chart.
    spins = marks(max(int(lengths.at(0.99)), 1))
    # A kernel shows only how a session ends, so it plays each again for every mark.
    each = (tally.sums["spins"].total // tally.sessions + 1) * (MOST_MARKS // 2 if engine.compiled else 1)
    count = min(max(engine.spins_a_second // each, _FEWEST_SESSIONS), _MOST_SESSIONS, tally.sessions)
    if engine.compiled:
        bankrolls = np.stack([engine.play(seed, 0, count, limit)[0] for limit in spins], axis=1)
    else:
        bankrolls = np.stack([_watched(engine, seed, session, spins) for session in range(count)])
    bands = np.percentile(bankrolls, BANDS, axis=0, method="inverted_cdf") / 100
    # At the last spin that any session may play, those who play it count as still playing.
    needed = np.minimum(np.array(spins) + 1, engine.plan.usual_spins or spins[-1] + 1)
    playing = [lengths.chances[lengths.values >= least].sum() for least in needed]
    return Course(
        np.array(spins, np.float64),
        bankrolls.mean(axis=0) / 100,
        dict(zip(BANDS, bands, strict=True)),
        np.array(playing),
    )


def _watched(engine: Engine, seed: int, session: int, spins: list[int]) -> Array:
    path = [engine.plan.bankroll]

    def watch(_turn: Turn, _pocket: Pocket, step: Step, bankroll: Cents) -> None:
        path.append(bankroll + surrendered(step.standing))

    engine.player.play(draws(engine.plan.house.wheel, seed, session), spins[-1], watch)
    return np.array([path[min(spin, len(path) - 1)] for spin in spins], np.int64)
