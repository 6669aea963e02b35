"""Money moves only when somebody meant it to: every such control, pressed twice, offline, and with a slow answer."""

import random
from dataclasses import dataclass

import pytest
from playwright.sync_api import expect

from tests.browser.cloth import Finger, chip_points
from tests.browser.network import SCRIPT, network, tap
from tests.browser.player import Player
from tests.browser.sheets import open_sheet, store, stored, wait_for_tools
from tests.browser.sizes import PHONE
from tests.browser.staff import Dealer, press, staff_page, uppermost
from tests.databases import run_sql
from tests.serving import wait_until


@dataclass
class Control:
    """`way` is the buttons that lead to it, itself last. `before` is what must have happened, as words of `prepare`."""

    way: tuple
    before: str = ""
    house: str = "french"
    pace: str = "live"
    counts: bool = False
    typed: tuple = ()


SURE = object()
ROOM = "Guests and tables"
CONTROLS = {
    "guest": [
        Control(('[data-position="17"]',), counts=True),
        Control(('[data-call="tiers"] text',), counts=True),
        Control(('[data-action="double"]',), "bet", counts=True),
        Control(('[data-action="undo"]',), "bet bet", counts=True),
        Control(('[data-action="clear"]',), "bet"),
        Control(('[data-action="rebet"]',), "bet close 5 wait"),
        Control(('[data-action="spin"]',), "bet", pace="on-demand"),
        Control(("Place the bet",), typed=("Type a bet", "10 on red")),
        Control(('[data-chance="red"] [data-choice="half"]',), "bet close 0 wait"),
        Control(('[data-chance="red"] [data-choice="prison"]',), "bet close 0 wait"),
        Control((".refill button",), "broke"),
        Control(("Favourites", ".favourite")),
        Control(("Colour chips", "Buy"), house="cosmopol"),
        Control((ROOM, "Cash in"), "colour", "cosmopol"),
        Control((ROOM, "Carry them off", SURE), "colour", "cosmopol"),
        Control((ROOM, "Leave: French"), "bet"),
        Control((ROOM, "Redeem for 10"), "colour carry", "cosmopol"),
    ],
    "dealer": [
        Control((".next-call",)),
        Control(("7", ".next-call"), "close"),
        Control(("Reopen",), "close"),
        Control(("No spin", "The rotor stopped"), "close"),
        Control(("Correct", "8", "Correct 5 to 8"), "bet close 5"),
        Control(("Prison: Ann, 10 on Red",), "bet close 0 wait"),
        Control(("Half for all", SURE), "bet close 0 wait"),
    ],
    "host": [
        Control(("Ann", "Top up", "Give")),
        Control(("Ann", "Adjust the purse", "Adjust"), typed=("Amount", "5", "Reason", "A dispute")),
        Control(("Ann", "Move to a new phone", SURE)),
        Control(("Ann", "Remove from the room", SURE)),
        Control(("Settings: French", "Limits", "Save"), "bet", typed=("Most in one round", "2000")),
        Control(("Settings: French", "House and pace", "Replace the table")),
        Control(("Settings: French", "Close the table", SURE)),
        Control(("Revoke: Dealer (link 2)", SURE), "link"),
        Control(("New invitation", SURE)),
        Control(("End the evening", SURE)),
    ],
}


def prepare(server, control):
    room = server.open_room(control.house, control.pace)
    guest, token = room.join()
    room.do("set_table", countdowns={"result": 600, "choice": 600})
    steps = {
        "bet": lambda: room.bet(token, "10 on red; 10 on odd"),
        "close": lambda: room.do("close"),
        "wait": room.hurry,
        "broke": lambda: room.do("adjust", guest=guest, amount="-1000", reason="All of it"),
        "colour": lambda: room.do("buy_chips", token, count=10),
        "carry": lambda: (room.do("leave", token, carry=True), room.do("sit", token)),
        "link": lambda: room.do("issue_link", role="dealer"),
    }
    for step in control.before.split():
        steps.get(step, lambda step=step: room.do("result", pocket=step))()
    return room, token


