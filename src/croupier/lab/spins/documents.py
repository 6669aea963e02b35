"""JSON and JSON Lines as a grid."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import Any

from croupier.lab.spins.grid import WIDEST_TABLE, Grid, without_comments
from croupier.lab.spins.headings import names_other, names_spins
from croupier.rules.refusal import Refusal

# A name is repeated on every row, so a long one would make a small file vast.
_LONGEST_NAME = 80
_SPACE = re.compile(r"[\s,]*")
_OPENING = re.compile(r"""\s*(\[\s*([\[{"'\]]|[-\w.]+\s*(,|\]\s*$))|\{\s*["'}])""")
_ASSIGNED = re.compile(r"\s*((const|let|var) )?\w+ *= *")
# Numbers stay as they were written, and so does a NaN.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)


def json_grid(text: str) -> Grid | None:
    """None if the text is not JSON at all."""
    start = without_comments(text[:5000])
    if not _OPENING.match(start, assigned.end() if (assigned := _ASSIGNED.match(start)) else 0):
        return None
    text = without_comments(text)
    if assigned:
        text = ("\n" * assigned[0].count("\n") + text[assigned.end() :]).rstrip().removesuffix(";")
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
        cause = error.msg.lower().removesuffix(" at")
        raise Refusal(
            "bad_json", "It is not valid JSON: {cause} on line {line}.", cause=cause, line=error.lineno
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
        rows = (list(map(_cell, _as_list(row))) for row in value["data"])
        return Grid.of_rows(rows, "item", list(map(_cell, value["columns"])))
    lists = dict(_lists(value, ""))
    named = {path: items for path, items in lists.items() if names_spins(path)}
    nested = {path: items for path, items in (named or lists).items() if isinstance(items[0], dict | list)}
    if len(nested) == 1:
        return _of_list(*next((items, path) for path, items in nested.items()))
    if tables := nested or ({} if named else _keyed_by_table(lists)):
        records = [{"table": path[-_LONGEST_NAME:]} | _as_record(item) for path in tables for item in tables[path]]
        return _of_list(records, "")
    if lists:
        lists = lists if len(lists) <= WIDEST_TABLE else dict(islice((named or lists).items(), WIDEST_TABLE))
        columns = (map(_cell, items) for items in lists.values())
        return Grid.of_rows(zip_longest(*columns, fillvalue=""), "item", list(lists))
    if len(value) > 1 and all(isinstance(item, dict) for item in value.values()):
        return _of_list([{"id": key} | item for key, item in value.items()], "")
    if all(re.match("[0-9]", key) for key in value):
        return _of_list([{"id": key, "item": item} for key, item in value.items()], "")
    return _of_list([value], "")


def _keyed_by_table(lists: dict[str, list[Any]]) -> dict[str, list[Any]]:
    """The lists, if they go by table or by day. Those that are the columns of one table have words for names."""
    return lists if len(lists) > 1 and all(re.search("[0-9]", path.rpartition(".")[2]) for path in lists) else {}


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
        rows = (list(map(_cell, _as_list(item))) for item in items)
        return Grid.of_rows(rows, "item", None if items and isinstance(items[0], list) else [name])
    records = list(map(_as_record, items))
    if key := _sittings_key(records[0]):
        records = [spin for record in records for spin in _spins_of(record, key)]
    columns = _columns(records)
    return Grid.of_rows(zip(*columns.values(), strict=True), "item", list(columns))


def _columns(records: list[dict[str, Any]], prefix: str = "") -> dict[str, list[str]]:
    """A column for each path to a plain value. Lists, such as a round's lucky numbers, are left out."""
    keys = list(dict.fromkeys(chain.from_iterable(records)))[:WIDEST_TABLE]
    columns: dict[str, list[str]] = {}
    for key in keys:
        values = [record.get(key, "") for record in records]
        kinds = set(map(type, values))
        if kinds == {str}:
            columns[prefix + key] = values
        elif dict in kinds:
            columns |= _columns([value if isinstance(value, dict) else {} for value in values], f"{prefix}{key}.")
        elif list not in kinds:
            columns[prefix + key] = list(map(_cell, values))
        if len(columns) >= WIDEST_TABLE:
            break
    return columns


def _sittings_key(record: dict[str, Any]) -> str | None:
    """Where each object is a sitting or a table, the key of its list of spins."""
    named = [key for key, value in record.items() if names_spins(key) and not isinstance(value, dict)]
    return named[0] if len(named) == 1 and isinstance(record[named[0]], list) else None


def _spins_of(sitting: dict[str, Any], key: str) -> list[dict[str, Any]]:
    shared = {name: text[:_LONGEST_NAME] for name, text in islice(sitting.items(), 20) if isinstance(text, str)}
    if "name" in shared:
        shared.setdefault("table", shared["name"])
    return [shared | {key: spin} for spin in _as_list(sitting.get(key) or [])]


def _as_record(item: Any) -> dict[str, Any]:
    return item if isinstance(item, dict) else {"item": item}


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _cell(value: Any) -> str:
    return value if isinstance(value, str) else "[...]" if isinstance(value, list | dict) else json.dumps(value)
