"""The whole game with no pointer, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.serving import wait_until

_LISTEN = """() => {
  window.said = [];
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes) for (const line of addedNodes) said.push(`${line.lang}|${line.textContent}`);
  }).observe(document.querySelector(".spoken[aria-live]"), { childList: true });
}"""


def press(player, keys):
    for key in keys.split():
        player.page.keyboard.press(key)


def test_arrows_step_across_lines_shift_skips_them_and_the_racetrack_is_one_stop(sit):
    player = sit()
    player.position("17").focus()
    steps = [
        ("ArrowRight", "17/20"),
        ("ArrowDown", "16/17/19/20"),
        ("ArrowDown", "16/19"),
        ("ArrowDown", "16/17/18/19/20/21"),
        ("ArrowDown", "dozen 2"),
        ("ArrowLeft", "dozen 1"),
    ]
    for key, name in steps:
        press(player, key)
        expect(player.position(name)).to_be_focused()
    player.position("17").focus()
    press(player, "Shift+ArrowRight Shift+ArrowUp")
    expect(player.position("21")).to_be_focused()
    expect(player.page.locator(".preview strong")).to_have_text("Straight up 21")

    press(player, "Tab ArrowRight Enter")
    expect(player.toast("6 on Tiers du cylindre")).to_be_visible()
    press(player, "Tab")
    expect(player.page.get_by_role("button", name="Fewer neighbours")).to_be_focused()


def test_a_stack_is_placed_moved_and_taken_back(sit):
    player = sit()
    player.position("17").focus()
    press(player, "+ Enter Space m ArrowRight Enter")
    wait_until(lambda: player.stakes() == {"17/20": "10.00"})
    expect(player.position("17/20")).to_have_accessible_name(
        "Split 17/20. Pays 17 to 1, limits 1 to 100. Your stake: 10"
    )
    expect(player.position("17")).to_have_accessible_name("17 black. Pays 35 to 1, limits 1 to 100")
    press(player, "Delete")
    wait_until(lambda: player.stakes() == {})
    press(player, "u")
    expect(player.stack("17/20")).to_have_text("10")


@pytest.mark.journey
def test_a_round_with_a_choice_is_played_and_spoken(sit):
    player = sit(numbers=[0])
    player.page.evaluate(_LISTEN)
    player.hold_results()
    player.position("red").focus()
    press(player, "+ + Enter s")
    player.expect_phase("closed")
    player.room.hurry()
    player.expect_phase("result")
    player.next_round()
    expect(player.page.get_by_role("region", name="Half back, or prison?")).to_be_focused()
    press(player, "Tab Enter")
    player.expect_phase("betting")
    expect(player.position("red")).to_be_focused()
    expect(player.meter("purse")).to_have_text("995")
    said = player.page.evaluate("said")
    assert [line for line in said if line.startswith("fr|")] == ["fr|Rien ne va plus", "fr|Zéro", "fr|Faites vos jeux"]
    assert "|10 on Red" in said
    assert "|Half back, or prison?" in said
    assert "|Staked 10, back 5, net −5. Purse 995." in said


def test_red_and_black_differ_in_shape(sit):
    page = sit().page
    expect(page.locator(".layout .red ellipse")).to_have_count(18)
    expect(page.locator(".layout .black rect")).to_have_count(18)


def test_nothing_moves_for_a_reader_who_asks_for_that(sit):
    player = sit(numbers=[17], motion=False)
    player.page.evaluate("""() => {
      window.moved = 0;
      addEventListener("animationstart", () => moved++);
      addEventListener("transitionstart", () => moved++);
      const animate = Element.prototype.animate;
      Element.prototype.animate = function (...given) { moved++; return animate.apply(this, given); };
    }""")
    player.hold_results()
    player.place("17", "red")
    player.spin()
    player.expect_phase("result", "paid")
    player.next_round()
    assert player.page.evaluate("moved") == 0
