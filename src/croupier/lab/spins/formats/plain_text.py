"""Text as rows: delimited, spaced, stacked, or a log."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, islice

from croupier.lab.spins import headers
from croupier.lab.spins.cells import CLOCK, DATE, MOMENT, colour_in, may_be_mistyped_spin, pocket_in, values_in
from croupier.lab.spins.formats.stacked import unstacked
from croupier.lab.spins.reading import Cells, Grid
from croupier.lab.spins.rows import HEADING
from croupier.rules.refusal import Refusal

# How each kind of file that cannot be read starts.
_OTHER_FILES = {
    "pdf": "%PDF",
    "compressed": "\x1f",
    "rich_text": r"\{\\rtf",
    "database": "SQLite format",
    "binary": r"(?s)(.{0,200}?[\x01-\x08]){3}",
}
_COMMENT = re.compile(r"(?m)^ *(//|#(?! *[,;|\t]|\d|[A-Z/0]+[!?]|N/A)).*")
# A line of a tally, such as "17: 1,087", whose separator of thousands is no delimiter.
_THOUSANDS = re.compile(r"\s*(\d{1,3}(?::\s*|\s*[-=]\s*|\s+))([1-9]\d{0,2}(?:[,\s]\d{3})+)\s*")
_MOMENT = re.compile(rf"(?i){MOMENT}")
_LOGGED_AT = re.compile(rf"(?i){DATE}, {CLOCK}|{MOMENT}")
_LABEL = r"(?<![^\W\d])([^\W\d]++(?: [^\W\d]++)?) ?[:=] ?"
# One number, and not the start of a list, a time or a fraction.
_LABELLED = re.compile(_LABEL + r"(\d+|(?i:z+))\b(?![:.]\d|[ ,;]+\d\d?\b(?![-/.:]\d| [^\W\d]))")
_LABELLED_ANYHOW = re.compile(_LABEL + r"(?=(\S{1,40}(?:[ ,;]+\d\d?\b){0,9}))")
# Two ways in which a program announces a spin among other numbers: "Spin 12: 17" and "The ball landed on 17".
_NUMBERED = re.compile(
    r"(?i)\b(spin|round|game) #?(\d+) ?(?::|->) ?(?=\d+ ?\(?(?:red|black|green)?\)? ?[-|,;] ?(?P<rest>[^\W\d].*))"
)
_ANNOUNCED = re.compile(
    r"(?i)\b(?:(?:ball|wheel|it) (?:has )?(?:land|stop|stopp)(?:ed|s) (?:on|in|at)(?: number)?"
    r"|winning number (?:is|was)):? (?=\S*\d)"
)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
# R starts each line of a vector with the position of its first item, as in "[26]".
_POSITION = re.compile(r"(?m)^ *\[\d+\] ")
# A row's label that lacks its colon, as in "Table 1 17 4 32 0 21".
_NUMBERED_NAME = re.compile(r"(?i)^\s*(?:table|wheel|session|day|night) [1-9](?=(?: +\d\d?\b){5})")
_LEVELS = ("trace", "debug", "info", "notice", "warn", "warning", "error")


def text_grid(text: str, unit: str = "line") -> Grid:
    """The rows of a text. Its first lines show whether it is a log, and otherwise what parts its cells."""
    for kind, start in _OTHER_FILES.items():
        if re.match(start, text[:1000]):
            raise Refusal(f"not_spins.{kind}")
    for old, new in (("\r\n", "\n"), ("\r", "\n"), ("\ufeff", ""), ("\0", ""), ("\x1a", "")):
        text = text.replace(old, new) if old[0] in text else text
    if "\x1b" in text:
        text = _TERMINAL_COLOUR.sub("", text)
    if re.match(r"\s*\[1\] ", text):
        text = _POSITION.sub("", text)
    text = (_COMMENT.sub("", text) if "#" in text or "//" in text else text).rstrip(" ,;.\t\n")
    first = [line[:2000] for line in islice(filter(re.compile(r"\d").search, _lines(text)), 200)]
    bare = [line.replace(",", "") if _THOUSANDS.fullmatch(line) else _MOMENT.sub("", line) for line in first[:30]]
    delimiter = next((mark for mark in "\t;|," if 2 * sum(mark in line for line in bare) >= len(bare)), None)
    announcing = [line for line in first if _with_labels(line) != line]
    if is_prose := len(announcing) > 1 and 2 * sum(map(_has_pocket_cell, announcing)) < len(announcing):
        first = list(map(_with_labels, first))
    labelled = [line for line in first if _LABELLED.search(line) and not _has_pocket_cell(line)]
    labels = Counter(_name(label) for line in labelled for label, _ in _LABELLED.findall(line))
    unlabelled = sum(any(map(pocket_in, values_in(line))) for line in first if line not in labelled)
    if is_prose or max(labels.values(), default=0) > max(1, unlabelled / 2):
        return _log(text, list(labels), unit, is_prose=is_prose)
    if stacked := unstacked(_lines(text)):
        return Grid(iter(stacked), "row", is_table=True)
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
        raise Refusal("unreadable.csv", cause=str(error), line=reader.line_num) from None


def _spaced(line: str) -> Cells:
    if HEADING.fullmatch(line[:200]):
        return ()
    if counted := _THOUSANDS.fullmatch(line[:200]):
        return [counted[1].strip(" -="), counted[2]]
    is_aligned_header = "  " in line.strip() and not re.search(r"\d", line)
    return re.split(" {2,}", line.strip()) if is_aligned_header else values_in(_NUMBERED_NAME.sub(r"\g<0>:", line))


def _with_labels(line: str) -> str:
    """A line in which a spin that is announced in words has a label, as any other number of a log has."""
    if numbered := _NUMBERED.search(line[:2000]):
        # In "Round 3: 10 red, result 17" the first number is a stake, so every later number must be one of money.
        names = re.findall(r"\b([^\W\d]++)\W*+\d", numbered["rest"])
        if (names or re.match("(?i)colou?r", numbered["rest"])) and all(
            headers.says(name, headers.MONEY) for name in names
        ):
            return f"{line[: numbered.start()]}{numbered[1]}: {numbered[2]}; winning number: {line[numbered.end() :]}"
    return _ANNOUNCED.sub("; winning number: ", line)


def _has_pocket_cell(line: str) -> bool:
    return any(map(pocket_in, re.split("[\t;|,]", line)))


def _log(text: str, labels: list[str], unit: str, *, is_prose: bool) -> Grid:
    """A log as a table, with a column for the time and one for each label. A mistyped number is kept, to be refused."""
    names: dict[str, str] = {}
    for label in labels[:50]:
        names.setdefault(label.lower(), label)

    def row(line: str) -> Cells:
        odd = [(label, value.rstrip(",;.")) for label, value in _LABELLED_ANYHOW.findall(line)]
        odd = [(label, value) for label, value in odd if value[-1:].isdigit() or may_be_mistyped_spin(value)]
        numbers = {_name(label).lower(): value for label, value in odd + _LABELLED.findall(line)}
        time = _LOGGED_AT.search(line)
        return [time[0] if time else "", *(numbers.get(name, "") for name in names)] if numbers.keys() & names else ()

    lines = map(_with_labels, _lines(text)) if is_prose else _lines(text)
    return Grid(map(row, lines), unit, header=["time", *names.values()], log=partial(_lines, text))


@lru_cache(maxsize=256)
def _name(label: str) -> str:
    """A label without a level or a colour before it, so that `INFO Result` and `WARN Result` are the same."""
    first, _, last = label.partition(" ")
    return last if last and (first.lower() in _LEVELS or (colour_in(first) and first.islower())) else label
