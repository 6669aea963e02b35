"""System files in ordinary Python: any plain state, `__init__`, `begin`, helpers and `set`."""

import random
from collections import Counter, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier import Refusal
from croupier.lab import System, simulate
from croupier.lab.systems.freezing import Snapshot, freeze, thaw
from croupier.lab.systems.loading import load_system
from tests.examples import examples
from tests.lab.evenings import traced

Pair = namedtuple("Pair", "first second")
START = [1, 2]


class Phase(Enum):
    WAITING = 1
    BETTING = 2


@dataclass
class Series:
    losses: list = field(default_factory=list)


keys = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=3) | st.fractions()
values = st.recursive(
    keys | st.sets(st.integers(0, 5)) | st.frozensets(st.integers(0, 5)) | st.sampled_from(Phase),
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.tuples(inner, inner),
        st.builds(Pair, inner, inner),
        st.builds(Series, inner),
        st.builds(deque, st.lists(inner, max_size=3), st.none() | st.just(2)),
        st.builds(Counter, st.lists(keys, max_size=3)),
        st.builds(defaultdict, st.just(list), st.dictionaries(keys, inner, max_size=2)),
        st.dictionaries(keys, inner, max_size=3),
    ),
    max_leaves=8,
)


@examples(25)
@given(values)
def test_a_state_comes_back_from_freezing_with_its_values_types_and_order(value):
    frozen = freeze({"value": value})
    assert hash(frozen) == hash(freeze(thaw(frozen)))
    for copy in (thaw(frozen), Snapshot({"value": value}).copy()):
        assert repr(copy) == repr({"value": value})


def test_one_list_under_two_names_is_not_the_same_state_as_two_equal_lists():
    row = [0]
    assert freeze({"rows": [row, row]}) != freeze({"rows": [[0], [0]]})
    copy = Snapshot({"rows": [row, row], "last": row}).copy()
    copy["last"].append(1)
    assert (copy["rows"], row) == ([[0, 1], [0, 1]], [0])


class Rich(System):
    """Every kind of value, and helpers of every kind."""

    colour = None
    share = Fraction(1, 2)
    recent = deque(maxlen=2)
    _phase = Phase.WAITING

    def __init__(self):
        super().__init__()
        self.tries, self.series = 3, Series()

    def begin(self, table):
        self.target = table.opening + 2.5 * table.unit * self.tries

    @property
    def units(self):
        return self.doubled(len(self.series.losses)) * self.share

    @staticmethod
    def doubled(times):
        return 2.0 ** (times + 1)

    def bets(self, table):
        return [(self.units, self.colour)] if self._phase is Phase.BETTING else None

    def lost(self, table, wager):
        self.series.losses.append(wager)

    def saw(self, table, spin):
        self.recent.append("red" if spin.hit("red") else "black")
        if spin.net > 0 or len(self.series.losses) == self.tries:
            self.restart()
        elif len(set(self.recent)) == 1 and len(self.recent) == 2:
            self.colour, self._phase = self.recent[0], Phase.BETTING
        if table.bankroll >= self.target:
            self.stop()


def test_any_plain_value_can_be_state():
    spins = traced(Rich, [1, 3, 2, 4, 1, 6, 2, 4, 2])
    assert [spin.slip for spin in spins] == [
        *("", "", "1 on red", "2 on red", "4 on black"),
        *("", "", "1 on black", ""),
    ]
    assert spins[1].state == "colour red, share 1/2, recent red red, tries 3, series Series(losses=[]), target 10750.0"


def test_such_a_system_is_solved_and_sampled_alike_with_no_warning():
    exact, sampled = (simulate(Rich, spins=8, exact=exact, seed=1, sessions=20_000) for exact in (True, False))
    assert sampled.warnings == ()
    assert sampled.p_ahead == pytest.approx(exact.p_ahead, abs=0.015)


def test_the_start_is_what_init_and_set_and_begin_leave_and_restart_calls_none_of_them_again():
    class Counted(System):
        def __init__(self):
            self.units = 1

        def begin(self, table):
            self.units = 10 * self.units + table.random(5)

        def stake(self, table):
            return self.units

        def won(self, table, wager):
            self.restart()

        def lost(self, table, wager):
            self.units += 5

    first, *rest = (spin.stake for spin in traced(Counted, [2, 1] * 4, set={"units": "3"}))
    assert 30 <= first < 35
    assert rest == [first + 5, first] * 3 + [first + 5]


def test_the_state_may_be_called_begin_and_a_helper_restart():
    class Older(System):
        begin = units = 2

        def stake(self, table):
            return self.units

        def restart(self):
            self.begin = self.units = self.begin + 1

        def won(self, table, wager):
            self.restart()

    assert [spin.stake for spin in traced(Older, [1, 1, 1])] == [2, 3, 4]


def test_a_list_from_above_the_class_is_copied_into_the_state():
    class Line(System):
        line = START

        def stake(self, table):
            return sum(self.line)

        def won(self, table, wager):
            self.line = START

        def lost(self, table, wager):
            self.line.append(1)

    assert [spin.stake for spin in traced(Line, [2, 1, 2, 1, 2])] == [3, 4, 3, 4, 3]
    assert simulate(Line, spins=5, exact=True).mean_staked > 15
    assert START == [1, 2]


@pytest.mark.exhaustive
def test_an_init_that_is_random_is_run_for_each_session():
    class Whim(System):
        def __init__(self):
            self.units = random.randint(1, 50)

        def stake(self, table):
            return self.units

    assert len(set(simulate(Whim, spins=1, sessions=50).sample(50)["staked"])) > 5


def test_a_system_that_depends_on_the_order_of_a_set_is_not_solved_as_another():
    class Unordered(System):
        seen = set()

        def bets(self, table):
            yield 1, next(iter(self.seen), "red")

        def saw(self, table, spin):
            # 0 and 8 want the same place in a small set, so their order shows which came first.
            self.seen.symmetric_difference_update({0 if spin.hit("red") else 8})

    with pytest.raises(Refusal, match="order of a set"):
        simulate(Unordered, spins=9, exact=True)


def test_a_dataclass_in_a_file_is_a_system(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from __future__ import annotations\nfrom dataclasses import dataclass, field\n"
        "from croupier.lab import System\n@dataclass\nclass Mine(System):\n"
        "    line: list[int] = field(default_factory=lambda: [2, 3])\n"
        "    def stake(self, table):\n        return sum(self.line)\n"
    )
    assert traced(tmp_path / "mine.py", [1])[0].stake == 5
    assert load_system(tmp_path / "mine.py").traits.pure


@pytest.mark.parametrize(
    ("numbers", "cause"),
    [
        ({"trys": 2}, "Did you mean tries"),
        ({"colour": 2}, "There are share and tries"),
        ({"tries": "many"}, 'tries must be a number, not "many"'),
        ({"tries": "nan"}, "must be a number"),
    ],
)
def test_a_setting_that_cannot_be_made_is_refused(numbers, cause):
    with pytest.raises(Refusal, match=cause):
        simulate(Rich, set=numbers)


def test_in_a_comparison_a_setting_goes_to_the_systems_that_have_it():
    flat, martingale = simulate(["flat", "martingale"], set={"units": 4}, spins=1, exact=True)
    assert (flat.mean_staked, martingale.mean_staked) == pytest.approx((1, 4))
