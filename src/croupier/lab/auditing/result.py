"""An audit of recorded spins."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from croupier.lab.auditing.chance import FALSE_ALARMS, chi_square, highest_chance
from croupier.lab.auditing.checks import Check, count_checks, even_chance_counts, order_checks
from croupier.lab.auditing.faults import recording_faults
from croupier.lab.auditing.verdict import Finding, finding_of, paragraphs, spins_needed
from croupier.lab.spins.series import Spins, tally
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import Pocket


@dataclass(frozen=True)
class Audit:
    """The fields are the keys of `croupier audit --json`, which docs/spins.md describes."""

    read: str
    spins: int
    pockets: int
    counts: Mapping[Pocket, int] = field(repr=False)
    even_chances: Mapping[str, int] = field(repr=False)
    chi_square: float
    p_value: float
    tests: tuple[Check, ...] = field(repr=False)
    overall_p_value: float
    finding: Finding
    highest_chance: float
    spins_needed: int
    verdict: str
    warnings: tuple[str, ...]

    def __str__(self) -> str:
        return self.verdict

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write the audit as one HTML file."""
        from croupier.lab.auditing.report import write_report

        write_report(self, path)


def audit(spins: Spins | Iterable[int | str], *, wheel: str | None = None) -> Audit:
    """Test spins, from `read_spins` or as a list of pockets with the oldest first, for bias and dependence."""
    series = Spins.of(spins, wheel)
    if not len(series):
        raise Refusal("no_spins", "An audit needs at least one spin.")
    pockets = series.wheel.pockets
    counts = tally(series.indices, len(pockets))
    of_counts, of_order = list(count_checks(series.wheel, counts)), list(order_checks(series))
    checks = (*of_counts, *of_order)
    # The likeliest pocket's own bound is no higher than the leader's, so this needs no allowance for the others.
    highest = highest_chance(int(counts.max()), len(series))
    finding = finding_of(of_counts, of_order, len(series), len(pockets), highest)
    faults = recording_faults(series)
    statistic, p_value = chi_square(counts)
    return Audit(
        read=str(series),
        spins=len(series),
        pockets=len(pockets),
        counts=dict(zip(pockets, counts.tolist(), strict=True)),
        even_chances=even_chance_counts(series.wheel, counts),
        chi_square=statistic,
        p_value=p_value,
        tests=checks,
        overall_p_value=min(1.0, min(check.p_value for check in checks) * len(checks)),
        finding=finding,
        highest_chance=highest,
        spins_needed=spins_needed(len(pockets)),
        verdict="\n".join(paragraphs(finding, checks, len(series), len(pockets), highest, has_faults=bool(faults))),
        warnings=(*series.warnings, *faults),
    )


TEST_HEADINGS = ("Test", "What stood out most", ">p-value")


def rows_of_tests(result: Audit) -> list[tuple[str, str, str]]:
    return [(test.name, test.found, _p_value(test.p_value)) for test in result.tests]


def note_on_even_chances(result: Audit) -> str:
    return f"Even chances: {'; '.join(f'{name} {count:,}' for name, count in result.even_chances.items())}."


def note_on_tests(result: Audit) -> str:
    tests = len(result.tests)
    return (
        f"A p-value is how often a fair wheel shows as much. With {tests} tests, one must fall below "
        f"{FALSE_ALARMS / tests:.4f} to count, so that at most 1 fair wheel in {1 / FALSE_ALARMS:.0f} is accused."
    )


def _p_value(chance: float) -> str:
    return "< 0.0001" if chance < 0.0001 else f"{chance:.4f}"
