"""The report on a simulation: plain sentences first, then the figures behind them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from croupier.lab.reports import charts
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.words import cents, money, percent, rounded, series, terms
from croupier.lab.spread import PERCENTILES
from croupier.text import counted

if TYPE_CHECKING:
    from croupier.lab.simulation import Simulation

_RANKED = {"final": "Final bankroll", "drawdown": "Drawdown", "losing_run": "Longest losing run"}
_FIGURES: dict[str, tuple[str, Callable[[float], str]]] = {
    "p_ahead": ("Ended ahead", percent),
    "p_ruin": ("Ruined", percent),
    "p_goal": ("Reached the goal", percent),
    "p_maximum": ("Hit the maximum", percent),
    "mean_final": ("Average final bankroll", money),
    "sd_final": ("Its standard deviation", money),
    "mean_staked": ("Average total staked", money),
    "mean_spins": ("Average spins", "{:,.1f}".format),
}


def outline_of(results: Sequence["Simulation"]) -> Outline:
    first, several = results[0], len(results) > 1
    outline = Outline(f"{series([result.system for result in results])} on a fair wheel")
    if first.interrupted:
        outline.verdict([f"Stopped early. These figures are for the first {first.sessions:,} sessions."], warning=True)
    if several:
        _add_side_by_side(outline, results)
    else:
        outline.verdict([*_chances(first), _cost(first), _why(first)])
    outline.note(terms(first._plan, first._plan.usual_spins))
    for result in results:
        if result._plan.system.summary:
            outline.note(f"{result.system}: {result._plan.system.summary}")
    outline.heading("The bankroll over time")
    outline.chart(partial(charts.bands, results))
    outline.heading("How sessions end")
    outline.chart(partial(charts.outcomes, results))
    outline.heading("How long sessions last")
    outline.chart(partial(charts.survival, results))
    outline.heading("Good sessions and bad")
    _add_percentiles(outline, results)
    outline.heading("The figures")
    for result in results:
        _add_figures(outline, result, result.system if several else "")
    outline.note(_method(results))
    return outline


def _chances(result: "Simulation") -> list[str]:
    plan = result._plan
    goal = f" You reach the goal of {cents(plan.goal)} in {percent(result.p_goal)}." if plan.goal else ""
    return [
        f"With {result.system} you end ahead in {percent(result.p_ahead)} of sessions, "
        f"and are ruined in {percent(result.p_ruin)}.{goal}",
        *_cut_off(result),
    ]


def _cut_off(result: "Simulation") -> list[str]:
    said = f"{percent(result.p_cut_off)} of the sessions of {result.system} were cut off at a million spins."
    return [said] if result.p_cut_off else []


def _cost(result: "Simulation") -> str:
    cost = _loss(result)
    if result.exact:
        return f"On average a session {'costs' if cost >= 0 else 'gains'} you {money(abs(cost))}."
    margin = result.intervals["mean_final"][1] - result.mean_final
    doubt = f", give or take {money(margin)}" if result.sessions != 1 else ""
    if cost < 0:
        return f"These sessions were lucky: on average they gained {money(-cost)}{doubt}. More of them would lose."
    return f"On average a session costs you {money(cost)}{doubt}."


def _why(result: "Simulation") -> str:
    edge, due = result.house_edge, result.mean_staked * result.house_edge
    if not result.mean_spins:
        return "The bankroll cannot cover the first stake, so nothing is ever bet."
    opening = "That is the house edge at work." if _loss(result) > 0 else "The house edge is at work all the same."
    cause = "odd cents, and stakes taken out of prison at the end" if result.exact else "the luck of this sample"
    return (
        f"{opening} You stake {money(result.mean_staked)} in all in an average session, and the "
        f"house keeps {edge} ({float(edge):.2%}) of whatever is staked, which comes to {money(due)}. "
        + f"The difference is from {cause}. " * (money(due) != money(_loss(result)))
        + "A system changes how much you stake, never the house's share."
    )


def _loss(result: "Simulation") -> float:
    return result._plan.bankroll / 100 - result.mean_final


def _add_side_by_side(outline: Outline, results: Sequence["Simulation"]) -> None:
    edge = results[0].house_edge
    outline.verdict(
        [
            *(f"{' '.join(_chances(result))} {_cost(result)}" for result in results),
            f"The house keeps {edge} ({float(edge):.2%}) of whatever is staked, under every system. "
            "So the more a system stakes, the more it costs.",
        ]
    )
    outline.table(
        ("System", ">Ahead", ">Ruined", ">Staked", ">House's share", ">Average cost"),
        [
            (
                result.system,
                *map(percent, (result.p_ahead, result.p_ruin)),
                *map(money, (result.mean_staked, result.mean_staked * edge, _loss(result))),
            )
            for result in results
        ],
    )


def _add_percentiles(outline: Outline, results: Sequence["Simulation"]) -> None:
    ranks = [f">{rank}%" for rank in PERCENTILES]
    ranked = {name: label for name, label in _RANKED.items() if name in results[0].percentiles}
    if len(results) == 1:
        rows = [(label, *map(rounded, results[0].percentiles[name].values())) for name, label in ranked.items()]
        outline.table(("Percentile", *ranks), rows)
    else:
        for name, label in ranked.items():
            outline.table(
                (label, *ranks), [(each.system, *map(rounded, each.percentiles[name].values())) for each in results]
            )
    quarter, who = rounded(results[0].percentiles["final"][25]), results[0].system
    example = f"Read it so: with {who}, 25% of sessions end with {quarter} or less, and the rest with that or more."
    if results[0].exact:
        outline.note(f"{example} Drawdowns and losing runs are found only by sampling.")
        return
    coarsest = max(result.resolution for result in results)
    rounding = f" Amounts here are rounded down, by less than {rounded(coarsest)}." * (coarsest > 0.01)
    outline.note(f"{example} A drawdown is a session's deepest fall from an earlier high.{rounding}")


def _add_figures(outline: Outline, result: "Simulation", name: str) -> None:
    rows = []
    for key, (label, say) in _FIGURES.items():
        if key != "p_goal" or result._plan.goal:
            interval = [] if result.exact else [" to ".join(map(say, result.intervals[key]))]
            rows.append((label, say(getattr(result, key)), *interval))
    outline.table((name or "Figure", *([">Exactly"] if result.exact else [">Sampled", ">95% interval"])), rows)


def _method(results: Sequence["Simulation"]) -> str:
    first = results[0]
    if first.sessions is None:
        return "Solved exactly: every possible session is counted at its true chance, with no sampling."
    few = " With so few sessions, those for the averages are too narrow." * (first.sessions < 100)
    same = ", with the same spins for every system" * (len(results) > 1)
    slow = [f" {each.system} ran in plain Python because {each.not_compiled}." for each in results if each.not_compiled]
    return (
        f"Sampled from {counted(first.sessions, 'session')} with seed {first.seed}{same}. "
        f"An interval made this way holds the true figure about 19 times in 20.{few}{''.join(slow)}"
    )
