"""The charts of a simulation. Several systems get a panel each, on common axes."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from croupier.lab.reports import page
from croupier.lab.reports.drawing import BEHIND, bars, edges_for, finish, panels, panels_size, start_line
from croupier.lab.reports.words import percent

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from croupier.lab.simulation import Simulation


def bands(results: Sequence["Simulation"]) -> page.Html:
    def draw(figure: "Figure") -> None:
        for axes, result in zip(panels(figure, results, same_across=False), results, strict=True):
            spins, band, paint = result.course.spins, result.course.bands, page.GREEN
            axes.fill_between(spins, band[5], band[95], color=paint, alpha=0.15, lw=0, label="9 sessions in 10")
            axes.fill_between(spins, band[25], band[75], color=paint, alpha=0.35, lw=0, label="The middle half")
            axes.plot(spins, band[50], color=paint, lw=2, label="The middle one")
            axes.plot(spins, result.course.mean, color=BEHIND, lw=2, ls="-.", label="The average")
            start_line(axes.axhline, result._plan.bankroll)
            axes.margins(x=0)
        finish(figure, "Spins", "Bankroll")

    caption = (
        "Where the bankroll stands as the spins go by. Half of all sessions are inside the dark band, and nine in ten "
        "inside the pale one. Whatever the middle session does, the average falls. "
        "A session that has ended stays where it finished."
    )
    if not results[0].exact:
        caption += " This is drawn from the first sessions played, 20,000 at most."
    return page.chart(draw, caption, size=panels_size(results))


def outcomes(results: Sequence["Simulation"]) -> page.Html:
    opening = results[0]._plan.bankroll / 100

    def draw(figure: "Figure") -> None:
        edges = edges_for([(result.outcomes, result.chances) for result in results], opening)
        for axes, result in zip(panels(figure, results), results, strict=True):
            ahead = result.outcomes > opening
            bars(axes, edges, result.outcomes[~ahead], result.chances[~ahead], BEHIND, "Behind or even")
            bars(axes, edges, result.outcomes[ahead], result.chances[ahead], page.GREEN, "Ahead")
            start_line(axes.axvline, result._plan.bankroll)
        finish(figure, "Final bankroll", "Share of sessions", shares=True)

    caption = "The taller a bar, the more sessions end with that much. The outermost bars take in the rare ones beyond."
    if len(results) == 1 and (ahead := results[0].outcomes > opening).any() and not ahead.all():
        nets, chances = results[0].outcomes - opening, results[0].chances
        gain, loss = (abs(np.average(nets[side], weights=chances[side])) for side in (ahead, ~ahead))
        caption += (
            f" The {percent(results[0].p_ahead)} that end ahead gain {gain:,.2f} on average, "
            f"and the rest lose {loss:,.2f}."
        )
    return page.chart(draw, caption, size=panels_size(results))


def survival(results: Sequence["Simulation"]) -> page.Html:
    def draw(figure: "Figure") -> None:
        axes = figure.add_subplot()
        for nth, (result, paint) in enumerate(zip(results, page.SERIES, strict=False)):
            dashes = ("-", "--", "-.", ":")[nth % 4]
            label = result.system.lstrip("_")
            axes.plot(result.course.spins, result.course.playing, color=paint, ls=dashes, lw=2, label=label)
        axes.set_ylim(0, 1.03)
        axes.margins(x=0)
        finish(figure, "Spins", "Still playing", shares=True)

    cause = "are ruined or reach the goal" if results[0]._plan.goal else "are ruined"
    return page.chart(draw, f"The share of sessions still going. The line falls as players {cause}.", size=(8, 3.4))
