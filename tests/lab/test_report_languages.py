"""A report in another language words the system, the wheel and the unit in it too."""

import pytest

from croupier.lab import simulate


@pytest.mark.parametrize(
    ("language", "phrases"),
    [
        ("de", ["Kessel: Einfach-Zero", "1 auf Rot", "Nach Verlust den Einsatz verdoppeln"]),
        ("es", ["ruleta con un cero", "1 en rojo", "Dobla la apuesta tras perder"]),
    ],
)
def test_nothing_is_left_in_english(tmp_path, language, phrases):
    simulate("martingale", bankroll=20, spins=5, exact=True).report(path := tmp_path / "report.html", language=language)
    page = path.read_text("utf-8")
    assert [phrase for phrase in phrases if phrase not in page] == []
    assert [english for english in ("on red", "Double the stake") if english in page] == []
