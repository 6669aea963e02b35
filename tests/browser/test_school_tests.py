"""The table test, on a computer that a class shares."""

import re

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.sizes import PHONE
from tests.browser.staff import dismiss, press, shown_link
from tests.browser.trainee import REMEMBERED, Trainee, questions_of
from tests.browser.visiting import deliberately


def go_to(page, fragment):
    page.goto(f"{page.url.partition('#')[0]}#{fragment}")


def start(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Start the clock")
    page.locator(".classroom").wait_for()


def seconds_shown(page):
    minutes, seconds = page.locator(".gauge").inner_text().split(":")
    return 60 * int(minutes) + int(seconds)


def test_a_class_sits_one_paper_against_the_clock_and_prints_the_result(study):
    page, trainee = study("test", "en-prison", 2, 42, size=PHONE)
    page.clock.install()
    page.reload()
    press(page, "Give a class this paper")
    assert shown_link(page) == page.url
    dismiss(page)
    page.get_by_label("Your name").fill("<b>Ann</b>")
    assert_accessible(page)
    press(page, "Start the clock")
    for nth, question in enumerate(questions_of("test", "en-prison", 2, 42, 19)):
        trainee.answer(question, wrongly=nth == 1)
        if nth == 2:
            expect(page.locator(".marks-row .done")).to_have_count(3)
            expect(page.locator(".school-bar button")).to_have_count(1)
            page.clock.fast_forward("01:00")
            left = seconds_shown(page)
            page.reload()
            expect(page.locator(".marks-row .done")).to_have_count(3)
            assert left - 60 < seconds_shown(page) <= left + 1
    expect(page.locator(".marks-row .done")).to_have_count(19)
    page.clock.fast_forward("30:00")
    result = re.compile("PassedTime ran out, with one question unanswered.<b>Ann</b>.*18 of 20")
    expect(page.locator(".certificate")).to_contain_text(result)
    page.reload()
    expect(page.locator(".certificate")).to_contain_text(result)
    assert page.locator(".mistakes li").evaluate_all("(all) => all.map((each) => each.value)") == [2, 20]
    assert_accessible(page)
    deliberately(page.get_by_role("button", name="Show me").first)
    expect(page.locator(".stack.lit").first).to_be_visible()
    trainee.go_on()
    page.emulate_media(media="print")
    expect(page.locator(".certificate h2")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_link_opens_on_its_cover_and_each_past_test_stands_alone(study):
    page, trainee = study("test", "european", 2, 7, script=REMEMBERED)
    expect(page.get_by_label("Your name")).to_be_empty()
    expect(page.locator(".school")).not_to_contain_text("Ann")
    for name in ("Ben", "ben"):
        start(page, name)
        trainee.answer(questions_of("test", "european", 2, 7, 1)[0])
        press(page, "Back to the school", "Leave the test")
        expect(page.locator(".certificate")).to_contain_text(re.compile("left with 19 questions unanswered.*1 of 20"))
        expect(page.locator(".school")).not_to_contain_text("Ann")
        press(page, "Sit this paper again")
    press(page, "Past tests")
    listed = ["^ben.*Try 2 at this paper.1 of 20$", "^Ben.*yet1 of 20$", "^AnnEuropean.*Paper 7.*17 of 20$"]
    expect(page.locator(".register tbody tr")).to_have_text([re.compile(each) for each in listed])
    assert_accessible(page)
    deliberately(page.get_by_role("link", name="Ann"))
    expect(page.locator(".certificate")).to_contain_text(re.compile("Not passed yet.*Ann.*17 of 20.*3:10 / 6:00"))
    expect(page.locator(".school")).not_to_contain_text("Ben")


def test_a_test_goes_on_from_its_cover_and_is_recorded_if_it_runs_out_unattended(study):
    page, _ = study("test", "european", 2, 7)
    link = page.url
    page.clock.install()
    page.reload()
    start(page, "Cy")
    press(page, "Skip")
    page.goto(link)
    press(page, "Go on with the test under way: Cy")
    expect(page.locator(".marks-row .done")).to_have_count(1)
    go_to(page, "school")
    page.locator(".subjects").wait_for()
    page.clock.fast_forward("30:00")
    page.reload()
    expect(page.locator('[data-lesson="test"] small')).to_contain_text("0%")
    deliberately(page.locator('[data-lesson="results"]'))
    expect(page.locator(".register tbody tr")).to_have_text(re.compile("^Cy.*Not passed yet0 of 20$"))


def test_a_second_tab_follows_the_first_and_overwrites_nothing(study):
    page, trainee = study("test", "european", 1, 7)
    first, second = questions_of("test", "european", 1, 7, 2)
    start(page, "Di")
    other = page.context.new_page()
    other.goto(page.url)
    other.locator(".classroom").wait_for()
    trainee.answer(first)
    expect(other.locator(".marks-row .done")).to_have_count(1)
    Trainee(other).answer(second)
    expect(page.locator(".marks-row .done")).to_have_count(2)
    press(page, "Back to the school", "Leave the test")
    for tab in (page, other):
        expect(tab.locator(".certificate")).to_contain_text("2 of 20")


def test_a_link_that_is_cut_short_sets_no_paper(serve, visit):
    page = visit(serve(), "school=test&house=european&level=2")
    expect(page.locator(".school")).to_contain_text("it has been cut short")
    press(page, "Sit a paper of my own")
    expect(page.get_by_role("button", name="Start the clock")).to_be_visible()
