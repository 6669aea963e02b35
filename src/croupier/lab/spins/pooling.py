"""Files that pool the spins of several tables. A bias belongs to one wheel, so they are not read as one."""

from collections import Counter
from collections.abc import Mapping
from itertools import compress
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins.batches import Batch
from croupier.lab.spins.cells import Holds
from croupier.lab.spins.columns import Column
from croupier.lab.spins.grid import Row
from croupier.lab.spins.headings import names_table, names_venue, words
from croupier.lab.spins.shape import find_column
from croupier.rules.refusal import Refusal, quoted

Key: TypeAlias = tuple[str, ...]
"""What tells a table apart: its id, its name, its casino."""


class Pool:
    """Counts each table's spins as the rows go by, and picks out those of the one that is wanted."""

    def __init__(self, columns: list[Column], chosen: list[Column], wanted: str | None) -> None:
        self._columns = [column for column in columns if column not in chosen and _tells_tables_apart(column)]
        if wanted and "=" in wanted and not any(wanted in column.cells for column in self._columns):
            name, _, wanted = wanted.partition("=")
            self._columns = [find_column(columns, name)]
        if wanted is not None and not self._columns and wanted.lower() != "all":
            raise Refusal("no_tables", "No column names a table. To filter by another, give --table COLUMN=VALUE.")
        self._wanted = wanted
        self._seen: Counter[Key] = Counter()
        self._last: Key = ("",) * len(self._columns)

    def keeps(self, rows: Batch, has_spin: NDArray[np.bool_]) -> NDArray[np.bool_]:
        if not self._columns:
            return np.ones(len(rows), bool)
        keys = list(zip(*(map(str.strip, rows.column(column.index)) for column in self._columns), strict=True))
        if not all(map(any, set(keys))):
            # In a sheet, a table is often named only on its first row.
            for index, key in enumerate(keys):
                keys[index] = key if any(key) else keys[index - 1] if index else self._last
        self._last = keys[-1]
        self._seen.update(compress(keys, has_spin.tolist()))
        verdicts = {key: self._wanted is None or _matches(key, self._wanted) for key in set(keys)}
        return np.fromiter(map(verdicts.__getitem__, keys), bool, len(keys))

    def keeps_row(self, row: Row) -> bool:
        return not self._columns or bool(self.keeps(Batch.of_rows([row], 0), np.ones(1, bool))[0])

    def chosen(self) -> list[Key]:
        return choose_tables(self._seen, self._wanted) if self._seen else []


def _tells_tables_apart(column: Column) -> bool:
    if names_table(column.name):
        return bool(column.filled) and not (column.may_be_spins and len(set(column.pockets)) > 18)
    repeats = len(set(column.filled)) <= max(2, len(column.filled) / 2)
    is_named = column.kind is Holds.WORD and not words(column.name).endswith("game id")
    return repeats and (column.names_tables or (names_venue(column.name) and (is_named or column.interleaves)))


def _matches(key: Key, wanted: str) -> bool:
    return wanted.strip().casefold() in {"all", table_name(key).casefold(), *(part.casefold() for part in key)}


def table_name(key: Key) -> str:
    return "/".join(dict.fromkeys(part for part in key if part))


def choose_tables(spins: Mapping[Key, int], wanted: str | None) -> list[Key]:
    """The one table that is wanted, or every one if that is what was asked for."""
    matching = [key for key in spins if wanted is None or _matches(key, wanted)]
    if len({table_name(key).casefold() for key in matching}) == 1 or (wanted or "").lower() == "all":
        return matching
    shown = sorted(matching or spins, key=lambda key: -spins[key])
    listed = ", ".join(f'"{quoted(table_name(key))}" ({spins[key]:,})' for key in shown[:10]) + ", ..." * (
        len(shown) > 10
    )
    if not matching:
        raise Refusal(
            "no_such_table", 'It has no table "{table}". It has {tables}.', table=quoted(wanted or ""), tables=listed
        )
    raise Refusal(
        "several_tables",
        'It pools the spins of {count} tables: {tables}. Choose one, as in --table "{first}", '
        "or give --table all to read them as one.",
        count=len(shown),
        tables=listed,
        first=quoted(table_name(shown[0])),
    )


def described(tables: list[Key]) -> tuple[list[str], list[str]]:
    """What to say about the tables that were read: in the account of the reading, and as a warning."""
    names = list(dict.fromkeys(table_name(key).casefold() for key in tables))
    if len(names) > 1:
        return [], [f"The spins of {len(names)} tables are pooled, which can hide the bias of any one wheel."]
    return [f'table "{quoted(table_name(tables[0]))}"'] if any(names) else [], []
