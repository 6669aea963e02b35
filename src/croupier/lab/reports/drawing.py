"""What the charts of simulations and replays have in common."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import numpy as np

from croupier.lab.figures import Array, Distribution, Floats
from croupier.lab.reports import page
from croupier.lab.reports.language import shown, worded
from croupier.remark import Remark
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
    line(bankroll / 100, color=page.MUTED, ls="--", lw=1, label=worded(Remark("lab.key.start")))


def turning_points(path: Floats, stretches: int) -> Array:
    """The spins to plot of a long path: its ends, and the top and bottom of each stretch, so that no fall is hidden."""
    pieces = np.array_split(np.arange(len(path)), min(len(path), stretches))
    turning = (each[[path[each].argmin(), path[each].argmax()]] for each in pieces)
    return np.unique(np.concatenate([[0, len(path) - 1], *turning]))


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
    axes.bar((edges[:-1] + edges[1:]) / 2, heights, np.diff(edges) * 0.9, color=paint, label=worded(label))


def _tick(value: float, kind: str) -> str:
    """The label of a tick on an axis, with only the decimals that it needs."""
    figure = value * 100 if kind == "percent" else value
    decimals = len(f"{figure:.6f}".rstrip("0").partition(".")[2])
    return worded(shown(value, f"{kind}{decimals}"))


def finish(figure: "Figure", across: str, upward: str, *, shares: bool = False) -> None:
    """Add the grid, the axes' labels and the legend. With `shares`, the upward axis is in percent."""
    from matplotlib.ticker import MaxNLocator

    for axes in figure.axes:
        axes.grid(axis="y")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(lambda value, _: _tick(value, "decimal"))
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        if shares:
            axes.yaxis.set_major_formatter(lambda value, _: _tick(value, "percent"))
    figure.supxlabel(worded(across), fontsize="medium")
    figure.supylabel(worded(upward), fontsize="medium")
    handles, labels = figure.axes[0].get_legend_handles_labels()
    figure.legend(
        handles,
        labels,
        loc="outside upper center",
        ncols=5 if len(labels) <= 5 else 3,
        columnspacing=1,
        fontsize="small",
    )
