"""The tests of a record taken together: which of them fail, once their number is allowed for."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from croupier.lab.auditing.bets import STRAIGHT_RETURNS
from croupier.lab.auditing.chance import FALSE_ALARMS, trials_to_see
from croupier.lab.auditing.faults import Faults, recording_faults
from croupier.lab.auditing.methods import ONCE, Method
from croupier.lab.auditing.tests import MOST_TESTS, Outcome, Sample, Test, sample_of, tests_of_counts, tests_of_order
from croupier.lab.spins.series import Spins, counts_of, places_of
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import wheel_named

Finding: TypeAlias = Literal["bias", "dependence", "too-few-spins", "no-bias-found"]


@dataclass(frozen=True)
class Evidence:
    """The outcomes of all the tests of a sample, and any faults in its recording."""

    sample: Sample
    method: Method
    of_counts: tuple[Outcome, ...]
    of_order: tuple[Outcome, ...]
    faults: Faults | None

    @property
    def spins(self) -> int:
        return int(self.sample.counts.sum())

    @property
    def pockets(self) -> int:
        return len(self.sample.counts)

    @property
    def tests(self) -> tuple[Test, ...]:
        return tuple(outcome.test for outcome in self.of_counts + self.of_order)

    @property
    def overall_p_value(self) -> float:
        return min(1.0, min(test.p_value for test in self.tests) * len(self.tests))

    @property
    def highest_chance(self) -> float:
        """An upper bound on every pocket's chance.

        The truly likeliest pocket came up no more often than the leader, so no allowance is needed for the others.
        """
        return self.method.bounds(int(self.sample.counts.max()), self.spins, FALSE_ALARMS)[1]

    @property
    def finding(self) -> Finding:
        if self.failed(self.of_counts):
            return "bias"
        if self.failed(self.of_order):
            return "dependence"
        slight = slightest_bias(self.pockets)
        is_open = self.highest_chance > slight and self.spins < spins_needed(self.pockets, slight, self.method)
        return "too-few-spins" if is_open else "no-bias-found"

    def failed(self, outcomes: tuple[Outcome, ...]) -> list[Outcome]:
        """Those whose p-value is small enough to count, by Bonferroni's correction for the number of tests."""
        return [each for each in outcomes if each.test.p_value * len(self.tests) < FALSE_ALARMS]

    def without_faults(self) -> "Evidence":
        """The same tests, with everything that the warnings doubt set aside."""
        return self if self.faults is None else _tested(self.faults.sound, self.method, None)


def evidence_of(spins: Spins, method: Method = ONCE) -> Evidence:
    if not len(spins):
        raise Refusal("no_spins.to-audit")
    places = places_of(spins)
    sample = sample_of(wheel_named(spins.wheel), np.array(list(counts_of(spins).values()), np.intp), places)
    return _tested(sample, method, recording_faults(sample, places))


def _tested(sample: Sample, method: Method, faults: Faults | None) -> Evidence:
    of_counts, of_order = tests_of_counts(sample, method), tests_of_order(sample, method)
    return Evidence(sample, method, tuple(of_counts), tuple(of_order), faults)


def slightest_bias(pockets: int) -> float:
    """The least chance of a pocket that is worth finding. With no zero any bias beats the house, so it is 1 in 35."""
    return max(1 / STRAIGHT_RETURNS, 1 / (pockets - 1))


def spins_needed(pockets: int, chance: float, method: Method = ONCE) -> int:
    """How many spins it takes for the audit to find one pocket that has this chance."""
    return trials_to_see(1 / pockets, chance, FALSE_ALARMS / MOST_TESTS / pockets / method.strictness)
