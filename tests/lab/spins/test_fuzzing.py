"""Whatever the bytes and the options, the answer is an audit or a refusal."""

import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.lab import audit, read_spins
from croupier.lab.spins import reader
from croupier.rules.refusal import Refusal
from tests.examples import examples
from tests.lab.spins.books import excel, open_document, with_cells_changed
from tests.lab.spins.shapes import SHAPES, read, refusal, spun

pytestmark = pytest.mark.filterwarnings("error")

WORDS = (
    *("0", "00", "07", "4", "17", "36", "37", "-1", "1e99", "2.5", "٣", "²", "NaN", "NaT", "x", "-", "--", "#", "//"),
    *("red", "Black", "B17", "zero", "number", "spins", "table", "time", "name", "id", "Total", "Max", "Session 2"),
    *("2025-03-14", "01/02/2025", "99/99/9999", "22:30", "2025-03-14T22:30:00Z", "1741991400", "14 Mar 2025 9:30 pm"),
    *("", " ", '"', "'", "[", "]", "{", "}", ":", "=", "sep=", "\0", "\1", "\x1c", "\x85", "\u2028", "\ufeff", "é"),
)
words = st.sampled_from(WORDS)
options = st.fixed_dictionaries(
    {},
    optional={
        "column": st.sampled_from(["all", "number", "time", "1", "2", "3", "0", "Z", ""]),
        "table": st.sampled_from(["all", "4", "1=4", "number=17", "=", ""]),
        "wheel": st.sampled_from(["single-zero", "double-zero"]),
        "newest_first": st.booleans(),
        "skip_invalid": st.booleans(),
    },
)
documents = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 40) | st.floats() | words | st.just("\ud800"),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(words | st.sampled_from(["columns", "data"]), inner),
    max_leaves=25,
)
edits = st.lists(
    st.tuples(st.floats(0, 1), st.integers(0, 12), words | st.sampled_from([",", ";", "\t", "\n", "\r"])), max_size=6
)


def edited(content, changes):
    for place, cut, word in changes:
        at = int(place * len(content))
        content = content[:at] + word.encode() + content[at + cut :]
    return content


def check(content, **chosen):
    try:
        result = audit(read(content, **chosen))
        said = [result.read, *result.warnings]
        assert sum(result.counts.values()) == result.spins > 0
        assert 0 <= result.overall_p_value <= 1
    except Refusal as refused:
        said = [str(refused)]
    for text in said:
        assert not set(text) & set("\n\r\0\1\x1b\x1c\x85\u2028\ud800")


@given(st.sampled_from([b"", b"\xff\xfe", b"PK\3\4", b"\xd0\xcf\x11\xe0", b"[", b'{"', b"4,"]), st.binary(), options)
def test_any_bytes(start, rest, chosen):
    check(start + rest, **chosen)


@examples(300)
@given(st.lists(st.lists(words, max_size=5), max_size=12), st.sampled_from(",;\t |"), options)
def test_any_rows(rows, separator, chosen):
    check("\n".join(map(separator.join, rows)), **chosen)


@examples(300)
@given(st.lists(documents, min_size=1, max_size=3), options)
def test_any_json(values, chosen):
    check("\n".join(map(json.dumps, values)), **chosen)


@examples(400)
@given(st.sampled_from(list(SHAPES)), st.integers(0, 30), edits, options)
def test_any_damage_to_a_good_file(shape, count, changes, chosen):
    check(edited(SHAPES[shape](spun(count)).encode(), changes), **chosen)


@pytest.mark.parametrize("book", [excel, open_document])
@given(changes=edits)
def test_any_damage_to_a_sheet(book, changes):
    content = book(Spins=[["Spin", "Number"], [1, 17], [2, "00"]])
    check(with_cells_changed(content, lambda cells: edited(cells, changes)))


def test_a_file_past_the_limit_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "LARGEST_FILE", 2_000_000)
    (path := tmp_path / "vast.txt").write_bytes(b"4\n" * 1_000_001)
    assert refusal(path.read_bytes()).code == "too_large"
    monkeypatch.setattr(reader, "_all_of", None)
    with pytest.raises(Refusal, match="at most 500 MB"):
        read_spins(path)


@pytest.mark.parametrize(
    ("book", "old", "new"),
    [
        (excel, b'r="A2"', b'r="Z1048576"'),
        (excel, b'r="A2"', b'r="XFD9999"'),
        (open_document, b"<table:table-row>", b'<table:table-row table:number-rows-repeated="20000000">'),
        (open_document, b"<table:table-cell o", b'<table:table-cell table:number-columns-repeated="20000000" o'),
    ],
)
def test_a_small_book_that_spans_a_vast_sheet_is_refused(book, old, new):
    content = with_cells_changed(book(Spins=[[4], [17]]), lambda cells: cells.replace(old, new))
    assert "at most 20 million cells" in str(refusal(content))


@pytest.mark.parametrize(
    "text",
    [
        "[" * 100_000,
        '{"a":' * 100_000,
        "a," * 200_000,
        "a" + "\u0301\u0316" * 100_000,
        json.dumps([{"name": "y" * 20_000, "spins": [1] * 20_000}]),
        json.dumps({"1" * 20_000: [1] * 20_000, "2": [1]}),
        "n,number\n" + "1,4\n" * 900 + "," * 200_000,
    ],
    ids=["deep lists", "deep objects", "words", "accents", "long name", "long key", "wide row"],
)
def test_a_small_file_cannot_take_much_memory(text):
    tracemalloc.start()
    try:
        check(text)
        assert tracemalloc.get_traced_memory()[1] < 50_000_000
    finally:
        tracemalloc.stop()
