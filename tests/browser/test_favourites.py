import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.sheets import open_sheet, press_by_keys, store, stored, tab_to
from tests.serving import wait_until

# As version 1 left them in a browser. Every later version must read this.
KEPT = {"version": 1, "favourites": [{"name": "Top", "slip": {"0/1/2/3": 200}}, {"name": "Big", "slip": {"17": 15000}}]}


def name(sheet, text):
    tab_to(sheet.get_by_label("Name this slip"))
    sheet.page.keyboard.press("Control+a")
    sheet.page.keyboard.type(text)
    sheet.page.keyboard.press("Enter")


def test_a_named_slip_is_placed_with_one_key_in_another_room(sit):
    player = sit()
    expect(open_sheet(player, "Favourites")).to_contain_text("no favourites yet")
    player.room.bet(player.token, "10 on red; 4 on zero-game")
    expect(player.meter("stake")).to_have_text("14")
    sheet = open_sheet(player, "Favourites")
    name(sheet, " ")
    expect(sheet.get_by_role("alert")).to_have_text("Give it a name first.")
    name(sheet, "<b>Lucky</b>")
    expect(sheet.locator(".favourite strong")).to_have_text("<b>Lucky</b>")
    name(sheet, "<b>Lucky</b>")
    expect(sheet.get_by_role("alert")).to_contain_text("already have")

    room = player.server.open_room("european", "live")
    guest, token = room.join()
    player.page.goto("about:blank")
    player.page.goto(f"{player.server.url}/#room={room.id}&token={token}")
    elsewhere = Player(player.page, room, guest, token)
    expect(open_sheet(elsewhere, "Favourites").locator(".favourite")).to_be_focused()
    player.page.keyboard.press("Enter")
    assert wait_until(elsewhere.stakes) == {"red": "10.00"} | dict.fromkeys(["0/3", "12/15", "26", "32/35"], "1.00")
    expect(player.page.locator("dialog")).to_have_count(0)

    sheet = open_sheet(elsewhere, "Favourites")
    press_by_keys(sheet.get_by_role("button", name="Remove <b>Lucky</b>"))
    expect(sheet).to_contain_text("no favourites yet")


def test_a_favourite_that_is_not_legal_here_says_why_and_places_nothing(sit):
    player = sit("american")
    store(player.page, "favourites", KEPT)
    top, big = open_sheet(player, "Favourites").locator(".favourite").all()
    expect(top).to_be_disabled()
    expect(top).to_contain_text("the other wheel")
    big.click()
    expect(player.toast("maximum is 100")).to_be_visible()
    expect(player.stack("17")).to_have_count(0)
    assert player.stakes() == {}


@pytest.mark.journey
def test_the_last_rounds_slip_can_still_be_named(sit):
    player = sit(numbers=[5])
    player.type("3 on 17/20")
    player.spin()
    player.next_round()
    sheet = open_sheet(player, "Favourites")
    name(sheet, "Again")
    expect(sheet.locator(".favourite")).to_contain_text("3 on 17/20")
    assert stored(player.page, "favourites") == {
        "version": 1,
        "favourites": [{"name": "Again", "slip": {"17/20": 300}}],
    }
