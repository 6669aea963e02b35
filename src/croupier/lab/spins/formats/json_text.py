"""JSON and JSON Lines as rows.

A document is searched for its series: lists of spins, or of records that each hold one. Several series are taken as
several tables, each named by its key or by a field beside it. A list that is left out, such as the hot numbers, is
named as passed over.
"""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TypeAlias

from croupier.lab.spins import headers
from croupier.lab.spins.cells import content_of
from croupier.lab.spins.columns import Column
from croupier.lab.spins.formats.literals import parsed
from croupier.lab.spins.headers import says
from croupier.lab.spins.reading import Cells, Grid, Reading, cited
from croupier.lab.spins.rows import is_key, pockets_among
from croupier.remark import Remark
from croupier.rules.refusal import Refusal

Series: TypeAlias = tuple[str, list[Any]]
_OPENING = re.compile(r'(?P<before>(\s*(```|//).*)*+)\s*(\[\s*)*(\{\s*(["\'}]|[^\W\d]\w*:)|\[\s*("|-?\d+\s*[,\]]))')
_OBJECTS = re.compile(r"\s*(\[\s*)*\{")
# A list of hot or lucky numbers is no longer than this.
_SHORT = 12


def json_grid(text: str, reading: Reading) -> Grid | None:
    """The rows of a JSON text. It is None for other text, such as a list in brackets that is not quite JSON."""
    if not (opening := _OPENING.match(text)):
        return None
    text = text[opening.end("before") :].rstrip("` \r\n")
    search = _Search()
    try:
        whole = parsed(text)
        grid = _grid([each for each in search.series(whole, "") if each[1]] or [("", [whole])])
    except (ValueError, RecursionError) as error:
        if not _OBJECTS.match(text):
            return None
        raise Refusal("bad_json", cause=str(error).partition(" (char")[0]) from None
    reading.pass_over([Remark("spins.unread.list", name=cited(key)) for key in search.unread])
    return grid


class _Search:
    """A search of one document for its series. `unread` gathers the keys of the lists of pockets that it leaves out."""

    def __init__(self) -> None:
        self.unread: dict[str, None] = {}

    def series(self, value: Any, name: str) -> Iterator[Series]:
        """Each series in a value, with the name of the table that it may be."""
        if isinstance(value, list):
            yield from self._in_list(value, name)
        elif isinstance(value, dict) and value:
            yield from self._in_object(value, name)

    def _in_list(self, items: list[Any], name: str) -> Iterator[Series]:
        """A list is a series, unless its objects have no spin of their own and each holds a series."""
        objects = [each for each in items[:20] if isinstance(each, dict)]
        lists = {key: size for each in objects for key, size in _lists_in(each)}
        holds_series = any(size > _SHORT or not says(key, headers.MAYBE_OTHER) for key, size in lists.items())
        if not holds_series or _each_has_a_spin(objects):
            columns = {key for each in objects for key in _flat(each)}
            self.unread |= {key: None for key in lists if key not in columns}
            yield name, items
            return
        naming = _naming_keys(objects)
        for group in (each for each in items if isinstance(each, dict)):
            fields = _flat(group, lists=False)
            yield from self.series(group, "/".join(str(fields.get(key)) for key in naming) or name)

    def _in_object(self, fields: dict[str, Any], name: str) -> Iterator[Series]:
        inner = {key: value for key, value in fields.items() if isinstance(value, list | dict)}
        if not inner and all(key.isdecimal() or content_of(key) == "time" for key in fields):
            yield name, list(map(list, fields.items()))
        elif isinstance(fields.get("columns"), list) and isinstance(fields.get("data"), list):
            yield name, [fields["columns"], *fields["data"]]
        elif len(fields) > 1 and all(
            any(says(key, headers.SPINS) for key in _flat(each, 0, lists=False)) for each in fields.values()
        ):
            yield name, list(fields.values())
        else:
            kept = self._without_asides(_with_columns_joined(inner))
            for key, value in kept.items():
                yield from self.series(value, name if len(kept) == 1 and name else key)

    def _without_asides(self, inner: dict[str, Any]) -> dict[str, Any]:
        """An object's lists, but for those that only stand beside the spins.

        A key's words never drop a list that is as long as a series, unless another key names the spins outright.
        """
        sizes = {key: _size(value) for key, value in inner.items()}
        named = max((size for key, size in sizes.items() if says(key, headers.SPINS)), default=0)

        def is_aside(key: str) -> bool:
            if says(key, headers.SPINS) and sizes[key]:
                return False
            if named:
                is_key_of_wheel = isinstance(inner[key], list) and is_key(list(map(str, inner[key][:80])))
                is_other = says(key, headers.OTHER) or says(key, headers.COUNT) or says(key, headers.STATISTICS)
                return is_other or is_key_of_wheel or sizes[key] <= min(_SHORT, named / 2)
            return not sizes[key] or (sizes[key] <= _SHORT and says(key, headers.MAYBE_OTHER))

        kept = {key: value for key, value in inner.items() if not is_aside(key)} or inner
        self.unread |= {key: None for key in inner if key not in kept and sizes[key]}
        return kept


