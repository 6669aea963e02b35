"""JSON and JSON Lines as rows."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from croupier.lab.spins.headers import OTHER, SPINS, TABLE, VENUE, says
from croupier.lab.spins.reading import Cells, Grid
from croupier.rules.refusal import Refusal

_OPENING = re.compile(r'(?P<before>(\s*(```|//).*)*+)\s*(\[\s*)*(\{\s*["\'}]|\[\s*("|-?\d+\s*[,\]]))')
_OBJECTS = re.compile(r"\s*(\[\s*)*\{")


def json_grid(text: str) -> Grid | None:
    """None for other text, such as a list in brackets that is not quite JSON."""
    if not (opening := _OPENING.match(text)):
        return None
    text = text[opening.end("before") :].rstrip("` \r\n")
    try:
        is_lines = re.match(r"\s*\{.*\}(?=\s*[\r\n]\s*\{)", text[:100_000])
        whole = json.loads(re.sub(r"\}(?=\s*[\r\n]\s*\{)", "},", f"[{text}]") if is_lines else text)
        series = [each for each in _series(whole, "") if each[1]] or [("", [whole])]
        return _grid([each for each in series if not says(each[0], OTHER)] or series)
    except (ValueError, RecursionError) as error:
        if not _OBJECTS.match(text):
            return None
        raise Refusal("bad_json", "It is not valid JSON: {cause}.", cause=str(error).partition(" (char")[0]) from None


def _series(value: Any, name: str) -> Iterator[tuple[str, list[Any]]]:
    """Each list of spins or of their records, with the name of the table that it may be."""
    if isinstance(value, list):
        first = value[0] if value and isinstance(value[0], dict) else {}
        inner = [key for key in first if isinstance(first[key], list) and not says(key, OTHER)]
        if not inner or any(says(key, SPINS) for key in _flat(first)):
            yield name, value
            return
        naming = [key for key in _flat(first) if key == "name" or says(key, TABLE) or says(key, VENUE)]
        for group in (each for each in value if isinstance(each, dict)):
            yield from _series(group, "/".join(str(group.get(key)) for key in naming) or name)
    elif isinstance(value, dict) and value:
        inner = [key for key in value if isinstance(value[key], list | dict)]
        named = [key for key in inner if says(key, SPINS)]
        lists = {key: list(value[key].values()) if isinstance(value[key], dict) else value[key] for key in inner}
        if all(key.isdecimal() for key in value) and not inner:
            yield name, list(map(list, value.items()))
        elif isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
            yield name, [value["columns"], *value["data"]]
        elif len(inner) > 1 and all(
            isinstance(each, dict) and any(says(key, SPINS) for key in _flat(each, 0)) for each in value.values()
        ):
            yield name, list(value.values())
        elif named and len(beside := [key for key in inner if len(lists[key]) == len(lists[named[0]])]) > 1:
            yield name, [dict(zip(beside, row, strict=True)) for row in zip(*map(lists.get, beside), strict=True)]
        else:
            for key in named or inner:
                yield from _series(value[key], name if len(named or inner) == 1 and name else key)


def _flat(item: Any, depth: int = 4) -> dict[str, Any]:
    """An object's plain values, by their dotted paths."""
    flat: dict[str, Any] = {}
    for key, value in item.items() if isinstance(item, dict) else ():
        if isinstance(value, dict) and depth:
            flat |= {f"{key}.{inner}": each for inner, each in _flat(value, depth - 1).items()}
        elif not isinstance(value, list | dict):
            flat[key] = value
    return flat


def _grid(series: list[tuple[str, list[Any]]]) -> Grid:
    first = [item for _, items in series[:200] for item in items[:500]]
    keys = list(islice(dict.fromkeys(chain.from_iterable(map(_flat, first))), 200))
    are_tables = len({name for name, _ in series}) > 1

    def rows(name: str, items: list[Any]) -> Iterator[Cells]:
        table = [name[:200]] * are_tables
        for item in items:
            flat = _flat(item) if keys else {}
            values = [flat.get(key, "") for key in keys] or (item if isinstance(item, list) else [item])
            yield table + ["null" if value is None else str(value) for value in values]

    header = ["table"] * are_tables + (keys or ["spins"] * (are_tables and not isinstance(first[0], list)))
    return Grid(chain.from_iterable(rows(*each) for each in series), "item", header if header != ["table"] else ())
