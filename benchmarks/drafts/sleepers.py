from collections import defaultdict

from croupier.lab import System

GROUPS = [f"{kind} {n}" for kind in ("dozen", "column") for n in (1, 2, 3)]


def fibonacci(n):
    a, b = 1, 1
    for _ in range(n):
        a, b = b, a + b
    return a


class Sleepers(System):
    """Once a dozen or a column has slept for five spins, chase the longest sleeper with Fibonacci stakes."""

    def __init__(self):
        self.asleep = defaultdict(int)
        self.target = None
        self.step = 0

    def bets(self, table):
        if self.target:
            yield fibonacci(self.step), self.target

    def won(self, table, wager):
        self.target, self.step = None, 0

    def lost(self, table, wager):
        self.step += 1
        if self.step > 10:
            self.stop()

    def saw(self, table, spin):
        for group in GROUPS:
            self.asleep[group] = 0 if spin.hit(group) else self.asleep[group] + 1
        if self.target is None:
            longest = max(self.asleep, key=self.asleep.get)
            if self.asleep[longest] >= 5:
                self.target = longest
