"""Files that pool the spins of several tables. A bias belongs to one wheel, so they are not read as one."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins import headers
from croupier.lab.spins.columns import Column, column_named
from croupier.lab.spins.reading import Reading, Undecided, Way, listed
from croupier.remark import Remark
from croupier.rules.refusal import Refusal

# What tells a table apart: its id, its name, its casino.
TableKey: TypeAlias = tuple[str, ...]
Key = TypeVar("Key", bound=TableKey)


class Pool:
    """The table of each row, noted as the rows go by. A table that is named once holds for the rows below."""

    def __init__(self, wanted: str | None) -> None:
        self._wanted, self._ids, self._runs = wanted, dict[TableKey, int](), list[list[int]]()
        self._last: TableKey = ("",)

    def add_run(self, key: TableKey | None, rows: int) -> None:
        self._last = tuple(map(str.strip, key)) if key and any(key) else self._last
        number = self._ids.setdefault(self._last, len(self._ids))
        if self._runs and self._runs[-1][0] == number:
            self._runs[-1][1] += rows
        else:
            self._runs.append([number, rows])

    def add_rows(self, keys: Iterable[TableKey]) -> None:
        for key in keys:
            self.add_run(key, 1)

    def chosen(self, reading: Reading, has_spin: NDArray[np.bool_] | None = None) -> NDArray[np.bool_] | slice:
        if not any(map(any, self._ids)):
            if self._wanted not in (None, "all"):
                raise Refusal("no_tables", "No column names a table. To filter by another, give --table COLUMN=VALUE.")
            return slice(None)
        ids = np.repeat(*np.array(self._runs).T)
        spins = np.bincount(ids if has_spin is None else ids[has_spin], minlength=len(self._ids)).tolist()
        chosen = choose_tables({key: spins[at] for key, at in self._ids.items() if spins[at]}, self._wanted, reading)
        return np.isin(ids, [self._ids[key] for key in chosen])


def table_columns(columns: list[Column], others: list[Column], wanted: str | None) -> tuple[list[Column], str | None]:
    """The columns that name each row's table, and the name that is wanted."""
    naming = list(filter(_tells_tables_apart, others))
    if wanted and "=" in wanted and not any(wanted in each.cells for each in naming):
        name, _, wanted = wanted.partition("=")
        naming = [column_named(columns, name)]
    return naming, wanted


def choose_tables(spins: Mapping[Key, int], wanted: str | None, reading: Reading) -> list[Key]:
    """The one table that is wanted, or every one if that is what was asked for."""
    names = {key: "/".join(dict.fromkeys(filter(None, key))) for key in spins}
    asked = "all" if wanted is None else wanted.strip().casefold()
    chosen = [key for key in spins if asked in {name.casefold() for name in ("all", names[key], *key)}]
    different = len({names[key].casefold() for key in chosen})
    shown = sorted(chosen or spins, key=lambda key: -spins[key])
    tables = ", ".join(f"{listed([names[key]])} ({spins[key]:,})" for key in shown[:12]) + ", ..." * (len(shown) > 12)
    if spins and not chosen:
        raise Refusal("no_such_table", "It has no table {table}. It has {all}.", table=listed([wanted]), all=tables)
    if different > 1 and (wanted is None or asked != "all"):
        wording = (
            "It pools the spins of {count} tables: {all}. Choose one, as in --table {first}, or give --table all to"
            " read them as one."
        )
        refusal = Undecided("several_tables", wording, count=len(shown), all=tables, first=listed([names[shown[0]]]))
        raise refusal.offering(*(Way("table", names[key], spins[key]) for key in shown), Way("table", "all"))
    if different > 1:
        wording = "The spins of {tables} tables are pooled, which can hide the bias of any one wheel."
        reading.warnings.append(Remark("pooled", wording, tables=different))
    elif chosen:
        reading.account.append(Remark("table", "table {name}", name=listed([names[chosen[0]]])))
    return chosen


def _tells_tables_apart(column: Column) -> bool:
    values = column.filled
    if column.says(headers.TABLE) or len(set(values)) > max(2, len(values) / 2):
        return column.says(headers.TABLE) and len(set(column.pockets)) <= 18
    is_named = column.content == "word" and not headers.words(column.name).endswith("game id")
    # A table's id comes back after another's, and a sitting's does not.
    comes_back = sum(before != after for before, after in pairwise(values)) >= len(set(values))
    by_values = is_named and all(headers.says(value, headers.TABLE_NAME) for value in set(values))
    return by_values or (column.says(headers.VENUE) and (is_named or comes_back))
