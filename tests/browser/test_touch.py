"""A thumb on a phone, on plain HTTP."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PLAIN_HOST
from tests.browser.cloth import Finger, chip_points
from tests.browser.sizes import SMALL_PHONE
from tests.serving import wait_until


@pytest.fixture
def player(sit):
    return sit(numbers=[17], size=SMALL_PHONE, touch=True, host=PLAIN_HOST)


@pytest.mark.journey
def test_press_and_slide_previews_clear_of_the_finger_and_places_on_release(player):
    assert not player.page.evaluate("isSecureContext")
    at, finger = chip_points(player.page, ["17", "0", "16/17/19/20"]), Finger(player.page)
    finger.press(at["17"])
    for name, title in (("0", "Straight up 0"), ("16/17/19/20", "Corner 16/17/19/20")):
        x, y = at[name]
        finger.slide((x + 4, y - 3))
        expect(player.page.locator(".preview strong")).to_have_text(title)
        card = player.page.locator(".preview").bounding_box()
        assert card["y"] >= 0
        assert card["y"] + card["height"] < y - 40 or abs(card["x"] + card["width"] / 2 - x) > card["width"] / 2 + 30
    assert player.stakes() == {}
    finger.release()
    wait_until(lambda: player.stakes() == {"16/17/19/20": "1.00"})

    # Sliding off the cloth places nothing.
    finger.press(at["17"])
    finger.slide((180, 600))
    finger.release()
    player.position("red").tap()
    wait_until(lambda: player.stakes() == {"16/17/19/20": "1.00", "red": "1.00"})


def test_a_slide_from_a_stack_places_and_a_long_press_lifts(player):
    player.room.bet(player.token, "10 on 17; 5 on red")
    expect(player.stack("17")).to_be_visible()
    at, finger = chip_points(player.page, ["17", "26", "8", "red"]), Finger(player.page)
    # The page's clock stands still, so that a busy machine cannot turn a slide into a long press.
    clock = player.page.clock
    clock.install(time=0)
    clock.pause_at(60)

    for start, hold, end in (("17", 100, at["26"]), ("17", 600, at["8"]), ("red", 600, (180, 620))):
        finger.press(at[start])
        expect(player.page.locator(".preview")).to_be_visible()
        clock.run_for(hold)
        finger.slide(end)
        finger.release()
        clock.run_for(100)
        # A chip that was placed is named for a moment longer.
        expect(player.page.locator(".preview")).to_be_visible(visible=hold == 100)
        clock.run_for(1200)
        expect(player.page.locator(".preview")).to_be_hidden()
    wait_until(lambda: player.stakes() == {"26": "1.00", "8": "10.00"})


def test_wheel_racetrack_and_limits_are_one_tap_away(player):
    page = player.page
    expect(page.locator("roulette-wheel")).to_be_hidden()
    page.get_by_role("button", name="Wheel", exact=True).tap()
    expect(page.locator("roulette-wheel")).to_be_visible()
    page.get_by_role("button", name="Limits and rules").tap()
    expect(page.get_by_role("row", name="Even chance")).to_contain_text("1,000")
    page.get_by_role("button", name="Close").tap()
    page.get_by_role("button", name="Racetrack").tap()
    page.locator('[data-call="17"] text').tap()
    expect(page.locator(".track .staked")).to_have_text(["2", "25", "17", "34", "6"])

    player.hold_results()
    player.spin()
    expect(page.locator(".payout tfoot")).to_be_visible()
    expect(page.locator("roulette-wheel")).to_be_hidden()
    expect(page.locator(".dolly")).to_be_visible()
    expect(page.locator(".strip li")).to_have_text(["17"])
