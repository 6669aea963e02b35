"""The exact solver. It finds the chance of every outcome of a session, with no sampling.

`chain.py` builds the session's Markov chain. With a limit on the spins, a vector that has all the chance in state 0 is
multiplied by the chain's matrix once for each spin. With no limit, `ending.py` solves one linear system. Either way the
result is the expected number of visits to each state, and every figure is a sum over those visits.

For example, flat betting with a bankroll of 1 for two spins visits the bankroll 1 once. It then visits 2 with the
chance 18/37, and 0, which is ruin, with 19/37. So it stakes 1 + 18/37 on average, and is ruined with the chance 19/37.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import count

import numpy as np
from scipy.sparse import csr_array

from croupier.lab.exact.chain import Chain, explore
from croupier.lab.exact.extremes import extremes
from croupier.lab.exact.transitions import too_large
from croupier.lab.figures import BANDS, PERCENTILES, Distribution, Figures, Floats, OverTime, Spread, marks
from croupier.lab.play.plan import Plan
from croupier.lab.play.referee import Ending
from croupier.remark import Remark

# Work is counted in multiplications. Python's own overhead for a spin is worth about `_SPIN` of them.
MOST_WORK, _SPIN = 5_000_000_000, 20_000
# What is left in play below this is far less than rounding has already cost, so the run is over.
_NOTHING = 1e-20


def solve(plan: Plan, effort: float = 1, percentile_effort: float = 1) -> Figures:
    """A plan's exact figures, if they take no more than that share of the bounds.

    The percentiles other than the final bankroll's may be given a smaller share. Below, `visits` is how often a session
    is in each state before a spin, and `left` is where it is after its last.
    """
    chain, limit = explore(plan, effort), plan.simulated_spins
    if limit is None:
        from croupier.lab.exact.ending import visits_to_the_end

        visits, p_maximum = visits_to_the_end(chain)
        left = np.zeros_like(visits)
    else:
        visits, left, p_maximum = _visits_within(chain, limit, effort * MOST_WORK)
    over = chain.ending != Ending.SPINS.value
    ends = visits * over + left
    final = Spread.of(chain.final, ends)
    percentiles = final.at(np.array(PERCENTILES) / 100) / 100
    staked = float((visits * chain.staked).sum())
    edge = _edge(plan, chain, visits, staked)
    mean_spins = float(visits[~over].sum())
    others = extremes(chain.detail, limit, mean_spins, min(effort, percentile_effort)) if chain.detail else {}
    return Figures(
        system=plan.system.name,
        exact=True,
        house_edge=edge,
        expected_cost=staked * edge / 100,
        mean_final=float((ends * chain.final).sum()) / 100,
        sd_final=final.moment(2) ** 0.5 / 100,
        mean_spins=mean_spins,
        mean_staked=staked / 100,
        p_ruin=_chance(visits[chain.ending == Ending.RUIN.value]),
        p_goal=_chance(ends[chain.ending == Ending.GOAL.value]),
        p_stopped=_chance(ends[chain.ending == Ending.STOPPED.value]),
        p_ahead=_chance(ends[chain.final > chain.final[0]]),
        p_maximum=min(p_maximum, 1.0),
        p_cut_off=0.0,
        percentiles={"final": dict(zip(PERCENTILES, percentiles.tolist(), strict=True))} | others,
        distribution=Distribution(final.values / 100, final.weights),
    )


def exact_over_time(plan: Plan) -> OverTime:
    """The bankroll over time, until 99 sessions in 100 have ended, or for as long as the bound on work allows."""
    chain, limit = explore(plan), plan.simulated_spins
    going = chain.ending == Ending.SPINS.value
    longest = limit or MOST_WORK // (4 * (chain.moves.nnz + len(going) + _SPIN))
    playing: list[float] = []
    for chances in _spins(chain):
        playing.append(playing[-1] if len(playing) == limit else float(chances[going[: len(chances)]].sum()))
        if len(playing) > longest or (playing[-1] < 0.01 and len(playing) > 1):
            break
    spins, ended = marks(len(playing) - 1), np.zeros(len(going))
    means, bands = [], []
    values, places = np.unique(chain.final, return_inverse=True)
    for spin, chances in zip(range(len(playing)), _spins(chain), strict=False):
        size = len(chances)
        if spin in spins:
            weights = np.bincount(places[:size], ended[:size] + chances, len(values)).astype(np.float64)
            means.append(float((weights * values).sum()) / 100)
            bands.append(Spread(values, weights).at(np.array(BANDS) / 100) / 100)
        ended[:size] += chances * ~going[:size]
    return OverTime(
        np.array(spins, np.float64),
        np.array(means),
        dict(zip(BANDS, np.array(bands).T, strict=True)),
        np.array(playing)[spins],
    )


def _edge(plan: Plan, chain: Chain, visits: Floats, staked: float) -> Fraction:
    """The edge, weighted by the stakes. It is an exact fraction only if every turn has the same edge."""
    if len(chain.edges) < 2 or not staked:
        return min(chain.edges, default=plan.edge(0, 0))
    return Fraction(float(visits @ chain.due) / staked * plan.edge(1, 1)).limit_denominator(10**12)


def _visits_within(chain: Chain, limit: int, most_work: float) -> tuple[Floats, Floats, float]:
    size, work = len(chain.final), 0
    sizes = np.array(chain.reach)
    costs = (chain.moves.indptr[sizes] + sizes + _SPIN) * (2 if len(chain.hit_maximum) else 1)
    refusal = too_large(Remark("solving.spins", count=size, spins=limit))
    # With a goal or a stop, every session may be over long before the spins are.
    may_end = np.isin(chain.ending, (Ending.GOAL.value, Ending.STOPPED.value)).any()
    if not may_end and int(costs[:limit].sum()) + int(costs[-1]) * max(limit - len(costs), 0) > most_work:
        raise refusal
    visits, left, p_maximum = np.zeros(size), np.zeros(size), 0.0
    short_of_maximum = _spins(chain)
    for spin, chances in enumerate(_spins(chain)):
        if spin == limit:
            left[: len(chances)] = chances
        if spin == limit or (spin % 64 == 0 and chances.sum() < _NOTHING):
            break
        visits[: len(chances)] += chances
        if len(chain.hit_maximum):
            # Chance is taken out of this second flow when it meets the maximum, so that no session counts twice.
            clear = next(short_of_maximum)
            met = chain.hit_maximum[: np.searchsorted(chain.hit_maximum, len(clear))]
            p_maximum += float(clear[met].sum())
            clear[met] = 0
        if (work := work + int(costs[min(spin, len(costs) - 1)])) > most_work:
            raise refusal
    return visits, left, p_maximum


def _spins(chain: Chain) -> Iterator[Floats]:
    """The chance of each state after 0, 1, 2... spins. States that cannot yet be reached may be left off the end."""
    moves, last, chances = chain.moves, len(chain.reach) - 1, np.ones(1)
    step = moves[:0, :0].T
    for spin in count():
        yield chances
        size, grown = len(chances), chain.reach[min(spin + 1, last)]
        if step.shape != (grown, size):
            end = moves.indptr[size]
            step = csr_array((moves.data[:end], moves.indices[:end], moves.indptr[: size + 1]), shape=(size, grown)).T
        chances = step @ chances


def _chance(chances: Floats) -> float:
    return min(float(chances.sum()), 1.0)
