from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.examples import examples
from tests.lab.spins.books import binary_excel, excel, open_document
from tests.lab.spins.shapes import card_row, read, refusal, spun, when
from tests.wheels import DOUBLE_ZERO, WHEELS

SPINS = spun(60)
each_format = pytest.mark.parametrize("book", [excel, open_document])


def numbered(pockets):
    return [
        ["Spin", "Number"],
        *([at, pocket if pocket[:2] == "00" else int(pocket)] for at, pocket in enumerate(pockets)),
    ]


@each_format
@examples(8)
@given(seed=st.integers(0, 1000), wheel=st.sampled_from(WHEELS), top=st.integers(0, 3), left=st.integers(0, 3))
def test_a_table_anywhere_on_a_sheet_reads_back_the_same(book, seed, wheel, top, left):
    pockets = spun(40, seed, wheel)
    rows = [[]] * top + [[None] * left + row for row in numbered(pockets)]
    assert list(read(book(Spins=rows), wheel=wheel.name)) == pockets


@each_format
def test_a_card_and_text_pasted_into_one_column(book):
    assert list(read(book(Card=[["Noir", "Zéro", "Rouge"], *(card_row(0, pocket) for pocket in SPINS)]))) == SPINS
    assert list(read(book(Pasted=[[f"{at};{pocket}"] for at, pocket in numbered(SPINS)]))) == SPINS


def test_a_binary_sheet_is_read_and_held_to_the_same_limit():
    cells = {(row, 1): int(pocket) for row, pocket in enumerate(SPINS)}
    assert list(read(binary_excel(cells))) == SPINS
    assert "at most 20 million cells" in str(refusal(binary_excel(cells | {(1_000_000, 20): 4})))


def test_a_sheets_times_give_the_order():
    rows = [[when(at), int(pocket)] for at, pocket in enumerate(SPINS)]
    assert list(read(excel(Spins=rows[::-1]))) == SPINS


def test_an_old_excel_file_reads_the_same():
    """The file is the sheet of the test above, saved as Excel 97 by LibreOffice."""
    assert list(read(Path(__file__).with_name("newest-first.xls").read_bytes())) == SPINS


@each_format
def test_two_sheets_of_spins_are_refused_until_one_is_chosen(book):
    content = book(Monday=numbered(spun(60, 9)), Tuesday=numbered(SPINS))
    assert '--sheet "Monday"' in str(refusal(content))
    assert list(read(content, sheet="tuesday")) == list(read(content, sheet=2)) == SPINS
    assert 'It has "Monday", "Tuesday".' in str(refusal(content, sheet="Friday"))


@each_format
def test_notes_and_empty_sheets_are_no_rivals(book):
    spins = read(book(Notes=[["Kept at the club"]], Spins=numbered(SPINS), Spare=[]))
    assert list(spins) == SPINS
    assert 'sheet "Spins"; column "Number"' in str(spins)


@each_format
def test_a_value_that_is_no_pocket_is_refused_with_its_row(book):
    assert '"63" on row 64 ' in str(refusal(book(Spins=[[], [], *numbered([*SPINS, "63"])])))


@each_format
def test_a_sheet_that_may_have_turned_00_into_0_needs_the_wheel_named(book):
    content = book(Spins=[[int(pocket)] for pocket in spun(1000, wheel=DOUBLE_ZERO)])
    assert refusal(content).code == "merged_zeros"
    assert "--wheel single-zero" in str(refusal(content))
    assert read(content, wheel="single-zero").warnings == ()
    assert "The sheet has no 00" in read(content, wheel="double-zero").warnings[0]


def test_a_sheet_is_asked_of_spreadsheets_only():
    assert refusal("4 17 0", sheet=1).code == "no_such_sheet"


@each_format
def test_a_damaged_book_is_named(book):
    assert refusal(book(Spins=numbered(SPINS))[:-200]).code == "bad_workbook"
