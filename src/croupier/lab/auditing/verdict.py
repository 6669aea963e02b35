"""What an audit's tests come to, in plain words."""

import math
from collections.abc import Sequence
from typing import Literal, TypeAlias

from croupier.lab.auditing.chance import FALSE_ALARMS, trials_to_see
from croupier.lab.auditing.checks import MOST_CHECKS, Check
from croupier.lab.spins.series import counted
from croupier.rules.layout import Kind

Finding: TypeAlias = Literal["bias", "dependence", "too-few-spins", "no-bias-found"]

BREAK_EVEN = 1 / (Kind.STRAIGHT.pays + 1)
"""A pocket that comes up more often than this beats the house."""
_GROSS = 30


def spins_needed(pockets: int, chance: float = BREAK_EVEN) -> int:
    """How many spins it takes for the audit to find one pocket that has this chance."""
    return trials_to_see(1 / pockets, chance, FALSE_ALARMS / MOST_CHECKS / pockets)


def finding_of(counts: Sequence[Check], order: Sequence[Check], spins: int, pockets: int, highest: float) -> Finding:
    level = FALSE_ALARMS / (len(counts) + len(order))
    if any(check.p_value < level for check in counts):
        return "bias"
    if any(check.p_value < level for check in order):
        return "dependence"
    return "too-few-spins" if highest > BREAK_EVEN and spins < spins_needed(pockets) else "no-bias-found"


def paragraphs(
    finding: Finding, checks: Sequence[Check], spins: int, pockets: int, highest: float, *, has_faults: bool
) -> list[str]:
    failed = [check for check in checks if check.p_value < FALSE_ALARMS / len(checks)]
    found = _accusation(finding, failed, len(checks), has_faults) if failed else _acquittal(finding, len(checks), spins)
    said = [" ".join(found), _ruled_out(highest, pockets)]
    if finding == "too-few-spins":
        said.append(
            f"It would take about {spins_needed(pockets):,} spins to see a pocket that only just beats the house, "
            f"and about {spins_needed(pockets, 1 / _GROSS):,} to see one that comes up once in {_GROSS}."
        )
    return said


def _acquittal(finding: Finding, tests: int, spins: int) -> list[str]:
    said = [f"No bias was found: allowing for the {tests} tests made, chance can explain every result."]
    if finding == "too-few-spins":
        said.append(f"But {counted(spins, 'spin')} {'is' if spins == 1 else 'are'} too few to show a small one.")
    return said


def _accusation(finding: Finding, failed: list[Check], tests: int, has_faults: bool) -> list[str]:
    what = "show a bias" if finding == "bias" else "depend on the ones before them"
    chance = min(check.p_value for check in failed) * tests
    rarity = "less than once in a million" if chance < 1e-6 else f"at most once in {math.floor(1 / chance):,}"
    # The tests that name a pocket or a sector say more than a chi-square does.
    telling = min(failed, key=lambda check: ("chi-square" in check.found, check.p_value))
    return [
        *["Check the recording before blaming the wheel: the faults warned of could explain the result."] * has_faults,
        f"These spins {what}: {telling.found}.",
        f"Allowing for the {tests} tests made, a fair wheel gives a result so extreme {rarity} audits.",
        "Test it on fresh spins before relying on it.",
    ]


def _ruled_out(highest: float, pockets: int) -> str:
    sure = f"With {1 - FALSE_ALARMS:.0%} confidence"
    if highest > 0.5:
        return "So few spins, or such uneven ones, cannot rule out even a gross bias."
    # Rounded down, so that the claim is never stronger than the bound.
    bound = f"any pocket coming up more often than once in {math.floor(10 / highest) / 10}"
    marks = f"Once in {pockets} is a pocket's share, and more than once in {1 / BREAK_EVEN:.0f} beats the house"
    outcome = ", so no one number can be backed at a profit" * (highest <= BREAK_EVEN)
    return f"{sure}, these spins rule out {bound}, but no smaller bias. {marks}{outcome}."
