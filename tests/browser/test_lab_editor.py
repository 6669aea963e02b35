"""Drawing systems with levels and rules on the lab's page, and opening and saving their files."""

import json
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from croupier.lab.systems.stepping import Stepping
from croupier.lab.systems.steps import read_steps
from croupier.rules.house_file import load_house
from tests.browser.checks import assert_accessible
from tests.browser.cloth import chip_points
from tests.browser.lab_page import answer, download, give_file, press
from tests.browser.sizes import PHONE, SMALL_PHONE

STREETS = [f"{first}/{first + 1}/{first + 2}" for first in range(1, 37, 3)]
STREETS_OFF = f"""
rules = [{{ if = "new-high", then = "restart" }}]
[[step]]
bet = "{"; ".join(f"1 on street {first}" for first in range(1, 23, 3))}"
won = "drop winners"
lost = "level +1"
"""
CHANGING_SIDES = """
[[step]]
bet = "3 on high; 1 on street 1; 1 on street 4; 1 on street 7"
rules = [{ if = "new-high", then = "restart at 2" }]
won = "same"
lost = "level +1"
[[step]]
bet = "3 on low; 1 on street 28; 1 on street 31; 1 on street 34"
rules = [{ if = "new-high", then = "restart" }]
won = "same"
lost = "level +1"
"""
HOT_AND_COLD = """
[[step]]
bet = "4 each on hottest 2 dozens in 20; 1 each on coldest 3 numbers in 30"
per_level = "4 each on hottest 2 dozens in 20"
rules = [{ if = "down 150", then = "stop" }, { if = ["lost", "level 4"], then = "2" }]
won = "level -1"
lost = "level +1"
[[step]]
bet = "nothing"
rules = [{ if = "hit red", then = "first" }]
"""
EVERYTHING = """# From a forum
title = "All of it # really"
notes = ["One.", "Two."]
level = 3
restart = "recovered"
rules = [{ if = ["not up 20", "not hit final 1, 2, latest street"], then = "back, level *3, drop winners" }]
[[step]]
bet = "2 on red; 1 each on coldest 2 six-lines in 9"  # the core
per_level = "nothing"
wait = "2 not hottest colour in 5"
rules = [{ if = "hit voisins or neighbours 5 or 0", then = "restart at 3, level +0" }, { if = "not level 0", then = 2 }]
even = "next, level -2"
[[step]]
bet = "nothing"
per_level = "1 on other parity"
won = "stop"
[[step]]
bet = "1 on 17/20"
rules = [{ if = "hit 0, 2, 3", then = "stop" }, { then = "first" }]
"""


class Thumb:
    """Works the editor by touch, and counts the presses. A menu takes two, and a field one more than its digits."""

    def __init__(self, page):
        self.page, self.presses = page, 0

    @property
    def sheet(self):
        return self.page.get_by_role("dialog").last

    def tap(self, *names):
        for name in names:
            self.page.keyboard.press("Shift")
            self.page.get_by_role("button", name=name).last.tap()
            self.presses += 1

    def lay(self, *positions):
        self.page.locator("[data-box]").first.wait_for()
        for position in positions:
            self.page.keyboard.press("Shift")
            self.page.touchscreen.tap(*chip_points(self.page, [position])[position])
            self.presses += 1

    def pick(self, menu, label):
        self.sheet.get_by_role("combobox", name=menu).select_option(label=label)
        self.presses += 2

    def type(self, field, number):
        self.sheet.get_by_role("spinbutton", name=field).fill(str(number))
        self.presses += 1 + len(str(number))


def draw_streets_off(thumb):
    thumb.lay(*STREETS[:8])
    thumb.pick("After a win", "Take off the bet that won")
    thumb.pick("After a loss", "Add a unit")
    thumb.tap("Rules and levels")
    thumb.pick("Start again", "At a new high")
    thumb.tap("Done")


def draw_changing_sides(thumb):
    thumb.lay("high", "high", "high", *STREETS[:3])
    thumb.pick("After a win", "Stay on this step")
    thumb.pick("After a loss", "Go up a level")
    thumb.tap("Empty")
    thumb.lay("low", "low", "low", *STREETS[-3:])
    thumb.tap("Rules and levels", "Add a rule to this step", "Keep this", "Done")
    thumb.tap("Step 1", "Rules and levels", "Add a rule to this step")
    thumb.pick("Action 1", "start again at step …")
    thumb.tap("Keep this", "Done")


def draw_hot_and_cold(thumb):
    more = ["One more on the 2 hottest dozens"]
    thumb.tap("Bets that move", "Hot or cold")
    thumb.type("How many", 2)
    thumb.pick("Among the", "dozens")
    thumb.type("In the last", 20)
    thumb.tap("Add this bet", *more * 3, "Hot or cold")
    thumb.pick("Which", "The coldest")
    thumb.type("How many", 3)
    thumb.type("In the last", 30)
    thumb.tap("Add this bet", "Done")
    thumb.pick("After a win", "Go down a level")
    thumb.pick("After a loss", "Go up a level")
    thumb.tap("Watching", "Rules and levels", "Add a rule to this step")
    thumb.pick("Condition 1", "the ball landed on …")
    thumb.pick("Add a number or a bet", "Red")
    thumb.pick("Action 1", "go back to step 1")
    thumb.tap("Keep this", "Done")
    thumb.pick("After watching", "Stay on this step")
    thumb.tap("Step 1", "Rules and levels", "Add a rule to this step")
    thumb.pick("Condition 1", "you are at least … units down since the last start")
    thumb.type("Number for: Condition 1", 150)
    thumb.pick("Action 1", "stop playing")
    thumb.tap("Keep this", "Add a rule to this step")
    thumb.pick("Condition 1", "the bet lost")
    thumb.tap("Add a condition")
    thumb.pick("Condition 2", "the level is … or more")
    thumb.pick("Action 1", "go on to the next step")
    thumb.tap("Keep this")
    thumb.pick("At a higher level", "Adds only the chips that I choose")
    thumb.tap("Done", "Bets that move", *more * 4, "Done")


