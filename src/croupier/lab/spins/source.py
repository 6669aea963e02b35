"""From a file to its bytes, and from bytes to plain text."""

import codecs
import os
import re
import unicodedata
from pathlib import Path
from typing import BinaryIO, TextIO, TypeAlias

from croupier.rules.refusal import Refusal

Source: TypeAlias = str | os.PathLike[str] | BinaryIO | TextIO

LARGEST_FILE = 500_000_000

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


def name_of(source: Source) -> str:
    if isinstance(source, str | os.PathLike):
        return Path(source).name or os.fspath(source)
    name = getattr(source, "name", None)
    return "standard input" if name == "<stdin>" else Path(name).name if isinstance(name, str) else "the input"


def bytes_of(source: Source) -> bytes:
    try:
        if not isinstance(source, str | os.PathLike):
            return _bounded(source)
        if Path(source).stat().st_size > LARGEST_FILE:
            raise too_large()
        with Path(source).open("rb") as file:
            return _bounded(file)
    except Refusal:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        raise Refusal("unreadable", "It cannot be read ({cause}).", cause=cause) from None


def _bounded(file: BinaryIO | TextIO) -> bytes:
    parts, size = [], 0
    while part := file.read(1 << 24):
        parts.append(part.encode(errors="replace") if isinstance(part, str) else part)
        if (size := size + len(part)) > LARGEST_FILE:
            raise too_large()
    return b"".join(parts)


def too_large() -> Refusal:
    return Refusal("too_large", "A file of spins can hold at most {most} MB. Split it.", most=LARGEST_FILE // 10**6)


def text_of(data: bytes) -> str:
    """The text, with plain line ends, digits and spaces."""
    for mark, kind in _OTHER_FORMATS.items():
        if re.match(mark, data[:200]):
            raise Refusal("other_format", "It is {kind}.", kind=kind)
    text = _decoded(data).rstrip("\x1a\0")
    if re.search("[\1-\6\x0e-\x19]", text[:10_000]):
        raise Refusal("other_format", "It is {kind}.", kind="neither text nor a spreadsheet")
    text = text.replace("\0", " ")
    return plain(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)


def plain(text: str) -> str:
    if text.isascii():
        return text
    for invisible in "\ufeff\u200b\u200e\u200f\u2060":
        text = text.replace(invisible, "")
    # In pieces, since the time to normalise a run of accents grows with the square of its length.
    pieces = (unicodedata.normalize("NFKC", piece[0]) for piece in re.finditer(r"(?s:.{1,500}).{0,500}", text))
    return "".join(pieces).replace("\u3001", ",")


def _decoded(data: bytes) -> str:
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
