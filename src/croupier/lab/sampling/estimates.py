"""A tally as figures, each with its 95% confidence interval."""

from collections.abc import Iterator
from math import sqrt
from statistics import NormalDist
from typing import Any, TypeAlias

import numpy as np

from croupier.lab.figures import PERCENTILES, Figures, Interval
from croupier.lab.play.plan import Plan
from croupier.lab.sampling.tally import Counts, Sums, Tally
from croupier.rules.money import short

Estimate: TypeAlias = tuple[float, Interval]

_Z = NormalDist().inv_cdf(0.975)
# Money is counted in cents, and reported in whole amounts.
_SCALES = {"final": 100, "staked": 100, "drawdown": 100, "spins": 1, "losing_run": 1}


def estimate(plan: Plan, tally: Tally) -> Figures:
    sessions = tally.sessions
    used_up_spins = sessions - tally.ruined - tally.at_goal
    hits = {
        "p_ruin": tally.ruined,
        "p_goal": tally.at_goal,
        "p_ahead": tally.ahead,
        "p_maximum": tally.hit_maximum,
        "p_cut_off": 0 if plan.simulated_spins else used_up_spins,
    }
    estimates = {f"mean_{name}": _mean(sums, sessions, _SCALES[name]) for name, sums in tally.sums.items()}
    estimates["sd_final"] = _deviation_of_final(tally)
    estimates |= {name: (count / sessions, wilson(count, sessions)) for name, count in hits.items()}
    values: dict[str, Any] = {name: value for name, (value, _) in estimates.items()}
    intervals: dict[str, Any] = {name: interval for name, (_, interval) in estimates.items()}
    values["percentiles"], intervals["percentiles"] = {}, {}
    for name in ("final", "drawdown", "losing_run"):
        ranked = _percentiles(tally.counts[name], sessions, _SCALES[name])
        values["percentiles"][name] = {rank: value for rank, (value, _) in ranked.items()}
        intervals["percentiles"][name] = {rank: interval for rank, (_, interval) in ranked.items()}
    return Figures(
        system=plan.system.name,
        exact=False,
        house_edge=plan.unit.edge,
        **values,
        intervals=intervals,
        sessions=sessions,
        total_spins=tally.sums["spins"].total,
        warnings=tuple(_warnings(plan, tally)),
    )


def wilson(hits: int, trials: int) -> Interval:
    """Wilson's interval, which stays honest when something happened in no trial or in all."""
    middle, margin = hits + _Z**2 / 2, _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    low, high = (middle - margin) / (trials + _Z**2), (middle + margin) / (trials + _Z**2)
    return (low if hits else 0.0, high if hits < trials else 1.0)


def _deviation(sums: Sums, sessions: int) -> float:
    return sqrt((sums.squares * sessions - sums.total**2) / (sessions * max(sessions - 1, 1)))


def _mean(sums: Sums, sessions: int, scale: int) -> Estimate:
    mean, margin = sums.total / (sessions * scale), _Z * _deviation(sums, sessions) / scale / sqrt(sessions)
    return mean, (mean - margin, mean + margin)


def _deviation_of_final(tally: Tally) -> Estimate:
    deviation, finals = _deviation(tally.sums["final"], tally.sessions) / 100, tally.counts["final"].spread
    # Outcomes are far from bell-shaped, so the variance's own error is taken from the fourth moment.
    margin = _Z * sqrt(max(finals.moment(4) - finals.moment(2) ** 2, 0) / tally.sessions) / 100**2
    return deviation, (sqrt(max(deviation**2 - margin, 0)), sqrt(deviation**2 + margin))


def _percentiles(counts: Counts, sessions: int, scale: int) -> dict[int, Estimate]:
    """Each percentile, between the order statistics that bound it."""
    shares = np.array(PERCENTILES) / 100
    margins = _Z * np.sqrt(shares * (1 - shares) / sessions)
    found = counts.spread.at(np.stack([shares - margins, shares, shares + margins + 1 / sessions], axis=1)) / scale
    return {rank: (value, (low, high)) for rank, (low, value, high) in zip(PERCENTILES, found.tolist(), strict=True)}


def _warnings(plan: Plan, tally: Tally) -> Iterator[str]:
    name = plan.system.name
    if plan.translation.obstacle:
        yield f"{name} ran in plain Python because {plan.translation.obstacle}."
    if (grain := max(tally.counts["final"].grain, tally.counts["drawdown"].grain)) > 1:
        yield f"{name} gave so many different amounts that its percentiles are rounded down, by under {short(grain)}."
