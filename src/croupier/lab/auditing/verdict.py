"""What an audit's tests come to, in plain words."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from croupier.lab.auditing.chance import FALSE_ALARMS, trials_to_see
from croupier.lab.auditing.tests import MOST_TESTS, Test
from croupier.remark import Remark
from croupier.rules.layout import Kind
from croupier.rules.wheel import Pocket
from croupier.text import counted

Finding: TypeAlias = Literal["bias", "dependence", "too-few-spins", "no-bias-found"]

# A pocket that comes up more often than this beats the house.
_BREAK_EVEN = 1 / (Kind.STRAIGHT.usually_pays + 1)
_GROSS = 30


@dataclass(frozen=True)
class AuditFigures:
    """What an audit found. The fields are the keys of `croupier audit --json`, which docs/spins.md describes."""

    read: str
    spins: int
    pockets: int
    counts: Mapping[Pocket, int] = field(repr=False)
    chi_square: float
    p_value: float
    tests: tuple[Test, ...] = field(repr=False)
    overall_p_value: float
    finding: Finding
    highest_chance: float
    verdict: str
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class Evidence:
    """The tests that were made, and what else a verdict turns on."""

    spins: int
    pockets: int
    of_counts: tuple[Test, ...]
    of_order: tuple[Test, ...]
    highest_chance: float
    has_faults: bool

    @property
    def tests(self) -> tuple[Test, ...]:
        return self.of_counts + self.of_order

    @property
    def overall_p_value(self) -> float:
        return min(1.0, min(test.p_value for test in self.tests) * len(self.tests))

    @property
    def failed(self) -> list[Test]:
        return [test for test in self.tests if test.p_value * len(self.tests) < FALSE_ALARMS]

    @property
    def finding(self) -> Finding:
        if failed := self.failed:
            return "bias" if any(test in self.of_counts for test in failed) else "dependence"
        slight = _slight(self.pockets)
        is_open = self.highest_chance > slight and self.spins < spins_needed(self.pockets, slight)
        return "too-few-spins" if is_open else "no-bias-found"


def _slight(pockets: int) -> float:
    """The least bias worth finding. With no zero, any at all beats the house, so it is one pocket in 35."""
    return max(_BREAK_EVEN, 1 / (pockets - 1))


def spins_needed(pockets: int, chance: float) -> int:
    """How many spins it takes for the audit to find one pocket that has this chance."""
    return trials_to_see(1 / pockets, chance, FALSE_ALARMS / MOST_TESTS / pockets)


def verdict_on(evidence: Evidence) -> Remark:
    """A paragraph a line."""
    ruled_out = _ruled_out(evidence.highest_chance, evidence.pockets)
    if evidence.failed:
        return Remark("verdict", "{finding}\n{ruled_out}", finding=_accusation(evidence), ruled_out=ruled_out)
    wording = "No bias was found: allowing for the {tests} tests made, chance can explain every result."
    cleared = Remark("cleared", wording, tests=len(evidence.tests))
    if evidence.finding == "no-bias-found":
        return Remark("verdict", "{finding}\n{ruled_out}", finding=cleared, ruled_out=ruled_out)
    slight, gross = (spins_needed(evidence.pockets, chance) for chance in (_slight(evidence.pockets), 1 / _GROSS))
    return Remark(
        "too_few",
        "{finding} But {spins} too few to show a small one.\n{ruled_out}\n"
        "It would take about {slight:,} spins to see a pocket that only just beats the house, "
        "and about {gross:,} to see one that comes up once in {once_in}.",
        finding=cleared,
        count=evidence.spins,
        spins=f"{counted(evidence.spins, 'spin')} {'is' if evidence.spins == 1 else 'are'}",
        ruled_out=ruled_out,
        slight=slight,
        gross=gross,
        once_in=_GROSS,
    )


def _accusation(evidence: Evidence) -> Remark:
    # The tests that name a pocket or a sector say more than a chi-square does.
    found = min(evidence.failed, key=lambda test: ("chi-square" in test.found, test.p_value)).found
    if evidence.finding == "bias":
        claim = Remark("biased", "These spins show a bias: {found}.", found=found)
    else:
        claim = Remark("dependent", "These spins depend on the ones before them: {found}.", found=found)
    if (chance := evidence.overall_p_value) < 1e-6:
        rarity = Remark("under_one_in_a_million", "less than once in a million")
    else:
        rarity = Remark("at_most_once_in", "at most once in {audits:,}", audits=math.floor(1 / chance))
    wording = (
        "{claim} Allowing for the {tests} tests made, "
        "a fair wheel gives a result so extreme {rarity} audits. Test it on fresh spins before relying on it."
    )
    accusation = Remark("accused", wording, claim=claim, tests=len(evidence.tests), rarity=rarity)
    caution = (
        "Check the recording before blaming the wheel: the faults warned of could explain the result. {accusation}"
    )
    return Remark("check_recording", caution, accusation=accusation) if evidence.has_faults else accusation


def _ruled_out(highest: float, pockets: int) -> Remark:
    if highest > 0.5:
        return Remark("nothing_ruled_out", "So few spins, or such uneven ones, cannot rule out even a gross bias.")
    wording = (
        "With {confidence} confidence, these spins rule out any pocket coming up more often than once in "
        "{once_in}, but no smaller bias. Once in {pockets} is a pocket's share, and more than once in "
        "{break_even} beats the house"
    )
    details: dict[str, str | int] = {
        "confidence": f"{1 - FALSE_ALARMS:.0%}",
        "once_in": str(
            math.floor(10 / highest) / 10
        ),  # Rounded down, so that the claim is never stronger than the bound.
        "pockets": pockets,
        "break_even": round(1 / _BREAK_EVEN),
    }
    if highest <= _BREAK_EVEN:
        return Remark("profit_ruled_out", wording + ", so no one number can be backed at a profit.", **details)
    return Remark("ruled_out", wording + ".", **details)
