"""A tally as figures, each with its 95% confidence interval. docs/systems.md says how the intervals are made."""

from collections.abc import Iterator
from math import hypot, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from croupier.lab.figures import EXTREMES, FEWEST_SESSIONS, PERCENTILES, Array, Figures, Interval
from croupier.lab.play.plan import Plan
from croupier.lab.sampling.tails import MISSED, Tail
from croupier.lab.sampling.tally import LARGEST_KEPT, Counts, Sums, Tally
from croupier.remark import Remark
from croupier.rules.money import short

Estimate: TypeAlias = tuple[float, Interval]

_Z = NormalDist().inv_cdf(0.975)
# Money is counted in cents, and reported in whole amounts.
_SCALES = {"final": 100, "staked": 100, "drawdown": 100, "spins": 1, "losing_run": 1}
# The Poisson means at which 1, 2 or 3 hits come one time in twenty.
_FEW_HITS = (0, 0.0512, 0.3553, 0.8176)


class _Bounds(NamedTuple):
    """The most that a session can come to, in cents or spins."""

    spins: int
    staked: float
    final: float
    stake: int


def estimate(plan: Plan, tally: Tally, extremes: Array) -> Figures:
    """`extremes` has the largest stake, the peak and the lowest point of each of the first sessions."""
    sessions, bounds = tally.sessions, _bounds(plan)
    used_up_spins = sessions - tally.ruined - tally.at_goal - tally.stopped
    hits = {
        "p_ruin": tally.ruined,
        "p_goal": tally.at_goal,
        "p_stopped": tally.stopped,
        "p_ahead": tally.ahead,
        "p_maximum": tally.hit_maximum,
        "p_cut_off": 0 if plan.simulated_spins else used_up_spins,
    }
    edge = plan.edge(tally.due, tally.sums["staked"].total)
    estimates = _means(plan, tally, bounds, float(edge))
    estimates["sd_final"] = _deviation_of_final(plan, tally, bounds)
    estimates |= {name: (count / sessions, wilson(count, sessions)) for name, count in hits.items()}
    values: dict[str, Any] = {name: value for name, (value, _) in estimates.items()}
    intervals: dict[str, Any] = {name: interval for name, (_, interval) in estimates.items()}
    values["percentiles"], intervals["percentiles"] = {}, {}
    # Where the rare sessions are extreme, a percentile beyond the sample may be anywhere.
    doubt = (
        0.025
        if Tail.of(tally.counts["drawdown"].largest, sessions).heavy and not (tally.ruined or tally.stopped)
        else 0.25
    )
    counted = {name: tally.counts[name] for name in ("final", "drawdown", "losing_run")}
    counted |= {name: Counts().adding(row, np.ones_like(row)) for name, row in zip(EXTREMES, extremes, strict=True)}
    highest = {"losing_run": bounds.spins, "largest_stake": bounds.stake, "lowest": plan.bankroll}
    for name, counts in counted.items():
        most, scale = highest.get(name, bounds.final), _SCALES.get(name, 100)
        ranked = _percentiles(counts, int(counts.counts.sum()), most, scale, doubt)
        values["percentiles"][name] = {rank: value for rank, (value, _) in ranked.items()}
        intervals["percentiles"][name] = {rank: interval for rank, (_, interval) in ranked.items()}
    return Figures(
        system=plan.system.name,
        exact=False,
        house_edge=edge,
        **values,
        intervals=intervals,
        sessions=sessions,
        extremes_from=extremes.shape[1],
        total_spins=tally.sums["spins"].total,
        warnings=tuple(_warnings(plan, tally)),
    )


def wilson(hits: int, trials: int) -> Interval:
    """Wilson's interval, with Poisson's bound where there were so few hits, or misses, that it would be too bold."""

    def lowest(count: int) -> float:
        low = (count + _Z**2 / 2 - _Z * sqrt(count * (trials - count) / trials + _Z**2 / 4)) / (trials + _Z**2)
        return max(min(low, _FEW_HITS[count] / trials), 0.0) if count < len(_FEW_HITS) else low

    return lowest(hits), 1 - lowest(trials - hits)


def _bounds(plan: Plan) -> _Bounds:
    units = plan.placing.most_in_all if plan.system.chooses else plan.unit.cap
    spins, stake = plan.sampled_spins, units * plan.unit.cost
    gain = stake * max(*plan.house.pays.values(), *plan.outcomes.lucky)
    final = min(plan.bankroll + spins * gain, plan.goal + gain if plan.goal else np.inf)
    return _Bounds(spins, spins * min(stake, plan.goal or stake), final, stake)


def _deviation(sums: Sums, sessions: int) -> float:
    return sqrt((sums.squares * sessions - sums.total**2) / (sessions * max(sessions - 1, 1)))


def _margin(deviation: float, sessions: int) -> float:
    """Half the width of a mean's interval. Student's t is taken from the first terms of its series."""
    return (_Z + (_Z**3 + _Z) / (4 * sessions) + 6 / sessions**2) * deviation / sqrt(sessions)


