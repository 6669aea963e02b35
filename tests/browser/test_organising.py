"""The organiser's screens, one at a time: seats, latecomers, the list, teams, the short code and shared wheels."""

import csv
import io

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.player import Player
from tests.browser.sizes import SMALL_PHONE
from tests.browser.staff import (
    Dealer,
    confirm,
    dismiss,
    expect_purse,
    expect_sheets,
    open_room,
    press,
    save,
    staff_page,
    submit,
    take_seat,
)


@pytest.fixture
def room(serve):
    room = serve().open_room("european", "live", invite=True)
    room.do("set_table", countdowns={"result": 600})
    return room


def play(room, pocket, slips):
    for token, slip in slips.items():
        room.bet(token, slip)
    room.do("close")
    room.do("result", pocket=pocket)
    room.hurry()


def test_a_new_night_is_european_and_its_short_code_lets_a_guest_in(serve, visit):
    server = serve()
    desk = visit(server)
    open_room(desk, {})
    expect(desk.locator(".items").first).to_contain_text("European")
    expect(desk.get_by_role("button", name="Guest list")).to_be_hidden()
    press(desk, "Add a television")
    television = visit(server, desk.get_by_role("link", name="Open in a new tab").get_attribute("href"))
    code = television.locator(".short-code code").inner_text()

    phone = visit(server, size=SMALL_PHONE)
    phone.expected.append("404")
    submit(phone, "Join", {"Code from the television": "AAAA-AAAA"})
    expect(phone.get_by_role("alert")).to_contain_text("code")
    submit(phone, "Join", {"Code from the television": code.lower()})
    phone.get_by_label("Your name").wait_for()
    take_seat(phone, "Ann")
    expect_purse(phone, "1,000")


def test_duplicates_are_marked_and_left_out_and_latecomers_admitted_with_one_press(visit, room):
    for name in ("Bob", "Ann", "ann"):
        room.join(name)
    desk, cashier = staff_page(visit, room, "host"), staff_page(visit, room, "cashier")
    press(desk, "Start a game")
    expect(desk.locator(".seats label")).to_contain_text(["same person as ann", "same person as Ann", "Bob"])
    desk.locator(".seats input").nth(1).uncheck()
    room.join("Cy")
    expect(desk.locator(".seats legend")).to_have_text("3 guests take part")
    assert_accessible(desk)
    save(desk, "Start now", {})
    assert [guest["unplaced"] for guest in room.view()["guests"]] == ["idle", "idle", "left_out", "idle"]

    late, _ = Player.join(visit, room, "Di"), room.join("Ed")
    expect(late.page.locator(".band")).to_contain_text("Waiting to be admitted")
    assert_accessible(cashier)
    press(cashier, "Admit: Di")
    expect(late.page.locator(".band")).not_to_contain_text("Waiting")
    press(desk, "Admit: Ed")
    expect(desk.locator(".admissions")).to_be_hidden()
    press(desk, room.guest("g3")["label"], f"Admit: {room.guest('g3')['label']}")
    expect(desk.locator("dialog")).not_to_contain_text("Admit")
    assert {guest["unplaced"] for guest in room.view()["guests"]} == {"idle"}


def test_a_lists_mistake_is_named_by_its_row_and_a_card_works_once(visit, room):
    desk = staff_page(visit, room, "host")
    desk.get_by_text("Guest list, teams and prizes").click()
    press(desk, "Guest list")
    submit(desk, "Read the list", {"Or paste the list": "Ann\tReds\t50\n<b>Bob</b>\tBlues\tplenty\nCy\tReds\t20"})
    expect(desk.get_by_role("alert").last).to_contain_text("Row 2")
    expect(desk.get_by_role("button", name="Add 2 guests")).to_have_count(0)
    assert_accessible(desk)
    dismiss(desk)
    submit(desk, "Read the list", {"Or paste the list": "Ann\tReds\t50\n<b>Bob</b>\tBlues\t5"})
    press(desk, "Add 2 guests")
    expect_sheets(desk, 1)
    expect(desk.locator(".standings bdi")).to_have_text(["Ann", "<b>Bob</b>"])

    dismiss(desk)
    old = room.get("/cards").json()["guests"][0]["card"]
    press(desk, "Ann")
    confirm(desk, "New card")
    expect(desk.locator(".guest-card b")).to_have_text(["Ann"])
    cards = room.get("/cards").json()
    assert cards["guests"][0]["card"] != old
    own, blues = (f"room={room.id}&card={each['card']}" for each in (cards["guests"][0], cards["teams"][1]))
    phone = visit(room.server, own)
    phone.expected.append("403")
    phone.evaluate("""localStorage.setItem("croupier.guide", '"seen"')""")
    press(phone, "Take a seat")
    expect_purse(phone, "1,050")
    for address in (own, blues):
        phone.goto("about:blank")
        phone.goto(f"{room.server.url}/#{address}")
        expect_purse(phone, "1,050")
    assert room.guest("g1")["team"] == "Blues"

    other = visit(room.server, own)
    other.expected.append("403")
    expect(other.locator(".dead-end")).to_contain_text("claimed already")
    other.goto(f"{room.server.url}/#{blues}")
    expect(other.locator(".door")).to_contain_text("Team: Blues")
    take_seat(other, "Di")
    expect_purse(other, "1,000")
    assert room.guest("g3")["team"] == "Blues"


