"""The charts of a simulation. Several systems get a panel each, on common axes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from croupier.lab.figures import EXTREME_SESSIONS, Simulated
from croupier.lab.reports import page
from croupier.lab.reports.drawing import bars, edges_for, finish, panels, panels_size, start_line
from croupier.lab.reports.language import joined, worded
from croupier.remark import Remark

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PATHS, _MOST_POINTS = 5, 600


def bands(runs: Sequence[Simulated]) -> page.Chart:
    def plot(figure: "Figure") -> None:
        for axes, run in zip(panels(figure, _names(runs), same_across=False), runs, strict=True):
            spins, band, paint = run.over_time().spins, run.over_time().percentiles, page.GREEN
            axes.fill_between(spins, band[5], band[95], color=paint, alpha=0.15, lw=0, label=_key("most"))
            axes.fill_between(spins, band[25], band[75], color=paint, alpha=0.35, lw=0, label=_key("half"))
            for nth, path in enumerate(run.paths(_PATHS)):
                shown = np.unique(np.linspace(0, min(len(path) - 1, spins[-1]), _MOST_POINTS).astype(int))
                axes.plot(shown, path[shown], color=page.INK, alpha=0.45, lw=0.8, label=None if nth else _key("single"))
            axes.plot(spins, band[50], color=paint, lw=2, label=_key("middle"))
            axes.plot(spins, run.over_time().mean, color=page.ORANGE, lw=2, ls="-.", label=_key("average"))
            start_line(axes.axhline, run.plan.bankroll)
            axes.margins(x=0)
        finish(figure, Remark("simulated.axis.spins"), Remark("simulated.axis.bankroll"))

    caption = [Remark("simulated.caption.bands")]
    # On a biased wheel, a system that chooses its bets may have the edge on some spins and not on others.
    if all(run.figures.house_edge > 0 and not (run.figures.bias and run.plan.system.chooses) for run in runs):
        caption.append(Remark("simulated.caption.average_falls"))
    if not runs[0].figures.exact:
        caption.append(Remark("simulated.caption.first_sessions", most=EXTREME_SESSIONS))
    return page.Chart(plot, joined(caption), size=panels_size(len(runs)))


def outcomes(runs: Sequence[Simulated]) -> page.Chart:
    bankroll, distributions = runs[0].plan.bankroll, [run.distribution for run in runs]
    opening = bankroll / 100

    def plot(figure: "Figure") -> None:
        edges = edges_for(distributions, opening)
        for axes, each in zip(panels(figure, _names(runs)), distributions, strict=True):
            ahead = each.finals > opening
            bars(axes, edges, each.finals[~ahead], each.chances[~ahead], page.ORANGE, _key("behind"))
            bars(axes, edges, each.finals[ahead], each.chances[ahead], page.GREEN, _key("ahead"))
            start_line(axes.axvline, bankroll)
        finish(figure, Remark("simulated.ranked.final"), Remark("simulated.axis.share"), shares=True)

    caption = [Remark("simulated.caption.endings")]
    nets, chances = distributions[0].finals - opening, distributions[0].chances
    ahead = nets > 0
    if len(runs) == 1 and ahead.any() and not ahead.all():
        gain, loss = (abs(np.average(nets[side], weights=chances[side])) for side in (ahead, ~ahead))
        caption.append(Remark("simulated.caption.sides", ahead=runs[0].figures.p_ahead, gain=gain, loss=loss))
    return page.Chart(plot, joined(caption), size=panels_size(len(runs)))


def survival(runs: Sequence[Simulated]) -> page.Chart:
    def plot(figure: "Figure") -> None:
        axes = figure.add_subplot()
        for nth, (run, paint) in enumerate(zip(runs, page.SERIES, strict=False)):
            dashes = ("-", "--", "-.", ":")[nth % 4]
            # Matplotlib leaves a label that starts with _ out of the legend.
            label = run.figures.system.lstrip("_")
            axes.plot(run.over_time().spins, run.over_time().playing, color=paint, ls=dashes, lw=2, label=label)
        axes.set_ylim(0, 1.03)
        axes.margins(x=0)
        finish(figure, Remark("simulated.axis.spins"), Remark("simulated.axis.playing"), shares=True)

    causes = [Remark("simulated.players.ruined")]
    if any(run.figures.p_stopped for run in runs):
        causes.append(Remark("simulated.players.stop"))
    if runs[0].plan.goal:
        causes.append(Remark("simulated.players.reach_goal"))
    return page.Chart(plot, Remark("simulated.caption.lengths", causes=causes), size=(8, 3.4))


def _key(name: str) -> str:
    """An entry of the legend, in the words that the page's own charts use."""
    return worded(Remark(f"lab.key.{name}"))


def _names(runs: Sequence[Simulated]) -> list[str]:
    return [run.figures.system for run in runs]
