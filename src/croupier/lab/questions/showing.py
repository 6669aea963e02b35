"""Sentences, charts and reports, in the forms that the page draws from."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from croupier.lab.figures import Distribution, Floats
from croupier.lab.questions.asked import Json
from croupier.lab.reports.drawing import edges_for
from croupier.lab.reports.outline import Reported
from croupier.remark import Remark

_STRETCHES = 150


def said(text: str) -> Json | str:
    """A sentence with what the page needs to word it in its reader's language."""
    if not isinstance(text, Remark):
        return text
    details = {name: said(each) if isinstance(each, str) else each for name, each in text.details.items()}
    return {"code": text.code, "text": str(text), "details": details}


def line(path: Floats) -> list[tuple[int, float]]:
    """Spins and bankrolls. A long path keeps the top and bottom of each stretch, so that no fall is hidden."""
    stretches = np.array_split(np.arange(len(path)), min(len(path), _STRETCHES))
    turning = (each[[path[each].argmin(), path[each].argmax()]] for each in stretches)
    spins = np.unique(np.concatenate([[0, len(path) - 1], *turning]))
    return list(zip(spins.tolist(), path[spins].tolist(), strict=True))


def histograms(distributions: Sequence[Distribution], opening: float) -> list[Json]:
    """Bars between common `edges`. Each has its place, its share, and the least and the most that it holds."""
    edges, charts = edges_for(distributions, opening), []
    for each in distributions:
        places = np.clip(np.searchsorted(edges, each.finals) - 1, 0, len(edges) - 2)
        bars = []
        for place in np.unique(places).tolist():
            finals, share = each.finals[places == place], float(each.chances[places == place].sum())
            bars.append({"place": place, "share": share, "least": float(finals.min()), "most": float(finals.max())})
        charts.append({"edges": edges.tolist(), "bars": bars})
    return charts


def report_of(result: Reported) -> Json:
    with TemporaryDirectory(prefix="croupier-") as folder:
        result.report(path := Path(folder, "report.html"))
        return {"report": path.read_text("utf-8")}
