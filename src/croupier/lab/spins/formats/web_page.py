"""The tables of a saved web page as rows. Many sites' "export to Excel" gives such a page too, under the name .xls."""

import re
from html.parser import HTMLParser

from croupier.lab.spins.formats.plain_text import text_grid
from croupier.lab.spins.reading import Grid
from croupier.lab.spins.rows import MOST_COLUMNS
from croupier.rules.refusal import Refusal

# These tags style a part of a word or a number. Any other tag ends one.
_WITHIN_WORDS = ("b", "i", "u", "em", "strong", "font")


def is_markup(text: str) -> bool:
    return bool(re.match(r"(?i)\s*<(!doctype|!--|\?xml|(html|head|meta|body|table|tbody|tr|div|ul)\b)", text[:1000]))


def page_tables(text: str) -> dict[str, Grid]:
    """Each table that has any text, by its number from 1."""
    parser = _TableParser()
    try:
        parser.feed(text)
        parser.close()
    except AssertionError:  # The parser raises this for a malformed declaration.
        raise Refusal("not_spins.markup") from None
    texts = ["\n".join("\t".join(map(_text_of, row)) for row in table) for table in parser.tables]
    if not (filled := list(filter(str.strip, texts))):
        raise Refusal("not_spins.markup")
    return {str(number): text_grid(each, "row") for number, each in enumerate(filled, 1)}


def _text_of(pieces: list[str]) -> str:
    return " ".join("".join(pieces).replace('"', "").split())


class _TableParser(HTMLParser):
    """Collects tables as rows of cells, and each cell as pieces of text. HTML lets rows and cells go unclosed."""

    def __init__(self) -> None:
        super().__init__()
        self.tables: list[list[list[list[str]]]] = []
        self._open: list[list[list[list[str]]]] = []
        self._cell: list[str] = []
        self._is_code = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_code = tag in ("script", "style")
        if tag == "table" or (tag == "tr" and not self._open):
            self.tables.append([])
            self._open.append(self.tables[-1])
        if tag in ("table", "tr"):
            self._cell = []
        if tag == "tr":
            self._open[-1].append([])
        elif tag in ("td", "th") and self._open and self._open[-1]:
            span = re.match(r"\d{1,4}", dict(attrs).get("colspan") or "")
            self._cell, row = [], self._open[-1][-1]
            row += [self._cell, *[[]] * min(int(span[0]) - 1 if span else 0, MOST_COLUMNS - len(row))]
        elif tag not in _WITHIN_WORDS:
            self._cell.append(" ")

    def handle_endtag(self, tag: str) -> None:
        self._is_code = False
        if tag == "table" and self._open:
            self._open.pop()
        if tag in ("table", "tr", "td", "th"):
            self._cell = []
        elif tag not in _WITHIN_WORDS:
            self._cell.append(" ")

    def handle_data(self, data: str) -> None:
        if not self._is_code:
            self._cell.append(data)
