"""Reading a column of dates or times well enough to put rows in order.

With every digit made 0, a million times come to a few patterns, such as `00/00/0000 0:00 pm`. Each pattern is parsed
once, and NumPy takes the numbers from the same places in all the cells that have it.
"""

import re
from functools import reduce
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from croupier.lab.spins.cells import MONTHS
from croupier.lab.spins.locating.columns import Column
from croupier.lab.spins.series import Bytes

Seconds: TypeAlias = NDArray[np.float64]

_PIECE = 1 << 19
_LONGEST = 64
# A column with more patterns than this in one piece holds no times.
_MOST_PATTERNS = 2000
_BLANK = -np.inf
_TO_PATTERN = bytes.maketrans(b"123456789", b"000000000")
_NUMBER = re.compile(r"\s*(?P<whole>0+)(\.(?P<fraction>0+))?\s*")
_TIME_OF_DAY = re.compile(
    r"(?P<hour>00?):(?P<minute>00)(:(?P<second>00)([.,](?P<fraction>0+))?)? ?((?P<half>[ap])\.?m)?"
    r"( ?(gmt|utc)?(?P<sign>[-+])(?P<zone_hours>00):?(?P<zone_minutes>00)?)?"
)


def has_date(cell: str) -> bool:
    return len(re.findall(r"\d+", cell.partition(":")[0])) > 1 or ":" not in cell


class Times:
    """The seconds that a column's cells stand for, or NaN.

    01/02/2024 can be read in two ways, so there are two rows of seconds: day first, and month first.
    """

    def __init__(self, column: Column) -> None:
        self.column = column
        # The first time in the column goes before the rest, to stand in for any blank cells at the top.
        self._waiting = bytearray(_joined(column.filled[:1]))
        self._pieces: list[Seconds] = []

    def add(self, cells: list[str]) -> None:
        self._waiting += _joined(cells)
        if len(self._waiting) >= _PIECE:
            self._read_waiting()

    def seconds(self) -> Seconds:
        self._read_waiting()
        seconds = np.hstack(self._pieces)
        is_filled = seconds[0] != _BLANK
        if not is_filled.all():  # A date is often written only on its first row.
            seconds = seconds[:, is_filled][:, np.cumsum(is_filled) - 1]
        return seconds[:, 1:]

    def _read_waiting(self) -> None:
        if self._waiting:
            self._pieces.append(_seconds_in(_characters(bytes(self._waiting))))
            self._waiting.clear()


def readings(times: list[Times]) -> list[Seconds]:
    """When each row was, in each way that all the rows can be read."""
    both_ways = reduce(np.add, (each.seconds() for each in times))
    return [reading for reading in both_ways if np.isfinite(reading).all()]


def _joined(cells: list[str]) -> bytes:
    """Each cell ends with a zero byte."""
    return "\0".join([*cells, ""]).encode("ascii", "replace")


def _characters(joined: bytes) -> Bytes:
    """A row for each cell, filled out with zero bytes."""
    ends = np.flatnonzero(np.frombuffer(joined, np.uint8) == 0)
    lengths = np.diff(ends, prepend=-1) - 1
    width = min(int(lengths.max()) + 1, _LONGEST)
    characters = sliding_window_view(np.frombuffer(joined + bytes(width), np.uint8), width)[ends - lengths]
    for place in range(lengths.min(), width):
        characters[lengths <= place, place] = 0
    return np.asarray(characters)


def _seconds_in(characters: Bytes) -> Seconds:
    digits = characters - np.uint8(ord("0"))
    patterns = np.frombuffer(characters.tobytes().translate(_TO_PATTERN), f"S{characters.shape[1]}")
    seconds = np.full((2, len(characters)), np.nan)
    for rows in _rows_alike(patterns)[:_MOST_PATTERNS]:
        seconds[:, rows] = _read_pattern(patterns[rows[0]].decode().lower(), digits.take(rows, axis=0))
    return seconds


def _rows_alike(patterns: NDArray[np.bytes_]) -> list[NDArray[np.intp]]:
    """The rows that have each pattern."""
    rows = np.argsort(patterns, kind="stable")
    in_order = patterns[rows]
    return np.split(rows, np.flatnonzero(in_order[1:] != in_order[:-1]) + 1)


def _read_pattern(pattern: str, digits: Bytes) -> Seconds:
    """A date, a time of day, both, or a plain number such as a Unix time."""
    if not pattern.strip():
        return np.full(len(digits), _BLANK)
    if number := _NUMBER.fullmatch(pattern):
        return _number(digits, number.span("whole")) + _fraction(digits, number.span("fraction"))
    time = _TIME_OF_DAY.search(pattern)
    date = pattern[: time.start()] if time else pattern
    seconds = _time_of_day(time, digits) if time else np.zeros(len(digits))
    if not date.strip(" \tt"):
        return seconds
    # With no date, 38:05 may be the time into a recording. With one, it is a mistake.
    is_in_day = _number(digits, time.span("hour")) <= 24 if time else True
    return np.where(is_in_day, seconds, np.nan) + 86400 * _days(date, digits)


def _time_of_day(time: re.Match[str], digits: Bytes) -> Seconds:
    def part(name: str) -> Seconds:
        return _number(digits, time.span(name))

    hour, minute, second = part("hour"), part("minute"), part("second")
    if time["half"]:
        hour = hour % 12 + (12 if time["half"] == "p" else 0)
    seconds = 3600 * hour + 60 * minute + second + _fraction(digits, time.span("fraction"))
    if time["sign"]:
        seconds -= int(time["sign"] + "1") * (3600 * part("zone_hours") + 60 * part("zone_minutes"))
    return np.where((minute < 60) & (second <= 60), seconds, np.nan)


def _days(pattern: str, digits: Bytes) -> Seconds:
    """The days since 1970: day first, and month first."""
    numbers = [_number(digits, run.span()) for run in re.finditer("0+", pattern)]
    named = [month for month, name in enumerate(MONTHS, 1) if name in pattern]
    if "00000" in pattern or len(numbers) != (2 if named else 3):
        return np.full(len(digits), np.nan)
    if named:
        day, year = numbers
        return _day_number(year, np.full_like(day, named[0]), day)
    first, second, third = numbers
    if re.match("[^0]*0000", pattern):
        return _day_number(first, second, third)
    return np.array([_day_number(third, second, first), _day_number(third, first, second)])


def _day_number(year: Seconds, month: Seconds, day: Seconds) -> Seconds:
    months = (np.where(year > 99, year, year + 2000) - 1970) * 12 + month - 1
    first_of_month = months.astype(int).astype("datetime64[M]").astype("datetime64[D]").astype(float)
    is_valid = (month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)
    return np.where(is_valid, first_of_month + day - 1, np.nan)


def _number(digits: Bytes, span: tuple[int, int]) -> Seconds:
    """What the digits in these places come to in each row. A part that is absent spans none, and is 0."""
    number = np.zeros(len(digits))
    for place in range(*span):
        number = number * 10 + digits[:, place]
    return number


def _fraction(digits: Bytes, span: tuple[int, int]) -> Seconds:
    return _number(digits, span) / 10.0 ** (span[1] - span[0])
