"""Putting a table's rows oldest first, by its own times or counter."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins.cells import Holds
from croupier.lab.spins.columns import Column
from croupier.lab.spins.headings import names_counter, names_time
from croupier.lab.spins.series import Bytes, counted
from croupier.lab.spins.times import Clock, Seconds, has_date, readings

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


def order_of(columns: list[Column], clocks: list[Clock], codes: Bytes) -> Order:
    by_counter = _by_counter(columns)
    if not clocks or len(codes) < 2:
        return by_counter or _AS_WRITTEN
    clock = clocks[0].column
    if not (found := readings(clocks)):
        unread = f"The times in column {clock} could not all be read, so the first row is taken as the oldest. "
        return by_counter or Order(slice(None), warning=unread + _OPTIONS)
    order = _by_time(found, clock, clocks[0].is_dated, by_counter)
    return order if order.warning else replace(order, warning=_twice(found[0][order.rows], codes[order.rows]))


def _twice(seconds: Seconds, codes: Bytes) -> str:
    """Downloads that overlap hold some spins twice. Two spins in one minute are alike only by chance."""
    ties = np.flatnonzero(seconds[1:] == seconds[:-1])
    alike = int((codes[ties] == codes[ties + 1]).all(axis=1).sum())
    if alike < 3 or alike <= len(ties) / 2:
        return ""
    return f"{counted(alike, 'row')} have the same time and number as another. They may have been recorded twice."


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
