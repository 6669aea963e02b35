"""The frame of a report: one HTML file that needs no script, font or network."""

import html
import io
import os
import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, NewType

from croupier.lab.extra import lab_extra
from croupier.lab.reports.language import current_language, worded
from croupier.rules.refusal import Refusal
from croupier.text import inert

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Every function here takes plain text, words it in the report's language and escapes it, so a user's text stays text.
Html = NewType("Html", str)

INK, MUTED, RULE = "#1d2420", "#56615a", "#d9ddd6"
GREEN, RED, BLACK, ORANGE = "#17694a", "#b3261e", "#222222", "#c85a00"
# These can be told apart with any common kind of colour blindness.
SERIES = (GREEN, ORANGE, "#0072b2", "#a4478a", BLACK, "#b8860b", "#3fa0d8", "#7a7a7a", "#5d3a9b", "#8c510a")

_PAGE_STYLE = """
body { margin: 0; background: #fbfaf6; }
@media print { body, body .croupier { background: none; } }
"""
# A notebook has styles of its own, so each rule applies only inside the report.
_STYLE = f"""
.croupier {{ max-width: 50rem; margin: 0 auto; padding: 2rem 1rem 4rem; overflow-wrap: break-word; }}
.croupier {{ background: #fbfaf6; color: {INK}; font: 17px/1.55 system-ui, sans-serif; }}
div.croupier {{ margin: 0; padding: 1rem; font-size: 15px; }}
.croupier :is(h1, h2) {{ font-family: Georgia, serif; font-weight: 600; line-height: 1.2; }}
.croupier h1 {{ font-size: 2rem; margin: 0 0 .5rem; }}
.croupier h2 {{ font-size: 1.35rem; margin: 2.5rem 0 .5rem; }}
.croupier :is(.note, figcaption) {{ color: {MUTED}; font-size: .92rem; }}
.croupier .verdict {{ background: #fff; border-left: 5px solid {GREEN}; margin: 1.2rem 0; padding: .4rem 1.2rem; }}
.croupier .verdict.warning {{ border-color: {RED}; }}
.croupier .verdict p {{ margin: .6rem 0; }}
.croupier figure {{ margin: 1rem 0; }}
.croupier figure svg {{ display: block; width: 100%; height: auto; }}
.croupier .table {{ overflow-x: auto; margin: 1rem 0; }}
.croupier table {{ border-collapse: collapse; width: 100%; font-size: .95rem; font-variant-numeric: tabular-nums; }}
.croupier :is(th, td) {{ border-bottom: 1px solid {RULE}; padding: .3rem .6rem; text-align: left; color: {INK}; }}
.croupier .figure {{ text-align: right; white-space: nowrap; }}
@media print {{ .croupier :is(figure, .verdict) {{ break-inside: avoid; }} }}
"""

_CHART_STYLE = {
    "svg.fonttype": "none",
    "font.size": 11,
    "text.parse_math": False,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "grid.color": RULE,
    "legend.frameon": False,
}


def heading(text: str) -> Html:
    return Html(f"<h2>{_escaped(text)}</h2>")


def paragraph(text: str) -> Html:
    return Html(f"<p>{_escaped(text)}</p>")


def note(text: str) -> Html:
    """Small print."""
    return Html(f'<p class="note">{_escaped(text)}</p>')


def verdict(sentences: Iterable[str], *, warning: bool = False) -> Html:
    """A box with the main conclusions, one paragraph each."""
    kind = "verdict warning" if warning else "verdict"
    return Html(f'<div class="{kind}">{"".join(map(paragraph, sentences))}</div>')


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> Html:
    """A heading that starts with `>` marks a column of figures, which is set to the right."""
    kinds = [' class="figure"' if text.startswith(">") else "" for text in headings]

    def line(tag: str, cells: Iterable[object]) -> str:
        marked = (
            f"<{tag}{kind}>{_escaped(cell if isinstance(cell, str) else str(cell))}</{tag}>"
            for kind, cell in zip(kinds, cells, strict=True)
        )
        return f"<tr>{''.join(marked)}</tr>"

    head = line("th", (worded(text).removeprefix(">") for text in headings))
    body = "\n".join(line("td", row) for row in rows)
    return Html(f'<div class="table" tabindex="0"><table><thead>{head}</thead><tbody>{body}</tbody></table></div>')


