"""A value that is no pocket is refused with its line, and other games are named as such."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.rules.wheel import colour
from tests.lab.spins.shapes import SHAPES, lines, read, refusal, spun

SPINS = spun(120, 3)
COLOURS = list(map(colour, SPINS))


@given(
    at=st.integers(0, 119),
    value=st.sampled_from(["63", "37", "-3", "3.5", "NaN", "n/a", "#DIV/0!", "1O", "l7", "?", "1e9"]),
    shape=st.sampled_from([("one a line", 1), ("under a header", 2), ("counter", 2), ("times", 2)]),
)
def test_a_value_that_is_no_pocket_is_refused_with_its_line_and_skipped_on_request(at, value, shape):
    name, first_line = shape
    text = SHAPES[name]([*SPINS[:at], value, *SPINS[at:]])
    refused = refusal(text)
    assert f'"{value}" on line {at + first_line} is not a pocket' in str(refused)
    assert "--skip-invalid" in str(refused)
    skipped = read(text, skip_invalid=True)
    assert list(skipped) == SPINS
    assert skipped.warnings == (f'Skipped 1 value that named no pocket: "{value}" (line {at + first_line})',)


@pytest.mark.parametrize(("shape", "line"), [("one a line", "50,001"), ("counter", "50,002"), ("all quoted", "50,002")])
def test_the_line_is_right_far_into_a_file(shape, line):
    assert f'"63" on line {line} ' in str(refusal(SHAPES[shape]([*spun(50_000), "63", "4"])))


@pytest.mark.parametrize("note", ["Dealer 3", "about 17", "Dealer,2"])
def test_a_number_in_a_note_is_never_taken_for_a_spin(note):
    text = "\n".join(["Number", *SPINS[:60], note, *SPINS[60:]])
    assert refusal(text).code == "not_a_pocket"
    assert list(read(text, skip_invalid=True)) == SPINS


def test_the_numbers_of_a_numbered_list_are_no_spins_even_on_lines_of_their_own():
    assert '"1." on line 1 is not a pocket' in str(refusal("1.\n17\n2.\n4\n3.\n0\n"))


def test_a_value_cannot_steer_the_terminal():
    assert '"\\x1b[2J"' in str(refusal("4\n17\n\x1b[2J\n0\n"))


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(COLOURS),
        ",".join(COLOURS),
        "".join(shade[0].upper() for shade in COLOURS),
        json.dumps(COLOURS),
        "round,color\n" + lines(enumerate(COLOURS)),
        "number,color\n" + lines(enumerate(COLOURS)),
    ],
)
def test_colours_alone_are_named_as_such(text):
    assert refusal(text).code == refusal(text, skip_invalid=True).code == "colours_only"


@pytest.mark.parametrize("shape", ["one a line", "long rows", "counter", "array"])
@pytest.mark.parametrize("highest", [6, 14, 90])
def test_another_games_numbers_are_named_as_such(shape, highest):
    refused = refusal(SHAPES[shape](list(map(str, random.Random(0).choices(range(highest + 1), k=600)))))
    assert "another game" in str(refused)
    assert str(highest) in str(refused)


def test_naming_the_wheel_reads_low_numbers_as_spins_all_the_same():
    assert len(read(" ".join(map(str, list(range(15)) * 40)), wheel="single-zero")) == 600
