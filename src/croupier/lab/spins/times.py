"""Reading a column of dates or times well enough to put rows in order."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from itertools import repeat
from operator import sub
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Seconds: TypeAlias = NDArray[np.float64]

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOCK = re.compile(r"(?i)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:([ap])\.?m)?")


def has_date(cell: str) -> bool:
    return len(re.findall(r"\d+", cell.partition(":")[0])) > 1 or ":" not in cell


def readings(cells: list[str]) -> Iterator[Seconds]:
    """The seconds that the cells stand for, in each way that they can all be read: 01/02/2024 has two."""
    with suppress(ValueError, TypeError, OverflowError):
        moments = list(map(datetime.fromisoformat, map(str.strip, cells)))
        epoch = datetime(1970, 1, 1, tzinfo=UTC if moments[0].tzinfo else None)
        yield np.fromiter(map(timedelta.total_seconds, map(sub, moments, repeat(epoch))), float, len(cells))
        return
    with suppress(ValueError):
        yield np.fromiter(map(float, cells), float, len(cells))
        return
    for day_first in (True, False):
        with suppress(ValueError, OverflowError):
            yield np.fromiter((_seconds(cell[:80], day_first) for cell in cells), float, len(cells))


def _seconds(cell: str, day_first: bool) -> float:
    if not (clock := _CLOCK.search(cell)):
        return _day(cell, day_first) * 86400
    hour = int(clock[1]) % 12 + 12 * (clock[4].lower() == "p") if clock[4] else int(clock[1])
    day = cell[: clock.start()].strip() or cell[clock.end() :].strip()
    return (_day(day, day_first) if day else 0) * 86400 + hour * 3600 + int(clock[2]) * 60 + float(clock[3] or 0)


@lru_cache(maxsize=1024)
def _day(text: str, day_first: bool) -> int:
    numbers = [int(digits) for digits in re.findall("[0-9]+", text)]
    if months := [index for index, name in enumerate(_MONTHS, 1) if name in text.lower()]:
        (day, year), month = numbers, months[0]
    elif numbers and numbers[0] > 31:
        year, month, day = numbers
    else:
        day, month, year = numbers
        day, month = (day, month) if day_first else (month, day)
    return date(year if year > 99 else 2000 + year, month, day).toordinal()