def _with_columns_joined(inner: dict[str, Any]) -> dict[str, Any]:
    """Lists of one length, as in {"time": [...], "number": [...]}, are the columns of one series of records."""
    lists = {key: list(value.values()) if isinstance(value, dict) else value for key, value in inner.items()}
    plain = {key: each for key, each in lists.items() if each and not isinstance(each[0], list | dict)}
    named = [key for key in plain if says(key, headers.SPINS)]
    spins = next(iter(named or [key for key in plain if _size(inner[key])]), None)
    beside = [key for key in plain if spins and len(plain[key]) == len(plain[spins])]
    if spins is None or len(beside) < 2 or (not named and all(_size(inner[key]) for key in beside)):
        return inner
    records = [dict(zip(beside, row, strict=True)) for row in zip(*map(plain.__getitem__, beside), strict=True)]
    return {spins: records} | {key: value for key, value in inner.items() if key not in beside}


def _size(value: Any) -> int:
    """Roughly how many spins a value could hold, judged by the first items of each list."""
    if isinstance(value, dict):
        return sum(map(_size, value.values())) or (len(value) if len(value) > _SHORT else 0)
    if not isinstance(value, list):
        return 0
    some = value[:20]
    held = [_flat(each, lists=False).values() if isinstance(each, dict) else [each] for each in some]
    with_pockets = sum(any(pockets_among([str(cell)]) for cell in each if not isinstance(cell, list)) for each in held)
    return max(len(value) if 2 * with_pockets > len(some) else 0, sum(map(_size, some)))


def _lists_in(fields: dict[str, Any], depth: int = 4) -> Iterator[tuple[str, int]]:
    """The dotted path and the size of each list of an object that could hold spins."""
    for key, value in fields.items():
        if isinstance(value, dict) and depth:
            yield from ((f"{key}.{inner}", size) for inner, size in _lists_in(value, depth - 1))
        elif isinstance(value, list) and (size := _size(value)):
            yield key, size


def _each_has_a_spin(objects: list[dict[str, Any]]) -> bool:
    """Whether a field is named as the spin, or has a pocket that varies over many objects."""
    rows = [_flat(each, lists=False) for each in objects]
    columns = [Column(0, key, [str(row.get(key, "")) for row in rows]) for key in rows[0]]
    unnamed = [each for each in columns if len(rows) > _SHORT and not each.says(headers.TABLE)]
    return any(each.says(headers.SPINS) for each in columns) or any(each.could_be_spins for each in unnamed)


def _naming_keys(groups: list[dict[str, Any]]) -> list[str]:
    """The fields that name the table of each object with a series. There are none if the objects are sittings."""
    rows = [_flat(each, lists=False) for each in groups]
    values = {key: [str(row.get(key)) for row in rows] for key in rows[0]}
    unlike_sittings = [
        key
        for key in values
        if not (says(key, headers.TIME) or says(key, headers.SITTING) or says(key, headers.OTHER))
        and not any(content_of(value) == "time" or says(value, headers.SITTING) for value in values[key])
    ]
    differing = [key for key in unlike_sittings if len(set(values[key])) > 1]
    is_dated = any(content_of(each[0]) == "time" for each in values.values())
    choices = (
        [key for key in values if says(key, headers.TABLE) or says(key, headers.VENUE) or key == "name"],
        [key for key in differing if says(key, headers.LABEL)][:1],
        [key for key in differing if any(says(value, headers.TABLE_NAME) for value in values[key])][:1],
        [key for key in differing if content_of(values[key][0]) == "word"][:1],
        [key for key in differing if headers.words(key).endswith("id") and not is_dated][:1],
    )
    return next((keys for keys in choices if any(len(set(values[key])) > 1 for key in keys)), choices[0])


def _flat(item: Any, depth: int = 4, *, lists: bool = True) -> dict[str, Any]:
    """An object's plain values, by their dotted paths. With `lists`, a list of plain values is one of them, as text."""
    flat: dict[str, Any] = {}
    for key, value in item.items() if isinstance(item, dict) else ():
        if not isinstance(value, list | dict):
            flat[key] = value
        elif isinstance(value, dict):
            inner = _flat(value, depth - 1, lists=lists) if depth else {}
            flat |= {f"{key}.{path}": each for path, each in inner.items()}
        elif lists and value and not isinstance(value[0], list | dict):
            flat[key] = ", ".join(map(str, value))
    return flat


def _grid(series: list[Series]) -> Grid:
    first = [item for _, items in series[:200] for item in items[:500]]
    keys = list(islice(dict.fromkeys(chain.from_iterable(map(_flat, first))), 200))
    are_tables = len({name for name, _ in series}) > 1
    if len(series) > 1 and not are_tables and not any(isinstance(item, list | dict) for item in first):
        # Each series is a row, so that snapshots of the last so many spins can be seen to overlap.
        series = [("", [items for _, items in series])]

    def rows(name: str, items: list[Any]) -> Iterator[Cells]:
        table = [name[:200]] if are_tables else []
        for item in items:
            if keys and isinstance(item, dict):
                flat = _flat(item)
                values = [flat.get(key, "") for key in keys]
            else:
                values = [*[""] * len(keys), *(item if isinstance(item, list) else [item])]
            yield table + ["null" if value is None else str(value) for value in values]

    has_table_column = are_tables and (bool(keys) or not isinstance(first[0], list))
    header = ["table", *(keys or ["spins"])] if has_table_column else keys
    return Grid(chain.from_iterable(rows(*each) for each in series), "item", header)
