"""Spins that are handed over as Python values, and the `Spins` that holds them."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest

from croupier.lab import audit
from croupier.lab.spins.given import as_spins
from croupier.lab.spins.series import counts_of, places_of
from croupier.rules.refusal import Refusal
from tests.lab.spins.shapes import read, spun, when
from tests.wheels import DOUBLE_ZERO

SPINS = spun(200)
NUMBERS = list(map(int, SPINS))
FRAME = pd.DataFrame({"time": map(when, range(200)), "number": NUMBERS})


@pytest.mark.parametrize("pockets", [[1, 2, 3], list(range(37)), [1, 2, 3] * 200, [17] * 50])
@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pd.DataFrame])
def test_nothing_is_guessed_about_a_list(pockets, kind):
    assert list(as_spins(kind(pockets))) == list(map(str, pockets))


@pytest.mark.parametrize(
    "counts",
    [
        lambda: Counter(SPINS),
        lambda: Counter(NUMBERS),
        lambda: audit(SPINS).counts,
        lambda: audit(SPINS).to_frame(),
        lambda: pd.Series(SPINS).value_counts(),
        lambda: FRAME["number"].value_counts().sort_index().to_frame(),
        lambda: FRAME["number"].value_counts().reset_index(),
        lambda: FRAME[["number"]].value_counts(),
        lambda: FRAME.groupby("number").size(),
        lambda: FRAME.groupby("number")["number"].count(),
    ],
)
def test_counts_are_a_tally(counts):
    spins = as_spins(counts())
    assert (+Counter(counts_of(spins)), places_of(spins)) == (Counter(SPINS), None)


def test_a_series_that_may_be_counts_is_not_read_as_spins():
    frame = FRAME.rename(columns={"number": "x"})
    for counts in (pd.Series(Counter(NUMBERS)), frame.groupby("x").size(), frame.groupby("x").count()):
        with pytest.raises(Refusal, match="to_dict"):
            as_spins(counts)
    assert list(as_spins(frame["x"].iloc[[3, 5, 6]])) == [SPINS[3], SPINS[5], SPINS[6]]


@pytest.mark.parametrize("counts", [{17: -1}, {17: "red"}, {17: np.nan}, pd.Series(SPINS).value_counts(normalize=True)])
def test_counts_must_be_whole_numbers(counts):
    with pytest.raises(Refusal, match="as a whole number"):
        as_spins(counts)


@pytest.mark.parametrize("frame", [FRAME, FRAME[::-1], FRAME.set_index("time"), FRAME.set_axis([0, 1], axis=1)])
def test_a_data_frame_gives_its_column_of_spins(frame):
    assert list(as_spins(frame)) == SPINS


def test_a_data_frame_of_several_tables_is_refused():
    with pytest.raises(Refusal, match="2 tables"):
        as_spins(FRAME.assign(table=["A", "B"] * 100))


def test_spins_can_be_indexed_sliced_and_made_an_array():
    spins = read(" ".join(SPINS), wheel="double-zero")
    assert (spins[0], spins[-1], list(spins[150:10:-3])) == (SPINS[0], SPINS[-1], SPINS[150:10:-3])
    assert (audit(spins[100:]).spins, spins[:5].wheel) == (100, "double-zero")
    assert (np.array(spins).tolist(), np.array(spins, int).tolist()) == (SPINS, NUMBERS)
    assert pd.Series(spins).tolist() == SPINS


def test_an_array_of_numbers_never_turns_00_into_0():
    with pytest.raises(Refusal, match="have a 00"):
        np.array(as_spins(DOUBLE_ZERO.pockets), int)
