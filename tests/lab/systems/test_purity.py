import math
import random
import time
from collections import Counter, namedtuple
from functools import lru_cache
from itertools import count
from random import choice

import numpy as np
import pytest

from croupier import Refusal
from croupier.lab import simulate
from croupier.lab.exact import transitions
from croupier.lab.systems.loading import load_system

SOURCE = """from croupier.lab import System
from tests.lab.systems.test_purity import Counter, choice, count, lru_cache, math, namedtuple, np, random, time
Pair = namedtuple("Pair", "a b")
SEEN, TICKS, RNG, calls = [], count(), random.Random(1), 0

@lru_cache
def cached(n):
    return n + 1

def clock():
    return time.time()

def tally():
    global calls
    calls += 1

def remember(n, seen=[]):
    seen.append(n)

class Mine(System):
    "The bankroll and the peak are not read here."
    peak = 0
    def begin(self, table):
        self.target = table.bankroll + table.peak
    def stake(self, table):
        return 1
    def saw(self, table, spin):
        {}
"""
IMPORTED = (Counter, choice, count, lru_cache, math, namedtuple, np, random, time)


@pytest.fixture
def system(tmp_path):
    def saved(line):
        (tmp_path / "mine.py").write_text(SOURCE.format(line))
        return tmp_path / "mine.py"

    return saved


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        ("math.ceil(cached(len(SEEN)) * 0.5), Counter(sorted([2, 1], key=lambda n: -n))", None),
        ("from collections import deque", None),
        ("Pair(1, 2)._replace(a=3)", None),
        ("random.random()", "random"),
        ("choice([1, 2])", "choice"),
        ("RNG.random()", "RNG"),
        ("next(TICKS)", "TICKS"),
        ("clock()", "time"),
        ("tally()", "calls"),
        ("[print(n) for n in SEEN]", "print"),
        ("import os", "os"),
        ("self.__class__.peak = 1", "__class__"),
    ],
)
def test_a_system_is_pure_only_if_all_that_it_can_reach_is(system, line, doubt):
    traits = load_system(system(line)).traits
    assert (traits.pure, traits.doubt) == (not doubt, doubt)


@pytest.mark.parametrize(
    ("line", "reads"),
    [
        ("self.peak = self.peak + 1", (False, False, False)),
        ("x = table.bankroll > table.peak", (False, True, False)),
        ("x = table.peak - table.bankroll", (False, True, True)),
        ("x = table.bankroll > table.opening", (True, False, False)),
        ("x = table.peak", (True, True, True)),
        ("x = '{0.bankroll}'.format(table)", (True, False, False)),
        ("x = getattr(table, 'bank' + str(spin.number))", (True, True, True)),
    ],
)
def test_what_a_system_reads_of_the_money_is_found(system, line, reads):
    traits = load_system(system(line)).traits
    assert (traits.reads_bankroll, traits.reads_peak, traits.measures_peak) == reads


@pytest.mark.parametrize(
    "line",
    [
        "SEEN.append(1); self.peak = len(SEEN)",
        "remember(1); self.peak += 1",
        "Mine.peak += 1",
        "cached.__wrapped__.calls = 1",
    ],
)
def test_the_answers_of_a_system_that_changes_something_outside_its_state_are_not_remembered(system, line):
    (warning,) = simulate(system(line), spins=3, sessions=20, seed=1).warnings
    assert "plain Python" in warning


def test_a_class_that_has_no_module_and_no_source_is_scanned_too():
    names = {}
    exec(SOURCE.format("x = table.bankroll > table.peak"), names)
    traits = load_system(names["Mine"]).traits
    assert (traits.pure, traits.reads_bankroll, traits.reads_peak) == (True, True, True)


def test_a_change_outside_the_state_is_seen_even_in_a_state_that_few_sessions_reach(system):
    rare = system("self.peak = self.peak + 1 if spin.number == 17 else 0; self.peak == 4 and SEEN.append(1)")
    assert "plain Python" in simulate(rare, spins=5, sessions=20, seed=1).warnings[0]
    assert simulate(rare, spins=5, exact=True).mean_staked == pytest.approx(5)


def test_a_system_that_cannot_be_translated_is_solved_as_far_as_one_that_can(system, monkeypatch):
    monkeypatch.setattr(transitions, "MOST_QUESTIONS", 200)
    pure = system("self.peak = int(math.lgamma(1.0))")
    assert simulate(pure, spins=90, exact=True).mean_staked == pytest.approx(90)
    with pytest.raises(Refusal, match=r"too many states.*It uses np, so it may not always give the same answer"):
        simulate(system("self.peak = int(np.log(1.0))"), spins=90, exact=True)
