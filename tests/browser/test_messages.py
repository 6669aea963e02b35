"""Passing messages stay short and current, and hide nothing that can be pressed by mistake."""

import pytest
from playwright.sync_api import expect

from tests.browser.sizes import SMALL_PHONE


@pytest.fixture
def player(sit):
    """On a page whose messages never time out, so that one which goes was put away."""
    seated = sit()
    seated.page.evaluate("() => { window.setTimeout = () => 0; }")
    return seated


def shown(player):
    return player.page.locator(".toast").all_text_contents()


def test_a_long_slip_is_repeated_in_brief(player):
    player.type("; ".join(f"1 on {number}" for number in range(1, 28)))
    expect(player.page.locator(".toast")).to_have_text("1 on 1; 1 on 2; 1 on 3; 24 more")


def test_a_refusal_goes_with_the_next_move(player):
    for move in (lambda: player.place("red"), player.spin):
        player.action("rebet").click(force=True)
        expect(player.toast("no earlier bets")).to_be_visible()
        move()
        assert shown(player) == []


def test_an_oral_bet_replaces_the_last_but_not_ones_own(player):
    bob, _ = player.room.join("Bob")
    for guest, slip in [(player.guest, "1 on 1"), (bob, "2 on 2"), (bob, "3 on 3")]:
        player.room.bet(None, slip, guest=guest)
    expect(player.toast("3 on 3")).to_be_visible()
    expect(player.toast("for you")).to_be_visible()
    assert sorted(shown(player)) == ["For Bob: 3 on 3", "The dealer places for you: 1 on 1"]


def test_a_press_on_a_message_puts_it_away_and_places_nothing(player):
    player.page.set_viewport_size({"width": SMALL_PHONE[0], "height": SMALL_PHONE[1]})
    player.room.do("adjust", guest=player.guest, amount="5", reason="a long story " * 14 + "WWWWWW WWWWWW WWW")
    note = player.toast("a long story")
    expect(player.page.locator("roulette-cloth")).to_have_attribute("data-upright", "")
    zero, over = player.position("0").bounding_box(), note.bounding_box()
    x, y = zero["x"] + zero["width"] / 2, zero["y"] + zero["height"] / 2
    assert y < over["y"] + over["height"]
    player.page.mouse.click(x, y)
    expect(note).to_have_count(0)
    player.place("17")
    expect(player.page.locator(".stack.own")).to_have_text(["1"])
