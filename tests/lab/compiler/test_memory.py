"""No region of the general kernel's memory may overlap another, on the map or in use."""

from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from croupier.lab import System
from croupier.lab.compiler import memory as m
from croupier.lab.compiler import steps_memory
from croupier.lab.compiler.book import Book
from croupier.lab.compiler.building import CONSTANTS_FROM, GeneralKernel
from croupier.lab.compiler.steps_tables import write_steps_tables
from croupier.lab.play.referee import Referee
from croupier.lab.systems.format import MOST_BETS
from tests.lab.evenings import plan_of


def overlapping(regions):
    ordered = sorted(regions, key=lambda region: region.start)
    return [(low.name, high.name) for low, high in pairwise(ordered) if low.start + low.size + m.GAP > high.start]


def overrun(words):
    """The regions whose gap has been written to."""
    return [region.name for region in m.REGIONS if words[region.start + region.size :][: m.GAP].any()]


class Everything(System):
    """Makes as many bets as a spin may have, on nearly every position."""

    names = [f"{low}/{low + 3}" for low in range(1, 34)] + ["red", "black", "odd", "even", "low", "high"]

    def bets(self, table):
        for nth in range(MOST_BETS):
            yield 1, nth % 37 if nth % 2 else self.names[nth % len(self.names)]


def test_no_regions_overlap_on_the_map():
    assert overlapping(m.REGIONS) == []
    assert m.REGIONS[-1].start + m.REGIONS[-1].size <= m.MEMORY_SIZE
    assert m.STEPS <= steps_memory.CURRENT < steps_memory.FIRST_STEP < steps_memory.STEPS_END <= m.STEPS + m.STEPS_SIZE


def test_a_region_placed_inside_another_is_noticed():
    assert overlapping([*m.REGIONS, m.Region("NEW", m.ROWS + 5, 10)]) == [("ROWS", "NEW")]


@pytest.mark.parametrize("house", ["french", "triple-zero"])
def test_nothing_is_written_past_the_end_of_a_region(house):
    plan = plan_of(Everything, house=house, bankroll=1_000_000, unit=5, bias="17=1/30")
    book, kernel = Book(Referee(plan)), GeneralKernel(plan, delicate=True, replaying=False, optimised=False)
    out = np.full((12, 1), -1, np.int64)
    while True:
        try:
            kernel(out, 1, 0, 50, book.words, np.zeros(0, np.uint8))
            break
        except ArithmeticError:
            assert book.add_wanted()
    assert book.words[m.OFFERED] == MOST_BETS
    assert overrun(book.words) == []
    book.write(m.OFFERS + 2 * MOST_BETS, 1)
    assert overrun(book.words) == ["OFFERS"]


def test_a_steps_file_stays_within_its_region():
    plan = plan_of(str(Path(__file__).parents[1] / "systems" / "steps-2.toml"))
    write_steps_tables(book := Book(Referee(plan)), plan.system)
    assert overrun(book.words) == []
    assert not book.words[m.STATE :].any()


def test_no_name_has_two_meanings_in_the_kernels():
    """The kernels see the constants of several modules in one namespace."""
    meanings = {}
    for module in CONSTANTS_FROM:
        for name, value in vars(module).items():
            if name.isupper() and type(value) is int:
                assert meanings.setdefault(name, value) == value, name
