import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect
from pydantic_core import to_json

from croupier.rules.house_file import load_house
from croupier.school.shift import shift
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.chromium import PLAIN_HOST
from tests.browser.cloth import Finger, chip_points
from tests.browser.sizes import DESKTOP, PHONE, SIDEWAYS, SMALL_PHONE
from tests.browser.staff import press
from tests.browser.trainee import REMEMBERED, questions_of
from tests.browser.visiting import deliberately
from tests.school.words import key_of

PARTS = ".school-bar > *, .prompt, .scene, .school-desk > *"


def seed_with(kind, house, level, wanted):
    """The first seed whose paper opens with a question of the wanted sort."""
    return next(seed for seed in range(200) if wanted(questions_of(kind, house, level, seed, 1)[0]))


def stacks_asked(question):
    return sorted([each.colour, each.position, str(each.stake // question.chip)] for each in question.stacks)


def stacks_shown(page):
    return page.locator(".stack").evaluate_all(
        "(all) => all.map((each) => [each.dataset.chips, each.dataset.on, each.textContent]).sort()"
    )


@pytest.mark.parametrize(
    ("kind", "house", "level", "form", "options"),
    [
        ("payouts", "french", 2, "chips", {"host": PLAIN_HOST}),
        ("pictures", "triple-zero", 3, "chips", {"size": SIDEWAYS}),
        ("cash", "european", 2, "amount", {"locale": "fr-FR"}),
        ("neighbours", "american", 3, "pockets", {}),
        ("neighbours", "french", 1, "pockets", {"size": SIDEWAYS, "locale": "fr-FR"}),
        ("call-bets", "monte-carlo", 3, "layout", {"locale": "fr-FR"}),
        ("call-bets", "cosmopol", 1, "amount", {"size": DESKTOP}),
        ("zero", "monte-carlo", 2, "choice", {"locale": "fr-FR"}),
        ("calls", "french", 3, "choice", {"size": PHONE}),
    ],
)
def test_a_drill_is_done_wrongly_and_rightly(study, kind, house, level, form, options):
    seed = seed_with(kind, house, level, lambda question: question.parts[0].form == form)
    page, trainee = study(kind, house, level, seed, **options)
    first, *later = questions_of(kind, house, level, seed, 4)
    assert_fits(page, PARTS)
    assert_accessible(page)
    trainee.answer(first, wrongly=True)
    expect(page.locator(".correction .loss")).to_have_count(1)
    expect(page.locator(".reckoning li")).to_have_count(len(first.steps))
    assert_fits(page, PARTS)
    assert_accessible(page)
    trainee.go_on()
    for question in later:
        trainee.answer(question)
    expect(page.locator(".marks-row .right")).to_have_count(3)
    expect(page.locator(".gauge")).to_have_text(re.compile("Once more|À refaire"))
    trainee.answer(first)
    expect(page.locator(".gauge")).to_have_text("5 / 10")


@pytest.mark.journey
def test_a_picture_is_paid_by_thumb_and_explained_on_the_cloth(study):
    page, trainee = study("pictures", "european", 3, 1, touch=True)
    question = questions_of("pictures", "european", 3, 1)[0]
    wanted = stacks_asked(question)
    expect(page.locator(".stack")).to_have_count(len(wanted))
    assert stacks_shown(page) == wanted
    expect(page.locator(".dolly")).to_have_attribute("data-pocket", question.pocket)
    (part,) = question.parts
    with_stakes = next(wrong for wrong, mistake in part.pitfalls.items() if key_of(mistake) == "pitfall.stakes")
    for name in [*with_stakes, "7", "7", "Delete a digit", "Delete a digit", "Answer"]:
        trainee.desk.get_by_role("button", name=name, exact=True).tap()
    expect(page.locator(".correction")).to_contain_text(f"{part.answer} You answered “{with_stakes}”. You counted the")
    for step, line in zip(question.steps, page.locator(".reckoning button").all(), strict=True):
        line.focus()
        lit = page.locator(".stack.lit").evaluate_all("(all) => all.map((each) => each.dataset.on)")
        assert sorted(lit) == sorted(step.lit)


def test_a_final_is_laid_by_a_sliding_finger_and_by_keys(study):
    seed = seed_with("call-bets", "european", 1, lambda each: each.prompt.details == {"bet": "final 7"})
    page, _ = study("call-bets", "european", 1, seed, touch=True)
    page.locator(".positions").wait_for()
    finger, points = Finger(page), chip_points(page, ["8", "17", "27"])
    for name in ("17", "27", "8"):
        finger.press(points["8"])
        finger.slide(points[name])
        expect(page.locator(".desk-note")).to_have_text(f"Straight up {name}")
        finger.release()
    page.locator('[data-position="4"]').focus()
    for key in ("Backspace", "ArrowDown", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    assert [position for _, position, _ in stacks_shown(page)] == ["17", "27", "7"]
    press(page, "Answer")
    expect(page.locator(".marks-row .right")).to_have_count(1)


def test_neighbours_are_tapped_either_way_round(study):
    page, _ = study("neighbours", "american", 2, 1, touch=True)
    (part,) = questions_of("neighbours", "american", 2, 1)[0].parts
    press(page, "1", "Undo", *reversed(part.answer), "Answer")
    expect(page.locator(".marks-row .right")).to_have_count(1)


def test_what_was_missed_or_slow_comes_back_another_day_and_is_charted(study):
    page, trainee = study("payouts", "french", 1, 1)
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.reload()
    missed, slow, *rest = questions_of("payouts", "french", 1, 1)
    press(page, "Show me")
    trainee.go_on()
    page.clock.fast_forward(9000)
    for question in (slow, *rest[:2], missed, *rest[2:]):
        trainee.answer(question)
    expect(page.locator(".figures")).to_contain_text("9 of 10")
    page.reload()
    expect(page.locator(".figures")).to_contain_text("9 of 10")
    expect(page.locator(".school")).to_contain_text("2 questions that were missed or slow will come back")
    page.clock.resume()
    assert_accessible(page)

    page.goto(page.url.partition("#")[0] + "#school")
    page.reload()
    with page.expect_response(re.compile(r"/drill\?")) as answered:
        page.get_by_role("link", name="2 to review").click()
    again = [each["question"]["prompt"]["details"] for each in answered.value.json()["cards"][1:4:2]]
    assert again == [slow.prompt.details, missed.prompt.details]


def test_a_drill_goes_on_after_a_reload_and_starts_afresh_once_left(study):
    page, trainee = study("payouts", "french", 1, 1)
    missed, *rest = questions_of("payouts", "french", 1, 1, 4)
    trainee.answer(missed, wrongly=True)
    trainee.go_on()
    for question in rest:
        trainee.answer(question)
    expect(page.locator(".gauge")).to_have_text("Once more")
    page.reload()
    expect(page.locator(".gauge")).to_have_text("Once more")
    expect(page.locator(".marks-row .wrong + .right + .right + .right")).to_have_count(1)
    trainee.answer(missed)
    expect(page.locator(".gauge")).to_have_text("5 / 10")
    press(page, "Back to the school")
    page.locator(".subjects").wait_for()
    page.go_back()
    expect(page.locator(".gauge")).to_have_text("1 / 10")


@pytest.mark.parametrize("size", [PHONE, SMALL_PHONE])
def test_the_whole_cloth_stands_upright_above_the_keypad(study, size):
    seed = seed_with("zero", "monte-carlo", 3, lambda each: each.parts[0].form == "amount")
    page, _ = study("zero", "monte-carlo", 3, seed, size=size)
    first, last = (page.locator(f'[data-box="{number}"]').bounding_box() for number in (1, 34))
    assert last["y"] - first["y"] > 200
    assert_fits(page, f"{PARTS}, .keypad > *")


def test_a_worksheet_is_printed_with_its_pictures_and_then_its_key(serve, visit):
    page = visit(serve(), "school=worksheet&house=european&level=3&seed=7&drill=pictures")
    questions = questions_of("pictures", "european", 3, 7)
    expect(page.locator(".stack")).to_have_count(sum(len(each.stacks) for each in questions))
    for question, item in zip(questions, page.locator(".worksheet:not(.answer-key) li").all(), strict=True):
        assert stacks_shown(item) == stacks_asked(question)
        expect(item).to_contain_text("Stacks with a dark centre are another guest")
        expect(item.locator(".stack.other")).to_have_count(
            sum(each.colour != question.colour for each in question.stacks)
        )
    expect(page.locator(".answer-key b")).to_have_text([f"{each.parts[0].answer:,}" for each in questions])
    assert_accessible(page)
    page.get_by_label("Drill").select_option("test")
    expect(page.locator(".answer-key li")).to_have_count(20)
    page.emulate_media(media="print")
    expect(page.locator(".answer-key")).to_have_css("break-before", "page")
    expect(page.locator(".answer-key h2")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("button:visible, select:visible")).to_have_count(0)


def test_the_first_stored_form_opens_whole(serve, visit):
    page = visit(serve(), "school", size=PHONE, script=REMEMBERED)
    expect(page.get_by_label("House")).to_have_value("european")
    expect(page.get_by_role("button", pressed=True)).to_have_text(["2", "French"])
    expect(page.locator('[data-lesson="pictures"]')).to_contain_text("90% · 12.4")
    assert_accessible(page)
    with page.expect_response(re.compile(r"/drill\?")) as answered:
        page.get_by_role("link", name="1 to review").click()
    assert answered.value.json()["cards"][1]["number"] == 4711
    expect(page.locator(".primer")).to_contain_text("Split, 17 to 1: 17, 34, 51")
    assert_accessible(page)
    press(page, "Ready")
    expect(page.locator('[data-box="dozen 1"]')).to_have_count(2)
    press(page, "Back to the school")
    deliberately(page.locator('[data-lesson="progress"]'))
    expect(page.locator(".trends h2")).to_have_text(["Pictures", "Deal a table", "Table test"])
    expect(page.get_by_role("img", name="From 60% to 90% right, in 3 rounds")).to_be_visible()
    expect(page.get_by_role("img", name=re.compile(r"From 21.5\ss to 12.4\ss"))).to_be_visible()
    assert_accessible(page)
    press(page, "Forget my progress", "Forget it")
    expect(page.locator(".school")).to_contain_text("Nothing yet")


def test_the_lobby_offers_what_a_house_has_and_survives_a_cut(serve, visit):
    page = visit(serve(), "school", script=REMEMBERED)
    page.get_by_label("House").select_option("no-zero")
    expect(page.locator('[data-lesson="zero"]')).to_have_count(0)
    expect(page.locator('[data-lesson="pictures"] small')).to_be_empty()
    page.expected.append("ERR_INTERNET_DISCONNECTED")
    page.context.set_offline(True)
    page.get_by_label("House").select_option("american")
    expect(page.locator(".toast.refusal")).to_be_visible()
    expect(page.get_by_label("House")).to_have_value("no-zero")
    page.context.set_offline(False)
    page.goto(page.url + "=test&seed=12x")
    expect(page.locator(".dead-end")).to_contain_text("cut short or mistyped")


@pytest.mark.parametrize(
    ("locale", "typed"),
    [
        ("en-GB", {"1,700": "1700", "1,234,567.50": "1234567.50", "2,50": "2.50", "2.505": "2.50"}),
        ("fr-FR", {"1 700": "1700", "1.700,50": "1700,50", "2,50": "2,50", "2.5": "2,5"}),
    ],
)
def test_an_amount_can_be_typed_as_the_page_writes_it(study, locale, typed):
    page, trainee = study("cash", "european", 2, 1, locale=locale)
    trainee.await_part(questions_of("cash", "european", 2, 1)[0].parts[0])
    for keys, entered in typed.items():
        page.keyboard.type(keys)
        expect(page.locator(".readout")).to_have_text(entered)
        for _ in keys:
            page.keyboard.press("Backspace")


def test_worksheets_have_lines_for_a_layout_a_wheel_to_read_and_prisons_apart(serve, visit):
    server = serve()
    page = visit(server, "school=worksheet&house=en-prison&level=1&seed=1&drill=call-bets")
    layout = page.locator(".worksheet li", has_text="Lay out the call bet").first
    expect(layout.locator(".blank")).to_have_count(4)
    words = [each.bounding_box() for each in layout.locator(".prison text").all()]
    assert min(after["x"] - word["x"] - word["width"] for word, after in pairwise(words)) > 6
    page = visit(server, "school=worksheet&house=european&level=3&seed=1&drill=calls")
    expect(page.locator('.worksheet roulette-wheel[data-ball="resting"]')).to_have_count(10)


def test_a_tap_on_a_stack_in_prison_says_why_it_is_not_cleared(serve, visit):
    asked = (each for seed in range(50) for questions in shift(load_house("en-prison"), 2, seed) for each in questions)
    sweep = next(each for each in asked if each.parts[0].form == "sweep" and any(s.imprisoned for s in each.stacks))
    page = visit(serve(), "school")
    page.route("**/shift?*", lambda route: route.fulfill(body=to_json({"rounds": [[sweep]]})))
    page.goto(page.url + "=table&house=en-prison&level=2&seed=1")
    box = page.locator(".stack[data-prison]").first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(".toast")).to_contain_text("They are settled next")
    expect(page.locator(".positions [aria-pressed=true]")).to_have_count(0)


def test_earlier_answers_stay_in_sight(study):
    seed = seed_with("call-bets", "european", 1, lambda each: len(each.parts) == 3)
    page, trainee = study("call-bets", "european", 1, seed)
    for part in questions_of("call-bets", "european", 1, seed, 1)[0].parts[:2]:
        trainee.await_part(part)
        trainee.give(part, 3)
    expect(page.locator(".so-far span")).to_have_text(["It plays by: 3", "Change to give back: 3"])
    assert_fits(page, PARTS)


def test_primers_picture_the_wheel_and_the_calls(serve, visit):
    page = visit(serve(), "school=neighbours&house=european", size=SMALL_PHONE)
    page.get_by_role("button", name="Tiers du cylindre").focus()
    expect(page.locator("dialog [data-lit]")).to_have_count(12)
    assert_accessible(page)
    page = visit(serve(), "school=call-bets&house=european", size=SMALL_PHONE)
    page.get_by_role("button", name="Orphelins").focus()
    expect(page.locator("dialog .stack")).to_have_count(5)
    assert [position for _, position, _ in stacks_shown(page)] == ["1", "14/17", "17/20", "31/34", "6/9"]


def test_a_first_shift_opens_with_its_primer_and_goes_on_after_a_reload(serve, visit):
    page = visit(serve(), "school=table&house=french&level=1", size=SMALL_PHONE)
    expect(page.locator(".primer")).to_contain_text("“Faites vos jeux” invites the guests to bet.")
    press(page, "Ready", "Faites vos jeux")
    expect(page.locator(".marks-row .right")).to_have_count(1)
    prompt = page.locator(".prompt").text_content()
    page.reload()
    expect(page.locator(".marks-row .right")).to_have_count(1)
    expect(page.locator(".prompt")).to_have_text(prompt)


def stop_time(page):
    """The date stands still until `pass_time`, while frames and timers go on."""
    page.clock.install()
    page.clock.set_fixed_time(1_790_000_000)
    page.reload()


def pass_time(page, milliseconds):
    page.clock.set_fixed_time((page.evaluate("Date.now()") + milliseconds) / 1000)
    page.clock.fast_forward(milliseconds)


def deal(page, trainee, question, fault=None):
    if key_of(question.prompt) == "table.rests":
        pass_time(page, 13_000)
    trainee.await_part(question.parts[0])
    if throw := question.throw:
        in_time = 8000 if throw.latest else 11_500
        pass_time(page, 14_000 if fault == "late" else 2000 if fault == "early" or throw.mishap else in_time)
        if fault == "late":
            return
        expect(trainee.desk.locator("[aria-disabled=true]")).to_have_count(0)
    trainee.answer(question, wrongly=fault == "wrong")


@pytest.mark.parametrize(("house", "level", "faulty"), [("monte-carlo", 3, False), ("cosmopol", 1, True)])
def test_a_shift_is_dealt_with_a_late_bet_and_a_no_spin(study, house, level, faulty):
    page, trainee = study("table", house, level, 4)
    stop_time(page)
    named = {
        "late bet": "nothing is placed, moved or taken back",
        "no-spin": "You let a spoilt throw go on",
        "early": "You closed too early",
        "late": "reached its last lap while bets were still open",
        "table.rests": "marks the number with the dolly, and then calls it",
        "table.pay-order": "paid one player at a time",
        "table.marked": "Losers are cleared first",
        "table.sweep": "You left a loser on",
        "table.launch": "the rotor changes direction with every round",
    }
    to_make = dict(named) if faulty else {}
    for question in (each for questions in shift(load_house(house), level, 4) for each in questions):
        step = "late bet" if question.parts[0].answer == "late" else key_of(question.prompt)
        if question.throw:
            step = "no-spin" if question.throw.mishap else "early" if "early" in to_make else "late"
        if step == "late bet":
            expect(page.locator(".prompt")).to_contain_text("passes you chips")
            page.reload()
            expect(page.locator("roulette-wheel")).to_be_visible()
        rule = to_make.pop(step, None)
        deal(page, trainee, question, rule and (step if step in ("early", "late") else "wrong"))
        if rule:
            expect(trainee.desk).to_contain_text(rule)
            trainee.go_on()
    assert not to_make
    expect(page.locator(".school h2").first).to_have_text("9 mistakes in this shift." if faulty else "A clean shift.")
    page.reload()
    expect(page.locator(".school h2").first).to_contain_text("shift.")
    for rule in named.values() if faulty else ():
        expect(page.locator(".mistakes")).to_contain_text(rule)
    assert_accessible(page)


def test_each_step_of_a_round_is_accessible_and_fits(study):
    page, trainee = study("table", "french", 1, 4, locale="fr-FR")
    stop_time(page)
    for question in shift(load_house("french"), 1, 4)[0]:
        form = question.parts[0].form
        if form in ("marker", "sweep", "throw"):
            trainee.await_part(question.parts[0])
            assert_fits(page, PARTS)
            assert_accessible(page)
        deal(page, trainee, question)
    expect(page.locator(".gauge")).to_have_text("Coup 2 / 3")
