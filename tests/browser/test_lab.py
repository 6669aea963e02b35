"""The lab's page, against one server whose worker stays warm."""

import json
import random
import re
import tomllib
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.chromium import PLAIN_HOST
from tests.browser.cloth import chip_points
from tests.browser.lab_page import SETTLED, answer, assert_as_the_command_has_it, by_command, download, give_file, press
from tests.browser.sizes import PHONE, SIDEWAYS, SMALL_PHONE
from tests.browser.visiting import deliberately
from tests.laboratory import EAGER
from tests.serving import wait_until


def tab_to(page, control, key="Tab"):
    control.wait_for(state="attached")
    for _ in range(40):
        if control.evaluate("(each) => each === document.activeElement"):
            return
        page.keyboard.press(key)
    pytest.fail(f"Tab does not reach {control}")


def test_it_opens_on_martingale_and_the_answer_follows_the_terms(lab, croupier):
    page = lab()
    expect(answer(page)).to_contain_text("With Martingale you end ahead in 50.5% of sessions")
    assert_as_the_command_has_it(page, croupier, "Martingale", "martingale")
    page.get_by_label("House").first.select_option("american")
    for label, text in {"Bankroll": "1,000", "Spins": "30", "Stop after losing": "60", "Maximum bet": "20"}.items():
        page.get_by_role("textbox", name=label).fill(text)
    page.get_by_label("Stop on reaching").fill("10")
    expect(page.get_by_role("alert")).to_contain_text("Give the amount to leave with, not the gain.")
    expect(answer(page)).to_have_count(0)
    page.get_by_label("Stop on reaching").fill("1010")
    assert_as_the_command_has_it(page, croupier, "Martingale", "martingale")
    command = page.locator(".lab-command").inner_text()
    assert "american --bankroll 1000 --spins 30 --goal 1010 --stop-loss 60 --max-bet 20 --exact" in command
    page.reload()
    expect(page.locator(".lab-command")).to_have_text(command)
    assert "what to expect" in download(page, "Download the report").read_text("utf-8")


def test_what_is_slow_to_solve_is_sampled_first_and_a_phone_keeps_the_answer_in_view(lab):
    note = 'seen.add(document.querySelector(".lab-headline h2")?.textContent)'
    watch = (
        f"seen = new Set(); new MutationObserver(() => {note}).observe(document, {{childList: true, subtree: true}})"
    )
    page = lab("lab=system&system=dalembert&bankroll=400&spins=180", size=PHONE, touch=True, script=watch)
    expect(answer(page)).to_contain_text("The exact answer")
    assert "The answer, from a sample" in page.evaluate("[...seen]")
    page.locator(".lab-terms > summary").tap()
    expect(page.locator(".lab-gist")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".lab-gist")).to_have_text(page.locator(".lab-lead").inner_text())


def test_three_steps_drawn_by_touch(lab, croupier):
    page = lab(size=PHONE, touch=True, host=PLAIN_HOST)
    page.get_by_role("button", name="Draw your own").tap()
    page.locator("[data-box]").first.wait_for()
    page.keyboard.press("Shift")
    for point in chip_points(page, ["red", "17/20"]).values():
        page.touchscreen.tap(*point)
    for name in ("Doubled", "+1 unit"):
        page.keyboard.press("Shift")
        page.get_by_role("button", name=name).tap()
    page.get_by_label("After a loss").select_option("stop")
    expect(page.locator(".lab-ladder")).to_have_text("The whole ladder: 2 + 4 + 6 = 12 units.")
    press(page, "See the answer")
    file = download(page, "Download My system")
    assert tomllib.loads(file.read_text())["step"] == [
        {"bet": "1 on red; 1 on 17/20"},
        {"bet": "2 on red; 2 on 17/20"},
        {"bet": "3 on red; 3 on 17/20", "lost": "stop"},
    ]
    assert_as_the_command_has_it(page, croupier, "My system", file.name)


