"""The charts of a replay."""

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from croupier.lab.play.referee import Step, Turn, surrendered
from croupier.lab.reports import page
from croupier.lab.reports.drawing import BEHIND, bars, edges_for, finish, panels, panels_size, start_line
from croupier.lab.spread import Floats
from croupier.rules.money import Cents
from croupier.rules.wheel import Pocket

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from croupier.lab.replaying import Replay

_MOST_POINTS = 1_000


def paths(results: Sequence["Replay"]) -> page.Html:
    def draw(figure: "Figure") -> None:
        for axes, result in zip(panels(figure, results), results, strict=True):
            path = _path(result)
            # A long path is drawn through the highest and lowest point of each stretch, so that no fall is hidden.
            stretches = np.array_split(np.arange(len(path)), min(len(path), _MOST_POINTS))
            turning = (each[[path[each].argmin(), path[each].argmax()]] for each in stretches)
            spins = np.unique(np.concatenate([[0, len(path) - 1], *turning]))
            axes.plot(spins, path[spins], color=page.GREEN, lw=1.5, label="After each spin")
            start_line(axes.axhline, result._plan.bankroll)
        finish(figure, "Spins", "Bankroll")

    carried = ", with each session's gain or loss carried into the next" * results[0]._repeat
    return page.chart(draw, f"The bankroll on the recorded spins{carried}.", size=panels_size(results))


def among_fair(results: Sequence["Replay"]) -> page.Html:
    finals = [result.fair_wheel.finals for result in results if result.fair_wheel]
    spreads = [(each, np.full(len(each), 1 / len(each))) for each in finals]

    def draw(figure: "Figure") -> None:
        edges = edges_for(spreads, results[0]._plan.bankroll / 100)
        for axes, result, spread in zip(panels(figure, results), results, spreads, strict=True):
            bars(axes, edges, *spread, "#9db8aa", "Fair wheels")
            axes.axvline(float(result.final), color=BEHIND, lw=2.5, label="These spins")
            start_line(axes.axvline, result._plan.bankroll)
        finish(figure, "Final bankroll", "Share of fair wheels", shares=True)

    caption = "How the same play ends on fair wheels. A result that stands among the bars is one that luck often gives."
    return page.chart(draw, caption, size=panels_size(results))


def _path(result: "Replay") -> Floats:
    path, carried = array("d", [result._plan.bankroll]), 0

    def watch(_turn: Turn, _pocket: Pocket, step: Step, bankroll: Cents) -> None:
        path.append(carried + bankroll + surrendered(step.standing))

    for played in result._watch(watch):
        carried += played.final - result._plan.bankroll
    return np.frombuffer(path, np.float64) / 100
