"""Lists, CSV and the like: from bytes to plain text, and from that to rows."""

import codecs
import re
import unicodedata
from collections.abc import Iterable

from croupier.lab.spins.cells import DATE
from croupier.lab.spins.rows import SAMPLE_LENGTH, SAMPLE_ROWS, Row, Rows, first_filled_line
from croupier.rules.refusal import Refusal

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    rb"\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|7z\xbc\xaf|Rar!|\x28\xb5\x2f\xfd": "a compressed file; unpack it first",
    rb"%PDF": "a PDF; copy its numbers into a text file",
    rb"\x89PNG|\xff\xd8\xff|GIF8": "a picture; type its numbers into a text file",
    rb"SQLite format": "a database; export the spins first (for Croupier's own, with croupier export)",
    rb"\{\\rtf": "rich text; save it as plain text",
    rb"(?i)(\xef\xbb\xbf)?\s*<(\?xml|!doctype|html|table)": "a web page or XML; copy its numbers into a text file",
}
# Where both are present a comma is the likelier to be part of a value, so it comes last.
_SEPARATORS = "\t;|,"
_COMMENT = re.compile(r"(?m)^ *(#(?![A-Z/0]+[!?]|N/A| *[0-9]+\b| *[,;\t|])|//|```).*")
# `Monday: 4, 17, 0`, where only a space parts the label from the first spin.
_LABEL = re.compile(rf"(?mi)^([^,;|\t\n]{{0,40}}?(?::|\)|\d\.|{DATE})) +(?=\d\d? *[,;|\t])")
# After the last of a line's numbers. After a number that stands alone, it may be that of a numbered list.
_FULL_STOP = re.compile(r"(?m)\.((?<=[ ,;\t]\d\.)|(?<=[ ,;\t]\d\d\.)) *$")


def decoded(data: bytes) -> str:
    """The text, with plain line ends, digits and spaces."""
    for mark, kind in _OTHER_FORMATS.items():
        if re.match(mark, data[:200]):
            raise Refusal("other_format", "It is {kind}.", kind=kind)
    text = _in_its_encoding(data).rstrip("\x1a\0")
    if re.search("[\1-\6\x0e-\x19]", text[:10_000]):
        raise Refusal("other_format", "It is {kind}.", kind="neither text nor a spreadsheet")
    text = text.replace("\0", " ")
    return _normalised(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)


def text_rows(text: str, noun: str = "line") -> Rows:
    text = _without_full_stops(without_comments(text))
    if declared := re.match(r'"?sep=(.)"?\n', text):
        return Rows(text[declared.end() - 1 :], declared[1] if declared[1] not in ' "' else None, noun)
    lines = _first_lines(text)
    separator = _separator(lines)
    if separator and sum(bool(_LABEL.match(line)) for line in lines) > len(lines) / 2:
        text = _LABEL.sub(rf"\1{separator}", text)
    return Rows(text, separator, noun)


def tabbed_rows(rows: Iterable[Row], noun: str, header: Row | None = None) -> Rows:
    """For the formats whose cells are already apart."""
    # Control characters stand in for the separators while those inside the cells are cleared away.
    text = "\1".join(map("\0".join, rows))
    for unsafe in '\n\r\t"':
        text = text.replace(unsafe, " ")
    return Rows(_normalised(text).replace("\0", "\t").replace("\1", "\n"), "\t", noun, header)


def without_comments(text: str) -> str:
    """Comments are emptied rather than removed, so that lines keep their numbers."""
    if not any(mark in text for mark in ("#", "//", "```")):
        return text
    return _COMMENT.sub("", text)


def _without_full_stops(text: str) -> str:
    """A list may be written as a sentence, or as one a line."""
    if re.search(r"\w\.\s*\Z", text[-100:]):
        return _FULL_STOP.sub("", text.rstrip().removesuffix("."))
    return _FULL_STOP.sub("", text) if ".\n" in text[:SAMPLE_LENGTH] else text


def _in_its_encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # In UTF-16 with no mark, every other byte of a digit is zero.
    for half, encoding in ((data[1:200:2], "utf-16-le"), (data[:200:2], "utf-16-be")):
        if half.count(0) > len(half) / 2:
            return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def _normalised(text: str) -> str:
    if text.isascii():
        return text
    for invisible in "\ufeff\u200b\u200e\u200f\u2060":
        text = text.replace(invisible, "")
    # In pieces, since the time to normalise a run of accents grows with the square of its length.
    pieces = (unicodedata.normalize("NFKC", piece[0]) for piece in re.finditer(r"(?s:.{1,500}).{0,500}", text))
    return "".join(pieces).replace("\u3001", ",")


def _first_lines(text: str) -> list[str]:
    """Those with digits, if any has: a title says nothing about how the data are separated."""
    start = first_filled_line(text)
    lines = [line[:2000] for line in text[start : start + SAMPLE_LENGTH].split("\n")[:SAMPLE_ROWS] if line.strip()]
    return [line for line in lines if re.search("[0-9]", line)] or lines


def _separator(lines: list[str]) -> str | None:
    unquoted = [re.sub('"[^"]*"', "", line) for line in lines]
    # A tab that only pads a line, or follows another separator, separates nothing.
    if any(mark in "".join(unquoted[-3:]) for mark in ";|,"):
        unquoted = [re.sub(r"(?<=[;|,])\t+", "", line.strip()) for line in unquoted]
    shares = {mark: sum(mark in line for line in unquoted) / max(len(lines), 1) for mark in _SEPARATORS}
    best = max(shares.values())
    if best < 0.3:
        return None
    return next(mark for mark in _SEPARATORS if shares[mark] >= 0.8 * best)
