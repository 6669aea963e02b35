"""Which column holds the spins, and a refusal wherever that would be a guess."""

import random

import pytest

from croupier.rules.wheel import colour
from tests.lab.spins.shapes import TABLES, card_row, lines, read, refusal, spun, when

SPINS, OTHERS = spun(120, 3), spun(120, 4)
PAIRS = list(zip(OTHERS, SPINS, strict=True))


def test_two_plausible_columns_are_refused_until_one_is_chosen():
    text = lines([("Monday", "Next day"), *PAIRS])
    refused = refusal(text)
    assert refused.code == "several_columns"
    assert '"Monday", "Next day" could each' in str(refused)
    for column in ("Next day", "next_day", 2, "B"):
        assert list(read(text, column=column)) == SPINS
    assert list(read(text, column="all")) == [pocket for pair in PAIRS for pocket in pair]


def test_two_plausible_columns_with_no_header_are_refused():
    assert "--column 1" in str(refusal(lines(PAIRS)))


def test_a_column_that_is_not_there_is_refused_with_those_that_are():
    assert 'no column "zahl". It has "a", "b".' in str(refusal(lines([("a", "b"), *PAIRS]), column="zahl"))


@pytest.mark.parametrize("other", ["bet", "predicted", "Previous Number", "position"])
def test_a_column_whose_name_says_that_it_is_something_else_is_no_rival(other):
    assert list(read(lines([(other, "x"), *PAIRS]))) == SPINS


def test_a_column_of_colours_settles_which_numbers_won():
    assert list(read(lines([("a", "b", "colour"), *((*pair, colour(pair[1])) for pair in PAIRS)]))) == SPINS


def test_a_colour_that_is_not_its_numbers_is_warned_of():
    text = TABLES["flags"](SPINS) + "121,1,Black,0,1,0\n"
    assert read(text).warnings == ("In 1 of the first 121 rows, the colour is not that number's.",)


@pytest.mark.parametrize(
    ("text", "pockets"),
    [
        ("number,color\n1,red\n2,black\n3,red\n", "1 2 3"),
        ("round,number\n1,1\n2,2\n3,3\n", "1 2 3"),
        ("spin,result\n1,2\n2,2\n3,1\n", "2 2 1"),
        ("n;Zahl\n1;17,00\n2;4,00\n3;31,00\n4;0,00\n", "17 4 31 0"),
        ("id,number\n" + lines((at, 17) for at in range(50)), "17 " * 50),
    ],
)
def test_a_few_rows_typed_to_try_something_out_are_read(text, pockets):
    assert list(read(text)) == pockets.split()


def test_totals_are_left_out_with_a_warning():
    spins = read(TABLES["counter"](SPINS) + "Average,18\nMax,36\n")
    assert list(spins) == SPINS
    assert spins.warnings == ('Left out the foot of the file: "Average 18" and 1 more line.',)


@pytest.mark.parametrize("line", [1, -1])
def test_a_first_or_last_row_with_one_odd_cell_keeps_its_spin(line):
    rows = TABLES["flags"](SPINS).splitlines()
    rows[line] = "n/a," + rows[line].partition(",")[2]
    assert list(read("\n".join(rows))) == SPINS


def test_a_dealer_called_max_is_no_total():
    assert list(read(lines([("dealer", "number"), *(("Max", pocket) for pocket in SPINS)]))) == SPINS


@pytest.mark.parametrize("line", [2, 50])
def test_a_row_that_has_lost_its_number_is_warned_of(line):
    rows = [("date", "time", "number"), *((*str(when(at)).split(), pocket) for at, pocket in enumerate(SPINS))]
    rows[line - 1] = (*rows[line - 1][:2], "")
    spins = read(lines(rows))
    assert len(spins) == 119
    assert spins.warnings == (f"Found no number on 1 line of the table, first on line {line}.",)


def test_a_card_may_rule_off_a_change_of_dealer_and_dash_its_empty_cells():
    rows = [[cell or "-" for cell in card_row(0, pocket)] for pocket in SPINS]
    rows.insert(30, ["--"] * 3)
    spins = read("N\tZ\tR\n" + lines(rows, "\t"))
    assert (list(spins), spins.warnings) == (SPINS, ())


def test_a_row_of_a_card_with_two_numbers_is_refused():
    assert '"2 1" on line 122' in str(refusal(TABLES["card"](SPINS) + "2,,1\n4,,\n"))


def test_a_stray_quotation_mark_does_not_swallow_the_rows_after_it():
    notes = random.Random(0).choices(["", '"fast'], [40, 1], k=len(SPINS))
    assert "stray quotation mark" in str(refusal(lines([("number", "note"), *zip(SPINS, notes, strict=True)])))


def test_a_note_may_run_over_two_lines():
    assert list(read(lines([("number", "note"), *((pocket, '"slow,\n17 nearly"') for pocket in SPINS)]))) == SPINS


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("label", [lambda at: [], lambda at: [when(at)], lambda at: [at + 1]])
def test_rows_that_each_hold_the_last_twenty_spins_give_each_spin_once(way, label):
    assert list(read(lines([*label(at), *SPINS[at : at + 20][::way]] for at in range(101)))) == SPINS


def test_a_table_on_its_side_is_stood_up():
    assert list(read(lines([("Spin", *range(1, 121)), ("Number", *SPINS)]))) == SPINS
