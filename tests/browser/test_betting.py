"""Chips in the hand, with a mouse."""

import pytest
from playwright.sync_api import expect

from tests.browser.cloth import chip_points
from tests.serving import wait_until


def lit(page):
    return page.eval_on_selector_all(".box.lit", "(boxes) => boxes.map((box) => box.dataset.box).sort()")


def drag(player, name, to):
    mouse = player.page.mouse
    mouse.move(*chip_points(player.page, [name])[name])
    mouse.down()
    mouse.move(*to, steps=3)
    mouse.up()


def test_pointing_lights_the_numbers_and_gives_the_terms(sit):
    player = sit("monte-carlo")
    player.position("25/26/28/29").hover()
    expect(player.page.locator(".preview")).to_have_text("Corner 25/26/28/29Pays 8 to 1 · limit 1–120" + "1 wins 8")
    assert lit(player.page) == ["25", "26", "28", "29"]
    player.page.mouse.move(5, 5)
    expect(player.page.locator(".preview")).to_be_hidden()
    assert lit(player.page) == []


@pytest.mark.journey
def test_a_stack_grows_and_is_moved_and_taken_back(sit):
    player = sit()
    player.pick(25)
    player.place("17", "17", "red", "0")
    expect(player.stack("17")).to_have_text("50")
    expect(player.stack("17").locator(".chip")).to_have_count(2)

    drag(player, "17", chip_points(player.page, ["17/20"])["17/20"])
    drag(player, "red", (300, 700))
    player.position("0").click(button="right")
    wait_until(lambda: player.stakes() == {"17/20": "50.00"})
    expect(player.page.locator(".stack.own[data-on]")).to_have_text(["50"])
    expect(player.meter("purse")).to_have_text("950")


def test_undo_double_clear_and_spin_follow_the_stakes(sit):
    player = sit()
    for action in ("undo", "clear", "double", "rebet", "spin"):
        expect(player.action(action)).to_be_disabled()
    player.type("10 on red; 5 on 36")
    expect(player.action("spin")).to_be_enabled()
    for action, stake in (("double", "30"), ("undo", "15"), ("clear", "0")):
        player.action(action).click()
        expect(player.meter("stake")).to_have_text(stake)
    expect(player.action("spin")).to_be_disabled()
    expect(player.meter("purse")).to_have_text("1,000")

    player.type("500 on red")
    expect(player.action("double")).to_be_enabled()
    player.place("17")
    expect(player.action("double")).to_be_disabled()


def test_a_first_chip_is_made_up_to_the_minimum_and_repeated_ones_stop_at_the_maximum(sit):
    player = sit()
    player.room.do("set_table", limits={"even-chance": {"minimum": "12"}})
    expect(player.page.locator(".plaque")).to_contain_text("12 – 1,000")
    player.pick(5)
    player.place("red", "red")
    player.pick(25)
    player.place(*["17"] * 5)
    expect(player.toast("That makes 125 on 17, where the maximum is 100.")).to_be_visible()
    expect(player.stack("17")).to_have_text("100")
    assert player.stakes() == {"red": "20.00", "17": "100.00"}


def test_a_chip_shows_before_its_answer_and_slides_back_if_refused(sit):
    player = sit(motion=True)
    held = []

    def hold_bets(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda frame: held.append((server, frame)) if '"bet"' in frame else server.send(frame))

    player.page.route_web_socket("**/live", hold_bets)
    player.reload()
    player.pick(500)
    player.place("17")
    expect(player.stack("17")).to_have_text("500")
    expect(player.meter("purse")).to_have_text("500")
    assert player.stakes() == {}

    player.page.evaluate("""() => new MutationObserver(() => {
      // The last to begin: the chip may still be dropping too.
      window.slide ||= document.querySelector("[data-leaving]")?.getAnimations().at(-1).effect.getKeyframes().at(-1);
    }).observe(document.querySelector(".stacks"), { subtree: true, attributeFilter: ["data-leaving"] })""")
    server, frame = held[0]
    server.send(frame)
    expect(player.toast("the maximum is 100")).to_be_visible()
    expect(player.page.locator(".stack.own")).to_have_count(0)
    expect(player.meter("purse")).to_have_text("1,000")
    end = player.page.evaluate("window.slide")
    assert end["opacity"] == "0"
    assert end["transform"].startswith("translate(")
    assert end["transform"] != "translate(0px, 0px)"


