import re

import pytest
from playwright.sync_api import expect

from croupier import House
from tests.browser.checks import assert_accessible
from tests.browser.player import Player
from tests.browser.sizes import SMALL_PHONE
from tests.browser.staff import (
    Dealer,
    assert_code_leads_to,
    confirm,
    dismiss,
    expect_purse,
    expect_standings,
    fragment_of,
    open_room,
    press,
    save,
    shown_link,
    staff_page,
    submit,
    take_seat,
)


@pytest.fixture
def room(serve):
    return serve().open_room("cosmopol", "live", invite=True)


@pytest.fixture
def desk(visit, room):
    return staff_page(visit, room, "host")


def test_a_host_opens_a_room_with_the_servers_key_and_plays_in_it(serve, visit):
    page = visit(serve(room_key="open sesame", addresses=lambda: ["192.168.1.20", "10.0.0.7"]))
    page.expected.append("403")
    open_room(page, {"House": "American", "Pace": "On demand", "This server\u2019s key": "barley"})
    expect(page.locator("dialog .fault")).to_contain_text("key")
    assert_accessible(page)
    submit(page, "Open the room", {"This server\u2019s key": "open sesame"})
    expect(page.locator(".items").first).to_contain_text("AmericanOn demand")
    assert shown_link(page).startswith("http://192.168.1.20:")
    page.get_by_label("try another address").select_option("10.0.0.7")
    expect(page.get_by_label("Link", exact=True)).to_have_value(re.compile(r"http://10\.0\.0\.7:\d+/#room="))
    assert_code_leads_to(page, shown_link(page))

    press(page, "Name, purse and logo")
    save(page, "Save", {"Name of the evening": "<b>Ann</b> at 40", "Opening purse": "2,500"})
    expect(page.get_by_role("heading", level=1)).to_have_text("<b>Ann</b> at 40")
    press(page, "Play on this device")
    take_seat(page, "Ann")
    expect_purse(page, "2,500")
    press(page, "Guests and tables", "Host\u2019s desk", "Back to my seat")
    expect_purse(page, "2,500")


def test_the_door_is_locked_and_the_invitation_replaced(visit, room, desk):
    expect(desk.get_by_text("This link works on this computer only")).to_be_visible()
    old = shown_link(desk)
    phone = visit(room.server, fragment_of(old), size=SMALL_PHONE)
    phone.expected.append("403")
    phone.get_by_label("Your name").wait_for()
    press(desk, "Lock the door")
    expect(desk.get_by_text("The door is locked")).to_be_visible()
    take_seat(phone, "Ann")
    expect(phone.get_by_role("alert")).to_contain_text("locked")
    press(desk, "Play on this device")
    expect(desk.locator(".toast")).to_contain_text("Unlock the door to take a seat.")

    press(desk, "Unlock the door")
    confirm(desk, "New invitation")
    expect(desk.get_by_label("Link", exact=True)).not_to_have_value(old)
    press(phone, "Take a seat")
    expect(phone.get_by_role("alert")).to_contain_text("invitation")
    assert room.view()["guests"] == []
    phone.goto(shown_link(desk))
    expect(phone.get_by_role("alert")).to_have_text("")
    take_seat(phone, "Ann")
    expect_standings(desk, [("1", "Ann", "1,000", "0")])


def test_top_ups_and_adjustments_are_seen_and_only_adjustments_count(visit, room, desk):
    ann = Player.join(visit, room)
    room.join("Bob")
    press(desk, "Ann", "Top up")
    save(desk, "Give", {"Amount": "500"}, left_open=1)
    press(desk, "Adjust the purse")
    submit(desk, "Adjust", {"Change": "Take away", "Amount": "9000", "Reason": "A chip <i>moved</i>"})
    expect(desk.locator(".fault")).to_contain_text("1,500")
    save(desk, "Adjust", {"Amount": "12.50"}, left_open=1)
    expect(ann.toast("A chip <i>moved</i>")).to_be_visible()
    dismiss(desk)
    expect_standings(desk, [("1", "Bob", "1,000", "0"), ("2", "Ann", "1,487.50", "\u221212.50")])


def test_a_guest_moves_to_a_new_phone_and_is_then_removed(visit, room, desk):
    old = Player.join(visit, room)
    room.bet(old.token, "10 on red")
    press(desk, "Ann")
    confirm(desk, "Move to a new phone")
    expect(desk.locator("dialog .qr")).to_be_visible()
    expect(old.page.locator(".dead-end")).to_be_visible()
    new = Player(visit(room.server, fragment_of(shown_link(desk))), room, old.guest, None)
    expect(new.stack("red")).to_have_text("10")
    dismiss(desk)
    confirm(desk, "Remove from the room")
    expect(new.page.locator(".dead-end")).to_be_visible()
    expect(desk.get_by_text("Nobody has come in yet.")).to_be_visible()


def test_a_dealers_link_deals_until_it_is_revoked(room, desk):
    press(desk, "Add a dealer")
    with desk.context.expect_page() as opened:
        desk.get_by_role("link", name="Open in a new tab").click()
    Dealer(opened.value).deal("4")
    assert room.view()["tables"][0]["tally"] == ["4"]
    dismiss(desk)
    press(desk, "Revoke: Dealer (link 1)", "Revoke")
    expect(opened.value.locator(".dead-end")).to_be_visible()

    press(desk, "Deal: Cosmopol")
    Dealer(desk).deal("21")
    press(desk, "Host\u2019s desk")
    expect(desk.get_by_role("button", name="Add a dealer")).to_be_visible()
    assert room.view()["tables"][0]["tally"] == ["4", "21"]


