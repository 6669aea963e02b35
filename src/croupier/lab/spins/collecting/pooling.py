"""Files that pool the spins of several tables. A bias belongs to one wheel, so they are not read as one."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import compress, pairwise
from typing import TypeAlias

import numpy as np

from croupier.lab.spins.cells import Kind
from croupier.lab.spins.collecting.chunks import Chunk, Mask
from croupier.lab.spins.found import Found
from croupier.lab.spins.locating.choosing import find_column
from croupier.lab.spins.locating.columns import Column
from croupier.lab.spins.names import names_table, names_venue, words
from croupier.lab.spins.refusals import listed
from croupier.lab.spins.rows import Row
from croupier.rules.refusal import Refusal
from croupier.text import quoted

TableKey: TypeAlias = tuple[str, ...]
"""What tells a table apart: its id, its name, its casino."""

_TABLE_NAME = re.compile(r"(?i)(table|tisch|mesa|wheel)[ _-]?\w{1,3}|.*(roulette|roleta|ruleta).*")


class TableFilter:
    """Counts each table's spins as the rows go by, and picks out those of the one that is wanted."""

    def __init__(self, columns: list[Column], of_spins: list[Column], wanted: str | None) -> None:
        self._columns = [column for column in columns if column not in of_spins and _tells_tables_apart(column)]
        if wanted and "=" in wanted and not any(wanted in column.cells for column in self._columns):
            name, _, wanted = wanted.partition("=")
            self._columns = [find_column(columns, name)]
        if wanted is not None and not self._columns and wanted.lower() != "all":
            raise Refusal("no_tables", "No column names a table. To filter by another, give --table COLUMN=VALUE.")
        self._wanted = wanted
        self._spins: Counter[TableKey] = Counter()
        self._last: TableKey = ("",) * len(self._columns)

    def keeps(self, chunk: Chunk, has_spin: Mask) -> Mask:
        if not self._columns:
            return np.ones(len(chunk), bool)
        keys = list(zip(*(map(str.strip, chunk.column(column.index)) for column in self._columns), strict=True))
        if not all(map(any, set(keys))):
            # In a sheet, a table is often named only on its first row.
            for index, key in enumerate(keys):
                keys[index] = self._last = key if any(key) else self._last
        self._last = keys[-1]
        self._spins.update(compress(keys, has_spin.tolist()))
        is_wanted = {key: _matches(key, self._wanted) for key in set(keys)}
        return np.fromiter(map(is_wanted.__getitem__, keys), bool, len(keys))

    def keeps_row(self, row: Row) -> bool:
        return not self._columns or bool(self.keeps(Chunk.of_rows([row], 0), np.ones(1, bool))[0])

    def note_choice(self, found: Found) -> None:
        """Once every row has gone by."""
        if self._spins:
            note_tables(found, choose_tables(self._spins, self._wanted))


def choose_tables(spins: Mapping[TableKey, int], wanted: str | None) -> list[TableKey]:
    """The one table that is wanted, or every one if that is what was asked for."""
    matching = [key for key in spins if _matches(key, wanted)]
    if len({_name(key).casefold() for key in matching}) == 1 or (wanted or "").lower() == "all":
        return matching
    shown = sorted(matching or spins, key=lambda key: -spins[key])
    tables = listed([f'"{quoted(_name(key))}" ({spins[key]:,})' for key in shown])
    if not matching:
        wording = 'It has no table "{table}". It has {tables}.'
        raise Refusal("no_such_table", wording, table=quoted(wanted or ""), tables=tables)
    raise Refusal(
        "several_tables",
        'It pools the spins of {count} tables: {tables}. Choose one, as in --table "{first}", '
        "or give --table all to read them as one.",
        count=len(shown),
        tables=tables,
        first=quoted(_name(shown[0])),
    )


def note_tables(found: Found, tables: list[TableKey]) -> None:
    names = {_name(key).casefold() for key in tables}
    if len(names) > 1:
        found.warnings.append(f"The spins of {len(names)} tables are pooled, which can hide the bias of any one wheel.")
    elif any(names):
        found.where.append(f'table "{quoted(_name(tables[0]))}"')


def _tells_tables_apart(column: Column) -> bool:
    values = column.filled
    if names_table(column.name):
        return bool(values) and not (column.may_be_spins and len(set(column.pockets)) > 18)
    if len(set(values)) > max(2, len(values) / 2):
        return False
    if column.kind is Kind.WORD and all(_TABLE_NAME.fullmatch(value[:80]) for value in values):
        return True
    is_named = column.kind is Kind.WORD and not words(column.name).endswith("game id")
    # A table's id comes back after another's, and a sitting's does not.
    comes_back = sum(before != after for before, after in pairwise(values)) >= len(set(values))
    return names_venue(column.name) and (is_named or comes_back)


def _matches(key: TableKey, wanted: str | None) -> bool:
    return wanted is None or wanted.strip().casefold() in {name.casefold() for name in ("all", _name(key), *key)}


def _name(key: TableKey) -> str:
    return "/".join(dict.fromkeys(part for part in key if part))
