"""Putting a table's rows oldest first.

Rows are kept in the file's order, or reversed if its counter or its times run backward. They are sorted only on
evidence that leaves no doubt: times that all have a year and a clock and can be read in only one way, or a counter
that gives each row a number of its own.

A file that is in order can still have times that step back. An evening may pass midnight under one date, a 12-hour
clock may lack its AM and PM, and the clocks go back in autumn. Sorting would spoil such a file, so it is left alone.
"""

import re
from contextlib import suppress
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from croupier.lab.spins import headers
from croupier.lab.spins.cells import number_in
from croupier.lab.spins.columns import Column, serial_in
from croupier.lab.spins.reading import Cells, Reading
from croupier.lab.spins.series import Bytes
from croupier.lab.spins.times import DAY, HOUR, Numbers, Times, age_in, has_clock, is_time
from croupier.remark import Remark

Rows: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]
_MOST_RESTARTS = 3
# On a fair wheel, so many pairs of different spins are all alike less than once in a million times.
_FEWEST_COPIES = 4
_SUNDAY = 3  # Counted from 1 January 1970, which was a Thursday.
_OPENING = 500
_NEWEST_FIRST = re.compile(
    r"(newest|latest|most recent)( (spin|number|result)s?)?( is| are)?[ _-](first|to oldest|(at the|on) top)"
    r"|reverse[ -]chronological|plus récente?s? (en premier|d.abord|au plus ancien)|neuesten? (\w+ )?(zuerst|oben)"
    r"|m[aá]i?s reci?entes? primei?ro",
    re.IGNORECASE,
)


def says_newest_first(text: str) -> bool:
    """Whether a file's opening says that its newest spin comes first, as a title or a comment may."""
    return bool(_NEWEST_FIRST.search(text[:_OPENING]))


class _Timeline(NamedTuple):
    """Each row's time in seconds. Without dates it is a time of day, and only complete times can be sorted."""

    seconds: Numbers
    is_dated: bool
    is_complete: bool


