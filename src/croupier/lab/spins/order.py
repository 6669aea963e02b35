"""Putting a table's rows oldest first, by their own times and counter."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from math import nan
from operator import itemgetter
from typing import TypeAlias

import numpy as np
from dateutil.parser import parse
from numpy.typing import NDArray

from croupier.lab.spins import headers
from croupier.lab.spins.cells import CLOCK, DATE
from croupier.lab.spins.columns import Column, serial_in
from croupier.lab.spins.reading import Cells, Reading
from croupier.lab.spins.series import Bytes
from croupier.remark import Remark

Numbers: TypeAlias = NDArray[np.float64]
_CLOCK, _DATE = re.compile(rf"(?i)(?<![\d:]){CLOCK}"), re.compile(rf"(?i){DATE}|[a-z]{{3}} +\d\d?(?![\d:])")
_DAY, _HOUR = 86_400, 3600


class Ordering:
    """Notes each row's count, day and clock as the rows go by, and then sorts them."""

    def __init__(self, columns: list[Column]) -> None:
        # A bankroll can fall as steadily as a counter does.
        counters = [each for each in columns if each.is_counter and not each.says(headers.MONEY)]
        epochs = [each for each in columns if each.says(headers.TIME) and each.content == "number" and not each.pockets]
        self._counter = next(iter(epochs + counters), None)
        timed = sorted((each for each in columns if each.content == "time"), key=lambda each: -len(set(each.filled)))
        self._clock = next((each for each in timed if _CLOCK.search(each.filled[0])), None)
        dated = (each for each in timed if _DATE.search(each.filled[0]) and (self._clock or len(set(each.filled)) > 1))
        self._date = next(dated, None)
        self._is_epoch = bool(epochs)
        self._counts, self._days, self._clocks = list[Numbers](), list[Numbers](), list[Numbers]()
        self._day_numbers = _Remembered(lambda _: len(self._day_numbers), most=None)
        self._seconds = _Remembered(_seconds_in, most=2 * _DAY)

    def add(self, rows: list[Cells]) -> NDArray[np.bool_]:
        """Gives, for each row, whether its count or its clock cannot be read."""
        is_unread = np.zeros(len(rows), bool)
        if self._counter:
            self._counts.append(_serials(list(map(itemgetter(self._counter.index), rows))))
            is_unread |= np.isnan(self._counts[-1])
        if self._clock:
            days, clocks = _days_and_clocks(list(map(itemgetter(self._clock.index), rows)))
            self._clocks.append(self._seconds.of(clocks))
            is_unread |= np.isnan(self._clocks[-1])
        if self._date:
            days = days if self._date is self._clock else list(map(itemgetter(self._date.index), rows))
            self._days.append(self._day_numbers.of(days))
        return is_unread

    def oldest_first(self, spins: Bytes, kept: NDArray[np.bool_], reading: Reading) -> Bytes:
        if reading.newest_first is not None or len(spins) < 2:
            return spins[::-1] if reading.newest_first else spins
        rows, why, is_counted = np.arange(len(spins)), "", False
        if self._counter:
            counts = np.concatenate(self._counts)[kept]
            if _falls(counts):
                wording = "last row first, as column {name} counts down"
                rows, why = rows[::-1], Remark("counts_down", wording, name=str(self._counter))
            is_counted = bool((np.diff(counts[rows]) > 0).all())
            is_shuffled = not is_counted and not np.isnan(counts).any()
            if is_shuffled and (self._is_epoch or len(np.unique(counts)) == len(counts)):
                rows, is_counted = rows[np.argsort(counts[rows], kind="stable")], True
                why = Remark("by_counter", "put in order by column {name}", name=str(self._counter))
        if column := self._clock or self._date:
            times = [each for each in self._times(kept) if not np.isnan(each).any()]
            orders = [self._by_time(each, rows, is_counted=is_counted) for each in times]
            one_way = [order for order in orders if (np.diff(order) == order[1] - order[0]).all()] or orders
            if not times or not np.array_equal(one_way[0], one_way[-1]):
                cause = "can be read day first or month first" if times else "could not all be read"
                wording = "The times in column {name} {cause}, so the rows stay as they are. "
                wording += "If they are not oldest first, give --newest-first."
                reading.warnings += [Remark("unclear_times", wording, name=str(column), cause=cause)] * (not is_counted)
            else:
                if not np.array_equal(one_way[0], rows):
                    wording = "put in order by the times in column {name}"
                    rows, why = one_way[0], Remark("by_times", wording, name=str(column))
                self._warn_of_ties(times[0][rows], spins[rows], reading)
        reading.account += [why] * bool(why and (np.diff(rows) < 0).any())
        return spins[rows]

    def _times(self, kept: NDArray[np.bool_]) -> list[Numbers]:
        """Each row's time in seconds, with dates read day first and month first."""
        clocks = np.concatenate(self._clocks)[kept] if self._clock else np.zeros(kept.sum())
        if not self._date:
            return [clocks]
        # A date may stand only on the first row of its day.
        texts, days = list(self._day_numbers), np.concatenate(self._days).astype(np.intp)
        is_dated = np.array([bool(text.strip()) for text in texts])[days]
        days = days[np.maximum.accumulate(np.arange(len(days)) * is_dated)][kept]
        return [np.array([_midnight(text, way) for text in texts])[days] + clocks for way in (True, False)]

    def _by_time(self, times: Numbers, rows: NDArray[np.intp], *, is_counted: bool) -> NDArray[np.intp]:
        steps = np.diff(times[rows])
        if not self._date:  # Times of day start again at midnight, so they give a direction but cannot be sorted.
            return rows[::-1] if _falls(np.cumsum([0, *((steps + _DAY / 2) % _DAY - _DAY / 2)])) else rows
        if is_counted and (steps < 0).sum() < len(steps) / 20 and steps.min() >= -_HOUR:
            return rows  # At most the clocks went back for the winter, and the counter did not.
        rows = rows[::-1] if _falls(times[rows]) and (is_counted or not self._counter) else rows
        return rows[np.argsort(times[rows], kind="stable")]

    def _warn_of_ties(self, times: Numbers, spins: Bytes, reading: Reading) -> None:
        ties = np.flatnonzero(times[1:] == times[:-1])
        alike = int((spins[ties] == spins[ties + 1]).sum())
        if alike > max(2, len(ties) / 2):
            wording = "{rows:,} rows have the same time and number as another. They may have been recorded twice."
            reading.warnings.append(Remark("recorded_twice", wording, rows=int(alike)))
        elif len(ties) and not self._counter:
            wording = (
                "{rows:,} rows share a time with another, and no counter orders them. "
                "They may be out of order, which changes a replay but no count."
            )
            reading.warnings.append(Remark("tied_times", wording, rows=len(np.union1d(ties, ties + 1))))


