"""From the bytes of a file to the lines of a record, however the file was saved and whatever it holds."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, BinaryIO, NoReturn

from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.text import encoding_of

LONGEST_LINE = 256 * 1024
DEEPEST = 16
_START_SIZE = 4096
# A record that has lost its first line is still known by the others, and reported as changed.
_SIGN = re.compile(r'"format" *: *"croupier-record"|"at" *: *"[0-9]{4}-[^\n]*"hash" *: *"[0-9a-f]{64}"')
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[\]{}])')


class Fault(Exception):
    """A line of a record does not hold. The catalogue's sentence `fault.KEY` says why."""

    def __init__(self, key: str, /, **details: Any) -> None:
        super().__init__(Remark(f"fault.{key}", **details))


def is_record(start: bytes) -> bool:
    """Whether a file is a record, sound or not, to judge by its first 4 kB."""
    return bool(_SIGN.search(start[:_START_SIZE].decode(encoding_of(start), "replace")))


def numbered_lines(file: BinaryIO) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. One that is too long is cut short, and is the last."""
    data = file.read(_START_SIZE)
    if not is_record(data):
        raise Refusal("not_a_record") if data else Refusal("not_a_record.empty")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding_of(data))("replace"), translate=True)
    number, rest = 0, ""
    while True:
        *whole, rest = (rest + decoder.decode(data, final=not data)).split("\n")
        last = not data or len(rest) > LONGEST_LINE
        for text in (*whole, rest) if last else whole:
            number += 1
            if text.strip().strip("\ufeff") or len(text) > LONGEST_LINE:
                yield number, text.removeprefix("\ufeff") if number == 1 else text
        if last:
            return
        data = file.read(64 * 1024)


def parsed(text: str) -> dict[str, Any]:
    if len(text) > LONGEST_LINE:
        raise Fault("too-long", limit=LONGEST_LINE)
    if too_deep(text):
        raise Fault("too-deep", limit=DEEPEST)
    try:
        fields = _decode(text)
    except ValueError:
        raise Fault("not-json") from None
    if not isinstance(fields, dict):
        raise Fault("not-an-object")
    return fields


def too_deep(text: str) -> bool:
    return text.count("[") + text.count("{") > DEEPEST and _depth(text) > DEEPEST


def _depth(text: str) -> int:
    brackets = filter(None, _STRING_OR_BRACKET.findall(text))
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets), default=0)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    # With a key given twice, a person could read one value while the hash covered the other.
    if len(fields := dict(pairs)) < len(pairs):
        raise Fault("field-twice")
    return fields


def _not_whole(_text: str) -> NoReturn:
    raise Fault("not-whole")


_decode = json.JSONDecoder(object_pairs_hook=_object, parse_float=_not_whole, parse_constant=_not_whole).decode
