"""A system on a fair wheel or a biased one: its figures and charts, and single sessions to watch."""

from time import monotonic
from typing import Any, Literal

import numpy as np

# The solver is otherwise imported on first use. An idle worker can load it before any question comes.
import croupier.lab.exact  # noqa: F401
from croupier.lab.comparison import Comparison
from croupier.lab.figures import FEWEST_SESSIONS
from croupier.lab.play.trace import TracedSpin
from croupier.lab.questions.answers import (
    Charts,
    Figure,
    Figures,
    Histogram,
    Report,
    Said,
    Simulated,
    Tested,
    Watched,
    WatchedSession,
    WatchedSpin,
)
from croupier.lab.questions.asked import Asked
from croupier.lab.questions.showing import all_said, histograms, line, report_of, said
from croupier.lab.reports.simulated import headline
from croupier.lab.simulation import Simulation, simulate
from croupier.rules.money import written
from croupier.rules.refusal import Refusal

_UNSOLVED = ("too_many_states", "never_ends", "not_repeatable")
# A sample that is still going then ends, and reports on the sessions that it has played.
SAMPLING_SECONDS = 20
_PATHS, _WATCHED_AMONG, MOST_WATCHED = 8, 1_000, 2_000


def figures(asked: Asked) -> Simulated | Report:
    question, (results, unsolved) = asked.question, results_for(asked)
    if question["report"]:
        return report_of(results, asked)
    first, plan = results[0], results[0]._run.plan
    systems = [_tested(result) for result in results]
    if question["charts"]:
        endings = histograms([result._run.distribution for result in results], plan.bankroll / 100)
        for system, result, bars in zip(systems, results, endings, strict=True):
            system["charts"] = _charts(result, bars)
    return {
        "systems": systems,
        "notes": all_said(asked.notes),
        "sessions": first.sessions,
        "stopped_early": first.interrupted,
        "may_be_solved": unsolved == "too_many_states",
        "opening": plan.bankroll / 100,
        "unit": plan.chip / 100,
        "wheel": wheel_of(first),
        "command": command_for(first, asked),
        "files": asked.files,
    }


def results_for(asked: Asked) -> tuple[Comparison[Simulation], str | None]:
    """Solve the systems if the question says `exact`, sample them if it gives `sessions`, and else do what is quick."""
    if "sessions" in asked.question:
        return _sampled(asked, asked.question["sessions"]), None
    if asked.question["exact"]:
        return _simulate(asked, exact=True), None
    return _quickest(asked, None)


def command_for(result: Simulation, asked: Asked) -> str:
    method = {"exact": True} if result.exact else {"sessions": result.sessions, "seed": result.seed}
    vary = [f"{name}={','.join(values)}" for name, values in asked.question.get("vary", {}).items()]
    return asked.playing_command("simulate", bias=asked.question.get("bias"), vary=vary, **method)


def wheel_of(result: Simulation) -> Said | None:
    """The sentence about the wheel, if a biased one was asked for."""
    return said(result._run.wheel) if result._run.wheel else None


def sessions(asked: Asked) -> Watched:
    """A typical session of the first system, its best and its worst."""
    result = _quickest(asked, _WATCHED_AMONG)[0][0]

    def watched(which: Literal["typical", "best", "worst"]) -> WatchedSession:
        trace = result.trace(which)
        return {
            "spins": [_spin(spin) for spin in trace[:MOST_WATCHED]],
            "length": len(trace),
            "ending": trace.totals.ending,
            "final": str(trace.totals.final),
        }

    opening = written(result._run.plan.bankroll)
    return {"opening": opening, "typical": watched("typical"), "best": watched("best"), "worst": watched("worst")}


def _quickest(asked: Asked, count: int | None) -> tuple[Comparison[Simulation], str | None]:
    """The exact answer if it is quick to find. Otherwise a sample, and the code of the reason why."""
    try:
        return _simulate(asked, exact="quick"), None
    except Refusal as refusal:
        if refusal.code not in _UNSOLVED:
            raise
        reason = refusal.code
    return _sampled(asked, count), reason


def _sampled(asked: Asked, count: int | None) -> Comparison[Simulation]:
    """A sample that ends when its time is up. A report has no such limit, since it must repeat the sample shown."""
    began = monotonic()

    def progress(done: int, wanted: int) -> None:
        spent = 0 if asked.question.get("report") else (monotonic() - began) / SAMPLING_SECONDS
        asked.tell(min(max(done / wanted, spent), 1))
        if spent > 1:
            raise KeyboardInterrupt

    return _simulate(asked, sessions=count, threads=1, progress=progress)


def _simulate(asked: Asked, **method: Any) -> Comparison[Simulation]:
    options = {"bias": asked.question.get("bias"), "vary": asked.question.get("vary"), **asked.options, **method}
    return simulate(asked.systems, **options)


def _tested(result: Simulation) -> Tested:
    return {
        # The sentence about the wheel is the same for every system, so the answer has it only once.
        "said": all_said(headline(result._run._replace(wheel=None))),
        "warnings": all_said(result.warnings),
        "house_edge": float(result.house_edge),
        "figures": figures_of(result),
        "p_goal_best": result.p_goal_best,
        "percentiles": {
            name: {str(rank): value for rank, value in ranks.items()} for name, ranks in result.percentiles.items()
        },
        "extremes_from": result.extremes_from,
    }


def figures_of(result: Simulation) -> Figures:
    intervals = result.intervals if (result.sessions or 0) >= FEWEST_SESSIONS else None

    def figure(name: str, shown_as: str) -> Figure:
        return {"value": getattr(result, name), "type": shown_as, "interval": intervals[name] if intervals else None}

    return {
        "p_ahead": figure("p_ahead", "chance"),
        "p_ruin": figure("p_ruin", "chance"),
        "p_goal": figure("p_goal", "chance"),
        "p_stopped": figure("p_stopped", "chance"),
        "p_maximum": figure("p_maximum", "chance"),
        "mean_final": figure("mean_final", "money2"),
        "mean_staked": figure("mean_staked", "money2"),
        "expected_cost": figure("expected_cost", "money2"),
        "mean_spins": figure("mean_spins", "decimal1"),
    }


def _charts(result: Simulation, endings: Histogram) -> Charts:
    over_time, distribution = result.over_time(), result._run.distribution
    horizon, nets = int(over_time.spins[-1]), distribution.finals - result._run.plan.bankroll / 100
    gain, loss = (
        abs(float(np.average(nets[side], weights=distribution.chances[side]))) if side.any() else None
        for side in (nets > 0, nets <= 0)
    )
    return {
        "spins": over_time.spins.tolist(),
        "mean": np.round(over_time.mean, 2).tolist(),
        "bands": {str(rank): band.tolist() for rank, band in over_time.percentiles.items()},
        "playing": over_time.playing.tolist(),
        "paths": [line(path[: horizon + 1]) for path in result.paths(_PATHS)],
        "endings": endings,
        "gain": gain,
        "loss": loss,
    }


def _spin(spin: TracedSpin) -> WatchedSpin:
    return {
        "slip": spin.slip,
        "pocket": spin.pocket,
        "step": spin.step,
        "stake": str(spin.stake),
        "returned": str(spin.returned),
        "imprisoned": str(spin.imprisoned),
        "bankroll": str(spin.bankroll),
    }
