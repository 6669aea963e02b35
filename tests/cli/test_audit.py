import io
import json
import re
import sys
from collections import Counter

import pytest
from scipy import stats

from croupier.lab import audit, read_spins
from tests.lab.auditing.wheels import spin
from tests.lab.spins.books import excel
from tests.lab.spins.shapes import SHAPES, lines, spun
from tests.wheels import DOUBLE_ZERO

SPINS = spun(500)


@pytest.fixture
def saved(tmp_path):
    def save(content, name="spins.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def test_json(croupier, saved):
    path = saved(SHAPES["flags"](SPINS))
    answer = croupier("audit", path, "--json").json
    assert (answer["spins"], answer["pockets"], answer["counts"], answer["warnings"]) == (500, 37, Counter(SPINS), [])
    expected = stats.chisquare(list(Counter(SPINS).values()))
    assert (answer["chi_square"], answer["p_value"]) == pytest.approx(tuple(expected))
    assert answer["verdict"] == audit(read_spins(path)).verdict
    assert croupier("audit", path).out == f"{audit(read_spins(path))}\n"


@pytest.mark.parametrize("text", ["17", "0 0 0", "4 " * 5000])
def test_json_is_valid_however_odd_the_spins(croupier, saved, text):
    assert len(json.loads(croupier("audit", saved(text), "--json").out, parse_constant=pytest.fail)["counts"]) == 37


def test_it_says_what_it_read_then_warns_then_gives_the_verdict_and_the_figures(croupier, saved):
    said = " ".join(croupier("audit", saved(SHAPES["flags"]([*SPINS, *["26"] * 8]))).out.split())
    assert said.startswith('Read 508 spins of a single-zero wheel from spins.csv (column "Winning Number"): 7, 22, ')
    parts = (
        "Warning: 26 comes 8 times",
        "95% confidence",
        "Pocket Count",
        "Even chances: red",
        "chi-square",
        "sectors",
    )
    assert sorted(parts, key=said.index) == list(parts)


def test_standard_input(croupier, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("4\r\n00\r\n".encode("utf-16"))))
    answer = croupier("audit", "-", "--json").json
    assert (answer["spins"], answer["pockets"]) == (2, 38)


def test_every_option_reaches_the_reader(croupier, saved):
    rows = [["table", "a", "b"], *([1 + at % 2, SPINS[at], SPINS[-at]] for at in range(100)), [2, 63, 4]]
    path = saved(excel(Monday=rows, Tuesday=rows), "spins.xlsx")
    options = ("--sheet", "2", "--column", "a", "--table", "2", "--wheel", "double-zero")
    answer = croupier("audit", path, *options, "--newest-first", "--skip-invalid", "--json").json
    assert answer["read"].startswith('Read 50 spins of a double-zero wheel from spins.xlsx (sheet "Tuesday"')
    assert ", ".join(SPINS[99:84:-2]) in answer["read"]


def test_a_typo_is_refused_with_its_line(croupier, saved):
    done = croupier("audit", saved("4\n17\n63\n0\n", "typo.txt"), "--json")
    assert (done.status, done.out) == (2, "")
    assert done.err.startswith('typo.txt: "63" on line 3 is not a pocket')


def test_the_report_draws_every_pocket_and_marks_those_outside_the_band(croupier, saved, tmp_path):
    name = "<script>alert(1)</script>"
    path = saved(lines([["Nr", name], *enumerate(spin(5000, wheel=DOUBLE_ZERO, favours=["17"], by=1.8))]))
    assert "wheel.html" in croupier("audit", path, "--report", tmp_path / "wheel.html").out
    page = (tmp_path / "wheel.html").read_text(encoding="utf-8")
    assert re.findall(r">(\d+)</text>", page) == list(DOUBLE_ZERO.pockets)
    assert "Pockets outside it: 17." in page
    cells = re.findall(r'<td class="figure">(\d+)</td>', page.partition("</table>")[0])
    assert dict(zip(cells[::2], map(int, cells[1::2]), strict=True)) == Counter(read_spins(path))
    assert "<script" not in page
    assert "&lt;script&gt;" in page


def test_a_report_never_overwrites_the_spins(croupier, saved):
    path = saved("4 17 0")
    assert croupier("audit", path, "--report", path).status == 2
    assert path.read_text() == "4 17 0"
