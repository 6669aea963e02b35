from decimal import Decimal

import numpy as np
import pytest

from croupier import Refusal
from croupier.lab import simulate
from tests.lab.evenings import plan_of


@pytest.mark.parametrize(
    ("options", "cost", "cap"),
    [
        ({}, 100, 1000),
        ({"on": 17, "unit": 4, "house": "monte-carlo"}, 400, 7),
        ({"on": "voisins", "unit": "2"}, 1800, 25),
        ({"on": "2 on red; 1 on 0", "max_bet": 9.5}, 300, 4),
        ({"unit": Decimal("5.000"), "max_bet": np.int64(5000)}, 500, 1000),
        ({"unit": 1 / Decimal("0.1"), "max_bet": Decimal(1000).normalize()}, 1000, 100),
    ],
)
def test_a_unit_is_the_pattern_times_n_and_the_cap_keeps_every_position_within_its_limit(options, cost, cap):
    unit = plan_of("flat", **options).unit
    assert (unit.cost, unit.cap) == (cost, cap)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"goal": 100}, "must be above the bankroll"),
        ({"unit": "0.50"}, "not a whole number of chips"),
        ({"unit": 2000}, "the maximum is 1000"),
        ({"unit": 10, "max_bet": 5}, "the maximum is 5"),
        ({"bankroll": "1,000"}, "could mean 1000 or 1"),
        ({"bankroll": -5}, "cannot be negative"),
        ({"bankroll": float("nan")}, "not an amount"),
        ({"bankroll": 12.345}, r"12\.3450 is not a whole number of cents"),
        ({"bankroll": Decimal("1E+999999999")}, "not an amount"),
        ({"bankroll": 0}, "more than 0"),
        ({"spins": 0}, "--spins must be a whole number"),
        ({"spins": 2.5}, "--spins must be a whole number"),
        ({"on": "3/4"}, '--on "3/4"'),
        ({"on": "voisins", "house": "american"}, "single-zero"),
        ({"after": "black"}, "a count and a bet"),
        ({"after": "5 purple"}, "purple"),
        ({"at_max": "stop"}, "cap or restart"),
        ({"line": "1,2"}, "keeps a line"),
        ({"sessions": 0}, "--sessions"),
        ({"seed": -1}, "--seed"),
        ({"threads": 0}, "--threads"),
    ],
)
def test_an_impossible_option_is_refused_with_its_cause(options, cause):
    with pytest.raises(Refusal, match=cause):
        simulate("martingale", **options)


@pytest.mark.parametrize("exact", [True, False])
def test_a_system_that_aims_needs_something_to_aim_at(exact):
    with pytest.raises(Refusal, match="needs --goal"):
        simulate("bold", exact=exact)
    with pytest.raises(Refusal, match="gains on no pocket"):
        simulate("bold", goal=200, on="1 on red; 1 on black", exact=exact)


def test_a_misspelt_option_is_not_ignored():
    with pytest.raises(TypeError, match="bank_roll"):
        simulate("flat", bank_roll=5)


def test_a_float_that_misses_a_whole_cent_only_by_rounding_is_an_amount():
    plan = plan_of("flat", bankroll=0.1 + 0.2 + 10, goal=200 * 1.1)
    assert (plan.bankroll, plan.goal) == (1030, 22000)
