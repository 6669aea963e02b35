import re

import pytest
from playwright.sync_api import expect

from tests.browser.network import tap
from tests.browser.sheets import open_sheet, play_live, press_by_keys, run_round, tab_to
from tests.browser.sizes import SMALL_PHONE
from tests.serving import wait_until


def start(player, slip="10 on red", **fields):
    player.hold_results()
    player.room.bet(player.token, slip)
    expect(player.meter("stake")).not_to_have_text("0")
    sheet = open_sheet(player, "Autoplay")
    for label, text in fields.items():
        tab_to(sheet.get_by_label(label.replace("_", " ")))
        player.page.keyboard.type(text)
    press_by_keys(sheet.get_by_role("button", name="Start"))
    return sheet


def stop_button(player):
    return player.page.get_by_role("button", name=re.compile("^Stop "))


def assert_ended(player, said, rounds):
    expect(player.toast(said)).to_be_visible()
    expect(stop_button(player)).to_have_count(0)
    assert (player.table()["round"], player.stakes()) == (rounds, {})


@pytest.mark.parametrize(
    ("fields", "numbers", "said"),
    [
        ({"spins": "3"}, [1, 2, 1], "That was the last spin. Autoplay: 3 spins, net +10."),
        ({"loss_limit": "25"}, [2, 2], "could pass your loss limit. Autoplay: 2 spins, net −20."),
        ({"goal": "10"}, [2, 1, 1], "reached your goal. Autoplay: 3 spins, net +10."),
    ],
    ids=["spins", "loss limit", "goal"],
)
def test_it_stops_at_whichever_limit_comes_first(sit, fields, numbers, said):
    player = sit(numbers=numbers)
    start(player, **fields)
    expect(stop_button(player)).to_be_focused()
    for _ in numbers:
        run_round(player)
    assert_ended(player, said, len(numbers) + 1)
    expect(player.page.get_by_role("button", name="Stopped")).to_be_focused()


def test_a_late_press_of_stop_stakes_nothing_and_the_summary_can_be_closed(sit):
    player = sit(numbers=[2], size=SMALL_PHONE)
    page = player.page
    start(player, loss_limit="10")
    run_round(player)
    summary = player.toast("Autoplay: 1 spin")
    expect(summary).to_be_visible()
    for _ in range(2):
        page.keyboard.press("Enter")
        page.locator(".spin-place").click()
        page.wait_for_timeout(450)
    assert (player.stakes(), player.table()["phase"]) == ({}, "betting")

    menu = page.get_by_role("button", name="Menu").bounding_box()
    assert summary.bounding_box()["x"] >= menu["x"] + menu["width"]
    tab_to(summary.get_by_role("button", name="Dismiss"))
    page.keyboard.press("Escape")
    expect(summary).to_have_count(0)
    tap(player.action("spin"))
    player.expect_phase("closed")


@pytest.mark.journey
def test_it_stops_for_a_choice_and_leaves_it_to_the_player(sit):
    player = sit(numbers=[0])
    start(player)
    run_round(player)
    assert_ended(player, "You have a choice to make.", 1)
    expect(player.page.locator(".choices")).to_be_focused()
    assert player.table()["phase"] == "choosing"


def test_told_to_stop_it_takes_back_the_chips_that_it_put_down(sit):
    player = sit(pace="live")
    start(player)
    expect(stop_button(player)).to_have_text("Stop 10 left")
    play_live(player.room, None, None, 1)
    assert wait_until(player.stakes) == {"red": "10.00"}
    expect(stop_button(player)).to_have_text("Stop 9 left")
    player.page.keyboard.press("Enter")
    wait_until(lambda: not player.stakes())
    assert_ended(player, "Stopped. Autoplay: 1 spin, net +10.", 2)


def test_it_stops_when_the_player_changes_the_bets(sit):
    player = sit(pace="live")
    start(player)
    player.place("17")
    expect(player.toast("Your bets have changed.")).to_be_visible()
    assert player.stakes() == {"red": "10.00", "17": "1.00"}


def test_it_stops_with_the_reason_when_the_purse_runs_short(sit):
    player = sit(numbers=[2])
    start(player, "600 on red", loss_limit="2,000")
    run_round(player)
    assert_ended(player, "Autoplay: 1 spin, net −600.", 2)
    expect(player.toast("400")).to_be_visible()


def test_it_does_not_outlive_the_tab(sit):
    player = sit(pace="live")
    start(player)
    stop_button(player).wait_for()
    player.reload()
    play_live(player.room, None, None, 1)
    expect(player.meter("purse")).to_have_text("1,010")
    player.expect_phase("betting")
    expect(open_sheet(player, "Autoplay").get_by_role("button", name="Start")).to_be_visible()
    assert player.stakes() == {}


def test_a_plan_that_makes_no_sense_is_refused_at_its_field(sit):
    player = sit(pace="live")
    expect(open_sheet(player, "Autoplay")).to_contain_text("Place the chips")
    sheet = start(player, spins="0")
    for label, bad, good, said in [
        ("Spins", "1001", "1,000", "from 1 to 1000"),
        ("Loss limit", "9", "12,50", "one spin can lose, 10"),
        ("Loss limit", "ten", "1,000", "“ten” is not an amount"),
        ("Goal", "0", "1,000.50", "more than 0"),
    ]:
        field = sheet.get_by_label(label)
        field.fill(bad)
        sheet.get_by_role("button", name="Start").press("Enter")
        expect(sheet.get_by_role("alert")).to_contain_text(said)
        expect(field).to_be_focused()
        expect(stop_button(player)).to_have_count(0)
        field.fill(good)
    sheet.get_by_role("button", name="Start").click()
    expect(stop_button(player)).to_have_text("Stop 1,000 left")


def test_the_loss_limit_that_is_offered_is_ten_stakes_or_all_that_the_player_has(sit):
    player = sit("cosmopol", "live")
    player.room.do("buy_chips", player.token, count=100, value="5")
    for slip, stake, limit in [("10 on red", "10", "100"), ("190 on red", "200", "1000")]:
        player.room.bet(player.token, slip)
        expect(player.meter("stake")).to_have_text(stake)
        expect(open_sheet(player, "Autoplay").get_by_label("Loss limit")).to_have_value(limit)
