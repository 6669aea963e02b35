"""Whatever could have been spins is read, named as passed over, or asked about."""

import json
from datetime import datetime, timedelta

import pytest

from croupier.rules.wheel import colour
from tests.lab.spins.books import excel
from tests.lab.spins.shapes import TABLES, lines, objects, read, refusal, spun, when

SPINS, OTHERS = spun(60), spun(60, 1)


def lucky(at):
    return spun(2 + at % 5, at)


@pytest.mark.parametrize(
    "cell",
    [
        lambda at: f'"{",".join(lucky(at))}"',
        lambda at: f'"{list(map(int, lucky(at)))}"',
        lambda at: ",".join(lucky(at)),
        lambda at: "-".join(lucky(at)),
        lambda at: '"' + ", ".join(f"{each} (50x)" for each in lucky(at)) + '"',
        lambda at: "" if at % 4 else f"dealer {at % 7} left at 9",
    ],
    ids=["quoted", "brackets", "unquoted", "dashes", "multipliers", "notes"],
)
def test_a_table_with_lists_in_its_cells_is_still_a_table(cell):
    rows = [(when(at).isoformat(), pocket, cell(at)) for at, pocket in enumerate(SPINS)]
    assert list(read(lines([("time", "number", "lucky"), *rows]))) == SPINS


def test_a_column_of_lists_is_read_if_it_holds_the_spins():
    rows = [(f"2025-03-{10 + at}", f'"{", ".join(SPINS[at * 12 :][:12])}"', "Ann") for at in range(5)]
    assert list(read(lines([("date", "spins", "dealer"), *rows]))) == SPINS


def test_a_list_with_a_colour_after_each_number_is_read():
    assert list(read(", ".join(f"{pocket} {colour(pocket)}" for pocket in SPINS[:6]))) == SPINS[:6]


@pytest.mark.parametrize(
    ("content", "options", "named"),
    [
        (lines([("number", "speed"), *zip(SPINS, OTHERS, strict=True)]), {}, 'Column "speed" could hold spins'),
        (lines([("x", "my_guess"), *zip(SPINS, OTHERS, strict=True)]), {}, 'Column "my_guess" could hold spins'),
        (json.dumps({"spins": SPINS, "hot": [17, 4, 32]}), {}, 'The list "hot" could hold spins'),
        (json.dumps([each | {"lucky": [{"number": 7}]} for each in objects(SPINS)]), {}, 'The list "lucky"'),
        (json.dumps({"A": SPINS, "B": OTHERS}), {"table": "A"}, 'Table "B", with 60 spins'),
        (excel(A=[[each] for each in SPINS], B=[[4]]), {"sheet": "A"}, 'Sheet "B" was not read'),
        ("\n".join([*SPINS, "Hot: 17, 4, 32"]), {}, 'foot of the file: "Hot: 17 4 32"'),
        ("\n".join(["Table 3", *SPINS]), {}, 'title of the file: "Table 3"'),
    ],
    ids=["column", "guess", "list", "list in a record", "table", "sheet", "foot", "title"],
)
def test_what_was_not_read_is_named(content, options, named):
    spins = read(content, **options)
    assert list(spins) == SPINS
    assert [named in each for each in spins.passed_over] == [True]
    assert spins.passed_over[0].in_language("fr") != spins.passed_over[0]


def test_counters_colours_and_flags_are_not_named():
    assert read(TABLES["flags"](SPINS)).passed_over == ()


def test_rows_whose_later_cells_are_empty_are_read_under_a_header_with_numbers():
    rows = [(pocket, *["" if at < 9 else "0.027"] * 3) for at, pocket in enumerate(SPINS)]
    assert list(read(lines([("number", 0, 1, 2), *rows], ";"))) == SPINS


@pytest.mark.parametrize(("before", "after"), [(30, 30), (500, 250), (40, 1500), (1500, 900)])
def test_a_log_that_changes_its_layout_is_asked_about(before, after):
    pockets = spun(before + after)
    rows = [(when(at), pocket, "r", 1) if at >= before else (pocket, "r") for at, pocket in enumerate(pockets)]
    text = lines(rows, "|")
    assert f"{after:,} spins from line {before + 1:,}. Give --table all" in str(refusal(text))
    assert list(read(text, table="all")) == pockets
    second = read(text, table="part 2")
    assert list(second) == pockets[before:]
    assert second.passed_over == (f"The part that starts on line 1, with {before:,} spins, was not read.",)


@pytest.mark.parametrize("mark", [".", ",", " ", "\u202f", "'"])
@pytest.mark.parametrize("between", [";", ": "])
def test_a_tally_may_separate_its_thousands(mark, between):
    counts = [950 + 7 * (number * number % 31) for number in range(37)]
    rows = [(number, f"{count:,}".replace(",", mark)) for number, count in enumerate(counts)]
    assert len(read(lines(rows, between))) == sum(counts)


def test_a_column_with_no_header_can_name_the_tables():
    text = lines(zip("ABCD" * 15, SPINS, strict=True))
    assert '--table "1=A"' in read(text).warnings[0]
    assert list(read(text, table="1=B")) == SPINS[1::4]


def test_a_sheets_error_cell_is_refused_with_its_row():
    assert '"#N/A" on row 3 ' in str(refusal(excel(Spins=[[4], [17], ["#N/A"], [32]])))


def test_a_sheets_midnight_is_a_time_like_any_other():
    rows = [[datetime(2026, 3, 14, 23, 30) + timedelta(minutes=at), int(pocket)] for at, pocket in enumerate(SPINS)]
    spins = read(excel(Spins=[["Time", "Number"], *rows[::-1]]))
    assert (list(spins), spins.warnings) == (SPINS, ())


def test_a_block_of_figures_under_a_table_is_its_foot_though_some_rows_look_like_spins():
    figures = [("Dozen 1", 17), ("Dozen 2", 16), ("Red", 22), ("Black", 26), ("Zero", 2), ("Odd", 20), ("Col 1", 16)]
    spins = read(TABLES["counter"](SPINS) + "\n" + lines(figures))
    assert list(spins) == SPINS
    assert spins.passed_over == ('Left out the foot of the file: "Dozen 1 17" and 6 more lines.',)


def test_a_few_notes_with_numbers_in_them_lose_no_spin():
    assert list(read(lines((pocket, "" if at % 9 else "dealer 2") for at, pocket in enumerate(SPINS)))) == SPINS


def test_a_heading_between_the_spins_starts_another_table():
    text = "\n".join(["Table 1", *SPINS, "Table 2", *OTHERS])
    assert refusal(text).code == "several_tables"
    assert (list(read(text, table="Table 1")), list(read(text, table="Table 2"))) == (SPINS, OTHERS)


def test_a_label_that_is_shorter_than_the_others_loses_no_spin():
    labels = ["Garden:", "Speed Roulette:", "Speed Roulette:", "Hot Spot:", "Hot Spot:"]
    text = lines(([label, *SPINS[12 * at :][:12]] for at, label in enumerate(labels)), " ")
    assert list(read(text, table="all")) == SPINS
