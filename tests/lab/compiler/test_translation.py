import itertools
import math
import statistics
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

from croupier.lab import System
from croupier.lab.compiler.translator.translation import translation_of
from croupier.lab.play.session import Player
from croupier.lab.sampling.choosing import engine_for, obstacle_to
from croupier.lab.sampling.engines import Engine, GeneralEngine
from tests.lab.compiler.engines import compare
from tests.lab.compiler.kinds import KINDS
from tests.lab.evenings import plan_of

DRAFTS = sorted((Path(__file__).parents[3] / "benchmarks" / "drafts").glob("*.py"))
PRIMES = [2, 3, 5, 7]


def triangle(count):
    total = 0
    for number in range(1, count + 1):
        if number == 3:
            continue
        total += number
    return total


class Arithmetic(System):
    a = -7
    b = 3

    def stake(self, table):
        return 1 + (abs(self.a) + PRIMES[-(self.b % 4)] + triangle(self.b % 5)) % 9

    def won(self, table, wager):
        self.a, self.b = (self.b - wager.net) // 7 % -50, (self.a >> 1) + (self.b & 6 | 1) ** 2
        self.b = (self.a and self.b) or 4

    def lost(self, table, wager):
        steps: int = 0
        while self.a < 0 < 5 - steps:
            self.a, steps = self.a + 3, steps + 1
        self.a = -(self.a << 2 ^ steps) % 61 - 30
        self.b += (self.b in (1, 4, 9)) + (not self.a) - int(self.a > self.b)


class Lists(System):
    first = [3, 1, 2]
    second = []

    def stake(self, table):
        return 1 + (sum(self.first) + len(self.second) + (self.second[-1] if self.second else 0)) % 7

    def won(self, table, wager):
        self.first[-1] += 1
        self.second = self.second[-3:-1]
        if len(self.first) > 3:
            self.first.pop()
            del self.first[0]
        elif len(self.first) == 2:
            self.first = [self.first[1], 5, self.first[0]]

    def lost(self, table, wager):
        self.first.append(wager.units)
        self.second += [len(self.second), self.first[1]]
        if len(self.second) > 8:
            self.second.pop(0)


class Huge(System):
    """Passes 64 bits at its fifth loss."""

    number = 1

    def stake(self, table):
        return 1 + self.number % 7

    def lost(self, table, wager):
        self.number *= 10_007


class Lowest(System):
    """The one division that overflows."""

    number = -(2**61)

    def stake(self, table):
        return 1 + 4 * self.number // -1 % 5


PAIRS = {1: (2, 3), 4: (5, 6)}


class Sequences(System):
    """Every result goes into the digest, which decides the stakes."""

    seen = [5, 1]
    digest = 0
    _WEIGHTS = (3, 1, 4)

    @property
    def _size(self):
        return len(self.seen)

    def _note(self, *, numbers):
        for number in numbers:
            self.digest = (31 * self.digest + number) % 1_000_003

    def stake(self, table):
        return 1 + self.digest % 9

    def saw(self, table, spin):
        n, seen = spin.number, self.seen
        seen.insert(n % 5 - 2, n)
        low, high, step = n % 7 - 3, n % 11 - 5, (-2, -1, 1, 3)[n % 4]
        self._note(numbers=seen[low:high:step] + seen[::step] + seen[low::step] + seen[:high:step])
        self._note(numbers=[*range(low, high, step), *divmod(low, step), self._size, *self._WEIGHTS])
        self._note(numbers=sorted(seen, key=lambda each: each % 3, reverse=n > 18)[:3])
        self._note(
            numbers=(min(seen, key=seen.count), max([], default=n), next((each for each in seen if each > n), -1))
        )
        self._note(numbers=[a * b for a in seen[:2] for b in PAIRS.get(n % 5, (7,)) if a != b] * (n % 3))
        self._note(numbers=[seen[:2] == [5, 1], (n, 2) < (17, n), any(seen[3:]), len({each % 4 for each in seen})])
        first, *middle, last = [n, *seen]
        self._note(numbers=[first, *middle, last, int(low / step), math.floor(low / step), math.ceil(high / step)])
        self.digest += spin.hit("dozen %d" % (1 + n % 3)) + spin.hit("{}/{}".format(1 + n % 9, 4 + n % 9))  # noqa: UP031, UP032
        best = None
        for each in seen:
            if (rest := each % 6) == 5:
                break
            best = rest if best is None else max(best, rest)
        else:
            seen.reverse()
        match n % 4:
            case 0 | 1 if best:
                self.digest += best
            case 2:
                self.digest += "/".join(str(each) for each in seen[:2]) == "5/1"
            case _:
                seen[0], seen[-1] = seen[-1], seen[0]
        if len(seen) > 6:
            del seen[1:4]


def engines(system):
    plan = plan_of(system, house="european", bankroll=1000)
    assert obstacle_to(plan) is None
    return GeneralEngine(Player(plan)), Engine(Player(plan))


@pytest.mark.parametrize("system", [Arithmetic, Lists])
def test_compiled_code_means_what_python_means(system):
    compiled, python = engines(system)
    np.testing.assert_array_equal(compiled.begin(1, 0, 50, 100), python.play(1, 0, 50, 100)[:-1])


