"""What the charts of simulations and replays have in common."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from croupier.lab.figures import Distribution, Floats
from croupier.lab.reports import page
from croupier.rules.money import Cents

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_FEWEST_BARS, _MOST_BARS = 20, 60
_TAIL = 0.001


def panels_size(count: int) -> tuple[float, float]:
    return (8, 4) if count == 1 else (8, 1 + 2.4 * ((count + 1) // 2))


def panels(figure: "Figure", titles: Sequence[str], *, same_across: bool = True) -> list["Axes"]:
    if len(titles) == 1:
        return [figure.add_subplot()]
    for nth, title in enumerate(titles, 1):
        first = figure.axes[0] if figure.axes else None
        axes = figure.add_subplot((len(titles) + 1) // 2, 2, nth, sharex=first if same_across else None, sharey=first)
        axes.set_title(title, fontsize="medium", loc="left", weight="bold")
    return figure.axes


def start_line(line: Callable[..., object], bankroll: Cents) -> None:
    line(bankroll / 100, color=page.MUTED, ls="--", lw=1, label="The start")


def edges_for(distributions: Sequence[Distribution], opening: float) -> Floats:
    """Edges for bars that each span equally many possible outcomes, one edge just above the opening bankroll."""
    ends = [opening]
    for each in distributions:
        ends += each.finals[np.searchsorted(np.cumsum(each.chances), [_TAIL, 1 - _TAIL])].tolist()
    low, high = min(ends), max(ends)
    likely = np.concatenate([each.finals[each.chances > each.chances.max() / 50] for each in distributions])
    step = (int(np.gcd.reduce(np.rint((likely - opening) * 100).astype(np.int64))) or 100) / 100
    # A few outcomes far apart stand as narrow bars, each at its own place.
    while 0 < high - low < step * _FEWEST_BARS:
        step /= 2
    width = step * max(np.ceil((high - low) / step / _MOST_BARS), 1)
    split = opening + step / 2
    edges = split + width * np.arange(np.floor((low - split) / width), np.ceil((high - split) / width) + 1)
    return np.asarray(np.maximum(edges, 0) if low >= 0 else edges)


def bars(axes: "Axes", edges: Floats, values: Floats, chances: Floats, paint: str, label: str) -> None:
    heights, _ = np.histogram(np.clip(values, edges[0], edges[-1]), edges, weights=chances)
    axes.bar((edges[:-1] + edges[1:]) / 2, heights, np.diff(edges) * 0.9, color=paint, label=label)


def finish(figure: "Figure", across: str, upward: str, *, shares: bool = False) -> None:
    from matplotlib.ticker import MaxNLocator, PercentFormatter

    for axes in figure.axes:
        axes.grid(axis="y")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:,.10g}")
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        if shares:
            axes.yaxis.set_major_formatter(PercentFormatter(1))
    figure.supxlabel(across, fontsize="medium")
    figure.supylabel(upward, fontsize="medium")
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(
        handles,
        labels,
        loc="outside upper center",
        ncols=5 if len(labels) <= 5 else 3,
        columnspacing=1,
        fontsize="small",
    )
