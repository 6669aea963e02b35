"""The report on a replay, which always sets the result beside what luck alone gives."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from croupier.lab.figures import Replayed, ReplayFigures
from croupier.lab.reports import replay_charts
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.words import cents, listing, money, percent, rounded, terms
from croupier.rules.money import decimal
from croupier.text import counted, share

_ENDED = {"goal": "reached the goal", "ruin": "ended in ruin", "spins": "ran out of spins"}
_UNUSUAL = 0.025
_MOST_LISTED = 30


def outline_of(runs: Sequence[Replayed]) -> Outline:
    plan, repeat, results = runs[0].plan, runs[0].repeat, [run.figures for run in runs]
    outline = Outline(f"{listing([result.system for result in results])} on recorded spins")
    outline.note(results[0].read)
    warnings = dict.fromkeys(warning for result in results for warning in result.warnings)
    outline.verdict([f"Warning: {warning}" for warning in warnings], warning=True)
    for run in runs:
        outline.verdict([_what_happened(run), *_luck(run, len(runs))])
    outline.note(terms(plan, plan.spins, "at the end of the spins"))
    outline.heading("The bankroll over time")
    outline.chart(partial(replay_charts.paths, runs))
    if compared := [run for run in runs if run.figures.fair_wheel]:
        outline.heading("Among fair wheels")
        outline.chart(partial(replay_charts.among_fair, compared))
    outline.heading("The figures")
    outline.table(
        ("System", ">Final", ">Spins", ">Bet on", ">Staked", ">Drawdown", ">Losing run", "Hit maximum"),
        [_figures(result, repeat) for result in results],
    )
    outline.note(
        "A drawdown is a session's deepest fall from an earlier high. It and the losing run are the worst seen."
    )
    if repeat and len(results) == 1:
        _add_sessions(outline, results[0])
    return outline


def _what_happened(run: Replayed) -> str:
    result, bankroll, edge = run.figures, run.plan.bankroll, run.plan.unit.edge
    net = result.final - decimal(bankroll)
    standing = f"a {'gain' if net > 0 else 'loss'} of {money(abs(net))}" if net else "no gain or loss"
    if run.repeat:
        endings = Counter(session.ending for session in result.sessions)
        how = listing([f"{endings[ending]:,} {words}" for ending, words in _ENDED.items() if endings[ending]])
        how = f"It played {counted(len(result.sessions), 'session')}: {how}."
    else:
        how = f"The session {_ENDED[result.sessions[0].ending]}."
    return (
        f"With {result.system} you go from {cents(bankroll)} to {money(result.final)}, {standing}. {how} "
        f"It used {result.spins:,} of the {counted(run.offered, 'spin')} and bet on {result.spins_bet:,}, "
        f"staking {money(result.staked)} in all. At a house edge of {share(edge)}, "
        f"staking that much costs {money(float(result.staked) * edge)} on average."
    )


def _luck(run: Replayed, systems: int) -> list[str]:
    luck = run.figures.fair_wheel
    if luck is None or run.fair_finals is None:
        return []
    low, middle, high = map(rounded, np.percentile(run.fair_finals / 100, (5, 50, 95), method="inverted_cdf"))
    found = (
        f"Played the same way on {luck.trials:,} fair wheels, it did as well or better on {percent(luck.p_as_good)} "
        f"(95% interval {' to '.join(map(percent, luck.interval))}). The middle result was {middle}, "
        f"and nine in ten ended between {low} and {high}."
    )
    if luck.p_as_good < _UNUSUAL / systems:
        meaning = (
            "So this result is unusually good. That is still no edge: try enough systems, options or files and one "
            "will do as well by luck. Audit the wheel, and test on spins that you have not yet seen."
        )
    elif luck.p_as_bad < _UNUSUAL / systems:
        meaning = f"So this result is unusually bad: a fair wheel did as badly on {percent(luck.p_as_bad)}."
    else:
        meaning = "So luck alone is enough to explain this result."
    return [f"{found} {meaning}"]


def _figures(result: ReplayFigures, repeat: bool) -> tuple[str, ...]:
    hits = sum(session.hit_maximum for session in result.sessions)
    return (
        result.system,
        money(result.final),
        f"{result.spins:,}",
        f"{result.spins_bet:,}",
        money(result.staked),
        money(max(session.drawdown for session in result.sessions)),
        f"{max(session.losing_run for session in result.sessions):,}",
        counted(hits, "session") if repeat else "yes" if hits else "no",
    )


def _add_sessions(outline: Outline, result: ReplayFigures) -> None:
    outline.heading("Session by session")
    rows = [
        (f"{nth}", money(each.final), f"{each.spins:,}", f"{each.spins_bet:,}", money(each.staked), _ENDED[each.ending])
        for nth, each in enumerate(result.sessions[:_MOST_LISTED], 1)
    ]
    outline.table((">Session", ">Final", ">Spins", ">Bet on", ">Staked", "Ending"), rows)
    if (more := len(result.sessions) - _MOST_LISTED) > 0:
        outline.note(f"And {more:,} more, which --json lists.")
