"""A guest's way in, and their cash desk."""

from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.player import Player
from tests.browser.sheets import stored
from tests.browser.sizes import SIDEWAYS, SMALL_PHONE
from tests.browser.staff import confirm, expect_sheets, expect_standings, press, save, submit, take_seat


def test_a_name_stays_text_and_scanning_again_makes_no_second_guest(serve, visit):
    room = serve().open_room(invite=True)
    name = "<img src=x> محمد"
    room.join(name)
    invitation = f"room={room.id}&invite={room.invite}"
    page = visit(room.server, invitation, size=SMALL_PHONE, touch=True)
    page.expected.append("422")
    expect(page.get_by_label("Your name")).to_be_focused()
    for width, height in (SIDEWAYS, SMALL_PHONE):
        page.set_viewport_size({"width": width, "height": height})
        assert_fits(page, ".door > *")
    take_seat(page, "x" * 41)
    expect(page.get_by_role("alert")).to_contain_text("40")
    assert_accessible(page)

    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("dialog h2")).to_have_text(f"{name} is here already")
    press(page, "I am somebody else")
    expect(page.locator(".salon")).to_be_visible()
    assert "invite" not in page.url
    assert stored(page, "name") == name
    page.goto("about:blank")
    page.goto(f"{room.server.url}/#{invitation}")
    press(page, "Guests and tables")
    expect_standings(page, [("1", name, "1,000", "0"), ("1", f"{name} (2)", "1,000", "0")])
    expect(page.locator(".standings .you")).to_contain_text("(2)")


def test_colour_chips_are_bought_carried_off_and_redeemed_at_the_minimum(serve, visit):
    room = serve().open_room("cosmopol")
    room.do("buy_chips", room.join("Bob")[1], count=10, value="25", colour="blue")
    page = Player.join(visit, room, size=SMALL_PHONE).page
    press(page, "Colour chips")
    expect(page.locator(".swatches input")).to_have_count(6)
    submit(page, "Buy", {"Value of one chip": "500", "Number of chips": "1"})
    expect(page.get_by_role("alert")).to_contain_text("100")
    assert_accessible(page)
    save(page, "Buy", {"Value of one chip": "5", "Number of chips": "20"})

    press(page, "Guests and tables", "Buy more")
    expect(page.get_by_label("Value of one chip")).not_to_be_editable()
    save(page, "Buy", {"Number of chips": "10"}, left_open=1)
    expect(page.get_by_text("Yellow: 30 chips, worth 5 each")).to_be_visible()
    expect(page.locator(".markers li")).to_have_text(["25Bob", "5Ann"])
    assert_accessible(page)
    press(page, "Carry them off")
    expect(page.get_by_text("Each chip is worth 5 here")).to_contain_text("minimum for it: 1.")
    press(page, "Cancel")
    expect_sheets(page, 1)
    confirm(page, "Carry them off")
    expect(page.locator("main").get_by_text("With proof of their value, the host may pay 150.")).to_be_visible()
    expect_sheets(page)
    assert_accessible(page)
    press(page, "Redeem for 30")
    expect(page.locator(".figures dd")).to_have_text(["880", "880", "\u2212120"])


def test_leaving_a_stake_in_prison_takes_a_second_word(sit):
    ann = sit("en-prison", "live")
    ann.room.bet(ann.token, "20 on red")
    ann.room.do("close")
    ann.room.do("result", pocket="0")
    ann.expect_phase(ann.room.hurry()["phase"])
    press(ann.page, "Guests and tables", "Leave: En Prison", "Cancel")
    expect_sheets(ann.page, 1)
    assert ann.room.guest(ann.guest)["prison"]
    press(ann.page, "Leave: En Prison", "Leave")
    expect(ann.page.locator("main .figures dd").first).to_have_text("990")


def test_the_focus_stays_put_while_the_room_changes(sit):
    ann = sit()
    ann.room.do("open_table", house="american", pace="live")
    press(ann.page, "Guests and tables")
    other = ann.page.get_by_role("button", name="Sit here: American")
    other.focus()
    ann.room.join("Bob")
    expect(ann.page.locator(".standings tbody tr")).to_have_count(2)
    expect(other).to_be_focused()
    ann.page.keyboard.press("Enter")
    expect(ann.page).to_have_title("American · Croupier")
