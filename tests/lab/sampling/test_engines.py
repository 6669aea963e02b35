from dataclasses import replace
from itertools import count, islice, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.lab import simulate
from croupier.lab.play.draws import draws
from croupier.lab.play.session import Player
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.sampling.engines import Engine, GeneralEngine, TableEngine, WalkingEngine
from croupier.lab.systems.steps import read_steps
from croupier.rules.wheel import is_zero
from tests.examples import examples
from tests.lab.evenings import evenings, options_of, plan_of, played_compiled, played_in_python
from tests.lab.gambler import play_at_a_table


def session_with_two_zeros(wheel, seed):
    """Left to chance, few sessions would put a second zero on a stake in prison."""
    openings = (list(islice(draws(wheel, seed, session), 8)) for session in count())
    return next(nth for nth, spins in enumerate(openings) if any(all(map(is_zero, pair)) for pair in pairwise(spins)))


@pytest.mark.exhaustive
@examples(150)
@given(evenings(), st.integers(0, 2**64 - 1), st.booleans())
def test_the_compiled_kernel_agrees_with_a_real_table_to_the_cent_and_with_python_in_all(evening, seed, zeros):
    # Making the engine takes longer than either check, so they share it.
    engine = engine_for(plan_of(evening.system, **options_of(evening)), evening.spins)
    session = session_with_two_zeros(evening.house.wheel, seed) if zeros and evening.house.wheel.zeros else 0
    in_python = played_in_python(engine.plan, seed, 25, evening.spins, session)
    np.testing.assert_array_equal(played_compiled(engine, seed, 25, evening.spins, session), in_python)
    quick = Engine(Player(engine.plan, quick=True))
    np.testing.assert_array_equal(quick.play(seed, session, 25, evening.spins)[:7], in_python)
    np.testing.assert_array_equal(engine.extremes(seed, 9, evening.spins), quick.extremes(seed, 9, evening.spins))

    if engine.plan.outcomes.lucky:
        return  # A table draws its own lucky numbers. test_replaying.py holds Python to one on those.
    short = replace(evening, spins=min(evening.spins, 60))
    final, spins, staked = played_compiled(engine, seed, 1, short.spins, session)[:3, 0]
    assert (final, spins, staked) == play_at_a_table(short, draws(evening.house.wheel, seed, session))


@pytest.mark.parametrize("spins", range(1, 10))
@pytest.mark.parametrize("when_short", ["stop", "all-in"])
def test_a_session_can_end_anywhere_within_a_row_of_several_spins(spins, when_short):
    plan = plan_of("martingale", bankroll=7, goal=9, max_bet=4, when_short=when_short)
    engine = engine_for(plan, spins)
    assert isinstance(engine, TableEngine)
    np.testing.assert_array_equal(engine.begin(1, 0, 200, spins), played_in_python(plan, 1, 200, spins))


@pytest.mark.parametrize("on_zero", ["half", "prison"])
def test_a_graph_goes_all_in_as_python_does(on_zero):
    steps = read_steps("mine", {"step": [{"bet": "1 on red"}, {"bet": "3 on latest dozen; 2 on odd; 4 on 17"}]})
    plan = plan_of(steps, bankroll=25, unit=2, when_short="all-in", on_zero=on_zero)
    engine = engine_for(plan, 60)
    assert isinstance(engine, WalkingEngine)
    np.testing.assert_array_equal(played_compiled(engine, 1, 200, 60), played_in_python(plan, 1, 200, 60))


@pytest.mark.exhaustive
def test_a_long_line_is_compiled_too():
    engine = engine_for(plan_of("labouchere", line=[1, 2] * 10, bankroll=500), 300)
    assert isinstance(engine, GeneralEngine)
    np.testing.assert_array_equal(engine.begin(1, 0, 20, 300), played_in_python(engine.plan, 1, 20, 300))


@pytest.mark.exhaustive
def test_a_line_that_outgrows_the_compiled_code_is_played_in_python():
    result = simulate("labouchere", line=[1] * 9_999, bankroll=10_000, sessions=20, seed=1)
    assert float(result.trace(19)[-1].bankroll) == result.sample(20)["final"][19]