def test_three_steps_drawn_by_keyboard(lab, croupier):
    page = lab("lab=system&house=european&spins=20")

    def enter(name, key="Tab", times=1):
        tab_to(page, page.get_by_role("button", name=name).last, key)
        for _ in range(times):
            page.keyboard.press("Enter")

    enter("Draw your own")
    tab_to(page, page.locator("[data-position='1']"))
    for key in ("Shift+ArrowDown", "Enter", "Enter"):
        page.keyboard.press(key)
    enter("Wait for a run")
    enter("Wait for that")
    enter("Doubled", "Shift+Tab", times=2)
    enter("Bets that move")
    enter("One more on the other two columns")
    page.keyboard.press("Escape")
    expect(page.locator(".lab-ladder")).to_have_text("The whole ladder: 2 + 4 + 10 = 16 units.")
    enter("See the answer")
    expect(page.locator(".lab-system .hint")).to_contain_text("3 hits running on Black. Bet 2 on 1st dozen.")
    file = download(page, "Download My system")
    assert tomllib.loads(file.read_text())["step"] == [
        {"bet": "2 on dozen 1", "wait": "3 black"},
        {"bet": "4 on dozen 1"},
        {"bet": "8 on dozen 1; 1 each on other columns"},
    ]
    assert_as_the_command_has_it(page, croupier, "My system", file.name)


def test_a_file_is_opened_edited_and_shared_and_its_title_stays_text(lab):
    title, page = "<img src=x> é", lab("lab=system&spins=10")
    answer(page).wait_for()
    give_file(page, "mine.toml", '[[step]]\nbet = "1 on red"\n[[step]]\nbet = "1 on blak"')
    expect(page.locator(".toast")).to_contain_text("Step 2, bet:")
    steps = '[[step]]\nbet = "1 on red"\nwon = 3\n[[step]]\nbet = "2 on red"\n[[step]]\nbet = "6 on tiers"'
    give_file(page, "mine.toml", f'title = "{title}"\n' + steps)
    expect(answer(page)).to_contain_text(f"With {title} you")
    press(page, "Edit")
    press(page, "Step 2")
    press(page, "Remove this step")
    press(page, "Empty")
    expect(page.locator(".lab-outlook")).to_have_text(f"Step 3 of {title} has no chips yet.")
    press(page, "Undo")
    press(page, "Step 1")
    expect(page.get_by_label("After a win")).to_have_value("2")
    press(page, "See the answer")
    said = answer(page).inner_text()
    press(page, "Share a link")
    base, _, link = page.get_by_label("Link", exact=True).input_value().partition("#")
    assert base.startswith(f"http://{PLAIN_HOST}:")
    other = lab(link)
    assert (answer(other).inner_text(), other.locator("img").count()) == (said, 0)
    expect(lab(link[:-9]).get_by_role("alert")).to_contain_text("could not be opened")


def test_what_an_earlier_page_kept_opens_whole(lab):
    kept = Path(__file__).with_name("lab-storage-1.json").read_text("utf-8")
    page = lab("lab=system&spins=5", script=f"localStorage.setItem('croupier.lab', {json.dumps(kept)})")
    page.get_by_role("combobox", name="System").select_option(label="Uncle’s ladder")
    assert tomllib.loads(download(page, "Download Uncle’s ladder").read_text("utf-8")) == {
        "format": 1,
        "title": "Uncle’s ladder",
        "notes": ["From a video."],
        "restart": "new-high",
        "step": [
            {"bet": "1 on red; 2 on 17/20", "wait": "3 not dozen 1"},
            {"bet": "3 each on other dozens", "won": 1, "lost": "stop", "even": "back"},
        ],
    }
    page.get_by_role("link", name="Check a wheel").click()
    press(page, "32", exact=True)
    press(page, "9", exact=True)
    press(page, "Take back the last")
    expect(page.locator(SETTLED)).to_contain_text("4 spins of a double zero wheel")
    assert download(page, "Download the spins").read_text().split() == ["17", "00", "4", "32"]


