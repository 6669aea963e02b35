"""Python that is easily translated wrongly. Each piece must be declined, or else mean what it means in Python."""

import textwrap

import pytest

from croupier.lab.sampling.choosing import obstacle_to
from tests.lab.compiler.engines import compare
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
    "a dict's view that is kept": """
        counts = {1: 1}
        keys = counts.keys()
        counts[n] = 1
        self.result = len(keys)""",
    "a list that is empty while it is sorted": """
        items = [n % 3, 2, 1, 2]
        items.sort(key=items.count)
        self.result = items[0]""",
    "the order of a set": "self.result = list({n, 33, 8})[0]",
    "a tie among a set's members": "self.result = max({n, 33, 8}, key=lambda each: each % 2)",
    "a variable that a loop over a set leaves": """
        for each in {n, 33, 8}:
            last = each
        self.result = last""",
    "a number that may be a truth value in a text": 'self.result = len(f"{n > 18 or 1}")',
    "a list under two names": """
        before = self.last
        self.last = self.last[1:]
        self.result = len(before)""",
    "a default that is evaluated before the items": """
        items = [n]
        self.result = next((each for each in items), items.pop() + 1)""",
    "a float's floor division": "self.result = int((n + 1) // 0.1)",
    "a half that is rounded to even": "self.result = round(n / 2)",
    "a whole number that no float holds": "self.result = 1 if 2**53 + n % 2 == 2.0**53 else 2",
    "a float as a key": "self.result = {1: 3}.get(n % 3 / 2 if n else 1, 5)",
    "a dict that changes in its loop": """
        counts = {1: 1, 2: 2}
        for key in counts:
            if n > 30:
                counts[n] = counts.pop(key)""",
    "a variable with no value": """
        if n < 35:
            found = n
        self.result = found""",
}


@pytest.mark.parametrize("trap", TRAPS)
def test_a_trap_is_declined_or_means_what_python_means(trap, tmp_path):
    file = tmp_path / "trap.py"
    file.write_text(SYSTEM.format(textwrap.indent(textwrap.dedent(TRAPS[trap]), " " * 8)))
    plan = plan_of(str(file), bankroll=1000)
    if not obstacle_to(plan):
        compare(plan, 10, 8)


IDIOMS = {
    "the order of a new set": """
        self.past = self.past[-90:] + [n * self.result % 300, n, 8 * n]
        for members in (list(set(self.past)), tuple({each % 37 for each in self.past})):
            for nth, each in enumerate(members):
                self.result = (self.result + nth * each) % 1009""",
    "ties in a new set": """
        self.past = self.past[-8:] + [n]
        self.result = max(set(self.past), key=self.past.count) + sorted(set(self.past), key=self.past.count)[:2][0]""",
    "a sum of floats, to its last bit": """
        self.past = self.past[-9:] + [n if n % 4 == 0 else n / 7 if n % 4 == 1 else n * 1e9 / 3 * (n % 4 - 2.5)]
        for total in (sum(self.past), sum(self.past, 0.1), sum(each / 10 for each in self.last)):
            self.result = (self.result + int(total * 2.0**60 % 1021)) % 1009
        self.result += sum([0.1, float("inf"), 0.2]) > 5""",
    "the one member of a set": """
        missing = {0, 1, 2} - set(self.last)
        if len(missing) == 1:
            self.result += missing.pop() + len(missing)""",
    "counters in a defaultdict": """
        self.after[self.last[-2]][n % 4] += 1
        self.result = self.after[self.last[-2]].most_common(1)[0][0] + len(self.after[n % 5])""",
    "the largest and the smallest few": """
        pairs = list(enumerate(self.last))
        self.result = heapq.nlargest(2, pairs, key=itemgetter(1))[-1][0] + heapq.nsmallest(1, self.last)[0]
        self.result += min(pairs, key=itemgetter(1, 0))[0]""",
}


@pytest.mark.parametrize("idiom", IDIOMS)
def test_an_idiom_is_compiled_and_means_what_python_means(idiom, tmp_path):
    imports = "import heapq\nfrom collections import Counter, defaultdict\nfrom operator import itemgetter\n"
    body = textwrap.dedent(IDIOMS[idiom]).replace("\n", "\n" + " " * 8)
    file = tmp_path / "idiom.py"
    file.write_text(f"{imports}{SYSTEM.format(body)}\n    past = []\n    after = defaultdict(Counter)\n")
    plan = plan_of(str(file), bankroll=1000)
    assert not obstacle_to(plan)
    assert compare(plan, 10, 50) == {"played": 10}
