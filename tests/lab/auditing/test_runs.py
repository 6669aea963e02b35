"""The longest gaps and runs, beside a fair wheel's."""

from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.lab import audit
from croupier.lab.auditing.runs import longest_ones, usual_longest
from croupier.rules.layout import layout
from tests.lab.auditing.wheels import spin
from tests.wheels import DOUBLE_ZERO


@given(st.lists(st.integers(0, 70), max_size=8))
def test_the_longest_run_of_ones(lengths):
    assert longest_ones(int("0" + "0".join("1" * each for each in lengths), 2)) == max(lengths, default=0)


def test_each_outside_bet_has_its_longest_gap_and_run():
    spins = spin(1003, wheel=DOUBLE_ZERO)
    result = audit(spins)
    assert len(result.runs) == 12
    for each in result.runs:
        pockets = layout(DOUBLE_ZERO)[each.bet].pockets
        stretches = [(won, len(list(same))) for won, same in groupby(spins, pockets.__contains__)]
        assert each.longest_gap == max(length for won, length in stretches if not won)
        assert each.longest_run == max(length for won, length in stretches if won)
    assert "Longest gap" in str(result)


@pytest.mark.parametrize("spins", [50, 400])
@pytest.mark.parametrize("chance", [12 / 37, 19 / 37, 25 / 37])
def test_the_usual_range_holds_about_nineteen_times_in_twenty(spins, chance):
    def at_most(length):
        """Exactly, by the chain whose state is the length of the current run."""
        moves = np.diag([chance] * length, 1)
        moves[:, 0] = 1 - chance
        return np.linalg.matrix_power(moves, spins)[0].sum()

    least, most = usual_longest(spins, chance)
    assert 0.95 <= at_most(most) - at_most(least - 1) < 0.995
