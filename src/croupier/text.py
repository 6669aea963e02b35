"""Users' text: read from their files, and made safe to print. Counts and shares, for messages."""

import json
import unicodedata
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bs4.dammit import UnicodeDammit

QUOTED_LENGTH = 120
_UNPRINTABLE = frozenset({"Cc", "Cs", "Zl", "Zp"})
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def decoded(data: bytes) -> str:
    """The text of a file that a user brought: UTF-8, UTF-16, UTF-32 or Windows-1252."""
    return _read(data).unicode_markup or ""


def encoding_of(start: bytes) -> str:
    """The encoding of a file that is too long to decode at once, and that opens with plain letters."""
    return _read(start[:8]).original_encoding or "utf-8"


def _read(data: bytes) -> "UnicodeDammit":
    from bs4.dammit import UnicodeDammit  # Slow to load, and most commands read no such file.

    # The first is UTF-8, unless zero bytes show UTF-16 or UTF-32 with no byte-order mark.
    return UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"])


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
