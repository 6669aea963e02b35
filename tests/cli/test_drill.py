import os
import re
import subprocess
import sys

import pytest

from tests.rules.reference import house_file


@pytest.mark.parametrize("house", ["french", "triple-zero"])
@pytest.mark.parametrize("level", [1, 3])
def test_a_pictures_slip_settles_to_its_answer(croupier, house, level):
    paper = croupier("drill", "pictures", "--house", house, "--level", level, "--count", 4, "--seed", 1, "--json").json
    assert len(paper["questions"]) == 4
    for question in paper["questions"]:
        settled = croupier("settle", question["slip"], "--spins", question["pocket"], "--house", house, "--json").json
        assert isinstance(question["answer"], int)
        assert question["answer"] == sum(
            float(each["winnings"]) for each in settled["payouts"] if each["fate"] == "won"
        )


def test_a_worksheet_has_its_questions_and_then_their_answers(croupier):
    arguments = ("drill", "test", "--level", 3, "--seed", 5)
    questions, answers = croupier(*arguments).out.split("\nAnswers\n")
    assert questions.startswith("Table test: French, level 3, seed 5\n")
    listed = croupier(*arguments, "--json").json["questions"]
    assert len(listed) == 20
    assert len({question["kind"] for question in listed}) == 7
    for number, question in enumerate(listed, 1):
        assert f"{number}. {question['question']}\n" in questions
        assert all(line in answers and line not in questions for line in question["explanation"])


@pytest.mark.parametrize("house", ["monte-carlo", "triple-zero"])
def test_a_french_worksheet_has_the_same_answers_and_no_english(croupier, house):
    arguments = ("drill", "test", "--house", house, "--level", 3, "--seed", 3)
    english, french = (croupier(*arguments, "--language", each, "--json").json["questions"] for each in ("en", "fr"))
    for ours, theirs in zip(french, english, strict=True):
        # Monte Carlo calls in French to everybody. Elsewhere the calls are in the worksheet's language.
        is_translated = ours["kind"] == "calls" and house != "monte-carlo"
        assert (ours["answers"] != theirs["answers"]) == is_translated
    printed = croupier(*arguments, "--language", "fr").out
    assert "\nCorrigé\n" in printed
    assert not re.findall(r"\b(?:the|chips|dozen|column|neighbours|blue|yellow|pink|odd|even)\b|\d\.\d", printed)


def test_a_paper_without_a_seed_names_the_one_that_gives_it_again(croupier):
    paper = croupier("drill", "cash", "--json").json
    assert croupier("drill", "cash", "--json", "--seed", paper["seed"]).json == paper
    assert croupier("drill", "cash", "--json", "--seed", paper["seed"] + 1).json["questions"] != paper["questions"]
    longer = croupier("drill", "cash", "--json", "--seed", paper["seed"], "--count", 15).json
    assert longer["questions"][:10] == paper["questions"]


@pytest.mark.exhaustive
def test_one_seed_gives_one_paper_in_every_process():
    script = (
        "from croupier.school import papers, shift; from croupier.rules.house_file import load_house as house;"
        "print(ascii([papers.paper(house('french'), 'test', 3, 7, 60), shift.shift(house('french'), 3, 7)]))"
    )
    first, second = (
        subprocess.check_output([sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hashing})
        for hashing in "12"
    )
    assert first == second
    assert b"pictures" in first


def test_a_worksheet_can_be_answered_on_paper(croupier):
    layouts = croupier("drill", "call-bets", "--seed", 1).out
    assert layouts.count("_" * 70) == 3 * layouts.count("Lay out the call bet") > 0
    calls = croupier("drill", "calls", "--level", 3, "--seed", 1).out
    assert (calls.count("The ball is in"), calls.count("wheel")) == (10, 0)


def test_french_names_a_guest_by_their_colour_without_an_adjective_that_must_agree(croupier):
    printed = croupier("drill", "pictures", "--level", 3, "--seed", 1, "--language", "fr").out
    assert "joueur en bleu" in printed
    assert "couleur bleu" not in printed


def test_a_short_paper_repeats_no_question(croupier):
    questions = croupier("drill", "payouts", "--seed", 3, "--json").json["questions"]
    assert len({question["question"] for question in questions}) == 10


def test_a_house_file_sets_the_odds_and_the_chip(croupier, tmp_path):
    house = house_file(tmp_path, 'wheel = "no-zero"\nsmallest_chip = 5\n[pays]\nstraight = 30')
    questions = croupier("drill", "payouts", "--house", house, "--count", 25, "--seed", 1, "--json").json["questions"]
    assert {question["chip"] for question in questions} == {"5.00"}
    assert {question["answer"] / int(question["slip"].split()[0]) for question in questions} == {30, 17, 11, 8, 5}


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["picture"], "'pictures'"),
        (["zero", "--house", "no-zero"], 'The drill "zero" does not apply to No Zero'),
        (["calls", "--level", 4], "--level"),
        (["calls", "--count", 0], "--count"),
        (["calls", "--count", 1001], "--count"),
        (["calls", "--seed", "x"], "--seed"),
        (["calls", "--language", "xx"], "--language"),
    ],
)
def test_bad_input_is_named(croupier, arguments, said):
    done = croupier("drill", *arguments)
    assert (done.status, done.out) == (2, "")
    assert said in done.err