@pytest.mark.parametrize(
    ("draw", "file", "spins", "presses", "told"),
    [
        (draw_streets_off, STREETS_OFF, 4, 18, "After a win, take off the bet that won. After a loss, add a unit."),
        (draw_changing_sides, CHANGING_SIDES, 6, 30, "If the bankroll is at a new high, start again at step 2."),
        (draw_hot_and_cold, HOT_AND_COLD, 60, 72, "at least 150 units down since the last start, stop playing."),
    ],
    ids=["streets-off", "changing-sides", "hot-and-cold"],
)
def test_a_described_system_is_drawn_on_a_phone_and_gives_its_files_figures(
    lab, croupier, draw, file, spins, presses, told
):
    page = lab(f"lab=system&house=european&system=flat&bankroll=400&spins={spins}", size=PHONE, touch=True)
    thumb = Thumb(page)
    thumb.tap("Draw your own")
    draw(thumb)
    thumb.tap("See the answer")
    expect(page.locator(".lab-system .lab-read-back")).to_contain_text(told)
    expect(answer(page)).to_contain_text("With My system you end ahead", timeout=90_000)
    Path("described.toml").write_text(file)
    _, verb, _, *options = shlex.split(page.locator(".lab-command").inner_text())
    printed = " ".join(croupier(verb, "described.toml", *options).out.split())
    said = " ".join(page.locator(".lab-sentences p").all_inner_texts())
    assert said.replace("My system", "described.toml").replace("’", "'") in printed
    assert thumb.presses == presses


def meaning(text):
    """All that decides how a steps file plays, and all that it says."""
    file = read_steps("", text)
    system = Stepping(file, load_house("european"))

    def pockets(hit):
        fixed = {pocket for bet in hit.bets if len(bet.meanings) == 1 for pocket in bet.meanings[0].pockets}
        return hit.negated, fixed, [bet for bet in hit.bets if len(bet.meanings) > 1]

    steps = [
        (step.stakes, step.wait, [(list(map(pockets, rule.hits)), *rule[1:]) for rule in step.rules])
        for step in system.steps
    ]
    return file.title, file.notes, file.level, file.restart, steps


def test_a_file_that_is_opened_and_saved_loses_nothing(lab):
    page = lab("lab=system&house=european&system=flat&spins=1")
    answer(page).wait_for()
    fixture = Path(__file__).parents[1].joinpath("lab/systems/steps-2.toml").read_text("utf-8")
    for text in (fixture, f'title = "Hot"\n{HOT_AND_COLD}', EVERYTHING):
        give_file(page, "mine.toml", text)
        saved = download(page, f"Download {tomllib.loads(text)['title']}").read_text("utf-8")
        assert meaning(saved) == meaning(text)
    assert saved.startswith("# From a forum\n# the core\nformat = 2\n")
    told = page.locator(".lab-read-back")
    expect(told).to_contain_text("Before each bet, wait for 2 misses running of the hottest of the colours in 5 spins.")
    expect(told).to_contain_text("go back one step, then multiply the level by 3, then take off the bet that won.")
    press(page, "Share a link")
    other = lab(page.get_by_label("Link", exact=True).input_value().partition("#")[2])
    expect(other.locator(".lab-read-back")).to_have_text(told.inner_text(), use_inner_text=True)


def test_what_this_page_kept_opens_whole(lab):
    kept = Path(__file__).with_name("lab-storage-2.json").read_text("utf-8")
    script = f"localStorage.setItem('croupier.lab', {json.dumps(kept)})"
    page = lab("lab=system&house=european&system=flat&spins=1", script=script)
    page.get_by_role("combobox", name="System").select_option(label="All of it # really")
    assert meaning(download(page, "Download All of it").read_text("utf-8")) == meaning(EVERYTHING)


def test_doubling_starts_again_after_a_win_and_removing_a_step_renumbers_the_rules(lab):
    page = lab("lab=system&house=european&slip=1+on+red&spins=2")
    press(page, "Edit")
    page.get_by_label("After a loss").select_option(label="Double the bet")
    told = page.locator("dialog .lab-read-back")
    expect(told).to_contain_text("After a win, start again. After a loss, double the bet.")
    press(page, "See the answer")
    give_file(page, "mine.toml", EVERYTHING)
    expect(page.locator(".lab-read-back")).to_contain_text("start again at step 3")
    for name in ("Edit", "Step 2", "Remove this step"):
        press(page, name)
    expect(told).to_contain_text("start again at step 2")
    press(page, "Undo")
    expect(told).to_contain_text("start again at step 3")


def test_the_gallery_and_the_rules_are_accessible_in_french_on_a_small_phone(lab):
    page = lab("lab=system&house=european&system=flat&spins=2", locale="fr", size=SMALL_PHONE, touch=True)
    for name in ("Créer le vôtre", "Partir d’un modèle connu"):
        press(page, name)
    expect(page.locator(".lab-gallery .button")).to_have_count(8)
    assert_accessible(page, again=True)
    press(page, "Laisser passer l’orage")
    expect(page.locator(".lab-gallery")).to_have_count(0)
    for name in ("Étape 2", "Règles et niveaux", "^Si la bille est tombée sur Rouge"):
        press(page, re.compile(name))
        assert_accessible(page, again=True)
        assert page.get_by_role("dialog").last.evaluate("(each) => each.scrollWidth <= each.clientWidth")
