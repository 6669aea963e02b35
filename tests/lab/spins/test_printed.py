"""Spins as programs print them, and as scrapers gather them."""

import json

import pytest

from tests.lab.spins.shapes import read, refusal, spun, when

SPINS = spun(60)
NUMBERS = ", ".join(SPINS)
RECORDS = [{"number": int(pocket), "won": True, "note": None, "dealer": "O'Neil (2)"} for pocket in SPINS]


def lines(form):
    return "\n".join(form.format(pocket, at=at, time=when(at), stake=at * 7 % 30) for at, pocket in enumerate(SPINS, 1))


PRINTED = {
    "an assignment": f"results = [{NUMBERS}]",
    "a declaration": f"const data: number[] = [{NUMBERS}];",
    "an assignment under a comment": f"# Friday\nfriday = [{NUMBERS}]",
    "words before the first spin": f"My last spins {NUMBERS}",
    "a NumPy array": f"array([{NUMBERS}], dtype=uint8)",
    "NumPy's numbers": f"[{', '.join(f'np.int64({pocket})' for pocket in SPINS)}]",
    "a vector in R": f" [1] {' '.join(SPINS[:25])}\n[26] {' '.join(SPINS[25:50])}\n[51] {' '.join(SPINS[50:])}",
    "a call in R": f"spins <- c({NUMBERS})",
    "an array in C": f"int past[] = {{{NUMBERS}}};",
    "a deque": f"deque([{NUMBERS}], maxlen=100)",
    "a table's name with no colon": f"Table 1 {' '.join(SPINS)}",
    "objects in a log": lines('{time} INFO got {{"number": {}, "bet": {stake}}}'),
    "a stream of events": lines("data: {{'round': {at}, 'result': {}}}\n"),
    "a numbered stake before a spin": lines("Round {at}: {stake} red, result: {}"),
    "a table with sentences": "id,number,said\n" + lines("{at},{0},The ball landed on {0}"),
    "a list of dicts": repr(RECORDS),
    "a dict on each line": "\n".join(map(repr, RECORDS)),
    "objects end to end": "".join(json.dumps(each, indent=2) for each in RECORDS),
    "objects with a comma after each": "".join(f"{json.dumps(each)},\n" for each in RECORDS),
    "JavaScript's objects": "[" + lines("{{ id: {at}, number: {}, }},") + "]",
    "an object keyed by time": json.dumps({str(when(at)): pocket for at, pocket in reversed(list(enumerate(SPINS)))}),
    "a terminal's colours": lines("Result: \x1b[1;31m{}\x1b[0m"),
    "a numbered spin before a stake": lines("Spin {at}: {} - Bet: {stake}, Balance: $250"),
    "a game's sentences": lines("You bet {stake} on red\nThe ball landed on {}!\nBalance: {stake}"),
    "multipliers": "time,result\n" + lines("{time},{}").replace("\n", " x100\n", 9),
}


@pytest.mark.parametrize("form", PRINTED)
def test_every_spin_is_read(form):
    assert list(read(PRINTED[form])) == SPINS


def test_a_broken_dict_is_refused_with_its_line():
    assert "line 60" in str(refusal(PRINTED["a dict on each line"][:-9]))


def test_two_assigned_lists_are_not_pooled():
    assert refusal(f"left = [{NUMBERS}]\nright = [{', '.join(spun(70)[5:])}]").code == "several_tables"


def test_a_number_in_a_label_is_named_as_passed_over():
    assert read(f"Evening {NUMBERS}").passed_over == ("Column 1 could hold spins, and was not read.",)
    assert read(f"Session 2, {NUMBERS}").passed_over == ()


@pytest.mark.parametrize("age", ["{} minutes ago", "{}m ago", "il y a {} min", "hace {} minutos", "vor {} Min."])
def test_ages_put_the_oldest_first(age):
    rows = [f"{pocket}\t{age.format(at * 2 // 3)}" for at, pocket in enumerate(reversed(SPINS))]
    assert list(read("\n".join(rows))) == list(read("\n".join(reversed(rows)))) == SPINS


@pytest.mark.parametrize("newest_first", [None, False])
def test_a_spin_that_was_fetched_again_is_read_once(newest_first):
    rows = lines("{time},{}").split("\n")
    spins = read("\n".join(["time,number", *rows[:30], *rows[20:]]), newest_first=newest_first)
    assert list(spins) == SPINS
    assert spins.warnings == ("Left out 10 rows that repeat the time and the number of another.",)


def test_repeats_within_one_batch_are_all_spins():
    pockets = [pocket for pocket in SPINS for _ in range(2)]
    assert list(read("\n".join(f"{when(at // 10)},{pocket}" for at, pocket in enumerate(pockets)))) == pockets