def test_a_chart_is_read_by_keyboard_and_a_session_is_watched_both_ways(lab):
    page = lab("lab=system&house=european&slip=5+on+red;+1+on+17&spins=8")
    chart = page.get_by_role("slider", name="The bankroll over time")
    chart.press("Home")
    chart.press("ArrowRight")
    expect(chart).to_have_attribute("aria-valuetext", re.compile("After 1 spin, .* between 94 and 104.* 99.84"))
    press(page, "Watch a session")
    told = page.locator(".lab-commentary")
    expect(told).to_contain_text("5 on Red; 1 on 17")
    expect(page.locator(".stack.own[data-on]")).to_have_count(2)
    first = told.inner_text()
    press(page, "Next spin")
    expect(told).to_contain_text("Spin 2 of 8")
    expect(page.locator(".dolly")).to_have_attribute("data-pocket", page.locator(".lab-result .number").inner_text())
    press(page, "Previous spin")
    expect(told).to_have_text(first, use_inner_text=True)
    press(page, "The worst")
    expect(told).to_contain_text("ends with 52")


def test_an_audited_file_needs_a_choice_and_then_says_what_the_command_says(lab, croupier):
    draw = random.Random(1)
    rows = (f"{17 if draw.random() < 0.05 else draw.randrange(37)},{draw.randrange(37)}\n" for _ in range(1500))
    Path("night.csv").write_text(text := "<b>left,right\n" + "".join(rows))
    page = lab("lab=wheel")
    page.locator(".lab-drop").wait_for()
    give_file(page, "night.csv", text)
    press(page, "Column <b>left")
    expect(answer(page)).to_contain_text("This wheel looks biased")
    printed = by_command(page, croupier)
    assert " ".join(page.locator(".lab-sentences p").all_inner_texts()).replace("’", "'") in printed
    expect(page.locator(".lab-card", has_text="Could it be played?")).to_contain_text("So the edge is confirmed")
    expect(page.get_by_role("group", name="Longest gaps and runs").locator("tbody tr")).to_have_count(12)
    for row in page.get_by_role("group", name="The tests").locator("tbody tr").all_inner_texts():
        name, _, p_value = re.split(r"\s*[\n\t]\s*", row)
        assert f"{name} {p_value}" in printed
    times = re.match(r"17 came up (\d+) times", page.get_by_role("slider").get_attribute("aria-valuetext"))[1]
    assert f" 17 {times} " in printed
    give_file(page, "huge.txt", "1\n" * 2_500_001)
    expect(page.get_by_role("alert")).to_contain_text("at most 5 MB")


def test_one_two_three_is_tapped_in_and_audited_as_a_growing_record(lab, croupier):
    page = lab("lab=wheel")
    press(page, "Tap in")
    for number in "123":
        press(page, number, exact=True)
    expect(page.locator(SETTLED)).to_contain_text("3 spins of a single zero wheel")
    expect(answer(page)).to_contain_text("you may check again after every spin")
    download(page, "Download the spins")
    assert " ".join(page.locator(".lab-sentences p").all_inner_texts()).replace("’", "'") in by_command(page, croupier)


def test_a_linked_question_and_pasted_spins_outlast_a_visit_to_another_tab(lab):
    page = lab("lab=system&house=american&slip=7+on+red&spins=3")
    answer(page).wait_for()
    command = page.locator(".lab-command").inner_text()
    page.get_by_role("link", name="Check a wheel").click()
    press(page, "Paste")
    page.get_by_role("textbox").fill("17 4 0 32 9")
    expect(page.locator(SETTLED)).to_contain_text("5 spins")
    page.get_by_role("link", name="Test a system").click()
    expect(page.locator(".lab-command")).to_have_text(command)
    for come_back in (page.get_by_role("link", name="Check a wheel").click, page.reload):
        come_back()
        expect(page.locator("textarea")).to_have_value("17 4 0 32 9")
        expect(page.locator(SETTLED)).to_contain_text("5 spins")


