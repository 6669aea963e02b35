"""Reading a column of times with dateutil.

dateutil takes far too long to be asked about each of a million rows. So the digits of a cell's clock are cut out, and
what remains, its frame, is given to dateutil once for all the rows that share it:

    3/14/2026 8:05:47 PM    has the clock 8:05:47 and the frame "3/14/2026 {clock} PM"

dateutil reads the frame with 1:00 and with 12:00 in the clock's place. That gives the moment from which its clock
counts (noon on 14 March), and shows whether it is a 12-hour clock. A cell with no clock is a frame by itself.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from itertools import repeat
from math import nan
from operator import itemgetter
from typing import NamedTuple, TypeAlias

import numpy as np
from dateutil.parser import parse
from numpy.typing import NDArray

from croupier.lab.memo import Memo
from croupier.lab.spins.reading import Cells

Numbers: TypeAlias = NDArray[np.float64]
HOUR, DAY = 3600, 86_400
_CLOCK = re.compile(r"(?<!\d)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?")
# A clock with no colon: the French 20h15, or 20.15 after a date or before "Uhr". Alone, 20.15 is a number.
_OTHER_CLOCK = re.compile(
    r"(?<![\d.])(?<!y a )(\d\d?)(?: ?h ?(?=\d\d$)|\.(?=\d\d Uhr$))"
    r"|(?:(?<=[./-]\d\d )|(?<=[./-]\d{4} ))(\d\d?)\.(?=\d\d$)"
)
_AGE = re.compile(
    r"(?i)(?P<before>il y a |hace |vor |h[aá] )?(?P<count>\d+) ?(?P<unit>st|[smhdjt])[^\W\d]*\.?(?(before)| ago)"
)
_CUT = "\0"
_LONGEST = 100
# dateutil fills in what a text leaves out from a default. No real spin was on either of these days.
_DEFAULT, _OTHER_DEFAULT = datetime(1804, 1, 1), datetime(1808, 3, 3)


class Frame(NamedTuple):
    """What dateutil makes of a frame. `start` is in seconds, and is not a number if the frame cannot be read.

    A frame is dated if it has a day and a month, and complete if it has a year too.
    """

    start: float = nan
    clock_period: int = DAY
    is_dated: bool = False
    is_complete: bool = False


class Times:
    """The times of one column, noted a batch of rows at a time."""

    def __init__(self) -> None:
        self._frame_numbers = Memo(lambda _: len(self._frame_numbers), most=None)
        self._clock_seconds = Memo(_seconds_on, most=2 * DAY)
        self._frames, self._clocks = list[Numbers](), list[Numbers]()

    def add(self, cells: Cells) -> NDArray[np.bool_]:
        """Note some cells, and say of each whether it has no clock."""
        frames, clocks = _frames_and_clocks(cells)
        self._frames.append(np.broadcast_to(_looked_up(self._frame_numbers, frames), len(cells)))
        self._clocks.append(_looked_up(self._clock_seconds, clocks))
        return ~np.isfinite(self._clocks[-1])

    def read(
        self, *, day_first: bool, fill_blanks: bool = False
    ) -> tuple[Numbers, NDArray[np.bool_], NDArray[np.bool_]]:
        """Each row's time in seconds, whether it is dated, and whether it is complete.

        With `fill_blanks`, an empty cell has the time above it, as when a date stands only on the first row of its day.
        """
        texts, numbers = list(self._frame_numbers), np.concatenate(self._frames).astype(np.intp)
        if fill_blanks:
            is_filled = np.array([bool(text.strip()) for text in texts])[numbers]
            numbers = numbers[np.maximum.accumulate(np.where(is_filled, np.arange(len(numbers)), 0))]
        start, period, is_dated, is_complete = np.array([read_frame(text, day_first) for text in texts]).T
        clocks = np.concatenate(self._clocks)
        clocks[np.isinf(clocks)] = 0
        if (period < DAY).any():
            clocks %= period[numbers]
        return start[numbers] + clocks, (is_dated > 0)[numbers], (is_complete > 0)[numbers]

    def day_first_ways(self) -> set[bool]:
        """The values of `day_first` that are worth trying. It is empty if no date leaves that in doubt."""
        numbers = set(map(_number_in_doubt, self._frame_numbers)) - {0}
        if not numbers:
            return set()
        return {True} if max(numbers) > 12 else {False, True}


def has_clock(cell: str) -> bool:
    return bool(_CLOCK.search(cell) or _OTHER_CLOCK.search(cell))


def age_in(cell: str) -> int | None:
    """The seconds in `5 minutes ago`, in any of the page's languages."""
    if not (age := _AGE.fullmatch(cell.strip())):
        return None
    return int(age["count"]) * {"s": 1, "m": 60, "h": HOUR, "st": HOUR}.get(age["unit"].lower(), DAY)


