"""A tally as figures, each with its 95% confidence interval."""

from math import sqrt
from statistics import NormalDist

import numpy as np

from croupier.lab.figures import SCALES, Figures, Interval
from croupier.lab.sampling.tally import Counts, Sums, Tally
from croupier.lab.spread import PERCENTILES

_Z = NormalDist().inv_cdf(0.975)


def estimate(tally: Tally, *, open_ended: bool) -> Figures:
    """In an `open_ended` run, a session that used up its spins was cut off."""
    sessions, final = tally.sessions, tally.counts["final"].spread
    hits = {
        "p_ruin": tally.ruined,
        "p_goal": tally.at_goal,
        "p_ahead": tally.ahead,
        "p_maximum": tally.over_maximum,
        "p_cut_off": (sessions - tally.ruined - tally.at_goal) * open_ended,
    }
    figures = {name: count / sessions for name, count in hits.items()}
    intervals = {name: wilson(count, sessions) for name, count in hits.items()}
    for name, scale in (("final", 100), ("spins", 1), ("staked", 100)):
        mean = figures[f"mean_{name}"] = tally.sums[name].total / (sessions * scale)
        margin = _Z * _deviation(tally.sums[name], sessions) / scale / sqrt(sessions)
        intervals[f"mean_{name}"] = (mean - margin, mean + margin)
    deviation = figures["sd_final"] = _deviation(tally.sums["final"], sessions) / 100
    # Outcomes are far from bell-shaped, so the variance's own error is taken from the fourth moment.
    margin = _Z * sqrt(max(final.moment(4) - final.moment(2) ** 2, 0) / sessions) / 100**2
    intervals["sd_final"] = (sqrt(max(deviation**2 - margin, 0)), sqrt(deviation**2 + margin))
    ranked = {name: _percentiles(tally.counts[name], sessions, scale) for name, scale in SCALES.items()}
    return Figures(
        **figures,
        percentiles={name: {rank: at for rank, (_, at, _) in rows.items()} for name, rows in ranked.items()},
        outcomes=final.values / 100,
        chances=final.chances,
        resolution=max(tally.counts[name].grain for name in ("final", "drawdown")) / 100,
        intervals=intervals,
        percentile_intervals={
            name: {rank: (low, high) for rank, (low, _, high) in rows.items()} for name, rows in ranked.items()
        },
    )


def wilson(hits: int, trials: int) -> Interval:
    """Wilson's interval, which stays honest when something happened in no trial or in all."""
    middle, margin = hits + _Z**2 / 2, _Z * sqrt(hits * (trials - hits) / trials + _Z**2 / 4)
    low, high = (middle - margin) / (trials + _Z**2), (middle + margin) / (trials + _Z**2)
    return (low if hits else 0.0, high if hits < trials else 1.0)


def _deviation(sums: Sums, sessions: int) -> float:
    return sqrt((sums.squares * sessions - sums.total**2) / (sessions * max(sessions - 1, 1)))


def _percentiles(counts: Counts, sessions: int, scale: int) -> dict[int, list[float]]:
    """Each percentile between the order statistics that bound it."""
    shares = np.array(PERCENTILES) / 100
    margins = _Z * np.sqrt(shares * (1 - shares) / sessions)
    found = counts.spread.at(np.stack([shares - margins, shares, shares + margins + 1 / sessions], axis=1))
    return dict(zip(PERCENTILES, (found / scale).tolist(), strict=True))
