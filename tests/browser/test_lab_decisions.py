"""The lab's page on the best possible play, many settings and biased wheels."""

import random
import re

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.lab_page import SETTLED, answer, assert_as_the_command_has_it, by_command, give_file, press
from tests.browser.sizes import PHONE


def shared(page):
    press(page, "Share a link")
    return page.get_by_label("Link", exact=True).input_value().partition("#")[2]


def biased_spins(numbers):
    draw = random.Random(1)
    return "\n".join("17" if draw.random() < 0.03 else draw.choice(numbers) for _ in range(3000))


def test_the_best_play_brings_a_goal_is_watched_and_stands_beside_another_system(lab, croupier):
    page = lab("lab=system&house=european&bankroll=20&system=flat&spins=9")
    page.get_by_role("combobox", name="System").select_option("best")
    expect(answer(page)).to_contain_text("You reach the goal of 40 in")
    assert_as_the_command_has_it(page, croupier, "The best possible play", "best")
    press(page, "Watch a session")
    press(page, "The best", exact=True)
    expect(page.locator(".lab-commentary")).to_contain_text("It reaches the goal")
    expect(page.locator(".stack.own[data-on]").first).to_be_visible()

    page = lab("lab=system&house=european&bankroll=20&goal=40&system=flat&unit=5")
    expect(answer(page)).to_contain_text("to the way that Flat betting bets")
    expect(page.locator("[data-ranked=largest_stake] td")).to_have_text(["5"] * 4)
    expect(page.locator("[data-ranked=peak] td").last).to_have_text("40")
    expect(page.locator("[data-ranked=lowest] td").first).to_have_text("0")
    press(page, "Compare with the best play")
    expect(page.locator(".lab-command")).to_contain_text("flat best")
    assert answer(page).inner_text().count("The best possible play on these terms") == 1


def test_many_settings_give_the_commands_table_and_their_link_opens_them(lab, croupier):
    page = lab("lab=system&house=european&spins=20", size=PHONE, touch=True)
    press(page, "Try many settings")
    page.get_by_role("combobox", name="Vary").select_option("goal")
    page.get_by_label("Values to try").first.fill("105, 110 1,000")
    page.get_by_role("combobox", name="And also").select_option("max-bet")
    page.get_by_label("Values to try").last.fill("4,16")
    press(page, "Try these")
    rows = page.locator(f"dialog {SETTLED} tbody tr")
    expect(rows).to_have_count(6)
    expect(page.get_by_role("dialog").get_by_role("slider")).to_have_count(4)
    assert_accessible(page, again=True)
    printed, shown = by_command(page, croupier), rows.all_inner_texts()
    assert page.locator("dialog .lab-lead").inner_text() in printed
    for setting, goal, ahead, ruined, cost, staked in (row.split("\t") for row in shown):
        values = re.fullmatch(r"goal (\S+), maximum bet (\S+)", setting).groups()
        assert " ".join([*values, ahead, ruined, goal, staked, cost]) in printed
    other = lab(shared(page))
    expect(other.locator(f"dialog {SETTLED} tbody tr")).to_have_text(shown, use_inner_text=True)


def test_a_typed_bias_is_played_shared_and_left_out_of_a_replay(lab, croupier):
    page = lab("lab=system&house=european&system=flat&on=17&spins=9")
    page.get_by_text("More options").click()
    page.get_by_label("A biased wheel").fill("17=1/0")
    expect(page.get_by_role("alert")).to_contain_text("The chance of 17 must be")
    page.get_by_label("A biased wheel").fill("17=1/30, 20=3%")
    expect(answer(page)).to_contain_text("these bets return 1/5")
    assert_as_the_command_has_it(page, croupier, "Flat betting", "flat")
    expect(answer(lab(shared(page)))).to_have_text(answer(page).inner_text(), use_inner_text=True)
    page.keyboard.press("Escape")
    give_file(page, "night.txt", "17 4 0 32 9 9 1")
    expect(page.locator(f"dialog {SETTLED} .lab-lead")).to_contain_text("you go from 100")


def test_checking_a_wheel_leads_to_testing_a_system_on_it(lab):
    page = lab("lab=wheel")
    page.locator(".lab-drop").wait_for()
    give_file(page, "night.txt", biased_spins(["00", *map(str, range(37))]))
    page.locator(".lab-card", has_text="Could it be played?").get_by_role("link", name="Test a system on").click()
    expect(answer(page)).to_contain_text("This wheel is estimated from the recorded spins")
    expect(answer(page)).to_contain_text("a session gains you")
    expect(page.locator(".lab-command")).to_contain_text(re.compile("--house american --on 17 .*--bias .*17=0.048"))
    page.get_by_label("House").first.select_option("european")
    expect(page.get_by_role("alert")).to_contain_text("spins of a double zero wheel")
    press(page, "Go back to a fair wheel")
    expect(answer(page)).to_contain_text("That is the house edge at work")

    page.get_by_role("textbox", name="Spins").fill("5")
    press(page, "Estimate a bias from spins")
    give_file(page, "few.txt", "17 4 0 32 9 9 1")
    expect(page.locator(f"dialog {SETTLED}")).to_contain_text("no bias that could be played")
    give_file(page, "night.txt", biased_spins(["00", *map(str, range(37))]))
    press(page, "Test a system on this wheel")
    expect(answer(page)).to_contain_text("a session gains you")
    expect(page.get_by_label("House").first).to_have_value("american")
