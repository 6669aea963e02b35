"""Step 4: which wheel the spins came from, and whether it was roulette at all.

A wheel that the user named is taken at their word.
"""

import math

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins.codes import BLANK, DOUBLE_ZERO, PADDED
from croupier.lab.spins.found import Found
from croupier.lab.spins.series import tally
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Wheel

_SINGLE, _DOUBLE = len(Wheel.SINGLE_ZERO.pockets), len(Wheel.DOUBLE_ZERO.pockets)


def wheel_of(found: Found, named: Wheel | None) -> Wheel:
    if named:
        return named
    counts = tally(found.codes, BLANK)
    _refuse_another_game(counts)
    if not counts[DOUBLE_ZERO]:
        return Wheel.SINGLE_ZERO
    if not counts[0] and counts[PADDED:].any():
        raise Refusal(
            "padded_zero",
            "Its numbers are padded (07), and it has 00 but no 0, so 00 may be a padded 0. "
            "Give --wheel single-zero if it is, or --wheel double-zero if it is the pocket 00.",
        )
    return Wheel.DOUBLE_ZERO


def wheel_of_sheet(found: Found, named: Wheel | None) -> Wheel:
    """A sheet turns a typed 00 into 0, so one with no 00 leaves more room for doubt."""
    wheel = wheel_of(found, named)
    zeros, spins = int((found.codes == 0).sum()), len(found.codes)
    if not zeros or DOUBLE_ZERO in found.codes or named is Wheel.SINGLE_ZERO:
        return wheel
    if named is Wheel.DOUBLE_ZERO:
        found.warnings.append("The sheet has no 00. If it turned each 00 into 0, both are counted as 0.")
        return wheel
    cause = f"0 came up {zeros:,} times where {spins / _SINGLE:,.0f} were due, and a sheet turns a typed 00 into 0"
    if zeros_look_merged(zeros, spins, odds=10):
        raise Refusal(
            "merged_zeros",
            "{cause}. Give --wheel single-zero if the wheel has no 00, or --wheel double-zero if it has; "
            "to keep 00 apart, the column must be formatted as text.",
            cause=cause,
        )
    if zeros_look_merged(zeros, spins, odds=2):
        found.warnings.append(f"{cause}. If the wheel has a 00, give --wheel double-zero.")
    return wheel


def zeros_look_merged(zeros: int, spins: int, *, odds: float) -> bool:
    """Whether so many zeros are `odds` times likelier if 0 and 00 were counted as one, than on a single-zero wheel."""
    merged, single = 2 / _DOUBLE, 1 / _SINGLE
    return zeros * math.log(merged / single) + (spins - zeros) * math.log((1 - merged) / (1 - single)) > math.log(odds)


def _refuse_another_game(counts: NDArray[np.intp]) -> None:
    """Dice, mini roulette and the like use every number up to a highest one, and none above it."""
    seen = {int(code) % PADDED for code in np.flatnonzero(counts) if code != DOUBLE_ZERO}
    highest, values = max(seen, default=0), int(counts.sum())
    # A few numbers typed by hand to try a system out are no other game, so it takes many values to be sure.
    is_plenty = len(seen) >= 3 and values * len(seen) >= 240 and len(seen) >= 0.7 * highest
    if is_plenty and highest <= 32 and ((highest + 1) / _SINGLE) ** values < 1e-9:
        raise Refusal(
            "another_game",
            "Its {count} values stop at {highest}, so they look like another game's numbers: roulette's run to 36. "
            "To read them as spins all the same, give --wheel.",
            count=f"{values:,}",
            highest=highest,
        )
