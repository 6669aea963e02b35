"""Putting a table's rows oldest first, by its own times or counter."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins.cells import Holds
from croupier.lab.spins.columns import Column
from croupier.lab.spins.headings import names_counter, names_time
from croupier.lab.spins.times import Seconds, has_date, readings

_OPTIONS = "If that is wrong, give --newest-first or --oldest-first."


@dataclass(frozen=True)
class Order:
    rows: slice | NDArray[np.intp]
    account: str = ""
    warning: str = ""


_AS_WRITTEN = Order(slice(None))
_BACKWARDS = slice(None, None, -1)


def clocks_among(columns: list[Column]) -> list[Column]:
    """The column that says when each spin was, or the two that give its date and its time."""
    timed = [column for column in columns if column.kind is Holds.TIME or _holds_epochs(column)]
    timed.sort(key=lambda column: -len(set(column.filled)))
    dates = [column for column in timed if has_date(column.filled[0])]
    hours = [column for column in timed if column not in dates]
    if dates and (":" in dates[0].filled[0] or dates[0].kind is Holds.NUMBER) and len(set(dates[0].filled)) > 1:
        return dates[:1]
    return [column for column in dates if ":" not in column.filled[0]][:1] + hours[:1] or dates[:1]


def _holds_epochs(column: Column) -> bool:
    return column.kind is Holds.NUMBER and names_time(column.name) and min(column.numbers) > 20_000


def order_of(columns: list[Column], clocks: list[Column], times: list[list[str]]) -> Order:
    if not clocks or len(times[0]) < 2:
        return _by_counter(columns) or _AS_WRITTEN
    cells = times[0] if len(times) == 1 else list(map(" ".join, zip(*map(_filled_down, times), strict=True)))
    found = list(readings(cells)) or list(readings(_filled_down(cells)))
    if not found:
        unread = f"The times in column {clocks[0]} could not all be read, so the first row is taken as the oldest. "
        return _by_counter(columns) or Order(slice(None), warning=unread + _OPTIONS)
    return _by_time(found, clocks[0], has_date(cells[0]), _by_counter(columns))


def _filled_down(cells: list[str]) -> list[str]:
    """A date is often written only on its first row."""
    last = ""
    return [last := cell.strip() or last for cell in cells]


def _by_time(found: list[Seconds], clock: Column, is_dated: bool, by_counter: Order | None) -> Order:
    steps = min((np.diff(seconds) for seconds in found), key=lambda each: min((each < 0).sum(), (each > 0).sum()))
    back, on = int((steps < 0).sum()), int((steps > 0).sum())
    is_coarse = back + on < len(steps) / 2
    if not back:
        return by_counter if by_counter and not on else _AS_WRITTEN
    backwards = f"last row first, as the times in column {clock} run backwards"
    if not on and not is_coarse and (is_dated or back > 1):
        return Order(_BACKWARDS, backwards)
    if not is_dated:
        # Times of day start again at midnight, so they give a direction but cannot be sorted.
        return Order(_BACKWARDS, backwards) if back > 2 * on + 1 else _AS_WRITTEN
    is_reversed = (by_counter is not None and by_counter.rows == _BACKWARDS) or (back > on and not is_coarse)
    orders = [_sorted(seconds, is_reversed) for seconds in found]
    if (not on and is_coarse and by_counter is None) or (on and not np.array_equal(orders[0], orders[-1])):
        return Order(
            slice(None),
            warning=f"The dates in column {clock} go backwards in places, but do not settle the order of the spins, "
            f"so the first row is taken as the oldest. {_OPTIONS}",
        )
    best = next(order for order, seconds in zip(orders, found, strict=True) if on or (np.diff(seconds) <= 0).all())
    if on and by_counter is _AS_WRITTEN and back < len(steps) / 20 and -steps.min() <= 3600:
        return _AS_WRITTEN  # The clocks went back for the winter, and the counter did not.
    return Order(best, f"put in order by the times in column {clock}")


def _sorted(seconds: Seconds, is_reversed: bool) -> NDArray[np.intp]:
    if is_reversed:
        return len(seconds) - 1 - np.argsort(seconds[::-1], kind="stable")
    return np.argsort(seconds, kind="stable")


def _by_counter(columns: list[Column]) -> Order | None:
    # A bankroll can fall as steadily as a counter does, so an unnamed column counts only if it comes first.
    counters = [each for each in columns if each.counts and (names_counter(each.name) if each.name else not each.index)]
    for column in counters:
        if all(after < before for before, after in pairwise(column.numbers)):
            return Order(_BACKWARDS, f"last row first, as column {column} counts down")
    return _AS_WRITTEN if counters else None
