"""Whatever discards a house, a game, a count, time or a podium says so first, and the desk loses nothing by itself."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.staff import Dealer, confirm, dismiss, expect_sheets, press, save, staff_page, submit, uppermost


@pytest.fixture
def room(serve):
    return serve().open_room("european", "live")


def expect_question(page, text):
    """The action has not happened yet. The question is then cancelled."""
    expect(uppermost(page)).to_contain_text(text)
    count = page.locator("dialog").count()
    press(page, "Cancel")
    expect_sheets(page, count - 1)


def test_a_made_house_takes_the_only_table_and_outlasts_a_change_of_pace(visit, room):
    desk = staff_page(visit, room, "host")
    press(desk, "Make a house")
    desk.get_by_label(re.compile("Column.*Pays")).fill("3")
    save(desk, "Open a table with it", {})
    ann = Player.join(visit, room)
    expect(ann.page.locator('[data-box="column 1"]')).to_have_text("3 to 1")

    press(desk, "Settings: Our house", "House and pace")
    save(desk, "Replace the table", {"Pace": "Timed"})
    [table] = room.view()["tables"]
    house = room.get(f"/tables/{table['id']}/house").json()
    assert (table["pace"], house["title"]) == ("timed", "Our house")
    assert [limit["pays"] for limit in house["limits"] if limit["kind"] == "column"] == [3]

    press(desk, "Settings: Our house", "House and pace")
    submit(desk, "Replace the table", {"House": "French"})
    expect_question(desk, "“Our house”, with your rules and limits, is at this table only")
    dismiss(desk)
    press(desk, "Close the table")
    expect_question(desk, "will be lost")
    assert [each["id"] for each in room.view()["tables"]] == [table["id"]]


def test_a_game_is_never_shortened_unawares(visit, room):
    room.do("start_game", minutes=60)
    desk = staff_page(visit, room, "host")
    press(desk, "Extend")
    save(desk, "Extend", {"Of what": "Spins at each table"})
    expect(desk.locator(".game-clock")).to_have_text(re.compile(r"5\d:\d\d left · \+5 spins"))
    press(desk, "Finish now")
    expect_question(desk, re.compile(r"The 5\d:\d\d left on the clock will be lost. This replaces the 5 spins"))
    room.do("finish_game")

    press(desk, "Start another game")
    expect_question(desk, "Not every winner has been revealed")
    confirm(desk, "Start another game")
    desk.get_by_label("Of what").select_option("spins")
    expect(desk.get_by_label("How many")).to_have_value("20")
    save(desk, "Start now", {"How many": "1"})
    other = room.do("open_table", house="french", pace="live")["table"]
    room.do("close", table=other)
    room.do("result", table=other, pocket="1")
    room.server.skip(10)
    room.view()
    expect(desk.locator(".items").first).to_contain_text("0 spins left")
    press(desk, "Settings: European", "Close the table")
    expect_question(desk, "this ends the game")
    assert not room.view()["game"]["over"]


def test_real_chips_are_counted_with_no_game_and_nobody_is_forgotten(serve, visit):
    room = serve().open_room("european", board=True)
    room.join("Ann")
    room.join("Bob")
    desk = staff_page(visit, room, "host")
    press(desk, "Count real chips")
    submit(desk, "Enter", {"The guest’s name": "ann", "Chips held": "40"})
    expect_question(desk, "Ann is here already, and has 1,000")
    press(desk, "Enter", "Replace the count")
    expect(desk.get_by_label("Chips held")).to_have_value("")
    assert room.guest("g1")["worth"] == "40.00"
    dismiss(desk)
    press(desk, "End the evening")
    expect_question(desk, "Not counted: Bob.")
    television = staff_page(visit, room, "television")
    confirm(desk, "End the evening")
    expect(television.locator(".podium .winner")).to_have_text(["Ann"])


def test_a_search_hides_no_request_and_the_cashiers_amount_outlasts_a_reload(visit, room):
    ann = Player.join(visit, room)
    for name in "BCDEFGHIJ":
        room.join(name)
    desk, cashier = staff_page(visit, room, "host"), staff_page(visit, room, "cashier")
    for page in (desk, cashier):
        page.get_by_label("Find a guest").fill("J")
    room.do("leave", ann.token)
    press(ann.page, "Ask for more chips")
    expect(desk.locator(".requests bdi")).to_have_text(["Ann"])
    expect(cashier.locator(".requests")).to_have_text("The search hides 1 guest who is waiting.")
    cashier.get_by_label("Each gets").fill("300")
    cashier.reload()
    expect(cashier.get_by_label("Each gets")).to_have_value("300")


def test_a_board_keeps_a_number_that_is_typed_during_the_pause(serve, visit):
    room = serve().open_room("european", board=True)
    room.do("set_table", countdowns={"result": 600})
    dealer = Dealer(staff_page(visit, room, "dealer"))
    dealer.enter("8")
    dealer.page.keyboard.type("17\n")
    expect(dealer.call).to_contain_text("Entering 17")
    room.hurry()
    expect(dealer.page.locator(".dealer-facts .number")).to_have_text("17")
    assert room.view()["tables"][0]["tally"] == ["8", "17"]
