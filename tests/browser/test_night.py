"""A casino night from the doors to the podium, and what its host and its beginners are given."""

import csv
import io
import json
import re

import pytest
from playwright.sync_api import expect

from croupier.record.verifying import verify_record
from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.player import Player
from tests.browser.sizes import PHONE, SMALL_PHONE
from tests.browser.staff import Dealer, confirm, dismiss, expect_sheets, press, save, staff_page, submit
from tests.browser.visiting import deliberately
from tests.pictures import png
from tests.record import outsider

# Whatever lies on the middle of a numeral or a word hides it.
_BURIED = """() => {
  const chips = [...document.querySelectorAll("roulette-cloth :is(.crowd-pile, .crowd-hint, .stack.other)")];
  return [...document.querySelectorAll("roulette-cloth .box text")].filter((text) => {
    const word = text.getBoundingClientRect();
    const [across, down] = [0.42 * word.width, 0.3 * word.height];
    const [x, y] = [word.x + word.width / 2, word.y + word.height / 2];
    return chips.some((chip) => {
      const { left, top, width } = chip.getBoundingClientRect();
      const gap = (from, to, reach) => Math.max(Math.abs(from + width / 2 - to) - reach, 0);
      return Math.hypot(gap(left, x, across), gap(top, y, down)) < width / 2;
    });
  }).map((text) => text.textContent);
}"""


def reveal(desk, television, room, names):
    for nth, label in enumerate(("Reveal third place", "Reveal second place", "Reveal the winner"), 1):
        expect(television.locator(".podium [data-state=shown]")).to_have_count(nth - 1)
        expect(television.locator(".tv-board")).to_be_hidden()
        press(desk, label)
        expect(television.locator(".podium [data-state=shown]")).to_have_count(nth)
    expect(television.locator(".podium .winner")).to_have_text(names or [label for label, *_ in places(room)[:3]])
    expect(television.locator(".tv-board h2")).to_have_text(re.compile("Final standings|order of the draw"))


def places(room):
    view = room.view()
    labels = {guest["id"]: guest["label"] for guest in view["guests"]}
    return [(labels[place["guest"]], place["amount"], place["tickets"]) for place in view["game"]["places"]]


