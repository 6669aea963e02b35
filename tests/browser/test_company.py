"""The player's side of a table with other guests and a dealer."""

from itertools import combinations
from math import dist

import pytest
from playwright.sync_api import expect

from tests.browser.sizes import SMALL_PHONE, SMALL_SIDEWAYS
from tests.browser.staff import press
from tests.serving import wait_until


def test_colour_and_value_chips_come_from_one_rack(sit):
    player = sit("european")
    player.room.do("buy_chips", player.token, count=20, value="2", colour="pink")
    expect(player.page.get_by_role("radio", name="Pink chips of 2, 20 in hand")).to_be_checked()
    player.place("17")
    player.pick(5)
    player.place("17")
    expect(player.stack("17")).to_have_text(["2", "5"])
    wait_until(lambda: len(player.room.guest(player.guest)["stakes"]) == 2)
    stakes = player.room.guest(player.guest)["stakes"]
    assert {stake["chips"]: stake["amount"] for stake in stakes} == {"colour": "2.00", "value": "5.00"}
    expect(player.meter("colour")).to_have_text("38")

    player.room.do("cash_in", player.token)
    expect(player.page.get_by_role("radio", name="Pink")).to_have_count(0)
    expect(player.meter("purse")).to_have_text("1,000")


def test_eight_players_share_a_number_and_each_stack_is_seen_and_marked(sit):
    player = sit("european", "live")
    player.place("17")
    for nth, name in enumerate(["Bo", "Bo", "美咲", "<i>Di</i>", "Éa", "Flo", "Gus"]):
        _, token = player.room.join(name)
        if nth < 2:
            player.room.do("buy_chips", token, count=10, value="5")
        player.room.bet(token, "5 on 17")
    stacks = player.page.locator('.stack[data-on="17"]')
    expect(stacks).to_have_text(["1", "B2", "B3", "美4", "I5", "É6", "F7", "G8"])
    boxes = [stack.bounding_box() for stack in stacks.all()]
    assert all(dist((a["x"], a["y"]), (b["x"], b["y"])) > 0.8 * a["width"] > 14 for a, b in combinations(boxes, 2))
    expect(player.page.locator(".company li").first).to_contain_text("Bo" + "950" + "at 5")
    expect(player.page.locator(".preview")).to_contain_text("<i>Di</i> 5")


_COVERED_NUMBERS = """() => [...document.querySelectorAll(".layout text")].filter((text) => {
  const { x, y, width, height } = text.getBoundingClientRect();
  return /^\\d+$/.test(text.textContent) && [...document.querySelectorAll(".stack.other")].some((stack) => {
    const chip = stack.getBoundingClientRect();
    const across = Math.max(Math.abs(chip.x + chip.width / 2 - x - width / 2) - width / 2, 0);
    // A numeral is about 0.6 as high as its line.
    const down = Math.max(Math.abs(chip.y + chip.height / 2 - y - height / 2) - 0.3 * height, 0);
    return Math.hypot(across, down) < chip.width / 2 - 1;
  });
}).map((text) => text.textContent)"""


@pytest.mark.parametrize("size", [SMALL_PHONE, SMALL_SIDEWAYS])
def test_at_a_table_of_eight_on_a_phone_other_chips_cover_no_number(sit, size):
    player = sit("european", "live", size=size)
    for nth in range(7):
        slip = f"5 on 17; 5 on 17/20; 5 on 7/8; 5 on 28/29/31/32; 5 on {nth}; 5 on {30 + nth // 2}"
        player.room.bet(player.room.join(f"Guest {nth}")[1], slip)
    expect(player.page.locator(".stack.other")).to_have_count(42)
    assert player.page.evaluate(_COVERED_NUMBERS) == []


def test_spin_waits_for_the_others_with_a_countdown(sit):
    player = sit(numbers=[1])
    player.room.do("set_table", countdowns={"ready": 600})
    _, token = player.room.join("Bo")
    player.room.bet(token, "5 on red")
    player.place("black")
    expect(player.page.get_by_role("timer")).to_be_hidden()
    player.action("spin").click()
    expect(player.page.locator(".call-aside")).to_have_text("Ready: 1 of 2")
    expect(player.page.get_by_role("timer")).to_be_visible()
    player.room.do("spin", token)
    expect(player.meter("purse")).to_have_text("999")
    expect(player.page.locator(".call")).not_to_have_text("Faites vos jeux")