@pytest.mark.journey
def test_a_typed_bet_is_repeated_back_or_stays_to_be_mended(sit):
    player = sit()
    player.type("9 on voisins")
    expect(player.toast("9 on Voisins du zéro")).to_be_visible()
    expect(player.page.locator('[data-rests="voisins"]')).to_have_text("9")

    box = player.page.locator(".under-cloth input")
    box.fill("5 on <b>rde</b>")
    box.press("Enter")
    expect(player.toast("There is no bet called “<b>rde</b>”.")).to_be_visible()
    box.fill("5 on 3/4")
    box.press("Enter")
    expect(player.toast("“5 on 3/4”: No chip can cover 3/4 on this layout.")).to_be_visible()
    expect(box).to_have_value("5 on 3/4")


def test_rebet_places_all_or_says_why_not(sit):
    player = sit(numbers=[2, 2])
    player.type("300 on red; 100 on 1")
    player.spin()
    player.next_round()
    player.action("rebet").click()
    wait_until(lambda: player.stakes() == {"red": "300.00", "1": "100.00"})
    player.spin()
    player.next_round()
    expect(player.action("rebet")).to_be_disabled()
    expect(player.page.locator(".call-aside")).to_have_text("You lose 400. Place your chips")
    player.action("rebet").click(force=True)
    expect(player.toast("That takes 400, and the purse holds 200.")).to_be_visible()
    assert player.stakes() == {}


@pytest.mark.journey
def test_the_racetrack_lights_and_places_series_and_neighbours(sit):
    player = sit()
    page = player.page
    page.locator('[data-call="orphelins"] text').hover()
    expect(page.locator(".track-hint")).to_have_text("Orphelins · 5 chips, 5 in all")
    assert lit(page) == ["1", "14", "17", "20", "31", "34", "6", "9"]
    for series, total in (("orphelins", "5"), ("tiers", "11"), ("voisins", "20"), ("zero-game", "24")):
        page.locator(f'[data-call="{series}"] text').click()
        expect(player.meter("stake")).to_have_text(total)
    player.action("clear").click()

    page.get_by_role("button", name="More neighbours").click()
    page.locator('[data-call="0"] text').click()
    wait_until(lambda: sorted(player.stakes(), key=str) == ["0", "15", "19", "26", "3", "32", "35"])


def test_finals_and_completes_on_a_double_zero_table(sit):
    player = sit("american")
    expect(player.page.locator(".track .sector")).to_have_count(0)
    for call, total in (("final 7", "3"), ("complete 17", "43")):
        player.page.get_by_role("button", name="Call bets").click()
        player.page.locator(f'[data-call="{call}"]').click()
        expect(player.meter("stake")).to_have_text(total)
    expect(player.stack("16/17/18/19/20/21")).to_have_text("6")


def test_a_call_bet_and_a_stack_on_one_of_its_numbers_are_taken_back_apart(sit):
    player = sit("european")
    page, resting = player.page, player.page.locator('[data-rests="17"]')
    around = dict.fromkeys(["25", "17", "34"], "1.00")
    player.type("1 each on neighbours 17 by 1; 10 on 17")
    player.position("17").click(button="right")
    wait_until(lambda: player.stakes() == around)

    player.type("10 on 17")
    resting.click()
    wait_until(lambda: player.stakes() == {"25": "2.00", "17": "12.00", "34": "2.00"})
    resting.drag_to(page.locator('[data-call="5"] text'))
    resting.drag_to(page.locator(".top-title"))
    wait_until(lambda: player.stakes() == {"17": "10.00"})

    for take_back in (
        lambda: page.locator('[data-rests="tiers"]').click(button="right"),
        lambda: page.locator('[data-call="tiers"]').press("Delete"),
    ):
        player.type("6 on tiers")
        take_back()
        wait_until(lambda: player.stakes() == {"17": "10.00"})
