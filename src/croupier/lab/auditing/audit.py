"""An audit of recorded spins."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from croupier.lab.auditing.chance import chi_square, highest_chance
from croupier.lab.auditing.faults import recording_faults
from croupier.lab.auditing.report import outline_of
from croupier.lab.auditing.tests import tests_of_counts, tests_of_order
from croupier.lab.auditing.verdict import AuditFigures, Evidence, verdict_on
from croupier.lab.reports.outline import Outline, Reported, frame
from croupier.lab.spins.given import as_spins
from croupier.lab.spins.series import Spins, counts_of, places_of
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import wheel_named

if TYPE_CHECKING:
    from pandas import DataFrame


class Audit(AuditFigures, Reported):
    """An audit of a wheel. `str()` says it in words, and `report` writes it as a page.

    >>> result = audit([17] * 9 + [4, 0, 32])
    >>> result.finding, result.counts["17"]
    ('bias', 9)
    """

    def to_frame(self) -> "DataFrame":
        """For pandas: a row for each pocket, clockwise, with its count and what is due on a fair wheel."""
        return frame(
            {"pocket": list(self.counts), "count": list(self.counts.values()), "due": self.spins / self.pockets}
        )

    def _outline(self) -> Outline:
        return outline_of(self)


def audit(spins: Spins | Iterable[int | str], /, *, wheel: str | None = None) -> Audit:
    """Test spins for bias and dependence: those from `read_spins`, or a list of pockets with the oldest first.

    `wheel` is for a list that does not show its wheel, such as a double-zero one whose 00 has not come up.
    """
    series = as_spins(spins, wheel)
    if not len(series):
        raise Refusal("no_spins", "An audit needs at least one spin.")
    its_wheel, places = wheel_named(series.wheel), places_of(series)
    pockets, counts = its_wheel.pockets, np.array(list(counts_of(series).values()), np.intp)
    statistic, p_value = chi_square(counts)
    faults = recording_faults(its_wheel, places, counts)
    evidence = Evidence(
        spins=len(series),
        pockets=len(pockets),
        of_counts=tuple(tests_of_counts(its_wheel, counts)),
        of_order=() if places is None else tuple(tests_of_order(its_wheel, places)),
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
