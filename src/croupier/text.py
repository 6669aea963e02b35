"""Users' text: read from their files, and made safe to print. Counts and shares, for messages."""

import json
import re
import unicodedata
from fractions import Fraction

QUOTED_LENGTH = 120
_BYTE_ORDER_MARKS = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe(?:\0\0)?|(?:\0\0)?\xfe\xff)*+")
_UNPRINTABLE = frozenset({"Cc", "Cs", "Zl", "Zp"})
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def decoded(data: bytes) -> str:
    """The text of a file that a user brought: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return _text_and_encoding(data)[0]


def encoding_of(start: bytes) -> str:
    """The encoding of a file that is too long to decode at once, and that opens with plain letters."""
    return _text_and_encoding(start[:8])[1]


def _text_and_encoding(data: bytes) -> tuple[str, str]:
    if _BYTE_ORDER_MARKS.fullmatch(data):
        return "", "utf-8"  # Beautiful Soup takes an empty text for a failure, and says so on the terminal.

    from bs4.dammit import UnicodeDammit  # Slow to load, and most commands read no such file.

    # The first is UTF-8, unless zero bytes show UTF-16 or UTF-32 with no byte-order mark.
    read = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"])
    return read.unicode_markup or "", read.original_encoding or "utf-8"


def is_control(character: str) -> bool:
    """Whether a character would steer a terminal, or reorder the text around it, instead of being shown."""
    return unicodedata.category(character) in _UNPRINTABLE or character in _DIRECTION_CONTROLS


def inert(text: str) -> str:
    """The text with its control characters spelled out, so that it is safe to print."""
    if text.isprintable():
        return text
    return "".join(ascii(character)[1:-1] if is_control(character) else character for character in text)


def quoted(text: str) -> str:
    """A user's text, made inert and cut to a length that suits a message."""
    return inert(text if len(text) <= QUOTED_LENGTH else text[:QUOTED_LENGTH] + "...")


def counted(count: int, thing: str) -> str:
    """`1 spin`, `1,000 spins`."""
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def share(fraction: Fraction) -> str:
    """`1/37 (2.70%)`."""
    return f"{fraction} ({float(fraction):.2%})"
