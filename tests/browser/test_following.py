"""Following a system by hand, by autoplay and by Tap in, against one server whose workers stay warm."""

import re
from base64 import urlsafe_b64encode
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.lab_page import answer, press
from tests.browser.network import SCRIPT, network, tap
from tests.browser.player import Player
from tests.browser.sheets import open_sheet, run_round, wait_for_tools
from tests.browser.sizes import DESKTOP, SIDEWAYS, SMALL_PHONE
from tests.browser.visiting import deliberately
from tests.game.party import HOUSES, seed_for
from tests.laboratory import EAGER
from tests.serving import Server, wait_until

# The numbers of the rounds that open next.
COMING = []


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    made, limits = count(), replace(EAGER, following=replace(EAGER.following, workers=1, seconds=200))

    def new_seed():
        return seed_for(str(COMING.pop(0) if COMING else 36), HOUSES["french"].wheel, next(made))

    with Server(tmp_path_factory.mktemp("following") / "rooms.db", limits=limits, new_seed=new_seed) as running:
        asked = {"system": "martingale", "house": "european", "spins": "1"}
        for route in ("next", "standing"):
            running.http.post(f"/web/follow/{route}", json=asked, timeout=200).raise_for_status()
        running.http.get("/web/lab/catalogue").raise_for_status()
        yield running


@pytest.fixture
def seated(server, visit):
    def sit(house="european", pace="on-demand", numbers=(), **options):
        COMING[:] = numbers
        player = Player.join(visit, server.open_room(house, pace), script=SCRIPT, **options)
        player.hold_results()
        return wait_for_tools(player)

    return sit


def fill_in(page, system=None, way=None, **fields):
    sheet = page.get_by_role("dialog", name="Follow a system")
    if system:
        sheet.get_by_role("combobox", name="System").select_option(label=system)
    if way:
        sheet.get_by_label("Who plays").select_option(label=way)
    for label, text in fields.items():
        sheet.get_by_label(label.replace("_", " ")).fill(text)
    deliberately(sheet.get_by_role("button", name="Start"))
    return sheet


def start(player, *choices, **fields):
    deliberately(open_sheet(player, "Autoplay").get_by_role("button", name="Follow a system"))
    expect(fill_in(player.page, *choices, **fields)).to_have_count(0)
    return player.page.locator(".follow-bar")


def expect_outlines(page, **stakes):
    expect(page.locator("[data-outline]")).to_have_text(list(stakes.values()))
    for position in stakes:
        expect(page.locator(f'[data-outline="{position}"]')).to_be_visible()


def move(player, name, times=1):
    button = player.page.locator(".follow-move[aria-disabled=false]", has_text=name)
    button.wait_for()
    player.page.wait_for_timeout(450)
    tap(button, times)


def deal(player, pocket):
    player.room.do("close")
    player.room.do("result", pocket=str(pocket))
    player.room.hurry()


def test_by_hand_through_a_double_press_a_reload_a_lost_connection_and_prison(seated):
    player = seated("en-prison", numbers=[2, 0, 1, 4], size=SMALL_PHONE, touch=True)
    page, bar = player.page, start(player)
    expect_outlines(page, red="1")
    move(player, "Place 1", times=2)
    expect(page.locator(".follow-move")).to_have_text("Spin")
    assert (player.stakes(), player.table()["phase"]) == ({"red": "1.00"}, "betting")
    move(player, "Spin")
    run_round(player)

    expect(bar).to_contain_text("The last bet lost 1.")
    player.reload()
    expect_outlines(page, red="2")
    expect(bar).to_contain_text(
        re.compile(r"Net −1 in 1 spin\. Average cost: 0\.01\..* (49|5\d)% did better and 0% worse")
    )
    assert_fits(page, ".follow-bar, .follow-move, roulette-cloth, .meters, .chips")
    assert_accessible(page)
    network(page, "down")
    expect(page.locator(".follow-move")).to_have_attribute("aria-disabled", "true")
    tap(page.locator(".follow-move"))
    network(page, "up")
    assert player.stakes() == {}
    for name in ("Place 2", "Spin"):
        move(player, name)
    run_round(player)

    expect(bar).to_contain_text("Waiting while 2 is in prison.")
    move(player, "Spin")
    run_round(player)
    expect_outlines(page, red="2")
    player.room.bet(player.token, "1 on 17")
    expect(bar).to_contain_text("Your chips are not the system’s bet")
    deliberately(player.action("spin"))
    run_round(player)
    expect(bar).to_contain_text("Stopped: you played other bets")
    expect_outlines(page)


