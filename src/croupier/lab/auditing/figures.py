"""What an audit finds out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from croupier.lab.auditing.chance import FALSE_ALARMS, band
from croupier.lab.auditing.evidence import Finding
from croupier.lab.auditing.holdout import Holdout
from croupier.lab.auditing.runs import Runs
from croupier.lab.auditing.tests import Test
from croupier.rules.wheel import Pocket


@dataclass(frozen=True, kw_only=True)
class AuditFigures:
    """The results of an audit. The fields are the keys of `croupier audit --json`, which docs/spins.md describes."""

    read: str
    spins: int
    pockets: int
    counts: Mapping[Pocket, int] = field(repr=False)
    chi_square: float
    p_value: float
    ongoing: bool
    tests: tuple[Test, ...] = field(repr=False)
    overall_p_value: float
    finding: Finding
    highest_chance: float
    verdict: str
    holdout: Holdout | None = field(repr=False)
    runs: tuple[Runs, ...] = field(repr=False)
    warnings: tuple[str, ...]
    passed_over: tuple[str, ...]


def usual_counts(result: AuditFigures) -> tuple[int, int]:
    """The band that all of a fair wheel's counts stay in, at least 19 times in 20."""
    return band(result.spins, 1 / result.pockets, FALSE_ALARMS / result.pockets)
