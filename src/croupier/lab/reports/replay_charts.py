"""The charts of a replay."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from croupier.lab.figures import Distribution, Replayed
from croupier.lab.reports import page
from croupier.lab.reports.drawing import bars, edges_for, finish, panels, panels_size, start_line, turning_points
from croupier.lab.reports.language import worded
from croupier.remark import Remark

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_POINTS = 1_000


def paths(runs: Sequence[Replayed]) -> page.Chart:
    def draw(figure: "Figure") -> None:
        for axes, run in zip(panels(figure, _names(runs)), runs, strict=True):
            path = run.bankrolls()
            spins = turning_points(path, _MOST_POINTS)
            axes.plot(spins, path[spins], color=page.GREEN, lw=1.5, label=worded(Remark("report.replay.each-spin")))
            start_line(axes.axhline, run.plan.bankroll)
        finish(figure, Remark("lab.terms.spins"), Remark("lab.terms.bankroll"))

    caption = Remark("report.replay.path.carried") if runs[0].repeat else Remark("report.replay.path")
    return page.Chart(draw, caption, size=panels_size(len(runs)))


def among_fair(runs: Sequence[Replayed]) -> page.Chart:
    """Each replay's result among those of fair wheels. Every run must have `fair_finals`."""
    trials = [run.fair_finals for run in runs if run.fair_finals is not None]
    distributions = [Distribution(finals / 100, np.full(len(finals), 1 / len(finals))) for finals in trials]

    def draw(figure: "Figure") -> None:
        edges = edges_for(distributions, runs[0].plan.bankroll / 100)
        for axes, run, fair in zip(panels(figure, _names(runs)), runs, distributions, strict=True):
            bars(axes, edges, fair.finals, fair.chances, "#9db8aa", Remark("lab.key.fair"))
            axes.axvline(float(run.figures.final), color=page.ORANGE, lw=2.5, label=worded(Remark("lab.key.recorded")))
            start_line(axes.axvline, run.plan.bankroll)
        finish(figure, Remark("lab.final-bankroll"), Remark("report.replay.share"), shares=True)

    return page.Chart(draw, Remark("lab.point.fair"), size=panels_size(len(runs)))


def _names(runs: Sequence[Replayed]) -> list[str]:
    return [run.figures.system for run in runs]
