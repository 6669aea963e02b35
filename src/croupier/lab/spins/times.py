"""Reading a column of dates or times well enough to put rows in order."""

import math
import re
import warnings
from contextlib import suppress
from datetime import date
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins.columns import Column

Seconds: TypeAlias = NDArray[np.float64]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_HOUR = re.compile(r"(?i)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.?m)?")
_DAY = 86400


def has_date(cell: str) -> bool:
    return len(re.findall(r"\d+", cell.partition(":")[0])) > 1 or ":" not in cell


class Clock:
    """The seconds that a column's cells stand for, or NaN.

    01/02/2024 can be read in two ways. So each cell is one complex number, which NumPy handles as fast as any: its
    real part takes the day first, and its imaginary part the month.
    """

    def __init__(self, column: Column) -> None:
        self.column = column
        self.is_dated = has_date(column.filled[0])
        self._parts: list[NDArray[np.complex128]] = [np.empty(0, complex)]
        self._last = column.filled[0]
        # A long file has few different days, and few different times of day.
        self._seconds_in = cache(_seconds_in)

    def add(self, cells: list[str]) -> None:
        if not all(cells := list(map(str.strip, cells))):
            # A date is often written only on its first row.
            last = self._last
            cells = [last := cell or last for cell in cells]
        if cells:
            self._last = cells[-1]
            self._parts.append(self._read(cells))

    def seconds(self) -> NDArray[np.complex128]:
        return np.concatenate(self._parts)

    def _read(self, cells: list[str]) -> NDArray[np.complex128]:
        if cells[0][4:5] == "-":
            # NumPy warns that it turns a time with a zone into UTC, which is just what is wanted.
            with suppress(ValueError, OverflowError), warnings.catch_warnings(action="ignore"):
                moments = np.array([cell.removesuffix("Z") for cell in cells], "datetime64[us]")
                return _both_ways((moments - np.datetime64(0, "us")) / np.timedelta64(1, "s"))
        with suppress(ValueError):
            if np.isfinite(numbers := np.fromiter(map(float, cells), float)).all():
                return _both_ways(numbers)
        if ":" not in cells[0] or not self.is_dated:
            return np.fromiter(map(self._seconds_in, cells), complex)
        parts = np.fromiter(map(self._seconds_in, _days_and_hours(cells)), complex)
        return np.asarray(parts[::2] + parts[1::2])


def readings(clocks: list[Clock]) -> list[Seconds]:
    """When each row was, in each way that all the rows can be read."""
    seconds = np.sum([clock.seconds() for clock in clocks], axis=0)
    return [reading for reading in (seconds.real, seconds.imag) if not np.isnan(reading).any()]


def _days_and_hours(cells: list[str]) -> list[str]:
    """Each cell's day, then its time of day."""
    parts = " ".join(cells).replace(" AM", "AM").replace(" PM", "PM").split()
    if len(parts) == 2 * len(cells):
        return parts
    cuts = (max(cell.find(":") - 2, 0) for cell in cells)
    return [part for cell, cut in zip(cells, cuts, strict=True) for part in (cell[:cut], cell[cut:])]


def _both_ways(seconds: Seconds) -> NDArray[np.complex128]:
    return np.asarray(seconds * (1 + 1j))


def _seconds_in(text: str) -> complex:
    """A date, a time of day, or both."""
    text, seconds = text[:80], 0.0
    if time := _HOUR.search(text):
        hour = int(time[1]) % 12 + 12 * (time[4].lower() == "p") if time[4] else int(time[1])
        seconds = hour * 3600 + int(time[2]) * 60 + float((time[3] or "0").replace(",", "."))
        text = text[: time.start()].strip(" T")
    if not text:
        return complex(seconds, seconds)
    return complex(_days(text, day_first=True) * _DAY + seconds, _days(text, day_first=False) * _DAY + seconds)


def _days(text: str, *, day_first: bool) -> float:
    numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
    try:
        if months := [index for index, name in enumerate(_MONTHS, 1) if name in text.lower()]:
            (day, year), month = numbers, months[0]
        elif numbers and numbers[0] > 31:
            year, month, day = numbers
        else:
            day, month, year = numbers
            day, month = (day, month) if day_first else (month, day)
        return (date(year if year > 99 else 2000 + year, month, day) - date(1970, 1, 1)).days
    except (ValueError, OverflowError):
        return math.nan