def test_a_night_of_sixty(serve, visit):
    server = serve()
    room = server.open_room("european", "live")
    room.do("set_table", countdowns={"result": 600})
    desk, television = (staff_page(visit, room, role) for role in ("host", "television"))
    cashier, dealer = staff_page(visit, room, "cashier"), Dealer(staff_page(visit, room, "dealer"))
    ann = Player.join(visit, room, size=PHONE, touch=True)
    pages = [desk, television, cashier, dealer.page, ann.page]
    for page in pages:
        page.expected += ["WebSocket connection", "ERR_CONNECTION"]
    tokens = {number: room.join(f"Guest {number}")[1] for number in range(1, 60)}

    def expect_clocks(text):
        for page in pages:
            expect(page.locator(".game-clock")).to_contain_text(text)

    def play(pocket):
        """Guest n has n on red."""
        for number, token in tokens.items():
            room.bet(token, f"{number} on red")
        dealer.deal(pocket)
        room.hurry()

    press(desk, "Say that this is practice")
    expect_clocks("Practice")
    for number, token in tokens.items():
        room.bet(token, f"1 on {number % 37}; 1 each on complete {number % 37}; 5 on dozen {number % 3 + 1}; 5 on high")
    expect(television.locator('.crowd-pile[data-for="high"]')).to_have_text("59")
    expect(ann.page.locator('.crowd-hint[data-for="high"]')).to_be_visible()
    for page in (television, ann.page):
        assert page.evaluate(_BURIED) == []
        assert_fits(page)

    press(desk, "Start a game")
    save(desk, "Start now", {"How many": "90", "The prize goes to": "Whoever wins most"})
    expect_clocks("1:29:")
    assert {guest["purse"] for guest in room.view()["guests"]} == {"1000.00"}
    room.bet(ann.token, "1000 on black")
    play("1")
    press(ann.page, "Ask for more chips")
    expect(ann.page.locator(".refill")).to_contain_text("You have asked")
    expect(desk.locator(".requests bdi")).to_have_text(["Ann"])
    cashier.get_by_label("Each gets").fill("300")
    assert_accessible(cashier)
    press(cashier, "Give: Ann")
    expect(ann.meter("purse")).to_have_text("300")
    expect(desk.locator(".requests")).to_be_hidden()

    press(desk, "Pause")
    expect_clocks("Paused")
    assert room.send("bet", ann.token, round=2, slip="1 on 1").json()["code"] == "game_paused"
    shown = television.locator(".game-clock").text_content()
    server.stop()
    server.skip(3600)
    server.start()
    television.reload()
    expect(television.locator(".game-clock")).to_have_text(shown)
    expect(desk.get_by_role("button", name="Resume")).to_have_attribute("aria-disabled", "false")
    press(desk, "Resume")
    expect(dealer.page.locator(".game-clock")).not_to_contain_text("Paused")

    confirm(dealer.page, "Call the last three spins")
    for call, pocket in (("The last three spins", "3"), ("The last two spins", "2"), ("The very last spin", "5")):
        expect(television.locator(".tv-call p")).to_have_text(call)
        expect(ann.page.locator(".call")).to_have_text(call)
        play(pocket)
    assert room.send("bet", ann.token, round=5, slip="1 on 1").json()["code"] == "game_over"
    reveal(desk, television, room, ["Guest 59", "Guest 58", "Guest 57"])
    assert places(room) == [*((f"Guest {n}", f"{2 * n}.00", 1) for n in range(59, 0, -1)), ("Ann", "-1000.00", 1)]
    expect(ann.page.locator(".farewell")).to_contain_text("60")
    for page in (television, ann.page, desk):
        assert_accessible(page)
    with desk.expect_download() as download:
        press(desk, "Download the standings")
    rows = list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert (len(rows), rows[-1]) == (61, ["60", "Ann", "300.00", "-1000.00", "1", "300.00", "", ""])

    for prize in ("Whoever holds most chips", "The winner of a raffle"):
        press(desk, "Start another game")
        save(desk, "Start now", {"How many": "1", "Of what": "Spins at each table", "The prize goes to": prize})
        expect(ann.meter("purse")).to_have_text("1,000")
        expect_clocks("1 spin left")
        room.do("top_up", guest=ann.guest, amount="251")
        room.bet(ann.token, "1 on red")
        play("2")
        reveal(desk, television, room, ["Ann", "Guest 1", "Guest 2"] if "chips" in prize else None)
    assert sorted(places(room)) == sorted(
        [("Ann", "1250.00", 13), *((f"Guest {n}", f"{1000 - n}.00", 10) for n in tokens)]
    )

    record = room.get("/record").content
    verdict = verify_record(io.BytesIO(record), room.view()["head"])
    assert (verdict.problem, verdict.raffles) == (None, 3)
    assert outsider.verify(record.decode())[0] == verdict.head


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
def test_a_beginner_is_shown_the_bets_once_and_told_what_a_split_wins(serve, visit, locale):
    room = serve().open_room()
    page = visit(room.server, f"room={room.id}", size=SMALL_PHONE, touch=True, locale=locale)
    page.locator(".door input").fill("Ann")
    page.locator(".door .button").click()
    wins = "10 wins 170" if locale == "en-GB" else "10 gagne 170"
    expect(page.locator('.guide-picture [data-kind="split"]')).to_contain_text(wins)
    assert_fits(page, ".guide-picture li, .guide .button")
    assert_accessible(page)
    deliberately(page.locator(".guide .button"))
    page.reload()
    page.locator('.rack [data-key="value 1000"] input').check()
    page.locator('[data-position="17/20"]').hover()
    expect(page.locator(".preview .wins")).to_have_text(wins)
    expect_sheets(page)


