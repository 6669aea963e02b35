"""Reloads, hidden tabs and lost connections all end in the true state."""

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.serving import wait_until


def test_a_reload_in_each_phase(sit):
    player = sit(pace="timed", numbers=[0])
    player.room.do("set_table", countdowns=dict.fromkeys(["betting", "spinning", "result", "choice"], 600))
    player.type("10 on red; 1 on 0")
    for phase, purse, tally in [
        ("betting", "989", []),
        ("spinning", "989", []),
        ("result", "1,025", ["0"]),
        ("choosing", "1,025", ["0"]),
    ]:
        while player.table()["phase"] != phase:
            player.room.hurry()
        player.reload()
        player.expect_phase(phase)
        expect(player.meter("purse")).to_have_text(purse)
        expect(player.page.locator(".board li")).to_have_text(tally)
        expect(player.stack("red")).to_have_text("10")
    player.page.get_by_role("button", name="10 to prison").click()
    player.expect_phase("betting")
    player.reload()
    expect(player.stack("red", prison=True)).to_have_text("10")
    assert len(player.room.view()["guests"]) == 1


def test_a_reload_while_the_ball_runs(serve, visit):
    now = [1_000_000]
    player = Player.join(visit, serve([17], clock=lambda: now[0]).open_room("french", "on-demand"), motion=True)
    player.type("10 on 17")
    player.action("spin").click()
    player.expect_phase("closed")
    now[0] += 1000
    player.reload()
    player.expect_phase("closed")
    expect(player.stack("17")).to_have_text("10")
    expect(player.meter("purse")).to_have_text("990")
    now[0] = player.table()["deadline"]
    assert player.table()["phase"] == "result"
    expect(player.meter("purse")).to_have_text("1,350")
    expect(player.page.locator("roulette-wheel")).to_have_attribute("data-ball", "resting")


def test_a_tab_that_sleeps_through_a_whole_spin(sit):
    player = sit(numbers=[17], motion=True)
    player.type("10 on 17; 5 on red")
    session = player.page.context.new_cdp_session(player.page)
    session.send("Page.setWebLifecycleState", {"state": "frozen"})
    player.room.do("spin", player.token)
    while player.room.hurry()["phase"] != "betting":
        pass
    session.send("Page.setWebLifecycleState", {"state": "active"})
    expect(player.meter("purse")).to_have_text("1,345")
    player.expect_phase("betting")
    expect(player.page.locator(".board li")).to_have_text(["17"])
    expect(player.page.locator(".stack.own, .dolly:visible")).to_have_count(0)
    expect(player.page.locator("roulette-wheel")).to_have_attribute("data-ball", "resting")


@pytest.mark.journey
def test_a_lost_connection_is_shown_and_mends_itself_with_every_stake(sit):
    player = sit()
    player.page.expected += ["WebSocket", "ERR_CONNECTION"]
    player.type("10 on red")
    player.server.stop()
    notice = player.page.locator("#connection")
    expect(notice).to_contain_text("No connection")
    player.place("17")
    expect(player.toast("nothing was done")).to_be_visible()
    player.server.start()
    expect(notice).to_be_empty()
    player.place("17")
    wait_until(lambda: player.stakes() == {"red": "10.00", "17": "1.00"})
    expect(player.meter("purse")).to_have_text("989")


def test_a_guest_who_is_removed_is_told(sit):
    player = sit()
    player.page.expected.append("401")
    player.room.do("remove_guest", guest=player.guest)
    expect(player.page.get_by_role("alert")).to_contain_text("has removed you")
    player.page.get_by_role("button", name="Front page").click()
    expect(player.page.locator(".houses")).to_be_visible()
    expect(player.page.locator(".known-rooms")).to_be_hidden()
