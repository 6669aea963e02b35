"""Spins come out oldest first."""

from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.lab.spins.shapes import SHAPES, lines, read, shuffled, spun, when

SPINS = spun(200)
FORMATS = (
    "%Y-%m-%d %H:%M:%S",
    "%Y-%m-%dT%H:%M:%S.%fZ",
    "%Y/%m/%d %H:%M:%S",
    "%d.%m.%Y %H:%M:%S",
    "%d/%m/%y %H:%M",
    "%m/%d/%Y %I:%M:%S %p",
    "%d %b %Y %H:%M:%S",
    "%a %d-%b-%Y %H:%M",
    "%b %d, %Y %I:%M %p",
    "%d.%m.%Y à %H:%M",
    "%d/%m/%Y à %Hh%M",
    "%d.%m.%y %H.%M",
    "%d.%m.%Y, %H.%M Uhr",
)


def timed(times, pockets=SPINS):
    return list(zip(times, pockets, strict=True))


def in_table(rows):
    return lines([("time", "number"), *rows], ";")


@pytest.mark.parametrize("written", FORMATS)
@pytest.mark.parametrize("arranged", [list, reversed, shuffled])
def test_rows_are_put_in_order_by_their_times(written, arranged):
    spins = read(in_table(arranged(timed(when(at).strftime(written) for at in range(200)))))
    assert (list(spins), spins.warnings) == (SPINS, ())
    assert ('the times in column "time"' in str(spins)) == (arranged is not list)


@pytest.mark.parametrize("written", ["%Y-%m-%dT%H:%M:%S%z", "%d %b %Y %H:%M:%S %z"])
def test_zones_count(written):
    zones = [timezone(timedelta(hours=hours)) for hours in [2, -3.5] * 100]
    rows = timed(when(at).replace(tzinfo=UTC).astimezone(zone).strftime(written) for at, zone in enumerate(zones))
    assert list(read(in_table(shuffled(rows)))) == SPINS


@given(st.lists(st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1)), min_size=12, max_size=12, unique=True))
def test_any_times_are_put_in_order_however_many_digits_each_part_has(times):
    def written(time):
        return f"{time.year}/{time.month}/{time.day} {time.hour % 12 or 12}:{time:%M:%S.%f %p}"

    in_order = [pocket for _, pocket in sorted(timed(times, SPINS[:12]))]
    assert list(read(in_table(timed(map(written, times), SPINS[:12])))) == in_order


@pytest.mark.parametrize("arranged", [list, reversed])
def test_times_of_day_give_the_direction_even_past_midnight(arranged):
    assert list(read(in_table(arranged(timed(f"{when(at):%H:%M}" for at in range(200)))))) == SPINS


def test_a_date_may_stand_only_on_the_first_row_of_its_day():
    rows = [(f"{when(at):%d.%m.%Y}", f"{when(at):%X}", pocket) for at, pocket in enumerate(SPINS)][::-1]
    sparse = [("" if at and row[0] == rows[at - 1][0] else row[0], *row[1:]) for at, row in enumerate(rows)]
    assert list(read(lines([("date", "time", "number"), *sparse]))) == SPINS


def test_the_options_overrule_the_file():
    assert list(read(SHAPES["one a line"](SPINS), newest_first=True)) == SPINS[::-1]
    assert list(read(SHAPES["newest first by time"](SPINS), newest_first=True)) == SPINS
    assert list(read(SHAPES["newest first by time"](SPINS), newest_first=False)) == SPINS[::-1]


def test_days_alone_give_the_direction_with_a_warning():
    spins = read(in_table(timed(f"2025-03-{20 - at // 50}" for at in range(200))))
    assert list(spins) == SPINS[::-1]
    assert "200 rows share a time" in spins.warnings[0]


def test_dates_that_can_be_read_in_two_ways_are_not_sorted_by_a_guess():
    days = [datetime(2025, 1, 2), datetime(2025, 3, 1), datetime(2025, 2, 1), datetime(2025, 1, 3)]
    spins = read(in_table(timed(f"{days[at // 50] + timedelta(minutes=at):%d/%m/%Y %H:%M}" for at in range(200))))
    assert list(spins) == SPINS
    assert "day first or month first" in spins.warnings[0]


@pytest.mark.parametrize("garbled", ["2020-01-01 38:05:00", "2020-01-01 10:75:00", "2020-01-01 10:05:99"])
def test_times_that_cannot_be_read_are_warned_of(garbled):
    spins = read(in_table(timed(garbled if at == 99 else when(at) for at in range(200))))
    assert list(spins) == SPINS
    assert "could not all be read" in spins.warnings[0]


def test_downloads_that_overlap_too_little_to_be_sure_are_warned_of():
    rows = timed(map(when, range(200)))
    assert read(in_table(rows[:120] + rows[117:])).warnings[0].startswith("3 rows have the same time and number")


def test_rows_that_share_a_time_need_a_counter_or_get_a_warning():
    rows = timed(f"{when(at // 3):%Y-%m-%d %H:%M}" for at in range(200))
    spins = read(in_table(rows))
    assert (list(spins), "200 rows share a time" in spins.warnings[0]) == (SPINS, True)
    counted = [(at, *row) for at, row in enumerate(rows)]
    for arranged in (list, reversed, shuffled):
        spins = read(lines([("id", "time", "number"), *arranged(counted)]))
        assert (list(spins), spins.warnings) == (SPINS, ())


def test_a_falling_bankroll_is_no_counter():
    assert list(read(lines([("number", "balance"), *zip(SPINS, range(900, 700, -1), strict=True)]))) == SPINS


def test_a_counter_outlasts_the_clocks_going_back():
    rows = [(at, when(at) - timedelta(hours=at > 100), pocket) for at, pocket in enumerate(SPINS)]
    assert list(read(lines([("id", "time", "number"), *rows]))) == SPINS


@pytest.mark.parametrize(
    ("start", "written"),
    [
        (datetime(2026, 3, 14, 23, 20), "2026-03-14 %H:%M"),
        (datetime(2026, 3, 14, 12, 20), "%m/%d/%Y %I:%M:%S\u202f%p"),
        (datetime(2026, 3, 14, 12, 20), "%Y-%m-%d %I:%M p.m."),
        (datetime(2025, 12, 31, 23, 20), "%b %d %H:%M"),
    ],
    ids=["past midnight", "narrow space", "p.m.", "new year"],
)
@pytest.mark.parametrize("arranged", [list, reversed])
def test_a_clock_that_starts_again_does_not_reorder_the_spins(start, written, arranged):
    rows = timed((start + timedelta(minutes=at)).strftime(written) for at in range(200))
    assert list(read(in_table(arranged(rows)))) == SPINS


def test_the_clocks_going_back_in_autumn_reorder_nothing():
    times = [datetime(2025, 10, 26, 1) + timedelta(minutes=at - 60 * (at >= 120)) for at in range(200)]
    assert list(read(in_table(timed(times)))) == SPINS


def test_dates_with_a_named_month_and_a_short_year_give_the_direction():
    assert list(read(in_table(timed(f"{10 + at // 20}-Mar-26" for at in range(200))[::-1]))) == SPINS


def test_a_counter_that_starts_again_reorders_nothing():
    assert list(read(lines([("round", "number"), *timed([*range(900, 1000), *range(1, 101)])]))) == SPINS
