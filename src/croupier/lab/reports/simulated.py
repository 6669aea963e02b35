"""The report on a simulation: plain sentences first, then the figures behind them."""

from collections.abc import Callable, Sequence
from functools import partial

from croupier.lab.figures import FEWEST_SESSIONS, PERCENTILES, Figures, Simulated
from croupier.lab.reports import simulation_charts
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.words import cents, edge, listing, money, percent, rounded, terms
from croupier.remark import Remark
from croupier.text import counted

_RANKED = {"final": "Final bankroll", "drawdown": "Drawdown", "losing_run": "Longest losing run"}
_FIGURES: dict[str, tuple[str, Callable[[float], str]]] = {
    "p_ahead": ("Ended ahead", percent),
    "p_ruin": ("Ruined", percent),
    "p_goal": ("Reached the goal", percent),
    "p_stopped": ("Stopped", percent),
    "p_maximum": ("Hit the maximum", percent),
    "mean_final": ("Average final bankroll", money),
    "sd_final": ("Its standard deviation", money),
    "mean_staked": ("Average total staked", money),
    "expected_cost": ("The house's share of that", money),
    "mean_spins": ("Average spins", "{:,.1f}".format),
}


def outline_of(runs: Sequence[Simulated]) -> Outline:
    plan, results, several = runs[0].plan, [run.figures for run in runs], len(runs) > 1
    outline = Outline(f"{listing([result.system for result in results])}: what to expect")
    if results[0].interrupted:
        stopped = f"Stopped early. These figures are for the first {results[0].sessions:,} sessions."
        outline.verdict([stopped], warning=True)
    if several:
        _add_side_by_side(outline, runs)
    else:
        outline.verdict(headline(runs[0]))
    outline.note(terms([run.plan for run in runs], plan.simulated_spins))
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


def headline(run: Simulated) -> list[Remark]:
    """What a reader in a hurry must know of one system."""
    return [*_chances(run), _cost(run), *_why(run), *_this_sample(run)]


def _chances(run: Simulated) -> list[Remark]:
    result, goal = run.figures, run.plan.goal
    system, ahead, ruin = result.system, percent(result.p_ahead), percent(result.p_ruin)
    wording = "With {system} you end ahead in {ahead} of sessions, and are ruined in {ruin}."
    said = [Remark("chances", wording, system=system, ahead=ahead, ruin=ruin)]
    if goal:
        said.append(
            Remark(
                "goal_reached",
                "You reach the goal of {goal} in {chance}.",
                goal=cents(goal),
                chance=percent(result.p_goal),
            )
        )
    if result.p_stopped:
        wording = "A stop-loss, or the system's own stop, ends {chance} of sessions."
        said.append(Remark("sessions_stopped", wording, chance=percent(result.p_stopped)))
    if round(result.p_ahead + result.p_ruin, 3) > 1:
        wording = (
            "Some sessions are both ahead and ruined: ruin means that the next stake cannot be paid, even from a "
            "profit."
        )
        said.append(Remark("ahead_and_ruined", wording))
    if result.p_cut_off:
        wording = "{chance} of the sessions of {system} were cut off at a million spins."
        said.append(Remark("cut_off", wording, chance=percent(result.p_cut_off), system=system))
    return said


def _cost(run: Simulated) -> Remark:
    """A sample's own average can miss the rare losses, so its cost is reckoned from the stakes."""
    result = run.figures
    cost = _loss(run) if result.exact else result.expected_cost
    if not round(cost, 2) and not (result.house_edge and result.mean_staked):
        return Remark("costs_nothing", "On average a session neither costs nor gains you anything.")
    if cost < 0:
        return Remark("average_gain", "On average a session gains you {gain}.", gain=money(-cost))
    if result.exact:
        return Remark("average_cost", "On average a session costs you {cost}.", cost=money(cost))
    low, high = (result.intervals or {})["expected_cost"]
    if high > 1.25 * cost and (result.sessions or 0) >= FEWEST_SESSIONS:
        wording = (
            "On average a session costs you at least {low}, and perhaps far more: this sample is too small to say."
        )
        return Remark("cost_at_least", wording, low=money(low))
    return Remark("cost_about", "On average a session costs you about {cost}.", cost=money(cost))


def _why(run: Simulated) -> list[Remark]:
    result = run.figures
    if not result.mean_spins:
        return [Remark("cannot_start", "The bankroll cannot cover the first stake, so nothing is ever bet.")]
    if not result.mean_staked:
        return [Remark("never_bets", "The system only watches: nothing is ever bet.")]
    staked, share, due = money(result.mean_staked), edge(abs(result.house_edge)), money(abs(result.expected_cost))
    if not result.house_edge:
        wording = (
            "This house has no edge. You stake {staked} in all in an average session, and no system changes the "
            "average."
        )
        return [Remark("no_edge", wording, staked=staked)]
    if result.house_edge < 0:
        wording = (
            "That is no work of the system: this house pays out {edge} more than is staked on these bets. "
            "You stake {staked} in all in an average session, which brings {due}."
        )
        return [Remark("players_edge", wording, staked=staked, edge=share, due=due)]
    wording = (
        "That is the house edge at work. You stake {staked} in all in an average session, and the house keeps {edge} "
        "of whatever is staked, which comes to {due}. A system changes how much you stake, never the house's share."
    )
    said = [Remark("edge_at_work", wording, staked=staked, edge=share, due=due)]
    if result.exact and due != money(_loss(run)):
        wording = "The difference is from odd cents, and stakes taken out of prison at the end."
        said.append(Remark("odd_cents", wording))
    return said


