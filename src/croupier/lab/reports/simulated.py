"""The report on a simulation: plain sentences first, then the figures behind them."""

from collections.abc import Iterator, Sequence
from functools import partial

from croupier.catalogue import texts
from croupier.lab.figures import EXTREMES, FEWEST_SESSIONS, PERCENTILES, Figures, Simulated
from croupier.lab.reports import simulation_charts
from croupier.lab.reports.language import joined, right, shown
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.words import edge, money, percent, rounded, terms
from croupier.lab.systems.loading import BEST
from croupier.remark import Remark
from croupier.rules.money import decimal

_RANKED = ("final", "drawdown", "losing_run", *EXTREMES)
# A smaller difference between two chances, in percentage points, is not worth a sentence.
_POINTS_SHOWN = 0.005
# The figures of the last table, each with the type of its placeholder.
_FIGURES = {
    **dict.fromkeys(("p_ahead", "p_ruin", "p_goal", "p_stopped", "p_maximum"), "chance"),
    **dict.fromkeys(("mean_final", "sd_final", "mean_staked", "expected_cost"), "money2"),
    "mean_spins": "decimal1",
}


def outline_of(runs: Sequence[Simulated]) -> Outline:
    plan, results = runs[0].plan, [run.figures for run in runs]
    outline = started_outline(Remark("simulated.title", systems=[result.system for result in results]), results[0])
    if len(runs) > 1:
        _add_side_by_side(outline, runs)
    else:
        outline.verdict(headline(runs[0]))
    outline.note(terms([run.plan for run in runs], plan.simulated_spins))
    add_summaries(outline, runs)
    outline.heading(Remark("simulated.heading.over_time"))
    outline.chart(partial(simulation_charts.bands, runs))
    outline.heading(Remark("simulated.heading.endings"))
    outline.chart(partial(simulation_charts.outcomes, runs))
    outline.heading(Remark("simulated.heading.lengths"))
    outline.chart(partial(simulation_charts.survival, runs))
    outline.heading(Remark("simulated.heading.percentiles"))
    _add_percentiles(outline, results)
    outline.heading(Remark("simulated.heading.figures"))
    for run in runs:
        _add_figures(outline, run, run.figures.system if len(runs) > 1 else column("figure"))
    outline.note(method(results))
    return outline


def started_outline(title: str, first: Figures) -> Outline:
    """An outline that so far says only whether the run was interrupted."""
    outline = Outline(title)
    if first.interrupted:
        outline.verdict([Remark("simulated.interrupted", count=first.sessions)], warning=True)
    return outline


def add_summaries(outline: Outline, runs: Sequence[Simulated]) -> None:
    for name, summary in dict.fromkeys((run.plan.system.name, run.plan.system.summary) for run in runs):
        if summary:
            key = f"lab.summary.{name}"
            is_built_in = texts().get(key) == summary
            outline.note(Remark("simulated.summary", system=name, summary=Remark(key) if is_built_in else summary))


def column(name: str) -> Remark:
    return Remark(f"simulated.column.{name}")


def headline(run: Simulated) -> list[Remark]:
    """What a reader in a hurry must know about one system."""
    return [
        *([run.wheel] if run.wheel else []),
        *_chances(run),
        *_beside_the_best(run),
        _cost(run),
        *_why(run),
        *_this_sample(run),
    ]


def loss_of(run: Simulated) -> float:
    """What a session lost on average."""
    return run.plan.bankroll / 100 - run.figures.mean_final


def moral(runs: Sequence[Simulated]) -> list[Remark]:
    """What the house edge says about several runs, if it says the same about all."""
    edges = {run.figures.house_edge for run in runs}
    if runs[0].figures.bias:
        return [Remark("simulated.moral.biased")]
    if min(edges) <= 0:
        return []
    if len(edges) == 1:
        return [Remark("simulated.moral.one_edge", edge=edge(min(edges)))]
    return [Remark("simulated.moral.several_edges")]


def method(results: Sequence[Figures]) -> str:
    """How the figures were found, and any warnings."""
    sessions, seed = results[0].sessions, results[0].seed
    if sessions is None:
        return Remark("simulated.method.exact")
    sentences: list[str] = [Remark("simulated.method.sampled", count=sessions, seed=seed)]
    if len(results) > 1:
        sentences.append(Remark("simulated.method.same_spins"))
    if sessions < FEWEST_SESSIONS:
        sentences.append(Remark("simulated.method.too_few"))
    else:
        sentences.append(Remark("simulated.method.intervals"))
    return joined([*sentences, *dict.fromkeys(warning for result in results for warning in result.warnings)])


def _chances(run: Simulated) -> Iterator[Remark]:
    result, goal = run.figures, run.plan.goal
    yield Remark("simulation.chances", system=result.system, ahead=result.p_ahead, ruin=result.p_ruin)
    if goal:
        yield Remark("simulation.goal_reached", goal=decimal(goal), chance=result.p_goal)
    if result.p_stopped:
        yield Remark("simulation.sessions_stopped", chance=result.p_stopped)
    if round(result.p_ahead + result.p_ruin, 3) > 1:
        yield Remark("simulation.ahead_and_ruined")
    if result.p_cut_off:
        yield Remark("simulation.cut_off", chance=result.p_cut_off, system=result.system)


