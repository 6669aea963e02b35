import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.player import Player
from tests.browser.sizes import DESKTOP, LAPTOP, PHONE, SIDEWAYS, SMALL_PHONE
from tests.browser.staff import Dealer, dismiss, expect_sheets, press, save, staff_page

PARTS = (
    ".dealer-bar > *, .dealer-facts, .dealer-ledger, .number-pad button, .next-call, "
    "roulette-cloth, .racetrack, .typed, .rack"
)


@pytest.fixture
def room(serve):
    room = serve().open_room("french", "live")
    room.do("set_table", countdowns={"result": 600, "choice": 600})
    return room


def table_of(room):
    return room.view()["tables"][0]


@pytest.mark.journey
def test_a_round_is_three_taps_and_a_number_counts_only_once_confirmed(visit, room):
    for name, slip in [("Ann", "20 on 17; 100 on black"), ("Bob", "10 on red; 4 on 17/20"), ("Cy", "5 on 3")]:
        room.bet(room.join(name)[1], slip)
    dealer = Dealer(page := staff_page(visit, room, "dealer", touch=True))
    first = table_of(room)["direction"]
    expect(page.locator(".dealer-facts")).to_contain_text(f"Rotor {first}")
    expect(dealer.call.locator("b")).to_have_text("Rien ne va plus")
    dealer.call.dblclick()
    page.get_by_role("button", name="7", exact=True).dblclick()
    press(page, "17")
    expect(dealer.call).to_have_text("Dix-sept, noir, impair et manque Confirm 17")
    assert table_of(room)["phase"] == "closed"
    dealer.call.tap()
    dealer.expect_owed({"Ann": "920", "Bob": "72"})
    expect(page.locator(".dealer-ledger")).to_contain_text("Losing stakes to collect: 15")
    expect(page.locator(".owed")).to_contain_text("20 on 17: wins 700")

    second = room.hurry()["direction"]
    assert second != first
    expect(page.locator(".dealer-facts")).to_contain_text(f"Rotor {second}")
    expect(page.locator(".dealer-facts .number")).to_have_text("17")
    dealer.expect_owed({"Ann": "920", "Bob": "72"})


def test_the_number_can_be_typed_and_double_zero_is_its_own(serve, visit):
    room = serve().open_room("american", "live")
    dealer = Dealer(page := staff_page(visit, room, "dealer", size=DESKTOP))
    dealer.close()
    page.keyboard.type("99")
    expect(dealer.call).to_have_attribute("aria-disabled", "true")
    expect(dealer.call).to_contain_text("The wheel has no 99")
    page.keyboard.type("00")
    page.keyboard.press("Enter")
    expect(page.locator(".dealer-facts .number")).to_have_text("00")


def test_a_pause_between_digits_does_not_change_the_number(visit, room):
    dealer = Dealer(page := staff_page(visit, room, "dealer", size=DESKTOP))
    dealer.close()
    page.keyboard.press("1")
    page.evaluate("""() => {
      const late = Object.defineProperty(new KeyboardEvent("keydown", { key: "7" }), "timeStamp", { value: 1e9 });
      dispatchEvent(late);
    }""")
    expect(dealer.call).to_contain_text("Confirm 17")
    page.keyboard.press("Backspace")
    page.keyboard.press("9")
    expect(dealer.call).to_contain_text("Confirm 19")
    page.keyboard.press("2")
    press(page, "3")
    page.keyboard.type("05")
    expect(dealer.call).to_contain_text("Confirm 5")


def test_each_reason_for_a_no_spin_is_offered_and_forgets_the_number_picked(visit, room):
    dealer = Dealer(page := staff_page(visit, room, "dealer"))
    given = set()
    for nth in range(6):
        dealer.close()
        expect(dealer.call).to_have_attribute("aria-disabled", "true")
        press(page, "12", "No spin")
        page.locator(".reasons button").nth(nth).click()
        expect_sheets(page)
        given.add(table_of(room)["no_spin"])
    assert given == {"object", "ball-out", "rotor-stopped", "too-few-laps", "floating", "same-direction"}
    assert (table_of(room)["round"], table_of(room)["tally"]) == (1, [])


