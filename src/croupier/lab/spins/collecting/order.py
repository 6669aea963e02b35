"""Putting rows oldest first, by their own times or counter."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins.cells import Kind
from croupier.lab.spins.collecting.times import Seconds, Times, has_date, readings
from croupier.lab.spins.found import Found
from croupier.lab.spins.locating.columns import Column
from croupier.lab.spins.names import names_counter, names_time
from croupier.lab.spins.series import Bytes
from croupier.text import counted

_LEFT_AS_WRITTEN = "so the first row is taken as the oldest. If that is wrong, give --newest-first or --oldest-first."
_BACKWARDS = slice(None, None, -1)


@dataclass(frozen=True)
class _Order:
    rows: slice | NDArray[np.intp]
    reason: str = ""


_AS_WRITTEN = _Order(slice(None))


def time_columns(columns: list[Column]) -> list[Column]:
    """The column that says when each spin was, or the two that give its date and its time."""
    timed = [column for column in columns if column.kind is Kind.TIME or _holds_epochs(column)]
    timed.sort(key=lambda column: -len(set(column.filled)))
    dated = [column for column in timed if has_date(column.filled[0])]
    if dated and (":" in dated[0].filled[0] or _holds_epochs(dated[0])) and len(set(dated[0].filled)) > 1:
        return dated[:1]
    days = [column for column in dated if ":" not in column.filled[0]]
    hours = [column for column in timed if column not in dated]
    return (days[:1] + hours[:1]) or dated[:1]


def _holds_epochs(column: Column) -> bool:
    return column.kind is Kind.NUMBER and names_time(column.name) and min(column.numbers) > 20_000


def put_in_order(found: Found, columns: list[Column], times: list[Times]) -> None:
    by_counter = _by_counter(columns)
    order = by_counter or _AS_WRITTEN
    if times and len(found.codes) > 1:
        column, seconds = times[0].column, readings(times)
        if not seconds:
            if not by_counter:
                found.warnings.append(f"The times in column {column} could not all be read, {_LEFT_AS_WRITTEN}")
        elif by_time := _by_time(seconds, column, by_counter):
            order = by_time
            found.warnings += _recorded_twice(seconds[0][order.rows], found.codes[order.rows])
        else:
            order = _AS_WRITTEN
            found.warnings.append(
                f"The dates in column {column} go backwards in places, but do not settle the order of the spins, "
                + _LEFT_AS_WRITTEN
            )
    found.codes = found.codes[order.rows]
    if order.reason:
        found.where.append(order.reason)


def _by_counter(columns: list[Column]) -> _Order | None:
    # A bankroll can fall as steadily as a counter does, so an unnamed column counts only if it comes first.
    counters = [
        each for each in columns if each.is_counter and (names_counter(each.name) if each.name else each.index == 0)
    ]
    for column in counters:
        if all(after < before for before, after in pairwise(column.numbers)):
            return _Order(_BACKWARDS, f"last row first, as column {column} counts down")
    return _AS_WRITTEN if counters else None


def _by_time(readings: list[Seconds], column: Column, by_counter: _Order | None) -> _Order | None:
    """None if the times do not settle the order. Of two readings, the one nearer to an order is believed."""
    seconds = min(readings, key=lambda each: min(_steps(each)))
    (back, forward), steps = _steps(seconds), len(seconds) - 1
    if not back:
        return by_counter if by_counter and not forward else _AS_WRITTEN
    backwards = _Order(_BACKWARDS, f"last row first, as the times in column {column} run backwards")
    is_dated, is_mostly_ties = has_date(column.filled[0]), back + forward < steps / 2
    if not forward and not is_mostly_ties and (is_dated or back > 1):
        return backwards
    if not is_dated:
        # Times of day start again at midnight, so they give a direction but cannot be sorted.
        return backwards if back > 2 * forward + 1 else _AS_WRITTEN
    if not forward and by_counter is None:
        return None  # The days run backwards, but the spins within a day may run either way.
    counts_down = by_counter is not None and by_counter is not _AS_WRITTEN
    ties_run_backwards = counts_down or (back > forward and not is_mostly_ties)
    rows = _sorted(seconds, ties_run_backwards)
    if forward and any(not np.array_equal(rows, _sorted(each, ties_run_backwards)) for each in readings):
        return None
    if forward and by_counter is _AS_WRITTEN and back < steps / 20 and np.diff(seconds).min() >= -3600:
        return _AS_WRITTEN  # The clocks went back for the winter, and the counter did not.
    return _Order(rows, f"put in order by the times in column {column}")


def _steps(seconds: Seconds) -> tuple[int, int]:
    """How often the time goes back from one row to the next, and how often forward."""
    return int((seconds[1:] < seconds[:-1]).sum()), int((seconds[1:] > seconds[:-1]).sum())


def _sorted(seconds: Seconds, ties_run_backwards: bool) -> NDArray[np.intp]:
    if ties_run_backwards:
        return len(seconds) - 1 - np.argsort(seconds[::-1], kind="stable")
    return np.argsort(seconds, kind="stable")


def _recorded_twice(seconds: Seconds, codes: Bytes) -> list[str]:
    """Downloads that overlap hold some spins twice. Two spins in one minute are alike only by chance."""
    ties = np.flatnonzero(seconds[1:] == seconds[:-1])
    alike = int((codes[ties] == codes[ties + 1]).all(axis=1).sum())
    if alike < 3 or alike <= len(ties) / 2:
        return []
    return [f"{counted(alike, 'row')} have the same time and number as another. They may have been recorded twice."]
