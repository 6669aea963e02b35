import codecs
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.record.reading import LONGEST_LINE, is_record
from croupier.record.verifying import verify_record
from croupier.rules.refusal import Refusal
from tests.examples import examples
from tests.record.evenings import evening, lines_of, record_of

RECORD = record_of(evening(2, steps=60))
LINES = lines_of(evening(2, steps=60))
HEAD = LINES[-1]["hash"]
FIRST = RECORD.splitlines(keepends=True)[0].encode()


def verdict_on(data, head=None):
    return verify_record(io.BytesIO(data), head)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\r\r\n", " \n\n"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_a_record_reads_the_same_however_it_was_saved(ending, mark, encoding):
    unescaped = ending.join(json.dumps(line, ensure_ascii=False, sort_keys=True) for line in LINES)
    for text in (RECORD.replace("\n", ending), unescaped):
        data = mark + text.encode(encoding)
        assert is_record(data[:4096])
        verdict = verdict_on(data, HEAD)
        assert (verdict.problem, verdict.lines) == (None, len(LINES))


def test_lines_are_numbered_as_an_editor_numbers_them():
    assert verdict_on(FIRST.replace(b"\n", b"\r\n") + b"\r\n" * 70_000 + b"oops").line == 70_002


@pytest.mark.parametrize(
    "data", [b"", b"\n", b"17\n0\n32\n", b'{"a": 1}\n', b"PK\x03\x04", b"\xff\xfe\x00", b"[" * 10**6]
)
def test_other_files_are_no_record(data):
    assert not is_record(data)
    with pytest.raises(Refusal, match="croupier export"):
        verdict_on(data)


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        (b"[" * 100_000, "nested"),
        (b'{"a":' * 17 + b"1" + b"}" * 17, "nested"),
        (b"[" * 17 + b'"' + b'\\"' * 100_000, "nested"),
        (b" " * (LONGEST_LINE + 1), "longer"),
        (b'{"a":1,"a":2}', "twice"),
        (b'{"a":1.0}', "not whole"),
        (b'{"a":NaN}', "not whole"),
        (b'{"a":' + b"9" * 5000 + b"}", "valid JSON"),
        (b'{"type":"sta', "cut short"),
        (b"[]", "not a JSON object"),
        (b"\xff\x00", "valid JSON"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_line_that_cannot_be_read_is_named(line, problem):
    verdict = verdict_on(FIRST + line + b"\n")
    assert verdict.line == 2
    assert problem in verdict.problem


def test_an_endless_line_is_not_read_to_its_end():
    file = io.BytesIO(FIRST + b"x" * 20 * LONGEST_LINE)
    assert "longer" in verify_record(file).problem
    assert file.tell() < 2 * LONGEST_LINE


@examples(300)
@given(st.integers(0, len(RECORD)), st.integers(0, 200), st.binary(max_size=20), st.sampled_from(["ascii", "utf-16"]))
def test_no_damage_gives_a_traceback_or_passes_with_other_contents(start, cut, added, encoding):
    sound = RECORD.encode(encoding)
    damaged = sound[:start] + added + sound[start + cut :]
    try:
        holds = verdict_on(damaged, HEAD).problem is None
    except Refusal:
        holds = False
    if holds:
        assert [json.loads(line) for line in damaged.decode(encoding).splitlines() if line.strip()] == LINES
    else:
        assert damaged != sound


@given(st.binary())
def test_no_bytes_after_a_sound_start_give_a_traceback(data):
    verdict = verdict_on(FIRST + b"{" + data)
    assert (verdict.lines, verdict.line) == (1, 2)