def _beside_the_best(run: Simulated) -> list[Remark]:
    """How much of the shortfall from a fair game is the house's doing, and how much the system's."""
    result, plan = run.figures, run.plan
    if result.p_goal_best is None or not plan.goal or not result.p_goal_best:
        return _best_for_all(run)
    best, fair = result.p_goal_best, plan.bankroll / plan.goal
    highest = (result.intervals or {}).get("p_goal", (0, result.p_goal))[1]
    said = [] if plan.system.name == BEST else _best_for_all(run)
    house, system = 100 * (fair - best), 100 * (best - result.p_goal)
    if house < _POINTS_SHOWN:
        return said
    if plan.system.name == BEST:
        return [Remark("best.shortfall.none_avoidable", fair=fair, house=house)]
    if system < _POINTS_SHOWN or highest >= best:
        return [*said, Remark("best.shortfall.all_the_houses", fair=fair, house=house, system=result.system)]
    return [*said, Remark("best.shortfall", fair=fair, house=house, points=system, system=result.system)]


def _best_for_all(run: Simulated) -> list[Remark]:
    best = run.figures.p_goal_best
    if best is None:
        return []
    return [Remark("best.chance", chance=best) if best else Remark("best.no_chance")]


def _cost(run: Simulated) -> Remark:
    """A sample's own average can miss the rare losses, so its cost is worked out from the stakes and the edge."""
    result = run.figures
    cost = loss_of(run) if result.exact else result.expected_cost
    if not round(cost, 2) and not (result.house_edge and result.mean_staked):
        return Remark("simulation.costs_nothing")
    if result.exact:
        return (
            Remark("simulation.average_gain", gain=-cost) if cost < 0 else Remark("simulation.average_cost", cost=cost)
        )
    low, high = (result.intervals or {})["expected_cost"]
    if low < 0 < high:
        return Remark("simulation.cost_or_gain", cost=high, gain=-low)
    if cost < 0:
        return Remark("simulation.gain_about", gain=-cost)
    if high > 1.25 * cost and (result.sessions or 0) >= FEWEST_SESSIONS:
        return Remark("simulation.cost_at_least", low=low)
    return Remark("simulation.cost_about", cost=cost)


def _why(run: Simulated) -> Iterator[Remark]:
    result = run.figures
    staked, share, due = result.mean_staked, edge(abs(result.house_edge)), abs(result.expected_cost)
    if not result.mean_spins:
        yield Remark("simulation.cannot_start")
    elif not staked:
        yield Remark("simulation.never_bets")
    elif not result.house_edge:
        yield Remark("simulation.no_edge.biased" if result.bias else "simulation.no_edge", staked=staked)
    else:
        key = "simulation.players_edge" if result.house_edge < 0 else "simulation.edge_at_work"
        yield Remark(f"{key}.biased" if result.bias else key, staked=staked, edge=share, due=due)
        if result.exact and money(result.expected_cost) != money(loss_of(run)):
            yield Remark("simulation.odd_cents")


def _this_sample(run: Simulated) -> list[Remark]:
    result, loss = run.figures, loss_of(run)
    if result.exact or not result.mean_staked:
        return []
    if loss >= 0:
        return [Remark("simulation.sample_lost", loss=loss)]
    if result.house_edge <= 0 or (result.intervals or {})["expected_cost"][0] < 0:
        return [Remark("simulation.sample_gained", gain=-loss)]
    return [Remark("simulation.sample_lucky", gain=-loss)]


def _add_side_by_side(outline: Outline, runs: Sequence[Simulated]) -> None:
    wheel = [runs[0].wheel] if runs[0].wheel else []
    each = [joined([*_chances(run), _cost(run), *(_this_sample(run) if loss_of(run) < 0 else [])]) for run in runs]
    outline.verdict([*wheel, *each, *_best_for_all(runs[0]), *moral(runs)])
    rows = [
        (
            run.figures.system,
            percent(run.figures.p_ahead),
            percent(run.figures.p_ruin),
            money(run.figures.mean_staked),
            shown(run.figures.house_edge, "percent2"),
            money(run.figures.expected_cost),
            money(loss_of(run)),
        )
        for run in runs
    ]
    names = ("ahead", "ruined", "staked", "edge", "share", "cost" if runs[0].figures.exact else "lost")
    outline.table((column("system"), *(right(column(name)) for name in names)), rows)


def _add_percentiles(outline: Outline, results: Sequence[Figures]) -> None:
    first, ranks = results[0], [right(shown(rank / 100, "percent0")) for rank in PERCENTILES]
    names = [name for name in _RANKED if all(name in each.percentiles for each in results)]
    titles = {name: Remark(f"simulated.ranked.{name}") for name in names}
    if len(results) == 1:
        rows = [(titles[name], *map(rounded, first.percentiles[name].values())) for name in names]
        outline.table((column("percentile"), *ranks), rows)
    else:
        for name in names:
            rows = [(each.system, *map(rounded, each.percentiles[name].values())) for each in results]
            outline.table((titles[name], *ranks), rows)
    notes = [Remark("simulated.percentiles.reading", system=first.system, quarter=first.percentiles["final"][25])]
    if len(names) < len(_RANKED):
        notes.append(Remark("simulated.percentiles.left_out"))
    if (fewest := min(each.extremes_from or 0 for each in results)) < (first.sessions or 0):
        notes.append(Remark("simulated.percentiles.first_sessions", sessions=fewest))
    outline.note(joined(notes))


def _add_figures(outline: Outline, run: Simulated, title: str) -> None:
    result, rows = run.figures, []
    intervals = result.intervals if (result.sessions or 0) >= FEWEST_SESSIONS else None
    idle = {"p_goal": not run.plan.goal, "p_stopped": not (run.plan.stop_loss or result.p_stopped)}
    for key, kind in _FIGURES.items():
        if not idle.get(key):
            rows.append([Remark(f"simulated.figure.{key}"), shown(getattr(result, key), kind)])
            if intervals:
                low, high = (shown(end, kind) for end in intervals[key])
                rows[-1].append(Remark("simulated.interval", low=low, high=high))
    headings = [title, right(column("exactly" if result.exact else "sampled"))]
    outline.table([*headings, right(column("interval"))] if intervals else headings, rows)
