"""Every drill's answers, in every house, against the tests' own account of the game."""

import re
from collections import Counter

import pytest
from hypothesis import given

from croupier.school.papers import card, drills_of
from croupier.school.primers import primer
from tests.examples import examples
from tests.school.expectations import HOUSES, SERIES, Expected, cents, levels, seeds, stakes_of
from tests.school.words import assert_worded, key_of, worded


def payouts(expected, question):
    (stack,), values = question.stacks, question.prompt.details
    assert values["count"] * question.chip == stack.stake
    if key_of(question.prompt).endswith("payouts.lucky"):
        assert (stack.position, values["pays"] in (49, 99, 199, 299, 399, 499)) == (question.pocket, True)
    else:
        assert values["pays"] == expected.pays(stack.position)
    return [values["count"] * values["pays"]]


def pictures(expected, question):
    assert question.prompt.details["pocket"] == question.pocket
    stakes = stakes_of(question.stacks, question.prompt.details.get("colour"))
    return [expected.winnings(stakes, question.pocket) / question.chip]


def cash(expected, question):
    values = question.prompt.details
    worth, chip = expected.winnings(stakes_of(question.stacks), question.pocket), cents(values["value"])
    assert chip == question.chip
    assert values["chips"] * chip == worth if "chips" in values else "left" in values
    known = {"ask.chips": worth / chip, "ask.worth": worth}
    last = worth - values["left"] * chip if "left" in values else (worth - cents(values["cash"])) / chip
    assert last >= 0
    return [*(known[key_of(part.label)] for part in question.parts[:-1]), last]


def neighbours(expected, question):
    pocket = question.prompt.details["pocket"]
    arc = tuple(each for each in expected.neighbours(pocket, question.prompt.details["count"]) if each != pocket)
    holding = (name for name, chips in SERIES.items() if pocket in "/".join(chips).split("/"))
    return [arc, next(holding)] if expected.zeros == 1 else [arc]


