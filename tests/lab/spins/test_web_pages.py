"""Tables of results that were copied from a web page, or saved with it."""

import pytest

from croupier.rules.wheel import colour
from tests.lab.spins.shapes import lines, read, refusal, spun, when, wrapped

SPINS = spun(60, 4)
ROWS = {
    "time first": ("Time;Result;Colour;Players", lambda at, spin: [f"{when(at):%X}", spin, colour(spin), 100 + 7 * at]),
    "time last": ("", lambda at, spin: [spin, f"€{1000 + 37 * at:,}", f"{when(at):%d %b %Y}", f"{when(at):%H:%M}"]),
    "dealer first": ("Dealer;Number;Winners", lambda at, spin: [("Ann", "Bo")[at // 30], spin, at * 7 % 31]),
    "only a colour": ("", lambda at, spin: [spin, colour(spin)]),
    "a date now and then": (
        "",
        lambda at, spin: [*["14/03/2025"][: at % 25 == 0], f"{when(at):%X}", spin, 100 + at * at],
    ),
    "the header again": ("", lambda at, spin: [*["Time", "Number"] * (at % 25 == 0), f"{when(at):%X}", spin]),
    "a list under headings": ("", lambda at, spin: [*[f"Session {at // 10}"][: at % 10 == 0], spin]),
    "only a counter": ("", lambda at, spin: [at + 1, spin]),
    "round's id": ("Last 60 rounds;Round;Winning number", lambda at, spin: [f"#a{at * 7919:x}", spin]),
    "a cell that comes and goes": (
        "",
        lambda at, spin: [f"{when(at):%X}", spin, *["500x"][: at % 3 == 0], f"{at * 7 % 300} players"],
    ),
}


def stacked(header, row, gap="\n"):
    cells = [*filter(None, header.split(";")), *(cell for at, spin in enumerate(SPINS) for cell in row(at, spin))]
    return gap.join(map(str, cells))


@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n", "\n\t\n"], ids=repr)
@pytest.mark.parametrize("shape", ROWS)
def test_a_table_with_a_cell_on_each_line_is_read_by_its_rows(shape, gap):
    assert list(read(stacked(*ROWS[shape], gap))) == SPINS


def test_stacked_rows_with_the_newest_first_are_turned_round():
    text = lines([[f"{at + 2} min ago", spin] for at, spin in enumerate(SPINS[::-1])], "\n")
    assert list(read(text + "Load more")) == SPINS


@pytest.mark.parametrize(
    "row",
    [
        lambda at, spin: [f"{when(at):%H:%M}", spin, at * 7 % 31],
        lambda at, spin: [f"{when(at):%H:%M}", spin, *spun(4, 100 + at)],
        lambda at, spin: [f"{when(at):%H:%M}", spin, *spun(1 + at % 5, 100 + at)],
        lambda at, spin: ["Ball", spin, "Guests", at * 7 % 31],
    ],
    ids=["players", "lucky numbers", "some lucky numbers", "labels"],
)
def test_other_stacked_columns_of_small_numbers_are_never_mixed_with_the_spins(row):
    text = stacked("", row)
    assert refusal(text).code == refusal(text, skip_invalid=True).code == "several_columns"
    assert list(read(text, column=2)) == SPINS


def test_a_stacked_row_that_lacks_a_cell_is_refused_and_shifts_no_other():
    text = stacked("Time;Number;Winners", lambda at, spin: [f"{when(at):%X}", *[spin][: at != 20], 5 + at * 7 % 31])
    assert refusal(text).code == "not_a_pocket"
    assert list(read(text, skip_invalid=True)) == SPINS[:20] + SPINS[21:]


def test_a_list_with_a_time_now_and_then_is_no_table():
    text = lines([[f"{when(at * 20):%H:%M}", *run] for at, run in enumerate(wrapped(spun(180), 20))], "\n")
    assert list(read(text, skip_invalid=True)) == spun(180)


def table(spins, end="</td>"):
    rows = (
        f'<tr><td>{when(at)}{end}<td><span class="c">{spin}</span><script>show(3)</script>{end}<td>{at * 7 % 31}{end}'
        for at, spin in enumerate(spins)
    )
    return f"<table><tr><th>Time<th>Winning&nbsp;<b>number</b><th>Winners\n{''.join(rows)}</table>"


@pytest.mark.parametrize("end", ["</td>", ""])
@pytest.mark.parametrize(
    "page",
    [
        "{}",
        "<!DOCTYPE html><h1>Last 20</h1><table><tr><td>Home<td>Help</table>{}<p>18+",
        "<html><table><tr><td>Menu<td>{}</table>",
    ],
)
def test_the_table_of_a_saved_page_is_read(page, end):
    assert list(read(page.format(table(SPINS, end)))) == SPINS


def test_a_page_with_two_tables_of_spins_is_refused_until_one_is_chosen():
    page = table(SPINS) + table(spun(40, 5))
    assert refusal(page).code == "several_sheets"
    assert list(read(page, sheet=2)) == spun(40, 5)


def test_a_cell_that_spans_columns_keeps_the_later_ones_under_their_headings():
    rows = "".join(f"<tr><td>{at * 7 % 31}<td>{at * 5 % 31}<td>{spin}" for at, spin in enumerate(SPINS))
    assert list(read(f'<table><tr><th colspan="2">Players<th>Number{rows}')) == SPINS


@pytest.mark.parametrize(
    ("content", "named"),
    [("<div>17</div><div>4</div>", "no table"), ("<html><![x 17]>", "no table"), ("{\\rtf1 17\\\n4}", "rich text")],
)
def test_markup_that_cannot_be_read_is_named(content, named):
    assert named in str(refusal(content))


def test_a_chat_whose_dates_and_clocks_are_parted_by_a_comma_is_put_in_order():
    rows = [f"[{when(at):%d/%m/%Y, %X}] Dave: {spin}\n" for at, spin in enumerate(SPINS)]
    spins = read("".join(rows[::-1]))
    assert (list(spins), spins.warnings) == (SPINS, ())
