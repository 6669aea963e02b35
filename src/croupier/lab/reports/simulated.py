"""The report on a simulation: plain sentences first, then the figures behind them."""

from collections.abc import Callable, Sequence
from functools import partial

from croupier.lab.figures import PERCENTILES, Figures, Simulated
from croupier.lab.reports import simulation_charts
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.words import cents, listing, money, percent, rounded, terms
from croupier.text import counted, share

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


def outline_of(runs: Sequence[Simulated]) -> Outline:
    plan, results, several = runs[0].plan, [run.figures for run in runs], len(runs) > 1
    outline = Outline(f"{listing([result.system for result in results])} on a fair wheel")
    if results[0].interrupted:
        stopped = f"Stopped early. These figures are for the first {results[0].sessions:,} sessions."
        outline.verdict([stopped], warning=True)
    if several:
        _add_side_by_side(outline, runs)
    else:
        outline.verdict([*_chances(runs[0]), _cost(runs[0]), _why(runs[0])])
    outline.note(terms(plan, plan.simulated_spins))
    for system in (run.plan.system for run in runs):
        if system.summary:
            outline.note(f"{system.name}: {system.summary}")
    outline.heading("The bankroll over time")
    outline.chart(partial(simulation_charts.bands, runs))
    outline.heading("How sessions end")
    outline.chart(partial(simulation_charts.outcomes, runs))
    outline.heading("How long sessions last")
    outline.chart(partial(simulation_charts.survival, runs))
    outline.heading("Good sessions and bad")
    _add_percentiles(outline, results)
    outline.heading("The figures")
    for run in runs:
        _add_figures(outline, run, run.figures.system if several else "Figure")
    outline.note(_method(results))
    return outline


def _chances(run: Simulated) -> list[str]:
    result, goal = run.figures, run.plan.goal
    reaching = f" You reach the goal of {cents(goal)} in {percent(result.p_goal)}." if goal else ""
    sentences = [
        f"With {result.system} you end ahead in {percent(result.p_ahead)} of sessions, "
        f"and are ruined in {percent(result.p_ruin)}.{reaching}"
    ]
    if round(result.p_ahead + result.p_ruin, 3) > 1:
        sentences.append("Some sessions are both: ruin means that the next stake cannot be paid, even from a profit.")
    if cut_off := result.p_cut_off:
        sentences.append(f"{percent(cut_off)} of the sessions of {result.system} were cut off at a million spins.")
    return sentences


def _cost(run: Simulated) -> str:
    result, cost = run.figures, _loss(run)
    if not result.intervals:
        return f"On average a session {'costs' if cost >= 0 else 'gains'} you {money(abs(cost))}."
    margin = result.intervals["mean_final"][1] - result.mean_final
    doubt = f", give or take {money(margin)}" if result.sessions != 1 else ""
    if cost < 0:
        return f"These sessions were lucky: on average they gained {money(-cost)}{doubt}. More of them would lose."
    return f"On average a session costs you {money(cost)}{doubt}."


def _why(run: Simulated) -> str:
    result, cost = run.figures, _loss(run)
    if not result.mean_spins:
        return "The bankroll cannot cover the first stake, so nothing is ever bet."
    due = money(result.mean_staked * result.house_edge)
    opening = "That is the house edge at work." if cost > 0 else "The house edge is at work all the same."
    cause = "odd cents, and stakes taken out of prison at the end" if result.exact else "the luck of this sample"
    difference = "" if due == money(cost) else f"The difference is from {cause}. "
    return (
        f"{opening} You stake {money(result.mean_staked)} in all in an average session, and the "
        f"house keeps {share(result.house_edge)} of whatever is staked, which comes to {due}. "
        f"{difference}A system changes how much you stake, never the house's share."
    )


def _loss(run: Simulated) -> float:
    return run.plan.bankroll / 100 - run.figures.mean_final


def _add_side_by_side(outline: Outline, runs: Sequence[Simulated]) -> None:
    edge = runs[0].figures.house_edge
    moral = (
        f"The house keeps {share(edge)} of whatever is staked, under every system. "
        "So the more a system stakes, the more it costs."
    )
    outline.verdict([*(" ".join([*_chances(run), _cost(run)]) for run in runs), moral])
    rows = []
    for run in runs:
        result = run.figures
        amounts = map(money, (result.mean_staked, result.mean_staked * edge, _loss(run)))
        rows.append((result.system, percent(result.p_ahead), percent(result.p_ruin), *amounts))
    outline.table(("System", ">Ahead", ">Ruined", ">Staked", ">House's share", ">Average cost"), rows)


def _add_percentiles(outline: Outline, results: Sequence[Figures]) -> None:
    first, ranks = results[0], [f">{rank}%" for rank in PERCENTILES]
    if len(results) == 1:
        rows = [(_RANKED[name], *map(rounded, values.values())) for name, values in first.percentiles.items()]
        outline.table(("Percentile", *ranks), rows)
    else:
        for name in first.percentiles:
            rows = [(each.system, *map(rounded, each.percentiles[name].values())) for each in results]
            outline.table((_RANKED[name], *ranks), rows)
    quarter = rounded(first.percentiles["final"][25])
    drawdown = (
        "Drawdowns and losing runs are found only by sampling."
        if first.exact
        else "A drawdown is a session's deepest fall from an earlier high."
    )
    outline.note(
        f"Read it so: with {first.system}, 25% of sessions end with {quarter} or less, "
        f"and the rest with that or more. {drawdown}"
    )


def _add_figures(outline: Outline, run: Simulated, title: str) -> None:
    result, rows = run.figures, []
    for key, (label, say) in _FIGURES.items():
        if key != "p_goal" or run.plan.goal:
            interval = [" to ".join(map(say, result.intervals[key]))] if result.intervals else []
            rows.append((label, say(getattr(result, key)), *interval))
    outline.table((title, ">Exactly") if result.exact else (title, ">Sampled", ">95% interval"), rows)


def _method(results: Sequence[Figures]) -> str:
    sessions, seed = results[0].sessions, results[0].seed
    if sessions is None:
        return "Solved exactly: every possible session is counted at its true chance, with no sampling."
    same = ", with the same spins for every system" if len(results) > 1 else ""
    sentences = [
        f"Sampled from {counted(sessions, 'session')} with seed {seed}{same}.",
        "An interval made this way holds the true figure about 19 times in 20.",
    ]
    if sessions < 100:
        sentences.append("With so few sessions, those for the averages are too narrow.")
    sentences += (warning for result in results for warning in result.warnings)
    return " ".join(sentences)
