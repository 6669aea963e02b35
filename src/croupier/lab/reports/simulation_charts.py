"""The charts of a simulation. Several systems get a panel each, on common axes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from croupier.lab.figures import Simulated
from croupier.lab.reports import page
from croupier.lab.reports.drawing import bars, edges_for, finish, panels, panels_size, start_line
from croupier.lab.reports.words import percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PATHS, _MOST_POINTS = 5, 600


def bands(runs: Sequence[Simulated]) -> page.Chart:
    def draw(figure: "Figure") -> None:
        for axes, run in zip(panels(figure, _names(runs), same_across=False), runs, strict=True):
            spins, band, paint = run.over_time().spins, run.over_time().percentiles, page.GREEN
            axes.fill_between(spins, band[5], band[95], color=paint, alpha=0.15, lw=0, label="9 sessions in 10")
            axes.fill_between(spins, band[25], band[75], color=paint, alpha=0.35, lw=0, label="The middle half")
            for nth, path in enumerate(run.paths(_PATHS)):
                shown = np.unique(np.linspace(0, min(len(path) - 1, spins[-1]), _MOST_POINTS).astype(int))
                axes.plot(
                    shown, path[shown], color=page.INK, alpha=0.45, lw=0.8, label=None if nth else "Single sessions"
                )
            axes.plot(spins, band[50], color=paint, lw=2, label="The middle one")
            axes.plot(spins, run.over_time().mean, color=page.ORANGE, lw=2, ls="-.", label="The average")
            start_line(axes.axhline, run.plan.bankroll)
            axes.margins(x=0)
        finish(figure, "Spins", "Bankroll")

    caption = (
        "Where the bankroll stands as the spins go by. Half of all sessions are inside the dark band, and nine in ten "
        "inside the pale one. The thin lines are the first few sessions. "
        "A session that has ended stays where it finished."
    )
    if all(run.figures.house_edge > 0 for run in runs):
        caption += " Whatever the middle session does, the true average falls."
    if not runs[0].figures.exact:
        caption += " This is drawn from the first sessions played, 20,000 at most."
    return page.Chart(draw, caption, size=panels_size(len(runs)))


def outcomes(runs: Sequence[Simulated]) -> page.Chart:
    bankroll, distributions = runs[0].plan.bankroll, [run.distribution for run in runs]
    opening = bankroll / 100

    def draw(figure: "Figure") -> None:
        edges = edges_for(distributions, opening)
        for axes, each in zip(panels(figure, _names(runs)), distributions, strict=True):
            ahead = each.finals > opening
            bars(axes, edges, each.finals[~ahead], each.chances[~ahead], page.ORANGE, "Behind or even")
            bars(axes, edges, each.finals[ahead], each.chances[ahead], page.GREEN, "Ahead")
            start_line(axes.axvline, bankroll)
        finish(figure, "Final bankroll", "Share of sessions", shares=True)

    caption = "The taller a bar, the more sessions end with that much. The outermost bars take in the rare ones beyond."
    nets, chances = distributions[0].finals - opening, distributions[0].chances
    ahead = nets > 0
    if len(runs) == 1 and ahead.any() and not ahead.all():
        gain, loss = (abs(np.average(nets[side], weights=chances[side])) for side in (ahead, ~ahead))
        caption += (
            f" The {percent(runs[0].figures.p_ahead)} that end ahead gain {gain:,.2f} on average, "
            f"and the rest lose {loss:,.2f}."
        )
    return page.Chart(draw, caption, size=panels_size(len(runs)))


def survival(runs: Sequence[Simulated]) -> page.Chart:
    def draw(figure: "Figure") -> None:
        axes = figure.add_subplot()
        for nth, (run, paint) in enumerate(zip(runs, page.SERIES, strict=False)):
            dashes = ("-", "--", "-.", ":")[nth % 4]
            # Matplotlib leaves a label that starts with _ out of the legend.
            label = run.figures.system.lstrip("_")
            axes.plot(run.over_time().spins, run.over_time().playing, color=paint, ls=dashes, lw=2, label=label)
        axes.set_ylim(0, 1.03)
        axes.margins(x=0)
        finish(figure, "Spins", "Still playing", shares=True)

    stops, goal = any(run.figures.p_stopped for run in runs), runs[0].plan.goal
    cause = " or ".join(["are ruined", *["stop"] * stops, *["reach the goal"] * bool(goal)])
    return page.Chart(draw, f"The share of sessions still going. The line falls as players {cause}.", size=(8, 3.4))


def _names(runs: Sequence[Simulated]) -> list[str]:
    return [run.figures.system for run in runs]