def reach(page, control):
    """Go the way to a control, and give it unpressed."""

    def find(name):
        if name is SURE:
            return page.locator("dialog[open] .actions .primary")
        if name[0] in ".[":
            return uppermost(page).locator(name)
        return uppermost(page).get_by_role("button", name=name, exact=True)

    for name in control.way[:-1]:
        find(name).wait_for()
        tap(find(name))
    last = find(control.way[-1])
    last.wait_for()
    for label, text in zip(control.typed[::2], control.typed[1::2], strict=True):
        uppermost(page).get_by_label(label, exact=True).fill(text)
    return last


def accepted(room):
    return run_sql(room.server.db, f"SELECT count(*) FROM answers WHERE room = '{room.id}'")[0][0]


def try_control(page, server, role, control, manner, gap):
    room, token = prepare(server, control)
    tokens = {"host": room.host} | ({"guest": token} if role == "guest" else {})
    if role == "dealer":
        tokens = {"dealer": room.do("issue_link", role="dealer")["token"]}
    store(page, "rooms", {"version": 1, "rooms": [{"room": room.id, "tokens": tokens, "visited": 0, "told": [0, 99]}]})
    page.evaluate("(address) => location.hash = address", f"room={room.id}&as={role}")
    page.wait_for_function("(id) => location.hash.includes(id) && !document.querySelector('dialog')", arg=room.id)
    page.locator({"guest": ".tools-slot button", "dealer": ".next-call", "host": ".qr"}[role]).first.wait_for()
    last, before = reach(page, control), accepted(room)
    if manner == "twice":
        tap(last, 2, gap)
        wanted = 2 if control.counts else 1
    elif manner == "offline":
        network(page, "down")
        tap(last)
        expect(page.get_by_text("There is no connection, so nothing was done.").last).to_be_visible()
        network(page, "up")
        wanted = 0
    else:
        network(page, "held")
        tap(last)
        # A chip shows at once. Any other control shows that it waits.
        expect(page.locator('[aria-busy="true"], .stack.own').first).to_be_attached()
        if not control.counts and last.count():
            page.wait_for_timeout(450)
            tap(last)
        assert accepted(room) == before
        network(page, "up")
        wanted = 1
    wait_until(lambda: accepted(room) >= before + wanted, 10)
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)
    page.wait_for_timeout(100)
    assert accepted(room) == before + wanted
    page.evaluate("document.querySelectorAll('.toast').forEach((each) => each.remove()); location.hash = ''")
    page.locator(".front").wait_for()


@pytest.mark.parametrize("manner", ["twice", "offline", "delayed"])
@pytest.mark.parametrize("role", CONTROLS)
def test_every_control_gives_one_action_or_none(serve, visit, role, manner):
    server, chance = serve(), random.Random(14)
    page = visit(server, script=SCRIPT)
    page.expected.append("WebSocket")
    store(page, "favourites", {"version": 1, "favourites": [{"name": "Mine", "slip": {"17": 500}}]})
    for control in CONTROLS[role]:
        print(control)
        try_control(page, server, role, control, manner, chance.randint(150, 280))


def test_nothing_is_saved_up_while_the_connection_is_down(sit):
    player = sit(script=SCRIPT)
    page = player.page
    page.expected.append("WebSocket")
    player.type("25 on red")
    network(page, "down")
    expect(player.action("double")).to_have_attribute("aria-disabled", "true")
    for name in ("double", "double", "double", "spin", "clear"):
        tap(player.action(name))
    network(page, "up")
    assert (player.stakes(), player.table()["phase"]) == ({"red": "25.00"}, "betting")

    tap(player.action("double"), 2)
    expect(player.meter("stake")).to_have_text("100")
    network(page, "held")
    tap(player.action("spin"))
    tap(player.action("clear"))
    expect(player.toast("still on its way")).to_be_visible()
    expect(page.locator("#connection")).to_contain_text("No connection")
    network(page, "up")
    # The press that was held is carried out or has expired. The one that followed it was never sent.
    expect(page.locator('.salon[data-phase="closed"]').or_(player.toast("too late")).first).to_be_visible()
    assert player.stakes() == {"red": "100.00"}