def test_a_corrected_list_changes_guests_and_a_listed_name_at_the_door_is_sent_to_its_card(visit, room):
    room.do("list_guests", guests=[{"name": "Zoë Hall", "team": "Reds", "extra": "50"}])
    room.do("set_prizes", prizes=["A trip", "A hamper"])
    desk = staff_page(visit, room, "host")
    expect(desk.get_by_role("button", name="Guest list")).to_be_in_viewport(ratio=1)
    room.do("set_room", opening_purse="400")
    press(desk, "Guest list")
    submit(desk, "Read the list", {"Or paste the list": "Zoë Hall\tBlues\t20\nBob\tBlues\t"})
    expect(desk.locator(".list-preview tbody tr")).to_have_text(["1Zoë HallReds → Blues50 → 20", "2BobBlues"])
    assert_accessible(desk)
    press(desk, "Change 1 guest")
    expect(desk.locator(".list-preview")).to_have_count(1)
    press(desk, "Add 1 guest")
    expect_sheets(desk, 1)
    dismiss(desk)
    expect(desk.locator(".standings tbody tr")).to_contain_text(["Blues · Has not arrived420", "Has not arrived400"])
    press(desk, "Start a game")
    expect(desk.get_by_text("2 prizes are named")).to_be_visible()

    phone = visit(room.server, f"room={room.id}&invite={room.invite}", size=SMALL_PHONE)
    submit(phone, "Take a seat", {"Your name": "Zoe Hall"})
    expect(phone.locator("dialog")).to_contain_text("scan the card with your name on it")
    assert len(room.view()["guests"]) == 2


def test_the_desk_makes_teams_and_the_cashiers_extra_chips_are_kept_but_are_no_winnings(visit, room):
    (ann, token), _ = room.join("Ann"), room.join("Bob")
    desk, cashier = staff_page(visit, room, "host"), staff_page(visit, room, "cashier")
    cashier.get_by_label("Find a guest").fill("an")
    press(cashier, "Extra chips: Ann")
    save(cashier, "Save", {"Amount": "250"})
    press(desk, "Ann", "Team")
    save(desk, "Save", {"Name of the team": "Reds"}, left_open=1)
    dismiss(desk)
    desk.get_by_text("Guest list, teams and prizes").click()
    press(desk, "Teams", "Settings: Reds")
    save(desk, "Save", {"Name of the team": "@Reds"}, left_open=1)
    assert_accessible(desk)
    dismiss(desk)
    press(desk, "Start a game")
    expect(desk.get_by_label("Guests keep their extra chips")).to_be_checked()
    save(desk, "Start now", {})
    play(room, "1", {token: "10 on red"})
    assert (room.guest(ann)["worth"], room.guest(ann)["net"]) == ("1260.00", "10.00")
    expect(desk.locator(".team-standings tbody tr")).to_have_text(["1@Reds1+10"])
    with desk.expect_download() as download:
        press(desk, "Download the standings")
    first = next(csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert (first["Team"], first["Extra chips"]) == ("'@Reds", "250.00")


def test_a_raffles_loser_is_told_so_a_removed_winner_leaves_and_the_game_stays_on_the_desk(visit, room):
    players = {name: Player.join(visit, room, name) for name in ("Ann", "Bob")}
    room.do("start_game", spins=1, prize="raffle", prizes=["A hamper"])
    play(room, "1", {each.token: "10 on red" for each in players.values()})
    room.do("reveal", place=1)
    winner, loser = (players[place["name"]] for place in room.view()["game"]["places"])
    expect(winner.page.locator(".farewell")).to_have_text("You win: A hamper")
    expect(loser.page.locator(".farewell")).to_have_text("None of your 11 tickets won a prize.")
    room.do("remove_guest", guest=winner.guest)
    name = room.guest(loser.guest)["name"]
    expect(loser.page.locator(".podium .winner")).to_have_text([name])

    room.do("start_game")
    desk = staff_page(visit, room, "host")
    press(desk, "Earlier games")
    expect(desk.locator("dialog .winners li")).to_have_text([f"{name}A hamper"])
    assert_accessible(desk)
    with desk.expect_download() as download:
        press(desk, "Download the standings")
    rows = list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert rows == [["Place", "Guest", "In all", "Tickets", "Prize"], ["1", name, "1010.00", "11", "A hamper"]]


def test_one_dealer_takes_oral_bets_and_choices_at_both_layouts_of_a_wheel(visit, room):
    high = room.do("open_table", house="french", pace="live", name="High", wheel_of=room.table)["table"]
    room.do("set_table", countdowns={"choice": 600})
    room.bet(room.join("Ann")[1], "5 on 0")
    room.do("seat_guest", name="Dot", table=high)
    television = staff_page(visit, room, "television")
    expect(television.locator(".table-picker")).to_have_text("European · High")
    dealer = Dealer(page := staff_page(visit, room, "dealer"))
    press(page, "Oral bets")
    dealer.pick("Dot")
    expect(page.locator(".dealer")).to_have_attribute("data-table", high)
    dealer.place(10, "red")
    expect(television.locator(".crowd-pile")).to_have_count(2)
    press(page, "Back to the round")
    page.get_by_role("combobox", name="Table", exact=True).select_option(label="European")
    expect(page.locator(".dealer")).to_have_attribute("data-table", room.table)
    dealer.deal("0")
    room.hurry()
    press(page, "Half (5): Dot, 10 on Red")
    dealer.expect_owed({"Ann": "180", "Dot": "5"})
