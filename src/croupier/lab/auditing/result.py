"""An audit of recorded spins."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from croupier.lab.auditing.chance import chi_square, highest_chance
from croupier.lab.auditing.faults import recording_faults
from croupier.lab.auditing.report import outline_of
from croupier.lab.auditing.tests import Test, tests_of_counts, tests_of_order
from croupier.lab.auditing.verdict import Evidence, Finding, verdict_on
from croupier.lab.reports.outline import Outline, Reported
from croupier.lab.spins.series import Spins, as_spins, places_of, tally
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket


@dataclass(frozen=True)
class Audit(Reported):
    """The fields are the keys of `croupier audit --json`, which docs/spins.md describes."""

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

    def _outline(self) -> Outline:
        return outline_of(self)


def audit(spins: Spins | Iterable[int | str], /, *, wheel: str | None = None) -> Audit:
    """Test spins for bias and dependence: those from `read_spins`, or a list of pockets with the oldest first.

    `wheel` is for a list from a double-zero wheel whose 00 has not come up.
    """
    series = as_spins(spins, wheel)
    if not len(series):
        raise Refusal("no_spins", "An audit needs at least one spin.")
    pockets, places = series.wheel.pockets, places_of(series)
    counts = tally(places, len(pockets))
    statistic, p_value = chi_square(counts)
    faults = recording_faults(series.wheel, places, counts)
    evidence = Evidence(
        spins=len(series),
        pockets=len(pockets),
        of_counts=tuple(tests_of_counts(series.wheel, counts)),
        of_order=tuple(tests_of_order(series.wheel, places)),
        # The likeliest pocket's own bound is no higher than the leader's, so this needs no allowance for the others.
        highest_chance=highest_chance(int(counts.max()), len(series)),
        has_faults=bool(faults),
    )
    return Audit(
        read=str(series),
        spins=len(series),
        pockets=len(pockets),
        counts=dict(zip(pockets, counts.tolist(), strict=True)),
        chi_square=statistic,
        p_value=p_value,
        tests=evidence.tests,
        overall_p_value=evidence.overall_p_value,
        finding=evidence.finding,
        highest_chance=evidence.highest_chance,
        verdict=verdict_on(evidence),
        warnings=(*series.warnings, *faults),
    )