class Ordering:
    """Notes each row's counter and time as the rows go by, and then puts the rows in order."""

    def __init__(self, columns: list[Column]) -> None:
        # A bankroll can fall as steadily as a counter does.
        counters = [each for each in columns if each.is_counter and not each.says(headers.MONEY)]
        epochs = list(filter(_holds_epochs, columns))
        self._counter, self._is_epoch = next(iter(epochs + counters), None), bool(epochs)
        timed = sorted(filter(_holds_times, columns), key=lambda each: -len(set(each.filled)))
        self._clock = next((each for each in timed if 2 * sum(map(has_clock, each.filled)) > len(each.filled)), None)
        dates = (each for each in timed if not any(map(has_clock, each.filled)))
        self._date = next((each for each in dates if self._clock or len(set(each.filled)) > 1), None)
        self._newest_first_by = next(filter(_grows_older, columns), None)
        self._counts, self._clocks, self._dates = list[Numbers](), Times(), Times()

    def add(self, rows: list[Cells]) -> Flags:
        """Note some rows, and say of each whether it lacks its count or its clock."""
        is_lacking = np.zeros(len(rows), bool)
        if self._counter:
            self._counts.append(_serials(list(map(itemgetter(self._counter.index), rows)), self._counter))
            is_lacking |= np.isnan(self._counts[-1])
        if self._clock:
            is_lacking |= self._clocks.add(list(map(itemgetter(self._clock.index), rows)))
        if self._date:
            self._dates.add(list(map(itemgetter(self._date.index), rows)))
        return is_lacking

    def without_copies(self, codes: Bytes, kept: Flags, reading: Reading) -> Flags:
        """`kept`, less the rows that repeat another, as when a scraper fetched a spin twice.

        Rows are taken for copies only if no two with the same time have different numbers.
        """
        if not self._clock or not kept.any() or len(set(self._clock.filled)) == len(self._clock.filled):
            return kept
        day_first = min(self._clocks.day_first_ways() | self._dates.day_first_ways(), default=False)
        seconds = self._timeline(kept, day_first=day_first).seconds
        order = np.argsort(seconds, kind="stable")
        rows, ties = np.flatnonzero(kept)[order], np.flatnonzero(np.diff(seconds[order]) == 0)
        if len(ties) < _FEWEST_COPIES or (codes[rows[ties]] != codes[rows[ties + 1]]).any():
            return kept
        reading.leave_out(Remark("spins.unread.copies", rows=len(ties)))
        originals = kept.copy()
        originals[rows[ties + 1]] = False
        return originals

    def oldest_first(self, spins: Bytes, kept: Flags, reading: Reading) -> Bytes:
        """`kept` says which of the rows that were added gave the `spins`."""
        has_times = self._clock or self._date or self._newest_first_by or self._is_epoch
        # A list of the latest numbers may count them from 1, so the file's word comes before its counter.
        has_order = has_times or (self._counter and not reading.says_newest_first)
        if reading.newest_first is not None or len(spins) < 2 or not has_order:
            return reading.oldest_first(spins)
        rows, why, is_counted = np.arange(len(spins)), None, False
        if self._counter:
            counts = np.concatenate(self._counts)[kept]
            rows, why = self._by_counter(counts, self._counter)
            is_counted = bool((np.diff(counts[rows]) > 0).all())
        if self._newest_first_by and not (self._clock or self._date):
            rows, why = np.arange(len(spins))[::-1], Remark("spins.by_times", name=self._newest_first_by.label)
        elif column := self._clock or self._date:
            timed, doubt = self._by_times(kept, rows, spins, reading, is_counted=is_counted)
            if doubt and not is_counted:
                reading.warnings.append(Remark("spins.unclear_order", doubt=Remark(doubt, name=column.label)))
            if not np.array_equal(timed, rows):
                rows, why = timed, Remark("spins.by_times", name=column.label)
        if why and (np.diff(rows) < 0).any():
            reading.account.append(why)
        return spins[rows]

    def _by_counter(self, counts: Numbers, column: Column) -> tuple[Rows, Remark]:
        rows = np.arange(len(counts))[:: _direction(np.diff(counts), share=0.5) or 1]
        steps_back = int((np.diff(counts[rows]) < 0).sum())
        if steps_back and not np.isnan(counts).any():
            # A counter that steps back only a few times has started again, unless it is a time in seconds.
            is_shuffled = steps_back > _MOST_RESTARTS or counts.min() > 1e9
            if self._is_epoch or (is_shuffled and len(np.unique(counts)) == len(counts)):
                return rows[np.argsort(counts[rows], kind="stable")], Remark("spins.by_counter", name=column.label)
        return rows, Remark("spins.counts_down", name=column.label)

    def _by_times(
        self, kept: Flags, rows: Rows, spins: Bytes, reading: Reading, *, is_counted: bool
    ) -> tuple[Rows, str | None]:
        """The rows in the order of their times, and the catalogue's key for any doubt that remains."""
        ways = self._clocks.day_first_ways() | self._dates.day_first_ways()
        timelines = [self._timeline(kept, day_first=way) for way in sorted(ways or {False})]
        unread = [int(np.isnan(each.seconds).sum()) for each in timelines]
        timelines = [each for each, count in zip(timelines, unread, strict=True) if count == min(unread)]
        results = [self._by_timeline(each, rows, is_counted=is_counted) for each in timelines]
        # If the dates are in order when they are read one way round, that is how they were meant.
        unsorted = [(order, doubt) for order, doubt in results if not doubt and (abs(np.diff(order)) == 1).all()]
        (order, doubt), (other_order, _) = (unsorted or results)[0], (unsorted or results)[-1]
        if not np.array_equal(order, other_order):
            return rows, "spins.times.two_ways"
        if min(unread):
            return order, "spins.times.unread"
        self._warn_of_ties(timelines[0].seconds[order], spins[order], reading)
        return order, doubt

    def _timeline(self, kept: Flags, *, day_first: bool) -> _Timeline:
        seconds, is_dated, is_complete = np.zeros(len(kept)), np.zeros(len(kept), bool), np.zeros(len(kept), bool)
        if self._clock:
            seconds, is_dated, is_complete = self._clocks.read(day_first=day_first)
        if self._date and not is_dated[kept].any():
            days, is_dated, is_complete = self._dates.read(day_first=day_first, fill_blanks=True)
            seconds = days + seconds % DAY
        can_be_sorted = bool(self._clock and is_complete[kept].all())
        return _Timeline(seconds[kept], bool(is_dated[kept].mean() > 0.5), can_be_sorted)

    def _by_timeline(self, timeline: _Timeline, rows: Rows, *, is_counted: bool) -> tuple[Rows, str | None]:
        known = timeline.seconds[rows][~np.isnan(timeline.seconds[rows])]
        steps = np.diff(known)
        if not timeline.is_dated:  # The shorter way round the clock is the likelier.
            steps = (steps + DAY / 2) % DAY - DAY / 2
        if not timeline.is_complete or len(known) < len(rows):
            way = _direction(steps, share=0.75)
            return rows[:: way or 1], "spins.times.incomplete" if not way and steps.any() else None
        if is_counted or not self._counter:
            rows = rows[:: _direction(steps, share=0.5) or 1]
        seconds = timeline.seconds[rows]
        steps = np.diff(seconds)
        if is_counted and (steps < 0).sum() < len(steps) / 20 and steps.min() >= -HOUR:
            return rows, None  # A clock was put back a little, and the counter was not.
        if _clock_starts_again(seconds):
            return rows, "spins.times.step_back"
        return rows[np.argsort(seconds, kind="stable")], None

    def _warn_of_ties(self, times: Numbers, spins: Bytes, reading: Reading) -> None:
        ties = np.flatnonzero(times[1:] == times[:-1])
        alike = int((spins[ties] == spins[ties + 1]).sum())
        if alike > max(2, len(ties) / 2):
            reading.warnings.append(Remark("spins.recorded_twice", rows=alike))
        elif len(ties) and not self._counter:
            reading.warnings.append(Remark("spins.tied_times", rows=len(np.union1d(ties, ties + 1))))


