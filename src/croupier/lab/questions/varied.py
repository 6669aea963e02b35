"""Trying many settings of the same systems, as `croupier simulate --vary` does."""

from croupier.lab.figures import Simulated
from croupier.lab.questions.answers import Report, Varied
from croupier.lab.questions.asked import Asked
from croupier.lab.questions.showing import all_said, report_of
from croupier.lab.questions.simulated import command_for, figures_of, results_for, wheel_of
from croupier.lab.reports.simulated import moral
from croupier.lab.reports.varied import measure_of, ranges
from croupier.remark import Remark


def settings(asked: Asked) -> Varied | Report:
    results, _ = results_for(asked)
    if asked.question["report"]:
        return report_of(results, asked)
    runs, first = [result._run for result in results], results[0]

    def row_of(run: Simulated) -> int:
        return next(nth for nth, each in enumerate(runs) if each is run)

    warnings = [*asked.notes, *dict.fromkeys(each for result in results for each in result.warnings)]
    if not first.exact:
        warnings.insert(0, Remark("varied.luckiest", settings=len(runs)))
    return {
        "rows": [
            {"system": nth % len(asked.systems), "varied": dict(result.varied or {}), "figures": figures_of(result)}
            for nth, result in enumerate(results)
        ],
        "measure": measure_of(runs),
        "wheel": wheel_of(first),
        "said": all_said([*ranges(runs, row_of), *moral(runs)]),
        "warnings": all_said(warnings),
        "sessions": first.sessions,
        "stopped_early": first.interrupted,
        "command": command_for(first, asked),
        "files": asked.files,
    }
