"""Spins written in any shape, and saved in any way, read back the same."""

import codecs
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.lab import read_spins
from croupier.lab.spins.given import as_spins
from croupier.rules.refusal import Refusal
from tests.examples import examples, slow
from tests.lab.spins.shapes import LISTS, SHAPES, TABLES, lines, read, refusal, spun
from tests.wheels import DOUBLE_ZERO, WHEELS

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
COMMONEST = ("one a line", "commas", "rows of ten", "flags", "card", "times", "a log", "objects out of order")
wheels = st.sampled_from(WHEELS)


@pytest.mark.parametrize("shape", SHAPES)
@examples(12)
@given(
    count=st.integers(20, 80),
    seed=st.integers(0, 10_000),
    wheel=wheels,
    encoding=st.sampled_from(ENCODINGS),
    line_end=st.sampled_from(("\n", "\r\n", "\r")),
    margin=st.sampled_from(("", "\n", "\n\n\n")),
)
def test_any_shape_reads_back_the_same(shape, count, seed, wheel, encoding, line_end, margin):
    pockets = spun(count, seed, wheel)
    text = margin + SHAPES[shape](pockets) + margin
    assert list(read(text.replace("\n", line_end).encode(encoding))) == pockets


@pytest.mark.parametrize("shape", [shape if shape in COMMONEST else slow(shape) for shape in SHAPES])
def test_a_file_longer_than_its_sample_reads_back_the_same(shape):
    pockets = spun(3000, wheel=DOUBLE_ZERO)
    spins = read(SHAPES[shape](pockets))
    assert (list(spins), spins.wheel) == (pockets, "double-zero")
    assert bool(spins.warnings) == (shape == "rows of ten")


@pytest.mark.parametrize(
    "shape", ["one a line", "commas", "all quoted", *map(slow, ["spaces", "flags", "card", "times"])]
)
def test_no_spin_is_lost_where_one_piece_of_a_long_file_meets_the_next(shape):
    pockets = spun(60_000)
    assert list(read(SHAPES[shape](pockets))) == pockets


@given(st.lists(st.sampled_from(DOUBLE_ZERO.pockets), min_size=1, max_size=60), st.data())
def test_spins_however_unlikely_read_back_the_same_once_the_options_settle_every_doubt(pockets, data):
    shape = data.draw(st.sampled_from(["one a line", "commas", "array", "counter", "flags", "JSON Lines"]))
    column = {"counter": "number", "flags": "Winning Number", "JSON Lines": "number"}.get(shape)
    assert list(read(SHAPES[shape](pockets), column=column, wheel="double-zero")) == pockets


@pytest.mark.parametrize(
    "resaved",
    [
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", " , "),
        lambda text: "sep=;\n" + text.replace(",", ";"),
        lambda text: text.replace("\n", ",,,\n") + ",,,,,,,,\n" * 30,
        lambda text: "".join(f",{line}\n" for line in text.splitlines()),
        lambda text: lines([f'"{cell}"' for cell in line.split(",")] for line in text.splitlines()),
        lambda text: "Soirée du 14 mars,,\n,,\n" + text,
        lambda text: "\n" * 600 + text,
        lambda text: f"```csv\n{text}```\n",
        lambda text: text.upper(),
        lambda text: text.replace(",", ",\xa0"),
        lambda text: text.replace("Red,", "Red\0,"),
        lambda text: text.translate({digit: digit + 0xFEE0 for digit in range(0x30, 0x3A)}),
        lambda text: text + "\x1a",
    ],
)
def test_a_table_saved_again_reads_the_same(resaved):
    pockets = spun(50)
    assert list(read(resaved(TABLES["flags"](pockets)))) == pockets


def test_two_files_joined_with_their_headers_and_marks_read_as_one():
    first, second = spun(40, 1), spun(40, 2)
    joined = b"".join(codecs.BOM_UTF8 + TABLES["counter"](part).encode() for part in (first, second))
    assert list(read(joined)) == first + second


@pytest.mark.parametrize(
    ("shape", "account"),
    [
        ("one a line", "every value"),
        ("under a title", 'every value; below "Table 3 14 March 2025"'),
        ("flags", 'column "Winning Number"'),
        ("counter, no header", "column 2"),
        ("card", 'a card in columns "Black", "Zero", "Red"'),
        ("one table named", 'column "number"; table "7"'),
        ("newest first by counter", 'column "result"; last row first, as column "round" counts down'),
    ],
)
def test_it_says_what_it_read(shape, account, tmp_path):
    pockets = spun(200)
    (path := tmp_path / "night.csv").write_text(SHAPES[shape](pockets))
    first = ", ".join(pockets[:8])
    assert str(read_spins(path)) == f"Read 200 spins of a single-zero wheel from night.csv ({account}): {first}, ..."


def test_an_open_text_file_is_read_too():
    assert list(read_spins(io.StringIO("4 17 00"))) == ["4", "17", "00"]


def test_a_grid_of_spins_is_read_across_with_a_warning_that_an_option_settles():
    pockets = spun(300)
    text = LISTS["rows of ten"](pockets)
    assert "--column" in read(text).warnings[0]
    assert read(text, column="all").warnings == ()
    assert list(read(text, column=3)) == pockets[2::10]


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    for path in (tmp_path / "missing.txt", tmp_path, "nul\0.txt"):
        with pytest.raises(Refusal, match="cannot be read"):
            read_spins(path)


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"%PDF-1.7 4 17 0", "a PDF"),
        (b"\x1f\x8b\x08\0", "compressed"),
        (b"<!DOCTYPE html><td>4</td>", "a web page"),
        (b"SQLite format 3\0", "croupier export"),
        (bytes(range(1, 200)), "neither text nor a spreadsheet"),
        (b"", "no spins"),
        (b"Spin #,Number,Payout\n", "no spins"),
        (b"Black,Zero,Red\n", "no spins"),
    ],
)
def test_a_file_of_another_kind_is_named(content, named):
    assert named in str(refusal(content))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", ["", "\ufeff"])
def test_an_empty_file_gets_its_refusal_and_no_other_word(text, encoding, caplog):
    assert refusal(text.encode(encoding, "ignore")).code == "no_spins"
    assert not caplog.records


def test_spins_can_be_given_as_a_list():
    assert list(as_spins([4, "07", 0])) == ["4", "7", "0"]
    assert as_spins([4, "00"]).wheel == DOUBLE_ZERO.name
    assert list(as_spins([4, 32], "double-zero")) == ["4", "32"]
    with pytest.raises(Refusal, match="give the wheel to read_spins"):
        as_spins(read("4 32"), "double-zero")
    for pockets, wheel in (
        ([37], None),
        (["00"], "single-zero"),
        ("4 17", None),
        ([4], "quadruple-zero"),
        ([True], None),
    ):
        with pytest.raises(Refusal):
            as_spins(pockets, wheel)