@pytest.mark.journey
def test_a_timed_table_takes_bets_while_the_ball_runs_and_times_the_choice(sit):
    player = sit(pace="timed", numbers=[0])
    player.room.do("set_table", countdowns=dict.fromkeys(["spinning", "choice"], 600))
    expect(player.action("spin")).to_be_hidden()
    expect(player.page.get_by_role("timer")).to_be_visible()
    while player.table()["phase"] != "spinning":
        player.room.hurry()
    player.expect_phase("spinning")
    player.type("10 on red")
    while player.table()["phase"] != "choosing":
        player.room.hurry()
    expect(player.page.locator(".choices")).to_contain_text("No answer in time means half.")
    expect(player.page.get_by_role("timer")).to_be_visible()
    player.room.hurry()
    expect(player.page.locator(".choices")).to_be_hidden()
    expect(player.meter("purse")).to_have_text("995")


def test_a_live_round_with_an_oral_bet_a_late_bet_a_no_spin_and_a_correction(sit):
    player = sit("european", "live")
    player.hold_results()
    room, call = player.room, player.page.locator(".call")
    room.bet(None, "10 on 17", guest=player.guest)
    expect(player.toast("The dealer places for you: 10 on 17")).to_be_visible()

    room.do("close")
    expect(call).to_have_text("No more bets")
    player.place("red")
    expect(player.toast("No more bets: this round is closed.")).to_be_visible()
    room.do("no_spin", reason="ball-out")
    expect(call).to_have_text("No spin")
    expect(player.toast("The ball left the wheel")).to_be_visible()
    expect(player.page.locator(".stack.own[data-on]")).to_have_text(["10"])

    room.do("close")
    room.do("result", pocket="7")
    expect(player.page.locator(".board li")).to_have_text(["7"])
    room.do("correct", pocket="17")
    expect(player.toast("the number was 17, not 7")).to_be_visible()
    expect(player.page.locator(".board li")).to_have_text(["17"])
    expect(player.page.locator(".dolly")).to_have_attribute("data-pocket", "17")
    expect(player.meter("purse")).to_have_text("1,350")


def test_the_screen_follows_a_guest_to_another_table_and_to_the_lobby(sit):
    player = sit()
    second = player.room.do("open_table", house="american", pace="on-demand")["table"]
    player.room.do("sit", player.token, table=second)
    player.place("00")
    wait_until(lambda: player.stakes() == {"00": "1.00"})
    player.room.do("leave", player.token, table=second)
    expect(player.page.locator(".salon")).to_have_count(0)
    player.room.do("sit", player.token)
    expect(player.page.get_by_role("heading", level=1)).to_have_text("French")
    expect(player.meter("purse")).to_have_text("1,000")


def test_a_mere_guest_is_offered_no_way_to_more_money_or_to_the_hosts_desk(sit):
    player = sit()
    player.room.do("adjust", guest=player.guest, amount="-999.50", reason="a <b>dispute</b>")
    expect(player.toast("by −999.50: a <b>dispute</b>")).to_be_visible()
    broke = "You have too little left for a bet."
    expect(player.page.locator(".refill")).to_have_text(f"{broke}Ask for more chips")
    expect(player.page.locator(".call-aside")).to_have_text(broke)
    player.page.get_by_role("button", name="Menu").click()
    expect(player.page.get_by_role("button", name="Front page")).to_be_visible()
    expect(player.page.get_by_role("button", name="More play money")).to_have_count(0)
    expect(player.page.get_by_role("button", name="Host’s desk")).to_have_count(0)


def test_a_phone_in_a_large_room_shows_the_crowd_and_the_leaders_from_their_summary(sit):
    player = sit("european", "live", size=SMALL_PHONE)
    room, page = player.room, player.page
    player.hold_results()
    for nth in range(1, 30):
        room.bet(room.join(f"Guest {nth}")[1], f"{nth} on red; 1 on 2")
    player.place("black")
    expect(page.locator(".crowd-hint")).to_have_count(2)
    expect(page.locator(".company .more")).to_have_text("+22")
    wait_until(player.stakes)
    room.do("close")
    room.do("result", pocket="1")
    expect(page.locator('.crowd-hint[data-for="red"][data-won]')).to_be_visible()

    press(page, "Guests and tables")
    lines = page.locator(".standings tbody tr")
    expect(lines.first).to_contain_text("Guest 29")
    expect(page.locator(".standings .you td").first).to_have_text("30")
    expect(lines.last).to_have_text("and 9 other guests")
    expect(page.locator("dialog")).to_contain_text("30 guests")
    press(page, "Show everybody")
    expect(page.locator("dialog").last.locator(".standings tbody tr")).to_have_count(30)
