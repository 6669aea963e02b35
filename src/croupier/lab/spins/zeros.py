"""Which wheel some numbers came from, where their zeros leave room for doubt, and whether it was roulette at all."""

import math

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins.cells import DOUBLE_ZERO, EMPTY, PADDED, pocket_of
from croupier.lab.spins.series import Bytes, tally
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Wheel

_SINGLE, _DOUBLE = len(Wheel.SINGLE_ZERO.pockets), len(Wheel.DOUBLE_ZERO.pockets)


def wheel_of(codes: Bytes, named: Wheel | None, *, from_sheet: bool) -> tuple[Wheel, list[str]]:
    """The wheel, and any warning about it. A wheel that was named is taken at the user's word."""
    counts = tally(codes, EMPTY)
    zeros, doubles = int(counts[0]), int(counts[DOUBLE_ZERO])
    if named is Wheel.DOUBLE_ZERO and from_sheet and zeros and not doubles:
        return named, ["The sheet has no 00. If it turned each 00 into 0, both are counted as 0."]
    if named:
        return named, []
    _check_game(codes, counts[: DOUBLE_ZERO + 1] + np.pad(counts[PADDED : PADDED + 10], (0, DOUBLE_ZERO - 9)))
    if doubles and not zeros and counts[PADDED:].any():
        raise Refusal(
            "padded_zero",
            "Its numbers are padded (07), and it has 00 but no 0, so 00 may be a padded 0. "
            "Give --wheel single-zero if it is, or --wheel double-zero if it is the pocket 00.",
        )
    if doubles:
        return Wheel.DOUBLE_ZERO, []
    evidence = merged_zeros(zeros, len(codes)) if from_sheet else 0
    cause = f"0 came up {zeros:,} times where {len(codes) / _SINGLE:,.0f} were due, and a sheet turns a typed 00 into 0"
    if evidence > math.log(10):
        raise Refusal(
            "merged_zeros",
            "{cause}. Give --wheel single-zero if the wheel has no 00, or --wheel double-zero if it has; "
            "to keep 00 apart, the column must be formatted as text.",
            cause=cause,
        )
    return Wheel.SINGLE_ZERO, [f"{cause}. If the wheel has a 00, give --wheel double-zero."] * (evidence > math.log(2))


def merged_zeros(zeros: int, spins: int) -> float:
    """The log of how much likelier this many zeros are if 0 and 00 were counted as one, than on a single-zero wheel."""
    merged, single = 2 / _DOUBLE, 1 / _SINGLE
    return zeros * math.log(merged / single) + (spins - zeros) * math.log((1 - merged) / (1 - single))


def _check_game(codes: Bytes, counts: NDArray[np.intp]) -> None:
    """Dice, mini roulette and the like use every number up to a highest one, and none above it."""
    seen = np.flatnonzero(counts[:DOUBLE_ZERO])
    highest = int(seen.max(initial=0))
    # A few numbers typed by hand to try a system out are no other game, so it takes many values to be sure.
    is_plenty = len(seen) >= 3 and len(codes) * len(seen) >= 240 and len(seen) >= 0.7 * highest
    if is_plenty and highest <= 32 and ((highest + 1) / _SINGLE) ** len(codes) < 1e-9:
        raise Refusal(
            "another_game",
            "Its {count} values stop at {highest}, so they look like another game's numbers: roulette's run to 36. "
            "To read them as spins all the same, give --wheel.",
            count=f"{len(codes):,}",
            highest=highest,
        )


def indices_on(wheel: Wheel, codes: Bytes) -> Bytes:
    """Each code's place on the wheel. On a single-zero wheel, a 00 that has come this far is a padded 0."""
    places = {pocket: index for index, pocket in enumerate(wheel.pockets)}
    return np.array([places.get(pocket_of(code), places["0"]) for code in range(PADDED + 10)], np.uint8)[codes]
