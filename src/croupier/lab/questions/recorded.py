"""Questions about a file of spins: whether its wheel is fair, and what a system would have done on it."""

import io
from itertools import islice
from statistics import mode
from typing import Any

import numpy as np

from croupier.lab.auditing.audit import audit
from croupier.lab.auditing.figures import usual_counts
from croupier.lab.auditing.holdout import Holdout, holdout_sentences
from croupier.lab.auditing.report import band_sentences, p_value_meaning, p_value_text, title_of_test
from croupier.lab.auditing.runs import Runs, runs_sentences
from croupier.lab.auditing.shrinking import shrunk_chances
from croupier.lab.figures import Distribution
from croupier.lab.play.outcomes import ESTIMATED
from croupier.lab.questions.answers import Audited, AuditHoldout, BetRuns, Read, Replayed, Report
from croupier.lab.questions.asked import Asked, command
from croupier.lab.questions.showing import all_said, histograms, line, report_of, said
from croupier.lab.replaying import replay
from croupier.lab.reports.replayed import headline
from croupier.lab.spins.given import as_spins
from croupier.lab.spins.reader import read_spins
from croupier.lab.spins.series import Spins, account_of, places_of
from croupier.rules.wheel import colour
from croupier.text import decoded

_SHOWN = 12


def audited(asked: Asked) -> Audited | Report:
    (name, options, spins), ongoing = _read(asked), asked.question["ongoing"]
    result = audit(spins, ongoing=ongoing)
    if asked.question["report"]:
        return report_of(result, asked)
    return {
        "read": _as_read(spins),
        "finding": result.finding,
        "verdict": [all_said(paragraph) for paragraph in result._paragraphs],
        "warnings": all_said(result.warnings),
        "holdout": _holdout(result.holdout) if result.holdout else None,
        "bias": _bias(spins) if result.finding == "bias" else None,
        "counts": [{"pocket": each, "colour": colour(each), "count": count} for each, count in result.counts.items()],
        "due": result.spins / result.pockets,
        "band": usual_counts(result),
        "about_counts": all_said(band_sentences(result)),
        "tests": [
            {
                "title": said(title_of_test(test.name)),
                "found": said(test.found),
                "p_value": said(p_value_text(test.p_value)),
            }
            for test in result.tests
        ],
        "about_tests": all_said(p_value_meaning(result)),
        "runs": [_runs(each) for each in result.runs],
        "about_runs": all_said(runs_sentences(result.runs)),
        "command": command("audit", [name], {**options, "ongoing": ongoing}),
    }


def _bias(spins: Spins) -> str | None:
    """The chances that `--bias-from` would play, as text that fits in a link, or None if they are all equal.

    They are rounded to a millionth. The pockets with the commonest chance are left out, and so share what remains.
    """
    chances = {pocket: f"{chance:.6f}" for pocket, chance in shrunk_chances(spins).items()}
    commonest = mode(chances.values())
    named = ",".join(f"{pocket}={chance}" for pocket, chance in chances.items() if chance != commonest)
    return f"{ESTIMATED} {named}" if named else None


def _holdout(holdout: Holdout) -> AuditHoldout:
    paragraphs = [all_said(paragraph) for paragraph in holdout_sentences(holdout)]
    return {"bet": holdout.bet, "confirmed": holdout.confirmed, "said": paragraphs}


def _runs(runs: Runs) -> BetRuns:
    return {
        "bet": runs.bet,
        "longest_gap": runs.longest_gap,
        "usual_gap": runs.usual_gap,
        "longest_run": runs.longest_run,
        "usual_run": runs.usual_run,
    }


def replayed(asked: Asked) -> Replayed | Report:
    (name, options, spins), repeat = _read(asked), asked.question["repeat"]
    results = replay(asked.systems, spins, repeat=repeat, **asked.options)
    if asked.question["report"]:
        return report_of(results, asked)
    runs, opening = [result._run for result in results], results[0]._run.plan.bankroll / 100
    fair = {
        nth: Distribution(run.fair_finals / 100, np.full(len(run.fair_finals), 1 / len(run.fair_finals)))
        for nth, run in enumerate(runs)
        if run.fair_finals is not None
    }
    bars = dict(zip(fair, histograms([*fair.values()], opening), strict=True)) if fair else {}
    warnings = dict.fromkeys(each for result in results for each in result.warnings)
    return {
        "read": _as_read(spins),
        "warnings": all_said([*asked.notes, *warnings]),
        "opening": opening,
        "systems": [
            {
                "said": all_said(headline(run, len(runs))),
                "final": float(run.figures.final),
                "path": line(run.bankrolls()),
                "fair": bars.get(nth),
            }
            for nth, run in enumerate(runs)
        ],
        "command": asked.playing_command("replay", name, repeat=repeat, seed=asked.question["seed"], **options),
        "files": asked.files,
    }


class _Upload(io.BytesIO):
    name: str


def _read(asked: Asked) -> tuple[str, dict[str, Any], Spins]:
    """The file's name, the options that it is read with, and its spins. The name is only a label for the bytes."""
    options, file = dict(asked.question["file"]), _Upload(asked.upload)
    file.name = options.pop("name")
    if asked.question.get("tapped"):
        # Nothing about tapped pockets needs guessing, so they bypass the reader, which takes 1, 2, 3 for a counter.
        # The command does use the reader, so it is told the column.
        return file.name, {**options, "column": 1}, as_spins(decoded(asked.upload).split(), options.get("wheel"))
    return file.name, options, read_spins(file, **options)


def _as_read(spins: Spins) -> Read:
    first = () if places_of(spins) is None else islice(spins, _SHOWN)
    return {
        "spins": len(spins),
        "wheel": spins.wheel,
        "account": all_said(account_of(spins)),
        "passed_over": all_said(spins.passed_over),
        "first": [{"pocket": pocket, "colour": colour(pocket)} for pocket in first],
    }
