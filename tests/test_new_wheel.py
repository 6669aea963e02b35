"""A wheel is data: one file makes another, which is played, recorded, verified, read back and simulated."""

import io
import shutil
from fractions import Fraction

import pytest

from croupier import House
from croupier.game.commands import Spin
from croupier.lab import audit, read_spins, replay, simulate
from croupier.record.verifying import verify_record
from croupier.rules import wheel
from croupier.rules.house_file import load_house
from tests.game.party import Party
from tests.record import outsider
from tests.record.evenings import record_of

FILE = f"""
place = 5
pockets = "0 00 000 0000 {" ".join(map(str, range(1, 37)))}"
head = ["000 0000", "0 00"]
touching_zero = "0/00 000/0000 0/00/000/0000"

[series]
"zero-game" = "0/00 000/0000 36"
"""


@pytest.fixture
def keys(tmp_path, monkeypatch):
    folder = shutil.copytree(wheel.FOLDER, tmp_path / "wheels")
    (folder / "four-zero.toml").write_text(FILE)
    monkeypatch.setattr(wheel, "FOLDER", folder)
    wheel.wheels.cache_clear()
    yield {"wheel": "four-zero", "zero": "half"}
    wheel.wheels.cache_clear()


def test_a_fifth_wheel(keys):
    house = House.load(keys)
    assert house.slip("3 on zero-game").odds().house_edge == Fraction(1, 10)

    party = Party(load_house(keys), "on-demand", ["0000", "17"])
    guest = party.join()
    for _ in range(2):
        party.bet(guest, "10 on green; 10 on red")
        party.do(guest, Spin)
        party.finish()
    assert party.purse(guest) == (1000 + 90 + 5 - 40) * 100
    record = record_of(party)
    assert verify_record(io.BytesIO(record.encode())).problem is None
    assert outsider.verify(record)[1] == {guest: party.purse(guest)}

    spins = read_spins(io.StringIO(record))
    assert (list(spins), audit(spins).pockets) == (["0000", "17"], 40)
    assert replay("flat", spins, house=house, on="0000").final == 134
    solved = simulate("flat", house=house, spins=10, exact=True)
    sampled = simulate("flat", house=house, spins=10, sessions=200_000, seed=1)
    assert solved.mean_final == pytest.approx(99.5)
    assert sampled.mean_final == pytest.approx(99.5, abs=0.03)