def _means(plan: Plan, tally: Tally, bounds: _Bounds, edge: float) -> dict[str, Estimate]:
    """The means, and the expected cost.

    On average a session costs the edge on what it stakes, and the stakes vary far less than the final bankrolls do. So
    the mean final bankroll's interval is widened to take in the bankroll less the cost.
    """
    sessions, tail = tally.sessions, Tail.of(tally.most_staked, tally.sessions)
    means = {name: sums.total / sessions for name, sums in tally.sums.items()}
    margins = {name: _margin(_deviation(sums, sessions), sessions) for name, sums in tally.sums.items()}
    final, spins, staked = means["final"], means["spins"], means["staked"]
    falls, room = Tail.of(tally.counts["drawdown"].largest, sessions), plan.bankroll - max(plan.floor, 0)
    # The chance of an early ruin that the sample has missed. There is none if no session staked nearly enough for one.
    early = falls.chance_of(room / 2) if tail.largest > room or falls.heavy else 0
    # A session stakes at least as much as it falls, so even one that is ruined early has staked something.
    unstaked = max(staked - room / 2, 0)
    if plan.goal or plan.system.traits.stops:
        early, unstaked = MISSED / sessions, staked
    late = hypot(margins["spins"], MISSED / sessions * (int(tally.counts["spins"].values[-1]) - spins))
    beyond = max(tail.beyond(bounds.staked), 2 * falls.beyond(room))
    more = hypot(margins["staked"], MISSED / sessions * (tail.largest - staked) + beyond)
    intervals = {
        "spins": (max(spins - hypot(margins["spins"], early * spins), 0), min(spins + late, bounds.spins)),
        "staked": (max(staked - hypot(margins["staked"], early * unstaked), 0), min(staked + more, bounds.staked)),
    }
    if sessions < FEWEST_SESSIONS:
        intervals, margins["final"] = {"spins": (0, bounds.spins), "staked": (0, bounds.staked)}, final
    costs = sorted(min(edge * each, plan.bankroll) for each in intervals["staked"])
    if doubt := _margin(_deviation(tally.costs, sessions), sessions):
        # On a biased wheel the edge depends on the bets that were chosen, and so is itself an estimate.
        costs = [min(costs[0], edge * staked - doubt), max(costs[1], edge * staked + doubt)]
    ends = (final - margins["final"], final + margins["final"], *(plan.bankroll - cost for cost in costs))
    intervals["final"] = (max(min(ends), 0), max(ends))
    found = {f"mean_{name}": _scaled(means[name], intervals[name], _SCALES[name]) for name in means}
    return found | {"expected_cost": _scaled(edge * staked, (costs[0], max(costs[1], edge * staked)), 100)}


def _deviation_of_final(plan: Plan, tally: Tally, bounds: _Bounds) -> Estimate:
    sessions, counts = tally.sessions, tally.counts["final"]
    deviation, mean, finals = (
        _deviation(tally.sums["final"], sessions),
        tally.sums["final"].total / sessions,
        counts.spread,
    )
    if sessions < FEWEST_SESSIONS:
        return _scaled(deviation, (0, bounds.final), 100)
    # Outcomes are far from bell-shaped, so the variance's own error is taken from the fourth moment, which is
    # itself in some doubt.
    margin = 1.1 * _margin(sqrt(max(finals.moment(4) - finals.moment(2) ** 2, 0)), sessions)
    # The drawdowns that sessions recovered from show how much an unseen session, which does not recover, may lose.
    falls = Tail.of(tally.counts["drawdown"].largest, sessions)
    gains = Tail.of(np.maximum(counts.largest - int(counts.values[0]), 0)[:LARGEST_KEPT], sessions)
    farthest = max(mean - int(counts.values[0]), int(counts.values[-1]) - mean)
    survived = min(falls.largest, mean) if falls.heavy else 0
    unseen = (
        MISSED / sessions * max(farthest**2 / 2, survived**2) + falls.beyond(mean, 2) + gains.beyond(bounds.final, 2)
    )
    return _scaled(deviation, (sqrt(max(deviation**2 - margin, 0)), sqrt(deviation**2 + hypot(margin, unseen))), 100)


def _scaled(value: float, interval: Interval, scale: int) -> Estimate:
    return value / scale, (interval[0] / scale, interval[1] / scale)


def _percentiles(counts: Counts, sessions: int, most: float, scale: int, doubt: float) -> dict[int, Estimate]:
    """Each percentile, between the order statistics that bound it, or beyond the last if none is so far out."""
    shares = np.array(PERCENTILES) / 100
    margins = _Z * np.sqrt(shares * (1 - shares) / sessions)
    found = counts.spread.at(np.stack([shares - margins, shares, shares + margins + 1 / sessions], axis=1))
    estimates = {}
    for rank, (low, value, high) in zip(PERCENTILES, found.tolist(), strict=True):
        # The chances that the whole sample lies above the percentile, and below it.
        above, below, stretch = (1 - rank / 100) ** sessions, (rank / 100) ** sessions, (high - low) // 2
        low = 0 if above > doubt or sessions < FEWEST_SESSIONS else max(low - stretch * (above > 0.025), 0)
        high = most if below > doubt or sessions < FEWEST_SESSIONS else min(high + stretch * (below > 0.025), most)
        estimates[rank] = _scaled(value, (low, high), scale)
    return estimates


def _warnings(plan: Plan, tally: Tally) -> Iterator[str]:
    if (grain := max(tally.counts["final"].grain, tally.counts["drawdown"].grain)) > 1:
        yield Remark("simulation.rounded_down", system=plan.system.name, grain=short(grain))
