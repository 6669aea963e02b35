"""An audit as a page, with the counts drawn around the wheel."""

import os
from functools import partial
from typing import TYPE_CHECKING, cast

import numpy as np

from croupier.lab import page
from croupier.lab.auditing.chance import FALSE_ALARMS, band
from croupier.lab.auditing.result import TEST_HEADINGS, Audit, note_on_even_chances, note_on_tests, rows_of_tests
from croupier.rules.wheel import colour, rank

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from matplotlib.projections.polar import PolarAxes

_PAINT = {"red": page.RED, "black": page.BLACK, "green": page.GREEN}
_BAND = "#cfe3d6"
_OUTSIDE = "#c85a00"


def write_report(result: Audit, path: str | os.PathLike[str]) -> None:
    due = result.spins / result.pockets
    least, most = band(result.spins, 1 / result.pockets, FALSE_ALARMS / result.pockets)
    caption = (
        f"Each pocket's count, clockwise as on the wheel. The dashed ring is the {due:,.1f} due. On a fair wheel, all "
        f"{result.pockets} counts stay in the shaded band, from {least:,} to {most:,}, "
        f"at least {1 - FALSE_ALARMS:.0%} of the time."
    )
    counts = [
        (
            pocket,
            f"{count:,}",
            f"{count - due:+,.1f}",
            "above" if count > most else "below" if count < least else "within",
        )
        for pocket, count in sorted(result.counts.items(), key=lambda item: rank(item[0]))
    ]
    parts = [
        page.note(result.read),
        *([page.verdict((f"Warning: {text}" for text in result.warnings), warning=True)] if result.warnings else []),
        page.verdict(result.verdict.splitlines(), warning=result.overall_p_value < FALSE_ALARMS),
        page.heading("Around the wheel"),
        page.chart(partial(_draw_wheel, result, least, most), caption, size=(7, 7)),
        page.heading("Tests"),
        page.table(TEST_HEADINGS, rows_of_tests(result)),
        page.note(note_on_tests(result)),
        page.heading("Counts"),
        page.paragraph(note_on_even_chances(result)),
        page.table(("Pocket", ">Count", ">Over what is due", "The band"), counts),
    ]
    page.write_page(path, "Audit of a wheel", parts)


def _draw_wheel(result: Audit, least: int, most: int, figure: "Figure") -> None:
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
    axes.vlines(angles, due, counts, colors=np.where(is_outside, _OUTSIDE, page.INK).tolist(), linewidth=2)
    axes.plot(angles[~is_outside], counts[~is_outside], "o", color=page.INK, markersize=5)
    axes.plot(angles[is_outside], counts[is_outside], "D", color=_OUTSIDE, markersize=8)
    for angle, pocket in zip(angles, result.counts, strict=True):
        axes.text(angle, rim + depth / 2, pocket, color="white", weight="bold", ha="center", va="center")
    hub = low - 0.75 * span
    summary = f"{result.spins:,} spins\nband {least:,} to {most:,}\n{is_outside.sum() or 'none'} outside it"
    axes.text(0, hub, summary, ha="center", va="center", linespacing=1.5)
    axes.set_ylim(hub, rim + depth)
