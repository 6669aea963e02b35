"""JSON and JSON Lines as a grid."""

import json
import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from croupier.lab.spins.grid import Grid, without_comments
from croupier.lab.spins.headings import names_other, names_spins
from croupier.rules.refusal import Refusal

_SPACE = re.compile(r"[\s,]*")
_MOST_KEYS = 200
# Numbers stay as they were written, and so does a NaN.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)


def json_grid(text: str) -> Grid | None:
    """None if the text is not JSON at all."""
    if not re.match(r'\s*(\[\s*([\[{"\'\]]|[-\w.]+\s*(,|\]\s*$))|\{\s*["\'}])', without_comments(text[:5000])):
        return None
    text = without_comments(text)
    if "{" not in text and text.count("[") == 1 and text.rstrip().endswith("]"):
        # Read as text, a bare list keeps its line numbers, and may be as loosely written as Python prints it.
        return Grid(text.translate(str.maketrans("[]\"'", "    ")), ",", is_list=True)
    try:
        try:
            values = _values(text)
        except json.JSONDecodeError:
            values = _values(re.sub(r",(\s*[\]}])", r"\1", text if '"' in text else text.replace("'", '"')))
        return _grid(values[0] if len(values) == 1 else values)
    except json.JSONDecodeError as error:
        raise Refusal(
            "bad_json", "It is not valid JSON: {cause} on line {line}.", cause=error.msg.lower(), line=error.lineno
        ) from None
    except RecursionError:
        raise Refusal("bad_json", "Its JSON is nested too deeply to hold spins.") from None


def _values(text: str) -> list[Any]:
    """One value for a JSON file, and one a line for JSON Lines."""
    values, at = [], 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = _DECODER.raw_decode(text, space.end())
        values.append(value)
    return values


def _grid(value: Any) -> Grid:
    if isinstance(value, list):
        return _of_list(value, "")
    if not isinstance(value, dict):
        return _of_list([value], "")
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        rows = [row if isinstance(row, list) else [row] for row in value["data"]]
        return Grid.of_rows((list(map(_cell, row)) for row in rows), "item", list(map(_cell, value["columns"])))
    lists = dict(_lists(value, ""))
    named = {path: items for path, items in lists.items() if names_spins(path)}
    nested = {path: items for path, items in (named or lists).items() if isinstance(items[0], dict | list)}
    if len(nested) == 1:
        return _of_list(*next((items, path) for path, items in nested.items()))
    if nested:
        return _of_list([{"table": path} | _fields(item) for path, items in nested.items() for item in items], "")
    if lists:
        columns = (map(_cell, items) for items in lists.values())
        return Grid.of_rows(zip_longest(*columns, fillvalue=""), "item", list(lists))
    if len(value) > 1 and all(isinstance(item, dict) for item in value.values()):
        return _of_list([{"id": key} | item for key, item in value.items()], "")
    if all(re.match("[0-9]", key) for key in value):
        return _of_list([{"id": key, "item": item} for key, item in value.items()], "")
    return _of_list([value], "")


def _lists(value: dict[str, Any], prefix: str) -> Iterator[tuple[str, list[Any]]]:
    """Every list inside an object, by its path. An object whose keys count from 0 or 1 is a list too."""
    for key, item in value.items():
        if isinstance(item, list) and item:
            if not (prefix and names_other(key)):
                yield prefix + key, item
        elif isinstance(item, dict) and len(item) > 1 and all(map(str.isdecimal, item)) and not names_other(key):
            yield prefix + key, list(item.values())
        elif isinstance(item, dict):
            inner = list(_lists(item, f"{prefix}{key}."))
            is_keyed = len(item) > 2 and all(isinstance(each, dict) for each in item.values())
            if is_keyed and not any(names_spins(path) for path, _ in inner):
                yield prefix + key, list(item.values())
            else:
                yield from inner


def _of_list(items: list[Any], name: str) -> Grid:
    if not any(isinstance(item, dict) for item in items):
        rows = (list(map(_cell, item)) if isinstance(item, list) else [_cell(item)] for item in items)
        return Grid.of_rows(rows, "item", None if items and isinstance(items[0], list) else [name])
    records = list(chain.from_iterable(map(_records, items)))
    keys = list(dict.fromkeys(chain.from_iterable(records)))[:_MOST_KEYS]
    return Grid.of_rows(([record.get(key, "") for key in keys] for record in records), "item", keys)


def _records(item: Any) -> list[dict[str, str]]:
    """One record for an object that is a spin, and one for each spin of an object that is a sitting."""
    fields = _fields(item)
    if isinstance(item, dict) and list in map(type, item.values()):
        lists = [(key, inner) for key, inner in item.items() if isinstance(inner, list) and names_spins(key)]
        if len(lists) == 1 and not any(map(names_spins, fields)):
            key, spins = lists[0]
            table = {"table": fields["name"]} if "name" in fields else {}
            return [fields | table | _fields(spin, key) for spin in spins]
    return [fields]


def _fields(item: Any, path: str = "") -> dict[str, str]:
    if not isinstance(item, dict):
        return {path or "item": _cell(item)}
    prefix = f"{path}." if path else ""
    fields = {}
    for key, inner in item.items():
        if isinstance(inner, str):
            fields[prefix + key] = inner
        elif not isinstance(inner, list):
            fields |= _fields(inner, prefix + key)
    return fields


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else "[...]" if isinstance(value, list | dict) else json.dumps(value)
