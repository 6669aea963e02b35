"""Questions about a file of spins: whether its wheel is fair, and what a system would have done on it."""

import io
from itertools import islice

import numpy as np

from croupier.lab.auditing.audit import audit
from croupier.lab.auditing.report import usual_counts
from croupier.lab.figures import Distribution
from croupier.lab.questions.asked import Asked, Json, command
from croupier.lab.questions.showing import histograms, line, report_of, said
from croupier.lab.replaying import replay
from croupier.lab.reports.replayed import headline
from croupier.lab.spins.reader import read_spins
from croupier.lab.spins.series import Spins, account_of, places_of
from croupier.rules.wheel import colour

_SHOWN = 12


def audited(asked: Asked) -> Json:
    name, options, spins = _read(asked)
    result = audit(spins)
    if asked.question["report"]:
        return report_of(result)
    return {
        "read": _as_read(spins),
        "finding": result.finding,
        "verdict": said(result.verdict),
        "warnings": [said(each) for each in result.warnings],
        "counts": [{**_pocket(pocket), "count": count} for pocket, count in result.counts.items()],
        "due": result.spins / result.pockets,
        "band": usual_counts(result),
        "tests": [{"name": test.name, "found": said(test.found), "p_value": test.p_value} for test in result.tests],
        "command": command("audit", [name], options),
    }


def replayed(asked: Asked) -> Json:
    (name, options, spins), repeat = _read(asked), asked.question["repeat"]
    results = replay(asked.systems, spins, repeat=repeat, **asked.options)
    if asked.question["report"]:
        return report_of(results)
    runs, opening = [result._run for result in results], results[0]._run.plan.bankroll / 100
    fair = {
        nth: Distribution(run.fair_finals / 100, np.full(len(run.fair_finals), 1 / len(run.fair_finals)))
        for nth, run in enumerate(runs)
        if run.fair_finals is not None
    }
    bars = dict(zip(fair, histograms([*fair.values()], opening), strict=True)) if fair else {}
    return {
        "read": _as_read(spins),
        "warnings": [said(each) for each in dict.fromkeys(each for result in results for each in result.warnings)],
        "opening": opening,
        "systems": [
            {
                "said": [said(each) for each in headline(run, len(runs))],
                "final": float(run.figures.final),
                "path": line(run.bankrolls()),
                "fair": bars.get(nth),
            }
            for nth, run in enumerate(runs)
        ],
        "command": asked.playing_command("replay", name, repeat=repeat, seed=asked.question["seed"], **options),
    }


class _Upload(io.BytesIO):
    name: str


def _read(asked: Asked) -> tuple[str, Json, Spins]:
    """The file's name is only a label for its bytes."""
    options, file = dict(asked.question["file"]), _Upload(asked.upload)
    file.name = options.pop("name")
    return file.name, options, read_spins(file, **options)


def _as_read(spins: Spins) -> Json:
    return {
        "spins": len(spins),
        "wheel": spins.wheel,
        "account": [said(each) for each in account_of(spins)],
        "first": [] if places_of(spins) is None else [_pocket(pocket) for pocket in islice(spins, _SHOWN)],
    }


def _pocket(pocket: str) -> Json:
    return {"pocket": pocket, "colour": colour(pocket)}
