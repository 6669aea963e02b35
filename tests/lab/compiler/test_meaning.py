"""Python that is easily translated wrongly. Each piece must be declined, or else mean what it means in Python."""

import textwrap

import numpy as np
import pytest

from croupier.lab.play.session import Player
from croupier.lab.sampling.choosing import engine_for
from croupier.lab.sampling.engines import Engine
from tests.lab.evenings import plan_of

SYSTEM = """
from croupier.lab import System

def each_of(items):
    for item in items:
        yield item

class Trap(System):
    last = [1, 2]
    result = 0

    def stake(self, table):
        return 1 + self.result % 7

    def saw(self, table, spin):
        n = spin.number
        self.last = self.last[-3:] + [n % 3]
{}
"""
TRAPS = {
    "a generator that reads the list it extends": """
        found = []
        found.extend(each for each in self.last if each not in found)
        self.result = len(found)""",
    "a zip used twice": """
        pairs = zip(self.last, self.last)
        self.result = len(list(pairs)) + len(list(pairs))""",
    "a generator used twice": """
        items = each_of(self.last)
        self.result = sum(items) + sum(items)""",
    "a generator over a list that its loop changes": """
        items = [n, 1]
        for item in each_of(items):
            self.result += 1
            if len(items) < 4:
                items.append(item)""",
    "the truth of a generator": "self.result = 1 if each_of([]) else 2",
    "a truth value in a text": 'self.result = 1 if f"{n > 0}" == "True" else 2',
    "a tuple against a range": "self.result = 1 if (0, n % 2) == range(2) else 2",
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("trap", TRAPS)
def test_a_trap_is_declined_or_means_what_python_means(trap, tmp_path):
    file = tmp_path / "trap.py"
    file.write_text(SYSTEM.format(textwrap.indent(textwrap.dedent(TRAPS[trap]), " " * 8)))
    plan = plan_of(str(file), bankroll=1000)
    np.testing.assert_array_equal(
        engine_for(plan, 30).play(1, 0, 5, 30)[:3], Engine(Player(plan)).play(1, 0, 5, 30)[:3]
    )
