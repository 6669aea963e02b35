"""An event or a `Room` that changes shape needs a new version, or else stored rooms would be misread."""

from dataclasses import field, make_dataclass
from typing import Literal

import pytest

from croupier.store.codec import EVENTS_VERSION
from tests.store.shapes import breaks, current, shape_of, stored


@pytest.mark.parametrize("name", current())
def test_what_is_stored_has_the_shape_of_its_version(name):
    changed = sorted(current()[name] ^ stored(name))
    assert changed == [], "Raise the version in store/codec.py, and see tests/store/shapes.py."


# Events of version 1 are converted as they are read, which tests/store/test_first_version.py checks.
@pytest.mark.parametrize("version", range(2, EVENTS_VERSION))
def test_the_events_of_an_earlier_version_can_still_be_read(version):
    assert breaks(stored(f"events-{version}"), current()[f"events-{EVENTS_VERSION}"]) == []


def event_holding(*fields):
    return shape_of(make_dataclass("Paid", [("lines", tuple[make_dataclass("Line", fields), ...])]))


STAKE, FATE = ("stake", int), ("fate", Literal["won", "lost"])


@pytest.mark.parametrize(
    ("fields", "can_be_read"),
    [
        ([STAKE, FATE, ("lucky", int, field(default=0))], True),
        ([STAKE, ("fate", Literal["won", "lost", "half"])], True),
        ([STAKE, FATE, ("lucky", int)], False),
        ([STAKE, ("fate", Literal["won"])], False),
        ([("stake", str), FATE], False),
        ([("amount", int), FATE], False),
        ([FATE], False),
    ],
)
def test_those_checks_see_a_change_however_deep_it_lies(fields, can_be_read):
    old, new = event_holding(STAKE, FATE), event_holding(*fields)
    assert old != new
    assert (breaks(old, new) == []) == can_be_read