def test_removing_a_step_undoes_adding_it_and_the_summary_tells_of_the_stop(lab):
    page = lab("lab=system&slip=1+on+red&spins=3")
    press(page, "Edit")
    press(page, "Tripled")
    page.get_by_label("After a loss").select_option("stop")
    press(page, "Tripled")
    expect(page.locator(".lab-ladder")).to_contain_text("1 + 3 + 9 = 13 units")
    press(page, "Remove this step")
    expect(page.get_by_label("After a loss")).to_have_value("stop")
    press(page, "See the answer")
    expect(page.locator(".lab-system .hint")).to_contain_text(
        "3 on Red. After a win, go back to step 1. After a loss, stop playing."
    )


def test_a_file_of_spins_opened_as_a_system_is_replayed_and_its_command_can_be_run(lab, croupier):
    page = lab("lab=system&slip=2+on+red&spins=9")
    answer(page).wait_for()
    Path("night.txt").write_text(spins := "17 4 0 32 9 9 1")
    give_file(page, "night.txt", spins)
    lead = page.locator(f"dialog {SETTLED} .lab-lead")
    expect(lead).to_contain_text("With My slip you go from 100")
    expect(page.get_by_role("dialog").get_by_role("button", name="Download My slip")).to_be_visible()
    file = download(page, "Download My slip")
    assert lead.inner_text().replace("My slip", file.name) in by_command(page, croupier)


def test_why_doubling_fails_is_true_of_every_setting(lab):
    page = lab("lab=lesson&lesson=doubling&bankroll=100&spins=10")
    runs = {100: "6 losses running cost 63", 1000: "9 losses running cost 511", 10_000: "10 losses running cost 1,023"}
    seen = set()
    for bankroll, spins in product(runs, (10, 100, 1000)):
        for group, value in (("Bankroll", bankroll), ("Spins", spins)):
            deliberately(page.get_by_role("group", name=group).get_by_role("button", name=f"{value:,}", exact=True))
        expect(page.locator(f"{SETTLED} .lab-command")).to_contain_text(f"--bankroll {bankroll} --spins {spins} ")
        rows = page.get_by_role("group", name="Side by side").locator("tbody tr").all_inner_texts()
        doubling, flat = (float(row.split("\t")[-1].replace(",", "")) for row in rows)
        seen.add(cost := "costs more" if doubling > flat else "costs less")
        expect(page.locator(SETTLED)).to_contain_text(re.compile(f"{runs[bankroll]},.*{cost}"))
    assert len(seen) == 2


def test_a_table_leads_to_its_audit(lab, lab_server, croupier):
    room = lab_server.open_room("european", "on-demand")
    _, token = room.join()
    room.bet(token, "1 on red")
    room.do("spin", token)
    room.hurry()
    page = lab(f"room={room.id}&token={token}")
    page.locator("roulette-cloth").first.wait_for()
    page.evaluate("(address) => { location.hash = address }", f"lab=wheel&room={room.id}&table={room.table}")
    expect(page.locator(SETTLED)).to_contain_text("1 spin of a single zero wheel")
    expect(page.locator(".lab-command")).to_contain_text("--ongoing")
    download(page, "Download the record")
    assert " ".join(page.locator(".lab-sentences p").all_inner_texts()).replace("’", "'") in by_command(page, croupier)
    expect(lab(f"lab=wheel&room={room.id}&table=t1").get_by_role("alert")).to_contain_text("Join it first")