def _holds_times(column: Column) -> bool:
    if column.content not in ("time", "word") or column.holds_lists:
        return False
    if column.content == "word" and column.says(headers.MAYBE_OTHER) and not column.says(headers.TIME):
        return False
    some = column.filled[:: len(column.filled) // 8 + 1]
    return sum(map(is_time, some)) > 0.7 * len(some)


def _grows_older(column: Column) -> bool:
    """Whether a column has times such as `5 minutes ago`, with the newest first."""
    ages = np.array([age for age in map(age_in, column.filled) if age is not None], float)
    return 2 * len(ages) > len(column.cells) and _direction(np.diff(ages), share=0.75) == 1


def _holds_epochs(column: Column) -> bool:
    """Whether a column has times as numbers: Unix time, or a spreadsheet's count of days with their fractions."""
    numbers = [number for number in map(number_in, column.filled) if number is not None]
    if column.content != "number" or not numbers or not column.says(headers.TIME):
        return False
    return min(numbers) > 1e9 or (30_000 < min(numbers) < max(numbers) < 70_000 and any(each % 1 for each in numbers))


def _direction(steps: np.ndarray[Any, Any], share: float) -> int:
    """1 if more than that share of the steps go up, -1 if as many go down, and otherwise 0."""
    up, down = int((steps > 0).sum()), int((steps < 0).sum())
    if max(up, down) <= share * (up + down):
        return 0
    return 1 if up > down else -1


def _clock_starts_again(seconds: Numbers) -> bool:
    """Whether times that are otherwise in order step back as a clock does at midnight, at noon or in autumn."""
    steps = np.diff(seconds)
    back = np.flatnonzero(steps < 0)
    before, after, steps_back = seconds[back], seconds[back + 1], -steps[back]
    goes_round = (before // DAY == after // DAY) & (steps_back > 9 * HOUR)
    is_autumn = (after // DAY % 7 == _SUNDAY) & (after % DAY < 5 * HOUR) & (steps_back <= 2 * HOUR)
    is_explained = goes_round | is_autumn
    return bool(is_explained.any() and (~is_explained).sum() <= len(steps) // 20)


def _serials(cells: Cells, counter: Column) -> Numbers:
    with suppress(ValueError):
        return np.fromiter(map(float, cells), float, len(cells))
    return np.array(list(map(number_in if counter.content == "number" else serial_in, cells)), float)
