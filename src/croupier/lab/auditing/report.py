"""The report on an audit, with the counts drawn around the wheel."""

from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np

from croupier.lab.auditing.chance import FALSE_ALARMS, band
from croupier.lab.auditing.tests import even_chances
from croupier.lab.auditing.verdict import AuditFigures
from croupier.lab.reports import page
from croupier.lab.reports.outline import Outline
from croupier.rules.wheel import colour, commonest_wheel

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.projections.polar import PolarAxes

_COUNTS_ACROSS = 4
_PAINT = {"red": page.RED, "black": page.BLACK, "green": page.GREEN}
_BAND = "#cfe3d6"


def usual_counts(result: AuditFigures) -> tuple[int, int]:
    """The band that all of a fair wheel's counts usually stay in."""
    return band(result.spins, 1 / result.pockets, FALSE_ALARMS / result.pockets)


def outline_of(result: AuditFigures) -> Outline:
    least, most = usual_counts(result)
    outline = Outline("Audit of a wheel")
    outline.note(result.read)
    outline.verdict([f"Warning: {warning}" for warning in result.warnings], warning=True)
    outline.verdict(result.verdict.splitlines(), warning=result.finding in ("bias", "dependence"))

    outline.heading("Around the wheel")
    caption = "Each pocket's count, clockwise as on the wheel. The dashed ring is what is due, and the band is shaded."
    outline.chart(partial(page.Chart, partial(_draw_wheel, result, least, most), caption, size=(7, 7)))
    outline.paragraph(_on_the_band(result, least, most))
    outline.table((">Pocket", ">Count") * _COUNTS_ACROSS, _count_rows(result))
    outline.paragraph(_on_even_chances(result))

    outline.heading("Tests")
    rows = [(test.name, _p_value(test.p_value), test.found) for test in result.tests]
    outline.table(("Test", ">p-value", "What stood out most"), rows)
    outline.note(
        f"A p-value is how often a fair wheel shows as much. With {len(rows)} tests, one must fall below "
        f"{FALSE_ALARMS / len(rows):.4f} to count, so that at most 1 fair wheel in {1 / FALSE_ALARMS:.0f} is accused."
    )
    return outline


def _on_the_band(result: AuditFigures, least: int, most: int) -> str:
    outside = [pocket for pocket, count in result.counts.items() if not least <= count <= most]
    return (
        f"Each pocket is due {result.spins / result.pockets:,.1f} times. On a fair wheel, all {result.pockets} counts "
        f"stay in the band from {least:,} to {most:,} at least {1 - FALSE_ALARMS:.0%} of the time. "
        f"Pockets outside it: {', '.join(outside) or 'none'}. The counts run clockwise, down each column."
    )


def _count_rows(result: AuditFigures) -> list[list[str]]:
    pairs = [(pocket, f"{count:,}") for pocket, count in result.counts.items()]
    pairs += [("", "")] * (-len(pairs) % _COUNTS_ACROSS)
    height = len(pairs) // _COUNTS_ACROSS
    return [[cell for pair in pairs[row::height] for cell in pair] for row in range(height)]


def _on_even_chances(result: AuditFigures) -> str:
    wheel = commonest_wheel(result.counts)
    hits = {each.name: sum(result.counts[pocket] for pocket in each.pockets) for each in even_chances(wheel)}
    return f"Even chances: {'; '.join(f'{name} {count:,}' for name, count in hits.items())}."


def _p_value(chance: float) -> str:
    return "< 0.0001" if chance < 0.0001 else f"{chance:.4f}"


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
    summary = f"{result.spins:,} spins\nband {least:,} to {most:,}\n{is_outside.sum() or 'none'} outside it"
    axes.text(0, hub, summary, ha="center", va="center", linespacing=1.5)
    axes.set_ylim(hub, rim + depth)
