"""A report's content, which reads the same on a terminal and in a page. Only the page has charts."""

import os
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from croupier.catalogue import ENGLISH
from croupier.lab.ranges import whole
from croupier.lab.reports import page
from croupier.lab.reports.language import writing_in
from croupier.terminal import table_text
from croupier.text import inert

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_WIDTH = 80


@dataclass
class Outline:
    """The parts of a report, in order. Any text in it may be a `Remark` or a `Phrase`, which a page can translate.

    The HTML of each part is made only when a page is written, since a chart can take a simulation of its own.
    """

    title: str
    charts: list[Callable[[], page.Chart]] = field(default_factory=list)
    _texts: list[str] = field(default_factory=list)
    _parts: list[Callable[[], page.Html]] = field(default_factory=list)

    def paragraph(self, text: str) -> None:
        self._add(wrapped(text), partial(page.paragraph, text))

    def note(self, text: str) -> None:
        self._add(wrapped(text), partial(page.note, text))

    def verdict(self, sentences: Sequence[str], *, warning: bool = False) -> None:
        if sentences:
            self._add("\n".join(map(wrapped, sentences)), partial(page.verdict, sentences, warning=warning))

    def table(self, headings: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self._add(table_text(headings, rows), partial(page.table, headings, rows))

    def heading(self, text: str) -> None:
        self._parts.append(partial(page.heading, text))

    def chart(self, make: Callable[[], page.Chart]) -> None:
        self.charts.append(make)
        self._parts.append(lambda: make().html())

    def html(self) -> str:
        return page.fragment(self.title, (part() for part in self._parts))

    def text(self) -> str:
        return "\n\n".join(self._texts)

    def write(self, path: str | os.PathLike[str]) -> None:
        page.write_page(path, self.title, (part() for part in self._parts))

    def _add(self, text: str, part: Callable[[], page.Html]) -> None:
        self._texts.append(text)
        self._parts.append(part)


class Reported(ABC):
    """A result that prints as its command does, shows as its report in a notebook, and can be written as a page."""

    def __str__(self) -> str:
        return self._outline().text()

    def report(self, path: str | os.PathLike[str], *, language: str = ENGLISH) -> None:
        """Write the result, with charts, as one HTML file. `language` is one of the page's, such as "fr"."""
        with writing_in(language):
            self._outline().write(path)

    def plot(self, chart: int = 0) -> "Figure":
        """One of the report's charts, counting from 0, as a Matplotlib figure."""
        charts = self._outline().charts
        return charts[whole(chart, "The chart", 0, len(charts) - 1)]().figure()

    @abstractmethod
    def to_frame(self) -> "DataFrame": ...

    def _repr_html_(self) -> str:
        return self._outline().html()

    @abstractmethod
    def _outline(self) -> Outline: ...


def frame(columns: Mapping[str, Any]) -> "DataFrame":
    """The columns for pandas, with the first as the index."""
    from pandas import DataFrame

    return DataFrame(columns).set_index(next(iter(columns)))


def wrapped(text: str) -> str:
    return textwrap.fill(inert(" ".join(text.split())), _WIDTH, break_long_words=False, break_on_hyphens=False)
