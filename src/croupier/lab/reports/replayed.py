"""The report on a replay, which always sets the result beside what luck alone gives."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from croupier.lab.figures import Replayed, ReplayFigures
from croupier.lab.reports import replay_charts
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.words import cents, edge, listing, money, percent, rounded, terms
from croupier.remark import Remark
from croupier.rules.money import decimal
from croupier.text import counted

_ENDED = {"goal": "reached the goal", "stopped": "stopped", "ruin": "ended in ruin", "spins": "ran out of spins"}
_UNUSUAL = 0.025
_MOST_LISTED = 30


def outline_of(runs: Sequence[Replayed]) -> Outline:
    plan, repeat, results = runs[0].plan, runs[0].repeat, [run.figures for run in runs]
    outline = Outline(f"{listing([result.system for result in results])} on recorded spins")
    outline.note(results[0].read)
    warnings = dict.fromkeys(warning for result in results for warning in result.warnings)
    outline.verdict([f"Warning: {warning}" for warning in warnings], warning=True)
    for run in runs:
        outline.verdict([" ".join(said) for said in (_what_happened(run), _luck(run, len(runs))) if said])
    outline.note(terms([run.plan for run in runs], plan.spins, "at the end of the spins"))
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


def headline(run: Replayed, systems: int) -> list[Remark]:
    """What a reader in a hurry must know of one among so many systems."""
    return [*_what_happened(run), *_luck(run, systems)]


def _what_happened(run: Replayed) -> list[Remark]:
    result, start = run.figures, cents(run.plan.bankroll)
    net, system, final = result.final - decimal(run.plan.bankroll), result.system, money(result.final)
    if net > 0:
        wording = "With {system} you go from {start} to {final}, a gain of {net}."
        outcome = Remark("replay_gain", wording, system=system, start=start, final=final, net=money(net))
    elif net < 0:
        wording = "With {system} you go from {start} to {final}, a loss of {net}."
        outcome = Remark("replay_loss", wording, system=system, start=start, final=final, net=money(-net))
    else:
        wording = "With {system} you go from {start} to {final}, no gain or loss."
        outcome = Remark("replay_even", wording, system=system, start=start, final=final)
    used, offered, bet_on = (f"{count:,}" for count in (result.spins, run.offered, result.spins_bet))
    wording = "It used {used} of the {offered} spins and bet on {bet_on}, staking {staked} in all."
    usage = Remark("replay_used", wording, used=used, offered=offered, bet_on=bet_on, staked=money(result.staked))
    wording = "At a house edge of {edge}, staking that much costs {cost} on average."
    cost = Remark("replay_cost", wording, edge=edge(result.house_edge), cost=money(result.expected_cost))
    return [outcome, _how_it_ended(run), usage, cost]


def _how_it_ended(run: Replayed) -> Remark:
    sessions = run.figures.sessions
    if len(sessions) > 1:
        endings = Counter(session.ending for session in sessions)
        how = listing([f"{endings[ending]:,} {words}" for ending, words in _ENDED.items() if endings[ending]])
        counts = {ending: f"{endings[ending]:,}" for ending in _ENDED}
        return Remark(
            "replay_sessions", "It played {count} sessions: {how}.", count=f"{len(sessions):,}", how=how, **counts
        )
    return {
        "goal": Remark("replay_goal", "The session reached the goal."),
        "stopped": Remark("replay_stopped", "The session was stopped."),
        "ruin": Remark("replay_ruin", "The session ended in ruin."),
        "spins": Remark("replay_spins", "The session ran out of spins."),
    }[sessions[0].ending]


def _luck(run: Replayed, systems: int) -> list[Remark]:
    luck = run.figures.fair_wheel
    if luck is None or run.fair_finals is None:
        return []
    low, middle, high = map(rounded, np.percentile(run.fair_finals / 100, (5, 50, 95), method="inverted_cdf"))
    chance, least, most = map(percent, (luck.p_as_good, *luck.interval))
    wording = (
        "Played the same way on {trials} fair wheels, it did as well or better on {chance} (95% interval {least} to "
        "{most}). The middle result was {middle}, and nine in ten ended between {low} and {high}."
    )
    found = Remark(
        "among_fair_wheels",
        wording,
        trials=f"{luck.trials:,}",
        chance=chance,
        least=least,
        most=most,
        middle=middle,
        low=low,
        high=high,
    )
    if luck.p_as_good < _UNUSUAL / systems:
        wording = (
            "So this result is unusually good. That is still no edge: try enough systems, options or files and one "
            "will do as well by luck. Audit the wheel, and test on spins that you have not yet seen."
        )
        return [found, Remark("unusually_good", wording)]
    if luck.p_as_bad < _UNUSUAL / systems:
        wording = "So this result is unusually bad: a fair wheel did as badly on {chance}."
        return [found, Remark("unusually_bad", wording, chance=percent(luck.p_as_bad))]
    return [found, Remark("luck_alone", "So luck alone is enough to explain this result.")]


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
