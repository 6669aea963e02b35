"""The practice table follows its house's procedure."""

import re
from collections import Counter
from itertools import groupby

import pytest
from hypothesis import given

from croupier.school.shift import shift
from tests.examples import examples
from tests.school.expectations import HOUSES, Expected, cents, levels, seeds, stakes_of
from tests.school.words import assert_worded, key_of

PROCEDURE = re.compile(
    r"invite (asks |calls )*launch (running again )?running (asks )?rests (call mark |mark call )(marked sweep )?"
    r"(zero )*(pay-order (pay-\w+ )+)?"
)
FIXED_ROTORS = {"cents": "clockwise"} | dict.fromkeys(
    ["american", "en-prison", "atlantic-city", "triple-zero"], "counter-clockwise"
)


def step_of(question):
    return key_of(question.prompt).removeprefix("table.").partition(".")[0]


def check(name, level, seed):
    expected, rounds = Expected(name), shift(HOUSES[name], level, seed)
    prison, directions = [], []
    for questions in rounds:
        assert PROCEDURE.fullmatch("".join(f"{step_of(each)} " for each in questions))
        assert sorted((each.colour, each.position) for each in questions[0].stacks) == sorted(prison)
        check_order(expected, questions)
        prison = check_round(expected, questions)
        (direction,) = {each.throw.direction for each in questions if each.throw}
        directions.append(direction)
    if name in FIXED_ROTORS:
        assert set(directions) == {FIXED_ROTORS[name]}
    else:
        assert directions[0] != directions[1] != directions[2]
    assert any(each.parts[0].form == "chips" and each.scene == "cloth" for questions in rounds for each in questions)
    answers = [question.parts[0].answer for questions in rounds for question in questions]
    assert all(each in answers for each in ("late", "Rien ne va" if expected.language == "fr" else "No spin"))
    assert ("over" in answers) == (name != "open")


def check_order(expected, questions):
    steps = [key_of(each.prompt) for each in questions]
    assert (steps.index(f"table.mark.{expected.marker}") < steps.index("table.call")) == expected.marks_first
    assert questions[steps.index("table.rests")].parts[0].answer == (
        expected.marker if expected.marks_first else "call"
    )
    for throw in (each.throw for each in questions if each.throw):
        assert throw.earliest < 1 if expected.closes_at_the_drop else throw.latest < 3 < throw.earliest
    payments = [each for each in questions if each.parts[0].form == "chips"]
    if expected.pays_by == "bet":
        paid = [[name for step in each.steps if "won" in step.text.details for name in step.lit] for each in payments]
        sizes = [len(expected.positions[name]) for names in paid for name in names]
        assert sizes == sorted(sizes, reverse=True)
    else:
        turns = [colour for colour, _ in groupby(each.colour for each in payments)]
        assert len(turns) == len(set(turns))


def check_round(expected, questions):
    """Gives what is in prison afterwards."""
    throw = [each.throw for each in questions if each.throw][-1]
    pocket, closed, paid = throw.pocket, False, Counter()
    table = next(each.stacks for each in questions if step_of(each) == "mark")
    colours = {stack.colour for stack in table}
    assert all(expected.is_legal(stakes_of(table, colour)) for colour in colours)
    fates = {stack: expected.fate(stack, pocket)[0] for stack in table}
    for question in questions:
        assert_worded(question)
        inside = [stack.position for stack in question.stacks if stack.position[0].isdigit()]
        assert len(inside) == len(set(inside))
        step, values, answers = step_of(question), question.prompt.details, [part.answer for part in question.parts]
        if step in ("asks", "calls"):
            added = {name: chips * cents(values["amount"]) for name, chips in expected.chips_of(values["bet"]).items()}
            fits = expected.is_legal(Counter(stakes_of(question.stacks, values["colour"])) + Counter(added))
            assert answers == ["late" if closed else "take" if fits else "over"]
        elif step in ("launch", "again"):
            assert answers[0] == throw.direction != answers[1]
        elif step == "running":
            closed = not question.throw.mishap
            assert (answers[0] in ("No more bets", "Rien ne va plus")) == closed
        elif step == "sweep":
            assert set(answers[0]) == {each.position for each in table if fates[each] == "lost" and not each.imprisoned}
        elif step == "zero":
            about = (question.colour, question.parts[0].lit[0], key_of(question.parts[0].label).endswith("prison"))
            assert answers == [fates[each] for each in table if (each.colour, each.position, each.imprisoned) == about]
        elif step == "pay-order":
            assert answers == [expected.pays_by]
        elif step.startswith("pay"):
            paid[values["colour"]] += answers[0] * question.chip
        elif step in ("call", "mark"):
            assert answers == [expected.call(pocket) if step == "call" else pocket]
    assert paid == Counter({colour: expected.winnings(stakes_of(table, colour), pocket) for colour in colours})
    held = ("imprisoned", "undecided", "stays", "halved")
    return [(stack.colour, stack.position) for stack, fate in fates.items() if fate in held]


@pytest.mark.parametrize("name", HOUSES)
@examples(3)
@given(levels, seeds)
def test_a_shift_follows_the_procedure_and_pays_every_winner(name, level, seed):
    check(name, level, seed)


def test_some_shifts_have_a_ball_that_never_drops():
    throws = (
        each.throw for seed in range(30) for questions in shift(HOUSES["european"], 1, seed) for each in questions
    )
    assert any(throw and throw.mishap == "floating" for throw in throws)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", HOUSES)
def test_many_more_shifts(name):
    for seed in range(60):
        check(name, 1 + seed % 3, seed)
