"""JSON and JSON Lines as rows."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from typing import Any

from croupier.lab.spins.formats.plain_text import tabbed_rows, without_comments
from croupier.lab.spins.names import names_other, names_spins
from croupier.lab.spins.rows import MOST_COLUMNS, Rows
from croupier.rules.refusal import Refusal

# A name is repeated on every row, so a long one would make a small file vast.
_LONGEST_NAME = 80
_SPACE = re.compile(r"[\s,]*")
_OPENING = re.compile(r"""\s*(\[\s*([\[{"'\]]|[-\w.]+\s*(,|\]\s*$))|\{\s*["'}])""")
_ASSIGNED = re.compile(r"\s*((const|let|var) )?\w+ *= *")
# Numbers stay as they were written, and so does a NaN.
_DECODER = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str)


def json_rows(text: str) -> Rows | None:
    """None if the text is not JSON at all. It may follow an assignment, as in `const spins = [4, 17];`."""
    start = without_comments(text[:5000])
    assigned = _ASSIGNED.match(start)
    if not _OPENING.match(start, assigned.end() if assigned else 0):
        return None
    text = without_comments(text)
    if assigned:
        text = ("\n" * assigned[0].count("\n") + text[assigned.end() :]).rstrip().removesuffix(";")
    if "{" not in text and text.count("[") == 1 and text.rstrip().endswith("]"):
        # Read as text, a bare list keeps its line numbers, and may be as loosely written as Python prints it.
        return Rows(text.translate(str.maketrans("[]\"'", "    ")), ",", is_list=True)
    try:
        value = _parsed_leniently(text)
        return _object_rows(value) if isinstance(value, dict) else _list_rows(_as_list(value))
    except json.JSONDecodeError as error:
        cause = error.msg.lower().removesuffix(" at")
        raise Refusal(
            "bad_json", "It is not valid JSON: {cause} on line {line}.", cause=cause, line=error.lineno
        ) from None
    except RecursionError:
        raise Refusal("bad_json", "Its JSON is nested too deeply to hold spins.") from None


def _parsed_leniently(text: str) -> Any:
    """People leave a comma after the last item, and Python writes single quotes."""
    try:
        return _parsed(text)
    except json.JSONDecodeError:
        double_quoted = text if '"' in text else text.replace("'", '"')
        return _parsed(re.sub(r",(\s*[\]}])", r"\1", double_quoted))


def _parsed(text: str) -> Any:
    """The one value of a JSON file, or a list of those of JSON Lines."""
    values, at = [], 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = _DECODER.raw_decode(text, space.end())
        values.append(value)
    return values[0] if len(values) == 1 else values


def _object_rows(value: dict[str, Any]) -> Rows:
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return tabbed_rows(map(_cells, value["data"]), "item", _cells(value["columns"]))
    if lists := dict(_lists_in(value)):
        return _rows_of_lists(lists)
    if len(value) > 1 and all(isinstance(item, dict) for item in value.values()):
        return _list_rows([{"id": key} | item for key, item in value.items()])
    if all(re.match("[0-9]", key) for key in value):
        return _list_rows([{"id": key, "item": item} for key, item in value.items()])
    return _list_rows([value])


def _rows_of_lists(lists: dict[str, list[Any]]) -> Rows:
    """An object's lists may be the spins, the spins of a table each, or the columns of one table."""
    named = {path: items for path, items in lists.items() if names_spins(path)}
    nested = {path: items for path, items in (named or lists).items() if isinstance(items[0], dict | list)}
    if len(nested) == 1:
        path, items = nested.popitem()
        return _list_rows(items, path)
    # Tables and days have numbers in their names. Columns have only words.
    are_numbered = len(lists) > 1 and all(re.search("[0-9]", path.rpartition(".")[2]) for path in lists)
    if nested or (are_numbered and not named):
        tables = (nested or lists).items()
        return _list_rows(
            [{"table": path[-_LONGEST_NAME:]} | _as_object(item) for path, items in tables for item in items]
        )
    if len(lists) > MOST_COLUMNS:
        lists = dict(islice((named or lists).items(), MOST_COLUMNS))
    return tabbed_rows(zip_longest(*map(_cells, lists.values()), fillvalue=""), "item", list(lists))


def _lists_in(value: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Every list inside an object, by its path. An object whose keys are numbers or ids is a list too."""
    for key, item in value.items():
        if isinstance(item, list) and item:
            if not (prefix and names_other(key)):
                yield prefix + key, item
        elif isinstance(item, dict) and len(item) > 1 and all(map(str.isdecimal, item)) and not names_other(key):
            yield prefix + key, list(item.values())
        elif isinstance(item, dict):
            inner = list(_lists_in(item, f"{prefix}{key}."))
            is_keyed = len(item) > 2 and all(isinstance(each, dict) for each in item.values())
            if is_keyed and not any(names_spins(path) for path, _ in inner):
                yield prefix + key, list(item.values())
            else:
                yield from inner


def _list_rows(items: list[Any], name: str = "") -> Rows:
    if not any(isinstance(item, dict) for item in items):
        holds_rows = bool(items) and isinstance(items[0], list)
        return tabbed_rows(map(_cells, items), "item", None if holds_rows else [name])
    objects = list(map(_as_object, items))
    if key := _key_of_spin_lists(objects[0]):
        objects = [spin for sitting in objects for spin in _spins_of(sitting, key)]
    columns = _columns(objects)
    return tabbed_rows(zip(*columns.values(), strict=True), "item", list(columns))


def _columns(objects: list[dict[str, Any]], prefix: str = "") -> dict[str, list[str]]:
    """A column for each path to a plain value. Lists, such as a round's lucky numbers, are left out."""
    keys = list(dict.fromkeys(chain.from_iterable(objects)))[:MOST_COLUMNS]
    columns: dict[str, list[str]] = {}
    for key in keys:
        values = [each.get(key, "") for each in objects]
        kinds = set(map(type, values))
        if kinds == {str}:
            columns[prefix + key] = values
        elif dict in kinds:
            columns |= _columns([value if isinstance(value, dict) else {} for value in values], f"{prefix}{key}.")
        elif list not in kinds:
            columns[prefix + key] = _cells(values)
        if len(columns) >= MOST_COLUMNS:
            break
    return columns


def _key_of_spin_lists(first: dict[str, Any]) -> str | None:
    """Where each object is a sitting or a table, the key of its list of spins."""
    named = [key for key, value in first.items() if names_spins(key) and not isinstance(value, dict)]
    return named[0] if len(named) == 1 and isinstance(first[named[0]], list) else None


def _spins_of(sitting: dict[str, Any], key: str) -> list[dict[str, Any]]:
    shared = {name: text[:_LONGEST_NAME] for name, text in islice(sitting.items(), 20) if isinstance(text, str)}
    if "name" in shared:
        shared.setdefault("table", shared["name"])
    return [shared | {key: spin} for spin in _as_list(sitting.get(key) or [])]


def _as_object(item: Any) -> dict[str, Any]:
    return item if isinstance(item, dict) else {"item": item}


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _cells(values: Any) -> list[str]:
    return list(map(_cell, _as_list(values)))


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value
    return "[...]" if isinstance(value, list | dict) else json.dumps(value)