def _this_sample(run: Simulated) -> list[Remark]:
    result, loss = run.figures, _loss(run)
    if result.exact or not result.mean_staked:
        return []
    if loss >= 0:
        return [
            Remark("sample_lost", "By the luck of this sample, its sessions lost {loss} on average.", loss=money(loss))
        ]
    if result.house_edge <= 0:
        return [
            Remark(
                "sample_gained", "By the luck of this sample, its sessions gained {gain} on average.", gain=money(-loss)
            )
        ]
    wording = (
        "This sample was lucky: its sessions gained {gain} on average. That is no profit to count on. "
        "It has seen too few of the losses, and a large enough sample would lose."
    )
    return [Remark("sample_lucky", wording, gain=money(-loss))]


def _loss(run: Simulated) -> float:
    return run.plan.bankroll / 100 - run.figures.mean_final


def _add_side_by_side(outline: Outline, runs: Sequence[Simulated]) -> None:
    edges = {run.figures.house_edge for run in runs}
    morals = []
    if min(edges) > 0:
        morals.append(
            f"The house keeps {edge(min(edges))} of whatever is staked, under every system. "
            "So the more a system stakes, the more it costs."
            if len(edges) == 1
            else (
                "The house keeps its share of whatever is staked. That share depends on the bets, never on their "
                "order or size."
            )
        )
    outline.verdict(
        [*(" ".join([*_chances(run), _cost(run), *_this_sample(run) * (_loss(run) < 0)]) for run in runs), *morals]
    )
    rows = []
    for run in runs:
        result = run.figures
        amounts = (
            money(result.mean_staked),
            f"{float(result.house_edge):.2%}",
            money(result.expected_cost),
            money(_loss(run)),
        )
        rows.append((result.system, percent(result.p_ahead), percent(result.p_ruin), *amounts))
    last = ">Average cost" if runs[0].figures.exact else ">Lost in sample"
    outline.table(("System", ">Ahead", ">Ruined", ">Staked", ">Edge", ">House's share", last), rows)


def _add_percentiles(outline: Outline, results: Sequence[Figures]) -> None:
    first, ranks = results[0], [f">{rank}%" for rank in PERCENTILES]
    if len(results) == 1:
        rows = [(_RANKED[name], *map(rounded, values.values())) for name, values in first.percentiles.items()]
        outline.table(("Percentile", *ranks), rows)
    else:
        for name in (name for name in _RANKED if all(name in each.percentiles for each in results)):
            rows = [(each.system, *map(rounded, each.percentiles[name].values())) for each in results]
            outline.table((_RANKED[name], *ranks), rows)
    quarter = rounded(first.percentiles["final"][25])
    drawdown = "A drawdown is a session's deepest fall from an earlier high."
    if any(len(each.percentiles) < len(_RANKED) for each in results):
        drawdown += " Where it or the losing run is left out, there were too many states: sampling gives both."
    outline.note(
        f"Read it so: with {first.system}, 25% of sessions end with {quarter} or less, "
        f"and the rest with that or more. {drawdown}"
    )


def _add_figures(outline: Outline, run: Simulated, title: str) -> None:
    result, rows = run.figures, []
    intervals = result.intervals if (result.sessions or 0) >= FEWEST_SESSIONS else None
    idle = {"p_goal": not run.plan.goal, "p_stopped": not (run.plan.stop_loss or result.p_stopped)}
    for key, (label, say) in _FIGURES.items():
        if not idle.get(key):
            interval = [" to ".join(map(say, intervals[key]))] if intervals else []
            rows.append((label, say(getattr(result, key)), *interval))
    outline.table((title, ">Exactly" if result.exact else ">Sampled", *[">95% interval"] * bool(intervals)), rows)


def _method(results: Sequence[Figures]) -> str:
    sessions, seed = results[0].sessions, results[0].seed
    if sessions is None:
        return "Solved exactly: every possible session is counted at its true chance, with no sampling."
    same = ", with the same spins for every system" if len(results) > 1 else ""
    sentences = [
        f"Sampled from {counted(sessions, 'session')} with seed {seed}{same}.",
        "An interval allows for rare sessions that the sample has not seen, and holds the true figure about "
        "19 times in 20."
        if sessions >= FEWEST_SESSIONS
        else "That is too few to say how far the figures are from the truth.",
    ]
    sentences += (warning for result in results for warning in result.warnings)
    return " ".join(sentences)
