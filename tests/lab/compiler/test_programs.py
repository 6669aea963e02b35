"""Whole programs from a grammar must be declined, or else play as they do in Python.

For a longer search, run `python -m tests.lab.compiler.test_programs FIRST_SEED LAST_SEED`.
"""

import sys
import tempfile
import warnings
from collections import Counter
from pathlib import Path

import pytest

from croupier.lab.compiler.translator.translation import translation_of
from tests.lab.compiler.engines import compare
from tests.lab.compiler.programs import program
from tests.lab.evenings import plan_of

OPTIONS = [
    {},
    {},
    {"after": "1 black"},
    {"max_bet": 60, "at_max": "restart"},
    {"bankroll": 150, "when_short": "all-in"},
]


def outcomes_of(seed, folder):
    """Every tenth program is compiled with LLVM's optimisations, as a user's is."""
    file = folder / f"generated_{seed}.py"
    file.write_text(program(seed))
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        plan = plan_of(str(file), **{"house": "european", "bankroll": 5000} | OPTIONS[seed % len(OPTIONS)])
        if translation_of(plan.system).obstacle:
            return Counter(declined=1)
    return compare(plan, 8, 12, optimised=seed % 10 == 9) + Counter(compiled=1)


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 40), marks=pytest.mark.exhaustive)])
def test_a_generated_program_is_declined_or_plays_as_in_python(seeds, tmp_path):
    outcomes = sum((outcomes_of(seed, tmp_path) for seed in seeds), Counter())
    assert outcomes["compiled"] > outcomes["declined"]
    assert outcomes["played"] > 2 * outcomes["left"]


if __name__ == "__main__":
    totals, kept = Counter(), Path(tempfile.mkdtemp())
    for each in range(*map(int, sys.argv[1:])):
        try:
            totals += outcomes_of(each, kept)
        except Exception as error:
            print(f"{kept}/generated_{each}.py: {error!r}", flush=True)
    print(dict(totals))
