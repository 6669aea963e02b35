"""The verdict of an audit in plain words: what was found, whether it beats the house, and what is ruled out."""

import math
from typing import TypeAlias

from croupier.lab.auditing.bets import STRAIGHT_RETURNS
from croupier.lab.auditing.chance import FALSE_ALARMS
from croupier.lab.auditing.evidence import Evidence, slightest_bias, spins_needed
from croupier.lab.auditing.methods import ONGOING, Method
from croupier.lab.auditing.tests import Outcome, Play
from croupier.remark import Remark

Paragraph: TypeAlias = list[Remark]

# A pocket that comes up once in so many spins is the verdict's example of a gross bias.
_GROSS = 30


def verdict_on(evidence: Evidence) -> list[Paragraph]:
    paragraphs = accusations(evidence) or [_acquittal(evidence)]
    paragraphs.append(_ruled_out(evidence))
    if evidence.finding == "too-few-spins":
        slight = spins_needed(evidence.pockets, slightest_bias(evidence.pockets), evidence.method)
        gross = spins_needed(evidence.pockets, 1 / _GROSS, evidence.method)
        paragraphs.append([Remark("audit.would-take", slight=slight, gross=gross, once_in=_GROSS)])
    if evidence.method is ONGOING:
        paragraphs.append([Remark("audit.ongoing")])
    return paragraphs


def accusations(evidence: Evidence) -> list[Paragraph]:
    """A paragraph on a bias and one on a dependence, as far as the tests show them."""
    sound, paragraphs = evidence.without_faults(), []
    kinds = (
        ("audit.biased", evidence.of_counts, sound.of_counts),
        ("audit.dependent", evidence.of_order, sound.of_order),
    )
    for claim, outcomes, sound_outcomes in kinds:
        if not (failed := evidence.failed(outcomes)):
            continue
        surviving = {each.test.name for each in sound.failed(sound_outcomes)}
        test, play, _ = min(failed, key=lambda each: _rank(each, surviving, evidence.method))
        said = [Remark(claim, found=test.found), _rarity(test.p_value, len(evidence.tests))]
        if test.name not in surviving:
            paragraphs.append([Remark("audit.check-recording"), *said, *_worth_if_real(play)])
            continue
        if evidence.faults:
            said.append(Remark("audit.despite-faults"))
        paragraphs.append([*said, *_worth(play, evidence.method)])
        # A bias that can be played also makes spins look dependent, which would add nothing.
        if _least_edge(play, evidence.method) > 0:
            break
    return paragraphs


def _rank(outcome: Outcome, surviving: set[str], method: Method) -> tuple[bool, bool, bool, float]:
    """The failed test to cite ranks lowest: no fault explains it, it beats the house, and it says where to look."""
    test, play, is_general = outcome
    return test.name not in surviving, _least_edge(play, method) <= 0, is_general, test.p_value


def _rarity(p_value: float, tests: int) -> Remark:
    if p_value * tests < 1e-6:
        return Remark("audit.rarity.under-a-million", tests=tests)
    return Remark("audit.rarity", tests=tests, audits=math.floor(1 / (p_value * tests)))


def _least_edge(play: Play, method: Method) -> float:
    """A lower confidence bound on the player's edge, allowing for the play having been picked with hindsight."""
    return method.bounds(play.hits, play.trials, FALSE_ALARMS / play.among)[0] * play.returns - 1


def _worth(play: Play, method: Method) -> Paragraph:
    if play.edge <= 0:
        return _worth_if_real(play)
    if (least := _least_edge(play, method)) > 0:
        return [Remark("audit.worth.gains", play=play.described, edge=play.edge, least=least)]
    return [Remark("audit.worth.unproven", play=play.described, edge=play.edge)]


def _worth_if_real(play: Play) -> Paragraph:
    """What a play made of the spins as they were recorded, with no claim that it would do so again."""
    if play.edge > 0:
        return [Remark("audit.worth.if-real", play=play.described, edge=play.edge)]
    said = [Remark("audit.worth.loses", play=play.described, loss=-play.edge)]
    if play.zeros:
        with_half_back = play.edge + play.zeros / play.trials / 2
        key = "audit.worth.partage-gains" if with_half_back > 0 else "audit.worth.partage-loses"
        said.append(Remark(key, edge=abs(with_half_back)))
    return said


def _acquittal(evidence: Evidence) -> Paragraph:
    said = [Remark("audit.cleared", tests=len(evidence.tests))]
    if evidence.finding == "too-few-spins":
        said.append(Remark("audit.too-few", count=evidence.spins))
    return said


def _ruled_out(evidence: Evidence) -> Paragraph:
    highest = evidence.highest_chance
    if highest > 0.5:
        return [Remark("audit.nothing-ruled-out")]
    # It is rounded down, so that the claim is never stronger than the bound.
    once_in = math.floor(10 / highest) / 10
    key = "audit.share.no-profit" if highest <= 1 / STRAIGHT_RETURNS else "audit.share"
    return [
        Remark("audit.ruled-out", confidence=1 - FALSE_ALARMS, once_in=once_in),
        Remark(key, pockets=evidence.pockets, break_even=STRAIGHT_RETURNS),
    ]