def test_a_slip_is_tested_at_the_hosts_own_house(lab, lab_server, visit, croupier):
    rules = {"title": "Ann’s", "wheel": "double-zero", "zero": "lose", "pays": {"straight": 30}}
    room = lab_server.open_room("european", "on-demand")
    room.table = room.do("open_table", house="ours", pace="on-demand", rules=rules, replaces=room.table)["table"]
    _, token = room.join()
    room.bet(token, "2 on 00")
    page = lab(f"room={room.id}&token={token}")
    press(page, "Menu")
    press(page, "Test this slip")
    expect(answer(page)).to_contain_text("the house keeps 7/38")
    files = [download(page, name).name for name in ("Download My slip", "Download the house")]
    assert_as_the_command_has_it(page, croupier, "My slip", files[0])
    said = answer(page).inner_text()
    page.reload()
    press(page, "Share a link")
    other = lab(page.get_by_label("Link", exact=True).input_value().partition("#")[2])
    page.keyboard.press("Escape")
    page.get_by_role("link", name="Back to the table").click()
    expect(page.locator(".salon")).to_be_visible()
    expect(answer(other)).to_have_text(said, use_inner_text=True)
    press(other, "Watch a session")
    expect(other.locator(".stack.own[data-on='00']")).to_be_visible()
    expect(lab("lab=system&spins=1&rules=eyJ").get_by_role("alert")).to_contain_text("does not offer that house")


def test_a_mistake_in_a_steps_file_is_told_in_the_readers_language(lab):
    page, step = lab("lab=system&spins=1", locale="fr"), '[[step]]\nbet = "1 on red"\n'
    answer(page).wait_for()
    for text, told in {
        "[[step]]\nbet = 1 on red": "voyez la ligne 2",
        "titel = 'x'\n" + step: "Vouliez-vous écrire title",
        "restart = 3\n" + step: 'Écrivez "new-high"',
        step + "title = 'x'": "Étape 1, title : Cette clé vaut pour tout le fichier",
        step + "lost = 9": "lost : Il n’y a pas d’étape 9",
        step + "wait = 'black'": "wait : ",
        step.replace("1", "1.5"): "Une étape mise des unités entières",
    }.items():
        give_file(page, "mine.toml", text)
        expect(page.locator(".toast").last).to_contain_text(told)


def test_a_comparison_explains_the_edge_once_and_a_report_comes_in_the_readers_language(lab):
    page = lab("lab=system&system=flat&system=paroli&spins=5", locale="fr")
    expect(answer(page)).to_contain_text("Avec Paroli, vous finissez gagnant")
    expect(answer(page)).not_to_contain_text("Vous misez")
    report = download(page, "Télécharger le rapport").read_text("utf-8")
    assert ('<html lang="fr">' in report, "what to expect" in report) == (True, False)