def call_bets(expected, question):
    values = question.prompt.details
    chips = expected.chips_of(values["bet"])
    if "sum" not in values:
        return [chips]
    handed, step, pieces = cents(values["sum"]), cents(values["chip"]), sum(chips.values())
    affordable = range(handed // pieces // step * step, 0, -step)
    by = next(by for by in affordable if expected.is_legal({name: by * each for name, each in chips.items()}))
    return [by, handed - by * pieces, by * expected.winnings(chips, values["pocket"])]


def zero(expected, question):
    choice = key_of(question.prompt).partition("-")[2]
    fates = [expected.fate(stack, question.pocket, choice) for stack in question.stacks]
    assert [part.label.details["position"] for part in question.parts] == [each.position for each in question.stacks]
    assert expected.again or not any(stack.imprisoned for stack in question.stacks)
    return [fate[part.form == "amount"] for fate, part in zip(fates, question.parts, strict=True)]


def calls(expected, question):
    parts = len(question.parts)
    return [expected.call(question.pocket)] if parts == 1 else expected.call_words(question.pocket)[-parts:]


ANSWERS = {
    each.__name__.replace("_", "-"): each for each in (payouts, pictures, cash, neighbours, call_bets, zero, calls)
}


def check(name, level, number):
    expected = Expected(name)
    for drill in drills_of(expected.house):
        question = card(expected.house, drill, level, number).question
        answers = [cents(part.answer) if part.form == "amount" else part.answer for part in question.parts]
        assert answers
        assert answers == ANSWERS[drill](expected, question), (drill, level, number)
        for part in question.parts:
            assert part.form != "choice" or (part.answer in part.options and len(part.options) > 1)
            assert str(part.answer) not in part.pitfalls
        stacks = question.stacks + question.revealed
        assert len({(stack.position, stack.imprisoned) for stack in stacks}) == len(stacks)
        assert all(expected.is_legal(stakes_of(stacks, stack.colour)) for stack in stacks)
        assert all(expected.is_legal({stack.position: stack.stake}) for stack in stacks)
        assert all(name in expected.positions for step in question.steps for name in step.lit)
        for line in assert_worded(question):
            assert_sums_hold(line)


def assert_sums_hold(line):
    for written, result in re.findall(
        r"((?:[\d.]+ [×÷+−] )+[\d.]+) = (\d+(?:\.\d+)?)", re.sub(r"(?<=\d),(?=\d)", "", line)
    ):
        assert eval(written.translate(str.maketrans("×÷−", "*/-"))) == pytest.approx(float(result)), line


@pytest.mark.parametrize("name", HOUSES)
@examples(8)
@given(levels, seeds)
def test_answers_are_right_and_questions_legal(name, level, number):
    check(name, level, number)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", HOUSES)
def test_many_more_of_them(name):
    for level in (1, 2, 3):
        for number in range(120):
            check(name, level, number)


def test_a_drill_is_left_out_only_where_it_cannot_be_asked():
    lacking = {name: set(ANSWERS) - set(drills_of(house)) for name, house in HOUSES.items()}
    assert {name: left for name, left in lacking.items() if left} == {"no-zero": {"zero"}, "tight": {"call-bets"}}


@pytest.mark.parametrize("name", HOUSES)
def test_a_primer_gives_its_own_houses_odds_wheel_and_calls(name):
    expected = Expected(name)
    primers = {subject: primer(expected.house, subject) for subject in [*drills_of(expected.house), "table"]}
    told = {
        subject: " ".join(worded([each.method, *(step.text for step in each.examples), *each.facts]))
        for subject, each in primers.items()
    }
    assert ('"Rien ne va" cancels' if expected.language == "fr" else '"No spin" cancels') in told["table"]
    assert list(primers["neighbours"].examples[0].lit) == list(expected.neighbours("17", 2))
    straight = expected.pays("17")
    assert f"{straight} to 1: {straight}, {2 * straight}, " in told["payouts"]
    assert " ".join(expected.wheel) in told["neighbours"]
    assert expected.call("7") in told["calls"]
    assert ("second zero" in told.get("zero", "")) == bool(expected.again)


def test_the_call_bets_primer_defines_every_family_and_says_what_final_0_leaves_out():
    told = " ".join(worded(primer(HOUSES["triple-zero"], "call-bets").facts))
    assert all(words in told for words in ("A final à cheval", "Neighbours go", "A complete", "leaves out 00 and 000"))
    final = next(
        each for each in questions("american", "call-bets", 1, 200) if each.prompt.details == {"bet": "final 0"}
    )
    assert "Final 0 is 0, 10, 20 and 30. It leaves out 00." in assert_worded(final)


def questions(name, drill, level, many=40):
    return [card(HOUSES[name], drill, level, number).question for number in range(many)]


@pytest.mark.parametrize(("level", "losers", "colours"), [(1, False, 1), (2, True, 1), (3, True, 2)])
def test_higher_pictures_add_losing_stacks_and_a_second_colour(level, losers, colours):
    asked = questions("american", "pictures", level)
    assert {len({stack.colour for stack in each.stacks}) for each in asked} == {colours}
    assert {any(each.pocket not in stack.position.split("/") for stack in each.stacks) for each in asked} == {losers}
    assert {"0", "00"} <= {each.pocket for each in asked}


@pytest.mark.parametrize(("name", "fates"), [("european", 2), ("atlantic-city", 3)])
def test_no_one_answer_serves_for_the_first_level_of_zero(name, fates):
    answers = Counter(each.parts[0].answer for each in questions(name, "zero", 1, 200))
    assert len(answers) == fates
    assert max(answers.values()) < 1.25 * 200 / fates


def test_payouts_ask_all_five_odds():
    assert {each.prompt.details["pays"] for each in questions("french", "payouts", 1)} == {35, 17, 11, 8, 5}


def test_payouts_ask_every_odds_of_a_lucky_number_on_a_straight_up_bet():
    asked = [each for each in questions("lucky", "payouts", 2, 120) if each.prompt.code == "school.payouts.lucky"]
    assert {each.prompt.details["pays"] for each in asked} == {49, 99, 199, 299, 399, 499}
    for question in asked:
        ((position, stake),) = stakes_of(question.stacks).items()
        assert (position, question.parts[0].answer) == (question.pocket, stake // 100 * question.prompt.details["pays"])


def test_a_picture_is_reckoned_stack_by_stack_and_its_usual_mistakes_are_named():
    expected = Expected("european")
    for question in questions("european", "pictures", 2, 20):
        stakes, (part,) = stakes_of(question.stacks), question.parts
        winners = [name for name in stakes if question.pocket in expected.positions[name]]
        lines = [step for step in question.steps if "won" in step.text.details]
        assert sorted(step.lit for step in lines) == sorted((name,) for name in winners)
        assert lines[-1].text.details["total"] == part.answer
        assert set(question.steps[0].lit) == stakes.keys() - set(winners)
        assert part.pitfalls
        for wrong, mistake in part.pitfalls.items():
            name = mistake.details.get("position")
            slip = stakes[name] * expected.pays(name) if name else sum(stakes[each] for each in winners)
            assert 100 * (int(wrong) - part.answer) == (-slip if key_of(mistake) == "pitfall.missed" else slip)


def test_the_last_level_of_call_bets_meets_the_limit_and_of_zero_a_second_one():
    assert any(
        key_of(step.text) == "call-bets.maximum" for each in questions("french", "call-bets", 3) for step in each.steps
    )
    assert {"zero.again-half", "zero.after"} <= {key_of(each.prompt) for each in questions("monte-carlo", "zero", 3)}
