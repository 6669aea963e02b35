"""The report on a replay, which always sets the result beside what luck alone gives."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import floor

import numpy as np

from croupier.lab.figures import FairWheel, Replayed, ReplayFigures
from croupier.lab.reports import replay_charts
from croupier.lab.reports.language import joined, right, shown
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.words import edge, money, terms, warning_lines
from croupier.remark import Remark
from croupier.rules.money import decimal

_ENDINGS = ("goal", "stopped", "ruin", "spins")
# A result is unusual if fewer than this share of fair wheels match it, on its own side.
_UNUSUAL = 0.025
_MOST_LISTED = 30


def outline_of(runs: Sequence[Replayed]) -> Outline:
    plan, repeat, results = runs[0].plan, runs[0].repeat, [run.figures for run in runs]
    outline = Outline(Remark("report.replay.title", systems=[result.system for result in results]))
    outline.note(results[0].read)
    warnings = [warning for result in results for warning in result.warnings]
    outline.verdict(warning_lines([*results[0].passed_over, *warnings]), warning=True)
    for run in runs:
        outline.verdict([joined(said) for said in (_what_happened(run), _luck(run, len(runs))) if said])
    outline.note(terms([run.plan for run in runs], plan.spins, Remark("report.replay.ends")))
    outline.heading(Remark("lab.chart.bands"))
    outline.chart(partial(replay_charts.paths, runs))
    if compared := [run for run in runs if run.figures.fair_wheel]:
        outline.heading(Remark("lab.chart.fair"))
        outline.chart(partial(replay_charts.among_fair, compared))
    outline.heading(Remark("lab.figures"))
    figures = _figure_headings("final", "spins", "bet-on", "staked", "drawdown", "losing-run")
    headings = (Remark("lab.system"), *figures, Remark("report.replay.hit-maximum"))
    outline.table(headings, [_figures(result, repeat) for result in results])
    outline.note(Remark("report.replay.drawdown-means"))
    if repeat and len(results) == 1:
        _add_sessions(outline, results[0])
    return outline


def headline(run: Replayed, systems: int) -> list[Remark]:
    """The main conclusions about one of the `systems` that were replayed together."""
    return [*_what_happened(run), *_luck(run, systems)]


def _what_happened(run: Replayed) -> list[Remark]:
    result, start = run.figures, decimal(run.plan.bankroll)
    net = result.final - start
    key = "replay.even"
    if net:
        key = "replay.gain" if net > 0 else "replay.loss"
    return [
        Remark(key, system=result.system, start=start, final=result.final, net=abs(net)),
        _how_it_ended(result),
        Remark("replay.used", used=result.spins, offered=run.offered, bet_on=result.spins_bet, staked=result.staked),
        Remark("replay.cost", edge=edge(result.house_edge), cost=result.expected_cost),
    ]


def _how_it_ended(result: ReplayFigures) -> Remark:
    if len(result.sessions) == 1:
        return Remark(f"replay.session.{result.sessions[0].ending}")
    counts: Counter[str] = Counter(session.ending for session in result.sessions)
    how = [Remark(f"replay.sessions.{ending}", sessions=counts[ending]) for ending in _ENDINGS if counts[ending]]
    return Remark("replay.sessions", sessions=len(result.sessions), how=how)


def _luck(run: Replayed, systems: int) -> list[Remark]:
    luck = run.figures.fair_wheel
    if luck is None or run.fair_finals is None:
        return []
    low, middle, high = np.percentile(run.fair_finals / 100, (5, 50, 95), method="inverted_cdf").tolist()
    least, most = luck.interval
    found = [
        Remark("replay.among-fair", trials=luck.trials, chance=luck.p_as_good, least=least, most=most),
        Remark("replay.fair-results", middle=middle, low=low, high=high),
    ]
    if luck.p_as_good < _UNUSUAL / systems:
        return [*found, *_unusually_good(run, luck)]
    if luck.p_as_bad < _UNUSUAL / systems:
        return [*found, Remark("replay.unusually-bad", chance=luck.p_as_bad)]
    return [*found, Remark("replay.luck-alone")]


def _unusually_good(run: Replayed, luck: FairWheel) -> list[Remark]:
    """What a result means that few fair wheels match. That turns on whether it gained, and on what an audit finds."""
    if run.figures.final <= decimal(run.plan.bankroll):
        return [Remark("replay.good-but-no-gain")]
    # The recorded spins count as one more trial, so that the chance is never put at zero.
    once_in = floor((luck.trials + 1) / (round(luck.p_as_good * luck.trials) + 1))
    if accusations := run.audited():
        return [Remark("replay.unusually-good"), Remark("replay.audit-agrees"), *accusations]
    return [Remark("replay.unusually-good"), Remark("replay.if-chosen-first", tries=once_in)]


def _figure_headings(*names: str) -> list[str]:
    return [right(Remark(f"report.replay.column.{name}")) for name in names]


def _figures(result: ReplayFigures, repeat: bool) -> tuple[str, ...]:
    hits = sum(session.hit_maximum for session in result.sessions)
    if repeat:
        hit_maximum = Remark("report.replay.in-sessions", count=hits)
    else:
        hit_maximum = Remark("report.replay.yes") if hits else Remark("report.replay.no")
    return (
        result.system,
        money(result.final),
        shown(result.spins, "count"),
        shown(result.spins_bet, "count"),
        money(result.staked),
        money(max(session.drawdown for session in result.sessions)),
        shown(max(session.losing_run for session in result.sessions), "count"),
        hit_maximum,
    )


def _add_sessions(outline: Outline, result: ReplayFigures) -> None:
    outline.heading(Remark("report.replay.by-session"))
    rows = [
        (
            str(nth),
            money(each.final),
            shown(each.spins, "count"),
            shown(each.spins_bet, "count"),
            money(each.staked),
            Remark(f"report.replay.ending.{each.ending}"),
        )
        for nth, each in enumerate(result.sessions[:_MOST_LISTED], 1)
    ]
    figures = _figure_headings("session", "final", "spins", "bet-on", "staked")
    outline.table((*figures, Remark("report.replay.ending")), rows)
    if (more := len(result.sessions) - _MOST_LISTED) > 0:
        outline.note(Remark("report.replay.more", more=more))
