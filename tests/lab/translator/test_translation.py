import numpy as np
import pytest

from croupier.lab import System
from croupier.lab.play.session import Player
from croupier.lab.sampling.engines import Engine, GeneralEngine
from tests.lab.evenings import plan_of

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
    first = [3, 1, 2]  # noqa: RUF012
    second = []  # noqa: RUF012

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


def engines(system):
    plan = plan_of(system, house="european", bankroll=1000)
    assert plan.translation.obstacle is None
    return GeneralEngine(Player(plan)), Engine(Player(plan))


@pytest.mark.parametrize("system", [Arithmetic, Lists])
def test_compiled_code_means_what_python_means(system):
    compiled, python = engines(system)
    np.testing.assert_array_equal(compiled.begin(1, 0, 50, 100), python.play(1, 0, 50, 100)[:-1])


def test_a_number_past_64_bits_never_wraps_around():
    compiled, python = engines(Huge)
    np.testing.assert_array_equal(compiled.play(1, 0, 50, 10)[:-1], python.play(1, 0, 50, 10)[:-1])
