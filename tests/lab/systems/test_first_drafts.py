"""What a first draft of a system in Python gets wrong is explained."""

import pytest

from croupier import Refusal
from croupier.lab import replay, simulate

DRAFT = """
from dataclasses import dataclass
from croupier.lab import System
TARGET = 150

@dataclass
class Draft(System):
    profit: int = 20
    def stake(self, table):
        return {stake}
    def saw(self, table, spin):
        if {ends}:
            self.stop()
    wins: int = 5
    def begin(self, table):
        self.wins = table.opening + self.wins * table.unit
"""


@pytest.fixture
def draft(tmp_path):
    def write(ends="False", stake="1"):
        (path := tmp_path / "draft.py").write_text(DRAFT.format(ends=ends, stake=stake))
        return path

    return write


@pytest.mark.parametrize(
    ("ends", "said"),
    [
        ("table.bankroll > 150", "150 means 1.50. For 150 in money, write 15000."),
        ("TARGET <= table.bankroll", "150 means 1.50"),
        ("table.bankroll >= table.opening + self.profit", "20 means 0.20"),
        ("table.bankroll - table.opening < -50", "50 means 0.50"),
    ],
)
def test_an_amount_that_was_hardly_meant_in_cents_is_warned_of(draft, ends, said):
    [warning] = simulate(draft(ends), spins=2, exact=True).warnings
    assert warning.startswith("draft.py, line 12: ")
    assert said in warning


@pytest.mark.parametrize(
    "ends",
    [
        "table.bankroll > 15000",
        "table.bankroll > table.opening + 500",
        "table.bankroll <= 0",
        "table.bankroll > self.wins",
        "spin.number > 20",
    ],
)
def test_an_amount_in_cents_is_not_warned_of(draft, ends):
    assert not simulate(draft(ends), spins=2, exact=True).warnings


@pytest.mark.exhaustive
def test_a_replay_warns_of_cents_too(draft):
    assert any("150 means 1.50" in warning for warning in replay(draft("table.bankroll > 150"), [1, 2]).warnings)


def test_a_share_of_the_bankroll_that_is_staked_as_units_is_explained(draft):
    [warning] = simulate(draft(stake="table.bankroll // 20"), spins=2, exact=True).warnings
    assert "line 10" in warning
    assert "table.bankroll // table.unit" in warning


@pytest.mark.parametrize("name", ["color", "colour", "is_red", "dozen"])
def test_asking_a_spin_for_its_colour_or_dozen_points_to_hit(draft, name):
    with pytest.raises(Refusal, match=r'spin\.hit\("red"\)'):
        simulate(draft(f"spin.{name}"), spins=2, exact=True)


def test_the_signature_that_a_dataclass_has_for_a_docstring_is_not_quoted(draft):
    assert "profit" not in str(simulate(draft(), spins=2, exact=True))