class Chart(NamedTuple):
    """A chart and its caption. `draw` plots it on a fresh Matplotlib figure of `size` inches."""

    draw: "Callable[[Figure], object]"
    caption: str
    size: tuple[float, float]

    @lab_extra()
    def figure(self) -> "Figure":
        """The chart as a pyplot figure, which a notebook or `pyplot.show()` can show."""
        from matplotlib import pyplot, style

        with style.context(["default", _CHART_STYLE]):
            figure = pyplot.figure(figsize=self.size, layout="constrained")
            self.draw(figure)
        return figure

    @lab_extra()
    def html(self) -> Html:
        """The chart as inline SVG."""
        from matplotlib import style
        from matplotlib.figure import Figure

        # Charts share one page, so each needs ids of its own; a fixed salt makes the same report the same file.
        salt = f"c{zlib.crc32(self.caption.encode(errors='replace')):x}"
        drawn = io.StringIO()
        with style.context(["default", _CHART_STYLE | {"svg.hashsalt": salt}]):
            figure = Figure(figsize=self.size, layout="constrained")
            self.draw(figure)
            unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
            figure.savefig(drawn, format="svg", transparent=True, metadata=unsigned)
        svg = drawn.getvalue().partition("<svg")[2].replace("'DejaVu Sans'", "system-ui")
        svg = re.sub(r'<g id="[a-zA-Z0-9.]+_[0-9]+"', "<g", svg)
        label = _escaped(self.caption)
        return Html(f'<figure><svg role="img" aria-label="{label}"{svg}<figcaption>{label}</figcaption></figure>')


def fragment(title: str, parts: Iterable[Html]) -> str:
    """A report for a notebook."""
    body = "\n".join(parts)
    return f'<style>{_STYLE}</style><div class="croupier"><h1>{_escaped(title)}</h1>\n{body}\n</div>'


def _document(title: str, parts: Iterable[Html]) -> str:
    name, body = _escaped(title), "\n".join(parts)
    return (
        f'<!doctype html>\n<html lang="{current_language()}"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"<title>{name}</title><style>{_PAGE_STYLE}{_STYLE}</style></head>\n"
        f'<body><main class="croupier"><h1>{name}</h1>\n{body}\n</main></body></html>\n'
    )


def check_destination(path: str | os.PathLike[str], inputs: Iterable[str] = ()) -> None:
    """Refuse a report's path before any long work. The suffix keeps a slip of the hand from overwriting data."""
    target = Path(path)
    if target.suffix.lower() not in (".html", ".htm"):
        raise Refusal("report_not_html", path=str(path))
    try:
        if target.exists() and any(Path(each).exists() and target.samefile(each) for each in inputs):
            raise Refusal("report_unwritable.input", path=str(path))
        if target.is_dir():
            raise Refusal("report_unwritable.folder", path=str(path))
        if not target.parent.is_dir():
            raise Refusal("report_unwritable.no-folder", path=str(path))
    except OSError as error:
        raise _unwritable(path, error) from None


def write_page(path: str | os.PathLike[str], title: str, parts: Iterable[Html]) -> None:
    check_destination(path)
    text = _document(title, parts)
    try:
        Path(path).write_text(text, encoding="utf-8")
    except OSError as error:
        raise _unwritable(path, error) from None


def _unwritable(path: str | os.PathLike[str], error: OSError) -> Refusal:
    return Refusal("report_unwritable", path=str(path), cause=error.strerror or str(error))


def _escaped(text: str) -> str:
    return html.escape(inert(worded(text)))