def test_limits_countdowns_house_and_pace_are_set_and_the_table_closed(visit, room, desk):
    ann = Player.join(visit, room)
    press(desk, "Settings: Cosmopol", "Limits")
    submit(desk, "Save", {"Smallest chip": "5", "Straight up: Maximum": "2", "Most in one round": "300"})
    expect(desk.locator(".fault").last).to_contain_text("Straight up")
    assert_accessible(desk)
    save(desk, "Save", {"Straight up: Maximum": "50"}, left_open=1)
    house = room.get(f"/tables/{room.table}/house").json()
    assert (house["smallest_chip"], house["round_maximum"]) == ("5.00", "300.00")
    assert {limit["minimum"] for limit in house["limits"]} == {"5.00"}
    assert house["limits"][0]["maximum"] == "50.00"

    press(desk, "House and pace")
    submit(desk, "Replace the table", {"House": "Monte Carlo", "Pace": "Timed"})
    expect(desk.get_by_text("with your rules and limits")).to_be_visible()
    press(desk, "Replace the table")
    expect(ann.page).to_have_title("Monte Carlo · Croupier")
    press(desk, "Settings: Monte Carlo")
    save(desk, "Save", {"Name of the table": "Salon", "Betting, before the throw": "90"})
    table = ann.table()
    assert (table["name"], table["pace"], table["countdowns"]["betting"]) == ("Salon", "timed", 90)

    press(desk, "Settings: Salon")
    confirm(desk, "Close the table")
    expect(ann.page.get_by_text("No table is open")).to_be_visible()
    press(desk, "Open a table")
    save(desk, "Open", {"House": "American", "Name of the table (optional)": "Porch"})
    press(ann.page, "Sit here: Porch")
    expect(ann.position("00")).to_be_visible()


def test_the_host_accepts_proof_for_chips_that_were_carried_off(room, desk):
    guest, token = room.join()
    room.do("buy_chips", token, count=20, value="5")
    room.do("leave", token, carry=True)
    press(desk, "Ann", "Accept proof and pay 100")
    expect(desk.locator(".figures dd").first).to_have_text("1,000")
    assert room.guest(guest)["carried"] == []


def test_only_the_standings_are_printed(room, desk):
    for name in ("Ann", "Ann", "李娜"):
        room.join(name)
    room.do("adjust", guest="g3", amount="5", reason="A dispute")
    confirm(desk, "End the evening")
    expect(desk.get_by_text("Final standings")).to_be_visible()
    desk.evaluate("() => { window.print = () => dispatchEvent(new Event('beforeprint')); }")
    press(desk, "Print the standings")
    desk.emulate_media(media="print")
    expect(desk.locator("main")).to_be_hidden()
    expect(desk.locator(".printout h1")).to_have_css("color", "rgb(0, 0, 0)")
    expect_standings(desk, [("1", "李娜", "1,005", "+5"), ("2", "Ann", "1,000", "0"), ("2", "Ann (2)", "1,000", "0")])


def test_the_desk_speaks_french_on_a_phone_and_takes_a_decimal_comma(visit, room):
    guest, _ = room.join("W" * 40)
    desk = staff_page(visit, room, "host", size=SMALL_PHONE, locale="fr-FR")
    assert desk.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(desk)
    press(desk, "W" * 40)
    assert_accessible(desk)
    press(desk, "Recharger")
    save(desk, "Donner", {"Montant": "1 000,50"}, left_open=1)
    expect(desk.locator(".figures dd").first).to_have_text(re.compile(r"2\s000,50"))
    assert room.guest(guest)["purse"] == "2000.50"


def test_the_house_maker_is_accessible_with_its_warning(desk):
    press(desk, "Make a house")
    desk.get_by_label(re.compile("Straight.*Pays")).fill("40")
    desk.keyboard.press("Tab")
    expect(desk.get_by_role("dialog")).to_contain_text("favour the player")
    assert_accessible(desk)


@pytest.mark.journey
def test_a_host_makes_a_house_downloads_it_and_opens_a_table_with_it(desk, room, tmp_path):
    press(desk, "Make a house")
    edge = desk.get_by_role("row", name="Straight").locator(".figure")
    desk.get_by_label(re.compile("^Wheel")).select_option("triple-zero")
    expect(edge).to_contain_text("7.69")
    desk.get_by_label(re.compile("Straight.*Pays")).fill("40")
    desk.get_by_label("Call bets of its own").fill("lucky seven = 1 on 7; 2 on 3/4")
    desk.expected.append("422")
    desk.keyboard.press("Tab")
    expect(desk.locator(".fault").first).to_contain_text("3/4")
    desk.get_by_label("Call bets of its own").fill("lucky seven = 1 on 7; 2 on 17/20")
    desk.keyboard.press("Tab")
    expect(desk.get_by_role("dialog")).to_contain_text("favour the player")
    with desk.expect_download() as download:
        press(desk, "Download")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    assert House.load(path).slip("3 on lucky seven").settle(7).returned == 41

    desk.get_by_label("Start from").select_option("european")
    expect(edge).to_contain_text("2.70")
    desk.locator("[type=file]").set_input_files(path)
    expect(desk.get_by_label(re.compile("^Wheel"))).to_have_value("triple-zero")
    submit(desk, "Open a table with it", {"In place of the table": "None: add a table"})
    expect(desk.locator(".items").first).to_contain_text("Our house")
    assert len(room.get("/tables/t2/house").json()["pockets"]) == 39