@pytest.mark.journey
def test_a_control_stays_locked_when_its_sheet_is_opened_again(serve, visit):
    room = serve().open_room()
    guest, _ = room.join()
    desk = staff_page(visit, room, "host", script=SCRIPT)
    network(desk, "held")
    press(desk, "Ann", "Top up", "Give")
    desk.keyboard.press("Escape")
    press(desk, "Top up")
    give = uppermost(desk).get_by_role("button", name="Give")
    expect(give).to_have_attribute("aria-busy", "true")
    desk.wait_for_timeout(450)
    tap(give)
    network(desk, "up")
    expect(desk.locator(".toast", has_text="1,000 more play money for Ann")).to_be_visible()
    assert room.guest(guest)["purse"] == "2000.00"


def test_the_number_on_its_way_stays_on_the_dealers_button_and_a_close_can_be_taken_back(serve, visit):
    room = serve().open_room("european")
    dealer = Dealer(staff_page(visit, room, "dealer", script=SCRIPT))
    dealer.close()
    network(dealer.page, "held")
    for pocket in ("7", "8"):
        press(dealer.page, pocket)
        tap(dealer.call)
    expect(dealer.call).to_contain_text("Entering 7")
    network(dealer.page, "up")
    wait_until(lambda: room.view()["tables"][0]["tally"] == ["7"])
    room.hurry()
    dealer.close()
    press(dealer.page, "Reopen", "Correct")
    dealer.page.keyboard.type("18")
    press(dealer.page, "Correct 7 to 18")
    wait_until(lambda: room.view()["tables"][0]["tally"] == ["18"])


def test_a_double_tap_answers_one_chance_opens_one_room_and_removes_one_favourite(serve, visit):
    server = serve([0])
    page = visit(server, size=PHONE)
    page.locator('[data-house="french"]').wait_for()
    tap(page.locator('[data-house="french"]'), 2, 300)
    page.locator(".tools-slot button").first.wait_for(state="attached")
    expect(page.locator('[data-meter="stake"]')).to_have_text("0")

    room = server.open_room()
    player = wait_for_tools(Player.join(visit, room, size=PHONE))
    page = player.page
    store(page, "favourites", {"version": 1, "favourites": [{"name": name, "slip": {"1": 100}} for name in "ABC"]})
    tap(open_sheet(player, "Favourites").get_by_role("button", name="Remove A"), 2)
    assert [each["name"] for each in stored(page, "favourites")["favourites"]] == ["B", "C"]
    press(page, "Undo")
    assert len(stored(page, "favourites")["favourites"]) == 3
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    room.bet(player.token, "10 on red; 10 on odd")
    room.do("close")
    room.do("result", pocket="0")
    room.hurry()
    last = page.locator('[data-choice="half"]').last
    last.wait_for()
    tap(last, 2)
    expect(page.locator(".choice")).to_have_count(1)
    assert (len(room.guest(player.guest)["choices"]), player.stakes()) == (1, {})


@pytest.mark.journey
def test_a_stack_that_is_touched_off_its_centre_is_that_stack(sit):
    player = sit(size=PHONE, touch=True)
    player.room.bet(player.token, "5 on 17")
    expect(player.stack("17")).to_be_visible()
    x, y = chip_points(player.page, ["17"])["17"]
    finger = Finger(player.page)
    for held in (0, 700):
        finger.press((x, y + 10))
        player.page.wait_for_timeout(held)
        finger.release()
        expect(player.meter("stake")).to_have_text("6")
    wait_until(lambda: player.stakes() == {"17": "6.00"})
