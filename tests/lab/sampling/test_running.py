import signal
import threading
from concurrent.futures import Future
from dataclasses import fields
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.lab import System, simulate
from croupier.lab.figures import Figures
from croupier.lab.play.plan import make_plans
from croupier.lab.play.session import Player
from croupier.lab.sampling import choosing, progress, tally
from croupier.lab.sampling.engines import GeneralEngine
from croupier.lab.sampling.tally import Counts, Sums
from tests.examples import slow
from tests.lab.ctrl_c import press_ctrl_c

OF_THE_RUN = ("seconds", "interrupted")


def figures(result):
    return {field.name: getattr(result, field.name) for field in fields(Figures) if field.name not in OF_THE_RUN}


@pytest.mark.parametrize("system", ["martingale", slow("labouchere")])
def test_one_seed_gives_one_answer_on_any_number_of_threads(system):
    one, *others = (simulate(system, sessions=150_000, spins=20, seed=3, threads=threads) for threads in (1, 2, 7))
    for other in others:
        np.testing.assert_equal(figures(other), figures(one))
    assert simulate(system, sessions=150_000, spins=20, seed=4).mean_final != one.mean_final


def test_the_figures_are_those_of_the_sessions():
    result = simulate("dalembert", on="dozen 1", bankroll=400, goal=900, spins=90, max_bet=15, sessions=30_000, seed=1)
    each = result.sample(30_000)
    assert result.total_spins == each["spins"].sum()
    assert (result.mean_final, result.mean_staked) == pytest.approx((each["final"].mean(), each["staked"].mean()))
    assert result.sd_final == pytest.approx(each["final"].std(ddof=1))
    assert (result.p_ruin, result.p_goal) == ((each["ending"] == "ruin").mean(), (each["ending"] == "goal").mean())
    assert (result.p_ahead, result.p_maximum) == ((each["final"] > 400).mean(), each["hit_maximum"].mean())
    for name, ranks in result.percentiles.items():
        if name in each:
            assert list(ranks.values()) == np.percentile(each[name], list(ranks), method="inverted_cdf").tolist()
    assert float(result.trace(7)[-1].bankroll) == each["final"][7]


@pytest.mark.exhaustive
def test_intervals_hold_the_true_figure_about_19_times_in_20(monkeypatch):
    monkeypatch.setattr(choosing, "CHECK_SECONDS", 0)
    options = {"bankroll": 30, "spins": 30, "max_bet": 8}
    truth = simulate("martingale", exact=True, **options)
    runs = [simulate("martingale", sessions=1_000, seed=seed, threads=1, **options) for seed in range(200)]
    for key in ("mean_final", "sd_final", "mean_spins", "mean_staked", "p_ruin", "p_ahead", "p_maximum"):
        held = sum(run.intervals[key][0] <= getattr(truth, key) <= run.intervals[key][1] for run in runs)
        assert held >= 180, key
    for rank, value in truth.percentiles["final"].items():
        bounds = [run.intervals["percentiles"]["final"][rank] for run in runs]
        assert sum(low <= value <= high for low, high in bounds) >= 180


def test_what_never_happened_is_not_called_impossible():
    low, high = simulate("flat", bankroll=1000, spins=5, sessions=100, seed=1).intervals["p_ruin"]
    assert low == 0
    assert high == pytest.approx(0.037, abs=0.001)


@pytest.mark.parametrize("threads", [1, 3])
def test_ctrl_c_reports_the_sessions_that_every_system_finished(monkeypatch, threads):
    press_ctrl_c(monkeypatch, at_batch=5)
    flat, paroli = simulate(["flat", "paroli"], sessions=10**9, seed=1, threads=threads)
    assert flat.interrupted
    assert 0 < flat.sessions == paroli.sessions < 10**9
    assert "Stopped early" in str(flat)
    np.testing.assert_equal(figures(flat), figures(simulate("flat", sessions=flat.sessions, seed=1)))


def test_a_long_run_shows_progress_on_standard_error(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_FIRST_WORD", 0)
    simulate("flat", sessions=1_000, progress=False)
    assert capsys.readouterr() == ("", "")
    simulate("flat", sessions=1_000)
    out, err = capsys.readouterr()
    assert (out, err[:27]) == ("", "Played 1 of 1,000 sessions.")


def test_counts_stay_bounded_and_do_not_depend_on_batching():
    values = np.random.default_rng(1).integers(0, 10**7, 3 * tally.MOST_VALUES)
    whole, pieces = Counts().adding(values, np.ones_like(values)), Counts()
    for piece in np.array_split(values, 5):
        pieces = pieces.adding(piece, np.ones_like(piece))
    assert (whole.grain, whole.counts.sum()) == (1000, len(values))
    np.testing.assert_equal(vars(pieces), vars(whole))


def test_percentiles_that_are_rounded_down_say_so(monkeypatch):
    assert simulate("flat", sessions=1_000, seed=1).warnings == ()
    monkeypatch.setattr(tally, "MOST_VALUES", 30)
    (warning,) = simulate("flat", sessions=1_000, seed=1).warnings
    assert warning.endswith("rounded down, by under 10.")


@given(st.lists(st.integers(0, 2**55), min_size=1))
def test_sums_never_overflow(values):
    expected = Sums(sum(values), sum(value**2 for value in values))
    assert Sums().adding(np.array(values)) == expected
    assert Sums().adding(*np.unique(values, return_counts=True)) == expected


class Laborious(System):
    number = 1

    def stake(self, table):
        return 1 + self.number % 2 + (table.bankroll < 0)

    def saw(self, table, spin):
        for _ in range(20_000):
            self.number = (self.number * 7 + 1) % 1_000_003


@pytest.fixture
def _ctrl_c_heard():
    """A shell starts its background jobs with Ctrl-C ignored, and the tests may be one."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.exhaustive
@pytest.mark.usefixtures("_ctrl_c_heard")
@pytest.mark.timeout(60, method="thread")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_ends_a_compiled_session_that_would_take_hours(threads):
    options = {"house": "no-zero", "bankroll": 10**9, "threads": threads, "progress": False}
    simulate(Laborious, spins=1, sessions=1, **options)
    threading.Timer(1, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        simulate(Laborious, spins=10**8, **options)


def test_an_engine_still_plays_compiled_after_ctrl_c_on_one_thread(monkeypatch):
    (plan,) = make_plans(["labouchere"])
    engine = GeneralEngine(Player(plan), optimised=False)
    with monkeypatch.context() as pressed:
        pressed.setattr(Future, "result", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            engine.play(1, 0, 10, 10)
    engine.play(1, 0, 10, 10)
    assert engine.in_python == 0


def test_without_numba_the_figures_are_the_same_from_plain_python(monkeypatch):
    compiled = simulate("martingale", sessions=200, stop_loss=30, seed=1)
    monkeypatch.setattr(choosing, "can_compile", lambda: False)
    plain = simulate("martingale", sessions=200, stop_loss=30, seed=1)
    assert plain.warnings == ("martingale ran in plain Python because Numba is not installed.",)
    np.testing.assert_equal(figures(plain) | {"warnings": ()}, figures(compiled))


def test_short_sessions_that_are_counted_together_give_the_figures_of_each():
    result = simulate("bold", house="european", bankroll=10, goal=11, sessions=20_000, seed=1)
    each = result.sample(20_000)
    assert (result.total_spins, result.p_goal) == (each["spins"].sum(), (each["ending"] == "goal").mean())
    assert (result.mean_staked, result.sd_final) == pytest.approx((each["staked"].mean(), each["final"].std(ddof=1)))