def test_the_events_face_is_on_every_screen_and_stays_text(serve, visit):
    room, name = serve().open_room(), "<b>Gala</b>"
    desk, television = (staff_page(visit, room, role) for role in ("host", "television"))
    ann = Player.join(visit, room, "=1+1", size=SMALL_PHONE, touch=True)
    expect(television.locator(".guide-picture")).to_be_visible()
    press(desk, "Name, purse and logo")
    picker = desk.locator(".logo-picker input")
    picker.set_input_files({"name": "logo.png", "mimeType": "image/png", "buffer": b"no picture"})
    expect(desk.locator(".toast")).to_contain_text("cannot be used as a logo")
    picker.set_input_files({"name": "logo.png", "mimeType": "image/png", "buffer": png(900, 600, noisy=True)})
    expect(desk.locator("dialog .logo img")).to_be_visible()
    save(desk, "Save", {"Name of the evening": name, "Lines for the television": "<i>A hamper</i>\n"})
    for page in (television, ann.page):
        expect(page.locator(".band > bdi, .tv h1")).to_have_text(name)
        expect(page.locator(".logo img")).to_be_visible()
        assert_fits(page, ".band, .top-bar, .moves, .tv-title, .tv-lines, .tv-cloth")
    expect(television.locator(".tv-lines")).to_have_text("<i>A hamper</i>")
    press(desk, "Message to all")
    desk.keyboard.type("<u>Supper</u>\n")
    expect(television.locator(".tv-message")).to_have_text("<u>Supper</u>")
    expect(ann.toast("From the host: <u>Supper</u>")).to_be_visible()
    with desk.expect_download() as download:
        press(desk, "Download the standings")
    assert '"\'=1+1"' in download.value.path().read_text("utf-8")


def test_the_desk_finds_a_guest_and_tops_up_everyone(serve, visit):
    room = serve().open_room()
    for name in ("Zoé", *"ABCDEFGH"):
        room.join(name)
    desk = staff_page(visit, room, "host")
    desk.get_by_label("Find a guest").fill("zoe")
    expect(desk.locator(".standings bdi")).to_have_text(["Zoé"])
    room.do("set_room", opening_purse="500")
    room.do("ask_for_chips", guest="g1")
    expect(desk.get_by_label("Each gets")).to_have_value("500")
    press(desk, "Top up everyone")
    save(desk, "Give", {"Amount": "50"})
    assert {(guest["purse"], guest["net"]) for guest in room.view()["guests"]} == {("1050.00", "0.00")}


def test_a_board_takes_a_number_in_two_taps_and_counted_chips_make_the_podium(serve, visit):
    room = serve().open_room("european", board=True)
    desk, television = (staff_page(visit, room, role) for role in ("host", "television"))
    dealer = Dealer(staff_page(visit, room, "dealer"))
    room.do("start_game", spins=3, prize="held")
    for pocket in ("8", "32", "8"):
        expect(dealer.page.locator(".number-pad")).to_be_visible()
        assert_fits(dealer.page, ".dealer button")
        dealer.enter(pocket)
        expect(television.locator(".tv-last .number")).to_have_text(pocket)
        if pocket == "32":
            expect(television.locator('[data-end="hot"] li')).to_have_count(2)
            expect(television.locator(".tv-pays li").first).to_have_text("Straight up35 to 1")
            assert_fits(television, ".tv-last .number, .tv-heat, .tv-pays, .tv-tally, .tv-call p, .game-clock")
            assert_accessible(television)
        room.server.skip(4)
        room.view()
    press(desk, "Count real chips")
    for name, chips in (("Ann", "900"), ("Ben", "2,500"), ("Cy", "40")):
        submit(desk, "Enter", {"Chips held": chips, "The guest’s name": name})
        expect(desk.get_by_label("Chips held")).to_have_value("")
    submit(desk, "Enter", {"Chips held": "lots", "The guest’s name": "Di"})
    expect(desk.locator(".fault")).to_contain_text("lots")
    submit(desk, "Enter", {"Chips held": "3000", "The guest’s name": "ann"})
    expect(desk.get_by_role("dialog", name="Ann has been counted at 900")).to_be_visible()
    press(desk, "Replace the count")
    expect(desk.locator("dialog .standings bdi")).to_have_text(["Ann", "Ben", "Cy"])
    dismiss(desk)
    reveal(desk, television, room, ["Ann", "Ben", "Cy"])