def test_a_number_past_64_bits_never_wraps_around():
    compiled, python = engines(Huge)
    np.testing.assert_array_equal(compiled.play(1, 0, 50, 10)[:-1], python.play(1, 0, 50, 10)[:-1])


@pytest.mark.exhaustive
@pytest.mark.parametrize("system", [*KINDS, Sequences])
def test_what_people_write_is_compiled_and_means_what_python_means(system):
    compiled, python = engines(system)
    played = compiled.begin(1, 0, 20, 100)
    np.testing.assert_array_equal(played, python.play(1, 0, 20, 100)[: len(played)])
    assert played[2].all()


@pytest.mark.parametrize("system", KINDS)
def test_what_people_write_is_translated(system):
    assert obstacle_to(plan_of(system)) is None


@pytest.mark.exhaustive
def test_the_lowest_number_divided_by_minus_one_is_what_python_makes_it():
    compiled, _ = engines(Lowest)
    assert compiled.play(1, 0, 1, 1).staked.tolist() == [100 * (1 + 2**63 % 5)]


@pytest.mark.exhaustive
@pytest.mark.parametrize("draft", DRAFTS, ids=lambda path: path.stem)
def test_a_first_draft_is_compiled_and_plays_as_in_python(draft):
    plan = plan_of(str(draft), house="european", bankroll=2000)
    assert obstacle_to(plan) is None
    assert compare(plan, 10, 100, optimised=True) == {"played": 10}


class Hoarder(System):
    """Makes megabytes of garbage, around lists that several names share and a dict that grows."""

    def __init__(self):
        self.shared = [0]
        self.rows = [self.shared, self.shared, [1]]
        self.by_pair = defaultdict(list)

    def begin(self, table):
        self.shared.append(table.random(9))

    def stake(self, table):
        return 1 + (sum(self.rows[0]) + len(self.by_pair) + len(self.by_pair[1, 1])) % 5

    def saw(self, table, spin):
        self.rows[2] = [spin.number] * 3000
        self.rows[1][0] += self.rows[2][-1]
        self.by_pair[spin.number % 9, self.shared[0] % 9].append(spin.number)
        if spin.number == 0 and self.shared[0] % 9 == 0:
            self.restart()


def test_collecting_garbage_and_restarting_keep_what_names_share():
    assert compare(plan_of(Hoarder, bankroll=100_000), 1, 1000) == {"played": 1}


class Unfit(System):
    seen = {1}

    def stake(self, table):
        pairs = zip("ab", "cd", strict=True)
        return len(list(pairs))

    def saw(self, table, spin):
        if math.gamma(2) > 1:
            self.seen = {next(iter(self.seen))}


def test_one_warning_gives_every_reason():
    reasons = obstacle_to(plan_of(Unfit)).details["reasons"]
    first = Unfit.stake.__code__.co_firstlineno
    assert [(each.details["line"] - first, each.details["why"].code) for each in reasons] == [
        (1, "compiler.why.iterator"),
        (5, "compiler.why.construct"),
        (6, "compiler.why.set_order"),
    ]


class Borrowing(System):
    past = (0,)

    def stake(self, table):
        runs = [len(list(run)) for _, run in itertools.groupby(self.past)]
        usual = statistics.mean(runs)
        totals = list(itertools.accumulate(runs))
        return max(round(usual), len(totals))


def test_a_reason_is_given_even_if_its_line_depends_on_an_earlier_one():
    reasons = obstacle_to(plan_of(Borrowing)).details["reasons"]
    first = Borrowing.stake.__code__.co_firstlineno
    assert [each.details["line"] - first for each in reasons] == [1, 2, 3]


def test_other_starting_values_need_no_new_compiling():
    system = plan_of(Sequences).system
    usual, other = translation_of(system), translation_of(system.with_settings({"digest": 7, "seen": [1, 2, 3]}))
    assert usual.source == other.source
    assert usual.pool != other.pool


class Wordy(System):
    """Its text never repeats."""

    past = ""

    def stake(self, table):
        return 1 + self.past.count("1") % 3

    def saw(self, table, spin):
        self.past += f"{spin.number} "


@pytest.mark.exhaustive
def test_a_text_that_outgrows_the_kernel_is_left_to_python():
    compiled, python = engines(Wordy)
    np.testing.assert_array_equal(compiled.play(1, 0, 2, 100)[:7], python.play(1, 0, 2, 100)[:7])
    assert compiled.in_python == 2
    assert "keeps growing" in engine_for(plan_of(Wordy, bankroll=1000), 100).warning


class EachOfASet(System):
    def bets(self, table):
        for number in {33, 8, 1, table.bankroll // 100 % 37}:
            yield 2, number


def test_bets_from_a_set_are_left_to_python_only_when_their_order_decides_which_are_placed():
    assert compare(plan_of(EachOfASet, bankroll=21), 20, 5) == {"played": 20}
    assert compare(plan_of(EachOfASet, bankroll=21, when_short="all-in"), 20, 5)["left"]


@dataclass
class Times:
    factor: int

    def __call__(self, units):
        return self.factor * units


TWICE = Times(2)


class CallsAnObject(System):
    def stake(self, table):
        return TWICE(table.bankroll % 3)


def test_a_call_of_an_object_that_cannot_be_hashed_is_declined():
    (reason,) = obstacle_to(plan_of(CallsAnObject)).details["reasons"]
    assert reason.details["why"].code == "compiler.why.construct"
