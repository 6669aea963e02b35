"""A report's content, which reads the same on a terminal and in a page. Only the page has charts."""

import os
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from croupier.lab.reports import page
from croupier.terminal import table_text
from croupier.text import inert

_WIDTH = 80


@dataclass
class Outline:
    """A part of the page is made only when the page is, since a chart can take a simulation of its own."""

    title: str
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

    def chart(self, draw: Callable[[], page.Html]) -> None:
        self._parts.append(draw)

    def text(self) -> str:
        return "\n\n".join(self._texts)

    def write(self, path: str | os.PathLike[str]) -> None:
        page.write_page(path, self.title, (part() for part in self._parts))

    def _add(self, text: str, part: Callable[[], page.Html]) -> None:
        self._texts.append(text)
        self._parts.append(part)


class Reported(ABC):
    """A result that prints as its command does, and can be written as a page."""

    def __str__(self) -> str:
        return self._outline().text()

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write the result, with charts, as one HTML file."""
        self._outline().write(path)

    @abstractmethod
    def _outline(self) -> Outline: ...


def wrapped(text: str) -> str:
    return textwrap.fill(inert(" ".join(text.split())), _WIDTH, break_long_words=False, break_on_hyphens=False)
