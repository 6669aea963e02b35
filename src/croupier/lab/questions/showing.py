"""Sentences, charts and reports, in the forms that the page renders."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from croupier.lab.figures import Distribution, Floats
from croupier.lab.questions.answers import Bar, Histogram, Line, Report, Said
from croupier.lab.questions.asked import Asked
from croupier.lab.reports.drawing import edges_for, turning_points
from croupier.lab.reports.outline import Reported
from croupier.remark import Remark

_STRETCHES = 150


def said(text: str) -> Said:
    """A sentence with what the page needs to word it. Plain text has no code, and is shown as it is."""
    sent: Said = text.as_json() if isinstance(text, Remark) else {"code": "", "details": {}, "text": text}
    return sent


def all_said(texts: Iterable[str]) -> list[Said]:
    return [said(text) for text in texts]


def line(path: Floats) -> Line:
    """The spins and bankrolls to plot of a path."""
    spins = turning_points(path, _STRETCHES)
    return list(zip(spins.tolist(), path[spins].tolist(), strict=True))


def histograms(distributions: Sequence[Distribution], opening: float) -> list[Histogram]:
    """A histogram of each distribution, all with the same edges."""
    edges = edges_for(distributions, opening)
    charts: list[Histogram] = []
    for each in distributions:
        places = np.clip(np.searchsorted(edges, each.finals) - 1, 0, len(edges) - 2)
        bars: list[Bar] = []
        for place in np.unique(places).tolist():
            finals, share = each.finals[places == place], float(each.chances[places == place].sum())
            bars.append({"place": place, "share": share, "least": float(finals.min()), "most": float(finals.max())})
        charts.append({"edges": edges.tolist(), "bars": bars})
    return charts


def report_of(result: Reported, asked: Asked) -> Report:
    with TemporaryDirectory(prefix="croupier-") as folder:
        result.report(path := Path(folder, "report.html"), language=asked.question["language"])
        return {"report": path.read_text("utf-8")}
