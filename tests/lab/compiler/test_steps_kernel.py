"""Steps files that the random ones are too small to stand for, and the engine that each kind of file gets."""

import numpy as np
import pytest

from croupier.lab.play.session import Player
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.sampling.engines import GeneralEngine, WalkingEngine
from croupier.lab.systems.steps import read_steps
from tests.lab.evenings import plan_of, played_compiled, played_in_python

NUMBERS, SPLITS = [str(n) for n in range(37)], [f"{n}/{n + 3}" for n in range(1, 34)]


def slip(names, units=lambda nth: 1):
    return "; ".join(f"{units(nth)} on {name}" for nth, name in enumerate(names))


def dropping(*slips):
    return [{"bet": each, "won": "next, drop winners", "lost": "next, drop winners, level +1"} for each in slips]


LARGE = {
    "more positions than one word has bits": dropping(slip(NUMBERS + SPLITS), slip([*SPLITS[::-1], "red", "odd"])),
    "more clusters than may have rows": dropping(*(slip(NUMBERS, lambda nth, k=k: 1 + nth % k) for k in range(2, 8))),
    "a level at its highest": [{"bet": "1 on red", "lost": "level *1000", "won": "level -999999998"}],
    "a window longer than the stretch of spins that is drawn": [
        {"bet": "1 each on hottest 11 streets in 150; 1 each on coldest 37 numbers in 1", "won": "same"}
    ],
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("steps", LARGE.values(), ids=LARGE)
def test_the_kernel_plays_a_large_file_as_python_does(steps):
    plan = plan_of(read_steps("large", {"step": steps}), house="european", bankroll=100_000)
    np.testing.assert_array_equal(
        played_compiled(GeneralEngine(Player(plan)), 1, 6, 200), played_in_python(plan, 1, 6, 200)
    )


@pytest.mark.parametrize("condition", ["new-high", "recovered", "ahead", "not behind"])
def test_a_level_that_restarts_at_one_mark_needs_no_node_for_each_bankroll(condition):
    step = {"bet": "1 on red; 1 on dozen 1", "rules": [{"if": condition, "then": "restart"}], "lost": "level +1"}
    plan = plan_of(read_steps("level", {"step": [step | {"won": "same"}]}), house="european", bankroll=1000)
    engine = engine_for(plan, 15, sessions=1, share=0)
    assert isinstance(engine, WalkingEngine)
    assert engine.walk.graph.blind
    np.testing.assert_array_equal(played_compiled(engine, 1, 60, 15), played_in_python(plan, 1, 60, 15))
