"""Text as rows: delimited, spaced, or a log."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, islice

from croupier.lab.spins.cells import DATE, MOMENT, colour_in, may_be_a_slip_of_the_pen, pocket_in, values_in
from croupier.lab.spins.reading import Cells, Grid
from croupier.rules.refusal import Refusal

_OTHER_FILES = {
    "%PDF": "It is a PDF. Copy the spins into a text file.",
    "\x1f": "It is compressed. Unpack it first.",
    r"(?i)\s*<(!doctype|html|table|\?xml)": "It is a web page or XML. Open it in a spreadsheet, and save it as CSV.",
    "SQLite format": "It is a database. `croupier export ROOM` writes a room's record, which can be read.",
    r"(?s)(.{0,200}?[\x01-\x08]){3}": "It is neither text nor a spreadsheet.",
}
_COMMENT = re.compile(r"(?m)^ *(//|#(?! *[,;|\t]|\d|[A-Z/0]+[!?]|N/A)).*")
_WEEKDAY = r"(mon|tues|wednes|thurs|fri|satur|sun)day"
HEADING = re.compile(rf"(?i)[-=* ]*((day|session|night|week) ?#?\d+|{_WEEKDAY}|({_WEEKDAY},? )?{DATE})[-=*: ]*")
_MOMENT = re.compile(rf"(?i){MOMENT}")
_LABEL = r"(?<![^\W\d])([^\W\d]++(?: [^\W\d]++)?) ?[:=] ?"
# One number, and not the start of a list, a time or a fraction.
_LABELLED = re.compile(_LABEL + r"(\d+|(?i:z+))\b(?![:.]\d|[ ,;]+\d\d?\b(?![-/.:]\d| [^\W\d]))")
_LABELLED_ANYHOW = re.compile(_LABEL + r"(?=(\S{1,40}(?:[ ,;]+\d\d?\b){0,9}))")
_LEVELS = ("trace", "debug", "info", "notice", "warn", "warning", "error")


def text_grid(text: str, unit: str = "line") -> Grid:
    for start, wording in _OTHER_FILES.items():
        if re.match(start, text[:1000]):
            raise Refusal("not_spins", wording)
    for old, new in (("\r\n", "\n"), ("\r", "\n"), ("\ufeff", ""), ("\0", ""), ("\x1a", "")):
        text = text.replace(old, new) if old[0] in text else text
    text = (_COMMENT.sub("", text) if "#" in text or "//" in text else text).rstrip(" ,;.\t\n")
    first = [line[:2000] for line in islice(filter(re.compile(r"\d").search, _lines(text)), 200)]
    bare = [_MOMENT.sub("", line) for line in first[:30]]
    delimiter = next((mark for mark in "\t;|," if 2 * sum(mark in line for line in bare) >= len(bare)), None)
    labelled = [line for line in first if _LABELLED.search(line) and not any(map(pocket_in, re.split("[\t;|,]", line)))]
    labels = Counter(_name(label) for line in labelled for label, _ in _LABELLED.findall(line))
    unlabelled = sum(any(map(pocket_in, values_in(line))) for line in first if line not in labelled)
    if max(labels.values(), default=0) > max(1, unlabelled / 2):
        return _log(text, list(labels), unit)
    if delimiter:
        return Grid(_delimited(text, delimiter), unit)
    return Grid(map(lru_cache(maxsize=256)(_spaced), _lines(text)), unit, is_spaced=True)


def _lines(text: str) -> Iterator[str]:
    return chain.from_iterable(
        piece[0].removesuffix("\n").split("\n") for piece in re.finditer(r"(?s).{1,65536}[^\n]*\n?", text)
    )


def _delimited(text: str, delimiter: str) -> Iterator[Cells]:
    # Strictly, or a stray quotation mark would swallow the rows after it.
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        yield from reader
    except csv.Error as error:
        wording = "It cannot be read as CSV ({cause}). Look for a stray quotation mark on or before line {line}."
        raise Refusal("unreadable", wording, cause=str(error), line=f"{reader.line_num:,}") from None


def _spaced(line: str) -> Cells:
    if HEADING.fullmatch(line[:200]):
        return ()
    is_aligned_header = "  " in line.strip() and not re.search(r"\d", line)
    return re.split(" {2,}", line.strip()) if is_aligned_header else values_in(line)


def _log(text: str, labels: list[str], unit: str) -> Grid:
    """A column for the time, and one for each label. A mistyped number is kept, to be refused with its line."""
    names: dict[str, str] = {}
    for label in labels[:50]:
        names.setdefault(label.lower(), label)

    def row(line: str) -> Cells:
        odd = [(label, value.rstrip(",;.")) for label, value in _LABELLED_ANYHOW.findall(line)]
        odd = [(label, value) for label, value in odd if value[-1:].isdigit() or may_be_a_slip_of_the_pen(value)]
        numbers = {_name(label).lower(): value for label, value in odd + _LABELLED.findall(line)}
        time = _MOMENT.search(line)
        return [time[0] if time else "", *(numbers.get(name, "") for name in names)] if numbers.keys() & names else ()

    return Grid(map(row, _lines(text)), unit, header=["time", *names.values()], log=partial(_lines, text))


@lru_cache(maxsize=256)
def _name(label: str) -> str:
    """`INFO Result` and `WARN Result` are one label, as in `colour=red number=5` and `colour=black number=6`."""
    first, _, last = label.partition(" ")
    return last if last and (first.lower() in _LEVELS or (colour_in(first) and first.islower())) else label