def is_time(cell: str) -> bool:
    """Whether a cell holds a clock, or a day and a month, that dateutil can read."""
    (text,), _ = _frames_and_clocks([cell])
    frames = [read_frame(text, day_first) for day_first in (False, True)]
    return any(np.isfinite(each.start) and (each.is_dated or _CUT in text) for each in frames)


@lru_cache(maxsize=4096)
def read_frame(text: str, day_first: bool) -> Frame:
    in_doubt = _number_in_doubt(text)

    def at(clock: str, default: datetime = _DEFAULT) -> datetime:
        # Fuzzy reading skips words such as "at" and "Uhr". A zone whose name has no offset counts as UTC.
        written, order = text.replace(_CUT, clock), day_first and bool(in_doubt)
        moment = parse(written, default=default, dayfirst=order, fuzzy=True, tzinfos=lambda _, offset: offset or 0)
        return moment.replace(tzinfo=moment.tzinfo or UTC)

    if len(text) > _LONGEST:
        return Frame()
    with suppress(ValueError, ArithmeticError):
        one = at("1:00:00")
        # dateutil swaps the day and the month where it must, but a column has to be read one way throughout.
        if in_doubt and in_doubt != (one.day if day_first else one.month):
            return Frame()
        other = at("1:00:00", _OTHER_DEFAULT) if 1 in (one.month, one.day) else one
        is_dated = (one.month, one.day) == (other.month, other.day)
        is_complete = is_dated and one.year != _DEFAULT.year
        if _CUT not in text:
            return Frame(one.timestamp(), DAY, is_dated, is_complete)
        is_half_day = any(map(str.isalpha, text.partition(_CUT)[2])) and at("12:00:00") < one
        return Frame(one.timestamp() - HOUR, DAY // 2 if is_half_day else DAY, is_dated, is_complete)
    # A date that dateutil cannot read, as in another language, leaves the time of day.
    return Frame(start=0) if _CUT in text and not in_doubt else Frame()


def _number_in_doubt(frame: str) -> int:
    """The first number of a date such as 3/4/2026, which may be its day or its month. It is 0 for any other date."""
    match = re.search(r"(?<![\d./-])(?<!\d[./] )(\d\d?)[-/.] ?\d\d?(?!\d)", frame)
    return int(match[1]) if match else 0


def _frames_and_clocks(cells: Cells) -> tuple[Cells, Cells]:
    """Each cell's frame and clock. If they all have the same frame, it may be given only once."""
    if cells and not _CLOCK.search(cells[0]) and any(map(_OTHER_CLOCK.search, (cells[0], cells[-1]))):
        cells = [_OTHER_CLOCK.sub(r"\1\2:", cell) for cell in cells]
    first = _CLOCK.search(cells[0]) if cells else None
    # Most files write every time at one length, and then one cut serves for all.
    if first and len(first[1]) == 2 and set(map(len, cells)) == {len(cells[0])}:
        joined, (head, _, tail) = "\n" + "\n".join(cells) + "\n", cells[0].partition(first[0])
        if set(joined[1 + first.end(1) :: len(cells[0]) + 1]) == {":"}:
            clocks = list(map(itemgetter(slice(*first.span())), cells))
            if all(
                not part or joined.count(edge) == len(cells)
                for part, edge in ((head, f"\n{head}"), (tail, f"{tail}\n"))
            ):
                return [head + _CUT + tail], clocks
            return list(map(str.replace, cells, clocks, repeat(_CUT), repeat(1))), clocks
    clocks = [match[0] if (match := _CLOCK.search(cell)) else "" for cell in cells]
    return [cell.replace(clock, _CUT, 1) if clock else cell for cell, clock in zip(cells, clocks, strict=True)], clocks


def _seconds_on(clock: str) -> float:
    """The seconds that a clock shows. It is infinite if there is no clock, and not a number for an impossible one."""
    if not (match := _CLOCK.match(clock.strip())):
        return nan if clock else np.inf
    hours, minutes, seconds = int(match[1]), int(match[2]), float((match[3] or "0").replace(",", "."))
    return hours * HOUR + minutes * 60 + seconds if hours < 24 and minutes < 60 and seconds < 61 else nan


def _looked_up(memo: Memo, texts: Cells) -> Numbers:
    return np.fromiter(map(memo.__getitem__, texts), float, len(texts))
