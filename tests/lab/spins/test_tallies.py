"""A key lists each pocket once. With counts beside it, the file is a tally."""

import json
from collections import Counter

import pytest

from croupier.lab import audit, replay
from croupier.rules.refusal import Refusal
from croupier.rules.wheel import colour, rank
from tests.examples import slow
from tests.lab.spins.books import excel
from tests.lab.spins.shapes import lines, read, refusal, spun
from tests.wheels import DOUBLE_ZERO, SINGLE_ZERO

TALLIES = {
    "colons": lambda rows: lines(rows, ": "),
    "headed": lambda rows: lines([("Number", "Count"), *rows, ("Total", sum(count for _, count in rows))]),
    "any headers": lambda rows: lines([("Case", "Sorties"), *rows], ";"),
    "counts first": lambda rows: lines([("Hits", "Pocket"), *(row[::-1] for row in rows)]),
    "with colours and shares": lambda rows: lines(
        (pocket, colour(pocket), count, count / 7.1) for pocket, count in rows
    ),
    "on its side": lambda rows: lines(zip(("Number", "Count"), *rows, strict=True)),
    "in a line": lambda rows: "  ".join(f"{pocket}: {count}" for pocket, count in rows),
    "JSON": lambda rows: json.dumps(dict(rows)),
    "JSON objects": lambda rows: json.dumps([{"number": pocket, "count": count} for pocket, count in rows]),
    "a sheet": lambda rows: excel(Tally=[["Number", "Count"], *map(list, rows)]),
}


@pytest.mark.parametrize("shape", TALLIES)
@pytest.mark.parametrize("wheel", [SINGLE_ZERO, DOUBLE_ZERO], ids=str)
@pytest.mark.parametrize("count", [300, slow(90_000)])
def test_a_tally_is_audited_by_the_tests_that_need_no_order(shape, wheel, count):
    pockets = spun(count, wheel=wheel)
    whole, counts = audit(pockets), Counter(pockets)
    for order in (wheel.pockets, sorted(wheel.pockets, key=rank), sorted(wheel.pockets, key=counts.__getitem__)):
        result = audit(read(TALLIES[shape]([(pocket, counts[pocket]) for pocket in order])))
        assert (result.counts, result.chi_square) == (whole.counts, whole.chi_square)
        assert [test.name for test in result.tests] == ["all pockets", "one pocket", "wheel sectors", "even chances"]


def test_a_tally_is_not_replayed():
    with pytest.raises(Refusal, match="is a tally"):
        replay("flat", read(lines((number, 9) for number in range(37))))


@pytest.mark.parametrize(
    "text",
    [
        lines((number, colour(str(number))) for number in range(37)),
        lines(
            [
                ("number", "dozen", "position"),
                *((p, (int(p) + 11) // 12, at) for at, p in enumerate(SINGLE_ZERO.pockets)),
            ]
        ),
        " ".join(DOUBLE_ZERO.pockets),
        json.dumps(SINGLE_ZERO.pockets),
        "\n".join(SINGLE_ZERO.pockets),
    ],
    ids=["colours", "dozens", "a row", "JSON", "a list"],
)
def test_a_key_with_no_counts_is_refused(text):
    assert "lists each pocket once" in str(refusal(text))


def test_a_counter_from_0_to_36_beside_the_winning_numbers_is_no_key():
    assert list(read(lines([("n", "Winning number"), *enumerate(spun(37))]))) == spun(37)
    assert list(read(lines(enumerate(spun(37))), column=2)) == spun(37)


def test_pockets_that_a_tally_leaves_out_count_as_none_only_under_a_header_that_says_counts():
    rows = [(number, 5 + number % 3) for number in range(37) if number % 9]
    assert audit(read(lines([("number", "count"), *rows]))).counts["9"] == 0
    assert 'but not "0"' in str(refusal(lines(rows, ": ")))


def test_two_columns_of_counts_need_one_chosen():
    text = lines([("Number", "May", "June"), *((number, 5 + number**2 % 7, 8 + number**2 % 6) for number in range(37))])
    assert '--column "May"' in str(refusal(text))
    assert audit(read(text, column="June")).counts["3"] == 11