def test_a_choice_stays_under_the_dealers_finger_while_others_answer(visit, room):
    tokens = [room.join(name)[1] for name in ("Ann", "Bob")]
    for token in tokens:
        room.bet(token, "20 on red")
    room.do("close")
    room.do("result", pocket="0")
    room.hurry()
    page = staff_page(visit, room, "dealer")
    prison = page.get_by_role("button", name="Prison: Bob, 20 on Red")
    place = prison.bounding_box()
    room.do("choose", tokens[0], position="red", choice="half")
    expect(page.locator(".asked li").first).to_contain_text("half back")
    assert prison.bounding_box() == place
    prison.click()
    expect(page.locator(".owed")).to_contain_text("20 on Red: in prison")


def test_the_dealer_bets_takes_back_and_spins_for_guests_at_an_automatic_table(serve, visit):
    room = serve([5]).open_room("european", "on-demand")
    room.do("set_table", countdowns={"result": 600})
    ann = Player.join(visit, room)
    dealer = Dealer(page := staff_page(visit, room, "dealer"))
    expect(page.get_by_role("button", name="No spin")).to_have_count(0)
    press(page, "Oral bets")
    dealer.pick("Ann")
    dealer.place(5, "17")
    expect(ann.toast("The dealer places for you: 5 on 17")).to_be_visible()
    press(page, "Clear")
    expect(ann.meter("purse")).to_have_text("1,000")

    press(page, "Seat a guest with no phone")
    save(page, "Seat", {"The guest\u2019s name": "Dot"})
    press(page, "Purse 1,000", "Buy colour chips")
    expect_sheets(page, 2)
    save(page, "Buy", {"Value of one chip": "2"}, left_open=1)
    dismiss(page)
    press(page, "Call bet")
    page.get_by_label("Type a bet").fill("12 on tiers")
    page.keyboard.press("Enter")
    expect(ann.toast("For Dot: 12 on")).to_be_visible()
    dismiss(page)
    press(page, "Spin", "Back to the round")
    ann.expect_phase("closed")
    room.hurry()
    dealer.expect_owed({"Dot": "36"})
    assert room.guest("g2")["rack"]["count"] == 40 - 6 + 18


def test_the_screen_fits_and_is_accessible_in_every_phase(visit, room):
    room.do("open_table", house="european", pace="timed", name="A table with a very long name indeed, 2")
    for nth in range(12):
        room.bet(room.join("W" * 40 if nth else "Ann")[1], "10 on red; 10 on odd; 1 on 0")
    page = staff_page(visit, room, "dealer", locale="fr-FR")

    def check(*, again=True):
        for width, height in (DESKTOP, LAPTOP, PHONE, SIDEWAYS, SMALL_PHONE):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
            assert_fits(page, PARTS)
        assert_accessible(page, again=again)

    check()
    press(page, "Annonces")
    page.get_by_label("Miser pour").select_option(label="Ann")
    check(again=False)
    press(page, "Retour au coup")
    room.do("close")
    press(page, "27")
    check()
    room.do("result", pocket="0")
    room.hurry()
    expect(page.get_by_role("timer")).to_be_visible()
    check()
    press(page, "Corriger", "5")
    assert_accessible(page)


def test_each_payment_is_given_in_chips_and_reckoned_on_request(serve, visit):
    room = serve().open_room("european", "live")
    room.do("set_table", countdowns={"result": 600})
    (_, ann), (_, bob), (_, cy) = (room.join(name) for name in ("Ann", "Bob", "Cy"))
    room.do("buy_chips", ann, count=20, value="5", colour="blue")
    room.do("buy_chips", cy, count=20, value="1", colour="pink")
    room.bet(ann, "10 on 17; 15 on 17/20; 5 on 3")
    room.bet(bob, "4 on 17/20; 100 on black")
    room.bet(cy, "10 on 17")
    page = staff_page(visit, room, "dealer")
    Dealer(page).deal("17")
    expect(page.locator(".payment")).to_have_text(
        [
            "Pay 121 blue chips of 5, stake left out",
            "Pay 350 pink chips of 1, stake left out. What the set lacks goes in value chips.",
            "Pay 168, stake left out: 1 × 100 + 2 × 25 + 1 × 10 + 1 × 5 + 3 × 1",
        ]
    )
    press(page, "How to reckon it: Ann")
    lines = ["Straight up 17: 2 × 35 = 70", "Split 17/20: 3 × 17 = 51, making 121"]
    expect(page.locator(".reckoning li")).to_have_text(lines)
    expect(page.locator("dialog .stack.lit")).to_have_attribute("data-on", "17")
    expect(page.locator("dialog")).to_contain_text("That is 121 chips of 5, worth 605.")
    assert_accessible(page)
