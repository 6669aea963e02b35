"""The report on an audit, with the counts plotted around the wheel."""

from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np

from croupier.lab.auditing.bets import even_chances
from croupier.lab.auditing.chance import FALSE_ALARMS
from croupier.lab.auditing.figures import AuditFigures, usual_counts
from croupier.lab.auditing.holdout import holdout_sentences
from croupier.lab.auditing.runs import Runs, runs_sentences
from croupier.lab.auditing.verdict import Paragraph
from croupier.lab.reports import page
from croupier.lab.reports.language import joined, right, shown, worded
from croupier.lab.reports.outline import Outline
from croupier.lab.reports.words import warning_lines
from croupier.remark import Remark
from croupier.rules.wheel import colour, commonest_wheel

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.projections.polar import PolarAxes

_COUNTS_ACROSS = 4
_PAINT = {"red": page.RED, "black": page.BLACK, "green": page.GREEN}
_BAND = "#cfe3d6"
_LEAST_P_VALUE = 0.0001


def outline_of(result: AuditFigures, verdict: list[Paragraph]) -> Outline:
    outline = Outline(Remark("report.audit.title"))
    outline.note(result.read)
    outline.verdict(warning_lines([*result.passed_over, *result.warnings]), warning=True)
    outline.verdict([joined(each) for each in verdict], warning=result.finding in ("bias", "dependence"))
    if result.holdout:
        outline.heading(Remark("audit.holdout.title"))
        for paragraph in holdout_sentences(result.holdout):
            outline.paragraph(joined(paragraph))
    _add_counts(outline, result)
    _add_tests(outline, result)
    if result.runs:
        _add_runs(outline, result.runs)
    return outline


def band_sentences(result: AuditFigures) -> Paragraph:
    least, most = usual_counts(result)
    outside = [pocket for pocket, count in result.counts.items() if not least <= count <= most]
    said = [Remark("audit.band", due=result.spins / result.pockets, least=least, most=most)]
    if not outside:
        return [*said, Remark("audit.band.inside")]
    said.append(Remark("audit.band.outside", pockets=outside))
    if result.finding != "bias":
        said.append(Remark("audit.band.no-proof"))
    return said


def title_of_test(name: str) -> Remark:
    return Remark(f"audit.test.{name.replace(' ', '-')}")


def p_value_text(p_value: float) -> Remark:
    if p_value < _LEAST_P_VALUE:
        return Remark("audit.p-value.under", value=_LEAST_P_VALUE)
    return Remark("audit.p-value.figure", value=p_value)


def p_value_meaning(result: AuditFigures) -> Paragraph:
    meaning = Remark("audit.p-value.ongoing") if result.ongoing else Remark("audit.p-value.once")
    tests = len(result.tests)
    return [meaning, Remark("audit.p-value.level", tests=tests, level=FALSE_ALARMS / tests)]


def _add_counts(outline: Outline, result: AuditFigures) -> None:
    outline.heading(Remark("lab.wheel.round"))
    plot = partial(_draw_wheel, result, *usual_counts(result))
    outline.chart(partial(page.Chart, plot, Remark("report.audit.ring"), size=(7, 7)))
    outline.paragraph(joined([*band_sentences(result), Remark("report.audit.clockwise")]))
    headings = (right(Remark("report.audit.pocket")), right(Remark("report.audit.count")))
    outline.table(headings * _COUNTS_ACROSS, _count_rows(result))
    hits = [
        joined([shown(each.name, "bet"), shown(sum(result.counts[pocket] for pocket in each.pockets), "count")])
        for each in even_chances(commonest_wheel(result.counts))
    ]
    outline.paragraph(Remark("report.audit.even-chances", hits=joined(hits, "; ")))


def _count_rows(result: AuditFigures) -> list[list[str]]:
    pairs: list[tuple[str, str]] = [(pocket, shown(count, "count")) for pocket, count in result.counts.items()]
    pairs += [("", "")] * (-len(pairs) % _COUNTS_ACROSS)
    height = len(pairs) // _COUNTS_ACROSS
    return [[cell for pair in pairs[row::height] for cell in pair] for row in range(height)]


def _add_tests(outline: Outline, result: AuditFigures) -> None:
    outline.heading(Remark("lab.tests"))
    headings = (Remark("report.audit.test"), right(Remark("lab.p-value")), Remark("report.audit.found"))
    outline.table(
        headings, [(title_of_test(each.name), p_value_text(each.p_value), each.found) for each in result.tests]
    )
    outline.note(joined(p_value_meaning(result)))


def _add_runs(outline: Outline, runs: tuple[Runs, ...]) -> None:
    def figures(longest: int, usual: tuple[int, int]) -> tuple[str, str]:
        return shown(longest, "count"), Remark("lab.interval", low=usual[0], high=usual[1])

    outline.heading(Remark("audit.runs.title"))
    usual = right(Remark("audit.runs.usual"))
    outline.table(
        (Remark("audit.runs.bet"), right(Remark("audit.runs.gap")), usual, right(Remark("audit.runs.run")), usual),
        [
            (
                shown(each.bet, "bet"),
                *figures(each.longest_gap, each.usual_gap),
                *figures(each.longest_run, each.usual_run),
            )
            for each in runs
        ],
    )
    outline.note(joined(runs_sentences(runs)))


def _draw_wheel(result: AuditFigures, least: int, most: int, figure: "Figure") -> None:
    counts, due = np.array(list(result.counts.values())), result.spins / result.pockets
    # The scale covers the band and the counts, not zero, or a long record would be a plain circle.
    low, high = min(least, counts.min()), max(most, counts.max())
    span = max(high - low, 1)
    rim, depth = high + 0.12 * span, 0.24 * span
    width = 2 * np.pi / result.pockets
    angles, circle = np.arange(result.pockets) * width, np.linspace(0, 2 * np.pi, 361)

    axes = cast("PolarAxes", figure.add_subplot(projection="polar"))
    axes.set_theta_zero_location("N")
    axes.set_theta_direction(-1)
    axes.set_axis_off()
    axes.fill_between(circle, least, most, color=_BAND, linewidth=0)
    axes.plot(circle, np.full_like(circle, due), color=page.MUTED, linestyle="--", linewidth=1)
    paints = [_PAINT[colour(pocket)] for pocket in result.counts]
    axes.bar(angles, depth, width, bottom=rim, color=paints, edgecolor="white", linewidth=1)
    is_outside = (counts < least) | (counts > most)
    axes.vlines(angles, due, counts, colors=np.where(is_outside, page.ORANGE, page.INK).tolist(), linewidth=2)
    axes.plot(angles[~is_outside], counts[~is_outside], "o", color=page.INK, markersize=5)
    axes.plot(angles[is_outside], counts[is_outside], "D", color=page.ORANGE, markersize=8)
    for angle, pocket in zip(angles, result.counts, strict=True):
        axes.text(angle, rim + depth / 2, pocket, color="white", weight="bold", ha="center", va="center")
    hub = low - 0.75 * span
    summary = Remark("report.audit.hub", spins=result.spins, least=least, most=most, outside=int(is_outside.sum()))
    axes.text(0, hub, worded(summary), ha="center", va="center", linespacing=1.5)
    axes.set_ylim(hub, rim + depth)
