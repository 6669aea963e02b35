"""The report on `--vary`: a table of the settings, and charts of the results against each."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from croupier.lab.figures import Figures, Simulated
from croupier.lab.play.varying import option_named
from croupier.lab.reports import page
from croupier.lab.reports.drawing import finish
from croupier.lab.reports.language import joined, right, shown, worded
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.simulated import add_summaries, column, loss_of, method, moral, started_outline
from croupier.lab.reports.words import money, percent, terms
from croupier.remark import Remark

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DASHES = ("-", "--", "-.", ":")
_MOST_IN_LEGEND = 12


def varied_outline(runs: Sequence[Simulated]) -> Outline:
    first, results = runs[0], [run.figures for run in runs]
    names, systems = list(first.figures.varied or {}), list(dict.fromkeys(result.system for result in results))
    title = Remark("varied.title", systems=systems, names=[_title(name) for name in names])
    outline = started_outline(title, first.figures)
    measure, several = measure_of(runs), len(systems) > 1
    said = ranges(runs, lambda run: named(run.figures, system=several))
    outline.verdict([*([first.wheel] if first.wheel else []), *said, *moral(runs)])
    if not first.figures.exact:
        outline.verdict([Remark("varied.luckiest", settings=len(runs))], warning=True)
    _add_table(outline, runs, names, several=several)
    first_setting = [run.plan for run in runs if run.figures.varied == first.figures.varied]
    outline.note(joined([Remark("varied.first_terms"), terms(first_setting, first.plan.simulated_spins)]))
    add_summaries(outline, runs)
    for name in names:
        outline.heading(Remark("varied.heading", name=_title(name)))
        outline.chart(partial(_chart, results, name, measure))
        outline.chart(partial(_chart, results, name, "expected_cost"))
    outline.note(method(results))
    return outline


def named(result: Figures, without: str | None = None, *, system: bool = True) -> str:
    """A result's system and settings, as in "martingale, goal 130"."""
    varied = {name: value for name, value in (result.varied or {}).items() if name != without}
    settings = [joined([_title(name), _figure(name, value)]) for name, value in varied.items()]
    return joined([result.system, *settings] if system else settings, ", ")


def _title(name: str) -> str:
    option = option_named(name)
    return Remark(f"varied.option.{option}") if option else name


def _figure(name: str, value: float) -> str:
    decimals = len(f"{value:.6f}".rstrip("0").partition(".")[2])
    return shown(value, "money" if option_named(name) else f"decimal{decimals}")


def _cost(run: Simulated) -> float:
    return loss_of(run) if run.figures.exact else run.figures.expected_cost


def measure_of(runs: Sequence[Simulated]) -> Literal["p_goal", "p_ahead"]:
    """The chance to judge the settings by. A goal is what the player is after, if there is one."""
    return "p_goal" if runs[0].plan.goal else "p_ahead"


def ranges(runs: Sequence[Simulated], label: Callable[[Simulated], object]) -> list[Remark]:
    """The range of the chance and of the cost, with the label of the run at each end."""
    measure, said = measure_of(runs), []
    for key, figure in ((measure, lambda run: getattr(run.figures, measure)), ("cost", _cost)):
        low, high = min(runs, key=figure), max(runs, key=figure)
        if figure(high) - figure(low) > 1e-9:
            at_low, at_high = label(low), label(high)
            said.append(
                Remark(f"varied.range.{key}", low=figure(low), high=figure(high), at_low=at_low, at_high=at_high)
            )
    return said or [Remark("varied.no_difference")]


def _add_table(outline: Outline, runs: Sequence[Simulated], names: list[str], *, several: bool) -> None:
    chances = {"ahead": "p_ahead", "ruined": "p_ruin"}
    if runs[0].plan.goal:
        chances["goal"] = "p_goal"
    if any(run.figures.p_stopped for run in runs):
        chances["stopped"] = "p_stopped"
    rows = [
        [
            *(_figure(name, value) for name, value in (run.figures.varied or {}).items()),
            *([run.figures.system] if several else []),
            *(percent(getattr(run.figures, key)) for key in chances.values()),
            money(run.figures.mean_staked),
            money(_cost(run)),
        ]
        for run in runs
    ]
    settings = [*(right(_title(name)) for name in names), *([column("system")] if several else [])]
    outline.table([*settings, *(right(column(name)) for name in (*chances, "staked", "cost"))], rows)


def _chart(results: Sequence[Figures], name: str, measure: str) -> page.Chart:
    """One measure against one setting, with a line for each system and each value of the other setting."""
    has_one_system = len({result.system for result in results}) == 1
    lines: dict[str, list[Figures]] = {}
    for result in sorted(results, key=lambda result: (result.varied or {})[name]):
        lines.setdefault(named(result, name, system=not has_one_system) or result.system, []).append(result)

    def plot(figure: "Figure") -> None:
        axes = figure.add_subplot()
        for nth, (label, line) in enumerate(lines.items()):
            across, paint = [(result.varied or {})[name] for result in line], page.SERIES[nth % len(page.SERIES)]
            # Matplotlib leaves a label that starts with _ out of the legend.
            label = worded(label).lstrip("_") if nth < _MOST_IN_LEGEND else "_"
            values = [getattr(result, measure) for result in line]
            axes.plot(across, values, color=paint, ls=_DASHES[nth % len(_DASHES)], lw=2, marker="o", ms=4, label=label)
            if intervals := [result.intervals[measure] for result in line if result.intervals]:
                axes.vlines(across, *zip(*intervals, strict=True), color=paint, lw=1)
        is_cost = measure == "expected_cost"
        upward = column("cost") if is_cost else Remark(f"simulated.figure.{measure}")
        finish(figure, _title(name), upward, shares=not is_cost)

    caption = Remark(f"varied.caption.{measure}", name=_title(name))
    return page.Chart(plot, caption if results[0].exact else joined([caption, Remark("varied.caption.bars")]), (8, 3.6))
