"""Whether a bias can be played: a bet is picked on the first half of the spins, and judged on the second.

Some bet always looks good on the spins that it was picked from. The second half played no part in the choice, so what
the bet makes there is an honest estimate, and its interval needs no allowance for the bets that were not picked.
"""

import math
from dataclasses import dataclass

import numpy as np

from croupier.lab.auditing.bets import Bet, bets_on, coverage
from croupier.lab.auditing.chance import FALSE_ALARMS, Counts, at_least, clopper_pearson, trials_to_see
from croupier.lab.auditing.evidence import Evidence
from croupier.lab.auditing.shrinking import shrunk
from croupier.lab.auditing.verdict import Paragraph
from croupier.lab.spins.series import Bytes, tally
from croupier.remark import Remark
from croupier.rules.wheel import Wheel

_PLAYED_FOR = 1_000
# Where the second half suggests a smaller edge or none, `spins_needed` is for an edge of this size.
_WORTHWHILE = 0.05


@dataclass(frozen=True, kw_only=True)
class Holdout:
    """The bet that looked best on the first half of the spins, and how it did on the second half's `spins`.

    `edge` is the player's gain as a share of the stakes, and `interval` is its 95% confidence interval. A `confirmed`
    edge has `shrunk_edge`, `kelly` and `p_behind`. One that is still open has `spins_needed`. docs/spins.md has more.
    """

    bet: str | None
    spins: int
    edge: float | None = None
    interval: tuple[float, float] | None = None
    confirmed: bool = False
    shrunk_edge: float | None = None
    kelly: float | None = None
    p_behind: float | None = None
    spins_needed: int | None = None


def holdout_of(evidence: Evidence, places: Bytes) -> Holdout:
    wheel, counts, _ = evidence.sample
    first = tally(places[: len(places) // 2], len(counts))
    spins = len(places) - len(places) // 2
    bet = _most_promising(wheel, first)
    if bet is None:
        return Holdout(bet=None, spins=spins)
    hits = int((counts - first) @ bet.covers)
    edge = hits / spins * bet.returns - 1
    low, high = (chance * bet.returns - 1 for chance in clopper_pearson(hits, spins, FALSE_ALARMS / 2))
    if low <= 0 or not _can_be_trusted(evidence):
        needed = _spins_to_tell(bet, _edge_to_tell(edge, high), len(places)) if low <= 0 < high else None
        return Holdout(bet=bet.name, spins=spins, edge=edge, interval=(low, high), spins_needed=needed)
    sound = evidence.without_faults().sample
    chance = min(float(shrunk(wheel, sound.counts) @ bet.covers), hits / spins)
    shrunk_edge = chance * bet.returns - 1
    return Holdout(
        bet=bet.name,
        spins=spins,
        edge=edge,
        interval=(low, high),
        confirmed=True,
        shrunk_edge=shrunk_edge,
        kelly=max(shrunk_edge / (bet.returns - 1), 0.0),
        p_behind=1 - float(at_least(math.ceil(round(_PLAYED_FOR / bet.returns, 9)), _PLAYED_FOR, chance)),
    )


def _most_promising(wheel: Wheel, counts: Counts) -> Bet | None:
    """The bet whose wins are the most standard deviations above breaking even, if any bet gained at all."""
    bets, spins = list(bets_on(wheel).values()), max(int(counts.sum()), 1)
    break_even = np.array([1 / bet.returns for bet in bets])
    leads = (coverage(wheel) @ counts - spins * break_even) / np.sqrt(spins * break_even * (1 - break_even))
    return bets[leads.argmax()] if leads.max() > 1e-9 else None


def _can_be_trusted(evidence: Evidence) -> bool:
    """The audit's tests must find a bias too. The interval alone would give an edge to up to 1 fair wheel in 40."""
    return evidence.finding == evidence.without_faults().finding == "bias"


def _edge_to_tell(edge: float, highest: float) -> float:
    """The edge that more spins should be able to confirm: the one that was seen, or a modest one that is still open."""
    return max(edge, min(_WORTHWHILE, highest / 2))


def _spins_to_tell(bet: Bet, edge: float, so_far: int) -> int:
    """The size of a whole record whose second half would confirm the edge four times in five.

    The normal approximation asks too little of a very short record, so the answer is at least twice the spins so far.
    """
    chance = min((1 + edge) / bet.returns, 1)
    return 2 * max(trials_to_see(1 / bet.returns, chance, FALSE_ALARMS), so_far)


def holdout_sentences(holdout: Holdout) -> list[Paragraph]:
    if holdout.bet is None or holdout.edge is None or holdout.interval is None:
        return [[Remark("audit.holdout.no-bet")]]
    low, high = holdout.interval
    result = "audit.holdout.gained" if holdout.edge > 0 else "audit.holdout.lost"
    judged = [
        Remark("audit.holdout.picked", bet=holdout.bet),
        Remark(result, count=holdout.spins, edge=abs(holdout.edge)),
        Remark("audit.holdout.interval", low=low, high=high),
    ]
    if holdout.confirmed:
        return [[*judged, Remark("audit.holdout.confirmed")], _staking_advice(holdout)]
    if holdout.spins_needed:
        edge = _edge_to_tell(holdout.edge, high)
        return [[*judged, Remark("audit.holdout.open", spins=holdout.spins_needed, edge=edge)]]
    return [[*judged, Remark("audit.holdout.doubted") if low > 0 else Remark("audit.holdout.loses")]]


def _staking_advice(holdout: Holdout) -> Paragraph:
    if not holdout.kelly:
        return [Remark("audit.holdout.too-slight")]
    return [
        Remark("audit.holdout.kelly", edge=holdout.shrunk_edge, share=holdout.kelly),
        Remark("audit.holdout.behind", chance=holdout.p_behind, spins=_PLAYED_FOR),
        Remark("audit.holdout.assumes"),
    ]
