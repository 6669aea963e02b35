"""How many examples a property is tried on: all of them with --exhaustive, and otherwise a quarter."""

import pytest
from hypothesis import settings

USUAL, QUICK = 100, 25


def examples(count):
    return settings(max_examples=max(count * settings.default.max_examples // USUAL, 2))


def slow(*values):
    """A case that runs only with --exhaustive."""
    return pytest.param(*values, marks=pytest.mark.exhaustive)


def quick_for(quick, values):
    """A case for each of the values. Those that are not among the `quick` ones run only with --exhaustive."""
    assert all(value in values for value in quick)
    return [value if value in quick else slow(value) for value in values]