def test_friends_see_one_anothers_purses_ticks_results_and_reactions(sit, visit):
    ann = sit("european", numbers=[17], size=PHONE, touch=True)
    ben = Player.join(visit, ann.room, "Ben")
    ann.hold_results()
    ann.room.bet(ann.token, "5 on red")
    ben.type("10 on 17")
    deliberately(ben.action("spin"))
    friend = ann.page.locator(".company li")
    expect(friend).to_contain_text("990")
    expect(friend.get_by_role("img", name="Ready")).to_be_visible()
    press(ben.page, "Say something", "Come on, spin!")
    expect(friend.locator(".reaction")).to_have_text("Come on, spin!")
    assert_fits(ann.page, ".company, .caller, roulette-cloth, .moves, .meters")
    ann.spin()
    expect(friend.locator("b")).to_have_text("+350")
    press(ann.page, "Menu")
    ann.page.get_by_role("switch", name="Friends’ reactions").click()
    ann.server.skip(5)
    ann.room.do("react", ben.token, reaction="ouch")
    ann.room.do("top_up", guest=ann.guest)
    expect(ann.meter("purse")).to_have_text("1,995")
    assert friend.locator(".reaction").count() == 0
    assert json.loads(ann.page.evaluate("localStorage['croupier.reactions']")) is False


@pytest.mark.parametrize(("slip", "felt"), [("10 on 17", True), ("10 on black", False), ("10 on 17; 900 on red", None)])
def test_a_win_is_felt_by_its_size_and_a_net_loss_never(sit, slip, felt):
    player = sit("european", numbers=[17])
    player.hold_results()
    player.type(slip)
    player.spin()
    player.expect_phase("result", "paid")
    assert player.page.locator(".fanfare").is_visible() == bool(felt)
    assert player.page.locator(".meters .fresh").count() == (felt is not None)


def test_a_series_rests_on_the_racetrack_and_one_press_bets_it_again_and_spins(sit):
    player = sit("european", numbers=[5, 17], motion=True)
    player.hold_results()
    player.page.locator('.track [data-call="tiers"]').click()
    player.type("3 on 5/8")
    player.reload()
    expect(player.page.locator('[data-rests="tiers"]')).to_have_text("6")
    expect(player.page.locator(".signs .called")).to_have_count(6)
    expect(player.page.locator(".stack.own")).to_have_text(["3"])
    deliberately(player.action("spin"))
    expect(player.page.locator(".salon[data-dropping] .close-up .hit")).to_have_text("5")
    player.next_round()
    press(player.page, "Re-bet & spin")
    player.expect_phase("closed")
    expect(player.meter("stake")).to_have_text("9")
    expect(player.page.locator('[data-rests="tiers"]')).to_have_text("6")


def test_a_history_follows_the_purse_through_top_ups_and_a_fresh_start(sit):
    player = sit("european", "live")
    room = player.room
    room.bet(player.token, "100 on red")
    for kind, fields in (
        ("close", {}),
        ("result", {"pocket": "2"}),
        ("top_up_all", {"amount": "50"}),
        ("start_game", {}),
    ):
        room.do(kind, **fields)
    expect(player.meter("purse")).to_have_text("1,000")
    press(player.page, "Menu", "Your history")
    with player.page.expect_download() as download:
        deliberately(player.page.get_by_role("button", name="Download"))
    rows = list(csv.reader(io.StringIO(download.value.path().read_text("utf-8-sig"))))
    assert [row[-2:] for row in rows[1:]] == [["-100.00", "900.00"], ["0.00", "950.00"], ["100.00", "1000.00"]]
