"""The longest gaps and runs of the outside bets, beside what a fair wheel gives.

Trackers show these, and their users take them for signals. They take no part in the verdict.
"""

from dataclasses import dataclass

import numpy as np

from croupier.lab.auditing.bets import bets_on
from croupier.lab.auditing.chance import FALSE_ALARMS
from croupier.lab.spins.series import Bytes
from croupier.remark import Remark
from croupier.rules.layout import layout
from croupier.rules.wheel import Wheel

# With fewer spins, the approximation in `usual_longest` is too rough.
FEWEST_SPINS = 50


@dataclass(frozen=True)
class Runs:
    """The most spins in a row that a bet missed and that it hit. A fair wheel is in each usual range 19 times in 20."""

    bet: str
    longest_gap: int
    usual_gap: tuple[int, int]
    longest_run: int
    usual_run: tuple[int, int]

    @property
    def unusual(self) -> int:
        """How many of its two figures are outside their range."""
        figures = ((self.longest_gap, self.usual_gap), (self.longest_run, self.usual_run))
        return sum(not least <= longest <= most for longest, (least, most) in figures)


def runs_of(wheel: Wheel, places: Bytes) -> tuple[Runs, ...]:
    """The figures of each dozen, column and even chance."""
    spins, found = len(places), []
    if spins < FEWEST_SPINS:
        return ()
    data, every_spin = places.tobytes(), (1 << spins) - 1
    for bet in (bets_on(wheel)[name] for name, position in layout(wheel).items() if not position.kind.inside):
        # An integer with one bit for each spin is far quicker to search than an array is.
        won = np.frombuffer(data.translate(bet.covers.tobytes().ljust(256, b"\0")), np.uint8)
        hits = int.from_bytes(np.packbits(won, bitorder="little").tobytes(), "little")
        chance = float(bet.covers.mean())
        gap, run = longest_ones(hits ^ every_spin), longest_ones(hits)
        found.append(Runs(bet.name, gap, usual_longest(spins, 1 - chance), run, usual_longest(spins, chance)))
    return tuple(found)


def longest_ones(bits: int) -> int:
    """The longest run of ones in a binary number.

    >>> longest_ones(0b1101110)
    3
    """
    if not bits:
        return 0
    # Each one left in `bits` starts a run of at least `length`. A step may add up to `length` more.
    length = step = 1
    while step:
        if longer := bits & (bits >> step):
            bits, length = longer, length + step
            step *= 2
        else:
            step //= 2
    return length


def usual_longest(spins: int, chance: float) -> tuple[int, int]:
    """The central 95% range of the longest run of an event, by the Poisson approximation to the number of long runs."""
    too_long = np.arange(1, min(spins, 200) + 1)
    at_most = np.exp(-(chance**too_long) * (1 + (spins - too_long) * (1 - chance)))
    least, most = np.searchsorted(at_most, [FALSE_ALARMS / 2, 1 - FALSE_ALARMS / 2])
    return int(least), int(most)


def runs_sentences(runs: tuple[Runs, ...]) -> list[Remark]:
    outside, figures = sum(each.unusual for each in runs), 2 * len(runs)
    return [Remark("audit.runs.means"), Remark("audit.runs.outside", outside=outside, figures=figures)]
