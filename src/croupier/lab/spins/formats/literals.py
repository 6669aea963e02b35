"""Data that a program printed, or that was copied out of one, read as the JSON that it nearly is.

>>> parsed(unwrapped("spins = [{'number': np.int64(17), won: True},];"))
[{'number': 17, 'won': True}]
"""

import json
import re
from contextlib import suppress
from typing import Any

from croupier.lab.spins.cells import MOMENT

# What stands before the data in `const spins = [` and `np.array([`.
_BEFORE = re.compile(r"\s*+(?:(?:\w+ ){0,2}[\w.]+(?:: ?[\w\[\]]+)? ?= ?)?(?P<call>[\w.]+\()?(?=[\[{])")
# Bare numbers in any language's brackets, as in `spins <- c(17, 4)` and `deque([17, 4], maxlen=50)`.
_NUMBERS = re.compile(r"[^\d\n]{0,80}?(?:=|<-|\w\()[^\d\n]{0,20}[\[({]([\d\s,]++)[\])}](?:, \w+=\w+)?[)\s;]*")
_LOGGED = re.compile(r"([^{\n]{1,200})\{(\s*[\"'].*\})\s*")
_MOMENT = re.compile(rf"(?i){MOMENT}")
_NUMPY = re.compile(r"(?:np|numpy)\.(?:u?int|float|str_)\d*\(([^()]*)\)")
_NEXT_LINE = r"\}(?=\s*[\r\n]\s*\{)"
_BETWEEN = re.compile(r"[\s,]*")
_TOKEN = re.compile(
    r'"(?:[^"\\\n]|\\.)*+"?'
    r"|'(?P<text>(?:[^'\\\n]|\\.)*+)'?"
    r"|(?<![\w.])(?P<word>\w++)(?P<colon>\s*+:)?"
    r"|(?P<comma>,)(?=\s*+[\]})])"
    r"|[()]"
)
_IN_JSON = {"True": "true", "False": "false", "None": "null", "nan": "NaN", "(": "[", ")": "]"}


def unwrapped(text: str) -> str:
    """The text without an assignment or a call around it, and without NumPy's names for its numbers."""
    if _NUMPY.search(text, 0, 10_000):
        text = _NUMPY.sub(r"\1", text)
    if numbers := _NUMBERS.fullmatch(text):
        return numbers[1]
    if _LOGGED.match(text, 0, 100_000) and (objects := _logged_objects(text)):
        return objects
    if not (before := _BEFORE.match(text, 0, 1000)) or not before[0].strip():
        return text
    end = max(text.rfind("]"), text.rfind("}")) + 1
    is_whole = re.fullmatch(r"(,\s*dtype=[\w.]+)?\)[;\s]*" if before["call"] else r"[;\s]*", text[end:])
    # Several assignments are left as they are, since each name may be a table's.
    is_alone = not re.search(r"=\s*[\w.(]*[\[{]", text[before.end() :])
    return "\n" * before[0].count("\n") + text[before.end() : end] if is_whole and is_alone else text


def _logged_objects(text: str) -> str | None:
    """The objects of a log in which each follows the same words, as in `20:05:47 INFO got {"number": 17}`."""
    objects, openings = [], set[str]()
    for line in text.splitlines():
        if not line.strip():
            objects.append("")
            continue
        if not (logged := _LOGGED.fullmatch(line)):
            return None
        openings.add(_MOMENT.sub("", logged[1]))
        time = _MOMENT.search(logged[1])
        objects.append(f'{{"logged at": "{time[0]}", {logged[2]}' if time else f"{{{logged[2]}")
    return "\n".join(objects) if len(openings) == 1 and not openings.pop().rstrip().endswith("[") else None


def parsed(text: str) -> Any:
    """The value in a text, or a list of its values if it has several. It raises ValueError if it has none."""
    is_lines = re.match(rf"\s*\{{.*{_NEXT_LINE}", text[:100_000])
    with suppress(ValueError):
        return json.loads(re.sub(_NEXT_LINE, "},", f"[{text}]") if is_lines else text)
    if not re.match(r"[\s\[]*\{", text):
        raise ValueError  # A list that is not quite JSON is better read as plain text.
    text, values, end = _TOKEN.sub(_as_json, text), [], 0
    decoder = json.JSONDecoder()
    while (between := _BETWEEN.match(text, end)) and between.end() < len(text):
        value, end = decoder.raw_decode(text, between.end())
        values.append(value)
    return values if len(values) > 1 else values[0]


def _as_json(token: re.Match[str]) -> str:
    if token["text"] is not None:
        return json.dumps(token["text"])
    if token["colon"]:
        return f'"{token["word"]}"{token["colon"]}'
    return " " if token["comma"] else _IN_JSON.get(token[0], token[0])
