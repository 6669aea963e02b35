"""The charts of a replay."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from croupier.lab.figures import Distribution, Replayed
from croupier.lab.reports import page
from croupier.lab.reports.drawing import bars, edges_for, finish, panels, panels_size, start_line

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_POINTS = 1_000


def paths(runs: Sequence[Replayed]) -> page.Chart:
    def draw(figure: "Figure") -> None:
        for axes, run in zip(panels(figure, _names(runs)), runs, strict=True):
            path = run.bankrolls()
            # A long path is drawn through the highest and lowest point of each stretch, so that no fall is hidden.
            stretches = np.array_split(np.arange(len(path)), min(len(path), _MOST_POINTS))
            turning = (each[[path[each].argmin(), path[each].argmax()]] for each in stretches)
            spins = np.unique(np.concatenate([[0, len(path) - 1], *turning]))
            axes.plot(spins, path[spins], color=page.GREEN, lw=1.5, label="After each spin")
            start_line(axes.axhline, run.plan.bankroll)
        finish(figure, "Spins", "Bankroll")

    carried = ", with each session's gain or loss carried into the next" if runs[0].repeat else ""
    return page.Chart(draw, f"The bankroll on the recorded spins{carried}.", size=panels_size(len(runs)))


def among_fair(runs: Sequence[Replayed]) -> page.Chart:
    """Each of them must have been compared with fair wheels."""
    trials = [run.fair_finals for run in runs if run.fair_finals is not None]
    distributions = [Distribution(finals / 100, np.full(len(finals), 1 / len(finals))) for finals in trials]

    def draw(figure: "Figure") -> None:
        edges = edges_for(distributions, runs[0].plan.bankroll / 100)
        for axes, run, fair in zip(panels(figure, _names(runs)), runs, distributions, strict=True):
            bars(axes, edges, fair.finals, fair.chances, "#9db8aa", "Fair wheels")
            axes.axvline(float(run.figures.final), color=page.ORANGE, lw=2.5, label="These spins")
            start_line(axes.axvline, run.plan.bankroll)
        finish(figure, "Final bankroll", "Share of fair wheels", shares=True)

    caption = "How the same play ends on fair wheels. A result that stands among the bars is one that luck often gives."
    return page.Chart(draw, caption, size=panels_size(len(runs)))


def _names(runs: Sequence[Replayed]) -> list[str]:
    return [run.figures.system for run in runs]