class _Remembered(dict[str, float]):
    """A number for each text, worked out once."""

    def __init__(self, work_out: Callable[[str], float], most: int | None) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, text: str) -> float:
        if len(self) == self._most:
            self.clear()
        return self.setdefault(text, self._work_out(text))

    def of(self, texts: Cells) -> Numbers:
        return np.fromiter(map(self.__getitem__, texts), float, len(texts))


def _falls(numbers: Numbers) -> bool:
    return bool((numbers[1:] < numbers[:-1]).sum() > (numbers[1:] > numbers[:-1]).sum())


def _serials(cells: Cells) -> Numbers:
    with suppress(ValueError):
        return np.fromiter(map(float, cells), float, len(cells))
    return np.array(list(map(serial_in, cells)), float)


def _days_and_clocks(cells: Cells) -> tuple[Cells, Cells]:
    clock = _CLOCK.search(cells[0]) if cells else None
    # Most files write every time to one pattern, and then one cut does for all.
    is_even = clock and clock.end() == len(cells[0]) and set(map(len, cells)) == {len(cells[0])}
    if clock and is_even and set(map(itemgetter(cells[0].index(":")), cells)) == {":"}:
        before, after = itemgetter(slice(clock.start())), itemgetter(slice(clock.start(), None))
        return list(map(before, cells)), list(map(after, cells))
    clocks = [match[0] if (match := _CLOCK.search(cell)) else "" for cell in cells]
    return [cell.replace(clock, "") for cell, clock in zip(cells, clocks, strict=True)], clocks


def _seconds_in(clock: str) -> float:
    for read in (datetime.fromisoformat, parse):
        with suppress(ValueError, OverflowError):
            moment = read(f"1970-01-01 {clock.upper()}")
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() if clock else nan
    return nan


@lru_cache(maxsize=4096)
def _midnight(text: str, day_first: bool) -> float:
    """Not a number where the date cannot be read that way round."""
    with suppress(ValueError, OverflowError):
        in_doubt = re.search(r"(?<![\d./-])(\d\d?)[-/.]\d\d?[-/.]\d", text)
        day = parse(text.rstrip("T"), dayfirst=day_first and bool(in_doubt), fuzzy=True, ignoretz=True)
        if not in_doubt or int(in_doubt[1]) == (day.day if day_first else day.month):
            return day.toordinal() * _DAY
    return nan
