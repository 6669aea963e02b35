"""Files that pool the spins of several tables. A bias belongs to one wheel, so they are not read as one."""

import re
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins import headers
from croupier.lab.spins.cells import pocket_in
from croupier.lab.spins.columns import Column, column_named
from croupier.lab.spins.reading import Reading, Undecided, Way, cited, listed
from croupier.remark import Remark
from croupier.rules.refusal import Refusal
from croupier.text import quoted

# The values that tell a table apart, such as its id, its name and its casino.
TableKey: TypeAlias = tuple[str, ...]
Key = TypeVar("Key", bound=TableKey)
_UNNAMED: TableKey = ("",)
_OUTCOME = re.compile(r"w|l|won|win|loss?|lose|lost|y(es)?|no?|true|false|c?cw|acw|left|right|ok|hit|miss")


class Pool:
    """The table of each row, noted as the rows go by. A table that is named once holds for the rows below.

    `heading` names the rows that come before any other name, as the title `Table 1` does when `Table 2` follows.
    """

    def __init__(self, wanted: str | None, heading: str = "") -> None:
        self._wanted, self._heading, self._last = wanted, heading, _UNNAMED
        self._ids, self._runs = dict[TableKey, int](), list[list[int]]()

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
        """An index that selects the rows of the table that is wanted."""
        if not any(map(any, self._ids)):
            return slice(None)
        ids = np.repeat(*np.array(self._runs).T)
        counts = np.bincount(ids if has_spin is None else ids[has_spin], minlength=len(self._ids)).tolist()
        keys = [(self._heading,) if key == _UNNAMED else key for key in self._ids]
        spins = dict.fromkeys(keys, 0)
        for key, count in zip(keys, counts, strict=True):
            spins[key] += count
        chosen = set(choose_tables({key: count for key, count in spins.items() if count}, self._wanted, reading))
        return np.isin(ids, [number for number, key in enumerate(keys) if key in chosen])


def table_columns(columns: list[Column], others: list[Column], wanted: str | None) -> tuple[list[Column], str | None]:
    """The columns that name each row's table, and the name that is wanted."""
    naming = list(filter(_tells_tables_apart, others))
    if wanted and "=" in wanted and not any(wanted in each.cells for each in naming):
        name, _, wanted = wanted.partition("=")
        naming = [column_named(columns, name)]
    return naming, wanted


def choose_tables(spins: Mapping[Key, int], wanted: str | None, reading: Reading) -> list[Key]:
    """The one table that is wanted, or every one if that is what was asked for. `spins` counts each table's."""
    reading.names_tables = True
    names = {key: "/".join(dict.fromkeys(filter(None, key))) for key in spins}
    asked = "all" if wanted is None else wanted.strip().casefold()
    chosen = [key for key in spins if asked in {name.casefold() for name in ("all", names[key], *key)}]
    different = len({names[key].casefold() for key in chosen})
    shown = sorted(chosen or spins, key=lambda key: -spins[key])
    tables = listed(Remark("spins.table_with_count", name=cited(names[key]), spins=spins[key]) for key in shown)
    if spins and not chosen:
        raise Refusal("no_such_table", table=cited(wanted or ""), all=tables)
    if different > 1 and (wanted is None or asked != "all"):
        ways = [Way("table", names[key], spins[key]) for key in shown]
        advice = Remark("spins.advice.table", first=cited(names[shown[0]]))
        raise Undecided("several_tables", tables=len(shown), all=tables).offering(advice, *ways, Way("table", "all"))
    if different > 1:
        reading.warnings.append(Remark("spins.pooled", tables=different))
    elif chosen:
        reading.account.append(Remark("spins.table", name=cited(names[chosen[0]])))
    unread = [key for key in spins if key not in chosen] if len(chosen) < len(spins) else []
    reading.pass_over([Remark("spins.unread.table", name=cited(names[key]), count=spins[key]) for key in unread])
    return chosen


def unnamed_tables(spins: Column, others: list[Column]) -> list[Remark]:
    """A warning for each column of a few recurring words, in a file with no header to say that they are no tables."""
    warnings = []
    for column in (each for each in others if each.content == "word" and len(each.filled) == len(each.cells)):
        names = list(dict.fromkeys(column.filled))
        pairs = {(pocket_in(spin), name) for spin, name in zip(spins.cells, column.cells, strict=True)}
        follows_the_spin = len(pairs) == len({pocket for pocket, _ in pairs})
        is_outcome = all(headers.says(name, _OUTCOME) for name in names[:9])
        if 1 < len(names) <= min(12, len(column.filled) / 5) and not follows_the_spin and not is_outcome:
            choice = quoted(f"{column.index + 1}={names[0]}")
            warnings.append(Remark("spins.may_be_tables", name=column.label, values=listed(names), choice=choice))
    return warnings


def _tells_tables_apart(column: Column) -> bool:
    values, names = column.filled, set(column.filled)
    if column.says(headers.TABLE):
        return len(set(column.pockets)) <= 18
    if len(names) > max(2, len(values) / 2):
        return False
    is_named = column.content == "word" and not headers.words(column.name).endswith("game id")
    # A table's id comes back after another's, and a sitting's does not.
    comes_back = sum(before != after for before, after in pairwise(values)) >= len(names)
    by_values = column.is_steady and 2 * sum(headers.says(name, headers.TABLE_NAME) for name in names) >= len(names)
    by_label = column.says(headers.LABEL) and column.is_steady and len(names) > 1
    return (is_named and (by_values or by_label)) or (column.says(headers.VENUE) and (is_named or comes_back))