def test_autoplay_watches_obeys_stop_and_ends_at_the_loss_limit(seated):
    player = seated(numbers=[1, 2, 1, 2, 1])
    page, bar = player.page, start(player, "Follow the colour", "Play it for me", One_unit="10", Loss_limit="35")
    expect(bar).to_contain_text("Step 1 Waiting for more numbers")
    run_round(player)
    wait_until(lambda: player.table()["phase"] == "closed")
    network(page, "down")
    run_round(player)
    # A second guest's chips keep the next round open.
    player.room.do("set_table", countdowns={"ready": 600})
    player.room.bet(other := player.room.join("Bob")[1], "1 on 5")
    network(page, "up")
    wait_until(lambda: player.room.guest(player.guest)["ready"])
    assert player.stakes() == {"black": "10.00"}
    tap(page.get_by_role("button", name=re.compile(r"^Stop \d")), times=2)
    wait_until(lambda: player.stakes() == {})
    player.room.do("clear", other, round=3)
    player.reload()
    expect(bar).to_contain_text("Net −10 in 2 spins")
    assert player.table()["round"] == 3
    deliberately(bar.get_by_role("button", name="Play on"))
    for _ in range(2):
        run_round(player)
    expect(bar).to_contain_text("Another spin could pass your loss limit.")
    expect(page.get_by_role("button", name="Stopped")).to_be_visible()
    assert (player.table()["round"], player.stakes(), player.room.guest(player.guest)["purse"]) == (5, {}, "970.00")


def test_autoplay_survives_a_correction_and_a_choice_at_a_live_wheel(seated):
    player = seated("monte-carlo", "live", size=SIDEWAYS)
    bar = start(player, "Martingale", "Play it for me", One_unit="10")
    wait_until(lambda: player.stakes() == {"red": "10.00"})
    deal(player, 2)
    wait_until(lambda: player.stakes() == {"red": "20.00"})
    player.room.do("correct", pocket="1", round=1)
    player.room.hurry()
    wait_until(lambda: player.stakes() == {"red": "10.00"})
    expect(bar).to_contain_text("The last bet won 10.")
    deal(player, 0)
    wait_until(lambda: player.stakes() == {"red": "20.00"})
    expect(bar).to_contain_text("Net +5 in 2 spins")
    assert_fits(player.page, ".follow-bar, .autoplay-stop, roulette-cloth, .meters")

    player.room.do("start_game")
    expect(bar).to_contain_text("Stopped: a game has begun")
    deliberately(open_sheet(player, "Autoplay").get_by_role("button", name="Follow a system"))
    expect(player.page.get_by_role("dialog")).to_contain_text("The host has not allowed")
    player.room.do("set_room", systems=True)
    start(player, "The best possible play", Stop_when_ahead_by="20")
    expect(bar).to_contain_text("No other bet makes the goal more likely.")


def test_the_menu_watches_a_spin_with_no_stake(seated):
    player = seated(numbers=[17])
    press(player.page, "Menu")
    press(player.page, "Watch a spin")
    run_round(player)
    assert player.table()["tally"] == ["17"]


def test_the_lab_sends_a_drawn_system_to_a_table_of_the_house_that_was_tested(server, visit):
    rules = urlsafe_b64encode(b'{"wheel": "no-zero", "title": "Kitchen"}').decode().rstrip("=")
    page = visit(server, f"lab=system&rules={rules}&slip=2 on 17; 4 on black&bankroll=5000&spins=5")
    answer(page).wait_for()
    press(page, "Play this at a table")
    expect(page.get_by_label("Loss limit")).to_have_value("5000")
    fill_in(page)
    expect(page.locator(".follow-bet")).to_have_text("Next: 4 on Black; 2 on 17")
    expect(page.locator('[data-meter="purse"]')).to_contain_text("5,000")
    expect(page.get_by_role("heading", name="Kitchen")).to_be_visible()