def test_a_long_run_can_be_cancelled_and_a_lost_one_asked_again(lab):
    page = lab("lab=system&system=labouchere&bankroll=999999&max_bet=5&spins=999999")
    press(page, "Cancel")
    expect(page.locator(SETTLED)).to_contain_text("The run was cancelled.")
    press(page, "Try again")
    press(page, "Cancel")
    page.expected.append("ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    page.get_by_role("textbox", name="Spins").fill("3")
    expect(page.get_by_role("alert")).to_contain_text("reach")
    page.context.set_offline(False)
    expect(answer(page)).to_contain_text("With Labouchère you end ahead")


def test_the_key_is_asked_for_and_a_missing_extra_explained(serve, visit):
    page = visit(serve(room_key="clé", limits=EAGER), "lab=system")
    page.expected.append("status of (403|422)")
    page.get_by_role("textbox").fill("key")
    press(page, "Open the lab")
    expect(page.get_by_role("alert")).to_contain_text("key")
    missing = {"code": "missing_extra", "message": "", "details": {"command": 'pip install ".[lab]"'}}
    page.route("**/lab/catalogue", lambda route: route.fulfill(status=422, json=missing))
    page.get_by_role("textbox").fill("clé")
    press(page, "Open the lab")
    expect(page.locator(".lab-command")).to_have_text('pip install ".[lab]"')


def test_the_lessons_give_the_textbooks_figures(lab):
    page = lab("lab=lesson")
    page.get_by_role("link", name="The gambler’s ruin").click()
    press(page, "50", exact=True)
    one, two = (f"{1 / (1 + (losing / 18) ** 50):.{digits}%}" for losing, digits in ((19, 1), (20, 2)))
    expect(answer(page)).to_contain_text(f"in 50.0% of tries with no zero, in {one} with one zero, and in {two} with")
    page.reload()
    expect(answer(page)).to_contain_text("You turn 50 into 100")
    expect(page.locator(".lab-command")).to_have_count(3)
    press(page, "Share a link")
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    link = re.compile(rf"//{PLAIN_HOST}:\d+/#lab=lesson&lesson=ruin&bankroll=50&unit=1$")
    expect(page.get_by_label("Link", exact=True)).to_have_value(link)
    page = lab("lab=lesson&lesson=average&spins=100")
    expect(answer(page)).to_contain_text("has lost 2.70, which is 2.70% of what they staked")
    page.get_by_role("link", name="Take it further").click()
    expect(answer(page)).to_contain_text("With Flat betting you end ahead in 35.5%")


@pytest.mark.parametrize("fragment", ["lab=system&spins=5", "lab=lesson&lesson=ruin"])
def test_sharing_shows_that_it_waits_for_the_server(lab, fragment):
    page, held = lab(fragment), []
    answer(page).wait_for()
    page.route("**/web/lab/link", lambda route: held.append(route))
    press(page, "Share a link")
    expect(page.locator("button[aria-busy=true]")).to_have_text("Share a link")
    # Playwright calls a route's handler only while it is being asked something.
    wait_until(lambda: page.title() and held)[0].continue_()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(page.locator("button[aria-busy=true]")).to_have_count(0)


@pytest.mark.parametrize(("language", "options"), [("en", {}), ("fr", {"size": SMALL_PHONE, "touch": True})])
def test_every_screen_is_accessible_and_no_wider_than_its_window(lab, language, options):
    words = json.loads(Path(__file__).parents[2].joinpath(f"src/croupier/web/locales/{language}/lab.json").read_bytes())
    page = lab("lab=system&slip=1+on+red&system=paroli&spins=10", locale=language, **options)

    def check(ready, *presses):
        for key in presses:
            press(page, words[f"lab.{key}"], exact=True)
        page.locator(ready).last.wait_for()
        assert_accessible(page, again=True)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert not re.search(r"{\w+}|undefined|NaN", page.locator("body").inner_text())

    check(f"{SETTLED} .chart")
    check("roulette-cloth [data-box]", "edit")
    check(".lab-moving", "moving")
    check("dialog form", "done", "wait")
    check("dialog .danger", "wait.set", "options")
    check(".lab-result", "done", "see-answer", "watch")
    page.keyboard.press("Escape")
    press(page, words["lab.replay"])
    give_file(page, "spins.txt", "17 4 0 32 9 9 1")
    check(f"dialog {SETTLED} .chart")
    for lesson in ("", "average", "ruin", "doubling"):
        page.goto(f"{page.url.partition('#')[0]}#lab=lesson&lesson={lesson}")
        check(
            f".lab-question:has-text('{words[f'lab.lesson.{lesson}'][:9]}') + * .lab-command"
            if lesson
            else ".lab-lessons"
        )
    page.get_by_role("link", name=words["lab.title.wheel"]).click()
    check(".lab-drop")
    check(".number-pad", "source.tap")
    press(page, words["lab.source.paste"])
    page.get_by_role("textbox").fill("17 " * 30 + "4 0 32")
    check(f"{SETTLED} .count-ring")


@pytest.mark.parametrize("size", [SMALL_PHONE, SIDEWAYS])
def test_the_editor_shows_its_cloth_and_its_cost_without_scrolling(lab, size):
    page = lab("lab=system&slip=1+on+red&spins=3", size=size, touch=True, locale="fr")
    press(page, "Modifier")
    page.locator("[data-box]").first.wait_for()
    page.locator(".lab").evaluate("(each) => { each.hidden = true }")
    assert_fits(page, ".lab-steps, roulette-cloth, .rack, .lab-ladder, .lab-foot .button")
