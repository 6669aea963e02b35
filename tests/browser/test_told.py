"""Whatever changes somebody's money, seat or table is said to them, and can be read again."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.network import SCRIPT, network, tap
from tests.browser.player import Player
from tests.browser.sheets import open_sheet, play_live, wait_for_tools
from tests.browser.sizes import PHONE
from tests.browser.staff import expect_purse, fragment_of, press, save, shown_link, staff_page, submit, take_seat
from tests.serving import wait_until


@pytest.mark.journey
def test_what_happened_while_the_page_was_closed_is_told_once_and_kept_in_the_history(sit, visit):
    player = sit("en-prison", "live")
    room, page = player.room, player.page
    desk = staff_page(visit, room, "host")
    play_live(room, player.token, "100 on red", 0)
    address = page.url
    page.goto("about:blank")
    room.do("adjust", guest=player.guest, amount="-30", reason="A late bet")
    expect(desk.locator(".toast")).to_contain_text("A late bet")
    room.do("open_table", house="european", pace="live", replaces="t1")
    page.goto(address)
    news = page.get_by_role("dialog", name="While you were away").locator("li")
    expect(news).to_have_text([re.compile(text) for text in ("−30: A late bet", "prison, 50", "replaced")])
    player.reload()
    history = open_sheet(wait_for_tools(player), "Your history")
    expect(history.locator(".headlines")).to_contain_text("Result−80")
    room.bet(player.token, "10 on 5", table="t2")
    room.do("close", table="t2")
    room.do("result", table="t2", pocket="5")
    expect(history.locator("tbody tr td:nth-last-child(2)")).to_have_text(["+350", "0", "0", "−50", "−30"])
    expect(history.locator("tbody tr").first).to_contain_text("European · Round 1")
    press(desk, "What has happened")
    expect(desk.locator("dialog tbody tr")).to_have_count(3)


def test_a_link_that_has_ended_says_why_after_a_reload_too(serve, visit):
    room = serve().open_room()
    pages = [Player.join(visit, room, name).page for name in ("Ann", "Ben")] + [staff_page(visit, room, "dealer")]
    room.do("remove_guest", guest="g1")
    room.do("issue_link", role="guest", guest="g2")
    room.do("revoke_link", link="l3")
    for page, why in zip(pages, ("removed you", "moved to another phone", "revoked"), strict=True):
        for _ in range(2):
            expect(page.get_by_role("alert")).to_contain_text(why)
            page.reload()


def test_new_limits_a_bet_at_another_table_and_a_closed_table_are_told(sit, visit):
    player = sit(pace="live", size=PHONE)
    room = player.room
    room.do("open_table", house="european", pace="live", name="Salon")
    dealer = staff_page(visit, room, "dealer")
    room.bet(player.token, "10 on red")
    room.do("set_table", round_maximum="500")
    expect(player.toast("Your stakes of 10 are handed back")).to_be_visible()
    expect(player.toast("French has new limits")).to_be_visible()
    room.bet(None, "7 on odd", table="t2", guest=player.guest)
    expect(player.toast("Salon: The dealer places for you: 7 on Odd")).to_be_visible()
    expect(player.page.locator(".call-aside")).to_have_text("You have 7 staked at Salon")
    room.do("close_table")
    expect(player.toast("The table French has closed")).to_be_visible()
    expect(dealer.get_by_role("heading", level=1)).to_have_text("Your table has closed")
    press(dealer, "Deal")
    expect(dealer.locator(".table-picker")).to_have_text("Salon")


def test_a_round_is_told_whole_and_the_last_win_can_be_found_again(sit):
    player = sit("monte-carlo", "live", size=PHONE)
    room, page = player.room, player.page
    player.hold_results()
    play_live(room, player.token, "1 on 17", 17)
    for slip, told in (
        ("10 on red; 300 on dozen 1", "You lose 300, with 10 in prison"),
        (None, "You lose 5, with 5 in"),
    ):
        if slip:
            room.bet(player.token, slip)
        else:
            room.hurry()
        room.do("close")
        room.do("result", pocket="0")
        room.do("choose", player.token, position="red", choice="prison")
        expect(page.locator(".call-aside")).to_contain_text(told)
    tap(page.locator(".call-aside button"))
    expect(page.locator("dialog")).to_contain_text("10 from prison: 5 to the house, 5 in prison")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Last win").click()
    expect(page.get_by_role("dialog", name="Your last win: round 1")).to_contain_text("+35")


def test_a_french_page_has_no_english_in_a_suggestion_a_name_or_a_call(sit, visit):
    player = sit("european", "live", locale="fr-FR")
    expect(player.page.locator(".call")).to_have_text("Faites vos jeux")
    player.page.locator(".under-cloth input").fill("5000 sur rouge")
    player.page.keyboard.press("Enter")
    expect(player.page.locator(".toast")).to_contain_text(re.compile(r"1\s?800 sur rouge"))
    dealer = staff_page(visit, player.room, "dealer", locale="fr-FR")
    expect(dealer.locator(".next-call b")).to_have_text("Rien ne va plus")
    expect(dealer.locator(".table-picker")).to_have_text("Européenne")


def test_a_returning_player_finds_their_purse_even_if_the_browser_has_cleared_its_storage(serve, visit):
    server = serve([5])
    page = visit(server)
    page.locator('[data-house="european"]').click()
    page.locator('[data-position="17"]').click()
    page.locator('[data-action="spin"]').click()
    expect(page.locator(".salon")).to_have_attribute("data-phase", "closed")
    address = page.url
    page.goto(address.partition("#")[0])
    server.skip(10)
    page.reload()
    expect(page.locator(".known-rooms a")).to_contain_text("999")
    page.locator('[data-house="european"]').click()
    expect_purse(page, "999")
    page.evaluate("localStorage.clear()")
    page.reload()
    expect_purse(page, "999")
    press(page, "Guests and tables", "Change the name")
    save(page, "Save", {"Name": "Zoë"}, left_open=1)
    press(page, "Open my seat elsewhere")
    expect_purse(visit(server, fragment_of(shown_link(page))), "999")
    page.reload()
    press(page, "Menu", "Start afresh")
    tap(page.locator("dialog .primary"))
    expect_purse(page, "1,000")
    assert page.url != address


def test_the_door_speaks_before_it_asks_for_a_name(serve, visit):
    room = serve().open_room()
    room.join()
    page = visit(room.server, f"room={room.id}")
    page.expected.append("40[34]|422")
    take_seat(page, "ann")
    expect(page.get_by_role("dialog", name="ann is here already")).to_be_visible()
    assert len(room.view()["guests"]) == 1
    for change, why in (({"locked": True}, "locked"), (None, "has ended")):
        room.do("set_room", **change) if change else room.do("end_evening")
        page.reload()
        expect(page.locator(".dead-end")).to_contain_text(why)
    page.goto(f"{room.server.url}/#room=nonsense")
    expect(page.locator(".dead-end")).to_contain_text("no such room")


def test_a_restore_is_told_and_is_no_fraud(sit, croupier, tmp_path):
    player = wait_for_tools(sit())
    player.page.expected.append("WebSocket")
    player.type("10 on red")
    croupier("backup", tmp_path / "backup", "--db", player.server.db)
    player.spin()
    croupier("restore", tmp_path / "backup", "--db", player.server.db, "--replace")
    expect(player.toast("fresh number")).to_be_visible()
    player.type("10 on red")
    player.spin()
    expect(open_sheet(player, "Fair play").locator("[data-verdict]")).to_have_text([re.compile("verified")] * 2)


def start_autoplay(player, loss="100"):
    open_sheet(wait_for_tools(player), "Autoplay")
    submit(player.page, "Start", {"Loss limit": loss})
    return player.page.locator(".autoplay-stop:not([aria-disabled])")


@pytest.mark.parametrize("where", ["in a dead socket", "waiting for others"])
def test_stopping_autoplay_takes_its_spin_back(sit, where):
    player = sit(script=SCRIPT)
    room, page = player.room, player.page
    page.expected.append("WebSocket")
    player.type("10 on red")
    if where == "waiting for others":
        room.bet(room.join("Ben")[1], "5 on odd")
        stop = start_autoplay(player)
        wait_until(lambda: room.guest(player.guest)["ready"])
    else:
        network(page, "held")
        stop = start_autoplay(player)
        page.locator('.spin[aria-busy="true"]').wait_for(state="attached")
    tap(stop)
    network(page, "up")
    expect(player.toast("0 spins")).to_be_visible()
    wait_until(lambda: not room.guest(player.guest)["ready"])
    assert (player.table()["phase"], player.table()["deadline"]) == ("betting", None)


def test_autoplay_runs_in_one_tab_counts_a_spin_in_flight_and_risks_only_what_can_be_lost(sit):
    player = sit("european", numbers=[1, 2])
    player.hold_results()
    player.type("50 on red; 50 on black; 3 on 0")
    first = start_autoplay(player, loss="3")
    player.expect_phase("closed")
    tab = player.page.context.new_page()
    tab.goto(player.page.url)
    other = Player(tab, player.room, player.guest, player.token)
    second = start_autoplay(other)
    expect(first).to_have_count(0)
    player.room.hurry()
    expect(player.toast("moved to another tab. Autoplay: 1 spin, net −3")).to_be_visible()
    player.room.hurry()
    other.expect_phase("closed")
    assert player.room.guest(player.guest)["staked"] == "103.00"
    tap(second)


@pytest.mark.parametrize(
    ("rounds", "leaves", "told"),
    [
        ([("100 on red", 0), ("100 on red", 0)], False, "You lose 50, with 100 in prison"),
        ([("100 on red", 0)], True, "You lose 50"),
        ([("100 on red", 0), ("10 on black", 2)], False, "You lose 90, counting 100 lost from prison"),
        ([("100 on red", 0), ("10 on odd", 1)], False, "You win 10 net, with 100 back from prison"),
    ],
)
def test_what_prison_takes_is_told_as_a_loss(sit, rounds, leaves, told):
    player = sit("en-prison", "live")
    room = player.room
    player.hold_results()
    for slip, number in rounds:
        if player.table()["phase"] == "result":
            room.hurry()
        room.bet(player.token, slip)
        room.do("close")
        room.do("result", pocket=str(number))
    if leaves:
        room.do("leave", player.token)
        room.do("sit", player.token)
    expect(player.page.locator(".call-aside")).to_have_text(told)