@pytest.mark.parametrize("size", [SMALL_PHONE, DESKTOP], ids=["phone", "desktop"])
def test_tap_in_through_a_double_tap_undo_a_reload_and_a_lost_connection(server, visit, size):
    page = visit(server, "lab=wheel", size=size, script=SCRIPT)
    press(page, "Tap in")
    press(page, "Follow a system")
    fill_in(page, "Martingale", Bankroll="50")
    page.locator(".beside").wait_for()
    bankroll = page.locator(".beside-bankroll b")

    def number(pocket, times=1):
        tap(page.get_by_role("button", name=str(pocket), exact=True), times)

    number(2, times=2)
    expect_outlines(page, red="2")
    number(1)
    expect(bankroll).to_have_text("51")
    press(page, "Undo")
    number(4)
    page.reload()
    expect_outlines(page, red="4")
    expect(bankroll).to_have_text("47")
    expect(page.locator(".follow-figures")).to_contain_text("did better")
    assert_fits(page, ".beside > *")
    assert_accessible(page)

    page.evaluate("network('down')")
    number(6)
    expect(page.locator(".follow-why")).to_have_text("The server cannot be reached.")
    expect_outlines(page)
    page.evaluate("network('up')")
    expect_outlines(page, red="8")
    deliberately(page.get_by_role("link", name="Back to Tap in"))
    expect(page.locator(".lab-tapped")).to_contain_text("3 spins")
    expect(page.get_by_role("button", name="Go on with Martingale")).to_be_visible()


def test_tap_in_at_a_lucky_house_that_a_host_made(server, seated):
    player = seated(size=SMALL_PHONE)
    rules = {"title": "Garden", "wheel": "single-zero", "zero": "lose", "pays": {"straight": 29}}
    lucky = {"counts": [1], "pays": {"49": 1, "99": 1}}
    player.room.do("open_table", house="garden", rules=rules | {"lucky": lucky}, pace="live")
    page = player.page
    page.goto(f"{server.url}/#lab=wheel")
    press(page, "Tap in")
    press(page, "Follow a system")
    house = page.get_by_role("dialog").get_by_role("combobox", name="House")
    expect(house).to_contain_text("Lucky")
    first_form = page.get_by_role("dialog").locator("form").element_handle()
    house.select_option(label="Garden")
    first_form.wait_for_element_state("hidden")
    fill_in(page, "Flat betting", Bankroll="50")
    page.locator(".beside").wait_for()
    # The form offers only the outside bets.
    page.evaluate("""localStorage["croupier.lab"] = localStorage["croupier.lab"].replace('"red"', '"17"')""")
    page.reload()
    bankroll = page.locator(".beside-bankroll b")
    for pressed, amount in [([], "50"), (["2"], "49"), (["17", "99:1"], "148"), (["Undo"], "49")]:
        for name in pressed:
            deliberately(page.get_by_role("button", name=name, exact=True))
        expect(bankroll).to_have_text(amount)
    press(page, "17")
    press(page, "Not lucky")
    expect(bankroll).to_have_text("78")


def test_a_session_that_version_1_kept_in_the_browser_goes_on(seated):
    player = seated(pace="live")
    room = player.room
    for pocket in ("2", "4"):
        room.do("close")
        room.do("result", pocket=pocket)
        room.hurry()
    place = f"{room.view()['guests'][0]['id']} {room.table} {player.table()['house_revision']} 0"
    kept = Path(__file__).with_name("following-storage-1.json").read_text("utf-8")
    kept = kept.replace("ROOM", room.id).replace("PLACE", place)
    player.page.evaluate("(kept) => { localStorage['croupier.following'] = kept; }", kept)
    player.reload()
    expect_outlines(player.page, red="4")
    expect(player.page.locator(".follow-bar")).to_contain_text("Net −3 in 2 spins")


def test_start_shows_that_it_is_waiting_for_the_first_bet(seated):
    player = seated()
    player.page.route("**/next", lambda _request: None)
    deliberately(open_sheet(player, "Autoplay").get_by_role("button", name="Follow a system"))
    expect(fill_in(player.page).get_by_role("button", name="Start")).to_have_attribute("aria-busy", "true")
