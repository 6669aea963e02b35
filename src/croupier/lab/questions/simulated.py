"""A system on a fair wheel: its figures and charts, and single sessions to watch."""

from collections.abc import Callable
from time import monotonic
from typing import Any

import numpy as np

# Solving loads these when it first needs them. A worker that is waiting can do so sooner.
import croupier.lab.exact  # noqa: F401
from croupier.lab.comparison import Comparison
from croupier.lab.figures import FEWEST_SESSIONS
from croupier.lab.play.trace import TracedSpin
from croupier.lab.questions.asked import Asked, Json
from croupier.lab.questions.showing import histograms, line, report_of, said
from croupier.lab.reports.simulated import headline
from croupier.lab.reports.words import money, percent
from croupier.lab.simulation import Simulation, simulate
from croupier.rules.money import written
from croupier.rules.refusal import Refusal

_UNSOLVED = ("too_many_states", "never_ends", "not_repeatable")
# A sample that is still going then ends, and reports on the sessions that it has played.
SAMPLING_SECONDS = 20
_PATHS, _WATCHED_AMONG, MOST_WATCHED = 8, 1_000, 2_000
_FIGURES: dict[str, Callable[[float], str]] = {
    **dict.fromkeys(("p_ahead", "p_ruin", "p_goal", "p_stopped", "p_maximum"), percent),
    **dict.fromkeys(("mean_final", "mean_staked", "expected_cost"), money),
    "mean_spins": "{:,.1f}".format,
}


def figures(asked: Asked) -> Json:
    """With `exact` it is solved or refused, with `sessions` sampled, and else solved if that is quick."""
    question, unsolved = asked.question, None
    if "sessions" in question:
        results = _sampled(asked, question["sessions"])
    elif question["exact"]:
        results = simulate(asked.systems, exact=True, **asked.options)
    else:
        results, unsolved = _quickest(asked, None)
    if question["report"]:
        return report_of(results)
    first, plan = results[0], results[0]._run.plan
    systems = [_figures_of(result) for result in results]
    if question["charts"]:
        endings = histograms([result._run.distribution for result in results], plan.bankroll / 100)
        for system, result, bars in zip(systems, results, endings, strict=True):
            system["charts"] = {**_over_time(result), "endings": bars, **_either_side(result)}
    method = {"exact": True} if first.exact else {"sessions": first.sessions, "seed": first.seed}
    return {
        "systems": systems,
        "sessions": first.sessions,
        "stopped_early": first.interrupted,
        "may_be_solved": unsolved == "too_many_states",
        "opening": plan.bankroll / 100,
        "command": asked.playing_command("simulate", **method),
    }


def sessions(asked: Asked) -> Json:
    """A typical session of the first system, its best and its worst."""
    result = _quickest(asked, _WATCHED_AMONG)[0][0]
    watched: Json = {"opening": written(result._run.plan.bankroll)}
    for which in ("typical", "best", "worst"):
        trace = result.trace(which)
        watched[which] = {
            "spins": [_spin(spin) for spin in trace[:MOST_WATCHED]],
            "length": len(trace),
            "ending": trace.totals.ending,
            "final": str(trace.totals.final),
        }
    return watched


def _quickest(asked: Asked, count: int | None) -> tuple[Comparison[Simulation], str | None]:
    """Solved, or else sampled, with the reason."""
    try:
        return simulate(asked.systems, exact="quick", **asked.options), None
    except Refusal as refusal:
        if refusal.code not in _UNSOLVED:
            raise
        reason = refusal.code
    return _sampled(asked, count), reason


def _sampled(asked: Asked, count: int | None) -> Comparison[Simulation]:
    """A report is for a sample that has been seen, so it must be of the same sessions."""
    began = monotonic()

    def progress(done: int, wanted: int) -> None:
        spent = 0 if asked.question.get("report") else (monotonic() - began) / SAMPLING_SECONDS
        asked.tell(min(max(done / wanted, spent), 1))
        if spent > 1:
            raise KeyboardInterrupt

    return simulate(asked.systems, sessions=count, threads=1, progress=progress, **asked.options)


def _figures_of(result: Simulation) -> Json:
    intervals: Any = result.intervals if (result.sessions or 0) >= FEWEST_SESSIONS else None
    return {
        "said": [said(each) for each in headline(result._run)],
        "warnings": [said(each) for each in result.warnings],
        "house_edge": float(result.house_edge),
        "figures": {
            name: {
                "value": getattr(result, name),
                "text": say(getattr(result, name)),
                "interval": intervals and [say(end) for end in intervals[name]],
            }
            for name, say in _FIGURES.items()
        },
    }


def _over_time(result: Simulation) -> Json:
    over_time = result.over_time()
    horizon = int(over_time.spins[-1])
    return {
        "spins": over_time.spins.tolist(),
        "mean": np.round(over_time.mean, 2).tolist(),
        "bands": {str(rank): band.tolist() for rank, band in over_time.percentiles.items()},
        "playing": over_time.playing.tolist(),
        "paths": [line(path[: horizon + 1]) for path in result.paths(_PATHS)],
    }


def _either_side(result: Simulation) -> Json:
    """The average gain of the sessions that end ahead, and the average loss of the rest."""
    distribution = result._run.distribution
    nets = distribution.finals - result._run.plan.bankroll / 100
    return {
        name: abs(float(np.average(nets[side], weights=distribution.chances[side]))) if side.any() else None
        for name, side in (("gain", nets > 0), ("loss", nets <= 0))
    }


def _spin(spin: TracedSpin) -> Json:
    amounts = {name: str(getattr(spin, name)) for name in ("stake", "returned", "imprisoned", "bankroll")}
    return {"slip": spin.slip, "pocket": spin.pocket, "step": spin.step, **amounts}
