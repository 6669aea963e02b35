"""Estimating each pocket's chance from recorded spins, without taking noise for bias.

Raw frequencies always show some pocket that seems to beat the house. The estimate here is a posterior mean instead,
averaged over two kinds of explanation, each weighted by how well it predicts the counts:

- Some share of the pockets, from one to all, each have a chance of their own, and the rest are fair.
- One sector of the wheel or one outside bet is favoured as a whole.

A pocket that is far ahead keeps nearly all of its lead, and the ordinary ups and downs of the others vanish:

>>> from croupier.lab.spins.given import as_spins
>>> chances = shrunk_chances(as_spins([*range(37)] * 100 + [17] * 80 + [4] * 15))
>>> [round(1 / chances[pocket]) for pocket in ("17", "4", "32")]
[22, 37, 38]
"""

import numpy as np
from scipy import special

from croupier.lab.auditing.bets import coverage
from croupier.lab.auditing.chance import STRENGTHS, Chances, Counts, log_bayes_factors
from croupier.lab.auditing.evidence import evidence_of
from croupier.lab.spins.series import Spins
from croupier.rules.wheel import Pocket, Wheel

_UNFAIR_SHARES = np.array([0.03, 0.1, 0.3, 0.99])[:, np.newaxis, np.newaxis]


def shrunk_chances(spins: Spins) -> dict[Pocket, float]:
    """Each pocket's chance, clockwise. The chances are all equal unless an audit finds a bias.

    So at most 1 fair wheel in 20 is shown a bet that gains. Whatever the audit takes for a fault of recording, such as
    a block that was pasted twice, is set aside first.
    """
    evidence = evidence_of(spins)
    sound = evidence.without_faults()
    wheel, counts, _ = sound.sample
    if evidence.finding == sound.finding == "bias":
        return dict(zip(wheel.pockets, shrunk(wheel, counts).tolist(), strict=True))
    return dict.fromkeys(wheel.pockets, 1 / len(counts))


def shrunk(wheel: Wheel, counts: Counts) -> Chances:
    """The posterior mean of each pocket's chance."""
    explanations = [_pocket_by_pocket(counts), _one_group(wheel, counts)]
    weights = special.softmax([log_evidence for log_evidence, _ in explanations])
    chances = weights @ np.array([estimate for _, estimate in explanations])
    return np.asarray(chances / chances.sum())


def _posterior_means(hits: Counts, spins: int, fair: Chances) -> Chances:
    """The estimated chance behind each count, with a last axis for each strength of the beta prior."""
    return np.asarray((hits[:, np.newaxis] + STRENGTHS) / (spins + STRENGTHS / fair[:, np.newaxis]))


def _pocket_by_pocket(counts: Counts) -> tuple[float, Chances]:
    """The log Bayes factor and the estimate if pockets stray one by one. Arrays run over share, pocket and strength."""
    spins, fair = int(counts.sum()), np.full(len(counts), 1 / len(counts))
    if_unfair = np.log(_UNFAIR_SHARES) + log_bayes_factors(counts, spins, fair)
    either_way = np.logaddexp(if_unfair, np.log1p(-_UNFAIR_SHARES))
    strays = np.exp(if_unfair - either_way) * (_posterior_means(counts, spins, fair) - fair[0])
    log_factors = either_way.sum(axis=1, keepdims=True)
    return _log_mean(log_factors), fair + (special.softmax(log_factors) * strays).sum(axis=(0, 2))


def _one_group(wheel: Wheel, counts: Counts) -> tuple[float, Chances]:
    """The log Bayes factor and the estimate if one bet's pockets stray together, and the others share what is left."""
    groups, spins, size = coverage(wheel), int(counts.sum()), len(counts)
    hits, widths = groups @ counts, groups.sum(axis=1)
    log_factors = log_bayes_factors(hits, spins, widths / size)
    weights, inside = special.softmax(log_factors), _posterior_means(hits, spins, widths / size)
    each_inside = (weights * inside).sum(axis=1) / widths
    each_outside = (weights * (1 - inside)).sum(axis=1) / (size - widths)
    return _log_mean(log_factors), each_inside @ groups + each_outside @ ~groups


def _log_mean(logs: Chances) -> float:
    return float(np.logaddexp.reduce(logs, axis=None) - np.log(logs.size))
