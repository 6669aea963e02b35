import numpy as np
import pytest

from croupier import Refusal
from croupier.lab import System, replay, replaying, simulate
from croupier.lab.sampling import choosing, engines, running
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.sampling.engines import GeneralEngine, TableEngine, WalkingEngine
from croupier.lab.sampling.processes import Processes
from tests.lab.evenings import plan_of, played_compiled, played_in_python


class Wanderer(System):
    """Its states have no end, it reads the bankroll, and its pockets fall into more kinds as it goes."""

    def __init__(self):
        self.bet, self.losses = "red", 0.0

    def bets(self, table):
        yield 1 + self.losses, self.bet

    def saw(self, table, spin):
        self.losses = self.losses + 1 if spin.net < 0 and table.bankroll < table.opening else 0.0
        self.bet = "red" if self.losses < 2 else "dozen 1" if spin.hit("odd") else "column 2"


class Slow(System):
    """NumPy keeps it in plain Python."""

    units = 1

    def stake(self, table):
        return self.units

    def lost(self, table, wager):
        self.units = np.int64(wager.units) % 5 + 1


def test_a_fast_engine_that_differs_from_python_is_not_used(monkeypatch):
    right, run = simulate("martingale", sessions=300, spins=20, seed=1), TableEngine._run

    def faulty(engine, batch, *others):
        run(engine, batch, *others)
        batch[0] += 1

    monkeypatch.setattr(TableEngine, "_run", faulty)
    checked = simulate("martingale", sessions=300, spins=20, seed=1)
    assert (checked.mean_final, checked.percentiles) == (right.mean_final, right.percentiles)
    assert checked.sample(300)["final"].mean() == pytest.approx(right.mean_final)
    assert "the fast engine played session 0 differently" in " ".join(str(checked).split())


@pytest.mark.exhaustive
def test_a_replay_checks_its_compiled_engine_too(monkeypatch):
    spins, right = [1, 2, 4, 0] * 50, GeneralEngine.replay
    expected = replay("martingale", spins).final
    monkeypatch.setattr(replaying, "MOST_IN_PYTHON", 0)
    monkeypatch.setattr(GeneralEngine, "replay", lambda *given: [each._replace(final=1) for each in right(*given)])
    assert replay("martingale", spins).final == expected


@pytest.mark.parametrize("when_short", ["stop", "all-in"])
def test_the_graph_grows_as_sessions_need_it(when_short):
    plan = plan_of(Wanderer, bankroll=12, when_short=when_short)
    engine = engine_for(plan, 15, sessions=1)
    assert isinstance(engine, WalkingEngine)
    np.testing.assert_array_equal(played_compiled(engine, 5, 150, 15), played_in_python(plan, 5, 150, 15))


def test_sessions_beyond_the_bound_on_the_graph_are_played_in_python(monkeypatch):
    plan = plan_of(Wanderer, bankroll=500)
    engine = engine_for(plan, 40, sessions=1)
    monkeypatch.setattr(engines, "MOST_WORK", 0)
    np.testing.assert_array_equal(engine.play(5, 0, 40, 40), played_in_python(plan, 5, 40, 40))
    assert engine.in_python


def test_in_a_comparison_an_error_names_its_system():
    for exact in (True, False):
        with pytest.raises(Refusal, match=r"^bold: This system plays toward a goal"):
            simulate(["flat", "bold"], exact=exact, spins=2)
    with pytest.raises(Refusal, match=r"^bold: "):
        replay(["bold", "flat"], [1, 2])


@pytest.mark.exhaustive
def test_plain_python_uses_other_processes_and_gives_the_same_figures(monkeypatch):
    monkeypatch.setattr(choosing, "CHECK_SECONDS", 0)
    alone = simulate(Slow, sessions=2_000, seed=1, threads=1)
    monkeypatch.setattr(running, "_JUDGED_AFTER", 0)
    monkeypatch.setattr(running, "_WORTH_PROCESSES", 0)
    monkeypatch.setattr(Processes, "can_play", lambda self, plan: not self._started[plan].exception())
    elsewhere, play = [], Processes.play
    monkeypatch.setattr(Processes, "play", lambda *given: elsewhere.append(played := play(*given)) or played)
    shared = simulate(Slow, sessions=2_000, seed=1, threads=2)
    assert sum(map(len, elsewhere)) > 1_500
    assert (shared.mean_final, shared.percentiles) == (alone.mean_final, alone.percentiles)
