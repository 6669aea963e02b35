"""An audit of recorded spins."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from croupier.lab.auditing.chance import chi_square
from croupier.lab.auditing.evidence import evidence_of
from croupier.lab.auditing.figures import AuditFigures
from croupier.lab.auditing.holdout import holdout_of
from croupier.lab.auditing.methods import ONCE, ONGOING
from croupier.lab.auditing.report import outline_of
from croupier.lab.auditing.runs import runs_of
from croupier.lab.auditing.verdict import Paragraph, verdict_on
from croupier.lab.reports.outline import Outline, Reported, frame
from croupier.lab.spins.given import as_spins
from croupier.lab.spins.series import Spins, counts_of, description_of, places_of

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, kw_only=True)
class Audit(AuditFigures, Reported):
    """An audit of a wheel. `str()` says it in words, and `report` writes it as a page.

    >>> result = audit([17] * 9 + [4, 0, 32])
    >>> result.finding, result.counts["17"]
    ('bias', 9)
    """

    _paragraphs: list[Paragraph] = field(repr=False)

    def to_frame(self) -> "DataFrame":
        """For pandas: a row for each pocket, clockwise, with its count and what is due on a fair wheel."""
        return frame(
            {"pocket": list(self.counts), "count": list(self.counts.values()), "due": self.spins / self.pockets}
        )

    def _outline(self) -> Outline:
        return outline_of(self, self._paragraphs)


def audit(
    spins: Spins | Iterable[int | str] | Mapping[int | str, int], /, *, wheel: str | None = None, ongoing: bool = False
) -> Audit:
    """Test spins for bias and dependence.

    They come from `read_spins`, as a list of pockets with the oldest first, or as a mapping of pocket to count.
    `wheel` is for spins that do not show their wheel, such as a double-zero one whose 00 has not come up.
    `ongoing` is for a record that is audited again as it grows: its tests stay valid however often they are asked.
    """
    series = as_spins(spins, wheel)
    evidence, places = evidence_of(series, ONGOING if ongoing else ONCE), places_of(series)
    statistic, p_value = chi_square(evidence.sample.counts)
    paragraphs = verdict_on(evidence)
    return Audit(
        read=description_of(series),
        spins=evidence.spins,
        pockets=evidence.pockets,
        counts=dict(counts_of(series)),
        chi_square=statistic,
        p_value=p_value,
        ongoing=ongoing,
        tests=evidence.tests,
        overall_p_value=evidence.overall_p_value,
        finding=evidence.finding,
        highest_chance=evidence.highest_chance,
        verdict="\n".join(" ".join(paragraph) for paragraph in paragraphs),
        holdout=None if places is None else holdout_of(evidence, places),
        runs=() if places is None else runs_of(evidence.sample.wheel, places),
        warnings=(*series.warnings, *(evidence.faults.warnings if evidence.faults else ())),
        passed_over=series.passed_over,
        _paragraphs=paragraphs,
    )
